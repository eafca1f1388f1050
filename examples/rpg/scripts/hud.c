// The place's name, the hero's health, the next goal, and where nearby doors lead.
#include "area.h"
#include "dialogue.h"
#include "ui.h"

typedef struct {
    LtNode node;
    LtRef quest;
    const char *goal; // The first of the quest's lines that applies.
} Hud;

static void hud_update(Hud *self, float dt) {
    (void)dt;
    const Line *line = dialogue_opening(lt_ref_get(self->quest));
    self->goal = line ? line->text : NULL;
}

static void hud_ready(Hud *self) {
    self->quest = lt_node_ref(lt_node_spawn(&self->node, "quest"));
}

static void draw_status(const Area *area, const Entity *hero) {
    int hp = hero->hp - story.wounds;
    ui_panel((LtRect){20, 20, 300, 84});
    lt_draw_text_with(ui_text(lt_vec2(34, 30), 30, UI_CREAM, LT_ALIGN_LEFT), "%s",
                      area->title ? area->title : lt_scene_name());
    ui_health((LtRect){34, 74, 170, 14}, (float)hp, hero->hp);
    lt_draw_text_with(ui_text(lt_vec2(306, 72), 20, UI_CREAM, LT_ALIGN_RIGHT), "%d/%d", hp,
                      hero->hp);
}

static void draw_goal(const char *goal) {
    float right = lt_screen_size().x - 34;
    LtTextDraw style = ui_text(lt_vec2(right, 32), 20, UI_GOLD, LT_ALIGN_RIGHT);
    float width = lt_text_size_with(style, goal).x;
    ui_panel((LtRect){right - width - 14, 20, width + 28, 42});
    lt_draw_text_with(style, "%s", goal);
}

static void draw_door_signs(LtVec3 hero) {
    LT_EACH (LtDoor, door) {
        LtVec2 at;
        if (door->scene && lt_vec3_distance(lt_node_world_position_3d(&door->node), hero) < 2.2f &&
            ui_above(&door->node, 2, &at)) {
            ui_tag(at, UI_CREAM, lt_intern("To the %s", door->scene));
        }
    }
}

static void hud_draw(const Hud *self) {
    const Area *area = lt_node_as(lt_root(), Area);
    const Entity *hero = lt_node_as(lt_player(), Entity);
    if (area && hero) {
        draw_door_signs(lt_node(hero)->position);
        draw_status(area, hero);
    }
    if (self->goal) {
        draw_goal(self->goal);
    }
}

LT_NODE_TYPE(Hud, LtNode,
    .code_only = true,
    .layer = 100,
    .ready = hud_ready,
    .update = hud_update,
    .draw = hud_draw);
