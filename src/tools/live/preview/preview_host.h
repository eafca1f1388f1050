// A showroom holds a world that is laid out and drawn, and never stepped: what the editor shows.
// Only `setup` and `draw` hooks run. After a fault in one, only those of the built-in kinds do.
#pragma once

#include "tools/live/live_host.h"
#include "tools/live/preview/preview_protocol.h"

typedef struct {
    Workshop *workshop; // NULL if the scripts do not build. These two are then its own.
    Project *project;
    Shelf *shelf;
    char *fault;

    Blueprint *blueprint;
    bool is_component;
    VEC(uint32_t) numbers; // For each of the blueprint's nodes, the document's that it is or is in.
    VEC(LtRef) nodes;      // For each of the document's.
    VEC(uint32_t) hidden;
    Scenery scenery; // What was last drawn in 3D.
} Showroom;

// False, after logging why, if there is no project.
bool showroom_open(Showroom *showroom, const char *folder);
void showroom_close(Showroom *showroom);
void showroom_drop_user_hooks(void);

void showroom_show(Showroom *showroom, const char *path, bool is_component, GBytes *text,
                   Problems *problems);
void showroom_set(Showroom *showroom, uint32_t node, const Setting *setting);

// A quad's or a prop's `node` is a number in the document. That of a prop is UINT32_MAX if the
// scene's top node draws it, or what that spawns does, and it is not solid: it is no ground.
void showroom_draw(Showroom *showroom, DrawList *list, View view, LtVec2 size);
Box showroom_camera(void);

bool showroom_is_3d(const Showroom *showroom); // Once it has been drawn.
NodePlace showroom_place(const Showroom *showroom, uint32_t number);

// Draws a kind or a component by itself, around the origin. `owns` says for x and y whether its
// `setup` puts it somewhere of its own accord. Gives its kind, or NULL. Show a document afterwards.
const Type *showroom_draw_alone(Showroom *showroom, const char *name, DrawList *list, bool owns[2]);
