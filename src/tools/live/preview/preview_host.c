#include "tools/live/preview/preview_host.h"

#include "runtime/base/heap.h"
#include "runtime/base/log.h"
#include "runtime/base/print.h"
#include "runtime/draw/draw_world.h"
#include "runtime/nodes/3d/camera3d.h"
#include "runtime/physics/hitbox.h"
#include "runtime/world/hooks.h"
#include "runtime/world/node.h"
#include "runtime/world/spawn.h"

enum { PATIENCE = 2, FAR = 4096 };

bool preview_host_open(PreviewHost *self, const char *folder) {
    LiveHost *live = live_host_open(folder, true);
    if (live) {
        guard_open(PATIENCE);
        *self = (PreviewHost){live, live->project, .scene_index = live->scene_index};
        return true;
    }
    Problems problems = {0};
    *self = (PreviewHost){.project = project_open(folder, &problems)};
    if (self->project) {
        heap_reset();
        assets_open(folder);
        settings_use(self->project->settings);
        types_use(types_build(NULL, NULL, &problems));
        self->scene_index = scene_index_open(self->project);
        host_use(scene_index_host(self->scene_index));
    }
    problems_free(&problems); // They have been logged once.
    return self->project != NULL;
}

void preview_host_close(PreviewHost *self) {
    world_use(NULL);
    if (self->live) {
        live_host_close(self->live);
    } else {
        scene_index_free(self->scene_index);
        project_free(self->project);
    }
    blueprint_free(self->blueprint);
    vec_free(self->numbers);
    vec_free(self->nodes);
    vec_free(self->hidden);
    draw_list3d_free(&self->list3d);
    draw_list_free(&self->alone);
    g_free(self->fault);
}

void preview_host_drop_user_hooks(void) {
    VEC_EACH (types_current()->ordered, each) {
        Type *type = *each;
        if (!type->built_in) {
            memcpy(type->hooks, type->base ? type->base->hooks : (Type){0}.hooks,
                   sizeof type->hooks);
        }
    }
}

static bool guarded(const PreviewHost *self, void (*run)(void *user), void *user, Fault *fault) {
    if (!self->live) {
        run(user);
    }
    return !self->live || guard_run(self->live->library, run, user, fault);
}

static void clear(const PreviewHost *self) {
    self->live ? state_reset(self->live->library) : heap_reset();
    game_begin();
    game_note_replaced();
}

// A spawner waits for a step that never comes here. As its child, what it would make moves with it.
static void show_what_spawns(void) {
    SCOPED_VEC VEC(LtRef) spawners = {0};
    LT_EACH (LtSpawner, spawner) {
        const Type *kind = spawner->type ? type_as_written(spawner->type) : NULL;
        if (kind ? !kind->is_script : spawner->type && blueprint_has_component(spawner->type)) {
            vec_push(spawners, lt_node_ref(&spawner->node));
        }
    }
    VEC_EACH (spawners, ref) {
        LtNode *spawner = lt_ref_get(*ref);
        lt_node_teleport_3d(lt_node_spawn(spawner, lt_node_as(spawner, LtSpawner)->type),
                            (LtVec3){0});
    }
    bool any = spawners.count;
    if (any) {
        game_apply_pending();
    }
}

static void lay_out(void *user) {
    PreviewHost *self = user;
    clear(self);
    game_enter_scene(self->blueprint);
    memset(self->nodes.items, 0, self->nodes.count * sizeof(LtRef));
    for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
        const BlueprintNode *origin = details_at(each)->origin;
        if (origin && origin->owner == self->blueprint) {
            size_t at = (size_t)(origin - self->blueprint->nodes.items);
            uint32_t number = self->numbers.items[at];
            if (!at || number != self->numbers.items[origin->parent]) {
                self->nodes.items[number] = lt_node_ref(node_at(each));
            }
        }
    }
    show_what_spawns();
}

// After a fault the scene is laid out afresh, from base kinds.
static bool attempt(PreviewHost *self, void (*run)(void *user), void *user) {
    g_auto(Fault) fault = {0};
    if (guarded(self, run, user, &fault)) {
        return true;
    }
    if (!self->fault) {
        log_line(LT_LOG_ERROR, "%s", fault.text);
        self->fault = g_steal_pointer(&fault.text);
    }
    preview_host_drop_user_hooks();
    lay_out(self);
    return false;
}

static void list_places(const DocNode *node, GHashTable *numbers, uint32_t *count) {
    gint64 place = (gint64)node->place.line << 32 | node->place.column;
    g_hash_table_insert(numbers, g_memdup2(&place, sizeof place), GUINT_TO_POINTER((*count)++));
    VEC_EACH (node->children, child) {
        list_places(child, numbers, count);
    }
}

static guint hash_place(const void *place) {
    return (guint)(*(const guint64 *)place * 0x9e3779b97f4a7c15 >> 32);
}

static void number_nodes(PreviewHost *self, const Document *document) {
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(hash_place, g_int64_equal, g_free, NULL);
    uint32_t count = 0;
    list_places(&document->root, numbers, &count);
    vec_resize(self->nodes, count);
    self->numbers.count = 0;
    VEC_EACH (self->blueprint->nodes, node) {
        gint64 place = (gint64)node->place.line << 32 | node->place.column;
        uint32_t own = node->place.file == document->syntax->file
                           ? GPOINTER_TO_UINT(g_hash_table_lookup(numbers, &place))
                           : 0;
        bool is_top = self->numbers.count == 0;
        vec_push(self->numbers, is_top ? 0 : own ? own : self->numbers.items[node->parent]);
    }
}

void preview_host_show(PreviewHost *self, const char *path, bool is_component, GBytes *text,
                       Problems *problems) {
    const Project *project = self->project;
    DocumentRole role = {is_component, is_component ? project->component_kind : project->root_kind};
    clear(self);
    g_autoptr(Document) document = document_parse(path, text, role, problems);
    if (document) {
        document->tolerates_errors = true;
    }
    self->is_component = is_component;
    blueprint_free(self->blueprint);
    self->blueprint =
        document ? scene_index_compile_document(self->scene_index, document, problems) : NULL;
    self->nodes.count = 0;
    if (self->blueprint) {
        number_nodes(self, document);
        attempt(self, lay_out, self);
    }
}

typedef struct {
    LtNode *node;
    const Setting *setting;
} Assignment;

static void assign(void *user) {
    const Assignment *assignment = user;
    NodeIndex index = assignment->node->index_;
    for (uint32_t i = 0; i < part_count(index); i++) {
        const LtField *field = setting_field(assignment->setting, part_type(part_at(index, i)));
        if (field) {
            field_store(field, part_data(part_at(index, i)), &assignment->setting->value, NULL);
        }
    }
    hooks_set_up_again(index);
    game_apply_pending();
}

static LtNode *node_numbered(const PreviewHost *self, uint32_t number) {
    return number < self->nodes.count ? lt_ref_get(self->nodes.items[number]) : NULL;
}

void preview_host_set(PreviewHost *self, uint32_t node, const Setting *setting) {
    if (node_numbered(self, node)) {
        attempt(self, assign, &(Assignment){node_numbered(self, node), setting});
    }
}

// From the screen to the world, through the first camera.
static Transform screen_to_world(void) {
    Transform from_world = view_transform(world->views.items[0]);
    return transform_inverse(&from_world);
}

static Transform transform_for(NodeIndex index, NodeIndex of) {
    Transform own = node_transform(of, 1);
    NodeIndex top = 0;
    for (; index; index = slot_at(index)->parent) {
        top = node_at(index)->screen_space ? index : top;
    }
    if (!top) {
        return own;
    }
    Transform above = node_transform(slot_at(top)->parent, 1), screen = screen_to_world();
    Transform from_above = transform_inverse(&above), on_screen = transform_join(&from_above, &own);
    return transform_join(&screen, &on_screen);
}

Transform preview_host_transform(NodeIndex index) {
    return transform_for(index, index);
}

Transform preview_host_parent_transform(NodeIndex index) {
    return transform_for(index, slot_at(index)->parent);
}

Box preview_host_camera(void) {
    Transform to_world = screen_to_world();
    return box_transformed(&to_world, (Box){{0, 0}, {lt_screen_size().x, lt_screen_size().y}});
}

typedef struct {
    DrawList *list;
    View view;
    LtVec2 size;
    DrawList3D *list3d;
} ViewSetup;

// What the game draws on the screen goes where its camera looks.
static void draw(void *user) {
    const ViewSetup *setup = user;
    painter_begin(setup->list, setup->size, 1);
    Transform from_world = view_transform(setup->view), screen = screen_to_world();
    const LtCamera3D *camera3d = camera3d_in_use();
    painter.from_screen = transform_join(&from_world, &screen);
    painter.screen_is_framed = true;
    painter.list3d = setup->list3d;
    draw_list3d_clear(setup->list3d);
    draw_world((WorldDrawing){&(Views){1, {setup->view}}, 1, camera3d ? camera3d->node.index_ : 0,
                              view_scrolled(world->views.items[0])});
    setup->list3d->view3d = camera3d_view3d(1);
    painter_end();
}

uint32_t preview_host_number_of(const PreviewHost *self, NodeIndex index) {
    for (; index; index = slot_at(index)->parent) {
        const BlueprintNode *origin = details_at(index)->origin;
        if (origin && self->blueprint && origin->owner == self->blueprint) {
            return self->numbers.items[origin - self->blueprint->nodes.items];
        }
    }
    return 0;
}

void preview_host_draw(PreviewHost *self, DrawList *list, View view, LtVec2 size) {
    draw_list_clear(list);
    draw_list3d_clear(&self->list3d);
    for (bool done = !self->blueprint; !done;) {
        SCOPED_VEC VEC(LtRef) veiled = {0};
        VEC_EACH (self->hidden, number) {
            LtNode *node = node_numbered(self, *number);
            if (node && node->visible) {
                node->visible = false;
                vec_push(veiled, lt_node_ref(node));
            }
        }
        bool was_safe = self->fault != NULL;
        bool ok = attempt(self, draw, &(ViewSetup){list, view, size, &self->list3d});
        for (uint32_t i = 0; ok && i < veiled.count; i++) {
            lt_ref_get(veiled.items[i])->visible = true;
        }
        list->commands.count *= ok;
        self->list3d.meshes.count *= ok;
        done = ok || was_safe;
    }
    VEC_EACH (list->commands, command) {
        command->node = preview_host_number_of(self, command->node);
    }
    VEC_EACH (self->list3d.meshes, mesh) {
        bool is_solid = node_at(mesh->node)->body == LT_BODY_SOLID;
        mesh->node = preview_host_number_of(self, mesh->node);
        mesh->node = mesh->node || is_solid || self->is_component ? mesh->node : UINT32_MAX;
    }
}

bool preview_host_is_3d(const PreviewHost *self) {
    bool is_3d = draw_list3d_exists(&self->list3d);
    NodeIndex each = self->blueprint ? world->root : 0;
    for (; each && !is_3d; each = node_after(each, 0)) {
        is_3d = kind_is_3d(part_type(&slot_at(each)->kind));
    }
    return is_3d;
}

static Marker marker_of(const LtNode *node) {
    const Type *kind = part_type(&slot_of(node)->kind), *base = type_built_in_base(kind);
    bool is_plain = !base->base || kind_is_3d(base);
    return node->screen_space || lt_node_is(node, LtAtmosphere) ? MARKER_NONE
           : lt_node_is(node, LtDirectionalLight)               ? MARKER_SUN
           : lt_node_is(node, LtPointLight)                     ? MARKER_POINT_LIGHT
           : lt_node_is(node, LtCamera3D)                       ? MARKER_CAMERA
           : lt_node_is(node, LtDoor) || lt_node_is(node, LtSpawner) ||
                   hitbox_has_depth(node->index_)
               ? MARKER_NAMED
           : is_plain ? MARKER_POINT
                      : MARKER_NONE;
}

NodeTransform3D preview_host_place(const PreviewHost *self, uint32_t number) {
    LtNode *node = node_numbered(self, number);
    if (!node) {
        return (NodeTransform3D){MATRIX_IDENTITY, MATRIX_IDENTITY, .hitbox = BOX3_EMPTY};
    }
    const LtPointLight *light = lt_node_as(node, LtPointLight);
    const LtSpotLight *spot = lt_node_as(node, LtSpotLight);
    const LtCamera3D *camera = lt_node_as(node, LtCamera3D);
    NodeIndex index = node->index_;
    return (NodeTransform3D){node_matrix(index, 1),
                             node_matrix(slot_at(index)->parent, 1),
                             hitbox_has_depth(index) ? hitbox3_of(index, 1) : BOX3_EMPTY,
                             marker_of(node),
                             node->color,
                             .reach = light    ? light->range
                                      : camera ? camera->fov
                                               : 0,
                             .cone = spot ? lt_clamp(spot->angle, 1, 170) : 0};
}

typedef struct {
    PreviewHost *preview_host;
    const char *name;
    DrawList *list;
    bool *owns;
    const Type *kind;
} Solo;

// Its hooks may count on the kind of root that the project's scenes have.
static void draw_alone(void *user) {
    const LtVec2 spot = {97, 61};
    Solo *solo = user;
    static BlueprintNode root;
    static Blueprint empty = {"", "", .nodes = {&root, 1, 1}};
    const Type *root_kind = type_as_written(solo->preview_host->project->root_kind);
    root = (BlueprintNode){.kind = root_kind ? root_kind->name : NULL, .owner = &empty};
    clear(solo->preview_host);
    game_enter_scene(&empty);
    LtNode *node = lt_node_spawn(NULL, solo->name);
    if (!node) {
        return;
    }
    solo->kind = part_type(&slot_of(node)->kind);
    LtRef ref = lt_node_ref(node);
    lt_node_teleport(node, spot);
    game_apply_pending();
    if (!lt_ref_get(ref)) {
        return;
    }
    solo->owns[0] = node->position.x != spot.x;
    solo->owns[1] = node->position.y != spot.y;
    DrawList3D *list = &solo->preview_host->list3d;
    draw(&(ViewSetup){
        &solo->preview_host->alone, {{-FAR / 2.0, -FAR / 2.0}, .zoom = 1}, {FAR, FAR}, list});
    vec_filter(list->meshes, mesh, node_is_within(mesh->node, ref.index));
    VEC_EACH (list->meshes, mesh) {
        mesh->to_world.at[3][0] -= node->position.x;
        mesh->to_world.at[3][1] -= node->position.y;
        mesh->to_world.at[3][2] -= node->position.z;
    }
    DrawList *drawn = &solo->preview_host->alone;
    vec_filter(drawn->commands, command,
               command->kind >= DRAW_MASK ||
                   (command->node && node_is_within(command->node, ref.index)));
    VEC_EACH (drawn->states, state) { // It is to be shown among other lights than its own.
        state->is_lit = false;
    }
    Point shift = {-FAR / 2.0 - spot.x * !solo->owns[0], -FAR / 2.0 - spot.y * !solo->owns[1]};
    draw_list_append(solo->list, drawn, &(Transform){1, 0, 0, 1, shift}, 1);
}

// A kind with none of its fields given may well crash, and that is no fault of the scene's.
const Type *preview_host_draw_alone(PreviewHost *self, const char *name, DrawList *list,
                                    bool owns[2]) {
    Solo solo = {self, name, list, owns, NULL};
    g_auto(Fault) fault = {0};
    draw_list_clear(list);
    self->list3d.meshes.count = 0;
    print_mute(true);
    if (!guarded(self, draw_alone, &solo, &fault)) {
        self->list3d.meshes.count = 0;
    }
    print_mute(false);
    g_clear_pointer(&self->blueprint, blueprint_free);
    self->nodes.count = 0;
    return solo.kind;
}
