// The world as JSON. Two worlds that would behave alike give the same text.
#include "tools/live/snapshot/snapshot_writer.h"

#include "runtime/base/heap.h"
#include "runtime/world/node.h"
#include "tools/live/history/input_json.h"

#include <string.h>

// The hash of a state stays the same when a format adds to what describes the code.
static void write_head(Writer *writer, const Project *project, bool with_code) {
    static const char *const requests[] = {NULL, "reset", "change"};
    write_text(writer, "lathe", "snapshot");
    json_put_uint(writer->out, "format", with_code ? SNAPSHOT_FORMAT : 1);
    json_put_uint(writer->out, "step", world->step);
    write_text(writer, "scene", project_relative(project, world->scene->file));
    write_text(writer, "build", with_code ? writer->library->digest : NULL);
    g_autofree char *random = g_strdup_printf("%016" G_GINT64_MODIFIER "x", world->random);
    write_text(writer, "random", random);
    json_put_uint(writer->out, "last_id", world->last_id);
    write_flag(writer, "paused", world->paused);
    write_text(writer, "request", requests[world->request]);
    write_text(writer, "next_scene", world->request == SCENE_CHANGE ? world->next_scene : NULL);
    write_text(writer, "arrival", world->arrival);
    input_write(writer->out, "input", &world->input);
    input_write(writer->out, "last_input", &world->last_input);
}

static void write_part(Writer *writer, const Part *part) {
    static const char *const stages[] = {"new", "set up", "ready"};
    const Type *type = part_type(part);
    json_new_line(writer->out, 4);
    json_open(writer->out, NULL, '{');
    write_text(writer, "type", type->lost_name ? type->lost_name : type->c_name);
    write_text(writer, "stage", stages[part->stage]);
    json_key(writer->out, "value");
    writer->part = part_data(part);
    writer->name = type->name;
    write_value(writer, writer->library->structs[type->id], part_data(part));
    writer->part = NULL;
    json_close(writer->out, "}");
}

static void write_nodes(Writer *writer, const Project *project) {
    write_list(writer, "nodes");
    const Blueprint *owner = world->scene;
    const char *file = NULL;
    for (NodeIndex index = world->root; index; index = node_after(index, 0)) {
        const NodeSlot *slot = slot_at(index);
        const NodeDetails *details = details_at(index);
        write_item(writer);
        json_put_uint(writer->out, "id", index);
        json_put_uint(writer->out, "generation", slot->generation);
        json_put_uint(writer->out, "parent", slot->parent);
        write_text(writer, "name", details->name);
        if (details->origin && details->origin->owner != owner) {
            owner = details->origin->owner;
            file = owner->is_component ? project_relative(project, owner->file) : NULL;
        }
        if (details->origin) {
            write_text(writer, "component", file);
            json_put_uint(writer->out, "origin", (uint64_t)(details->origin - owner->nodes.items));
        }
        write_flag(writer, "kept", slot->kept);
        write_flag(writer, "has_moved", slot->has_moved);
        json_open(writer->out, "parts", '[');
        for (uint32_t i = 0; i < part_count(index); i++) {
            write_part(writer, part_at(index, i));
        }
        json_close(writer->out, "]}");
    }
    json_close(writer->out, "]");
    write_list(writer, "free_ids");
    for (NodeIndex index = world->first_free; index; index = slot_at(index)->next) {
        write_item(writer);
        json_put_uint(writer->out, "id", index);
        json_put_uint(writer->out, "generation", slot_at(index)->generation);
        json_close(writer->out, "}");
    }
    json_close(writer->out, "]");
}

static int compare_texts(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static void write_groups(Writer *writer) {
    SCOPED_VEC VEC(const char *) names = {0};
    VEC_EACH (world->groups, group) {
        vec_push(names, group->name);
    }
    vec_filter(names, name, lt_group_count(*name));
    vec_sort(names, compare_texts);
    write_list(writer, "groups");
    VEC_EACH (names, name) {
        write_item(writer);
        write_text(writer, "name", *name);
        json_open(writer->out, "nodes", '[');
        LT_EACH_IN_GROUP (*name, node) {
            json_put_uint(writer->out, NULL, node->index_);
        }
        json_close(writer->out, "]}");
    }
    json_close(writer->out, "]");
}

static void write_callback(Writer *writer, const void *function, const char *lost) {
    static const CType code = {.kind = C_FUNCTION, .name = ""};
    write_text(writer, "lost", lost);
    if (!lost) {
        json_key(writer->out, "function");
        write_pointer(writer, function, &code);
    }
    json_close(writer->out, "}");
}

typedef struct {
    const char *event;
    const Listener *listener;
} Subscription;

static int compare_subscriptions(const void *a, const void *b) {
    return COMPARE(((const Subscription *)a)->listener->id,
                   ((const Subscription *)b)->listener->id);
}

static void write_listeners(Writer *writer) {
    SCOPED_VEC VEC(Subscription) all = {0};
    VEC_EACH (world->channels, channel) {
        VEC_EACH (channel->listeners, listener) {
            vec_push(all, (Subscription){channel->event, listener});
        }
    }
    vec_filter(all, each, each->listener->fn && lt_ref_get(each->listener->node));
    vec_sort(all, compare_subscriptions);
    write_list(writer, "listeners");
    VEC_EACH (all, each) {
        const Listener *listener = each->listener;
        write_item(writer);
        json_put_uint(writer->out, "node", listener->node.index);
        json_put_uint(writer->out, "part", listener->part);
        json_put_uint(writer->out, "id", listener->id);
        write_text(writer, "event", each->event);
        write_callback(writer, (const void *)listener->fn, listener->lost);
    }
    json_close(writer->out, "]");
}

static void write_pending(Writer *writer) {
    write_list(writer, "timers");
    VEC_EACH (world->timers, timer) {
        if (timer->fn && lt_ref_get(timer->node)) {
            write_item(writer);
            json_put_uint(writer->out, "node", timer->node.index);
            json_put_uint(writer->out, "id", timer->id);
            json_put_uint(writer->out, "due", timer->due);
            if (timer->late != 0) {
                json_put_double(writer->out, "late", timer->late);
            }
            write_callback(writer, (const void *)timer->fn, timer->lost);
        }
    }
    json_close(writer->out, "]");
    write_listeners(writer);
    write_list(writer, "events");
    VEC_EACH (world->events, event) {
        const CType *type = event_struct(writer->library, event);
        write_item(writer);
        write_text(writer, "name", event->name);
        json_put_uint(writer->out, "size", heap_block_size(event->data));
        json_key(writer->out, type ? "value" : "untyped");
        type ? write_value(writer, type, event->data)
             : write_bytes(writer, event->data, heap_block_size(event->data), false);
        json_close(writer->out, "}");
    }
    json_close(writer->out, "]");
}

static void write_overlaps(Writer *writer) {
    write_list(writer, "overlaps");
    VEC_EACH (world->overlaps, overlap) {
        if (overlap->node < overlap->other) {
            write_item(writer);
            json_put_uint(writer->out, "node", overlap->node);
            json_put_uint(writer->out, "other", overlap->other);
            json_close(writer->out, "}");
        }
    }
    json_close(writer->out, "]");
}

static void write_variables(Writer *writer) {
    typedef struct {
        const char *key;
        const Symbol *symbol;
    } Variable;
    SCOPED_VEC VEC(Variable) variables = {0};
    VEC_EACH (library_info(writer->library)->symbols, symbol) {
        if (variable_is_written(writer->library, symbol)) {
            vec_push(variables, (Variable){debug_symbol_key(symbol), symbol});
            g_hash_table_add(writer->symbols, symbol);
        }
    }
    vec_sort(variables, compare_texts);
    write_list(writer, "variables");
    VEC_EACH (variables, variable) {
        write_item(writer);
        write_text(writer, "symbol", variable->key);
        json_key(writer->out, "value");
        const Symbol *symbol = variable->symbol;
        writer->name = symbol->is_opaque ? symbol->file : symbol->name;
        symbol->is_opaque ? write_bytes(writer, symbol->address, symbol->type->size, true)
                          : write_value(writer, symbol->type, symbol->address);
        json_close(writer->out, "}");
    }
    json_close(writer->out, "]");
}

// A pointer that has been packed with other bits cannot be seen, but a block comes back at its own
// address. So those that nothing seems to lead to are kept too, unless that is much.
static void add_other_blocks(Writer *writer) {
    enum { MOST_BYTES = 4 << 20 };
    size_t bytes = 0;
    VEC_EACH (writer->survey.blocks, block) {
        bytes += g_hash_table_contains(writer->block_numbers, block) ? 0 : block->memory.size + 32;
    }
    VEC_EACH (writer->survey.blocks, block) {
        if (bytes <= MOST_BYTES && script_heap_contains(block->memory.start)) {
            block_number(writer, block);
        }
    }
}

// Writing one block may find more.
static void write_blocks(Writer *writer, uint32_t first) {
    for (uint32_t i = first; i < writer->blocks.count; i++) {
        const SurveyedBlock *block = writer->blocks.items[i];
        const char *start = block->memory.start;
        size_t size = block->memory.size,
               typed = block->count ? block->count * block->type->size : 0;
        writer->name = lt_intern("the memory behind %s", block->name ? block->name : "a pointer");
        write_item(writer);
        json_put_uint(writer->out, "size", size);
        json_put_uint(writer->out, "count", block->count);
        if (typed) {
            CType array = {C_ARRAY, typed, "", .target = block->type, .count = block->count};
            json_key(writer->out, "value");
            write_value(writer, &array, start);
        }
        if (typed < size) {
            json_key(writer->out, "untyped");
            write_bytes(writer, start + typed, size - typed, true);
        }
        json_close(writer->out, "}");
    }
}

static GString *write_all(const LiveHost *live, bool with_code, SnapshotFaults *faults) {
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) symbols = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) unnamed = g_hash_table_new(NULL, NULL);
    Writer writer = {g_string_new("{"),
                     live->library,
                     .memory_map.library = live->library,
                     .survey = migration_survey(live->library),
                     .block_numbers = numbers,
                     .symbols = symbols,
                     .unnamed = unnamed};
    write_head(&writer, live->project, with_code);
    write_nodes(&writer, live->project);
    write_groups(&writer);
    write_pending(&writer);
    write_sounds(&writer);
    write_options(&writer);
    write_overlaps(&writer);
    write_variables(&writer);
    write_list(&writer, "blocks");
    write_blocks(&writer, 0);
    SnapshotFaults found = writer.faults;
    const Program *program = live->library->program;
    if (!found.refusal && writer.lost_library_pointer && program->outside.count) {
        found.refusal =
            lt_intern("%s leads to memory of a shared library, such as %s, which is not "
                      "part of the game's state",
                      writer.lost_library_pointer, program->outside.items[0]);
    }
    if (with_code) {
        uint32_t reached = writer.blocks.count;
        add_other_blocks(&writer);
        write_blocks(&writer, reached);
    }
    json_close(writer.out, "]");
    if (with_code) {
        write_text(&writer, "cannot_be_restored", found.refusal);
        write_code(&writer);
    }
    if (faults) {
        *faults = found;
    }
    memory_map_forget(&writer.memory_map);
    survey_free(&writer.survey);
    vec_free(writer.blocks);
    return g_string_append(writer.out, "\n}\n");
}

GString *snapshot_write(const LiveHost *live, SnapshotFaults *faults) {
    return write_all(live, true, faults);
}

char *snapshot_hash(const LiveHost *live) {
    g_autoptr(GString) state = write_all(live, false, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_MD5, state->str, (gssize)state->len);
}
