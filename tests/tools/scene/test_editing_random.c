// Random edits to files in many styles, compared with a mirror, and then undone.
#include "runtime/base/log.h"
#include "runtime/world/spawn.h"
#include "support/platformer.h"
#include "support/scenes.h"
#include "tools/live/live_host.h"
#include "tools/project/files.h"
#include "tools/scene/edit/edit.h"
#include "tools/scene/store/transaction.h"

#include <stdio.h>
#include <string.h>

// A comment that says "stays" is in no node, and one that says "inner" goes only with its node.
static const char *const xml_styles[] = {
    "<scene format=\"1\"/>\n",
    ("<!-- stays é -->\n<scene format=\"1\" kind=\"Thing\">\n  <!-- stays <node/> -->\n"
     "  <node kind=\"Thing\" name=\"é\" position=\"1.0 2.0\"> <!-- inner -->\n"
     "    <prop name=\"VELOCITY\" value=\"2\"/>\n    <script name=\"fuse\"></script>\n"
     "    <node kind=\"Token\" points=\"3\" />\n  </node> <!-- stays -->\n"
     "  <node kind=\"Thing\"\n        x=\"1\"\n        Y=\"2\">\n    <!-- inner -->\n  </node>\n"
     "  <script name=\"Unknown\"><prop name=\"stays\" value=\">\"/></script>\n</scene>\n"),
    "<scene><node kind = 'Thing' pos='1, 2, 3'><prop name='count' value='4' /></node ></scene>\n",
};

static const char *const toml_styles[] = {
    "",
    ("# stays\n\n[[tokens]] # inner\nx = 46.0 # inner\ny = 1.0\n\n# stays\n[[things]]\n"
     "velocity = 1\n'Physics' . \"gravity\" = 2\nnote = '''\n[a]\n# b'''\nscripts = 'Fuse'\n"
     "gaps = [\n  1,\n  2\n]\n\n[[tokens]]\n\n  [[ things.tokens ]]\n  pos = [1, 2]\n\n"
     "[things.size]\ny = 2\n[[things.route]]\nx = 1\n[[things.route]]\ny = 1\n# stays\n"),
    ("kind = 'Thing' # stays\nthings = [ # stays\n\t{physics.gravity=1,spin={z=1},x=2},\n"
     "\t{scripts=[{name='Fuse',seconds=1},'Wobble'],tokens={}}, # stays\n]\ntokens = []\n"
     "[physics] # stays\n"),
    ("[things.tokens]\nx = 1\n\n[[nodes]]\nkind = \"Thing\"\n[[nodes.scripts]]\nname = \"Wobble\"\n"
     "[nodes.physics]\ngravity = 1\n"),
};

static const char *const sjson_styles[] = {
    "// stays\n",
    ("/* stays */ kind = Thing mood = angry\nthings = [ // stays\n    { x = 1 y = 2 } // stays\n"
     "    {\n        note = \"\"\"a\nb\"\"\" // inner\n        physics = { }\n"
     "        scripts = [ 'Wobble', Fuse, ]\n        tokens = [\n            // inner\n        ]\n"
     "    }\n]\ntokens = { pos = [ 1 2 ] /* inner */ }\n"),
    "things: [\n\t{\n\t\tpos: [\n\t\t\t1.00000000\n\t\t\t2.00000000\n\t\t]\n\t\tmood: 1\n\t}\n]\n",
    "{ things: [{\n  'count': 1 /* inner */ ,\n  'physics.gravity': 2,\n}\n, {}, ], } // stays\n",
};

static const char *const json_styles[] = {
    "{}\n",
    "{\"kind\":\"Thing\",\"things\":[{\"gaps\":[],\"size\":{}},{\"x\":1}],\"tokens\":{}}\n",
    ("{\n  \"things\": [\n    {\n      \"route\": [\n        [1, 2],\n        {\"y\": 1}\n      ]\n"
     "    }\n  ],\n  \"nodes\": [\n  ]\n}\n"),
};

static const char plain_json[] =
    "^\ufeff?(\\s*(?:true|false|-?(?:0|[1-9]\\d*)(?:\\.\\d+)?(?:e[-+]?\\d+)?|"
    "(\"(?:[^\"\\\\\\x00-\\x1f]|\\\\[\"\\\\nt]|\\\\u[0-9a-f]{4})*+\")|"
    "\\[(?:(?1)(?:,(?1))*+|\\s*)\\]|\\{(?:\\s*(?2):(?1)(?:,\\s*(?2):(?1))*+|\\s*)\\})\\s*+)$";

// The mirror: nodes in tree order, each as the structs of its kind and of the script Fuse.
typedef struct {
    int depth;
    const Type *types[2];
    char *parts[2];
} MirrorNode;

typedef VEC(MirrorNode) Mirror;

static LiveHost *live;
static GRand *dice;
static LtRef refs[1]; // Tell the top node from none.

static int roll(uint32_t sides) {
    return g_rand_int_range(dice, 0, (int)sides);
}

static void give_part(MirrorNode *node, const Type *type) {
    if (!node->types[type->is_script]) {
        node->types[type->is_script] = type;
        node->parts[type->is_script] = g_memdup2(type->defaults, type->declaration->size);
    }
}

static void drop_nodes(Mirror *mirror, uint32_t first, uint32_t count) {
    for (uint32_t i = first; mirror->items && i < first + count; i++) {
        g_free(mirror->items[i].parts[0]);
        g_free(mirror->items[i].parts[1]);
    }
    for (uint32_t i = first; mirror->items && i + count < mirror->count; i++) {
        mirror->items[i] = mirror->items[i + count];
    }
    mirror->count -= count;
}

static void mirror_free(Mirror *mirror) {
    drop_nodes(mirror, 0, mirror->count);
    vec_free(*mirror);
}

// As a component, it is spared the types' own rules, which random values would break.
static Mirror read_model(const Document *document) {
    Document lenient = *document;
    lenient.role.is_component = true;
    Problems problems = {0};
    Blueprint *blueprint = scene_index_compile_document(live->scene_index, &lenient, &problems);
    Mirror mirror = {0};
    if (!blueprint) {
        fail_msg("%s in:\n%s", problems_take_text(&problems), read_file(document->syntax->file));
        abort();
    }
    VEC_EACH (blueprint->nodes, node) {
        MirrorNode made = {.depth = mirror.count ? mirror.items[node->parent].depth + 1 : 0};
        give_part(&made, spawn_kind(node));
        VEC_EACH (node->scripts, script) {
            if (strcmp(*script, "Fuse") == 0) {
                give_part(&made, types_find(types_current(), "Fuse"));
            }
        }
        VEC_EACH (node->settings, setting) {
            int part = setting->script != NULL;
            field_store(setting_field(setting, made.types[part]), made.parts[part], &setting->value,
                        refs);
        }
        vec_push(mirror, made);
    }
    blueprint_free(blueprint);
    mirror.items = or_die(mirror.items);
    problems_free(&problems);
    return mirror;
}

static bool models_agree(const Mirror *a, const Mirror *b) {
    bool agree = a->count == b->count;
    for (uint32_t i = 0; agree && i < 2 * a->count; i++) {
        const MirrorNode *one = &a->items[i / 2], *other = &b->items[i / 2];
        const Type *type = one->types[i % 2];
        agree = one->depth == other->depth && type == other->types[i % 2] &&
                (!type || !memcmp(one->parts[i % 2], other->parts[i % 2], type->declaration->size));
    }
    return agree;
}

static double random_real(const LtField *field) {
    double number = roll(2) ? roll(200) - 100 : g_rand_double_range(dice, -1, 1);
    number *= roll(8) ? 1 : pow(10, roll(60) - 30);
    return CLAMP(number, field->min, field->max);
}

static Value random_item(const LtField *field, bool is_for_xml_list) {
    static const char *const texts[] = {"",    "a b",  "\"'", "<&>", "\\n\\", "é▼",    "😀",
                                        "#//", "true", "]}",  "'''", " a;",   "\t\r\n"};
    const char *choice = field_has_choices(field) ? field->choices[roll(LT_MAX_CHOICES)] : "";
    while (!choice) {
        choice = field->choices[roll(LT_MAX_CHOICES)];
    }
    switch (field->type_) {
    case LT_VALUE_BOOL:
        return (Value){VALUE_BOOL, .boolean = roll(2)};
    case LT_VALUE_INT:
    case LT_VALUE_UINT:
        return *choice ? (Value){VALUE_TEXT, .text = choice}
               : field->size_ == 8
                   ? (Value){VALUE_INTEGER, .integer = INT64_MAX - roll(3)}
                   : (Value){VALUE_INTEGER,
                             .integer = fmin(fmax(roll(100), field->min), field->max)};
    case LT_VALUE_FLOAT:
        return (Value){VALUE_NUMBER, .number = random_real(field)};
    case LT_VALUE_VEC2:
    case LT_VALUE_VEC3:
        return (Value){
            VALUE_VECTOR,
            .parts = {random_real(field), random_real(field),
                      field->type_ == LT_VALUE_VEC3 && roll(2) ? random_real(field) : NAN}};
    case LT_VALUE_COLOR:
        return (Value){VALUE_COLOR, .color = {roll(256), roll(256), 0, roll(2) ? 255 : roll(256)}};
    case LT_VALUE_REF:
        return (Value){VALUE_TEXT, .text = roll(2) ? "/" : ""};
    default:
        return (Value){VALUE_TEXT,
                       .text = text_intern(texts[roll(COUNT_OF(texts) - 2 * is_for_xml_list)])};
    }
}

static bool has_part_fields(const Type *type) {
    bool has = false;
    VEC_EACH (type->fields, field) {
        has |= key_vector_of(type, field).field != NULL;
    }
    return has;
}

// `items` has room for four.
static EditValue random_value(const Type *type, bool is_xml, Value *items) {
    const Field *field = NULL;
    while (!field || field->info->asset || type_field(type, field->info->name, false) != field) {
        field = &type->fields.items[roll(4) ? roll(type->fields.count) : 0];
    }
    const LtField *info = field->info;
    if (info->type_ == LT_VALUE_VEC3 && has_part_fields(type)) { // They have ranges of their own.
        return (EditValue){field, {VALUE_VECTOR, .parts = {roll(300), roll(300), NAN}}};
    }
    if (!info->capacity_) {
        return (EditValue){field, random_item(info, false)};
    }
    Value list = {VALUE_LIST, roll(MIN(info->capacity_, 4) + 1), .items = items};
    for (uint32_t i = 0; i < list.count; i++) {
        items[i] = random_item(info, is_xml);
    }
    return (EditValue){field, list};
}

static void store(MirrorNode *node, const Type *type, EditValue value) {
    give_part(node, type);
    bool is_list = value.value.kind == VALUE_LIST;
    Value *items = is_list ? value.value.items : &value.value;
    for (uint32_t i = 0; i < (is_list ? value.value.count : 1); i++) {
        if (value.field->info->type_ == LT_VALUE_REF) {
            items[i] = (Value){*items[i].text ? VALUE_NODE : VALUE_NONE, .node = 0};
        }
    }
    field_store(value.field->info, node->parts[type->is_script], &value.value, refs);
}

static void apply_to_model(Mirror *mirror, const Edit *edit, uint32_t added) {
    MirrorNode *node = &mirror->items[edit->node];
    const LtField *field = edit->values->field->info;
    uint32_t end = edit->node + 1;
    if (edit->action == EDIT_SET) {
        store(node, edit->type, *edit->values);
    } else if (edit->action == EDIT_UNSET && node->parts[edit->type->is_script]) {
        size_t start = field->capacity_ ? field->count_offset_ : field->offset_;
        memcpy(node->parts[edit->type->is_script] + start, (char *)edit->type->defaults + start,
               field->offset_ + field->size_ * MAX(field->capacity_, 1) - start);
    } else if (edit->action == EDIT_ADD) {
        MirrorNode made = {.depth = node->depth + 1};
        store(&made, edit->type, *edit->values);
        assert_in_range(added, edit->node + 1, mirror->count);
        vec_push(*mirror, made);
        memmove(&mirror->items[added + 1], &mirror->items[added],
                (mirror->count - 1 - added) * sizeof made);
        mirror->items[added] = made;
    } else if (edit->action == EDIT_REMOVE) {
        while (end < mirror->count && mirror->items[end].depth > node->depth) {
            end++;
        }
        drop_nodes(mirror, edit->node, end - edit->node);
    }
}

// Whether `whole` holds all the bytes of `part` in order, but for those in `may_lack`.
static bool holds_in_order(const char *whole, const char *part, const char *may_lack) {
    for (; whole && *part; part++) {
        const char *found = strchr(may_lack, *part) ? whole - 1 : strchr(whole, *part);
        whole = found ? found + 1 : NULL;
    }
    return whole != NULL;
}

// Whether a stretch of bytes touches no value but those of `own`.
static bool spares_others(const Syntax *value, const Syntax *own, size_t start, size_t end) {
    if (value == own || value->kind < SYNTAX_ARRAY) {
        return value == own || end <= value->key_start || start >= value->span.end;
    }
    bool spares = true;
    SYNTAX_EACH (value, item) {
        spares &= spares_others(item, own, start, end);
    }
    return spares;
}

static char *text_of(const Document *document) {
    static const char *const names[] = {"UTF-8", "ISO-8859-1", "UTF-16LE", "UTF-16BE"};
    size_t size = 0;
    const char *bytes = g_bytes_get_data(document->syntax->source, &size);
    return g_convert(size ? bytes : "", size, "UTF-8", names[document->syntax->encoding], NULL,
                     NULL, NULL);
}

static bool rest_is_untouched(const Document *old, const Document *now, const Edit *edit) {
    g_autofree char *before = text_of(old), *after = text_of(now);
    if (count_occurrences(after, "stays") != count_occurrences(before, "stays") ||
        (edit->action != EDIT_REMOVE &&
         count_occurrences(after, "inner") != count_occurrences(before, "inner"))) {
        return false;
    }
    if (edit->action == EDIT_ADD) {
        return holds_in_order(after, before, " "); // As in "<a />" and "[ ]".
    }
    if (edit->action != EDIT_SET) {
        bool may_gain = old->syntax->language == LANGUAGE_XML && edit->action == EDIT_UNSET;
        // An XML node may gain its baseKind, and an implied TOML table a header.
        return holds_in_order(before, after, may_gain ? " baseKind=\"'NodeSprite\r\n" : "") ||
               (strstr(after, "[things]") && !strstr(before, "[things]"));
    }
    if (strstr(before, "[[things.route]]") && !strstr(after, "[[things.route]]")) {
        return true; // The list has moved to its node's keys, past other nodes.
    }
    size_t end = 0, new_end = 0, start = 0;
    const char *a = g_bytes_get_data(old->syntax->source, &end);
    const char *b = g_bytes_get_data(now->syntax->source, &new_end);
    while (start < MIN(end, new_end) && a[start] == b[start]) {
        start++;
    }
    for (; start < MIN(end, new_end) && a[end - 1] == b[new_end - 1]; new_end--) {
        end--;
    }
    return start == end ||
           spares_others(old->syntax->root, document_node(old, edit->node)->source, start, end);
}

static bool keeps_its_style(const Document *old, const Document *now) {
    g_autofree char *before = text_of(old), *after = text_of(now);
    bool is_crlf = strstr(before, "\r\n") != NULL;
    return (!is_crlf || count_occurrences(after, "\n") == count_occurrences(after, "\r\n")) &&
           g_str_has_prefix(before, "\ufeff") == g_str_has_prefix(after, "\ufeff") &&
           (!g_str_has_suffix(now->syntax->file, ".json") ||
            g_regex_match_simple(plain_json, after, 0, 0));
}

static const Type *random_kind(const Mirror *mirror, const char *const *kinds) {
    const Type *kind = types_find(types_current(), kinds[roll(g_strv_length((char **)kinds))]);
    int count = 0;
    VEC_EACH (*mirror, node) {
        count += node->types[0] == kind;
    }
    return kind->max_count && count >= kind->max_count ? types_find(types_current(), "Node") : kind;
}

// Gives whether it made a step of the history.
static bool edit_once(const char *path, const char *const *kinds, Mirror *mirror,
                      UndoStack *stack) {
    static const EditAction actions[] = {EDIT_SET,   EDIT_SET,   EDIT_SET, EDIT_SET, EDIT_SET,
                                         EDIT_UNSET, EDIT_UNSET, EDIT_ADD, EDIT_ADD, EDIT_REMOVE};
    DocumentRole role = {.flat_kind = live->project->root_kind};
    Problems problems = {0};
    g_autoptr(Transaction) transaction = transaction_new();
    g_autoptr(Document) old = document_read(path, role, &problems);
    Document *document = transaction_open(transaction, path, role, &problems);
    Edit edit = {actions[roll(COUNT_OF(actions))], roll(mirror->count), .count = 1};
    const Type *fuse = types_find(types_current(), "Fuse");
    edit.action = edit.action == EDIT_REMOVE && !edit.node ? EDIT_ADD : edit.action;
    edit.type = edit.action == EDIT_ADD ? random_kind(mirror, kinds)
                : fuse && !roll(8)      ? fuse
                                        : mirror->items[edit.node].types[0];
    Value items[4];
    EditValue value = random_value(edit.type, document->syntax->language == LANGUAGE_XML, items);
    edit.values = &value;
    bool must_stay = value.field->info->required || has_part_fields(edit.type);
    edit.action = edit.action == EDIT_UNSET && must_stay ? EDIT_SET : edit.action;
    uint32_t added = 0;
    bool ok = document_edit(document, &edit, &added, &problems) &&
              transaction_commit(transaction, live->project->folder, stack, "edit", &problems);
    g_autofree char *fault = problems_take_text(&problems);
    if (!ok && strstr(fault, "cannot become a list")) {
        return false; // A table that is only implied cannot become a list.
    }
    if (ok) {
        apply_to_model(mirror, &edit, added);
        g_autoptr(Document) saved = document_read(path, role, &problems);
        Mirror read = read_model(saved);
        ok = models_agree(mirror, &read) && rest_is_untouched(old, saved, &edit) &&
             keeps_its_style(old, saved);
        mirror_free(&read);
        problems_free(&problems);
    }
    if (!ok) {
        fprintf(stderr, "action %d on '%s' of node %u: %s\n%s\n-- became --\n%s\n", edit.action,
                value.field->info->name, edit.node, fault, text_of(old), text_of(document));
        fail();
    }
    return transaction_edited(transaction, 0) != NULL;
}

static GBytes *bytes_of(const char *path) {
    char *bytes = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}

static void edit_and_undo(const char *extension, const char *bytes, size_t size,
                          const char *const *kinds) {
    static const char *folder;
    folder = folder ? folder : scratch_folder();
    const char *path = format("%s/random.%s", folder, extension);
    assert_true(g_file_set_contents(path, bytes, size, NULL));
    g_autoptr(GBytes) original = bytes_of(path);
    g_auto(UndoStack) undo = {0};
    UndoStack *stack = &undo;
    Problems problems = {0};
    g_autoptr(Document) first =
        document_read(path, (DocumentRole){.flat_kind = live->project->root_kind}, &problems);
    assert_int_equal(problems_report(&problems), 0);
    Mirror mirror = read_model(first);
    int steps = 0;
    for (int i = 0; i < 30; i++) {
        steps += edit_once(path, kinds, &mirror, stack);
    }
    mirror_free(&mirror);
    assert_true(steps >= 10);
    for (; steps; steps--) {
        assert_non_null(transaction_undo_or_redo(folder, stack, false, &problems));
    }
    g_autoptr(GBytes) restored = bytes_of(path);
    assert_true(g_bytes_equal(restored, original));
}

static const char *const fixture_kinds[] = {"Thing", "Thing", "Token", "Room", NULL};

// As it is, with a BOM and CRLF, and with no last line end.
static void edit_each(const char *extension, const char *const *styles, size_t count) {
    for (size_t i = 0; i < 3 * count; i++) {
        g_autoptr(GString) text = g_string_new(styles[i / 3]);
        if (i % 3 == 1) {
            g_string_replace(g_string_prepend(text, "\ufeff"), "\n", "\r\n", 0);
        } else if (i % 3 == 2 && text->len) {
            g_string_truncate(text, text->len - 1);
        }
        edit_and_undo(extension, text->str, text->len, fixture_kinds);
    }
}

TEST(xml_in_any_style_and_encoding) {
    edit_each("xml", xml_styles, COUNT_OF(xml_styles));
    static const char *const encodings[][2] = {
        {"ISO-8859-1", "<?xml version='1.0' encoding='ISO-8859-1'?>\n"},
        {"UTF-16LE", "\ufeff"},
        {"UTF-16BE", "<?xml version='1.0' encoding='UTF-16'?>"},
    };
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        size_t size = 0;
        g_autofree char *bytes = g_convert(format("%s%s", encodings[i][1], xml_styles[1]), -1,
                                           encodings[i][0], "UTF-8", NULL, &size, NULL);
        edit_and_undo("xml", bytes, size, fixture_kinds);
    }
}

TEST(toml_in_any_style) {
    edit_each("toml", toml_styles, COUNT_OF(toml_styles));
}

TEST(sjson_in_any_dialect) {
    edit_each("sjson", sjson_styles, COUNT_OF(sjson_styles));
}

TEST(plain_json_in_any_layout) {
    edit_each("json", json_styles, COUNT_OF(json_styles));
}

TEST(levels_that_other_people_wrote) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    files_list(data_path("mango-levels"), paths, NULL);
    live_host_close(live);
    live = live_host_open(PLATFORMER, false);
    assert_non_null(live);
    int levels = 0;
    for (guint i = 0; i < paths->len; i++) {
        if (g_str_has_suffix(paths->pdata[i], ".toml") && !strstr(paths->pdata[i], "campaigns")) {
            const char *text = read_file(paths->pdata[i]);
            edit_and_undo("toml", text, strlen(text),
                          WORDS("Door", "Sprite", "Node", "Coin", "Axe"));
            levels++;
        }
    }
    assert_true(levels >= 10);
}

static int start(void **state) {
    const char *seed = g_getenv("LATHE_TEST_SEED");
    dice = g_rand_new_with_seed(seed ? g_ascii_strtoull(seed, NULL, 10) : 1);
    refs[0].index = 1;
    scenes_reset(state);
    live = live_host_open(scenes_project(), false);
    return live ? 0 : 1;
}

static int finish(void **state G_GNUC_UNUSED) {
    live_host_close(live);
    g_rand_free(dice);
    return 0;
}

static void describe_place(GString *out, Place place) {
    g_string_append_printf(out, " %d:%d", place.line, place.column);
}

static void describe_syntax(GString *out, const Syntax *value) {
    g_string_append_printf(out, "\n%d %s %u %u %u", value->kind, value->key ? value->key : "",
                           value->key_start, value->span.start, value->span.end);
    describe_place(out, value->place);
    describe_place(out, value->key_place);
    if (value->kind >= SYNTAX_ARRAY) {
        g_string_append_printf(out, " of %u", value->count);
        SYNTAX_EACH (value, item) {
            describe_syntax(out, item);
        }
    } else if (value->kind >= SYNTAX_STRING) {
        g_string_append(out, value->text);
    }
}

static void describe_values(GString *out, const DocValues *values) {
    VEC_EACH (*values, value) {
        g_string_append_printf(out, " %s %u", value->name, value->value->span.start);
        describe_place(out, value->place);
    }
}

static void describe_node(GString *out, const DocNode *node) {
    g_string_append_printf(out, "\n%s in %s", node->kind.text ? node->kind.text : "",
                           node->list_kind ? node->list_kind : "");
    describe_place(out, node->place);
    describe_place(out, node->kind.place);
    describe_place(out, node->component.place);
    describe_values(out, &node->values);
    VEC_EACH (node->scripts, script) {
        describe_place(out, script->place);
        describe_values(out, &script->values);
    }
    VEC_EACH (node->children, child) {
        describe_node(out, child);
    }
}

static char *describe_document(const Document *document) {
    GString *out = g_string_new(NULL);
    describe_syntax(out, document->syntax->root);
    describe_node(out, &document->root);
    return g_string_free(out, FALSE);
}

// Gives how many of the changes were taken without a whole reading.
static int change_at_random(const char *path, const char *start, GRand *random) {
    static const char *const pieces[] = {"",        " ",       "\n", "\r\n",      "\r",  "7",
                                         "é",       "\"",      "<",  "}",         "/>",  " y='1' ",
                                         " y = 1 ", "<node/>", "{}", "<!--\n-->", "//\n"};
    SCOPED_PROBLEMS problems = {0};
    g_autoptr(GBytes) first = g_bytes_new(start, strlen(start));
    DocumentRole role = {.flat_kind = "Node"};
    g_autoptr(Document) kept = document_parse(path, first, role, &problems);
    int in_part = 0;
    for (int turn = 0; turn < 40; turn++) {
        size_t size = 0;
        const char *now = g_bytes_get_data(kept->syntax->source, &size);
        GString *text = g_string_new_len(now, (gssize)size);
        int at = g_rand_int_range(random, 0, (int)size - 2);
        g_string_erase(text, at, g_rand_int_range(random, 0, 3));
        g_string_insert(text, at, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
        g_autoptr(GBytes) source = g_string_free_to_bytes(text);
        g_autoptr(Document) whole = document_parse(path, source, role, &problems);
        const SyntaxTree *before = kept->syntax;
        assert_int_equal(document_set_source(kept, source, &problems), whole != NULL);
        if (whole) {
            in_part += kept->syntax == before;
            g_autofree char *found = describe_document(kept), *wanted = describe_document(whole);
            assert_string_equal(found, wanted);
        }
    }
    return in_part;
}

TEST(reading_one_node_again_gives_what_reading_the_whole_file_does) {
    static const char *const files[][2] = {
        {"a.xml", "<scene format='1'>\n <node kind='Sprite' name='A' position='1 2'/><node "
                  "name='é' x='3'/>\r\n"
                  " <node name='B'>\n  <node component='C' x='4'/> <prop name='y' value='5'/>\n"
                  "  <script name='S'><prop name='p' value='6'/></script>\n </node><node "
                  "name='D'/>\n</scene>\n"},
        {"b.xml", "<?xml version='1.0' encoding='US-ASCII'?><scene><node name='A long enough "
                  "name'/></scene>"},
        {"a.sjson",
         "sprites = [{name = \"A\", position = [1, 2]} {name = \"é\" x = 3}\r\n {\n  nodes = {name "
         "= \"B\" x = 4} y = 5\n"
         "  scripts = [{name = \"S\", p = 6}]\n }]\nname = \"Top\" labels = [{text = \"D\"}]\n"},
    };
    g_autoptr(GRand) random = g_rand_new_with_seed(22);
    for (size_t i = 0; i < G_N_ELEMENTS(files); i++) {
        int in_part = 0;
        for (int round = 0; round < 100; round++) {
            in_part += change_at_random(files[i][0], files[i][1], random);
        }
        assert_true(i == 1 || in_part > 400);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(xml_in_any_style_and_encoding),
        cmocka_unit_test(toml_in_any_style),
        cmocka_unit_test(sjson_in_any_dialect),
        cmocka_unit_test(plain_json_in_any_layout),
        cmocka_unit_test(levels_that_other_people_wrote),
        cmocka_unit_test(reading_one_node_again_gives_what_reading_the_whole_file_does),
    };
    return cmocka_run_group_tests(tests, start, finish);
}
