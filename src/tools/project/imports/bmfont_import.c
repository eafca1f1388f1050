// BMFont's text and XML files, which have the same records under the same names.
#include "tools/project/imports/import_job.h"

#include "runtime/assets/bitmap_font.h"
#include "runtime/assets/image_file.h"
#include "runtime/base/text.h"
#include "tools/project/files.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_PAGES = 256 };

typedef struct {
    const ImportJob *job;
    BitmapFont font;
    const char *fault;
} BmReader;

// A record's names and their values, which end at a NULL.
typedef struct {
    const char **names, **values;
} Record;

static const char *text_of(Record record, const char *name) {
    for (int i = 0; record.names[i]; i++) {
        if (text_same_name(record.names[i], name)) {
            return record.values[i];
        }
    }
    return "";
}

static int32_t number_of(Record record, const char *name) {
    double number = g_ascii_strtod(text_of(record, name), NULL);
    return (int32_t)lround(fmax(fmin(number, 1e9), -1e9));
}

// A page of grey with no alpha is how much of each pixel its glyphs cover.
static void take_coverage(const Image *image) {
    LtColor *pixels = (LtColor *)image->pixels,
            *end = pixels + (size_t)image->width * image->height;
    const LtColor *other = pixels;
    while (other < end && other->a == 255 && other->r == other->g && other->r == other->b) {
        other++;
    }
    for (; other == end && pixels < end; pixels++) {
        *pixels = (LtColor){255, 255, 255, pixels->r};
    }
}

static void read_page(BmReader *reader, Record record) {
    int32_t id = number_of(record, "id");
    g_autofree char *folder = g_path_get_dirname(reader->job->path);
    const char *name = text_of(record, "file");
    const char *file =
        import_job_file(reader->job, asset_tidy_path(lt_intern("%s/%s", folder, name)));
    reader->job->visit(reader->job->user, file, file_stamp(file));
    g_autoptr(GBytes) content = files_read(file, ASSET_MAX_BYTES);
    Image *image = NULL;
    const char *fault = id < 0 || id >= MOST_PAGES ? "has an id past 255; use fewer pages"
                        : !content ? "is missing; add the file, or correct its letter case"
                                   : image_decode(g_bytes_get_data(content, NULL),
                                                  g_bytes_get_size(content), &image);
    if (fault) {
        reader->fault = lt_intern("needs its page '%s', which %s", name, fault);
        return;
    }
    while (reader->font.pages.count <= (uint32_t)id) {
        vec_push(reader->font.pages, (BitmapPage){0});
    }
    BitmapPage *page = &reader->font.pages.items[id];
    take_coverage(image);
    free((void *)page->bytes);
    page->bytes =
        glyph_page_encode((LtColor *)image->pixels, image->width, image->height, &page->size);
    image_free(image);
}

static void read_record(BmReader *reader, const char *tag, Record record) {
    BitmapFont *font = &reader->font;
    if (text_same_name(tag, "info")) {
        font->size = abs(number_of(record, "size"));
    } else if (text_same_name(tag, "common")) {
        font->line_height = number_of(record, "lineHeight");
        font->base = number_of(record, "base");
        reader->fault = number_of(record, "packed")
                            ? "packs its glyphs into colour channels; export it without that"
                            : reader->fault;
    } else if (text_same_name(tag, "page") && !reader->fault) {
        read_page(reader, record);
    } else if (text_same_name(tag, "char") && number_of(record, "id") >= 0) {
        vec_push(font->glyphs,
                 (BitmapGlyph){number_of(record, "id"), number_of(record, "page"),
                               number_of(record, "x"), number_of(record, "y"),
                               number_of(record, "width"), number_of(record, "height"),
                               number_of(record, "xoffset"), number_of(record, "yoffset"),
                               number_of(record, "xadvance")});
    } else if (text_same_name(tag, "kerning")) {
        vec_push(font->kernings,
                 (BitmapKerning){number_of(record, "first"), number_of(record, "second"),
                                 number_of(record, "amount")});
    }
}

static void read_element(GMarkupParseContext *context G_GNUC_UNUSED, const char *tag,
                         const char **names, const char **values, void *reader,
                         GError **error G_GNUC_UNUSED) {
    read_record(reader, tag, (Record){names, values});
}

static void read_xml(BmReader *reader, const char *text) {
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(
        &(GMarkupParser){.start_element = read_element}, 0, reader, NULL);
    g_autoptr(GError) error = NULL;
    if (!g_markup_parse_context_parse(context, text, -1, &error) ||
        !g_markup_parse_context_end_parse(context, &error)) {
        reader->fault = lt_intern("is not whole XML (%.200s); export it again", error->message);
    }
}

static void read_lines(BmReader *reader, const char *text) {
    enum {
        MOST_PAIRS = 32,
        PIECES = 3
    }; // A pair splits into what is before it, a name and a value.
    g_autoptr(GRegex) pair =
        g_regex_new("(\\w+)\\s*=\\s*(?|\"([^\"]*)\"|(\\S*))", G_REGEX_RAW, 0, NULL);
    g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", 0);
    for (GStrv line = lines; *line; line++) {
        g_auto(GStrv) pieces = g_regex_split(pair, *line, 0);
        const char *names[MOST_PAIRS + 1] = {0}, *values[MOST_PAIRS + 1] = {0};
        for (guint i = 0, count = g_strv_length(pieces); i < MOST_PAIRS && i * PIECES + 2 < count;
             i++) {
            names[i] = pieces[i * PIECES + 1];
            values[i] = pieces[i * PIECES + 2];
        }
        read_record(reader, names[0] ? g_strstrip(pieces[0]) : "", (Record){names, values});
    }
}

Imported bmfont_import(const ImportJob *job, const char *text, size_t size) {
    BmReader reader = {.job = job};
    BitmapFont *font = &reader.font;
    text += size >= 3 && g_str_has_prefix(text, "\xef\xbb\xbf") ? 3 : 0;
    text[strspn(text, " \t\r\n")] == '<' ? read_xml(&reader, text) : read_lines(&reader, text);
    font->size = font->size ? font->size : font->line_height;
    Imported made = {.fault = reader.fault};
    made.bytes = made.fault ? NULL : bitmap_font_write(font, &made.size);
    BitmapFont *read =
        made.bytes && font->glyphs.count ? bitmap_font_read(made.bytes, made.size) : NULL;
    if (!read && !made.fault) {
        free(made.bytes);
        made = (Imported){
            .fault =
                "is not a whole BMFont file, or has a glyph outside its page; export it again"};
    }
    bitmap_font_free(read);
    VEC_EACH (font->pages, page) {
        free((void *)page->bytes);
    }
    vec_free(font->pages);
    vec_free(font->glyphs);
    vec_free(font->kernings);
    return made;
}
