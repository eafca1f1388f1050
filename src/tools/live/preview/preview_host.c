#include "tools/live/preview/preview_host.h"

#include "runtime/base/heap.h"
#include "runtime/base/log.h"
#include "runtime/base/print.h"
#include "runtime/nodes/3d/camera3d.h"
#include "runtime/physics/hitbox.h"
#include "runtime/world/hooks.h"
#include "runtime/world/node.h"
#include "runtime/world/spawn.h"

#include <string.h>

enum { PATIENCE = 2, FAR = 4096 };

bool preview_host_open(PreviewHost *preview_host, const char *folder) {
    LiveHost *live = live_host_open(folder, true);
    if (live) {
        guard_open(PATIENCE);
        *preview_host = (PreviewHost){live, live->project, .scene_index = live->scene_index};
        return true;
    }
    Problems problems = {0};
    *preview_host = (PreviewHost){.project = project_open(folder, &problems)};
    if (preview_host->project) {
        heap_reset();
        assets_open(folder);
        settings_use(preview_host->project->settings);
        types_use(types_build(NULL, NULL, &problems));
        preview_host->scene_index = scene_index_open(preview_host->project);
        host_use(scene_index_host(preview_host->scene_index));
    }
    problems_free(&problems); // They have been logged once.
    return preview_host->project != NULL;
}

void preview_host_close(PreviewHost *preview_host) {
    world_use(NULL);
    if (preview_host->live) {
        live_host_close(preview_host->live);
    } else {
        scene_index_free(preview_host->scene_index);
        project_free(preview_host->project);
    }
    blueprint_free(preview_host->blueprint);
    vec_free(preview_host->numbers);
    vec_free(preview_host->nodes);
    vec_free(preview_host->hidden);
    draw_list3d_free(&preview_host->list3d);
    g_free(preview_host->fault);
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

static bool guarded(const PreviewHost *preview_host, void (*run)(void *user), void *user,
                    Fault *fault) {
    if (!preview_host->live) {
        run(user);
    }
    return !preview_host->live || guard_run(preview_host->live->library, run, user, fault);
}

static void clear(const PreviewHost *preview_host) {
    preview_host->live ? state_reset(preview_host->live->library) : heap_reset();
    game_begin();
    game_note_replaced();
}

// A spawner waits for a step that never comes here. As its child, what it would make moves with it.
static void show_what_spawns(void) {
    VEC(LtRef) spawners = {0};
    LT_EACH (LtSpawner, spawner) {
        const Type *kind =
            spawner->type ? types_find_written(types_current(), spawner->type) : NULL;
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
    vec_free(spawners);
    if (any) {
        game_apply_pending();
    }
}

static void lay_out(void *user) {
    PreviewHost *preview_host = user;
    clear(preview_host);
    game_enter_scene(preview_host->blueprint);
    memset(preview_host->nodes.items, 0, preview_host->nodes.count * sizeof(LtRef));
    for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
        const BlueprintNode *origin = slot_at(each)->origin;
        if (origin && origin->owner == preview_host->blueprint) {
            size_t at = (size_t)(origin - preview_host->blueprint->nodes.items);
            uint32_t number = preview_host->numbers.items[at];
            if (!at || number != preview_host->numbers.items[origin->parent]) {
                preview_host->nodes.items[number] = lt_node_ref(node_at(each));
            }
        }
    }
    show_what_spawns();
}

// After a fault the scene is laid out afresh, from base kinds.
static bool attempt(PreviewHost *preview_host, void (*run)(void *user), void *user) {
    g_auto(Fault) fault = {0};
    if (guarded(preview_host, run, user, &fault)) {
        return true;
    }
    if (!preview_host->fault) {
        log_line(LT_LOG_ERROR, "%s", fault.text);
        preview_host->fault = g_steal_pointer(&fault.text);
    }
    preview_host_drop_user_hooks();
    lay_out(preview_host);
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

static void number_nodes(PreviewHost *preview_host, const Document *document) {
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(hash_place, g_int64_equal, g_free, NULL);
    uint32_t count = 0;
    list_places(&document->root, numbers, &count);
    vec_resize(preview_host->nodes, count);
    preview_host->numbers.count = 0;
    VEC_EACH (preview_host->blueprint->nodes, node) {
        gint64 place = (gint64)node->place.line << 32 | node->place.column;
        uint32_t own = node->place.file == document->syntax->file
                           ? GPOINTER_TO_UINT(g_hash_table_lookup(numbers, &place))
                           : 0;
        bool is_top = preview_host->numbers.count == 0;
        vec_push(preview_host->numbers, is_top ? 0
                                        : own  ? own
                                               : preview_host->numbers.items[node->parent]);
    }
}

void preview_host_show(PreviewHost *preview_host, const char *path, bool is_component, GBytes *text,
                       Problems *problems) {
    const Project *project = preview_host->project;
    DocumentRole role = {is_component, is_component ? project->component_kind : project->root_kind};
    clear(preview_host);
    g_autoptr(Document) document = document_parse(path, text, role, problems);
    if (document) {
        document->tolerates_errors = true;
    }
    preview_host->is_component = is_component;
    blueprint_free(preview_host->blueprint);
    preview_host->blueprint =
        document ? scene_index_compile_document(preview_host->scene_index, document, problems)
                 : NULL;
    preview_host->nodes.count = 0;
    if (preview_host->blueprint) {
        number_nodes(preview_host, document);
        attempt(preview_host, lay_out, preview_host);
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
            field_store(field, part_at(index, i)->data, &assignment->setting->value, NULL);
        }
    }
    hooks_set_up_again(index);
    game_apply_pending();
}

static LtNode *node_numbered(const PreviewHost *preview_host, uint32_t number) {
    return number < preview_host->nodes.count ? lt_ref_get(preview_host->nodes.items[number])
                                              : NULL;
}

void preview_host_set(PreviewHost *preview_host, uint32_t node, const Setting *setting) {
    if (node_numbered(preview_host, node)) {
        attempt(preview_host, assign, &(Assignment){node_numbered(preview_host, node), setting});
    }
}

Box preview_host_camera(void) {
    View view = world->view;
    LtVec2 size = lt_screen_size();
    return (Box){{view.corner.x, view.corner.y},
                 {view.corner.x + size.x / view.zoom, view.corner.y + size.y / view.zoom}};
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
    canvas_begin(setup->list, setup->size, setup->view);
    Transform from_world = view_transform(setup->view);
    Transform screen =
        transform_make(world->view.corner, 0, 1 / world->view.zoom, 1 / world->view.zoom);
    canvas.from_screen = transform_join(&from_world, &screen);
    canvas.screen_is_framed = true;
    canvas.list3d = setup->list3d;
    draw_list3d_clear(setup->list3d);
    canvas_draw_world(1);
    setup->list3d->view3d = camera3d_view3d(1);
    canvas_end();
}

static uint32_t number_of(const PreviewHost *preview_host, NodeIndex index) {
    for (; index; index = slot_at(index)->parent) {
        const BlueprintNode *origin = slot_at(index)->origin;
        if (origin && preview_host->blueprint && origin->owner == preview_host->blueprint) {
            return preview_host->numbers.items[origin - preview_host->blueprint->nodes.items];
        }
    }
    return 0;
}

void preview_host_draw(PreviewHost *preview_host, DrawList *list, View view, LtVec2 size) {
    list->count = 0;
    draw_list3d_clear(&preview_host->list3d);
    for (bool done = !preview_host->blueprint; !done;) {
        VEC(LtRef) veiled = {0};
        VEC_EACH (preview_host->hidden, number) {
            LtNode *node = node_numbered(preview_host, *number);
            if (node && node->visible) {
                node->visible = false;
                vec_push(veiled, lt_node_ref(node));
            }
        }
        bool was_safe = preview_host->fault != NULL;
        bool ok =
            attempt(preview_host, draw, &(ViewSetup){list, view, size, &preview_host->list3d});
        for (uint32_t i = 0; ok && i < veiled.count; i++) {
            lt_ref_get(veiled.items[i])->visible = true;
        }
        vec_free(veiled);
        list->count *= ok;
        preview_host->list3d.meshes.count *= ok;
        done = ok || was_safe;
    }
    VEC_EACH (*list, quad) {
        quad->node = number_of(preview_host, quad->node);
    }
    VEC_EACH (preview_host->list3d.meshes, mesh_draw) {
        bool is_solid = node_at(mesh_draw->node)->body == LT_BODY_SOLID;
        mesh_draw->node = number_of(preview_host, mesh_draw->node);
        mesh_draw->node = mesh_draw->node || is_solid || preview_host->is_component
                              ? mesh_draw->node
                              : UINT32_MAX;
    }
}

bool preview_host_is_3d(const PreviewHost *preview_host) {
    bool is_3d = draw_list3d_exists(&preview_host->list3d);
    NodeIndex each = preview_host->blueprint ? world->root : 0;
    for (; each && !is_3d; each = node_after(each, 0)) {
        is_3d = kind_is_3d(part_type(&slot_at(each)->kind));
    }
    return is_3d;
}

static Marker marker_of(const LtNode *node) {
    const Type *kind = part_type(&slot_of(node)->kind), *base = kind;
    while (!base->built_in) {
        base = base->base;
    }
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

NodeTransform3D preview_host_place(const PreviewHost *preview_host, uint32_t number) {
    LtNode *node = node_numbered(preview_host, number);
    if (!node) {
        return (NodeTransform3D){MATRIX_IDENTITY, MATRIX_IDENTITY, .hitbox = BOX3_EMPTY};
    }
    const LtPointLight *point_light = lt_node_as(node, LtPointLight);
    const LtCamera3D *camera = lt_node_as(node, LtCamera3D);
    NodeIndex index = node->index_;
    return (NodeTransform3D){node_matrix(index, 1),
                             node_matrix(slot_at(index)->parent, 1),
                             hitbox_has_depth(index) ? hitbox3_of(index, 1) : BOX3_EMPTY,
                             marker_of(node),
                             node->color,
                             .reach = point_light ? point_light->range
                                      : camera    ? camera->fov
                                                  : 0};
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
    const Type *root_kind =
        types_find_written(types_current(), solo->preview_host->project->root_kind);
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
    DrawList3D *list3d = &solo->preview_host->list3d;
    draw(&(ViewSetup){solo->list, {{-FAR / 2.0, -FAR / 2.0}, 1}, {FAR, FAR}, list3d});
    vec_filter(list3d->meshes, mesh_draw, node_is_within(mesh_draw->node, ref.index));
    VEC_EACH (list3d->meshes, mesh_draw) {
        mesh_draw->to_world.at[3][0] -= node->position.x;
        mesh_draw->to_world.at[3][1] -= node->position.y;
        mesh_draw->to_world.at[3][2] -= node->position.z;
    }
    vec_filter(*solo->list, quad, node_is_within(quad->node, ref.index));
    LtVec2 shift = {FAR / 2.0f + spot.x * !solo->owns[0], FAR / 2.0f + spot.y * !solo->owns[1]};
    VEC_EACH (*solo->list, quad) {
        for (int i = 0; i < 4; i++) {
            quad->corners[i] = lt_vec2_sub(quad->corners[i], shift);
        }
    }
}

// A kind with none of its fields given may well crash, and that is no fault of the scene's.
const Type *preview_host_draw_alone(PreviewHost *preview_host, const char *name, DrawList *list,
                                    bool owns[2]) {
    Solo solo = {preview_host, name, list, owns, NULL};
    g_auto(Fault) fault = {0};
    list->count = preview_host->list3d.meshes.count = 0;
    print_mute(true);
    if (!guarded(preview_host, draw_alone, &solo, &fault)) {
        list->count = preview_host->list3d.meshes.count = 0;
    }
    print_mute(false);
    g_clear_pointer(&preview_host->blueprint, blueprint_free);
    preview_host->nodes.count = 0;
    return solo.kind;
}
