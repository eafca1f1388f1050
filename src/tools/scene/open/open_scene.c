// An open scene's nodes and selection.
#include "tools/scene/open/open_scene_parts.h"

#include "tools/project/listing.h"
#include "tools/project/unsaved.h"

static void add_rows(OpenScene *scene, const DocNode *node, uint32_t parent, uint32_t depth) {
    uint32_t number = scene->rows.count;
    Row row = open_scene_describe(scene, node);
    row.parent = parent;
    row.depth = depth;
    vec_push(scene->rows, row);
    VEC_EACH (node->children, child) {
        add_rows(scene, child, number, depth + 1);
    }
    scene->rows.items[number].end = scene->rows.count;
}

void open_scene_index(OpenScene *scene) {
    scene->rows.count = scene->names.count = 0;
    add_rows(scene, &scene->document->root, NO_NODE, 0);
    Row *top = &scene->rows.items[0];
    top->name = top->is_named ? top->name : listing_name(scene->path);
    vec_filter(scene->selection, node, *node < scene->rows.count);
    VEC_EACH (scene->selection, node) {
        scene->rows.items[*node].is_selected = true;
    }
}

// `node` is optional: the one that has been replaced.
static void index_again(OpenScene *scene, const DocNode *node) {
    const Row *top = node ? vec_find(scene->rows, row, row->node == node) : NULL;
    if (!top || document_count(node) != top->end - (uint32_t)(top - scene->rows.items)) {
        open_scene_index(scene);
        return;
    }
    uint32_t count = scene->rows.count;
    scene->rows.count = (uint32_t)(top - scene->rows.items);
    scene->names.count = 0;
    add_rows(scene, node, top->parent, top->depth);
    scene->rows.count = count;
    VEC_EACH (scene->selection, selected) {
        scene->rows.items[*selected].is_selected = true;
    }
}

void open_scene_flush(const OpenScene *scene) {
    if (scene->batch) {
        OpenScene *own = (OpenScene *)scene;
        own->document->read_alone = NULL;
        edit_batch_finish(g_steal_pointer(&own->batch));
        index_again(own, own->document->read_alone);
    }
}

OpenScene *open_scene_of(const Project *project, Document *document) {
    OpenScene *scene = g_new(OpenScene, 1);
    *scene = (OpenScene){.project = project,
                         .path = document->syntax->file,
                         .document = document,
                         .saved = g_bytes_ref(document->syntax->source)};
    open_scene_index(scene);
    return scene;
}

GBytes *open_scene_finished_text(const OpenScene *scene) {
    return scene->gestures.count ? scene->gestures.items[0].text : scene->document->syntax->source;
}

bool open_scene_is_dirty(const OpenScene *scene) {
    SceneText each = open_scene_text(scene, 0);
    for (uint32_t i = 1; each.path && !each.is_dirty; i++) {
        each = open_scene_text(scene, i);
    }
    return each.is_dirty;
}

SceneText open_scene_text(const OpenScene *scene, uint32_t index) {
    if (!index) {
        GBytes *text = open_scene_document(scene)->syntax->source;
        return (SceneText){scene->path, text, !g_bytes_equal(scene->saved, text)};
    }
    const Resource *each =
        index <= scene->resources.count ? &scene->resources.items[index - 1] : NULL;
    return each ? (SceneText){each->path, each->text, !g_bytes_equal(each->saved, each->text)}
                : (SceneText){0};
}

void open_scene_listen(OpenScene *scene, SceneListener listener) {
    scene->listener = listener;
}

void open_scene_notify(OpenScene *scene, SceneChanges changes) {
    scene->pending_changes |= changes;
    if (scene->gestures.count) {
        return;
    }
    changes = scene->pending_changes |
              (open_scene_is_dirty(scene) != scene->was_dirty ? SCENE_SAVED_STATE : 0);
    scene->pending_changes = 0;
    scene->was_dirty = open_scene_is_dirty(scene);
    if (!scene->is_scratch && changes & ~SCENE_SELECTION) {
        SceneText own = open_scene_text(scene, 0);
        unsaved_put(own.path, own.is_dirty ? own.text : NULL);
    }
    if (changes && scene->listener.changed) {
        scene->listener.changed(scene->listener.user, scene, changes);
    }
}

bool open_scene_refuse(const OpenScene *scene, uint32_t node, Problems *problems,
                       const char *format, ...) {
    Place place = node < scene->rows.count ? open_scene_row(scene, node)->node->place
                                           : (Place){.file = scene->path};
    WITH_ARGS(format, problems_add(problems, place, true, format, args));
    return false;
}

bool open_scene_check_node(const OpenScene *scene, uint32_t node, Problems *problems) {
    return node < scene->rows.count ||
           open_scene_refuse(scene, node, problems, "the file has no such node; choose another");
}

void open_scene_read_again(OpenScene *scene) {
    SCOPED_VEC Marks selection = open_scene_mark_selection(scene);
    g_autoptr(GBytes) text = g_bytes_ref(scene->document->syntax->source);
    SCOPED_PROBLEMS none = {0};
    scene->document->role = open_scene_role(scene->project, scene->document->role.is_component);
    document_set_source(scene->document, text, &none);
    open_scene_forget_components(scene);
    open_scene_index(scene);
    open_scene_select_marks(scene, &selection);
    open_scene_notify(scene, SCENE_VALUES | SCENE_TREE);
}

const char *open_scene_path(const OpenScene *scene) {
    return scene->path;
}

const Document *open_scene_document(const OpenScene *scene) {
    open_scene_flush(scene);
    return scene->document;
}

uint32_t open_scene_count(const OpenScene *scene) {
    return scene->rows.count;
}

const DocNode *open_scene_node(const OpenScene *scene, uint32_t node) {
    open_scene_flush(scene);
    return node < scene->rows.count ? open_scene_row(scene, node)->node : NULL;
}

uint32_t open_scene_parent(const OpenScene *scene, uint32_t node) {
    return node < scene->rows.count ? open_scene_row(scene, node)->parent : NO_NODE;
}

const char *open_scene_name(const OpenScene *scene, uint32_t node) {
    return node < scene->rows.count ? open_scene_row(scene, node)->name : "";
}

const Type *open_scene_kind(const OpenScene *scene, uint32_t node) {
    return node < scene->rows.count ? open_scene_row(scene, node)->kind : type_by_name("LtNode");
}

// Places.

// The last thing that starts at or before a place.
typedef struct {
    Place wanted, best;
    uint32_t node;
    const char *key;
} Closest;

static int compare_places(Place a, Place b) {
    return a.line != b.line ? COMPARE(a.line, b.line) : COMPARE(a.column, b.column);
}

static void offer_place(Closest *closest, Place place, uint32_t node, const char *key) {
    if (compare_places(place, closest->wanted) <= 0 && compare_places(place, closest->best) >= 0) {
        *closest = (Closest){closest->wanted, place, node, key};
    }
}

static void offer_values(Closest *closest, const DocValues *values, uint32_t node) {
    VEC_EACH (*values, value) {
        offer_place(closest, value->place, node, value->name);
        if (value->value->kind == SYNTAX_TABLE) {
            SYNTAX_EACH (value->value, item) {
                offer_place(closest, item->key_place, node,
                            lt_intern("%s.%s", value->name, item->key));
            }
        }
    }
}

uint32_t open_scene_node_at(const OpenScene *scene, Place place, const char **key) {
    open_scene_flush(scene);
    g_autofree char *file = place.file ? g_canonicalize_filename(place.file, NULL) : NULL;
    bool is_here = !file || g_str_equal(file, scene->path);
    Closest closest = {.wanted = place, .node = is_here ? 0 : NO_NODE};
    closest.wanted.column = place.column ? place.column : INT_MAX;
    for (uint32_t i = 0; is_here && i < scene->rows.count; i++) {
        const DocNode *node = open_scene_row(scene, i)->node;
        offer_place(&closest, node->place, i, NULL);
        offer_place(&closest, node->kind.place, i, NULL);
        offer_place(&closest, node->component.place, i, NULL);
        offer_values(&closest, &node->values, i);
        VEC_EACH (node->scripts, script) {
            offer_place(&closest, script->place, i, NULL);
            offer_values(&closest, &script->values, i);
        }
    }
    if (key) {
        *key = closest.key ? text_intern(closest.key) : NULL;
    }
    return is_here && !place.line ? 0 : closest.node;
}

// The selection.

const Numbers *open_scene_selection(const OpenScene *scene) {
    return &scene->selection;
}

uint32_t open_scene_last_selected(const OpenScene *scene, uint32_t otherwise) {
    return scene && scene->selection.count ? scene->selection.items[scene->selection.count - 1]
                                           : otherwise;
}

bool open_scene_is_selected(const OpenScene *scene, uint32_t node) {
    return node < scene->rows.count && open_scene_row(scene, node)->is_selected;
}

static void set_selection(OpenScene *scene, const uint32_t *nodes, uint32_t count) {
    Numbers old = scene->selection, fresh = {0}; // `nodes` may lie in the old one.
    VEC_EACH (old, node) {
        scene->rows.items[*node].is_selected = false;
    }
    bool is_same = true;
    for (uint32_t i = 0; i < count; i++) {
        if (nodes[i] < scene->rows.count && !open_scene_is_selected(scene, nodes[i])) {
            scene->rows.items[nodes[i]].is_selected = true;
            is_same = is_same && fresh.count < old.count && old.items[fresh.count] == nodes[i];
            vec_push(fresh, nodes[i]);
        }
    }
    if (is_same && fresh.count == old.count) {
        vec_free(fresh);
        return;
    }
    scene->selection = fresh;
    scene->pending_changes |= SCENE_SELECTION;
    vec_free(old);
}

void open_scene_select(OpenScene *scene, const uint32_t *nodes, uint32_t count) {
    set_selection(scene, nodes, count);
    scene->may_join &= scene->gestures.count || !(scene->pending_changes & SCENE_SELECTION);
    open_scene_notify(scene, 0);
}

static Mark mark_of(const OpenScene *scene, uint32_t node) {
    const Row *row = open_scene_row(scene, node);
    return (Mark){node, node ? row->node->source->span.start : 0, row->depth};
}

static bool is_marked(const OpenScene *scene, uint32_t node, const Mark *mark) {
    return node < scene->rows.count && mark_of(scene, node).byte == mark->byte &&
           mark_of(scene, node).depth == mark->depth;
}

Marks open_scene_mark_selection(const OpenScene *scene) {
    open_scene_flush(scene);
    Marks marks = {0};
    VEC_EACH (scene->selection, node) {
        vec_push(marks, mark_of(scene, *node));
    }
    return marks;
}

void open_scene_select_marks(OpenScene *scene, const Marks *marks) {
    SCOPED_VEC Numbers nodes = {0};
    VEC_EACH (*marks, mark) {
        uint32_t node = is_marked(scene, mark->number, mark) ? mark->number : 0;
        while (node < scene->rows.count && !is_marked(scene, node, mark)) {
            node++;
        }
        vec_push(nodes, node);
    }
    set_selection(scene, nodes.items, nodes.count);
}

Numbers open_scene_selected_tops(const OpenScene *scene) {
    Numbers tops = {0};
    for (uint32_t node = 1; node < scene->rows.count;) {
        const Row *row = open_scene_row(scene, node);
        if (row->is_selected) {
            vec_push(tops, node);
        }
        node = row->is_selected ? row->end : node + 1;
    }
    return tops;
}
