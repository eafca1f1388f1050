// A node's tweens are a script on it, and their list is memory of the kind that scripts allocate.
// So snapshots and pauses need know nothing about them, and reloads only what tweens.h says.
#include "runtime/nodes/animation/tweens.h"

#include "runtime/base/heap.h"
#include "runtime/base/log.h"
#include "runtime/base/script_memory.h"
#include "runtime/nodes/auto_fields.h"
#include "runtime/types/blend.h"
#include "runtime/types/optional_kind.h"
#include "runtime/world/node.h"

#include <string.h>

typedef struct LtRunningTween Tween;

// A tween ends when its field goes. No change to the game's code could release it otherwise.
bool tweens_point_weakly_from(const char *struct_name) {
    return strcmp(struct_name, "LtRunningTween") == 0;
}

static char *field_of(const Tween *tween) {
    void *const pointers[] = {tween->floats, tween->real,  tween->bytes,
                              tween->small,  tween->whole, tween->large};
    for (size_t i = 0; i < COUNT_OF(pointers); i++) {
        if (pointers[i]) {
            return pointers[i];
        }
    }
    return NULL;
}

static void aim(Tween *tween, void *field) {
    size_t each = tween->size / (size_t)blend_count(tween->type);
    bool is_real = tween->type >= LT_VALUE_FLOAT && tween->type != LT_VALUE_COLOR;
    tween->floats = is_real && each == sizeof(float) ? field : NULL;
    tween->real = is_real && each == sizeof(double) ? field : NULL;
    tween->bytes = each == 1 ? field : NULL;
    tween->small = each == 2 ? field : NULL;
    tween->whole = !is_real && each == 4 ? field : NULL;
    tween->large = !is_real && each == 8 ? field : NULL;
}

static bool is_own_field(const LtNode *node, const char *field, size_t size) {
    for (uint32_t i = 0; i < part_count(node->index_); i++) {
        const char *start = part_data(part_at(node->index_, i));
        size_t room = heap_block_size(start), offset = (uintptr_t)field - (uintptr_t)start;
        if (offset < room && size <= room - offset) {
            return true;
        }
    }
    return false;
}

static Tween *find(LtTween handle) {
    const LtTweens *tweens =
        handle.id ? lt_node_get_script(lt_ref_get(handle.node), LtTweens) : NULL;
    for (int i = 0; tweens && i < tweens->count_; i++) {
        if (tweens->items_[i].id == handle.id) {
            return &tweens->items_[i];
        }
    }
    return NULL;
}

// An ended tween stays in its list for a step more, so that those after it can see how it ended.
static void end(Tween *tween, bool was_cancelled) {
    if (tween && !tween->ended) {
        tween->ended = world->step + 1;
        tween->was_cancelled = was_cancelled;
    }
}

static bool is_doomed(const Tween *tween) {
    while (tween && !tween->ended && !tween->has_begun) {
        tween = find(tween->desc.after);
    }
    return tween && tween->was_cancelled;
}

static void cancel_rivals(const LtTweens *tweens, const Tween *tween) {
    const char *start = field_of(tween);
    for (Tween *other = tweens->items_; other < tweens->items_ + tweens->count_; other++) {
        if (other != tween && other->has_begun && field_of(other) < start + tween->size &&
            start < field_of(other) + other->size) {
            end(other, true);
        }
    }
}

static void begin(const LtTweens *tweens, Tween *tween) {
    double target[BLEND_MOST] = {0}; // Room for any field.
    blend_store(tween->type, tween->size, target, tween->to);
    auto_fields_begin_tween(lt_node(tweens), field_of(tween), tween->size, target);
    cancel_rivals(tweens, tween);
    blend_load(tween->type, tween->size, field_of(tween), tween->from);
    tween->has_begun = true;
    tween->steps = 0;
}

static Tween *append(LtTweens *tweens) {
    if (tweens->count_ == tweens->capacity_) {
        tweens->capacity_ = 2 * tweens->capacity_ + 1;
        tweens->items_ =
            script_memory_resize_own(tweens->items_, (size_t)tweens->capacity_ * sizeof(Tween));
    }
    return &tweens->items_[tweens->count_++];
}

LtTween lt_tween_start_typed(LtNode *node, void *field, LtValueType type, size_t size,
                             const void *target_and_desc) {
    if (!node || !world_may_change("lt_tween_start")) {
        return (LtTween){0};
    }
    if (!blend_count(type) || !is_own_field(node, field, size)) {
        log_warn_once("cannot tween that on '%s'; give a number, vector or colour that is a field "
                      "of that node or of its scripts",
                      lt_node_name(node));
        return (LtTween){0};
    }
    LtTweens *tweens = lt_node_get_script(node, LtTweens);
    if (!tweens) {
        tweens = node_add_script(node->index_, type_by_name("LtTweens"));
    }
    Tween *tween = append(tweens);
    *tween = (Tween){.id = ++world->last_id,
                     .started = world->step,
                     .type = type,
                     .size = (uint32_t)size,
                     .late = lateness_of(node)};
    size_t padding = -size % _Alignof(LtTweenDesc);
    memcpy(&tween->desc, (const char *)target_and_desc + size + padding, sizeof tween->desc);
    aim(tween, field);
    blend_load(type, size, target_and_desc, tween->to);
    if (tween->desc.delay <= 0 && !lt_tween_active(tween->desc.after) && !is_doomed(tween)) {
        begin(tweens, tween);
    }
    return (LtTween){lt_node_ref(node), tween->id};
}

void lt_tween_cancel(LtTween tween) {
    if (world_may_change("lt_tween_cancel")) {
        end(find(tween), true);
    }
}

void lt_tween_cancel_all(LtNode *node) {
    const LtTweens *tweens = lt_node_get_script(node, LtTweens);
    for (int i = 0; tweens && i < tweens->count_; i++) {
        lt_tween_cancel((LtTween){lt_node_ref(node), tweens->items_[i].id});
    }
}

bool lt_tween_active(LtTween tween) {
    const Tween *found = find(tween);
    return found && !found->ended && !is_doomed(found);
}

// 0.1f is a hair over six steps, which must not add up.
static double steps_in(float seconds) {
    double steps = fmin(fmax((double)seconds * LT_STEPS_PER_SECOND, 0), 1e9);
    return fabs(steps - round(steps)) < 1e-6 * steps ? round(steps) : steps;
}

// True if it has come to its end in this step.
static bool advance(const LtTweens *self, Tween *tween) {
    if (is_doomed(tween) || !is_own_field(lt_node(self), field_of(tween), tween->size)) {
        end(tween, true);
    }
    const Tween *before = tween->has_begun ? NULL : find(tween->desc.after);
    if (tween->ended || tween->started == world->step ||
        (before && (!before->ended || before->ended > world->step))) {
        return false;
    }
    tween->late = before && !tween->steps ? before->late : tween->late;
    double delay = steps_in(tween->desc.delay);
    if (!tween->has_begun && tween->steps++ < round(delay)) {
        return false;
    }
    if (!tween->has_begun) {
        begin(self, tween);
    }
    double exact = steps_in(tween->desc.seconds) - tween->late;
    uint32_t length = (uint32_t)fmax(round(exact), 1);
    float share = ++tween->steps < length ? (float)tween->steps / (float)length : 1;
    double parts[BLEND_MOST];
    blend_mix(tween->from, tween->to, lt_ease(tween->desc.ease, share), parts);
    blend_store(tween->type, tween->size, field_of(tween), parts);
    if (share == 1) {
        tween->late = tween->desc.seconds > 0 ? fmin(length - exact + round(delay) - delay, 1) : 0;
        end(tween, false);
    }
    return share == 1;
}

static void tweens_update(LtTweens *self, float dt) {
    (void)dt;
    // `done` may start another, which moves the list.
    for (int i = 0; i < self->count_ && !slot_of(lt_node(self))->dead; i++) {
        if (advance(self, &self->items_[i]) && self->items_[i].desc.done) {
            world->ending.node = lt_node(self)->index_;
            world->ending.late = self->items_[i].late;
            self->items_[i].desc.done(lt_node(self));
            world->ending.node = 0;
        }
    }
    int kept = 0;
    for (int i = 0; i < self->count_; i++) {
        Tween tween = self->items_[i];
        self->items_[i] = (Tween){0};
        if (!tween.ended || tween.ended >= world->step) {
            self->items_[kept++] = tween;
        }
    }
    self->count_ = kept;
}

static void tweens_destroy(LtTweens *self) {
    script_memory_free_own(self->items_);
    *self = (LtTweens){.script = self->script};
}

LT_SCRIPT(LtTweens,
    .help = "Holds a node's tweens. lt_tween_start adds it.",
    .update = tweens_update,
    .destroy = tweens_destroy);
