#include "tools/export/reach.h"

#include "runtime/assets/shaper.h"
#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "runtime/features/features.h"

#include <hb-subset.h>
#include <string.h>

#define NAME(Kind) #Kind,
#define ROW(name, calls, kinds) {#name, calls, {kinds}},

static const struct { const char *name, *calls, *kinds[20]; } features[] = {FEATURES(ROW, NAME)};

struct Reach {
    const Library *library;
    bool uses[COUNT_OF(features)];
    bool has_pictures, has_ogg, has_fonts;
    bool has_any_text; // Or else only the characters of its scenes.
    hb_set_t *characters;
};

// A script can fill in the fields of a struct only if the compiler has met that.
static bool knows_struct(const Reach *reach, const char *name) {
    return g_hash_table_contains(library_info(reach->library)->structs, name);
}

// Whether any text in the scripts ends so. "LtMesh" does for "Mesh".
static bool has_text_ending(const Program *program, const char *ending) {
    size_t length = strlen(ending);
    VEC_EACH (program->modules, module) {
        VEC_EACH ((*module)->object->sections, section) {
            for (size_t end = length; section->kind && section->bytes && end < section->size;
                 end++) {
                if (!section->bytes[end] &&
                    g_ascii_strncasecmp(section->bytes + end - length, ending, length) == 0) {
                    return true;
                }
            }
        }
    }
    return false;
}

// The code that has been looked at is this machine's, and another target may compile more.
static bool differs_by_target(const Program *program) {
    g_autoptr(GRegex) names = g_regex_new(
        "\\b(__EMSCRIPTEN|__wasm|_*WIN(32|64)|__MINGW|__linux|__unix|__x86_64|__clang__|__GLIBC)",
        G_REGEX_RAW, 0, NULL);
    VEC_EACH (program->modules, module) {
        VEC_EACH ((*module)->object->sources, source) {
            gsize size = 0;
            const char *text = source->text ? g_bytes_get_data(source->text, &size) : NULL;
            if (size && g_regex_match_full(names, text, (gssize)size, 0, 0, NULL, NULL)) {
                return true;
            }
        }
    }
    return false;
}

// A call whose name is a literal goes to another function: see lathe/node.h.
static bool may_spawn_anything(const Reach *reach) {
    return differs_by_target(reach->library->program) || knows_struct(reach, "LtSpawner") ||
           has_text_ending(reach->library->program, "LtSpawner") ||
           library_calls(reach->library, "^(lt_node_(spawn|can_spawn|add_script_named)|dlsym)$");
}

Reach *reach_new(const Library *library) {
    Reach *reach = g_new(Reach, 1);
    *reach = (Reach){library, .characters = hb_set_create()};
    bool has_all = may_spawn_anything(reach);
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        reach->uses[i] =
            has_all || (*features[i].calls && library_calls(library, features[i].calls));
        for (const char *const *kind = features[i].kinds; *kind && !reach->uses[i]; kind++) {
            reach->uses[i] = has_text_ending(library->program, *kind + strlen("Lt"));
        }
    }
    // A script may work out any character, or be given it by the player.
    reach->has_any_text =
        has_all || knows_struct(reach, "LtLabel") || has_text_ending(library->program, "Label") ||
        library_calls(library, "^lt_(draw_text|text_size|debug_text|debug_label)");
    hb_set_add(reach->characters, ' ');
    return reach;
}

void reach_free(Reach *reach) {
    hb_set_destroy(reach->characters);
    g_free(reach);
}

// Any text in a scene may be a kind's name, as a Spawner's is.
static void add_name(Reach *reach, const char *name) {
    for (const Type *type = name ? type_as_written(name) : NULL; type; type = type->base) {
        for (size_t i = 0; i < COUNT_OF(features); i++) {
            reach->uses[i] |= g_strv_contains(features[i].kinds, type->c_name);
        }
    }
}

static void add_value(Reach *reach, const Value *value) {
    for (uint32_t i = 0; value->kind == VALUE_LIST && i < value->count; i++) {
        add_value(reach, &value->items[i]);
    }
    const char *text = value->kind == VALUE_TEXT ? value->text : NULL;
    add_name(reach, text);
    reach->has_any_text |= text && strstr(text, "[input="); // That shows a key's name.
    while (text && *text) {
        uint32_t character = text_next_char(&text);
        reach->has_any_text |= character >= ' ' && !(character_is_plain(character) &&
                                                     font_has(font_built_in(), character));
        hb_set_add(reach->characters, character);
    }
}

void reach_add_blueprint(Reach *reach, const Blueprint *blueprint) {
    VEC_EACH (blueprint->nodes, node) {
        add_name(reach, node->kind);
        add_name(reach, node->base_kind);
        VEC_EACH (node->scripts, script) {
            add_name(reach, *script);
        }
        VEC_EACH (node->settings, setting) {
            add_value(reach, &setting->value);
        }
    }
}

void reach_add_asset(Reach *reach, LtAsset kind, const uint8_t *bytes, size_t size) {
    bool may_be_any = !kind && size; // Its name does not say what it is.
    reach->has_pictures |= kind == LT_ASSET_IMAGE || may_be_any;
    reach->has_fonts |= kind == LT_ASSET_FONT || may_be_any;
    reach->has_any_text |= kind == LT_ASSET_TRANSLATION_;
    reach->has_ogg |= size >= 4 && memcmp(bytes, "OggS", 4) == 0;
    if (kind == LT_ASSET_MODEL) { // For lt_asset_exists and lt_preload.
        add_name(reach, "LtMesh");
    }
}

static bool uses(const Reach *reach, const char *name) {
    size_t i = 0;
    while (!g_str_equal(features[i].name, name)) {
        i++;
    }
    return reach->uses[i];
}

// Menus show the names of keys, and take what a player types.
static bool needs_shaper(const Reach *reach) {
    return reach->has_any_text || reach->has_fonts || uses(reach, "menus");
}

GPtrArray *reach_features(const Reach *reach) {
    GPtrArray *names = g_ptr_array_new();
    for (size_t i = 0; i < COUNT_OF(features); i++) {
        if (reach->uses[i]) {
            g_ptr_array_add(names, (char *)features[i].name);
        }
    }
    const char *others[] = {reach->has_pictures ? "pictures" : NULL, reach->has_ogg ? "ogg" : NULL,
                            needs_shaper(reach) ? "shaper" : NULL,
                            reach->has_fonts ? "fonts" : NULL};
    for (size_t i = 0; i < COUNT_OF(others); i++) {
        if (others[i]) {
            g_ptr_array_add(names, (char *)others[i]);
        }
    }
    return names;
}

// Lathe never hints, so the hints go in any case. The O tells whether a font is pixel art.
GBytes *reach_font(const Reach *reach) {
    FontBytes whole = font_built_in_bytes();
    hb_blob_t *blob = hb_blob_create((const char *)whole.bytes, (unsigned)whole.size,
                                     HB_MEMORY_MODE_READONLY, NULL, NULL);
    hb_face_t *face = hb_face_create(blob, 0);
    hb_subset_input_t *wanted = or_die(hb_subset_input_create_or_fail());
    hb_subset_input_set_flags(wanted, HB_SUBSET_FLAGS_NO_HINTING | HB_SUBSET_FLAGS_NOTDEF_OUTLINE);
    hb_set_t *characters = hb_subset_input_unicode_set(wanted),
             *layout = hb_subset_input_set(wanted, HB_SUBSET_SETS_LAYOUT_FEATURE_TAG);
    hb_set_clear(layout);
    if (needs_shaper(reach)) {
        hb_face_collect_unicodes(face, characters);
        hb_set_invert(layout);
    }
    hb_set_union(characters, reach->characters);
    hb_set_add(characters, 'O');
    hb_face_t *subset = or_die(hb_subset_or_fail(face, wanted));
    hb_blob_t *made = hb_face_reference_blob(subset);
    GBytes *bytes = g_bytes_new(hb_blob_get_data(made, NULL), hb_blob_get_length(made));
    hb_blob_destroy(made);
    hb_face_destroy(subset);
    hb_subset_input_destroy(wanted);
    hb_face_destroy(face);
    hb_blob_destroy(blob);
    return bytes;
}
