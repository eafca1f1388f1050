// The editor's end of a child `lathe preview`, which builds and loads the scripts, checks the open
// document and draws it. A game's code runs only there. Everything here is asynchronous, on the
// default main context, and a request that is overtaken by a newer one is dropped.
#pragma once

#include "runtime/physics/outlines.h"
#include "tools/live/preview/preview_protocol.h"
#include "tools/scene/open/open_scene.h"

typedef struct Preview Preview;

// A document's node, as the game lays it out.
typedef WireNode PreviewNode;

typedef struct {
    const OpenScene *scene; // NULL before the first.
    View view;
    DrawList list; // In the view's pixels. A command's `node` is its number in the document.
    VEC(PreviewNode) nodes;
    OutlineLines lines;
    Box camera;  // What the game's first frame shows.
    Box bounds;  // The camera's limits, with no area if it has none.
    Box content; // Around every node's position.

    // The rest is empty unless it `is_3d`, or preview_want_depth has asked.
    bool is_3d; // It draws something in 3D, or has a 3D kind.
    DrawList3D
        list3d; // A mesh draw's `node` is as preview_host_draw gives it. The view is the game's.
    VEC(NodeTransform3D) places;
} PreviewFrame;

// A kind or a component, as it looks by itself at the origin.
typedef struct {
    const char *name; // Interned.
    const Type *kind;
    bool is_component;
    DrawList3D list3d;
    DrawList list;
    Box box;      // Around what that draws.
    bool owns[2]; // Its `setup` chooses its own x, or y, so it is not drawn from the origin there.
} PaletteItem;

typedef VEC(PaletteItem) Palette;

typedef struct {
    void (*output)(void *user, const char *line); // Of the build, or of scripts.
    void (*built)(void *user, bool ok);           // After a failure the last good build goes on.
    void (*types_changed)(void *user);            // `types` is another table.
    void (*palette_changed)(void *user);
    void (*checked)(void *user); // preview_problems and preview_fault are new.
    void (*drawn)(void *user);   // preview_frame is new.
    void *user;
} PreviewListener;

// It starts with a build. Until then `types` holds the built-in kinds.
Preview *preview_new(const Project *project, PreviewListener listener);
void preview_free(Preview *preview);

void preview_build(Preview *preview);
bool preview_has_types(const Preview *preview); // A build has succeeded.
bool preview_is_building(const Preview *preview);
bool preview_is_idle(const Preview *preview); // It has answered everything.

// Shows and checks the open scene as it now is; or nothing, for NULL. Call it after every change.
void preview_show(Preview *preview, const OpenScene *scene);

void preview_show_again(Preview *preview); // A draft has changed.

// Scenes, components or assets have changed on disk.
void preview_read_files_again(Preview *preview);

// Shows a value that is not in the document, until the next preview_show: for a drag or a scrub.
void preview_set(Preview *preview, uint32_t node, const Type *type, const Field *field,
                 const Value *value);

// Asks without waiting for the main loop, so that the child works while the editor does.
void preview_send_now(Preview *preview);

// Leaves these nodes and their children out of the picture.
void preview_hide(Preview *preview, const uint32_t *nodes, uint32_t count);

void preview_look(Preview *preview, View view, LtVec2 size);
void preview_want_depth(Preview *preview, bool wants);

const PreviewFrame *preview_frame(const Preview *preview);
const Palette *preview_palette(const Preview *preview);
const Problems *preview_problems(const Preview *preview); // Of the open scene that is shown.

// Where a script crashed or hung, or NULL. Nodes are shown as their base kinds until the next
// build.
const char *preview_fault(const Preview *preview);
