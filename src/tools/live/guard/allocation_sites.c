#include "tools/live/guard/allocation_sites.h"

#include "tools/link/source_lines.h"

#include <string.h>

typedef struct {
    const void *caller;
    const Module *module; // While it is loaded. The rest is worked out when it is first needed.
    bool is_librarys;
    const char *source, *digest, *defines; // Interned.
    StackFrame call;
} Site;

static VEC(Site) sites;
static GHashTable *numbers; // By caller, from 1.

// A line of "NAME VALUE" for each macro without parameters.
static const char *list_defines(const ObjectFile *object) {
    g_autoptr(GRegex) define =
        g_regex_new("^[ \t]*#[ \t]*define[ \t]+(\\w+)[ \t]+(.*?)[ \t]*(//.*|/\\*.*)?\r?$",
                    G_REGEX_MULTILINE | G_REGEX_RAW | G_REGEX_NEWLINE_LF, 0, NULL);
    g_autoptr(GString) all = g_string_new("\n");
    VEC_EACH (object->sources, source) {
        gsize size = 0;
        const char *text = g_bytes_get_data(source->text, &size);
        g_autoptr(GMatchInfo) match = NULL;
        g_regex_match_full(define, text ? text : "", (gssize)size, 0, 0, &match, NULL);
        for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
            g_autofree char *line = g_match_info_expand_references(match, "\\1 \\2\n", NULL);
            g_string_append(all, line);
        }
    }
    return text_intern(all->str);
}

static void describe(Site *site, const char **defines) {
    if (!site->module || site->source || site->is_librarys) {
        return;
    }
    SCOPED_VEC StackFrames calls = {0};
    source_lines_add(&calls, site->module, (const char *)site->caller - 1);
    const StackFrame *own = source_lines_first_own(&calls);
    site->call = own ? *own : (StackFrame){0};
    *defines = *defines ? *defines : list_defines(site->module->object);
    site->defines = *defines;
    site->source = site->module->object->name;
    site->digest = text_intern(site->module->object->digest);
}

static void forget_module(const Module *module) {
    const char *defines = NULL;
    VEC_EACH (sites, site) {
        if (site->module == module) {
            describe(site, &defines);
            site->module = NULL;
            g_hash_table_remove(numbers, site->caller);
        }
    }
}

uint32_t allocation_site(const void *caller) {
    numbers = numbers ? numbers : g_hash_table_new(NULL, NULL);
    uint32_t number = GPOINTER_TO_UINT(g_hash_table_lookup(numbers, caller));
    if (!number) {
        const Module *module = program_module_at(program_active(), caller);
        vec_push(sites,
                 (Site){caller, module, .is_librarys = !module || module->object->is_member});
        number = sites.count;
        g_hash_table_insert(numbers, (void *)caller, GUINT_TO_POINTER(number));
        module_on_unload(forget_module);
    }
    return number;
}

static const char *first_change(const char *before, const char *now) {
    g_auto(GStrv) lines = g_strsplit(before, "\n", -1);
    for (char **line = lines; *line; line++) {
        int name = (int)strcspn(*line, " ");
        g_autofree char *opening = g_strdup_printf("\n%.*s ", name, *line);
        g_autofree char *whole = g_strdup_printf("\n%s\n", *line);
        const char *value = name && !strstr(now, whole) ? strstr(now, opening) : NULL;
        if (value) {
            value += strlen(opening);
            return lt_intern("%.*s has gone from %s to %.*s", name, *line, *line + name + 1,
                             (int)strcspn(value, "\n"), value);
        }
    }
    return "";
}

SiteReport allocation_site_report(uint32_t number) {
    if (!number) {
        return (SiteReport){0};
    }
    Site *site = &sites.items[number - 1];
    describe(site, &(const char *){NULL});
    SiteReport report = {site->call.file, site->call.line, NULL};
    VEC_EACH (program_active()->modules, module) {
        const ObjectFile *object = (*module)->object;
        if (object->name == site->source && strcmp(object->digest, site->digest) != 0) {
            report.change = first_change(site->defines, list_defines(object));
        }
    }
    return report;
}

bool allocation_site_is_librarys(uint32_t number) {
    return number && sites.items[number - 1].is_librarys;
}
