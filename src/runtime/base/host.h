// The services that the runtime gets from the program around it. The tools hand over one table as a
// project opens, and an exported game hands over its own. This is the only way in which the tools
// change what the runtime does.
#pragma once

#include "runtime/base/file_stamp.h"

struct AssetBytes;
struct Blueprint;
struct Model;
struct Problems;
struct SaveAnswer;
struct SaveRequest;
struct ScriptHeap;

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

    // A pack holds models and fonts as they have been imported. Each of these three gives NULL, or
    // else what is wrong, to follow the path in a sentence. `visit` hears of every file looked for.
    const char *(*import_model)(const char *folder, const char *path, FileVisitor *visit,
                                void *user, struct Model **model);
    const char *(*import_font)(const uint8_t *bytes, size_t size, uint8_t **imported,
                               size_t *imported_size);
    const char *(*check_shipped)(const char *path); // Why an export would lack it.

    struct AssetBytes (*read_asset)(const char *path); // In place of asset_bytes, for scripts.
    struct SaveAnswer (*save)(struct SaveRequest request);
    const struct ScriptHeap *script_heap; // In place of the world's, for what scripts `malloc`.

    // Runs `validate` hooks, and makes a crash in one an error.
    void (*guard)(void (*run)(void *user), void *user, struct Problems *problems);
} Host;

extern const Host *const host;

void host_use(Host services);
