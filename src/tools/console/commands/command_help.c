// `help`, for the commands and for what JavaScript is given.
#include "tools/console/console_parts.h"

#include <string.h>

static const Command js_names[] = {
    {"node", "(\"NAME\")", .help = "JavaScript: the node with that name or path, or null."},
    {"nodes", "(\"TYPE\")", .help = "JavaScript: the nodes with that kind or script, or all."},
    {"player", "()", .help = "JavaScript: the node in the group 'player', or null."},
    {"globals", ".NAME", .help = "JavaScript: a static or global variable of the scripts."},
    {"game", ".step", .help = "JavaScript: with game.scene, where the game is."},
    {"print", "(a, b)", .help = "JavaScript: writes a line, as console.log does."},
};

static const char *signature(const Command *command) {
    bool has_gap = command->group && *command->usage;
    return lt_intern("%s%s%s", command->name, has_gap ? " " : "", command->usage);
}

// A line for each group, so that the overlay shows it all.
static void list_groups(Console *console, const Commands *all) {
    const char *group = "";
    VEC_EACH (*all, command) {
        const char *own = command->group ? command->group : "JavaScript";
        if (strcmp(own, group) != 0) {
            console_say(console, "%-10s  %s", own, signature(command));
        } else {
            g_string_append_printf(console->job->reply.text, " | %s", signature(command));
        }
        group = own;
    }
    console_say(console, "`help NAME` describes one. A line that is no command is JavaScript: "
                         "node(\"Name\").position.x = 5");
}

static void describe(Console *console, const Commands *all, const char *name) {
    Nearest nearest = {.wanted = lt_intern("%.*s", (int)strcspn(name, "(."), name)};
    VEC_EACH (*all, command) {
        nearest_offer(&nearest, command->name);
        if (text_same_name(nearest.wanted, command->name)) {
            console_say(console, "%-22s %s", signature(command), command->help);
        }
    }
    if (!console->job->reply.text->len) {
        console_fail(console, "no command '%s'; %s", name,
                     command_hint(&nearest, "`help` lists them"));
    }
}

void command_help(Console *console, const char *const *words) {
    SCOPED_VEC Commands all = commands_list(console);
    for (size_t i = 0; i < COUNT_OF(js_names); i++) {
        vec_push(all, js_names[i]);
    }
    words[0] ? describe(console, &all, words[0]) : list_groups(console, &all);
}
