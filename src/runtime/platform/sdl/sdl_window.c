// The window, its icon and its cursor.
#include "runtime/platform/sdl/sdl.h"

#include "runtime/assets/assets.h"
#include "runtime/assets/pixels.h"

void (*sdl_context_listener)(void);

bool sdl_open_window(Platform *platform) {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0"); // PadA is the lowest on any pad.
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1"); // Sizes are in points, and pictures in pixels.
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
    // Left alone, SDL falls back to a driver that shows nothing.
    if (SDL_Init(SDL_INIT_VIDEO) != 0 ||
        (SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0 &&
         !SDL_GetHint(SDL_HINT_VIDEODRIVER))) {
        lt_log(LT_LOG_ERROR, "there is no display to open a window on; run it on a desktop, under "
                             "xvfb-run, or with --headless");
        return false;
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    platform->shown.size = lt_window_size();
    platform->shown.no_vsync = true;
    platform->window =
        SDL_CreateWindow(settings->name, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                         (int)platform->shown.size.x, (int)platform->shown.size.y,
                         SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    platform->context = platform->window ? SDL_GL_CreateContext(platform->window) : NULL;
    if (!platform->context) {
        lt_log(LT_LOG_ERROR,
               "cannot open a window with OpenGL 3.3 (%s); check the graphics driver, or run with "
               "--headless",
               SDL_GetError());
    }
    if (platform->context && sdl_context_listener) {
        sdl_context_listener();
    }
    SDL_GL_SetSwapInterval(0);
    return platform->context != NULL;
}

void sdl_follow_display(Platform *platform) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(platform->window), &mode);
    platform->frame_seconds =
        !platform->shown.no_vsync ? 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60) : 0;
}

Layout platform_layout(const Platform *platform) {
    int width = 0, height = 0;
    SDL_GL_GetDrawableSize(platform->window, &width, &height);
    return layout_for(SDL_max(width, 1), SDL_max(height, 1));
}

float sdl_density(const Platform *platform) {
    int width = 0;
    SDL_GetWindowSize(platform->window, &width, NULL);
    return (float)platform_layout(platform).window_width / (float)SDL_max(width, 1);
}

static SDL_Surface *surface_of(const Image *image) {
    return SDL_CreateRGBSurfaceWithFormatFrom(image->pixels, image->width, image->height, 32,
                                              4 * image->width, SDL_PIXELFORMAT_RGBA32);
}

static void show_icon(const Platform *platform, const Image *image) {
    Image icon = pixels_fitted(image, INFINITY, LARGEST_ICON);
    SDL_Surface *surface = surface_of(&icon);
    SDL_SetWindowIcon(platform->window, surface);
    SDL_FreeSurface(surface);
    free(icon.pixels);
}

static void follow_cursor(Platform *platform, const WindowState *wanted) {
    const Image *image = asset_image(wanted->cursor);
    float scale = image ? platform_layout(platform).scale / sdl_density(platform) : 0;
    if (wanted->cursor == platform->shown.cursor && scale == platform->cursor_scale &&
        lt_vec2_distance(wanted->hotspot, platform->shown.hotspot) == 0 &&
        (!image || image->revision == platform->cursor_revision)) {
        return;
    }
    SDL_FreeCursor(platform->cursor);
    platform->cursor = NULL;
    platform->cursor_scale = scale;
    if (image) {
        Image own = pixels_fitted(image, scale, LARGEST_ICON);
        LtVec2 spot = lt_vec2_scale(wanted->hotspot, (float)own.width / (float)image->width);
        SDL_Surface *surface = surface_of(&own);
        platform->cursor = SDL_CreateColorCursor(surface, SDL_min((int)spot.x, own.width - 1),
                                                 SDL_min((int)spot.y, own.height - 1));
        platform->cursor_revision = image->revision;
        SDL_FreeSurface(surface);
        free(own.pixels);
    }
    SDL_SetCursor(platform->cursor ? platform->cursor : SDL_GetDefaultCursor());
}

// It acts only on what has changed, so the player can still resize the window.
void platform_window(Platform *platform, WindowState wanted) {
    const WindowState shown = platform->shown;
    wanted.no_vsync |= !platform->may_vsync;
    follow_cursor(platform, &wanted);
    platform->shown = wanted;
    if (wanted.title != shown.title) {
        SDL_SetWindowTitle(platform->window, wanted.title);
    }
    if (wanted.icon != shown.icon && asset_image(wanted.icon)) {
        show_icon(platform, asset_image(wanted.icon));
    }
    if (wanted.size.x != shown.size.x || wanted.size.y != shown.size.y) {
        SDL_SetWindowSize(platform->window, (int)wanted.size.x, (int)wanted.size.y);
    }
    if (wanted.full_screen != shown.full_screen) {
        SDL_SetWindowFullscreen(platform->window,
                                wanted.full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    if (wanted.no_vsync != shown.no_vsync) {
        SDL_GL_SetSwapInterval(!wanted.no_vsync);
        sdl_follow_display(platform);
    }
    if (wanted.pointer != shown.pointer) {
        SDL_SetRelativeMouseMode(wanted.pointer == LT_POINTER_CAPTURED);
        SDL_ShowCursor(wanted.pointer == LT_POINTER_SHOWN);
    }
}

void platform_present(Platform *platform) {
    SDL_GL_SwapWindow(platform->window);
    // A hidden window or a virtual display does not wait, and the game must not spin there. Resting
    // for most of a frame does that, and never makes a display that does wait miss its turn.
    platform_sleep(platform->last_present + 0.75 * platform->frame_seconds - platform_seconds());
    platform->last_present = platform_seconds();
}
