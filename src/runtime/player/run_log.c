#include "runtime/player/run_log.h"

#include "runtime/base/base64.h"
#include "runtime/base/text.h"
#include "runtime/world/input/frame_json.h"
#include "runtime/world/settings.h"

#include <string.h>

enum { LONGEST_RUN = 600, ROOM_FOR_THE_END = 1024, MOST_BYTES = 256 << 20 };

typedef struct {
    const char *text; // Interned.
    Asking next;
    TextBuffer answer; // The last, as it was written.
} Question;

static struct {
    TextBuffer text;
    FILE *copy;
    size_t copied;
    uint64_t step;
    InputFrame input; // Of the run that is still open.
    TextBuffer input_text, spare;
    int steps;
    VEC(Question) questions;
} run;

static bool is_full(void) {
    return run.text.count > MOST_BYTES;
}

static void keep_room(void) {
    vec_reserve(run.text, (size_t)run.text.count + run.input_text.count + ROOM_FOR_THE_END);
}

void run_log_open(const char *scene, const char *build, FILE *copy) {
    run.copy = copy;
    vec_reserve(run.text, 1 << 20);
    json_begin(&run.text, NULL, "{");
    json_text_member(&run.text, "lathe", "recording");
    json_number_member(&run.text, "format", RECORDING_FORMAT);
    json_text_member(&run.text, "scene", scene);
    json_text_member(&run.text, "build", build);
    if (settings->version) {
        json_text_member(&run.text, "version", settings->version);
    }
    text_add(&run.text, "}\n");
    keep_room();
}

static void copy_up_to(size_t end) {
    if (run.copy && end > run.copied) {
        fwrite(run.text.items + run.copied, 1, end - run.copied, run.copy);
        fflush(run.copy);
        run.copied = end;
    }
}

// Gives where the text then ends.
static size_t write_open_run(void) {
    size_t at = run.text.count;
    return at + (size_t)(run.steps ? snprintf(run.text.items + at, run.text.capacity - at,
                                              "{\"steps\":%d,\"input\":%s}\n", run.steps,
                                              run.input_text.items)
                                   : 0);
}

static void close_run(void) {
    run.text.count = (uint32_t)write_open_run();
    run.steps = 0;
    copy_up_to(run.text.count);
}

bool run_log_close(void) {
    close_run();
    bool is_whole = !run.copy || (!ferror(run.copy) && fclose(run.copy) == 0 && !is_full());
    VEC_EACH (run.questions, question) {
        vec_free(question->answer);
    }
    vec_free(run.questions);
    vec_free(run.text);
    vec_free(run.input_text);
    vec_free(run.spare);
    memset(&run, 0, sizeof run);
    return is_whole;
}

void run_log_add_step(const InputFrame *input) {
    run.step++;
    if (!run.steps || run.steps == LONGEST_RUN || !input_frames_equal(input, &run.input)) {
        close_run();
        run.input = *input;
        run.input_text.count = 0;
        frame_write_json(&run.input_text, input);
        keep_room();
    }
    run.steps += !is_full();
}

static Question *question_named(const char *text) {
    text = text_intern(text);
    if (!vec_find(run.questions, each, each->text == text)) {
        vec_push(run.questions, (Question){.text = text});
    }
    return vec_find(run.questions, each, each->text == text);
}

Asking run_log_take_turn(const char *question) {
    Asking *next = &question_named(question)->next;
    *next = (Asking){run.step, next->step == run.step ? next->turn + 1 : 1};
    return (Asking){run.step, next->turn - 1};
}

void run_log_add_answer(const char *question, Asking asking, const OutsideAnswer *answer) {
    enum { CHANGE_OF_SETUP = 2 }; // To the tools, the start is two changes before the first step.
    TextBuffer told = run.spare, *last = &question_named(question)->answer;
    told.count = 0;
    text_add(&told, ",\"number\":%lld,\"error\":%d", (long long)answer->number, answer->error);
    if (answer->bytes) {
        text_add(&told, ",\"bytes\":\"");
        base64_add(&told, answer->bytes, answer->size);
        text_add(&told, "\"");
    }
    if (!is_full() && (!last->count || strcmp(last->items, told.items) != 0)) {
        json_begin(&run.text, NULL, "{");
        json_text_member(&run.text, "asked", question);
        json_number_member(&run.text, "in", (int64_t)asking.step);
        json_number_member(&run.text, "change", asking.step ? 0 : CHANGE_OF_SETUP);
        json_number_member(&run.text, "turn", asking.turn);
        text_add(&run.text, "%s}\n", told.items);
        keep_room();
    }
    run.spare = *last;
    *last = told;
}

const char *run_log_text(const char *ended, size_t *size) {
    size_t at = write_open_run();
    char *words = run.text.items + at + strlen("{\"ended\":\"");
    int length = snprintf(run.text.items + at, run.text.capacity - at, "{\"ended\":\"%.400s\"}\n",
                          is_full() ? "the run was too long, and this is its start" : ended);
    *size = at + (size_t)length;
    for (; words < run.text.items + *size - strlen("\"}\n"); words++) {
        *words = *words < ' ' || *words == '"' || *words == '\\' ? '?' : *words;
    }
    return run.text.items;
}

void run_log_flush(void) {
    copy_up_to(write_open_run());
}
