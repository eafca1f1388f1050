// Files give their nodes no ids. So a node is known by a name that no other has; or else by saying
// just what a sibling said before; or else by standing where one most like it has gone; or else by
// saying just what a node said that has gone from elsewhere.
#include "tools/live/reload/blueprint_match.h"

#include <glib.h>
#include <string.h>

enum { FARTHEST = 32 }; // Siblings that an edited node is compared with.

typedef struct {
    const BlueprintNode *nodes;
    uint32_t *first, *next; // Child, and sibling. 0 ends them.
    guint *digests;         // Of each node with all that is under it.
} Family;

typedef struct {
    Family old, now;
    uint32_t *match; // By new position.
    bool *is_taken;  // By old position.
} Matching;

typedef VEC(uint32_t) Positions;

static bool values_agree(const Value *a, const Value *b) {
    if (a->kind != b->kind || a->kind == VALUE_NODE || a->kind == VALUE_NONE) {
        return a->kind == b->kind;
    }
    if (a->kind != VALUE_LIST) {
        size_t size = a->kind == VALUE_BOOL     ? sizeof a->boolean
                      : a->kind == VALUE_COLOR  ? sizeof a->color
                      : a->kind == VALUE_VECTOR ? sizeof a->parts
                                                : sizeof a->integer;
        return memcmp(&a->integer, &b->integer, size) == 0;
    }
    bool agree = a->count == b->count;
    for (uint32_t i = 0; agree && i < a->count; i++) {
        agree = values_agree(&a->items[i], &b->items[i]);
    }
    return agree;
}

#define SAME_NAMES(a, b)                                                                           \
    ((a).count == (b).count &&                                                                     \
     (!(a).count || memcmp((a).items, (b).items, (a).count * sizeof *(a).items) == 0))

bool blueprint_nodes_agree(const BlueprintNode *a, const BlueprintNode *b) {
    bool agree = a->kind == b->kind && a->name == b->name && SAME_NAMES(a->groups, b->groups) &&
                 SAME_NAMES(a->scripts, b->scripts) && a->settings.count == b->settings.count;
    for (uint32_t i = 0; agree && i < a->settings.count; i++) {
        const Setting *one = &a->settings.items[i], *other = &b->settings.items[i];
        agree = one->script == other->script && one->field == other->field &&
                values_agree(&one->value, &other->value);
    }
    return agree;
}

static guint hash_content(const BlueprintNode *node) {
    guint hash = g_direct_hash(node->kind) * 31 + g_direct_hash(node->name);
    VEC_EACH (node->settings, setting) {
        ValueKind kind = setting->value.kind;
        bool is_plain = kind >= VALUE_INTEGER && kind <= VALUE_VECTOR;
        uint64_t bits = is_plain ? (uint64_t)setting->value.integer : 0;
        hash = hash * 31 + (guint)((bits ^ bits >> 32) * 0x9e3779b97f4a7c15 >> 32) +
               (guint)(bits >> 32);
    }
    return hash;
}

static void pair(Matching *matching, uint32_t now, uint32_t old) {
    matching->match[now] = old;
    matching->is_taken[old] = true;
}

// Name to position, or to 0 where two share it.
static GHashTable *index_names(const Blueprint *blueprint) {
    GHashTable *names = g_hash_table_new(NULL, NULL);
    for (uint32_t i = 1; i < blueprint->nodes.count; i++) {
        char *name = (char *)blueprint->nodes.items[i].name;
        if (name) {
            g_hash_table_insert(names, name,
                                GUINT_TO_POINTER(g_hash_table_contains(names, name) ? 0 : i));
        }
    }
    return names;
}

static void match_names(Matching *matching, const Blueprint *old, const Blueprint *now) {
    g_autoptr(GHashTable) before = index_names(old), after = index_names(now);
    for (uint32_t i = 1; i < now->nodes.count; i++) {
        const BlueprintNode *node = &now->nodes.items[i];
        uint32_t was = GPOINTER_TO_UINT(g_hash_table_lookup(before, node->name));
        if (was && g_hash_table_lookup(after, node->name) &&
            old->nodes.items[was].kind == node->kind) {
            pair(matching, i, was);
        }
    }
}

static Family family_of(const Blueprint *blueprint) {
    uint32_t count = blueprint->nodes.count;
    Family family = {blueprint->nodes.items, g_new0(uint32_t, count), g_new0(uint32_t, count),
                     g_new0(guint, count)};
    for (uint32_t i = count; i-- > 1;) {
        uint32_t parent = family.nodes[i].parent;
        family.next[i] = family.first[parent];
        family.first[parent] = i;
        family.digests[i] += hash_content(&family.nodes[i]);
        family.digests[parent] = (family.digests[parent] + family.digests[i]) * 0x9e3779b1;
    }
    return family;
}

static void family_free(Family *family) {
    g_free(family->first);
    g_free(family->next);
    g_free(family->digests);
}

static Positions children_of(const Family *family, uint32_t parent) {
    Positions children = {0};
    for (uint32_t child = family->first[parent]; child; child = family->next[child]) {
        vec_push(children, child);
    }
    return children;
}

static bool pair_if_same(Matching *matching, uint32_t now, uint32_t old) {
    bool same = matching->match[now] == NO_MATCH && !matching->is_taken[old] &&
                blueprint_nodes_agree(&matching->old.nodes[old], &matching->now.nodes[now]);
    if (same) {
        pair(matching, now, old);
    }
    return same;
}

static void *key_of(const Family *family, uint32_t i, bool with_children) {
    return GUINT_TO_POINTER(with_children ? family->digests[i] : hash_content(&family->nodes[i]));
}

static void match_unchanged(Matching *matching, Positions olds, Positions nows,
                            bool with_children) {
    g_autoptr(GHashTable) alike =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_queue_free);
    VEC_EACH (olds, old) {
        if (!matching->is_taken[*old]) {
            void *key = key_of(&matching->old, *old, with_children);
            if (!g_hash_table_contains(alike, key)) {
                g_hash_table_insert(alike, key, g_queue_new());
            }
            g_queue_push_tail(g_hash_table_lookup(alike, key), GUINT_TO_POINTER(*old));
        }
    }
    VEC_EACH (nows, now) {
        GQueue *queue =
            matching->match[*now] == NO_MATCH
                ? g_hash_table_lookup(alike, key_of(&matching->now, *now, with_children))
                : NULL;
        for (GList *each = queue ? queue->head : NULL; each; each = each->next) {
            if (pair_if_same(matching, *now, GPOINTER_TO_UINT(each->data))) {
                g_queue_delete_link(queue, each);
                break;
            }
        }
    }
}

// Zero if one cannot be an edit of the other. With another name and other values it is a new node.
static int likeness(const BlueprintNode *a, const BlueprintNode *b) {
    BlueprintNode renamed = *a;
    renamed.name = b->name;
    if (a->kind != b->kind ||
        (a->name && b->name && a->name != b->name && !blueprint_nodes_agree(&renamed, b))) {
        return 0;
    }
    int score = 1 + (a->name == b->name) + SAME_NAMES(a->scripts, b->scripts);
    VEC_EACH (a->settings, one) {
        VEC_EACH (b->settings, other) {
            if (one->script != other->script || one->field != other->field) {
                continue;
            }
            bool are_vectors = one->value.kind == VALUE_VECTOR && other->value.kind == VALUE_VECTOR;
            score += values_agree(&one->value, &other->value)
                         ? 2
                         : are_vectors && (one->value.parts[0] == other->value.parts[0] ||
                                           one->value.parts[1] == other->value.parts[1]);
        }
    }
    return score;
}

static bool has_better_heir(const Matching *matching, uint32_t old, uint32_t now, int score) {
    const Family *family = &matching->now;
    now = family->next[now];
    for (int far = 0; now && matching->match[now] == NO_MATCH && far < FARTHEST; far++) {
        if (likeness(&matching->old.nodes[old], &family->nodes[now]) > score) {
            return true;
        }
        now = family->next[now];
    }
    return false;
}

static void match_edited(Matching *matching, uint32_t old_parent, Positions nows) {
    const Family *family = &matching->old;
    uint32_t gap = family->first[old_parent];
    VEC_EACH (nows, now) {
        uint32_t best = 0;
        int best_score = 0;
        for (uint32_t each = gap, far = 0; matching->match[*now] == NO_MATCH && each &&
                                           !matching->is_taken[each] && far < FARTHEST;
             each = family->next[each], far++) {
            int score = likeness(&family->nodes[each], &matching->now.nodes[*now]);
            best = score > best_score ? each : best;
            best_score = MAX(score, best_score);
        }
        if (best && !has_better_heir(matching, best, *now, best_score)) {
            pair(matching, *now, best);
        }
        uint32_t was = matching->match[*now];
        gap = was != NO_MATCH && family->nodes[was].parent == old_parent ? family->next[was] : gap;
    }
}

static void match_children(Matching *matching, uint32_t count) {
    for (uint32_t parent = 0; parent < count; parent++) {
        uint32_t was = matching->match[parent];
        if (was == NO_MATCH || !matching->old.first[was] || !matching->now.first[parent]) {
            continue;
        }
        SCOPED_VEC Positions olds = children_of(&matching->old, was);
        SCOPED_VEC Positions nows = children_of(&matching->now, parent);
        // Twins keep their places.
        for (uint32_t i = 0; olds.count == nows.count && i < nows.count; i++) {
            if (matching->old.digests[olds.items[i]] == matching->now.digests[nows.items[i]]) {
                pair_if_same(matching, nows.items[i], olds.items[i]);
            }
        }
        match_unchanged(matching, olds, nows, true);
        match_unchanged(matching, olds, nows, false);
        match_edited(matching, was, nows);
    }
}

// What went with its parent has not moved: one lamp's shade is not given to another.
static void match_moved(Matching *matching, uint32_t old_count, uint32_t now_count) {
    Positions olds = {0}, nows = {0};
    for (uint32_t i = 1; i < old_count; i++) {
        if (!matching->is_taken[i] && matching->is_taken[matching->old.nodes[i].parent]) {
            vec_push(olds, i);
        }
    }
    for (uint32_t i = 1; olds.count && i < now_count; i++) {
        vec_push(nows, i);
    }
    if (olds.count) {
        match_unchanged(matching, olds, nows, true);
        match_children(matching, now_count);
    }
    vec_free(olds);
    vec_free(nows);
}

uint32_t *blueprint_match(const Blueprint *old, const Blueprint *now) {
    g_autofree bool *is_taken = g_new0(bool, old->nodes.count);
    Matching matching = {family_of(old), family_of(now), g_new(uint32_t, now->nodes.count),
                         is_taken};
    memset(matching.match, 0xff, now->nodes.count * sizeof *matching.match);
    pair(&matching, 0, 0);
    match_names(&matching, old, now);
    match_children(&matching, now->nodes.count);
    match_moved(&matching, old->nodes.count, now->nodes.count);
    family_free(&matching.old);
    family_free(&matching.now);
    return matching.match;
}
