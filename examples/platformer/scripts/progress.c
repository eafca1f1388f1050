#include "progress.h"

#include "level.h"

#include <string.h>

typedef struct {
    const char *level;
    int score;
} Record;

static LT_LIST(Record, MAX_LEVELS) records;
LT_SAVED_LIST_EACH(records, level);
LT_SAVED_LIST_EACH(records, score);

Volumes volumes = {.music = 1, .sounds = 1};
LT_SAVED(volumes.music, .slot = "options");
LT_SAVED(volumes.sounds, .slot = "options");

static void apply_volumes(void) {
    lt_volume_set("music", volumes.music);
    lt_volume_set("effects", volumes.sounds);
    lt_volume_set("menu", 0.6f * volumes.sounds);
}

void progress_load(void) {
    static bool is_loaded;
    if (!is_loaded) {
        is_loaded = true;
        lt_save_load("progress");
        lt_save_load("options");
        apply_volumes();
    }
}

static Record *record_of(const char *level) {
    for (int i = 0; i < records.count; i++) {
        if (records.items[i].level && strcmp(records.items[i].level, level) == 0) {
            return &records.items[i];
        }
    }
    return NULL;
}

int progress_best(const char *level) {
    return record_of(level) ? record_of(level)->score : -1;
}

void progress_finish_level(const char *level, int score) {
    Record *record = record_of(level);
    if (score > progress_best(level) && (record || records.count < MAX_LEVELS)) {
        *(record ? record : &records.items[records.count++]) =
            (Record){lt_intern("%s", level), score};
        lt_save_write("progress");
    }
}

void progress_set_volumes(float music, float sounds) {
    volumes = (Volumes){music, sounds};
    apply_volumes();
    lt_save_write("options");
}
