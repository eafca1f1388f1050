// The running game's nodes. While they are in view, so are the values of the selected one.
#include "editor/ui/play/play_parts.h"

enum { INDENT = 14, DEEPEST_INDENT = 12 };

typedef struct {
    char id[24];
    const char *name, *kind; // Interned.
    int depth;
    bool has_children, is_folded;
} LiveNode;

typedef VEC(LiveNode) LiveNodes;

struct _PlayTree {
    AdwBin parent_instance;
    Playtest *playtest;
    GtkStack *stack;
    GtkWidget *filter;
    PlayValues *values;
    LiveNodes all, shown;
    GListStore *rows; // An object for each that is shown, with a copy of it as its "node".
    GtkSingleSelection *selection;
    GHashTable *folded; // Of ids.
    char *selected;
    bool is_playing, is_filling;
};

G_DEFINE_FINAL_TYPE(PlayTree, play_tree, ADW_TYPE_BIN)

static const LiveNode *node_of(void *row) {
    return row ? g_object_get_data(row, "node") : NULL;
}

static void watch(PlayTree *self) {
    bool is_seen = gtk_widget_get_mapped(GTK_WIDGET(self));
    playtest_watch(self->playtest, is_seen, is_seen ? self->selected : NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->values), is_seen && self->is_playing);
}

static bool are_same(const LiveNode *a, const LiveNode *b) {
    return g_str_equal(a->id, b->id) && a->name == b->name && a->kind == b->kind &&
           a->depth == b->depth && a->has_children == b->has_children &&
           a->is_folded == b->is_folded;
}

// What matches a filter is listed flat.
static LiveNodes choose_shown(PlayTree *self) {
    const char *filter = gtk_editable_get_text(GTK_EDITABLE(self->filter));
    LiveNodes shown = {0};
    int folded_depth = G_MAXINT;
    VEC_EACH (self->all, each) {
        LiveNode node = *each;
        if (*filter && (strcasestr(node.name, filter) || strcasestr(node.kind, filter))) {
            node.depth = 0;
            node.has_children = false;
            vec_push(shown, node);
        } else if (!*filter && node.depth <= folded_depth) {
            node.is_folded = g_hash_table_contains(self->folded, node.id);
            folded_depth = node.is_folded ? node.depth : G_MAXINT;
            vec_push(shown, node);
        }
    }
    return shown;
}

static void replace_rows(PlayTree *self, uint32_t at, uint32_t gone, const LiveNode *nodes,
                         uint32_t count) {
    g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_object_unref);
    for (uint32_t i = 0; i < count; i++) {
        GObject *row = g_object_new(G_TYPE_OBJECT, NULL);
        g_object_set_data_full(row, "node", g_memdup2(&nodes[i], sizeof *nodes), g_free);
        g_ptr_array_add(added, row);
    }
    g_list_store_splice(self->rows, at, gone, added->pdata, count);
}

// Rows that are as they were stay, so that the list holds still while the game spawns.
static void fill(PlayTree *self) {
    LiveNodes old = self->shown, now = choose_shown(self);
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    VEC_EACH (old, node) {
        g_hash_table_insert(places, node->id, node);
    }
    self->is_filling = true;
    uint32_t old_done = 0, done = 0;
    guint selected = GTK_INVALID_LIST_POSITION;
    for (uint32_t i = 0; i < now.count; i++) {
        const LiveNode *was = g_hash_table_lookup(places, now.items[i].id);
        selected = g_strcmp0(now.items[i].id, self->selected) == 0 ? i : selected;
        if (was && was >= old.items + old_done && are_same(was, &now.items[i])) {
            uint32_t place = (uint32_t)(was - old.items);
            if (place > old_done || i > done) {
                replace_rows(self, done, place - old_done, now.items + done, i - done);
            }
            old_done = place + 1;
            done = i + 1;
        }
    }
    replace_rows(self, done, old.count - old_done, now.count ? now.items + done : NULL,
                 now.count - done);
    gtk_single_selection_set_selected(self->selection, selected);
    self->is_filling = false;
    self->shown = now;
    vec_free(old);
}

void play_tree_show_nodes(PlayTree *self, const Syntax *nodes) {
    self->all.count = 0;
    SYNTAX_EACH (nodes, each) {
        LiveNode node = {.name = text_intern(game_text(each, "name")),
                         .kind = text_intern(game_text(each, "kind")),
                         .depth = (int)game_integer(each, "depth")};
        node.has_children = game_integer(each->next, "depth") > node.depth;
        g_strlcpy(node.id, game_text(each, "id"), sizeof node.id);
        vec_push(self->all, node);
    }
    fill(self);
}

void play_tree_show_values(PlayTree *self, const GameReply *values) {
    if (values->error) {
        play_values_show_note(
            self->values, lt_intern("%c%s.", g_ascii_toupper(*values->error), values->error + 1));
    } else {
        play_values_show(self->values, values->value);
    }
}

void play_tree_show_status(PlayTree *self) {
    bool is_playing = playtest_status(self->playtest)->state != GAME_STOPPED;
    if (is_playing == self->is_playing) {
        return;
    }
    self->is_playing = is_playing;
    self->all.count = 0;
    g_clear_pointer(&self->selected, g_free);
    g_hash_table_remove_all(self->folded);
    fill(self);
    play_values_show_note(self->values, "Select a running node to see and change its values.");
    gtk_stack_set_visible_child_name(self->stack, is_playing ? "game" : "none");
    watch(self);
}

static void on_selected(PlayTree *self) {
    const LiveNode *node = node_of(gtk_single_selection_get_selected_item(self->selection));
    if (node && !self->is_filling) {
        play_values_show_note(self->values, "");
        g_free(self->selected);
        self->selected = g_strdup(node->id);
        watch(self);
    }
}

static void toggle_fold(PlayTree *self, const LiveNode *node) {
    if (node && node->has_children) {
        if (!g_hash_table_remove(self->folded, node->id)) {
            g_hash_table_add(self->folded, g_strdup(node->id));
        }
        fill(self);
    }
}

static void on_activated(PlayTree *self, guint position) {
    toggle_fold(self, &self->shown.items[position]);
}

static void on_arrow_released(GtkGesture *click, int presses G_GNUC_UNUSED, double x G_GNUC_UNUSED,
                              double y G_GNUC_UNUSED, GtkListItem *item) {
    GtkWidget *arrow = gtk_event_controller_get_widget(GTK_EVENT_CONTROLLER(click));
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    toggle_fold(LATHE_PLAY_TREE(gtk_widget_get_ancestor(arrow, play_tree_get_type())),
                node_of(gtk_list_item_get_item(item)));
}

static void set_up_row(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item) {
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 6, "margin-end", 6, NULL);
    GtkWidget *arrow = gtk_image_new();
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_object(click, "released", G_CALLBACK(on_arrow_released), item, 0);
    gtk_widget_add_controller(arrow, GTK_EVENT_CONTROLLER(click));
    gtk_box_append(box, arrow);
    gtk_box_append(box, g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                     PANGO_ELLIPSIZE_END, NULL));
    gtk_box_append(box,
                   g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "css-classes",
                                (const char *[]){"dim-label", "caption", NULL}, NULL));
    gtk_list_item_set_child(item, GTK_WIDGET(box));
}

static void bind_row(GtkListItemFactory *factory G_GNUC_UNUSED, GtkListItem *item) {
    const LiveNode *node = node_of(gtk_list_item_get_item(item));
    GtkWidget *box = gtk_list_item_get_child(item), *arrow = gtk_widget_get_first_child(box);
    gtk_widget_set_margin_start(box, 4 + INDENT * MIN(node->depth, DEEPEST_INDENT));
    gtk_widget_set_can_target(arrow, node->has_children);
    gtk_image_set_from_icon_name(GTK_IMAGE(arrow), !node->has_children ? NULL
                                                   : node->is_folded   ? "pan-end-symbolic"
                                                                       : "pan-down-symbolic");
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_next_sibling(arrow)), node->name);
    gtk_label_set_text(GTK_LABEL(gtk_widget_get_last_child(box)),
                       node->kind == node->name ? "" : node->kind);
}

static GtkWidget *list_new(PlayTree *self) {
    self->rows = g_list_store_new(G_TYPE_OBJECT);
    self->selection = gtk_single_selection_new(G_LIST_MODEL(self->rows));
    g_object_set(self->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
    GtkListItemFactory *factory = gtk_signal_list_item_factory_new();
    g_signal_connect(factory, "setup", G_CALLBACK(set_up_row), NULL);
    g_signal_connect(factory, "bind", G_CALLBACK(bind_row), NULL);
    GtkWidget *list = gtk_list_view_new(GTK_SELECTION_MODEL(self->selection), factory);
    self->filter =
        g_object_new(GTK_TYPE_SEARCH_ENTRY, "placeholder-text", "Filter running nodes",
                     "margin-start", 6, "margin-end", 6, "margin-top", 6, "margin-bottom", 6, NULL);
    g_signal_connect_swapped(list, "activate", G_CALLBACK(on_activated), self);
    g_signal_connect_swapped(self->selection, "selection-changed", G_CALLBACK(on_selected), self);
    g_signal_connect_swapped(self->filter, "search-changed", G_CALLBACK(fill), self);
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, NULL);
    gtk_box_append(box, self->filter);
    gtk_box_append(box, g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "vexpand", TRUE,
                                     "hscrollbar-policy", GTK_POLICY_NEVER, NULL));
    return GTK_WIDGET(box);
}

static void play_tree_finalize(GObject *object) {
    PlayTree *self = LATHE_PLAY_TREE(object);
    g_object_unref(self->values);
    vec_free(self->all);
    vec_free(self->shown);
    g_hash_table_unref(self->folded);
    g_free(self->selected);
    G_OBJECT_CLASS(play_tree_parent_class)->finalize(object);
}

static void play_tree_class_init(PlayTreeClass *class) {
    G_OBJECT_CLASS(class)->finalize = play_tree_finalize;
}

static void play_tree_init(PlayTree *self) {
    self->folded = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

PlayTree *play_tree_new(Playtest *playtest, PlayValues *values) {
    PlayTree *self = g_object_new(play_tree_get_type(), NULL);
    self->playtest = playtest;
    self->values = g_object_ref_sink(values);
    gtk_widget_hide(GTK_WIDGET(values));
    self->stack = GTK_STACK(gtk_stack_new());
    gtk_stack_add_named(self->stack,
                        g_object_new(ADW_TYPE_STATUS_PAGE, "title", "Not Playing", "description",
                                     "Press F5 to browse and change the running game's nodes.",
                                     "css-classes", (const char *[]){"compact", NULL}, NULL),
                        "none");
    gtk_stack_add_named(self->stack, list_new(self), "game");
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(self->stack));
    g_signal_connect(self, "map", G_CALLBACK(watch), NULL);
    g_signal_connect(self, "unmap", G_CALLBACK(watch), NULL);
    return self;
}
