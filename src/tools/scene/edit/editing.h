// What the parts of document_edit share.
#pragma once

#include "tools/scene/edit/edit.h"
#include "tools/scene/write/draft.h"

typedef struct {
    Document *document; // As the steps so far have left it.
    const Edit *edit;
    Problems *problems;
    Rewriter *rewriter;  // Of the document as it is now.
    const DocNode *node; // The edit's.
    bool is_xml;
} Editing;

// editing.c. Makes the rewriter's splices, and starts a new rewriter. Drafts and pointers go stale.
bool editing_commit(Editing *editing);
bool editing_commit_nodes(Editing *editing, int64_t more); // It is to hold that many nodes more.
bool editing_refuse(const Editing *editing, const char *format, ...) LT_PRINTF(2); // Gives false.

// Makes sure that a list's key, if the node has it, holds an array.
bool editing_prepare_list(Editing *editing, const char *key);

// edit.c. An XML node of a user's kind says what to run as, should the code lose that kind. No
// commit.
void editing_add_base_kind(Editing *editing);

// edit_values.c
bool editing_check(Editing *editing, const EditValue *value);
bool editing_set(Editing *editing, const EditValue *value);
bool editing_unset(Editing *editing, const Field *field);
bool editing_add_script(Editing *editing); // Unless the node has it.

// These make splices within the node alone, and no commit. False unless that is sure to do it all.
bool editing_set_at_once(Editing *editing, const EditValue *value);
bool editing_unset_at_once(Editing *editing, const Field *field);

// Adds a value that has been checked to the draft of a node or script, as `beside` would write it.
bool editing_draft(Editing *editing, Draft *holder, const EditValue *value, const DocNode *beside);

// Whether the node, or the edit's script on it, gives the field.
bool editing_is_written(const Editing *editing, const DocNode *node, const Field *field);

// edit_style.c: what the file does elsewhere. Each looks at `beside` first, which may be NULL.
bool style_writes_point(const Editing *editing, const DocNode *beside, const char *key);
const char *style_position_key(const Editing *editing, const DocNode *beside); // Or "x".
