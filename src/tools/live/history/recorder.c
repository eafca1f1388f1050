#include "tools/live/history/recording.h"

#include "tools/live/history/input_json.h"
#include "tools/live/history/seal.h"
#include "tools/live/libc/save_sandbox.h"
#include "tools/live/snapshot/snapshot.h"
#include "tools/syntax/json_writer.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { LONGEST_RUN = 600 }; // No more than this is lost if the process is killed.

typedef struct {
    uint64_t step;  // The world's, before the steps or after the state.
    uint64_t steps; // Zero for a state.
    InputFrame input;
    off_t start;
    uint64_t position;     // The number of steps before it.
    uint32_t first_answer; // A run's are written before it.
} Entry;

struct Recorder {
    char *path;
    int file, error;
    VEC(Entry) entries;
    AnswerLog *log;            // Its moments count the recording's steps.
    VEC(LoggedAnswer) answers; // Those that it has, in order.
    bool last_is_open;         // It is a run that has not been written.
    bool has_changed;          // By something other than a step, and that has not been written.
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

static void write_answer(Recorder *recorder, const LoggedAnswer *logged) {
    const Answer *answer = &logged->answer;
    g_autoptr(GString) line = g_string_new("{");
    json_put_text(line, "asked", logged->question);
    json_put_uint(line, "in", logged->moment.step);
    const struct {
        const char *key;
        int64_t value;
    } numbers[] = {{"change", logged->moment.change},
                   {"turn", logged->turn},
                   {"number", answer->number},
                   {"error", answer->error}};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        if (numbers[i].value) {
            json_put_int(line, numbers[i].key, numbers[i].value);
        }
    }
    if (answer->bytes) {
        g_autofree char *text =
            g_base64_encode(g_bytes_get_data(answer->bytes, NULL), g_bytes_get_size(answer->bytes));
        json_put_text(line, "bytes", text);
    }
    write_line(recorder, g_string_append_c(line, '}'));
}

static uint64_t length_of(const Recorder *recorder) {
    const Entry *last = last_entry(recorder);
    return last ? last->position + last->steps : 0;
}

// The log keeps the bytes.
void recorder_add_answer(Recorder *recorder, const LoggedAnswer *logged) {
    if (recorder) {
        LoggedAnswer own = *logged;
        own.moment.step = length_of(recorder);
        if (answer_log_add(recorder->log, &own)) {
            own.question = text_intern(own.question);
            vec_push(recorder->answers, own);
        }
    }
}

static void forget_answers_ahead(Recorder *recorder) {
    uint64_t length = length_of(recorder);
    while (recorder->answers.count &&
           recorder->answers.items[recorder->answers.count - 1].moment.step > length) {
        recorder->answers.count--;
    }
    answer_log_forget_from(recorder->log, (Moment){length + 1, 0});
}

static bool add_first_answer(void *recorder, const LoggedAnswer *logged,
                             const LoggedAnswer *next G_GNUC_UNUSED) {
    if (logged->is_input) {
        answer_log_add(((Recorder *)recorder)->log, logged);
        write_answer(recorder, logged);
    }
    return true;
}

static void close_run(Recorder *recorder) {
    if (recorder->last_is_open) {
        for (uint32_t i = last_entry(recorder)->first_answer; i < recorder->answers.count; i++) {
            write_answer(recorder, &recorder->answers.items[i]);
        }
        g_autoptr(GString) line = g_string_new("{");
        json_put_uint(line, "steps", last_entry(recorder)->steps);
        input_write(line, "input", &last_entry(recorder)->input);
        write_line(recorder, g_string_append_c(line, '}'));
    }
    recorder->last_is_open = false;
}

static void add_entry(Recorder *recorder, const InputFrame *input) {
    close_run(recorder);
    vec_push(recorder->entries, (Entry){world->step, 0, input ? *input : (InputFrame){0},
                                        lseek(recorder->file, 0, SEEK_END), length_of(recorder),
                                        recorder->answers.count});
    recorder->last_is_open = input;
}

static void write_change(Recorder *recorder, const LiveHost *live) {
    if (recorder->has_changed) {
        add_entry(recorder, NULL);
        g_autoptr(GString) state = snapshot_write(live, NULL);
        g_strdelimit(state->str, "\n", ' ');
        g_string_prepend(state, lt_format("{\"seal\":\"%s\"}\n",
                                          seal_of(live->project->folder, state->str, state->len)));
        write_line(recorder, state);
    }
    recorder->has_changed = false;
}

Recorder *recorder_open(const char *path, const LiveHost *live, bool from_state) {
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_APPEND | O_CLOEXEC, 0666);
    if (file < 0) {
        lt_log(LT_LOG_ERROR, "cannot write the recording '%s' (%s); choose another place", path,
               g_strerror(errno));
        return NULL;
    }
    Recorder *recorder = g_new(Recorder, 1);
    *recorder = (Recorder){g_strdup(path), file, .log = answer_log_new(), .has_changed = from_state,
                           world->step};
    g_autoptr(GString) head = g_string_new("{");
    json_put_text(head, "lathe", "recording");
    json_put_int(head, "format", RECORDING_FORMAT);
    json_put_text(head, "scene", project_relative(live->project, world->scene->file));
    json_put_text(head, "build", live->library->digest);
    save_sandbox_describe(head);
    write_line(recorder, g_string_append_c(head, '}'));
    if (!from_state) {
        answer_log_visit(history_answers(live->history), add_first_answer, recorder);
    }
    return recorder;
}

bool recorder_close(Recorder *recorder, const LiveHost *live) {
    if (!recorder) {
        return true;
    }
    if (!live->fault) {
        recorder_go_back(recorder, world->step);
    }
    recorder->has_changed |= live_host_is_adapted(live);
    write_change(recorder, live);
    close_run(recorder);
    int error = close(recorder->file) == 0 ? recorder->error : errno;
    if (error) {
        lt_log(LT_LOG_ERROR, "the recording '%s' is not whole (%s); check the disk's space",
               recorder->path, g_strerror(error));
    }
    vec_free(recorder->entries);
    vec_free(recorder->answers);
    answer_log_free(recorder->log);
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

void recorder_add_step(Recorder *recorder, const LiveHost *live, const InputFrame *input) {
    if (!recorder) {
        return;
    }
    write_change(recorder, live);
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
        forget_answers_ahead(recorder);
    }
}
