#include "support/open_scenes.h"

#include <stdio.h>
#include <string.h>

Problems sheets_problems;

static Workshop *workshop;
static GSList *sheets;

void sheets_load_project(const char *folder) {
    g_clear_slist(&sheets, (GDestroyNotify)sheet_free);
    g_clear_pointer(&workshop, workshop_close);
    workshop = workshop_open(folder, false);
    assert_non_null(workshop);
}

int sheets_begin(void **state) {
    scenes_reset(state);
    sheets_load_project(scenes_project());
    return 0;
}

int sheets_end(void **state G_GNUC_UNUSED) {
    g_clear_slist(&sheets, (GDestroyNotify)sheet_free);
    g_clear_pointer(&workshop, workshop_close);
    problems_free(&sheets_problems);
    return 0;
}

const Project *sheets_project(void) {
    return workshop->project;
}

void sheets_lose_code(void) {
    static const TypeTable *built_in;
    built_in = built_in ? built_in : types_build(NULL, NULL, &sheets_problems);
    types_use(built_in);
}

void sheets_regain_code(void) {
    types_use(workshop->library->types);
}

Sheet *sheets_open_path(const char *path) {
    Sheet *sheet =
        sheet_open(workshop->project, path, strstr(path, "/components/") != NULL, &sheets_problems);
    assert_done(sheet != NULL);
    sheets = g_slist_prepend(sheets, sheet);
    return sheet;
}

Sheet *sheets_open(const char *name, const char *text) {
    return sheets_open_path(scenes_write(name, text));
}

const char *sheets_text(const Sheet *sheet) {
    size_t size = 0;
    const char *bytes = g_bytes_get_data(sheet_document(sheet)->syntax->source, &size);
    return format("%.*s", (int)size, bytes ? bytes : "");
}

static const char *outline_under(const Sheet *sheet, uint32_t parent) {
    const char *text = "";
    for (uint32_t node = parent + 1; node < sheet_count(sheet); node++) {
        if (sheet_parent(sheet, node) == parent) {
            const char *inner = outline_under(sheet, node);
            text = format("%s%s%s%s", text, *text ? " " : "", sheet_name(sheet, node),
                          *inner ? format("(%s)", inner) : "");
        }
    }
    return text;
}

const char *sheets_outline(const Sheet *sheet) {
    return outline_under(sheet, 0);
}

const char *sheets_selected(const Sheet *sheet) {
    const char *text = "";
    VEC_EACH (*sheet_selection(sheet), node) {
        assert_true(*node < sheet_count(sheet) && sheet_is_selected(sheet, *node));
        text = format("%s%s%s", text, *text ? " " : "", sheet_name(sheet, *node));
    }
    return text;
}

const char *sheets_errors(const Sheet *sheet) {
    Problems problems = {0};
    shelf_look_again(workshop->shelf);
    Blueprint *blueprint =
        shelf_compile_document(workshop->shelf, sheet_document(sheet), &problems);
    g_autofree char *text = problems_take_text(&problems);
    problems_free(&problems);
    const char *errors = blueprint ? "" : format("%s\n%s", text, sheets_text(sheet));
    g_clear_pointer(&blueprint, blueprint_free);
    return errors;
}

uint32_t sheets_node(const Sheet *sheet, const char *path) {
    uint32_t node = sheet_resolve(sheet, 0, path);
    if (node == NO_NODE) {
        fail_msg("there is no one node '%s' in:\n%s", path, sheets_text(sheet));
    }
    return node;
}

void sheets_select(Sheet *sheet, const char *paths) {
    g_auto(GStrv) each = g_strsplit(paths, " ", -1);
    Numbers nodes = {0};
    for (char **path = each; *path; path++) {
        vec_push(nodes, sheets_node(sheet, *path));
    }
    sheet_select(sheet, nodes.items, nodes.count);
    vec_free(nodes);
}

static const Field *field_named(const Sheet *sheet, uint32_t node, const char *name,
                                const Type **type) {
    const char *dot = g_ascii_isupper(*name) ? strchr(name, '.') : NULL;
    *type = dot ? types_find(types_current(), format("%.*s", (int)(dot - name), name))
                : sheet_kind(sheet, node);
    const Field *field = key_meaning(*type, dot ? dot + 1 : name, false).field;
    assert_non_null(field);
    return field;
}

Value sheets_get(const Sheet *sheet, const char *path, const char *field, ValueSource *source) {
    uint32_t node = sheets_node(sheet, path);
    const Type *type = NULL;
    const Field *found = field_named(sheet, node, field, &type);
    return sheet_value(sheet, node, type, found, source);
}

bool sheets_set(Sheet *sheet, const char *path, const char *field, Value value) {
    uint32_t node = sheets_node(sheet, path);
    const Type *type = NULL;
    const Field *found = field_named(sheet, node, field, &type);
    return sheet_set(sheet, node, type, found, &value, &sheets_problems);
}

bool sheets_reset(Sheet *sheet, const char *path, const char *field) {
    uint32_t node = sheets_node(sheet, path);
    const Type *type = NULL;
    const Field *found = field_named(sheet, node, field, &type);
    return sheet_reset(sheet, node, type, found, &sheets_problems);
}

void sheets_check(bool ok, const char *refusal, const char *file, int line) {
    g_autofree char *text = problems_take_text(&sheets_problems);
    const char *said = text ? text : "";
    if (refusal ? ok || !strstr(said, refusal) : !ok || *said) {
        fprintf(stderr, "expected %s, but it %s: %s\n", refusal ? refusal : "success",
                ok ? "succeeded" : "failed", said);
        _fail(file, line);
    }
}
