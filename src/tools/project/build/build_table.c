#include "tools/project/build/build_table.h"

#include "runtime/base/text.h"
#include "tools/scene/convert.h"
#include "tools/scene/document.h"

#include <string.h>

static const struct {
    const char *pattern, *harm;
} harmful[] = {
    {"^-(g[01]|ggdb[01]|gsplit-dwarf|gline-.*|gtoggle|s)$|^--strip-|^-Wl,(.*,)?(-s|-S|--strip-.*)(,"
     "|$)",
     "takes away the debug information that a reload carries state by; remove it, as an export "
     "has none anyway"},
    {"^-(flto(=.*)?|fwhole-program|ftoplevel-reorder|fipa-icf|fmerge-all-constants)$",
     "merges or moves variables and functions, so a reload would lose them; remove it"},
    {"^-(fshort-enums|fpack-struct(=.*)?|m32|mx32)$",
     "lays out structs otherwise than the engine does; remove it, or use an attribute on your "
     "type"},
    {"^-(c|S|E|o|r|M[MDFT]*|static(-pie)?|shared|f(no-(pic|PIC)|pie|PIE)|fsyntax-only)$",
     "changes what the compiler makes, and scripts must become a shared library; remove it"},
};

const char *build_flag_harm(const char *flag) {
    for (size_t i = 0; i < COUNT_OF(harmful); i++) {
        if (g_regex_match_simple(harmful[i].pattern, flag, 0, 0)) {
            return harmful[i].harm;
        }
    }
    return NULL;
}

static const char *fault_of_link_flag(const char *word) {
    bool is_several = word[0] == '-' && !g_str_has_prefix(word, "-D") &&
                      (strstr(word, " -") || (word[1] && word[2] == ' '));
    return is_several ? "is several words, and no shell parts them; give each its own quotes"
                      : build_flag_harm(word);
}

static const char *fault_of_flag(const char *word) {
    bool links = g_regex_match_simple("^-(l|L|Wl,)", word, 0, 0);
    return links ? "is for the linker; move it to link_flags" : fault_of_link_flag(word);
}

static const char *fault_of_name(const char *word) {
    return word[0] == '-' ? "is a flag; give only the name, or move it to flags or link_flags"
                          : NULL;
}

static const struct {
    const char *name;
    size_t offset;
    const char *(*fault_of)(const char *word);
} keys[] = {
    {"flags", offsetof(BuildTable, flags), fault_of_flag},
    {"include_folders", offsetof(BuildTable, include_folders), fault_of_name},
    {"libraries", offsetof(BuildTable, libraries), fault_of_name},
    {"link_flags", offsetof(BuildTable, link_flags), fault_of_link_flag},
};

static void read_words(BuildTable *into, size_t key, const Syntax *list, Problems *problems) {
    static const LtField texts = {.type_ = LT_VALUE_STRING, .capacity_ = MOST_BUILD_WORDS};
    Value value = {0};
    if (!convert_value(list, &texts, list->key, &value, problems)) {
        return;
    }
    value_free(&value);
    BuildWords *words = (BuildWords *)((char *)into + keys[key].offset);
    SYNTAX_EACH (list, item) {
        const char *text = item->text ? item->text : "";
        const char *fault = *text ? keys[key].fault_of(text) : "is empty; remove it";
        if (fault) {
            problems_error(problems, item->place, "'%s' %s", text, fault);
        } else {
            words->items[words->count++] = (BuildWord){text_intern(text), item->place};
        }
    }
}

void build_table_read(BuildTable *into, const Syntax *table, Problems *problems) {
    if (table->kind != SYNTAX_TABLE) {
        problems_error(problems, table->place, "'build' is %s; write a [build] table",
                       syntax_describe(table));
        return;
    }
    SYNTAX_EACH (table, item) {
        Nearest nearest = {.wanted = item->key};
        size_t key = 0;
        for (; key < COUNT_OF(keys) && !text_same_name(keys[key].name, item->key); key++) {
            nearest_offer(&nearest, keys[key].name);
        }
        if (key == COUNT_OF(keys)) {
            problems_error(problems, item->key_place, "[build] has no key '%s'; %s", item->key,
                           nearest_hint(&nearest, "move it above that line, or use flags, "
                                                  "include_folders, libraries or link_flags"));
        } else if (document_check_once(table, item, problems)) {
            read_words(into, key, item, problems);
        }
    }
}
