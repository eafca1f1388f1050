// From a name, a path or a JavaScript expression to exactly one node.
#include "runtime/world/node.h"
#include "tools/console/commands/scene_edit.h"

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
        console_fail(console, "%d nodes are called '%s'; pick one, as in: keep nodes(\"%s\")[%d]",
                     count, path, lt_node_kind(node), count - 1);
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
