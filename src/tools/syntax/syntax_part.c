// Reading one element or table again, so that an edit to a big file need not read all of it.
#include "tools/syntax/syntax_store.h"

#include <string.h>

// Each part that is read again leaves its old values behind, until the next whole reading.
enum { MOST_PARTS = 256, LARGEST_PART = 64 << 10 };

static bool has_items(const Syntax *value) {
    return value->kind >= SYNTAX_ARRAY;
}

static size_t depth_within(const Syntax *value) {
    size_t deepest = 0;
    for (const Syntax *item = has_items(value) ? value->first : NULL; item; item = item->next) {
        size_t depth = depth_within(item);
        deepest = MAX(deepest, depth);
    }
    return deepest + has_items(value);
}

static Syntax *item_around(const Syntax *parent, const Syntax *part) {
    Syntax *item = parent->first;
    while (item->span.end < part->span.end) {
        item = item->next;
    }
    return item;
}

static size_t depth_of(const Syntax *root, const Syntax *part) {
    size_t depth = 0;
    for (const Syntax *each = root; each != part; each = item_around(each, part)) {
        depth++;
    }
    return depth;
}

static void shift_values(Syntax *first, uint32_t bytes, const PlaceShift *shift) {
    for (Syntax *value = first; value; value = value->next) {
        value->key_start += bytes;
        value->span = (Span){value->span.start + bytes, value->span.end + bytes};
        place_shift(&value->place, shift);
        place_shift(&value->key_place, shift);
        if (has_items(value)) {
            shift_values(value->first, bytes, shift);
        }
    }
}

static Place place_after(Place place, const char *at, size_t size) {
    for (const char *end = at + size; at < end; at++) {
        bool ends_line = *at == '\n' || (*at == '\r' && at[1] != '\n');
        place.line += ends_line;
        place.column = ends_line ? 1 : place.column + ((*at & 0xc0) != 0x80);
    }
    return place;
}

// A part is read as UTF-8, which is more than such a file may hold.
static bool may_be_declared_ascii(const SyntaxTree *tree) {
    g_autofree char *before =
        g_ascii_strdown(g_bytes_get_data(tree->source, NULL), tree->root->span.start);
    return strstr(before, "ascii") != NULL;
}

static bool can_replace(const SyntaxTree *tree, const Syntax *part, const SyntaxTree *fresh) {
    const Syntax *top = fresh->root;
    return fresh->encoding == ENCODING_UTF8 && top->kind == part->kind && top->span.start == 0 &&
           top->span.end == g_bytes_get_size(fresh->source) &&
           (top->kind != SYNTAX_ELEMENT || g_str_equal(top->key, part->key)) &&
           tree->store->value_count + fresh->store->value_count <= SYNTAX_MAX_VALUES &&
           depth_of(tree->root, part) + depth_within(top) <= SYNTAX_MAX_DEPTH;
}

bool syntax_read_part(SyntaxTree *tree, const Syntax *part, GBytes *source, PlaceShift *shift) {
    size_t old_size = 0, size = 0, start = part->span.start;
    const char *old = g_bytes_get_data(tree->source, &old_size),
               *text = g_bytes_get_data(source, &size);
    size_t old_length = part->span.end - start, length = old_length + size - old_size;
    if (tree->language == LANGUAGE_TOML || tree->encoding != ENCODING_UTF8 || part == tree->root ||
        length > LARGEST_PART || size > SYNTAX_MAX_BYTES ||
        tree->store->parts.count == MOST_PARTS || may_be_declared_ascii(tree)) {
        return false;
    }
    SCOPED_PROBLEMS problems = {0};
    g_autoptr(GBytes) piece = g_bytes_new(text + start, length);
    g_autoptr(SyntaxTree) fresh = syntax_parse(tree->file, piece, tree->language, &problems);
    if (!fresh || !can_replace(tree, part, fresh)) {
        return false;
    }
    *shift = (PlaceShift){place_after(part->place, old + start, old_length),
                          place_after(part->place, text + start, length)};
    uint32_t growth = (uint32_t)(size - old_size); // It wraps round for a text that has shrunk.
    Syntax *each = tree->root;
    while (each != part) {
        each->span.end += growth;
        each = item_around(each, part);
        shift_values(each->next, growth, shift);
    }
    shift_values(fresh->root->first, (uint32_t)start,
                 &(PlaceShift){{.line = 1, .column = 1}, part->place});
    each->span.end += growth;
    each->first = fresh->root->first;
    each->count = fresh->root->count;
    tree->store->value_count += fresh->store->value_count;
    vec_push(tree->store->parts, g_steal_pointer(&fresh));
    g_bytes_unref(tree->source);
    tree->source = g_bytes_ref(source);
    return true;
}
