// Nodes: the tree that a game is made of.
#pragma once

// Names a node without keeping it alive. All zero is "no node".
typedef struct {
    uint32_t index, generation;
} LtRef;

// What a node's shape does to movers and rigid bodies. Every shape also gets `enter` and `leave`.
typedef enum {
    LT_BODY_TRIGGER, // Nothing: movers pass through.
    LT_BODY_SOLID,   // Stops them on every side.
    LT_BODY_ONE_WAY, // Holds them from above only.
} LtBody;

// The start of every kind's struct. Read and write its fields freely, apart from the first two.
typedef struct LtNode {
    struct LtNode *self_;
    uint32_t index_;
    LtVec3 position;          // From the parent. Writing it is a jump: nothing on the way is hit.
    LtVec3 rotation;          // 2D turns about z, clockwise.
    LtVec3 scale;             // Default: 1, 1, 1.
    LtVec3 hitbox;            // A size, centred on the node; zero for none. Scales, never turns.
    LtVec3 hitbox_offset;     // Of the hitbox's centre. Scales and turns with the node.
    LtColor color;            // Tints what this node and its children draw. Default: white.
    uint32_t collision_layer; // Bits. Two hitboxes meet when each one's mask has a layer of the
    uint32_t collision_mask;  // other's. Default: layer 1, and every bit in the mask.
    LtBody body;
    int16_t layer;     // Higher is drawn later. Default: the type's `.layer`.
    bool visible;      // False hides its children too. Default: true.
    bool screen_space; // It and its children are drawn on the screen, whatever the camera does,
                       // and over all of the world. A negative `layer` leaves one behind it.
    bool y_sort;       // All below it, within one layer, is drawn from the top of the world down.
} LtNode;

// The start of every script's struct.
typedef struct {
    LtNode *node;
} LtScript;

// The LtNode * of any script or kind. It is good while the node lives; keep an LtRef for longer.
#define lt_node(self) (*(LtNode *const *)(self))

// A typed pointer to the node if it is of that kind or built on it; otherwise NULL.
#define lt_node_as(node, Kind) ((Kind *)lt_node_as_named(node, #Kind))
#define lt_node_is(node, Kind) (lt_node_as_named(node, #Kind) != NULL)

// A typed pointer to that script on the node, or NULL.
#define lt_node_get_script(node, Script) ((Script *)lt_node_get_script_named(node, #Script))

// Adds a script after the node's others. Gives NULL, with a warning, if it has that one already.
#define lt_node_add_script(node, Script) ((Script *)lt_node_add_script_named(node, #Script))

// Makes a node of a kind or from a component, as the last child of `parent` (NULL: the root). Set
// its fields at once: `setup` runs at the end of this step, and `ready` at the start of the next.
// Gives NULL, with a warning, for an unknown name.
LtNode *lt_node_spawn(LtNode *parent, const char *kind);

// Whether lt_node_spawn knows that name: for a `validate` hook.
bool lt_node_can_spawn(const char *kind);

// Removes a node and its children. Safe in any hook: at once they get no more `update` or `enter`,
// and their refs give NULL. `destroy` runs and their memory goes at the end of the step.
void lt_node_destroy(LtNode *node);

// Makes the node the last child of `parent`, keeping its fields. False if that would make a loop.
bool lt_node_reparent(LtNode *node, LtNode *parent);

LtRef lt_node_ref(const LtNode *node); // NULL gives "no node".
LtNode *lt_ref_get(LtRef ref);         // NULL once the node is gone.

const char *lt_node_kind(const LtNode *node); // Such as "Sprite".
const char *lt_node_name(const LtNode *node); // Its kind, until it is named. Good until renamed.
void lt_node_set_name(LtNode *node, const char *name);

// Walking the tree. Each gives NULL where there is none, and passes over destroyed nodes.
LtNode *lt_root(void);
LtNode *lt_node_parent(const LtNode *node);
LtNode *lt_node_first_child(const LtNode *node);
LtNode *lt_node_next_sibling(const LtNode *node);

// Follows a path of names such as "Boss/Arm" or "../Door" from a node; a path that starts with "/"
// goes from the root. With `from` NULL, the first name may be anywhere in the scene.
LtNode *lt_node_find(const LtNode *from, const char *path);

// The first kind or script of a type in tree order, as a typed pointer, or NULL.
#define lt_find(Type) ((Type *)lt_find_next_named(NULL, #Type))

// Loops, in which it is safe to destroy nodes: `LT_EACH (Door, door) { ... }`.
#define LT_EACH(Type, each)                                                                        \
    for (Type *each = lt_find(Type); each; each = lt_find_next_named(lt_node(each), #Type))
#define LT_EACH_CHILD(parent, each)                                                                \
    for (LtNode *each = lt_node_first_child(parent); each; each = lt_node_next_sibling(each))
#define LT_EACH_IN_GROUP(group, each)                                                              \
    for (LtNode *each = lt_group_next(group, NULL); each; each = lt_group_next(group, each))

// Groups are named sets of nodes, kept in order of joining.
void lt_group_add(const char *group, LtNode *node);
void lt_group_remove(const char *group, LtNode *node);
bool lt_group_has(const char *group, const LtNode *node);
int lt_group_count(const char *group);
LtNode *lt_group_next(const char *group, const LtNode *after); // NULL gives the first.

// The first node in the group "player", or NULL.
LtNode *lt_player(void);

// Positions in the world, through every parent's position, rotation and scale.
LtVec2 lt_node_world_position(const LtNode *node);
LtVec2 lt_node_to_world(const LtNode *node, LtVec2 local);
void lt_node_set_world_position(LtNode *node, LtVec2 position);

// Sets `position`, and draws the node there at once instead of gliding for the rest of the step.
void lt_node_teleport(LtNode *node, LtVec2 position);

// What the macros above call. Each takes NULL for a node.
void *lt_node_as_named(const LtNode *node, const char *kind);
void *lt_node_get_script_named(const LtNode *node, const char *script);
void *lt_node_add_script_named(LtNode *node, const char *script);
void *lt_find_next_named(const LtNode *after, const char *type);

// The rest is the macros' machinery.

// A call with a literal name goes by another symbol. So an export can tell whether a game is able
// to spawn a kind that none of its texts names.
LtNode *lt_node_spawn_literal_(LtNode *parent, const char *kind);
bool lt_node_can_spawn_literal_(const char *kind);
void *lt_node_add_script_named_literal_(LtNode *node, const char *script);
#ifdef LT_KEEP_TEXT_
#define LT_BY_NAME_(function, ...)                                                                 \
    (__builtin_constant_p(__VA_ARGS__) ? function##_literal_ : function)
#define lt_node_spawn(parent, ...) LT_BY_NAME_(lt_node_spawn, __VA_ARGS__)(parent, __VA_ARGS__)
#define lt_node_can_spawn(...) LT_BY_NAME_(lt_node_can_spawn, __VA_ARGS__)(__VA_ARGS__)
#define lt_node_add_script_named(node, ...)                                                        \
    LT_BY_NAME_(lt_node_add_script_named, __VA_ARGS__)(node, __VA_ARGS__)
#endif
