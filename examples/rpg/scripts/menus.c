#include "menus.h"

#include "story.h"
#include "ui.h"

#include <stdio.h>

static void save(LtButton *button) {
    snprintf(button->text, sizeof button->text, "%s", story_save() ? "Saved!" : "Could not save");
    lt_node_as(lt_node_find(lt_node(button), "../Load last save"), LtButton)->disabled =
        !story_has_save();
}

static void load(LtButton *button) {
    if (!story_load()) {
        snprintf(button->text, sizeof button->text, "The save is unreadable");
    }
}

static void start_over(LtButton *button) {
    (void)button;
    story_start_over();
}

static void quit(LtButton *button) {
    (void)button;
    lt_quit();
}

static LtMenu *open_over_all(const char *heading) {
    LtMenu *menu = ui_menu(heading);
    menu->pauses = true;
    menu->backdrop = lt_color_fade(UI_INK, 0.5f);
    menu->panel.widget.size.x = 520;
    return menu;
}

static void add_ways_out(LtMenu *menu) {
    lt_menu_add_button(menu, "Load last save", load)->disabled = !story_has_save();
    lt_menu_add_button(menu, "New game", start_over);
    lt_menu_add_button(menu, "Quit", quit);
}

void menus_welcome_back(void) {
    add_ways_out(open_over_all("Welcome back"));
}

void menus_pause(void) {
    LtMenu *menu = open_over_all("The Moon Cheese");
    lt_menu_add_button(menu, "Resume", NULL)->back = true;
    lt_menu_add_button(menu, "Save", save);
    lt_menu_add_options(menu);
    add_ways_out(menu);
}

void menus_defeat(void) {
    add_ways_out(open_over_all("Everything goes dark..."));
}

void menus_ending(void) {
    lt_sound_play("assets/sounds/win.ogg", 1);
    LtMenu *menu = open_over_all("The End");
    lt_menu_add_text(menu, "That night the moon was full, and so was everyone else.");
    lt_menu_add_button(menu, "Keep strolling", NULL)->back = true;
    lt_menu_add_button(menu, "New game", start_over);
    lt_menu_add_button(menu, "Quit", quit);
}
