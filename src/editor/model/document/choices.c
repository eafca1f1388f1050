#include "editor/model/document/choices.h"

#include "editor/model/tools/transform_drag.h"
#include "tools/project/listing.h"

static char *fold(const char *text) {
    if (g_str_is_ascii(text)) {
        return g_ascii_strdown(text, -1);
    }
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return g_utf8_casefold(valid, -1);
}

int search_match(const char *text, const char *query) {
    g_autofree char *whole = fold(text), *part = g_strstrip(fold(query));
    const char *found = strstr(whole, part);
    return !found ? 0 : found != whole || !*part ? 1 : strcmp(whole, part) != 0 ? 2 : 3;
}

static bool matches(const Choice *choice, const char *query) {
    const char *category = choice->kind->category;
    bool found = search_match(choice->name, query) || (category && search_match(category, query));
    for (const Type *kind = choice->kind; kind && !found; kind = kind->base) {
        found = search_match(kind->name, query);
    }
    return found;
}

static int origin(const Choice *choice) {
    return choice->is_component ? 2 : !choice->kind->built_in;
}

static int by_origin(const void *first, const void *second) {
    const Choice *a = first, *b = second;
    return origin(a) != origin(b)                           ? COMPARE(origin(a), origin(b))
           : !a->kind->base != !b->kind->base && !origin(a) ? (a->kind->base ? 1 : -1)
                                                            : g_ascii_strcasecmp(a->name, b->name);
}

static int category_rank(const Choice *choice) {
    bool has_category = choice->kind->category;
    return choice->is_component ? 0 : choice->kind->built_in ? 3 + has_category : 2 - has_category;
}

// A game's type that draws nothing is often only a base for others.
static bool is_blank(const Choice *choice) {
    return !choice->kind->built_in && choice->item && !choice->item->list.commands.count &&
           !choice->item->list3d.meshes.count;
}

static int by_category(const void *first, const void *second) {
    const Choice *a = first, *b = second;
    int order = COMPARE(category_rank(a), category_rank(b)) ?: strcmp(a->group, b->group);
    return order ?: COMPARE(is_blank(a), is_blank(b)) ?: by_origin(a, b);
}

static int by_depth(const void *first, const void *second) {
    const Choice *a = first, *b = second;
    int order = origin(a) || origin(b) ? 0 : COMPARE(kind_is_3d(b->kind), kind_is_3d(a->kind));
    return order ? order : by_category(a, b);
}

static const PaletteItem *item_of(const Palette *palette, const Type *kind) {
    return vec_find(*palette, item, !item->is_component && item->name == kind->name);
}

Choices choices_list(const Palette *palette, const OpenScene *scene, uint32_t parent,
                     const char *query, ChoiceOrder order) {
    Choices choices = {0};
    VEC_EACH (types_current()->ordered, each) {
        const Type *kind = *each;
        const char *group = order != CHOICES_BY_ORIGIN && kind->category ? kind->category
                            : kind->built_in                             ? "Built-in kinds"
                                                                         : "Your node types";
        if (!kind->is_script &&
            (!scene || (!kind->code_only && open_scene_can_hold(scene, parent, kind)))) {
            vec_push(choices, (Choice){kind->name, group, kind, false, item_of(palette, kind)});
        }
    }
    bool takes_components = scene && open_scene_can_hold(scene, parent, NULL);
    const char *own = takes_components && open_scene_document(scene)->role.is_component
                          ? listing_name(open_scene_path(scene))
                          : NULL;
    VEC_EACH (*palette, item) {
        if (takes_components && item->is_component && item->kind && item->name != own) {
            vec_push(choices, (Choice){item->name, "Components", item->kind, true, item});
        }
    }
    vec_filter(choices, choice, matches(choice, query));
    vec_sort(choices, order == CHOICES_BY_CATEGORY ? by_category
                      : order == CHOICES_FOR_3D    ? by_depth
                                                   : by_origin);
    return choices;
}

uint32_t choice_count(const Choice *choice, const OpenScene *scene) {
    uint32_t count = 0;
    for (uint32_t node = 0; node < open_scene_count(scene); node++) {
        count += open_scene_kind(scene, node) == choice->kind;
    }
    return count;
}

// A plain node with no place of its own only groups others.
static bool is_folder(const OpenScene *scene, uint32_t node) {
    const Type *kind = open_scene_kind(scene, node);
    ValueSource source = FROM_DEFAULT;
    open_scene_value(scene, node, kind, type_field(kind, "position", true), &source);
    return !kind->base && source == FROM_DEFAULT && !open_scene_node(scene, node)->scripts.count;
}

uint32_t choice_add(const Choice *choice, OpenScene *scene, uint32_t parent,
                    const PreviewFrame *frame, LtVec3 at, Problems *problems) {
    if (parent ? !is_folder(scene, parent) : open_scene_document(scene)->role.is_component) {
        return open_scene_add(scene, parent, choice->is_component ? NULL : choice->kind,
                              choice->is_component ? choice->name : NULL, lt_vec2(NAN, NAN),
                              problems);
    }
    at = isnan(at.z) && kind_is_3d(choice->kind) ? (LtVec3){0} : at; // Pixels are no metres.
    if (!isnan(at.z)) {
        return place_3d(scene, frame, parent, choice->kind,
                        choice->is_component ? choice->name : NULL, at, problems);
    }
    Point local = {at.x, at.y};
    if (frame->scene == scene && parent < frame->nodes.count && frame->nodes.items[parent].exists) {
        local = transform_undo(&frame->nodes.items[parent].transform, local);
    }
    const PaletteItem *item = choice->item;
    LtVec2 position = {item && item->owns[0] ? NAN : (float)round(local.x) + 0.0f,
                       item && item->owns[1] ? NAN : (float)round(local.y) + 0.0f};
    return open_scene_add(scene, parent, choice->is_component ? NULL : choice->kind,
                          choice->is_component ? choice->name : NULL, position, problems);
}
