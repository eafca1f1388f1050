#include "support/platformer.h"

#include "runtime/world/world.h"

#include <string.h>

void check_near(float value, float expected, float margin, const char *file, int line) {
    if (!(fabsf(value - expected) <= margin)) {
        print_error("expected %g within %g, not %g\n", expected, margin, value);
        _fail(file, line);
    }
}

void open_level(const char *text) {
    const char *level = format("player_start_x = 76\nplayer_start_y = 252\n%s\n%s\n", text,
                               strstr(text, "last_star") ? "" : "[last_star]\nx = 10\ny = 10");
    play_open(PLATFORMER, write_file(scratch_folder(), "t.toml", level));
    play_steps(1);
}

Player *player(void) {
    return lt_find(Player);
}

Game *game(void) {
    return lt_find(Game);
}

LtVec2 feet(void) {
    return lt_xy(lt_player()->position);
}

LtVec2 velocity(void) {
    return player()->mover.velocity;
}

LtNode *find(const char *kind) {
    return lt_find_next_named(NULL, kind);
}

int count(const char *kind) {
    int total = 0;
    for (LtNode *node = find(kind); node; node = lt_find_next_named(node, kind)) {
        total++;
    }
    return total;
}

LtRect box(const char *kind) {
    assert_non_null(find(kind));
    return lt_node_hitbox(find(kind));
}

bool is_heard(const char *name) {
    VEC_EACH (world->voices, voice) {
        if (g_str_has_suffix(voice->path, name) && voice->volume > 0 && !voice->fade.stops) {
            return true;
        }
    }
    return false;
}

void put_player(float x, float y) {
    lt_node_teleport(lt_player(), lt_vec2(x, y));
    player()->mover.velocity = lt_vec2(0, 0);
}

void hold(const char *action, int steps) {
    play_set(action, true);
    play_steps(steps);
    play_set(action, false);
}

Range watch(const char *kind, int steps) {
    Range range = {INFINITY, -INFINITY, INFINITY, -INFINITY};
    for (int i = 0; i < steps; i++) {
        play_steps(1);
        LtRect now = box(kind);
        range = (Range){fminf(range.left, now.x), fmaxf(range.right, now.x),
                        fminf(range.top, now.y), fmaxf(range.bottom, now.y)};
    }
    return range;
}

void lose_a_life(void) {
    int lives = game()->lives;
    put_player(feet().x, 400);
    play_steps(1);
    assert_int_equal(game()->lives, lives - 1);
}

void choose(const char *label) {
    play_steps(45); // The menus that end a level ignore input at first.
    const LtMenu *menu = lt_menu_top();
    assert_non_null(menu);
    for (int i = 0; strcmp(lt_node_name(lt_ref_get(menu->focus)), label) != 0; i++) {
        assert_true(i < count("Button"));
        play_tap("down");
    }
    play_tap("accept");
}
