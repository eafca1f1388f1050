#include "tools/live/reflect/source_tokens.h"

#include "tools/link/names.h"
#include "tools/link/object_file.h"

#include <string.h>

static bool is_in_word(char character) {
    return g_ascii_isalnum(character) || character == '_' || character == '$' || character < 0;
}

// Stops at the end of a line, which may end a directive.
static const char *skip_space(const char *at) {
    for (;;) {
        const char *end = NULL;
        if (at[0] == '\\' && at[1 + (at[1] == '\r')] == '\n') {
            at += 2 + (at[1] == '\r');
        } else if (at[0] == '/' && at[1] == '/') {
            at += strcspn(at, "\n");
        } else if (at[0] == '/' && at[1] == '*') {
            at = (end = strstr(at + 2, "*/")) ? end + 2 : at + strlen(at);
        } else if (*at != '\n' && g_ascii_isspace(*at)) {
            at++;
        } else {
            return at;
        }
    }
}

static const char *end_of_token(const char *at, TokenKind *kind) {
    static const char pairs[] = "-> ++ -- == != <= >= && || += -= *= /= %= &= |= ^= << >> ##";
    const char *end = at + 1;
    if (*at == '"' || *at == '\'') {
        *kind = *at == '"' ? TOKEN_TEXT : TOKEN_NUMBER;
        for (; *end && *end != *at && *end != '\n'; end++) {
            end += *end == '\\' && end[1];
        }
        return end + (*end == *at);
    }
    if (is_in_word(*at)) {
        *kind = g_ascii_isdigit(*at) ? TOKEN_NUMBER : TOKEN_WORD;
        while (is_in_word(*end) || (*kind == TOKEN_NUMBER && *end == '.')) {
            end++;
        }
        return end;
    }
    *kind = TOKEN_MARK;
    return end + (at[1] && at[1] != ' ' && strstr(pairs, (char[]){at[0], at[1], '\0'}));
}

Tokens source_tokens(GBytes *source) {
    gsize size = 0;
    const char *bytes = g_bytes_get_data(source, &size);
    g_autofree char *text = g_strndup(bytes ? bytes : "", size);
    Tokens tokens = {0};
    bool in_directive = false;
    for (const char *at = text + (g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0); *at;) {
        char *start = (char *)skip_space(at);
        Token token = {"", .follows_space = start != at};
        char *end = *start ? (char *)end_of_token(start, &token.kind) : start;
        bool is_include = *start == '#' && g_str_has_prefix(skip_space(end), "include");
        at = is_include ? end + strcspn(end, "\n") : end;
        if (!*start || is_include || (*start == '\n' && !in_directive)) {
            continue;
        }
        in_directive = *start != '\n' && (in_directive || *start == '#');
        char after = *end;
        *end = '\0';
        token.text = name_intern(token.kind == TOKEN_TEXT ? "" : start);
        *end = after;
        token.start = (uint32_t)(start - text);
        token.end = (uint32_t)(end - text);
        vec_push(tokens, token);
    }
    return tokens;
}

static GHashTable *texts_by_path(const GPtrArray *objects) {
    GHashTable *texts = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < objects->len; i++) {
        VEC_EACH (((const ObjectFile *)objects->pdata[i])->sources, source) {
            g_hash_table_insert(texts, (char *)source->path, source->text);
        }
    }
    return texts;
}

// A word that is replaced by two different ones is noted with itself.
static void note(GHashTable *table, const char *word, const char *other) {
    const char *known = g_hash_table_lookup(table, word);
    g_hash_table_insert(table, (char *)word, (char *)(known && known != other ? word : other));
}

static bool differs_only_in_words(GBytes *before, GBytes *after, GHashTable *forwards,
                                  GHashTable *backwards) {
    Tokens old = source_tokens(before), now = source_tokens(after);
    bool ok = old.count == now.count;
    for (uint32_t i = 0; ok && i < old.count; i++) {
        const Token *a = &old.items[i], *b = &now.items[i];
        ok = a->text == b->text || (a->kind == TOKEN_WORD && b->kind == TOKEN_WORD);
        if (ok && a->text != b->text) {
            note(forwards, a->text, b->text);
            note(backwards, b->text, a->text);
        }
    }
    vec_free(old);
    vec_free(now);
    return ok;
}

GHashTable *source_renames(const GPtrArray *old_objects, const GPtrArray *new_objects) {
    g_autoptr(GHashTable) old = texts_by_path(old_objects), now = texts_by_path(new_objects);
    g_autoptr(GHashTable) forwards = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) backwards = g_hash_table_new(NULL, NULL);
    GHashTableIter each;
    void *key = NULL, *value = NULL;
    g_hash_table_iter_init(&each, now);
    while (g_hash_table_iter_next(&each, &key, &value)) {
        GBytes *before = g_hash_table_lookup(old, key);
        if (!before || (!g_bytes_equal(before, value) &&
                        !differs_only_in_words(before, value, forwards, backwards))) {
            return NULL;
        }
    }
    g_hash_table_iter_init(&each, forwards);
    while (g_hash_table_iter_next(&each, &key, &value)) {
        if (key == value || g_hash_table_lookup(backwards, value) != key) {
            return NULL;
        }
    }
    return g_hash_table_size(forwards) ? g_steal_pointer(&forwards) : NULL;
}
