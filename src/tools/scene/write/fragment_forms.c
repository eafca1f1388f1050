// A fragment in other forms than the one that it was taken in.
#include "runtime/types/type.h"
#include "runtime/types/value_text.h"
#include "tools/scene/write/fragment.h"
#include "tools/scene/write/write_flat.h"
#include "tools/syntax/syntax_reader.h"

static GBytes *bytes_of(const char *text) {
    return g_bytes_new(text, strlen(text));
}

static Rewriter *blank_rewriter(SyntaxTree *tree, Language language) {
    static const Syntax root = {.kind = SYNTAX_TABLE};
    static GBytes *empty;
    empty = empty ? empty : g_bytes_new_static("", 0);
    *tree = (SyntaxTree){.language = language, .source = empty, .root = (Syntax *)&root};
    return rewriter_open(tree);
}

static GBytes *as_scene(const Fragment *fragment) {
    SyntaxTree none;
    g_autoptr(Rewriter) rewriter = blank_rewriter(&none, fragment->language);
    const char *key = flat_key_text(rewriter, fragment->list, NULL);
    const char *body = draft_place_text(rewriter, fragment->body, "", key);
    return bytes_of(fragment->language == LANGUAGE_XML
                        ? rewriter_format(rewriter, "<scene>%s</scene>", body)
                    : fragment->is_section ? rewriter_format(rewriter, "[%s]%s\n", key, body)
                                           : rewriter_format(rewriter, "%s = %s\n", key, body));
}

Document *fragment_parse_scene(GBytes *text, Language language, Problems *problems) {
    static const char *const names[] = {[LANGUAGE_XML] = "clipboard.xml",
                                        [LANGUAGE_TOML] = "clipboard.toml",
                                        [LANGUAGE_SJSON] = "clipboard.sjson"};
    return document_parse(names[language], text, (DocumentRole){.flat_kind = "Node"}, problems);
}

Document *fragment_read(const Fragment *fragment, const char *file, Problems *problems) {
    g_autoptr(GBytes) text = as_scene(fragment);
    g_autoptr(Document) document = fragment_parse_scene(text, fragment->language, problems);
    if (document && document->root.children.count != 1) {
        problems_error(problems, (Place){.file = file},
                       "the code has no kind whose list is '%s'; bring that back first",
                       fragment->list);
        return NULL;
    }
    return g_steal_pointer(&document);
}

// Comments.

static const char *past(const char *at, const char *closer) {
    const char *end = strstr(at, closer);
    return end ? end + strlen(closer) : at + strlen(at);
}

static const char *past_string(const char *at, Language language) {
    char quote = *at, triple[] = {quote, quote, quote, '\0'};
    bool is_long = starts_with(at, triple);
    bool has_escapes = language == LANGUAGE_TOML ? quote == '"' : !is_long;
    for (at += is_long ? 3 : 1; *at; at += has_escapes && *at == '\\' && at[1] ? 2 : 1) {
        if (is_long ? starts_with(at, triple) : *at == quote) {
            return at + (is_long ? strspn(at, triple) : 1);
        }
    }
    return at;
}

static void add_comment(GString *out, const char *start, const char *end, Language language) {
    g_autofree char *text = g_strndup(start, MAX(end - start, 0));
    g_auto(GStrv) lines =
        g_strsplit(g_strdelimit(text, FRAGMENT_INDENT FRAGMENT_PATH, ' '), "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(GString) words = g_string_new(g_strstrip(*line));
        while (language == LANGUAGE_XML && g_string_replace(words, "--", "- -", 0)) {
        }
        if (words->len) {
            g_string_append_printf(out, "%s %s%s\n" FRAGMENT_INDENT,
                                   language == LANGUAGE_XML    ? "<!--"
                                   : language == LANGUAGE_TOML ? "#"
                                                               : "//",
                                   words->str, language == LANGUAGE_XML ? " -->" : "");
        }
    }
}

char *fragment_comments(const Fragment *fragment, Language language) {
    Language own = fragment->language;
    const char *opener = own == LANGUAGE_XML ? "<!--" : own == LANGUAGE_SJSON ? "/*" : NULL;
    const char *closer = own == LANGUAGE_XML ? "-->" : "*/";
    const char *sign = own == LANGUAGE_TOML ? "#" : own == LANGUAGE_SJSON ? "//" : NULL;
    g_autofree char *text = g_strconcat(fragment->above, fragment->body, fragment->after, NULL);
    GString *out = g_string_new(NULL);
    for (const char *at = text, *end = NULL; *at; at = end) {
        if (opener && starts_with(at, opener)) {
            end = past(at + strlen(opener), closer);
            add_comment(out, at + strlen(opener), end - strlen(closer), language);
        } else if (sign && starts_with(at, sign)) {
            end = past(at, "\n");
            add_comment(out, at + strlen(sign), end, language);
        } else {
            end = sign && is_one_of(*at, "\"'") ? past_string(at, own) : at + 1;
        }
    }
    return g_string_free(out, false);
}

// From one flat form to another.

static const char *number_text(Rewriter *rewriter, const Rewriter *from, const Syntax *number) {
    if (rewriter->tree->language == from->tree->language) {
        return rewriter_copy(rewriter, rewriter_start(from, number), rewriter_end(from, number));
    }
    if (number->is_integer) {
        return rewriter_format(rewriter, "%" G_GINT64_FORMAT, number->integer);
    }
    if (!isfinite(number->number)) {
        return NULL;
    }
    GString *text = g_string_new(NULL);
    g_string_append(text, number_print(number->number, false).text);
    g_string_append(text, strpbrk(text->str, ".e") ? "" : ".0");
    return rewriter_keep(rewriter, g_string_free(text, false));
}

// NULL if the rewriter's language has no way to write some part of it.
static Draft *draft_like(Rewriter *rewriter, const Rewriter *from, const Syntax *value) {
    Draft *draft = draft_new(rewriter, value->kind, value->key, NULL);
    if (value->kind < SYNTAX_ARRAY) {
        draft->text = value->kind == SYNTAX_BOOL     ? (value->boolean ? "true" : "false")
                      : value->kind == SYNTAX_NUMBER ? number_text(rewriter, from, value)
                      : value->kind == SYNTAX_STRING ? value->text
                                                     : NULL;
        return draft->text ? draft : NULL;
    }
    SYNTAX_EACH (value, item) {
        Draft *inner = draft_like(rewriter, from, item);
        if (!inner) {
            return NULL;
        }
        draft_add(draft, inner);
    }
    return draft;
}

// Text that was laid out for a file, with no indent, as a fragment holds it.
static char *unlaid(const Rewriter *rewriter, const char *text) {
    GString *out = g_string_new(text);
    g_string_replace(out, rewriter->newline, "\n" FRAGMENT_INDENT, 0);
    return g_string_free(out, false);
}

Fragment *fragment_reshape(Rewriter *rewriter, const Fragment *fragment, bool as_section,
                           Problems *problems) {
    g_autoptr(GBytes) text = as_scene(fragment);
    g_autoptr(SyntaxTree) tree =
        syntax_parse(rewriter->tree->file, text, fragment->language, problems);
    g_autoptr(Rewriter) from = tree ? rewriter_open(tree) : NULL;
    Draft *table = from && tree->root->first ? draft_like(rewriter, from, tree->root->first) : NULL;
    if (!table) {
        problems_error(problems, (Place){.file = rewriter->tree->file},
                       "this file cannot hold a null, or a number that is not finite, and the "
                       "node has one; remove that first");
        return NULL;
    }
    Surroundings where = {"", rewriter->tree->language != LANGUAGE_TOML, NULL};
    const char *body = as_section ? "" : flat_value_text(rewriter, table, where);
    for (const Draft *item = as_section ? table->first : NULL; item; item = item->next) {
        body = rewriter_format(rewriter, "%s%s%s", body, rewriter->newline,
                               flat_entry_text(rewriter, item, (Surroundings){"", true, NULL}));
    }
    Fragment *fresh = g_new(Fragment, 1);
    *fresh = (Fragment){.language = rewriter->tree->language,
                        .is_section = as_section,
                        .list = g_strdup(fragment->list),
                        .above = fragment_comments(fragment, rewriter->tree->language),
                        .body = unlaid(rewriter, body),
                        .after = g_strdup("")};
    return fresh;
}

// A flat node loses its list, so it says its kind.
static GBytes *with_heading(const char *text, const Fragment *fragment, const char *file,
                            Problems *problems) {
    g_autoptr(GBytes) bare = bytes_of(text);
    g_autoptr(SyntaxTree) tree = syntax_parse(file, bare, fragment->language, problems);
    if (!tree) {
        return NULL;
    }
    g_autoptr(Rewriter) rewriter = rewriter_open(tree);
    const Type *kind = types_find_list(types_current(), fragment->list);
    if (kind && !syntax_get(tree->root, "kind") && !syntax_get(tree->root, "component")) {
        flat_add(rewriter, tree->root, draft_new(rewriter, SYNTAX_STRING, "kind", kind->name));
    }
    return rewriter_result(rewriter);
}

GBytes *fragment_as_component(const Fragment *fragment, Language language, const char *file,
                              Problems *problems) {
    SyntaxTree none;
    g_autoptr(Rewriter) rewriter = blank_rewriter(&none, language);
    none.file = file;
    bool is_toml = language == LANGUAGE_TOML;
    g_autoptr(Fragment) reshaped = NULL;
    if (fragment->language != language || fragment->is_section != is_toml) {
        reshaped = fragment_reshape(rewriter, fragment, is_toml, problems);
        fragment = reshaped;
    }
    if (!fragment) {
        return NULL;
    }
    const char *body = fragment->body + strspn(fragment->body, " \n" FRAGMENT_INDENT);
    const char *text = draft_place_text(
        rewriter, rewriter_format(rewriter, "%s%s%s", fragment->above, body, fragment->after),
        language == LANGUAGE_XML ? "  " : "", "");
    return language == LANGUAGE_XML
               ? bytes_of(rewriter_format(rewriter, "<scene format=\"1\">\n  %s\n</scene>\n", text))
               : with_heading(rewriter_format(rewriter, "%s\n", text), fragment, file, problems);
}
