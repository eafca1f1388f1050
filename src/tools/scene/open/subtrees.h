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
} Link;

typedef VEC(Link) Links;

// refs.c
Links sheet_links(const Sheet *sheet);
const Field *sheet_link_field(const Sheet *sheet, const Link *link, const Type **type); // Or NULL.
void sheet_renumber_links(Links *links, const uint32_t *renumbered); // Drops those of NO_NODE.

// Rewrites the refs that no longer lead where they did. If `may_name`, a node that no path can tell
// from a sibling gets a name of its own.
bool sheet_mend_links(Sheet *sheet, const Links *links, bool may_name, Problems *problems);

bool sheet_write_name(Sheet *sheet, uint32_t node, const char *name, Problems *problems);

// A node in a clipping. Its address outlasts a change in the order of lists.
typedef struct {
    uint32_t clipping, number;
    guint64 address;
} Rider;

typedef struct {
    VEC(Clipping *) clippings;
    VEC(Rider) riders; // In the order of their numbers, in the sheet that they came from.
} Cargo;

// subtrees.c
Cargo cargo_take(const Sheet *sheet, const Numbers *tops);
void cargo_free(Cargo *cargo);
uint32_t cargo_find(const Cargo *cargo, uint32_t number); // Its place among the riders, or NO_NODE.

// Each rider's number, now that the clippings are the nodes `tops` of a sheet; or NO_NODE.
Numbers cargo_locate(const Cargo *cargo, const Sheet *sheet, const Numbers *tops);

typedef struct {
    Numbers tops;       // For each clipping.
    Numbers riders;     // For each rider.
    Numbers renumbered; // For each node that was there.
} Arrival;

// Within a gesture. `spots` gives a parent and a place for each clipping.
bool cargo_put(const Cargo *cargo, Sheet *sheet, Insertion *spots, Arrival *arrival,
               Problems *problems);

// The same with one spot for all, after removing the nodes `leaving`, which may be NULL.
bool cargo_put_instead(const Cargo *cargo, Sheet *sheet, const Numbers *leaving, uint32_t parent,
                       uint32_t before, Arrival *arrival, Problems *problems);
void arrival_free(Arrival *arrival);

// convert_fragments.c. Both give NULL after adding an error. The first goes between XML and a flat
// spelling, for which all of the clipping must be known. The second gives what an EDIT_ADD writes.
Clipping *sheet_convert(Sheet *sheet, const Clipping *clipping, Spelling spelling,
                        Problems *problems);
Clipping *sheet_clip_new(const Sheet *sheet, const Edit *edit, Problems *problems);

// Adds a field's value to `values`, if the node itself gives it.
void sheet_add_written(const Row *row, const Type *type, const Field *field, EditValue *values,
                       uint32_t *count);

// tree.c: the selected tops. Adds an error, which says what cannot be `done`, if there are
// none.
Numbers sheet_tops_for(const Sheet *sheet, const char *done, Problems *problems);
