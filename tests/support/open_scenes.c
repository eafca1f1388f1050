#include "support/open_scenes.h"

#include <stdio.h>
#include <string.h>

Problems open_scenes_problems;

static LiveHost *live;
static GSList *scenes;

void open_scenes_load_project(const char *folder) {
    g_clear_slist(&scenes, (GDestroyNotify)open_scene_free);
    g_clear_pointer(&live, live_host_close);
    live = live_host_open(folder, false);
    assert_non_null(live);
}

int open_scenes_begin(void **state) {
    scenes_reset(state);
    open_scenes_load_project(scenes_project());
    return 0;
}

int open_scenes_end(void **state G_GNUC_UNUSED) {
    g_clear_slist(&scenes, (GDestroyNotify)open_scene_free);
    g_clear_pointer(&live, live_host_close);
    problems_free(&open_scenes_problems);
    return 0;
}

const Project *open_scenes_project(void) {
    return live->project;
}

void open_scenes_lose_code(void) {
    static const TypeTable *built_in;
    built_in = built_in ? built_in : types_build(NULL, NULL, &open_scenes_problems);
    types_use(built_in);
}

void open_scenes_regain_code(void) {
    types_use(live->library->types);
}

OpenScene *open_scenes_load_path(const char *path) {
    OpenScene *scene = open_scene_load(live->project, path, strstr(path, "/components/") != NULL,
                                       &open_scenes_problems);
    assert_done(scene != NULL);
    scenes = g_slist_prepend(scenes, scene);
    return scene;
}

OpenScene *open_scenes_load(const char *name, const char *text) {
    return open_scenes_load_path(scenes_write(name, text));
}

const char *open_scenes_text(const OpenScene *scene) {
    size_t size = 0;
    const char *bytes = g_bytes_get_data(open_scene_document(scene)->syntax->source, &size);
    return format("%.*s", (int)size, bytes ? bytes : "");
}

static const char *outline_under(const OpenScene *scene, uint32_t parent) {
    const char *text = "";
    for (uint32_t node = parent + 1; node < open_scene_count(scene); node++) {
        if (open_scene_parent(scene, node) == parent) {
            const char *inner = outline_under(scene, node);
            text = format("%s%s%s%s", text, *text ? " " : "", open_scene_name(scene, node),
                          *inner ? format("(%s)", inner) : "");
        }
    }
    return text;
}

const char *open_scenes_outline(const OpenScene *scene) {
    return outline_under(scene, 0);
}

const char *open_scenes_selected(const OpenScene *scene) {
    const char *text = "";
    VEC_EACH (*open_scene_selection(scene), node) {
        assert_true(*node < open_scene_count(scene) && open_scene_is_selected(scene, *node));
        text = format("%s%s%s", text, *text ? " " : "", open_scene_name(scene, *node));
    }
    return text;
}

const char *open_scenes_errors(const OpenScene *scene) {
    Problems problems = {0};
    scene_index_look_again(live->scene_index);
    Blueprint *blueprint =
        scene_index_compile_document(live->scene_index, open_scene_document(scene), &problems);
    g_autofree char *text = problems_take_text(&problems);
    problems_free(&problems);
    const char *errors = blueprint ? "" : format("%s\n%s", text, open_scenes_text(scene));
    g_clear_pointer(&blueprint, blueprint_free);
    return errors;
}

uint32_t open_scenes_node(const OpenScene *scene, const char *path) {
    uint32_t node = open_scene_resolve(scene, 0, path);
    if (node == NO_NODE) {
        fail_msg("there is no one node '%s' in:\n%s", path, open_scenes_text(scene));
    }
    return node;
}

void open_scenes_select(OpenScene *scene, const char *paths) {
    g_auto(GStrv) each = g_strsplit(paths, " ", -1);
    Numbers nodes = {0};
    for (char **path = each; *path; path++) {
        vec_push(nodes, open_scenes_node(scene, *path));
    }
    open_scene_select(scene, nodes.items, nodes.count);
    vec_free(nodes);
}

static const Field *field_named(const OpenScene *scene, uint32_t node, const char *name,
                                const Type **type) {
    const char *dot = g_ascii_isupper(*name) ? strchr(name, '.') : NULL;
    *type = dot ? types_find(types_current(), format("%.*s", (int)(dot - name), name))
                : open_scene_kind(scene, node);
    const Field *field = key_meaning(*type, dot ? dot + 1 : name, false).field;
    assert_non_null(field);
    return field;
}

Value open_scenes_get(const OpenScene *scene, const char *path, const char *field,
                      ValueSource *source) {
    uint32_t node = open_scenes_node(scene, path);
    const Type *type = NULL;
    const Field *found = field_named(scene, node, field, &type);
    return open_scene_value(scene, node, type, found, source);
}

bool open_scenes_set(OpenScene *scene, const char *path, const char *field, Value value) {
    uint32_t node = open_scenes_node(scene, path);
    const Type *type = NULL;
    const Field *found = field_named(scene, node, field, &type);
    return open_scene_set(scene, node, type, found, &value, &open_scenes_problems);
}

bool open_scenes_reset(OpenScene *scene, const char *path, const char *field) {
    uint32_t node = open_scenes_node(scene, path);
    const Type *type = NULL;
    const Field *found = field_named(scene, node, field, &type);
    return open_scene_reset(scene, node, type, found, &open_scenes_problems);
}

void open_scenes_check(bool ok, const char *refusal, const char *file, int line) {
    g_autofree char *text = problems_take_text(&open_scenes_problems);
    const char *said = text ? text : "";
    if (refusal ? ok || !strstr(said, refusal) : !ok || *said) {
        fprintf(stderr, "expected %s, but it %s: %s\n", refusal ? refusal : "success",
                ok ? "succeeded" : "failed", said);
        _fail(file, line);
    }
}
