#include "game.h"

#include "effect.h"
#include "hazard.h"
#include "level.h"
#include "menu.h"
#include "player.h"
#include "progress.h"

#include <limits.h>

// What the player takes along to the next level. Nodes end with their scene; statics do not.
static struct {
    uint64_t step; // When "Next level" was chosen, or a door was entered.
    int score, lives, hearts;
} carried;

Game *game_get(void) {
    return lt_find(Game);
}

void game_start(void) {
    Game *game = lt_node_as(lt_node_spawn(NULL, "Game"), Game);
    game->lives = LEVEL_SETTING(initial_lives);
    game->respawn = level_start();
    LT_EACH_CHILD (lt_root(), node) {
        game->coins_in_level += lt_node_is(node, Coin);
    }
    Player *player = lt_node_as(lt_node_spawn(NULL, "Player"), Player);
    player_respawn(player, game->respawn);
    if (carried.step && carried.step == lt_step()) {
        game->score = game->score_at_start = carried.score;
        game->lives = carried.lives;
        player->hearts = carried.hearts;
    }
}

void game_add_score(int points) {
    Game *game = game_get();
    if (!game || points <= 0) {
        return;
    }
    int before = game->score, per_life = LEVEL_SETTING(score_per_life);
    game->score = points > INT_MAX - before ? INT_MAX : before + points;
    int earned = game->score / per_life - before / per_life;
    if (earned > 0) {
        game->lives = earned > MAX_LIVES - game->lives ? MAX_LIVES : game->lives + earned;
        sound_play("extra_life");
    }
}

static void restart(LtButton *button) {
    (void)button;
    lt_scene_restart();
}

static void add_ways_out(Menu *menu) {
    lt_menu_add_button(menu, "Level select", NULL)->scene = "main";
    menu_add_exit(menu);
}

static Menu *end_play(const char *heading, const char *sound) {
    lt_scene_set_paused(true);
    lt_music_fade_out(0.4f);
    sound_play(sound);
    Menu *menu = menu_open(heading);
    menu->menu.delay = 0.7f; // So that a late jump does not choose anything.
    return menu;
}

void game_lose_life(void) {
    Game *game = game_get();
    Player *player = player_get();
    game->lives--;
    if (game->lives >= 0) {
        lt_log(LT_LOG_DEBUG, "lost a life; %d left", game->lives);
        sound_play("lose_life");
        player_respawn(player, game->respawn);
        lt_scene_reset();
        lt_event_publish(Respawned, .lives = game->lives);
        return;
    }
    lt_log(LT_LOG_DEBUG, "lost a life; game over");
    lt_node(player)->visible = false;
    effect_dust(lt_node(player));
    Menu *menu = end_play("Game over", "game_over");
    menu_add_figure(menu, "Score", "%d", game->score);
    lt_menu_add_button(menu, "Retry", restart);
    add_ways_out(menu);
}

void game_carry_progress(void) {
    carried.step = lt_step();
    carried.score = game_get()->score;
    carried.lives = game_get()->lives;
    carried.hearts = player_get()->hearts;
}

static void go_on(LtButton *button) {
    (void)button;
    game_carry_progress();
}

void game_finish_level(const char *next) {
    const Game *game = game_get();
    bool goes_on = next[0] && lt_scene_exists(next);
    if (next[0] && !goes_on) {
        lt_log(LT_LOG_WARNING, "the next level, '%s', is missing, so the game ends here", next);
    }
    lt_log(LT_LOG_DEBUG, "level complete in %.2f s, with %d of %d coins", game->seconds,
           game->coins, game->coins_in_level);
    progress_finish_level(lt_scene_name(), game->score - game->score_at_start);
    lt_node(player_get())->visible = true; // It may be in mid-blink.
    Menu *menu = end_play(goes_on ? "Level complete" : "Game complete", "win");
    menu_add_figure(menu, "Time", "%d:%02d", (int)game->seconds / 60, (int)game->seconds % 60);
    menu_add_figure(menu, "Coins", "%d / %d", game->coins, game->coins_in_level);
    menu_add_figure(menu, "Score", "%d", game->score);
    if (goes_on) {
        lt_menu_add_button(menu, "Next level", go_on)->scene = lt_intern("%s", next);
    }
    lt_menu_add_button(menu, "Replay", restart);
    add_ways_out(menu);
}

static void game_update(Game *self, float dt) {
    self->seconds += dt;
    hazards_hurt_player();
    if (lt_input_pressed("pause") && !lt_scene_paused()) {
        Menu *menu = menu_open("Paused");
        menu->menu.pauses = true;
        lt_menu_add_button(menu, "Resume", NULL)->back = true;
        lt_menu_add_button(menu, "Restart", restart);
        lt_menu_add_options(menu);
        add_ways_out(menu);
    }
}

LT_NODE_TYPE(Game, LtNode,
    .code_only = true,
    .category = "Level",
    .help = "Keeps the score and the lives. The level spawns it.",
    .order = ORDER_RULES,
    .keep_on_reset = true,
    .update = game_update);
