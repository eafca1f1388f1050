// Edits to any text that reads cleanly: what is saved reads again, and undo restores each byte.
#include "fuzz/fuzz.h"

#include "tools/scene/edit/edit.h"
#include "tools/scene/store/transaction.h"

static void edit_once(Document *document, GRand *dice, Problems *problems) {
    const Type *type = types_find(types_current(), "Node");
    EditValue values[] = {
        {&key_name, {VALUE_TEXT, .text = text_intern("é <\"a\">")}},
        {type_field(type, "position", true), {VALUE_VECTOR, .parts = {1.5F, -2, NAN}}},
        {type_field(type, "visible", true), {VALUE_BOOL, .boolean = false}},
    };
    uint32_t count = document_count(&document->root);
    Edit edit = {g_rand_int(dice) % (EDIT_REMOVE + 1), g_rand_int(dice) % count, type,
                 .values = &values[g_rand_int(dice) % COUNT_OF(values)], .count = 1};
    edit.action = edit.action == EDIT_REMOVE && !edit.node ? EDIT_ADD : edit.action;
    g_autoptr(GBytes) before = g_bytes_ref(document->syntax->source);
    if (!document_edit(document, &edit, NULL, problems)) {
        g_assert_true(problems->errors && g_bytes_equal(before, document->syntax->source));
    } else if (edit.action == EDIT_SET) { // The same again changes nothing.
        g_autoptr(GBytes) once = g_bytes_ref(document->syntax->source);
        document_edit(document, &edit, NULL, problems);
        g_assert_true(g_bytes_equal(once, document->syntax->source));
        g_assert_cmpuint(document_count(&document->root), ==, count);
    }
    problems_free(problems);
}

static void edit_as(const char *name, GBytes *input) {
    Problems problems = {0};
    DocumentRole role = {.flat_kind = fuzz_live->project->root_kind};
    g_autoptr(Document) trial = document_parse(name, input, role, &problems);
    bool is_clean = trial && !problems.errors;
    problems_free(&problems);
    if (!is_clean) {
        return;
    }
    const char *path = fuzz_write(name, input);
    g_autoptr(Transaction) transaction = transaction_new();
    g_auto(UndoStack) steps = {0};
    UndoStack *stack = &steps;
    g_autoptr(GRand) dice = g_rand_new_with_seed(g_bytes_hash(input));
    Document *document = transaction_open(transaction, path, role, &problems);
    g_assert_nonnull(document);
    for (int i = 0; i < 4; i++) {
        edit_once(document, dice, &problems);
    }
    g_assert_true(
        transaction_commit(transaction, fuzz_live->project->folder, stack, "edit", &problems));
    g_autoptr(Document) saved = document_read(path, role, &problems);
    g_assert_true(saved && !problems.errors);
    g_assert_true(!stack->done ||
                  transaction_undo_or_redo(fuzz_live->project->folder, stack, false, &problems));
    g_autoptr(Document) undone = document_read(path, role, &problems);
    g_assert_true(undone && g_bytes_equal(undone->syntax->source, input));
    problems_free(&problems);
}

void fuzz_edit(GBytes *input) {
    edit_as("input.xml", input);
    edit_as("input.toml", input);
    edit_as("input.sjson", input);
}
