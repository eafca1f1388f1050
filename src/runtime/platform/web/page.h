// Calls from the runtime to the page around it. runtime/player/page/bridge.js passes them on.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// Fits the canvas to the window, for a picture of that logical size, or for one that expands.
void page_fit(float width, float height, bool prefers_whole_scale, bool expands);
void page_offer_control(const char *name); // An action uses it, so a touch screen may need it.

// Keeps the touch controls off an open menu, which is given in fractions of the canvas.
void page_avoid(float x, float y, float width, float height);

void page_read_pack(void *into);
void page_offer_report(const char *text, size_t size, const char *notice);

void page_describe(void); // Has the page tell of its languages, its keyboard and its window.

// `pointer` is an LtPointerMode.
void page_window(const char *title, bool full_screen, int pointer);

// With no pixels, it is the browser's own. A cursor's size is in the canvas's pixels.
void page_picture(bool is_cursor, const void *pixels, int width, int height, float spot_x,
                  float spot_y);

void page_rumble(int pad, float strength, float seconds);
void page_copy(const char *text);
void page_ask_for_clipboard(void);
void page_edit(bool is_editing, float x,
               float y); // Where the caret is, in fractions of the canvas.

int page_sound_wanted(void); // In frames. Negative while the browser allows no sound.
void page_sound_play(const float *samples, int frames, int rate);

// Does a SaveRequest. `*answer` is from malloc.
typedef enum { PAGE_DONE, PAGE_MISSING, PAGE_FULL, PAGE_FORBIDDEN } PageOutcome;
PageOutcome page_store(int verb, int copy, const char *game, const char *former_game,
                       const char *slot, const char *text, char **answer);
