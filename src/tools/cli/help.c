// The table of commands, for people.
#include "runtime/base/text.h"
#include "tools/cli/usage.h"

#include <lathe.h>

static const Example first_steps[] = {
    {"lathe new my-game --template platformer", "Make a project."},
    {"lathe edit my-game", "Work on it."},
    {"lathe export my-game -o dist/linux", "Build it for players."},
    {0},
};

static void show_examples(FILE *out, const Example *example) {
    fputs("\nExamples:\n", out);
    for (; example->line; example++) {
        fprintf(out, "  %s\n      %s\n", example->line, example->help);
    }
}

static const char *synopsis(const Command *command) {
    return lt_intern("lathe %s %s%s%s", command->name, command->needs_no_folder ? "[DIR]" : "DIR",
                     command->files         ? lt_intern(" %s", command->files)
                     : command->takes_files ? " [FILE...]"
                                            : "",
                     command->flags[0].name ? " [OPTIONS]" : "");
}

void help_show_all(FILE *out) {
    fputs("Lathe, a game engine for C.\n\nUsage: lathe COMMAND DIR [OPTIONS]\n\n", out);
    for (const Command *command = commands; command->name; command++) {
        if (command->help) {
            fprintf(out, "  %-8s %s\n", command->name, command->help);
        }
    }
    show_examples(out, first_steps);
    fputs("\nInside a project, DIR may be left out. `lathe COMMAND --help` lists its options.\n",
          out);
}

void help_show_command(const Command *command) {
    printf("Usage: %s\n\n%s\n%s", synopsis(command),
           command->help ? command->help : "The editor runs this.",
           command->flags[0].name ? "\n" : "");
    for (const Flag *flag = command->flags; flag->name; flag++) {
        printf("  %-20s %s\n", lt_intern("%s %s", flag->name, flag->value ? flag->value : ""),
               flag->help);
    }
    show_examples(stdout, command->examples);
}

// Writes a line of text after a request, which is "" for none.
static void roff(const char *request, const char *text) {
    g_autoptr(GString) line = g_string_new(text);
    g_string_replace(line, "\\", "\\e", 0);
    g_string_replace(line, "-", "\\-", 0);
    g_string_replace(line, "'", "\\(aq", 0);
    printf("%s\\&%s\n", request, line->str);
}

static void roff_examples(const Example *example) {
    for (; example->line; example++) {
        roff(".TP 4\n$ ", example->line);
        roff("", example->help);
    }
}

void help_show_manual(void) {
    puts(".TH LATHE 1 \"\" \"Lathe " LT_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
         ".SH NAME\nlathe \\- make, play, edit and export games in C\n"
         ".SH SYNOPSIS\n.B lathe\n.I COMMAND DIR\n.RI [ OPTIONS ]\n.br\n"
         ".B lathe\n.BR \\-\\-help \" | \" \\-\\-version\n"
         ".SH DESCRIPTION\nLathe is a game engine and editor for C.\n"
         "A saved script or scene changes the running game, which keeps its state.\n.PP\n"
         ".I DIR\nis a project: a folder with a\n.IR lathe.toml .\n"
         "Inside one it may be left out.\n.SH COMMANDS");
    for (const Command *command = commands; command->name; command++) {
        if (!command->help) {
            continue;
        }
        roff(".SS ", synopsis(command));
        roff("", command->help);
        for (const Flag *flag = command->flags; flag->name; flag++) {
            roff(".TP 20\n.B ", lt_intern("%s %s", flag->name, flag->value ? flag->value : ""));
            roff("", flag->help);
        }
        roff_examples(command->examples);
    }
    puts(".SH EXIT STATUS\n.TP\n0\nSuccess, with or without warnings.\n"
         ".TP\n1\nThe project or the game is at fault.\n.TP\n2\nWrong usage.\n"
         ".SH ENVIRONMENT\n.TP\n.B CC\nThe compiler for scripts: gcc or clang. The default is cc.\n"
         ".TP\n.B PKG_CONFIG_PATH\nMore places to look for the libraries in lathe.toml.\n"
         ".SH FILES\n.TP\n.I DIR/lathe.toml\nThe project's settings.\n"
         ".TP\n.I DIR/.lathe/\nBuild products, which are safe to delete.\n.SH EXAMPLES");
    roff_examples(first_steps);
}
