#include "live/save_history.h"

#include "core/log.h"
#include "game/save_store.h"
#include "world/world.h"

#include <glib.h>
#include <string.h>

// An answer is kept only where it differs from the last to that question, so a game may ask the
// same in every step.
typedef struct {
    uint64_t step, turn; // Among that step's requests.
    SaveVerb verb;
    const char *slot; // Interned.
    SaveAnswer answer;
} Told;

static VEC(Told) told;
static bool is_again;
static uint64_t step, turn;

static const Told *last_told(SaveRequest request) {
    for (uint32_t i = told.count; i-- > 0;) {
        const Told *each = &told.items[i];
        bool is_past = each->step != step ? each->step < step : each->turn <= turn;
        if (is_past && each->verb == request.verb && strcmp(each->slot, request.slot) == 0) {
            return each;
        }
    }
    return NULL;
}

static SaveAnswer copy(SaveAnswer answer) {
    return (SaveAnswer){answer.error, answer.text ? or_die(strdup(answer.text)) : NULL};
}

static SaveAnswer witness(SaveRequest request) {
    turn++;
    const Told *last = last_told(request);
    if (is_again) {
        // A loop runs the newest code, which may ask something new.
        bool only_looks = request.verb != SAVE_WRITE && request.verb != SAVE_DELETE;
        return last ? copy(last->answer) : only_looks ? save_store(request) : (SaveAnswer){0};
    }
    SaveAnswer answer = save_store(request);
    if (!last || last->answer.error != answer.error ||
        g_strcmp0(last->answer.text, answer.text) != 0) {
        vec_push(told, (Told){step, turn, request.verb, text_intern(request.slot), copy(answer)});
    }
    return answer;
}

static void forget_from(uint64_t first) {
    while (told.count && told.items[told.count - 1].step >= first) {
        free(told.items[--told.count].answer.text);
    }
}

void save_history_begin_step(bool again) {
    is_again = again;
    step = world->step + 1;
    turn = 0;
    save_witness = witness;
    if (!again) {
        forget_from(step);
    }
}

void save_history_end_step(void) {
    save_witness = NULL;
}

void save_history_clear(void) {
    forget_from(0);
    vec_free(told);
}
