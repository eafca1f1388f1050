// Random edits over every kind of the platformer, undone and redone to the exact bytes.
#include "support/open_scenes.h"

#include <stdio.h>
#include <string.h>

#define P (&open_scenes_problems)

enum { EDITS = 500 };

static GRand *dice;
static char *clipboard; // It passes from each file to the next.

static uint32_t roll(uint32_t sides) {
    return g_rand_int_range(dice, 0, (int)sides);
}

static uint32_t any_parent(const OpenScene *scene) {
    return roll(2) ? 0 : roll(open_scene_count(scene));
}

static uint32_t size_of(const OpenScene *scene, uint32_t node) {
    return document_count(open_scene_node(scene, node));
}

// Gives how many nodes they are, with those below them.
static uint32_t select_some(OpenScene *scene) {
    uint32_t nodes[3], count = 1 + roll(3), total = 0;
    for (uint32_t i = 0; i < count; i++) {
        nodes[i] = 1 + roll(open_scene_count(scene) - 1);
    }
    open_scene_select(scene, nodes, count);
    for (uint32_t node = 1; node < open_scene_count(scene);) {
        uint32_t size = open_scene_is_selected(scene, node) ? size_of(scene, node) : 0;
        total += size;
        node += MAX(size, 1);
    }
    return total;
}

// Fails unless it was done, or refused for one of these reasons.
static bool allow(const OpenScene *scene, bool ok, const char *const *reasons) {
    g_autofree char *text = problems_take_text(P);
    bool is_fair = ok;
    for (; !is_fair && *reasons; reasons++) {
        is_fair = strstr(text, *reasons) != NULL;
    }
    if (!is_fair) {
        fprintf(stderr, "%s\n%s\n", open_scenes_text(scene), text);
        fail();
    }
    return ok;
}

#define NO_REASON ((const char *[]){NULL})

static void add_kind(OpenScene *scene, uint32_t turn) {
    const Type *kind = NULL;
    while (!kind || kind->is_script) {
        kind = types_current()->ordered.items[turn++ % types_current()->ordered.count];
    }
    uint32_t node =
        open_scene_add(scene, any_parent(scene), kind, NULL, (LtVec2){roll(300), roll(200)}, P);
    allow(scene, node != NO_NODE, NO_REASON);
    assert_ptr_equal(open_scene_kind(scene, node), kind);
    VEC_EACH (kind->fields, field) {
        ValueSource source = FROM_DEFAULT;
        Value value = open_scene_value(scene, node, kind, field, &source);
        assert_true(!field->info->required || source == FROM_SCENE);
        value_free(&value);
    }
}

static void set_some(OpenScene *scene) {
    uint32_t node = roll(open_scene_count(scene));
    const Type *kind = open_scene_kind(scene, node);
    const Field *field = &kind->fields.items[roll(kind->fields.count)];
    const LtField *info = field->info;
    if (!open_scene_can_set(scene, node, kind, field) || info->capacity_ || !roll(5)) {
        allow(scene, open_scene_reset(scene, node, kind, field, P), NO_REASON);
        return;
    }
    Value value = open_scene_value(scene, node, kind, field, NULL);
    double number = fmin(fmax(roll(100), info->min), info->max);
    if (value.kind == VALUE_VECTOR) {
        value.parts[roll(2)] = (float)number;
    } else if (value.kind == VALUE_NUMBER) {
        value.number = (float)number;
    } else if (value.kind == VALUE_INTEGER && !field_has_choices(info)) {
        value.integer = (int64_t)number;
    } else if (value.kind == VALUE_BOOL) {
        value.boolean = !value.boolean;
    } else if (info->type_ == LT_VALUE_REF) {
        value.text = open_scene_path_to(scene, node, roll(open_scene_count(scene)));
    } else if (info->type_ == LT_VALUE_STRING) {
        value.text = text_intern(WORDS("a # b", "<é \"c\">", "// d\ne")[roll(3)]);
    }
    allow(scene, open_scene_set(scene, node, kind, field, &value, P), NO_REASON);
    Value now = open_scene_value(scene, node, kind, field, NULL);
    assert_int_equal(now.kind, value.kind);
    assert_memory_equal(&now.number, &value.number,
                        value.kind == VALUE_BOOL    ? 1
                        : value.kind == VALUE_COLOR ? 4
                                                    : 8);
}

static void move_some(OpenScene *scene) {
    select_some(scene);
    uint32_t before = roll(3) ? 1 + roll(open_scene_count(scene) - 1) : NO_NODE;
    uint32_t parent = before == NO_NODE ? any_parent(scene) : open_scene_parent(scene, before);
    uint32_t count = open_scene_count(scene);
    const char *selected = open_scenes_selected(scene);
    int comments = count_occurrences(open_scenes_text(scene), "remark");
    allow(scene, open_scene_move(scene, parent, before, P),
          WORDS("inside itself", "a list of its own"));
    assert_int_equal(open_scene_count(scene), count);
    assert_int_equal(count_occurrences(open_scenes_selected(scene), " "),
                     count_occurrences(selected, " "));
    assert_int_equal(count_occurrences(open_scenes_text(scene), "remark"), comments);
}

static void change_scripts(OpenScene *scene) {
    uint32_t node = roll(MIN(open_scene_count(scene), 6));
    const char *name = WORDS("One", "Two", "Three")[roll(3)];
    bool ok = roll(2)   ? open_scene_add_script(scene, node, name, P)
              : roll(2) ? open_scene_move_script(scene, node, name, roll(3), P)
                        : open_scene_remove_script(scene, node, name, P);
    allow(scene, ok, WORDS("already has", "has no script"));
}

static void edit(OpenScene *scene, uint32_t *kinds) {
    uint32_t count = open_scene_count(scene), choice = count < 4                 ? 0
                                                       : count > 150 && !roll(3) ? 7
                                                                                 : roll(12);
    if (choice < 3) {
        add_kind(scene, (*kinds)++);
    } else if (choice < 5) {
        open_scene_begin(scene, "Set");
        for (uint32_t left = 1 + roll(4); left; left--) {
            set_some(scene);
        }
        open_scene_end(scene, roll(8));
    } else if (choice < 7) {
        move_some(scene);
    } else if (choice < 9) {
        uint32_t size = select_some(scene);
        allow(scene, (choice == 7 ? open_scene_delete : open_scene_duplicate)(scene, P), NO_REASON);
        assert_int_equal(open_scene_count(scene), choice == 7 ? count - size : count + size);
    } else if (choice == 9) {
        if (clipboard) {
            allow(scene, open_scene_paste(scene, any_parent(scene), clipboard, P),
                  WORDS("another syntax"));
        }
        g_free(clipboard);
        select_some(scene);
        clipboard = open_scene_copy(scene);
    } else if (choice == 10) {
        allow(scene, open_scene_rename(scene, 1 + roll(count - 1), format("N%u", roll(500)), P),
              WORDS("could no longer tell", "'name' means another field"));
    } else {
        change_scripts(scene);
    }
}

static GBytes *bytes_of(const OpenScene *scene) {
    return open_scene_document(scene)->syntax->source;
}

static void exercise(const char *name, const void *text, size_t size) {
    const char *path = format("%s/%s", scratch_folder(), name);
    assert_true(g_file_set_contents(path, text, size, NULL));
    Project project = *open_scenes_project();
    project.folder = scratch_folder(); // For the recovery copies.
    OpenScene *scene = open_scene_load(&project, path, false, P);
    assert_done(scene != NULL);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    g_ptr_array_add(texts, g_bytes_ref(bytes_of(scene)));
    uint32_t kinds = 0;
    while (texts->len <= EDITS) {
        edit(scene, &kinds);
        if (!g_bytes_equal(bytes_of(scene), texts->pdata[texts->len - 1])) {
            g_ptr_array_add(texts, g_bytes_ref(bytes_of(scene)));
        }
    }
    assert_true(kinds >= types_current()->ordered.count);
    for (int step = EDITS - 1; step >= 0; step--) {
        open_scene_undo(scene);
        assert_true(g_bytes_equal(bytes_of(scene), texts->pdata[step]));
    }
    assert_false(open_scene_is_dirty(scene) || open_scene_undo_label(scene));
    for (int step = 1; step <= EDITS; step++) {
        open_scene_redo(scene);
        assert_true(g_bytes_equal(bytes_of(scene), texts->pdata[step]));
    }
    open_scene_free(scene);
}

static void exercise_text(const char *name, const char *text) {
    exercise(name, text, strlen(text));
}

static const char xml[] =
    "<scene format=\"1\" kind=\"Level\">\r\n\t<!-- remark é -->\r\n"
    "\t<node kind=\"Coin\" x=\"1\"> <!-- remark -->\r\n\t\t<node/>\r\n\t</node>\r\n"
    "\t<node kind='Lost' baseKind='Sprite'><prop name='color' value='?'/></node> <!-- remark "
    "-->\r\n"
    "\t<node/><node name=\"B\"/>\r\n</scene>";

TEST(on_the_toml_levels) {
    exercise_text("a.toml", read_file(source_path("examples/platformer/levels/01_fernwood.toml")));
    exercise_text("b.toml",
                  read_file(source_path("examples/platformer/levels/02_cinder_peak.toml")));
}

TEST(on_an_xml_scene) {
    exercise_text("a.xml", xml);
}

TEST(on_an_xml_scene_in_utf_16) {
    size_t size = 0;
    g_autofree char *wide = g_convert(xml, -1, "UTF-16", "UTF-8", NULL, &size, NULL);
    exercise("a.xml", wide, size);
}

TEST(on_an_sjson_scene) {
    exercise_text("a.sjson",
                  "coins = [\n  // remark\n  { pos = [1, 2] } // remark\n  /* remark */\n"
                  "  { x = 1 /* remark */, odd = 1, nodes = {} }\n]\nlast_star = { x = 1 }\n");
}

TEST(on_a_json_scene) {
    exercise_text("a.json", "{\n  \"coins\": [\n    {\n      \"x\": 1\n    },\n    {}\n  ]\n}\n");
}

TEST(on_toml_in_other_styles) {
    exercise_text("a.toml",
                  "coins = [\n  # remark\n  { x = 1 }, # remark\n  { nodes = [{}] },\n]\n\n"
                  "# remark\n[[sprites]] # remark\nx = 1\n# remark\n\n[[birds]]\n\n"
                  "[sprites.labels]\ntext = '''\n# a\n[b]'''\n[[sprites.scripts]]\nname = 'One'");
}

static int begin(void **state G_GNUC_UNUSED) {
    const char *seed = g_getenv("LATHE_TEST_SEED");
    dice = g_rand_new_with_seed(seed ? g_ascii_strtoull(seed, NULL, 10) : 1);
    open_scenes_load_project(source_path("examples/platformer"));
    return 0;
}

static int end(void **state) {
    g_rand_free(dice);
    g_free(clipboard);
    return open_scenes_end(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_the_toml_levels),        cmocka_unit_test(on_an_xml_scene),
        cmocka_unit_test(on_an_xml_scene_in_utf_16), cmocka_unit_test(on_an_sjson_scene),
        cmocka_unit_test(on_a_json_scene),           cmocka_unit_test(on_toml_in_other_styles),
    };
    return cmocka_run_group_tests(tests, begin, end);
}
