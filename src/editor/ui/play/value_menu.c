// The questions that can be asked about a live value, or about a node.
#include "editor/ui/play/play_parts.h"

#include "editor/ui/widgets/widgets.h"

static void ask(GSimpleAction *action, GVariant *line, void *playtest) {
    if (g_str_equal(g_action_get_name(G_ACTION(action)), "pause-and-type")) {
        playtest_set_paused(playtest, true); // So that asking again goes further back.
    }
    playtest_type(playtest, g_variant_get_string(line, NULL));
}

void value_menus_install(GtkWidget *widget, Playtest *playtest) {
    static const GActionEntry entries[] = {{"type", ask, .parameter_type = "s"},
                                           {"pause-and-type", ask, .parameter_type = "s"}};
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();
    g_action_map_add_action_entries(G_ACTION_MAP(group), entries, COUNT_OF(entries), playtest);
    gtk_widget_insert_action_group(widget, "value", G_ACTION_GROUP(group));
}

static void add_item(GMenu *menu, const char *label, const char *command, const char *expression,
                     const char *part) {
    g_autofree char *line = g_strconcat(command, " ", expression, part, NULL);
    g_autoptr(GMenuItem) item = g_menu_item_new(label, NULL);
    g_menu_item_set_action_and_target(
        item, g_str_equal(command, "why") ? "value.pause-and-type" : "value.type", "s", line);
    g_menu_append_item(menu, item);
}

GMenu *node_menu_new(const char *expression) {
    GMenu *menu = g_menu_new();
    add_item(menu, "Why Is It Here?", "why", expression, "");
    add_item(menu, "Show or Hide Its Trail", "trail", expression, "");
    return menu;
}

static void on_right_click(GtkWidget *widget, int presses G_GNUC_UNUSED, double x, double y) {
    // Within the scroller, that would scroll to the menu as it takes the focus.
    GtkWidget *parent =
        gtk_widget_get_parent(gtk_widget_get_ancestor(widget, GTK_TYPE_SCROLLED_WINDOW));
    gtk_widget_translate_coordinates(widget, parent, x, y, &x, &y);
    menu_pop_up(parent, g_object_get_data(G_OBJECT(widget), "menu"), x, y);
}

void value_menu_add(GtkWidget *widget, const char *expression, int parts) {
    GMenu *menu = g_menu_new();
    add_item(menu, "Why?", "why", expression, "");
    for (int i = 0; i < parts; i++) {
        add_item(menu, parts > 1 ? lt_format("Plot %c", "xyz"[i]) : "Plot", "plot", expression,
                 parts > 1 ? lt_format(".%c", "xyz"[i]) : "");
    }
    g_object_set_data_full(G_OBJECT(widget), "menu", menu, g_object_unref);
    if (GTK_IS_ENTRY(widget)) {
        gtk_entry_set_extra_menu(GTK_ENTRY(widget), G_MENU_MODEL(menu));
    } else {
        handle_right_click(widget, G_CALLBACK(on_right_click), widget);
    }
}
