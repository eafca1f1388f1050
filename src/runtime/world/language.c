#include "runtime/world/language.h"

#include "runtime/assets/assets.h"
#include "runtime/assets/translation.h"
#include "runtime/base/log.h"
#include "runtime/world/world.h"

#include <string.h>

// How many letters two codes share, counting whole parts: "pt_BR" and "pt-pt" share two.
static size_t likeness(const char *a, const char *b) {
    size_t shared = 0;
    for (size_t at = 0;; at++) {
        bool a_ends = !a[at] || strchr("_-.@", a[at]), b_ends = !b[at] || strchr("_-.@", b[at]);
        if (a_ends != b_ends || (!a_ends && (a[at] | 0x20) != (b[at] | 0x20))) {
            return shared;
        }
        shared = a_ends ? at : shared;
        if (!a[at] || !b[at]) {
            return shared;
        }
    }
}

// Of those that are as near, the one that says least. NULL if none is near.
static const GameLanguage *nearest_to(const char *code) {
    const GameLanguage *best = NULL;
    size_t most = 0;
    for (uint32_t i = 0; code && i < settings->languages.count; i++) {
        const GameLanguage *each = &settings->languages.items[i];
        size_t shared = likeness(each->code, code);
        if (shared > most || (best && shared == most && strlen(each->code) < strlen(best->code))) {
            best = each;
            most = shared;
        }
    }
    return best;
}

bool language_is_known(const char *code) {
    return nearest_to(code) != NULL;
}

static const GameLanguage *in_use(void) {
    static const GameLanguage plain = {"en", NULL};
    const GameLanguage *found = world ? nearest_to(world->language) : NULL;
    found = found || !world ? found : nearest_to(world->input.language);
    return found ? found : settings->languages.count ? settings->languages.items : &plain;
}

static const char *look_up(const char *context, const char *text, const uint64_t *count) {
    const Translation *translation = text ? asset_translation(in_use()->file) : NULL;
    const Message *message = translation ? translation_find(translation, context, text) : NULL;
    int form = message && count ? plural_form(translation->plural_rule, *count) : 0;
    return message && form >= 0 ? message->forms[form] : NULL;
}

const char *lt_translate(const char *text) {
    return lt_translate_in(NULL, text);
}

const char *lt_translate_in(const char *context, const char *text) {
    const char *found = look_up(context, text, NULL);
    return found ? found : text;
}

const char *lt_translate_plural(const char *one, const char *many, int64_t count) {
    uint64_t size = count < 0 ? -(uint64_t)count : (uint64_t)count;
    const char *found = look_up(NULL, one, &size);
    return found ? found : size == 1 ? one : many;
}

const char *lt_language(void) {
    return in_use()->code;
}

void lt_language_set(const char *code) {
    if (code && !nearest_to(code)) {
        log_warn_once("there is no language '%s'; add translations/%s.po", code, code);
    } else if (world_may_change("lt_language_set")) {
        world->language = code ? nearest_to(code)->code : NULL;
    }
}

const char *lt_language_at(int index) {
    return index >= 0 && (uint32_t)index < settings->languages.count
               ? settings->languages.items[index].code
               : NULL;
}

const char *lt_language_name(const char *code) {
    static const char *const names[][2] = {{"ar", "العربية"},
                                           {"cs", "Čeština"},
                                           {"da", "Dansk"},
                                           {"de", "Deutsch"},
                                           {"el", "Ελληνικά"},
                                           {"en", "English"},
                                           {"es", "Español"},
                                           {"fi", "Suomi"},
                                           {"fr", "Français"},
                                           {"he", "עברית"},
                                           {"hu", "Magyar"},
                                           {"id", "Bahasa Indonesia"},
                                           {"it", "Italiano"},
                                           {"ja", "日本語"},
                                           {"ko", "한국어"},
                                           {"nb", "Norsk"},
                                           {"nl", "Nederlands"},
                                           {"pl", "Polski"},
                                           {"pt_BR", "Português (Brasil)"},
                                           {"pt", "Português"},
                                           {"ro", "Română"},
                                           {"ru", "Русский"},
                                           {"sv", "Svenska"},
                                           {"th", "ไทย"},
                                           {"tr", "Türkçe"},
                                           {"uk", "Українська"},
                                           {"vi", "Tiếng Việt"},
                                           {"zh_TW", "繁體中文"},
                                           {"zh", "简体中文"}};
    const GameLanguage *language = nearest_to(code);
    const Translation *translation = language ? asset_translation(language->file) : NULL;
    if (translation && translation->name) {
        return translation->name;
    }
    for (size_t i = 0; code && i < COUNT_OF(names); i++) {
        if (likeness(names[i][0], code) == strlen(names[i][0])) {
            return names[i][1];
        }
    }
    return text_intern(code ? code : "");
}
