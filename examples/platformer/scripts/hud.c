// Hearts, lives, coins and score; the level's name at its start; and a fade-in after each respawn.
#include "game.h"
#include "level.h"
#include "player.h"
#include "text.h"

#include <stdio.h>

typedef struct {
    LtNode node;
    float darkness; // From 1 down to 0.
} Hud;

static void hud_on_respawned(Hud *self, const Respawned *event) {
    (void)event;
    self->darkness = 1;
}

static void hud_ready(Hud *self) {
    lt_event_listen(self, Respawned, hud_on_respawned);
    lt_group_add("unpaused", lt_node(self));
}

static void hud_update(Hud *self, float dt) {
    self->darkness = lt_approach(self->darkness, 0, 3 * dt);
}

static void draw_icon(const char *sheet, int frame, float x) {
    float side = lt_image_size(sheet).y;
    lt_draw_sprite(.texture = sheet, .frame_size = {side, side}, .frame = frame,
                   .position = {x, 12}, .centered = true);
}

// A dark plate with cut corners, which keeps what is on it legible against any scenery.
static void draw_plate(float left, float right) {
    LtColor shade = lt_color_fade(TEXT_INK, 0.4f);
    lt_draw_rect((LtRect){left + 1, 3, right - left - 2, 18}, shade);
    lt_draw_rect((LtRect){left, 4, 1, 16}, shade);
    lt_draw_rect((LtRect){right - 1, 4, 1, 16}, shade);
}

// Gives the left of the next counter.
static float draw_counter(float left, const char *icon, const char *text) {
    float right = left + 24 + text_width(10, text);
    draw_plate(left, right);
    draw_icon(icon, 0, left + 10);
    text_draw(text, .position = {left + 20, 7}, .color = TEXT_CREAM);
    return right + 3;
}

static void draw_figures(const Game *game) {
    draw_plate(3, 48);
    for (int i = 0; i < MAX_HEARTS; i++) {
        draw_icon("assets/sprites/heart.png", i < player_get()->hearts ? 0 : 1, 12 + 13 * i);
    }
    char text[32];
    snprintf(text, sizeof text, "x%d", game->lives < 0 ? 0 : game->lives);
    float left = draw_counter(51, "assets/sprites/life.png", text);
    if (game->coins_in_level > 0) {
        snprintf(text, sizeof text, "%d/%d", game->coins, game->coins_in_level);
        draw_counter(left, "assets/sprites/coin.png", text);
    }
    snprintf(text, sizeof text, "%06d", game->score);
    left = SCREEN_WIDTH - 7 - text_width(10, text);
    draw_plate(left - 5, SCREEN_WIDTH - 3);
    text_draw(text, .position = {left, 7}, .color = TEXT_GOLD);
}

static void draw_level_name(float seconds) {
    const char *name = level_get()->name;
    float lift = 200 * fmaxf(0, seconds - 2.5f);
    text_draw(name, .position = {SCREEN_WIDTH / 2.0f, 48 - lift},
              .size = text_width(20, name) < SCREEN_WIDTH ? 20 : 10, .align = LT_ALIGN_CENTER,
              .color = TEXT_CREAM);
}

static void hud_draw(const Hud *self) {
    const Game *game = game_get();
    lt_draw_rect((LtRect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT},
                 lt_color_fade(TEXT_INK, self->darkness));
    draw_figures(game);
    if (game->seconds < 3 && !lt_scene_paused()) {
        draw_level_name(game->seconds);
    }
}

LT_NODE_TYPE(Hud, LtNode,
    .code_only = true,
    .category = "Interface",
    .help = "Hearts, lives, coins and score. The level spawns it.",
    .layer = LAYER_INTERFACE,
    .keep_on_reset = true,
    .defaults = {.node.screen_space = true},
    .ready = hud_ready,
    .update = hud_update,
    .draw = hud_draw);
