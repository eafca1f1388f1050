// Reading the command line.
#include "runtime/base/text.h"
#include "tools/cli/usage.h"

#include <string.h>

static bool asks_for_help(const char *word) {
    return strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

// A mistake in one of the guesses, which end at a NULL, suggests the name too.
static void offer(Nearest *nearest, const char *name, const char *const *guesses) {
    nearest_offer(nearest, name);
    for (; *guesses; guesses++) {
        Nearest guess = {.wanted = nearest->wanted};
        nearest_offer(&guess, *guesses);
        if (guess.distance <= 1 && guess.distance < nearest->distance) {
            nearest->best = name;
            nearest->distance = guess.distance;
        }
    }
}

// Takes the flag at `**words`, with its value, as `--flag VALUE` or `--flag=VALUE`.
static bool read_flag(const Command *command, char ***words, Arguments *arguments) {
    const char *word = **words, *equals = strchr(word, '=');
    Nearest nearest = {.wanted = lt_intern("%.*s", (int)strcspn(word, "="), word)};
    const Flag *flag = command->flags;
    for (; flag->name && strcmp(flag->name, nearest.wanted) != 0; flag++) {
        offer(&nearest, flag->name, flag->guesses);
    }
    nearest_offer(&nearest, "--help");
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

// The way up to the project that holds the current folder, or NULL.
static char *project_around(void) {
    for (char *way = g_strdup(".");;) {
        g_autofree char *file = g_build_filename(way, "lathe.toml", NULL);
        g_autofree char *whole = g_canonicalize_filename(way, NULL);
        if (g_file_test(file, G_FILE_TEST_EXISTS)) {
            return way;
        }
        g_autofree char *below = way;
        if (strlen(whole) == 1) {
            return NULL;
        }
        way = g_str_equal(below, ".") ? g_strdup("..") : g_strconcat(below, "/..", NULL);
    }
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
            help_show_command(command);
            return 0;
        } else if (!read_flag(command, &words, &arguments)) {
            return EXIT_USAGE;
        }
    }
    *next_plain = NULL;
    bool lacks_folder = !plain[0] || (command->takes_files && plain[0][0] &&
                                      !g_file_test(plain[0], G_FILE_TEST_IS_DIR));
    g_autofree char *around = lacks_folder ? project_around() : NULL;
    bool is_here = around != NULL;
    if (!is_here && !plain[0] && command->needs_no_folder) {
        return command->run(&arguments);
    }
    if (!is_here && (!plain[0] || !plain[0][0] || (plain[1] && !command->takes_files))) {
        lt_log(LT_LOG_ERROR,
               "give one project folder, which holds a lathe.toml, as in `lathe %s my-game`",
               command->name);
        return EXIT_USAGE;
    }
    arguments.folder = is_here ? around : plain[0];
    arguments.files = is_here ? plain : plain + 1;
    return command->run(&arguments);
}

// `lathe --version`, and the two that packages are made with.
static int run_option(char **words) {
    if (strcmp(words[0], "--version") == 0) {
        puts("lathe " LT_VERSION);
        return 0;
    }
    if (strcmp(words[0], "--man") == 0) {
        help_show_manual();
        return 0;
    }
    if (strcmp(words[0], "--completion") == 0) {
        if (words[1] && completion_show(words[1])) {
            return 0;
        }
        lt_log(LT_LOG_ERROR, "write --completion %s", completion_shells);
        return EXIT_USAGE;
    }
    Nearest nearest = {.wanted = words[0]};
    offer(&nearest, "--version", (const char *[]){"-v", NULL});
    nearest_offer(&nearest, "--help");
    nearest_offer(&nearest, "--completion");
    for (const Command *command = commands; command->name; command++) {
        nearest_offer(&nearest, command->help ? command->name : NULL);
    }
    const char *order = "put the command first, as in `lathe run my-game --headless`";
    lt_log(LT_LOG_ERROR, "`lathe` itself has no option %s; %s", words[0],
           nearest.distance <= 2 ? nearest_hint(&nearest, order) : order);
    return EXIT_USAGE;
}

int main(int count, char **words) {
    setvbuf(stdout, NULL, _IOLBF, 0); // What a script prints is seen at once, even through a pipe.
    // GLib's first conversion sets up a locale. If two threads race for that, errno fails one.
    g_ascii_strtoll("0", NULL, 10);
    bool wants_help = count >= 2 && (asks_for_help(words[1]) || strcmp(words[1], "help") == 0);
    if (count < 2 || (wants_help && (count == 2 || asks_for_help(words[2])))) {
        help_show_all(count < 2 ? stderr : stdout);
        return count < 2 ? EXIT_USAGE : 0;
    }
    if (!wants_help && words[1][0] == '-') {
        return run_option(words + 1);
    }
    Nearest nearest = {.wanted = words[wants_help ? 2 : 1]};
    for (const Command *command = commands; command->name; command++) {
        if (strcmp(command->name, nearest.wanted) == 0) {
            return run_command(command, wants_help ? (char *[]){"--help", NULL} : words + 2);
        }
        if (command->help) {
            offer(&nearest, command->name, command->guesses);
        }
    }
    nearest_offer(&nearest, "help");
    nearest_offer(&nearest, "--version");
    lt_log(LT_LOG_ERROR, "there is no command '%s'; %s", nearest.wanted,
           nearest_hint(&nearest, "`lathe --help` lists them"));
    return EXIT_USAGE;
}
