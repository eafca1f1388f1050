// Where a door or an entity goes: at the click, or where the player stands.
#include "console/scene_edit.h"
#include "world/node.h"
#include "world/spawn.h"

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

bool spot_find(Console *console, NodeIndex parent, const BlueprintNode *model,
               EditValue *position) {
    const Job *job = console->job;
    const LtNode *player = job->has_spot ? NULL : lt_player();
    if (!player && !job->has_spot) {
        console_fail(console, "there is no player to stand anywhere; put a node in the group "
                              "'player', `step` until the game makes one, or use `place`");
        return false;
    }
    Transform frame = node_transform(parent, 1);
    Point at = transform_undo(&frame, player ? node_transform(player->index_, 1).origin
                                             : (Point){job->spot.x, job->spot.y});
    float z = player ? world_z(player->index_) - world_z(parent) : spot_written(model, 2);
    *position = (EditValue){
        type_field(spawn_kind(model), "position", true),
        {VALUE_VECTOR, .parts = {(float)at.x, (float)at.y, z == spot_written(model, 2) ? NAN : z}}};
    return true;
}

const char *spot_text(const EditValue *position) {
    char x[G_ASCII_DTOSTR_BUF_SIZE], y[sizeof x];
    return lt_intern("%s %s", g_ascii_formatd(x, sizeof x, "%g", position->value.parts[0] + 0.0),
                     g_ascii_formatd(y, sizeof y, "%g", position->value.parts[1] + 0.0));
}
