// The console in the game's window: its keys, its panel and its notices.
#pragma once

#include "tools/console/console_parts.h"
#include "tools/console/line_editor.h"

typedef struct Overlay {
    Console *console;
    LineEditor editor;
    bool is_open;
    bool swallows_text; // The last key was the console's own, so what it types is not wanted.
    int scroll, page;   // In rows: how far back it shows, and how many.
    float wheel;        // Less than a row, as from a touchpad.
    char *notice;       // Shown for a moment over the game.
    bool notice_is_error;
    gint64 notice_end;
} Overlay;

// overlay.c
Overlay *overlay_new(Console *console);
void overlay_free(Overlay *overlay);
bool overlay_take_event(Overlay *overlay, const UiEvent *event); // True if the game must not.
void overlay_set_open(Overlay *overlay, bool open);
void overlay_notify(Overlay *overlay, const char *text, bool is_error);

// overlay_draw.c
void overlay_show(Overlay *overlay, DrawList *list, Layout layout);
