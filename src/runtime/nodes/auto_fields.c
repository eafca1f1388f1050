#include "runtime/nodes/auto_fields.h"

#include "runtime/world/node_table.h"
#include "runtime/world/part_list.h"

#include <string.h>

static VEC(const AutoFields *) kinds;

void auto_fields_declare(const AutoFields *fields) {
    vec_push(kinds, fields);
}

static bool is_zero(const void *at) {
    AutoValue word;
    memcpy(&word, at, sizeof word);
    return word.bits == 0;
}

static uint16_t *given_in(const AutoFields *fields, void *self) {
    return (uint16_t *)((char *)self + fields->given);
}

static inline void note(const AutoFields *fields, uint8_t *self) {
    unsigned given = 0;
    for (size_t i = 0; i < fields->count; i++) {
        given |= (unsigned)!is_zero(self + fields->offsets[i]) << i;
    }
    if (given & ~(unsigned)*given_in(fields, self)) { // Or else the memory stays clean.
        *given_in(fields, self) |= (uint16_t)given;
    }
}

void auto_fields_note_all(void) {
    for (size_t i = 0; i < kinds.count; i++) {
        const Members *members = part_list_of_type(type_by_name(kinds.items[i]->kind));
        const AutoFields *fields = kinds.items[i];
        for (uint32_t k = 0; k < members->count; k++) {
            const char *ahead =
                member_self(&members->items[k + LOOK_AHEAD < members->count ? k + LOOK_AHEAD : k]);
            __builtin_prefetch(ahead + fields->offsets[0]);
            __builtin_prefetch(ahead + fields->given);
            note(fields, member_self(&members->items[k]));
        }
    }
}

static const AutoFields *fields_of(const LtNode *node) {
    for (const Type *type = part_type(&slot_of(node)->kind); type; type = type->base) {
        for (size_t i = 0; type->built_in && i < kinds.count; i++) {
            if (strcmp(type->c_name, kinds.items[i]->kind) == 0) {
                return kinds.items[i];
            }
        }
    }
    return NULL;
}

void auto_fields_note_new(void) {
    VEC_EACH (world->awaiting_setup, index) {
        LtNode *node = node_is_alive(*index) ? node_at(*index) : NULL;
        const AutoFields *fields = node ? fields_of(node) : NULL;
        if (fields) {
            note(fields, (uint8_t *)node);
        }
    }
}

void auto_fields_set_up(LtNode *node) {
    const AutoFields *fields = fields_of(node);
    if (slot_of(node)->kind.stage != STAGE_NEW) {
        *given_in(fields, node) = 0;
    }
    note(fields, (uint8_t *)node);
}

void auto_fields_begin_tween(LtNode *node, const void *field, size_t size, const void *target) {
    const AutoFields *fields = fields_of(node);
    uint8_t *self = (uint8_t *)node;
    AutoValue words[AUTO_MOST_VALUES] = {0};
    unsigned moved = 0;
    for (size_t i = 0; fields && i < fields->count; i++) {
        const uint8_t *word = self + fields->offsets[i];
        size_t within = (uintptr_t)word - (uintptr_t)field;
        bool is_channel = size == 1 && (uintptr_t)field - (uintptr_t)word < sizeof(AutoValue);
        if (!is_channel && (within >= size || size < sizeof(AutoValue))) {
            continue;
        }
        if (!moved) {
            fields->resolve(self, words);
        }
        moved |= 1u << i;
        if (!(*given_in(fields, self) >> i & 1) && is_zero(word) &&
            (is_channel || is_zero((const char *)target + within))) {
            memcpy(self + fields->offsets[i], &words[i], sizeof(AutoValue));
        }
    }
    if (moved) {
        *given_in(fields, self) |= (uint16_t)moved;
    }
}
