// Copies of nodes: through the clipboard, or beside themselves.
#include "tools/scene/open/subtrees.h"

#include <string.h>

#define COPY_TYPE "(a" FRAGMENT_TYPE "a(uut)a(ussbuus))"

static const char heading[] = "Lathe nodes 1\n";

char *open_scene_copy(const OpenScene *scene) {
    Numbers tops = open_scene_selected_tops(scene);
    if (!tops.count) {
        return NULL;
    }
    Subtrees subtrees = subtrees_take(scene, &tops);
    SCOPED_VEC NodeRefs refs = open_scene_refs(scene);
    GVariantBuilder lists[3];
    g_variant_builder_init(&lists[0], G_VARIANT_TYPE("a" FRAGMENT_TYPE));
    g_variant_builder_init(&lists[1], G_VARIANT_TYPE("a(uut)"));
    g_variant_builder_init(&lists[2], G_VARIANT_TYPE("a(ussbuus)"));
    VEC_EACH (subtrees.fragments, fragment) {
        g_variant_builder_add_value(&lists[0], fragment_pack(*fragment));
    }
    VEC_EACH (subtrees.nodes, copied) {
        g_variant_builder_add(&lists[1], "(uut)", copied->fragment, copied->number,
                              copied->address);
    }
    VEC_EACH (refs, ref) {
        if (subtrees_find(&subtrees, ref->from) != NO_NODE &&
            subtrees_find(&subtrees, ref->to.node) != NO_NODE) {
            g_variant_builder_add(&lists[2], "(ussbuus)", ref->from, ref->script, ref->field,
                                  ref->is_built_in, ref->item, ref->to.node, ref->to.rest);
        }
    }
    g_autoptr(GVariant) all =
        g_variant_ref_sink(g_variant_new(COPY_TYPE, &lists[0], &lists[1], &lists[2]));
    subtrees_free(&subtrees);
    vec_free(tops);
    return g_string_free(g_variant_print_string(all, g_string_new(heading), false), false);
}

static bool unpack(const char *text, Subtrees *subtrees, NodeRefs *refs) {
    g_autoptr(GVariant) all =
        text && strncmp(text, heading, strlen(heading)) == 0
            ? g_variant_parse(G_VARIANT_TYPE(COPY_TYPE), text + strlen(heading), NULL, NULL, NULL)
            : NULL;
    if (!all) {
        return false;
    }
    g_autoptr(GVariantIter) fragments = NULL, nodes = NULL, written = NULL;
    g_variant_get(all, COPY_TYPE, &fragments, &nodes, &written);
    bool ok = true;
    for (GVariant *item = NULL; (item = g_variant_iter_next_value(fragments));
         g_variant_unref(item)) {
        vec_push(subtrees->fragments, fragment_unpack(item));
        ok &= subtrees->fragments.items[subtrees->fragments.count - 1] != NULL;
    }
    for (CopiedNode copied;
         g_variant_iter_next(nodes, "(uut)", &copied.fragment, &copied.number, &copied.address);) {
        vec_push(subtrees->nodes, copied);
    }
    gboolean is_built_in = false;
    for (NodeRef ref;
         g_variant_iter_next(written, "(u&s&sbuu&s)", &ref.from, &ref.script, &ref.field,
                             &is_built_in, &ref.item, &ref.to.node, &ref.to.rest);) {
        vec_push(*refs, (NodeRef){ref.from,
                                  text_intern(ref.script),
                                  text_intern(ref.field),
                                  is_built_in,
                                  ref.item,
                                  {ref.to.node, text_intern(ref.to.rest)}});
    }
    return ok && subtrees->fragments.count;
}

// A copy that has a name gets one unlike its siblings', or unlike all others if another scene may
// name it.
static bool name_copies(OpenScene *scene, const Numbers *tops, Problems *problems) {
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    SCOPED_VEC Numbers nodes = {0};
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    VEC_EACH (*tops, top) {
        for (uint32_t node = *top; node < open_scene_row(scene, *top)->end; node++) {
            bool must_be_unique = kind_is_named_across_scenes(open_scene_kind(scene, node));
            uint32_t among = must_be_unique ? NO_NODE : open_scene_parent(scene, node);
            const char *name = open_scene_name(scene, node);
            if ((node == *top || must_be_unique) && open_scene_row(scene, node)->is_named &&
                open_scene_count_named(scene, among, name) > 1) {
                vec_push(nodes, node);
                g_ptr_array_add(names, (char *)open_scene_unused_name(scene, among, name, taken));
            }
        }
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < nodes.count; i++) {
        ok = open_scene_write_name(scene, nodes.items[i], names->pdata[i], problems);
    }
    return ok;
}

// `carried` holds the refs of the subtrees' nodes, by their old numbers. Those that lead out of it
// are taken to lead to nodes of this open scene.
static bool settle_copies(OpenScene *scene, const Subtrees *subtrees, const Inserted *inserted,
                          const NodeRefs *carried, NodeRefs *refs, Problems *problems) {
    SCOPED_VEC NodeRefs copies = {0};
    VEC_EACH (*carried, ref) {
        uint32_t from = subtrees_find(subtrees, ref->from),
                 to = subtrees_find(subtrees, ref->to.node);
        if (from != NO_NODE && (to != NO_NODE || ref->to.node < inserted->renumbered.count)) {
            NodeRef copy = *ref;
            copy.from = inserted->nodes.items[from];
            copy.to.node = to != NO_NODE ? inserted->nodes.items[to]
                                         : inserted->renumbered.items[ref->to.node];
            vec_push(copies, copy);
        }
    }
    open_scene_renumber_refs(refs, inserted->renumbered.items);
    VEC_EACH (copies, copy) {
        if (copy->from != NO_NODE && copy->to.node != NO_NODE) {
            vec_push(*refs, *copy);
        }
    }
    return name_copies(scene, &inserted->tops, problems) &&
           open_scene_mend_refs(scene, refs, true, problems);
}

bool open_scene_paste(OpenScene *scene, uint32_t parent, const char *text, Problems *problems) {
    if (!open_scene_check_node(scene, parent, problems)) {
        return false;
    }
    open_scene_begin(scene, "Paste");
    Subtrees subtrees = {0};
    NodeRefs carried = {0}, refs = open_scene_refs(scene);
    Inserted inserted = {0};
    bool ok = (unpack(text, &subtrees, &carried) ||
               open_scene_refuse(scene, NO_NODE, problems,
                                 "the clipboard holds no nodes; copy some first")) &&
              subtrees_put_instead(&subtrees, scene, NULL, parent, NO_NODE, &inserted, problems);
    VEC_EACH (inserted.tops, top) {
        ok = ok &&
             (!open_scene_would_contain_itself(scene, open_scene_node(scene, *top)) ||
              open_scene_refuse(scene, NO_NODE, problems,
                                "this component would contain itself; paste into another file"));
    }
    ok = ok && settle_copies(scene, &subtrees, &inserted, &carried, &refs, problems);
    inserted_free(&inserted);
    subtrees_free(&subtrees);
    vec_free(carried);
    vec_free(refs);
    return open_scene_finish(scene, ok);
}

// In a flat file a copy goes last, since a game may count the nodes of a list by their places.
bool open_scene_duplicate(OpenScene *scene, Problems *problems) {
    Numbers tops = open_scene_tops_for(scene, "duplicated", problems);
    if (!tops.count) {
        return false;
    }
    open_scene_begin(scene, "Duplicate");
    Subtrees subtrees = subtrees_take(scene, &tops);
    SCOPED_VEC NodeRefs refs = open_scene_refs(scene);
    g_autofree Insertion *spots = g_new0(Insertion, tops.count);
    for (uint32_t i = 0; i < tops.count; i++) {
        uint32_t parent = open_scene_parent(scene, tops.items[i]);
        uint32_t place =
            open_scene_node(scene, tops.items[i]) - open_scene_node(scene, parent)->children.items;
        spots[i] =
            (Insertion){.parent = parent,
                        .place = open_scene_language(scene) == LANGUAGE_XML ? place + 1 : NO_NODE};
    }
    Inserted inserted = {0};
    bool ok = subtrees_put(&subtrees, scene, spots, &inserted, problems) &&
              settle_copies(scene, &subtrees, &inserted, &refs, &refs, problems);
    inserted_free(&inserted);
    subtrees_free(&subtrees);
    vec_free(tops);
    return open_scene_finish(scene, ok);
}
