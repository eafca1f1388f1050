// Setting and resetting a field, each as one step.
#include "tools/scene/open/open_scene_parts.h"

#include <string.h>

// Fills the gaps in a vector, and leaves off a last part that would say nothing new. A rotation
// keeps all three, as "0 48" would read like a mistake.
static Value tidy_vector(const OpenScene *scene, uint32_t node, const Type *type,
                         const Field *field, Value vector) {
    ValueSource source = FROM_DEFAULT;
    Value now = open_scene_value(scene, node, type, field, &source);
    float *parts = vector.parts;
    bool is_rotation = field->owner->built_in && g_str_equal(field->info->name, "rotation");
    if (field_float_count(field->info) < 3 || parts[2] == now.parts[2]) {
        parts[2] = NAN;
    }
    for (int i = 0; i < (is_rotation ? 3 : 2); i++) {
        parts[i] = isnan(parts[i]) ? now.parts[i] : parts[i];
    }
    bool may_lack_y = source == FROM_SCENE && open_scene_language(scene) == LANGUAGE_TOML &&
                      !type->is_script && field == type_field(type, "position", true);
    if (may_lack_y && isnan(parts[2]) && parts[1] == now.parts[1]) {
        parts[1] = NAN;
    }
    return vector;
}

// An instance adds groups, so those of its component are not written again.
static Value own_groups(const OpenScene *scene, uint32_t node, const char *groups) {
    Row bare = *open_scene_row(scene, node);
    bare.node = &(DocNode){0};
    const char *had = lt_intern(" %s ", open_scene_value_of(&bare, NULL, &key_group, NULL).text);
    g_auto(GStrv) names = g_strsplit_set(groups, " \t\r\n,;", -1);
    const char *own = "";
    for (char **name = names; *name; name++) {
        if (**name && !strstr(had, lt_intern(" %s ", *name))) {
            own = lt_intern("%s%s%s", own, *own ? " " : "", *name);
        }
    }
    return value_of_text(own);
}

static bool check_field(const OpenScene *scene, uint32_t node, const Type **type,
                        const Field **field, Problems *problems) {
    return open_scene_check_node(scene, node, problems) &&
           (open_scene_refresh_field(open_scene_row(scene, node), type, field) ||
            open_scene_refuse(scene, node, problems, "'%s' has no field '%s'; choose another",
                              open_scene_name(scene, node), (*field)->info->name));
}

static void announce(OpenScene *scene, uint32_t node, const Type *type, const Field *field,
                     const Value *value) {
    if (scene->listener.setting) {
        scene->listener.setting(scene->listener.user, scene, node, type, field, value);
        scene->pending_changes |=
            SCENE_VALUES; // Should it fail, the view is to show the old one again.
    }
}

bool open_scene_set(OpenScene *scene, uint32_t node, const Type *type, const Field *field,
                    const Value *value, Problems *problems) {
    if (!check_field(scene, node, &type, &field, problems)) {
        return false;
    }
    if (field == &key_name && value->kind == VALUE_TEXT) {
        return open_scene_rename(scene, node, value->text, problems);
    }
    EditValue edit = {field, *value};
    if (value->kind == VALUE_VECTOR && field_float_count(field->info) > 1) {
        edit.value = tidy_vector(scene, node, type, field, *value);
    } else if (field == &key_group && value->kind == VALUE_TEXT) {
        edit.value = own_groups(scene, node, value->text);
        if (!*edit.value.text) {
            return open_scene_reset(scene, node, type, field, problems);
        }
    }
    announce(scene, node, type, field, value);
    if (scene->gestures.count) {
        return open_scene_write(scene, node, type, edit, problems);
    }
    open_scene_begin(scene, lt_intern("Set %s", field->info->name));
    return open_scene_finish(scene, open_scene_write(scene, node, type, edit, problems));
}

bool open_scene_reset(OpenScene *scene, uint32_t node, const Type *type, const Field *field,
                      Problems *problems) {
    if (!check_field(scene, node, &type, &field, problems)) {
        return false;
    }
    if (field == &key_name) {
        return open_scene_rename(scene, node, "", problems);
    }
    if (edit_batch_has(scene->batch, open_scene_row(scene, node)->node)) {
        open_scene_flush(scene);
    }
    Edit edit = {EDIT_UNSET, node, type, .values = &(EditValue){.field = field}, .count = 1};
    if (scene->gestures.count) {
        scene->batch = scene->batch ? scene->batch : edit_batch_new(scene->document);
        return edit_batch_add(scene->batch, open_scene_row(scene, node)->node, &edit) ||
               open_scene_edit(scene, &edit, NULL, problems);
    }
    open_scene_begin(scene, lt_intern("Reset %s", field->info->name));
    return open_scene_finish(scene, open_scene_edit(scene, &edit, NULL, problems));
}
