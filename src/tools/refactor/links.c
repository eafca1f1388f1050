#include "tools/refactor/links.h"

#include "runtime/base/text.h"
#include "tools/scene/tiled/tmx.h"
#include "tools/scene/tiled/tmx_source.h"
#include "tools/scene/write/write_flat.h"
#include "tools/scene/write/write_xml.h"

#include <string.h>

// The first group of each is kept, and the second is the path.
static const struct {
    const char *extension, *pattern;
} patterns[] = {
    {".gltf", "(\"uri\"\\s*:\\s*\")((?!data:)[^\"]+)"},
    {".obj", "^(\\s*mtllib[ \\t]+)([^\\r\\n]*\\S)"},
    {".mtl",
     "^(\\s*(?:map_\\w+|bump|norm|disp)[ \\t]+(?:-\\w+(?:[ \\t]+(?:[-\\d.]+|on|off))+[ \\t]+)*)"
     "([^\\r\\n]*\\S)"},
    {".fnt", "(\\bfile=\")([^\"]+)"},
};

static const char *pattern_for(const char *path) {
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(patterns); i++) {
        if (text_same_name(extension, patterns[i].extension)) {
            return patterns[i].pattern;
        }
    }
    return NULL;
}

bool links_may_hold(const char *path) {
    return tmx_is_file(path) || pattern_for(path);
}

char *links_relative_path(const char *from_file, const char *to) {
    size_t shared = 0;
    for (size_t i = 0; from_file[i] && from_file[i] == to[i]; i++) {
        shared = to[i] == '/' ? i + 1 : shared;
    }
    GString *path = g_string_new(NULL);
    for (const char *at = from_file + shared; *at; at++) {
        g_string_append(path, *at == '/' ? "../" : "");
    }
    return g_string_free(g_string_append(path, to + shared), FALSE);
}

void links_set_text(Rewriter *rewriter, const Syntax *value, const char *text) {
    text = rewriter_format(rewriter, "%s", text);
    value->kind == SYNTAX_TEXT
        ? xml_set_attribute(rewriter, value, text)
        : flat_update(rewriter, value, draft_new(rewriter, SYNTAX_STRING, NULL, text));
}

typedef struct {
    const char *from, *to;
    LinkMapper *map_link;
    PropertyMapper *map_property;
    void *user;
    Rewriter *rewriter;
} Walk;

// NULL where what is written will still do.
static char *new_link(const Walk *walk, const char *written) {
    g_autofree char *from = g_path_get_dirname(walk->from), *to = g_path_get_dirname(walk->to);
    g_autofree char *plain = g_strdelimit(g_strdup(written), "\\", '/');
    g_autofree char *was = g_canonicalize_filename(plain, from),
                    *would = g_canonicalize_filename(plain, to);
    const char *now = walk->map_link(walk->user, text_intern(was));
    return g_str_equal(now, would) ? NULL : links_relative_path(walk->to, now);
}

static gboolean on_match(const GMatchInfo *match, GString *out, void *user) {
    const Walk *walk = user;
    g_autofree char *head = g_match_info_fetch(match, 1), *written = g_match_info_fetch(match, 2);
    bool is_uri = g_str_has_prefix(head, "\"uri\"");
    g_autofree char *plain = is_uri ? g_uri_unescape_string(written, NULL) : NULL;
    g_autofree char *link = new_link(walk, plain ? plain : written);
    g_string_append(out, head);
    link &&is_uri ? g_string_append_uri_escaped(out, link, "/", TRUE)
                  : g_string_append(out, link ? link : written);
    return FALSE;
}

static GBytes *rewrite_matches(const Walk *walk, const char *pattern, GBytes *text) {
    size_t size = 0;
    const char *bytes = g_bytes_get_data(text, &size);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    char *result =
        size && !memchr(bytes, 0, size)
            ? g_regex_replace_eval(regex, bytes, (gssize)size, 0, 0, on_match, (void *)walk, NULL)
            : NULL;
    return result ? g_bytes_new_take(result, strlen(result)) : g_bytes_ref(text);
}

// Tiled's files.

static void visit_link(const Walk *walk, const Syntax *holder, const char *key) {
    const char *written = tmx_source_text(holder, key);
    g_autofree char *link = walk->map_link && *written ? new_link(walk, written) : NULL;
    if (link) {
        links_set_text(walk->rewriter, tmx_source_value(holder, key), link);
    }
}

static void visit_text(const Walk *walk, const Syntax *holder, const char *name, const Syntax *in,
                       const char *key) {
    const char *written = tmx_source_text(in, key);
    const char *text = walk->map_property && *written
                           ? walk->map_property(walk->user, holder, name, written)
                           : NULL;
    if (text) {
        links_set_text(walk->rewriter, tmx_source_value(in, key), text);
    }
}

static const Syntax *properties_of(const Syntax *holder) {
    return holder->kind == SYNTAX_ELEMENT ? tmx_source_next(holder, NULL, "properties", "")
                                          : holder;
}

const char *links_property(const Syntax *holder, const char *name) {
    TMX_SOURCE_EACH (properties_of(holder), property, "property", "properties") {
        if (text_same_name(tmx_source_text(property, "name"), name)) {
            return tmx_source_text(property, "value");
        }
    }
    return "";
}

// `role` is an element's tag, or the key that a table, or the list that holds it, has.
static void visit(const Walk *walk, const Syntax *value, const char *role) {
    static const char *const classed[] = {"object", "objects", "tile", "tiles", NULL};
    if (value->kind == SYNTAX_ARRAY) {
        for (const Syntax *item = value->first; item && item->kind >= SYNTAX_ARRAY;
             item = item->next) {
            visit(walk, item, role);
        }
        return;
    }
    visit_link(walk, value, "source");
    visit_link(walk, value, "image");
    visit_link(walk, value, "template");
    if (g_strv_contains(classed, role)) {
        visit_text(walk, value, "", value, "type");
        visit_text(walk, value, "", value, "class");
    }
    TMX_SOURCE_EACH (properties_of(value), property, "property", "properties") {
        g_str_equal(tmx_source_text(property, "type"), "file")
            ? visit_link(walk, property, "value")
            : visit_text(walk, value, tmx_source_text(property, "name"), property, "value");
    }
    SYNTAX_EACH (value, item) {
        if (item->kind >= SYNTAX_ARRAY) {
            visit(walk, item, item->key);
        }
    }
}

static GBytes *rewrite_tiled(Walk walk, GBytes *text) {
    SCOPED_PROBLEMS ignored = {0};
    g_autoptr(SyntaxTree) tree =
        tmx_is_file(walk.from) ? tmx_parse(walk.from, text, &ignored) : NULL;
    if (!tree || tree->root->kind < SYNTAX_TABLE) {
        return g_bytes_ref(text);
    }
    g_autoptr(Rewriter) rewriter = walk.rewriter = rewriter_open(tree);
    visit(&walk, tree->root, "");
    return rewriter_result(rewriter);
}

GBytes *links_rewrite(const char *from, const char *to, GBytes *text, LinkMapper *map, void *user) {
    Walk walk = {from, to, map, .user = user};
    return pattern_for(from) ? rewrite_matches(&walk, pattern_for(from), text)
                             : rewrite_tiled(walk, text);
}

GBytes *links_rewrite_properties(const char *path, GBytes *text, PropertyMapper *map, void *user) {
    return rewrite_tiled((Walk){path, .map_property = map, .user = user}, text);
}
