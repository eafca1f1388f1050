// The checks that come after a blueprint's values are known.
#include "runtime/game/inspect.h"
#include "runtime/world/spawn.h"
#include "tools/scene/compile/compiler.h"

// Of one type.
typedef struct {
    int count;
    VEC(const Field *) checked; // Those that are assets, or required.
} Tally;

typedef struct {
    Compiler *compiler;
    GHashTable *seen_assets; // Interned path to the ways in which it has been used.
    GString *missing;        // Optional assets.
    int missing_count;
    Place first_missing;
} Checker;

// The setting that has the last word on a field, or NULL.
static const Setting *setting_for(const BlueprintNode *node, const Type *type,
                                  const LtField *field) {
    for (uint32_t i = node->settings.count; i-- > 0;) {
        if (setting_field(&node->settings.items[i], type) == field) {
            return &node->settings.items[i];
        }
    }
    return NULL;
}

// `giver` is the type whose default the path is, or NULL if a file gives it.
static void refuse_asset(const Compiler *compiler, const char *path, const char *fault,
                         const Type *giver, Place place) {
    if (asset_fault_place(path).line) {
        problems_error(compiler->problems, asset_fault_place(path), "the file %s", fault);
        return;
    }
    ComponentSource source = compiler->components;
    // Each suggestion reads every folder, so only the first few errors get one.
    bool may_suggest = g_str_has_prefix(fault, "is missing") && compiler->problems->errors < 20;
    const char *other = may_suggest ? source.find_asset(source.user, path) : NULL;
    problems_error(compiler->problems, place, "'%s'%s %s", path,
                   giver ? lt_intern(", the default of %s in %s,", giver->name, giver->place.file)
                         : "",
                   other ? lt_intern("is missing; did you mean '%s'?", other) : fault);
}

// The type whose own `.defaults` hold a default that `type` has, perhaps from a base.
static const Type *default_giver(const Type *type, const LtField *field, uint32_t item) {
    const char *path = field_load(field, type->defaults, item).text;
    while (*path && type->base && field->offset_ < type->base->declaration->size &&
           field_load(field, type->base->defaults, item).text == path) {
        type = type->base;
    }
    return type;
}

static void check_asset(Checker *checker, const LtField *field, const char *path, const Type *giver,
                        Place place) {
    unsigned use = 1U << (2 * field->asset + field->optional);
    unsigned uses = GPOINTER_TO_UINT(g_hash_table_lookup(checker->seen_assets, path));
    if (!*path || uses & use) {
        return;
    }
    g_hash_table_insert(checker->seen_assets, (char *)path, GUINT_TO_POINTER(uses | use));
    const char *fault = asset_prepare(path, field->asset);
    if (fault && !field->optional &&
        !(checker->compiler->components.waits_for_repairs && asset_is_broken(path))) {
        refuse_asset(checker->compiler, path, fault, giver, place);
    } else if (fault) {
        checker->first_missing = checker->missing_count ? checker->first_missing : place;
        g_string_append_printf(checker->missing, "%s'%s'", checker->missing_count++ ? ", " : "",
                               path);
    }
}

static void check_assets(Checker *checker, const BlueprintNode *node, const Type *type,
                         const LtField *field) {
    const Setting *setting = setting_for(node, type, field);
    if (!setting) {
        for (uint32_t i = 0; i < field_count(field, type->defaults); i++) {
            check_asset(checker, field, field_load(field, type->defaults, i).text,
                        default_giver(type, field, i), node->place);
        }
    } else if (setting->value.kind == VALUE_LIST) {
        for (uint32_t i = 0; i < setting->value.count; i++) {
            check_asset(checker, field, setting->value.items[i].text, NULL, setting->place);
        }
    } else {
        check_asset(checker, field, setting->value.text, NULL, setting->place);
    }
}

static void check_part(Checker *checker, uint32_t index, const Type *type, Tally *tally,
                       bool is_whole) {
    Compiler *compiler = checker->compiler;
    const BlueprintNode *node = &compiler->blueprint->nodes.items[index];
    for (uint32_t i = 0; !tally->count && i < type->fields.count; i++) {
        const Field *field = &type->fields.items[i];
        if (field->info->asset || field->info->required) {
            vec_push(tally->checked, field);
        }
    }
    if (tally->count++ == type->max_count && type->max_count > 0) {
        problems_error(compiler->problems, node->place,
                       "there are too many of %s%s%s%s: a scene holds at most %d; remove some",
                       type->name, type->list ? " (" : "", type->list ? type->list : "",
                       type->list ? ")" : "", type->max_count);
    }
    bool was_read = !compiler->faulty.items[index];
    VEC_EACH (tally->checked, each) {
        const Field *field = *each;
        if (field->info->asset) {
            check_assets(checker, node, type, field->info);
        }
        if (field->info->required && is_whole && was_read &&
            !setting_for(node, type, field->info)) {
            problems_error(compiler->problems, node->place, "this %s has no '%s'; add it",
                           type->name, field->info->name);
            compiler->faulty.items[index] = true;
        }
    }
}

// This is no `validate` hook, since those need the whole scene to be made, and sprites are many.
static void check_region(const Compiler *compiler, const BlueprintNode *node, const Type *kind,
                         const Field *region) {
    const Setting *setting = setting_for(node, kind, region->info);
    LtSprite sprite = {.region_position = ((const LtSprite *)kind->defaults)->region_position};
    if (setting) {
        field_store(region->info, &sprite, &setting->value, NULL);
    }
    LtVec2 at = sprite.region_position;
    const char *texture = at.x > 0 || at.y > 0
                              ? spawn_text(node, kind, type_field(kind, "texture", true)->info)
                              : NULL;
    const Image *image = texture && *texture && !asset_prepare(texture, LT_ASSET_IMAGE)
                             ? asset_image(texture)
                             : NULL;
    if (image && (at.x >= image->width || at.y >= image->height)) {
        problems_warning(compiler->problems, setting ? setting->place : node->place,
                         "the region is outside %s, which is %d by %d pixels; move it", texture,
                         (int)image->width, (int)image->height);
    }
}

void compile_rules(Compiler *compiler, bool is_component) {
    g_autoptr(GHashTable) seen_assets = g_hash_table_new(NULL, NULL);
    g_autoptr(GString) missing = g_string_new(NULL);
    g_autofree Tally *tallies = g_new0(Tally, types_current()->by_id.count);
    Checker checker = {.compiler = compiler, .seen_assets = seen_assets, .missing = missing};
    const Type *sprite = type_by_name("LtSprite");
    const Field *region = type_field(sprite, "region_position", true);
    bool has_rules = false;
    for (uint32_t index = 0; index < compiler->blueprint->nodes.count; index++) {
        const BlueprintNode *node = &compiler->blueprint->nodes.items[index];
        for (uint32_t part = 0; part <= node->scripts.count; part++) {
            const Type *type =
                part ? type_by_name(node->scripts.items[part - 1]) : spawn_kind(node);
            check_part(&checker, index, type, &tallies[type->id], !is_component || index > 0);
            has_rules |= type->hooks[HOOK_VALIDATE].count > 0;
            if (!part && !is_component && type_is(type, sprite)) {
                check_region(compiler, node, type, region);
            }
        }
    }
    for (uint32_t id = 0; id < types_current()->by_id.count; id++) {
        vec_free(tallies[id].checked);
    }
    if (checker.missing_count) {
        bool one = checker.missing_count == 1;
        problems_warning(compiler->problems, checker.first_missing,
                         "the game goes on without %s, which %s missing or unreadable; add %s",
                         missing->str, one ? "is" : "are", one ? "it" : "them");
    }
    // Most rules lean on the root's values, and would only repeat an error in them.
    if (has_rules && !is_component && !compiler->faulty.items[0]) {
        inspect_validate(compiler->blueprint, compiler->faulty.items, compiler->problems);
    }
}
