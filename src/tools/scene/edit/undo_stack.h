// The steps that can be undone and redone, in the editor and in the console alike. An edit only
// ever changes a file's text, so a step is the text that it replaced, and undo is exact to the
// byte.
#pragma once

#include "runtime/base/vec.h"

#include <glib.h>
#include <stdbool.h>

typedef struct {
    const char *path; // Interned.
    size_t at;
    GBytes *removed, *inserted; // NULL stands for no file.
} TextChange;

// A node of one text, which can be found again even if other types number it differently.
typedef struct {
    uint32_t number, byte, depth;
} Mark;

typedef VEC(Mark) Marks;

typedef struct {
    const char *label; // Interned.
    VEC(TextChange) changes;
    Marks before, after; // The selections.
    bool changes_tree;
    uint32_t serial; // Later steps have higher ones, in all stacks. Those of a group share theirs.
} UndoStep;

typedef struct {
    VEC(UndoStep) steps;
    uint32_t done; // The steps from here on have been undone.
} UndoStack;

// Takes the step, which has been done, and forgets those that could be redone.
void undo_stack_push(UndoStack *stack, UndoStep step);
void undo_stack_forget_undone(UndoStack *stack);
void undo_stack_clear(UndoStack *stack);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(UndoStack, undo_stack_clear)

// The steps that are pushed from one of these to the other, on any stacks, are undone together.
// The first gives their serial. Groups may nest.
uint32_t undo_group_begin(void);
void undo_group_end(void);

// The step that undoing, or else redoing, would take; or NULL.
UndoStep *undo_stack_peek(const UndoStack *stack, bool redo);
void undo_stack_move(UndoStack *stack, bool redo); // Past that step, once it has been applied.

void undo_step_free(UndoStep *step);

// The shortest single change that makes one text into another.
TextChange text_change_between(const char *path, GBytes *before, GBytes *after);
GBytes *text_change_apply(const TextChange *change, GBytes *text, bool redo);
