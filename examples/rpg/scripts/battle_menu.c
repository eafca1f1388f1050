// Asks for the hero's move, and then for a target if there is more than one.
#include "battle.h"
#include "ui.h"

// On the button for a foe.
typedef struct {
    LtScript script;
    LtRef foe;
} Aim;

static LtWidget *open_row(void) {
    LtMenu *menu = ui_menu(NULL);
    menu->panel.widget.anchor = LT_ANCHOR_BOTTOM;
    menu->panel.widget.offset.y = -20;
    menu->panel.widget.size.x = 760;
    return lt_menu_add_row(menu);
}

static Battle *close_menu(void) {
    lt_menu_close(lt_menu_top());
    return lt_find(Battle);
}

static Fighter *foe_of(const Aim *aim) {
    return lt_node_get_script(lt_ref_get(aim->foe), Fighter);
}

static void strike(LtButton *button) {
    battle_attack(close_menu(), foe_of(lt_node_get_script(lt_node(button), Aim)));
}

static void go_back(LtButton *button) {
    (void)button;
    battle_menu_open();
}

static void attack(LtButton *button) {
    (void)button;
    Battle *battle = close_menu();
    Fighter *foes[MAX_FOES];
    int count = 0;
    LT_EACH (Fighter, each) {
        if (!each->is_hero && each->hp > 0 && count < MAX_FOES) {
            foes[count++] = each;
        }
    }
    if (count == 1) {
        battle_attack(battle, foes[0]);
        return;
    }
    LtWidget *row = open_row();
    for (int i = 0; i < count; i++) {
        LtNode *choice = lt_node(lt_menu_add_button(row, fighter_name(foes[i]), strike));
        lt_node_add_script(choice, Aim)->foe = lt_node_ref(lt_node(foes[i]));
    }
    lt_menu_add_button(row, "Back", go_back)->back = true;
}

static void defend(LtButton *button) {
    (void)button;
    battle_defend(close_menu());
}

static void flee(LtButton *button) {
    (void)button;
    battle_flee();
}

void battle_menu_open(void) {
    LtWidget *row = open_row();
    lt_menu_add_button(row, "Attack", attack);
    lt_menu_add_button(row, "Defend", defend);
    lt_menu_add_button(row, "Flee", flee);
}

// Points at the foe whose button is in focus.
static void aim_draw(const Aim *self) {
    const LtMenu *menu = lt_menu_top();
    const Fighter *foe = foe_of(self);
    LtVec2 at;
    if (menu && foe && lt_ref_get(menu->focus) == lt_node(self) &&
        ui_above(lt_node(foe), fighter_entity(foe)->mover.height, &at)) {
        float top = at.y - 96 + 5 * sinf(8 * (float)lt_time());
        lt_draw_space(LT_SPACE_SCREEN);
        for (int row = 0; row < 20; row += 4) {
            lt_draw_rect((LtRect){at.x - 18 + row, top + row, 36 - 2 * row, 4}, UI_GOLD);
        }
    }
}

LT_SCRIPT(Aim, .code_only = true, .draw = aim_draw);
