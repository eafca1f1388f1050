// The steps that every edit is made of.
#include "tools/scene/edit/editing.h"

#include "tools/scene/write/write_flat.h"

bool editing_refuse(const Editing *editing, const char *format, ...) {
    Place place =
        editing->node ? editing->node->place : (Place){.file = editing->document->syntax->file};
    WITH_ARGS(format, problems_add(editing->problems, place, true, format, args));
    return false;
}

bool editing_commit_nodes(Editing *editing, int64_t more) {
    Document *document = editing->document;
    if (!editing->rewriter->splices.count) {
        return true;
    }
    int64_t expected = document_count(&document->root) + more;
    Place place = editing->node->place;
    g_autoptr(GBytes) source = rewriter_result(editing->rewriter);
    Problems found = {0};
    if (!document_set_source(document, source, &found)) {
        editing_refuse(editing, "after this edit the file could not be read (%s)",
                       found.list.items[found.list.count - 1].message);
        problems_free(&found);
        return false;
    }
    rewriter_free(editing->rewriter);
    editing->rewriter = rewriter_open(document->syntax);
    editing->node = document_node(document, editing->edit->node);
    if (document_count(&document->root) != expected) {
        problems_error(editing->problems, place,
                       "this edit would change which nodes the file holds; write the node as a "
                       "table of its own, and give no field the name of a list");
        return false;
    }
    return true;
}

bool editing_commit(Editing *editing) {
    return editing_commit_nodes(editing, 0);
}

bool editing_prepare_list(Editing *editing, const char *key) {
    const Syntax *list = syntax_get(editing->node->source, key);
    if (list && list->kind != SYNTAX_ARRAY && !flat_make_list(editing->rewriter, list)) {
        return editing_refuse(editing,
                              "'%s' on line %d is one table with no header, and cannot become a "
                              "list; write it under [[%s]]",
                              list->key, list->key_place.line, list->key);
    }
    return editing_commit(editing);
}
