#include "editor/model/code/header_comments.h"

#include "runtime/base/text.h"
#include "tools/project/files.h"

#include <string.h>

// A comment holds for the declarations after it, as far as the next empty line or comment.
static void read_header(GHashTable *comments, const char *text, const GRegex *declaration) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autoptr(GString) above = g_string_new(NULL);
    for (char **line = lines; *line; line++) {
        g_autoptr(GMatchInfo) match = NULL;
        const char *beside = strstr(*line, "// ");
        if (!**line || (beside == *line && line > lines && !g_str_has_prefix(line[-1], "//"))) {
            g_string_truncate(above, 0);
        }
        if (beside == *line) {
            g_string_append_printf(above, "%s%s", above->len ? " " : "", beside + 3);
        } else if (g_regex_match(declaration, *line, 0, &match) && (above->len || beside)) {
            g_hash_table_insert(comments, g_match_info_fetch(match, 1),
                                (char *)lt_intern("%s%s%s", above->str,
                                                  above->len && beside ? " " : "",
                                                  beside ? beside + 3 : ""));
        }
    }
}

const char *header_comment(const char *name) {
    static GHashTable *comments;
    if (!comments) {
        comments = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        g_autoptr(GRegex) declaration =
            g_regex_new("^(?=\\S)[^(/]*?\\b((?:lt|LT)_\\w+)\\(", G_REGEX_RAW, 0, NULL);
        g_autofree char *folder = files_installed(INSTALLED_HEADERS);
        g_autoptr(GPtrArray) paths = files_under(folder);
        for (guint i = 0; i < paths->len; i++) {
            g_autofree char *text = NULL;
            if (g_file_get_contents(paths->pdata[i], &text, NULL, NULL)) {
                read_header(comments, text, declaration);
            }
        }
    }
    return g_hash_table_lookup(comments, name);
}
