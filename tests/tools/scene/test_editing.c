// The text that each sort of edit leaves, in each syntax and style.
#include "support/german.h"
#include "support/play.h"
#include "support/scenes.h"
#include "tools/scene/edit/edit.h"

#include <float.h>
#include <string.h>

#define NUMBER(value) ((Value){VALUE_NUMBER, .number = (value)})
#define INTEGER(value) ((Value){VALUE_INTEGER, .integer = (value)})
#define TEXT(value) ((Value){VALUE_TEXT, .text = (value)})
#define XY(x, y) ((Value){VALUE_VECTOR, .parts = {x, y, NAN}})
#define XYZ(x, y, z) ((Value){VALUE_VECTOR, .parts = {x, y, z}})
#define LIST(...)                                                                                  \
    ((Value){VALUE_LIST, sizeof(Value[]){__VA_ARGS__} / sizeof(Value),                             \
             .items = (Value[]){__VA_ARGS__}})

static Document *document;

static void open_bytes(const char *extension, const char *bytes, size_t size) {
    const char *path = format("%s/edited.%s", scenes_project(), extension);
    assert_true(g_file_set_contents(path, bytes, size, NULL));
    Problems problems = {0};
    document_free(document);
    document = document_read(path, (DocumentRole){.flat_kind = "Node"}, &problems);
    assert_int_equal(problems_report(&problems), 0);
}

static void given(const char *extension, const char *text) {
    open_bytes(extension, text, strlen(text));
}

static const char *source(void) {
    size_t size = 0;
    const char *bytes = g_bytes_get_data(document->syntax->source, &size);
    return format("%.*s", (int)size, size ? bytes : "");
}

// Gives the new text, or else the error, after checking that nothing has changed.
static const char *edit(Edit made) {
    const char *before = source();
    Problems problems = {0};
    if (document_edit(document, &made, NULL, &problems)) {
        return source();
    }
    assert_string_equal(source(), before);
    g_autofree char *error = problems_take_text(&problems);
    return format("%s", error);
}

static const char *one_value(EditAction action, uint32_t node, const char *type_name,
                             const char *field, Value value) {
    const Type *type = types_find(types_current(), type_name);
    EditValue only = {strcmp(field, "name") ? type_field(type, field, false) : &key_name, value};
    return edit((Edit){action, node, type, NULL, &only, 1});
}

#define set(node, type, field, value) one_value(EDIT_SET, node, type, field, value)
#define unset(node, type, field) one_value(EDIT_UNSET, node, type, field, (Value){0})
#define add(parent, kind) one_value(EDIT_ADD, parent, kind, "position", XY(5, 6.5F))
#define remove_node(number) edit((Edit){EDIT_REMOVE, .node = (number)})
#define gives assert_string_equal

TEST(xml_value_changes_in_place_and_keeps_its_quotes_and_its_other_words) {
    given("xml", "<scene><node position = '1.50, 2, 3' odd='?'/><!-- c --></scene>");
    gives(set(1, "Node", "position", XY(1.5F, 7)),
          "<scene><node position = '1.50, 7, 3' odd='?'/><!-- c --></scene>");
    gives(set(1, "Node", "name", TEXT("<\"a\" & 'ä'\\\n")),
          "<scene><node position = '1.50, 7, 3' odd='?' "
          "name='&lt;\"a\" &amp; &apos;ä&apos;\\&#10;'/><!-- c --></scene>");
}

TEST(xml_users_field_is_a_prop_and_its_node_gets_a_base_kind) {
    given("xml", "<scene>\r\n\t<node kind=\"Token\" name=\"A\" />\r\n</scene>");
    gives(set(1, "Token", "points", INTEGER(5)),
          "<scene>\r\n\t<node kind=\"Token\" baseKind=\"Sprite\" name=\"A\">\r\n"
          "\t\t<prop name=\"points\" value=\"5\" />\r\n\t</node>\r\n</scene>");
    assert_contains(set(1, "Fuse", "seconds", NUMBER(0.1F)),
                    "value=\"5\" />\r\n\t\t<script name=\"Fuse\">\r\n"
                    "\t\t\t<prop name=\"seconds\" value=\"0.1\" />\r\n\t\t</script>\r\n\t</node>");
}

TEST(xml_node_is_added_after_its_siblings_comment_and_removed_with_its_line) {
    const char *text = "<scene>\n    <node x='1.0' y='2.0'/> <!-- a -->\n\n</scene>\n";
    given("xml", text);
    gives(add(0, "Token"),
          "<scene>\n    <node x='1.0' y='2.0'/> <!-- a -->\n"
          "    <node kind='Token' baseKind='Sprite' x='5.0' y='6.5'/>\n\n</scene>\n");
    gives(remove_node(2), text);
    given("xml", "<scene format=\"1\"/>\n");
    gives(add(0, "Sprite"),
          "<scene format=\"1\">\n  <node kind=\"Sprite\" position=\"5 6.5\"/>\n</scene>\n");
}

TEST(xml_keeps_its_encoding) {
    given("xml", "<?xml version='1.0' encoding='ISO-8859-1'?><scene name='\xfc'><node/></scene>");
    assert_contains(set(1, "Node", "name", TEXT("ä▼")), "name='\xfc'><node name='\xe4&#9660;'/>");
    given("xml", "<?xml version='1.0' encoding='us-ascii'?><scene/>");
    assert_contains(set(0, "Node", "name", TEXT("ä")), "<scene name=\"&#228;\"/>");
    size_t size = 0;
    g_autofree char *before =
        g_convert("\ufeff<scene a='😀' name='b'/>", -1, "UTF-16BE", "UTF-8", NULL, &size, NULL);
    open_bytes("xml", before, size);
    set(0, "Node", "name", TEXT("ä😀"));
    g_autofree char *after =
        g_convert("\ufeff<scene a='😀' name='ä😀'/>", -1, "UTF-16BE", "UTF-8", NULL, &size, NULL);
    assert_int_equal(g_bytes_get_size(document->syntax->source), size);
    assert_memory_equal(g_bytes_get_data(document->syntax->source, NULL), after, size);
}

TEST(toml_node_joins_its_list_and_writes_numbers_as_its_neighbours_do) {
    const char *text = "[[tokens]]\nx = 46.0 # a\ny = 1.0\n\n# Next.\n[[things]]\npos = [1, 2]\n";
    given("toml", text);
    gives(add(0, "Token"), "[[tokens]]\nx = 46.0 # a\ny = 1.0\n\n[[tokens]]\nx = 5.0\ny = 6.5\n\n"
                           "# Next.\n[[things]]\npos = [1, 2]\n");
    gives(remove_node(2), text);
    gives(add(0, "Thing"), format("%s\n[[things]]\npos = [5, 6.5]\n", text));
    assert_contains(add(1, "Room"),
                    "y = 1.0\n\n[[tokens.nodes]]\nkind = \"Room\"\nx = 5.0\ny = 6.5\n\n# Next.");
}

TEST(toml_inline_lists_stay_inline) {
    given("toml", "tokens = [\n  {x = 1, y = 2}, # a\n]\n");
    gives(add(0, "Token"), "tokens = [\n  {x = 1, y = 2}, # a\n  {x = 5, y = 6.5},\n]\n");
    assert_contains(add(0, "Thing"), "]\nthings = [\n  {x = 5, y = 6.5},\n]\n");
}

TEST(root_value_in_toml_goes_above_the_first_header_and_its_comment) {
    given("toml", "# Title\n\n# Coins\n[[tokens]]\n");
    gives(set(0, "Node", "layer", INTEGER(2)), "# Title\n\nlayer = 2\n\n# Coins\n[[tokens]]\n");
}

TEST(single_table_becomes_a_list_or_is_refused) {
    given("toml", "[tokens]\nx = 1\n");
    gives(add(0, "Token"), "[[tokens]]\nx = 1\n\n[[tokens]]\nx = 5\ny = 6.5\n");
    given("sjson", "tokens = { x = 1, y = 2 }");
    gives(add(0, "Token"), "tokens = [{ x = 1, y = 2 }, { x = 5, y = 6.5 }]");
    given("toml", "tokens.x = 1\n");
    assert_contains(add(0, "Token"), "cannot become a list; write it under [[tokens]]");
    assert_contains(unset(1, "Token", "position"), "would change which nodes the file holds");
}

TEST(key_keeps_the_language_that_the_file_gave_it) {
    given("toml", "[things]\nVELOCITY = 1\nPhysics.Gravity = 2\nY = 3\nsize = {y = 1}\n");
    set(1, "Thing", "top_speed", NUMBER(4));
    set(1, "Thing", "physics.gravity", NUMBER(5));
    set(1, "Thing", "size", XY(6, 7));
    gives(set(1, "Thing", "position", XYZ(8, 9, 1)),
          "[things]\nVELOCITY = 4\nPhysics.Gravity = 5\nY = 9\nsize = {y = 7, x = 6}\n"
          "x = 8\nz = 1\n");
    gives(unset(1, "Thing", "position"),
          "[things]\nVELOCITY = 4\nPhysics.Gravity = 5\nsize = {y = 7, x = 6}\n");
}

typedef struct {
    LtNode node;
} Post;

LT_NODE_TYPE(Post, LtNode,
    .list = "posts",
    .exports = {LT_FIELD(Post, node.position.x, .name = "foot")});

TEST(field_that_is_a_part_of_the_position_is_never_given_twice) {
    given("toml", "[[posts]]\npos = [1, 2]\n");
    set(1, "Post", "foot", NUMBER(3));
    add(0, "Post");
    gives(set(2, "Post", "position", XY(7, 8)),
          "[[posts]]\npos = [3, 2]\n\n[[posts]]\nfoot = 7\ny = 8\n");
    given("xml", "<scene><node kind='Post' baseKind='Node'/></scene>");
    set(1, "Post", "position", XY(5, 6.5F));
    const char *post =
        "<node kind='Post' baseKind='Node' y='6.5'><prop name='foot' value='5'/></node>";
    gives(add(0, "Post"), format("<scene>%s%s</scene>", post, post));
}

TEST(table_that_only_its_child_implied_outlives_that_child) {
    given("toml", "[[things.tokens]]\nx = 1\n");
    gives(remove_node(2), "[things]\n");
}

TEST(dotted_name_is_a_key_in_a_table) {
    given("toml", "[things]\n[things.physics]\n");
    gives(set(1, "Thing", "physics.gravity", NUMBER(2)),
          "[things]\n[things.physics]\ngravity = 2\n");
    given("toml", "[things]\n");
    gives(set(1, "Thing", "physics.gravity", NUMBER(2)), "[things]\nphysics.gravity = 2\n");
    given("sjson", "things = { lit = true }");
    gives(set(1, "Thing", "physics.gravity", NUMBER(2)),
          "things = { lit = true, physics = { gravity = 2 } }");
}

TEST(list_keeps_the_items_and_comments_that_still_hold) {
    given("toml", "things.gaps = [\n  0x1, # a\n  2, # b\n]");
    gives(set(1, "Thing", "gaps", LIST(INTEGER(1), INTEGER(3), INTEGER(4))),
          "things.gaps = [\n  0x1, # a\n  3, # b\n  4,\n]");
    gives(set(1, "Thing", "gaps", LIST(INTEGER(1))), "things.gaps = [\n  0x1, # a\n  # b\n]");
}

TEST(script_that_is_only_a_name_becomes_a_table) {
    given("toml", "scripts = 'Wobble'\n");
    gives(set(0, "Fuse", "seconds", NUMBER(1.5)),
          "scripts = ['Wobble', { name = 'Fuse', seconds = 1.5 }]\n");
}

TEST(plain_json_stays_plain) {
    given("json", "{}");
    gives(add(0, "Token"), "{\n    \"tokens\": [\n        {\n            \"pos\": [5, 6.5]\n"
                           "        }\n    ]\n}");
    given("json", "{\"tokens\":[{\"x\":1,\"y\":2}]}");
    gives(add(0, "Token"), "{\"tokens\":[{\"x\":1,\"y\":2},{\"x\":5,\"y\":6.5}]}");
    gives(remove_node(1), "{\"tokens\":[{\"x\":5,\"y\":6.5}]}");
    gives(set(1, "Token", "name", TEXT("\"a\"\\\x01")),
          "{\"tokens\":[{\"x\":5,\"y\":6.5,\"name\":\"\\\"a\\\"\\\\\\u0001\"}]}");
}

TEST(sjson_follows_its_dialect) {
    given("sjson", "tokens: [\n\t{\n\t\tpos: [\n\t\t\t1.00000000\n\t\t\t2.00000000\n\t\t]\n\t}\n]");
    assert_contains(add(0, "Token"), "\t}\n\t{\n\t\tpos: [\n\t\t\t5.0\n\t\t\t6.5\n\t\t]\n\t}\n]");
    given("sjson", "tokens = [\n  { x = 1 y = 2 } // a\n]\n");
    gives(add(0, "Token"), "tokens = [\n  { x = 1 y = 2 } // a\n  { x = 5 y = 6.5 }\n]\n");
}

TEST(instance_and_kind_with_no_list_go_into_nodes) {
    given("sjson", "");
    add(0, "Room");
    gives(edit((Edit){EDIT_ADD, 0, types_find(types_current(), "Token"), .component = "Rat"}),
          "nodes = [\n    { kind = \"Room\", pos = [5, 6.5] }\n    { component = \"Rat\" }\n]\n");
}

TEST(float_is_the_shortest_text_that_reads_back_under_any_locale) {
    given("toml", "[things]\n");
    german_begin();
    set(1, "Thing", "ratio", NUMBER(0.3F));
    set(1, "Thing", "exact", NUMBER(0.1 + 0.2));
    const char *text = set(1, "Thing", "spin", XYZ(250, 1.0F / 3, FLT_MAX));
    german_end();
    gives(text, "[things]\nratio = 0.3\nexact = 0.30000000000000004\n"
                "spin = [250, 0.33333334, 3.402823466e+38]\n");
}

TEST(value_that_the_file_already_gives_changes_nothing) {
    const char *text = "<scene kind='Thing' x='1.00' y='2e0' color='#FF0000FF'>"
                       "<prop name='mood' value='ANGRY'/></scene>";
    given("xml", text);
    set(0, "Thing", "position", XY(1, 2));
    set(0, "Thing", "color", ((Value){VALUE_COLOR, .color = {255, 0, 0, 255}}));
    gives(set(0, "Thing", "mood", TEXT("angry")), text);
}

TEST(value_that_cannot_be_read_back_is_refused) {
    given("xml", "<scene kind='Thing'/>");
    assert_contains(set(0, "Thing", "count", INTEGER(1001)), "out of range");
    assert_contains(set(0, "Thing", "exact", NUMBER(INFINITY)), "give finite numbers");
    assert_contains(set(0, "Thing", "mood", TEXT("glad")), "one of calm, angry, asleep");
    assert_contains(set(0, "Thing", "note", TEXT("\xff")), "give text in UTF-8");
    assert_contains(set(0, "Thing", "note", TEXT("\x01")), "XML cannot hold");
    assert_contains(set(0, "Thing", "lines", LIST(TEXT("a;b"))), "has a ';'");
    assert_contains(set(0, "Fuse", "seconds", NUMBER(61)), "out of range");
    assert_contains(remove_node(0), "the top node cannot be removed");
    assert_contains(remove_node(1), "no such node");
}

static int start(void **state) {
    scenes_reset(state);
    play_open(scenes_project(), NULL);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(xml_value_changes_in_place_and_keeps_its_quotes_and_its_other_words),
        cmocka_unit_test(xml_users_field_is_a_prop_and_its_node_gets_a_base_kind),
        cmocka_unit_test(xml_node_is_added_after_its_siblings_comment_and_removed_with_its_line),
        cmocka_unit_test(xml_keeps_its_encoding),
        cmocka_unit_test(toml_node_joins_its_list_and_writes_numbers_as_its_neighbours_do),
        cmocka_unit_test(toml_inline_lists_stay_inline),
        cmocka_unit_test(root_value_in_toml_goes_above_the_first_header_and_its_comment),
        cmocka_unit_test(single_table_becomes_a_list_or_is_refused),
        cmocka_unit_test(key_keeps_the_language_that_the_file_gave_it),
        cmocka_unit_test(field_that_is_a_part_of_the_position_is_never_given_twice),
        cmocka_unit_test(table_that_only_its_child_implied_outlives_that_child),
        cmocka_unit_test(dotted_name_is_a_key_in_a_table),
        cmocka_unit_test(list_keeps_the_items_and_comments_that_still_hold),
        cmocka_unit_test(script_that_is_only_a_name_becomes_a_table),
        cmocka_unit_test(plain_json_stays_plain),
        cmocka_unit_test(sjson_follows_its_dialect),
        cmocka_unit_test(instance_and_kind_with_no_list_go_into_nodes),
        cmocka_unit_test(float_is_the_shortest_text_that_reads_back_under_any_locale),
        cmocka_unit_test(value_that_the_file_already_gives_changes_nothing),
        cmocka_unit_test(value_that_cannot_be_read_back_is_refused),
    };
    return cmocka_run_group_tests(tests, start, NULL);
}
