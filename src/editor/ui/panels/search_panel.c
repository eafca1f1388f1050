// Finding and replacing in all of the project's files; and any other list of places, such as
// usages.
#include "editor/ui/editor_files.h"
#include "editor/ui/panels.h"
#include "editor/ui/widgets/widgets.h"
#include "tools/refactor/search.h"

enum { MOST_ROWS = 300 };

G_DECLARE_FINAL_TYPE(SearchPanel, search_panel, LATHE, SEARCH_PANEL, GtkBox)

struct _SearchPanel {
    GtkBox parent_instance;
    EditorState *editor;
    GtkWidget *wanted, *replacement, *options[3], *summary;
    GtkListBox *list;
    bool shows_own, takes_focus; // The first: and not the places that someone else has asked for.
};

G_DEFINE_FINAL_TYPE(SearchPanel, search_panel, GTK_TYPE_BOX)

static gboolean grab_focus(GtkWidget *widget) {
    SearchPanel *self = LATHE_SEARCH_PANEL(widget);
    return self->takes_focus && gtk_widget_grab_focus(self->wanted);
}

static void search_panel_class_init(SearchPanelClass *class) {
    GTK_WIDGET_CLASS(class)->grab_focus = grab_focus;
}

static void search_panel_init(SearchPanel *self) {
    self->takes_focus = true;
}

static void add_row(const SearchPanel *self, const SearchMatch *match) {
    GtkWidget *line = stretched(plain_label(match->line, "monospace"));
    g_autoptr(PangoAttrList) marks = pango_attr_list_new();
    PangoAttribute *const all[] = {pango_attr_weight_new(PANGO_WEIGHT_BOLD),
                                   pango_attr_foreground_new(0xffff, 0x9000, 0x2000)};
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        all[i]->start_index = (guint)match->start;
        all[i]->end_index = (guint)match->end;
        pango_attr_list_insert(marks, all[i]);
    }
    gtk_label_set_attributes(GTK_LABEL(line), marks);
    gtk_label_set_max_width_chars(GTK_LABEL(line), 1);
    GtkWidget *where = plain_label(
        lt_intern("%s:%d", project_relative(editor_project(self->editor), match->place.file),
                  match->place.line),
        "dim-label");
    GtkWidget *row =
        g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", row_of(12, line, where, NULL), NULL);
    g_object_set_data_full(G_OBJECT(row), "place", g_memdup2(&match->place, sizeof(Place)), g_free);
    gtk_list_box_append(self->list, row);
}

static void show_matches(const SearchPanel *self, const char *title, const SearchMatches *matches) {
    list_box_clear(self->list);
    for (uint32_t i = 0; i < MIN(matches->count, MOST_ROWS); i++) {
        add_row(self, &matches->items[i]);
    }
    g_autofree char *text = g_strconcat(
        title, matches->count > MOST_ROWS ? ", of which these are the first" : "", NULL);
    gtk_label_set_text(GTK_LABEL(self->summary), text);
}

static void on_places(SearchPanel *self, const char *title, const SearchMatches *matches) {
    self->shows_own = self->takes_focus = false;
    show_matches(self, title, matches);
    g_signal_emit_by_name(self->editor, "show-page", "search");
    self->takes_focus = true;
}

static SearchQuery query_of(const SearchPanel *self) {
    return (SearchQuery){gtk_editable_get_text(GTK_EDITABLE(self->wanted)),
                         gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->options[0])),
                         gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->options[1])),
                         gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->options[2]))};
}

static void search(SearchPanel *self) {
    self->shows_own = true;
    SearchMatches matches = {0};
    SCOPED_PROBLEMS problems = {0};
    SearchQuery query = query_of(self);
    bool ok =
        !*query.text || search_project(editor_project(self->editor), query, &matches, &problems);
    show_matches(self,
                 !ok            ? problems.list.items[0].message
                 : !*query.text ? ""
                                : lt_intern("%u%s found", matches.count,
                                            matches.count == SEARCH_MAX_MATCHES ? " or more" : ""),
                 &matches);
    search_matches_free(&matches);
}

static void replace_all(SearchPanel *self) {
    g_auto(FilePlan) plan = {0};
    Problems problems = {0};
    int count =
        *query_of(self).text && editor_save_all(self->editor, &problems)
            ? search_plan_replace(&plan, editor_project(self->editor), query_of(self),
                                  gtk_editable_get_text(GTK_EDITABLE(self->replacement)), &problems)
            : -1;
    if (count > 0) {
        editor_apply_plan(self->editor, &plan, "Replace All",
                          lt_intern("Replaced %d in %u file%s", count, plan.writes.count,
                                    plan.writes.count == 1 ? "" : "s"),
                          &problems);
    }
    editor_report(self->editor, &problems);
    search(self);
}

static void on_files_changed(SearchPanel *self) {
    if (self->shows_own && gtk_widget_get_mapped(GTK_WIDGET(self))) {
        search(self);
    }
    SearchMatches matches = {0};
    GtkListBoxRow *row = NULL;
    for (int i = 0; !self->shows_own && (row = gtk_list_box_get_row_at_index(self->list, i)); i++) {
        vec_push(matches, search_match_at(*(Place *)g_object_get_data(G_OBJECT(row), "place")));
    }
    if (matches.count) {
        show_matches(self, gtk_label_get_text(GTK_LABEL(self->summary)), &matches);
    }
    search_matches_free(&matches);
}

static void on_activated(const SearchPanel *self, GObject *row) {
    editor_open_place(self->editor, *(Place *)g_object_get_data(row, "place"));
}

GtkWidget *search_panel_new(EditorState *editor) {
    static const char *const options[][2] = {
        {"Aa", "Match letter case"}, {"Word", "Match whole words"}, {".*", "A regular expression"}};
    SearchPanel *self =
        g_object_new(search_panel_get_type(), "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    self->editor = editor;
    self->wanted = search_box("Find in the project");
    self->replacement = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", "Replace with", "hexpand",
                                     TRUE, "width-chars", 4, NULL);
    self->summary = plain_label("", "section");
    self->list = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    GtkWidget *bar = styled(row_of(4, self->wanted, NULL), "panel-bar");
    for (size_t i = 0; i < COUNT_OF(options); i++) {
        self->options[i] =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", options[i][0], "tooltip-text",
                         options[i][1], "has-frame", FALSE, "can-focus", FALSE, NULL);
        g_signal_connect_swapped(self->options[i], "toggled", G_CALLBACK(search), self);
        gtk_box_append(GTK_BOX(bar), self->options[i]);
    }
    GtkWidget *replace = callback_button(NULL, "Replace All", G_CALLBACK(replace_all), self);
    gtk_widget_set_tooltip_text(replace,
                                "Saves all, and then changes the files as one step of undo");
    gtk_box_append(GTK_BOX(bar), self->replacement);
    gtk_box_append(GTK_BOX(bar), replace);
    gtk_box_append(GTK_BOX(self), bar);
    gtk_box_append(GTK_BOX(self), self->summary);
    gtk_box_append(GTK_BOX(self), scroller_of(styled(GTK_WIDGET(self->list), "compact")));
    g_signal_connect_swapped(self->wanted, "search-changed", G_CALLBACK(search), self);
    g_signal_connect_swapped(self->wanted, "activate", G_CALLBACK(search), self);
    g_signal_connect_swapped(self->list, "row-activated", G_CALLBACK(on_activated), self);
    g_signal_connect_after(self, "map", G_CALLBACK(on_files_changed), NULL);
    follow_signal(editor, "files-changed", on_files_changed, self);
    follow_signal(editor, "show-places", on_places, self);
    return GTK_WIDGET(self);
}
