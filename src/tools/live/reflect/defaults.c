#include "tools/live/reflect/defaults.h"

#include "tools/live/reflect/source_tokens.h"

#include <string.h>

typedef struct {
    Tokens tokens;
    uint32_t at;
    uint8_t *written; // A mask over the bytes of the struct.
} Reader;

// A struct that is being initialised, and the member that a value with no designator goes to.
typedef struct {
    const CType *type;
    size_t offset;
    uint32_t next;
} Level;

typedef VEC(Level) Levels; // The first has the braces.

static bool is(const Reader *reader, uint32_t at, const char *text) {
    return at < reader->tokens.count && strcmp(reader->tokens.items[at].text, text) == 0;
}

static int nesting(const Reader *reader, uint32_t at) {
    const Token *token = &reader->tokens.items[at];
    return token->kind != TOKEN_MARK
               ? 0
               : !!strchr("([{", *token->text) - !!strchr(")]}", *token->text);
}

// To the comma or the bracket that ends it.
static void skip_value(Reader *reader) {
    for (int depth = 0; reader->at < reader->tokens.count; reader->at++) {
        depth += nesting(reader, reader->at);
        if (depth < 0 || (!depth && is(reader, reader->at, ","))) {
            return;
        }
    }
}

// Where the value's list opens, after any casts and parentheses; or else zero.
static uint32_t list_in_value(const Reader *reader) {
    uint32_t at = reader->at;
    while (at < reader->tokens.count && (is(reader, at, "(") || is(reader, at, ")") ||
                                         reader->tokens.items[at].kind == TOKEN_WORD)) {
        at++;
    }
    return is(reader, at, "{") ? at : 0;
}

static void set_bits(uint8_t *mask, size_t offset, const CMember *member) {
    if (!member->bits) {
        memset(mask + offset, 0xff, member->type->size);
    }
    for (int bit = member->first_bit; bit < member->first_bit + member->bits; bit++) {
        mask[offset + (size_t)bit / 8] |= (uint8_t)(1 << bit % 8);
    }
}

// Makes the last level's next member the one of that name, which may lie in an unnamed struct.
static bool designate(Levels *levels, const char *name) {
    uint32_t last = levels->count - 1;
    Level level = levels->items[last];
    for (uint32_t i = 0; i < level.type->members.count; i++) {
        const CMember *member = &level.type->members.items[i];
        levels->count = last + 1;
        levels->items[last].next = i;
        if (strcmp(member->name, name) == 0) {
            return true;
        }
        if (member->name[0] == '#') {
            vec_push(*levels, (Level){member->type, level.offset + member->offset, 0});
            if (designate(levels, name)) {
                return true;
            }
        }
    }
    return false;
}

static const CMember *next_member(Levels *levels) {
    Level *level = &levels->items[levels->count - 1];
    while (level->next >= level->type->members.count && levels->count > 1) {
        level = &levels->items[--levels->count - 1];
    }
    return level->next < level->type->members.count ? &level->type->members.items[level->next]
                                                    : NULL;
}

static void enter(Levels *levels, const CMember *member) {
    Level *outer = &levels->items[levels->count - 1];
    Level inner = {member->type, outer->offset + member->offset, 0};
    outer->next++;
    vec_push(*levels, inner);
}

// Gives the member that the next value goes to, if that can be told. An array counts as one value.
static const CMember *read_designators(Reader *reader, Levels *levels) {
    levels->count = is(reader, reader->at, ".") ? 1 : levels->count;
    const CMember *member = NULL;
    while (is(reader, reader->at, ".") && reader->at + 1 < reader->tokens.count) {
        if (member) {
            enter(levels, member);
        }
        if (!designate(levels, reader->tokens.items[reader->at + 1].text)) {
            return NULL;
        }
        member = next_member(levels);
        reader->at += 2;
    }
    reader->at += is(reader, reader->at, "=");
    return member ? member : next_member(levels);
}

static void read_list(Reader *reader, const CType *type, size_t offset) {
    SCOPED_VEC Levels levels = {0};
    vec_push(levels, (Level){type, offset, 0});
    do {
        reader->at++;
        if (is(reader, reader->at, "}")) {
            break;
        }
        const CMember *member = read_designators(reader, &levels);
        uint32_t value = reader->at, list = list_in_value(reader);
        bool is_constant =
            value < reader->tokens.count && reader->tokens.items[value].kind != TOKEN_WORD;
        while (member && !list && is_constant && member->type->kind == C_STRUCT) { // No braces.
            enter(&levels, member);
            member = next_member(&levels);
        }
        Level *level = &levels.items[levels.count - 1];
        if (member && list && member->type->kind == C_STRUCT && !ctype_is_vector(member->type)) {
            reader->at = list;
            read_list(reader, member->type, level->offset + member->offset);
        } else if (member) {
            set_bits(reader->written, level->offset + member->offset, member);
        }
        level->next++;
        reader->at = value;
        skip_value(reader);
    } while (is(reader, reader->at, ","));
}

// The options are read as a struct of which only `defaults` is known.
static void read_options(const char *text, const CType *own, uint8_t *written) {
    g_autofree char *braced = g_strconcat("{", text, "}", NULL);
    g_autoptr(GBytes) bytes = g_bytes_new_static(braced, strlen(braced));
    Reader reader = {source_tokens(bytes), 0, written};
    CMember defaults = {.name = "defaults", .type = own};
    read_list(&reader, &(CType){C_STRUCT, own->size, "", .members = {&defaults, 1, 1}}, 0);
    vec_free(reader.tokens);
}

// A value that is not zero has been given whole, as when `.scale.x = 2` leaves the rest zero.
static void inherit(const Type *kind, const CType *part, size_t offset, const uint8_t *written) {
    const uint8_t *declared = kind->declaration->defaults, *base = kind->base->defaults;
    VEC_EACH (part->members, member) {
        size_t start = offset + member->offset;
        if (member->type->kind == C_STRUCT && !ctype_is_vector(member->type)) {
            inherit(kind, member->type, start, written);
            continue;
        }
        g_autofree uint8_t *mask = g_malloc0(member->type->size + sizeof(uint64_t));
        size_t size =
            member->bits ? (size_t)(member->first_bit + member->bits + 7) / 8 : member->type->size;
        set_bits(mask, 0, member);
        bool is_zero = true;
        for (size_t i = 0; i < size; i++) {
            is_zero &= !(declared[start + i] & mask[i]);
        }
        for (size_t i = 0; i < size; i++) {
            uint8_t *own = (uint8_t *)kind->defaults + start + i;
            uint8_t value = is_zero ? base[start + i] & ~written[start + i] : declared[start + i];
            *own = (uint8_t)((*own & ~mask[i]) | (value & mask[i]));
        }
    }
}

void defaults_inherit(Type *kind, const CType *own) {
    g_autofree uint8_t *written = g_malloc0(own->size + 1);
    read_options(kind->declaration->text ? kind->declaration->text : "", own, written);
    inherit(kind, own->members.items[0].type, 0, written);
    type_apply_layer(kind);
}
