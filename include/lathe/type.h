// Describing scripts and node types. One description drives loading, checking and the catalog.
#pragma once

enum { LT_MAX_EXPORTS = 128, LT_MAX_CHOICES = 32 };

// What an exported path names. The file is loaded with the scene.
typedef enum {
    LT_ASSET_NONE,
    LT_ASSET_IMAGE,
    LT_ASSET_SOUND,
    LT_ASSET_FONT,
    LT_ASSET_MODEL,
    LT_ASSET_SHADER,
    LT_ASSET_TRANSLATION_
} LtAsset;

typedef enum {
    LT_VALUE_NONE,
    LT_VALUE_BOOL,
    LT_VALUE_INT,
    LT_VALUE_UINT,
    LT_VALUE_FLOAT,
    LT_VALUE_CHARS,  // char[N]
    LT_VALUE_STRING, // const char *
    LT_VALUE_VEC2,
    LT_VALUE_VEC3,
    LT_VALUE_COLOR,
    LT_VALUE_REF,
} LtValueType;

// What the editor lets one drag in the viewport. Places are from the node, and turn with it.
typedef enum {
    // A vector named size or hitbox is a size. A number named radius or range, or ending so after
    // an underscore, is a radius. A list of vectors is points.
    LT_HANDLE_AUTO,
    LT_HANDLE_NONE,
    LT_HANDLE_SIZE,    // A vector: the sides of a box.
    LT_HANDLE_RADIUS,  // A number: a circle, or in 3D a sphere.
    LT_HANDLE_POINTS,  // A vector, or a list of them: a point, or a route.
    LT_HANDLE_POLYGON, // A list of vectors, whose last joins its first.
    LT_HANDLE_MOVE,    // A vector that dragging the node changes, in place of its position.
} LtHandle;

// An exported field. LT_FIELD takes the members of the first group as options.
typedef struct {
    const char *name; // In files. Default: the member's. "a.b" is the key b in the table a.
    const char *was;  // A former name, still read.
    const char *help; // One line for the catalog.
    const char *choices[LT_MAX_CHOICES + 1]; // An enum's names, by value: {"IDLE", "RUN"}.
    double min, max;                         // Of a number, or of each part of a vector. Inclusive.
    bool required;                           // A scene must give it.
    LtAsset asset;                           // For text that is a path from the project's folder.
    bool optional;                           // A missing asset is a warning, not an error.
    bool scene;                              // For text that names a scene.
    const char *node_in;   // For text that names a node: the earlier field with `scene`.
    const char *node_kind; // With `node_in`: the kind that the node must be, such as "Door".
    bool translated;       // For text that players read: `lathe strings` lists it.
    LtHandle handle;       // In the editor's viewport.

    LtValueType type_;
    uint32_t offset_, size_;           // Of the value, or of a list's first item.
    uint32_t capacity_, count_offset_; // Of a list; the capacity is zero otherwise.
} LtField;

// Exports a member: a number, bool, enum, char[N], const char *, LtVec2, LtVec3, LtColor or LtRef.
#define LT_FIELD(Type, member, ...) LT_FIELD_(Type, member, .name = #member, __VA_ARGS__)

// A list of up to `capacity` values, held in its struct: `LT_LIST(int, 16) gaps;`.
#define LT_LIST(Item, capacity)                                                                    \
    struct {                                                                                       \
        int count;                                                                                 \
        __typeof__(Item) items[capacity];                                                          \
    }

// The value of an LT_LIST of numbers, in an initialiser: `.gaps = LT_ITEMS(3, 5, 8)`.
#define LT_ITEMS(...)                                                                              \
    {                                                                                              \
        sizeof((const double[]){__VA_ARGS__}) / sizeof(double), {                                  \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

// Exports an LT_LIST. The options apply to each item.
#define LT_LIST_FIELD(Type, member, ...)                                                           \
    LT_FIELD_(Type, member.items[0], .name = #member,                                              \
              .count_offset_ = offsetof(Type, member.count),                                       \
              .capacity_ = sizeof((Type *)0)->member.items / sizeof((Type *)0)->member.items[0],   \
              __VA_ARGS__)

// What LT_SCRIPT and LT_NODE_TYPE take, besides `.defaults`. All of it is optional.
//
// A node type's hooks run after those of the kind that it is built on, and before its scripts'.
// It inherits `order`, `layer`, `category`, `keep_on_reset`, exports and defaults, unless it gives
// its own.
#define LT_TYPE_OPTIONS(Type)                                                                      \
    const char *list;           /* Its name in flat scenes. */                                     \
    const char *category;       /* Its group in the catalog. */                                    \
    const char *help;           /* One line for the catalog. */                                    \
    int order;                  /* Lower is updated sooner. */                                     \
    int layer;                  /* Higher is drawn later. */                                       \
    int max_count;              /* Of exactly this type in one scene file. Default: no limit. */   \
    signed char keep_on_reset;  /* lt_scene_reset leaves it as it is; once gone, it stays gone. */ \
    bool code_only;             /* The editor does not offer it: only code uses this type. */      \
    void (*setup)(Type * self); /* Lays the node out from its fields. May run more than once. */   \
    void (*ready)(Type * self); /* Once, before its first update. */                               \
    void (*update)(Type * self, float dt);                                                         \
    void (*enter)(Type * self, LtNode * other);                                                    \
    void (*leave)(Type * self, LtNode * other);                                                    \
    void (*hit)(Type * self, const LtContact *contact); /* A RigidBody has met something. */       \
    void (*draw)(const Type *self);                                                                \
    void (*destroy)(Type * self);                                                                  \
    void (*validate)(const Type *self); /* Sees the whole scene as written, before any setup. */   \
    const LtField *exports[LT_MAX_EXPORTS + 1];

// Declares a script: a struct that starts with an LtScript.
#define LT_SCRIPT(Type, ...) LT_TYPE_(Type, LtScript, NULL, __VA_ARGS__)

// Declares a node type: a struct that starts with `Base`, a built-in kind or another node type.
#define LT_NODE_TYPE(Type, Base, ...) LT_TYPE_(Type, Base, LT_TEXT_(__VA_ARGS__), __VA_ARGS__)

// For `validate` hooks. The message points at `field` in the scene file, or at the node when
// `field` is NULL or the file does not give it. An error rejects the scene.
void lt_validate_error(const LtNode *node, const char *field, const char *format, ...) LT_PRINTF(3);
void lt_validate_warning(const LtNode *node, const char *field, const char *format, ...)
    LT_PRINTF(3);

// The rest is the macros' machinery.

typedef struct {
    const char *name, *base; // With no base it is a saved variable, and `options` is an LtSaved.
    const char *file;
    int line;
    size_t size, alignment;
    const void *options, *defaults;
    const char *text; // Of the options, to tell a zero that is written from one that is left out.
} LtTypeDeclaration;

enum { LT_NOT_GIVEN_ = INT32_MIN };

#ifdef LT_KEEP_TEXT_
#define LT_TEXT_(...) __extension__ #__VA_ARGS__
#else
#define LT_TEXT_(...) NULL
#endif

void lt_type_declare(const LtTypeDeclaration *declaration);

// clang-format off
#define LT_VALUE_TYPE_(pointer)                                                                    \
    _Generic((pointer),                                                                            \
        bool *: LT_VALUE_BOOL, char *: LT_VALUE_INT,                                               \
        signed char *: LT_VALUE_INT, unsigned char *: LT_VALUE_UINT,                               \
        short *: LT_VALUE_INT, unsigned short *: LT_VALUE_UINT,                                    \
        int *: LT_VALUE_INT, unsigned *: LT_VALUE_UINT,                                            \
        long *: LT_VALUE_INT, unsigned long *: LT_VALUE_UINT,                                      \
        long long *: LT_VALUE_INT, unsigned long long *: LT_VALUE_UINT,                            \
        float *: LT_VALUE_FLOAT, double *: LT_VALUE_FLOAT,                                         \
        char (*)[]: LT_VALUE_CHARS, const char **: LT_VALUE_STRING,                                \
        LtVec2 *: LT_VALUE_VEC2, LtVec3 *: LT_VALUE_VEC3,                                          \
        LtColor *: LT_VALUE_COLOR, LtRef *: LT_VALUE_REF, default: LT_VALUE_NONE)

#define LT_FIELD_(Type, value, ...)                                                                \
    &(const LtField){                                                                              \
        .min = -HUGE_VAL, .max = HUGE_VAL,                                                         \
        .offset_ = offsetof(Type, value), .size_ = sizeof((Type *)0)->value,                       \
        .type_ = LT_VALUE_TYPE_(&((Type *)0)->value),                                              \
        __VA_ARGS__}

#define LT_DECLARER_(Type) __attribute__((constructor)) static void lt_declare_##Type(void)

#define LT_TYPE_(Type, Base, text, ...)                                                            \
    _Pragma("GCC diagnostic push")                                                                 \
    _Pragma("GCC diagnostic ignored \"-Woverride-init\"")                                          \
    _Pragma("GCC diagnostic ignored \"-Wmissing-field-initializers\"")                             \
    static const struct {                                                                          \
        LT_TYPE_OPTIONS(Type)                                                                      \
        Type defaults;                                                                             \
    } lt_options_##Type = {                                                                        \
        .order = LT_NOT_GIVEN_, .layer = LT_NOT_GIVEN_, .keep_on_reset = -1, __VA_ARGS__};         \
    _Pragma("GCC diagnostic pop")                                                                  \
    LT_DECLARER_(Type) {                                                                           \
        static const LtTypeDeclaration declaration = {                                             \
            #Type, #Base, __FILE__, __LINE__, sizeof(Type), _Alignof(Type),                        \
            &lt_options_##Type, &lt_options_##Type.defaults, text};                                \
        lt_type_declare(&declaration);                                                             \
    }                                                                                              \
    _Static_assert(sizeof(Type) >= sizeof(Base), #Type " must start with its base, " #Base)
// clang-format on
