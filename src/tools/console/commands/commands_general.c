// tree, clear, quit, exec and bind, and the table that they share with help and assert.
#include "tools/console/console_parts.h"

#include "runtime/nodes/3d/camera3d.h"
#include "runtime/world/node.h"
#include "tools/console/scrollback.h"

#include <glib/gstdio.h>
#include <string.h>

enum { DEEPEST_FILES = 16, LARGEST_FILE = 16 << 20 };

static void command_tree(Console *console, const char *const *words) {
    const LtNode *top = words[0] ? lt_node_find(NULL, words[0]) : lt_root();
    if (!top) {
        console_fail(console, "no node '%s'; `tree` lists them", words[0]);
        return;
    }
    GString *text = console->job->reply.text;
    bool is_3d = game_is_3d();
    for (NodeIndex each = top->index_; each; each = node_after(each, top->index_)) {
        const LtNode *node = node_at(each);
        int depth = 0;
        for (NodeIndex above = each; above != top->index_; above = slot_at(above)->parent) {
            depth++;
        }
        console_say(console, "%*s%s", 2 * depth, "", lt_node_name(node));
        if (strcmp(lt_node_name(node), lt_node_kind(node)) != 0) {
            g_string_append_printf(text, " (%s)", lt_node_kind(node));
        }
        EACH_SCRIPT (each, script) {
            g_string_append_printf(text, " +%s", part_type(script)->name);
        }
        g_string_append_printf(text, "  at %g %g", node->position.x, node->position.y);
        if (is_3d || node->position.z != 0) {
            g_string_append_printf(text, " %g", node->position.z);
        }
    }
}

static void command_clear(Console *console G_GNUC_UNUSED, const char *const *words G_GNUC_UNUSED) {
    scrollback_clear();
}

static void command_quit(Console *console, const char *const *words G_GNUC_UNUSED) {
    console->loop->stopping = true;
}

static void command_exec(Console *console, const char *const *words) {
    g_autofree char *path = console_find_file(console, words[0]), *text = NULL;
    g_autoptr(GError) error = NULL;
    gsize size = 0;
    GStatBuf info;
    if (console->job->files.count == DEEPEST_FILES) {
        console_fail(console, "files run each other more than %d deep; does '%s' run itself?",
                     DEEPEST_FILES, words[0]);
    } else if (g_stat(path, &info) != 0) {
        console_fail(console, "no file '%s', here or in the project; check the path", words[0]);
    } else if (!S_ISREG(info.st_mode)) {
        console_fail(console, "'%s' is %s, not a file; check the path", path,
                     S_ISDIR(info.st_mode) ? "a folder" : "a device or pipe");
    } else if (info.st_size > LARGEST_FILE) {
        console_fail(console, "'%s' is over 16 MiB; split it", path);
    } else if (!g_file_get_contents(path, &text, &size, &error)) {
        console_fail(console, "%s; check its permissions", error->message);
    } else if (strlen(text) != size) {
        console_fail(console, "'%s' is not UTF-8 text (is it UTF-16?); save it as UTF-8", path);
    } else {
        GStrv lines = g_regex_split_simple("\r\n?|\n", text, G_REGEX_RAW, 0);
        vec_push(console->job->files, (OpenFile){g_steal_pointer(&path), lines, 0});
    }
}

static void list_bindings(Console *console) {
    for (size_t key = 0; key < COUNT_OF(console->bindings); key++) {
        if (console->bindings[key]) {
            console_say(console, "%s  %s", control_name((Control)key), console->bindings[key]);
        }
    }
    if (!console->job->reply.text->len) {
        console_say(console, "no key is bound; write: bind KEY LINE");
    }
}

static void command_bind(Console *console, const char *const *words) {
    if (!words[0]) {
        list_bindings(console);
        return;
    }
    Control control = control_named(words[0]);
    Nearest nearest = {.wanted = words[0]};
    if (!control || control >= CONTROL_MOUSE) {
        controls_offer(&nearest);
        console_fail(console, "no key '%s' on the keyboard; %s", words[0],
                     control ? "use a name such as F5" : nearest_hint(&nearest, "try F5 or K"));
    } else if (control == CONTROL_BACKTICK || control == CONTROL_F1) {
        console_fail(console, "%s opens the console; choose another key", words[0]);
    } else {
        g_free(console->bindings[control]);
        console->bindings[control] = g_strdup(words[1]);
    }
}

const Command general_commands[] = {
    {"help", "[COMMAND]", "List the commands, or describe one.", .run = command_help},
    {"tree", "[NODE]", "Show the nodes, with their kinds and scripts.", .run = command_tree},
    {"clear", "", "Empty the scrollback.", .run = command_clear},
    {"quit", "", "End the game.", .run = command_quit},
    {"exec", "FILE", "Run a file's lines, up to the first that fails.", .run = command_exec},
    {"bind", "[KEY] [LINE]", "Run a line at each press of a key. With no line, stop; alone, list.",
     .run = command_bind},
    {"assert", "EXPR", "Fail, and show the values, unless this is true.", .run = command_assert},
    {0},
};
