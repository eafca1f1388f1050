// Time, scenes, random numbers, assets and messages.
#pragma once

#define LT_STEPS_PER_SECOND 60

uint64_t lt_step(void); // Steps begun since the game started: 1 during the first.
double lt_time(void);   // The same in seconds. It stands still while the game is frozen.

// Slow motion: steps come this much less or more often, from 0.05 to 4, and each is as it always
// is. A pause runs at full speed, and a scene change ends it.
void lt_time_set_scale(float scale);
float lt_time_scale(void);

void lt_hit_stop(float seconds); // Holds the picture after this step, for up to a second.

// Ends the game after this step.
void lt_quit(void);

// For a "report a bug" button. After this step an exported game writes a recording of the whole
// run, as it does when it crashes, and tells the player where. Under `lathe run`, use `--record`.
void lt_report_bug(void);

// A scene is given by name, or by its file's path from the project's folder. Changes happen at the
// end of the step. If the new scene has errors they are reported, and this one goes on. Static
// variables and `malloc`ed memory outlive scenes; nodes do not.
void lt_scene_change(const char *scene);
bool lt_scene_exists(const char *scene);
const char *lt_scene_name(void);

// Fades the screen to a colour, changes the scene, and fades back. The game goes on meanwhile, but
// menus take no input. A second call during the first half does nothing.
typedef struct {
    float seconds; // Of both halves together. Default: 0.6.
    LtColor color; // Default: black.
} LtSceneFade;

#define lt_scene_fade_to(scene, ...)                                                               \
    lt_scene_fade_to_with(scene, LT_OPTIONS(LtSceneFade, __VA_ARGS__))
void lt_scene_fade_to_with(const char *scene, LtSceneFade fade);

// Begins to load what a scene and its components name, beside the game, so that going there causes
// no hitch. A fade does this by itself. The second is for a file that only code names.
void lt_scene_prepare(const char *scene);
void lt_asset_prepare(const char *path);

// Starts this scene afresh from its file.
void lt_scene_restart(void);

// Puts the scene's nodes back as they started, and removes spawned ones. Left as they are: the
// root, types with `.keep_on_reset`, and nodes that were spawned as children of such types.
void lt_scene_reset(void);

// Lets `look` read another scene as it is written. During the call, lt_root and the other finders
// see that scene; none of its hooks run. False if it is missing or has errors.
bool lt_scene_inspect(const char *scene, void (*look)(const LtNode *root, void *user), void *user);

// While paused, only nodes in the group "unpaused" and their children are updated and have their
// timers run down, and no overlap begins or ends. A scene change unpauses.
void lt_scene_set_paused(bool paused);
bool lt_scene_paused(void);

// The generator is part of the world, and starts from the same seed in every run.
float lt_random(void);                        // In [0, 1).
float lt_random_range(float low, float high); // In [low, high).
int lt_random_int(int low, int high);         // Both ends are included.
void lt_random_seed(uint64_t seed);

// Assets are named by their path from the project's folder. Each is loaded once and shared.
bool lt_asset_exists(const char *path); // False too for a file that has failed to load.
LtVec2 lt_image_size(const char *path); // In pixels; zero if it is missing.

// A whole file under assets/, such as a table or a level, with a NUL after it; or NULL. `size` is
// optional. The bytes last as long as the game. Once the file has been saved again, the next call
// gives the new ones, at another address.
const void *lt_asset_read(const char *path, size_t *size);

// Formats text that lasts as long as the game, for a `const char *` field. Equal texts share
// memory.
const char *lt_intern(const char *format, ...) LT_PRINTF(1);

// Formats text that lasts until the end of the enclosing block, cut to 4,095 bytes.
#define lt_format(...) lt_format_into((char[4096]){0}, 4096, __VA_ARGS__)
const char *lt_format_into(char *buffer, size_t size, const char *format, ...) LT_PRINTF(3);

// Writes a line to the console and to standard output, cut to 4,095 bytes. Safe from any thread.
void lt_print(const char *format, ...) LT_PRINTF(1);

typedef enum { LT_LOG_DEBUG, LT_LOG_INFO, LT_LOG_WARNING, LT_LOG_ERROR } LtLogLevel;

// Writes a line to standard error. Debug lines show with `--debug` or `--log debug`.
void lt_log(LtLogLevel level, const char *format, ...) LT_PRINTF(2);
