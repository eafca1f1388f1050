// A stretch of play as an animated GIF.
#include "tools/console/past/past.h"

#include "runtime/base/log.h"
#include "runtime/draw/debug_draw.h"

#include <gif_lib.h>
#include <stdlib.h>

enum { STEPS_PER_PICTURE = 3, HUNDREDTHS_PER_PICTURE = 5, WIDEST = 720, COLORS = 256 };
enum { MOST_STEPS = 60 * LT_STEPS_PER_SECOND };

typedef struct {
    Console *console;
    Layout layout;
    int shrink, width, height; // Each of its pixels is the mean of shrink × shrink of the window's.
    GifFileType *file;
    uint8_t *planes; // Red, green, blue, and then the indexes.
    uint8_t *shown;  // The first three, of the picture before.
    bool has_picture;
} Movie;

static int put_bytes(GifFileType *file, const GifByteType *bytes, int size) {
    g_byte_array_append(file->UserData, bytes, (guint)size);
    return size;
}

static void draw(void *user) {
    const Movie *movie = user;
    Loop *loop = movie->console->loop;
    FrameStyle style = loop->style;
    style.blend = 1;
    style.scale = movie->layout.scale;
    game_draw(&loop->frame, &style);
    draw_list_clear(&loop->frame.tools);
}

static void take_pixels(Movie *movie) {
    Layout layout = movie->layout;
    uint8_t *window = renderer_read_picture(layout);
    size_t area = (size_t)movie->width * movie->height;
    int shrink = movie->shrink;
    for (size_t i = 0; i < 3 * area; i++) {
        int x = MAX(layout.x, 0) + (int)(i % area % movie->width) * shrink, sum = 0;
        int y = MAX(layout.y, 0) + (int)(i % area / movie->width) * shrink;
        for (int each = 0; each < shrink * shrink; each++) {
            size_t row = (size_t)(layout.window_height - 1 - y - each / shrink);
            sum += window[(row * layout.window_width + x + each % shrink) * 3 + i / area];
        }
        movie->planes[i] = (uint8_t)(sum / (shrink * shrink));
    }
    free(window);
}

// A pixel that has not changed is left clear, which makes the file far smaller.
static bool add_picture(Movie *movie) {
    enum { CLEAR = COLORS - 1 };
    size_t area = (size_t)movie->width * movie->height;
    uint8_t *planes = movie->planes, *indexes = planes + 3 * area;
    GifColorType colors[COLORS] = {0};
    int count = CLEAR;
    if (!GifQuantizeBuffer(movie->width, movie->height, &count, planes, planes + area,
                           planes + 2 * area, indexes, colors)) {
        return false;
    }
    for (size_t i = 0; i < area; i++) {
        bool is_same = movie->has_picture;
        for (size_t at = i; at < 3 * area; at += area) {
            is_same &= movie->shown[at] == planes[at];
            movie->shown[at] = planes[at];
        }
        indexes[i] = is_same ? CLEAR : indexes[i];
    }
    movie->has_picture = true;
    GifByteType control[4];
    EGifGCBToExtension(
        &(GraphicsControlBlock){DISPOSE_DO_NOT, false, HUNDREDTHS_PER_PICTURE, CLEAR}, control);
    return EGifPutExtension(movie->file, GRAPHICS_EXT_FUNC_CODE, sizeof control, control) &&
           EGifPutImageDesc(movie->file, 0, 0, movie->width, movie->height, false,
                            &(ColorMapObject){COLORS, 8, false, colors}) &&
           EGifPutLine(movie->file, indexes, (int)area);
}

static bool begin(Movie *movie) {
    static const char looping[] = "NETSCAPE2.0", for_ever[] = {1, 0, 0};
    EGifSetGifVersion(movie->file, true);
    return EGifPutScreenDesc(movie->file, movie->width, movie->height, 8, 0, NULL) &&
           EGifPutExtensionLeader(movie->file, APPLICATION_EXT_FUNC_CODE) &&
           EGifPutExtensionBlock(movie->file, sizeof looping - 1, looping) &&
           EGifPutExtensionBlock(movie->file, sizeof for_ever, for_ever) &&
           EGifPutExtensionTrailer(movie->file);
}

static bool add_steps(Movie *movie, uint64_t after, uint64_t last) {
    Loop *loop = movie->console->loop;
    Rerun rerun = rerun_start_at_step(movie->console->live->history, after);
    bool ok = true;
    for (uint64_t step = last - (last - after - 1) / STEPS_PER_PICTURE * STEPS_PER_PICTURE;
         ok && step <= last; step += STEPS_PER_PICTURE) {
        g_auto(Fault) fault = {0};
        if (!rerun_to_step(&rerun, step)) {
            continue;
        }
        VEC_EACH (movie->console->past->trails, trail) {
            trail_draw(*trail, (float)movie->shrink / movie->layout.scale);
        }
        ok = guard_run(rerun.library, draw, movie, &fault);
        if (ok) {
            renderer_draw(loop->renderer, &loop->frame, movie->layout);
            take_pixels(movie);
            ok = add_picture(movie);
        }
    }
    return ok && movie->has_picture;
}

void clip_write_gif(Console *console, const char *path, uint64_t after) {
    uint64_t last = world->step;
    if (!console->loop->platform || last - after > MOST_STEPS) {
        console_fail(console, console->loop->platform
                                  ? "a picture holds at most a minute; ask for fewer steps"
                                  : "a headless game draws nothing; run it with a window");
        return;
    }
    Layout layout = platform_layout(console->loop->platform);
    int width = MIN(layout.width, layout.window_width), shrink = (width + WIDEST - 1) / WIDEST;
    int height = MAX(MIN(layout.height, layout.window_height) / shrink, 1);
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    g_autofree uint8_t *planes = g_malloc((size_t)width * height * 4),
                       *shown = g_malloc0((size_t)width * height * 3);
    Movie movie = {console,        layout, shrink,
                   width / shrink, height, or_die(EGifOpen(bytes, put_bytes, NULL)),
                   planes,         shown,  false};
    VEC_EACH (console->past->trails, trail) {
        series_fill(&(*trail)->past, console->live, after - MIN(after, TRAIL_STEPS), last,
                    G_MAXINT64);
    }
    Present present = present_save(console->live->library);
    bool ok = begin(&movie) && add_steps(&movie, after, last);
    present_restore(&present);
    if (!(EGifCloseFile(movie.file, NULL) && ok)) {
        console_fail(console, "those steps could not be drawn; choose others");
    } else if (console_write_file(console, path, bytes->data, bytes->len)) {
        console_say(console, "saved steps %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT " in %s",
                    after + 1, last, path);
    }
}
