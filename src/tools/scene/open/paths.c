// Names, and the paths that refs are written as. The rules are those of compile_refs.c.
#include "tools/scene/open/open_scene_parts.h"

#include <string.h>

static const Destination nowhere = {NO_NODE, ""};

static int compare_entries(const void *left, const void *right) {
    const NameEntry *a = left, *b = right;
    return COMPARE((uintptr_t)a->name, (uintptr_t)b->name) ?: COMPARE(a->parent, b->parent);
}

// Counts up to 2 the children of `parent` with an interned name, or for NO_NODE all such nodes.
static uint32_t find_named(const OpenScene *scene, uint32_t parent, const char *name,
                           uint32_t *node) {
    NameEntries *names = (NameEntries *)&scene->names;
    if (!names->count) {
        for (uint32_t i = 0; i < scene->rows.count; i++) {
            vec_push(*names,
                     (NameEntry){open_scene_name(scene, i), open_scene_parent(scene, i), i});
        }
        vec_sort(*names, compare_entries);
    }
    NameEntry key = {name, parent == NO_NODE ? 0 : parent, 0};
    uint32_t count = 0;
    for (uint32_t at = vec_lower_bound(*names, &key, compare_entries);
         count < 2 && at < names->count && names->items[at].name == name &&
         (parent == NO_NODE || names->items[at].parent == parent);
         at++, count++) {
        *node = names->items[at].node;
    }
    return count;
}

uint32_t open_scene_count_named(const OpenScene *scene, uint32_t parent, const char *name) {
    return find_named(scene, parent, text_intern(name), &(uint32_t){0});
}

static bool component_has_child(const OpenScene *scene, uint32_t node, const char *name) {
    for (const Component *each = open_scene_row(scene, node)->component; each && each->document;
         each = each->inner) {
        if (vec_find(each->document->root.children, child,
                     open_scene_describe((OpenScene *)scene, child).name == name)) {
            return true;
        }
    }
    return false;
}

// Takes the first name of `path`. Gives how many nodes answer to it.
static uint32_t step(const OpenScene *scene, uint32_t from, const char *path, Destination *to) {
    size_t length = strcspn(path, "/");
    const char *name = lt_intern("%.*s", (int)length, path);
    *to = (Destination){from, ""};
    if (from != NO_NODE && strcmp(name, "..") == 0) {
        to->node = open_scene_parent(scene, from);
        return to->node != NO_NODE;
    }
    if (from != NO_NODE && (!*name || strcmp(name, ".") == 0)) {
        return 1;
    }
    uint32_t count = find_named(scene, from, name, &to->node);
    if (from != NO_NODE && component_has_child(scene, from, name)) {
        *to = (Destination){from, text_intern(path)};
        count++;
    }
    return count;
}

Destination open_scene_follow(const OpenScene *scene, uint32_t from, const char *path) {
    if (from >= scene->rows.count || !path || !*path) {
        return nowhere;
    }
    Destination to = nowhere;
    uint32_t count = step(scene, *path == '/' ? 0 : from, path, &to);
    count = count || !from ? count : step(scene, open_scene_parent(scene, from), path, &to);
    count = count ? count : step(scene, NO_NODE, path, &to);
    while (count == 1 && !*to.rest && (path = strchr(path, '/'))) {
        uint32_t reached = to.node;
        count = step(scene, reached, ++path, &to);
        if (!count && *path != '.') { // Such as an object of a map, which no file here lists.
            return (Destination){reached, text_intern(path)};
        }
    }
    return count == 1 ? to : nowhere;
}

uint32_t open_scene_resolve(const OpenScene *scene, uint32_t from, const char *path) {
    Destination to = open_scene_follow(scene, from, path);
    return *to.rest ? NO_NODE : to.node;
}

static const char *joined(const char *start, const char *rest) {
    return *rest ? lt_intern("%s/%s", start, rest) : text_intern(start);
}

bool open_scene_leads_to(const OpenScene *scene, uint32_t from, const char *path, Destination to) {
    Destination found = open_scene_follow(scene, from, path);
    return found.node == to.node && g_str_equal(found.rest, to.rest);
}

// The shortest end of the whole path that will do; or else the way up and down again.
const char *open_scene_path_for(const OpenScene *scene, uint32_t from, Destination to) {
    const char *path = to.rest, *relative = NULL;
    for (uint32_t at = to.node;; at = open_scene_parent(scene, at)) {
        if (!relative && at <= from && from < open_scene_row(scene, at)->end) {
            relative = from == at ? joined(".", path) : path;
            for (uint32_t up = from; up != at; up = open_scene_parent(scene, up)) {
                relative = joined("..", relative);
            }
        }
        if (!at) {
            break;
        }
        path = joined(open_scene_name(scene, at), path);
        if (open_scene_leads_to(scene, from, path, to)) {
            return path;
        }
    }
    path = lt_intern("/%s", path);
    return relative && !open_scene_leads_to(scene, from, path, to) &&
                   open_scene_leads_to(scene, from, relative, to)
               ? relative
               : path;
}

const char *open_scene_path_to(const OpenScene *scene, uint32_t from, uint32_t to) {
    return from < scene->rows.count && to < scene->rows.count
               ? open_scene_path_for(scene, from, (Destination){to, ""})
               : "";
}

const char *open_scene_unused_name(const OpenScene *scene, uint32_t parent, const char *wanted,
                                   GHashTable *taken) {
    int length = (int)strlen(wanted);
    while (length > 1 && g_ascii_isdigit(wanted[length - 1])) {
        length--;
    }
    // `taken` also says how far the counting got, under a key that is no node's name.
    const char *name = text_intern(wanted), *counter = lt_intern("%.*s/%u", length, wanted, parent);
    int number = taken ? GPOINTER_TO_INT(g_hash_table_lookup(taken, counter)) : 0;
    while (open_scene_count_named(scene, parent, name) ||
           (taken && g_hash_table_contains(taken, name)) ||
           (parent != NO_NODE && component_has_child(scene, parent, name))) {
        number = MAX(number, 1) + 1;
        name = lt_intern("%.*s%d", length, wanted, number);
    }
    if (taken) {
        g_hash_table_add(taken, (char *)name);
        g_hash_table_insert(taken, (char *)counter, GINT_TO_POINTER(number));
    }
    return name;
}
