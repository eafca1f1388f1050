#include "runtime/game/playback.h"

#include "runtime/base/base64.h"
#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "runtime/game/save_store.h"
#include "runtime/world/input/frame_json.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *question; // Interned.
    Asking from;
    size_t line; // Where it starts. It is read again when it is due.
} Told;

struct Playback {
    const char *text, *scene, *build;
    size_t size, next_line;
    VEC(Told) told; // By question, and then in order.
    InputFrame input;
    int64_t steps_left;
    TextBuffer line; // What a parsed line points into.
};

// Moves `*at` past it. A blank line is an empty object.
static Json *parse_line(Playback *playback, size_t *at) {
    const char *start = playback->text + *at, *end = memchr(start, '\n', playback->size - *at);
    size_t length = end ? (size_t)(end - start) : playback->size - *at;
    *at += length + (end != NULL);
    playback->line.count = 0;
    text_add_bytes(&playback->line, start, length);
    if (strspn(playback->line.items, " \t\r") == length) {
        text_add(&playback->line, "{}");
    }
    return json_parse(playback->line.items);
}

static const char *take_head(Playback *playback, const Json *head) {
    if (strcmp(json_member(head, "lathe")->text, "recording") != 0) {
        return "this is no recording; check the file's name";
    }
    if (json_member(head, "format")->integer > RECORDING_FORMAT) {
        return "this recording is from a newer version; update the game";
    }
    playback->scene = text_intern(json_member(head, "scene")->text);
    playback->build = text_intern(json_member(head, "build")->text);
    JSON_ITEMS (json_member(head, "saves"), save) {
        const char *slot = json_member(save, "slot")->text;
        const Json *previous = json_member(save, "previous");
        save_memory_put(slot, SAVE_CURRENT, json_member(save, "text")->text);
        save_memory_put(slot, SAVE_PREVIOUS, previous->key ? previous->text : NULL);
    }
    return NULL;
}

// Gives what is wrong with it, or NULL.
static const char *check_line(Playback *playback, const Json *line, size_t start) {
    if (!line || line->kind != JSON_OBJECT) {
        return playback->scene ? "this line is damaged; get the recording again"
                               : "this is no recording; check the file's name";
    }
    if (!line->first || (playback->scene && json_member(line, "ended")->key)) {
        return NULL;
    }
    if (!playback->scene) {
        return take_head(playback, line);
    }
    if (json_member(line, "lathe")->key || json_member(line, "seal")->key) {
        return "this recording holds a reload, a restore or a console's change, which an exported "
               "game cannot repeat; record plain play";
    }
    if (json_member(line, "asked")->key) {
        vec_push(playback->told, (Told){text_intern(json_member(line, "asked")->text),
                                        {(uint64_t)json_member(line, "in")->integer,
                                         (uint32_t)json_member(line, "turn")->integer},
                                        start});
        return NULL;
    }
    const Json *steps = json_member(line, "steps");
    return steps->kind != JSON_NUMBER || steps->integer < 0
               ? "this line has no count of steps; get the recording again"
               : frame_read_json(json_member(line, "input"), &(InputFrame){0}).text;
}

static int compare_told(const void *left, const void *right) {
    const Told *a = left, *b = right;
    int order = strcmp(a->question, b->question);
    order = order ? order : COMPARE(a->from.step, b->from.step);
    return order ? order : COMPARE(a->from.turn, b->from.turn);
}

Playback *playback_open(const char *text, size_t size, const char *path) {
    Playback *playback = or_die(calloc(1, sizeof *playback));
    size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    *playback = (Playback){text + mark, .size = size - mark};
    const char *fault = NULL;
    int number = 0;
    for (size_t at = 0; at < playback->size && !fault; number++) {
        size_t start = at;
        Json *line = parse_line(playback, &at);
        fault = check_line(playback, line, start);
        json_free(line);
    }
    if (fault || !playback->scene) {
        log_line(LT_LOG_ERROR, "%s:%d:1: error: %s", path, number ? number : 1,
                 fault ? fault : "the recording is empty; check the file's name");
        playback_free(playback);
        return NULL;
    }
    vec_sort(playback->told, compare_told);
    return playback;
}

void playback_free(Playback *playback) {
    if (playback) {
        vec_free(playback->told);
        vec_free(playback->line);
        free(playback);
    }
}

const char *playback_scene(const Playback *playback) {
    return playback->scene;
}

const char *playback_build(const Playback *playback) {
    return playback->build;
}

bool playback_next(Playback *playback, InputFrame *input) {
    while (playback->steps_left <= 0 && playback->next_line < playback->size) {
        Json *line = parse_line(playback, &playback->next_line);
        playback->steps_left = json_member(line, "steps")->integer;
        playback->input = (InputFrame){0};
        frame_read_json(json_member(line, "input"), &playback->input);
        json_free(line);
    }
    if (playback->steps_left <= 0) {
        return false;
    }
    playback->steps_left--;
    *input = playback->input;
    return true;
}

// An answer holds until the next. What is asked sooner than it was gets the first.
bool playback_answer(Playback *playback, const char *question, Asking asking,
                     OutsideAnswer *answer) {
    Told after = {text_intern(question), {asking.step, asking.turn + 1}, 0};
    uint32_t at = vec_lower_bound(playback->told, &after, compare_told);
    at -= at && playback->told.items[at - 1].question == after.question;
    if (at == playback->told.count || playback->told.items[at].question != after.question) {
        return false;
    }
    Json *line = parse_line(playback, &(size_t){playback->told.items[at].line});
    *answer = (OutsideAnswer){json_member(line, "number")->integer,
                              .error = (int)json_member(line, "error")->integer};
    if (json_member(line, "bytes")->key) {
        answer->bytes = base64_read(json_member(line, "bytes")->text, &answer->size);
    }
    json_free(line);
    return true;
}
