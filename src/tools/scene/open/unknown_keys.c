// The values in a file that no field takes.
#include "tools/scene/open/open_scene_parts.h"

#include "runtime/base/text.h"
#include "tools/scene/convert.h"
#include "tools/scene/edit/edit_tree.h"
#include "tools/scene/keys.h"

#include <string.h>

typedef struct {
    UnknownKey key;
    const Syntax *value;
} Found;
typedef VEC(Found) AllFound;

static bool holds_fields(const Type *type, const char *key) {
    const char *start = lt_intern("%s.", key);
    return vec_find(type->fields, field, text_starts_with(field->info->name, start));
}

static void look_at(const Type *type, const DocValue *written, AllFound *all) {
    if (key_meaning(type, written->name, written->is_attribute).field) {
        return;
    }
    if (written->value->kind != SYNTAX_TABLE || !holds_fields(type, written->name)) {
        vec_push(*all, (Found){{type, text_intern(written->name)}, written->value});
        return;
    }
    SYNTAX_EACH (written->value, item) {
        const char *name = lt_intern("%s.%s", written->name, item->key);
        look_at(type, &(DocValue){.name = name, .value = item}, all);
    }
}

// What belongs to a kind or a script that the code lacks is to stay.
static AllFound find_all(const OpenScene *scene, uint32_t node) {
    AllFound all = {0};
    const DocNode *written = open_scene_node(scene, node);
    const Row *row = open_scene_row(scene, node);
    VEC_EACH (written->values, value) {
        if (!row->kind_is_gone) {
            look_at(row->kind, value, &all);
        }
    }
    VEC_EACH (written->scripts, script) {
        const Type *type = type_as_written_if(script->name, true);
        for (uint32_t i = 0; type && i < script->values.count; i++) {
            look_at(type, &script->values.items[i], &all);
        }
    }
    return all;
}

UnknownKeys open_scene_unknown_keys(const OpenScene *scene, uint32_t node) {
    UnknownKeys keys = {0};
    SCOPED_VEC AllFound all = find_all(scene, node);
    VEC_EACH (all, found) {
        vec_push(keys, found->key);
    }
    return keys;
}

static bool resolve(OpenScene *scene, uint32_t node, UnknownKey key, const char *name,
                    Problems *problems) {
    SCOPED_VEC AllFound all = find_all(scene, node);
    const Found *found = vec_find(
        all, each, text_same_name(each->key.key, key.key) && type_is(each->key.type, key.type));
    if (!found) {
        return true;
    }
    const Type *type = found->key.type;
    const Field *field = name ? type_field(type, name, false) : NULL;
    SCOPED_VALUE value = {0};
    if (name && !field) {
        return open_scene_refuse(scene, node, problems, "%s has no field '%s'; choose another",
                                 type->name, name);
    }
    bool ok = (!field || convert_value(found->value, field->info, name, &value, problems)) &&
              document_remove_value(scene->document, node, found->value, problems);
    open_scene_index(scene);
    scene->pending_changes |= ok ? SCENE_VALUES | SCENE_TREE : 0;
    ok = ok && (!field || open_scene_set(scene, node, type, field, &value, problems));
    open_scene_flush(scene);
    return ok;
}

bool open_scene_resolve_key(OpenScene *scene, UnknownKey key, const char *field,
                            Problems *problems) {
    open_scene_begin(scene, lt_intern("%s %s", field ? "Move" : "Remove", key.key));
    bool ok = true;
    for (uint32_t node = 0; ok && node < open_scene_count(scene); node++) {
        ok = resolve(scene, node, key, field, problems);
    }
    return open_scene_finish(scene, ok);
}
