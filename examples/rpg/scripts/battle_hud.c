// The battle's news, and each fighter's name and health. Whoever's turn it is shows in gold.
#include "battle.h"
#include "ui.h"

typedef struct {
    LtNode node;
} BattleHud;

static void draw_fighter(const Fighter *fighter, bool is_acting) {
    const Entity *entity = fighter_entity(fighter);
    LtVec2 at;
    if (fighter->shown_hp <= 0 || !ui_above(lt_node(fighter), entity->mover.height, &at)) {
        return;
    }
    const char *label = lt_intern("%s  %d", fighter_name(fighter), fighter->hp);
    LtVec2 top = lt_vec2(roundf(at.x), roundf(at.y) - 66);
    LtTextDraw style =
        ui_text(lt_vec2(top.x, top.y + 6), 20, is_acting ? UI_GOLD : UI_CREAM, LT_ALIGN_CENTER);
    float width = fmaxf(110, lt_text_size_with(style, label).x);
    ui_panel((LtRect){top.x - width / 2 - 8, top.y, width + 16, 48});
    lt_draw_text_with(style, "%s", label);
    ui_health((LtRect){top.x - width / 2, top.y + 30, width, 10}, fighter->shown_hp, entity->hp);
}

static void battle_hud_draw(const BattleHud *self) {
    (void)self;
    const Battle *battle = lt_find(Battle);
    LT_EACH (Fighter, each) {
        draw_fighter(each, lt_node(each) == lt_ref_get(battle->actor));
    }
    float middle = lt_screen_size().x / 2;
    ui_panel((LtRect){middle - 380, 20, 760, 56});
    lt_draw_text_with(ui_text(lt_vec2(middle, 34), 30, UI_CREAM, LT_ALIGN_CENTER), "%s",
                      battle->news);
}

LT_NODE_TYPE(BattleHud, LtNode, .code_only = true, .layer = 100, .draw = battle_hud_draw);
