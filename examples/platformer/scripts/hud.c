// Hearts, lives, coins and score; the level's name at its start; and a fade-in after each respawn.
#include "game.h"
#include "level.h"
#include "player.h"
#include "text.h"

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
    lt_draw_sprite((LtSpriteDraw){.texture = sheet,
                                  .frame_size = {side, side},
                                  .frame = frame,
                                  .position = {x, 12},
                                  .centered = true});
}

static void hud_draw(const Hud *self) {
    const Game *game = game_get();
    lt_draw_rect((LtRect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT},
                 lt_color_fade(TEXT_INK, self->darkness));

    for (int i = 0; i < MAX_HEARTS; i++) {
        draw_icon("assets/sprites/heart.png", i < player_get()->hearts ? 0 : 1, 12 + 13 * i);
    }
    draw_icon("assets/sprites/life.png", 0, 60);
    text_draw((LtTextDraw){{69, 7}, .color = TEXT_CREAM}, "x%d", game->lives < 0 ? 0 : game->lives);
    draw_icon("assets/sprites/coin.png", 0, 106);
    text_draw((LtTextDraw){{116, 7}, .color = TEXT_CREAM}, "%d/%d", game->coins,
              game->coins_in_level);
    text_draw((LtTextDraw){{SCREEN_WIDTH - 7, 7}, .align = LT_ALIGN_RIGHT, .color = TEXT_GOLD},
              "%06d", game->score);

    if (game->seconds < 3 && !lt_scene_paused()) {
        const char *name = level_get()->name;
        float lift = 200 * fmaxf(0, game->seconds - 2.5f);
        text_draw((LtTextDraw){{SCREEN_WIDTH / 2.0f, 48 - lift},
                               .size = text_width(20, name) < SCREEN_WIDTH ? 20 : 10,
                               .align = LT_ALIGN_CENTER,
                               .color = TEXT_CREAM},
                  "%s", name);
    }
}

LT_NODE_TYPE(Hud, LtNode,
    .category = "Interface",
    .help = "Hearts, lives, coins and score. The level spawns it.",
    .layer = LAYER_INTERFACE,
    .keep_on_reset = true,
    .defaults = {.node.screen_space = true},
    .ready = hud_ready,
    .update = hud_update,
    .draw = hud_draw);
