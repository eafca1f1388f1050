// How the player is hurt, dies and comes back.
#include "effect.h"
#include "game.h"
#include "level.h"
#include "player.h"

enum { KNOCKBACK_SPEED = 220, KNOCKBACK_LIFT = 150 };

static LtVec2 knockback(const Player *player, const LtNode *source) {
    LtVec2 away = lt_vec2_scale(player->mover.velocity, -1);
    if (lt_vec2_length(away) <= 1) {
        float source_x = lt_rect_center(lt_node_hitbox(source)).x;
        away = lt_vec2(player->mover.node.position.x < source_x ? -1 : 1, 0);
    }
    LtVec2 push = lt_vec2_scale(lt_vec2_normalize(away), KNOCKBACK_SPEED);
    return lt_vec2(push.x, push.y - KNOCKBACK_LIFT);
}

void player_hurt(const LtNode *source) {
    Player *player = player_get();
    if (!player || player->immunity > 0 || player->hurt_step == lt_step()) {
        return;
    }
    player->hurt_step = lt_step();
    player->hearts--;
    lt_log(LT_LOG_DEBUG, "hit by %s; hearts left: %d", lt_node_name(source), player->hearts);
    if (player->hearts <= 0) {
        player_die(player);
        return;
    }
    player->immunity = 1.5f;
    player->grab_delay = player->climbing ? 0.3f : 0;
    player_launch(player, knockback(player, source));
    sound_play("hurt");
}

void player_die(Player *player) {
    player->hurt_step = lt_step();
    player->hearts = 0;
    game_lose_life();
}

void player_respawn(Player *player, LtVec2 place) {
    lt_node_teleport(lt_node(player), lt_vec2(place.x + TILE / 2.0f, fminf(place.y, FLOOR_Y)));
    player_launch(player, lt_vec2(0, 0));
    player->hearts = LEVEL_SETTING(initial_hearts);
    player->immunity = player->grab_delay = 0;
    player->running = player->faces_left = false;
}
