#include "tools/console/past/timeline.h"

#include "runtime/base/text.h"
#include "tools/syntax/json_writer.h"

#include <math.h>

enum { MOST_PRINTS = 20000, LONGEST_NOTE = 120 };

typedef struct {
    uint64_t step;
    NoteKind kind;
    char text[LONGEST_NOTE + 1];
} Note;

struct Timeline {
    uint64_t first; // The step before the first that has a time.
    VEC(float) times;
    const char *scene;
    GMutex lock; // Of the rest.
    VEC(Note) notes;
    uint32_t prints, before_step; // The second counts the notes that are older than this step.
};

Timeline *timeline_new(void) {
    Timeline *timeline = g_new0(Timeline, 1);
    g_mutex_init(&timeline->lock);
    return timeline;
}

void timeline_free(Timeline *timeline) {
    vec_free(timeline->times);
    vec_free(timeline->notes);
    g_mutex_clear(&timeline->lock);
    g_free(timeline);
}

// The older half of the printed lines goes when there are too many.
static void drop_old_prints(Timeline *timeline) {
    uint32_t count = timeline->notes.count, excess = MOST_PRINTS / 2;
    vec_filter(timeline->notes, each, each->kind != NOTE_PRINT || !excess || !excess--);
    timeline->prints = MOST_PRINTS / 2;
    timeline->before_step -= MIN(timeline->before_step, count - timeline->notes.count);
}

void timeline_note(Timeline *timeline, NoteKind kind, const char *text) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&timeline->lock);
    Note note = {world ? world->step : 0, kind, ""};
    g_strlcpy(note.text, text, MIN(text_fit(text, LONGEST_NOTE), strcspn(text, "\n")) + 1);
    vec_push(timeline->notes, note);
    if (kind == NOTE_PRINT && ++timeline->prints > MOST_PRINTS) {
        drop_old_prints(timeline);
    }
}

void timeline_begin_step(Timeline *timeline) {
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&timeline->lock);
    timeline->before_step = timeline->notes.count;
    timeline->scene = timeline->scene ? timeline->scene : world->scene->name;
}

void timeline_end_step(Timeline *timeline, const LiveHost *live) {
    uint64_t first = history_first(live->history);
    if (world->step <= first) { // A recording has put another run in its place.
        return;
    }
    bool is_another_run = first != timeline->first;
    if (is_another_run || world->step <= first + timeline->times.count) { // It has gone back.
        g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&timeline->lock);
        const Note *own = vec_from(timeline->notes, timeline->before_step);
        vec_filter(timeline->notes, each,
                   each >= own || (each->step < world->step && each->step >= first));
        timeline->times.count = is_another_run ? 0 : (uint32_t)(world->step - first - 1);
        timeline->first = first;
        timeline->scene = world->scene->name;
    }
    while (timeline->times.count < world->step - first - 1) {
        vec_push(timeline->times, 0);
    }
    vec_push(timeline->times, (float)live->step_milliseconds);
    if (timeline->scene != world->scene->name) {
        timeline->scene = world->scene->name;
        timeline_note(timeline, NOTE_SCENE, timeline->scene);
    }
}

double timeline_milliseconds(const Timeline *timeline, uint64_t step) {
    uint64_t index = step - timeline->first - 1;
    return index < timeline->times.count ? timeline->times.items[index] : 0;
}

size_t timeline_bytes(const Timeline *timeline) {
    return timeline->times.count * sizeof(float) + timeline->notes.count * sizeof(Note);
}

// A column shows one of each kind: the last.
static void write_notes(Timeline *timeline, Columns columns, GString *out) {
    static const char *const kinds[NOTE_KINDS] = {"print", "scene", "reload", "fault"};
    g_autoptr(GMutexLocker) locker G_GNUC_UNUSED = g_mutex_locker_new(&timeline->lock);
    g_autofree bool *is_taken = g_new0(bool, columns.count *NOTE_KINDS);
    json_open(out, "marks", '[');
    for (uint32_t i = timeline->notes.count; i-- > 0;) {
        const Note *note = &timeline->notes.items[i];
        uint64_t offset = note->step - columns.first;
        bool *place =
            offset < columns.steps
                ? &is_taken[offset * columns.count / columns.steps * NOTE_KINDS + note->kind]
                : NULL;
        if (place && !*place) {
            *place = true;
            json_open(out, NULL, '{');
            json_put_uint(out, "step", note->step);
            json_put_text(out, "kind", kinds[note->kind]);
            json_put_text(out, "text", note->text);
            json_close(out, "}");
        }
    }
    json_close(out, "]");
}

void timeline_write(Timeline *timeline, Columns columns, GString *out) {
    g_autoptr(GString) peaks = g_string_new("[");
    json_open(out, "ms", '[');
    for (uint64_t column = 0; column < columns.count; column++) {
        uint64_t peak = column_start(columns, column), end = column_start(columns, column + 1);
        for (uint64_t step = peak; step < end; step++) {
            bool is_longer =
                timeline_milliseconds(timeline, step) > timeline_milliseconds(timeline, peak);
            peak = is_longer ? step : peak;
        }
        json_put_double(out, NULL, round(timeline_milliseconds(timeline, peak) * 1000) / 1000);
        json_put_uint(peaks, NULL, peak);
    }
    json_close(out, "]");
    json_close(peaks, "]");
    json_put_raw(out, "peaks", peaks->str);
    write_notes(timeline, columns, out);
}
