// `lathe strings`: the texts of a project's scenes and scripts, as a gettext template.
#include "tools/cli/commands.h"

#include "runtime/nodes/ui/own_texts.h"
#include "runtime/world/spawn.h"
#include "tools/live/live_host.h"
#include "tools/live/reflect/source_tokens.h"
#include "tools/project/files.h"
#include "tools/project/imports/printf_formats.h"
#include "tools/project/listing.h"

#include <stdio.h>
#include <string.h>

// Its texts are interned.
typedef struct {
    const char *context, *text, *plural;
    bool is_in_code;
    GString *places;
} Entry;

typedef struct {
    const LiveHost *live;
    VEC(Entry) entries;
    GHashTable *numbers; // From 1, by context and text.
} Strings;

// `place` may be NULL.
static void add(Strings *all, Entry entry, const char *place) {
    if (!entry.text || !entry.text[strspn(entry.text, "0123456789 ")]) {
        return;
    }
    const char *key = lt_intern("%s\4%s", entry.context ? entry.context : "", entry.text);
    if (!g_hash_table_contains(all->numbers, key)) {
        entry.places = g_string_new(NULL);
        vec_push(all->entries, entry);
        g_hash_table_insert(all->numbers, (char *)key, GUINT_TO_POINTER(all->entries.count));
    }
    Entry *kept = &all->entries.items[GPOINTER_TO_UINT(g_hash_table_lookup(all->numbers, key)) - 1];
    kept->plural = kept->plural ? kept->plural : entry.plural;
    kept->is_in_code |= entry.is_in_code;
    const char *line = place ? lt_intern("#: %s\n", place) : "";
    if (!strstr(kept->places->str, line)) {
        g_string_append(kept->places, line);
    }
}

#define add_own(all, ...) add_list(all, (const char *[]){__VA_ARGS__, NULL})

static void add_list(Strings *all, const char *const *texts) {
    for (; *texts; texts++) {
        add(all, (Entry){.text = text_intern(*texts), .is_in_code = true}, NULL);
    }
}

// Those that are words: not letters, and not the marks on a pad.
static void add_key_labels(Strings *all) {
    game_begin();
    VEC_EACH (settings->actions, action) {
        for (const Controls *each = action->controls;
             each <= action->controls + settings->share_count; each++) {
            for (int i = 0; i < each->count; i++) {
                const char *label = lt_key_label(control_name(each->items[i]));
                add_own(all, strlen(label) > 1 && g_ascii_islower(label[strlen(label) - 1]) ? label
                                                                                            : NULL);
            }
        }
    }
}

// `name` is a kind's, or any word of a script.
static void add_texts_of_kind(Strings *all, const char *name) {
    if (strstr(name, "TextBox") || g_str_equal(name, "lt_menu_add_text_box")) {
        add_own(all, TEXT_BOX_TEXTS);
    } else if (strstr(name, "KeyBinding")) {
        add_own(all, KEY_BINDING_TEXTS);
    } else if (strstr(name, "OptionsMenu") || g_str_equal(name, "lt_menu_add_options")) {
        add_own(all, OPTIONS_MENU_TEXTS);
        VEC_EACH (settings->actions, action) {
            add_own(all, title_of_name(action->name));
        }
    }
}

static void add_setting(Strings *all, const BlueprintNode *node, const Setting *setting) {
    const Type *type = setting->script ? type_by_name(setting->script) : spawn_kind(node);
    const Field *field = type ? type_field(type, setting->field, setting->built_in) : NULL;
    bool is_group = setting->built_in && g_str_equal(setting->field, "volumes");
    bool is_list = setting->value.kind == VALUE_LIST;
    g_autofree char *file =
        g_canonicalize_filename(setting->place.file ? setting->place.file : "", NULL);
    for (uint32_t i = 0;
         field && (field->info->translated || is_group) && i < (is_list ? setting->value.count : 1);
         i++) {
        const Value *value = is_list ? &setting->value.items[i] : &setting->value;
        if (value->kind == VALUE_TEXT) {
            add(all, (Entry){.text = is_group ? title_of_name(value->text) : value->text},
                lt_intern("%s:%d", project_relative(all->live->project, file),
                          setting->place.line));
        }
    }
}

static void add_blueprint(Strings *all, const Blueprint *blueprint) {
    for (uint32_t i = 0; blueprint && i < blueprint->nodes.count; i++) {
        const BlueprintNode *node = &blueprint->nodes.items[i];
        bool is_kept = vec_find(node->settings, each,
                                each->built_in && g_str_equal(each->field, "untranslated") &&
                                    each->value.boolean);
        add_texts_of_kind(all, type_built_in_base(spawn_kind(node))->name);
        for (uint32_t k = 0; !is_kept && k < node->settings.count; k++) {
            add_setting(all, node, &node->settings.items[k]);
        }
    }
}

// Each letter is an argument: a context, a text, its plural, or anything.
static const char *arguments_of(const char *function) {
    static const char *const known[][2] = {
        {"lt_translate", "t"},        {"LT_TRANSLATABLE", "t"},
        {"lt_translate_in", "ct"},    {"lt_translate_plural", "tp"},
        {"lt_menu_add_text", "-t"},   {"lt_menu_add_button", "-t"},
        {"lt_menu_add_slider", "-t"}, {"lt_menu_add_check_box", "-t"},
        {"lt_menu_add_choice", "-t"}, {"lt_menu_add_text_box", "-t"}};
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (g_str_equal(function, known[i][0])) {
            return known[i][1];
        }
    }
    return NULL;
}

// Moves past one argument and its comma. Gives its text, if it is nothing but strings.
static const char *read_argument(const char *source, const Token **token, const Token *end) {
    g_autoptr(GString) text = g_string_new(NULL);
    bool is_plain = true;
    for (int depth = 0;
         *token < end && (depth || (*token)->kind != TOKEN_MARK || !strchr(",)", *(*token)->text));
         ++*token) {
        const Token *own = *token;
        depth +=
            own->kind == TOKEN_MARK ? !!strchr("([{", *own->text) - !!strchr(")]}", *own->text) : 0;
        is_plain &= own->kind == TOKEN_TEXT && own->end - own->start >= 2;
        g_autofree char *inside =
            is_plain ? g_strndup(source + own->start + 1, own->end - own->start - 2) : NULL;
        g_autofree char *plain = inside ? g_strcompress(inside) : NULL;
        g_string_append(text, plain ? plain : "");
    }
    *token += *token < end && *(*token)->text == ',';
    return is_plain ? text_intern(text->str) : NULL;
}

static void add_script(Strings *all, const char *file) {
    g_autoptr(GBytes) content = files_read(file, FILES_ANY_SIZE);
    SCOPED_VEC Tokens tokens = content ? source_tokens(content) : (Tokens){0};
    const char *source = content ? g_bytes_get_data(content, NULL) : "";
    int line = 1;
    for (uint32_t i = 0, counted = 0; i + 1 < tokens.count; i++) {
        const char *name = tokens.items[i].text,
                   *roles = *tokens.items[i + 1].text == '(' ? arguments_of(name) : NULL;
        const Token *token = &tokens.items[i + 2];
        Entry entry = {.is_in_code = true};
        for (; roles && *roles; roles++) {
            const char *text = read_argument(source, &token, tokens.items + tokens.count);
            *(*roles == 'c' ? &entry.context : *roles == 'p' ? &entry.plural : &entry.text) = text;
        }
        for (; counted < tokens.items[i].start; counted++) {
            line += source[counted] == '\n';
        }
        // A Text translates what has been formatted.
        if (entry.text && !(g_str_equal(name, "lt_menu_add_text") && strchr(entry.text, '%'))) {
            add(all, entry, lt_intern("%s:%d", project_relative(all->live->project, file), line));
        }
        add_texts_of_kind(all, name);
    }
}

static void print_text(const char *keyword, const char *text) {
    printf("%s \"", keyword);
    for (; *text; text++) {
        bool is_escaped = strchr("\"\\\n\t", *text);
        printf((uint8_t)*text < ' ' && !is_escaped ? "\\%03o"
               : is_escaped                        ? "\\%c"
                                                   : "%c",
               *text == '\n'   ? 'n'
               : *text == '\t' ? 't'
                               : *text);
    }
    puts("\"");
}

static void print_entry(const Entry *entry) {
    const char *format = entry->plural ? entry->plural : entry->text;
    bool is_keyboard =
        g_str_equal(entry->text, ON_SCREEN_LETTERS) || g_str_equal(entry->text, ON_SCREEN_CAPITALS);
    printf("\n%s%s",
           is_keyboard ? "#. The keys of the keyboard on the screen, ten to a row. Add your "
                         "language's letters.\n"
                       : "",
           entry->places->str);
    if (strchr(format, '%')) {
        puts(entry->is_in_code && printf_has_conversions(format) ? "#, c-format"
                                                                 : "#, no-c-format");
    }
    if (entry->context) {
        print_text("msgctxt", entry->context);
    }
    print_text("msgid", entry->text);
    if (entry->plural) {
        print_text("msgid_plural", entry->plural);
    }
    puts(entry->plural ? "msgstr[0] \"\"\nmsgstr[1] \"\"" : "msgstr \"\"");
}

int command_strings(const Arguments *arguments) {
    g_autoptr(LiveHost) live = live_host_open(arguments->folder, false);
    if (!live) {
        return EXIT_AT_FAULT;
    }
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    Strings all = {live, .numbers = numbers};
    Problems problems = {0};
    for (int components = 0; components < 2; components++) {
        SCOPED_VEC SceneFiles files = scene_index_files(live->scene_index, components);
        VEC_EACH (files, file) {
            add_blueprint(&all, components ? blueprint_of_component(file->name)
                                           : scene_index_scene(live->scene_index, file->name, NULL,
                                                               false, &problems));
        }
    }
    g_autofree char *folder = project_path(live->project, "scripts");
    g_autoptr(GPtrArray) files = files_under(listing_absolute(folder));
    for (guint i = 0; i < files->len; i++) {
        if (g_regex_match_simple("\\.[ch]$", files->pdata[i], G_REGEX_RAW, 0)) {
            add_script(&all, files->pdata[i]);
        }
    }
    add_key_labels(&all);
    bool ok = !problems_report(&problems);
    printf("%s", ok ? "# Give Plural-Forms the rule of your language.\nmsgid \"\"\nmsgstr "
                      "\"\"\n\"Content-Type: text/plain; charset=UTF-8\\n\"\n"
                      "\"Plural-Forms: nplurals=2; plural=(n != 1);\\n\"\n"
                    : "");
    VEC_EACH (all.entries, entry) {
        if (ok) {
            print_entry(entry);
        }
        g_string_free(entry->places, TRUE);
    }
    vec_free(all.entries);
    return ok ? 0 : EXIT_AT_FAULT;
}
