// Slots in memory, for tests and replays, which must leave the player's own alone.
#include "runtime/game/save_store.h"

#include "runtime/base/text.h"
#include "runtime/base/text_buffer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *name;
    char *texts[SAVE_PREVIOUS + 1];
} Slot;

static VEC(Slot) slots; // By name.

static int compare_slots(const void *a, const void *b) {
    return strcmp(((const Slot *)a)->name, ((const Slot *)b)->name);
}

static char **texts_of(const char *name) {
    Slot wanted = {text_intern(name), {NULL}};
    if (!vec_find(slots, each, each->name == wanted.name)) {
        vec_push(slots, wanted);
        vec_sort(slots, compare_slots);
    }
    return slots.items[vec_lower_bound(slots, &wanted, compare_slots)].texts;
}

void save_memory_put(const char *slot, SaveCopy copy, const char *text) {
    char **own = &texts_of(slot)[copy], *fresh = text ? text_format("%s", text) : NULL;
    free(*own);
    *own = fresh;
}

void save_memory_clear(void) {
    VEC_EACH (slots, slot) {
        free(slot->texts[SAVE_CURRENT]);
        free(slot->texts[SAVE_PREVIOUS]);
    }
    vec_free(slots);
}

static SaveAnswer list_slots(void) {
    SCOPED_VEC TextBuffer names = {0};
    VEC_EACH (slots, slot) {
        if (slot->texts[SAVE_CURRENT]) {
            text_add(&names, "%s\n", slot->name);
        }
    }
    return (SaveAnswer){.text = text_format("%s", names.count ? names.items : "")};
}

SaveAnswer save_memory_store(SaveRequest request) {
    if (request.verb == SAVE_LIST) {
        return list_slots();
    }
    const char *text =
        texts_of(request.slot)[request.verb == SAVE_READ && request.copy == SAVE_PREVIOUS];
    SaveAnswer answer = {text || request.verb == SAVE_WRITE ? 0 : ENOENT,
                         text && request.verb == SAVE_READ ? text_format("%s", text) : NULL};
    if (request.verb == SAVE_WRITE ? request.copy == SAVE_PREVIOUS
                                   : request.verb == SAVE_DELETE && request.copy != SAVE_REFUSED) {
        save_memory_put(request.slot, SAVE_PREVIOUS, request.verb == SAVE_WRITE ? text : NULL);
    }
    if (request.verb == SAVE_WRITE || request.verb == SAVE_DELETE) {
        save_memory_put(request.slot, SAVE_CURRENT, request.text);
    }
    return answer;
}
