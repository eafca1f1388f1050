// From a name, a path or a JavaScript expression to exactly one node.
#include "runtime/world/node.h"
#include "tools/console/console_parts.h"

#include <string.h>

static bool has_path(const LtNode *node, char *const *names) {
    for (guint i = g_strv_length((GStrv)names); i-- > 0; node = lt_node_parent(node)) {
        if (!node || (*names[i] ? strcmp(lt_node_name(node), names[i]) != 0 : node != lt_root())) {
            return false;
        }
    }
    return true;
}

static int count_with_path(const char *path) {
    g_auto(GStrv) names = g_strsplit(path, "/", -1);
    int count = 0;
    for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
        count += !slot_at(each)->dead && has_path(node_at(each), names);
    }
    return count;
}

static void refuse_name(Console *console, const char *name) {
    Nearest nearest = {.wanted = name};
    for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
        nearest_offer(&nearest, lt_node_name(node_at(each)));
    }
    console_fail(console, "no node '%s'; %s", name, nearest_hint(&nearest, "`tree` lists them"));
}

const LtNode *node_choose(Console *console, const char *text) {
    const char *rest = text;
    g_autofree char *word = command_read_word(&rest);
    const char *path = word && (!*rest || *rest == '#') ? word : text;
    const LtNode *node = lt_node_find(NULL, path);
    int count = node ? count_with_path(path) : 0;
    if (count > 1) {
        const Type *kind = part_type(&slot_of(node)->kind);
        int place = 0;
        for (NodeIndex each = world->root; each != node->index_; each = node_after(each, 0)) {
            place += !slot_at(each)->dead && node_part(each, kind);
        }
        console_fail(console, "%d nodes are called '%s'; pick one, as in: nodes(\"%s\")[%d]", count,
                     path, kind->name, place);
        return NULL;
    }
    if (node) {
        return node;
    }
    g_auto(JsResult) result = js_look(console->js, text);
    node = lt_ref_get(result.node);
    if (!node && (!strpbrk(text, "([") || strchr("\"'", *text))) {
        refuse_name(console, path);
    } else if (!result.ok) {
        console_fail(console, "%s", result.text);
    } else if (!node) {
        console_fail(console, "%s is %.60s, which is not one node", text,
                     result.text ? result.text : "undefined");
    }
    return node;
}
