// Editing a Timeline, whose tracks and keys are ordinary nodes of an open scene.
#pragma once

#include "tools/scene/open/open_scene.h"

typedef struct {
    uint32_t node;
    float time;
    bool has_event;
} LaneKey;

// A track; or the timeline itself, whose keys are events.
typedef struct {
    uint32_t node;
    const char *label; // Interned.
    VEC(LaneKey) keys;
} Lane;

typedef VEC(Lane) Lanes;

// The timeline that the selection is in or holds; or else `otherwise`, if that is one; or NO_NODE.
uint32_t timeline_for_selection(const OpenScene *scene, uint32_t otherwise);

void lanes_read(Lanes *lanes, const OpenScene *scene, uint32_t timeline);
void lanes_free(Lanes *lanes);

// Adds the names of what a track can set on a node: "position", or "Script: field".
void track_list_choices(const OpenScene *scene, uint32_t target, GPtrArray *names);

// Each is one step of undo, and selects what it adds. A track starts with a key at `time`.
bool timeline_add_track(OpenScene *scene, uint32_t timeline, uint32_t target, const char *choice,
                        float time, Problems *problems);

// A key in a track holds what the open scene now gives that field; one in the timeline is an event.
bool timeline_add_key(OpenScene *scene, uint32_t lane, float time, Problems *problems);

// For the built-in fields of timelines, tracks and keys.
const Field *timeline_field(const OpenScene *scene, uint32_t node, const char *name);
Value timeline_get(const OpenScene *scene, uint32_t node, const char *name);
bool timeline_set(OpenScene *scene, uint32_t node, const char *name, Value value,
                  Problems *problems);
bool open_scene_node_is(const OpenScene *scene, uint32_t node, const char *kind);
