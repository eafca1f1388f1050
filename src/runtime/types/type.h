// The type table: every kind and script, built in or not, with what it inherits filled in.
#pragma once

#include "runtime/base/text.h"
#include "runtime/types/saved.h"

enum { TYPE_MAX_DEPTH = 16 };

typedef enum {
    HOOK_SETUP,
    HOOK_READY,
    HOOK_UPDATE,
    HOOK_ENTER,
    HOOK_LEAVE,
    HOOK_HIT,
    HOOK_DRAW,
    HOOK_DESTROY,
    HOOK_VALIDATE,
    HOOK_COUNT,
} Hook;

typedef void (*HookFn)(void); // Cast to the hook's own signature before the call.
typedef uint16_t TypeId;      // Stays with its name through a reload.
typedef struct Type Type;

typedef struct {
    const LtField *info;
    const Type *owner;
    const char *name; // Interned.
} Field;

struct Type {
    const char *name;      // In scenes: "Sprite". Interned.
    const char *c_name;    // In code: "LtSprite". Interned.
    const char *lost_name; // Of a placeholder: the C name of the type that it stands in for.
    TypeId id;
    bool is_script, built_in;
    int users; // The tables that have it.
    const Type *base;
    Place place;
    const LtTypeDeclaration *declaration;

    const char *list, *category, *help;
    int order, layer, max_count;
    bool has_order, has_layer; // Of its own.
    bool keep_on_reset, code_only;
    bool is_collider, is_rigid_body; // It is that built-in type, or is built on it.
    void *defaults;                  // A whole instance.
    VEC(Field) fields;               // The base's come first.
    VEC(uint8_t) marks; // For type_field: a hash of each field's name, and one of its former name.
    const Field *recent[2][13]; // That type_field gave for an interned name, by its address.
    struct {
        HookFn fns[TYPE_MAX_DEPTH]; // The base's come first.
        int count;
    } hooks[HOOK_COUNT];
};

typedef VEC(const LtTypeDeclaration *) Declarations;

typedef struct {
    VEC(Type *) by_id;   // NULL where a type has gone.
    VEC(Type *) ordered; // A base comes before what is built on it.
    struct TypeName *by_name;
    const Type *recent[31]; // That types_find gave, by the name's address.
    SavedVariables saved;
    uint64_t serial; // No two tables that this process builds have the same.
} TypeTable;

// The table of the code that is running.
static inline const TypeTable *types_current(void) {
    extern const TypeTable *types_current_;
    return types_current_;
}

void types_use(const TypeTable *table);

// Sends declarations to `into` until it is called with NULL: for the loading of a script library.
// Those made at any other time belong to the program itself, and go into every table.
void types_capture(Declarations *into);

// Makes a table from the program's declarations and `more`, which may be NULL. It shares with
// `earlier`, which may be NULL too, the types that are the same there. Gives NULL after adding
// errors.
TypeTable *types_build(const Declarations *more, const TypeTable *earlier, Problems *problems);
void types_free(TypeTable *table);

void types_set_by_id(TypeTable *table, Type *type);
TypeId type_id_for(const char *c_name, bool is_script);
const Type *types_by_id(const TypeTable *table, TypeId id);       // NULL if it lacks that one.
const Type *types_find(const TypeTable *table, const char *name); // By either name, exactly.
const Type *types_find_written(const TypeTable *table, const char *name); // In any letter case.
const Type *types_find_list(const TypeTable *table, const char *list);

// Advice for a name that is no kind (or no script): as nearest_hint.
const char *types_suggest(Nearest *nearest, bool is_script, const char *otherwise);

bool type_is(const Type *type, const Type *base);

// The field with that name or former name, in any letter case. Where a user's field and a built-in
// one share it, `prefer_built_in` decides.
const Field *type_field(const Type *type, const char *name, bool prefer_built_in);

// Building a table inherits only the defaults of exported fields, which are all that it can see.
// Whoever completes them calls this afterwards.
void type_apply_layer(Type *type);

bool kind_is_3d(const Type *kind); // It is built on one of the 3D kinds.

// For a field with `.node_in`: the field that names the scene, and whether it can name that kind.
const Field *type_scene_field(const Type *type, const LtField *node_field);
bool kind_suits_field(const Type *kind, const LtField *node_field);

// Whether some field's `.node_kind` is this kind. Such a node needs a name of its own in its scene.
bool kind_is_named_across_scenes(const Type *kind);

// As types_find and types_find_written, in the current table.
#define type_by_name(name) types_find(types_current(), name)
#define type_as_written(name) types_find_written(types_current(), name)

const Type *type_built_in_base(const Type *type); // Itself, if it is built in. NULL for a script.

const Type *type_as_written_if(const char *name, bool is_script); // `name` may be NULL.
