// The console's look. It is drawn in the window's own pixels, in the built-in monospaced font.
#include "tools/console/overlay.h"

#include "tools/console/past/past.h"
#include "tools/console/scrollback.h"

#include <string.h>

enum { SMALLEST_TEXT = 14, ROWS_PER_WINDOW = 48, MOST_BANNER_ROWS = 14, MOST_CARD_ROWS = 9 };
enum { DEBUG_NOTE_HEIGHT = 42 }; // Of what F3 shows at the bottom.

static const LtColor panel = {18, 20, 28, 244}, field = {30, 34, 46, 255},
                     edge = {240, 160, 60, 255}, faint = {110, 118, 135, 255};
static const LtColor alarm_bar = {122, 36, 42, 255}, advice = {255, 190, 182, 255},
                     excerpt = {165, 173, 190, 255};
static const LtColor colors[] = {
    [LINE_PRINT] = {200, 205, 215, 255},   [LINE_COMMAND] = {255, 255, 255, 255},
    [LINE_RESULT] = {140, 220, 160, 255},  [LINE_ERROR] = {255, 125, 115, 255},
    [LINE_WARNING] = {240, 210, 110, 255}, [LINE_NOTE] = {130, 180, 245, 255}};

typedef struct {
    float size, margin;
    LtVec2 cell;
    int columns;
} Grid;

// A row on the screen. A command and its short result share one.
typedef struct {
    char *text, *beside;
    LineKind kind, beside_kind;
} Row;

typedef struct {
    const char *title, *advice;
    const char *text; // NULL if nothing is wrong.
} ErrorCard;

static void row_clear(void *data) {
    g_free(((Row *)data)->text);
    g_free(((Row *)data)->beside);
}

static GArray *rows_new(void) {
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_array_set_clear_func(rows, row_clear);
    return rows;
}

static Grid grid_for(Layout layout) {
    Grid grid = {.size =
                     fmaxf(SMALLEST_TEXT, roundf((float)layout.window_height / ROWS_PER_WINDOW))};
    grid.cell = lt_text_size("M", .size = grid.size);
    grid.cell.y = ceilf(grid.cell.y + grid.size / 8);
    grid.margin = roundf(grid.size * 0.6f);
    grid.columns = MAX((int)((painter.size.x - 3 * grid.margin) / grid.cell.x), 8);
    return grid;
}

static void draw_text(const Grid *grid, LtVec2 at, LtColor color, const char *text) {
    lt_draw_text(text, .position = at, .size = grid->size, .color = color);
}

// A line that is too long goes on below its last column, which follows two spaces or more.
static int hanging_indent(const Grid *grid, const char *line) {
    const char *gap = g_strrstr_len(line, grid->columns * 3 / 5, "  ");
    return gap ? (int)g_utf8_pointer_to_offset(line, gap + 2) : 0;
}

// Adds a line's rows from its last to its first, breaking at a space where there is one.
static void add_rows(GArray *rows, const Grid *grid, LineKind kind, const char *line) {
    g_autofree char *valid = g_utf8_make_valid(line, -1);
    g_strdelimit(valid, "\t\r", ' ');
    guint last = rows->len;
    const char *at = valid;
    do {
        const char *end = at, *space = NULL;
        int indent = at == valid ? 0 : hanging_indent(grid, valid);
        for (int column = indent; *end && column < grid->columns; column++) {
            space = *end == ' ' && column > grid->columns / 2 ? end + 1 : space;
            end = g_utf8_next_char(end);
        }
        end = *end && space ? space : end;
        Row row = {.text = g_strdup_printf("%*s%.*s", indent, "", (int)(end - at), at),
                   .kind = kind};
        g_array_insert_val(rows, last, row);
        at = end;
    } while (*at);
}

static bool join_answer(GArray *rows, const Grid *grid, const char *command) {
    Row *row = rows->len ? &g_array_index(rows, Row, rows->len - 1) : NULL;
    bool answers = row && (row->kind == LINE_RESULT || row->kind == LINE_ERROR);
    if (!answers || (rows->len > 1 && row[-1].kind == row->kind) ||
        g_utf8_strlen(command, -1) + 3 + g_utf8_strlen(row->text, -1) > grid->columns) {
        return false;
    }
    *row = (Row){g_strdup(command), row->text, LINE_COMMAND, row->kind};
    return true;
}

// The newest first. There are more than `wanted`, unless the scrollback has no more.
static GArray *recent_rows(const Grid *grid, int wanted) {
    GArray *rows = rows_new();
    static Line line;
    for (uint32_t age = 0; (int)rows->len <= wanted && scrollback_get(age, &line); age++) {
        g_autofree char *text = g_strconcat(line.kind == LINE_COMMAND ? "> " : "", line.text, NULL);
        if (line.kind != LINE_COMMAND || !join_answer(rows, grid, text)) {
            add_rows(rows, grid, line.kind, text);
        }
    }
    return rows;
}

static float row_width(const Grid *grid, const Row *row) {
    long length = g_utf8_strlen(row->text, -1);
    return grid->cell.x * (float)(length + (row->beside ? 3 + g_utf8_strlen(row->beside, -1) : 0));
}

static void draw_row(const Grid *grid, const Row *row, LtVec2 at) {
    draw_text(grid, at, colors[row->kind], row->text);
    if (row->beside) {
        at.x += grid->cell.x * (float)(g_utf8_strlen(row->text, -1) + 1);
        draw_text(grid, at, faint, "→");
        draw_text(grid, lt_vec2(at.x + 2 * grid->cell.x, at.y), colors[row->beside_kind],
                  row->beside);
    }
}

// A long line slides, so that the cursor stays in view.
static void draw_prompt(const Grid *grid, const LineEditor *editor, float top) {
    const char *text = editor->text->str;
    long column = g_utf8_pointer_to_offset(text, text + editor->cursor), room = grid->columns - 2;
    long first = MAX(column - room + 1, 0);
    g_autofree char *shown =
        g_utf8_substring(text, first, MIN(first + room, g_utf8_strlen(text, -1)));
    LtVec2 at = {grid->margin + 2 * grid->cell.x, top};
    draw_text(grid, lt_vec2(grid->margin, top), edge, ">");
    const char *hint = " a command or JavaScript; `help` lists them, Tab completes";
    hint = (long)strlen(hint) <= room ? hint : " try `help`";
    draw_text(grid, at, *text ? LT_WHITE : faint, *text ? shown : hint);
    lt_draw_rect((LtRect){at.x + (float)(column - first) * grid->cell.x - 1, top,
                          ceilf(grid->size / 8), grid->cell.y - 2},
                 edge);
}

static void draw_panel(Overlay *overlay, const Grid *grid) {
    overlay->page = MAX((int)(painter.size.y * 0.55f / grid->cell.y), 3);
    overlay->scroll = MAX(overlay->scroll, 0);
    g_autoptr(GArray) rows = recent_rows(grid, overlay->scroll + overlay->page);
    overlay->scroll = MIN(overlay->scroll, MAX((int)rows->len - overlay->page, 0));

    float bottom = grid->margin + (float)overlay->page * grid->cell.y;
    LtRect prompt = {0, bottom, painter.size.x, grid->cell.y + grid->margin};
    lt_draw_rect((LtRect){0, 0, painter.size.x, bottom}, panel);
    lt_draw_rect(prompt, field);
    lt_draw_rect((LtRect){0, bottom + prompt.height, painter.size.x, 2}, edge);
    for (int i = 0; i < overlay->page && overlay->scroll + i < (int)rows->len; i++) {
        draw_row(grid, &g_array_index(rows, Row, overlay->scroll + i),
                 lt_vec2(grid->margin, bottom - grid->margin / 2 - (float)(i + 1) * grid->cell.y));
    }
    float right = painter.size.x - grid->margin - grid->cell.x;
    if (overlay->scroll + overlay->page < (int)rows->len) {
        draw_text(grid, lt_vec2(right, grid->margin / 2), edge, "▲");
    }
    if (overlay->scroll) {
        draw_text(grid, lt_vec2(right, bottom - grid->cell.y), edge, "▼");
    }
    draw_prompt(grid, &overlay->editor, bottom + roundf(grid->margin * 0.6f));
}

// Draws the first `count` rows upwards from `bottom` on a plate, and gives the plate's top.
static float draw_plate(const Grid *grid, const GArray *rows, int count, float bottom,
                        LtColor bar) {
    count = MIN(count, (int)rows->len);
    float width = 0, height = (float)count * grid->cell.y + grid->margin;
    for (int i = 0; i < count; i++) {
        width = fmaxf(width, row_width(grid, &g_array_index(rows, Row, i)));
    }
    if (!count) {
        return bottom;
    }
    LtRect plate = {painter.size.x - width - 2.5f * grid->margin, bottom - height,
                    width + 2.5f * grid->margin, height};
    lt_draw_rect(plate, panel);
    lt_draw_rect((LtRect){plate.x, plate.y, 3, height}, bar);
    for (int i = 0; i < count; i++) {
        draw_row(grid, &g_array_index(rows, Row, i),
                 lt_vec2(roundf(plate.x + 1.5f * grid->margin),
                         bottom - roundf(grid->margin * 0.4f) - (float)(i + 1) * grid->cell.y));
    }
    return plate.y - grid->margin / 2;
}

static float draw_banner(const Grid *grid, const char *text, LineKind kind, float bottom) {
    if (!text) {
        return bottom;
    }
    g_auto(GStrv) lines = g_strsplit(text, "\n", MOST_BANNER_ROWS + 1);
    g_autoptr(GArray) rows = rows_new();
    for (guint i = MIN(g_strv_length(lines), MOST_BANNER_ROWS); i-- > 0;) {
        add_rows(rows, grid, i ? LINE_PRINT : kind, lines[i]);
    }
    return draw_plate(grid, rows, (int)rows->len, bottom, colors[kind]);
}

// Of a compiler's output, the errors and their excerpts are what a glance needs.
static GPtrArray *lines_that_matter(const char *text, const char *folder) {
    GPtrArray *kept = g_ptr_array_new_with_free_func(g_free);
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    g_autofree char *prefix = g_build_filename(folder, "/", NULL);
    bool is_wanted = true, has_places = strstr(text, ": error: ") != NULL;
    for (char **each = lines; *each; each++) {
        const char *line = *each + (g_str_has_prefix(*each, prefix) ? strlen(prefix) : 0);
        if (has_places && (g_ascii_isalpha(*line) || strstr(line, ": "))) {
            is_wanted = *line == ' ' ? is_wanted : strstr(line, " error: ") != NULL;
        }
        if (is_wanted && *line) {
            g_ptr_array_add(kept, g_strdup(line));
        }
    }
    return kept;
}

// An error's place stands out from its words, and those from the excerpt or backtrace below them.
static int draw_trouble_line(const Grid *grid, const char *line, LtVec2 at, int room, bool draws) {
    const char *mark = *line == ' ' ? NULL : strstr(line, ": error: ");
    g_autofree char *place = g_utf8_make_valid(line, mark ? mark - line : 0);
    g_autofree char *text = g_strconcat(place, mark ? mark + strlen(": error:") : line, NULL);
    g_autoptr(GArray) rows = rows_new();
    add_rows(rows, grid, LINE_PRINT, text);
    int count = MIN((int)rows->len, room);
    for (int i = 0; draws && i < count; i++, at.y += grid->cell.y) {
        const char *row = g_array_index(rows, Row, rows->len - 1 - i).text;
        const char *head = i == 0 && g_str_has_prefix(row, place) ? place : "";
        draw_text(grid, at, edge, head);
        draw_text(grid, lt_vec2(at.x + (float)g_utf8_strlen(head, -1) * grid->cell.x, at.y),
                  *line == ' ' ? excerpt : LT_WHITE, row + strlen(head));
    }
    return count;
}

// Gives where the next card may start.
static float draw_card(const LiveHost *live, Grid grid, ErrorCard trouble, float top) {
    grid.columns = MAX(grid.columns - 2, 8);
    float left = 2.5f * grid.margin, heading = grid.cell.y + grid.margin;
    int room = MIN((int)((painter.size.y * 0.8f - top - heading) / grid.cell.y), MOST_CARD_ROWS);
    if (!trouble.text || room < 1) {
        return top;
    }
    g_autoptr(GPtrArray) lines = lines_that_matter(trouble.text, live->project->folder);
    guint shown = 0;
    int rows = 0;
    for (; shown < lines->len && rows < room; shown++) {
        rows += draw_trouble_line(&grid, lines->pdata[shown], (LtVec2){0}, room - rows, false);
    }
    LtRect card = {grid.margin, top, painter.size.x - 2 * grid.margin,
                   heading + (float)(rows + (shown < lines->len)) * grid.cell.y + grid.margin};
    lt_draw_rect(card, panel);
    lt_draw_rect((LtRect){card.x, top, card.width, heading}, alarm_bar);
    lt_draw_rect((LtRect){card.x, top, 3, card.height}, colors[LINE_ERROR]);
    LtVec2 at = {roundf(left), top + roundf(grid.margin * 0.6f)};
    draw_text(&grid, at, LT_WHITE, trouble.title);
    int column = (int)strlen(trouble.title) + 2;
    if (column + (int)strlen(trouble.advice) <= grid.columns) {
        draw_text(&grid, lt_vec2(at.x + (float)column * grid.cell.x, at.y), advice, trouble.advice);
    }
    at.y += heading;
    for (guint i = 0; i < shown; i++) {
        int count = draw_trouble_line(&grid, lines->pdata[i], at, rows, true);
        at.y += (float)count * grid.cell.y;
        rows -= count;
    }
    if (shown < lines->len) {
        draw_text(&grid, at, faint, "… F1 shows the rest");
    }
    return top + card.height + grid.margin;
}

// What is wrong stays in view until it is mended.
static void draw_troubles(const LiveHost *live, const Grid *grid) {
    ErrorCard build = {"The new code was not taken.", "The old code goes on.", live->build_errors};
    ErrorCard fault = {"The game crashed, and is paused.", "Save a fix to go on.", live->fault};
    float top = draw_card(live, *grid, fault, draw_card(live, *grid, build, grid->margin));
    g_autoptr(GList) errors = g_hash_table_get_values(live->file_errors);
    for (const GList *each = errors; each; each = each->next) {
        ErrorCard file = {"The save was not taken.", "The last good version goes on.", each->data};
        top = draw_card(live, *grid, file, top);
    }
}

// Where the game is in its past, or in its loop.
static float draw_timeline(const Console *console, const Grid *grid, float bottom) {
    const LiveHost *live = console->live;
    uint64_t first = live->loop.count ? live->loop_start : history_first(live->history);
    uint64_t last = live->loop.count ? first + live->loop.count : history_last(live->history);
    if (!live->loop.count && !console->scrubbed_frames && world->step >= last) {
        return bottom;
    }
    g_autofree char *text =
        live->loop.count ? g_strdup_printf("looping %.1f s   `resume` ends it",
                                           (double)(last - first) * STEP_SECONDS)
                         : g_strdup_printf("%.2f s ago   F7 back   F8 forward   F2 plays from here",
                                           (double)(last - world->step) * STEP_SECONDS);
    float height = grid->cell.y + 2 * grid->margin;
    LtRect plate = {grid->margin, bottom - height, painter.size.x - 2 * grid->margin, height};
    LtRect bar = {2 * grid->margin, bottom - grid->margin, plate.width - 2 * grid->margin, 3};
    lt_draw_rect(plate, panel);
    draw_text(grid, lt_vec2(bar.x, plate.y + roundf(grid->margin / 2)), colors[LINE_PRINT], text);
    lt_draw_rect(bar, faint);
    bar.width *= (float)(world->step - first) / (float)MAX(last - first, 1);
    lt_draw_rect(bar, edge);
    lt_draw_rect((LtRect){bar.x + bar.width - 2, bar.y - 3, 4, 9}, LT_WHITE);
    return plate.y - grid->margin / 2;
}

// Each covers the whole history.
static float draw_plot(const Console *console, const Plot *plot, const Grid *grid, float bottom) {
    uint64_t first = history_first(console->live->history);
    uint64_t steps = history_last(console->live->history) - first + 1;
    float width = fminf(painter.size.x - 2 * grid->margin, 44 * grid->cell.x);
    LtRect plate = {painter.size.x - grid->margin - width, bottom - 4.5f * grid->cell.y, width,
                    4.5f * grid->cell.y};
    LtRect area = {plate.x + grid->margin, plate.y + 1.5f * grid->cell.y, width - 2 * grid->margin,
                   2.6f * grid->cell.y};
    lt_draw_rect(plate, panel);

    const Sample *now = series_at(&plot->series, world->step);
    const char *value = now ? lt_format(" = %.6g", now->value.x) : "";
    long length = g_utf8_strlen(plot->code, -1),
         room = MAX((long)(area.width / grid->cell.x) - (long)strlen(value), 2);
    draw_text(grid, lt_vec2(area.x, plate.y + roundf(grid->margin / 3)), colors[LINE_PRINT],
              lt_format("%s%s%s", length > room ? "…" : "",
                        g_utf8_offset_to_pointer(plot->code, length > room ? length - room + 1 : 0),
                        value));

    LtVec2 all = series_range(&plot->series, first, first + steps);
    float scale = all.y > all.x ? area.height / (all.y - all.x) : 0;
    float base = area.y + area.height / (scale > 0 ? 1 : 2);
    Columns columns = {first, steps, (uint64_t)fmaxf(area.width, 1)};
    for (uint64_t column = 0; column < columns.count; column++) {
        uint64_t start = column_start(columns, column), end = column_start(columns, column + 1);
        LtVec2 range = series_range(&plot->series, MAX(start, first + 1) - 1, MAX(end, first + 1));
        if (!isnan(range.x)) {
            lt_draw_rect((LtRect){area.x + (float)column, base - (range.y - all.x) * scale - 1, 1,
                                  (range.y - range.x) * scale + 2},
                         colors[LINE_RESULT]);
        }
    }
    float along = (float)(world->step - first) / (float)MAX(steps - 1, 1);
    lt_draw_rect((LtRect){area.x + roundf(along * area.width), area.y - 2, 1, area.height + 4},
                 edge);
    return plate.y - grid->margin / 2;
}

void overlay_show(Overlay *overlay, DrawList *list, Layout layout) {
    const Console *console = overlay->console;
    painter_begin(list, lt_vec2(layout.window_width, layout.window_height), 1);
    Grid grid = grid_for(layout);
    float bottom = painter.size.y - grid.margin;
    bottom -= console->loop && console->loop->style.debug ? DEBUG_NOTE_HEIGHT : 0;
    bottom = overlay->is_open ? bottom : draw_timeline(console, &grid, bottom);
    VEC_EACH (console->past->plots, plot) {
        bottom = draw_plot(console, *plot, &grid, bottom);
    }
    if (overlay->is_open) {
        draw_panel(overlay, &grid);
    } else {
        draw_troubles(console->live, &grid);
        int lines = console->live->project->console_lines;
        g_autoptr(GArray) rows = recent_rows(&grid, lines);
        bottom = draw_plate(&grid, rows, lines, bottom, edge);
        if (!lines && g_get_monotonic_time() < overlay->notice_end) {
            bottom = draw_banner(&grid, overlay->notice,
                                 overlay->notice_is_error ? LINE_ERROR : LINE_NOTE, bottom);
        }
        if (console->paused_from_overlay && console->loop && !console->loop->draws_for_file) {
            bottom = draw_banner(&grid, "Paused. F2 resumes", LINE_NOTE, bottom);
        }
        if (console->placing) {
            draw_banner(&grid, lt_intern("Click to run `%s` there. Esc cancels.", console->placing),
                        LINE_NOTE, bottom);
        }
    }
    painter_end();
}
