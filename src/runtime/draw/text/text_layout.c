#include "runtime/draw/text/text_layout.h"

#include "runtime/assets/shaper.h"
#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "runtime/draw/text/bidi.h"
#include "runtime/draw/text/line_breaks.h"
#include "runtime/draw/text/markup.h"
#include "runtime/world/settings.h"

#include <string.h>

enum { TAB_SPACES = 4, MOST_FONTS = MOST_FALLBACK_FONTS + 2 };
enum { KEPT_SETS = 256, KEPT_WAYS = 4, LONGEST_KEPT = 1024 };

// All that a layout depends on, besides its text. It has no padding.
typedef struct {
    uint32_t font_ids[MOST_FONTS];
    float size, wrap;
    uint32_t has_markup;
    uint32_t keeps_to_pixels; // The size is whole, and so is a fixed-width font's advance.
} Format;

// Characters that are shaped together.
typedef struct {
    const Font *font;
    uint32_t first, end;
    uint32_t first_glyph, end_glyph;
    uint32_t script;
    uint8_t level;
} Run;

// The paragraph that is being laid out.
static struct {
    const Font *fonts[MOST_FONTS];
    int font_count;
    Format format;
    MarkedText marked;
    VEC(uint32_t) shown; // Its characters, with a space for each control character.
    VEC(uint8_t) levels;
    VEC(float) widths; // Of each cluster, at its first character. Negative for its others.
    VEC(Run) runs;
    ShapedGlyphs glyphs;
} work;

// The first font that has it. An accent stays with its letter if it can.
static const Font *font_for(uint32_t character, const Font *before) {
    bool is_unseen = character >= 0x200b && character <= 0x200f;
    if (before && (is_unseen || (character_extends(character) &&
                                 (font_has(before, character) || character >> 4 == 0xfe0)))) {
        return before;
    }
    for (int i = 0; i < work.font_count; i++) {
        if (font_has(work.fonts[i], character)) {
            return work.fonts[i];
        }
    }
    if (character >= 0xa0 && character != 0xfffd && !is_unseen && !character_extends(character) &&
        !font_has(font_built_in(), character)) {
        log_warn_once("some text has characters that no font has; name a font that has them in "
                      "`fallback_fonts` in lathe.toml");
    }
    return before && character_extends(character) ? before : font_built_in();
}

static void find_runs(void) {
    work.runs.count = 0;
    for (uint32_t i = 0; i < work.shown.count; i++) {
        Run *last = work.runs.count ? &work.runs.items[work.runs.count - 1] : NULL;
        uint32_t character = work.shown.items[i];
        const Font *font = font_for(character, last ? last->font : NULL);
        hb_script_t script = character_script(character);
        bool is_any = script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED;
        if (last && last->font == font && last->level == work.levels.items[i] &&
            (is_any || last->script == script || last->script == HB_SCRIPT_COMMON)) {
            last->script = is_any ? last->script : script;
            last->end++;
        } else {
            vec_push(work.runs, (Run){font, i, i + 1, .script = is_any ? HB_SCRIPT_COMMON : script,
                                      work.levels.items[i]});
        }
    }
}

// Leaves the glyphs' measures in pixels.
static void shape_run(Run *run) {
    run->first_glyph = work.glyphs.count;
    font_shape(run->font,
               (TextRun){work.shown.items, work.shown.count, run->first, run->end - run->first,
                         run->level % 2,
                         run->script == HB_SCRIPT_COMMON ? HB_SCRIPT_LATIN : run->script},
               &work.glyphs);
    run->end_glyph = work.glyphs.count;
    bool rounds = work.format.keeps_to_pixels && font_metrics(run->font).is_fixed_width;
    for (uint32_t i = run->first_glyph; i < run->end_glyph; i++) {
        ShapedGlyph *glyph = &work.glyphs.items[i];
        uint32_t character = work.marked.characters.items[glyph->cluster];
        float advance = glyph->advance * work.format.size;
        advance = rounds ? roundf(advance) : roundf(advance * 64) / 64; // So that sums are exact.
        glyph->advance = advance * (character == '\t' ? TAB_SPACES : character >= ' ');
        glyph->offset = lt_vec2_scale(glyph->offset, work.format.size);
        float *width = &work.widths.items[glyph->cluster];
        *width = fmaxf(fmaxf(*width, 0) + glyph->advance, 0);
    }
}

static void shape_paragraph(void) {
    uint32_t length = work.marked.characters.count;
    work.shown.count = work.widths.count = work.glyphs.count = 0;
    VEC_EACH (work.marked.characters, character) {
        vec_push(work.shown, *character < ' ' ? ' ' : *character);
        vec_push(work.widths, -1);
    }
    vec_resize(work.levels, length);
    bidi_find_levels(work.shown.items, length, work.levels.items);
    find_runs();
    VEC_EACH (work.runs, run) {
        shape_run(run);
    }
}

typedef struct {
    uint32_t end, next; // The spaces at which a line is broken belong to neither side.
} LineEnd;

static LineEnd find_line_end(uint32_t first) {
    const uint32_t *text = work.marked.characters.items;
    uint32_t length = work.marked.characters.count, at = first, last_chance = first;
    for (float width = 0; at < length && work.format.wrap > 0; at++) {
        if (work.widths.items[at] < 0) {
            continue;
        }
        if (at > first && text[at - 1] != ' ' &&
            (text[at] == ' ' || line_may_break(text[at - 1], text[at]))) {
            last_chance = at;
        }
        width += work.widths.items[at];
        if (width > work.format.wrap && at > first) {
            LineEnd end = {last_chance > first ? last_chance : at, 0};
            for (end.next = end.end; end.next < length && text[end.next] == ' '; end.next++) {
            }
            return end;
        }
    }
    return (LineEnd){length, length};
}

typedef struct {
    uint32_t cluster;
    bool is_backward;
} ClusterKey;

static int compare_clusters(const void *glyph, const void *wanted) {
    const ClusterKey *key = wanted;
    return (((const ShapedGlyph *)glyph)->cluster < key->cluster) != key->is_backward ? -1 : 1;
}

// In a run's glyphs, the boundary between those before a character and the rest.
static uint32_t glyph_boundary(const Run *run, uint32_t character) {
    return run->first_glyph +
           vec_search_items(vec_from(work.glyphs, run->first_glyph),
                            run->end_glyph - run->first_glyph, sizeof(ShapedGlyph),
                            &(ClusterKey){character, run->level % 2}, compare_clusters);
}

static void place_run(TextLayout *layout, TextLine *line, const Run *run, uint32_t first,
                      uint32_t end) {
    float ascent = roundf(font_metrics(work.fonts[0]).ascent * work.format.size);
    uint32_t last = glyph_boundary(run, run->level % 2 ? first : end);
    for (uint32_t i = glyph_boundary(run, run->level % 2 ? end : first); i < last; i++) {
        const ShapedGlyph *glyph = &work.glyphs.items[i];
        MarkedColor color = work.marked.colors.items[glyph->cluster];
        vec_push(layout->glyphs,
                 (PlacedGlyph){run->font,
                               glyph->glyph,
                               {line->width + glyph->offset.x, ascent + glyph->offset.y},
                               color.color,
                               color.is_given});
        line->width += glyph->advance;
        line->count++;
    }
}

// `*next_run` is the first that may reach into the line, and moves on.
static void add_line(TextLayout *layout, uint32_t first, uint32_t end, uint32_t *next_run) {
    static VEC(uint8_t) levels;
    static VEC(uint32_t) order;
    while (*next_run < work.runs.count && work.runs.items[*next_run].end <= first) {
        ++*next_run;
    }
    levels.count = 0;
    for (uint32_t i = *next_run; i < work.runs.count && work.runs.items[i].first < end; i++) {
        vec_push(levels, work.runs.items[i].level);
    }
    vec_resize(order, levels.count);
    bidi_order(levels.items, levels.count, order.items);
    TextLine line = {.first = layout->glyphs.count};
    VEC_EACH (order, index) {
        place_run(layout, &line, &work.runs.items[*next_run + *index], first, end);
    }
    layout->width = fmaxf(layout->width, line.width);
    vec_push(layout->lines, line);
}

static void lay_out(TextLayout *layout, const char *text) {
    layout->glyphs.count = layout->lines.count = 0;
    layout->size = work.format.size;
    layout->width = 0;
    layout->line_height = roundf(font_metrics(work.fonts[0]).line_height * work.format.size);
    marked_text_begin(&work.marked);
    while (text) {
        text = marked_text_read_line(&work.marked, text, work.format.has_markup);
        shape_paragraph();
        uint32_t first = 0, next_run = 0;
        do {
            LineEnd end = find_line_end(first);
            add_line(layout, first, end.end, &next_run);
            first = end.next;
        } while (first < work.marked.characters.count);
    }
}

static void add_font(const Font *font) {
    if (font) {
        work.format.font_ids[work.font_count] = font_id(font) + 1;
        work.fonts[work.font_count++] = font;
    }
}

static void take_format(const LtTextDraw *style) {
    bool keeps_to_pixels = settings->filter == FILTER_NEAREST;
    float size = style->size > 0 ? fminf(style->size, FONT_MAX_SIZE) : 0;
    work.format = (Format){.size = keeps_to_pixels ? roundf(size) : size,
                           style->wrap > 0 ? style->wrap : 0,
                           style->markup,
                           keeps_to_pixels};
    work.font_count = 0;
    const Font *own = asset_font(style->font);
    add_font(own ? own : font_built_in());
    for (int i = 0; i < settings->fallback_fonts.count; i++) {
        add_font(asset_font(settings->fallback_fonts.items[i]));
    }
    add_font(own ? font_built_in() : NULL);
}

// Most text is the same from frame to frame.
typedef struct {
    Format format;
    VEC(char) text;
    uint64_t last_used;
    TextLayout layout;
} Kept;

static bool is_for(const Kept *kept, const char *text) {
    return kept->text.count && strcmp(kept->text.items, text) == 0 &&
           memcmp((const char *)&kept->format, (const char *)&work.format, sizeof(Format)) == 0;
}

const TextLayout *text_layout(const LtTextDraw *style, const char *text) {
    static Kept kept[KEPT_SETS][KEPT_WAYS];
    static TextLayout long_one;
    static uint64_t uses;
    take_format(style);
    uint32_t hash = (uint32_t)work.format.size, length = 0;
    for (; text[length] && length <= LONGEST_KEPT; length++) {
        hash = (hash ^ (uint8_t)text[length]) * 16777619;
    }
    if (length > LONGEST_KEPT) {
        lay_out(&long_one, text);
        return &long_one;
    }
    Kept *set = kept[(hash ^ hash >> 16) % KEPT_SETS], *oldest = set;
    for (Kept *each = set; each < set + KEPT_WAYS; each++) {
        if (is_for(each, text)) {
            each->last_used = ++uses;
            return &each->layout;
        }
        oldest = each->last_used < oldest->last_used ? each : oldest;
    }
    oldest->text.count = 0; // Should a script's bad pointer end this early, it is for no text.
    lay_out(&oldest->layout, text);
    oldest->format = work.format;
    oldest->last_used = ++uses;
    vec_resize(oldest->text, length + 1);
    memcpy(oldest->text.items, text, length + 1);
    return &oldest->layout;
}
