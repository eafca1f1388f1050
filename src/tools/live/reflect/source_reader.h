// What the passes over the source share.
#pragma once

#include "tools/live/reflect/source_names.h"
#include "tools/live/reflect/source_tokens.h"

#include <string.h>

typedef enum { TYPE_NONE, TYPE_NUMBER, TYPE_VOID, TYPE_NAMED } TypeKind;

// What a type's name stands for.
typedef struct {
    TypeKind kind;
    const char *name; // Of the struct or enum.
    int depth;        // Of a typedef of a pointer.
} TypeWord;

// What the first pass learns about a token.
typedef struct {
    int partner;          // Of a bracket, or -1.
    const char *function; // That it is in, or NULL.
    Name *declared;
    bool in_struct;
} Note;

typedef struct {
    Tokens tokens;
    Note *notes;
} File;

typedef struct {
    SourceNames *names;
    GHashTable *types;   // Word to TypeWord.
    GHashTable *structs; // Word to CType.
    const File *file;
    Name *any_member; // That is a pointer to void or a number.
} Reader;

static inline Token token_at(const Reader *reader, int at) {
    bool exists = at >= 0 && at < (int)reader->file->tokens.count;
    return exists ? reader->file->tokens.items[at] : (Token){.text = ";"};
}

// `words` has a space on both sides of each.
static inline bool is_in(const char *words, const char *word) {
    size_t length = strlen(word);
    for (const char *at = words; length && (at = strstr(at + 1, word));) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

static inline bool is(const Reader *reader, int at, const char *words) {
    return is_in(words, token_at(reader, at).text);
}

static inline bool is_word(const Reader *reader, int at) {
    return token_at(reader, at).kind == TOKEN_WORD;
}

static inline int partner_of(const Reader *reader, int at) {
    int partner = reader->file->notes[at].partner;
    return partner < 0 ? at : partner;
}

static const char qualifiers[] = " const static extern volatile register restrict inline typedef "
                                 "_Thread_local _Atomic __restrict struct union enum ";
static const char keywords[] = " if while for switch sizeof return case else do _Alignof ";

// source_table.c
Name *source_table_find(const SourceNames *names, const char *prefix, const char *mark,
                        const char *word, bool adds);
Name *source_table_parameter(const Reader *reader, const char *function, int index, bool adds);
Name *source_table_at(const Reader *reader, int at);
void source_table_add_edge(NameList *list, Name *name);
GHashTable *source_table_new(void);

// source_declarations.c
TypeWord source_declarations_type_at(const Reader *reader, int at);
void source_declarations_add_type(const Reader *reader, const char *word, TypeWord type);
void source_declarations_mark_scopes(const Reader *reader);
void source_declarations_read(const Reader *reader);

// source_uses.c
void source_uses_read(const Reader *reader);
