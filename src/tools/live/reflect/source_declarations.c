// The first pass: scopes, and what each declaration declares.
#include "tools/live/reflect/source_reader.h"

TypeWord source_declarations_type_at(const Reader *reader, int at) {
    const char *word = token_at(reader, at).text;
    const TypeWord *known = is_word(reader, at) ? g_hash_table_lookup(reader->types, word) : NULL;
    if (known || !is_word(reader, at) || is(reader, at - 1, " . -> ")) {
        return known && !is(reader, at - 1, " . -> ") ? *known : (TypeWord){0};
    }
    if (is(reader, at - 1, " struct union enum ")) {
        return (TypeWord){TYPE_NAMED, word, 0};
    }
    bool is_number = g_str_has_suffix(word, "_t") ||
                     is_in(" char short int long float double signed unsigned bool _Bool ", word);
    return (TypeWord){.kind = is_number              ? TYPE_NUMBER
                              : strcmp(word, "void") ? TYPE_NONE
                                                     : TYPE_VOID};
}

void source_declarations_add_type(const Reader *reader, const char *word, TypeWord type) {
    g_hash_table_insert(reader->types, (char *)word, g_memdup2(&type, sizeof type));
}

static void declare_parameters(const Reader *reader, const char *function, int open) {
    for (int at = open + 1, index = 0; at < partner_of(reader, open); at++) {
        Name *declared = reader->file->notes[at].declared;
        index += is(reader, at, " , ");
        if (declared) {
            source_table_add_edge(&source_table_parameter(reader, function, index, true)->equals,
                                  declared);
        }
    }
}

// Declares the name at `at`, and gives the token after its declarator.
static int declare(const Reader *reader, int at, TypeWord type, bool is_typedef, bool is_extern) {
    Note *note = &reader->file->notes[at];
    const char *word = token_at(reader, at).text;
    int next = at + 1, dimensions = 0;
    for (; is(reader, next, " [ "); next = partner_of(reader, next) + 1) {
        dimensions++;
    }
    type.depth += dimensions;
    if (is_typedef) {
        type.name = type.kind == TYPE_NAMED && !type.depth ? word : type.name;
        source_declarations_add_type(reader, word, type);
        return next;
    }
    Name *name = note->in_struct ? source_table_find(reader->names, "", ".", word, true)
                 : note->function
                     ? source_table_find(reader->names, note->function, "/", word, true)
                     : source_table_find(reader->names, "", "", word, true);
    note->declared = name;
    name->declarations += !is_extern && !is(reader, next, " ( ");
    name->depth = MAX(name->depth, type.depth);
    name->is_raw |= type.kind != TYPE_NAMED;
    name->is_void |= type.kind == TYPE_VOID;
    if (note->in_struct && type.kind != TYPE_NAMED && type.depth > dimensions) {
        source_table_add_edge(&reader->any_member->pointer_goes_to, name);
    }
    if (type.kind == TYPE_NAMED && type.name) {
        vec_push(name->types, type.name);
    }
    return next;
}

// `at` is the last token of a type. Reads `*a, b[2] = {…}` and the like after it.
static void read_declarators(const Reader *reader, int at, int start, TypeWord base) {
    bool is_typedef = false, is_extern = false;
    for (int before = start - 1;
         is(reader, before, qualifiers) || source_declarations_type_at(reader, before).kind;
         before--) {
        is_typedef |= is(reader, before, " typedef ");
        is_extern |= is(reader, before, " extern ");
    }
    for (bool more = true; more;) {
        TypeWord type = base;
        for (at++; is(reader, at, " * const volatile restrict __restrict "); at++) {
            type.depth += is(reader, at, " * ");
        }
        if (type.depth > base.depth && base.name) {
            g_hash_table_add(reader->names->handled, (char *)base.name);
        }
        if (!is_word(reader, at) || !is(reader, at + 1, " = ; , ) [ : ( ") ||
            (!is_typedef && source_declarations_type_at(reader, at).kind &&
             source_declarations_type_at(reader, at).kind != TYPE_NAMED)) {
            return;
        }
        at = declare(reader, at, type, is_typedef, is_extern);
        while (!is(reader, at, " , ; ) } \n ") &&
               !(is(reader, at, " { ") && is(reader, at - 1, " ) "))) {
            at = MAX(partner_of(reader, at), at) + 1;
        }
        more = is(reader, at, " , ") && !source_declarations_type_at(reader, at + 1).kind &&
               !is(reader, at + 1, qualifiers);
    }
}

static void set_function(const Reader *reader, int from, int to, const char *function) {
    for (int at = from; at <= to; at++) {
        reader->file->notes[at].function = function;
    }
    source_table_find(reader->names, "", "", function, true)->is_function = true;
}

// Its parameters, and what it gives, may be pointers to anything.
static void read_macro(const Reader *reader, int at) {
    const char *macro = token_at(reader, at).text;
    bool has_parameters = is(reader, at + 1, " ( ") && !token_at(reader, at + 1).follows_space;
    int end = at;
    while (end < (int)reader->file->tokens.count - 1 && !is(reader, end, " \n ")) {
        end++;
    }
    set_function(reader, at + 1, end, macro);
    for (int each = at; each < (has_parameters ? partner_of(reader, at + 1) : at + 1); each++) {
        if (is_word(reader, each)) {
            Name *name = each == at ? source_table_find(reader->names, "", "", macro, true)
                                    : source_table_find(reader->names, macro, "/",
                                                        token_at(reader, each).text, true);
            *name = (Name){.depth = 1,
                           .is_raw = true,
                           .is_void = true,
                           .is_function = each == at,
                           .equals = name->equals,
                           .types = name->types};
            reader->file->notes[each].declared = name;
        }
    }
    if (has_parameters) {
        declare_parameters(reader, macro, at + 1);
    }
}

void source_declarations_mark_scopes(const Reader *reader) {
    for (int at = 0, outer_end = -1; at < (int)reader->file->tokens.count; at++) {
        int end = partner_of(reader, at),
            tagged = is_word(reader, at - 1) && !is(reader, at - 1, qualifiers);
        if (is(reader, at, " { ") && is(reader, at - 1 - tagged, " struct union ")) {
            for (int each = at + 1; each < end; each++) {
                reader->file->notes[each].in_struct = true;
            }
        } else if (at > outer_end && is(reader, at, " ( ") && is_word(reader, at - 1) &&
                   !reader->file->notes[at].function && is(reader, end + 1, " { ")) {
            outer_end = partner_of(reader, end + 1);
            set_function(reader, at, outer_end, token_at(reader, at - 1).text);
        } else if (at > outer_end && is(reader, at, " ( ") && !reader->file->notes[at].function &&
                   (source_declarations_type_at(reader, at + 1).kind ||
                    is(reader, at + 1, qualifiers))) {
            for (int each = at; each < end; each++) { // A prototype's parameters.
                reader->file->notes[each].function = "";
                reader->file->notes[each].in_struct = false;
            }
        } else if (is(reader, at, " define ") && is(reader, at - 1, " # ") &&
                   is_word(reader, at + 1)) {
            read_macro(reader, at + 1);
        }
    }
}

void source_declarations_read(const Reader *reader) {
    for (int at = 0; at < (int)reader->file->tokens.count; at++) {
        TypeWord type = source_declarations_type_at(reader, at);
        int open = is(reader, at, " } ") ? partner_of(reader, at) : at;
        int keyword = open - 1 - (is_word(reader, open - 1) && !is(reader, open - 1, qualifiers));
        if (open < at && is(reader, keyword, " struct union enum ")) {
            const char *tag = keyword + 1 < open ? token_at(reader, keyword + 1).text : NULL;
            read_declarators(reader, at, keyword, (TypeWord){TYPE_NAMED, tag, 0});
        } else if (type.kind && !reader->file->notes[at].declared) {
            read_declarators(reader, at, at, type);
        } else if (is_word(reader, at) && is(reader, at - 1, " ; { } ( , const static ") &&
                   !source_table_at(reader, at) && !is(reader, at, keywords) &&
                   !is(reader, at, qualifiers) && !g_ascii_isupper(token_at(reader, at).text[1]) &&
                   (is_word(reader, at + 1) ||
                    (is(reader, at + 1, " * ") && is(reader, at + 3, " = ; ")))) {
            // A type from a header of the system's.
            read_declarators(reader, at, at, (TypeWord){TYPE_NAMED, token_at(reader, at).text, 0});
        }
    }
    for (int at = 1; at < (int)reader->file->tokens.count; at++) {
        const char *function = reader->file->notes[at].function;
        if (is(reader, at, " ( ") && function == token_at(reader, at - 1).text &&
            !reader->file->notes[at - 1].function && !is(reader, at - 2, " define ")) {
            declare_parameters(reader, function, at);
        }
    }
}
