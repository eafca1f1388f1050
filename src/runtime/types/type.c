#include "runtime/types/type.h"

#include "runtime/base/log.h"
#include "runtime/types/value.h"

#include <stdlib.h>
#include <string.h>

#include <stb/stb_ds.h>

typedef struct {
    LT_TYPE_OPTIONS(void)
} TypeOptions;

struct TypeName {
    char *key;
    Type *value;
};

// Any other built-in kind gives its name up to a user's type, so that adding one breaks no game.
static const char *const reserved_names[] = {"Node", "Sprite", "Label", "Camera", "CharacterMover"};

const TypeTable *types_current_;

void types_use(const TypeTable *table) {
    types_current_ = table;
}
static Declarations program_declarations;
static Declarations *capturing;

void lt_type_declare(const LtTypeDeclaration *declaration) {
    Declarations *into = capturing ? capturing : &program_declarations;
    vec_push(*into, declaration);
}

void types_capture(Declarations *into) {
    capturing = into;
}

static Type *find(const TypeTable *table, const char *name) {
    struct TypeName *names = table->by_name;
    return shget(names, name);
}

// A scene asks for the same few types again and again.
const Type *types_find(const TypeTable *table, const char *name) {
    const Type **recent = (const Type **)&table->recent[(uintptr_t)name % COUNT_OF(table->recent)];
    const Type *type = *recent;
    if (!type ||
        (type->name != name && strcmp(type->c_name, name) != 0 && strcmp(type->name, name) != 0)) {
        type = *recent = find(table, name);
    }
    return type;
}

const Type *types_find_written(const TypeTable *table, const char *name) {
    const Type *exact = types_find(table, name);
    for (uint32_t i = 0; !exact && i < table->ordered.count; i++) {
        if (text_same_name(table->ordered.items[i]->name, name)) {
            return table->ordered.items[i];
        }
    }
    return exact;
}

const Type *types_find_list(const TypeTable *table, const char *list) {
    const Type *found = NULL;
    VEC_EACH (table->ordered, type) {
        if ((*type)->list && text_same_name((*type)->list, list) && (!found || found->built_in)) {
            found = *type;
        }
    }
    return found;
}

const char *types_suggest(Nearest *nearest, bool is_script, const char *otherwise) {
    if (type_as_written(nearest->wanted)) {
        return is_script ? "that is a kind, so make a node of it"
                         : "that is a script, so add it to a node";
    }
    VEC_EACH (types_current()->ordered, type) {
        nearest_offer(nearest, (*type)->is_script == is_script ? (*type)->name : NULL);
    }
    return nearest_hint(nearest, otherwise);
}

bool type_is(const Type *type, const Type *base) {
    while (type && type != base) {
        type = type->base;
    }
    return type != NULL;
}

// Never zero, and the same in any letter case.
static uint8_t mark_of(const char *name) {
    unsigned hash = 0;
    for (; *name; name++) {
        hash = hash * 31 + (*name | 0x20);
    }
    return (uint8_t)(hash % 255 + 1);
}

static const uint8_t *next_mark(const Type *type, const uint8_t *from, uint8_t mark) {
    return from ? memchr(from, mark, type->marks.items + type->marks.count - from) : NULL;
}

const Field *type_field(const Type *type, const char *name, bool prefer_built_in) {
    const Field **recent =
        (const Field **)&type->recent[prefer_built_in][(uintptr_t)name % COUNT_OF(type->recent[0])];
    const Field *best = *recent;
    if (best && best->name == name) {
        return best;
    }
    best = NULL;
    int best_score = 0;
    uint8_t mark = mark_of(name);
    for (const uint8_t *at = type->marks.items; (at = next_mark(type, at, mark)); at++) {
        const Field *field = &type->fields.items[(at - type->marks.items) / 2];
        const LtField *info = field->info;
        int score = 0;
        if (field->name == name || strcmp(field->name, name) == 0) {
            score = 3;
        } else if (text_same_name(field->name, name)) {
            score = 2;
        } else if (info->was && text_same_name(info->was, name)) {
            score = 1;
        } else {
            continue;
        }
        score += field->owner->built_in == prefer_built_in ? 4 : 0;
        if (score >= best_score) {
            best = field;
            best_score = score;
        }
    }
    if (best && best->name == name) {
        *recent = best;
    }
    return best;
}

static void inherit_default(Type *type, size_t offset, size_t size) {
    const char *declared = (const char *)type->declaration->defaults + offset;
    for (size_t i = 0; i < size; i++) {
        if (declared[i]) {
            return;
        }
    }
    memcpy((char *)type->defaults + offset, (const char *)type->base->defaults + offset, size);
}

static void inherit(Type *type) {
    const Type *base = type->base;
    type->category = base->category;
    type->order = base->order;
    type->layer = base->layer;
    type->keep_on_reset = base->keep_on_reset;
    memcpy(type->hooks, base->hooks, sizeof type->hooks);
    VEC_EACH (base->fields, field) {
        const LtField *info = field->info;
        vec_push(type->fields, *field);
        if (info->capacity_) {
            size_t end = info->offset_ + (size_t)info->size_ * info->capacity_;
            inherit_default(type, info->count_offset_, end - info->count_offset_);
        } else {
            inherit_default(type, info->offset_, info->size_);
        }
    }
}

static void add_field(Type *type, const LtField *info, Problems *problems) {
    bool is_text = info->type_ == LT_VALUE_CHARS || info->type_ == LT_VALUE_STRING;
    bool is_integer = info->type_ == LT_VALUE_INT || info->type_ == LT_VALUE_UINT;
    const char *fault = NULL;
    if (info->type_ == LT_VALUE_NONE) {
        fault = "is of a type that cannot be exported; use a number, bool, enum, char[N], "
                "const char *, LtVec2, LtVec3, LtColor or LtRef, or an LT_LIST with LT_LIST_FIELD";
    } else if (info->asset && !is_text) {
        fault = "has .asset but is not text; make it a const char *";
    } else if ((info->scene || info->node_in) && (!is_text || info->capacity_)) {
        fault = "names a scene or a node but is not one text; make it a const char *";
    } else if (info->node_in && !type_scene_field(type, info)) {
        fault =
            "has a .node_in that is no earlier field with .scene = true; give that field's name";
    } else if (info->choices[0] && !is_integer) {
        fault = "has .choices but is not an enum; remove them";
    } else if (info->choices[LT_MAX_CHOICES]) {
        fault = lt_intern("has more than %d .choices; make it a number or text", LT_MAX_CHOICES);
    } else if (info->min > info->max) {
        fault = "has a .min above its .max; swap them";
    }
    VEC_EACH (type->fields, field) {
        if (field->owner == type && strcmp(field->info->name, info->name) == 0) {
            fault = "is exported twice; remove one, or give it another .name";
        }
    }
    if (fault) {
        problems_error(problems, type->place, "the field '%s' of %s %s", info->name, type->name,
                       fault);
        return;
    }
    // Exporting a base's field again replaces its description.
    vec_filter(type->fields, field,
               field->info->offset_ != info->offset_ || strcmp(field->info->name, info->name) != 0);
    vec_push(type->fields, (Field){info, type, text_intern(info->name)});
}

// Zero is let pass, as it often stands for "not set".
static void check_default(const Type *type, const LtField *info, Problems *problems) {
    Value value = info->capacity_ ? (Value){0} : field_load(info, type->defaults, 0);
    double number = value.kind == VALUE_INTEGER  ? (double)value.integer
                    : value.kind == VALUE_NUMBER ? value.number
                                                 : 0;
    if (number != 0 && ((float)number < (float)info->min || (float)number > (float)info->max)) {
        problems_warning(problems, type->place,
                         "the default of '%s' in %s is %g, outside its .min and .max; change one",
                         info->name, type->name, number);
    }
}

void type_apply_layer(Type *type) {
    if (type->has_layer && !type->is_script) {
        ((LtNode *)type->defaults)->layer = (int16_t)lt_clamp(type->layer, INT16_MIN, INT16_MAX);
    }
}

static void apply_options(Type *type, Problems *problems) {
    TypeOptions options;
    memcpy(&options, type->declaration->options, sizeof options);
    type->list = options.list;
    type->help = options.help;
    type->max_count = options.max_count;
    type->category = options.category ? options.category : type->category;
    type->order = options.order != LT_NOT_GIVEN_ ? options.order : type->order;
    type->layer = options.layer != LT_NOT_GIVEN_ ? options.layer : type->layer;
    type->keep_on_reset = options.keep_on_reset >= 0 ? options.keep_on_reset : type->keep_on_reset;
    type->has_order = options.order != LT_NOT_GIVEN_;
    type->has_layer = options.layer != LT_NOT_GIVEN_;
    type->code_only = options.code_only;
    type->is_collider = strcmp(type->c_name, "LtCollider") == 0;
    type->is_rigid_body =
        strcmp(type->c_name, "LtRigidBody") == 0 || (type->base && type->base->is_rigid_body);
    type_apply_layer(type);
    const HookFn hooks[HOOK_COUNT] = {
        (HookFn)options.setup, (HookFn)options.ready,   (HookFn)options.update,
        (HookFn)options.enter, (HookFn)options.leave,   (HookFn)options.hit,
        (HookFn)options.draw,  (HookFn)options.destroy, (HookFn)options.validate};
    for (int hook = 0; hook < HOOK_COUNT; hook++) {
        if (hooks[hook]) {
            type->hooks[hook].fns[type->hooks[hook].count++] = hooks[hook];
        }
    }
    for (int i = 0; i < LT_MAX_EXPORTS && options.exports[i]; i++) {
        add_field(type, options.exports[i], problems);
        check_default(type, options.exports[i], problems);
    }
    if (options.exports[LT_MAX_EXPORTS]) {
        problems_error(problems, type->place, "%s exports more than %d fields; split it",
                       type->name, LT_MAX_EXPORTS);
    }
}

static int depth_of(const Type *type) {
    int depth = 0;
    for (; type && depth <= TYPE_MAX_DEPTH; type = type->base) {
        depth++;
    }
    return depth;
}

static int compare_types(const void *left, const void *right) {
    const Type *a = *(Type *const *)left, *b = *(Type *const *)right;
    return COMPARE(depth_of(a), depth_of(b)) ?: strcmp(a->name, b->name);
}

static bool is_reserved(const char *name) {
    for (size_t i = 0; i < COUNT_OF(reserved_names); i++) {
        if (strcmp(name, reserved_names[i]) == 0) {
            return true;
        }
    }
    return false;
}

static void add_type(TypeTable *table, const LtTypeDeclaration *declaration, bool built_in,
                     Problems *problems) {
    if (!declaration->base) {
        saved_add(&table->saved, declaration, problems);
        return;
    }
    Type *type = or_die(calloc(1, sizeof *type));
    type->users = 1;
    type->declaration = declaration;
    type->built_in = built_in;
    type->is_script = strcmp(declaration->base, "LtScript") == 0;
    type->c_name = text_intern(declaration->name);
    type->name = built_in ? text_intern(type->c_name + strlen("Lt")) : type->c_name;
    type->place = (Place){text_intern(declaration->file), declaration->line, 1};
    vec_push(table->ordered, type);

    Type *rival = find(table, type->name);
    if (rival && !rival->built_in && built_in) {
        type->name = type->c_name;
    } else if (rival && !rival->built_in) {
        problems_error(problems, type->place,
                       "there are two types named %s; rename this one or the one at %s:%d",
                       type->name, rival->place.file, rival->place.line);
    } else if (rival && (is_reserved(type->name) || rival->c_name == type->name)) {
        problems_error(problems, type->place,
                       "there are two types named %s, and the other is built in; rename this one",
                       type->name);
    } else if (rival) {
        rival->name = rival->c_name;
    }
    shput(table->by_name, type->name, type);
    shput(table->by_name, type->c_name, type);
}

static void find_base(const TypeTable *table, Type *type, Problems *problems) {
    const char *name = type->declaration->base;
    if (type->is_script || strcmp(type->c_name, "LtNode") == 0) {
        return;
    }
    type->base = find(table, name);
    if (!type->base || type->base->is_script) {
        problems_error(problems, type->place,
                       "%s is built on %s, which is not a node type; use a built-in kind such as "
                       "LtNode, or declare %s with LT_NODE_TYPE",
                       type->name, name, name);
    }
}

static void complete(Type *type, Problems *problems) {
    size_t size = type->declaration->size;
    type->defaults = memcpy(or_die(malloc(size)), type->declaration->defaults, size);
    if (type->base) {
        inherit(type);
    }
    apply_options(type, problems);
    VEC_EACH (type->fields, field) {
        vec_push(type->marks, mark_of(field->name));
        vec_push(type->marks, field->info->was ? mark_of(field->info->was) : 0);
    }
}

// A name keeps its id for as long as the process runs, even while the code lacks it.
TypeId type_id_for(const char *c_name, bool is_script) {
    static struct {
        char *key;
        TypeId value;
    } * ids;
    const char *key = lt_intern("%d%s", is_script, c_name);
    if (shgeti(ids, key) < 0) {
        TypeId id = (TypeId)shlen(ids);
        shput(ids, key, id);
    }
    return shget(ids, key);
}

void types_set_by_id(TypeTable *table, Type *type) {
    while (table->by_id.count <= type->id) {
        vec_push(table->by_id, NULL);
    }
    table->by_id.items[type->id] = type;
}

const Type *types_by_id(const TypeTable *table, TypeId id) {
    return id < table->by_id.count ? table->by_id.items[id] : NULL;
}

static Type *share(const Type *type) {
    ((Type *)type)->users++;
    return (Type *)type;
}

static void release(Type *type) {
    if (--type->users == 0) {
        free(type->defaults);
        vec_free(type->fields);
        vec_free(type->marks);
        free(type);
    }
}

// Its base has been dealt with, so that is shared by now if it can be.
static bool take_from_earlier(TypeTable *table, Type **type, const TypeTable *earlier) {
    Type *own = *type;
    own->base = own->base ? find(table, own->declaration->base) : NULL;
    const Type *same = earlier ? find(earlier, own->c_name) : NULL;
    if (!same || same->declaration != own->declaration || same->base != own->base ||
        same->name != own->name) {
        return false;
    }
    *type = share(same);
    shput(table->by_name, own->name, *type);
    shput(table->by_name, own->c_name, *type);
    return true;
}

static void check_list(const TypeTable *table, const Type *type, Problems *problems) {
    const Type *rival = type->list ? types_find_list(table, type->list) : type;
    if (rival != type && !type->built_in) {
        problems_error(problems, type->place, "%s and %s both have the .list \"%s\"; change one",
                       type->name, rival->name, type->list);
    }
}

static void complete_all(TypeTable *table, const TypeTable *earlier, Problems *problems) {
    SCOPED_VEC VEC(Type *) replaced = {0};
    VEC_EACH (table->ordered, type) {
        Type *own = *type;
        if (take_from_earlier(table, type, earlier)) {
            vec_push(replaced, own);
        } else {
            complete(own, problems);
            own->id = type_id_for(own->c_name, own->is_script);
        }
        check_list(table, *type, problems);
        types_set_by_id(table, *type);
    }
    VEC_EACH (replaced, type) {
        release(*type);
    }
}

TypeTable *types_build(const Declarations *more, const TypeTable *earlier, Problems *problems) {
    int errors_before = problems->errors;
    TypeTable *table = or_die(calloc(1, sizeof *table));
    static _Atomic uint64_t built;
    table->serial = ++built;
    shdefault(table->by_name, NULL);
    VEC_EACH (program_declarations, each) {
        add_type(table, *each, strncmp((*each)->name, "Lt", 2) == 0, problems);
    }
    for (uint32_t i = 0; more && i < more->count; i++) {
        add_type(table, more->items[i], false, problems);
    }
    VEC_EACH (table->ordered, type) {
        find_base(table, *type, problems);
    }
    VEC_EACH (table->ordered, type) {
        if (depth_of(*type) > TYPE_MAX_DEPTH) {
            problems_error(problems, (*type)->place,
                           "%s is built on itself, or on more than %d kinds; check its base",
                           (*type)->name, TYPE_MAX_DEPTH - 1);
        }
    }
    if (problems->errors == errors_before) {
        vec_sort(table->ordered, compare_types);
        complete_all(table, earlier, problems);
    }
    if (problems->errors > errors_before) {
        types_free(table);
        return NULL;
    }
    return table;
}

void types_free(TypeTable *table) {
    if (!table) {
        return;
    }
    vec_free_with(table->ordered, release);
    vec_free(table->by_id);
    shfree(table->by_name);
    saved_free(&table->saved);
    free(table);
}

bool kind_is_3d(const Type *kind) {
    while (kind && !(kind->built_in && kind->category && strcmp(kind->category, "3D") == 0)) {
        kind = kind->base;
    }
    return kind != NULL;
}

const Field *type_scene_field(const Type *type, const LtField *node_field) {
    return vec_find(type->fields, field,
                    field->info->scene && strcmp(field->info->name, node_field->node_in) == 0);
}

bool kind_suits_field(const Type *kind, const LtField *node_field) {
    return !node_field->node_kind || type_is(kind, type_as_written(node_field->node_kind));
}

bool kind_is_named_across_scenes(const Type *kind) {
    VEC_EACH (types_current()->ordered, type) {
        if (vec_find((*type)->fields, field,
                     field->info->node_kind && kind_suits_field(kind, field->info))) {
            return true;
        }
    }
    return false;
}

const Type *type_built_in_base(const Type *type) {
    while (type && !type->built_in) {
        type = type->base;
    }
    return type;
}

const Type *type_as_written_if(const char *name, bool is_script) {
    const Type *type = name ? type_as_written(name) : NULL;
    return type && type->is_script == is_script ? type : NULL;
}
