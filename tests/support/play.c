#include "support/play.h"

#include "runtime/base/log.h"
#include "runtime/game/game.h"
#include "support/process.h"
#include "tools/live/live_host.h"

#include <sanitizer/lsan_interface.h>

static LiveHost *live;
static InputBuffer input;
static GString *logged;
static bool uses_display;

static void keep_line(const char *line) {
    g_string_append_printf(logged, "%s\n", line);
}

void play_close(void) {
    g_clear_pointer(&live, live_host_close);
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
    live = live_host_open(project, false);
    if (!live || !live_host_start_game(live, scene)) {
        fail_msg("the game did not start:\n%s", logged->str);
    }
}

const char *play_project(void) {
    static const char *folder;
    if (!folder) {
        folder = scratch_folder();
        write_file(folder, "lathe.toml", "format = 1\nname = \"Test\"\nwindow = [256, 192]\n");
    }
    return folder;
}

void play_settings(const char *lines) {
    write_file(play_project(), "lathe.toml",
               format("format = 1\nname = \"Test\"\nwindow = [256, 192]\n%s\n", lines));
    play_close();
}

void play_nodes(const char *pattern, ...) {
    static int count;
    va_list args;
    va_start(args, pattern);
    g_autofree char *nodes = g_strdup_vprintf(pattern, args);
    va_end(args);
    const char *scene = format("scene%d", ++count);
    write_file(play_project(), format("scenes/%s.xml", scene),
               format("<scene format='1'>%s</scene>", nodes));
    if (!live || strcmp(live->project->folder, play_project()) != 0) {
        play_open(play_project(), scene);
        return;
    }
    game_end();
    g_string_truncate(logged, 0);
    input = (InputBuffer){0};
    if (!live_host_start_game(live, scene)) {
        fail_msg("the game did not start:\n%s", logged->str);
    }
}

LtNode *play_node(const char *path) {
    LtNode *node = lt_node_find(NULL, path);
    if (!node) {
        fail_msg("there is no node '%s'", path);
        abort(); // Not reached, which cmocka does not tell the compiler.
    }
    return node;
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
    const Action *bound = settings_action(settings, action);
    assert_non_null(bound);
    input_buffer_set(&input, bound->controls->items[0], down);
}

void play_tap(const char *action) {
    play_set(action, true);
    play_steps(1);
    play_set(action, false);
    play_steps(1);
}

void play_use_display(void) {
    g_autofree char *name = g_strdup(run_program(WORDS("printenv", "DISPLAY"), true).out);
    g_setenv("DISPLAY", g_strchomp(name), TRUE);
    g_setenv("SDL_AUDIODRIVER", "dummy", TRUE);
    g_unsetenv("WAYLAND_DISPLAY");
    g_setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", TRUE); // As for a child in process.c.
    uses_display = true;
}

// Graphics drivers leak by design.
__attribute__((visibility("default"))) int __lsan_is_turned_off(void) {
    return uses_display;
}

const char *play_log(void) {
    return logged->str;
}
