// Tracks and their keys.
#include "runtime/nodes/animation/track.h"

#include "runtime/base/log.h"
#include "runtime/os/os.h"
#include "runtime/types/blend.h"
#include "runtime/types/optional_kind.h"
#include "runtime/types/value_text.h"
#include "runtime/world/node.h"

#include <string.h>

// A field, or one part of a vector or a colour.
typedef struct {
    LtField field;
    void *object;
} Aim;

static LtNode *target_of(const LtTrack *track) {
    return track->target.index ? lt_ref_get(track->target)
                               : lt_node_parent(lt_node_parent(&track->node));
}

static bool aim_at_part(const Part *part, const char *name, Aim *aim) {
    const Type *type = part_type(part);
    const Field *field = type_field(type, name, false);
    size_t length = strlen(name);
    char whole[128] = "";
    const char *letter = NULL;
    if (!field && length > 2 && length < sizeof whole && name[length - 2] == '.') {
        memcpy(whole, name, length - 2);
        field = type_field(type, whole, false);
        bool is_color = field && field->info->type_ == LT_VALUE_COLOR;
        const char *letters = is_color ? "rgba" : "xyz";
        letter = strchr(letters, name[length - 1]);
        int count = field ? blend_count(field->info->type_) : 0;
        if (!letter || count < 2 || letter - letters >= count) {
            return false;
        }
        *aim = (Aim){*field->info, part_data(part)};
        aim->field.type_ = is_color ? LT_VALUE_UINT : LT_VALUE_FLOAT;
        aim->field.size_ /= (uint32_t)count;
        aim->field.offset_ += aim->field.size_ * (uint32_t)(letter - letters);
    } else if (field) {
        *aim = (Aim){*field->info, part_data(part)};
    }
    return field && !field->info->capacity_ && field->info->type_ != LT_VALUE_REF;
}

static bool is_wanted(const LtTrack *track, const Part *part) {
    return !track->script || !*track->script ||
           text_same_name(part_type(part)->name, track->script);
}

static bool find_aim(const LtTrack *track, Aim *aim) {
    const LtNode *target = target_of(track);
    for (uint32_t i = 0; target && track->field && i < part_count(target->index_); i++) {
        const Part *part = part_at(target->index_, i);
        if (is_wanted(track, part) && aim_at_part(part, track->field, aim)) {
            return true;
        }
    }
    return false;
}

static bool parse_color(const char *text, double *parts) {
    LtColor color = {0};
    size_t length = color_parse(text, &color);
    blend_load(LT_VALUE_COLOR, sizeof color, &color, parts);
    return length && !text[length];
}

static bool parse_numbers(const LtField *field, const char *text, double *parts) {
    int count = 0;
    for (char *end = NULL; *(text += strspn(text, " \t\n")); text = end) {
        double number = os_parse_double(text, &end);
        end += end[0] == ',' && end[1] == ' '; // "1, 2" is two numbers, and "1,5" is a mistake.
        if (end == text || !strchr(" \t\n", *end) || count == blend_count(field->type_) ||
            !isfinite(number) || number < field->min || number > field->max) {
            return false;
        }
        parts[count++] = number;
    }
    return count > 0;
}

static bool blends(const LtField *field) {
    return blend_count(field->type_) && !field_has_choices(field);
}

// `parts` is for a field that blends, and `value` for any other.
static bool parse(const LtField *field, const char *text, double *parts, Value *value) {
    text = text ? text : "";
    for (int i = 0; i < BLEND_MOST; i++) {
        parts[i] = NAN;
    }
    if (blends(field)) {
        return field->type_ == LT_VALUE_COLOR ? parse_color(text, parts)
                                              : parse_numbers(field, text, parts);
    }
    if (field->type_ == LT_VALUE_BOOL) {
        *value = (Value){VALUE_BOOL, .boolean = text_same_name(text, "true")};
        return value->boolean || text_same_name(text, "false");
    }
    *value = (Value){VALUE_TEXT, .text = text_intern(text)};
    return field_has_choices(field) ? field_choice(field, text) >= 0
                                    : field->type_ != LT_VALUE_CHARS || strlen(text) < field->size_;
}

void track_apply(const LtTrack *track, float time) {
    const LtKey *before = NULL, *after = NULL;
    LT_EACH_CHILD (&track->node, child) {
        const LtKey *key = lt_node_as(child, LtKey);
        if (key && key->value && key->time <= time) {
            before = !before || key->time >= before->time ? key : before;
        } else if (key && key->value) {
            after = !after || key->time < after->time ? key : after;
        }
    }
    Aim aim;
    if (!(before || after) || !target_of(track)) {
        return;
    }
    double from[BLEND_MOST], to[BLEND_MOST], parts[BLEND_MOST];
    Value held = {0}, next = {0};
    if (!find_aim(track, &aim) ||
        !parse(&aim.field, (before ? before : after)->value, from, &held) ||
        !parse(&aim.field, (after ? after : before)->value, to, &next)) {
        log_warn_once("a track cannot set '%s' on '%s'; `lathe check` says why",
                      track->field ? track->field : "", lt_node_name(target_of(track)));
    } else if (blends(&aim.field)) {
        float share = before && after ? (time - before->time) / (after->time - before->time) : 1;
        blend_mix(from, to, after ? lt_ease(after->ease, share) : 1, parts);
        blend_store(aim.field.type_, aim.field.size_, (char *)aim.object + aim.field.offset_,
                    parts);
    } else {
        field_store(&aim.field, aim.object, &held, NULL);
    }
}

static void refuse_field(const LtTrack *self, const LtNode *target) {
    Nearest nearest = {.wanted = self->field ? self->field : ""};
    bool has_script = false;
    for (uint32_t i = 0; i < part_count(target->index_); i++) {
        const Part *part = part_at(target->index_, i);
        has_script |= is_wanted(self, part);
        for (uint32_t j = 0; is_wanted(self, part) && j < part_type(part)->fields.count; j++) {
            const LtField *field = part_type(part)->fields.items[j].info;
            nearest_offer(&nearest,
                          field->capacity_ || field->type_ == LT_VALUE_REF ? NULL : field->name);
        }
    }
    const BlueprintNode *origin = details_of(target)->origin;
    if (!has_script) { // It may be one that the code has lost, or that the game adds.
        lt_validate_warning(&self->node, "script",
                            "'%s' has no script '%s'; add it, or correct this",
                            lt_node_name(target), self->script);
    } else {
        (origin->kind == lt_node_kind(target) ? lt_validate_error : lt_validate_warning)(
            &self->node, "field", "'%s' exports no field '%s' that a track can set; %s",
            lt_node_name(target), nearest.wanted,
            nearest_hint(&nearest, "`lathe catalog` lists them"));
    }
}

static const char *describe(const LtField *field) {
    const char *range = isfinite(field->min) || isfinite(field->max)
                            ? lt_intern(" from %g to %g", field->min, field->max)
                            : "";
    return field_has_choices(field)         ? "one of its choices"
           : field->type_ == LT_VALUE_COLOR ? "a colour such as #ff8800"
           : field->type_ == LT_VALUE_BOOL  ? "true or false"
           : blend_count(field->type_) > 1  ? lt_intern("up to %d numbers%s, such as \"1.5 2\"",
                                                        blend_count(field->type_), range)
           : blends(field)                  ? lt_intern("a number%s, such as 1.5", range)
                                            : "shorter text";
}

static void track_validate(const LtTrack *self) {
    const LtNode *target = target_of(self);
    Aim aim;
    if (!lt_node_is(lt_node_parent(&self->node), LtTimeline)) {
        lt_validate_warning(&self->node, NULL, "nothing plays this Track; put it in a Timeline");
    } else if (!target) {
        lt_validate_error(&self->node, NULL, "this Track has no target; name a node");
    } else if (!find_aim(self, &aim)) {
        refuse_field(self, target);
    } else {
        LT_EACH_CHILD (&self->node, child) {
            const LtKey *key = lt_node_as(child, LtKey);
            double parts[BLEND_MOST];
            if (key && (key->value || !key->event) &&
                !parse(&aim.field, key->value, parts, &(Value){0})) {
                lt_validate_error(child, "value", "'%s' cannot be \"%s\"; give %s", self->field,
                                  key->value ? key->value : "", describe(&aim.field));
            }
        }
    }
}

LT_NODE_TYPE(LtTrack, LtNode,
    .list = "tracks",
    .help = "In a Timeline: sets one field from the Keys in it.",
    .exports = {
        LT_FIELD(LtTrack, target, .help = "Default: the timeline's parent."),
        LT_FIELD(LtTrack, script, .help = "Default: the kind, or else the first with that field."),
        LT_FIELD(LtTrack, field, .required = true, .help = "Such as color or position.x."),
    },
    .validate = track_validate);

static void key_validate(const LtKey *self) {
    const LtNode *parent = lt_node_parent(&self->node);
    if (!lt_node_is(parent, LtTrack) && !lt_node_is(parent, LtTimeline)) {
        lt_validate_warning(&self->node, NULL, "nothing plays this Key; put it in a Track");
    }
}

LT_NODE_TYPE(LtKey, LtNode,
    .list = "timeline_keys",
    .help = "In a Track, a value at a time; there or in a Timeline, an event.",
    .exports = {
        LT_FIELD(LtKey, time, .min = 0),
        LT_FIELD(LtKey, value),
        LT_FIELD(LtKey, ease, .choices = LT_EASE_NAMES, .help = "Of the way to this key."),
        LT_FIELD(LtKey, event),
    },
    .validate = key_validate);
