// The actions and buttons that drive the game, and the ties between it and the editor state.
#include "editor/ui/panels.h"
#include "editor/ui/play/play_parts.h"
#include "editor/ui/widgets/dialog.h"
#include "editor/ui/widgets/file_chooser.h"
#include "tools/project/files.h"

enum { POINTER_SLACK = 8 }; // Pixels.

typedef struct {
    const GdkSurface *surface; // Only to compare.
    double x, y;
} Spot;

// It lives as long as its window.
typedef struct {
    EditorState *editor;
    Playtest *playtest;
    GSimpleActionGroup *actions;
    PlayConsole *console;
    PlayTree *tree;
    GtkWidget *pause_button;
    GameState state;
    const char *recording; // That the game was started with. Interned.
    Spot pointed;          // At the last "pointer-moved".
} Play;

static bool hot_reload_is_on(void) {
    return !g_key_file_get_boolean(preferences(), "play", "no-reload", NULL);
}

static void enable(const Play *play, const char *name, bool is_enabled) {
    g_simple_action_set_enabled(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(play->actions), name)), is_enabled);
}

static bool is_at_breakpoint(const Play *play) {
    return gdb_status(playtest_gdb(play->playtest))->state == GDB_STOPPED;
}

static void update_controls(const Play *play) {
    const OpenScene *scene = editor_scene(play->editor);
    bool has_scene = scene && !open_scene_document(scene)->role.is_component;
    enable(play, "scene", has_scene);
    enable(play, "here", has_scene);
    enable(play, "pause", play->state >= GAME_RUNNING || is_at_breakpoint(play));
    enable(play, "step", play->state >= GAME_RUNNING);
    enable(play, "stop", play->state != GAME_STOPPED);
    static const char *const moves[] = {"over", "into", "out"};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        enable(play, moves[i], is_at_breakpoint(play));
    }
    bool is_held = play->state >= GAME_PAUSED || is_at_breakpoint(play);
    gtk_widget_set_tooltip_text(play->pause_button, is_held ? "Resume" : "Pause");
    (is_held ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(play->pause_button,
                                                                       "suggested-action");
}

// What the game says.

static void on_status(void *user) {
    Play *play = user;
    GameState before = play->state;
    play->state = playtest_status(play->playtest)->state;
    editor_set_playing(play->editor, play->state != GAME_STOPPED);
    play_console_show_status(play->console);
    play_tree_show_status(play->tree);
    if (play->state != before) {
        update_controls(play);
    }
    if (play->state != before && (play->state == GAME_STARTING || play->state == GAME_FAULTED)) {
        g_signal_emit_by_name(play->editor, "show-page", "console");
    }
}

static void start(Play *play, PlaytestOptions options);

static void on_trusted(Dialog *dialog G_GNUC_UNUSED, void *user, Problems *problems G_GNUC_UNUSED) {
    Play *play = user;
    start(play, (PlaytestOptions){.recording = play->recording, .trusts = true});
}

static void on_said(void *user, Said kind, const char *text) {
    Play *play = user;
    play_console_say(play->console, kind, text);
    if (kind == SAID_LOG && play->recording && play->state == GAME_STARTING &&
        g_str_has_suffix(text, "add --trust")) {
        Dialog *dialog = dialog_new(GTK_WIDGET(gtk_widget_get_root(GTK_WIDGET(play->console))),
                                    "Trust This Recording?",
                                    "It holds a snapshot that this project did not write, which "
                                    "could run any code on this computer.",
                                    play);
        dialog_add_button(dialog, "_Trust and Open", "destructive-action", on_trusted);
        dialog_add_button(dialog, "_Cancel", NULL, NULL);
        dialog_show(dialog);
    }
    if (kind == SAID_INPUT) {
        g_signal_emit_by_name(play->editor, "show-page", "console");
    }
}

static void on_printed(void *user, const char *text, int64_t step) {
    play_console_print(((Play *)user)->console, text, step);
}

static void on_debugged(void *user) {
    play_console_show_status(((Play *)user)->console);
    update_controls(user);
}

static void on_failed(void *user, const char *text) {
    editor_toast(((Play *)user)->editor, "%c%s", g_ascii_toupper(*text), text + (*text != '\0'));
}

static void on_fault(void *user, Place place) {
    editor_open_place(((Play *)user)->editor, place);
}

static void on_nodes(void *user, const Syntax *nodes) {
    play_tree_show_nodes(((Play *)user)->tree, nodes);
}

static void on_values(void *user, const GameReply *values) {
    play_tree_show_values(((Play *)user)->tree, values);
}

static void on_changes(void *user, const Syntax *reply) {
    const Play *play = user;
    LiveChanges changes;
    Problems problems = {0};
    if (playtest_read_changes(play->playtest, reply, &changes, &problems)) {
        play_keep(play->editor, GTK_WIDGET(play->console), &changes);
    }
    live_changes_free(&changes);
    editor_report(play->editor, &problems);
}

static void on_reloaded(void *user) {
    g_signal_emit_by_name(((Play *)user)->editor, "game-reloaded");
}

// What the editor state says.

static void on_scene_changed(Play *play, OpenScene *scene, guint changes) {
    if (changes & ~SCENE_SELECTION) {
        playtest_show(play->playtest, scene, false);
    }
}

static void on_scene_opened(Play *play, OpenScene *scene) {
    playtest_show(play->playtest, scene, false);
}

static void on_scene_closing(Play *play, OpenScene *scene) {
    playtest_show(play->playtest, scene, true);
}

static void on_breakpoints_changed(Play *play) {
    playtest_set_breakpoints(play->playtest, editor_breakpoints(play->editor));
}

static Spot pointer_spot(void) {
    GdkDevice *pointer =
        gdk_seat_get_pointer(gdk_display_get_default_seat(gdk_display_get_default()));
    Spot spot = {0};
    spot.surface = pointer ? gdk_device_get_surface_at_position(pointer, &spot.x, &spot.y) : NULL;
    return spot;
}

static void on_pointer_moved(Play *play) {
    play->pointed = pointer_spot();
}

// What the user does.

static void start(Play *play, PlaytestOptions options) {
    play->recording = options.recording ? text_intern(options.recording) : NULL;
    options.no_reload = !hot_reload_is_on();
    playtest_start(play->playtest, options, editor_scenes(play->editor));
    const char *unsaved = editor_unsaved_code(play->editor);
    if (unsaved) {
        editor_toast(play->editor, "The game lacks your changes to %s until you save them",
                     unsaved);
    }
}

static void play_game(Play *play) {
    start(play, (PlaytestOptions){0});
}

static void play_scene(Play *play) {
    start(play, (PlaytestOptions){.scene = open_scene_path(editor_scene(play->editor))});
}

// The pointer counts only while it is still where the viewport last saw it.
static void play_here(Play *play) {
    Spot now = pointer_spot();
    bool is_pointing = now.surface && now.surface == play->pointed.surface &&
                       hypot(now.x - play->pointed.x, now.y - play->pointed.y) < POINTER_SLACK;
    LtVec3 place = is_pointing ? editor_pointer(play->editor) : editor_center(play->editor);
    start(play, (PlaytestOptions){open_scene_path(editor_scene(play->editor)), .moves_player = true,
                                  .place = lt_xy(place), .is_3d = !isnan(place.z), .z = place.z});
}

static void on_recording_chosen(void *console, const char *path) {
    start(g_object_get_data(G_OBJECT(gtk_widget_get_root(console)), "play"),
          (PlaytestOptions){.recording = path});
}

static void play_recording(Play *play) {
    file_chooser_open(GTK_WIDGET(play->console), "Open a Recording",
                      editor_project(play->editor)->folder, on_recording_chosen);
}

static void play_pause(Play *play) {
    is_at_breakpoint(play) ? gdb_move(playtest_gdb(play->playtest), GDB_CONTINUE)
                           : playtest_set_paused(play->playtest, play->state == GAME_RUNNING);
}

static void play_over(Play *play) {
    gdb_move(playtest_gdb(play->playtest), GDB_STEP_OVER);
}

static void play_into(Play *play) {
    gdb_move(playtest_gdb(play->playtest), GDB_STEP_INTO);
}

static void play_out(Play *play) {
    gdb_move(playtest_gdb(play->playtest), GDB_STEP_OUT);
}

static void play_step(Play *play) {
    playtest_step(play->playtest);
}

static void play_stop(Play *play) {
    playtest_stop(play->playtest);
}

static void set_hot_reload(GSimpleAction *action, GVariant *state, Play *play) {
    g_simple_action_set_state(action, state);
    g_key_file_set_boolean(preferences(), "play", "no-reload", !g_variant_get_boolean(state));
    preferences_save();
    if (play->state != GAME_STOPPED) {
        editor_toast(play->editor, "That applies when the game next starts");
    }
}

static void add_actions(Play *play) {
    static const struct {
        const char *name;
        void (*run)(Play *play);
    } actions[] = {{"game", play_game},          {"scene", play_scene}, {"here", play_here},
                   {"pause", play_pause},        {"step", play_step},   {"stop", play_stop},
                   {"over", play_over},          {"into", play_into},   {"out", play_out},
                   {"recording", play_recording}};
    play->actions = g_simple_action_group_new();
    for (size_t i = 0; i < COUNT_OF(actions); i++) {
        g_autoptr(GSimpleAction) action = g_simple_action_new(actions[i].name, NULL);
        g_signal_connect_swapped(action, "activate", G_CALLBACK(actions[i].run), play);
        g_action_map_add_action(G_ACTION_MAP(play->actions), G_ACTION(action));
    }
    g_autoptr(GSimpleAction) toggle =
        g_simple_action_new_stateful("hot-reload", NULL, g_variant_new_boolean(hot_reload_is_on()));
    g_signal_connect(toggle, "change-state", G_CALLBACK(set_hot_reload), play);
    g_action_map_add_action(G_ACTION_MAP(play->actions), G_ACTION(toggle));
}

static GtkWidget *add_button(GtkBox *box, const char *action, const char *icon, const char *tip) {
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "action-name", action, "icon-name", icon,
                                     "tooltip-text", tip, "focus-on-click", FALSE, NULL);
    gtk_box_append(box, button);
    return button;
}

static GtkWidget *buttons_new(Play *play) {
    GtkBox *box = g_object_new(GTK_TYPE_BOX, "spacing", 2, NULL);
    g_autoptr(GMenu) menu = g_menu_new(), ways = g_menu_new(), options = g_menu_new();
    g_menu_append(ways, "Play the Game", "play.game");
    g_menu_append(ways, "Play This Scene", "play.scene");
    g_menu_append(ways, "Play from Here", "play.here");
    g_menu_append(ways, "Open a Recording…", "play.recording");
    g_menu_append(options, "Hot Reload", "play.hot-reload");
    g_menu_append_section(menu, NULL, G_MENU_MODEL(ways));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(options));
    gtk_box_append(box, g_object_new(ADW_TYPE_SPLIT_BUTTON, "action-name", "play.game", "icon-name",
                                     "media-playback-start-symbolic", "menu-model", menu,
                                     "tooltip-text", "Play the game (F5)", NULL));
    add_button(box, "play.scene", "video-x-generic-symbolic", "Play this scene (F6)");
    play->pause_button = add_button(box, "play.pause", "media-playback-pause-symbolic", "Pause");
    add_button(box, "play.step", "media-skip-forward-symbolic", "Run one step");
    add_button(box, "play.stop", "media-playback-stop-symbolic", "Stop (F8)");
    return GTK_WIDGET(box);
}

// The widgets may still hold the playtest, so that goes last, with the window's memory.
static void on_window_unrealized(Play *play) {
    playtest_stop(play->playtest);
    g_signal_handlers_disconnect_by_data(play->editor, play);
}

static void play_free(void *data) {
    g_autofree Play *play = data;
    playtest_free(play->playtest);
    g_signal_handlers_disconnect_by_data(play->editor, play);
    g_object_unref(play->actions);
    g_object_unref(play->editor);
}

PlayWidgets play_widgets_new(EditorState *editor, GtkWidget *window) {
    Play *play = g_new0(Play, 1);
    g_autofree char *program = files_installed("bin/lathe");
    play->editor = g_object_ref(editor);
    play->playtest = playtest_new(editor_project(editor), program,
                                  (PlaytestListener){on_status, on_said, on_failed, on_fault,
                                                     on_nodes, on_values, on_changes, play,
                                                     on_reloaded, on_printed, on_debugged});
    play->console = play_console_new(editor, play->playtest);
    PlayValues *values = play_values_new(play->playtest);
    play->tree = play_tree_new(play->playtest, values);
    add_actions(play);
    gtk_widget_insert_action_group(window, "play", G_ACTION_GROUP(play->actions));
    GtkWidget *buttons = buttons_new(play);
    update_controls(play);
    g_object_set_data_full(G_OBJECT(window), "play", play, play_free);
    g_signal_connect_swapped(window, "unrealize", G_CALLBACK(on_window_unrealized), play);
    g_signal_connect_swapped(editor, "scene-switched", G_CALLBACK(update_controls), play);
    g_signal_connect_swapped(editor, "scene-opened", G_CALLBACK(on_scene_opened), play);
    g_signal_connect_swapped(editor, "scene-changed", G_CALLBACK(on_scene_changed), play);
    g_signal_connect_swapped(editor, "scene-closing", G_CALLBACK(on_scene_closing), play);
    g_signal_connect_swapped(editor, "breakpoints-changed", G_CALLBACK(on_breakpoints_changed),
                             play);
    g_signal_connect_swapped(editor, "pointer-moved", G_CALLBACK(on_pointer_moved), play);
    return (PlayWidgets){buttons, GTK_WIDGET(play->console), GTK_WIDGET(play->tree),
                         GTK_WIDGET(values)};
}
