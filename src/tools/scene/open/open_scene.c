// A sheet's nodes and selection.
#include "tools/scene/open/open_scene_parts.h"

#include "tools/project/listing.h"

static void add_rows(Sheet *sheet, const DocNode *node, uint32_t parent, uint32_t depth) {
    uint32_t number = sheet->rows.count;
    Row row = sheet_describe(sheet, node);
    row.parent = parent;
    row.depth = depth;
    vec_push(sheet->rows, row);
    VEC_EACH (node->children, child) {
        add_rows(sheet, child, number, depth + 1);
    }
    sheet->rows.items[number].end = sheet->rows.count;
}

void sheet_index(Sheet *sheet) {
    sheet->rows.count = sheet->names.count = 0;
    add_rows(sheet, &sheet->document->root, NO_NODE, 0);
    Row *top = &sheet->rows.items[0];
    top->name = top->is_named ? top->name : listing_name(sheet->path);
    vec_filter(sheet->selection, node, *node < sheet->rows.count);
    VEC_EACH (sheet->selection, node) {
        sheet->rows.items[*node].is_selected = true;
    }
}

void sheet_settle(const Sheet *sheet) {
    if (sheet->batch) {
        Sheet *own = (Sheet *)sheet;
        edit_batch_finish(g_steal_pointer(&own->batch));
        sheet_index(own);
    }
}

Sheet *sheet_of(const Project *project, Document *document) {
    Sheet *sheet = g_new(Sheet, 1);
    *sheet = (Sheet){.project = project,
                     .path = document->syntax->file,
                     .document = document,
                     .saved = g_bytes_ref(document->syntax->source)};
    sheet_index(sheet);
    return sheet;
}

GBytes *sheet_finished_text(const Sheet *sheet) {
    return sheet->gestures.count ? sheet->gestures.items[0].text : sheet->document->syntax->source;
}

bool sheet_is_dirty(const Sheet *sheet) {
    return !g_bytes_equal(sheet->saved, sheet_document(sheet)->syntax->source);
}

void sheet_listen(Sheet *sheet, SheetListener listener) {
    sheet->listener = listener;
}

void sheet_tell(Sheet *sheet, SheetChange changes) {
    sheet->untold |= changes;
    if (sheet->gestures.count) {
        return;
    }
    changes = sheet->untold | (sheet_is_dirty(sheet) != sheet->was_dirty ? SHEET_FILE : 0);
    sheet->untold = 0;
    sheet->was_dirty = sheet_is_dirty(sheet);
    if (changes && sheet->listener.changed) {
        sheet->listener.changed(sheet->listener.user, sheet, changes);
    }
}

bool sheet_refuse(const Sheet *sheet, uint32_t node, Problems *problems, const char *format, ...) {
    va_list args;
    va_start(args, format);
    Place place = node < sheet->rows.count ? sheet_row(sheet, node)->node->place
                                           : (Place){.file = sheet->path};
    problems_add(problems, place, true, format, args);
    va_end(args);
    return false;
}

bool sheet_check_node(const Sheet *sheet, uint32_t node, Problems *problems) {
    return node < sheet->rows.count ||
           sheet_refuse(sheet, node, problems, "the file has no such node; choose another");
}

void sheet_read_again(Sheet *sheet) {
    Marks selection = sheet_mark_selection(sheet);
    g_autoptr(GBytes) text = g_bytes_ref(sheet->document->syntax->source);
    Problems none = {0};
    sheet->document->role = sheet_role(sheet->project, sheet->document->role.is_component);
    document_set_source(sheet->document, text, &none);
    problems_free(&none);
    sheet_forget_components(sheet);
    sheet_index(sheet);
    sheet_select_marks(sheet, &selection);
    vec_free(selection);
    sheet_tell(sheet, SHEET_VALUES | SHEET_TREE);
}

const char *sheet_path(const Sheet *sheet) {
    return sheet->path;
}

const Document *sheet_document(const Sheet *sheet) {
    sheet_settle(sheet);
    return sheet->document;
}

uint32_t sheet_count(const Sheet *sheet) {
    return sheet->rows.count;
}

const DocNode *sheet_node(const Sheet *sheet, uint32_t node) {
    sheet_settle(sheet);
    return node < sheet->rows.count ? sheet_row(sheet, node)->node : NULL;
}

uint32_t sheet_parent(const Sheet *sheet, uint32_t node) {
    return node < sheet->rows.count ? sheet_row(sheet, node)->parent : NO_NODE;
}

const char *sheet_name(const Sheet *sheet, uint32_t node) {
    return node < sheet->rows.count ? sheet_row(sheet, node)->name : "";
}

const Type *sheet_kind(const Sheet *sheet, uint32_t node) {
    return node < sheet->rows.count ? sheet_row(sheet, node)->kind
                                    : types_find(types_current(), "LtNode");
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

uint32_t sheet_node_at(const Sheet *sheet, Place place, const char **key) {
    sheet_settle(sheet);
    g_autofree char *file = place.file ? g_canonicalize_filename(place.file, NULL) : NULL;
    bool is_here = !file || g_str_equal(file, sheet->path);
    Closest closest = {.wanted = place, .node = is_here ? 0 : NO_NODE};
    closest.wanted.column = place.column ? place.column : INT_MAX;
    for (uint32_t i = 0; is_here && i < sheet->rows.count; i++) {
        const DocNode *node = sheet_row(sheet, i)->node;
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

const Numbers *sheet_selection(const Sheet *sheet) {
    return &sheet->selection;
}

bool sheet_is_selected(const Sheet *sheet, uint32_t node) {
    return node < sheet->rows.count && sheet_row(sheet, node)->is_selected;
}

static void set_selection(Sheet *sheet, const uint32_t *nodes, uint32_t count) {
    Numbers old = sheet->selection, fresh = {0}; // `nodes` may lie in the old one.
    VEC_EACH (old, node) {
        sheet->rows.items[*node].is_selected = false;
    }
    bool is_same = true;
    for (uint32_t i = 0; i < count; i++) {
        if (nodes[i] < sheet->rows.count && !sheet_is_selected(sheet, nodes[i])) {
            sheet->rows.items[nodes[i]].is_selected = true;
            is_same = is_same && fresh.count < old.count && old.items[fresh.count] == nodes[i];
            vec_push(fresh, nodes[i]);
        }
    }
    if (is_same && fresh.count == old.count) {
        vec_free(fresh);
        return;
    }
    sheet->selection = fresh;
    sheet->untold |= SHEET_SELECTION;
    vec_free(old);
}

void sheet_select(Sheet *sheet, const uint32_t *nodes, uint32_t count) {
    set_selection(sheet, nodes, count);
    sheet->may_join &= sheet->gestures.count || !(sheet->untold & SHEET_SELECTION);
    sheet_tell(sheet, 0);
}

static Mark mark_of(const Sheet *sheet, uint32_t node) {
    const Row *row = sheet_row(sheet, node);
    return (Mark){node, node ? row->node->source->span.start : 0, row->depth};
}

static bool is_marked(const Sheet *sheet, uint32_t node, const Mark *mark) {
    return node < sheet->rows.count && mark_of(sheet, node).byte == mark->byte &&
           mark_of(sheet, node).depth == mark->depth;
}

Marks sheet_mark_selection(const Sheet *sheet) {
    sheet_settle(sheet);
    Marks marks = {0};
    VEC_EACH (sheet->selection, node) {
        vec_push(marks, mark_of(sheet, *node));
    }
    return marks;
}

void sheet_select_marks(Sheet *sheet, const Marks *marks) {
    Numbers nodes = {0};
    VEC_EACH (*marks, mark) {
        uint32_t node = is_marked(sheet, mark->number, mark) ? mark->number : 0;
        while (node < sheet->rows.count && !is_marked(sheet, node, mark)) {
            node++;
        }
        vec_push(nodes, node);
    }
    set_selection(sheet, nodes.items, nodes.count);
    vec_free(nodes);
}

Numbers sheet_selected_tops(const Sheet *sheet) {
    Numbers tops = {0};
    for (uint32_t node = 1; node < sheet->rows.count;) {
        const Row *row = sheet_row(sheet, node);
        if (row->is_selected) {
            vec_push(tops, node);
        }
        node = row->is_selected ? row->end : node + 1;
    }
    return tops;
}
