// The command line. One table drives parsing, help and suggestions.
#include "cli/commands.h"
#include "core/log.h"
#include "core/text.h"
#include "core/vec.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

typedef struct {
    const char *name;
    const char *value; // What follows it, or NULL for a switch.
    size_t offset;     // In Arguments.
    const char *help;
} Flag;

typedef struct {
    const char *name, *help; // One with no help is for the editor alone.
    int (*run)(const Arguments *arguments);
    bool takes_files, needs_no_folder;
    Flag flags[20];
} Command;

#define FLAG(name, value, member, help)                                                            \
    { name, value, offsetof(Arguments, member), help }

static const Command commands[] = {
    {"new", "Make a project that runs at once.", command_new,
     .flags = {FLAG("--template", "NAME", template,
                    "empty (the default), platformer, rpg, or another example")}},
    {"run", "Build the scripts and play. Saving a script changes the running game.", command_run,
     .flags =
         {
             FLAG("--scene", "NAME|FILE", scene, "start there instead of at the main scene"),
             FLAG("--steps", "N", steps, "run N steps as fast as possible, then exit"),
             FLAG("--screenshot", "FILE", screenshot, "save the last frame as a PNG"),
             FLAG("--headless", NULL, headless, "open no window"),
             FLAG("--paused", NULL, paused, "start frozen; F2 resumes"),
             FLAG("--debug", NULL, debug,
                  "start with the F3 overlay on, and log at the debug level"),
             FLAG("--log", "LEVEL", log, "debug, info (the default), warning or error"),
             FLAG("--live", NULL, live, "read console lines from standard input"),
             FLAG("--json", NULL, json, "write only JSON to standard output, an object a line"),
             FLAG("--restore", "FILE", restore, "go on from a snapshot"),
             FLAG("--record", "FILE", record, "record the play"),
             FLAG("--replay", "FILE", replay, "play a recording, then go on with live input"),
             FLAG("--drafts", "DIR", drafts, "read scenes from there, where it has them"),
             FLAG("--no-saves", NULL, no_saves, "start with no saved games, and keep none"),
             FLAG("--no-reload", NULL, no_reload, "do not watch the scripts"),
             FLAG("--no-vsync", NULL, no_vsync, "draw as often as possible"),
         }},
    {"edit", "Open the editor. With no project, it offers the recent ones.", command_edit,
     .needs_no_folder = true, .takes_files = true},
    {"preview", NULL, command_preview, .flags = {FLAG("--safe", NULL, safe, "run no hooks")}},
    {"build", "Build the scripts, and write compile_commands.json.", command_build, .flags = {{0}}},
    {"check", "Report every error in the project's scenes, or in the given files.", command_check,
     .takes_files = true},
    {"test", "Run the project's tests/*.console files, or the given ones, headless.", command_test,
     .takes_files = true},
    {"export", "Build the game for players.", command_export,
     .flags = {FLAG("--target", "NAME", target, "linux (the default) or web"),
               FLAG("-o", "OUT", out, "the folder to write it to"),
               FLAG("--replay", "FILE", replay, "have it play a recording's input first")}},
    {"catalog", "List the types, their fields and order, and what each scene holds.",
     command_catalog, .flags = {FLAG("--json", NULL, json, "write JSON")}},
};

static void show_commands(FILE *out) {
    fputs("Lathe, a game engine for C.\n\nUsage: lathe COMMAND DIR [OPTIONS]\n\n", out);
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (commands[i].help) {
            fprintf(out, "  %-8s %s\n", commands[i].name, commands[i].help);
        }
    }
    fputs("\n`lathe COMMAND --help` lists its options.\n", out);
}

static void show_command(const Command *command) {
    printf("Usage: lathe %s %s%s%s\n\n%s\n%s", command->name,
           command->needs_no_folder ? "[DIR]" : "DIR", command->takes_files ? " [FILE...]" : "",
           command->flags[0].name ? " [OPTIONS]" : "",
           command->help ? command->help : "The editor runs this.",
           command->flags[0].name ? "\n" : "");
    for (const Flag *flag = command->flags; flag->name; flag++) {
        printf("  %-20s %s\n", lt_intern("%s %s", flag->name, flag->value ? flag->value : ""),
               flag->help);
    }
}

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

// Takes the flag at `**words`, with its value, as `--flag VALUE` or `--flag=VALUE`.
static bool read_flag(const Command *command, char ***words, Arguments *arguments) {
    const char *word = **words, *equals = strchr(word, '=');
    Nearest nearest = {.wanted = lt_intern("%.*s", (int)strcspn(word, "="), word)};
    const Flag *flag = command->flags;
    for (; flag->name && strcmp(flag->name, nearest.wanted) != 0; flag++) {
        nearest_offer(&nearest, flag->name);
    }
    bool value_follows = flag->value && (*words)[1] && !g_str_has_prefix((*words)[1], "--");
    const char *value = equals ? equals + 1 : value_follows ? *++*words : NULL;
    value = value && flag->value && !*value ? NULL : value;
    if (!flag->name) {
        lt_log(LT_LOG_ERROR, "`lathe %s` has no option %s; %s", command->name, nearest.wanted,
               nearest_hint(&nearest, "--help lists them"));
    } else if (!flag->value != !value) {
        lt_log(LT_LOG_ERROR, "write %s %s", flag->name,
               flag->value ? flag->value : "with no value");
    } else if (value) {
        *(const char **)((char *)arguments + flag->offset) = value;
    } else {
        *((bool *)arguments + flag->offset) = true;
    }
    return flag->name && !flag->value == !value;
}

static int run_command(const Command *command, char **words) {
    Arguments arguments = {0};
    char **plain = words, **next_plain = words; // Moved to the front as they are met.
    for (bool flags_ended = false; *words; words++) {
        if (flags_ended || (*words)[0] != '-') {
            *next_plain++ = *words;
        } else if (strcmp(*words, "--") == 0) {
            flags_ended = true;
        } else if (asks_for_help(*words)) {
            show_command(command);
            return 0;
        } else if (!read_flag(command, &words, &arguments)) {
            return EXIT_USAGE;
        }
    }
    *next_plain = NULL;
    bool lacks_folder = !plain[0] || (command->takes_files && plain[0][0] &&
                                      !g_file_test(plain[0], G_FILE_TEST_IS_DIR));
    bool is_here = lacks_folder && g_file_test("lathe.toml", G_FILE_TEST_EXISTS);
    if (!is_here && !plain[0] && command->needs_no_folder) {
        return command->run(&arguments);
    }
    if (!is_here && (!plain[0] || !plain[0][0] || (plain[1] && !command->takes_files))) {
        lt_log(LT_LOG_ERROR, "give one project folder, as in `lathe %s my-game`", command->name);
        return EXIT_USAGE;
    }
    arguments.folder = is_here ? "." : plain[0];
    arguments.files = is_here ? plain : plain + 1;
    return command->run(&arguments);
}

int main(int count, char **words) {
    setvbuf(stdout, NULL, _IOLBF, 0); // What a script prints is seen at once, even through a pipe.
    bool wants_help = count >= 2 && (asks_for_help(words[1]) || strcmp(words[1], "help") == 0);
    if (count < 2 || (wants_help && count == 2)) {
        show_commands(count < 2 ? stderr : stdout);
        return count < 2 ? EXIT_USAGE : 0;
    }
    if (strcmp(words[1], "--version") == 0) {
        puts("lathe " LT_VERSION);
        return 0;
    }
    Nearest nearest = {.wanted = words[wants_help ? 2 : 1]};
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(commands[i].name, nearest.wanted) == 0) {
            return run_command(&commands[i], wants_help ? (char *[]){"--help", NULL} : words + 2);
        }
        nearest_offer(&nearest, commands[i].name);
    }
    lt_log(LT_LOG_ERROR, "there is no command '%s'; %s", nearest.wanted,
           nearest_hint(&nearest, "`lathe --help` lists them"));
    return EXIT_USAGE;
}
