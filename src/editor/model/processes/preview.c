// What is wanted gathers here while the child is busy, and goes as one request when it is free.
#include "editor/model/processes/preview.h"

#include "editor/model/processes/preview_child.h"
#include "editor/model/processes/type_mirror.h"
#include "tools/project/unsaved.h"
#include "tools/scene/tiled/tmx.h"

_Static_assert(sizeof(PreviewNode) == sizeof(WireNode), "they are copied whole");

struct Preview {
    const Project *project;
    PreviewListener listener;
    PreviewChild *child;   // That answers, or NULL.
    PreviewChild *coming;  // That is building, or NULL.
    PreviewChild *leaving; // Whose pictures are still shown.
    bool builds_again, is_busy, is_safe, wants_depth, has_types;
    guint idle;

    const OpenScene *scene;
    VEC(uint32_t) hidden;
    View view;
    LtVec2 size;
    struct Wants {
        bool reread, palette, document, look;
    } wants;
    VEC(GVariant *) sets;
    GHashTable *drafts;           // As the child has them. Like unsaved_texts.
    const OpenScene *asked_scene; // This and the next are of the request in flight.
    View asked_view;

    PreviewFrame frame;
    Palette palette;
    Problems problems;
    char *fault;
};

static void drop_sets(Preview *preview) {
    VEC_EACH (preview->sets, set) {
        g_variant_unref(*set);
    }
    preview->sets.count = 0;
}

static void add_sets(Preview *preview, GVariantDict *request) {
    GVariantBuilder all;
    g_variant_builder_init(&all, G_VARIANT_TYPE_ARRAY);
    VEC_EACH (preview->sets, set) {
        g_variant_builder_add_value(&all, *set);
    }
    g_variant_dict_insert_value(request, "sets", g_variant_builder_end(&all));
    drop_sets(preview);
}

static void add_document(const Preview *preview, GVariantDict *request) {
    const Document *document = open_scene_document(preview->scene);
    GVariant *text =
        g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, document->syntax->source, TRUE);
    g_variant_dict_insert(request, "document", "(^ayb@ay)", open_scene_path(preview->scene),
                          document->role.is_component, text);
}

static void add_draft(Preview *preview, GVariantBuilder *all, char *path, GBytes *text) {
    g_variant_builder_add(all, "(^ayb@ay)", path, text != NULL,
                          text ? g_variant_new_from_bytes(G_VARIANT_TYPE_BYTESTRING, text, TRUE)
                               : wire_array(NULL, 0, 1));
    text ? g_hash_table_insert(preview->drafts, path, g_bytes_ref(text))
         : g_hash_table_remove(preview->drafts, path);
}

// That of the scene which is shown waits, as it goes whole with every change.
static void add_drafts(Preview *preview, GVariantDict *request) {
    GVariantBuilder all;
    g_variant_builder_init(&all, G_VARIANT_TYPE("a(aybay)"));
    g_autoptr(GList) paths = g_list_concat(g_hash_table_get_keys(preview->drafts),
                                           g_hash_table_get_keys(unsaved_texts()));
    for (const GList *each = paths; each; each = each->next) {
        GBytes *text = g_hash_table_lookup(unsaved_texts(), each->data);
        bool is_wanted =
            tmx_is_file(each->data) || (syntax_language_of(each->data, &(Language){0}) &&
                                        each->data != open_scene_path(preview->scene));
        if (is_wanted && text != g_hash_table_lookup(preview->drafts, each->data)) {
            add_draft(preview, &all, each->data, text);
        }
    }
    g_autoptr(GVariant) drafts = g_variant_ref_sink(g_variant_builder_end(&all));
    if (g_variant_n_children(drafts)) {
        g_variant_dict_insert_value(request, "drafts", drafts);
    }
}

static void send_wants(Preview *preview) {
    struct Wants wants = preview->wants;
    bool shows = preview->scene != NULL;
    wants.document = shows && (wants.document || wants.palette || wants.reread);
    wants.look =
        shows && preview->size.x > 0 && (wants.look || wants.document || preview->sets.count);
    if (!preview->child || preview->is_busy ||
        !(wants.palette || wants.reread || wants.document || wants.look)) {
        return;
    }
    GVariantDict request;
    g_variant_dict_init(&request, NULL);
    if (wants.reread) {
        g_variant_dict_insert(&request, "reread", "b", TRUE);
    }
    if (wants.palette) {
        g_variant_dict_insert(&request, "palette", "b", TRUE);
    }
    if (wants.document) {
        add_drafts(preview, &request);
        add_document(preview, &request);
    }
    if (preview->sets.count) {
        add_sets(preview, &request);
    }
    if (wants.look) {
        View view = preview->asked_view = preview->view;
        g_variant_dict_insert_value(
            &request, "hidden",
            g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, preview->hidden.items,
                                      preview->hidden.count, sizeof(uint32_t)));
        g_variant_dict_insert(&request, "look", "(ddddd)", view.corner.x, view.corner.y, view.zoom,
                              (double)preview->size.x, (double)preview->size.y);
    }
    if (preview->wants_depth) {
        g_variant_dict_insert(&request, "depth", "b", TRUE);
    }
    preview->wants = (struct Wants){0};
    preview->asked_scene = preview->scene;
    preview->is_busy = true;
    preview_child_ask(preview->child, g_variant_dict_end(&request));
}

static gboolean on_idle(void *user) {
    ((Preview *)user)->idle = 0;
    send_wants(user);
    return G_SOURCE_REMOVE;
}

// After whatever else the present event asks for.
static void send_soon(Preview *preview) {
    if (!preview->idle) {
        preview->idle = g_idle_add_full(G_PRIORITY_DEFAULT, on_idle, preview, NULL);
    }
}

static void clear_palette(Preview *preview) {
    VEC_EACH (preview->palette, item) {
        draw_list_free(&item->list);
        draw_list3d_free(&item->list3d);
    }
    preview->palette.count = 0;
}

static void read_palette(Preview *preview, GVariant *palette) {
    clear_palette(preview);
    GVariantIter each;
    g_variant_iter_init(&each, palette);
    const char *name = NULL, *kind = NULL;
    gboolean is_component = false, owns_x = false, owns_y = false;
    GVariant *list = NULL, *list3d = NULL;
    while (g_variant_iter_next(&each, "(^&ay^&aybbb@aay@aay)", &name, &kind, &is_component, &owns_x,
                               &owns_y, &list, &list3d)) {
        PaletteItem item = {text_intern(name), type_by_name(kind), is_component,
                            .owns = {owns_x, owns_y}};
        preview_child_read_list(preview->child, list, &item.list);
        preview_child_read_list3d(preview->child, list3d, &item.list3d);
        g_variant_unref(list);
        g_variant_unref(list3d);
        VEC_EACH (item.list.commands, command) {
            Box own = draw_command_bounds(command);
            item.box = command == item.list.commands.items ? own
                       : draw_command_is_figure(command)   ? box_union(item.box, own)
                                                           : item.box;
        }
        vec_push(preview->palette, item);
    }
}

static void read_problems(Preview *preview, GVariant *problems) {
    problems_free(&preview->problems);
    GVariantIter each;
    g_variant_iter_init(&each, problems);
    const char *file = NULL, *message = NULL;
    Place place = {0};
    gboolean is_error = false;
    while (g_variant_iter_next(&each, "(^&ayiib^&ay)", &file, &place.line, &place.column, &is_error,
                               &message)) {
        place.file = *file ? text_intern(file) : NULL;
        g_autofree char *valid = g_utf8_make_valid(message, -1);
        (is_error ? problems_error : problems_warning)(&preview->problems, place, "%s", valid);
    }
}

static void read_nodes(PreviewFrame *frame, GVariant *nodes) {
    guint32 count = 0, first = 0;
    g_autoptr(GVariant) changed = NULL;
    g_variant_get(nodes, "(uu@ay)", &count, &first, &changed);
    vec_resize(frame->nodes, count);
    if (g_variant_get_size(changed)) {
        memcpy(&frame->nodes.items[first], g_variant_get_data(changed),
               g_variant_get_size(changed));
    }
    frame->content = frame->camera;
    for (uint32_t i = 0; i < frame->nodes.count; i++) {
        const PreviewNode *node = &frame->nodes.items[i];
        if (node->exists && i) {
            frame->content = box_union(frame->content, box_at(node->transform.origin));
        }
    }
}

static void read_depth(Preview *preview, GVariant *answer) {
    PreviewFrame *frame = &preview->frame;
    g_autoptr(GVariant) list = g_variant_lookup_value(answer, "list3d", G_VARIANT_TYPE("aay"));
    g_autoptr(GVariant) places = g_variant_lookup_value(answer, "places", G_VARIANT_TYPE("ay"));
    gboolean is_3d = false;
    frame->is_3d = g_variant_lookup(answer, "is_3d", "b", &is_3d) && is_3d;
    frame->places.count = 0;
    draw_list3d_clear(&frame->list3d);
    if (list && places) {
        preview_child_read_list3d(preview->child, list, &frame->list3d);
        wire_read_vec(places, frame->places);
    }
}

static void read_frame(Preview *preview, GVariant *answer, GVariant *list) {
    PreviewFrame *frame = &preview->frame;
    g_autoptr(GVariant) boxes = g_variant_lookup_value(answer, "boxes", G_VARIANT_TYPE_BYTESTRING);
    g_autoptr(GVariant) nodes = g_variant_lookup_value(answer, "nodes", G_VARIANT_TYPE("(uuay)"));
    frame->scene = preview->asked_scene;
    frame->view = preview->asked_view;
    preview_child_read_list(preview->child, list, &frame->list);
    if (boxes && g_variant_get_size(boxes) == 2 * sizeof(Box)) {
        memcpy(&frame->camera, g_variant_get_data(boxes), sizeof(Box));
        memcpy(&frame->bounds, (const char *)g_variant_get_data(boxes) + sizeof(Box), sizeof(Box));
    }
    if (nodes) {
        read_nodes(frame, nodes);
    }
    g_autoptr(GVariant) lines = g_variant_lookup_value(answer, "lines", G_VARIANT_TYPE_BYTESTRING);
    frame->lines.count = 0;
    if (lines) {
        wire_read_vec(lines, frame->lines);
    }
    read_depth(preview, answer);
}

static void take_answer(Preview *preview, GVariant *answer) {
    const PreviewListener *listener = &preview->listener;
    g_autoptr(GVariant) palette =
        g_variant_lookup_value(answer, "palette", G_VARIANT_TYPE("a(ayaybbbaayaay)"));
    g_autoptr(GVariant) problems =
        g_variant_lookup_value(answer, "problems", G_VARIANT_TYPE("a(ayiibay)"));
    g_autoptr(GVariant) list = g_variant_lookup_value(answer, "list", G_VARIANT_TYPE("aay"));
    const char *fault = NULL;
    bool has_crashed = !preview->fault && g_variant_lookup(answer, "fault", "^&ay", &fault);
    preview->fault = has_crashed ? g_utf8_make_valid(fault, -1) : preview->fault;
    preview->is_busy = false;
    bool is_current = preview->asked_scene == preview->scene;
    if (preview->leaving) {
        draw_list_clear(&preview->frame.list);
        draw_list3d_clear(&preview->frame.list3d);
        g_clear_pointer(&preview->leaving, preview_child_stop);
    }
    if (list && is_current) {
        read_frame(preview, answer, list);
    }
    if (palette) {
        read_palette(preview, palette);
        listener->palette_changed(listener->user);
    }
    // Places in a text that has changed since would lead to the wrong nodes.
    if (problems && is_current && !preview->wants.document) {
        read_problems(preview, problems);
        listener->checked(listener->user);
    } else if (has_crashed) {
        listener->checked(listener->user);
    }
    send_wants(preview);
    listener->drawn(listener->user);
}

static void on_answer(void *user, PreviewChild *child, GVariant *answer);

static void pass_output(void *user, const char *line) {
    const PreviewListener *listener = &((Preview *)user)->listener;
    listener->output(listener->user, line);
}

static void start(Preview *preview, bool safe) {
    const PreviewListener *listener = &preview->listener;
    preview->builds_again = false;
    preview->is_safe = safe;
    preview->coming = preview_child_start(preview->project->folder, safe,
                                          (ChildListener){pass_output, on_answer, preview});
    if (!preview->coming) {
        listener->built(listener->user, false);
    }
}

static void retire_child(Preview *preview) {
    if (preview->leaving) { // Nothing of the present one has been shown.
        preview_child_stop(preview->child);
    } else {
        preview->leaving = preview->child;
    }
    preview->child = NULL;
    preview->is_busy = false;
}

// A child whose scripts did not build is better than none, and no better than any other.
static void take_greeting(Preview *preview, GVariant *greeting) {
    const PreviewListener *listener = &preview->listener;
    gboolean ok = greeting && g_variant_lookup(greeting, "ok", "b", &ok) && ok;
    PreviewChild *child = g_steal_pointer(&preview->coming);
    if (ok || (greeting && !preview->child)) {
        g_autoptr(GVariant) described = g_variant_lookup_value(greeting, "types", NULL);
        retire_child(preview);
        preview->child = child;
        preview->has_types = ok;
        g_hash_table_remove_all(preview->drafts);
        if (!preview->is_safe) {
            g_clear_pointer(&preview->fault, g_free);
        }
        drop_sets(preview);
        clear_palette(preview);
        type_mirror_take(described);
        preview->wants.palette = true;
        listener->types_changed(listener->user);
        listener->palette_changed(listener->user);
        send_wants(preview);
    } else {
        preview_child_stop(child);
    }
    if (preview->builds_again) {
        start(preview, false);
    } else {
        listener->built(listener->user, ok);
    }
}

static void on_answer(void *user, PreviewChild *child, GVariant *answer) {
    Preview *preview = user;
    if (child == preview->coming) {
        take_greeting(preview, answer);
    } else if (child == preview->child && answer) {
        take_answer(preview, answer);
    } else if (child == preview->child) {
        retire_child(preview);
        g_free(preview->fault);
        preview->fault = g_strdup("error: a script ended the preview's process, or left it stuck");
        preview->listener.checked(preview->listener.user);
        if (!preview->coming && !preview->is_safe) {
            start(preview, true);
        }
    }
}

Preview *preview_new(const Project *project, PreviewListener listener) {
    Preview *preview = g_new0(Preview, 1);
    preview->project = project;
    preview->listener = listener;
    preview->drafts = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
    preview->view.zoom = preview->frame.view.zoom = 1;
    type_mirror_take(NULL);
    preview_build(preview);
    return preview;
}

void preview_free(Preview *preview) {
    preview_child_stop(preview->child);
    preview_child_stop(preview->coming);
    preview_child_stop(preview->leaving);
    g_clear_handle_id(&preview->idle, g_source_remove);
    drop_sets(preview);
    clear_palette(preview);
    vec_free(preview->sets);
    g_hash_table_unref(preview->drafts);
    vec_free(preview->palette);
    vec_free(preview->hidden);
    draw_list_free(&preview->frame.list);
    vec_free(preview->frame.nodes);
    vec_free(preview->frame.lines);
    vec_free(preview->frame.places);
    draw_list3d_free(&preview->frame.list3d);
    problems_free(&preview->problems);
    g_free(preview->fault);
    g_free(preview);
}

void preview_build(Preview *preview) {
    if (preview->coming) {
        preview->builds_again = true;
    } else {
        start(preview, false);
    }
}

bool preview_has_types(const Preview *preview) {
    return preview->has_types;
}

bool preview_is_building(const Preview *preview) {
    return preview->coming != NULL;
}

bool preview_is_idle(const Preview *preview) {
    return !preview->coming && !preview->is_busy && !preview->idle;
}

void preview_show(Preview *preview, const OpenScene *scene) {
    if (scene != preview->scene) {
        preview->frame.scene = preview->asked_scene = NULL;
        draw_list_clear(&preview->frame.list);
        preview->frame.nodes.count = preview->frame.places.count = 0;
        draw_list3d_clear(&preview->frame.list3d);
        problems_free(&preview->problems);
        preview->scene = scene;
        preview->listener.checked(preview->listener.user);
    }
    drop_sets(preview);
    preview->wants.document = true;
    send_soon(preview);
}

void preview_show_again(Preview *preview) {
    preview_show(preview, preview->scene);
}

void preview_read_files_again(Preview *preview) {
    preview->wants.reread = preview->wants.palette = true;
    send_soon(preview);
}

void preview_set(Preview *preview, uint32_t node, const Type *type, const Field *field,
                 const Value *value) {
    bool has_texts =
        value->kind == VALUE_LIST && value->count && value->items[0].kind == VALUE_TEXT;
    if (!field->owner || has_texts || field->info->type_ == LT_VALUE_REF) {
        return; // These show once they are in the document.
    }
    GVariant *message = g_variant_ref_sink(
        g_variant_new("(u^ay^ayb@*)", node, type->is_script ? type->name : "", field->info->name,
                      field->owner->built_in, wire_value(value)));
    vec_push(preview->sets, message);
    send_soon(preview);
}

void preview_send_now(Preview *preview) {
    send_wants(preview);
}

void preview_hide(Preview *preview, const uint32_t *nodes, uint32_t count) {
    preview->hidden.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        vec_push(preview->hidden, nodes[i]);
    }
    preview->wants.look = true;
    send_soon(preview);
}

void preview_look(Preview *preview, View view, LtVec2 size) {
    preview->view = view;
    preview->size = size;
    preview->wants.look = true;
    send_soon(preview);
}

void preview_want_depth(Preview *preview, bool wants) {
    preview->wants.look |= wants && !preview->wants_depth;
    preview->wants_depth = wants;
    send_soon(preview);
}

const PreviewFrame *preview_frame(const Preview *preview) {
    return &preview->frame;
}

const Palette *preview_palette(const Preview *preview) {
    return &preview->palette;
}

const Problems *preview_problems(const Preview *preview) {
    return &preview->problems;
}

const char *preview_fault(const Preview *preview) {
    return preview->fault;
}
