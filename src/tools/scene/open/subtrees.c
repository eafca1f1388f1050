#include "tools/scene/open/subtrees.h"

typedef VEC(guint64) Addresses;

static guint64 mix(guint64 a, guint64 b) {
    a = (a ^ b) * 0x9e3779b97f4a7c15;
    return a ^ a >> 29;
}

// For a node and each below it, a digest of the names that lead there and of how many namesakes
// come first.
static Addresses addresses_under(const OpenScene *scene, uint32_t top) {
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Addresses addresses = {0};
    vec_push(addresses, 1);
    for (uint32_t node = top + 1; node < open_scene_row(scene, top)->end; node++) {
        guint64 named = mix(addresses.items[open_scene_parent(scene, node) - top],
                            g_str_hash(open_scene_name(scene, node)));
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, &named)) + 1;
        g_hash_table_insert(counts, g_memdup2(&named, sizeof named), GUINT_TO_POINTER(count));
        vec_push(addresses, mix(named, count));
    }
    return addresses;
}

Subtrees subtrees_take(const OpenScene *scene, const Numbers *tops) {
    g_autoptr(Rewriter) rewriter = rewriter_open(open_scene_document(scene)->syntax);
    Subtrees subtrees = {0};
    VEC_EACH (*tops, top) {
        SCOPED_VEC Addresses addresses = addresses_under(scene, *top);
        for (uint32_t i = 0; i < addresses.count; i++) {
            vec_push(subtrees.nodes,
                     (CopiedNode){subtrees.fragments.count, *top + i, addresses.items[i]});
        }
        vec_push(subtrees.fragments, fragment_take(rewriter, open_scene_node(scene, *top)->source));
    }
    return subtrees;
}

void subtrees_free(Subtrees *subtrees) {
    vec_free_with(subtrees->fragments, fragment_free);
    vec_free(subtrees->nodes);
}

static int compare_riders(const void *a, const void *b) {
    return COMPARE(((const CopiedNode *)a)->number, ((const CopiedNode *)b)->number);
}

uint32_t subtrees_find(const Subtrees *subtrees, uint32_t number) {
    uint32_t at = vec_lower_bound(subtrees->nodes, &(CopiedNode){.number = number}, compare_riders);
    return at < subtrees->nodes.count && subtrees->nodes.items[at].number == number ? at : NO_NODE;
}

Numbers subtrees_locate(const Subtrees *subtrees, const OpenScene *scene, const Numbers *tops) {
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (uint32_t i = 0; i < tops->count; i++) {
        SCOPED_VEC Addresses addresses = addresses_under(scene, tops->items[i]);
        for (uint32_t at = 0; at < addresses.count; at++) {
            guint64 key = mix(addresses.items[at], i);
            g_hash_table_insert(found, g_memdup2(&key, sizeof key),
                                GUINT_TO_POINTER(tops->items[i] + at + 1));
        }
    }
    Numbers numbers = {0};
    VEC_EACH (subtrees->nodes, copied) {
        guint64 key = mix(copied->address, copied->fragment);
        vec_push(numbers, GPOINTER_TO_UINT(g_hash_table_lookup(found, &key)) - 1);
    }
    return numbers;
}

bool subtrees_put(const Subtrees *subtrees, OpenScene *scene, Insertion *spots, Inserted *inserted,
                  Problems *problems) {
    g_autoptr(GPtrArray) converted = g_ptr_array_new_with_free_func((GDestroyNotify)fragment_free);
    Language language = open_scene_document(scene)->syntax->language;
    for (uint32_t i = 0; i < subtrees->fragments.count; i++) {
        Fragment *fragment = subtrees->fragments.items[i];
        if ((fragment->language == LANGUAGE_XML) != (language == LANGUAGE_XML)) {
            fragment = open_scene_convert(scene, fragment, language, problems);
            g_ptr_array_add(converted, fragment);
        }
        if (!fragment) {
            return false;
        }
        spots[i].fragment = fragment;
    }
    vec_resize(inserted->renumbered, scene->rows.count);
    bool ok = document_insert(scene->document, spots, subtrees->fragments.count,
                              inserted->renumbered.items, problems);
    open_scene_index(scene);
    if (ok) {
        for (uint32_t i = 0; i < subtrees->fragments.count; i++) {
            vec_push(inserted->tops, spots[i].added);
        }
        inserted->nodes = subtrees_locate(subtrees, scene, &inserted->tops);
        open_scene_select(scene, inserted->tops.items, inserted->tops.count);
        open_scene_notify(scene, SCENE_TREE | SCENE_SELECTION);
    }
    return ok;
}

// The numbers that nodes will have without these.
static Numbers numbers_without(const OpenScene *scene, const Numbers *leaving) {
    Numbers numbers = {0};
    uint32_t next = 0, kept = 0, gone_until = 0;
    for (uint32_t node = 0; node < scene->rows.count; node++) {
        if (leaving && next < leaving->count && leaving->items[next] == node) {
            gone_until = open_scene_row(scene, leaving->items[next++])->end;
        }
        vec_push(numbers, node < gone_until ? NO_NODE : kept++);
    }
    return numbers;
}

bool subtrees_put_instead(const Subtrees *subtrees, OpenScene *scene, const Numbers *leaving,
                          uint32_t parent, uint32_t before, Inserted *inserted,
                          Problems *problems) {
    Numbers numbers = numbers_without(scene, leaving);
    g_assert(parent < numbers.count && numbers.items);
    Insertion spot = {.parent = numbers.items[parent]};
    for (uint32_t child = parent + 1; child < MIN(before, open_scene_row(scene, parent)->end);
         child = open_scene_row(scene, child)->end) {
        spot.place += numbers.items[child] != NO_NODE;
    }
    g_autofree Insertion *spots = g_new0(Insertion, subtrees->fragments.count + 1);
    for (uint32_t i = 0; i < subtrees->fragments.count; i++) {
        spots[i] = spot;
    }
    bool ok = true;
    if (leaving) {
        ok = document_remove(scene->document, leaving->items, leaving->count, true, problems);
        open_scene_index(scene);
    }
    ok = ok && subtrees_put(subtrees, scene, spots, inserted, problems);
    VEC_EACH (numbers, number) {
        *number = ok && *number != NO_NODE ? inserted->renumbered.items[*number] : NO_NODE;
    }
    vec_free(inserted->renumbered);
    inserted->renumbered = numbers;
    return ok;
}

void inserted_free(Inserted *inserted) {
    vec_free(inserted->tops);
    vec_free(inserted->nodes);
    vec_free(inserted->renumbered);
}
