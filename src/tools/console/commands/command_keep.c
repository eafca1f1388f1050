// `keep`: writing a node's live values to its scene.
#include "runtime/nodes/level/door.h"
#include "runtime/world/hooks.h"
#include "runtime/world/node.h"
#include "runtime/world/spawn.h"
#include "tools/console/commands/scene_edit.h"
#include "tools/project/unsaved.h"
#include "tools/scene/doors.h"
#include "tools/syntax/json_writer.h"

#include <stdlib.h>
#include <string.h>

// A part of the node, twice over.
typedef struct {
    const Type *type;
    char *written; // As the file gives it.
    char *kept;    // As the file is to give it.
} Copy;

typedef struct {
    EditedScene scene;
    LtRef node;
    const BlueprintNode *origin;
    VEC(Copy) copies;
    GString *listed; // If set, values go here as JSON, and not to the file.
} Keeping;

// Bytes of a struct that change as one: a vector's part, or a whole field.
typedef struct {
    size_t start, size;
} Stretch;

static bool is_vector(const LtField *field) {
    return !field->capacity_ && (field->type_ == LT_VALUE_VEC2 || field->type_ == LT_VALUE_VEC3);
}

static Stretch stretch_of(const LtField *field) {
    size_t start = field->capacity_ ? field->count_offset_ : field->offset_;
    return (Stretch){start,
                     field->offset_ + (size_t)field->size_ * MAX(field->capacity_, 1) - start};
}

static const LtNode *target_of(const LtField *field, const char *object, uint32_t item) {
    return lt_ref_get(((const LtRef *)(object + field->offset_))[item]);
}

static bool agree(const LtField *field, const char *a, const char *b) {
    bool same = field_count(field, a) == field_count(field, b);
    for (uint32_t i = 0; same && i < field_count(field, a); i++) {
        size_t at = field->offset_ + (size_t)i * field->size_;
        if (field->type_ == LT_VALUE_REF) {
            same = target_of(field, a, i) == target_of(field, b, i);
        } else if (field->type_ == LT_VALUE_CHARS || field->type_ == LT_VALUE_STRING) {
            same = field_load(field, a, i).text == field_load(field, b, i).text;
        } else {
            same = memcmp(a + at, b + at, field->size_) == 0;
        }
    }
    return same;
}

static char *live_part(const Keeping *keeping, const Type *type) {
    const LtNode *node = lt_ref_get(keeping->node);
    return node ? node_part(node->index_, type) : NULL;
}

// Copies each part that the file knows of. Those that the game has added are the game's.
static void take_copies(Keeping *keeping) {
    const Blueprint *scene = keeping->scene.blueprint;
    g_autofree LtRef *refs = g_new0(LtRef, scene->nodes.count);
    for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
        const BlueprintNode *origin = details_at(each)->origin;
        if (origin && origin->owner == scene) {
            refs[origin - scene->nodes.items] = lt_node_ref(node_at(each));
        }
    }
    const BlueprintNode *origin = keeping->origin;
    for (uint32_t i = 0; i <= origin->scripts.count; i++) {
        const Type *type = i ? type_by_name(origin->scripts.items[i - 1]) : spawn_kind(origin);
        const char *live = type ? live_part(keeping, type) : NULL;
        if (!live) {
            continue;
        }
        size_t size = type->declaration->size;
        Copy copy = {type, g_memdup2(type->defaults, size), g_memdup2(live, size)};
        VEC_EACH (origin->settings, setting) {
            const LtField *field = setting_field(setting, type);
            if (field) {
                field_store(field, copy.written, &setting->value, refs);
            }
        }
        if (i == 0 && doors_is_door(origin)) {
            door_unfit((LtDoor *)copy.kept, (const LtDoor *)copy.written);
        }
        // The game may free its own text when `setup` runs.
        VEC_EACH (type->fields, field) {
            const LtField *info = field->info;
            for (uint32_t item = 0;
                 info->type_ == LT_VALUE_STRING && item < field_count(info, live); item++) {
                ((const char **)(copy.kept + info->offset_))[item] =
                    field_load(info, live, item).text;
            }
        }
        vec_push(keeping->copies, copy);
    }
}

// Whether `setup` makes a live value out of the file's. Leaves the node with its live value.
static bool is_derived(const Keeping *keeping, const Copy *copy, const LtField *field) {
    Stretch stretch = stretch_of(field);
    char *live = live_part(keeping, copy->type);
    if (!live || agree(field, copy->kept, copy->written)) {
        return false;
    }
    g_autofree char *before = g_memdup2(live + stretch.start, stretch.size);
    memcpy(live + stretch.start, copy->written + stretch.start, stretch.size);
    hooks_set_up_again(keeping->node.index);
    live = live_part(keeping, copy->type);
    bool derived = live && agree(field, live, copy->kept);
    if (live && !derived) {
        memcpy(live + stretch.start, before, stretch.size);
        hooks_set_up_again(keeping->node.index);
    }
    return derived;
}

// What `setup` works out from other fields, such as a hitbox from a width, is no choice of
// anyone's, and in the file it would go stale. So it stays as the file has it.
static void drop_derived(void *user) {
    const Keeping *keeping = user;
    VEC_EACH (keeping->copies, copy) {
        VEC_EACH (copy->type->fields, field) {
            LtField each = *field->info;
            uint32_t count = is_vector(&each) ? each.size_ / sizeof(float) : 1;
            each.type_ = count > 1 ? LT_VALUE_FLOAT : each.type_;
            each.size_ /= count;
            for (uint32_t i = 0; i < count; i++, each.offset_ += each.size_) {
                if (is_derived(keeping, copy, &each)) {
                    Stretch stretch = stretch_of(&each);
                    memcpy(copy->kept + stretch.start, copy->written + stretch.start, stretch.size);
                }
            }
        }
    }
}

static const char *path_from_top(const BlueprintNode *node) {
    const BlueprintNode *nodes = node->owner->nodes.items;
    return node == nodes ? ""
                         : lt_intern("%s/%s", path_from_top(&nodes[node->parent]),
                                     node->name ? node->name : node->kind);
}

// How the file can name a live node, or NULL if it is not one of the file's.
static const char *path_to(const EditedScene *scene, const LtNode *target) {
    const BlueprintNode *node = target ? details_of(target)->origin : NULL;
    if (!node || node->owner != scene->blueprint) {
        return target ? NULL : text_intern("");
    }
    const char *name = node->name ? node->name : node->kind;
    int namesakes = 0;
    VEC_EACH (scene->blueprint->nodes, other) {
        namesakes += (other->name ? other->name : other->kind) == name;
    }
    bool is_top = node == scene->blueprint->nodes.items;
    return is_top                                         ? text_intern("/")
           : namesakes == 1 && scene_written(scene, node) ? name
                                                          : path_from_top(node);
}

// False for a ref to a node that the file does not have.
static bool read_value(const Keeping *keeping, const Copy *copy, const LtField *field,
                       Value *value) {
    uint32_t count = field_count(field, copy->kept);
    if (field->capacity_) {
        *value = (Value){VALUE_LIST, count, .items = calloc(count + 1, sizeof(Value))};
    }
    Value *items = field->capacity_ ? value->items : value;
    bool ok = items != NULL;
    for (uint32_t i = 0; ok && i < count; i++) {
        items[i] = field_load(field, copy->kept, i);
        if (field->type_ == LT_VALUE_REF) {
            const char *path = path_to(&keeping->scene, target_of(field, copy->kept, i));
            items[i] = (Value){VALUE_TEXT, .text = path};
            ok = path != NULL;
        }
    }
    if (is_vector(field)) { // It ends at its last part that has changed.
        Value written = field_load(field, copy->written, 0);
        for (size_t part = field->size_ / sizeof(float); part-- > 0;) {
            if (isnan(value->parts[part])) {
                value->parts[part] = INFINITY; // To be refused, where a NaN would mean no value.
            }
            if (part && value->parts[part] == written.parts[part] &&
                (part == 2 || isnan(value->parts[part + 1]))) {
                value->parts[part] = NAN;
            }
        }
    }
    return ok;
}

static bool write_value(Console *console, const Keeping *keeping, const Type *type,
                        const EditValue *value) {
    GString *out = keeping->listed;
    if (!out) {
        return scene_edit(console, &keeping->scene, keeping->origin,
                          (Edit){EDIT_SET, .type = type, .values = value, .count = 1});
    }
    json_open(out, NULL, '{');
    json_put_text(out, "type", type->name);
    json_put_text(out, "owner", value->field->owner->name);
    json_put_text(out, "name", value->field->info->name);
    json_put_value(out, "value", value->field->info, &value->value);
    json_close(out, "}");
    return true;
}

static bool write_field(Console *console, const Keeping *keeping, const Copy *copy,
                        const Field *field, GString *names) {
    const Type *type = copy->type;
    const LtField *info = field->info;
    const char *name = type->is_script ? lt_intern("%s.%s", type->name, info->name) : info->name;
    EditValue value = {.field = field};
    bool ok = true;
    if (read_value(keeping, copy, info, &value.value)) {
        ok = write_value(console, keeping, type, &value);
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", name);
    } else {
        console_say(console, "left out %s, which refers to a node that the game spawned", name);
    }
    value_free(&value.value);
    Stretch done = stretch_of(info);
    memcpy(copy->written + done.start, copy->kept + done.start, done.size);
    return ok;
}

// Fields that are parts of a vector go first, and may leave nothing for the vector to say.
static bool write_copy(Console *console, const Keeping *keeping, const Copy *copy, GString *names) {
    bool ok = true;
    for (int parts = 1; parts >= 0; parts--) {
        VEC_EACH (copy->type->fields, field) {
            bool is_part = key_vector_of(copy->type, field).field != NULL;
            if (ok && is_part == parts && !agree(field->info, copy->kept, copy->written)) {
                ok = write_field(console, keeping, copy, field, names);
            }
        }
    }
    return ok;
}

static bool write_name(Console *console, const Keeping *keeping, GString *names) {
    const BlueprintNode *origin = keeping->origin;
    const LtNode *node = lt_ref_get(keeping->node);
    const Type *kind = spawn_kind(origin);
    if (!node ||
        strcmp(lt_node_name(node), origin->name ? origin->name : lt_node_kind(node)) == 0) {
        return true;
    }
    g_string_append(names, "name");
    if (doors_is_door(origin) && *doors_text(origin, "pair") &&
        !text_same_name(doors_text(origin, "scene"), origin->owner->name)) {
        console_say(console, "warning: its pair leads to the old name; `link` them again");
    }
    EditValue value = {&key_name, {VALUE_TEXT, .text = text_intern(lt_node_name(node))}};
    return scene_edit(console, &keeping->scene, origin,
                      (Edit){EDIT_SET, .type = kind, .values = &value, .count = 1});
}

static const LtNode *if_written(Console *console, const EditedScene *scene, const LtNode *node) {
    const BlueprintNode *origin = node ? details_of(node)->origin : NULL;
    if (node && (!origin || origin->owner != scene->blueprint)) {
        console_fail(console,
                     "'%s' was spawned by the game, so the scene's file does not hold it; add one "
                     "with `entity`, or change what spawns it",
                     lt_node_name(node));
    } else if (node &&
               scene_edit(console, scene, origin, (Edit){EDIT_SET, .type = spawn_kind(origin)})) {
        return node; // An edit of nothing is refused only inside a component.
    }
    return NULL;
}

static bool write_node(Console *console, Keeping *keeping, const LtNode *node, GString *names) {
    keeping->node = lt_node_ref(node);
    keeping->origin = details_of(node)->origin;
    take_copies(keeping);
    live_host_change(console->live, drop_derived, keeping, (GameChange){.is_inexact = true});
    bool ok = keeping->listed || write_name(console, keeping, names);
    VEC_EACH (keeping->copies, copy) {
        ok = ok && write_copy(console, keeping, copy, names);
        g_free(copy->written);
        g_free(copy->kept);
    }
    vec_free(keeping->copies);
    return ok;
}

void command_keep(Console *console, const char *const *words) {
    g_autoptr(Transaction) transaction = transaction_new();
    Keeping keeping = {0};
    const LtNode *node = scene_open_running(console, transaction, &keeping.scene)
                             ? if_written(console, &keeping.scene, node_choose(console, words[0]))
                             : NULL;
    g_autoptr(GString) names = g_string_new(NULL);
    if (node && write_node(console, &keeping, node, names) &&
        scene_save(console, transaction, lt_intern("keep %s", words[0]))) {
        console_say(console, "kept %s",
                    names->len ? names->str : "nothing, as the file has it all");
    }
}

void keep_list_changes(Console *console, LtRef ref) {
    LiveHost *live = console->live;
    SCOPED_PROBLEMS problems = {0};
    DocumentRole role = {.flat_kind = live->project->root_kind};
    g_autoptr(Document) document = unsaved_read(world->scene->file, role, &problems);
    g_free(live_host_refresh_files(live));
    const Blueprint *blueprint =
        scene_index_scene(live->scene_index, world->scene->file, world->scene, false, &problems);
    if (!document || !blueprint || !lt_ref_get(ref)) {
        console_fail(console, "%s",
                     lt_ref_get(ref) ? "the scene has errors; mend them first"
                                     : "that node has gone");
        return;
    }
    g_autoptr(GString) listed = g_string_new("["), names = g_string_new(NULL);
    Keeping keeping = {{.document = document, .blueprint = blueprint}, .listed = listed};
    const LtNode *node = if_written(console, &keeping.scene, lt_ref_get(ref));
    if (node && write_node(console, &keeping, node, names)) {
        g_autofree char *file = g_canonicalize_filename(blueprint->file, NULL);
        g_autofree char *digest =
            g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, document->syntax->source);
        GString *out = g_string_new("{");
        json_put_text(out, "file", file);
        json_put_text(out, "sha256", digest);
        json_put_uint(out, "node",
                      document_number(document, scene_written(&keeping.scene, keeping.origin)));
        json_put_raw(out, "fields", listed->str);
        console->job->reply.json = g_string_free(g_string_append(out, "]}"), FALSE);
    }
}
