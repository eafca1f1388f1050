#include "tools/scene/edit/undo_stack.h"
#include "tools/syntax/text_difference.h"

#include <assert.h>

void undo_step_free(UndoStep *step) {
    VEC_EACH (step->changes, change) {
        g_bytes_unref(change->removed);
        g_bytes_unref(change->inserted);
    }
    vec_free(step->changes);
    vec_free(step->before);
    vec_free(step->after);
}

void undo_stack_forget_undone(UndoStack *stack) {
    while (stack->steps.count > stack->done) {
        undo_step_free(&stack->steps.items[--stack->steps.count]);
    }
}

static uint32_t last_serial, open_groups;

uint32_t undo_group_begin(void) {
    return open_groups++ ? last_serial : ++last_serial;
}

void undo_group_end(void) {
    open_groups--;
}

void undo_stack_push(UndoStack *stack, UndoStep step) {
    step.serial = open_groups ? last_serial : ++last_serial;
    undo_stack_forget_undone(stack);
    vec_push(stack->steps, step);
    stack->done++;
}

void undo_stack_clear(UndoStack *stack) {
    stack->done = 0;
    undo_stack_forget_undone(stack);
    vec_free(stack->steps);
}

UndoStep *undo_stack_peek(const UndoStack *stack, bool redo) {
    return stack->done == (redo ? stack->steps.count : 0)
               ? NULL
               : &stack->steps.items[stack->done - !redo];
}

void undo_stack_move(UndoStack *stack, bool redo) {
    assert(undo_stack_peek(stack, redo));
    stack->done += redo ? 1 : -1;
}

TextChange text_change_between(const char *path, GBytes *before, GBytes *after) {
    const char *old = g_bytes_get_data(before, NULL), *new = g_bytes_get_data(after, NULL);
    TextDifference difference = text_difference(before, after);
    size_t at = difference.start;
    return (TextChange){path, .at = at,
                        .removed = g_bytes_new(old ? old + at : NULL, difference.old_end - at),
                        .inserted = g_bytes_new(new ? new + at : NULL, difference.new_end - at)};
}

GBytes *text_change_apply(const TextChange *change, GBytes *text, bool redo) {
    GBytes *out = redo ? change->removed : change->inserted,
           *in = redo ? change->inserted : change->removed;
    size_t at = change->at;
    assert(at + g_bytes_get_size(out) <= g_bytes_get_size(text));
    size_t size = 0, in_size = 0, past = at + g_bytes_get_size(out);
    const char *bytes = g_bytes_get_data(text, &size), *added = g_bytes_get_data(in, &in_size);
    GString *result = g_string_sized_new(size + in_size);
    g_string_append_len(result, bytes, at);
    g_string_append_len(result, added, in_size);
    if (past < size) {
        g_string_append_len(result, bytes + past, size - past);
    }
    return g_string_free_to_bytes(result);
}
