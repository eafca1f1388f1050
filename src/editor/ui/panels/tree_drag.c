// Reordering and reparenting by dragging in the scene tree. The drag never leaves the list, so it
// is a plain gesture.
#include "editor/model/tools/transform_drag.h"
#include "editor/ui/panels/tree_parts.h"

enum { THRESHOLD = 6, SCROLL_EDGE = 16 };

typedef struct {
    TreeModel *model;
    uint32_t grabbed;
    bool is_dragging;
    double x, y;
    guint ticker;
    Drop drop;
} TreeDrag;

static const char *const marks[] = {
    [DROP_BEFORE] = "drop-before", [DROP_INTO] = "drop-into", [DROP_AFTER] = "drop-after"};

void tree_move(TreeModel *model, Drop drop) {
    Problems problems = {0};
    if (drop.side != DROP_NOWHERE) {
        move_in_tree(editor_scene(model->editor), editor_preview(model->editor), drop.parent,
                     drop.before, &problems);
    }
    editor_report(model->editor, &problems);
}

static void unmark(TreeDrag *drag) {
    if (drag->model->marked) {
        gtk_widget_remove_css_class(drag->model->marked, marks[drag->drop.side]);
    }
    g_clear_weak_pointer(&drag->model->marked);
}

static void aim(TreeDrag *drag) {
    TreeModel *model = drag->model;
    GtkWidget *row = tree_row_at(model, drag->x, drag->y);
    uint32_t node = tree_row_node(row);
    graphene_rect_t bounds;
    unmark(drag);
    drag->drop = (Drop){DROP_NOWHERE, NO_NODE, NO_NODE};
    if (node != NO_NODE &&
        gtk_widget_compute_bounds(gtk_widget_get_parent(row), model->list, &bounds)) {
        drag->drop = tree_rows_drop(&model->tree_rows, node,
                                    (drag->y - bounds.origin.y) / bounds.size.height);
    } else if (model->count && gtk_widget_contains(model->list, drag->x, drag->y)) {
        drag->drop = tree_rows_drop(&model->tree_rows, 0, 0.5);
    }
    if (row && drag->drop.side != DROP_NOWHERE) {
        g_set_weak_pointer(&model->marked, gtk_widget_get_parent(row));
        gtk_widget_add_css_class(model->marked, marks[drag->drop.side]);
    }
}

static gboolean scroll_at_edges(GtkWidget *list, GdkFrameClock *clock G_GNUC_UNUSED, void *user) {
    TreeDrag *drag = user;
    double past = drag->y - CLAMP(drag->y, SCROLL_EDGE, gtk_widget_get_height(list) - SCROLL_EDGE);
    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(list));
    if (past != 0) {
        aim(drag);
        gtk_adjustment_set_value(scroll, gtk_adjustment_get_value(scroll) + past / 2);
    }
    return G_SOURCE_CONTINUE;
}

static void on_begin(TreeDrag *drag, double x, double y) {
    bool is_free = drag->model->renaming == NO_NODE;
    drag->grabbed = is_free ? tree_row_node(tree_row_at(drag->model, x, y)) : NO_NODE;
}

static void on_update(TreeDrag *drag, double right, double down, GtkGestureDrag *gesture) {
    TreeModel *model = drag->model;
    OpenScene *scene = editor_scene(model->editor);
    if (!drag->is_dragging && scene && drag->grabbed && drag->grabbed != NO_NODE &&
        hypot(right, down) > THRESHOLD) {
        drag->is_dragging = true;
        gtk_gesture_set_state(GTK_GESTURE(gesture), GTK_EVENT_SEQUENCE_CLAIMED);
        if (!open_scene_is_selected(scene, drag->grabbed)) {
            open_scene_select(scene, &drag->grabbed, 1);
        }
        gtk_widget_set_cursor_from_name(model->list, "grabbing");
        drag->ticker = gtk_widget_add_tick_callback(model->list, scroll_at_edges, drag, NULL);
    }
    if (drag->is_dragging) {
        gtk_gesture_get_point(GTK_GESTURE(gesture), NULL, &drag->x, &drag->y);
        aim(drag);
    }
}

static void on_cancel(TreeDrag *drag) {
    if (drag->is_dragging) {
        unmark(drag);
        gtk_widget_remove_tick_callback(drag->model->list, drag->ticker);
        gtk_widget_set_cursor(drag->model->list, NULL);
    }
    drag->is_dragging = false;
    drag->grabbed = NO_NODE;
}

static void on_end(TreeDrag *drag) {
    if (drag->is_dragging) {
        aim(drag); // The tree may have changed since the pointer last moved.
        on_cancel(drag);
        tree_move(drag->model, drag->drop);
    }
}

void tree_add_dragging(TreeModel *model) {
    TreeDrag *drag = g_new0(TreeDrag, 1);
    GtkEventController *gesture = GTK_EVENT_CONTROLLER(gtk_gesture_drag_new());
    drag->model = model;
    g_object_set_data_full(G_OBJECT(gesture), "drag", drag, g_free);
    gtk_event_controller_set_propagation_phase(gesture, GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(gesture, "drag-begin", G_CALLBACK(on_begin), drag);
    g_signal_connect_swapped(gesture, "drag-update", G_CALLBACK(on_update), drag);
    g_signal_connect_swapped(gesture, "cancel", G_CALLBACK(on_cancel), drag);
    g_signal_connect_swapped(gesture, "drag-end", G_CALLBACK(on_end), drag);
    gtk_widget_add_controller(model->list, gesture);
}
