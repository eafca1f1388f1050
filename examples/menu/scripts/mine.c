// A mine that earns gold, and a menu that pauses it and keeps the gold in a save slot.
#include <lathe.h>

#include <stdio.h>
#include <string.h>

static const char SLOT[] = "camp";

static int gold;
static float pace = 0.5f;
LT_SAVED(gold);
LT_SAVED(pace);

typedef struct {
    LtScript script;
    float swing; // The wheel turns once for each piece of gold.
} Mine;

#define WIDGET(name, Kind) lt_node_as(lt_node_find(NULL, name), Kind)

static void show_state(void) {
    LtText *purse = WIDGET("Gold", LtText);
    snprintf(purse->text, sizeof purse->text, "Gold %d", gold);
    WIDGET("Pace", LtSlider)->value = pace;
}

static void show_slot(void) {
    bool is_empty = !lt_save_exists(SLOT);
    WIDGET("Load", LtButton)->disabled = is_empty;
    WIDGET("Erase", LtButton)->disabled = is_empty;
}

static void report(const char *text) {
    LtText *note = WIDGET("Note", LtText);
    snprintf(note->text, sizeof note->text, "%s", text);
}

static const char *load(void) {
    if (lt_save_load(SLOT)) {
        return "Your gold is as you left it.";
    }
    if (lt_save_status(SLOT) == LT_SAVE_TOO_NEW) {
        return "That save is from a newer version of the game.";
    }
    return lt_save_load_previous(SLOT) ? "That save is damaged, so the one before it is loaded."
                                       : "That save cannot be read.";
}

static void mine_on_pressed(Mine *self, const LtPressed *event) {
    (void)self;
    if (strcmp(event->name, "Save") == 0) {
        report(lt_save_write(SLOT) ? "Your gold is saved." : "The game could not be saved.");
    } else if (strcmp(event->name, "Load") == 0) {
        report(load());
    } else if (strcmp(event->name, "Erase") == 0) {
        report(lt_save_delete(SLOT) ? "The save is erased." : "The save could not be erased.");
    } else if (strcmp(event->name, "Pace") == 0) {
        pace = event->value;
    } else if (strcmp(event->name, "Quit") == 0) {
        lt_quit();
    }
    show_state();
    show_slot();
}

static void mine_ready(Mine *self) {
    lt_event_listen(self, LtPressed, mine_on_pressed);
    show_state();
    show_slot();
}

// The menu pauses the scene, so this runs only while it is closed.
static void mine_update(Mine *self, float dt) {
    self->swing += 2 * pace * dt + (float)lt_input_pressed("jump");
    gold += (int)self->swing;
    self->swing = fmodf(self->swing, 1);
    show_state();
    if (lt_input_pressed("cancel")) {
        lt_node_find(NULL, "Camp")->visible = true;
    }
}

static void mine_draw(const Mine *self) {
    LtVec2 hub = {560, 220};
    lt_draw_rect((LtRect){0, 300, 640, 60}, LT_RGB(0x3b2f2a));
    lt_draw_line(hub, lt_vec2(530, 302), 6, LT_RGB(0x6b4a32));
    lt_draw_line(hub, lt_vec2(590, 302), 6, LT_RGB(0x6b4a32));
    for (int spoke = 0; spoke < 8; spoke++) {
        LtVec2 reach = lt_vec2_rotate(lt_vec2(44, 0), 360 * self->swing + 45 * spoke);
        lt_draw_line(hub, lt_vec2_add(hub, reach), 4, LT_RGB(0xd9a55b));
    }
    for (int i = 0; i < gold && i < 200; i++) {
        int row = i / 10, column = i % 10;
        lt_draw_rect((LtRect){20 + 11 * column, 294 - 7 * row, 9, 5}, LT_RGB(0xffc857));
    }
}

LT_SCRIPT(Mine, .ready = mine_ready, .update = mine_update, .draw = mine_draw);
