#include "tools/refactor/search.h"

#include "runtime/base/text.h"
#include "tools/project/files.h"
#include "tools/project/listing.h"
#include "tools/project/unsaved.h"
#include "tools/scene/tiled/tmx.h"
#include "tools/scene/tiled/tmx_source.h"

#include <string.h>

GPtrArray *search_list_files(const Project *project) {
    g_autoptr(GPtrArray) all = files_under(listing_absolute(project->folder));
    GPtrArray *files = g_ptr_array_new();
    for (guint i = 0; i < all->len; i++) {
        const char *relative = project_relative(project, all->pdata[i]);
        if (!g_str_has_prefix(relative, "dist/") &&
            !g_str_equal(relative, "compile_commands.json")) {
            g_ptr_array_add(files, (char *)text_intern(all->pdata[i]));
        }
    }
    return files;
}

char *search_decode(GBytes *bytes, const char **charset) {
    size_t size = 0, length = 0;
    const char *start = g_bytes_get_data(bytes, &size);
    const char *own = size >= 2 && memcmp(start, "\xff\xfe", 2) == 0   ? "UTF-16LE"
                      : size >= 2 && memcmp(start, "\xfe\xff", 2) == 0 ? "UTF-16BE"
                      : size && memchr(start, 0, size)                 ? NULL
                      : g_utf8_validate_len(start, size, NULL)         ? "UTF-8"
                                                                       : "ISO-8859-1";
    char *text =
        own ? g_convert(size ? start : "", (gssize)size, "UTF-8", own, NULL, &length, NULL) : NULL;
    if (text && strlen(text) < length) {
        g_clear_pointer(&text, g_free);
    }
    if (charset) {
        *charset = own;
    }
    return text;
}

static GRegex *compile(SearchQuery query, Problems *problems) {
    g_autofree char *plain = g_regex_escape_string(query.text, -1);
    g_autofree char *pattern = g_strdup_printf(query.whole_words ? "(?<!\\w)(?:%s)(?!\\w)" : "%s",
                                               query.is_regex ? query.text : plain);
    GRegex *regex = g_regex_new(pattern,
                                G_REGEX_MULTILINE | G_REGEX_NEWLINE_ANYCRLF | G_REGEX_OPTIMIZE |
                                    (query.matches_case ? 0 : G_REGEX_CASELESS),
                                G_REGEX_MATCH_NOTEMPTY, NULL);
    if (!regex) {
        problems_error(
            problems, (Place){0},
            "that is no regular expression; put \\ before a sign that is meant as it is");
    }
    return regex;
}

static SearchMatch match_in(Place place, const char *line, const char *start, const char *end) {
    enum { BEFORE = 40, AFTER = 120 };
    const char *from = start, *to = end = MIN(end, start + strcspn(start, "\r\n"));
    line += strspn(line, " \t");
    for (int i = 0; i < BEFORE && from > line; i++) {
        from = g_utf8_prev_char(from);
    }
    for (int i = 0; i < AFTER && *to && *to != '\r' && *to != '\n'; i++) {
        to = g_utf8_next_char(to);
    }
    return (SearchMatch){place, g_strndup(from, (size_t)(to - from)), (int)(start - from),
                         (int)(end - from)};
}

static void search_text(const GRegex *regex, const char *path, const char *text,
                        SearchMatches *matches) {
    text += g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    const char *line = text, *counted = text;
    Place place = {path, 1, 1};
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(regex, text, 0, &match);
         g_match_info_matches(match) && matches->count < SEARCH_MAX_MATCHES;
         g_match_info_next(match, NULL)) {
        int start = 0, end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        for (; counted < text + start; counted = g_utf8_next_char(counted)) {
            line = *counted == '\n' ? counted + 1 : line;
            place = *counted == '\n' ? (Place){path, place.line + 1, 1}
                                     : (Place){path, place.line, place.column + 1};
        }
        vec_push(*matches, match_in(place, line, text + start, text + end));
    }
}

static char *text_now(const char *path) {
    g_autoptr(GBytes) bytes = unsaved_bytes(path);
    bytes = bytes ? bytes : files_read(path, SEARCH_MAX_FILE);
    return bytes ? search_decode(bytes, NULL) : NULL;
}

SearchMatch search_match_at(Place place) {
    g_autofree char *text = text_now(place.file);
    const char *line = text ? text : "";
    for (int i = 1; i < place.line && strchr(line, '\n'); i++) {
        line = strchr(line, '\n') + 1;
    }
    const char *start = line;
    for (int i = 1; i < place.column && *start && *start != '\n'; i++) {
        start = g_utf8_next_char(start);
    }
    size_t length = *start == '"' ? 1 + strcspn(start + 1, "\"")
                                  : strspn(start, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_");
    return match_in(place, line, start, start + length + (length && start[length] == '"'));
}

bool search_project(const Project *project, SearchQuery query, SearchMatches *matches,
                    Problems *problems) {
    g_autoptr(GRegex) regex = compile(query, problems);
    g_autoptr(GPtrArray) files = search_list_files(project);
    for (guint i = 0; regex && i < files->len && matches->count < SEARCH_MAX_MATCHES; i++) {
        g_autofree char *text = text_now(files->pdata[i]);
        if (text) {
            search_text(regex, files->pdata[i], text, matches);
        }
    }
    return regex != NULL;
}

void search_matches_free(SearchMatches *matches) {
    VEC_EACH (*matches, match) {
        g_free(match->line);
    }
    vec_free(*matches);
}

static bool parses(const char *path, GBytes *text, Problems *problems) {
    Language language = LANGUAGE_XML;
    if (!tmx_is_file(path) && !syntax_language_of(path, &language)) {
        return true;
    }
    g_autoptr(SyntaxTree) tree = tmx_is_file(path) ? tmx_parse(path, text, problems)
                                                   : syntax_parse(path, text, language, problems);
    return tree != NULL;
}

typedef struct {
    const char *replacement;
    bool is_regex;
    int count;
} Replacing;

static gboolean on_match(const GMatchInfo *match, GString *out, void *user) {
    Replacing *replacing = user;
    g_autofree char *expanded =
        replacing->is_regex ? g_match_info_expand_references(match, replacing->replacement, NULL)
                            : NULL;
    g_string_append(out, expanded ? expanded : replacing->replacement);
    replacing->count++;
    return FALSE;
}

static bool replace_in(FilePlan *plan, const Project *project, const char *path,
                       const GRegex *regex, Replacing *replacing, Problems *problems) {
    const char *charset = NULL;
    g_autoptr(GBytes) before = files_read(path, SEARCH_MAX_FILE);
    g_autofree char *text = before ? search_decode(before, &charset) : NULL;
    g_autofree char *now =
        text ? g_regex_replace_eval(regex, text, -1, 0, 0, on_match, replacing, NULL) : NULL;
    if (!now || g_str_equal(now, text)) {
        return true;
    }
    size_t size = 0;
    char *bytes = g_convert(now, -1, charset, "UTF-8", NULL, &size, NULL);
    g_autoptr(GBytes) after = bytes ? g_bytes_new_take(bytes, size) : NULL;
    SCOPED_PROBLEMS found = {0};
    if (!after) {
        problems_error(problems, (Place){.file = path},
                       "%s is in %s, which lacks a character of the new text; leave that out",
                       project_relative(project, path), charset);
    } else if (!parses(path, after, &found) && parses(path, before, &found)) {
        problems_error(problems, found.list.items[0].place,
                       "nothing was replaced, as line %d of %s would break: %s",
                       found.list.items[0].place.line, project_relative(project, path),
                       found.list.items[0].message);
    } else {
        file_plan_write(plan, path, before, after);
    }
    return !problems->errors;
}

int search_plan_replace(FilePlan *plan, const Project *project, SearchQuery query,
                        const char *replacement, Problems *problems) {
    g_autoptr(GRegex) regex = compile(query, problems);
    g_autoptr(GPtrArray) files = search_list_files(project);
    Replacing replacing = {replacement, query.is_regex, 0};
    bool ok = regex != NULL;
    if (ok && query.is_regex && !g_regex_check_replacement(replacement, NULL, NULL)) {
        problems_error(problems, (Place){0},
                       "the new text has a stray \\; write \\\\ for one, or \\1 for a group");
        ok = false;
    }
    for (guint i = 0; ok && i < files->len; i++) {
        ok = replace_in(plan, project, files->pdata[i], regex, &replacing, problems);
    }
    return ok ? replacing.count : -1;
}
