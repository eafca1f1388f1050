#include "tools/refactor/scene_edits.h"

#include "runtime/base/text.h"
#include "tools/project/files.h"
#include "tools/project/listing.h"
#include "tools/project/unsaved.h"
#include "tools/refactor/links.h"
#include "tools/refactor/search.h"
#include "tools/scene/open/open_scene_parts.h"
#include "tools/scene/open/subtrees.h"
#include "tools/scene/tiled/tmx.h"

#include <string.h>

typedef struct {
    OpenScene *scene;
    bool was_open;
    NodeRefs refs;
} Reached;

// The scenes that an edit has reached, each within a gesture.
typedef struct {
    SceneSet set;
    const char *label;
    VEC(Reached) all;
} Reach;

static Reach reach_begin(SceneSet set, const char *label) {
    undo_group_begin();
    return (Reach){set, label, {0}};
}

// NULL for a file that cannot be read.
static OpenScene *reach_file(Reach *reach, const char *path, bool is_component) {
    const Reached *known = vec_find(reach->all, each, open_scene_path(each->scene) == path);
    if (known) {
        return known->scene;
    }
    Reached reached = {0};
    for (guint i = 0; i < reach->set.open->len; i++) {
        OpenScene *each = reach->set.open->pdata[i];
        reached = open_scene_path(each) == path ? (Reached){each, true, {0}} : reached;
    }
    SCOPED_PROBLEMS ignored = {0};
    if (!reached.scene) {
        reached.scene = open_scene_load(reach->set.project, path, is_component, &ignored);
    }
    if (reached.scene) {
        open_scene_begin(reached.scene, reach->label);
        vec_push(reach->all, reached);
    }
    return reached.scene;
}

static GBytes *text_now(const char *path) {
    GBytes *draft = unsaved_bytes(path);
    return draft ? draft : files_read(path, SYNTAX_MAX_BYTES);
}

static bool may_hold(GBytes *bytes, const char *word) {
    g_autofree char *text = bytes ? search_decode(bytes, NULL) : NULL;
    bool may_be_escaped = !g_regex_match_simple("^[\\w .-]*$", word, G_REGEX_RAW, 0);
    return text && (may_be_escaped || strcasestr(text, word));
}

static void reach_files_with(Reach *reach, const char *word) {
    for (int components = 0; components < 2; components++) {
        SCOPED_VEC SceneFiles files = {0};
        listing_read(reach->set.project, components, &files);
        VEC_EACH (files, file) {
            g_autoptr(GBytes) text = text_now(file->absolute_path);
            if (may_hold(text, word)) {
                reach_file(reach, file->absolute_path, components);
            }
        }
    }
}

static bool reach_end(Reach *reach, bool ok) {
    VEC_EACH (reach->all, each) {
        vec_free(each->refs);
        open_scene_end(each->scene, ok);
        if (!each->was_open) {
            open_scene_is_dirty(each->scene) ? reach->set.adopt(reach->set.user, each->scene)
                                             : open_scene_free(each->scene);
        }
    }
    vec_free(reach->all);
    undo_group_end();
    return ok;
}

// Renaming.

// The refs of a scene, as they are to be once that node of a component has another name.
static NodeRefs refs_after(OpenScene *scene, const Renaming *renaming, const char *name) {
    open_scene_read_again(scene);
    NodeRefs refs = open_scene_refs(scene);
    VEC_EACH (refs, ref) {
        SCOPED_VEC InnerNodes inner =
            *ref->to.rest ? open_scene_inner_nodes(scene, ref->to.node) : (InnerNodes){0};
        const char *rest = lt_intern("%s/", ref->to.rest);
        const InnerNode *found = vec_find(inner, each,
                                          each->file == open_scene_path(renaming->scene) &&
                                              each->number == renaming->node &&
                                              g_str_has_prefix(rest, lt_intern("%s/", each->path)));
        if (found) {
            size_t length = strlen(found->path);
            ref->to.rest = lt_intern("%.*s%s%s", (int)(length - strlen(found->name)), found->path,
                                     name, ref->to.rest + length);
        }
    }
    return refs;
}

// An object of a map sets a field by the property of its name.
static const char *follow_in_map(void *user, const Syntax *holder, const char *name,
                                 const char *text) {
    const Renaming *renaming = user;
    VEC_EACH (types_current()->ordered, type) {
        const Field *field =
            g_str_equal(text, renaming->old) ? type_field(*type, name, false) : NULL;
        if (field && field->info->node_in &&
            kind_suits_field(open_scene_kind(renaming->scene, renaming->node), field->info) &&
            listing_names_scene(links_property(holder, field->info->node_in),
                                open_scene_path(renaming->scene))) {
            return open_scene_name(renaming->scene, renaming->node);
        }
    }
    return NULL;
}

static bool follow_in_maps(OpenScene *scene, const Renaming *renaming, Problems *problems) {
    g_autoptr(GPtrArray) files = search_list_files(scene->project);
    bool ok = true;
    for (guint i = 0; ok && i < files->len; i++) {
        const char *path = files->pdata[i];
        g_autoptr(GBytes) before = tmx_is_file(path) ? text_now(path) : NULL;
        g_autoptr(GBytes) after =
            may_hold(before, renaming->old)
                ? links_rewrite_properties(path, before, follow_in_map, (void *)renaming)
                : NULL;
        ok = !after || g_bytes_equal(before, after) ||
             open_scene_edit_resource(scene, path, before, after, problems);
    }
    return ok;
}

bool scenes_rename(SceneSet set, OpenScene *scene, uint32_t node, const char *name,
                   Problems *problems) {
    if (node >= open_scene_count(scene) || g_str_equal(open_scene_name(scene, node), name)) {
        return open_scene_rename(scene, node, name, problems);
    }
    bool is_component = open_scene_document(scene)->role.is_component;
    Renaming renaming = {scene, node, open_scene_name(scene, node)};
    Reach reach = reach_begin(set, "Rename");
    open_scene_begin(scene, reach.label);
    vec_push(reach.all, (Reached){scene, true, {0}});
    reach_files_with(&reach, renaming.old);
    bool ok = open_scene_rename(scene, node, name, problems);
    for (uint32_t i = 1; ok && is_component && i < reach.all.count; i++) {
        reach.all.items[i].refs =
            refs_after(reach.all.items[i].scene, &renaming, open_scene_name(scene, node));
    }
    unsaved_put(open_scene_path(scene),
                open_scene_text(scene, 0).text); // Ahead of the gesture's end.
    for (uint32_t i = 1; ok && i < reach.all.count; i++) {
        const Reached *other = &reach.all.items[i];
        if (is_component) {
            open_scene_read_again(other->scene);
        }
        ok = is_component ? open_scene_mend_refs(other->scene, &other->refs, false, problems)
                          : open_scene_follow_name(other->scene, &renaming, problems);
    }
    open_scene_notify(scene, SCENE_VALUES);
    return reach_end(&reach, ok && (is_component || follow_in_maps(scene, &renaming, problems)));
}

bool scenes_resolve_key(SceneSet set, UnknownKey key, const char *field, Problems *problems) {
    Reach reach = reach_begin(set, lt_intern("%s %s", field ? "Move" : "Remove", key.key));
    reach_files_with(&reach, strrchr(key.key, '.') ? strrchr(key.key, '.') + 1 : key.key);
    bool ok = true;
    VEC_EACH (reach.all, each) {
        ok = ok && open_scene_resolve_key(each->scene, key, field, problems);
    }
    return reach_end(&reach, ok);
}

// Links.

static OpenScene *reach_far_scene(Reach *reach, SceneLink link) {
    const char *name = open_scene_value(link.scene, link.node, link.type,
                                        type_scene_field(link.type, link.field->info), NULL)
                           .text;
    SCOPED_VEC SceneFiles files = {0};
    listing_read(reach->set.project, false, &files);
    const SceneFile *file = vec_find(files, each, listing_names_scene(name, each->path));
    return file ? reach_file(reach, file->absolute_path, false) : NULL;
}

static bool can_end_at(SceneLink link, const OpenScene *far, uint32_t node) {
    return kind_suits_field(open_scene_kind(far, node), link.field->info) &&
           (far != link.scene || node != link.node);
}

void scenes_list_link_ends(SceneSet set, SceneLink link, GPtrArray *names) {
    Reach reach = reach_begin(set, "Link");
    const OpenScene *far = reach_far_scene(&reach, link);
    for (uint32_t node = 1; far && node < open_scene_count(far); node++) {
        if (can_end_at(link, far, node)) {
            g_ptr_array_add(names, g_strdup(open_scene_name(far, node)));
        }
    }
    reach_end(&reach, true);
}

static bool set_text(OpenScene *scene, uint32_t node, const Type *type, const Field *field,
                     const char *text, Problems *problems) {
    return open_scene_value(scene, node, type, field, NULL).text == text_intern(text) ||
           open_scene_set(scene, node, type, field, &(Value){VALUE_TEXT, .text = text_intern(text)},
                          problems);
}

static bool lead_back(SceneLink link, OpenScene *far, uint32_t end, Problems *problems) {
    SCOPED_VEC SceneScripts parts = open_scene_parts(far, end);
    const SceneScript *part = vec_find(parts, each, type_is(each->type, link.field->owner));
    if (!part || open_scene_document(link.scene)->role.is_component ||
        !kind_suits_field(open_scene_kind(link.scene, link.node), link.field->info)) {
        return true;
    }
    const Field *field =
        type_field(part->type, link.field->info->name, link.field->owner->built_in);
    return set_text(far, end, part->type, type_scene_field(part->type, field->info),
                    listing_name(open_scene_path(link.scene)), problems) &&
           set_text(far, end, part->type, field, open_scene_name(link.scene, link.node), problems);
}

// It is like this end: of its kind or component, in its place, and with its hitbox.
static uint32_t add_end(SceneLink link, OpenScene *far, Problems *problems) {
    const Type *own = open_scene_kind(link.scene, link.node);
    bool is_alike = kind_suits_field(own, link.field->info);
    const Type *kind = is_alike ? own : type_as_written(link.field->info->node_kind);
    const Field *hitbox = type_field(own, "hitbox", true);
    ValueSource source = FROM_DEFAULT;
    Value at =
        open_scene_value(link.scene, link.node, own, type_field(own, "position", true), NULL);
    Value size = open_scene_value(link.scene, link.node, own, hitbox, &source);
    uint32_t end = open_scene_add_3d(
        far, 0, kind, is_alike ? open_scene_node(link.scene, link.node)->component.text : NULL,
        lt_vec3(at.parts[0], at.parts[1], at.parts[2] != 0 ? at.parts[2] : NAN), problems);
    return end == NO_NODE || !is_alike || source != FROM_SCENE ||
                   open_scene_set(far, end, kind, hitbox, &size, problems)
               ? end
               : NO_NODE;
}

bool scenes_link(SceneSet set, SceneLink link, const char *name, Problems *problems) {
    Reach reach = reach_begin(set, "Link");
    open_scene_begin(link.scene, reach.label);
    vec_push(reach.all, (Reached){link.scene, true, {0}});
    OpenScene *far = reach_far_scene(&reach, link);
    if (!far) {
        problems_error(problems, (Place){0}, "choose its %s first", link.field->info->node_in);
        return reach_end(&reach, false);
    }
    uint32_t end = name ? 1 : add_end(link, far, problems);
    while (name && end < open_scene_count(far) &&
           !(can_end_at(link, far, end) && g_str_equal(open_scene_name(far, end), name))) {
        end++;
    }
    bool is_found = end < open_scene_count(far);
    return reach_end(&reach, (name || is_found) &&
                                 set_text(link.scene, link.node, link.type, link.field,
                                          name ? name : open_scene_name(far, end), problems) &&
                                 (!is_found || lead_back(link, far, end, problems)));
}
