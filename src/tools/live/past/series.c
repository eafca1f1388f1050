#include "tools/live/past/series.h"

#include "tools/live/history/rerun.h"

static void follow_history(Series *series, const History *history) {
    if (series->version != history_version(history)) {
        series->version = history_version(history);
        series->samples.count = series->unknown = 0;
    }
    series->first = history_first(history);
    uint64_t count = history_last(history) - series->first + 1;
    while (series->samples.count > count) {
        series->unknown -= !series->samples.items[--series->samples.count].state;
    }
    while (series->samples.count < count) {
        vec_push(series->samples, (Sample){0});
        series->unknown++;
    }
}

static void set(Series *series, uint64_t step, Sample sample) {
    Sample *place = &series->samples.items[step - series->first];
    series->unknown -= !place->state;
    *place = sample;
}

void series_note_present(Series *series, const LiveHost *live) {
    follow_history(series, live->history);
    if (!live_host_is_adapted(live)) {
        set(series, world->step, series->take(series->user, live->library));
    }
}

static void fill_stretch(Series *series, History *history, uint64_t first, uint64_t last) {
    Rerun rerun = rerun_start_at_step(history, last);
    for (uint64_t step = MAX(world->step, first); step <= last; step++) {
        bool is_had = rerun_to_step(&rerun, step);
        set(series, step,
            is_had ? series->take(series->user, rerun.library) : (Sample){.state = SAMPLE_NONE});
    }
}

// Moves `*last` back to it.
static bool find_unknown(const Series *series, uint64_t first, uint64_t *last) {
    while (series->unknown && *last > first && series->samples.items[*last - series->first].state) {
        --*last;
    }
    return !series->samples.items[*last - series->first].state;
}

void series_fill(Series *series, LiveHost *live, uint64_t first, uint64_t last, gint64 deadline) {
    follow_history(series, live->history);
    first = MAX(first, series->first);
    if (!find_unknown(series, first, &last)) {
        return;
    }
    Present present = present_save(live->library);
    do {
        fill_stretch(series, live->history, first, last);
    } while (g_get_monotonic_time() < deadline && find_unknown(series, first, &last));
    present_restore(&present);
}

const Sample *series_at(const Series *series, uint64_t step) {
    const Sample *sample = step - series->first < series->samples.count
                               ? &series->samples.items[step - series->first]
                               : NULL;
    return sample && sample->state == SAMPLE_TAKEN ? sample : NULL;
}

LtVec2 series_range(const Series *series, uint64_t first, uint64_t end) {
    LtVec2 range = {NAN, NAN};
    for (uint64_t step = first; step < end; step++) {
        const Sample *sample = series_at(series, step);
        if (sample) {
            range = lt_vec2(fminf(range.x, sample->value.x), fmaxf(range.y, sample->value.x));
        }
    }
    return range;
}
