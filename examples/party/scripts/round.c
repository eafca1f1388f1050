// A round: the last penguin on the ice wins it.
#include "party.h"

#include <stdio.h>

Match match = {
    .seats = {{LT_TRANSLATABLE("Red"), {255, 92, 112, 255}, 0},
              {LT_TRANSLATABLE("Blue"), {70, 170, 255, 255}, 0},
              {LT_TRANSLATABLE("Gold"), {255, 200, 60, 255}, 0},
              {LT_TRANSLATABLE("Green"), {90, 225, 130, 255}, 0}},
    .wins_needed = 3,
    .skill = 0.5f,
};

static const char *arena(int round) {
    static const char *const arenas[] = {"floe", "buoys", "windmill", "lagoon", "brittle"};
    return arenas[(size_t)round % (sizeof arenas / sizeof *arenas)];
}

static void fade_to(const char *scene) {
    lt_scene_fade_to(scene, .color = LT_RGB(0x0a1430));
}

void match_start(void) {
    for (int i = 0; i < SEATS; i++) {
        match.seats[i].wins = 0;
    }
    lt_input_allow_joining(0, NULL);
    fade_to(arena(match.round));
}

typedef struct {
    LtNode node;
    LtStateMachine machine;
    LtRef banner, rematch; // A Label and a Menu.
    const char *title;
    int winner; // Or -1.
} Round;

static void announce(const Round *self, const char *text, LtColor color, float seconds) {
    LtNode *banner = lt_ref_get(self->banner);
    snprintf(lt_node_as(banner, LtLabel)->text, sizeof(LtLabel){0}.text, "%s", text);
    banner->color = color;
    banner->scale = lt_vec3(0.4f, 0.4f, 1);
    lt_tween_cancel_all(banner);
    lt_tween_start(banner, &banner->scale, {1, 1, 1}, {.seconds = 0.35f, .ease = LT_EASE_BACK});
    lt_tween_start(banner, &banner->color.a, 0, {.seconds = 0.3f, .delay = seconds});
}

static void ready_enter(Round *self) {
    for (int seat = 0; seat < SEATS; seat++) {
        penguin_spawn(seat, !lt_input_has_player(seat));
    }
    announce(self, self->title, LT_WHITE, 2);
    lt_music_fade_to("assets/music/waddle.ogg", 0.55f, 1);
    lt_scene_prepare(arena(match.round + 1));
}

static void ready_update(Round *self, float dt __attribute__((unused))) {
    if (self->machine.seconds > 1.6f) {
        lt_state_change(&self->machine, "playing");
    }
}

static void drop_something(LtNode *node) {
    LtVec2 place = floe_random_place();
    spawn_at(lt_random() < 0.5f ? "Fish" : "Puffer", place);
    lt_timer_start(node, lt_random_range(3, 6), drop_something);
}

static void playing_enter(Round *self) {
    LT_EACH (Penguin, penguin) {
        lt_group_add("skating", lt_node(penguin));
    }
    announce(self, lt_translate("Go!"), LT_WHITE, 0.4f);
    lt_sound_play("assets/sounds/confirm.ogg", 1);
    lt_timer_start(lt_node(self), 3, drop_something);
}

static void playing_update(Round *self, float dt __attribute__((unused))) {
    bool has_people = false;
    LT_EACH_IN_GROUP ("skating", node) {
        has_people |= !lt_node_as(node, Penguin)->is_computer;
    }
    lt_time_set_scale(has_people ? 1 : 1.8f); // Nobody likes to wait.
    if (lt_group_count("skating") <= 1) {
        lt_state_change(&self->machine, "over");
    }
}

static void over_enter(Round *self) {
    Penguin *last = lt_node_as(lt_group_next("skating", NULL), Penguin);
    self->winner = last ? last->seat : -1;
    match.round++;
    lt_time_set_scale(0.3f);
    if (!last) {
        announce(self, lt_translate("Everyone is wet!"), LT_WHITE, 9);
        return;
    }
    Seat *seat = &match.seats[last->seat];
    const char *name = lt_translate(seat->name);
    announce(self,
             ++seat->wins < match.wins_needed ? lt_format(lt_translate("%s scores!"), name)
                                              : lt_format(lt_translate("%s wins!"), name),
             seat->color, 600);
    lt_sound_play("assets/sounds/win.ogg", 1);
    lt_node_spawn(lt_node(last), "Confetti");
    last->body.damping = 6;
    LT_EACH (Slab, slab) {
        slab->lasts = 1e9f;
    }
}

static void over_update(Round *self, float dt __attribute__((unused))) {
    lt_time_set_scale(lt_clamp(self->machine.seconds * 2, 0.3f, 1));
    if (self->machine.seconds < 2) {
        return;
    }
    if (self->winner >= 0 && match.seats[self->winner].wins >= match.wins_needed) {
        lt_ref_get(self->rematch)->visible = true;
    } else {
        fade_to(arena(match.round));
    }
}

static const LT_STATE(Round) states[] = {
    {"ready", .enter = ready_enter, .update = ready_update},
    {"playing", .enter = playing_enter, .update = playing_update},
    {"over", .enter = over_enter, .update = over_update},
};

static void round_update(Round *self, float dt) {
    lt_state_update(self, &self->machine, states, dt);
}

static void round_pressed(Round *self __attribute__((unused)), const LtPressed *pressed) {
    if (strcmp(pressed->name, "Again") == 0) {
        match_start();
    }
}

static void round_ready(Round *self) {
    lt_event_listen(self, LtPressed, round_pressed);
}

LT_NODE_TYPE(Round, LtNode,
    .exports = {
        LT_FIELD(Round, title, .translated = true),
        LT_FIELD(Round, banner, .required = true),
        LT_FIELD(Round, rematch, .required = true),
    },
    .ready = round_ready,
    .update = round_update);
