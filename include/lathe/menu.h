// Menus and other things on the screen: widgets that lay themselves out, and buttons worked by
// mouse, keyboard and pad. Layout runs at the end of each step, so fields may be set at any time.
#pragma once

// How widgets look and sound. What is left zero is as in the parent widget, or else the default.
// A size or a colour that has had another value and then becomes zero is zero.
typedef struct {
    const char *font;
    float
        text_size; // Spacing follows it. Default: a thirtieth of the screen's height, at least 10.
    LtColor text_color, text_outline;
    LtColor panel_color, button_color;
    LtColor focus_color; // Fills the button in focus; if that has no plain fill, colours its text.
    const char *panel_texture, *button_texture; // Nine-slice pictures, instead of the colours.
    LtVec2 border;                              // The edge of those that keeps its size.
    const char *cursor;                         // A picture, left of the text that is in focus.
    const char *move_sound, *press_sound;       // Played in the volume group "menu".
} LtStyle;

// A place in the parent widget, inside its padding, or else on the screen.
typedef enum {
    LT_ANCHOR_NONE, // In the parent's row or column; where there is none, at `position`.
    LT_ANCHOR_TOP_LEFT,
    LT_ANCHOR_TOP,
    LT_ANCHOR_TOP_RIGHT,
    LT_ANCHOR_LEFT,
    LT_ANCHOR_CENTER,
    LT_ANCHOR_RIGHT,
    LT_ANCHOR_BOTTOM_LEFT,
    LT_ANCHOR_BOTTOM,
    LT_ANCHOR_BOTTOM_RIGHT,
    LT_ANCHOR_FILL, // All of it.
} LtAnchor;

// How a widget places its visible children that are widgets with no anchor, Labels or Sprites.
typedef enum { LT_FLOW_COLUMN, LT_FLOW_ROW, LT_FLOW_FREE, LT_FLOW_GRID } LtFlow;

// What a widget does with spare width. Text that would be stretched is centred.
typedef enum { LT_FIT_STRETCH, LT_FIT_LEFT, LT_FIT_CENTER, LT_FIT_RIGHT } LtFit;

// An unseen rectangle, centred on its node, and the base of the kinds below. It starts in screen
// space at layer 1000, and gives its layer to all below it. Layout writes `position` in whatever
// it places, so move those by `offset`.
typedef struct {
    LtNode node;
    LtAnchor anchor;
    LtVec2 offset; // From where layout would put it.
    LtVec2 size;   // On an axis that has never been other than zero, it fits what it holds.
    LtFlow flow;
    LtFit align;
    float gap, padding; // Between and around its children. Left zero: the usual. Negative: none.
    LtStyle style;
    LtVec2 extent;     // The size that layout gave it.
    int columns;       // Of a grid, up to 32.
    bool untranslated; // Its own text is shown as it is, as a player's name should be.

    uint16_t given_;
} LtWidget;

// A widget with a background.
typedef struct {
    LtWidget widget;
} LtPanel;

// Text in the style of the widgets around it, wrapped to its own width or to the room that it has.
typedef struct {
    LtWidget widget;
    char text[512];
    bool markup; // As in a Label.
} LtText;

// A panel in the middle of the screen, which is open while it is visible. Of those that are open,
// the one drawn last takes input, from the step after it opens: the pointer, and the actions "up",
// "down", "left", "right", "accept" and "cancel". It is in the group "unpaused".
typedef struct {
    LtPanel panel;
    bool pauses;      // The scene is paused while it is open.
    bool temporary;   // Closing destroys it instead of hiding it.
    float delay;      // Seconds after it opens during which it ignores input.
    LtColor backdrop; // Covers the screen behind it. Default: nothing.
    LtRef focus;      // One of its buttons: the first that is not disabled, unless it is set.

    uint32_t steps_open; // Zero while it is closed.
    uint32_t steps_held_;
    LtRef announced_;
    bool takes_input_, holds_pause_;
} LtMenu;

// Outside a menu it answers only to the pointer, and only while no menu is open.
typedef struct LtButton {
    LtWidget widget;
    char text[128];
    bool disabled;     // It is dimmed, and takes no focus and no click.
    bool back;         // Pressing it closes its menu, and the action "cancel" presses it.
    const char *scene; // Optional: pressing it goes there.
    void (*action)(struct LtButton *button); // Optional: pressing it calls this.
    bool hovered, held;                      // The pointer is on it; a click has begun on it.
    LtRef opens;                             // Optional: pressing it shows that menu.
    float fade;                              // Seconds over which it fades to its `scene`.

    uint64_t pressed_step_;
} LtButton;

// A button with a value, moved by dragging or by "left" and "right". Each move counts as a press.
typedef struct {
    LtButton button;
    float value; // From 0 to 1.
    float step;  // Default: 0.1.
} LtSlider;

// An event: a button was pressed, or its value changed.
typedef struct {
    LtRef button;  // Already gone, if it has closed a temporary menu.
    char name[64]; // Its node's.
    float value;   // A slider's; a check box's 0 or 1; a choice's `selected`.
} LtPressed;

// An event: a menu's focus has moved to this button, or a menu has opened with it there.
typedef struct {
    LtRef button;
    char name[64];
} LtFocused;

// Spawns a temporary menu that is open. Set its fields at once.
LtMenu *lt_menu_open(void);
void lt_menu_close(LtMenu *menu); // Takes NULL.

LtMenu *lt_menu_top(void); // The open menu that is drawn last, as of the last layout, or NULL.

// Each adds a last child to `parent`, which is any widget, or NULL for the root. A button's node is
// named by its text. `action` is optional.
LtWidget *lt_menu_add_row(void *parent);
LtWidget *lt_menu_add_grid(void *parent, int columns);
LtText *lt_menu_add_text(void *parent, const char *format, ...) LT_PRINTF(2);
LtButton *lt_menu_add_button(void *parent, const char *text, void (*action)(LtButton *button));
LtSlider *lt_menu_add_slider(void *parent, const char *text, float value,
                             void (*action)(LtButton *button));

// Where layout put any widget: on the screen, or in the world if it is not in screen space.
LtRect lt_widget_rect(const void *widget);
