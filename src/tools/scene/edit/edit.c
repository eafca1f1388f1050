// An edit as a row of steps, and the adding and removing of nodes.
#include "tools/scene/edit/editing.h"
#include "tools/scene/write/write_flat.h"
#include "tools/scene/write/write_xml.h"

// What a node of a user's kind runs as without it: the nearest built-in kind.
static const char *base_kind(const Type *kind) {
    kind = type_built_in_base(kind);
    return kind->name;
}

// The node that a new one is to look like: the parent's last child of that kind, or else of any.
static const DocNode *neighbour(const Editing *editing, const Type *kind) {
    const DocNode *alike = NULL, *last = NULL;
    VEC_EACH (editing->node->children, child) {
        const char *name = child->list_kind ? child->list_kind : child->kind.text;
        alike = name && text_same_name(name, kind->name) ? child : alike;
        last = child;
    }
    if (alike || last) {
        return alike ? alike : last;
    }
    return editing->edit->node ? editing->node : NULL;
}

// The kind whose list takes a new node in a flat file.
static const Type *listed_as(const Editing *editing) {
    const Type *kind = editing->edit->type;
    const char *parent_kind = editing->node->kind.text;
    const Type *parent = parent_kind ? type_as_written(parent_kind) : NULL;
    bool has_list = kind->list && types_find_list(types_current(), kind->list) == kind &&
                    !(parent && type_field(parent, kind->list, false));
    return has_list && !editing->edit->component ? kind : type_by_name("LtNode");
}

static Draft *draft_node(Editing *editing, const Type *listed) {
    const Edit *edit = editing->edit;
    Rewriter *rewriter = editing->rewriter;
    SyntaxKind text = editing->is_xml ? SYNTAX_TEXT : SYNTAX_STRING;
    Draft *node = editing->is_xml ? draft_new(rewriter, SYNTAX_ELEMENT, "node", NULL)
                                  : draft_new(rewriter, SYNTAX_TABLE, NULL, NULL);
    const DocNode *beside = neighbour(editing, listed ? listed : edit->type);
    node->like = beside ? beside->source : NULL;
    if (edit->component) {
        draft_add(node, draft_new(rewriter, text, "component", edit->component));
    } else if (!listed || listed != edit->type) {
        draft_add(node, draft_new(rewriter, text, "kind", edit->type->name));
    }
    if (editing->is_xml && !edit->component && !edit->type->built_in) {
        draft_add(node, draft_new(rewriter, text, "baseKind", base_kind(edit->type)));
    }
    for (uint32_t i = 0; i < edit->count; i++) {
        if (!editing_draft(editing, node, &edit->values[i], beside)) {
            return NULL;
        }
    }
    return node;
}

static void add_to_list(const Editing *editing, const char *key, Draft *node) {
    Rewriter *rewriter = editing->rewriter;
    const Syntax *list = syntax_get(editing->node->source, key);
    if (list) {
        flat_add(rewriter, list, node);
        return;
    }
    Draft *fresh = draft_add(draft_new(rewriter, SYNTAX_ARRAY, key, NULL), node);
    fresh->wants_headers = rewriter->tree->language == LANGUAGE_TOML &&
                           (!node->like || flat_form(rewriter, node->like) != FORM_ONE_PIECE);
    flat_add(rewriter, editing->node->source, fresh);
}

static bool add_node(Editing *editing, uint32_t *added) {
    const Edit *edit = editing->edit;
    const Type *listed = editing->is_xml ? NULL : listed_as(editing);
    if (listed && !editing_prepare_list(editing, listed->list)) {
        return false;
    }
    Draft *draft = draft_node(editing, listed);
    if (!draft) {
        return false;
    }
    if (listed) {
        add_to_list(editing, listed->list, draft);
    } else {
        xml_add_element(editing->rewriter, editing->node->source, draft);
    }
    // Its place among the children: after all that start before the new text does.
    uint32_t index = 0;
    const Splice *splice = &editing->rewriter->splices.items[editing->rewriter->splices.count - 1];
    VEC_EACH (editing->node->children, child) {
        index += rewriter_start(editing->rewriter, child->source) < splice->start;
    }
    if (!editing_commit_nodes(editing, 1)) {
        return false;
    }
    const DocNode *child = &editing->node->children.items[index];
    bool is_whole = edit->component ? child->component.text != NULL
                                    : text_same_name(child->kind.text, edit->type->name);
    for (uint32_t i = 0; i < edit->count; i++) {
        is_whole &= editing_is_written(editing, child, edit->values[i].field);
    }
    *added = document_number(editing->document, child);
    return is_whole || editing_refuse(editing,
                                      "a field of %s has a name that means something else in this "
                                      "file; give it another .name, or give the kind a .list",
                                      edit->type->name);
}

static bool remove_node(Editing *editing) {
    if (editing->edit->node == 0) {
        return editing_refuse(editing, "the top node cannot be removed; delete the file instead");
    }
    (editing->is_xml ? xml_remove : flat_remove)(editing->rewriter, editing->node->source);
    return editing_commit_nodes(editing, -(int64_t)document_count(editing->node));
}

void editing_add_base_kind(Editing *editing) {
    const DocNode *node = editing->node;
    const Type *kind = node->kind.text ? type_as_written(node->kind.text) : NULL;
    if (editing->is_xml && kind && !kind->built_in && !kind->is_script && !node->base_kind.text &&
        !node->component.text) {
        xml_add_attribute(editing->rewriter, node->source, syntax_get(node->source, "kind"),
                          "baseKind", base_kind(kind));
    }
}

static bool run(Editing *editing, GBytes *before, uint32_t *added) {
    const Edit *edit = editing->edit;
    if (!editing->node) {
        return editing_refuse(editing, "the file has no such node; choose another");
    }
    bool ok = true;
    for (uint32_t i = 0; ok && edit->action != EDIT_UNSET && i < edit->count; i++) {
        ok = editing_check(editing, &edit->values[i]);
    }
    if (!ok || edit->action == EDIT_REMOVE) {
        return ok && remove_node(editing);
    }
    if (edit->action == EDIT_ADD) {
        return add_node(editing, added);
    }
    ok = edit->action == EDIT_UNSET || !edit->type->is_script || editing_add_script(editing);
    for (uint32_t i = 0; ok && i < edit->count; i++) {
        ok = edit->action == EDIT_SET ? editing_set(editing, &edit->values[i])
                                      : editing_unset(editing, edit->values[i].field);
    }
    if (ok && editing->document->syntax->source != before) {
        editing_add_base_kind(editing);
    }
    return ok && editing_commit(editing);
}

bool document_edit(Document *document, const Edit *edit, uint32_t *added, Problems *problems) {
    g_autoptr(GBytes) before = g_bytes_ref(document->syntax->source);
    Editing editing = {document,
                       edit,
                       problems,
                       rewriter_open(document->syntax),
                       document_node(document, edit->node),
                       document->syntax->language == LANGUAGE_XML};
    uint32_t unwanted = 0;
    bool ok = run(&editing, before, added ? added : &unwanted);
    rewriter_free(editing.rewriter);
    if (!ok && document->syntax->source != before) {
        document_set_source(document, before, problems);
    }
    return ok;
}
