#include "tools/scene/edit/edit_batch.h"

#include "tools/scene/edit/editing.h"

struct EditBatch {
    Document *document;
    Page *page;
    GHashTable *nodes;
};

EditBatch *edit_batch_new(Document *document) {
    EditBatch *batch = g_new(EditBatch, 1);
    *batch = (EditBatch){document, page_open(document->syntax), g_hash_table_new(NULL, NULL)};
    return batch;
}

bool edit_batch_add(EditBatch *batch, const DocNode *node, const Edit *edit) {
    Problems ignored = {0};
    Editing editing = {batch->document, edit, &ignored,
                       batch->page,     node, batch->document->syntax->spelling == SPELLING_XML};
    uint32_t before = batch->page->splices.count;
    bool ok = edit->action == EDIT_SET ? editing_check(&editing, edit->values) &&
                                             editing_set_at_once(&editing, edit->values)
                                       : editing_unset_at_once(&editing, edit->values->field);
    problems_free(&ignored);
    if (!ok) {
        batch->page->splices.count = before;
    } else if (batch->page->splices.count > before) {
        editing_add_base_kind(&editing);
        g_hash_table_add(batch->nodes, (void *)node);
    }
    return ok;
}

bool edit_batch_has(const EditBatch *batch, const DocNode *node) {
    return batch && g_hash_table_contains(batch->nodes, node);
}

void edit_batch_finish(EditBatch *batch) {
    if (batch->page->splices.count) {
        g_autoptr(GBytes) source = page_result(batch->page);
        Problems problems = {0};
        document_set_source(batch->document, source, &problems);
        problems_report(&problems);
        problems_free(&problems);
    }
    page_free(batch->page);
    g_hash_table_unref(batch->nodes);
    g_free(batch);
}
