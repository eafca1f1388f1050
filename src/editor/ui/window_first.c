#include "editor/model/disk_watch.h"
#include "editor/ui/window_parts.h"
#define W __attribute__((weak))
#define U G_GNUC_UNUSED
W void disk_watch_free(DiskWatch *w U) {
}
W GtkWidget *start_page_new(EditorWindow *w U) {
    return adw_bin_new();
}
W void start_page_remember(const Project *p U) {
}
W void window_ask_to_close_tab(EditorWindow *s, AdwTabPage *t) {
    window_drop_tab(s, t);
}
W bool window_ask_to_close(EditorWindow *s U, bool b U) {
    return false;
}
W void window_follow_disk(EditorWindow *s U) {
}
W void window_offer_recovery(EditorWindow *s U) {
}
W void window_add_actions(EditorWindow *s U) {
}
W void window_add_shortcuts(EditorWindow *s U) {
}
W GMenuModel *window_main_menu(void) {
    return G_MENU_MODEL(g_menu_new());
}
W GtkWidget *files_panel_new(Studio *s U) {
    return adw_bin_new();
}
W GtkWidget *tree_panel_new(Studio *s U) {
    return adw_bin_new();
}
W GtkWidget *palette_panel_new(Studio *s U) {
    return adw_bin_new();
}
W GtkWidget *problems_panel_new(Studio *s U) {
    return adw_bin_new();
}
W GtkWidget *inspector_new(Studio *s U) {
    return adw_bin_new();
}
W GtkWidget *timeline_panel_new(Studio *s U) {
    return adw_bin_new();
}
W GtkWidget *viewport_new(Studio *s U, GtkWidget *w U) {
    return adw_bin_new();
}
W GdkPaintable *palette_item_picture(const PaletteItem *i U, int s U) {
    return NULL;
}
