#include "tools/live/past/last_change.h"

#include "runtime/base/heap.h"

typedef struct {
    Extent memory; // All zero where there is no such value.
    PathLinks links;
    PathLink changed_link;
    VEC(char) bytes;
} Reading;

// A step or a change.
typedef struct {
    bool is_found;
    uint64_t start;
    Whereabouts after;
} Suspect;

static Extent locate(const Subject *subject, const Rerun *rerun, PathLinks *links) {
    Cursor cursor;
    if (!rerun->position || !state_path_follow(&subject->path, rerun->library, &cursor, links)) {
        return (Extent){0};
    }
    return subject_is_node(subject) ? (Extent){cursor.at, 0} : extent_of_value(&cursor);
}

// Gives whether it differs from what it was.
static bool update(Reading *value, const Subject *subject, const Rerun *rerun) {
    PathLinks links = {0};
    Extent now = locate(subject, rerun, &links);
    uint32_t same = 0;
    while (same < MIN(links.count, value->links.count) &&
           links.items[same].target == value->links.items[same].target) {
        same++;
    }
    value->changed_link =
        same < MIN(links.count, value->links.count) ? links.items[same] : (PathLink){0};
    vec_free(value->links);
    value->links = links;
    bool is_same = !now.start == !value->memory.start && now.size == value->memory.size &&
                   (!now.size || raw_equal(value->bytes.items, now.start, now.size));
    if (!is_same && now.size) {
        vec_resize(value->bytes, now.size);
        raw_copy(value->bytes.items, now.start, now.size);
    }
    value->memory = now;
    return !is_same;
}

// Runs a stretch up to a position, for the last change in it, and for the last thing of all.
static void scan(const Subject *subject, Rerun *rerun, uint64_t end, Suspect *changed,
                 Suspect *last) {
    Reading value = {0};
    update(&value, subject, rerun);
    for (uint64_t start = rerun->position; start < end && rerun_next(rerun, NULL);
         start = rerun->position) {
        bool differs = update(&value, subject, rerun);
        *last = (Suspect){true, start, {value.memory, value.changed_link}};
        *changed = differs ? *last : *changed;
    }
    vec_free(value.bytes);
    vec_free(value.links);
}

static void examine(Writes *writes, History *history, const Subject *subject, Suspect suspect) {
    Rerun rerun = rerun_start(history, suspect.start + 1);
    while (rerun.position < suspect.start && rerun_next(&rerun, NULL)) {
    }
    writes_find(writes, subject, &rerun, suspect.after);
}

Writes last_change_find(History *history, const Subject *subject, uint64_t *position) {
    Writes writes = {0};
    Extent later = {0}; // Where the value lies at `*position`, if that is known.
    for (bool is_first = true; *position && !writes.count; is_first = false) {
        Rerun rerun = rerun_start(history, *position);
        uint64_t start = rerun.position;
        SCOPED_VEC PathLinks links = {0};
        Extent earlier = locate(subject, &rerun, &links);
        bool is_untouched = earlier.start && earlier.start == later.start &&
                            earlier.size == later.size &&
                            (subject_is_node(subject) || !rerun_may_change(&rerun, earlier));
        VEC_EACH (links, link) {
            is_untouched &= !rerun_may_change(&rerun, (Extent){link->at, sizeof(void *)});
        }
        Suspect changed = {0}, last = {0};
        if (!is_untouched) {
            scan(subject, &rerun, *position, &changed, &last);
        }
        if (is_first && last.is_found && !(changed.is_found && changed.start == last.start)) {
            examine(&writes, history, subject, last);
            changed = writes.count ? last : changed;
        }
        if (changed.is_found && !writes.count) {
            examine(&writes, history, subject, changed);
        }
        *position = changed.is_found ? changed.start : start;
        later = changed.is_found ? (Extent){0} : earlier;
    }
    return writes;
}
