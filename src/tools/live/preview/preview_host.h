// A preview host holds a world that is laid out and drawn, and never stepped: what the editor
// shows. Only `setup` and `draw` hooks run. After a fault in one, only those of the built-in kinds
// do.
#pragma once

#include "tools/live/live_host.h"
#include "tools/live/preview/preview_protocol.h"

typedef struct {
    LiveHost *live; // NULL if the scripts do not build. These two are then its own.
    Project *project;
    SceneIndex *scene_index;
    char *fault;

    Blueprint *blueprint;
    bool is_component;
    VEC(uint32_t) numbers; // For each of the blueprint's nodes, the document's that it is or is in.
    VEC(LtRef) nodes;      // For each of the document's.
    VEC(uint32_t) hidden;
    DrawList3D list3d; // What was last drawn in 3D.
    DrawList alone;    // For preview_host_draw_alone.
} PreviewHost;

// False, after logging why, if there is no project.
bool preview_host_open(PreviewHost *self, const char *folder);
void preview_host_close(PreviewHost *self);
void preview_host_drop_user_hooks(void);

void preview_host_show(PreviewHost *self, const char *path, bool is_component, GBytes *text,
                       Problems *problems);
void preview_host_set(PreviewHost *self, uint32_t node, const Setting *setting);

// A command's or a mesh draw's `node` is a number in the document. That of a mesh draw is
// UINT32_MAX if the scene's top node draws it, or what that spawns does, and it is not solid: it is
// no ground.
void preview_host_draw(PreviewHost *self, DrawList *list, View view, LtVec2 size);
Box preview_host_camera(void);
// To the world, where the preview draws it, also if it is on the screen. The second is for the
// space that its position is in.
Transform preview_host_transform(NodeIndex index);
Transform preview_host_parent_transform(NodeIndex index);

bool preview_host_is_3d(const PreviewHost *self); // Once it has been drawn.
NodeTransform3D preview_host_place(const PreviewHost *self, uint32_t number);

// Draws a kind or a component by itself, around the origin. `owns` says for x and y whether its
// `setup` puts it somewhere of its own accord. Gives its kind, or NULL. Show a document afterwards.
const Type *preview_host_draw_alone(PreviewHost *self, const char *name, DrawList *list,
                                    bool owns[2]);

// The document's node that a node in the world is, or belongs to.
uint32_t preview_host_number_of(const PreviewHost *self, NodeIndex index);
