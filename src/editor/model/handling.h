// Moving, turning and scaling the selection. Until it is finished only the preview shows it, so the
// document holds nothing but whole edits, and giving up needs no undo.
#pragma once

#include "editor/model/preview.h"

typedef enum { HANDLE_MOVE, HANDLE_ROTATE, HANDLE_SCALE } HandleKind;

typedef struct {
    HandleKind kind;
    Sheet *sheet;
    Preview *preview;
    VEC(struct Held) held;
} Handling;

// Takes the selected nodes that no other selected node holds. False if there are none.
bool handling_begin(Handling *handling, HandleKind kind, Sheet *sheet, Preview *preview);

// From how they were at the beginning: a way in the world, degrees in x, or two factors.
void handling_show(Handling *handling, Point amount);

// Each ends it. The first makes what was last shown one step of undo.
bool handling_finish(Handling *handling, Problems *problems);
void handling_cancel(Handling *handling);

// As sheet_move, but the nodes stay where they are in the world.
bool move_in_tree(Sheet *sheet, Preview *preview, uint32_t parent, uint32_t before,
                  Problems *problems);

// Adds a palette item at a place in the world, leaving out what its kind chooses by itself.
uint32_t place_item(Sheet *sheet, const PreviewFrame *frame, const PaletteItem *item, Point at,
                    Problems *problems);
