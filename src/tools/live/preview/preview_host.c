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

bool showroom_open(Showroom *showroom, const char *folder) {
    Workshop *workshop = workshop_open(folder, true);
    if (workshop) {
        guard_open(PATIENCE);
        *showroom = (Showroom){workshop, workshop->project, .shelf = workshop->shelf};
        return true;
    }
    Problems problems = {0};
    *showroom = (Showroom){.project = project_open(folder, &problems)};
    if (showroom->project) {
        heap_reset();
        assets_open(folder);
        settings_use(showroom->project->settings);
        types_use(types_build(NULL, NULL, &problems));
        showroom->shelf = shelf_open(showroom->project);
        host_use(shelf_host(showroom->shelf));
    }
    problems_free(&problems); // They have been logged once.
    return showroom->project != NULL;
}

void showroom_close(Showroom *showroom) {
    world_use(NULL);
    if (showroom->workshop) {
        workshop_close(showroom->workshop);
    } else {
        shelf_free(showroom->shelf);
        project_free(showroom->project);
    }
    blueprint_free(showroom->blueprint);
    vec_free(showroom->numbers);
    vec_free(showroom->nodes);
    vec_free(showroom->hidden);
    scenery_free(&showroom->scenery);
    g_free(showroom->fault);
}

void showroom_drop_user_hooks(void) {
    VEC_EACH (types_current()->ordered, each) {
        Type *type = *each;
        if (!type->built_in) {
            memcpy(type->hooks, type->base ? type->base->hooks : (Type){0}.hooks,
                   sizeof type->hooks);
        }
    }
}

static bool guarded(const Showroom *showroom, void (*run)(void *user), void *user, Fault *fault) {
    if (!showroom->workshop) {
        run(user);
    }
    return !showroom->workshop || guard_run(showroom->workshop->library, run, user, fault);
}

static void clear(const Showroom *showroom) {
    showroom->workshop ? state_reset(showroom->workshop->library) : heap_reset();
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
        game_settle();
    }
}

static void lay_out(void *user) {
    Showroom *showroom = user;
    clear(showroom);
    game_enter_scene(showroom->blueprint);
    memset(showroom->nodes.items, 0, showroom->nodes.count * sizeof(LtRef));
    for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
        const BlueprintNode *origin = slot_at(each)->origin;
        if (origin && origin->owner == showroom->blueprint) {
            size_t at = (size_t)(origin - showroom->blueprint->nodes.items);
            uint32_t number = showroom->numbers.items[at];
            if (!at || number != showroom->numbers.items[origin->parent]) {
                showroom->nodes.items[number] = lt_node_ref(node_at(each));
            }
        }
    }
    show_what_spawns();
}

// After a fault the scene is laid out afresh, from base kinds.
static bool attempt(Showroom *showroom, void (*run)(void *user), void *user) {
    g_auto(Fault) fault = {0};
    if (guarded(showroom, run, user, &fault)) {
        return true;
    }
    if (!showroom->fault) {
        log_line(LT_LOG_ERROR, "%s", fault.text);
        showroom->fault = g_steal_pointer(&fault.text);
    }
    showroom_drop_user_hooks();
    lay_out(showroom);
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

static void number_nodes(Showroom *showroom, const Document *document) {
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(hash_place, g_int64_equal, g_free, NULL);
    uint32_t count = 0;
    list_places(&document->root, numbers, &count);
    vec_resize(showroom->nodes, count);
    showroom->numbers.count = 0;
    VEC_EACH (showroom->blueprint->nodes, node) {
        gint64 place = (gint64)node->place.line << 32 | node->place.column;
        uint32_t own = node->place.file == document->syntax->file
                           ? GPOINTER_TO_UINT(g_hash_table_lookup(numbers, &place))
                           : 0;
        bool is_top = showroom->numbers.count == 0;
        vec_push(showroom->numbers, is_top ? 0 : own ? own : showroom->numbers.items[node->parent]);
    }
}

void showroom_show(Showroom *showroom, const char *path, bool is_component, GBytes *text,
                   Problems *problems) {
    const Project *project = showroom->project;
    DocumentRole role = {is_component, is_component ? project->component_kind : project->root_kind};
    clear(showroom);
    g_autoptr(Document) document = document_parse(path, text, role, problems);
    if (document) {
        document->tolerates_errors = true;
    }
    showroom->is_component = is_component;
    blueprint_free(showroom->blueprint);
    showroom->blueprint =
        document ? shelf_compile_document(showroom->shelf, document, problems) : NULL;
    showroom->nodes.count = 0;
    if (showroom->blueprint) {
        number_nodes(showroom, document);
        attempt(showroom, lay_out, showroom);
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
    game_settle();
}

static LtNode *node_numbered(const Showroom *showroom, uint32_t number) {
    return number < showroom->nodes.count ? lt_ref_get(showroom->nodes.items[number]) : NULL;
}

void showroom_set(Showroom *showroom, uint32_t node, const Setting *setting) {
    if (node_numbered(showroom, node)) {
        attempt(showroom, assign, &(Assignment){node_numbered(showroom, node), setting});
    }
}

Box showroom_camera(void) {
    View view = world->view;
    LtVec2 size = lt_screen_size();
    return (Box){{view.corner.x, view.corner.y},
                 {view.corner.x + size.x / view.zoom, view.corner.y + size.y / view.zoom}};
}

typedef struct {
    DrawList *list;
    View view;
    LtVec2 size;
    Scenery *scenery;
} Sight;

// What the game draws on the screen goes where its camera looks.
static void draw(void *user) {
    const Sight *sight = user;
    canvas_begin(sight->list, sight->size, sight->view);
    Transform from_world = view_transform(sight->view);
    Transform screen =
        transform_make(world->view.corner, 0, 1 / world->view.zoom, 1 / world->view.zoom);
    canvas.from_screen = transform_join(&from_world, &screen);
    canvas.screen_is_framed = true;
    canvas.scenery = sight->scenery;
    scenery_clear(sight->scenery);
    canvas_draw_world(1);
    sight->scenery->eye = camera3d_eye(1);
    canvas_end();
}

static uint32_t number_of(const Showroom *showroom, NodeIndex index) {
    for (; index; index = slot_at(index)->parent) {
        const BlueprintNode *origin = slot_at(index)->origin;
        if (origin && showroom->blueprint && origin->owner == showroom->blueprint) {
            return showroom->numbers.items[origin - showroom->blueprint->nodes.items];
        }
    }
    return 0;
}

void showroom_draw(Showroom *showroom, DrawList *list, View view, LtVec2 size) {
    list->count = 0;
    scenery_clear(&showroom->scenery);
    for (bool done = !showroom->blueprint; !done;) {
        VEC(LtRef) veiled = {0};
        VEC_EACH (showroom->hidden, number) {
            LtNode *node = node_numbered(showroom, *number);
            if (node && node->visible) {
                node->visible = false;
                vec_push(veiled, lt_node_ref(node));
            }
        }
        bool was_safe = showroom->fault != NULL;
        bool ok = attempt(showroom, draw, &(Sight){list, view, size, &showroom->scenery});
        for (uint32_t i = 0; ok && i < veiled.count; i++) {
            lt_ref_get(veiled.items[i])->visible = true;
        }
        vec_free(veiled);
        list->count *= ok;
        showroom->scenery.props.count *= ok;
        done = ok || was_safe;
    }
    VEC_EACH (*list, quad) {
        quad->node = number_of(showroom, quad->node);
    }
    VEC_EACH (showroom->scenery.props, prop) {
        bool is_solid = node_at(prop->node)->body == LT_BODY_SOLID;
        prop->node = number_of(showroom, prop->node);
        prop->node = prop->node || is_solid || showroom->is_component ? prop->node : UINT32_MAX;
    }
}

bool showroom_is_3d(const Showroom *showroom) {
    bool is_3d = scenery_exists(&showroom->scenery);
    NodeIndex each = showroom->blueprint ? world->root : 0;
    for (; each && !is_3d; each = node_after(each, 0)) {
        is_3d = kind_is_3d(part_type(&slot_at(each)->kind));
    }
    return is_3d;
}

static Sign sign_of(const LtNode *node) {
    const Type *kind = part_type(&slot_of(node)->kind), *base = kind;
    while (!base->built_in) {
        base = base->base;
    }
    bool is_plain = !base->base || kind_is_3d(base);
    return node->screen_space || lt_node_is(node, LtAtmosphere) ? SIGN_NONE
           : lt_node_is(node, LtDirectionalLight)               ? SIGN_SUN
           : lt_node_is(node, LtPointLight)                     ? SIGN_LAMP
           : lt_node_is(node, LtCamera3D)                       ? SIGN_CAMERA
           : lt_node_is(node, LtDoor) || lt_node_is(node, LtSpawner) ||
                   hitbox_has_depth(node->index_)
               ? SIGN_NAMED
           : is_plain ? SIGN_POINT
                      : SIGN_NONE;
}

NodePlace showroom_place(const Showroom *showroom, uint32_t number) {
    LtNode *node = node_numbered(showroom, number);
    if (!node) {
        return (NodePlace){MATRIX_IDENTITY, MATRIX_IDENTITY, .hitbox = BOX3_EMPTY};
    }
    const LtPointLight *lamp = lt_node_as(node, LtPointLight);
    const LtCamera3D *camera = lt_node_as(node, LtCamera3D);
    NodeIndex index = node->index_;
    return (NodePlace){node_matrix(index, 1),
                       node_matrix(slot_at(index)->parent, 1),
                       hitbox_has_depth(index) ? hitbox3_of(index, 1) : BOX3_EMPTY,
                       sign_of(node),
                       node->color,
                       .reach = lamp     ? lamp->range
                                : camera ? camera->fov
                                         : 0};
}

typedef struct {
    Showroom *showroom;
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
    const Type *root_kind = types_find_written(types_current(), solo->showroom->project->root_kind);
    root = (BlueprintNode){.kind = root_kind ? root_kind->name : NULL, .owner = &empty};
    clear(solo->showroom);
    game_enter_scene(&empty);
    LtNode *node = lt_node_spawn(NULL, solo->name);
    if (!node) {
        return;
    }
    solo->kind = part_type(&slot_of(node)->kind);
    LtRef ref = lt_node_ref(node);
    lt_node_teleport(node, spot);
    game_settle();
    if (!lt_ref_get(ref)) {
        return;
    }
    solo->owns[0] = node->position.x != spot.x;
    solo->owns[1] = node->position.y != spot.y;
    Scenery *scenery = &solo->showroom->scenery;
    draw(&(Sight){solo->list, {{-FAR / 2.0, -FAR / 2.0}, 1}, {FAR, FAR}, scenery});
    vec_filter(scenery->props, prop, node_is_within(prop->node, ref.index));
    VEC_EACH (scenery->props, prop) {
        prop->to_world.at[3][0] -= node->position.x;
        prop->to_world.at[3][1] -= node->position.y;
        prop->to_world.at[3][2] -= node->position.z;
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
const Type *showroom_draw_alone(Showroom *showroom, const char *name, DrawList *list,
                                bool owns[2]) {
    Solo solo = {showroom, name, list, owns, NULL};
    g_auto(Fault) fault = {0};
    list->count = showroom->scenery.props.count = 0;
    print_mute(true);
    if (!guarded(showroom, draw_alone, &solo, &fault)) {
        list->count = showroom->scenery.props.count = 0;
    }
    print_mute(false);
    g_clear_pointer(&showroom->blueprint, blueprint_free);
    showroom->nodes.count = 0;
    return solo.kind;
}
