#include "editor/model/document/new_files.h"

#include "tools/project/template.h"

#include <string.h>

static const char *refuse(Problems *problems, const char *message) {
    problems_error(problems, (Place){0}, "%s", message);
    return NULL;
}

static const char *usual_folder(const Project *project, bool is_component) {
    const Folders *more = is_component ? &project->component_folders : &project->scene_folders;
    const char *usual = is_component ? "components" : "scenes";
    g_autofree char *path = project_path(project, usual);
    return more->count && !g_file_test(path, G_FILE_TEST_IS_DIR) ? more->items[0] : usual;
}

const char *new_scene_path(const Project *project, SceneIndex *scenes, bool is_component,
                           const char *folder, const char *name, const char *extension,
                           Problems *problems) {
    g_autofree char *typed = g_strstrip(g_strdup(name));
    if (!*typed || *typed == '.' || *typed == '/' || strstr(typed, "/.") ||
        g_str_has_suffix(typed, "/")) {
        return refuse(problems, "give a name, such as cave or world1/cave");
    }
    g_autofree char *relative =
        g_strconcat(folder ? folder : usual_folder(project, is_component), "/", typed,
                    syntax_language_of(typed, &(Language){0}) ? "" : extension, NULL);
    g_autofree char *path = g_canonicalize_filename(relative, project->folder);
    g_autofree char *stem = g_path_get_basename(path);
    *strrchr(stem, '.') = '\0';
    const char *taken = g_file_test(path, G_FILE_TEST_EXISTS) ? path : NULL;
    SCOPED_VEC SceneFiles files = scene_index_files(scenes, is_component);
    VEC_EACH (files, file) {
        taken = text_same_name(file->name, stem) && !file->lacks_data ? file->absolute_path : taken;
    }
    return taken ? refuse(problems, lt_intern("%s has that name already; choose another",
                                              project_relative(project, taken)))
                 : text_intern(path);
}

static char *snake_case(const char *name) {
    GString *text = g_string_new(NULL);
    for (const char *at = name; *at; at++) {
        if (at > name && g_ascii_isupper(*at) && g_ascii_islower(at[-1])) {
            g_string_append_c(text, '_');
        }
        g_string_append_c(text, g_ascii_tolower(*at));
    }
    return g_string_free(text, false);
}

static char *type_source(const char *name, const char *prefix, const Type *base) {
    g_autofree char *member = snake_case(base ? base->name : "script");
    return g_strdup_printf("#include <lathe.h>\n\n"
                           "typedef struct {\n    %s %s;\n    float speed;\n} %s;\n\n"
                           "static void %s_update(%s *self, float dt) {\n"
                           "    lt_node(self)->position.x += self->speed * dt;\n}\n\n"
                           "%s(%s,%s\n"
                           "    .defaults = {.speed = 0},\n"
                           "    .exports = {LT_FIELD(%s, speed)},\n"
                           "    .update = %s_update);\n",
                           base ? base->c_name : "LtScript", member, name, prefix, name,
                           base ? "LT_NODE_TYPE" : "LT_SCRIPT", name,
                           base ? lt_intern(" %s,", base->c_name) : "", name, prefix);
}

const char *new_type_file(const Project *project, const char *name, const Type *base,
                          Problems *problems) {
    g_autofree char *typed = g_strstrip(g_strdup(name));
    if (!g_regex_match_simple("^[A-Za-z][A-Za-z0-9_]*$", typed, 0, 0)) {
        return refuse(problems, "give a name of letters and digits, such as Spinner");
    }
    typed[0] = g_ascii_toupper(typed[0]);
    g_autofree char *prefix = snake_case(typed), *folder = project_path(project, "scripts");
    const char *path = lt_intern("%s/%s.c", folder, prefix);
    if (type_as_written(typed) || g_file_test(path, G_FILE_TEST_EXISTS)) {
        return refuse(problems, "a type or a script has that name already; choose another");
    }
    g_autofree char *source = type_source(typed, prefix, base);
    g_autoptr(GError) error = NULL;
    g_mkdir_with_parents(folder, 0777);
    return g_file_set_contents(path, source, -1, &error) ? path : refuse(problems, error->message);
}

static int empty_first(const void *first, const void *second) {
    const char *a = *(char *const *)first, *b = *(char *const *)second;
    return COMPARE(g_str_equal(b, "empty"), g_str_equal(a, "empty")) ?: strcmp(a, b);
}

GStrv new_project_templates(void) {
    GStrv names = template_names();
    qsort(names, g_strv_length(names), sizeof *names, empty_first);
    return names;
}
