// Rewriting the values that name what is moved.
#include "tools/refactor/moving.h"

#include "runtime/assets/assets.h"
#include "runtime/base/text.h"
#include "tools/project/listing.h"
#include "tools/refactor/links.h"
#include "tools/scene/keys.h"
#include "tools/scene/open/open_scene_parts.h"
#include "tools/scene/open/subtrees.h"
#include "tools/scene/tiled/tmx_source.h"
#include "tools/scene/write/write_flat.h"
#include "tools/scene/write/write_xml.h"

#include <string.h>

bool path_is_within(const char *path, const char *folder) {
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

const char *moving_path(const Moving *moving, const char *path) {
    for (const FileMove *move = moving->moves; move < moving->moves + 2 && move->from; move++) {
        if (path_is_within(path, move->from)) {
            return lt_intern("%s%s", move->to, path + strlen(move->from));
        }
    }
    return path;
}

// Each of these gives the new text, or NULL to leave it. `file` holds it.
typedef const char *Rule(const Moving *moving, const char *file, const char *text);

static const char *as_folder(const Moving *moving, const char *file G_GNUC_UNUSED,
                             const char *text) {
    g_autofree char *path = project_path(moving->project, asset_tidy_path(text));
    const char *was = listing_absolute(path), *now = moving_path(moving, was);
    return now == was ? NULL : project_relative(moving->project, now);
}

// A plain word is seldom meant as a folder.
static const char *as_path(const Moving *moving, const char *file, const char *text) {
    return strpbrk(text, "./\\") ? as_folder(moving, file, text) : NULL;
}

// A scene goes by its name, or by a path from the project's folder or from the file that names it.
static const char *as_scene(const Moving *moving, const char *file, const char *text) {
    const char *now = as_path(moving, file, text);
    if (!now && strchr(text, '/')) {
        g_autofree char *folder = g_path_get_dirname(file),
                        *near = g_canonicalize_filename(text, folder);
        g_autofree char *far = project_path(moving->project, text);
        const char *target = moving_path(moving, text_intern(near));
        bool shifts = !g_str_equal(target, near) || moving_path(moving, file) != file;
        return shifts && !g_file_test(far, G_FILE_TEST_EXISTS) &&
                       g_file_test(near, G_FILE_TEST_EXISTS)
                   ? project_relative(moving->project, target)
                   : NULL;
    }
    if (now || !moving->old_scene ||
        !listing_names_scene(text, lt_intern("%s.xml", moving->old_scene))) {
        return now;
    }
    bool has_extension = syntax_language_of(text, &(Language){0});
    return lt_intern("%s%s", moving->new_scene, has_extension ? strrchr(text, '.') : "");
}

static const char *as_component(const Moving *moving, const char *file G_GNUC_UNUSED,
                                const char *text) {
    return moving->old_component && listing_fold(text) == listing_fold(moving->old_component)
               ? moving->new_component
               : NULL;
}

// A kind of that name comes first.
static const char *as_spawned(const Moving *moving, const char *file, const char *text) {
    return type_as_written(text) ? NULL : as_component(moving, file, text);
}

typedef struct {
    const Moving *moving;
    const char *file;
    Rewriter *rewriter;
    Rule *rule;
} Walk;

// In XML a list's items are parted by semicolons, or if it has none by spaces.
static const char *new_list(const Walk *walk, const char *text) {
    bool has_semicolons = strchr(text, ';'), needs_them = has_semicolons, has_changed = false;
    g_auto(GStrv) parts = g_strsplit_set(text, has_semicolons ? ";" : " \t\r\n", -1);
    g_autoptr(GPtrArray) items = g_ptr_array_new();
    for (char **part = parts; *part; part++) {
        const char *now = *g_strstrip(*part) ? walk->rule(walk->moving, walk->file, *part) : NULL;
        has_changed |= now != NULL;
        needs_them |= now && strchr(now, ' ');
        if (**part) {
            g_ptr_array_add(items, (char *)(now ? now : *part));
        }
    }
    const char *end = needs_them && items->len == 1 ? ";" : "";
    g_ptr_array_add(items, NULL);
    g_autofree char *list = g_strjoinv(needs_them ? "; " : " ", (char **)items->pdata);
    return has_changed ? lt_intern("%s%s", list, end) : NULL;
}

static void apply(Walk walk, const Syntax *value, Rule *rule, bool is_list) {
    walk.rule = rule;
    if (value->kind == SYNTAX_ARRAY || value->kind == SYNTAX_TABLE) {
        SYNTAX_EACH (value, item) {
            apply(walk, item, rule, false);
        }
    } else if ((value->kind == SYNTAX_TEXT || value->kind == SYNTAX_STRING) && *value->text) {
        const char *now = is_list && value->kind == SYNTAX_TEXT
                              ? new_list(&walk, value->text)
                              : rule(walk.moving, walk.file, value->text);
        if (now) {
            links_set_text(walk.rewriter, value, now);
        }
    }
}

// `type` is NULL where the code lacks it. Any text that is the whole path counts, unless it is for
// players to read.
static void visit_value(Walk walk, const Type *type, const DocValue *written) {
    const Field *field =
        type ? key_meaning(type, written->name, written->is_attribute).field : NULL;
    if (!field && written->value->kind == SYNTAX_TABLE) {
        SYNTAX_EACH (written->value, item) {
            visit_value(
                walk, type,
                &(DocValue){.name = lt_intern("%s.%s", written->name, item->key), .value = item});
        }
        return;
    }
    const LtField *info = field ? field->info : &(LtField){.type_ = LT_VALUE_STRING};
    bool is_text = info->type_ == LT_VALUE_STRING || info->type_ == LT_VALUE_CHARS;
    if (!is_text || info->translated || info->node_in || (field && !field->owner)) {
        return;
    }
    bool spawns =
        field && field->owner == type_by_name("LtSpawner") && g_str_equal(info->name, "type");
    apply(walk, written->value,
          info->scene ? as_scene
          : spawns    ? as_spawned
                      : as_path,
          info->capacity_);
}

// An instance with no name has its component's, by which refs may know it.
static void keep_name(const Walk *walk, const OpenScene *scene, const NodeRefs *refs,
                      uint32_t node) {
    const Row *row = open_scene_row(scene, node);
    if (row->is_named || !vec_find(*refs, ref, ref->to.node >= node && ref->to.node < row->end)) {
        return;
    }
    open_scene_language(scene) == LANGUAGE_XML
        ? xml_add_attribute(walk->rewriter, row->node->source, NULL, "name", row->name)
        : flat_add(walk->rewriter, row->node->source,
                   draft_new(walk->rewriter, SYNTAX_STRING, "name", row->name));
}

GBytes *moving_rewrite_scene(const Moving *moving, const char *path, GBytes *text,
                             bool is_component) {
    SCOPED_PROBLEMS ignored = {0};
    Document *document =
        document_parse(path, text, open_scene_role(moving->project, is_component), &ignored);
    if (!document) {
        return NULL;
    }
    OpenScene *scene = open_scene_of(moving->project, document);
    scene->is_scratch = true;
    SCOPED_VEC NodeRefs refs = moving->old_component ? open_scene_refs(scene) : (NodeRefs){0};
    Walk walk = {moving, path, rewriter_open(document->syntax), NULL};
    VEC_EACH (scene->rows, row) {
        const DocNode *node = row->node;
        VEC_EACH (node->values, value) {
            visit_value(walk, row->kind, value);
        }
        VEC_EACH (node->scripts, script) {
            VEC_EACH (script->values, value) {
                visit_value(walk, type_as_written_if(script->name, true), value);
            }
        }
        if (node->component.text && as_component(moving, path, node->component.text)) {
            apply(walk, syntax_get(node->source, "component"), as_component, false);
            keep_name(&walk, scene, &refs, (uint32_t)(row - scene->rows.items));
        }
    }
    GBytes *result = rewriter_result(walk.rewriter);
    rewriter_free(walk.rewriter);
    open_scene_free(scene);
    return result;
}

static void visit_settings(Walk walk, const Syntax *table) {
    SYNTAX_EACH (table, item) {
        g_autofree char *key = g_ascii_strdown(item->key, -1);
        if (g_str_equal(key, "build") && item->kind == SYNTAX_TABLE) {
            visit_settings(walk, item);
        } else if (!g_strv_contains(
                       (const char *[]){"name", "id", "version", "input", "keyboard", NULL}, key)) {
            apply(walk, item,
                  g_str_equal(key, "main_scene")      ? as_scene
                  : g_str_has_suffix(key, "_folders") ? as_folder
                                                      : as_path,
                  false);
        }
    }
}

GBytes *moving_rewrite_settings(const Moving *moving, const char *path, GBytes *text) {
    SCOPED_PROBLEMS ignored = {0};
    g_autoptr(SyntaxTree) tree = syntax_parse(path, text, LANGUAGE_TOML, &ignored);
    if (!tree) {
        return NULL;
    }
    g_autoptr(Rewriter) rewriter = rewriter_open(tree);
    visit_settings((Walk){moving, path, rewriter, NULL}, tree->root);
    const char *main = syntax_get(tree->root, "main_scene")
                           ? NULL
                           : as_scene(moving, path, moving->project->main_scene);
    if (main) {
        flat_add(rewriter, tree->root, draft_new(rewriter, SYNTAX_STRING, "main_scene", main));
    }
    return rewriter_result(rewriter);
}

// A property sets the field of its name, or in "Script.field" of the last part.
static bool is_scene_field(const char *name) {
    name = strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
    VEC_EACH (types_current()->ordered, type) {
        const Field *field = type_field(*type, name, false);
        if (field && field->info->scene) {
            return true;
        }
    }
    return false;
}

static const char *map_property(void *user, const Syntax *holder, const char *name,
                                const char *text) {
    const Walk *walk = user;
    const char *class = *tmx_source_text(holder, "type") ? tmx_source_text(holder, "type")
                                                         : tmx_source_text(holder, "class");
    bool spawns = !*name || (text_same_name(name, "type") && text_same_name(class, "Spawner"));
    return (spawns                 ? as_spawned
            : is_scene_field(name) ? as_scene
                                   : as_path)(walk->moving, walk->file, text);
}

static const char *map_link(void *moving, const char *path) {
    return moving_path(moving, path);
}

GBytes *moving_rewrite_links(const Moving *moving, const char *path, GBytes *text) {
    g_autoptr(GBytes) named =
        links_rewrite_properties(path, text, map_property, &(Walk){.moving = moving, .file = path});
    return links_rewrite(path, moving_path(moving, path), named, map_link, (void *)moving);
}
