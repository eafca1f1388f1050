// SJSON, and scenes and maps from their text to a game that plays.
#include "fuzz/fuzz.h"

static void check_spans(const Syntax *value, size_t size) {
    g_assert_true(value->span.start <= value->span.end && value->span.end <= size);
    if (value->kind == SYNTAX_STRING) {
        g_assert_true(g_utf8_validate(value->text, -1, NULL));
    } else if (value->kind >= SYNTAX_ARRAY) {
        SYNTAX_EACH (value, item) {
            check_spans(item, size);
        }
    }
}

void fuzz_sjson(GBytes *input) {
    Problems problems = {0};
    g_autoptr(SyntaxTree) tree = syntax_parse("input", input, LANGUAGE_SJSON, &problems);
    g_assert_true(!tree == (problems.errors > 0));
    if (tree) {
        check_spans(tree->root, g_bytes_get_size(input));
    }
    problems_free(&problems);
}

// With `tolerant`, what is good of a faulty scene is played, as the editor shows it.
static void play(const char *name, GBytes *text, bool tolerant) {
    Problems problems = {0};
    const char *path = lt_intern("%s/%s", fuzz_live->project->folder, name);
    DocumentRole role = {.flat_kind = fuzz_live->project->root_kind};
    g_autoptr(Document) document = document_parse(path, text, role, &problems);
    Blueprint *blueprint = NULL;
    if (document) {
        document->tolerates_errors = tolerant;
        blueprint = scene_index_compile_document(fuzz_live->scene_index, document, &problems);
    }
    g_assert_true(blueprint || problems.errors);
    if (blueprint) {
        live_host_begin(fuzz_live, blueprint);
        fuzz_play(2);
        fuzz_restart();
        blueprint_free(blueprint);
    }
    g_free(problems_take_text(&problems));
}

void fuzz_scene_xml(GBytes *input) {
    play("input.xml", input, g_bytes_get_size(input) % 2);
}

void fuzz_scene_toml(GBytes *input) {
    play("input.toml", input, g_bytes_get_size(input) % 2);
}

void fuzz_scene_sjson(GBytes *input) {
    play("input.sjson", input, g_bytes_get_size(input) % 2);
}

// An XML input with no map in it is the tileset of one.
void fuzz_map(GBytes *input) {
    static const char user[] =
        "<map orientation='orthogonal' width='2' height='1' tilewidth='16' tileheight='16'>"
        "<tileset firstgid='1' source='input.tsx'/><layer id='1' width='2' height='1'>"
        "<data encoding='csv'>1,2</data></layer></map>";
    g_autofree char *text = fuzz_text(input);
    g_autoptr(GBytes) map = g_bytes_new_static(user, sizeof user - 1);
    const char *scene = text[0] == '{'
                            ? "<scene><node kind='TileMap' map='assets/input.tmj'/></scene>"
                            : "<scene><node kind='TileMap' map='assets/input.tmx'/></scene>";
    g_autoptr(GBytes) source = g_bytes_new_static(scene, strlen(scene));
    fuzz_write("assets/input.tmj", input);
    fuzz_write("assets/input.tsx", input);
    fuzz_write("assets/input.tmx", strstr(text, "<map") ? input : map);
    play("input.xml", source, false);
}
