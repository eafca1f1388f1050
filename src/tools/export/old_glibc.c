// Making a Linux game run with an older C library than this system's. A function that has had a new
// version since OLDEST_GLIBC is given its old one.
#include "tools/export/parts.h"

#include "runtime/base/log.h"
#include "tools/project/build/toolchain.h"

#include <stdlib.h>

enum { OLDEST_GLIBC = 17 };

// Matches each dynamic symbol of those files: its section, "(" if it is not the default, its
// version, the minor number of that, and its name.
static GMatchInfo *list_symbols(const char *const *files, GString *output) {
    g_autoptr(GRegex) symbol =
        g_regex_new("[Di]F? +(\\S+)\\s+\\w+\\s+(\\(?)(GLIBC_2\\.(\\d+)[.\\d]*)\\)?\\s+(\\w+)$",
                    G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    toolchain_run(NULL, (char *[]){"objdump", "-T", NULL}, files, output);
    GMatchInfo *match = NULL;
    g_regex_match(symbol, output->str, 0, &match);
    return match;
}

static const char *part_of(const GMatchInfo *match, int number) {
    g_autofree char *part = g_match_info_fetch(match, number);
    return text_intern(part);
}

static int minor_of(const GMatchInfo *match) {
    return (int)strtol(part_of(match, 4), NULL, 10);
}

static const char *library_path(const char *name) {
    g_autoptr(GString) path = g_string_new(NULL);
    toolchain_run(NULL, (char *[]){"gcc", NULL},
                  (const char *[]){lt_intern("-print-file-name=%s", name), NULL}, path);
    return text_intern(g_strchomp(path->str));
}

bool old_glibc_write_jumps(const Export *export, const char *name) {
    g_autoptr(GString) listing = g_string_new(NULL), code = g_string_new(NULL);
    g_autoptr(GHashTable) old = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) renewed = g_ptr_array_new();
    g_autoptr(GMatchInfo) match = list_symbols(
        (const char *[]){library_path("libc.so.6"), library_path("libm.so.6"), NULL}, listing);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        const char *symbol = part_of(match, 5), *version = part_of(match, 3);
        const char *known = g_hash_table_lookup(old, symbol);
        if (!g_str_equal(part_of(match, 1), ".text")) {
            continue;
        }
        if (minor_of(match) > OLDEST_GLIBC && !*part_of(match, 2)) {
            g_ptr_array_add(renewed, (char *)symbol);
        } else if (minor_of(match) <= OLDEST_GLIBC && (!known || strverscmp(version, known) > 0)) {
            g_hash_table_insert(old, (char *)symbol, (char *)version);
        }
    }
    for (guint i = 0; i < renewed->len; i++) {
        const char *symbol = renewed->pdata[i], *version = g_hash_table_lookup(old, symbol);
        if (version) {
            g_string_append_printf(code,
                                   ".section .text.%1$s,\"ax\"\n.weak %1$s\n.hidden %1$s\n"
                                   "%1$s: jmp old_%1$s@PLT\n.symver old_%1$s, %1$s@%2$s\n",
                                   symbol, version);
        }
    }
    g_string_append(code, ".section .note.GNU-stack,\"\"\n");
    return export_write(export, name, code->str, -1);
}

void old_glibc_warn_of_newer(const char *game) {
    g_autoptr(GString) listing = g_string_new(NULL);
    g_autoptr(GMatchInfo) match = list_symbols((const char *[]){game, NULL}, listing);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        if (minor_of(match) > OLDEST_GLIBC) {
            lt_log(LT_LOG_WARNING, "the game uses %s, so players need glibc 2.%d or later",
                   part_of(match, 5), minor_of(match));
        }
    }
}
