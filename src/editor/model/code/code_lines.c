#include "editor/model/code/code_lines.h"

#include "runtime/assets/assets.h"
#include "runtime/assets/formats.h"
#include "runtime/base/text.h"
#include "tools/project/listing.h"
#include "tools/refactor/search.h"

#include <math.h>
#include <string.h>

char *code_toggle_comments(const char *path, const char *lines) {
    bool is_xml =
        g_regex_match_simple("\\.(xml|tmx|tsx|tx)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    bool has_hashes =
        g_regex_match_simple("\\.(toml|po|pot|console)$", path, G_REGEX_CASELESS | G_REGEX_RAW, 0);
    const char *open = is_xml ? "<!--" : has_hashes ? "#" : "//", *close = is_xml ? " -->" : "";
    g_auto(GStrv) each = g_strsplit(lines, "\n", -1);
    size_t indent = SIZE_MAX;
    bool are_comments = true;
    for (char **line = each; *line; line++) {
        size_t own = strspn(*line, " \t");
        indent = (*line)[own] ? MIN(indent, own) : indent;
        are_comments &= !(*line)[own] || (g_str_has_prefix(*line + own, open) &&
                                          g_str_has_suffix(*line + own + strlen(open), close));
    }
    GString *out = g_string_new(NULL);
    for (char **line = each; *line; line++) {
        size_t own = strspn(*line, " \t");
        if (!(*line)[own]) {
            g_string_append(out, *line);
        } else if (are_comments) {
            const char *rest = *line + own + strlen(open);
            rest += *rest == ' ' && strlen(rest) > strlen(close);
            g_string_append_printf(out, "%.*s%.*s", (int)own, *line,
                                   (int)(strlen(rest) - strlen(close)), rest);
        } else {
            g_string_append_printf(out, "%.*s%s %s%s", (int)indent, *line, open, *line + indent,
                                   close);
        }
        g_string_append(out, line[1] ? "\n" : "");
    }
    return g_string_free(out, FALSE);
}

const char *code_open_string(const char *start_of_line) {
    const char *start = NULL;
    for (const char *at = start_of_line; *at && (start || !g_str_has_prefix(at, "//")); at++) {
        if (*at == '\\' && at[1]) {
            at++;
        } else if (!start && g_str_has_prefix(at, "'\"'")) {
            at += 2;
        } else if (*at == '"') {
            start = start ? NULL : at + 1;
        }
    }
    return start;
}

void code_list_strings(const Project *project, const char *start_of_line,
                       void (*add)(void *user, const char *text, const char *what), void *user) {
    bool wants_action = g_regex_match_simple("\\blt_input_\\w+\\([^()]*$", start_of_line, 0, 0);
    bool wants_scene = g_regex_match_simple("\\blt_scene_\\w+\\([^()]*$", start_of_line, 0, 0);
    VEC_EACH (project->settings.actions, action) {
        if (!wants_scene) {
            add(user, action->name, "action");
        }
    }
    for (int components = 0; !wants_action && components <= !wants_scene; components++) {
        SCOPED_VEC SceneFiles files = {0};
        listing_read(project, components, &files);
        VEC_EACH (files, file) {
            add(user, file->name, components ? "component" : "scene");
        }
    }
    g_autoptr(GPtrArray) files =
        wants_action || wants_scene ? g_ptr_array_new() : search_list_files(project);
    for (guint i = 0; i < files->len; i++) {
        const char *path = project_relative(project, files->pdata[i]);
        if (asset_kind_by_name(path) || g_str_has_prefix(path, "assets/")) {
            add(user, path, "asset");
        }
    }
}

bool code_number_at(const char *line, int byte, CodeNumber *number) {
    // A minus sign is the number's own unless something that can be subtracted from comes before
    // it.
    g_autoptr(GRegex) pattern =
        g_regex_new("(?:(?<![\\w)\\]-])(?<![\\w)\\]] "
                    ")-)?(?<![\\w.])(?:\\d*\\.(\\d+)|(?!0\\d)\\d+(\\.)?)(?=[fF]?(?![\\w.]))",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(pattern, line, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_match_info_fetch_pos(match, 0, &number->start, &number->end);
        if (byte >= number->start && byte <= number->end) {
            const char *dot =
                memchr(line + number->start, '.', (size_t)(number->end - number->start));
            number->value = g_ascii_strtod(line + number->start, NULL);
            number->decimals = dot ? (int)(line + number->end - dot - 1) : -1;
            return number->end - number->start < 16;
        }
    }
    return false;
}

char *code_number_dragged(const CodeNumber *number, int steps) {
    int power = number->value == 0 ? -MAX(number->decimals, 0)
                                   : (int)floor(log10(fabs(number->value) / 3)) - 1;
    power = number->decimals < 0 ? MAX(power, 0) : power;
    int decimals = number->decimals < 0 ? 0 : MAX(MAX(number->decimals, -power), 1);
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    double value = number->value + steps * pow(10, power);
    return g_strdup(g_ascii_formatd(text, sizeof text, lt_intern("%%.%df", decimals),
                                    fabs(value) < 1e-12 ? 0 : value));
}
