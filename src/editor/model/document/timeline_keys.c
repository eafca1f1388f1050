#include "editor/model/document/timeline_keys.h"

#include "editor/model/document/inspection.h"

#include <string.h>

#define EACH_CHILD(scene, parent, each)                                                            \
    for (uint32_t each = (parent) + 1,                                                             \
                  end_ = (parent) + document_count(open_scene_node(scene, parent));                \
         each < end_; each += document_count(open_scene_node(scene, each)))

bool open_scene_node_is(const OpenScene *scene, uint32_t node, const char *kind) {
    return node < open_scene_count(scene) &&
           type_is(open_scene_kind(scene, node), type_by_name(kind));
}

const Field *timeline_field(const OpenScene *scene, uint32_t node, const char *name) {
    return type_field(open_scene_kind(scene, node), name, true);
}

Value timeline_get(const OpenScene *scene, uint32_t node, const char *name) {
    return open_scene_value(scene, node, open_scene_kind(scene, node),
                            timeline_field(scene, node, name), NULL);
}

bool timeline_set(OpenScene *scene, uint32_t node, const char *name, Value value,
                  Problems *problems) {
    return open_scene_set(scene, node, open_scene_kind(scene, node),
                          timeline_field(scene, node, name), &value, problems);
}

static const char *text_of(const OpenScene *scene, uint32_t node, const char *name) {
    Value value = timeline_get(scene, node, name);
    return value.kind == VALUE_TEXT ? value.text : "";
}

static bool set_text(OpenScene *scene, uint32_t node, const char *name, const char *text,
                     Problems *problems) {
    return timeline_set(scene, node, name, (Value){VALUE_TEXT, .text = text_intern(text)},
                        problems);
}

uint32_t timeline_for_selection(const OpenScene *scene, uint32_t otherwise) {
    const Numbers *selection = open_scene_selection(scene);
    uint32_t selected = selection->count ? selection->items[selection->count - 1] : 0;
    for (uint32_t each = selected; each; each = open_scene_parent(scene, each)) {
        if (open_scene_node_is(scene, each, "LtTimeline")) {
            return each;
        }
    }
    bool has_other = open_scene_node_is(scene, otherwise, "LtTimeline");
    EACH_CHILD (scene, selected, child) {
        if (open_scene_node_is(scene, child, "LtTimeline") &&
            !(has_other && open_scene_parent(scene, otherwise) == selected)) {
            return child;
        }
    }
    return has_other ? otherwise : NO_NODE;
}

static uint32_t target_of(const OpenScene *scene, uint32_t track) {
    const char *path = text_of(scene, track, "target");
    uint32_t timeline = open_scene_parent(scene, track);
    return *path      ? open_scene_resolve(scene, track, path)
           : timeline ? open_scene_parent(scene, timeline)
                      : NO_NODE;
}

static void add_lane(Lanes *lanes, const OpenScene *scene, uint32_t node, const char *label) {
    Lane lane = {node, label, {0}};
    EACH_CHILD (scene, node, key) {
        if (open_scene_node_is(scene, key, "LtKey")) {
            vec_push(lane.keys, (LaneKey){key, (float)timeline_get(scene, key, "time").number,
                                          *text_of(scene, key, "event")});
        }
    }
    vec_push(*lanes, lane);
}

void lanes_free(Lanes *lanes) {
    VEC_EACH (*lanes, lane) {
        vec_free(lane->keys);
    }
    vec_free(*lanes);
}

void lanes_read(Lanes *lanes, const OpenScene *scene, uint32_t timeline) {
    lanes_free(lanes);
    EACH_CHILD (scene, timeline, track) {
        if (open_scene_node_is(scene, track, "LtTrack")) {
            uint32_t target = target_of(scene, track);
            const char *script = text_of(scene, track, "script");
            add_lane(lanes, scene, track,
                     lt_intern("%s · %s%s%s",
                               target == NO_NODE ? "?" : open_scene_name(scene, target), script,
                               *script ? "." : "", text_of(scene, track, "field")));
        }
    }
    add_lane(lanes, scene, timeline, text_intern("events"));
}

static void list_fields(const Type *type, GPtrArray *names) {
    VEC_EACH (type->fields, field) {
        if (!field->info->capacity_ && field->info->type_ != LT_VALUE_REF) {
            g_ptr_array_add(names,
                            g_strconcat(type->is_script ? type->name : "",
                                        type->is_script ? ": " : "", field->info->name, NULL));
        }
    }
}

void track_list_choices(const OpenScene *scene, uint32_t target, GPtrArray *names) {
    list_fields(open_scene_kind(scene, target), names);
    SCOPED_VEC SceneScripts scripts = open_scene_scripts(scene, target);
    VEC_EACH (scripts, script) {
        if (script->type) {
            list_fields(script->type, names);
        }
    }
}

// NULL where the open scene cannot tell, as for one part of a vector.
static char *present_value(const OpenScene *scene, uint32_t track) {
    uint32_t target = target_of(scene, track);
    const char *script = text_of(scene, track, "script"), *name = text_of(scene, track, "field");
    SCOPED_VEC SceneScripts scripts =
        target == NO_NODE ? (SceneScripts){0} : open_scene_scripts(scene, target);
    char *text = NULL;
    for (uint32_t i = 0; target != NO_NODE && !text && i <= scripts.count; i++) {
        const Type *type = i ? scripts.items[i - 1].type : open_scene_kind(scene, target);
        const Field *field = type && (!*script || text_same_name(script, type->name))
                                 ? type_field(type, name, false)
                                 : NULL;
        SCOPED_VALUE value =
            field ? open_scene_value(scene, target, type, field, NULL) : (Value){0};
        text = field ? value_text(field->info, &value) : NULL;
    }
    return text;
}

static uint32_t add(OpenScene *scene, uint32_t parent, const char *kind, Problems *problems) {
    return open_scene_add(scene, parent, type_by_name(kind), NULL, lt_vec2(NAN, NAN), problems);
}

bool timeline_add_key(OpenScene *scene, uint32_t lane, float time, Problems *problems) {
    bool is_event = !open_scene_node_is(scene, lane, "LtTrack");
    g_autofree char *value = is_event ? g_strdup("event") : present_value(scene, lane);
    const char *last = "0";
    EACH_CHILD (scene, lane, key) {
        last = open_scene_node_is(scene, key, "LtKey") ? text_of(scene, key, "value") : last;
    }
    last = text_intern(last);
    open_scene_begin(scene, "Add key");
    uint32_t key = add(scene, lane, "LtKey", problems);
    bool ok = key != NO_NODE &&
              timeline_set(scene, key, "time", (Value){VALUE_NUMBER, .number = time}, problems) &&
              set_text(scene, key, is_event ? "event" : "value", value ? value : last, problems);
    open_scene_end(scene, ok);
    return ok;
}

bool timeline_add_track(OpenScene *scene, uint32_t timeline, uint32_t target, const char *choice,
                        float time, Problems *problems) {
    const char *colon = strstr(choice, ": ");
    bool is_parent = timeline && target == open_scene_parent(scene, timeline);
    open_scene_begin(scene, "Add track");
    uint32_t track = add(scene, timeline, "LtTrack", problems);
    bool ok = track != NO_NODE &&
              set_text(scene, track, "field", colon ? colon + 2 : choice, problems) &&
              (!colon || set_text(scene, track, "script",
                                  lt_intern("%.*s", (int)(colon - choice), choice), problems));
    const char *path =
        ok && !is_parent ? open_scene_path_to(scene, track, target + (target >= track)) : NULL;
    if (ok && !is_parent && !path) {
        problems_error(problems, (Place){0}, "other nodes have that one's name; rename it first");
    }
    ok = ok && (is_parent || (path && set_text(scene, track, "target", path, problems))) &&
         timeline_add_key(scene, track, time, problems);
    open_scene_end(scene, ok);
    return ok;
}
