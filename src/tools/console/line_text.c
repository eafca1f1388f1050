#include "tools/console/line_text.h"

#include <glib.h>
#include <string.h>

// The closing mark of a string or regular expression that starts here, or NULL. `unclosed` gathers
// the marks that were searched for in vain, so that a long line is not searched again and again.
static const char *literal_end(const char *at, char previous, char *unclosed) {
    bool is_pattern = *at == '/' && at[1] != '/' && strchr("(,=!&|?:[{;+", previous);
    if ((!is_pattern && *at != '"' && *at != '\'') || strchr(unclosed, *at)) {
        return NULL;
    }
    for (const char *end = at + 1; *end; end++) {
        if (*end == *at) {
            return end;
        }
        end += *end == '\\' && end[1];
    }
    unclosed[strlen(unclosed)] = *at;
    return NULL;
}

// A copy in which each byte of a literal is a 0.
static char *without_literals(const char *line) {
    char *bare = g_strdup(line), previous = ';', unclosed[4] = "";
    for (char *at = bare; *at; at++) {
        const char *end = literal_end(at, previous, unclosed);
        if (end) {
            memset(at, '0', (size_t)(end - at) + 1);
        }
        if (!g_ascii_isspace(*at)) {
            previous = *at;
        }
    }
    return bare;
}

static char *only_code(const char *line) {
    char *bare = without_literals(line), *comment = strstr(bare, "//");
    if (comment) {
        *comment = '\0';
    }
    return bare;
}

void line_cut_comment(char *line) {
    g_autofree char *bare = without_literals(line);
    for (const char *at = strchr(bare, '#'); at; at = strchr(at + 1, '#')) {
        if (at > bare && g_ascii_isspace(at[-1]) && (!at[1] || g_ascii_isspace(at[1]))) {
            line[at - bare] = '\0';
            g_strchomp(line);
            return;
        }
    }
}

bool line_assigns(const char *code) {
    g_autofree char *bare = only_code(code);
    int depth = 0;
    for (const char *at = bare; *at; at++) {
        depth += (*at == '{') - (*at == '}');
        if (!depth && at > bare && *at == '=' && !strchr("=!<>", at[-1]) && at[1] != '=' &&
            at[1] != '>') {
            return true;
        }
    }
    return false;
}

const char *line_syntax_advice(const char *code) {
    static const char *const newer[][2] = {
        {"=>", "this JavaScript is ES5; write function (x) { return y; } in place of x => y"},
        {"`", "this JavaScript is ES5; write \"a\" + b in place of a template string"},
        {"\\blet\\s", "this JavaScript is ES5; write var in place of let"},
        {"\\bconst\\s", "this JavaScript is ES5; write var in place of const"},
        {"\\bfor\\s*\\([\\w\\s]+\\sof\\s", "this JavaScript is ES5; use forEach in place of `of`"},
    };
    g_autofree char *bare = only_code(code);
    for (size_t i = 0; i < G_N_ELEMENTS(newer); i++) {
        if (g_regex_match_simple(newer[i][0], bare, 0, 0)) {
            return newer[i][1];
        }
    }
    int depth = 0;
    for (const char *at = bare; *at; at++) {
        depth += !!strchr("([{", *at) - !!strchr(")]}", *at);
    }
    bool is_cut = depth > 0 || g_regex_match_simple("[-+*/%&|=<>,.?:\\\\]\\s*$", bare, 0, 0);
    return is_cut ? "a statement must fit on one line, and this one is not finished" : NULL;
}

char *line_quote(const char *word) {
    g_autoptr(GString) text = g_string_new(word);
    g_string_replace(text, "\\", "\\\\", 0);
    g_string_replace(text, "\"", "\\\"", 0);
    return g_strconcat("\"", text->str, "\"", NULL);
}
