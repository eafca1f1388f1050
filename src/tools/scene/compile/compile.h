// Checking a document against the type table, to make a blueprint.
#pragma once

#include "runtime/assets/blueprint.h"
#include "runtime/base/text.h"
#include "tools/scene/document.h"

enum {
    SCENE_MAX_NODES = 1000000,
    SCENE_MAX_TEXT = 256 << 20, // Of its keys and values, with each instance written out.
    SCENE_MAX_GROUPS = 10000,
    NODE_MAX_GROUPS = 256,
    MOST_NESTED_COMPONENTS = 32,
    MOST_COMPONENT_ERRORS = 100000, // Each instance finds its component's again.
};

// A scene's own model. Its texts are interned.
typedef struct {
    const char *model; // Its path from the project's folder, or the one that it should be given.
    const char *file;  // As messages name it. NULL if there is none.
    bool is_expected;  // The project has a folder for such models.
    bool lacks_data;   // The document only stands in for a data file.
} SceneModel;

// Where components, and advice on the project's other files, come from.
typedef struct {
    // The document stays good until compiling ends, and `*name` becomes the component's own
    // language. Adds an error, at `place` if there is no such component, and gives NULL.
    const Document *(*read)(void *user, const char **name, Place place, Problems *problems);
    // The path of an asset with the same file name as one that is missing, or NULL.
    const char *(*find_asset)(void *user, const char *path);
    void *user;
    // The file that a path from the project's folder names, interned. The result depends on it.
    const char *(*file_of)(void *user, const char *path);
    SceneModel ground;                     // All zero for a component.
    bool waits_for_repairs;                // An asset that is there but broken rejects no scene.
    GBytes *(*draft_of)(const char *file); // As in TmxFiles.
    // Optional. Says whether the blueprint followed from the documents and the types' fields alone,
    // with no problem, so that blueprint_check can stand in for compiling them again.
    bool *is_repeatable;
} ComponentSource;

// Adds every problem, and gives NULL if there is an error among them, this call's or not. The rules
// that need a whole scene are not applied to a component by itself.
Blueprint *document_compile(const Document *document, const char *name, bool is_component,
                            ComponentSource components, Problems *problems);

// The rest of compiling such a scene: what depends on assets, defaults and the scripts' code.
void blueprint_check(Blueprint *blueprint, ComponentSource components, Problems *problems);
