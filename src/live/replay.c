#include "live/recording.h"

#include "document/file_bytes.h"
#include "live/input_json.h"
#include "live/save_sandbox.h"

#include <string.h>

enum { LARGEST_RECORDING = 1 << 30 };

typedef struct {
    uint64_t start; // The number of steps before it.
    uint64_t steps;
    InputFrame input;
    GBytes *state; // In place of steps. It is parsed again when it is due, to save memory.
    int lines_before;
} Entry;

struct Replay {
    const char *path, *scene;
    VEC(Entry) entries;
    uint64_t length, position; // In steps.
    uint32_t next;             // The first entry that is not behind.
    SyntaxTree *taken;
};

static void read_line(Replay *replay, JsonReader *reader, GBytes *line) {
    g_autoptr(SyntaxTree) tree =
        syntax_parse(replay->path, line, SPELLING_SJSON, &reader->problems);
    if (!tree) {
        VEC_EACH (reader->problems.list, problem) {
            problem->place.line += reader->first_line;
        }
    } else if (tree->root->kind == SYNTAX_TABLE && !tree->root->first) {
        return; // A blank line.
    } else if (!replay->scene) {
        json_check_head(reader, tree->root, RECORDING_FORMAT);
        replay->scene = json_get_text(reader, tree->root, "scene");
        save_sandbox_open_from(reader, tree->root);
    } else if (json_find(tree->root, "lathe")) {
        vec_push(replay->entries,
                 (Entry){replay->length, .state = g_bytes_ref(line), reader->first_line});
    } else {
        uint64_t steps = json_get_whole(reader, tree->root, "steps", INT32_MAX);
        InputFrame input = input_read(reader, json_get(reader, tree->root, "input"));
        if (steps) {
            vec_push(replay->entries, (Entry){replay->length, steps, .input = input});
        }
        replay->length += steps;
    }
}

Replay *replay_open(const char *path) {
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
        g_clear_pointer(&replay->taken, syntax_free);
        g_free(replay);
    }
}

const char *replay_scene(const Replay *replay) {
    return replay ? replay->scene : NULL;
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
    replay->taken = syntax_parse(replay->path, entry->state, SPELLING_SJSON, &none);
    replay->next++;
    *lines_before = entry->lines_before;
    pass_over(replay, false);
    return replay->taken;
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
