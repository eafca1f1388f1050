#include "runtime/game/inspect.h"

#include "runtime/base/host.h"
#include "runtime/base/log.h"
#include "runtime/world/hooks.h"
#include "runtime/world/node.h"
#include "runtime/world/spawn.h"

static Problems *verdicts; // While `validate` hooks run.

static World *open_world(const Blueprint *blueprint, const char *purpose) {
    World *outer = world_begin();
    world->scene = blueprint;
    spawn_blueprint(blueprint, 0);
    world->read_only = purpose;
    return outer;
}

void inspect_look(const Blueprint *blueprint, void (*look)(const LtNode *root, void *user),
                  void *user) {
    World *outer = open_world(blueprint, "lt_scene_inspect");
    look(lt_root(), user);
    world_end(outer);
}

bool lt_scene_inspect(const char *scene, void (*look)(const LtNode *root, void *user), void *user) {
    const Blueprint *blueprint =
        lt_scene_exists(scene) ? blueprint_of_scene(scene, world->scene, false) : NULL;
    if (blueprint) {
        inspect_look(blueprint, look, user);
    }
    return blueprint != NULL;
}

static void validate_all(void *skip) {
    for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
        if (!((const bool *)skip)[details_at(each)->origin - world->scene->nodes.items]) {
            hooks_run(each, HOOK_VALIDATE);
        }
    }
}

void inspect_validate(const Blueprint *blueprint, const bool *skip, Problems *problems) {
    Problems *outer_verdicts = verdicts;
    World *outer = open_world(blueprint, "`validate`"), *own = world;
    verdicts = problems;
    host->guard ? host->guard(validate_all, (void *)skip, problems) : validate_all((void *)skip);
    verdicts = outer_verdicts;
    world_use(own);
    world_end(outer);
}

static Place place_of(const LtNode *node, const char *field) {
    const BlueprintNode *origin = details_of(node ? node : lt_root())->origin;
    Place place = origin->place;
    VEC_EACH (origin->settings, setting) {
        if (field && text_same_name(setting->field, field)) {
            place = setting->place;
        }
    }
    // x, y and z are parts of the position.
    for (int part = 0; field && part < 3 && field[0] && !field[1]; part++) {
        VEC_EACH (origin->settings, setting) {
            if (field[0] == "xyz"[part] && text_same_name(setting->field, "position") &&
                setting->value.kind == VALUE_VECTOR && !isnan(setting->value.parts[part])) {
                place = setting->place;
            }
        }
    }
    return place;
}

static void add_verdict(const LtNode *node, const char *field, bool is_error, const char *format,
                        va_list args) {
    if (verdicts) {
        problems_add(verdicts, place_of(node, field), is_error, format, args);
    } else {
        log_warn_once("lt_validate_* does nothing outside a `validate` hook; use lt_log");
    }
}

void lt_validate_error(const LtNode *node, const char *field, const char *format, ...) {
    WITH_ARGS(format, add_verdict(node, field, true, format, args));
}

void lt_validate_warning(const LtNode *node, const char *field, const char *format, ...) {
    WITH_ARGS(format, add_verdict(node, field, false, format, args));
}
