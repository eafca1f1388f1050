// The world: all game state. It and everything that it owns lie in the heap (runtime/base/heap.h).
// Its only pointers out of there lead to code, to interned text and to blueprints, none of which
// change.
#pragma once

#include "runtime/assets/blueprint.h"
#include "runtime/base/heap.h"
#include "runtime/base/view.h"
#include "runtime/types/type.h"
#include "runtime/world/settings.h"

#define STEP_SECONDS (1.0f / LT_STEPS_PER_SECOND)

// Nodes are linked by their index in `slots`, so moving one in memory breaks no link. 0 is none.
typedef uint32_t NodeIndex;

enum { SLOTS_IN_PAGE = 128 };

typedef enum { STAGE_NEW, STAGE_SET_UP, STAGE_READY } Stage;

// A node is made of parts: its kind's struct, then one for each script.
typedef struct {
    HeapOffset at;
    TypeId type;
    uint8_t stage;
} Part;

typedef struct {
    uint32_t group;
    NodeIndex previous, next;
    bool left; // It stays linked, so that a loop over the group can go on from it.
} Membership;

// What a step or a frame asks about a node.
typedef struct {
    Part kind; // All zero in a free slot.
    Part first_script;
    uint32_t generation;
    NodeIndex parent, first_child, last_child, previous, next;
    uint32_t ordinal; // Larger than those of the siblings before it.
    uint16_t script_count;
    bool dead : 1;      // Destroyed, but in the tree until the step ends.
    bool stillborn : 1; // Dead from the start: none of its hooks run.
    bool kept : 1;      // Through a reset, whatever its types say.
    bool listens : 1;
    bool has_moved : 1;  // A body that has, once, and so may again.
    bool is_watched : 1; // See node_table.c.
} NodeSlot;

// The rest. Nodes that are spawned by the thousand seldom have any of it.
typedef struct {
    const char *name;            // In the heap, or else interned.
    const BlueprintNode *origin; // NULL for a node spawned by kind.
    VEC(Membership) groups;
    VEC(Part) later_scripts;
} NodeDetails;

typedef struct {
    const char *name;
    NodeIndex first, last;
    NodeIndex last_gone; // It and all before it have left or died.
    int count;
} Group;

typedef struct {
    uint64_t id, due; // The step in which it fires.
    LtRef node;
    void (*fn)(LtNode *node); // NULL once it has fired or been cancelled.
    const char *lost; // Names its function while a reload has taken that away. It waits meanwhile.
    double late;      // The share of a step by which `due` is past its exact time.
} Timer;

typedef struct {
    uint64_t id;
    LtRef node;
    uint32_t part;
    LtListener fn;    // NULL once it has stopped listening.
    const char *lost; // As for a timer.
} Listener;

typedef struct {
    const char *event;
    VEC(Listener) listeners;
    bool may_repeat; // A listener may be in the list twice.
} Channel;

typedef struct {
    const char *name;
    void *data;
} Event;

typedef struct {
    float volume;   // That it leads to.
    uint32_t steps; // Left.
    bool stops;     // The sound, at its end.
} Fade;

typedef struct {
    uint64_t id;
    const char *path, *group; // A stream that a script writes has no path.
    float volume, pitch, pan;
    Fade fade;
    bool loops, is_music, is_paused;
    uint32_t played, length;    // In steps; the length is at a pitch of 1.
    double progress;            // Through that length, and on through each time round a loop.
    float loop_start, loop_end; // In seconds. An end of zero is the sound's.
    uint32_t seeks;
    double owed; // Frames that its script is to write.

    // Of one that is placed in the world.
    LtRef node;
    LtVec3 place;
    float range; // Negative for the usual one.
    float place_volume, place_pan;
} Voice;

// A group that has been given a setting of its own.
typedef struct {
    const char *name;
    float volume, user_volume;
    float low_pass; // Hertz, or zero.
    float reverb, reverb_seconds;
} SoundGroup;

// A sound that a script has made.
typedef struct {
    const char *name;
    int channels, rate;
    uint64_t fingerprint;
    VEC(int16_t) samples;
} MadeSound;

// Controls that the player has chosen for an action.
typedef struct {
    const char *action;
    int share;
    Controls controls;
} Binding;

// Its texts are interned. What is zero is as the project says.
typedef struct {
    bool full_screen, no_vsync;
    LtVec2 size;
    const char *title, *icon, *cursor;
    LtVec2 hotspot;
    LtPointerMode pointer;
} WindowState;

// `node` overlaps `other`. Each overlap is held both ways round, in a sorted list.
typedef struct {
    NodeIndex node, other;
} Overlap;

typedef VEC(Overlap) Overlaps;
typedef VEC(NodeIndex) NodeIndexes;
typedef VEC(LtRef) Refs;

typedef enum { SCENE_STAY, SCENE_RESET, SCENE_CHANGE } SceneRequest;

typedef struct {
    uint64_t step, random, last_id;
    InputFrame input, last_input;
    struct {
        bool are_chosen; // By joining.
        int most_to_join;
        const char *joining_action;
        uint8_t sources[LT_MAX_PLAYERS];
    } players;
    VEC(Binding) bindings;
    LtRef editing; // The text box that has the keyboard.
    WindowState window;
    const char *language; // That has been chosen, or NULL.
    float time_scale;
    float hit_stop; // Seconds, after this step.

    struct {
        uint32_t count;
        VEC(NodeSlot *) pages;      // So that a growing scene never copies them.
        VEC(NodeDetails *) details; // A page for each of those, or NULL while it is all zero.
    } slots;
    NodeIndex root, first_free;
    NodeIndexes dying;
    NodeIndexes awaiting_setup, awaiting_ready; // One that has been freed becomes zero.
    VEC(Group) groups;

    VEC(Timer) timers; // By id.
    struct {
        NodeIndex node;
        double late;
    } ending; // While a timer's or a tween's function is told of its end.
    VEC(Channel) channels;
    bool has_stale_listeners; // Any may have stopped, or lost its node, since they were tidied.
    VEC(Event) events;
    VEC(Voice) voices;
    VEC(SoundGroup) sound_groups; // By name.
    VEC(MadeSound) made_sounds;
    Overlaps overlaps;
    Views views;

    const Blueprint *scene;
    SceneRequest request;
    const char *next_scene;
    const char *arrival; // The door at which the player is to start there.
    struct {
        const char *scene;    // NULL once it has been asked for.
        uint32_t steps, done; // Of both halves.
        LtColor color;
    } fade;
    bool paused, quitting;
    const char *read_only; // While set, names the hook that may change nothing.
} World;

// The world that the public API acts on.
extern World *world;
void world_use(World *other); // Takes NULL. It frees nothing.

// Counts changes to the tree, other than spawning and destroying, and to anything else that lists
// derived from it depend on.
extern uint64_t tree_revision;

// Makes an empty world the current one. Gives the one before it, for world_end.
World *world_begin(void);

// Frees the current world, running no hooks, and goes back to `outer`.
void world_end(World *outer);

// What a timer or listener holds in place of a function that is `lost`. It is never called.
void lost_callback(void);

// False, with a warning that names `call`, where the running hook may change nothing.
bool world_may_change(const char *call);

NodeIndex slots_add(void); // One that is all zero, at the end.
void slot_add_script(NodeIndex index, Part script);
NodeDetails *details_to_change(NodeIndex index);
void details_clear(NodeIndex index);

// The share of a step that what starts on a node now has to make up, so that no time is lost.
static inline double lateness_of(const LtNode *node) {
    return world->ending.node == node->index_ ? world->ending.late : 0;
}

// How long the last step lasts in real time, in sixtieths of a second.
static inline double step_length(void) {
    return (world->paused ? 1 : 1.0 / world->time_scale) +
           (double)world->hit_stop * LT_STEPS_PER_SECOND;
}

static inline NodeSlot *slot_at(NodeIndex index) {
    return &world->slots.pages.items[index / SLOTS_IN_PAGE][index % SLOTS_IN_PAGE];
}

static inline NodeSlot *slot_of(const LtNode *node) {
    return slot_at(node->index_);
}

static inline const NodeDetails *details_at(NodeIndex index) {
    static const NodeDetails none;
    const NodeDetails *page = world->slots.details.items[index / SLOTS_IN_PAGE];
    return page ? &page[index % SLOTS_IN_PAGE] : &none;
}

static inline const NodeDetails *details_of(const LtNode *node) {
    return details_at(node->index_);
}

static inline void *part_data(const Part *part) {
    return heap_at(part->at);
}

static inline LtNode *node_at(NodeIndex index) {
    const Part *kind = &slot_at(index)->kind;
    return kind->at ? part_data(kind) : NULL;
}

static inline bool node_is_alive(NodeIndex index) {
    return index && !slot_at(index)->dead;
}

static inline uint32_t part_count(NodeIndex index) {
    return 1U + slot_at(index)->script_count;
}

static inline Part *part_at(NodeIndex index, uint32_t part) {
    return part == 0   ? &slot_at(index)->kind
           : part == 1 ? &slot_at(index)->first_script
                       : &details_at(index)->later_scripts.items[part - 2];
}

// A loop in which `each` points to each of a node's scripts.
#define EACH_SCRIPT(index, each)                                                                   \
    for (Part *each = slot_at(index)->script_count ? part_at(index, 1) : NULL; each;               \
         each = script_after(index, each))

static inline Part *script_after(NodeIndex index, Part *script) {
    const NodeSlot *slot = slot_at(index);
    Part *later = slot->script_count > 1 ? part_at(index, 2) : NULL;
    return script == &slot->first_script             ? later
           : script - later + 2 < slot->script_count ? script + 1
                                                     : NULL;
}

static inline const Type *part_type(const Part *part) {
    return types_current()->by_id.items[part->type];
}
