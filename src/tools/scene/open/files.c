// Opening and saving a sheet.
#include "tools/project/files.h"
#include "tools/project/listing.h"
#include "tools/scene/open/open_scene_parts.h"
#include "tools/scene/store/save.h"

#include <string.h>

static bool refuse_file(const char *path, Problems *problems, const char *message) {
    problems_error(problems, (Place){.file = text_intern(path)}, "%s", message);
    return false;
}

bool sheet_write_new_file(const Project *project, const char *path, GBytes *text,
                          Problems *problems) {
    return g_file_test(path, G_FILE_TEST_EXISTS)
               ? refuse_file(path, problems, "there is already such a file; choose another name")
               : save_files(project->folder, &(Rewrite){path, NULL, text}, 1, problems);
}

Sheet *sheet_open(const Project *project, const char *path, bool is_component, Problems *problems) {
    Problems found = {0}; // If it can be used, the preview lists them.
    Document *document =
        document_read(listing_absolute(path), sheet_role(project, is_component), &found);
    if (!document) {
        problems_move(problems, &found);
    }
    problems_free(&found);
    return document ? sheet_of(project, document) : NULL;
}

Sheet *sheet_open_unwritten(const Project *project, const char *path, GBytes *text,
                            Problems *problems) {
    Document *document =
        document_parse(listing_absolute(path), text, sheet_role(project, false), problems);
    Sheet *sheet = document ? sheet_of(project, document) : NULL;
    if (sheet) {
        sheet->is_unwritten = true;
    }
    return sheet;
}

void sheet_free(Sheet *sheet) {
    if (sheet) {
        sheet_settle(sheet);
        copies_drop(&sheet->copy);
        sheet_free_steps(sheet);
        sheet_forget_components(sheet);
        document_free(sheet->document);
        g_bytes_unref(sheet->saved);
        g_free(sheet->saved_digest);
        vec_free(sheet->rows);
        vec_free(sheet->names);
        vec_free(sheet->selection);
        g_free(sheet);
    }
}

static char *blank_xml(const Type *kind, bool is_component) {
    const Type *base = kind;
    while (base && !base->built_in) {
        base = base->base;
    }
    const char *identity = !kind          ? ""
                           : base == kind ? lt_intern(" kind=\"%s\"", kind->name)
                                          : lt_intern(" kind=\"%s\" baseKind=\"%s\"", kind->name,
                                                      base ? base->name : "Node");
    return is_component ? g_strdup_printf("<scene format=\"1\">\n  <node%s/>\n</scene>\n", identity)
                        : g_strdup_printf("<scene format=\"1\"%s>\n</scene>\n", identity);
}

GBytes *sheet_blank_text(const Project *project, const char *path, const Type *kind,
                         Problems *problems) {
    Spelling spelling = SPELLING_XML;
    if (!syntax_spelling_of(path, &spelling)) {
        refuse_file(path, problems, "this is no scene's name; end it in .xml, .toml or .sjson");
        return NULL;
    }
    bool says_kind = kind && !text_same_name(kind->name, project->component_kind);
    char *text = NULL;
    if (spelling == SPELLING_XML) {
        text = blank_xml(kind, kind != NULL);
    } else if (text_same_name(strrchr(path, '.'), ".json")) {
        text = g_strdup_printf("{\n    \"format\": 1%s\n}\n",
                               says_kind ? lt_intern(",\n    \"kind\": \"%s\"", kind->name) : "");
    } else {
        text = g_strdup_printf("format = 1\n%s",
                               says_kind ? lt_intern("kind = \"%s\"\n", kind->name) : "");
    }
    return g_bytes_new_take(text, strlen(text));
}

Sheet *sheet_create(const Project *project, const char *path, const Type *kind,
                    Problems *problems) {
    g_autoptr(GBytes) text = sheet_blank_text(project, path, kind, problems);
    return text && sheet_write_new_file(project, path, text, problems)
               ? sheet_open(project, path, kind != NULL, problems)
               : NULL;
}

// Whether saving would undo changes that were made between the kill and the recovery.
static bool is_behind(const Sheet *sheet) {
    return sheet->is_outdated && sheet_is_dirty(sheet);
}

static bool check_not_behind(const Sheet *sheet, Problems *problems) {
    return !is_behind(sheet) ||
           refuse_file(sheet->path, problems,
                       "the file is newer than the recovered work; choose which version to keep");
}

bool sheet_disk_has_changed(const Sheet *sheet) {
    g_autoptr(GBytes) disk = files_read(sheet->path, FILES_ANY_SIZE);
    return disk ? !g_bytes_equal(disk, sheet->saved) || is_behind(sheet) : !sheet->is_unwritten;
}

static void mark_saved(Sheet *sheet, GBytes *text) {
    GBytes *old = sheet->saved;
    sheet->saved = g_bytes_ref(text);
    g_bytes_unref(old);
    g_clear_pointer(&sheet->saved_digest, g_free);
    sheet->may_join = sheet->is_unwritten = sheet->is_outdated = false;
    sheet_keep_copy(sheet);
}

static bool save_to(Sheet *sheet, const char *path, bool overwrite, Problems *problems) {
    g_autoptr(GBytes) disk = files_read(path, FILES_ANY_SIZE);
    GBytes *text = sheet_finished_text(sheet);
    if (!disk) {
        return sheet_write_new_file(sheet->project, path, text, problems);
    }
    if (g_bytes_equal(disk, text)) {
        return true;
    }
    if (!overwrite && !check_not_behind(sheet, problems)) {
        return false;
    }
    if (overwrite && (!g_bytes_equal(disk, sheet->saved) || is_behind(sheet)) &&
        !copies_put_aside(sheet->project, path, disk, problems)) {
        return false;
    }
    Rewrite rewrite = {path, overwrite ? disk : sheet->saved, text};
    return save_files(sheet->project->folder, &rewrite, 1, problems);
}

bool sheet_save_together(Sheet *const *sheets, uint32_t count, Problems *problems) {
    g_autofree Rewrite *files = g_new(Rewrite, count);
    for (uint32_t i = 0; i < count; i++) {
        const Sheet *sheet = sheets[i];
        bool is_there = g_file_test(sheet->path, G_FILE_TEST_EXISTS);
        if (is_there && !check_not_behind(sheet, problems)) {
            return false;
        }
        files[i] =
            (Rewrite){sheet->path, is_there ? sheet->saved : NULL, sheet_finished_text(sheet)};
    }
    bool ok = !count || save_files(sheets[0]->project->folder, files, count, problems);
    for (uint32_t i = 0; ok && i < count; i++) {
        mark_saved(sheets[i], sheet_finished_text(sheets[i]));
    }
    for (uint32_t i = 0; ok && i < count; i++) {
        sheet_tell(sheets[i], SHEET_FILE);
    }
    return ok;
}

bool sheet_save(Sheet *sheet, bool overwrite, Problems *problems) {
    if (!save_to(sheet, sheet->path, overwrite, problems)) {
        return false;
    }
    mark_saved(sheet, sheet_finished_text(sheet));
    sheet_tell(sheet, SHEET_FILE);
    return true;
}

bool sheet_save_as(Sheet *sheet, const char *path, Problems *problems) {
    Spelling spelling = SPELLING_XML;
    if (!syntax_spelling_of(path, &spelling) || spelling != sheet_spelling(sheet)) {
        return refuse_file(
            path, problems,
            lt_intern("a file keeps its spelling; end the name in %s", strrchr(sheet->path, '.')));
    }
    if (!save_to(sheet, listing_absolute(path), true, problems)) {
        return false;
    }
    copies_drop(&sheet->copy);
    sheet->path = sheet->document->syntax->file = listing_absolute(path);
    mark_saved(sheet, sheet_finished_text(sheet));
    sheet->untold |= SHEET_FILE;
    sheet_read_again(sheet); // Its places name the file.
    return true;
}

bool sheet_take_disk(Sheet *sheet, Problems *problems) {
    g_autoptr(GBytes) disk = files_read(sheet->path, FILES_ANY_SIZE);
    if (!disk) {
        return refuse_file(sheet->path, problems,
                           "the file is missing or unreadable; save to write it again");
    }
    if (sheet->gestures.count) {
        return refuse_file(sheet->path, problems, "an edit is going on; finish it first");
    }
    sheet_begin(sheet, "Reload");
    bool ok = sheet_replace_text(sheet, disk, problems);
    if (ok) {
        mark_saved(sheet, disk);
        copies_drop(&sheet->copy);
    }
    return sheet_finish(sheet, ok);
}

bool sheet_rename_in(const Project *project, Document *document, uint32_t node, const char *name,
                     Problems *problems) {
    Sheet *sheet = sheet_of(project, document);
    sheet->is_scratch = true;
    bool ok = sheet_rename(sheet, node, name, problems);
    sheet_settle(sheet);
    sheet->document = NULL;
    sheet_free(sheet);
    return ok;
}
