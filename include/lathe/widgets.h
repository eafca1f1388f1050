// More widgets, besides those of menu.h. Each that is built on LtButton shows its `text` as a label
// beside its control, and publishes LtPressed when it changes.
#pragma once

typedef struct {
    LtButton button;
    bool checked;
} LtCheckBox;

// One of several texts, which "left", "right" and a press go round.
typedef struct {
    LtButton button;
    LT_LIST(const char *, 64) options;
    int selected; // From 0.
} LtChoice;

// One line of text to edit. While it is `editing` it has the whole keyboard, so no action and no
// menu sees a key. Enter counts as a press. A pad or a finger gets a keyboard on the screen.
typedef struct {
    LtButton button;
    char value[256];
    char placeholder[128]; // Shown while it is empty.
    int max_length;        // In characters. Zero is as many as fit.
    bool secret;           // It shows dots, and cannot be copied.
    bool editing; // In a menu, while it has the focus. Elsewhere a click sets it, and so may you.

    int caret_, anchor_; // Bytes. The selection lies between them.
    float scroll_;
    uint32_t still_steps_;
} LtTextBox;

// Shows an action's control. Pressing it waits five seconds for another, and rebinds the action.
typedef struct {
    LtButton button;
    const char *action;
    LtDevice device; // The keyboard, or pads.
    int share;       // As for lt_input_rebind.
    float waiting;   // The seconds that are left.
} LtKeyBinding;

// A bar that shows a share, such as of health.
typedef struct {
    LtWidget widget;
    float value;  // From 0 to 1.
    LtColor fill; // Default: the style's `focus_color`.
} LtBar;

// A picture, which keeps its shape within the widget's size.
typedef struct {
    LtWidget widget;
    const char *texture;
    LtVec2 frame_size;
    int frame;
} LtPicture;

// A list, or with `flow` a grid, that scrolls up and down by the wheel, by dragging, and with the
// focus. If it holds no button, "up" and "down" scroll it.
typedef struct {
    LtWidget widget;
    float max_height; // Without a `size`. Zero is six tenths of the screen.
    float scroll;     // How far down it is to be, in pixels.

    float shown_, overflow_, grip_;
    uint8_t drag_;
    LtRef followed_;
} LtScrollBox;

// A whole menu of volumes, the window, the language and the controls, which keeps the options as it
// closes. Its own children come below what it makes.
typedef struct {
    LtMenu menu;
    LT_LIST(const char *, 8) volumes;  // Groups. Default: master, music and effects.
    LT_LIST(const char *, 32) actions; // To rebind. Default: all but "accept" and "cancel".

    LtRef made_[3];
    bool has_changes_;
} LtOptionsMenu;

// What a text box opens for a pad or a finger.
typedef struct {
    LtMenu menu;
    LtRef box;
    bool capitals;
} LtOnScreenKeyboard;

// As lt_menu_add_button. Fill in a choice's options at once.
LtCheckBox *lt_menu_add_check_box(void *parent, const char *text, bool checked,
                                  void (*action)(LtButton *button));
LtChoice *lt_menu_add_choice(void *parent, const char *text, void (*action)(LtButton *button));
LtTextBox *lt_menu_add_text_box(void *parent, const char *text, void (*action)(LtButton *button));
LtScrollBox *lt_menu_add_scroll_box(void *parent);

// Adds a button "Options", which opens an OptionsMenu in the style of the menu that it is in.
LtButton *lt_menu_add_options(void *parent);
