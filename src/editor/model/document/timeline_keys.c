#include "editor/model/document/timeline_keys.h"

#include "editor/model/document/inspection.h"

#include <string.h>

#define EACH_CHILD(sheet, parent, each)                                                            \
    for (uint32_t each = (parent) + 1,                                                             \
                  end_ = (parent) + document_count(sheet_node(sheet, parent));                     \
         each < end_; each += document_count(sheet_node(sheet, each)))

bool sheet_node_is(const Sheet *sheet, uint32_t node, const char *kind) {
    return node < sheet_count(sheet) &&
           type_is(sheet_kind(sheet, node), types_find(types_current(), kind));
}

const Field *timeline_field(const Sheet *sheet, uint32_t node, const char *name) {
    return type_field(sheet_kind(sheet, node), name, true);
}

Value timeline_get(const Sheet *sheet, uint32_t node, const char *name) {
    return sheet_value(sheet, node, sheet_kind(sheet, node), timeline_field(sheet, node, name),
                       NULL);
}

bool timeline_set(Sheet *sheet, uint32_t node, const char *name, Value value, Problems *problems) {
    return sheet_set(sheet, node, sheet_kind(sheet, node), timeline_field(sheet, node, name),
                     &value, problems);
}

static const char *text_of(const Sheet *sheet, uint32_t node, const char *name) {
    Value value = timeline_get(sheet, node, name);
    return value.kind == VALUE_TEXT ? value.text : "";
}

static bool set_text(Sheet *sheet, uint32_t node, const char *name, const char *text,
                     Problems *problems) {
    return timeline_set(sheet, node, name, (Value){VALUE_TEXT, .text = text_intern(text)},
                        problems);
}

uint32_t timeline_for_selection(const Sheet *sheet, uint32_t otherwise) {
    const Numbers *selection = sheet_selection(sheet);
    uint32_t selected = selection->count ? selection->items[selection->count - 1] : 0;
    for (uint32_t each = selected; each; each = sheet_parent(sheet, each)) {
        if (sheet_node_is(sheet, each, "LtTimeline")) {
            return each;
        }
    }
    bool has_other = sheet_node_is(sheet, otherwise, "LtTimeline");
    EACH_CHILD (sheet, selected, child) {
        if (sheet_node_is(sheet, child, "LtTimeline") &&
            !(has_other && sheet_parent(sheet, otherwise) == selected)) {
            return child;
        }
    }
    return has_other ? otherwise : NO_NODE;
}

static uint32_t target_of(const Sheet *sheet, uint32_t track) {
    const char *path = text_of(sheet, track, "target");
    uint32_t timeline = sheet_parent(sheet, track);
    return *path      ? sheet_resolve(sheet, track, path)
           : timeline ? sheet_parent(sheet, timeline)
                      : NO_NODE;
}

static void add_lane(Lanes *lanes, const Sheet *sheet, uint32_t node, const char *label) {
    Lane lane = {node, label, {0}};
    EACH_CHILD (sheet, node, key) {
        if (sheet_node_is(sheet, key, "LtKey")) {
            vec_push(lane.keys, (LaneKey){key, (float)timeline_get(sheet, key, "time").number,
                                          *text_of(sheet, key, "event")});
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

void lanes_read(Lanes *lanes, const Sheet *sheet, uint32_t timeline) {
    lanes_free(lanes);
    EACH_CHILD (sheet, timeline, track) {
        if (sheet_node_is(sheet, track, "LtTrack")) {
            uint32_t target = target_of(sheet, track);
            const char *script = text_of(sheet, track, "script");
            add_lane(lanes, sheet, track,
                     lt_intern("%s · %s%s%s", target == NO_NODE ? "?" : sheet_name(sheet, target),
                               script, *script ? "." : "", text_of(sheet, track, "field")));
        }
    }
    add_lane(lanes, sheet, timeline, text_intern("events"));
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

void track_list_choices(const Sheet *sheet, uint32_t target, GPtrArray *names) {
    list_fields(sheet_kind(sheet, target), names);
    SheetScripts scripts = sheet_scripts(sheet, target);
    VEC_EACH (scripts, script) {
        if (script->type) {
            list_fields(script->type, names);
        }
    }
    vec_free(scripts);
}

// NULL where the sheet cannot tell, as for one part of a vector.
static char *present_value(const Sheet *sheet, uint32_t track) {
    uint32_t target = target_of(sheet, track);
    const char *script = text_of(sheet, track, "script"), *name = text_of(sheet, track, "field");
    SheetScripts scripts = target == NO_NODE ? (SheetScripts){0} : sheet_scripts(sheet, target);
    char *text = NULL;
    for (uint32_t i = 0; target != NO_NODE && !text && i <= scripts.count; i++) {
        const Type *type = i ? scripts.items[i - 1].type : sheet_kind(sheet, target);
        const Field *field = type && (!*script || text_same_name(script, type->name))
                                 ? type_field(type, name, false)
                                 : NULL;
        Value value = field ? sheet_value(sheet, target, type, field, NULL) : (Value){0};
        text = field ? value_text(field->info, &value) : NULL;
        value_free(&value);
    }
    vec_free(scripts);
    return text;
}

static uint32_t add(Sheet *sheet, uint32_t parent, const char *kind, Problems *problems) {
    return sheet_add(sheet, parent, types_find(types_current(), kind), NULL, lt_vec2(NAN, NAN),
                     problems);
}

bool timeline_add_key(Sheet *sheet, uint32_t lane, float time, Problems *problems) {
    bool is_event = !sheet_node_is(sheet, lane, "LtTrack");
    g_autofree char *value = is_event ? g_strdup("event") : present_value(sheet, lane);
    const char *last = "0";
    EACH_CHILD (sheet, lane, key) {
        last = sheet_node_is(sheet, key, "LtKey") ? text_of(sheet, key, "value") : last;
    }
    last = text_intern(last);
    sheet_begin(sheet, "Add key");
    uint32_t key = add(sheet, lane, "LtKey", problems);
    bool ok = key != NO_NODE &&
              timeline_set(sheet, key, "time", (Value){VALUE_NUMBER, .number = time}, problems) &&
              set_text(sheet, key, is_event ? "event" : "value", value ? value : last, problems);
    sheet_end(sheet, ok);
    return ok;
}

bool timeline_add_track(Sheet *sheet, uint32_t timeline, uint32_t target, const char *choice,
                        float time, Problems *problems) {
    const char *colon = strstr(choice, ": ");
    bool is_parent = timeline && target == sheet_parent(sheet, timeline);
    sheet_begin(sheet, "Add track");
    uint32_t track = add(sheet, timeline, "LtTrack", problems);
    bool ok = track != NO_NODE &&
              set_text(sheet, track, "field", colon ? colon + 2 : choice, problems) &&
              (!colon || set_text(sheet, track, "script",
                                  lt_intern("%.*s", (int)(colon - choice), choice), problems));
    const char *path =
        ok && !is_parent ? sheet_path_to(sheet, track, target + (target >= track)) : NULL;
    if (ok && !is_parent && !path) {
        problems_error(problems, (Place){0}, "other nodes have that one's name; rename it first");
    }
    ok = ok && (is_parent || (path && set_text(sheet, track, "target", path, problems))) &&
         timeline_add_key(sheet, track, time, problems);
    sheet_end(sheet, ok);
    return ok;
}
