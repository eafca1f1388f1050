#include "runtime/world/input/input_log.h"

#include <string.h>

// A change is a list of words that differ, each after its place. So often one is told from zero.
enum { WORD = 4, WORDS_IN_FRAME = sizeof(InputFrame) / WORD, WHOLE_EVERY = 64 };

_Static_assert(WORDS_IN_FRAME <= 256, "a word's place is one byte");

void input_log_add(InputLog *log, uint64_t step, const InputFrame *frame) {
    static const InputFrame nothing;
    if (log->changes.count && input_frames_equal(&log->last, frame)) {
        return;
    }
    const uint8_t *before =
        (const uint8_t *)(log->changes.count % WHOLE_EVERY ? &log->last : &nothing);
    const uint8_t *now = (const uint8_t *)frame;
    for (size_t word = 0; word < WORDS_IN_FRAME; word++) {
        if (memcmp(before + WORD * word, now + WORD * word, WORD) != 0) {
            vec_push(log->bytes, (uint8_t)word);
            vec_resize(log->bytes, log->bytes.count + WORD);
            memcpy(log->bytes.items + log->bytes.count - WORD, now + WORD * word, WORD);
        }
    }
    vec_push(log->changes, (struct InputChange){step, log->bytes.count});
    log->last = *frame;
}

static int compare_step(const void *change, const void *step) {
    return COMPARE(((const struct InputChange *)change)->step, *(const uint64_t *)step);
}

static uint32_t changes_until(const InputLog *log, uint64_t step) {
    return vec_lower_bound(log->changes, &(uint64_t){step + 1}, compare_step);
}

static uint32_t bytes_of(const InputLog *log, uint32_t changes) {
    return changes ? log->changes.items[changes - 1].end : 0;
}

InputFrame input_log_at(const InputLog *log, uint64_t step) {
    InputFrame frame = {0};
    uint32_t count = changes_until(log, step),
             whole = count ? (count - 1) / WHOLE_EVERY * WHOLE_EVERY : 0;
    for (uint32_t at = bytes_of(log, whole); at < bytes_of(log, count); at += 1 + WORD) {
        memcpy((char *)&frame + (size_t)WORD * log->bytes.items[at], log->bytes.items + at + 1,
               WORD);
    }
    return frame;
}

void input_log_forget_after(InputLog *log, uint64_t step) {
    log->changes.count = changes_until(log, step);
    log->bytes.count = bytes_of(log, log->changes.count);
    log->last = input_log_at(log, step);
}

size_t input_log_size(const InputLog *log) {
    return log->bytes.count + log->changes.count * sizeof *log->changes.items;
}

void input_log_free(InputLog *log) {
    vec_free(log->bytes);
    vec_free(log->changes);
}
