// Times the change to a scene of Items, which the benchmark writes.
#include "meters.h"

#include <lathe.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    LtScript script;
    int value;
    float speed;
} Item;

LT_SCRIPT(Item, .exports = {LT_FIELD(Item, value), LT_FIELD(Item, speed)});

static double left_at;

typedef struct {
    LtScript script;
} Departure;

static void departure_update(Departure *self, float dt) {
    (void)self;
    (void)dt;
    left_at = milliseconds_on(CLOCK_MONOTONIC);
    lt_scene_change(lt_intern("generated/level.%s", getenv("SPELLING")));
}

LT_SCRIPT(Departure, .update = departure_update);

typedef struct {
    LtScript script;
} Arrival;

static void arrival_ready(Arrival *self) {
    (void)self;
    double taken = milliseconds_on(CLOCK_MONOTONIC) - left_at;
    int count = 0;
    LT_EACH (Item, item) {
        count += item->value == count + 1 && item->speed == (float)(count % 50) + 0.5f;
    }
    printf("RESULT {\"ms\":%f,\"peak_kb\":%ld,\"nodes\":%d}\n", taken, peak_kilobytes(), count);
    lt_quit();
}

LT_SCRIPT(Arrival, .ready = arrival_ready);
