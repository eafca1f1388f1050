// The window, the pointer's look, the clipboard, and the options that a player keeps.
#pragma once

// F11 and Alt+Enter change this too.
void lt_window_set_full_screen(bool full_screen);
bool lt_window_full_screen(void);

void lt_window_set_size(LtVec2 size); // While it is not full screen. Zero is the project's.
LtVec2 lt_window_size(void);          // That was asked for.
void lt_window_set_vsync(bool vsync);
bool lt_window_vsync(void);

// False in a browser, where the page decides the size and vsync.
bool lt_window_is_own(void);

void lt_window_set_title(const char *title);  // NULL is the project's name.
void lt_window_set_icon(const char *picture); // NULL is the project's `icon`.
bool lt_window_has_focus(void);

// A captured pointer is hidden and stays in the window: read it with lt_pointer_motion. It is let
// go while a menu is open, and while the game is frozen.
typedef enum { LT_POINTER_SHOWN, LT_POINTER_HIDDEN, LT_POINTER_CAPTURED } LtPointerMode;

void lt_pointer_set_mode(LtPointerMode mode);

// The cursor's picture, at the game's scale, and the place in it that points. NULL is the system's.
void lt_pointer_set_cursor(const char *picture, LtVec2 hotspot);

// An event: the window has lost the keyboard's focus, or has it again.
typedef struct {
    bool focused;
} LtFocusChanged;

// An event: the player is closing the window. The game ends after this step, which is time enough
// to save.
typedef struct {
    bool can_delay; // A browser does not wait.
} LtQuitRequested;

// For a listener of that event: keeps the game going, as to ask a question, until it calls lt_quit.
void lt_quit_delay(void);

void lt_clipboard_set(const char *text);

// Asks for the clipboard's text, which comes in a later step as the event LtClipboardRead. A
// browser may ask the player first.
void lt_clipboard_request(void);

typedef struct {
    const char *text; // Interned, and at most 64 KiB. It is "" if there is none.
} LtClipboardRead;

// Keeps the player's options: bindings, user volumes, full screen, the window's size, vsync and the
// language. They are loaded as the game starts. False, with a warning, if that fails.
bool lt_options_save(void);
