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

static void gather(const Sheet *sheet, uint32_t node, const Type *type, Links *links) {
    VEC_EACH (type->fields, field) {
        if (field->info->type_ != LT_VALUE_REF) {
            continue;
        }
        ValueSource source = FROM_DEFAULT;
        Value value = sheet_value(sheet, node, type, field, &source);
        const Value *path = NULL;
        for (uint32_t i = 0; source == FROM_SHEET && (path = item_of(&value, i)); i++) {
            Destination to = sheet_follow(sheet, node, path->text);
            if (to.node != NO_NODE) {
                vec_push(*links,
                         (Link){node, type->is_script ? type->name : "",
                                text_intern(field->info->name), field->owner->built_in, i, to});
            }
        }
        value_free(&value);
    }
}

Links sheet_links(const Sheet *sheet) {
    Links links = {0};
    for (uint32_t node = 0; node < sheet->rows.count; node++) {
        const DocNode *written = sheet_node(sheet, node);
        gather(sheet, node, sheet_kind(sheet, node), &links);
        VEC_EACH (written->scripts, script) {
            const Type *type = types_find_written(types_current(), script->name);
            if (type && type->is_script) {
                gather(sheet, node, type, &links);
            }
        }
    }
    return links;
}

const Field *sheet_link_field(const Sheet *sheet, const Link *link, const Type **type) {
    *type =
        *link->script ? types_find(types_current(), link->script) : sheet_kind(sheet, link->from);
    const Field *field = *type ? type_field(*type, link->field, link->is_built_in) : NULL;
    return field && field->info->type_ == LT_VALUE_REF ? field : NULL;
}

void sheet_renumber_links(Links *links, const uint32_t *renumbered) {
    VEC_EACH (*links, link) {
        link->from = renumbered[link->from];
        link->to.node = renumbered[link->to.node];
    }
    vec_filter(*links, link, link->from != NO_NODE && link->to.node != NO_NODE);
}

static bool is_broken(const Sheet *sheet, const Link *link) {
    const Type *type = NULL;
    const Field *field = sheet_link_field(sheet, link, &type);
    Value value = field ? sheet_value(sheet, link->from, type, field, NULL) : (Value){0};
    const Value *path = field ? item_of(&value, link->item) : NULL;
    bool broken = path && !sheet_leads_to(sheet, link->from, path->text, link->to);
    value_free(&value);
    return broken;
}

static bool can_mend(const Sheet *sheet, const Link *link) {
    return sheet_leads_to(sheet, link->from, sheet_path_for(sheet, link->from, link->to), link->to);
}

bool sheet_write_name(Sheet *sheet, uint32_t node, const char *name, Problems *problems) {
    sheet->untold |= SHEET_TREE;
    return sheet_write(sheet, node, sheet_kind(sheet, node),
                       (EditValue){&key_name, {VALUE_TEXT, .text = text_intern(name)}}, problems);
}

// Names the lowest node on the way to each link's end that has a namesake. False after an error.
static bool name_twins(Sheet *sheet, const Links *links, bool *any, Problems *problems) {
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL),
                          twins = g_hash_table_new(NULL, NULL);
    Numbers nodes = {0};
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    VEC_EACH (*links, link) {
        uint32_t node = is_broken(sheet, link) && !can_mend(sheet, link) ? link->to.node : 0;
        while (node &&
               sheet_count_named(sheet, sheet_parent(sheet, node), sheet_name(sheet, node)) < 2) {
            node = sheet_parent(sheet, node);
        }
        if (node && g_hash_table_add(twins, GUINT_TO_POINTER(node))) {
            vec_push(nodes, node);
            g_ptr_array_add(
                names, (char *)sheet_unused_name(sheet, NO_NODE, sheet_name(sheet, node), taken));
        }
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < nodes.count; i++) {
        ok = sheet_write_name(sheet, nodes.items[i], names->pdata[i], problems);
    }
    sheet_settle(sheet);
    *any = nodes.count > 0;
    vec_free(nodes);
    return ok;
}

static bool mend(Sheet *sheet, const Link *link, Problems *problems) {
    if (!can_mend(sheet, link)) {
        return sheet_refuse(sheet, link->from, problems,
                            "'%s' of '%s' could no longer tell '%s' from another node; give that "
                            "a name of its own",
                            link->field, sheet_name(sheet, link->from),
                            sheet_name(sheet, link->to.node));
    }
    const Type *type = NULL;
    const Field *field = sheet_link_field(sheet, link, &type);
    EditValue edit = {field, sheet_value(sheet, link->from, type, field, NULL)};
    item_of(&edit.value, link->item)->text = sheet_path_for(sheet, link->from, link->to);
    bool ok = sheet_write(sheet, link->from, type, edit, problems);
    value_free(&edit.value);
    return ok;
}

bool sheet_mend_links(Sheet *sheet, const Links *links, bool may_name, Problems *problems) {
    sheet_settle(sheet);
    bool ok = true;
    for (bool again = may_name; ok && again;) {
        ok = name_twins(sheet, links, &again, problems);
    }
    VEC_EACH (*links, link) {
        ok = ok && (!is_broken(sheet, link) || mend(sheet, link, problems));
    }
    return ok;
}

// Renaming.

// Whether a field that names a node of this scene leads to `node`, which was called `old`. It leads
// to the first node of that name that suits it.
static bool named_it(const Sheet *sheet, uint32_t from, const Type *type, const Field *field,
                     uint32_t node, const char *old) {
    if (!field->info->node_in || sheet_value(sheet, from, type, field, NULL).text != old) {
        return false;
    }
    const char *scene =
        sheet_value(sheet, from, type, type_scene_field(type, field->info), NULL).text;
    scene = syntax_spelling_of(scene, &(Spelling){0}) ? listing_name(scene) : scene;
    uint32_t first = 0;
    while (first < node && !(sheet_name(sheet, first) == old &&
                             kind_suits_field(sheet_kind(sheet, first), field->info))) {
        first++;
    }
    return first == node && kind_suits_field(sheet_kind(sheet, node), field->info) &&
           text_same_name(scene, listing_name(sheet->path));
}

static bool follow_name(Sheet *sheet, uint32_t node, const char *old, Problems *problems) {
    Value name = {VALUE_TEXT, .text = sheet_name(sheet, node)};
    bool ok = true;
    for (uint32_t from = 0; ok && from < sheet->rows.count; from++) {
        SheetScripts parts = sheet_scripts(sheet, from);
        vec_push(parts, (SheetScript){.type = sheet_kind(sheet, from)});
        vec_filter(parts, part, part->type);
        VEC_EACH (parts, part) {
            VEC_EACH (part->type->fields, field) {
                ok = ok &&
                     (!named_it(sheet, from, part->type, field, node, old) ||
                      sheet_write(sheet, from, part->type, (EditValue){field, name}, problems));
            }
        }
        vec_free(parts);
    }
    return ok;
}

bool sheet_rename(Sheet *sheet, uint32_t node, const char *name, Problems *problems) {
    if (!sheet_check_node(sheet, node, problems)) {
        return false;
    }
    if (strchr(name, '/') || g_str_equal(name, ".") || g_str_equal(name, "..")) {
        return sheet_refuse(sheet, node, problems,
                            "'%s' would be read as a path; give a name with no '/'", name);
    }
    const char *old = sheet_name(sheet, node);
    if (g_str_equal(old, name)) {
        return true;
    }
    sheet_begin(sheet, "Rename");
    Links links = sheet_links(sheet);

    Edit unset = {EDIT_UNSET, node, sheet_kind(sheet, node),
                  .values = &(EditValue){.field = &key_name}, .count = 1};
    bool ok = (*name ? sheet_write_name(sheet, node, name, problems)
                     : sheet_edit(sheet, &unset, NULL, problems)) &&
              sheet_mend_links(sheet, &links, false, problems) &&
              follow_name(sheet, node, old, problems);
    sheet->untold |= SHEET_TREE;
    vec_free(links);
    return sheet_finish(sheet, ok);
}
