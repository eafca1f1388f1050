#include "dialogue.h"

#include "menus.h"
#include "popup.h"
#include "ui.h"

enum { TRAINING_ATK = 15 };

typedef struct {
    Line line;
} Choice;

// On each button of the box.
typedef struct {
    LtScript script;
    LtRef speaker, line, choice;
} Answer;

static void show(const Entity *speaker, const Line *line);

static void take_effect(Effect effect, const Entity *speaker) {
    switch (effect) {
    case EFFECT_HEAL:
        story.wounds = 0;
        break;
    case EFFECT_SAVE:
        if (!story_save()) {
            popup_show(lt_player(), LT_RED, "Could not save");
            return;
        }
        break;
    case EFFECT_TRAIN:
        story.training += TRAINING_ATK;
        break;
    case EFFECT_VANISH:
        story_remember(speaker->id);
        lt_node_destroy(lt_node(speaker));
        break;
    case EFFECT_ENDING:
        menus_ending();
        return;
    }
    lt_sound_play("assets/sounds/chime.ogg", 0.7f);
}

// Gives the line that follows.
static LtRef finish(const Line *line, const Entity *speaker) {
    if (line->remember) {
        story_remember(line->remember);
    }
    for (int i = 0; i < line->effects.count; i++) {
        take_effect(line->effects.items[i], speaker);
    }
    return line->next;
}

static void answer(LtButton *button) {
    const Answer *self = lt_node_get_script(lt_node(button), Answer);
    const Entity *speaker = lt_node_as(lt_ref_get(self->speaker), Entity);
    const Line *line = lt_node_as(lt_ref_get(self->line), Line);
    const Line *choice = lt_node_as(lt_ref_get(self->choice), Line);
    lt_menu_close(lt_menu_top());
    if (speaker && line) { // Their file may have been edited meanwhile.
        LtRef next = finish(line, speaker);
        next = choice ? finish(choice, speaker) : next;
        show(speaker, lt_node_as(lt_ref_get(next), Line));
    }
}

static void add_answer(LtWidget *row, const Entity *speaker, const Line *line, const Line *choice) {
    LtButton *button = lt_menu_add_button(row, choice ? choice->text : "Go on", answer);
    Answer *script = lt_node_add_script(lt_node(button), Answer);
    script->speaker = lt_node_ref(lt_node(speaker));
    script->line = lt_node_ref(&line->node);
    script->choice = lt_node_ref(choice ? &choice->node : NULL);
}

static void show(const Entity *speaker, const Line *line) {
    if (!line) {
        return;
    }
    LtMenu *box = ui_menu(entity_title(speaker));
    lt_node_set_name(lt_node(box), "Dialogue");
    lt_node_as(lt_node_first_child(lt_node(box)), LtWidget)->align = LT_FIT_LEFT;
    box->panel.widget.anchor = LT_ANCHOR_BOTTOM;
    box->panel.widget.offset.y = -20;
    box->panel.widget.size.x = 1040;

    LtText *words = lt_menu_add_text(box, "%s", line->text);
    lt_node_set_name(lt_node(words), "Words");
    words->widget.align = LT_FIT_LEFT;

    LtWidget *row = lt_menu_add_row(box);
    LT_EACH_CHILD (&line->node, child) {
        const Line *choice = lt_node_as(child, Line);
        if (choice && story_allows(&choice->when)) {
            add_answer(row, speaker, line, choice);
        }
    }
    if (!lt_node_first_child(lt_node(row))) {
        add_answer(row, speaker, line, NULL);
        row->align = LT_FIT_RIGHT;
    }
}

const Line *dialogue_opening(const LtNode *speaker) {
    LT_EACH_CHILD (speaker, child) {
        const Line *line = lt_node_as(child, Line);
        if (line && story_allows(&line->when)) {
            return line;
        }
    }
    return NULL;
}

static void face(LtNode *node, const LtNode *other) {
    node->rotation.y = lt_yaw_of(lt_vec3_sub(other->position, node->position));
}

void dialogue_start(Entity *speaker, Entity *hero) {
    face(lt_node(speaker), lt_node(hero));
    face(lt_node(hero), lt_node(speaker));
    show(speaker, dialogue_opening(lt_node(speaker)));
}

LT_NODE_TYPE(Line, LtNode,
    .list = "lines",
    .category = "RPG",
    .help = "Something that an entity says. A talk opens with the first whose `when` holds.",
    .exports = {
        LT_FIELD(Line, text, .required = true),
        LT_LIST_FIELD(Line, when, .help = "Facts that it needs: \"asked\", \"!asked\", \"Rat 3\"."),
        LT_FIELD(Line, next, .help = "The line that follows."),
        LT_FIELD(Line, remember, .help = "A fact that it adds to the story: one word."),
        LT_LIST_FIELD(Line, effects, .choices = {"Heal", "Save", "Train", "Vanish", "Ending"}),
    });

LT_NODE_TYPE(Choice, Line, .list = "choices", .help = "An answer to a line.");

LT_SCRIPT(Answer, .code_only = true);
