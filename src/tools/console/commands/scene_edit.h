// What the commands that edit scene files share. A function that gives false or NULL has already
// reported the error.
#pragma once

#include "tools/console/console_parts.h"
#include "tools/scene/edit/edit.h"
#include "tools/scene/store/transaction.h"

// A scene's file as a command is editing it, and what that file said before the command.
typedef struct {
    Document *document;
    const Blueprint *blueprint;
    bool is_new; // It has no data file yet.
} EditedScene;

// Opens a scene as it is on disk now, by the name that `from` would give it. One with errors is
// refused.
bool scene_open(Console *console, Transaction *transaction, const char *name, const Blueprint *from,
                EditedScene *scene);

// The same for the running scene, after bringing the game up to date with its file.
bool scene_open_running(Console *console, Transaction *transaction, EditedScene *scene);

// Where a blueprint's node is written in the scene's own file; NULL, failing nothing, if it is
// inside a component.
const DocNode *scene_written(const EditedScene *scene, const BlueprintNode *node);

// Makes an edit to one of the scene's nodes, filling in `edit.node`.
bool scene_edit(Console *console, const EditedScene *scene, const BlueprintNode *node, Edit edit);

// Validates what has been edited, saves it as one undo step, and applies it to the running game.
bool scene_save(Console *console, const Transaction *transaction, const char *label);

// placement.c: the position under `parent` of the click, or else of the player, for a node like
// `model`. In 3D it is to the millimetre; in 2D it has a z only if the model's is not that already.
// A click that lands nowhere leaves `place` waiting for another.
bool spot_find(Console *console, NodeIndex parent, const BlueprintNode *model, EditValue *position);
float spot_written(const BlueprintNode *node, int part); // The x, y or z that its file gives it.
const char *spot_text(const EditValue *position);

// command_entity.c. The second only checks the type and the values.
void command_entity(Console *console, const char *const *words);
bool entity_check(Console *console, const char *const *words);

void command_undo(Console *console, const char *const *words);
void command_redo(Console *console, const char *const *words);

void command_keep(Console *console, const char *const *words); // command_keep.c

// command_keep.c: replies with the values that `keep` would write, and writes none.
void keep_list_changes(Console *console, LtRef ref);

// commands_door.c
void command_door(Console *console, const char *const *words);
void command_link(Console *console, const char *const *words);
bool check_door_name(Console *console, const Blueprint *scene, const char *name);
