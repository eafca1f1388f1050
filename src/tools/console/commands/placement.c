// Where a door or an entity goes: at the click, or where the player stands.
#include "runtime/nodes/3d/camera3d.h"
#include "runtime/physics/3d/solids.h"
#include "runtime/world/node.h"
#include "runtime/world/spawn.h"
#include "tools/console/commands/scene_edit.h"

static float world_z(NodeIndex index) {
    return index ? node_at(index)->position.z + world_z(slot_at(index)->parent) : 0;
}

float spot_written(const BlueprintNode *node, int part) {
    const Type *kind = spawn_kind(node);
    const LtField *position = type_field(kind, "position", true)->info;
    float value = field_load(position, kind->defaults, 0).parts[part];
    VEC_EACH (node->settings, setting) {
        if (setting_field(setting, kind) == position && !isnan(setting->value.parts[part])) {
            value = setting->value.parts[part];
        }
    }
    return value;
}

static Value spot_in_2d(const Job *job, const LtNode *player, NodeIndex parent, float written_z) {
    LtVec2 click = point_to_vec2(views_to_world(&world->views, job->spot));
    Transform frame = node_transform(parent, 1);
    Point at = transform_undo(&frame, player ? node_transform(player->index_, 1).origin
                                             : (Point){click.x, click.y});
    float z = player ? world_z(player->index_) - world_z(parent) : written_z;
    return (Value){VALUE_VECTOR, .parts = {(float)at.x, (float)at.y, z == written_z ? NAN : z}};
}

static bool land_click(Console *console, LtVec3 *place) {
    LtRay3D ray = lt_screen_ray(console->job->spot);
    ray.ignore = lt_player();
    LtRayHit3D hit = lt_ray_cast_3d_with(ray);
    bool is_bare = !hit.node && !solids_exist(ray.ignore ? ray.ignore->index_ : 0);
    bool meets_level = is_bare && (ray.from.y > 0) != (ray.to.y > 0);
    if (!hit.node && !meets_level) {
        console_fail(console, "%s; click again, or press Esc",
                     is_bare ? "that is above the horizon" : "there is nothing solid there");
        g_free(console->placing);
        console->placing = g_strdup(console->job->line);
        return false;
    }
    *place =
        hit.node ? hit.point : lt_vec3_lerp(ray.from, ray.to, ray.from.y / (ray.from.y - ray.to.y));
    return true;
}

static float to_millimetre(float metres) {
    return (float)(round(metres * 1000.0) / 1000 + 0.0); // The sum turns -0 into 0.
}

bool spot_find(Console *console, NodeIndex parent, const BlueprintNode *model,
               EditValue *position) {
    const Job *job = console->job;
    const LtNode *player = job->has_spot ? NULL : lt_player();
    if (!player && !job->has_spot) {
        console_fail(console, "there is no player to stand anywhere; put a node in the group "
                              "'player', `step` until the game makes one, or use `place`");
        return false;
    }
    position->field = type_field(spawn_kind(model), "position", true);
    if (!game_is_3d()) {
        position->value = spot_in_2d(job, player, parent, spot_written(model, 2));
        return true;
    }
    LtVec3 at = player ? lt_node_world_position_3d(player) : (LtVec3){0};
    if (!player && !land_click(console, &at)) {
        return false;
    }
    at = node_from_world(parent, at, 1);
    position->value = (Value){
        VALUE_VECTOR, .parts = {to_millimetre(at.x), to_millimetre(at.y), to_millimetre(at.z)}};
    return true;
}

const char *spot_text(const EditValue *position) {
    const float *parts = position->value.parts;
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_3d = game_is_3d() && !isnan(parts[2]);
    for (int part = 0; part < 2 + is_3d; part++) {
        char number[G_ASCII_DTOSTR_BUF_SIZE];
        g_ascii_formatd(number, sizeof number, is_3d ? "%.7g" : "%g", parts[part] + 0.0);
        g_string_append_printf(text, "%s%s", part ? " " : "", number);
    }
    return text_intern(text->str);
}
