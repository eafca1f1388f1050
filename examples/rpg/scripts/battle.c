#include "battle.h"

#include "area.h"
#include "menus.h"
#include "story.h"
#include "ui.h"

#include <string.h>

// What the field hands to the battle. Its first value is for trying a stage with `load battle`.
static struct {
    const char *id, *name; // Of the monster in the field.
    const char *foes[MAX_FOES];
    int foe_count;
    bool escaped;
} encounter = {.id = "rehearsal", .name = "rehearsal", .foes = {"rat", "rat"}, .foe_count = 2};

void battle_start(const Entity *monster) {
    encounter.id = monster->id;
    encounter.name = lt_intern("%s", lt_node_name(lt_node(monster)));
    memcpy(encounter.foes, monster->_battle_entities.items, sizeof encounter.foes);
    encounter.foe_count = monster->_battle_entities.count;
    encounter.escaped = false;
    story_mark_place();
    lt_sound_play("assets/sounds/alarm.ogg", 1);
    lt_scene_change(lt_node_as(lt_root(), Area)->battle_scene);
}

bool battle_take_escape(const Entity *monster) {
    bool escaped = encounter.escaped && strcmp(encounter.id, monster->id) == 0;
    encounter.escaped &= !escaped;
    return escaped;
}

static Fighter *fighter(LtRef ref) {
    return lt_node_get_script(lt_ref_get(ref), Fighter);
}

static void tell(Battle *self, const char *news) {
    self->news = news;
    lt_log(LT_LOG_DEBUG, "%s", news);
}

void battle_attack(Battle *self, const Fighter *target) {
    self->target = lt_node_ref(lt_node(target));
    fighter_lunge(fighter(self->actor), target);
    lt_state_change(&self->phase, "strike");
}

void battle_defend(Battle *self) {
    fighter_guard(fighter(self->actor));
    tell(self, lt_intern("%s guards, and winds up a blow.", fighter_name(fighter(self->actor))));
    lt_state_change(&self->phase, "wait");
}

void battle_flee(void) {
    encounter.escaped = true;
    story_return();
}

static void begin_turn(Battle *self) {
    if (!fighter_next()) {
        LT_EACH (Fighter, each) {
            each->has_acted = false;
        }
    }
    Fighter *actor = fighter_next();
    actor->has_acted = true;
    actor->guarding = false;
    self->actor = lt_node_ref(lt_node(actor));
    if (actor->is_hero) {
        lt_state_change(&self->phase, "choose");
    } else {
        battle_attack(self, fighter(self->hero));
    }
}

static bool has_foes(void) {
    LT_EACH (Fighter, each) {
        if (!each->is_hero && each->hp > 0) {
            return true;
        }
    }
    return false;
}

static void wait_update(Battle *self, float dt) {
    (void)dt;
    if (self->phase.seconds < 0.7f) {
        return;
    }
    if (fighter(self->hero)->hp == 0) {
        lt_state_change(&self->phase, "lost");
    } else if (!has_foes()) {
        lt_state_change(&self->phase, "won");
    } else {
        begin_turn(self);
    }
}

static void choose_enter(Battle *self) {
    (void)self;
    battle_menu_open();
}

static void strike_update(Battle *self, float dt) {
    (void)dt;
    if (self->phase.seconds < 0.3f) {
        return;
    }
    Fighter *actor = fighter(self->actor), *target = fighter(self->target);
    int damage = fighter_hit(actor, target);
    if (target->is_hero) {
        story.wounds += damage;
    }
    tell(self, lt_intern("%s hits %s for %d.", fighter_name(actor), fighter_name(target), damage));
    lt_state_change(&self->phase, "wait");
}

static void leave(LtButton *button) {
    (void)button;
    story_return();
}

static void won_enter(Battle *self) {
    (void)self;
    story_remember(encounter.id);
    story_remember(encounter.name);
    lt_music_stop();
    lt_sound_play("assets/sounds/win.ogg", 1);
    LtMenu *menu = ui_menu("Victory!");
    menu->panel.widget.size.x = 320;
    lt_menu_add_button(menu, "Onward", leave);
}

static void lost_enter(Battle *self) {
    (void)self;
    lt_music_stop();
    lt_sound_play("assets/sounds/lose.ogg", 1);
    menus_defeat();
}

static const LT_STATE(Battle) phases[] = {
    {"wait", .update = wait_update},     {"choose", .enter = choose_enter},
    {"strike", .update = strike_update}, {"won", .enter = won_enter},
    {"lost", .enter = lost_enter},
};

static void battle_ready(Battle *self) {
    const Fighter *hero = fighter_spawn("hero", lt_vec3(-2, 0, 0.3f), true);
    self->hero = lt_node_ref(hero ? lt_node(hero) : NULL);
    for (int i = 0; i < encounter.foe_count; i++) {
        float side = (float)i - (float)(encounter.foe_count - 1) / 2;
        fighter_spawn(encounter.foes[i], lt_vec3(1.8f + 1.3f * side, 0, 1.5f * side), false);
    }
    lt_node_spawn(NULL, "BattleHud");
    lt_music_play(self->music, 0.5f);
    tell(self, "Here comes trouble!");
}

static void battle_update(Battle *self, float dt) {
    if (fighter(self->hero)) {
        lt_state_update(self, &self->phase, phases, dt);
    }
}

LT_NODE_TYPE(Battle, LtNode,
    .category = "RPG",
    .help = "The root of a battle's scene.",
    .defaults = {.music = "assets/music/scuffle.ogg"},
    .exports = {LT_FIELD(Battle, music, .asset = LT_ASSET_SOUND)},
    .ready = battle_ready,
    .update = battle_update);
