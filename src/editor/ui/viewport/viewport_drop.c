// Files that are dropped into the viewport, from the Files panel or from another program.
#include "editor/ui/viewport/viewport.h"

#include "editor/model/document/asset_nodes.h"
#include "editor/ui/editor_files.h"
#include "editor/ui/widgets/widgets.h"
#include "tools/scene/edit/undo_stack.h"

#include <math.h>

static gboolean on_drop(Viewport *self, const GValue *value, double x, double y) {
    OpenScene *scene = editor_scene(self->editor);
    LtVec2 pixel = {(float)(x * self->scale), (float)(y * self->scale)};
    Point flat = viewport_snap(self, view_to_world(self->view, point_of(pixel)));
    LtVec3 spot = self->is_3d ? (LtVec3){0} : lt_vec3((float)flat.x, (float)flat.y, NAN);
    if (self->is_3d) {
        viewport_spot(self, &(Footprint){0}, pixel, &spot);
    }
    g_auto(GStrv) dropped = dropped_files(value);
    Problems problems = {0};
    undo_group_begin();
    g_auto(GStrv) paths = editor_import(self->editor, (const char *const *)dropped, NULL);
    if (scene) {
        open_scene_begin(scene, "Add Files");
        for (char **path = paths; *path; path++) {
            asset_node_add(scene, editor_project(self->editor),
                           preview_frame(editor_preview(self->editor)), 0, *path, spot, &problems);
        }
        open_scene_end(scene, true);
    }
    undo_group_end();
    gtk_widget_grab_focus(self->area);
    return editor_report(self->editor, &problems) && *paths;
}

void viewport_add_drop(Viewport *self) {
    handle_dropped_files(self->area, G_CALLBACK(on_drop), self);
}
