#include "cli/check_doors.h"

#include "document/doors.h"

#include <string.h>

// NULL if it is missing or has errors, which are reported when it is checked itself.
static const Blueprint *scene_named(Shelf *shelf, const char *name, const Blueprint *from) {
    Problems ignored = {0};
    const Blueprint *scene = *name ? shelf_scene(shelf, name, from, false, &ignored) : NULL;
    problems_free(&ignored);
    return scene;
}

static const char *suggest_scene(Shelf *shelf, const char *name) {
    Nearest nearest = {.wanted = name};
    ShelfFiles files = shelf_files(shelf, false);
    VEC_EACH (files, file) {
        nearest_offer(&nearest, file->name);
    }
    vec_free(files);
    return text_intern(nearest_hint(&nearest, "add it, or pair the door again with `link`"));
}

static void check_door(Shelf *shelf, const Blueprint *scene, const BlueprintNode *door,
                       Problems *problems) {
    const char *name = door->name ? door->name : door->kind;
    const char *far_name = doors_text(door, "scene"), *pair_name = doors_text(door, "pair");
    if (!*far_name || !*pair_name) {
        return; // The kind's own rule warns of that.
    }
    if (!blueprint_has_scene(far_name, scene)) {
        problems_warning(problems, door->place,
                         "the door '%s' leads to '%s', which is no scene; %s", name, far_name,
                         suggest_scene(shelf, far_name));
        return;
    }
    const Blueprint *far = scene_named(shelf, far_name, scene);
    Nearest nearest = {.wanted = pair_name};
    const BlueprintNode *pair = far ? doors_find(far, pair_name, &nearest) : NULL;
    const Blueprint *back = pair ? scene_named(shelf, doors_text(pair, "scene"), far) : NULL;
    if (far && !pair) {
        problems_warning(problems, door->place,
                         "the door '%s' leads to '%s', which is no door in '%s'; %s", name,
                         pair_name, far->name, nearest_hint(&nearest, "make it, or use `link`"));
    } else if (pair && (!back || back->file != scene->file ||
                        strcmp(doors_text(pair, "pair"), name) != 0)) {
        problems_warning(problems, door->place,
                         "the door '%s' leads to '%s' in '%s', which does not lead back; pair them "
                         "with `link`",
                         name, pair_name, far->name);
    }
}

void check_doors(Shelf *shelf, const Blueprint *scene, Problems *problems) {
    const char *said = NULL;
    VEC_EACH (scene->nodes, node) {
        if (!doors_is_door(node)) {
            continue;
        }
        check_door(shelf, scene, node, problems);
        bool is_paired = *doors_text(node, "scene") && *doors_text(node, "pair");
        const char *warning = is_paired ? doors_written_warning(scene, node) : NULL;
        if (warning && warning != said) {
            problems_warning(problems, node->place, "%s", warning);
            said = warning;
        }
    }
}
