#include "tools/scene/edit/edit_batch.h"

#include "tools/scene/edit/editing.h"

struct EditBatch {
    Document *document;
    Rewriter *rewriter;
    GHashTable *nodes;
};

EditBatch *edit_batch_new(Document *document) {
    EditBatch *batch = g_new(EditBatch, 1);
    *batch = (EditBatch){document, rewriter_open(document->syntax), g_hash_table_new(NULL, NULL)};
    return batch;
}

bool edit_batch_add(EditBatch *batch, const DocNode *node, const Edit *edit) {
    SCOPED_PROBLEMS ignored = {0};
    Editing editing = {batch->document, edit, &ignored,
                       batch->rewriter, node, batch->document->syntax->language == LANGUAGE_XML};
    uint32_t before = batch->rewriter->splices.count;
    bool ok = edit->action == EDIT_SET ? editing_check(&editing, edit->values) &&
                                             editing_set_at_once(&editing, edit->values)
                                       : editing_unset_at_once(&editing, edit->values->field);
    if (!ok) {
        batch->rewriter->splices.count = before;
    } else if (batch->rewriter->splices.count > before) {
        editing_add_base_kind(&editing);
        g_hash_table_add(batch->nodes, (void *)node);
    }
    return ok;
}

bool edit_batch_has(const EditBatch *batch, const DocNode *node) {
    return batch && g_hash_table_contains(batch->nodes, node);
}

void edit_batch_finish(EditBatch *batch) {
    if (batch->rewriter->splices.count) {
        g_autoptr(GBytes) source = rewriter_result(batch->rewriter);
        SCOPED_PROBLEMS problems = {0};
        document_set_source(batch->document, source, &problems);
        problems_report(&problems);
    }
    rewriter_free(batch->rewriter);
    g_hash_table_unref(batch->nodes);
    g_free(batch);
}
