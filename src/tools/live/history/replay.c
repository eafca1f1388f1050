#include "tools/live/history/recording.h"

#include "tools/live/history/input_json.h"
#include "tools/live/history/seal.h"
#include "tools/live/libc/save_sandbox.h"
#include "tools/syntax/file_bytes.h"

#include <string.h>

enum { LARGEST_RECORDING = 1 << 30 };

typedef struct {
    uint64_t start; // The number of steps before it.
    uint64_t steps;
    InputFrame input;
    GBytes *state; // In place of steps. It is parsed again when it is due, to save memory.
    int lines_before;
    uint64_t step;     // The game's, before it.
    const char *build; // Of the code that it was recorded with, or NULL if that is not known.
} Entry;

struct Replay {
    const char *path, *scene, *ending, *version;
    const char *project_folder, *seal; // The second is the last that was read.
    VEC(Entry) entries;
    uint64_t length, position; // In steps.
    uint32_t next;             // The first entry that is not behind.
    SyntaxTree *taken;
    const Entry *last_state; // That was taken.
    AnswerLog *answers;
    uint64_t step; // This and the next are for the next entry that is read.
    const char *build;
};

static int64_t optional_number(JsonReader *reader, const Syntax *table, const char *key) {
    const Syntax *value = json_find(table, key);
    if (value && !(value->kind == SYNTAX_NUMBER && value->is_integer)) {
        json_refuse(reader, value, "expected a whole number");
    }
    return value && json_ok(reader) ? value->integer : 0;
}

static void read_answer(Replay *replay, JsonReader *reader, const Syntax *table) {
    LoggedAnswer logged = {json_get_text(reader, table, "asked"),
                           {json_get_whole(reader, table, "in", INT64_MAX),
                            (uint32_t)optional_number(reader, table, "change")},
                           (uint32_t)optional_number(reader, table, "turn"),
                           {.number = optional_number(reader, table, "number"),
                            (int)optional_number(reader, table, "error")},
                           true};
    gsize size = 0;
    guchar *bytes = json_find(table, "bytes")
                        ? g_base64_decode(json_text(reader, json_find(table, "bytes")), &size)
                        : NULL;
    g_autoptr(GBytes) own = bytes ? g_bytes_new_take(bytes, size) : NULL;
    logged.answer.bytes = own;
    answer_log_add(replay->answers, &logged);
}

static bool is_trusted(const Replay *replay, GBytes *line) {
    return !replay->project_folder ||
           g_strcmp0(replay->seal, seal_of(replay->project_folder, g_bytes_get_data(line, NULL),
                                           g_bytes_get_size(line))) == 0;
}

static void read_line(Replay *replay, JsonReader *reader, GBytes *line) {
    g_autoptr(SyntaxTree) tree =
        syntax_parse(replay->path, line, LANGUAGE_SJSON, &reader->problems);
    if (!tree) {
        VEC_EACH (reader->problems.list, problem) {
            problem->place.line += reader->first_line;
        }
    } else if (tree->root->kind == SYNTAX_TABLE && !tree->root->first) {
        return; // A blank line.
    } else if (!replay->scene) {
        json_check_head(reader, tree->root, RECORDING_FORMAT);
        replay->scene = json_get_text(reader, tree->root, "scene");
        replay->build = json_get_optional(reader, tree->root, "build");
        replay->version = json_get_optional(reader, tree->root, "version");
        save_sandbox_open_from(reader, tree->root);
    } else if (json_find(tree->root, "ended")) {
        replay->ending = json_get_text(reader, tree->root, "ended");
    } else if (json_find(tree->root, "seal")) {
        replay->seal = json_get_text(reader, tree->root, "seal");
    } else if (json_find(tree->root, "lathe") && !is_trusted(replay, line)) {
        problems_error(
            &reader->problems, (Place){replay->path, reader->first_line + 1, 1},
            "this recording holds a snapshot that this project did not write, which could "
            "run any code; if you trust whoever made it, add --trust");
    } else if (json_find(tree->root, "lathe")) {
        const Syntax *step = json_find(tree->root, "step"); // The rest is checked when it is due.
        replay->step = step && step->is_integer ? (uint64_t)step->integer : replay->step;
        replay->build = json_get_optional(reader, tree->root, "build");
        vec_push(replay->entries, (Entry){replay->length, .state = g_bytes_ref(line),
                                          reader->first_line, replay->step, replay->build});
    } else if (json_find(tree->root, "asked")) {
        read_answer(replay, reader, tree->root);
    } else {
        uint64_t steps = json_get_whole(reader, tree->root, "steps", INT32_MAX);
        InputFrame input = input_read(reader, json_get(reader, tree->root, "input"));
        if (steps) {
            vec_push(replay->entries,
                     (Entry){replay->length, steps, input, .step = replay->step, replay->build});
        }
        replay->length += steps;
        replay->step += steps;
    }
}

Replay *replay_open(const char *path, const char *project_folder) {
    if (!g_file_test(path, G_FILE_TEST_EXISTS)) {
        lt_log(LT_LOG_ERROR, "cannot read the recording '%s'; check its name and folder", path);
        return NULL;
    }
    Problems problems = {0};
    g_autoptr(GBytes) bytes = file_bytes(path, LARGEST_RECORDING, &problems);
    if (!bytes) {
        problems_report(&problems);
        return NULL;
    }
    gsize size = 0;
    const char *text = g_bytes_get_data(bytes, &size);
    Replay *replay = g_new0(Replay, 1);
    replay->path = text_intern(path);
    replay->project_folder = project_folder;
    replay->answers = answer_log_new();
    JsonReader reader = {.what = "recording"};
    for (size_t at = 0; at < size && json_ok(&reader); reader.first_line++) {
        const char *end = memchr(text + at, '\n', size - at);
        size_t length = end ? (size_t)(end - text) - at + 1 : size - at;
        g_autoptr(GBytes) line = g_bytes_new(text + at, length);
        read_line(replay, &reader, line);
        at += length;
    }
    if (!replay->scene && json_ok(&reader)) {
        problems_error(&reader.problems, (Place){.file = replay->path},
                       "the recording is empty; check the file's name");
    }
    if (problems_report(&reader.problems)) {
        g_clear_pointer(&replay, replay_free);
    }
    return replay;
}

void replay_free(Replay *replay) {
    if (replay) {
        VEC_EACH (replay->entries, entry) {
            g_clear_pointer(&entry->state, g_bytes_unref);
        }
        vec_free(replay->entries);
        answer_log_free(replay->answers);
        g_clear_pointer(&replay->taken, syntax_free);
        g_free(replay);
    }
}

const char *replay_scene(const Replay *replay) {
    return replay ? replay->scene : NULL;
}

const char *replay_ending(const Replay *replay) {
    return replay ? replay->ending : NULL;
}

static const Entry *next_entry(const Replay *replay) {
    return replay && replay->next < replay->entries.count ? &replay->entries.items[replay->next]
                                                          : NULL;
}

const InputFrame *replay_input(const Replay *replay) {
    const Entry *entry = next_entry(replay);
    return entry && !entry->state ? &entry->input : NULL;
}

static void pass_over(Replay *replay, bool present_states) {
    for (const Entry *entry = NULL; (entry = next_entry(replay)); replay->next++) {
        bool is_due = entry->state && !present_states && entry->start == replay->position;
        if (is_due || entry->start + entry->steps > replay->position) {
            break;
        }
    }
}

const SyntaxTree *replay_take_state(Replay *replay, int *lines_before) {
    const Entry *entry = next_entry(replay);
    if (!entry || !entry->state) {
        return NULL;
    }
    Problems none = {0};
    g_clear_pointer(&replay->taken, syntax_free);
    replay->taken = syntax_parse(replay->path, entry->state, LANGUAGE_SJSON, &none);
    replay->last_state = entry;
    replay->next++;
    *lines_before = entry->lines_before;
    pass_over(replay, false);
    return replay->taken;
}

const Answer *replay_answer(const Replay *replay, const LoggedAnswer *asked) {
    Moment moment =
        replay && !asked->moment.change ? (Moment){replay->position + 1, 0} : asked->moment;
    return replay ? answer_log_find(replay->answers, asked->question, moment, asked->turn) : NULL;
}

static bool is_of_other_code(const Entry *entry, const char *digest) {
    return entry->build && strcmp(entry->build, digest) != 0;
}

static char *steps_between(const Entry *first, const Entry *last) {
    return g_strdup_printf("steps %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT, first->step + 1,
                           last->step + last->steps);
}

void replay_warn_of_other_code(const Replay *replay, const char *digest) {
    const Entry *first = NULL, *last = NULL;
    for (uint32_t i = 0; replay && i <= replay->entries.count; i++) {
        const Entry *entry = i < replay->entries.count ? &replay->entries.items[i] : NULL;
        if (first && (!entry || !is_of_other_code(entry, digest) ||
                      entry->step != last->step + last->steps)) {
            g_autofree char *build =
                g_strescape(lt_format("%s%.40s%sbuild %.8s", replay->version ? "version " : "",
                                      replay->version ? replay->version : "",
                                      replay->version ? ", " : "", first->build),
                            NULL);
            g_autofree char *steps = steps_between(g_steal_pointer(&first), last);
            lt_log(LT_LOG_WARNING,
                   "%s were recorded with other code (%s), so they may not go as they did", steps,
                   build);
        }
        if (entry && entry->steps && is_of_other_code(entry, digest)) {
            first = first ? first : entry;
            last = entry;
        }
    }
}

char *replay_skip_other_code(Replay *replay, const char *digest) {
    const Entry *first = replay->last_state, *end = replay->entries.items + replay->entries.count;
    const Entry *next = first;
    while (next < end && is_of_other_code(next, digest)) {
        next++;
    }
    if (next == first || next == end) {
        return NULL;
    }
    replay->next = (uint32_t)(next - replay->entries.items);
    replay->position = next->start;
    return steps_between(first, next - 1);
}

void replay_advance(Replay *replay) {
    if (replay) {
        replay->position++;
        pass_over(replay, false);
    }
}

void replay_jump(Replay *replay, int64_t steps) {
    if (!replay) {
        return;
    }
    const Entry *entries = replay->entries.items;
    replay->position += (uint64_t)steps;
    while (steps < 0 && replay->next &&
           entries[replay->next - 1].start + entries[replay->next - 1].steps > replay->position) {
        replay->next--;
    }
    pass_over(replay, true);
}
