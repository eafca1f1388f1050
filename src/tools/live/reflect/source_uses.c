// The second pass: where each use of a name sends its value.
#include "tools/live/reflect/source_reader.h"

#include <assert.h>

// An operand such as `self->cells[i][j]`, around one of its names.
typedef struct {
    int start, end; // The second is just past it.
    int subscripts;
    bool is_address;
} Operand;

static Operand operand_at(const Reader *reader, int at) {
    Operand operand = {at, at + 1, 0, false};
    operand.end =
        is(reader, operand.end, " ( ") ? partner_of(reader, operand.end) + 1 : operand.end;
    for (; is(reader, operand.end, " [ "); operand.subscripts++) {
        operand.end = MAX(partner_of(reader, operand.end), operand.end) + 1;
    }
    while (is(reader, operand.start - 1, " . -> ") && !is(reader, operand.start - 2, " { , ")) {
        for (operand.start -= 2; is(reader, operand.start, " ] ) ");) {
            int open = MIN(partner_of(reader, operand.start), operand.start);
            operand.start = open - (is_word(reader, open - 1) || is(reader, open - 1, " ] ) "));
        }
    }
    int before = operand.start - 2;
    bool is_binary = token_at(reader, before).kind != TOKEN_MARK ? !is(reader, before, keywords)
                     : is(reader, before, " ) ")
                         ? !is(reader, before - 1, " * ") &&
                               !source_declarations_type_at(reader, before - 1).kind
                         : is(reader, before, " ] ");
    if (!is_binary && is(reader, operand.start - 1, " & * ")) {
        operand.is_address = is(reader, --operand.start, " & ");
        operand.subscripts += !operand.is_address;
    }
    return operand;
}

// The name that an operand which ends at `at` ends with.
static int last_name(const Reader *reader, int at) {
    while (is(reader, at, " ] ") && partner_of(reader, at) < at) {
        at = partner_of(reader, at) - 1;
    }
    return at;
}

// Where an expression's value goes.
typedef struct {
    enum { SINK_NONE, SINK_NAME, SINK_CALL, SINK_LIST, SINK_UNKNOWN } kind; // A list initialises.
    Name *name;
    int call, argument; // The first is the function's token.
    TypeWord cast;      // The innermost on the way, to anything but a number or void.
    bool is_made_number, is_made_raw, is_alone;
} Sink;

static void pass_cast(const Reader *reader, int open, int close, Sink *sink) {
    int at = open + 1;
    while (is(reader, at, qualifiers)) {
        at++;
    }
    TypeWord type = source_declarations_type_at(reader, at);
    bool is_pointer = is(reader, close - 1, " * ") || type.depth;
    if (is_pointer && !sink->cast.kind && (type.kind == TYPE_NAMED || !type.kind)) {
        sink->cast = (TypeWord){TYPE_NAMED, type.name, 1};
    }
    sink->is_made_raw |= is_pointer && (type.kind == TYPE_NUMBER || type.kind == TYPE_VOID);
    static const char narrow[] = " char short int unsigned float double bool int8_t uint8_t "
                                 "int16_t uint16_t int32_t uint32_t ";
    sink->is_made_number |=
        !is_pointer && type.kind == TYPE_NUMBER && !is_in(narrow, token_at(reader, close - 1).text);
    sink->is_alone &= type.kind != TYPE_NONE;
}

static Sink sink_named(Sink sink, Name *name) {
    sink.name = name;
    sink.kind = name ? SINK_NAME : SINK_UNKNOWN;
    return sink;
}

// The member at that position of an initialiser, where its struct can be told.
static Sink sink_of_list(const Reader *reader, Sink sink, int open, int position) {
    bool is_literal =
        is(reader, open - 1, " ) ") && source_declarations_type_at(reader, open - 2).kind;
    if (!is_literal && !is(reader, open - 1, " = , { ")) {
        return sink; // It opens a block.
    }
    Name *whole =
        is(reader, open - 1, " = ") ? source_table_at(reader, last_name(reader, open - 2)) : NULL;
    const char *tag = is_literal ? source_declarations_type_at(reader, open - 2).name
                      : whole && !whole->depth && whole->types.count == 1 ? whole->types.items[0]
                                                                          : NULL;
    const CType *type = g_hash_table_lookup(reader->structs, tag);
    bool is_in_order = type && type->kind == C_STRUCT && position < (int)type->members.count;
    for (int i = 0; is_in_order && i <= position; i++) { // Braces may be left out around these.
        is_in_order = type->members.items[i].type->kind < C_ARRAY;
    }
    Name *member =
        is_in_order && !is(reader, open + 1, " . ")
            ? source_table_find(reader->names, "", ".", type->members.items[position].name, false)
            : NULL;
    sink.kind = member ? SINK_NAME : SINK_LIST;
    sink.name = member ? member : whole && whole->is_raw ? whole : NULL;
    return sink;
}

// Goes left from an operand until something takes it.
static Sink sink_of(const Reader *reader, Operand operand) {
    Sink sink = {.is_alone = is(reader, operand.end, " ; , ) } : \n ")};
    const char *function = reader->file->notes[MAX(operand.start, 0)].function;
    int argument = 0;
    bool in_condition = false;
    for (int at = operand.start - 1;; at--) {
        in_condition |= !argument && is(reader, at, " ? ");
        bool is_call =
            is(reader, at, " ( ") && is_word(reader, at - 1) && !is(reader, at - 1, keywords);
        if (at >= 0 && function && reader->file->notes[at].function != function) {
            return is(reader, at - 1, " define ") ? sink_named(sink, source_table_at(reader, at))
                                                  : sink;
        }
        if (is(reader, at, " ) ] } ") && partner_of(reader, at) < at &&
            (!is(reader, at, " } ") || is(reader, at + 1, " , "))) {
            if (!argument && !in_condition && is(reader, at, " ) ") &&
                !is(reader, partner_of(reader, at) - 2, " define ")) {
                if (is(reader, at - 1, " ) ") &&
                    source_declarations_type_at(reader, partner_of(reader, at) + 1).kind) {
                    return (Sink){0}; // It is read as a pointer to a function.
                }
                pass_cast(reader, partner_of(reader, at), at, &sink);
            }
            at = partner_of(reader, at);
        } else if (is(reader, at, " , ")) {
            argument++;
        } else if (is_call && !is(reader, at - 1, " realloc reallocarray ")) {
            sink.kind = SINK_CALL;
            sink.call = at - 1;
            sink.argument = argument;
            return sink;
        } else if (is(reader, at, " ( ") && !is(reader, at - 1, " if while for switch sizeof ")) {
            argument = 0;
        } else if (is(reader, at, " { ")) {
            return sink_of_list(reader, sink, at, argument);
        } else if (is(reader, at, " ( [ ; } \n ") ||
                   (!argument && !in_condition &&
                    is(reader, at, " sizeof == != < > <= >= && || ! "))) {
            return sink;
        } else if (!argument && is(reader, at, " = += -= ")) {
            sink.is_alone &= is(reader, at, " = ");
            return sink_named(sink, source_table_at(reader, last_name(reader, at - 1)));
        } else if (!argument && is(reader, at, " return ")) {
            return sink_named(
                sink, function ? source_table_find(reader->names, "", "", function, false) : NULL);
        } else if (!argument && !in_condition && is(reader, at, " + - * / % | & ^ << >> ~ ")) {
            sink.is_alone = false;
        }
    }
}

// The first name that is not a cast's in an argument of a call, or its last member.
static Name *name_of_argument(const Reader *reader, int call, int wanted) {
    Name *found = NULL;
    int argument = 0;
    for (int at = call + 2; at < partner_of(reader, call + 1); at++) {
        argument += is(reader, at, " , ");
        if (argument == wanted && is_word(reader, at) && (!found || is(reader, at - 1, " . -> "))) {
            found = source_table_at(reader, at);
        }
        at = is(reader, at, " ( [ { ") ? MAX(partner_of(reader, at), at) : at;
    }
    return found;
}

// Only a `void *` becomes a pointer to a struct without a cast.
static void pointer_goes_to(Name *from, Name *to, const Sink *sink) {
    if (!to->depth) {
        return; // A difference, or a truth.
    }
    bool converts = from->is_void || sink->is_made_raw;
    for (uint32_t i = 0; converts && i < to->types.count; i++) {
        vec_push(from->cast_to, to->types.items[i]);
    }
    from->goes_anywhere |= converts && !to->is_raw && !to->types.count;
    source_table_add_edge(&from->pointer_goes_to, to->is_raw ? to : NULL);
}

// What is copied from one to the other is then in both.
static void copy_between(const Reader *reader, Name *from, const Sink *sink) {
    assert(from);
    Name *other = sink->argument < 2 ? name_of_argument(reader, sink->call, !sink->argument) : from;
    if (!other || other->is_void || other->is_function || (!other->is_raw && !other->types.count)) {
        from->goes_anywhere |=
            other != from && token_at(reader, sink->call + 2).kind != TOKEN_TEXT &&
            token_at(reader, partner_of(reader, sink->call + 1) - 3).kind != TOKEN_TEXT;
        return;
    }
    vec_push_all(from->cast_to, other->types);
    source_table_add_edge(&from->pointer_goes_to, other->is_raw ? other : NULL);
}

static bool only_looks(const char *function) {
    return g_str_has_prefix(function, "lt_") || g_str_has_prefix(function, "LT_") ||
           g_str_has_prefix(function, "str") || g_str_has_suffix(function, "printf") ||
           is_in(" memset memcmp memchr free fread fwrite read write fgets fputs puts sscanf qsort "
                 "assert atoi atof fopen munmap mprotect bzero ",
                 function);
}

static void pointer_use(const Reader *reader, Name *from, const Sink *sink) {
    g_assert(from);
    const char *function = token_at(reader, sink->call).text;
    Name *called = sink->kind == SINK_CALL ? source_table_at(reader, sink->call) : NULL;
    if (sink->cast.name) {
        vec_push(from->cast_to, sink->cast.name);
    } else if (sink->cast.kind || (sink->is_made_number && sink->kind) ||
               sink->kind == SINK_UNKNOWN) {
        from->goes_anywhere = true;
    } else if (sink->kind == SINK_LIST) {
        from->goes_anywhere |= from->is_void || sink->is_made_raw;
        source_table_add_edge(&from->pointer_goes_to, reader->any_member);
        source_table_add_edge(&from->pointer_goes_to, sink->name);
    } else if (sink->kind == SINK_NAME) {
        pointer_goes_to(from, sink->name, sink);
    } else if (called && called->is_function) {
        Name *place = source_table_parameter(reader, function, sink->argument, false);
        for (uint32_t i = 0; place && i < place->equals.count; i++) {
            pointer_goes_to(from, place->equals.items[i], sink);
        }
    } else if (sink->kind == SINK_CALL && is_in(" memcpy memmove ", function)) {
        copy_between(reader, from, sink);
    } else if (sink->kind == SINK_CALL && !only_looks(function)) {
        from->goes_anywhere |= from->is_void || called; // As through a pointer to a function.
        from->goes_to_library = true;
    }
}

static void make_equal(Name *a, Name *b) {
    if (a && b) {
        source_table_add_edge(&a->equals, b);
        source_table_add_edge(&b->equals, a);
    }
}

static void value_use(const Reader *reader, Name *from, const Sink *sink) {
    Name *place = sink->kind == SINK_CALL
                      ? source_table_parameter(reader, token_at(reader, sink->call).text,
                                               sink->argument, false)
                      : NULL;
    for (uint32_t i = 0; i < (place ? place->equals.count : sink->name != NULL); i++) {
        Name *to = place ? place->equals.items[i] : sink->name;
        source_table_add_edge(&from->value_goes_into, to);
        source_table_add_edge(&from->equals, sink->is_alone ? to : NULL);
    }
}

static void index_use(const Reader *reader, Name *from, Operand operand) {
    int open = operand.start - 1, array = last_name(reader, open - 1), dimension = 0;
    for (int at = array + 1; at < open; at = MAX(partner_of(reader, at), at) + 1) {
        dimension++;
    }
    Name *name = source_table_at(reader, array);
    if (name && dimension < NAME_MOST_DIMENSIONS) {
        source_table_add_edge(reader->file->notes[array].declared ? &from->sizes[dimension]
                                                                  : &from->indexes[dimension],
                              name);
    }
}

static void case_use(const Reader *reader, Name *label, int at) {
    for (at--; at > 0; at = MIN(partner_of(reader, at), at) - 1) {
        if (is(reader, at, " { ") && is(reader, at - 1, " ) ") &&
            is(reader, partner_of(reader, at - 1) - 1, " switch ")) {
            make_equal(label, source_table_at(reader, last_name(reader, at - 2)));
            return;
        }
    }
}

// A pointer to a struct that becomes another pointer may lead to what lies behind the struct, as in
// `(char *)(header + 1)`, or to what is kept in its place.
static void struct_pointer_use(const Reader *reader, const Name *name, Operand operand,
                               const Sink *sink) {
    const Name *called = sink->kind == SINK_CALL ? source_table_at(reader, sink->call) : NULL;
    bool is_cast = sink->is_made_raw || sink->cast.kind;
    if (!is_cast && !(called && called->is_function) && !(sink->name && sink->name->is_void)) {
        return;
    }
    VEC_EACH (name->types, type) {
        Name *behind = source_table_find(reader->names, "behind", " ", *type, true);
        behind->is_subscripted |= is_cast && is(reader, operand.end, " + ");
        pointer_use(reader, behind, sink);
    }
}

// The `[` that a token lies in, or -1.
static int subscript_around(const Reader *reader, int at) {
    for (at--; at >= 0 && !is(reader, at, " [ ; { } \n "); at--) {
        at = MIN(partner_of(reader, at), at);
    }
    return is(reader, at, " [ ") ? at : -1;
}

static bool is_beside(const Reader *reader, int at, const char *words) {
    return is(reader, at - 1, words) || is(reader, at + 1, words);
}

// The project's own functions and macros say where their arguments go, and the engine keeps none.
static bool keeps_argument(const Reader *reader, const Sink *sink) {
    const char *function = token_at(reader, sink->call).text;
    return sink->kind == SINK_CALL && sink->is_alone && !source_table_at(reader, sink->call) &&
           (strcmp(function, "memset") == 0
                ? sink->argument == 1
                : !only_looks(function) && !g_str_has_suffix(function, "alloc"));
}

static void enumerator_use(const Reader *reader, int at, Name *name, const Sink *sink) {
    bool scales =
        is_beside(reader, at, " * ") &&
        (subscript_around(reader, at) >= 0 || is(reader, at + 2, " sizeof ") ||
         (is(reader, at - 2, " ) ") && is(reader, partner_of(reader, at - 2) - 1, " sizeof ")));
    name->is_packed |= is_beside(reader, at, " << >> ") || scales || keeps_argument(reader, sink);
    name->is_flag |= is_beside(reader, at, " | & ^ ~ |= &= ^= ");
}

static void number_use(const Reader *reader, int at) {
    Sink sink = sink_of(reader, (Operand){at, at + 1, 0, false});
    Name *place =
        sink.kind == SINK_CALL
            ? source_table_parameter(reader, token_at(reader, sink.call).text, sink.argument, false)
            : NULL;
    for (uint32_t i = 0; sink.is_alone && i < (place ? place->equals.count : sink.name != NULL);
         i++) {
        (place ? place->equals.items[i] : sink.name)->takes_numbers = true;
    }
}

// `at` is a `*` or a `%`.
static void arithmetic_use(const Reader *reader, int at) {
    bool is_binary = token_at(reader, at - 1).kind != TOKEN_MARK || is(reader, at - 1, " ) ] ++ ");
    int open = is_binary ? subscript_around(reader, at) : -1, array = last_name(reader, open - 1);
    Name *name =
        open > 0 && !reader->file->notes[array].declared ? source_table_at(reader, array) : NULL;
    if (name) {
        name->has_computed_index = true;
    }
}

static void type_use(const Reader *reader, int at, TypeWord type) {
    bool is_argument = is(reader, at - 1, " ( , ") && is(reader, at + 1, " , ) ");
    bool is_in_macro = is_argument && (is_beside(reader, at, " , ") ||
                                       (is_word(reader, at - 2) && !is(reader, at - 2, keywords)));
    if (type.kind == TYPE_NUMBER &&
        (is_in_macro || (is(reader, at + 1, " * ") && is(reader, at + 2, " ) ")))) {
        g_hash_table_add(reader->names->reinterpreted, (char *)token_at(reader, at).text);
    }
    int call = at - 2 - is(reader, at - 1, " struct ");
    if (type.name && is(reader, call, " offsetof ")) {
        Sink sink = sink_of(reader, (Operand){call, partner_of(reader, call + 1) + 1, 0, false});
        if (sink.is_alone && sink.kind && reader->file->notes[at].function) {
            g_hash_table_add(reader->names->located, (char *)type.name);
            value_use(reader, source_table_find(reader->names, "sizeof", " ", type.name, true),
                      &sink);
        }
    }
}

static void name_use(const Reader *reader, int at, Name *name) {
    Operand operand = operand_at(reader, at);
    name->is_subscripted |= is(reader, at + 1, " [ + ++ += ");
    if (is(reader, operand.end, " . -> = ")) {
        return;
    }
    Sink sink = sink_of(reader, operand);
    bool is_pointer = name->depth && (operand.is_address || operand.subscripts < name->depth);
    if (is_pointer && name->is_raw) {
        pointer_use(reader, name, &sink);
    } else if (is_pointer) {
        struct_pointer_use(reader, name, operand, &sink);
    }
    if (operand.is_address || is(reader, operand.start - 1, " sizeof ") ||
        is(reader, operand.start - 2, " sizeof ") || (is_pointer && sink.kind == SINK_CALL)) {
        for (uint32_t i = 0; i < name->types.count; i++) {
            g_hash_table_add(reader->names->handled, (char *)name->types.items[i]);
        }
    }
    value_use(reader, name, &sink);
    if (!name->declarations && !name->is_function) {
        enumerator_use(reader, at, name, &sink);
    }
    if (is(reader, operand.start - 1, " [ ") &&
        (is(reader, operand.end, " ] ") ||
         (is(reader, operand.end, " + ") && is(reader, operand.end + 2, " ] ")))) {
        index_use(reader, name, operand);
    } else if (is(reader, operand.start - 1, " == != ") &&
               is(reader, operand.end, " ) && || ; ? , ")) {
        make_equal(name, source_table_at(reader, last_name(reader, operand.start - 2)));
    } else if (is(reader, at - 1, " case ")) {
        case_use(reader, name, at);
    }
}

// One that divides another counts items, which a struct's size does not change.
static void size_use(const Reader *reader, int at) {
    int first = at + 1 + is(reader, at + 1, " ( "),
        end = is(reader, at + 1, " ( ") ? partner_of(reader, at + 1) + 1 : first + 1;
    first += is(reader, first, " struct union ");
    TypeWord type = source_declarations_type_at(reader, first);
    if (type.kind == TYPE_NUMBER || is(reader, at - 1, " / ") || is(reader, end, " / ")) {
        return;
    }
    Sink sink = sink_of(reader, (Operand){at, end, 0, false});
    sink.is_alone = false;
    value_use(reader,
              source_table_find(reader->names, "sizeof", " ", type.name ? type.name : "", true),
              &sink);
}

void source_uses_read(const Reader *reader) {
    for (int at = 0; at < (int)reader->file->tokens.count; at++) {
        const char *word = token_at(reader, at).text;
        if (token_at(reader, at).kind == TOKEN_NUMBER && strcmp(word, "0") != 0 &&
            reader->file->notes[at].function) {
            number_use(reader, at);
        } else if (is(reader, at, " * % ")) {
            arithmetic_use(reader, at);
        }
        if (!is_word(reader, at) || reader->file->notes[at].declared) {
            continue;
        }
        TypeWord type = source_declarations_type_at(reader, at);
        type_use(reader, at, type);
        Name *name = type.kind ? NULL : source_table_at(reader, at);
        bool is_call = is(reader, at + 1, " ( ") && !is(reader, at, keywords);
        if (type.name && is(reader, at + 1, " , ) ") &&
            (!is(reader, at + 2, " { ") || is(reader, at - 2, " & "))) {
            g_hash_table_add(reader->names->handled, (char *)type.name);
        } else if (strcmp(word, "sizeof") == 0) {
            size_use(reader, at);
        } else if (name && (is_call || !name->is_function || name->depth)) {
            name_use(reader, at, name);
        } else if (!type.kind && is_call && !only_looks(word) &&
                   !is_in(" malloc calloc realloc reallocarray aligned_alloc memcpy memmove mmap ",
                          word)) {
            Sink sink = sink_of(reader, operand_at(reader, at));
            if (sink.cast.kind || sink.kind == SINK_NAME) {
                pointer_use(reader, reader->names->library, &sink);
            }
        }
    }
}
