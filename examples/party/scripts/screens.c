// The title, the lobby, the scores and the pause.
#include "party.h"

// Behind the title's menu, the computer plays by itself.
typedef struct {
    LtNode node;
    LtRef skill, length; // Choices.
} Title;

static bool is_seated(int seat) {
    LT_EACH (Penguin, penguin) {
        if (penguin->seat == seat) {
            return true;
        }
    }
    return false;
}

static void title_pressed(Title *self __attribute__((unused)), const LtPressed *pressed) {
    if (strcmp(pressed->name, "Skill") == 0) {
        match.skill = pressed->value / 2;
    } else if (strcmp(pressed->name, "Length") == 0) {
        match.wins_needed = 3 + 2 * (int)pressed->value;
    } else if (strcmp(pressed->name, "Quit") == 0) {
        lt_quit();
    }
}

static void title_ready(Title *self) {
    lt_node_as(lt_ref_get(self->skill), LtChoice)->selected = (int)(match.skill * 2);
    lt_node_as(lt_ref_get(self->length), LtChoice)->selected = (match.wins_needed - 3) / 2;
    lt_node_find(NULL, "Quit")->visible = lt_window_is_own();
    lt_event_listen(self, LtPressed, title_pressed);
    lt_music_fade_to("assets/music/aurora.ogg", 0.6f, 1);
    lt_volume_set("effects", 0.25f);
}

static void title_update(Title *self __attribute__((unused)), float dt __attribute__((unused))) {
    for (int seat = 0; seat < SEATS; seat++) {
        if (!is_seated(seat)) {
            LtNode *node = lt_node(penguin_spawn(seat, true));
            lt_node_teleport(node, floe_random_place());
            lt_group_add("skating", node);
        }
    }
}

LT_NODE_TYPE(Title, LtNode,
    .exports = {LT_FIELD(Title, skill, .required = true), LT_FIELD(Title, length, .required = true)},
    .ready = title_ready,
    .update = title_update);

// Players join and try the ice. The match starts once all of them stand in the ring.
typedef struct {
    LtNode node;
    float waited; // From 0 to 1.
} Lobby;

enum { RING = 85 };

static void lobby_ready(Lobby *self __attribute__((unused))) {
    lt_input_allow_joining(SEATS, "dash");
    for (int seat = 0; seat < SEATS; seat++) {
        lt_input_remove_player(seat);
    }
    lt_volume_set("effects", 1);
}

static void lobby_update(Lobby *self, float dt) {
    for (int seat = 0; seat < SEATS; seat++) {
        if (lt_input_has_player(seat) && !is_seated(seat)) {
            LtNode *node = lt_node(penguin_spawn(seat, false));
            lt_group_add("skating", node);
            lt_sound_start("assets/sounds/gulp.ogg", .node = spawn_at("Stars", place_of(node)));
        }
    }
    bool are_all_in = lt_group_count("skating") > 0;
    LT_EACH (Penguin, penguin) {
        are_all_in &= lt_vec2_length(place_of(penguin)) < RING;
    }
    self->waited = lt_approach(self->waited, are_all_in, dt / 1.2f);
    if (self->waited == 1) {
        match_start();
    } else if (lt_input_pressed("pause")) {
        lt_input_allow_joining(0, NULL);
        lt_scene_fade_to("title");
    }
}

static void lobby_draw(const Lobby *self) {
    const LtColor ink = LT_RGB(0x2b4a9e);
    lt_draw_circle(lt_vec2(0, 0), RING, lt_color_fade(LT_WHITE, 0.55f));
    lt_draw_arc(lt_vec2(0, 0), RING, 0, 360, 4, ink);
    lt_draw_arc(lt_vec2(0, 0), RING, -90, 360 * self->waited - 90, 12, LT_RGB(0xff9d3c));
    lt_draw_text(lt_translate("Start"), .position = {0, -22}, .font = "assets/round.ttf",
                 .size = 36, .align = LT_ALIGN_CENTER, .color = ink);
}

LT_NODE_TYPE(Lobby, LtNode,
    .layer = -4,
    .ready = lobby_ready,
    .update = lobby_update,
    .draw = lobby_draw);

// A card for each seat, in the corners of the screen.
typedef struct {
    LtNode node;
} Cards;

static void draw_card(int index, LtVec2 corner) {
    const Seat *seat = &match.seats[index];
    bool is_person = lt_input_has_player(index), is_lobby = lt_find(Lobby);
    lt_draw_rounded_rect((LtRect){corner.x, corner.y, 176, 56}, 16, (LtColor){8, 16, 48, 190});
    lt_draw_sprite(.texture = "assets/hat.svg", .position = {corner.x + 28, corner.y + 44},
                   .centered = true, .size = {48, 72}, .tint = seat->color);
    lt_draw_text(lt_translate(is_person ? seat->name : LT_TRANSLATABLE("Computer")),
                 .position = {corner.x + 54, corner.y + 6}, .font = "assets/round.ttf", .size = 18,
                 .color = seat->color);
    if (is_lobby) {
        lt_draw_text(
            is_person ? lt_format(lt_translate("%s dashes"), lt_input_hint_for(index, "dash"))
                      : lt_translate("Free seat"),
            .position = {corner.x + 54, corner.y + 31}, .font = "assets/round.ttf", .size = 13);
    }
    for (int i = 0; !is_lobby && i < match.wins_needed; i++) {
        lt_draw_circle(lt_vec2(corner.x + 61 + (float)i * 16, corner.y + 39), 6,
                       i < seat->wins ? seat->color : (LtColor){255, 255, 255, 45});
    }
}

static void cards_draw(const Cards *self __attribute__((unused))) {
    LtVec2 screen = lt_screen_size();
    for (int i = 0; i < SEATS; i++) {
        draw_card(i, lt_vec2(i % 2 ? screen.x - 188 : 12, i / 2 ? screen.y - 68 : 12));
    }
}

LT_NODE_TYPE(Cards, LtNode, .defaults = {.node.screen_space = true}, .draw = cards_draw);

// A script for the pause menu. It also opens as the window loses the focus, or a pad falls out.
typedef struct {
    LtScript script;
} Pauses;

static void pauses_focus(Pauses *self, const LtFocusChanged *change) {
    lt_node(self)->visible |= !change->focused && !lt_menu_top();
}

static void pauses_pad(Pauses *self, const LtPadChanged *change) {
    lt_node(self)->visible |= change->unplugged && !lt_menu_top();
}

static void pauses_ready(Pauses *self) {
    lt_event_listen(self, LtFocusChanged, pauses_focus);
    lt_event_listen(self, LtPadChanged, pauses_pad);
}

static void pauses_update(Pauses *self, float dt __attribute__((unused))) {
    lt_node(self)->visible |= lt_input_pressed("pause") && !lt_menu_top();
    lt_low_pass_set("music", lt_node(self)->visible ? 600 : 0);
}

static void pauses_destroy(Pauses *self __attribute__((unused))) {
    lt_low_pass_set("music", 0);
}

LT_SCRIPT(Pauses, .ready = pauses_ready, .update = pauses_update, .destroy = pauses_destroy);
