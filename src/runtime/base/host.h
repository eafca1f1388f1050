// The services that the runtime gets from the program around it. The tools hand over one table as a
// project opens, and an exported game hands over its own. This is the only way in which the tools
// change what the runtime does.
#pragma once

#include "runtime/base/file_stamp.h"

#include <lathe.h>

struct AssetBytes;
struct Blueprint;
struct Problems;
struct SaveAnswer;
struct SaveRequest;
struct ScriptHeap;

// What the tools make of a file that a game cannot read as it is. All zero for one that it can.
typedef struct {
    uint8_t *bytes; // From malloc.
    size_t size;
    const char *fault; // What is wrong, to follow the path in a sentence.
    int line;          // Of the fault, or zero.
} Imported;

// What a script learns from outside the game, such as the time.
typedef struct {
    int64_t number;
    int error;   // As in errno.
    char *bytes; // Optional, and from malloc.
    size_t size;
} OutsideAnswer;

typedef OutsideAnswer (*OutsideSource)(void *user);

// Any member may be NULL.
typedef struct {
    // Blueprints stay good while the game has a use for them. The first two report errors and give
    // NULL. `from` is the scene that asks, or NULL. A scene's warnings wait until it is `to_play`.
    const struct Blueprint *(*scene)(void *user, const char *name, const struct Blueprint *from,
                                     bool to_play);
    const struct Blueprint *(*component)(void *user, const char *name);
    bool (*has_scene)(void *user, const char *name, const struct Blueprint *from);
    bool (*has_component)(void *user, const char *name);
    void *user;

    // A pack holds assets as they have been imported. `visit` hears of every file looked for.
    Imported (*import)(const char *folder, const char *path, LtAsset kind, FileVisitor *visit,
                       void *user);
    // Starts that beside the game if it is slow, and gives whether it would now be quick.
    bool (*begin_import)(const char *folder, const char *path, LtAsset kind);
    // Quickly tells of the files that a scene and its components name, and perhaps of other texts.
    void (*list_assets)(void *user, const char *scene, void (*visit)(const char *path));
    const char *(*check_shipped)(const char *path); // Why an export would lack it, or NULL.

    struct AssetBytes (*read_asset)(const char *path); // In place of asset_bytes, for scripts.
    // Gives the source's answer and records it, or else gives the one that was recorded.
    OutsideAnswer (*ask)(const char *question, OutsideSource source, void *user);
    struct SaveAnswer (*save)(struct SaveRequest request);
    const struct ScriptHeap *script_heap; // In place of the world's, for what scripts `malloc`.

    // Runs `validate` hooks, and makes a crash in one an error.
    void (*guard)(void (*run)(void *user), void *user, struct Problems *problems);
    bool is_shipped; // So it may lack some of the built-in kinds.
} Host;

extern const Host *const host;

void host_use(Host services);

// Before a pointer through which an optional feature is reached (runtime/features/features.h).
// Otherwise a compiler that sees its one value calls that directly, and the linker must keep it.
#define OPTIONAL_LINK volatile
