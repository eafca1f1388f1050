#include "tools/live/reflect/source_reader.h"

static File file_read(GBytes *text) {
    File file = {source_tokens(text), NULL};
    file.notes = g_new0(Note, file.tokens.count + 1);
    SCOPED_VEC VEC(int) open = {0};
    for (int at = 0; at < (int)file.tokens.count; at++) {
        const Token *token = &file.tokens.items[at];
        file.notes[at].partner = -1;
        if (token->kind == TOKEN_MARK && strchr("([{", token->text[0])) {
            vec_push(open, at);
        } else if (token->kind == TOKEN_MARK && strchr(")]}", token->text[0]) && open.count) {
            file.notes[at].partner = open.items[--open.count];
            file.notes[file.notes[at].partner].partner = at;
        }
    }
    return file;
}

// The compiler knows the structs and enumerators, even those of the system's headers.
static void add_known(const Reader *reader, const DebugUnit *unit) {
    VEC_EACH (unit->namings, naming) {
        if (!g_hash_table_contains(reader->types, naming->name)) {
            source_declarations_add_type(reader, naming->name,
                                         (TypeWord){TYPE_NAMED, naming->name, 0});
            g_hash_table_insert(reader->structs, (char *)naming->name, (void *)naming->type);
        }
    }
    VEC_EACH (unit->enums, each) {
        VEC_EACH ((*each)->enumerators, enumerator) {
            source_table_find(reader->names, "", "", enumerator->name, true);
        }
    }
}

SourceNames *source_names_read(const GPtrArray *objects) {
    SourceNames *names = g_new(SourceNames, 1);
    *names = (SourceNames){source_table_new(), g_hash_table_new(g_str_hash, g_str_equal),
                           g_hash_table_new(g_str_hash, g_str_equal),
                           g_hash_table_new(g_str_hash, g_str_equal), NULL};
    names->library = source_table_find(names, "a", " ", "library", true);
    names->library->is_void = true;
    g_autoptr(GHashTable) types = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) structs = g_hash_table_new(NULL, NULL);
    Reader reader = {names, types, structs, NULL,
                     source_table_find(names, "any", " ", "member", true)};
    SCOPED_VEC VEC(File) files = {0};
    for (guint i = 0; i < objects->len; i++) {
        const ObjectFile *object = objects->pdata[i];
        add_known(&reader, &object->unit);
        for (uint32_t n = 1; n <= object->sources.count;
             n++) { // Headers first, for their typedefs.
            const SourceText *source = &object->sources.items[n % object->sources.count];
            if (g_hash_table_add(seen, (char *)source->path)) {
                vec_push(files, file_read(source->text));
            }
        }
    }
    VEC_EACH (files, file) {
        reader.file = file;
        source_declarations_mark_scopes(&reader);
        source_declarations_read(&reader);
    }
    VEC_EACH (files, file) {
        reader.file = file;
        source_uses_read(&reader);
        vec_free(file->tokens);
        g_free(file->notes);
    }
    return names;
}

void source_names_free(SourceNames *names) {
    if (names) {
        g_hash_table_unref(names->names);
        g_hash_table_unref(names->handled);
        g_hash_table_unref(names->reinterpreted);
        g_hash_table_unref(names->located);
        g_free(names);
    }
}
