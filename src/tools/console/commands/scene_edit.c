// Opening, checking and saving the scene files that commands edit; undo and redo.
#include "tools/console/commands/scene_edit.h"

#include "tools/project/listing.h"
#include "tools/project/unsaved.h"
#include "tools/scene/open/open_scene.h"

#include <string.h>

void edits_undo_all(Console *console) {
    Problems problems = {0};
    while (console->undo.done && transaction_undo_or_redo(console->live->project->folder,
                                                          &console->undo, false, &problems)) {
    }
    problems_report(&problems);
}

// Fails with the errors' messages. Their lines are left out, as the text that they count in was
// never saved.
static bool fail_with(Console *console, const char *head, bool with_files, Problems *problems) {
    g_autoptr(GString) text = g_string_new(head);
    VEC_EACH (problems->list, problem) {
        if (problem->is_error) {
            const char *file = with_files ? problem->place.file : NULL;
            g_string_append_printf(text, "%s%s%s%s", text->len > strlen(head) ? "\n" : "",
                                   file ? file : "", file ? ": " : "", problem->message);
        }
    }
    console_fail(console, "%s", text->str);
    problems_free(problems);
    return false;
}

static bool open_for_edit(Console *console, Transaction *transaction, const char *name,
                          const Blueprint *from, bool is_running, EditedScene *scene) {
    LiveHost *live = console->live;
    Problems problems = {0};
    DocumentRole role = {.flat_kind = live->project->root_kind};
    const Blueprint *known = scene_index_scene(live->scene_index, name, from, false, &problems);
    if (known && unsaved_has(known->file)) {
        console_fail(console, "the scene '%s' has unsaved edits in the editor; save them first",
                     known->name);
        return false;
    }
    g_autoptr(GBytes) blank =
        known ? scene_index_blank_scene(live->scene_index, known->file) : NULL;
    *scene = (EditedScene){.is_new = blank != NULL};
    if (known) {
        scene->document =
            blank ? transaction_open_new(transaction, known->file, blank, role, &problems)
                  : transaction_open(transaction, known->file, role, &problems);
    }
    // Asking again after reading means that a blueprint newer than the document fails the save.
    if (known && scene->document) {
        g_free(is_running ? live_host_refresh_files(live) : NULL);
        scene->blueprint =
            scene_index_scene(live->scene_index, known->file, from, false, &problems);
    }
    if (!scene->blueprint) {
        g_autofree char *text = problems_take_text(&problems);
        const char *missing = "error: there is ";
        if (g_str_has_prefix(text, missing)) {
            console_fail(console, "%s", text + strlen(missing));
        } else {
            console_fail(console, "the scene '%s' has errors already; mend them first:\n%s",
                         is_running ? from->name : name, text);
        }
    }
    problems_free(&problems);
    return scene->blueprint != NULL;
}

bool scene_open(Console *console, Transaction *transaction, const char *name, const Blueprint *from,
                EditedScene *scene) {
    return open_for_edit(console, transaction, name, from, false, scene);
}

bool scene_open_running(Console *console, Transaction *transaction, EditedScene *scene) {
    return open_for_edit(console, transaction, world->scene->file, world->scene, true, scene);
}

// A node's own children come after those of its component, so they are counted from the end.
const DocNode *scene_written(const EditedScene *scene, const BlueprintNode *node) {
    const BlueprintNode *nodes = scene->blueprint->nodes.items;
    if (node == nodes) {
        return &scene->document->root;
    }
    const DocNode *parent = scene_written(scene, &nodes[node->parent]);
    uint32_t from_end = 0;
    for (const BlueprintNode *each = node; each < nodes + scene->blueprint->nodes.count; each++) {
        from_end += each->parent == node->parent;
    }
    return parent && from_end <= parent->children.count
               ? &parent->children.items[parent->children.count - from_end]
               : NULL;
}

bool scene_edit(Console *console, const EditedScene *scene, const BlueprintNode *node, Edit edit) {
    const DocNode *written = scene_written(scene, node);
    if (!written && listing_is_model(node->place.file)) {
        console_fail(console,
                     "'%s' is the scene's model, which its data file does not hold; edit %s",
                     node->name, node->place.file);
        return false;
    }
    if (!written) {
        console_fail(console,
                     "'%s' is inside a component or a map, of which a scene can change only the "
                     "top node; edit %s",
                     node->name ? node->name : node->kind, node->place.file);
        return false;
    }
    Problems problems = {0};
    edit.node = document_number(scene->document, written);
    bool renames = edit.action == EDIT_SET && edit.count == 1 && edit.values->field == &key_name;
    return (renames ? open_scene_rename_in(console->live->project, scene->document, edit.node,
                                           edit.values->value.text, &problems)
                    : document_edit(scene->document, &edit, NULL, &problems)) ||
           fail_with(console, "nothing was changed: ", false, &problems);
}

static void refresh(Console *console) {
    g_autofree char *fault = live_host_refresh_files(console->live);
    if (fault) {
        console_say(console, "%s", fault);
    }
}

bool scene_save(Console *console, const Transaction *transaction, const char *label) {
    Problems problems = {0};
    const Document *document = NULL;
    g_autoptr(GPtrArray) made = g_ptr_array_new();
    for (uint32_t i = 0; !problems.errors && (document = transaction_edited(transaction, i)); i++) {
        if (!file_stamp(document->syntax->file)) {
            g_ptr_array_add(made, (char *)document->syntax->file);
        }
        blueprint_free(
            scene_index_compile_document(console->live->scene_index, document, &problems));
    }
    if (problems.errors) {
        return fail_with(console, "nothing was changed, as the scene would have errors: ", false,
                         &problems);
    }
    problems_free(&problems);
    if (!transaction_commit(transaction, console->live->project->folder, &console->undo, label,
                            &problems)) {
        return fail_with(console, "nothing was changed: ", true, &problems);
    }
    for (guint i = 0; i < made->len; i++) {
        console_say(console, "made %s", project_relative(console->live->project, made->pdata[i]));
    }
    refresh(console);
    return true;
}

static void travel(Console *console, bool redo) {
    Problems problems = {0};
    const char *label =
        transaction_undo_or_redo(console->live->project->folder, &console->undo, redo, &problems);
    if (label) {
        console_say(console, "%s `%s`", redo ? "redid" : "undid", label);
        refresh(console);
    } else {
        fail_with(console, "", true, &problems);
    }
}

void command_undo(Console *console, const char *const *words G_GNUC_UNUSED) {
    travel(console, false);
}

void command_redo(Console *console, const char *const *words G_GNUC_UNUSED) {
    travel(console, true);
}
