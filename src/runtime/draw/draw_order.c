#include "runtime/draw/draw_order.h"

#include "runtime/draw/draw_list.h"
#include "runtime/world/node.h"
#include "runtime/world/node_table.h"

typedef enum { ROLE_NONE, ROLE_MATERIAL, ROLE_CLIP, ROLE_PARALLAX, ROLE_CANVAS, ROLE_LIGHT } Role;

// A call's order is its group, then this bit, and then its layer.
#define OVER_THE_WORLD (1ULL << 32)

static VEC(uint8_t) roles; // By type id.

static void find_roles(void) {
    const struct {
        const Type *type;
        Role role;
    } bases[] = {
        {type_by_name("LtMaterial"), ROLE_MATERIAL}, {type_by_name("LtClipRect"), ROLE_CLIP},
        {type_by_name("LtParallax"), ROLE_PARALLAX}, {type_by_name("LtCanvas"), ROLE_CANVAS},
        {type_by_name("LtLight"), ROLE_LIGHT},       {type_by_name("LtAmbientLight"), ROLE_LIGHT}};
    roles.count = 0;
    VEC_EACH (types_current()->by_id, type) {
        Role role = ROLE_NONE;
        for (size_t i = 0; i < COUNT_OF(bases); i++) {
            role = type_is(*type, bases[i].type) ? bases[i].role : role;
        }
        vec_push(roles, (uint8_t)role);
    }
}

static inline void add_call(DrawOrder *order, HookFn fn, const void *self, NodeIndex node,
                            uint32_t context, int layer) {
    const DrawContext *own = &order->contexts.items[context];
    uint64_t place = (uint64_t)own->group << 33 |
                     (own->on_screen && layer >= 0 ? OVER_THE_WORLD : 0) |
                     (uint64_t)((int64_t)layer - INT32_MIN);
    uint32_t count = order->calls.count;
    order->is_sorted &= !count || order->calls.items[count - 1].order <= place;
    vec_resize(order->calls, count + 1);
    order->calls.items[count] = (DrawCall){fn, self, place, node, context};
}

static uint32_t add_context(DrawOrder *order, DrawContext context) {
    vec_push(order->contexts, context);
    return order->contexts.count - 1;
}

// Nothing that applies to a group's picture applies again to what is in it. But the picture is
// never lit, so what would keep light off it goes for its contents.
static void begin_group(DrawOrder *order, DrawContext *context, DrawGroup group) {
    const LtMaterial *material = context->material;
    vec_push(order->groups, group);
    *context = (DrawContext){.parallax = context->parallax,
                             .group = order->groups.count - 1,
                             .on_screen = context->on_screen,
                             .is_unlit = context->is_unlit ||
                                         (material && (material->unlit || material->blend))};
}

static bool is_mask(const DrawOrder *order, const DrawContext *context, NodeIndex index) {
    const LtCanvas *canvas = order->groups.items[context->group].canvas;
    return canvas && canvas->mask.index == index &&
           canvas->mask.generation == slot_at(index)->generation;
}

// A mask is never shown, so hiding it changes nothing.
static bool is_masking(const DrawOrder *order, NodeIndex index) {
    uint32_t context = order->looks.items[slot_at(index)->parent].context;
    return is_mask(order, &order->contexts.items[context], index);
}

// Gives whether any of the node's scripts changes the context.
static bool apply_scripts(DrawOrder *order, NodeIndex index, DrawContext *context) {
    bool any = false;
    EACH_SCRIPT (index, script) {
        Role role = roles.items[script->type];
        any |= role != ROLE_NONE;
        if (role == ROLE_MATERIAL) {
            context->material = part_data(script);
        } else if (role == ROLE_PARALLAX) {
            context->parallax = part_data(script);
        } else if (role == ROLE_CLIP) {
            vec_push(order->clips, (ClipNode){part_data(script), context->clip});
            context->clip = order->clips.count;
        }
    }
    return any;
}

// Whether the node may give what is below it another context than its parent's. Few do.
static inline bool may_change_context(const DrawOrder *order, const NodeSlot *slot,
                                      uint32_t outer) {
    const LtNode *node = part_data(&slot->kind);
    unsigned any = roles.items[slot->kind.type] | node->screen_space | node->y_sort |
                   order->contexts.items[outer].group;
    return any || slot->script_count > 1 ||
           (slot->script_count && roles.items[slot->first_script.type]);
}

static void find_context(DrawOrder *order, NodeIndex index, double blend) {
    const NodeSlot *slot = slot_at(index);
    const LtNode *node = part_data(&slot->kind);
    NodeLook *look = &order->looks.items[index];
    DrawContext context = order->contexts.items[look->context];
    bool changes = node->screen_space && !context.on_screen;
    if (changes) {
        look->transform = node_local_transform(index, blend);
        context.on_screen = true;
        context.sorter = 0;
        context.parallax = NULL;
    }
    if (context.group && is_mask(order, &context, index)) {
        order->groups.items[context.group].mask = order->groups.count;
        begin_group(order, &context, (DrawGroup){.tint = LT_WHITE});
        changes = true;
    }
    changes |= apply_scripts(order, index, &context);
    Role role = roles.items[slot->kind.type];
    order->has_lights |= role == ROLE_LIGHT;
    if (role == ROLE_CANVAS) {
        add_call(order, NULL, NULL, index, add_context(order, context), node->layer);
        begin_group(order, &context, (DrawGroup){part_data(&slot->kind), .tint = look->tint});
        look->tint = LT_WHITE;
        changes = true;
    }
    if (node->y_sort && !context.sorter) {
        context.sorter = index;
        changes = true;
    }
    look->context = changes ? add_context(order, context) : look->context;
}

static inline void find_look(DrawOrder *order, const NodeSlot *slot, NodeIndex index,
                             double blend) {
    const LtNode *node = part_data(&slot->kind);
    const NodeLook *parent = &order->looks.items[slot->parent];
    NodeLook *look = &order->looks.items[index];
    Transform local = blend == 1 ? node_own_transform(node) : node_local_transform(index, blend);
    look->transform = transform_join(&parent->transform, &local);
    look->tint = color_multiply(parent->tint, node->color);
    look->context = parent->context;
    if (may_change_context(order, slot, parent->context)) {
        find_context(order, index, blend);
    }
}

static inline void add_calls(DrawOrder *order, const NodeSlot *slot, NodeIndex index,
                             Type *const *types) {
    const LtNode *node = part_data(&slot->kind);
    for (uint32_t i = 0; i <= slot->script_count; i++) {
        const Part *part = i == 0 ? &slot->kind : i == 1 ? &slot->first_script : part_at(index, i);
        const Type *type = types[part->type];
        for (int level = 0; level < type->hooks[HOOK_DRAW].count; level++) {
            add_call(order, type->hooks[HOOK_DRAW].fns[level], part_data(part), index,
                     order->looks.items[index].context,
                     type->is_script && type->has_layer ? type->layer : node->layer);
        }
    }
}

static int compare_calls(const void *left, const void *right) {
    const DrawCall *a = left, *b = right;
    return COMPARE(a->order, b->order);
}

static uint32_t first_call_from(const DrawOrder *order, uint64_t place) {
    return vec_lower_bound(order->calls, &(DrawCall){.order = place}, compare_calls);
}

void draw_order_find(DrawOrder *order, double blend, NodeIndex camera3d) {
    find_roles();
    order->contexts.count = order->calls.count = order->groups.count = order->clips.count = 0;
    order->group3d = 0;
    order->has_lights = false;
    order->is_sorted = true;
    vec_push(order->groups, (DrawGroup){0});
    vec_resize(order->looks, world->slots.count);
    order->looks.items[0] =
        (NodeLook){TRANSFORM_IDENTITY, LT_WHITE, add_context(order, (DrawContext){0})};
    Type *const *types = types_current()->by_id.items;
    for (NodeIndex index = world->root; index;) {
        const NodeSlot *slot = slot_at(index);
        node_table_prefetch(index + LOOK_AHEAD, sizeof(LtNode)); // Tree order is mostly by index.
        if (slot->dead ||
            (!((const LtNode *)part_data(&slot->kind))->visible && !is_masking(order, index))) {
            index = node_after_children(index, 0);
            continue;
        }
        find_look(order, slot, index, blend);
        add_calls(order, slot, index, types);
        if (index == camera3d) {
            order->group3d = order->contexts.items[order->looks.items[index].context].group;
        }
        index = slot->first_child ? slot->first_child
                : slot->next      ? slot->next
                                  : node_after_children(index, 0);
    }
    if (!order->is_sorted) {
        vec_sort(order->calls, compare_calls); // Equal ones stay in tree order.
    }
    for (uint32_t i = 0; i < order->groups.count; i++) {
        DrawGroup *group = &order->groups.items[i];
        group->first = first_call_from(order, (uint64_t)i << 33);
        group->over = first_call_from(order, (uint64_t)i << 33 | OVER_THE_WORLD);
        group->end = first_call_from(order, (uint64_t)(i + 1) << 33);
    }
}
