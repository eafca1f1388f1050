#include "live/recording.h"

#include "live/input_json.h"
#include "live/save_sandbox.h"
#include "live/snapshot.h"
#include "project/json.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { LONGEST_RUN = 600 }; // No more than this is lost if the process is killed.

typedef struct {
    uint64_t step;  // The world's, before the steps or after the state.
    uint64_t steps; // Zero for a state.
    InputFrame input;
    off_t start;
} Entry;

struct Recorder {
    char *path;
    int file, error;
    VEC(Entry) entries;
    bool last_is_open; // It is a run that has not been written.
    bool has_changed;  // By something other than a step, and that has not been written.
    uint64_t changed_at;
};

static void write_line(Recorder *recorder, GString *line) {
    g_string_append_c(line, '\n');
    errno = ENOSPC; // What a short write means.
    ssize_t written = recorder->error ? 0 : write(recorder->file, line->str, line->len);
    if (!recorder->error && written != (ssize_t)line->len) {
        recorder->error = errno;
    }
    // Without the half of a line, what came before can still be played.
    if (recorder->error && written > 0 &&
        ftruncate(recorder->file, lseek(recorder->file, 0, SEEK_END) - written) != 0) {
        recorder->error = errno;
    }
}

static Entry *last_entry(const Recorder *recorder) {
    uint32_t count = recorder->entries.count;
    return count ? &recorder->entries.items[count - 1] : NULL;
}

static void close_run(Recorder *recorder) {
    if (recorder->last_is_open) {
        g_autoptr(GString) line = g_string_new(NULL);
        g_string_printf(line, "{\"steps\":%d,\"input\":", (int)last_entry(recorder)->steps);
        input_write(line, &last_entry(recorder)->input);
        write_line(recorder, g_string_append_c(line, '}'));
    }
    recorder->last_is_open = false;
}

static void add_entry(Recorder *recorder, const InputFrame *input) {
    close_run(recorder);
    vec_push(recorder->entries, (Entry){world->step, 0, input ? *input : (InputFrame){0},
                                        lseek(recorder->file, 0, SEEK_END)});
    recorder->last_is_open = input;
}

static void write_change(Recorder *recorder, const Workshop *workshop) {
    if (recorder->has_changed) {
        add_entry(recorder, NULL);
        g_autoptr(GString) state = snapshot_write(workshop, NULL);
        g_strdelimit(state->str, "\n", ' ');
        write_line(recorder, state);
    }
    recorder->has_changed = false;
}

Recorder *recorder_open(const char *path, const Workshop *workshop, bool from_state) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0) {
        lt_log(LT_LOG_ERROR, "cannot write the recording '%s' (%s); choose another place", path,
               g_strerror(errno));
        return NULL;
    }
    Recorder *recorder = g_new(Recorder, 1);
    *recorder = (Recorder){g_strdup(path), file, .has_changed = from_state, world->step};
    g_autoptr(GString) head = g_string_new(NULL);
    g_string_printf(head, "{\"lathe\":\"recording\",\"format\":%d,\"scene\":", RECORDING_FORMAT);
    json_add_string(head, project_relative(workshop->project, world->scene->file));
    save_sandbox_describe(head);
    write_line(recorder, g_string_append_c(head, '}'));
    return recorder;
}

bool recorder_close(Recorder *recorder, const Workshop *workshop) {
    if (!recorder) {
        return true;
    }
    if (!workshop->fault) {
        recorder_go_back(recorder, world->step);
    }
    recorder->has_changed |= workshop->is_adapted;
    write_change(recorder, workshop);
    close_run(recorder);
    int error = close(recorder->file) == 0 ? recorder->error : errno;
    if (error) {
        lt_log(LT_LOG_ERROR, "the recording '%s' is not whole (%s); check the disk's space",
               recorder->path, g_strerror(error));
    }
    vec_free(recorder->entries);
    g_free(recorder->path);
    g_free(recorder);
    return !error;
}

void recorder_note_change(Recorder *recorder) {
    if (recorder) {
        recorder->has_changed = true;
        recorder->changed_at = world->step;
    }
}

void recorder_add_step(Recorder *recorder, const Workshop *workshop, const InputFrame *input) {
    if (!recorder) {
        return;
    }
    write_change(recorder, workshop);
    if (!recorder->last_is_open || last_entry(recorder)->steps == LONGEST_RUN ||
        !input_frames_equal(&last_entry(recorder)->input, input)) {
        add_entry(recorder, input);
    }
    last_entry(recorder)->steps++;
}

void recorder_go_back(Recorder *recorder, uint64_t step) {
    if (recorder && step < recorder->changed_at) {
        recorder->has_changed = false;
    }
    // A change that is waiting to be written stands for all that came before it.
    for (Entry *last = NULL; recorder && !recorder->has_changed && (last = last_entry(recorder)) &&
                             last->step + last->steps > step;) {
        if (last->start <= lseek(recorder->file, 0, SEEK_END) &&
            ftruncate(recorder->file, last->start) != 0) {
            recorder->error = errno;
        }
        recorder->last_is_open = last->steps && last->step < step;
        last->steps = step - last->step;
        recorder->entries.count -= !recorder->last_is_open;
    }
}
