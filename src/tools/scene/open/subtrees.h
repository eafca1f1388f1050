// Nodes on their way to another place, and the refs that must survive the journey.
#pragma once

#include "tools/scene/edit/edit_tree.h"
#include "tools/scene/open/open_scene_parts.h"

// A ref that the file writes, and where it leads. Its texts are interned.
typedef struct {
    uint32_t from;
    const char *script; // "" for a field of the node's kind.
    const char *field;
    bool is_built_in;
    uint32_t item; // Of a list.
    Destination to;
} NodeRef;

typedef VEC(NodeRef) NodeRefs;

// refs.c
NodeRefs open_scene_refs(const OpenScene *scene);
const Field *open_scene_ref_field(const OpenScene *scene, const NodeRef *ref,
                                  const Type **type); // Or NULL.
void open_scene_renumber_refs(NodeRefs *refs,
                              const uint32_t *renumbered); // Drops those of NO_NODE.

// Rewrites the refs that no longer lead where they did. If `may_name`, a node that no path can tell
// from a sibling gets a name of its own.
bool open_scene_mend_refs(OpenScene *scene, const NodeRefs *refs, bool may_name,
                          Problems *problems);

typedef struct {
    const OpenScene *scene;
    uint32_t node;   // That has been renamed.
    const char *old; // Interned.
} Renaming;
// Within a gesture: rewrites the fields that named it by `.node_in`.
bool open_scene_follow_name(OpenScene *scene, const Renaming *renaming, Problems *problems);
bool open_scene_write_name(OpenScene *scene, uint32_t node, const char *name, Problems *problems);

// A node in a fragment. Its address outlasts a change in the order of lists.
typedef struct {
    uint32_t fragment, number;
    guint64 address;
} CopiedNode;

typedef struct {
    VEC(Fragment *) fragments;
    VEC(CopiedNode) nodes; // In the order of their numbers, in the open scene that they came from.
} Subtrees;

// subtrees.c
Subtrees subtrees_take(const OpenScene *scene, const Numbers *tops);
void subtrees_free(Subtrees *subtrees);
uint32_t subtrees_find(const Subtrees *subtrees,
                       uint32_t number); // Its place among the copied nodes, or NO_NODE.

// Each copied node's number, now that the fragments are the nodes `tops` of an open scene; or
// NO_NODE.
Numbers subtrees_locate(const Subtrees *subtrees, const OpenScene *scene, const Numbers *tops);

typedef struct {
    Numbers tops;       // For each fragment.
    Numbers nodes;      // For each copied node.
    Numbers renumbered; // For each node that was there.
} Inserted;

// Within a gesture. `spots` gives a parent and a place for each fragment.
bool subtrees_put(const Subtrees *subtrees, OpenScene *scene, Insertion *spots, Inserted *inserted,
                  Problems *problems);

// The same with one spot for all, after removing the nodes `leaving`, which may be NULL.
bool subtrees_put_instead(const Subtrees *subtrees, OpenScene *scene, const Numbers *leaving,
                          uint32_t parent, uint32_t before, Inserted *inserted, Problems *problems);
void inserted_free(Inserted *inserted);

// convert_fragments.c. Both give NULL after adding an error. The first goes between XML and a flat
// language, for which all of the fragment must be known. The second gives what an EDIT_ADD writes.
Fragment *open_scene_convert(OpenScene *scene, const Fragment *fragment, Language language,
                             Problems *problems);
Fragment *open_scene_clip_new(const OpenScene *scene, const Edit *edit, Problems *problems);

// Adds a field's value to `values`, if the node itself gives it.
void open_scene_add_written(const Row *row, const Type *type, const Field *field, EditValue *values,
                            uint32_t *count);

// tree.c: the selected tops. Adds an error, which says what cannot be `done`, if there are
// none.
Numbers open_scene_tops_for(const OpenScene *scene, const char *done, Problems *problems);
