// `assert`, which on failure shows the values that were compared.
#include "tools/console/console_parts.h"

#include "tools/console/line_text.h"

#include <string.h>

// The length of a comparison or logical operator that starts here, or 0.
static size_t operator_at(const char *at) {
    if ((at[0] == '&' || at[0] == '|') && at[1] == at[0]) {
        return 2;
    }
    size_t length = strspn(at, "=!<>");
    bool is_shift = length > 1 && (at[0] == '<' || at[0] == '>') && at[1] == at[0];
    return is_shift || (length == 1 && (at[0] == '=' || at[0] == '!')) ? 0 : length;
}

// The first such operator outside brackets and quotes, or the end.
static const char *next_operator(const char *at) {
    int depth = 0;
    for (char quote = '\0'; *at && (quote || depth || !operator_at(at)); at++) {
        if (quote) {
            at += *at == '\\' && at[1];
            quote = *at == quote ? '\0' : quote;
        } else if (*at == '"' || *at == '\'') {
            quote = *at;
        } else {
            depth += !!strchr("([{", *at) - !!strchr(")]}", *at);
            at += strchr("<>", *at) ? strspn(at + 1, "<>=") : 0;
        }
    }
    return at;
}

static void show_operands(Console *console, const char *expression) {
    for (const char *at = expression; *at;) {
        const char *end = next_operator(at);
        g_autofree char *operand = g_strstrip(g_strndup(at, (size_t)(end - at)));
        at = end + operator_at(end);
        const char *bare = operand + strspn(operand, "!");
        if (g_regex_match_simple("^([-\\d.]+|\"[^\"]*\"|'[^']*')$", bare, 0, 0)) {
            continue;
        }
        g_auto(JsResult) value = js_look(console->js, bare);
        if (value.ok && g_strcmp0(value.text, bare) != 0) {
            console_say(console, "  %s is %s", bare, value.text ? value.text : "undefined");
        }
    }
}

void command_assert(Console *console, const char *const *words) {
    if (line_assigns(words[0])) {
        console_fail(console, "assert %s: that assigns; to compare, write ==", words[0]);
        return;
    }
    g_auto(JsResult) result = js_look(console->js, words[0]);
    if (!result.ok) {
        console_fail(console, "assert %s: %s", words[0], result.text);
    } else if (!result.truthy) {
        console_fail(console, "assertion failed: %s", words[0]);
        show_operands(console, words[0]);
    }
}
