// TOML, read by toml++.
#include "tools/syntax/syntax_reader.h"

#include <algorithm>
#include <toml++/toml.h>
#include <unordered_set>

namespace {

using std::string_view;

constexpr size_t most_paths = 200000;

struct Key {
    string_view name; // As written, less its quotes. A header keeps its brackets.
    const char *at;
    size_t level; // The brackets around it.
};

// What a glance at quotes and brackets shows, and toml++ does not tell.
struct Outline {
    const char *unclosed = nullptr;
    std::vector<Key> keys;
};

// The last byte of the string that opens at `at`, or null if it is never closed.
const char *skip_string(const char *at) {
    const char quote = *at, triple[] = {quote, quote, quote, '\0'};
    const bool is_long = starts_with(at, triple);
    for (at += is_long ? 3 : 1; *at && (is_long || *at != '\n'); at++) {
        if (*at == '\\' && quote == '"' && is_one_of(at[1], "\\\"")) {
            at++;
        } else if (is_long ? starts_with(at, triple) : *at == quote) {
            return is_long ? at + strspn(at, triple) - 1 : at;
        }
    }
    return nullptr;
}

Key key_between(const char *start, const char *end, size_t level) {
    start += strspn(start, " \t");
    end = back_over(start, end, " \t");
    const int quoted = end - start >= 2 && is_one_of(*start, "\"'") && end[-1] == *start;
    return {string_view(start + quoted, end - start - 2 * quoted), start, level};
}

// Fails on deep nesting, since toml++ puts no limit on dotted keys and would overflow the stack.
bool read_outline(Reader *reader, const char *text, Outline &outline) {
    struct Bracket {
        const char *at;
        size_t depth;
    };
    std::vector<Bracket> open;
    const char *item = text;      // Where the current key, header or array item starts.
    size_t depth = 0, values = 0; // Counted here too, before toml++ makes room for them.
    for (const char *at = text; *at && !outline.unclosed; at++) {
        if ((*at == '=' || (*at == ',' && !open.empty() && *open.back().at == '[')) &&
            !reader_check_count(reader, at, ++values)) {
            return false;
        }
        if (*at == '#') {
            at += strcspn(at, "\n") - 1;
        } else if (*at == '"' || *at == '\'') {
            const char *last = skip_string(at);
            outline.unclosed = last ? nullptr : at;
            at = last ? last : at;
        } else if (*at == '=') {
            outline.keys.push_back(key_between(item, at, open.size()));
            item = at;
        } else if (*at == ',' || *at == '\n') {
            depth = open.empty() ? 0 : open.back().depth;
            item = at + 1;
        } else if (is_one_of(*at, ".[{")) {
            if (!reader_check_depth(reader, at, ++depth)) {
                return false;
            }
            if (*at == '[' && open.empty() && *item != '=') {
                outline.keys.push_back({string_view(at, strcspn(at, "]\n") + 1), at, 0});
            }
            if (*at != '.') {
                open.push_back({at, depth});
                item = at + 1;
            }
        } else if (is_one_of(*at, "]}") && !open.empty()) {
            outline.unclosed = (*at == ']') == (*open.back().at == '[') ? nullptr : open.back().at;
            open.pop_back();
        }
    }
    if (!outline.unclosed && !open.empty()) {
        outline.unclosed = open.back().at;
    }
    return true;
}

// toml++ keeps the tables that dotted keys and headers make in lists, and searches one for each.
bool check_paths(Reader *reader, const Outline &outline) {
    std::unordered_set<string_view> headers;
    size_t dots = 0;
    for (const Key &key : outline.keys) {
        dots += std::count(key.name.begin(), key.name.end(), '.');
        if (*key.at == '[') {
            headers.insert(key.name);
        }
        if (dots + headers.size() > most_paths) {
            return reader_fail(reader, key.at,
                               "the file has more than %zu dotted keys and different headers; "
                               "write inline tables, such as scale = {x = 2}, or split it up",
                               most_paths);
        }
    }
    return true;
}

void explain_duplicate(Reader *reader, const Outline &outline, const char *at) {
    const auto none = outline.keys.rend();
    const auto second =
        std::find_if(outline.keys.rbegin(), none, [&](const Key &key) { return key.at <= at; });
    if (second == none || starts_with(second->at, "[[")) {
        return;
    }
    const auto first = std::find_if(second + 1, none, [&](const Key &key) {
        return key.name == second->name && key.level == second->level;
    });
    if (first != none) {
        reader_fail_twice(reader, second->at, std::string(second->name).c_str(),
                          reader_line(reader, first->at));
    }
}

void explain_word(Reader *reader, const char *text, const char *at) {
    const char *start = back_over(text, at, G_CSET_A_2_Z G_CSET_a_2_z);
    const std::string word(start, strspn(start, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"));
    for (const char *boolean : {"true", "false"}) {
        if (word != boolean && g_ascii_strcasecmp(word.c_str(), boolean) == 0) {
            reader_fail(reader, start, "'%s' must be in lower case in TOML; write %s", word.c_str(),
                        boolean);
        }
    }
    const char *before = back_over(text, start, " \t");
    if (before == text || before[-1] != '=') {
        return;
    }
    if (*start == '\0' || is_one_of(*start, "#\r\n")) {
        reader_fail(reader, start, "a value is missing here; add one, or remove the key");
    } else if (g_unichar_isalpha(g_utf8_get_char(start))) {
        reader_fail(reader, start, "this is not a value; put it in quotes if it is text");
    }
}

// Numbers as C has them, such as .5, 5. and 1.5f.
void explain_number(Reader *reader, const char *text, const char *at) {
    const char *start = back_over(text, at, G_CSET_DIGITS "+-.");
    const char *end = start + strspn(start, G_CSET_DIGITS "+-.fF");
    const char *before = back_over(text, start, " \t\r\n");
    char *stop = nullptr, written[G_ASCII_DTOSTR_BUF_SIZE];
    const double number = g_ascii_strtod(start, &stop);
    if (before > text && is_one_of(before[-1], "=[,") && stop > start &&
        stop + is_one_of(*stop, "fF") == end && !g_ascii_isalnum(*end) && *end != '_' &&
        (stop < end || stop[-1] == '.' || start[is_one_of(*start, "+-")] == '.')) {
        reader_fail(reader, start, "'%.*s' is not a number in TOML; write %s", int(end - start),
                    start, g_ascii_formatd(written, sizeof written, "%.15g", number));
    }
}

const char *locate(Reader *reader, toml::source_position position) {
    return reader_locate(reader, int(position.line), int(position.column));
}

// Offers explanations from the most telling to toml++'s own; the first one stands.
void explain(Reader *reader, const char *text, const Outline &outline,
             const toml::parse_error &error) {
    const char *at = locate(reader, error.source().begin);
    const char *scope = error.what(); // "Error while parsing <scope>: <complaint>"
    const char *colon = strstr(scope, ": "), *complaint = colon ? colon + 2 : scope;
    const bool in_string =
        string_view(scope, complaint - scope).find("string") != string_view::npos;
    const bool is_clash = starts_with(complaint, "cannot ");
    if (is_clash && !strstr(complaint, " as dotted ")) {
        explain_duplicate(reader, outline, at);
    }
    if (strstr(complaint, "after '\\r'")) {
        reader_fail(reader, back_over(text, at, "\r"),
                    "a line ends in CR alone; save the file with LF or CRLF line ends");
    }
    if (!in_string && !is_clash) {
        reader_check_damage(reader, at);
        explain_number(reader, text, at);
        explain_word(reader, text, at);
    }
    if (outline.unclosed && outline.unclosed < at) {
        reader_fail_unclosed(reader, outline.unclosed);
    }
    reader_fail(reader, at, "%s; %s", complaint,
                is_clash ? "remove or rename one of the two"
                : strstr(complaint, "escape sequence")
                    ? "write \\\\ for a backslash, or / in a path"
                    : "correct the TOML here");
}

bool add(Reader *reader, const toml::node &node, const char *start, const char *end);

bool add(Reader *reader, const toml::node &node) {
    return add(reader, node, locate(reader, node.source().begin),
               locate(reader, node.source().end));
}

bool add_pairs(Reader *reader, const toml::table &table) {
    std::vector<std::pair<const toml::key *, const toml::node *>> pairs;
    for (const auto &[key, node] : table) {
        pairs.emplace_back(&key, &node);
    }
    std::sort(pairs.begin(), pairs.end(), [](const auto &a, const auto &b) {
        return a.first->source().begin < b.first->source().begin;
    });
    return std::all_of(pairs.begin(), pairs.end(), [&](const auto &pair) {
        const toml::key &key = *pair.first;
        return reader_key(reader, locate(reader, key.source().begin), key.data(), key.length()) &&
               add(reader, *pair.second);
    });
}

bool add(Reader *reader, const toml::node &node, const char *start, const char *end) {
    if (const auto *table = node.as_table()) {
        return reader_open_table(reader, start) && add_pairs(reader, *table) &&
               reader_close(reader, end);
    }
    if (const auto *array = node.as_array()) {
        const auto add_item = [&](const toml::node &item) { return add(reader, item); };
        return reader_open_array(reader, start) &&
               std::all_of(array->begin(), array->end(), add_item) && reader_close(reader, end);
    }
    if (const auto *string = node.as_string()) {
        return reader_string(reader, start, end, string->get().data(), string->get().size());
    }
    if (const auto *integer = node.as_integer()) {
        reader_integer(reader, start, end, integer->get());
    } else if (const auto *number = node.as_floating_point()) {
        reader_number(reader, start, end, number->get());
    } else if (const auto *boolean = node.as_boolean()) {
        reader_bool(reader, start, end, boolean->get());
    } else {
        return reader_fail(reader, start,
                           "no field takes a date or time; put it in quotes to make it text");
    }
    return true;
}

} // namespace

void syntax_read_toml(Reader *reader, const char *text, const char *end) {
    Outline outline;
    if (starts_with(text, "\xef\xbb\xbf")) { // toml++ would skip it, and miscount the columns.
        reader_fail(reader, text, "the file has a second byte-order mark; save it again as UTF-8");
    } else if (read_outline(reader, text, outline) && check_paths(reader, outline)) {
        try {
            add(reader, toml::parse(string_view(text, end - text)), text, end);
        } catch (const toml::parse_error &error) {
            explain(reader, text, outline, error);
        }
    }
}
