// From a line to a command with its words, or to JavaScript.
#include "tools/console/console_parts.h"

#include "runtime/base/text_damage.h"
#include "runtime/world/hooks.h"
#include "tools/console/line_reader.h"
#include "tools/console/line_text.h"

#include <string.h>

static const char blanks[] = " \t";

static const char prefix[] = "lt_command_";

static const LtCommand *command_of(const Symbol *symbol) {
    return g_str_has_prefix(symbol->name, prefix) && symbol->type &&
                   strcmp(symbol->type->name, "LtCommand") == 0
               ? (const LtCommand *)symbol->address
               : NULL;
}

Commands commands_list(const Console *console) {
    const Library *library = console->live->library;
    Commands all = {0};
    for (const CommandGroup *group = console->groups; group->heading; group++) {
        for (const Command *row = group->rows; row->name; row++) {
            vec_push(all, *row);
            all.items[all.count - 1].group = group->heading;
        }
    }
    VEC_EACH (library_info(library)->symbols, symbol) {
        const LtCommand *own = command_of(symbol);
        if (own) {
            const char *name = symbol->name + strlen(prefix);
            vec_filter(all, other, strcmp(other->name, name) != 0);
            vec_push(all, (Command){name, own->usage ? own->usage : "", own->help ? own->help : "",
                                    NULL, own, "This game"});
        }
    }
    return all;
}

bool command_find(const Console *console, const char *line, Command *command) {
    SCOPED_VEC Commands all = commands_list(console);
    size_t length = strcspn(line, blanks);
    *command = (Command){0};
    VEC_EACH (all, each) {
        if (strncmp(each->name, line, length) == 0 && !each->name[length]) {
            *command = *each;
        }
    }
    for (const Command *each = console->requests; each->name; each++) {
        if (strncmp(each->name, line, length) == 0 && !each->name[length]) {
            *command = *each;
        }
    }
    return command->name != NULL;
}

const char *command_hint(Nearest *nearest, const char *otherwise) {
    bool is_near =
        nearest->best && (nearest->distance <= MAX((int)strlen(nearest->wanted) / 3, 1) ||
                          g_str_has_prefix(nearest->best, nearest->wanted));
    return is_near ? nearest_hint(nearest, otherwise) : otherwise;
}

char *command_read_word(const char **at) {
    size_t key = strcspn(*at, " \t=\"'");
    key = (*at)[key] == '=' ? key + 1 : 0;
    g_autoptr(GString) word = g_string_new_len(*at, (gssize)key);
    *at += key;
    char quote = **at == '"' || **at == '\'' ? *(*at)++ : '\0';
    for (; **at && (quote ? **at != quote : !strchr(blanks, **at)); ++*at) {
        *at += quote && **at == '\\' && ((*at)[1] == quote || (*at)[1] == '\\');
        g_string_append_c(word, **at);
    }
    if (quote && !**at) {
        return NULL;
    }
    *at += quote != '\0';
    *at += strspn(*at, blanks);
    return g_strdup(word->str);
}

static const char *check_word(const char *parameter, const char *word) {
    if (!word) {
        return "a quote is not closed";
    }
    if (strcmp(parameter, "N") == 0 &&
        !g_ascii_string_to_signed(word, 10, 0, G_MAXINT, NULL, NULL)) {
        return lt_intern("'%.40s' is not a whole number from 0 to %d", word, G_MAXINT);
    }
    g_auto(GStrv) flags = parameter[0] == '-' ? g_strsplit(parameter, "|", -1) : NULL;
    return flags && !g_strv_contains((const char *const *)flags, word)
               ? lt_intern("'%.40s' is unknown", word)
               : NULL;
}

GStrv command_read_words(Console *console, const Command *command, const char *rest) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_auto(GStrv) parameters = g_strsplit_set(command->usage, " ", -1);
    const char *fault = NULL;
    rest += strspn(rest, blanks);
    for (char **each = parameters; *each && !fault; each++) {
        bool is_optional = **each == '[', repeats = strstr(*each, "...") != NULL;
        const char *name = g_strstrip(g_strdelimit(*each, "[].", ' '));
        if (!*rest) {
            fault = is_optional || !*name ? NULL : lt_intern("%s is missing", name);
        } else if (strcmp(name, "LINE") == 0 || g_str_has_suffix(name, "EXPR")) {
            g_strv_builder_add(words, rest);
            rest = "";
        }
        for (bool more = *name; more && *rest && !fault; more = repeats) {
            g_autofree char *word = command_read_word(&rest);
            fault = check_word(name, word);
            g_strv_builder_add(words, word ? word : "");
        }
    }
    if (!fault && *rest && *rest != '#') {
        fault = "there are too many words (quotes keep spaces in one)";
    }
    if (fault) {
        console_fail(console, "%s; write: %s%s%s", fault, command->name, *command->usage ? " " : "",
                     command->usage);
    }
    return fault ? NULL : g_strv_builder_end(words);
}

typedef struct {
    const LtCommand *command;
    const char *const *words;
    char *fault;
} ScriptedCall;

static void call_scripted(void *user) {
    ScriptedCall *call = user;
    if (call->command->run) {
        HOOK_CALL(call, call->command->run,
                  call->fault = g_strdup(call->command->run(call->words)));
    }
}

// The words are the command's name, and then its own.
static bool call_again(const GameChange *change, Library *library) {
    const char *const *words = change->user;
    VEC_EACH (library_info(library)->symbols, symbol) {
        const LtCommand *command = command_of(symbol);
        if (command && command->run && strcmp(symbol->name + strlen(prefix), words[0]) == 0) {
            HOOK_CALL(change, command->run, command->run(words + 1));
        }
    }
    return true;
}

static GameChange change_of_call(const Command *command, GStrv words) {
    g_autoptr(GStrvBuilder) line = g_strv_builder_new();
    g_strv_builder_add(line, command->name);
    g_strv_builder_addv(line, (const char **)words);
    return (GameChange){call_again, g_strv_builder_end(line),
                        .free_user = (GDestroyNotify)g_strfreev};
}

static void run_command(Console *console, const Command *command, const char *rest) {
    g_auto(GStrv) words = command_read_words(console, command, rest);
    if (words && command->scripted) {
        ScriptedCall call = {command->scripted, (const char *const *)words, NULL};
        live_host_change(console->live, call_scripted, &call, change_of_call(command, words));
        if (call.fault) {
            console_fail(console, "%s", call.fault);
        }
        g_free(call.fault);
    } else if (words) {
        command->run(console, (const char *const *)words);
    }
}

// What JavaScript could not make sense of may be a misspelt command.
static bool suggest_command(Console *console, const char *line) {
    if (!g_regex_match_simple("^(?!let\\s)[A-Za-z_]\\w*($|[ \t]+[^ \t=])", line, 0, 0)) {
        return false;
    }
    g_autofree char *word = g_strndup(line, strcspn(line, blanks));
    g_auto(JsResult) alone = js_look(console->js, word);
    if (alone.ok || !g_str_has_prefix(alone.text, "ReferenceError")) {
        return false; // A variable or a keyword.
    }
    Nearest nearest = {.wanted = word};
    SCOPED_VEC Commands all = commands_list(console);
    VEC_EACH (all, command) {
        nearest_offer(&nearest, command->name);
    }
    console_fail(console, "no command or variable '%s'; %s", word,
                 command_hint(&nearest, "`help` lists the commands"));
    return true;
}

static void run_js(Console *console, const char *code, bool may_be_command) {
    g_auto(JsResult) result = js_run(console->js, code);
    if (result.ok && !console->job->reply.failed) {
        console->job->reply.json = g_steal_pointer(&result.json);
        g_string_assign(console->job->reply.text, result.text ? result.text : "");
    } else if (!result.ok &&
               !(may_be_command && result.not_understood && suggest_command(console, code))) {
        console_fail(console, "%s", result.text);
    }
}

void console_run_line(Console *console, const char *written) {
    static const char mark[] = "\xef\xbb\xbf";
    g_autofree char *line =
        g_strstrip(g_strdup(written + (g_str_has_prefix(written, mark) ? strlen(mark) : 0)));
    Command command;
    if (strlen(written) > LONGEST_LINE) {
        console_fail(console, "the line is over 1 MiB; split it");
    } else if (!g_utf8_validate(line, -1, NULL)) {
        console_fail(console, "the line is not UTF-8; save or send it as that");
    } else if (text_is_conflict_marker(line)) {
        console_fail(console, DAMAGE_CONFLICT);
    } else if (command_find(console, line, &command)) {
        if (!command.scripted || !strstr(command.usage, "LINE")) {
            line_cut_comment(line);
        }
        run_command(console, &command, line + strlen(command.name));
    } else if (line[0] != '#') {
        line_cut_comment(line);
        run_js(console, line + (line[0] == ';'), line[0] != ';');
    }
}
