// Building the world of a snapshot, and carrying it over to the running code.
#include "tools/live/snapshot/snapshot_reader.h"

#include "runtime/base/heap.h"
#include "runtime/nodes/2d/camera.h"
#include "runtime/physics/overlaps.h"
#include "runtime/world/events.h"
#include "runtime/world/node.h"
#include "tools/live/history/input_json.h"
#include "tools/live/reload/migrate.h"

#define EACH_IN(key, item) JSON_EACH (&reader->json, json_get(&reader->json, top, key), item)

static void read_head(Reader *reader, const Syntax *top) {
    static const char *const requests[] = {"stay", "reset", "change", NULL};
    JsonReader *json = &reader->json;
    world->step = json_get_whole(json, top, "step", INT64_MAX);
    world->last_id = json_get_whole(json, top, "last_id", INT64_MAX);
    guint64 random = 0;
    if (!g_ascii_string_to_unsigned(json_get_text(json, top, "random"), 16, 0, UINT64_MAX, &random,
                                    NULL)) {
        json_refuse(json, json_find(top, "random"), "expected a hexadecimal number");
    }
    world->random = random;
    world->paused = json_get_flag(json, top, "paused");
    const Syntax *request = json_find(top, "request");
    world->request = request ? json_choice(json, request, requests) : SCENE_STAY;
    world->next_scene =
        world->request == SCENE_CHANGE ? json_get_text(json, top, "next_scene") : NULL;
    world->arrival = json_get_optional(json, top, "arrival");
    world->input = input_read(json, json_get(json, top, "input"));
    world->last_input = input_read(json, json_get(json, top, "last_input"));
}

static void *allocate(Reader *reader, const Syntax *at, size_t size, HeapOwner owner,
                      bool is_engines) {
    // Nothing says how it was aligned, so it gets as much as its size could have asked for.
    size_t alignment = CLAMP(size & -size, HEAP_ALIGNMENT, 64);
    void *block = is_engines ? heap_try_alloc(size, alignment, owner)
                             : script_heap_alloc(size, alignment, NULL);
    if (!block) {
        json_refuse(&reader->json, at, "it does not fit the game's memory");
    }
    return block;
}

static NodeIndex claim_slot(Reader *reader, const Syntax *table) {
    JsonReader *json = &reader->json;
    NodeIndex index = (NodeIndex)json_get_whole(json, table, "id", world->slots.count - 1);
    uint32_t generation = (uint32_t)json_get_whole(json, table, "generation", UINT32_MAX);
    if (!index || !generation || slot_at(index)->generation) {
        json_refuse(json, table, "the id is zero, or is used twice");
        return 0;
    }
    slot_at(index)->generation = generation;
    return index;
}

static void lay_out_parts(Reader *reader, const Syntax *table, NodeIndex index) {
    static const char *const stages[] = {"new", "set up", "ready", NULL};
    JsonReader *json = &reader->json;
    JSON_EACH (json, json_get(json, table, "parts"), item) {
        const Type *type = g_hash_table_lookup(reader->types, json_get_text(json, item, "type"));
        if (!type || type->is_script != (node_at(index) != NULL) ||
            (type->is_script && node_part(index, type))) {
            json_refuse(json, item, "a node has a kind, and then scripts, each once");
            return;
        }
        void *data =
            allocate(reader, item, reader->library->structs[type->id]->size, HEAP_ENGINE, true);
        Part part = {data ? heap_offset_of(data) : 0, type->id,
                     (uint8_t)json_choice(json, json_get(json, item, "stage"), stages)};
        if (type->is_script) {
            slot_add_script(index, part);
        } else {
            slot_at(index)->kind = part;
        }
    }
    if (!node_at(index)) {
        json_refuse(json, table, "the node has no kind");
    }
}

// A file may have been edited since. A node that is no longer where it was counts as spawned.
static const BlueprintNode *read_origin(Reader *reader, const Syntax *table, NodeIndex index,
                                        GHashTable *components) {
    JsonReader *json = &reader->json;
    const char *file = json_get_optional(json, table, "component");
    const Blueprint *owner = file ? g_hash_table_lookup(components, file) : world->scene;
    uint64_t at =
        json_find(table, "origin") ? json_get_whole(json, table, "origin", UINT32_MAX) : UINT64_MAX;
    if (!owner || at >= owner->nodes.count || !node_at(index)) {
        return NULL;
    }
    const BlueprintNode *origin = &owner->nodes.items[at];
    const Type *kind = part_type(&slot_at(index)->kind);
    bool fits = origin->kind == kind->name || origin->kind == kind->c_name ||
                origin->base_kind == kind->name;
    return fits || index == world->root ? origin : NULL;
}

static void lay_out_nodes(Reader *reader, const Syntax *top, GHashTable *components) {
    JsonReader *json = &reader->json;
    for (int list = 0; list < 2; list++) {
        EACH_IN (list ? "free_ids" : "nodes", item) {
            slots_add();
        }
    }
    EACH_IN ("nodes", item) {
        const Syntax *above = json_get(json, item, "parent");
        NodeIndex parent = world->root ? read_node_id(reader, above) : 0;
        NodeIndex index = claim_slot(reader, item);
        if (!json_ok(json)) {
            return;
        }
        parent ? node_link(index, parent) : (void)(world->root = index);
        lay_out_parts(reader, item, index);
        details_to_change(index)->origin = read_origin(reader, item, index, components);
        slot_at(index)->kept = json_get_flag(json, item, "kept");
        slot_at(index)->has_moved = json_get_flag(json, item, "has_moved");
    }
    NodeIndex *link = &world->first_free;
    EACH_IN ("free_ids", item) {
        NodeIndex index = *link = claim_slot(reader, item);
        slot_at(index)->dead = index;
        link = &slot_at(index)->next;
    }
    if (!world->root || details_at(world->root)->origin != world->scene->nodes.items) {
        json_refuse(json, top, "it has no root");
    }
}

typedef struct {
    uint64_t offset, size, reserved;
    uint32_t number;
    const Syntax *written;
} BlockPlace;

static int compare_places(const void *a, const void *b) {
    return COMPARE(((const BlockPlace *)a)->offset, ((const BlockPlace *)b)->offset);
}

// Each goes back to its own address, so that a table which is hashed by addresses still works. One
// that has been made larger by hand goes elsewhere, and so do those of format 1.
static void lay_out_blocks(Reader *reader, const Syntax *top, const Syntax *code) {
    JsonReader *json = &reader->json;
    const Syntax *list = json_find(code, "block_places");
    const Syntax *next = list ? json_first(json, list, SYNTAX_ARRAY) : NULL;
    SCOPED_VEC VEC(BlockPlace) places = {0};
    EACH_IN ("blocks", item) {
        BlockPlace place = {UINT64_MAX, json_get_whole(json, item, "size", INT32_MAX), 0,
                            reader->blocks.count, item};
        bool is_engines = next && next->kind == SYNTAX_NULL;
        const Syntax *offset = next && !is_engines ? json_first(json, next, SYNTAX_ARRAY) : NULL;
        if (offset) {
            place.offset = json_whole(json, offset, (uint64_t)1 << 40);
            place.reserved = json_whole(json, offset->next, (uint64_t)1 << 40);
        }
        vec_push(reader->blocks,
                 is_engines ? allocate(reader, item, place.size, HEAP_SCRIPT, true) : NULL);
        if (!is_engines) {
            vec_push(places, place);
        }
        next = next ? next->next : NULL;
    }
    vec_sort(places, compare_places);
    for (int round = 0; round < 2; round++) {
        VEC_EACH (places, place) {
            char **block = &reader->blocks.items[place->number];
            *block = *block  ? *block
                     : round ? allocate(reader, place->written, place->size, HEAP_SCRIPT, false)
                     : place->offset == UINT64_MAX
                         ? NULL
                         : script_heap_alloc_at(REGION_SCRIPT_HEAP + place->offset, place->size,
                                                place->reserved);
        }
    }
}

static void read_blocks(Reader *reader, const Syntax *top, const Syntax *code) {
    JsonReader *json = &reader->json;
    const Syntax *layout = json_first(json, json_get(json, code, "block_layouts"), SYNTAX_ARRAY);
    uint32_t index = 0;
    EACH_IN ("blocks", item) {
        char *block = reader->blocks.items[index++];
        size_t size = read_size_of(block), count = json_get_whole(json, item, "count", size);
        const CType *type = count ? read_layout(reader, layout) : NULL;
        size_t typed = type ? count * type->size : 0;
        if (!layout || typed > size) {
            json_refuse(json, item, "the block is not as its layout says");
            return;
        }
        if (typed) {
            CType array = {C_ARRAY, typed, "", .target = type, .count = count};
            read_value(reader, json_get(json, item, "value"), &array, block);
        }
        if (typed < size) {
            read_bytes(reader, json_get(json, item, "untyped"), block + typed, size - typed);
        }
        layout = layout->next;
    }
}

static void read_values(Reader *reader, const Syntax *top) {
    JsonReader *json = &reader->json;
    const Library *library = reader->library;
    EACH_IN ("nodes", item) {
        NodeIndex index = read_node_id(reader, json_find(item, "id"));
        uint32_t next = 0;
        JSON_EACH (json, json_find(item, "parts"), written) {
            const Part *part = part_at(index, next++);
            reader->part = part_data(part);
            read_value(reader, json_get(json, written, "value"), library->structs[part->type],
                       part_data(part));
        }
    }
    reader->part = NULL;
    EACH_IN ("variables", item) {
        const Symbol *symbol = read_symbol(reader, item);
        if (symbol && symbol->type) {
            read_value(reader, json_get(json, item, "value"), symbol->type, symbol->address);
        }
    }
    EACH_IN ("events", item) {
        size_t size = json_get_whole(json, item, "size", INT32_MAX);
        Event event = {json_get_text(json, item, "name"),
                       allocate(reader, item, size, HEAP_ENGINE, true)};
        const CType *type = event.data ? event_struct(library, &event) : NULL;
        type ? read_value(reader, json_get(json, item, "value"), type, event.data)
             : read_bytes(reader, json_get(json, item, "untyped"), event.data, size);
        vec_push(world->events, event);
    }
}

static LtRef read_ref(Reader *reader, const Syntax *table, const char *key) {
    NodeIndex index = read_node_id(reader, json_get(&reader->json, table, key));
    return (LtRef){index, slot_at(index)->generation};
}

static void *read_callback(Reader *reader, const Syntax *table, const char **lost) {
    *lost = json_get_optional(&reader->json, table, "lost");
    const Syntax *function = *lost ? NULL : json_get(&reader->json, table, "function");
    if (json_find(function, "engine")) {
        return read_pointer(reader, function);
    }
    const Symbol *symbol =
        function && function->kind != SYNTAX_NULL ? read_symbol(reader, function) : NULL;
    if (symbol && symbol->type) {
        json_refuse(&reader->json, function, "%s is no function", symbol->name);
    }
    return *lost ? (void *)lost_callback : symbol ? symbol->address : NULL;
}

static void read_callbacks(Reader *reader, const Syntax *top) {
    JsonReader *json = &reader->json;
    uint64_t last = 0;
    EACH_IN ("timers", item) {
        Timer timer = {json_get_whole(json, item, "id", world->last_id),
                       json_get_whole(json, item, "due", INT64_MAX),
                       .node = read_ref(reader, item, "node")};
        timer.fn = (void (*)(LtNode *))read_callback(reader, item, &timer.lost);
        timer.late = json_find(item, "late") ? json_number(json, json_find(item, "late")) : 0;
        timer.late = fabs(timer.late) <= 1 ? timer.late : 0;
        if (timer.id <= last) {
            json_refuse(json, item, "the timers are out of order");
        }
        last = timer.id;
        vec_push(world->timers, timer);
    }
    EACH_IN ("listeners", item) {
        Listener listener = {json_get_whole(json, item, "id", world->last_id),
                             .node = read_ref(reader, item, "node")};
        listener.part =
            (uint32_t)json_get_whole(json, item, "part", part_count(listener.node.index) - 1);
        listener.fn = (LtListener)read_callback(reader, item, &listener.lost);
        events_add_listener(json_get_text(json, item, "event"), listener);
    }
}

static void read_overlaps(Reader *reader, const Syntax *top) {
    Overlaps *overlaps = &world->overlaps;
    EACH_IN ("overlaps", item) {
        NodeIndex one = read_ref(reader, item, "node").index;
        NodeIndex other = read_ref(reader, item, "other").index;
        vec_push(*overlaps, (Overlap){one, other});
        vec_push(*overlaps, (Overlap){other, one});
    }
    vec_sort(*overlaps, compare_overlaps);
    vec_filter(*overlaps, each, each == overlaps->items || compare_overlaps(each - 1, each) != 0);
}

// This comes after the migration, as it needs nodes in the running code's layout.
static void finish_nodes(Reader *reader, const Syntax *top) {
    JsonReader *json = &reader->json;
    EACH_IN ("nodes", item) {
        NodeIndex index = read_node_id(reader, json_find(item, "id"));
        node_link_parts(index);
        lt_node_set_name(node_at(index), json_get_optional(json, item, "name"));
        node_reset_interpolation(index);
        bool awaits_setup = false, awaits_ready = false;
        for (uint32_t i = 0; i < part_count(index); i++) {
            awaits_setup |= part_at(index, i)->stage == STAGE_NEW;
            awaits_ready |= part_at(index, i)->stage == STAGE_SET_UP;
        }
        if (awaits_setup) {
            vec_push(world->awaiting_setup, index);
        } else if (awaits_ready) {
            vec_push(world->awaiting_ready, index);
        }
    }
    EACH_IN ("groups", group) {
        JSON_EACH (json, json_get(json, group, "nodes"), member) {
            lt_group_add(json_get_text(json, group, "name"), node_at(read_node_id(reader, member)));
        }
    }
    if (json_ok(json)) {
        world->views = camera_views();
    }
}

// Files are read first, while the running code's types are still in place.
static const Blueprint *find_files(Reader *reader, SceneIndex *scene_index, const Syntax *top,
                                   GHashTable *components) {
    JsonReader *json = &reader->json;
    const char *name = json_get_text(json, top, "scene");
    const Blueprint *scene =
        json_ok(json) ? scene_index_scene(scene_index, name, NULL, false, &json->problems) : NULL;
    EACH_IN ("nodes", item) {
        const char *file = json_get_optional(json, item, "component");
        if (file && !g_hash_table_contains(components, file)) {
            g_hash_table_insert(components, (char *)file,
                                (void *)scene_index_component_at(scene_index, file));
        }
    }
    return scene;
}

// In format 1 these stood for their defaults.
static void spell_out_zeros(void) {
    LT_EACH (LtLabel, label) {
        label->size = label->size > 0 ? label->size : 16;
    }
    LT_EACH (LtCamera, camera) {
        camera->zoom = camera->zoom > 0 ? camera->zoom : 1;
    }
}

static char *read_all(Reader *reader, Library *library, SceneIndex *scene_index, const Syntax *top,
                      GPtrArray *notes) {
    JsonReader *json = &reader->json;
    g_autoptr(GHashTable) components = g_hash_table_new(NULL, NULL);
    const Blueprint *scene = json_check_head(json, top, SNAPSHOT_FORMAT)
                                 ? find_files(reader, scene_index, top, components)
                                 : NULL;
    const Syntax *code = json_get(json, top, "code");
    read_code(reader, code);
    if (!scene || !json_ok(json)) {
        return NULL;
    }
    const char *cause = json_get_optional(json, top, "cannot_be_restored");
    if (cause) {
        return g_strconcat("the snapshot cannot be restored: ", cause, NULL);
    }
    state_reset(NULL);
    game_begin();
    types_use(reader->library->types);
    world->scene = scene;
    read_head(reader, top);
    lay_out_nodes(reader, top, components);
    lay_out_blocks(reader, top, code);
    read_code_values(reader, code);
    read_blocks(reader, top, code);
    read_values(reader, top);
    read_callbacks(reader, top);
    read_sounds(reader, top);
    read_options(json, top);
    read_overlaps(reader, top);
    if (!json_ok(json)) {
        return NULL;
    }
    g_auto(MigrationReport) report = {0};
    if (!migrate(reader->library, library, &report)) {
        return migration_describe("the snapshot cannot be carried over to this code", report.holds);
    }
    finish_nodes(reader, top);
    game_note_replaced();
    if (json_get_whole(json, top, "format", INT32_MAX) == 1) {
        spell_out_zeros();
    }
    if (notes) {
        g_ptr_array_extend_and_steal(notes, g_steal_pointer(&report.notes));
    }
    return NULL;
}

char *snapshot_read(Library *library, SceneIndex *scene_index, const SyntaxTree *snapshot,
                    int lines_before, GPtrArray *notes) {
    g_autoptr(GHashTable) symbols = g_hash_table_new(NULL, NULL),
                          named = g_hash_table_new(NULL, NULL);
    Reader reader = {.json = {.what = "snapshot", .first_line = lines_before},
                     .symbols = symbols,
                     .types = named};
    char *refusal = read_all(&reader, library, scene_index, snapshot->root, notes);
    types_use(library->types);
    library_unref(reader.library);
    vec_free(reader.layouts);
    vec_free(reader.blocks);
    return json_ok(&reader.json) ? refusal : problems_take_text(&reader.json.problems);
}
