#include "tools/scene/edit/edit_tree.h"

#include "tools/scene/edit/editing.h"
#include "tools/scene/write/write_flat.h"
#include "tools/scene/write/write_fragments.h"
#include "tools/scene/write/write_xml.h"

#include <stdlib.h>

// An insertion, and where its text goes.
typedef struct {
    Insertion *insertion;
    const Fragment *fragment;
    const Syntax *container, *before;
    bool is_section;
    const char *at; // NULL until it has been written.
    uint32_t order;
    ptrdiff_t offset;
} Landing;

typedef struct {
    Editing editing;
    Edit edit; // Says only which node the editing is at.
    GBytes *before;
    VEC(const DocNode *) nodes;
    GPtrArray *fragments; // That were made on the way.
} TreeEdit;

static void list_nodes(TreeEdit *tree, const DocNode *node) {
    vec_push(tree->nodes, node);
    VEC_EACH (node->children, child) {
        list_nodes(tree, child);
    }
}

static void go_to(TreeEdit *tree, uint32_t node) {
    tree->edit.node = node;
    tree->editing.node = tree->nodes.items[node];
}

static void list_again(TreeEdit *tree) {
    tree->nodes.count = 0;
    list_nodes(tree, &tree->editing.document->root);
}

static void start(TreeEdit *tree, Document *document, Problems *problems) {
    *tree = (TreeEdit){.editing = {document, &tree->edit, problems, rewriter_open(document->syntax),
                                   &document->root, document->syntax->language == LANGUAGE_XML},
                       .before = g_bytes_ref(document->syntax->source),
                       .fragments = g_ptr_array_new_with_free_func((GDestroyNotify)fragment_free)};
    list_again(tree);
}

static bool finish(TreeEdit *tree, bool ok) {
    Editing *editing = &tree->editing;
    rewriter_free(editing->rewriter);
    if (!ok && editing->document->syntax->source != tree->before) {
        document_set_source(editing->document, tree->before, editing->problems);
    }
    g_bytes_unref(tree->before);
    g_ptr_array_unref(tree->fragments);
    vec_free(tree->nodes);
    return ok;
}

// Inserting.

static bool takes_section(const Rewriter *rewriter, const Syntax *table, const char *key) {
    const Syntax *list = syntax_get(table, key);
    Form form = flat_form(rewriter, list ? list : table);
    return rewriter->tree->language == LANGUAGE_TOML && form != FORM_ONE_PIECE &&
           form != FORM_DOTTED;
}

// Makes sure that a list in brackets is there, and that one that is there is an array.
static bool prepare(TreeEdit *tree, const Insertion *insertion) {
    Editing *editing = &tree->editing;
    const char *key = insertion->fragment->list;
    go_to(tree, insertion->parent);
    const Syntax *table = editing->node->source, *list = syntax_get(table, key);
    if (list ? list->kind == SYNTAX_ARRAY : takes_section(editing->rewriter, table, key)) {
        return true;
    }
    if (!list) {
        flat_add(editing->rewriter, table, draft_new(editing->rewriter, SYNTAX_ARRAY, key, NULL));
    }
    bool ok = editing_prepare_list(editing, key);
    list_again(tree);
    return ok;
}

static bool aim(TreeEdit *tree, Landing *landing) {
    Rewriter *rewriter = tree->editing.rewriter;
    const DocNode *parent = tree->nodes.items[landing->insertion->parent];
    const Fragment *fragment = landing->fragment = landing->insertion->fragment;
    bool is_xml = tree->editing.is_xml;
    landing->is_section = !is_xml && takes_section(rewriter, parent->source, fragment->list);
    landing->container =
        is_xml || landing->is_section ? parent->source : syntax_get(parent->source, fragment->list);
    for (uint32_t i = landing->insertion->place; !landing->before && i < parent->children.count;
         i++) {
        const Syntax *child = parent->children.items[i].source;
        bool fits = is_xml ||
                    (landing->is_section ? flat_form(rewriter, child) == FORM_SECTION
                                         : rewriter_parent(rewriter, child) == landing->container);
        landing->before = fits ? child : NULL;
    }
    if (fragment->language != rewriter->tree->language ||
        fragment->is_section != landing->is_section) {
        landing->fragment =
            fragment_reshape(rewriter, fragment, landing->is_section, tree->editing.problems);
        g_ptr_array_add(tree->fragments, (Fragment *)landing->fragment);
    }
    return landing->fragment != NULL;
}

static bool stays_alone(const Landing *landings, uint32_t count, const Landing *landing) {
    const char *list = landing->fragment->list;
    bool is_alone = landing->fragment->is_alone && !syntax_get(landing->container, list);
    for (const Landing *other = landings; is_alone && other < landings + count; other++) {
        is_alone = other == landing || other->container != landing->container ||
                   !text_same_name(other->fragment->list, list);
    }
    return is_alone;
}

// Writes one, and with it all later ones that go to the same spot.
static void land(TreeEdit *tree, Landing *landings, uint32_t count, uint32_t first) {
    Rewriter *rewriter = tree->editing.rewriter;
    const Landing *lead = &landings[first];
    SCOPED_VEC VEC(const Fragment *) fragments = {0};
    SCOPED_VEC VEC(Landing *) group = {0};
    for (uint32_t i = first; i < (lead->is_section ? first + 1 : count); i++) {
        if (landings[i].container == lead->container && landings[i].before == lead->before) {
            vec_push(fragments, landings[i].fragment);
            vec_push(group, &landings[i]);
        }
    }
    if (lead->is_section) {
        write_section(rewriter, lead->container, lead->before, lead->fragment,
                      stays_alone(landings, count, lead));
    } else if (tree->editing.is_xml) {
        write_elements(rewriter, lead->container, lead->before, "node", fragments.items,
                       group.count);
    } else {
        write_items(rewriter, lead->container, lead->before, fragments.items, group.count);
    }
    VEC_EACH (group, landing) {
        (*landing)->at = rewriter->splices.items[rewriter->splices.count - 1].start;
        (*landing)->offset = (*landing)->at - rewriter->text;
    }
}

// Later parents come first: where a TOML table and its parent both end, its text must come first.
static int compare_landings(const void *left, const void *right) {
    const Landing *a = left, *b = right;
    int order =
        COMPARE(b->insertion->parent, a->insertion->parent) ?: COMPARE(a->offset, b->offset);
    return order ?: COMPARE(a->order, b->order);
}

// The old tree and the new one, walked side by side.
typedef struct {
    struct Former {
        ptrdiff_t offset;
        uint32_t children, landing; // The first that goes into it, or past them all.
    } * former;
    const Landing *landings;
    uint32_t count, old, new;
    uint32_t *renumbered;
} Match;

static bool match_node(Match *match, const DocNode *node) {
    uint32_t own = match->old++, left = match->former[own].children;
    uint32_t next = match->former[own].landing;
    match->renumbered[own] = match->new ++;
    VEC_EACH (node->children, child) {
        const Landing *landing =
            next < match->count && match->landings[next].insertion->parent == own
                ? &match->landings[next]
                : NULL;
        if (landing && (!left || landing->offset <= match->former[match->old].offset)) {
            landing->insertion->added = match->new;
            match->new += document_count(child);
            next++;
        } else if (!left-- || !match_node(match, child)) {
            return false;
        }
    }
    return !left && !(next < match->count && match->landings[next].insertion->parent == own);
}

static bool commit_landings(TreeEdit *tree, Landing *landings, uint32_t count,
                            uint32_t *renumbered) {
    Editing *editing = &tree->editing;
    Rewriter *rewriter = editing->rewriter;
    g_autofree struct Former *former = g_new0(struct Former, tree->nodes.count);
    for (uint32_t i = 0; i < tree->nodes.count; i++) {
        const DocNode *node = tree->nodes.items[i];
        former[i] = (struct Former){rewriter_start(rewriter, node->source) - rewriter->text,
                                    node->children.count, count};
    }
    qsort(landings, count, sizeof *landings, compare_landings);
    for (uint32_t i = count; i-- > 0;) {
        former[landings[i].insertion->parent].landing = i;
    }
    go_to(tree, landings->insertion->parent);
    Place place = editing->node->place;
    g_autoptr(GBytes) source = rewriter_result(rewriter);
    SCOPED_PROBLEMS found = {0};
    Match match = {former, landings, count, .renumbered = renumbered};
    bool ok = document_set_source(editing->document, source, &found) &&
              match_node(&match, &editing->document->root);
    if (!ok) {
        problems_error(
            editing->problems, place, "the nodes cannot go here, as %s",
            found.errors ? lt_intern("the file could not be read (%s)", found.list.items[0].message)
                         : "their list would mean something else; choose another "
                           "parent, or bring their kind's code back");
    }
    return ok;
}

bool document_insert(Document *document, Insertion *insertions, uint32_t count,
                     uint32_t *renumbered, Problems *problems) {
    TreeEdit tree;
    start(&tree, document, problems);
    g_autofree Landing *landings = g_new0(Landing, count);
    bool ok = count > 0 || editing_refuse(&tree.editing, "there is no node to add; choose one");
    for (uint32_t i = 0; ok && !tree.editing.is_xml && i < count; i++) {
        ok = prepare(&tree, &insertions[i]);
    }
    for (uint32_t i = 0; ok && i < count; i++) {
        landings[i] = (Landing){.insertion = &insertions[i], .order = i};
        ok = aim(&tree, &landings[i]);
    }
    if (!ok || !count) {
        return finish(&tree, false);
    }
    qsort(landings, count, sizeof *landings, compare_landings);
    for (uint32_t i = 0; i < count; i++) {
        if (!landings[i].at) {
            land(&tree, landings, count, i);
        }
    }
    return finish(&tree, commit_landings(&tree, landings, count, renumbered));
}

// Removing.

static void remove_values(const Editing *editing, const Syntax *const *values, uint32_t count,
                          bool with_comments) {
    if (!editing->is_xml) {
        flat_remove_all(editing->rewriter, values, count);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (editing->is_xml) {
            xml_remove(editing->rewriter, values[i]);
        }
        if (with_comments) {
            fragment_remove_comments(editing->rewriter, values[i]);
        }
    }
}

bool document_remove(Document *document, const uint32_t *nodes, uint32_t count, bool with_comments,
                     Problems *problems) {
    TreeEdit tree;
    start(&tree, document, problems);
    g_autofree const Syntax **values = g_new0(const Syntax *, count + 1);
    int64_t more = 0;
    for (uint32_t i = 0; i < count; i++) {
        values[i] = tree.nodes.items[nodes[i]]->source;
        more -= document_count(tree.nodes.items[nodes[i]]);
    }
    remove_values(&tree.editing, values, count, with_comments);
    return finish(&tree, editing_commit_nodes(&tree.editing, more));
}

// Scripts.

static bool starts_at(const Rewriter *rewriter, const Syntax *value, const void *byte) {
    return value != rewriter->tree->root && value->span.start == *(const uint32_t *)byte;
}

bool document_remove_value(Document *document, uint32_t node, const Syntax *value,
                           Problems *problems) {
    uint32_t start_byte = value->span.start;
    TreeEdit tree;
    start(&tree, document, problems);
    go_to(&tree, node);
    Editing *editing = &tree.editing;
    value = rewriter_find(editing->rewriter, starts_at, &start_byte);
    const Syntax *holder = rewriter_parent(editing->rewriter, value);
    value = editing->is_xml && g_str_equal(holder->key, "prop") ? holder : value;
    remove_values(editing, &value, 1, false);
    return finish(&tree, editing_commit(editing));
}

bool document_remove_script(Document *document, uint32_t node, uint32_t script,
                            Problems *problems) {
    TreeEdit tree;
    start(&tree, document, problems);
    go_to(&tree, node);
    Editing *editing = &tree.editing;
    const Syntax *value = editing->node->scripts.items[script].source;
    const Syntax *list = rewriter_parent(editing->rewriter, value);
    if (list->kind == SYNTAX_ARRAY && list->count == 1) {
        value = list;
    }
    remove_values(editing, &value, 1, false);
    return finish(&tree, editing_commit(editing));
}

static void put_script(const Editing *editing, const Fragment *fragment, uint32_t place) {
    const DocNode *node = editing->node;
    const Syntax *before = place < node->scripts.count ? node->scripts.items[place].source : NULL;
    const Syntax *list = syntax_get(node->source, fragment->list);
    if (editing->is_xml) {
        write_elements(editing->rewriter, node->source, before, "script", &fragment, 1);
    } else if (fragment->is_section) {
        write_section(editing->rewriter, node->source, before, fragment, false);
    } else {
        write_items(editing->rewriter, list, before, &fragment, 1);
    }
}

bool document_move_script(Document *document, uint32_t node, uint32_t script, uint32_t place,
                          Problems *problems) {
    TreeEdit tree;
    start(&tree, document, problems);
    go_to(&tree, node);
    Editing *editing = &tree.editing;
    const DocScript *scripts = editing->node->scripts.items;
    place = MIN(place, editing->node->scripts.count - 1);
    if (place == script) {
        return finish(&tree, true);
    }
    const Syntax *value = scripts[script].source;
    if (!editing->is_xml && rewriter_parent(editing->rewriter, value) !=
                                rewriter_parent(editing->rewriter, scripts[place].source)) {
        return finish(&tree, editing_refuse(editing, "'scripts' is given twice; join the two"));
    }
    g_autoptr(Fragment) fragment = fragment_take(editing->rewriter, value);
    remove_values(editing, &value, 1, true);
    if (!editing_commit(editing)) {
        return finish(&tree, false);
    }
    put_script(editing, fragment, place);
    return finish(&tree, editing_commit(editing));
}
