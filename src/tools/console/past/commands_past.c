// The table of the commands about the past; and `clip`, with the `input` that its tests use.
#include "tools/console/past/past.h"

#include "runtime/base/text.h"
#include "tools/live/history/input_json.h"

#include <string.h>

static void command_clip(Console *console, const char *const *words) {
    const char *extension = strrchr(words[0], '.');
    bool is_gif = extension && text_same_name(extension, ".gif");
    uint64_t after = 0;
    if (!is_gif && !(extension && text_same_name(extension, ".console"))) {
        console_fail(console, "end the name in .gif for a picture, or in .console for a test");
    } else if (past_read_steps(console, words[1], 5 * (uint64_t)LT_STEPS_PER_SECOND, &after)) {
        (is_gif ? clip_write_gif : clip_write_test)(console, words[0], after);
    }
}

static void command_input(Console *console, const char *const *words) {
    const char *text = words[0] ? words[0] : "{}";
    g_autoptr(GBytes) source = g_bytes_new(text, strlen(text));
    JsonReader reader = {.what = "input"};
    g_autoptr(SyntaxTree) tree =
        syntax_parse(text_intern("input"), source, LANGUAGE_SJSON, &reader.problems);
    InputFrame input = input_read(&reader, tree ? tree->root : NULL);
    if (json_ok(&reader)) {
        console->past->input = input;
        console->past->has_input = words[0];
    } else {
        console_fail(console, "%s", reader.problems.list.items[0].message);
    }
    problems_free(&reader.problems);
}

const Command past_commands[] = {
    {"why", "EXPR",
     "Show the line that last changed a field or variable, or made or destroyed a node. Again: the "
     "one before.",
     .run = command_why},
    {"when", "EXPR", "Go to the last step in which a condition turned true. Again: the one before.",
     .run = command_when},
    {"break", "[EXPR]", "Pause when a condition next turns true. Alone: wait for none.",
     .run = command_break},
    {"trail", "[NODE|EXPR]",
     "Draw where a node has been and will go. Again: stop. Alone: stop them all.",
     .run = command_trail},
    {"plot", "[EXPR]", "Graph a number over the history. Again: stop. Alone: stop them all.",
     .run = command_plot},
    {"profile", "[N]", "Time the engine's phases and each hook, in the last 60 steps or N.",
     .run = command_profile},
    {"trace", "FILE [N]", "Write the same as a trace that Perfetto opens.", .run = command_trace},
    {"clip", "FILE [N]", "Save the last 300 steps, or N, as a picture (.gif) or a test (.console).",
     .run = command_clip},
    {"input", "[LINE]", "Give the next steps this input, written as in a recording. Alone: stop.",
     .run = command_input},
    {0},
};
