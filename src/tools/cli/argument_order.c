#include "tools/cli/argument_order.h"

#include "tools/live/reflect/source_tokens.h"
#include "tools/project/files.h"
#include "tools/project/listing.h"

#include <string.h>

typedef struct {
    const char *path;
    GBytes *content;
    Tokens tokens;
} Source;

// Two arguments clash if they change the same thing. That is the generator, or else a function that
// writes outside itself, or a variable.
typedef struct {
    VEC(Source) sources;
    GHashTable *changed; // By a function's name.
    GHashTable *variables;
} Search;

static const char generator[] = "the random numbers";

static bool is(const Token *token, const char *text) {
    return strcmp(token->text, text) == 0;
}

static bool is_call(const Token *token, const Token *end) {
    return token + 1 < end && token->kind == TOKEN_WORD && is(token + 1, "(");
}

// From an opening bracket to its partner, or to the end.
static const Token *partner_of(const Token *token, const Token *end) {
    for (int depth = 0; token < end; token++) {
        depth += token->kind == TOKEN_MARK
                     ? !!strchr("([{", *token->text) - !!strchr(")]}", *token->text)
                     : 0;
        if (depth <= 0) {
            break;
        }
    }
    return token;
}

// The operator that starts here, as far as that matters: its marks with no space between them.
static const char *operator_at(const Source *source, const Token *token) {
    const char *text = (const char *)g_bytes_get_data(source->content, NULL) + token->start;
    size_t most = g_bytes_get_size(source->content) - token->start, length = 0;
    while (length < MIN(most, 3) && text[length] && strchr("+-*/%^|&<>=!", text[length])) {
        length++;
    }
    return lt_intern("%.*s", (int)length, text);
}

static bool writes(const char *operator) {
    return g_regex_match_simple("^(\\+\\+|--|([-+*/%^|&]|<<|>>)?=(?!=))", operator, 0, 0);
}

// Whether the word is a static variable or a pointer, and what it names is being written.
static bool is_written_outside(const Search *search, const Source *source, const Token *word,
                               const Token *end) {
    bool is_declared =
        word[-1].kind == TOKEN_WORD
            ? !is(word - 1, "return") && !is(word - 1, "else")
            : is(word - 1, "*") && word[-2].kind == TOKEN_WORD && !is(word - 2, "return");
    bool is_outside = g_hash_table_contains(search->variables, word->text) || is(word - 1, "*");
    const Token *after = word + 1;
    while (after + 2 < end && (is(after, ".") || is(after, ")") ||
                               g_str_has_prefix(operator_at(source, after), "->"))) {
        bool is_arrow = !is(after, ".") && !is(after, ")");
        is_outside |= is_arrow;
        after += is(after, ")") ? 1 : 2 + (is_arrow && !is(after, "->"));
    }
    return !is_declared && !is(word - 1, ".") && is_outside && after < end &&
           (writes(operator_at(source, after)) ||
            g_regex_match_simple("^(\\+\\+|--)$", operator_at(source, word - 2), 0, 0));
}

// Gives whether it has learnt of a function that it did not know.
static bool learn_functions(Search *search, const Source *source) {
    const Token *end = source->tokens.items + source->tokens.count;
    bool has_learnt = false;
    for (const Token *name = source->tokens.items; name < end; name++) {
        const Token *open = is_call(name, end) ? partner_of(name + 1, end) + 1 : end;
        const Token *close = open < end && is(open, "{") ? partner_of(open, end) : NULL;
        const char *changed = NULL;
        for (const Token *each = open + 1; close && each < close && changed != generator; each++) {
            const char *by_call =
                is_call(each, close) ? g_hash_table_lookup(search->changed, each->text) : NULL;
            bool is_write = !changed && each->kind == TOKEN_WORD &&
                            is_written_outside(search, source, each, close);
            changed = by_call == generator || !changed ? by_call : changed;
            changed = !changed && is_write ? name->text : changed;
        }
        if (changed && !g_hash_table_contains(search->changed, name->text)) {
            has_learnt = g_hash_table_insert(search->changed, (char *)name->text, (char *)changed);
        }
        name = close ? close : name;
    }
    return has_learnt;
}

static const char *changed_at(const Search *search, const Source *source, const Token *token,
                              const Token *end) {
    if (is_call(token, end)) {
        return g_hash_table_lookup(search->changed, token->text);
    }
    bool is_counted = token->kind == TOKEN_WORD && token + 1 < end &&
                      g_regex_match_simple("^(\\+\\+|--)", operator_at(source, token + 1), 0, 0);
    return is_counted ? token->text : NULL;
}

// Options such as `.pitch = …` fill a struct, and are worked out in order.
static const char *find_clash(const Search *search, const Source *source, const Token *open,
                              const Token *close) {
    g_autoptr(GHashTable) first_in = g_hash_table_new(g_str_hash, g_str_equal);
    const Token *argument = open;
    for (const Token *each = open + 1, *inner = open; each < close; each++) {
        inner = each > inner ? partner_of(each, close) : inner;
        argument = each == inner && is(each, ",") && !(each + 1 < close && is(each + 1, "."))
                       ? each
                       : argument;
        const char *changed = changed_at(search, source, each, close);
        const Token *first = changed ? g_hash_table_lookup(first_in, changed) : NULL;
        if (first && first != argument) {
            return changed;
        }
        if (changed) {
            g_hash_table_insert(first_in, (char *)changed, (Token *)argument);
        }
    }
    return NULL;
}

static void check_source(const Search *search, const Source *source, Problems *problems) {
    const char *text = g_bytes_get_data(source->content, NULL);
    const Token *end = source->tokens.items + source->tokens.count;
    for (const Token *name = source->tokens.items; name < end; name++) {
        bool is_function =
            is_call(name, end) &&
            !g_regex_match_simple("^(for|if|while|return|switch|[A-Z_0-9]+)$", name->text, 0, 0);
        const char *clash =
            is_function ? find_clash(search, source, name + 1, partner_of(name + 1, end)) : NULL;
        Place place = {source->path, 1, 1};
        for (uint32_t i = 0; clash && i < name->start; i++) {
            place.column = text[i] == '\n' ? 1 : place.column + 1;
            place.line += text[i] == '\n';
        }
        if (clash) {
            problems_warning(problems, place,
                             "two arguments of %s use %s, and compilers take them in different "
                             "orders, so exports and recordings may differ; put one in a variable "
                             "first",
                             name->text, clash);
        }
    }
}

void argument_order_check(const LiveHost *live, Problems *problems) {
    static const char *const random[] = {"lt_random", "lt_random_range", "lt_random_int", "rand",
                                         "random"};
    static const char *const others[] = {"strtok",  "fgetc",         "getc",
                                         "va_arg",  "lt_node_spawn", "drand48",
                                         "lrand48", "arc4random",    "arc4random_uniform"};
    g_autoptr(GHashTable) changed = g_hash_table_new(g_str_hash, g_str_equal),
                          variables = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Search search = {.changed = changed, .variables = variables};
    for (size_t i = 0; i < COUNT_OF(random) + COUNT_OF(others); i++) {
        const char *name = i < COUNT_OF(random) ? random[i] : others[i - COUNT_OF(random)];
        g_hash_table_insert(changed, (char *)name,
                            (char *)(i < COUNT_OF(random) ? generator : name));
    }
    VEC_EACH (library_info(live->library)->symbols,
              symbol) { // A function's static is "function.name".
        g_hash_table_add(
            variables,
            g_strdup(strrchr(symbol->name, '.') ? strrchr(symbol->name, '.') + 1 : symbol->name));
    }
    g_autofree char *folder = project_path(live->project, "scripts");
    g_autoptr(GPtrArray) files = files_under(folder);
    for (guint i = 0; i < files->len; i++) {
        GBytes *content = g_regex_match_simple("\\.[ch]$", files->pdata[i], G_REGEX_RAW, 0)
                              ? files_read(files->pdata[i], FILES_ANY_SIZE)
                              : NULL;
        if (content) {
            vec_push(search.sources,
                     (Source){text_intern(files->pdata[i]), content, source_tokens(content)});
        }
    }
    for (bool has_learnt = true; has_learnt;) {
        has_learnt = false;
        VEC_EACH (search.sources, source) {
            has_learnt |= learn_functions(&search, source);
        }
    }
    VEC_EACH (search.sources, source) {
        check_source(&search, source, problems);
        g_bytes_unref(source->content);
        vec_free(source->tokens);
    }
    vec_free(search.sources);
}
