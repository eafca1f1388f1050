#include "progress.h"

#include "level.h"
#include "notice.h"

#include <string.h>

typedef struct {
    const char *level;
    int score;
} Record;

static LT_LIST(Record, MAX_LEVELS) records;
LT_SAVED_LIST_EACH(records, level);
LT_SAVED_LIST_EACH(records, score);

static void load(const char *slot) {
    LtSaveStatus status = lt_save_status(slot);
    if (status == LT_SAVE_OK) {
        lt_save_load(slot);
    } else if (status == LT_SAVE_TOO_NEW) {
        notice_show("Your save is from a newer version of the game");
    } else if (status != LT_SAVE_MISSING) {
        notice_show(lt_save_load_previous(slot)
                        ? "Your save is damaged; the one before it is loaded"
                        : "Your save cannot be read");
    }
}

static void save(const char *slot) {
    if (!lt_save_write(slot)) {
        notice_show("The game could not be saved");
    }
}

void progress_load(void) {
    static bool is_loaded;
    if (!is_loaded) {
        is_loaded = true;
        load("progress");
        lt_volume_set("menu", 0.6f);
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
    load("progress"); // The game may be open twice, as in two tabs.
    Record *record = record_of(level);
    if (score > progress_best(level) && (record || records.count < MAX_LEVELS)) {
        *(record ? record : &records.items[records.count++]) =
            (Record){lt_intern("%s", level), score};
        save("progress");
    }
}
