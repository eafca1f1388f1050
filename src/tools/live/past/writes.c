#include "tools/live/past/writes.h"

#include "runtime/base/heap.h"
#include "runtime/world/observer.h"
#include "tools/live/guard/fault_report.h"
#include "tools/live/past/call_name.h"
#include "tools/syntax/json_writer.h"

#include <execinfo.h>
#include <string.h>

enum { DEEPEST_CALLS = 64, MOST_KEPT_BYTES = 16 << 20 };

// A write whose values are still bytes. They are shown once the step is over, as that takes a world
// that is whole.
typedef struct {
    Write write;
    GBytes *bytes;     // After it. NULL if the value has then gone.
    bool is_under_way; // Its instruction has more to write.
} Noted;

typedef struct {
    const Subject *subject;
    Rerun *rerun;
    Extent memory;
    char *known; // What that held after the last write.
    bool exists;
    PathLink link; // Until that pointer leads there, the memory is not the value.
    GArray *noted;
    GHashTable *lines; // By address.
    const char *phase;
    struct {
        const void *self;
        HookFn fn;
    } calls[DEEPEST_CALLS];
    int depth;
} Search;

Extent extent_of_value(const Cursor *cursor) {
    const CMember *member = cursor->member;
    return (Extent){cursor->at, member && member->bits
                                    ? (size_t)(member->first_bit + member->bits + 7) / 8
                                    : cursor->type->size * cursor->count};
}

static void noted_clear(void *data) {
    g_clear_pointer(&((Noted *)data)->bytes, g_bytes_unref);
}

static void name_node(Write *write, NodeIndex index) {
    const BlueprintNode *origin = details_at(index)->origin;
    write->node = text_intern(lt_node_name(node_at(index)));
    write->place = origin ? origin->place : (Place){0};
}

static Write write_now(const Search *search) {
    Write write = {.hook = search->phase};
    if (search->depth) {
        int top = MIN(search->depth, DEEPEST_CALLS) - 1;
        const Type *type = call_type(search->calls[top].self);
        write.hook = call_name(search->rerun->library, type, search->calls[top].fn);
        write.at = (void *)search->calls[top].fn;
        if (type) {
            write.by = type->built_in ? type->name : NULL;
            name_node(&write, lt_node((void *)search->calls[top].self)->index_);
        }
    }
    return write;
}

static void note(Search *search, Write write, bool is_under_way) {
    GArray *all = search->noted;
    raw_copy(search->known, search->memory.start, search->memory.size);
    search->link = (PathLink){0};
    if (all->len && g_array_index(all, Noted, all->len - 1).is_under_way) {
        g_array_set_size(all, all->len - 1);
    } else if (all->len > 2 && all->len * (sizeof(Noted) + search->memory.size) > MOST_KEPT_BYTES) {
        g_array_remove_range(all, 0, all->len / 2); // The first that is left stands for them all.
    }
    Noted noted = {write, search->exists ? g_bytes_new(search->known, search->memory.size) : NULL,
                   is_under_way};
    g_array_append_val(all, noted);
}

static void note_here(Search *search) {
    Write write = write_now(search);
    write.at = NULL;
    backtrace(write.frames, MOST_WRITE_FRAMES);
    note(search, write, false);
}

static bool has_changed(const void *user) {
    const Search *search = user;
    if (search->link.at) {
        return raw_equal(&search->link.target, search->link.at, sizeof(void *));
    }
    return search->exists && !raw_equal(search->known, search->memory.start, search->memory.size);
}

static void on_write(void *user, const Crash *where, bool is_under_way) {
    Write write = write_now(user);
    write.at = where->at;
    memcpy(write.frames, where->frames, sizeof write.frames);
    note(user, write, is_under_way);
}

// The watch misses a write under a debugger, by another thread, or after it has given up.
static void look_for_missed(Search *search) {
    if (has_changed(search)) {
        Write write = write_now(search);
        write.is_inexact = true;
        note(search, write, false);
    }
}

static void on_phase(void *user, const char *name) {
    look_for_missed(user);
    ((Search *)user)->phase = name;
}

static void on_call(void *user, const void *self, HookFn fn) {
    Search *search = user;
    look_for_missed(search);
    if (search->depth++ < DEEPEST_CALLS) {
        search->calls[search->depth - 1].self = self;
        search->calls[search->depth - 1].fn = fn;
    }
}

static void on_return(void *user) {
    look_for_missed(user);
    ((Search *)user)->depth--;
}

// What was written there before was another node's.
static void on_part_made(void *user, const void *data, size_t size) {
    Search *search = user;
    if (!search->link.at && extent_contains((Extent){(char *)data, size}, search->memory.start)) {
        g_array_set_size(search->noted, 0);
        search->exists = true;
        note_here(search);
    }
}

static void on_node_killed(void *user, NodeIndex index) {
    Search *search = user;
    LtRef ref = search->subject->path.node;
    if (subject_is_node(search->subject) && index == ref.index &&
        slot_at(index)->generation == ref.generation) {
        search->exists = false;
        note_here(search);
    }
}

static Shown show(const Subject *subject, const Library *library, const Cursor *cursor) {
    if (!subject_is_node(subject)) {
        return subject->show(subject->user, library, cursor);
    }
    GString *name = g_string_new(NULL);
    json_add_string(name, lt_node_name(node_at(cursor->node)));
    char *json = g_string_free(name, FALSE);
    return (Shown){json, g_strdup(json)};
}

static Shown shown_copy(const Shown *shown) {
    return (Shown){g_strdup(shown->json), g_strdup(shown->text)};
}

static void shown_free(Shown *shown) {
    g_clear_pointer(&shown->json, g_free);
    g_clear_pointer(&shown->text, g_free);
}

static const char *cause_of(const Rerun *rerun) {
    const GameChange *change = rerun->change;
    return !change           ? (rerun->has_jumped ? "gap" : "engine")
           : change->library ? "reload"
           : change->cause   ? change->cause
           : change->repeat  ? "console"
                             : "engine";
}

static bool is_scripts(const Search *search, const void *code) {
    return code && program_module_at(search->rerun->library->program, code);
}

static int line_at(const Search *search, const void *code) {
    if (!g_hash_table_contains(search->lines, code)) {
        SCOPED_VEC StackFrames calls = {0};
        source_lines_add(&calls, program_module_at(search->rerun->library->program, code), code);
        const StackFrame *own = source_lines_first_own(&calls);
        g_hash_table_insert(search->lines, (void *)code, GINT_TO_POINTER(own ? own->line : 0));
    }
    return GPOINTER_TO_INT(g_hash_table_lookup(search->lines, code));
}

// The scripts' calls that led to it.
static uintptr_t hash_of_callers(const Search *search, const Write *write) {
    uintptr_t hash = (uintptr_t)write->hook ^ (uintptr_t)write->node << 1;
    for (int i = 0; i < MOST_WRITE_FRAMES; i++) {
        bool counts = write->frames[i] != write->at && is_scripts(search, write->frames[i]);
        hash = counts ? hash * 1000003 + (uintptr_t)write->frames[i] : hash;
    }
    return hash;
}

// A line that copies a struct, or calls snprintf, writes in pieces. A loop runs one instruction
// again.
static bool is_one_write(const Search *search, const Write *first, const Write *second) {
    bool is_own = is_scripts(search, first->at);
    return hash_of_callers(search, first) == hash_of_callers(search, second) &&
           is_own == is_scripts(search, second->at) &&
           (!is_own ||
            (first->at != second->at && line_at(search, first->at) == line_at(search, second->at)));
}

// Takes `to`, which becomes `*value` too. A write that changes only padding is left out.
static void add_write(Writes *writes, const Search *search, Write write, Shown *value, Shown to) {
    if (g_strcmp0(value->json, to.json) == 0) {
        shown_free(&to);
        return;
    }
    bool is_scenes = g_strcmp0(write.hook, PHASE_SCENES) == 0;
    write.by = write.by ? write.by : is_scenes ? "scene" : cause_of(search->rerun);
    write.step = world->step;
    write.library = library_ref(search->rerun->library);
    write.from = *value;
    write.to = to;
    *value = shown_copy(&to);
    if (!write.node && !search->subject->path.variable && lt_ref_get(search->subject->path.node)) {
        name_node(&write, search->subject->path.node.index);
    }
    vec_push(*writes, write);
}

// The game is a past one, which is about to be thrown away, so each value can be put in its place.
static void show_noted(Writes *writes, const Search *search, const Cursor *cursor, Shown *value) {
    g_autofree char *last = g_malloc(search->memory.size);
    raw_copy(last, search->memory.start, search->memory.size);
    for (guint i = 0; i < search->noted->len; i++) {
        const Noted *noted = &g_array_index(search->noted, Noted, i);
        if (i + 1 < search->noted->len && noted->bytes && noted[1].bytes &&
            is_one_write(search, &noted->write, &noted[1].write)) {
            continue;
        }
        Shown to = {0};
        if (noted->bytes && cursor) {
            raw_copy(search->memory.start, g_bytes_get_data(noted->bytes, NULL),
                     search->memory.size);
            to = show(search->subject, search->rerun->library, cursor);
        }
        add_write(writes, search, noted->write, value, to);
    }
    raw_copy(search->memory.start, last, search->memory.size);
}

void writes_find(Writes *writes, const Subject *subject, Rerun *rerun, Whereabouts whereabouts) {
    Extent after = whereabouts.memory;
    Cursor cursor = {0};
    bool existed = rerun->position && state_path_find(&subject->path, rerun->library, &cursor);
    Shown value = existed ? show(subject, rerun->library, &cursor) : (Shown){0};
    const GameChange *change = rerun_next_change(rerun);
    bool is_followed = rerun->position && !(change && change->library) && !cursor.is_const &&
                       (after.start || subject_is_node(subject));
    after.size = is_followed && !subject_is_node(subject) ? after.size : 0;
    g_autofree char *known = g_malloc(after.size + 1);
    g_autoptr(GArray) noted = g_array_new(FALSE, FALSE, sizeof(Noted));
    g_autoptr(GHashTable) lines = g_hash_table_new(NULL, NULL);
    g_array_set_clear_func(noted, noted_clear);
    Search search = {subject,
                     rerun,
                     after,
                     known,
                     existed || whereabouts.link.at || !heap_contains(after.start),
                     whereabouts.link,
                     .noted = noted,
                     lines};
    raw_copy(known, after.start ? after.start : known, after.size);

    Observer own = {on_phase, on_call, on_return, on_part_made, on_node_killed, &search};
    Watch watch = {after,
                   has_changed,
                   &search,
                   .on_hit = on_write,
                   {whereabouts.link.at, whereabouts.link.at ? sizeof(void *) : 0}};
    observer = is_followed ? &own : NULL;
    bool has_run = rerun_next(rerun, after.size ? &watch : NULL);
    observer = NULL;

    bool exists = has_run && state_path_find(&subject->path, rerun->library, &cursor);
    if (has_run && is_followed && !rerun->has_jumped) {
        search.depth = 0;
        look_for_missed(&search);
        show_noted(writes, &search, exists ? &cursor : NULL, &value);
    }
    if (has_run) {
        add_write(writes, &search, (Write){0}, &value,
                  exists ? show(subject, rerun->library, &cursor) : (Shown){0});
    }
    shown_free(&value);
}

StackFrames write_calls(const Write *write) {
    Crash where = {.at = write->at};
    if (write->is_inexact) { // It has the hook's stub, which leads to its code.
        const Symbol *hook = library_symbol_at(write->library, write->at);
        where.at = hook ? (void *)hook->initial : NULL;
    }
    memcpy(where.frames, write->frames, sizeof write->frames);
    return crash_list_calls(&where, write->library);
}

void write_free(Write *write) {
    shown_free(&write->from);
    shown_free(&write->to);
    library_unref(write->library);
}

void writes_free(Writes *writes) {
    VEC_EACH (*writes, write) {
        write_free(write);
    }
    vec_free(*writes);
}
