// Copies of nodes: through the clipboard, or beside themselves.
#include "tools/scene/open/subtrees.h"

#include <string.h>

#define COPY_TYPE "(a" CLIPPING_TYPE "a(uut)a(ussbuus))"

static const char heading[] = "Lathe nodes 1\n";

char *sheet_copy(const Sheet *sheet) {
    Numbers tops = sheet_selected_tops(sheet);
    if (!tops.count) {
        return NULL;
    }
    Cargo cargo = cargo_take(sheet, &tops);
    Links links = sheet_links(sheet);
    GVariantBuilder lists[3];
    g_variant_builder_init(&lists[0], G_VARIANT_TYPE("a" CLIPPING_TYPE));
    g_variant_builder_init(&lists[1], G_VARIANT_TYPE("a(uut)"));
    g_variant_builder_init(&lists[2], G_VARIANT_TYPE("a(ussbuus)"));
    VEC_EACH (cargo.clippings, clipping) {
        g_variant_builder_add_value(&lists[0], clipping_pack(*clipping));
    }
    VEC_EACH (cargo.riders, rider) {
        g_variant_builder_add(&lists[1], "(uut)", rider->clipping, rider->number, rider->address);
    }
    VEC_EACH (links, link) {
        if (cargo_find(&cargo, link->from) != NO_NODE &&
            cargo_find(&cargo, link->to.node) != NO_NODE) {
            g_variant_builder_add(&lists[2], "(ussbuus)", link->from, link->script, link->field,
                                  link->is_built_in, link->item, link->to.node, link->to.rest);
        }
    }
    g_autoptr(GVariant) all =
        g_variant_ref_sink(g_variant_new(COPY_TYPE, &lists[0], &lists[1], &lists[2]));
    cargo_free(&cargo);
    vec_free(links);
    vec_free(tops);
    return g_string_free(g_variant_print_string(all, g_string_new(heading), false), false);
}

static bool unpack(const char *text, Cargo *cargo, Links *links) {
    g_autoptr(GVariant) all =
        text && strncmp(text, heading, strlen(heading)) == 0
            ? g_variant_parse(G_VARIANT_TYPE(COPY_TYPE), text + strlen(heading), NULL, NULL, NULL)
            : NULL;
    if (!all) {
        return false;
    }
    g_autoptr(GVariantIter) clippings = NULL, riders = NULL, refs = NULL;
    g_variant_get(all, COPY_TYPE, &clippings, &riders, &refs);
    bool ok = true;
    for (GVariant *item = NULL; (item = g_variant_iter_next_value(clippings));
         g_variant_unref(item)) {
        vec_push(cargo->clippings, clipping_unpack(item));
        ok &= cargo->clippings.items[cargo->clippings.count - 1] != NULL;
    }
    for (Rider rider;
         g_variant_iter_next(riders, "(uut)", &rider.clipping, &rider.number, &rider.address);) {
        vec_push(cargo->riders, rider);
    }
    gboolean is_built_in = false;
    for (Link link; g_variant_iter_next(refs, "(u&s&sbuu&s)", &link.from, &link.script, &link.field,
                                        &is_built_in, &link.item, &link.to.node, &link.to.rest);) {
        vec_push(*links, (Link){link.from,
                                text_intern(link.script),
                                text_intern(link.field),
                                is_built_in,
                                link.item,
                                {link.to.node, text_intern(link.to.rest)}});
    }
    return ok && cargo->clippings.count;
}

// A copy that has a name gets one unlike its siblings', or unlike all others if another scene may
// name it.
static bool name_copies(Sheet *sheet, const Numbers *tops, Problems *problems) {
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    Numbers nodes = {0};
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    VEC_EACH (*tops, top) {
        for (uint32_t node = *top; node < sheet_row(sheet, *top)->end; node++) {
            bool must_be_unique = kind_is_named_across_scenes(sheet_kind(sheet, node));
            uint32_t among = must_be_unique ? NO_NODE : sheet_parent(sheet, node);
            const char *name = sheet_name(sheet, node);
            if ((node == *top || must_be_unique) && sheet_row(sheet, node)->is_named &&
                sheet_count_named(sheet, among, name) > 1) {
                vec_push(nodes, node);
                g_ptr_array_add(names, (char *)sheet_unused_name(sheet, among, name, taken));
            }
        }
    }
    bool ok = true;
    for (uint32_t i = 0; ok && i < nodes.count; i++) {
        ok = sheet_write_name(sheet, nodes.items[i], names->pdata[i], problems);
    }
    vec_free(nodes);
    return ok;
}

// `carried` holds the refs of the cargo's nodes, by their old numbers. Those that lead out of it
// are taken to lead to nodes of this sheet.
static bool settle_copies(Sheet *sheet, const Cargo *cargo, const Arrival *arrival,
                          const Links *carried, Links *links, Problems *problems) {
    Links copies = {0};
    VEC_EACH (*carried, link) {
        uint32_t from = cargo_find(cargo, link->from), to = cargo_find(cargo, link->to.node);
        if (from != NO_NODE && (to != NO_NODE || link->to.node < arrival->renumbered.count)) {
            Link copy = *link;
            copy.from = arrival->riders.items[from];
            copy.to.node = to != NO_NODE ? arrival->riders.items[to]
                                         : arrival->renumbered.items[link->to.node];
            vec_push(copies, copy);
        }
    }
    sheet_renumber_links(links, arrival->renumbered.items);
    VEC_EACH (copies, copy) {
        if (copy->from != NO_NODE && copy->to.node != NO_NODE) {
            vec_push(*links, *copy);
        }
    }
    vec_free(copies);
    return name_copies(sheet, &arrival->tops, problems) &&
           sheet_mend_links(sheet, links, true, problems);
}

bool sheet_paste(Sheet *sheet, uint32_t parent, const char *text, Problems *problems) {
    if (!sheet_check_node(sheet, parent, problems)) {
        return false;
    }
    sheet_begin(sheet, "Paste");
    Cargo cargo = {0};
    Links carried = {0}, links = sheet_links(sheet);
    Arrival arrival = {0};
    bool ok =
        (unpack(text, &cargo, &carried) ||
         sheet_refuse(sheet, NO_NODE, problems, "the clipboard holds no nodes; copy some first")) &&
        cargo_put_instead(&cargo, sheet, NULL, parent, NO_NODE, &arrival, problems);
    VEC_EACH (arrival.tops, top) {
        ok = ok && (!sheet_would_contain_itself(sheet, sheet_node(sheet, *top)) ||
                    sheet_refuse(sheet, NO_NODE, problems,
                                 "this component would contain itself; paste into another file"));
    }
    ok = ok && settle_copies(sheet, &cargo, &arrival, &carried, &links, problems);
    arrival_free(&arrival);
    cargo_free(&cargo);
    vec_free(carried);
    vec_free(links);
    return sheet_finish(sheet, ok);
}

// In a flat file a copy goes last, since a game may count the nodes of a list by their places.
bool sheet_duplicate(Sheet *sheet, Problems *problems) {
    Numbers tops = sheet_tops_for(sheet, "duplicated", problems);
    if (!tops.count) {
        return false;
    }
    sheet_begin(sheet, "Duplicate");
    Cargo cargo = cargo_take(sheet, &tops);
    Links links = sheet_links(sheet);
    g_autofree Insertion *spots = g_new0(Insertion, tops.count);
    for (uint32_t i = 0; i < tops.count; i++) {
        uint32_t parent = sheet_parent(sheet, tops.items[i]);
        uint32_t place =
            sheet_node(sheet, tops.items[i]) - sheet_node(sheet, parent)->children.items;
        spots[i] = (Insertion){
            .parent = parent, .place = sheet_spelling(sheet) == SPELLING_XML ? place + 1 : NO_NODE};
    }
    Arrival arrival = {0};
    bool ok = cargo_put(&cargo, sheet, spots, &arrival, problems) &&
              settle_copies(sheet, &cargo, &arrival, &links, &links, problems);
    arrival_free(&arrival);
    cargo_free(&cargo);
    vec_free(links);
    vec_free(tops);
    return sheet_finish(sheet, ok);
}
