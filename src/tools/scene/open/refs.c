// Keeping refs on their nodes through a change to the tree, and renaming.
#include "tools/scene/open/subtrees.h"

#include "tools/project/listing.h"

#include <string.h>

static Value *item_of(Value *value, uint32_t item) {
    if (value->kind != VALUE_LIST) {
        return item ? NULL : value;
    }
    return item < value->count ? &value->items[item] : NULL;
}

static void gather(const OpenScene *scene, uint32_t node, const Type *type, NodeRefs *refs) {
    VEC_EACH (type->fields, field) {
        if (field->info->type_ != LT_VALUE_REF) {
            continue;
        }
        ValueSource source = FROM_DEFAULT;
        SCOPED_VALUE value = open_scene_value(scene, node, type, field, &source);
        const Value *path = NULL;
        for (uint32_t i = 0; source == FROM_SCENE && (path = item_of(&value, i)); i++) {
            Destination to = open_scene_follow(scene, node, path->text);
            if (to.node != NO_NODE) {
                vec_push(*refs,
                         (NodeRef){node, type->is_script ? type->name : "",
                                   text_intern(field->info->name), field->owner->built_in, i, to});
            }
        }
    }
}

NodeRefs open_scene_refs(const OpenScene *scene) {
    NodeRefs refs = {0};
    for (uint32_t node = 0; node < scene->rows.count; node++) {
        const DocNode *written = open_scene_node(scene, node);
        gather(scene, node, open_scene_kind(scene, node), &refs);
        VEC_EACH (written->scripts, script) {
            const Type *type = type_as_written(script->name);
            if (type && type->is_script) {
                gather(scene, node, type, &refs);
            }
        }
    }
    return refs;
}

const Field *open_scene_ref_field(const OpenScene *scene, const NodeRef *ref, const Type **type) {
    *type = *ref->script ? type_by_name(ref->script) : open_scene_kind(scene, ref->from);
    const Field *field = *type ? type_field(*type, ref->field, ref->is_built_in) : NULL;
    return field && field->info->type_ == LT_VALUE_REF ? field : NULL;
}

void open_scene_renumber_refs(NodeRefs *refs, const uint32_t *renumbered) {
    VEC_EACH (*refs, ref) {
        ref->from = renumbered[ref->from];
        ref->to.node = renumbered[ref->to.node];
    }
    vec_filter(*refs, ref, ref->from != NO_NODE && ref->to.node != NO_NODE);
}

static bool is_broken(const OpenScene *scene, const NodeRef *ref) {
    const Type *type = NULL;
    const Field *field = open_scene_ref_field(scene, ref, &type);
    SCOPED_VALUE value = field ? open_scene_value(scene, ref->from, type, field, NULL) : (Value){0};
    const Value *path = field ? item_of(&value, ref->item) : NULL;
    return path && !open_scene_leads_to(scene, ref->from, path->text, ref->to);
}

static bool can_mend(const OpenScene *scene, const NodeRef *ref) {
    return open_scene_leads_to(scene, ref->from, open_scene_path_for(scene, ref->from, ref->to),
                               ref->to);
}

bool open_scene_write_name(OpenScene *scene, uint32_t node, const char *name, Problems *problems) {
    scene->pending_changes |= SCENE_TREE;
    return open_scene_write(scene, node, open_scene_kind(scene, node),
                            (EditValue){&key_name, {VALUE_TEXT, .text = text_intern(name)}},
                            problems);
}

// Names the lowest node on the way to each link's end that has a namesake. False after an error.
static bool name_twins(OpenScene *scene, const NodeRefs *refs, bool *any, Problems *problems) {
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL),
                          twins = g_hash_table_new(NULL, NULL);
    SCOPED_VEC Numbers nodes = {0};
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    VEC_EACH (*refs, ref) {
        uint32_t node = is_broken(scene, ref) && !can_mend(scene, ref) ? ref->to.node : 0;
        while (node && open_scene_count_named(scene, open_scene_parent(scene, node),
                                              open_scene_name(scene, node)) < 2) {
            node = open_scene_parent(scene, node);
        }
        if (node && g_hash_table_add(twins, GUINT_TO_POINTER(node))) {
            vec_push(nodes, node);
            g_ptr_array_add(names, (char *)open_scene_unused_name(
                                       scene, NO_NODE, open_scene_name(scene, node), taken));
        }
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < nodes.count; i++) {
        ok = open_scene_write_name(scene, nodes.items[i], names->pdata[i], problems);
    }
    open_scene_flush(scene);
    *any = nodes.count > 0;
    return ok;
}

static bool mend(OpenScene *scene, const NodeRef *ref, Problems *problems) {
    if (!can_mend(scene, ref)) {
        return open_scene_refuse(
            scene, ref->from, problems,
            "'%s' of '%s' could no longer tell '%s' from another node; give that "
            "a name of its own",
            ref->field, open_scene_name(scene, ref->from), open_scene_name(scene, ref->to.node));
    }
    const Type *type = NULL;
    const Field *field = open_scene_ref_field(scene, ref, &type);
    EditValue edit = {field, open_scene_value(scene, ref->from, type, field, NULL)};
    item_of(&edit.value, ref->item)->text = open_scene_path_for(scene, ref->from, ref->to);
    bool ok = open_scene_write(scene, ref->from, type, edit, problems);
    value_free(&edit.value);
    return ok;
}

bool open_scene_mend_refs(OpenScene *scene, const NodeRefs *refs, bool may_name,
                          Problems *problems) {
    open_scene_flush(scene);
    bool ok = true;
    for (bool again = may_name; ok && again;) {
        ok = name_twins(scene, refs, &again, problems);
    }
    VEC_EACH (*refs, ref) {
        ok = ok && (!is_broken(scene, ref) || mend(scene, ref, problems));
    }
    return ok;
}

// Renaming.

// A field that names a node of a scene leads to the first node of that name that suits it.
static bool names_it(const OpenScene *scene, uint32_t from, const Type *type, const Field *field,
                     const Renaming *renaming) {
    if (!field->info->node_in ||
        open_scene_value(scene, from, type, field, NULL).text != renaming->old) {
        return false;
    }
    const OpenScene *home = renaming->scene;
    const char *named =
        open_scene_value(scene, from, type, type_scene_field(type, field->info), NULL).text;
    uint32_t first = 0, node = renaming->node;
    while (first < node && !(open_scene_name(home, first) == renaming->old &&
                             kind_suits_field(open_scene_kind(home, first), field->info))) {
        first++;
    }
    return first == node && kind_suits_field(open_scene_kind(home, node), field->info) &&
           listing_names_scene(named, home->path);
}

bool open_scene_follow_name(OpenScene *scene, const Renaming *renaming, Problems *problems) {
    Value name = {VALUE_TEXT, .text = open_scene_name(renaming->scene, renaming->node)};
    bool ok = true;
    for (uint32_t from = 0; ok && from < scene->rows.count; from++) {
        SCOPED_VEC SceneScripts parts = open_scene_parts(scene, from);
        VEC_EACH (parts, part) {
            VEC_EACH (part->type->fields, field) {
                ok = ok && (!names_it(scene, from, part->type, field, renaming) ||
                            open_scene_write(scene, from, part->type, (EditValue){field, name},
                                             problems));
            }
        }
    }
    return ok;
}

bool open_scene_rename(OpenScene *scene, uint32_t node, const char *name, Problems *problems) {
    if (!open_scene_check_node(scene, node, problems)) {
        return false;
    }
    if (strchr(name, '/') || g_str_equal(name, ".") || g_str_equal(name, "..")) {
        return open_scene_refuse(scene, node, problems,
                                 "'%s' would be read as a path; give a name with no '/'", name);
    }
    const char *old = open_scene_name(scene, node);
    if (g_str_equal(old, name)) {
        return true;
    }
    open_scene_begin(scene, "Rename");
    SCOPED_VEC NodeRefs refs = open_scene_refs(scene);

    Edit unset = {EDIT_UNSET, node, open_scene_kind(scene, node),
                  .values = &(EditValue){.field = &key_name}, .count = 1};
    bool ok = (*name ? open_scene_write_name(scene, node, name, problems)
                     : open_scene_edit(scene, &unset, NULL, problems)) &&
              open_scene_mend_refs(scene, &refs, false, problems) &&
              open_scene_follow_name(scene, &(Renaming){scene, node, old}, problems);
    scene->pending_changes |= SCENE_TREE;
    return open_scene_finish(scene, ok);
}
