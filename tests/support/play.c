#include "support/play.h"

#include "core/log.h"
#include "game/game.h"
#include "live/workshop.h"

static Workshop *workshop;
static InputBuffer input;
static GString *logged;

static void keep_line(const char *line) {
    g_string_append_printf(logged, "%s\n", line);
}

void play_close(void) {
    g_clear_pointer(&workshop, workshop_close);
}

void play_open(const char *project, const char *scene) {
    if (!logged) {
        logged = g_string_new(NULL);
        atexit(play_close);
    }
    play_close();
    g_string_truncate(logged, 0);
    log_set_sink(keep_line);
    log_set_level(LT_LOG_DEBUG);
    input = (InputBuffer){0};
    workshop = workshop_open(project, false);
    if (!workshop || !workshop_start_game(workshop, scene)) {
        fail_msg("the game did not start:\n%s", logged->str);
    }
}

void play_steps(int count) {
    for (int i = 0; i < count; i++) {
        InputFrame frame = input_buffer_take(&input);
        game_step(&frame);
    }
}

InputBuffer *play_input(void) {
    return &input;
}

void play_set(const char *action, bool down) {
    const Action *bound = settings_action(&settings, action);
    assert_non_null(bound);
    input_buffer_set(&input, bound->controls[0], down);
}

void play_tap(const char *action) {
    play_set(action, true);
    play_steps(1);
    play_set(action, false);
    play_steps(1);
}

const char *play_log(void) {
    return logged->str;
}
