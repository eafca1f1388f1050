// The table of commands, for shells.
#include "tools/cli/usage.h"

#include <lathe.h>
#include <string.h>

const char completion_shells[] = "bash|zsh|fish";

// Words for a list in single quotes.
static const char *choices_of(const Flag *flag) {
    g_auto(GStrv) choices = flag->choices();
    g_autofree char *all = g_strjoinv(" ", choices);
    return lt_intern("%s", all);
}

static bool takes_folder(const Flag *flag) {
    return g_str_equal(flag->value, "DIR") || g_str_equal(flag->value, "OUT");
}

static bool takes_file(const Flag *flag) {
    return strstr(flag->value, "FILE") != NULL;
}

static const char *command_names(void) {
    g_autoptr(GString) names = g_string_new(NULL);
    for (const Command *command = commands; command->name; command++) {
        if (command->help) {
            g_string_append_printf(names, "%s ", command->name);
        }
    }
    return lt_intern("%shelp", names->str);
}

// The same spelling serves all three shells.
static const char *quoted(const char *text) {
    g_autofree char *word = g_shell_quote(text);
    return lt_intern("%s", word);
}

static void show_bash_command(const Command *command) {
    printf("    %s)\n        case $before in\n", command->name);
    g_autoptr(GString) flags = g_string_new("--help");
    for (const Flag *flag = command->flags; flag->name; flag++) {
        g_string_append_printf(flags, " %s", flag->name);
        if (flag->value) {
            printf("        %s) from=(%s) ;;\n", flag->name,
                   flag->choices        ? lt_intern("-W %s", quoted(choices_of(flag)))
                   : takes_folder(flag) ? "-d"
                   : takes_file(flag)   ? "-f"
                                        : "-W ''");
        }
    }
    printf("        *) if [[ $word == -* ]]; then from=(-W '%s'); else from=(%s); fi ;;\n"
           "        esac\n        ;;\n",
           flags->str, command->takes_files ? "-f" : "-d");
}

static void show_bash(void) {
    printf("# shellcheck shell=bash\n_lathe() {\n"
           "    local word=$2 before=$3 command=${COMP_WORDS[1]} from=(-W '')\n"
           "    # Bash splits --flag=value into three words.\n"
           "    if [[ ${COMP_WORDS[COMP_CWORD]} == = ]]; then\n        word=\n"
           "    elif [[ $before == = ]]; then\n        before=${COMP_WORDS[COMP_CWORD - 2]}\n"
           "    fi\n"
           "    ((COMP_CWORD > 1)) || command=help\n"
           "    case $command in\n"
           "    help) if [[ $word == -* ]]; then from=(-W '--help --version'); "
           "else from=(-W '%s'); fi ;;\n",
           command_names());
    for (const Command *command = commands; command->name; command++) {
        if (command->help) {
            show_bash_command(command);
        }
    }
    puts("    esac\n    mapfile -t COMPREPLY < <(compgen \"${from[@]}\" -- \"$word\")\n"
         "    [[ ${from[0]} == -W ]] || compopt -o filenames 2>/dev/null || true\n"
         "}\ncomplete -F _lathe lathe");
}

static const char *zsh_flag(const Flag *flag) {
    if (!flag->value) {
        return lt_intern("%s[%s]", flag->name, flag->help);
    }
    return lt_intern("%s=[%s]:%s:%s", flag->name, flag->help, flag->value,
                     flag->choices        ? lt_intern("(%s)", choices_of(flag))
                     : takes_folder(flag) ? "_files -/"
                     : takes_file(flag)   ? "_files"
                                          : " ");
}

static void show_zsh(void) {
    puts("#compdef lathe\n_lathe() {\n    local -a names=(");
    for (const Command *command = commands; command->name; command++) {
        if (command->help) {
            printf("        %s\n", quoted(lt_intern("%s:%s", command->name, command->help)));
        }
    }
    puts("        'help:Show how to use a command.'\n    )\n"
         "    if ((CURRENT == 2)) || [[ $words[2] == help ]]; then\n"
         "        _describe command names\n        return\n    fi\n"
         "    shift words\n    ((CURRENT--))\n    case $words[1] in");
    for (const Command *command = commands; command->name; command++) {
        if (!command->help) {
            continue;
        }
        printf("    %s)\n        _arguments -S '--help[show options and examples]' \\\n",
               command->name);
        for (const Flag *flag = command->flags; flag->name; flag++) {
            printf("            %s \\\n", quoted(zsh_flag(flag)));
        }
        printf("            %s\n        ;;\n",
               command->takes_files ? "'*:project or file:_files'" : "'1:project:_files -/'");
    }
    puts("    esac\n}\n"
         "if [[ $funcstack[1] == _lathe ]]; then _lathe \"$@\"; else compdef _lathe lathe; fi");
}

static void show_fish(void) {
    static const char folders[] = "-a '(__fish_complete_directories)'";
    puts("complete -c lathe -f\ncomplete -c lathe -l help -d 'show options and examples'\n"
         "complete -c lathe -n __fish_use_subcommand -l version -d 'show the version'\n"
         "complete -c lathe -n __fish_use_subcommand -a help -d 'Show how to use a command.'");
    for (const Command *command = commands; command->name; command++) {
        if (!command->help) {
            continue;
        }
        printf("complete -c lathe -n '__fish_use_subcommand; or __fish_seen_subcommand_from help' "
               "-a %s -d %s\n",
               command->name, quoted(command->help));
        const char *start =
            lt_intern("complete -c lathe -n '__fish_seen_subcommand_from %s'", command->name);
        printf("%s %s\n", start, command->takes_files ? "-F" : folders);
        for (const Flag *flag = command->flags; flag->name; flag++) {
            bool is_long = flag->name[1] == '-';
            printf("%s -%c %s -d %s %s\n", start, is_long ? 'l' : 's', flag->name + 1 + is_long,
                   quoted(flag->help),
                   !flag->value         ? ""
                   : flag->choices      ? lt_intern("-x -a %s", quoted(choices_of(flag)))
                   : takes_folder(flag) ? lt_intern("-x %s", folders)
                   : takes_file(flag)   ? "-r -F"
                                        : "-x");
        }
    }
}

bool completion_show(const char *shell) {
    void (*show)(void) = g_str_equal(shell, "bash")   ? show_bash
                         : g_str_equal(shell, "zsh")  ? show_zsh
                         : g_str_equal(shell, "fish") ? show_fish
                                                      : NULL;
    if (show) {
        show();
    }
    return show != NULL;
}
