// Files give their nodes no ids. So a node is known by a name that no other has; or else by saying
// just what a sibling said before; or else by standing where one of its kind has gone.
#include "live/blueprint_match.h"

#include <glib.h>
#include <string.h>

typedef struct {
    const Blueprint *old, *now;
    uint32_t *match; // By new position.
    bool *is_taken;  // By old position.
} Matching;

typedef struct {
    uint32_t *first, *next; // Child, and sibling. 0 ends them.
} Family;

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

static gboolean same_content(const void *a, const void *b) {
    return blueprint_nodes_agree(a, b);
}

static guint hash_content(const void *key) {
    const BlueprintNode *node = key;
    guint hash = g_direct_hash(node->kind) * 31 + g_direct_hash(node->name);
    VEC_EACH (node->settings, setting) {
        ValueKind kind = setting->value.kind;
        bool is_plain = kind >= VALUE_INTEGER && kind <= VALUE_VECTOR;
        uint64_t bits = is_plain ? (uint64_t)setting->value.integer : 0;
        hash = hash * 31 + (guint)(bits * 0x9e3779b97f4a7c15 >> 32);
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

static void match_names(Matching *matching) {
    g_autoptr(GHashTable) before = index_names(matching->old), after = index_names(matching->now);
    for (uint32_t i = 1; i < matching->now->nodes.count; i++) {
        const BlueprintNode *node = &matching->now->nodes.items[i];
        uint32_t old = GPOINTER_TO_UINT(g_hash_table_lookup(before, node->name));
        if (old && g_hash_table_lookup(after, node->name) &&
            matching->old->nodes.items[old].kind == node->kind) {
            pair(matching, i, old);
        }
    }
}

static Family family_of(const Blueprint *blueprint) {
    uint32_t count = blueprint->nodes.count;
    Family family = {g_new0(uint32_t, count), g_new0(uint32_t, count)};
    for (uint32_t i = count; i-- > 1;) {
        family.next[i] = family.first[blueprint->nodes.items[i].parent];
        family.first[blueprint->nodes.items[i].parent] = i;
    }
    return family;
}

static void match_unchanged(Matching *matching, const uint32_t *old_next, uint32_t old,
                            const uint32_t *now_next, uint32_t now) {
    g_autoptr(GHashTable) alike =
        g_hash_table_new_full(hash_content, same_content, NULL, (GDestroyNotify)g_queue_free);
    for (; old; old = old_next[old]) {
        BlueprintNode *node = &matching->old->nodes.items[old];
        if (!matching->is_taken[old] && !g_hash_table_contains(alike, node)) {
            g_hash_table_insert(alike, node, g_queue_new());
        }
        if (!matching->is_taken[old]) {
            g_queue_push_tail(g_hash_table_lookup(alike, node), GUINT_TO_POINTER(old));
        }
    }
    for (; now; now = now_next[now]) {
        GQueue *queue = g_hash_table_lookup(alike, &matching->now->nodes.items[now]);
        if (matching->match[now] == NO_MATCH && queue && queue->length) {
            pair(matching, now, GPOINTER_TO_UINT(g_queue_pop_head(queue)));
        }
    }
}

static void match_edited(Matching *matching, const uint32_t *old_next, uint32_t old,
                         const uint32_t *now_next, uint32_t now) {
    enum { FARTHEST = 64 };
    for (; now; now = now_next[now]) {
        const char *kind = matching->now->nodes.items[now].kind;
        for (uint32_t each = old, far = 0; matching->match[now] == NO_MATCH && each &&
                                           !matching->is_taken[each] && far < FARTHEST;
             each = old_next[each], far++) {
            if (matching->old->nodes.items[each].kind == kind) {
                pair(matching, now, each);
            }
        }
        old = matching->match[now] == NO_MATCH ? old : old_next[matching->match[now]];
    }
}

uint32_t *blueprint_match(const Blueprint *old, const Blueprint *now) {
    g_autofree bool *is_taken = g_new0(bool, old->nodes.count);
    Matching matching = {old, now, g_new(uint32_t, now->nodes.count), is_taken};
    memset(matching.match, 0xff, now->nodes.count * sizeof *matching.match);
    pair(&matching, 0, 0);
    match_names(&matching);
    Family before = family_of(old), after = family_of(now);
    for (uint32_t i = 0; i < now->nodes.count; i++) {
        uint32_t first = matching.match[i] == NO_MATCH ? 0 : before.first[matching.match[i]];
        if (first && after.first[i]) {
            match_unchanged(&matching, before.next, first, after.next, after.first[i]);
            match_edited(&matching, before.next, first, after.next, after.first[i]);
        }
    }
    g_free(before.first);
    g_free(before.next);
    g_free(after.first);
    g_free(after.next);
    return matching.match;
}
