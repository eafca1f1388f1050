// Times STEPS whole frames, from one of its updates to the next. Then it prints one line of JSON,
// and quits.
#include "meters.h"
#include "mover.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct {
    LtScript script;
    int steps, done;
    double *wall, *worked; // In milliseconds: by the clock, and by this thread's processor time.
} Stopwatch;

static void print_laps(const char *key, const double *times, int count) {
    printf("\"%s\":[", key);
    for (int i = 0; i < count; i++) {
        printf("%s%.4f", i ? "," : "", times[i + 1] - times[i]);
    }
    printf("],");
}

static void print_result(const Stopwatch *self) {
    double sum = 0;
    int count = 0;
    LT_EACH_CHILD (lt_node(self), mover) {
        sum += mover->position.x;
        count++;
    }
    printf("RESULT {\"peak_kb\":%ld,", peak_kilobytes());
    print_laps("samples", self->wall, self->steps);
    print_laps("worked", self->worked, self->steps);
    printf("\"nodes\":%d,\"mean_x\":%f,\"enters\":%ld}\n", count, count ? sum / count : 0, enters);
}

static void stopwatch_ready(Stopwatch *self) {
    self->steps = environment_number("STEPS", 60);
    self->wall = calloc(self->steps + 1, sizeof(double));
    self->worked = calloc(self->steps + 1, sizeof(double));
}

static void stopwatch_update(Stopwatch *self, float dt) {
    (void)dt;
    self->wall[self->done] = milliseconds_on(CLOCK_MONOTONIC);
    self->worked[self->done] = milliseconds_on(CLOCK_THREAD_CPUTIME_ID);
    if (self->done++ == self->steps) {
        print_result(self);
        lt_quit();
    }
}

static void stopwatch_destroy(Stopwatch *self) {
    free(self->wall);
    free(self->worked);
}

LT_SCRIPT(Stopwatch,
    .order = -1,
    .ready = stopwatch_ready,
    .update = stopwatch_update,
    .destroy = stopwatch_destroy);
