// Pausing, stepping, input, pictures, scenes and code.
#include "tools/console/console_parts.h"

#include <errno.h>

static void command_pause(Console *console, const char *const *words G_GNUC_UNUSED) {
    console->loop->style.frozen = true;
    console->paused_from_overlay |= console->job->source == FROM_OVERLAY;
}

static void command_resume(Console *console, const char *const *words G_GNUC_UNUSED) {
    console->loop->style.frozen = false;
    live_host_stop_looping(console->live);
    live_host_clear_fault(console->live);
}

static void command_step(Console *console, const char *const *words) {
    command_pause(console, words);
    live_host_clear_fault(console->live);
    console->job->steps_left = words[0] ? g_ascii_strtoll(words[0], NULL, 10) : 1;
}

static void set_action(Console *console, const char *const *words, bool down) {
    const char *name = words[0];
    const Action *action = settings_action(settings, name);
    guint64 player = 0;
    if (words[1] &&
        !g_ascii_string_to_unsigned(words[1], 10, 0, LT_MAX_PLAYERS - 1, &player, NULL)) {
        console_fail(console, "a player is a number from 0 to %d", LT_MAX_PLAYERS - 1);
        return;
    }
    if (action && action_bit(action)) {
        latch_set(&console->pressed[player][action->number], down);
        return;
    }
    Nearest nearest = {.wanted = name};
    VEC_EACH (settings->actions, each) {
        nearest_offer(&nearest, each->name);
    }
    console_fail(console, "no action '%s'%s", name,
                 action ? " among the first 64; move it up in lathe.toml"
                        : lt_intern("; %s", nearest_hint(&nearest, "add it to lathe.toml")));
}

static void command_press(Console *console, const char *const *words) {
    set_action(console, words, true);
}

static void command_release(Console *console, const char *const *words) {
    set_action(console, words, false);
}

static void command_screenshot(Console *console, const char *const *words) {
    if (!console->loop->platform) {
        console_fail(console, "a headless game draws nothing; run it with a window, under xvfb-run "
                              "where there is no display");
    } else if (!loop_save_picture(console->loop, words[0])) {
        console_fail(console, "cannot write '%s' (%s); choose another place", words[0],
                     g_strerror(errno));
    }
}

static void command_reload(Console *console, const char *const *words) {
    console->job->awaits_build = true;
    console->job->restarts = g_strcmp0(words[0], "--restart") == 0;
    live_host_ask_for_build(console->live, console->job->restarts ? REQUEST_RESTART
                                           : words[0]             ? REQUEST_REPLAY
                                                                  : REQUEST_RELOAD);
}

static void command_load(Console *console, const char *const *words) {
    g_autofree char *fault = live_host_load_scene(console->live, words[0]);
    if (fault) {
        console_fail(console, "%s", fault);
    }
}

const Command driving_commands[] = {
    {"pause", "", "Freeze the game.", .run = command_pause},
    {"resume", "", "Let it go on, and end a loop.", .run = command_resume},
    {"step", "[N]", "Pause, and run one step, or N.", .run = command_step},
    {"press", "ACTION [PLAYER]", "Hold an input action down, for player 0 or that one.",
     .run = command_press},
    {"release", "ACTION [PLAYER]", "Let it go.", .run = command_release},
    {"screenshot", "FILE", "Save the window as a PNG.", .run = command_screenshot},
    {"reload", "[--replay|--restart]",
     "Build and load the scripts now; and run the recorded input again, or start afresh.",
     .run = command_reload},
    {"load", "SCENE", "Go to a scene.", .run = command_load},
    {0},
};
