// The table of names, and the keys that they go by.
#include "tools/live/reflect/source_reader.h"

static void name_free(void *data) {
    g_autofree Name *name = data;
    vec_free(name->types);
    vec_free(name->pointer_goes_to);
    vec_free(name->cast_to);
    vec_free(name->value_goes_into);
    vec_free(name->equals);
    for (int i = 0; i < NAME_MOST_DIMENSIONS; i++) {
        vec_free(name->indexes[i]);
        vec_free(name->sizes[i]);
    }
}

GHashTable *source_table_new(void) {
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, name_free);
}

Name *source_table_find(const SourceNames *names, const char *prefix, const char *mark,
                        const char *word, bool adds) {
    char key[256];
    g_strlcpy(key, prefix, sizeof key);
    g_strlcat(key, mark, sizeof key);
    g_strlcat(key, word, sizeof key);
    Name *name = g_hash_table_lookup(names->names, key);
    if (!name && adds) {
        g_hash_table_insert(names->names, g_strdup(key), name = g_new0(Name, 1));
    }
    return name;
}

Name *source_name(const SourceNames *names, const char *key) {
    return source_table_find(names, "", "", key, false);
}

Name *source_name_behind(const SourceNames *names, const char *type) {
    return source_table_find(names, "behind", " ", type, false);
}

Name *source_name_size_of(const SourceNames *names, const char *type) {
    return source_table_find(names, "sizeof", " ", type, false);
}

Name *source_table_parameter(const Reader *reader, const char *function, int index, bool adds) {
    char number[16];
    g_snprintf(number, sizeof number, "%d", index);
    return source_table_find(reader->names, function, "#", number, adds);
}

Name *source_table_at(const Reader *reader, int at) {
    if (!is_word(reader, at)) {
        return NULL;
    }
    const Note *note = &reader->file->notes[at];
    const char *word = token_at(reader, at).text;
    if (note->declared || is(reader, at - 1, " . -> ")) {
        return note->declared ? note->declared
                              : source_table_find(reader->names, "", ".", word, false);
    }
    Name *local =
        note->function ? source_table_find(reader->names, note->function, "/", word, false) : NULL;
    return local ? local : source_table_find(reader->names, "", "", word, false);
}

void source_table_add_edge(NameList *list, Name *name) {
    if (name && !(list->count && list->items[list->count - 1] == name)) {
        vec_push(*list, name);
    }
}
