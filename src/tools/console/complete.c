// Tab completion. A command's usage says what each of its words can be.
#include "tools/console/console_parts.h"

#include "runtime/world/node.h"
#include "tools/project/files.h"
#include "tools/scene/doors.h"

#include <string.h>

static void edits_list_doors(Console *console, const char *scene, GPtrArray *names) {
    SCOPED_PROBLEMS ignored = {0};
    const Blueprint *found =
        scene_index_scene(console->live->scene_index, scene, world->scene, false, &ignored);
    for (uint32_t i = 0; found && i < found->nodes.count; i++) {
        const BlueprintNode *node = &found->nodes.items[i];
        if (doors_is_door(node)) {
            g_ptr_array_add(names, g_strdup(node->name ? node->name : node->kind));
        }
    }
}

static void add_commands(const Console *console, GPtrArray *all) {
    SCOPED_VEC Commands commands = commands_list(console);
    VEC_EACH (commands, command) {
        g_ptr_array_add(all, g_strdup(command->name));
    }
}

static void add_files(const Console *console, bool components, const char *suffix, GPtrArray *all) {
    scene_index_look_again(console->live->scene_index);
    SCOPED_VEC SceneFiles files = scene_index_files(console->live->scene_index, components);
    VEC_EACH (files, file) {
        g_ptr_array_add(all, g_strconcat(file->name, suffix, NULL));
    }
}

static void add_types(bool with_scripts, GPtrArray *all) {
    VEC_EACH (types_current()->ordered, type) {
        if (with_scripts || !(*type)->is_script) {
            g_ptr_array_add(all, g_strdup((*type)->name));
        }
    }
}

static void add_nodes(const char *kind, GPtrArray *all) {
    for (NodeIndex each = world->root; each; each = node_after(each, 0)) {
        if (lt_node_as_named(node_at(each), kind)) {
            g_ptr_array_add(all, g_strdup(lt_node_name(node_at(each))));
        }
    }
}

static void add_far_doors(Console *console, const char *word, GPtrArray *all) {
    const char *colon = strchr(word, ':');
    if (!colon) {
        add_files(console, false, ":", all);
        return;
    }
    g_autofree char *scene = g_strndup(word, (size_t)(colon - word));
    g_autoptr(GPtrArray) doors = g_ptr_array_new_with_free_func(g_free);
    edits_list_doors(console, scene, doors);
    for (guint i = 0; i < doors->len; i++) {
        g_ptr_array_add(all, g_strconcat(scene, ":", doors->pdata[i], NULL));
    }
}

static void add_for_parameter(Console *console, const char *name, const char *word,
                              GPtrArray *all) {
    if (name[0] == '-') {
        g_ptr_array_add(all, g_strdup(name));
    } else if (strcmp(name, "COMMAND") == 0) {
        add_commands(console, all);
    } else if (strcmp(name, "SCENE") == 0) {
        add_files(console, false, "", all);
    } else if (strcmp(name, "SCENE:DOOR") == 0) {
        add_far_doors(console, word, all);
    } else if (strcmp(name, "NODE") == 0 || strcmp(name, "NODE|EXPR") == 0 ||
               strcmp(name, "DOOR") == 0) {
        add_nodes(name[0] == 'N' ? "LtNode" : "LtDoor", all);
    } else if (strcmp(name, "TYPE") == 0) {
        add_types(false, all);
        add_files(console, true, "", all);
    }
    for (uint32_t i = 0; strcmp(name, "ACTION") == 0 && i < settings->actions.count; i++) {
        g_ptr_array_add(all, g_strdup(settings->actions.items[i].name));
    }
    for (Control key = 0; strcmp(name, "KEY") == 0 && key < CONTROL_MOUSE; key++) {
        if (control_name(key)) {
            g_ptr_array_add(all, g_strdup(control_name(key)));
        }
    }
}

// Gives a group of the pattern's match, and sets `*start` to where its last group starts.
static char *match(const char *pattern, const char *line, const char **start) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;
    int at = 0;
    if (!g_regex_match(regex, line, 0, &found) || !g_match_info_fetch_pos(found, 2, &at, NULL)) {
        return NULL;
    }
    *start = line + at;
    return g_match_info_fetch(found, 1);
}

// Only node(), nodes() and player() are called to see what a line leads to.
static const char *add_for_js(Console *console, const char *line, GPtrArray *all) {
    const char *start = line + strlen(line);
    g_autofree char *finder = match("\\b(nodes?)\\([\"']([^\"']*)$", line, &start);
    g_autofree char *object =
        finder
            ? NULL
            : match("((?:\\b(?:nodes?|player)\\([^()]*\\)|[\\w$]+)(?:\\.[\\w$]+|\\[[^][()=]*\\])*)"
                    "\\.([\\w$]*)$",
                    line, &start);
    if (!finder && !object) {
        g_free(match("()([\\w$]*)$", line, &start));
    }
    if (finder) {
        strcmp(finder, "node") == 0 ? add_nodes("LtNode", all) : add_types(true, all);
    } else {
        js_list_properties(console->js, object ? object : "this", all);
    }
    return start;
}

static const char *end_of_word(const char *word) {
    const char *closing = *word == '"' ? strchrnul(word + 1, '"') : word;
    return strchrnul(closing, ' ');
}

// Gives the start of the word that is being completed.
static const char *add_candidates(Console *console, const char *line, GPtrArray *all) {
    line += strspn(line, " ");
    Command command;
    if (!strchr(line, ' ') || !command_find(console, line, &command)) {
        const char *start = add_for_js(console, line, all);
        if (start == line) {
            g_ptr_array_set_size(all, *line ? (int)all->len : 0);
            add_commands(console, all);
        }
        return start;
    }
    g_auto(GStrv) parameters = g_strsplit(command.usage, " ", -1);
    const char *word = line;
    for (char **each = parameters; *each; each += !strstr(*each, "...")) {
        g_autofree char *name = g_strstrip(g_strdelimit(g_strdup(*each), "[].", ' '));
        word = end_of_word(word);
        word += strspn(word, " ");
        if (strcmp(name, "LINE") == 0 || strcmp(name, "EXPR") == 0 ||
            (g_str_has_suffix(name, "EXPR") && strchr(word, '('))) {
            return (name[0] == 'L' ? add_candidates : add_for_js)(console, word, all);
        }
        if (!*end_of_word(word)) {
            add_for_parameter(console, name, word, all);
            break;
        }
    }
    for (guint i = 0; i < all->len; i++) {
        g_autofree char *bare = all->pdata[i];
        all->pdata[i] =
            strchr(bare, ' ') || *word == '"' ? g_strdup_printf("\"%s\"", bare) : g_strdup(bare);
    }
    return word;
}

GPtrArray *console_complete(Console *console, const char *line, size_t *start) {
    g_autoptr(GPtrArray) all = g_ptr_array_new_with_free_func(g_free);
    const char *word = add_candidates(console, line, all);
    *start = (size_t)(word - line);
    g_ptr_array_sort(all, files_compare);
    GPtrArray *found = g_ptr_array_new_with_free_func(g_free);
    for (int any_case = 0; any_case < 2 && !found->len; any_case++) {
        for (guint i = 0; i < all->len; i++) {
            const char *each = all->pdata[i], *bare = each + (*each == '"' && *word != '"');
            bool fits = (any_case ? g_ascii_strncasecmp : strncmp)(bare, word, strlen(word)) == 0;
            if (fits && (i == 0 || strcmp(each, all->pdata[i - 1]) != 0)) {
                g_ptr_array_add(found, g_strdup(each));
            }
        }
    }
    return found;
}
