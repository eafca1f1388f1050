// `entity`: adding a kind or a component to the running scene's file.
#include "runtime/nodes/3d/camera3d.h"
#include "runtime/world/spawn.h"
#include "tools/console/commands/scene_edit.h"
#include "tools/scene/convert.h"

#include <string.h>

typedef struct {
    const char *name;
    const Type *kind;
    const Blueprint *component; // NULL for a kind.
    BlueprintNode model;        // What it is before it gets these values. It owns nothing.
    VEC(EditValue) values;      // The first is the position, with a NaN for each part left out.
    bool is_given[3];           // The parts of the position that the line gives.
} Entity;

static void entity_free(Entity *entity) {
    VEC_EACH (entity->values, each) {
        value_free(&each->value);
    }
    vec_free(entity->values);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Entity, entity_free)

// NULL after failing the job. The file is checked afresh, as the scene index would only log its
// errors.
static const Blueprint *find_component(Console *console, const char *name) {
    SceneIndex *scenes = console->live->scene_index;
    Problems problems = {0};
    g_autofree char *wanted = g_utf8_casefold(name, -1);
    SCOPED_VEC SceneFiles files = scene_index_files(scenes, true);
    VEC_EACH (files, file) {
        g_autofree char *own = g_utf8_casefold(file->name, -1);
        if (g_str_equal(own, wanted)) {
            blueprint_free(scene_index_compile(scenes, file->path, true, &problems));
        }
    }
    const Blueprint *component = problems.errors ? NULL : blueprint_of_component(name);
    g_autofree char *text = problems_take_text(&problems);
    if (!component) {
        console_fail(console, "the component '%s' has errors:\n%s", name,
                     *text ? text : "`lathe check` lists them");
    }
    return component;
}

// Finds a kind or a component as lt_node_spawn does. `*component` is NULL for a kind.
static const Type *find_type(Console *console, const char *name, const Blueprint **component) {
    const Type *exact = type_by_name(name), *kind = exact && !exact->is_script ? exact : NULL;
    *component = NULL;
    if (!kind && blueprint_has_component(name)) {
        *component = find_component(console, name);
        return *component ? spawn_kind((*component)->nodes.items) : NULL;
    }
    kind = kind ? kind : type_as_written_if(name, false);
    if (!kind) {
        Nearest nearest = {.wanted = name};
        SCOPED_VEC SceneFiles files = scene_index_files(console->live->scene_index, true);
        VEC_EACH (files, file) {
            nearest_offer(&nearest, file->name);
        }
        console_fail(console, "no kind or component '%s'; %s", name,
                     types_suggest(&nearest, false, "`lathe catalog` lists them"));
    }
    return kind;
}

static void refuse_key(Console *console, const Entity *entity, const char *key) {
    Nearest nearest = {.wanted = key};
    VEC_EACH (entity->kind->fields, field) {
        nearest_offer(&nearest, field->info->name);
    }
    console_fail(console, "%s has no field '%s'; %s", entity->name, key,
                 nearest_hint(&nearest, "`lathe catalog` lists what there is"));
}

// Takes `value`. x, y and z go into the position, even where they are fields of their own.
static void add_value(Entity *entity, KeyMeaning key, Value value) {
    EditValue *position = entity->values.items;
    if (key.field->info != position->field->info) {
        vec_push(entity->values, (EditValue){key.field, value});
        return;
    }
    for (int part = 0; part < 3; part++) {
        if (key.part < 0 ? !isnan(value.parts[part]) : key.part == part) {
            position->value.parts[part] = key.part < 0 ? value.parts[part] : (float)value.number;
            entity->is_given[part] = true;
        }
    }
}

// A value is written as in an XML attribute.
static bool read_value(Console *console, Entity *entity, const char *word) {
    static const LtField coordinate = {
        .type_ = LT_VALUE_FLOAT, .size_ = sizeof(float), .min = -HUGE_VAL, .max = HUGE_VAL};
    const char *equals = strchr(word, '=');
    if (!equals || equals == word) {
        console_fail(console,
                     "'%s' is not a key and a value; write: entity %s KEY=VALUE, with quotes "
                     "around a value that has spaces",
                     word, entity->name);
        return false;
    }
    g_autofree char *name = g_strndup(word, (size_t)(equals - word));
    KeyMeaning key = key_meaning(entity->kind, name, false);
    if (!key.field) {
        refuse_key(console, entity, name);
        return false;
    }
    KeyMeaning whole = key_vector_of(entity->kind, key.field);
    key = whole.field && whole.field->info == entity->values.items->field->info ? whole : key;
    SCOPED_PROBLEMS problems = {0};
    Value value = {0};
    bool ok = convert_value(&(Syntax){SYNTAX_TEXT, .text = equals + 1},
                            key.part < 0 ? key.field->info : &coordinate, name, &value, &problems);
    if (ok) {
        add_value(entity, key, value);
    } else {
        console_fail(console, "%s", problems.list.items[0].message);
    }
    return ok;
}

static bool read_entity(Console *console, const char *const *words, Entity *entity) {
    entity->kind = find_type(console, words[0], &entity->component);
    if (!entity->kind) {
        return false;
    }
    const Blueprint *component = entity->component;
    entity->name = component ? component->name : entity->kind->name;
    entity->model = component ? component->nodes.items[0] : (BlueprintNode){.kind = entity->name};
    EditValue position = {type_field(entity->kind, "position", true),
                          {VALUE_VECTOR, .parts = {NAN, NAN, NAN}}};
    vec_push(entity->values, position);
    bool ok = true;
    for (words++; ok && *words; words++) {
        ok = read_value(console, entity, *words);
    }
    return ok;
}

bool entity_check(Console *console, const char *const *words) {
    g_auto(Entity) entity = {0};
    scene_index_look_again(console->live->scene_index);
    return read_entity(console, words, &entity);
}

static float *position_of(const Entity *entity) {
    return entity->values.items->value.parts;
}

static bool take_spot(Console *console, const Entity *entity) {
    bool wants_z = !entity->is_given[2] && game_is_3d() && (console->job->has_spot || lt_player());
    if (entity->is_given[0] && entity->is_given[1] && !wants_z) {
        return true;
    }
    EditValue spot;
    bool ok = spot_find(console, world->root, &entity->model, &spot);
    for (int part = 0; ok && part < 3; part++) {
        if (!entity->is_given[part]) {
            position_of(entity)[part] = spot.value.parts[part];
        }
    }
    return ok;
}

static bool write_entity(Console *console, const EditedScene *scene, const Entity *entity) {
    g_autofree EditValue *values =
        g_memdup2(entity->values.items, entity->values.count * sizeof *values);
    float *parts = values->value.parts;
    for (int part = 1; part >= 0; part--) { // A vector can leave out only its last parts.
        if (isnan(parts[part]) && !isnan(parts[part + 1])) {
            parts[part] = spot_written(&entity->model, part);
        }
    }
    bool is_nowhere = isnan(parts[0]);
    return scene_edit(
        console, scene, scene->blueprint->nodes.items,
        (Edit){EDIT_ADD, .type = entity->kind, .component = entity->component ? entity->name : NULL,
               .values = values + is_nowhere, .count = entity->values.count - is_nowhere});
}

// The errors that the scene would have, with that value for one part of the entity's position.
static int count_errors(Console *console, const EditedScene *scene, const Entity *entity, int part,
                        float value) {
    g_autoptr(GBytes) before = g_bytes_ref(scene->document->syntax->source);
    float own = position_of(entity)[part];
    position_of(entity)[part] = value;
    SCOPED_PROBLEMS problems = {0};
    if (write_entity(console, scene, entity)) {
        blueprint_free(
            scene_index_compile_document(console->live->scene_index, scene->document, &problems));
        document_set_source(scene->document, before, &problems);
    }
    position_of(entity)[part] = own;
    return problems.errors;
}

// A kind may set a coordinate itself, and refuse any from a file. One that takes a value next to
// its default has refused only this spot, and is not to be put somewhere else instead.
static void drop_refused_parts(Console *console, const EditedScene *scene, const Entity *entity) {
    float *parts = position_of(entity);
    for (int part = 2; part >= 0; part--) {
        if (entity->is_given[part] || isnan(parts[part])) {
            continue;
        }
        int with = count_errors(console, scene, entity, part, parts[part]);
        if (!with) {
            return;
        }
        int without = count_errors(console, scene, entity, part, NAN);
        float beside = spot_written(&entity->model, part) + 1;
        if (without < with && without < count_errors(console, scene, entity, part, beside)) {
            parts[part] = NAN;
        }
    }
}

static void show_syntax(Console *console, const Entity *entity) {
    g_autoptr(GString) keys = g_string_new(NULL);
    VEC_EACH (entity->kind->fields, field) {
        if (field->info->required && !key_vector_of(entity->kind, field).field) {
            g_string_append_printf(keys, " %s=VALUE", field->info->name);
        }
    }
    console_say(console, "to give it values, write: entity %s%s [KEY=VALUE...]", entity->name,
                keys->str);
}

static void report(Console *console, const Entity *entity) {
    const float *parts = position_of(entity);
    if (isnan(parts[0]) || isnan(parts[1])) {
        console_say(console, "added %s with no %s, which it refuses", entity->name,
                    !isnan(parts[0])   ? "y"
                    : !isnan(parts[1]) ? "x"
                                       : "x or y");
    } else {
        console_say(console, "added %s at %s", entity->name, spot_text(entity->values.items));
    }
}

void command_entity(Console *console, const char *const *words) {
    g_autoptr(Transaction) transaction = transaction_new();
    g_auto(Entity) entity = {0};
    EditedScene scene;
    if (console->job->has_spot) {
        console_show_doors(console);
    }
    if (!scene_open_running(console, transaction, &scene) ||
        !read_entity(console, words, &entity) || !take_spot(console, &entity)) {
        return;
    }
    drop_refused_parts(console, &scene, &entity);
    if (console->job->reply.failed || !write_entity(console, &scene, &entity)) {
        return;
    }
    if (scene_save(console, transaction, lt_intern("entity %s", entity.name))) {
        report(console, &entity);
    } else if (strstr(console->job->reply.text->str, "would have errors")) {
        show_syntax(console, &entity);
    }
}
