// A clipping in other forms than the one that it was taken in.
#include "runtime/types/type.h"
#include "runtime/types/value_text.h"
#include "tools/scene/write/fragment.h"
#include "tools/scene/write/write_flat.h"
#include "tools/syntax/syntax_reader.h"

static GBytes *bytes_of(const char *text) {
    return g_bytes_new(text, strlen(text));
}

static Page *blank_page(SyntaxTree *tree, Spelling spelling) {
    static const Syntax root = {.kind = SYNTAX_TABLE};
    static GBytes *empty;
    empty = empty ? empty : g_bytes_new_static("", 0);
    *tree = (SyntaxTree){.spelling = spelling, .source = empty, .root = (Syntax *)&root};
    return page_open(tree);
}

static GBytes *as_scene(const Clipping *clipping) {
    SyntaxTree none;
    g_autoptr(Page) page = blank_page(&none, clipping->spelling);
    const char *key = flat_key_text(page, clipping->list, NULL);
    const char *body = draft_place_text(page, clipping->body, "", key);
    return bytes_of(clipping->spelling == SPELLING_XML
                        ? page_format(page, "<scene>%s</scene>", body)
                    : clipping->is_section ? page_format(page, "[%s]%s\n", key, body)
                                           : page_format(page, "%s = %s\n", key, body));
}

Document *clipping_parse_scene(GBytes *text, Spelling spelling, Problems *problems) {
    static const char *const names[] = {[SPELLING_XML] = "clipboard.xml",
                                        [SPELLING_TOML] = "clipboard.toml",
                                        [SPELLING_SJSON] = "clipboard.sjson"};
    return document_parse(names[spelling], text, (DocumentRole){.flat_kind = "Node"}, problems);
}

Document *clipping_read(const Clipping *clipping, const char *file, Problems *problems) {
    g_autoptr(GBytes) text = as_scene(clipping);
    g_autoptr(Document) document = clipping_parse_scene(text, clipping->spelling, problems);
    if (document && document->root.children.count != 1) {
        problems_error(problems, (Place){.file = file},
                       "the code has no kind whose list is '%s'; bring that back first",
                       clipping->list);
        return NULL;
    }
    return g_steal_pointer(&document);
}

// Comments.

static const char *past(const char *at, const char *closer) {
    const char *end = strstr(at, closer);
    return end ? end + strlen(closer) : at + strlen(at);
}

static const char *past_string(const char *at, Spelling spelling) {
    char quote = *at, triple[] = {quote, quote, quote, '\0'};
    bool is_long = starts_with(at, triple);
    bool has_escapes = spelling == SPELLING_TOML ? quote == '"' : !is_long;
    for (at += is_long ? 3 : 1; *at; at += has_escapes && *at == '\\' && at[1] ? 2 : 1) {
        if (is_long ? starts_with(at, triple) : *at == quote) {
            return at + (is_long ? strspn(at, triple) : 1);
        }
    }
    return at;
}

static void add_comment(GString *out, const char *start, const char *end, Spelling spelling) {
    g_autofree char *text = g_strndup(start, MAX(end - start, 0));
    g_auto(GStrv) lines =
        g_strsplit(g_strdelimit(text, CLIPPING_INDENT CLIPPING_PATH, ' '), "\n", -1);
    for (char **line = lines; *line; line++) {
        g_autoptr(GString) words = g_string_new(g_strstrip(*line));
        while (spelling == SPELLING_XML && g_string_replace(words, "--", "- -", 0)) {
        }
        if (words->len) {
            g_string_append_printf(out, "%s %s%s\n" CLIPPING_INDENT,
                                   spelling == SPELLING_XML    ? "<!--"
                                   : spelling == SPELLING_TOML ? "#"
                                                               : "//",
                                   words->str, spelling == SPELLING_XML ? " -->" : "");
        }
    }
}

char *clipping_comments(const Clipping *clipping, Spelling spelling) {
    Spelling own = clipping->spelling;
    const char *opener = own == SPELLING_XML ? "<!--" : own == SPELLING_SJSON ? "/*" : NULL;
    const char *closer = own == SPELLING_XML ? "-->" : "*/";
    const char *sign = own == SPELLING_TOML ? "#" : own == SPELLING_SJSON ? "//" : NULL;
    g_autofree char *text = g_strconcat(clipping->above, clipping->body, clipping->after, NULL);
    GString *out = g_string_new(NULL);
    for (const char *at = text, *end = NULL; *at; at = end) {
        if (opener && starts_with(at, opener)) {
            end = past(at + strlen(opener), closer);
            add_comment(out, at + strlen(opener), end - strlen(closer), spelling);
        } else if (sign && starts_with(at, sign)) {
            end = past(at, "\n");
            add_comment(out, at + strlen(sign), end, spelling);
        } else {
            end = sign && is_one_of(*at, "\"'") ? past_string(at, own) : at + 1;
        }
    }
    return g_string_free(out, false);
}

// From one flat form to another.

static const char *number_text(Page *page, const Page *from, const Syntax *number) {
    if (page->tree->spelling == from->tree->spelling) {
        return page_copy(page, page_start(from, number), page_end(from, number));
    }
    if (number->is_integer) {
        return page_format(page, "%" G_GINT64_FORMAT, number->integer);
    }
    if (!isfinite(number->number)) {
        return NULL;
    }
    GString *text = g_string_new(NULL);
    g_string_append(text, number_print(number->number, false).text);
    g_string_append(text, strpbrk(text->str, ".e") ? "" : ".0");
    return page_keep(page, g_string_free(text, false));
}

// NULL if the page's spelling has no way to write some part of it.
static Draft *draft_like(Page *page, const Page *from, const Syntax *value) {
    Draft *draft = draft_new(page, value->kind, value->key, NULL);
    if (value->kind < SYNTAX_ARRAY) {
        draft->text = value->kind == SYNTAX_BOOL     ? (value->boolean ? "true" : "false")
                      : value->kind == SYNTAX_NUMBER ? number_text(page, from, value)
                      : value->kind == SYNTAX_STRING ? value->text
                                                     : NULL;
        return draft->text ? draft : NULL;
    }
    SYNTAX_EACH (value, item) {
        Draft *inner = draft_like(page, from, item);
        if (!inner) {
            return NULL;
        }
        draft_add(draft, inner);
    }
    return draft;
}

// Text that was laid out for a page, with no indent, as a clipping holds it.
static char *unlaid(const Page *page, const char *text) {
    GString *out = g_string_new(text);
    g_string_replace(out, page->newline, "\n" CLIPPING_INDENT, 0);
    return g_string_free(out, false);
}

Clipping *clipping_reshape(Page *page, const Clipping *clipping, bool as_section,
                           Problems *problems) {
    g_autoptr(GBytes) text = as_scene(clipping);
    g_autoptr(SyntaxTree) tree = syntax_parse(page->tree->file, text, clipping->spelling, problems);
    g_autoptr(Page) from = tree ? page_open(tree) : NULL;
    Draft *table = from && tree->root->first ? draft_like(page, from, tree->root->first) : NULL;
    if (!table) {
        problems_error(problems, (Place){.file = page->tree->file},
                       "this file cannot hold a null, or a number that is not finite, and the "
                       "node has one; remove that first");
        return NULL;
    }
    Surroundings where = {"", page->tree->spelling != SPELLING_TOML, NULL};
    const char *body = as_section ? "" : flat_value_text(page, table, where);
    for (const Draft *item = as_section ? table->first : NULL; item; item = item->next) {
        body = page_format(page, "%s%s%s", body, page->newline,
                           flat_entry_text(page, item, (Surroundings){"", true, NULL}));
    }
    Clipping *fresh = g_new(Clipping, 1);
    *fresh = (Clipping){.spelling = page->tree->spelling,
                        .is_section = as_section,
                        .list = g_strdup(clipping->list),
                        .above = clipping_comments(clipping, page->tree->spelling),
                        .body = unlaid(page, body),
                        .after = g_strdup("")};
    return fresh;
}

// A flat node loses its list, so it says its kind.
static GBytes *with_heading(const char *text, const Clipping *clipping, const char *file,
                            Problems *problems) {
    g_autoptr(GBytes) bare = bytes_of(text);
    g_autoptr(SyntaxTree) tree = syntax_parse(file, bare, clipping->spelling, problems);
    if (!tree) {
        return NULL;
    }
    g_autoptr(Page) page = page_open(tree);
    const Type *kind = types_find_list(types_current(), clipping->list);
    if (kind && !syntax_get(tree->root, "kind") && !syntax_get(tree->root, "component")) {
        flat_add(page, tree->root, draft_new(page, SYNTAX_STRING, "kind", kind->name));
    }
    return page_result(page);
}

GBytes *clipping_as_component(const Clipping *clipping, Spelling spelling, const char *file,
                              Problems *problems) {
    SyntaxTree none;
    g_autoptr(Page) page = blank_page(&none, spelling);
    none.file = file;
    bool is_toml = spelling == SPELLING_TOML;
    g_autoptr(Clipping) reshaped = NULL;
    if (clipping->spelling != spelling || clipping->is_section != is_toml) {
        reshaped = clipping_reshape(page, clipping, is_toml, problems);
        clipping = reshaped;
    }
    if (!clipping) {
        return NULL;
    }
    const char *body = clipping->body + strspn(clipping->body, " \n" CLIPPING_INDENT);
    const char *text =
        draft_place_text(page, page_format(page, "%s%s%s", clipping->above, body, clipping->after),
                         spelling == SPELLING_XML ? "  " : "", "");
    return spelling == SPELLING_XML
               ? bytes_of(page_format(page, "<scene format=\"1\">\n  %s\n</scene>\n", text))
               : with_heading(page_format(page, "%s\n", text), clipping, file, problems);
}
