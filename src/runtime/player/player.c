#include "runtime/player/player.h"

#include "runtime/assets/font.h"
#include "runtime/base/heap.h"
#include "runtime/base/script_memory.h"
#include "runtime/game/player_options.h"
#include "runtime/game/unpack.h"
#include "runtime/player/run_log.h"
#include "runtime/world/outputs.h"

#include <string.h>

typedef struct {
    const char *kind;
    void (*copy)(void *own, const void *base);
} Inheritance;

static VEC(Inheritance) inheritances;
static GameStart start;
static const char *own_code;
static PlayerOptions given;
static Playback *playback; // Until its end.
static _Atomic uint32_t activity;
static _Thread_local bool is_in_step;

void player_inherit(const char *kind, void (*copy)(void *own, const void *base)) {
    vec_push(inheritances, (Inheritance){kind, copy});
}

void player_expect(const char *code) {
    own_code = code;
}

static bool build_types(void) {
    Problems problems = {0};
    const TypeTable *table = types_build(NULL, NULL, &problems);
    types_use(table);
    table ? problems_free(&problems) : (void)problems_report(&problems);
    for (uint32_t i = 0; table && i < table->ordered.count; i++) {
        Type *type = table->ordered.items[i];
        VEC_EACH (inheritances, each) {
            if (strcmp(each->kind, type->c_name) == 0) {
                each->copy(type->defaults, type->base->defaults);
            }
        }
    }
    return table != NULL;
}

uint32_t player_activity(void) {
    return activity;
}

// A player's machine may be far slower than its maker's.
double player_patience(void) {
    return 3 * (double)settings->hook_timeout;
}

static OutsideAnswer ask(const char *question, OutsideSource source, void *user) {
    if (!is_in_step) {
        return source(user);
    }
    Asking asking = run_log_take_turn(question);
    OutsideAnswer answer;
    if (!playback || !playback_answer(playback, question, asking, &answer)) {
        answer = source(user);
    }
    run_log_add_answer(question, asking, &answer);
    return answer;
}

static OutsideAnswer ask_store(void *request) {
    SaveAnswer answer = save_carefully(given.saves, *(SaveRequest *)request);
    return (OutsideAnswer){0, answer.error, answer.text, answer.text ? strlen(answer.text) + 1 : 0};
}

static SaveAnswer save(SaveRequest request) {
    OutsideAnswer answer = ask(save_question(request), ask_store, &request);
    return save_answer_for(request, answer.error, answer.bytes);
}

static void step(void *user, const InputFrame *from_devices) {
    (void)user;
    InputFrame input = *from_devices;
    if (playback && !playback_next(playback, &input)) {
        playback_free(playback);
        playback = NULL;
    }
    run_log_add_step(&input);
    activity += is_in_step = true;
    game_step(&input);
    activity++;
    is_in_step = false;
    if (outputs.wants_report && !playback) {
        given.report();
    }
}

static void draw(void *user, Frame *frame, const FrameStyle *style, Layout layout) {
    (void)user, (void)layout;
    activity++;
    game_draw(frame, style);
    activity++;
}

static bool open_playback(void) {
    const char *text = given.replay ? given.replay : start.replay;
    if (!text) {
        return true;
    }
    playback = given.replay ? playback_open(text, given.replay_size, given.replay_name)
                            : playback_open(text, strlen(text), given.pack_name);
    if (!playback) {
        return false;
    }
    given.saves = save_memory_store;
    start.scene = playback_scene(playback);
    if (*playback_build(playback) && playback_build(playback) != start.code) {
        lt_log(LT_LOG_WARNING,
               "this was recorded with other code, build %.8s, so it may not go as it did",
               playback_build(playback));
    }
    return blueprint_of_scene(start.scene, NULL, false) != NULL;
}

bool player_open(PlayerOptions options, LoopOptions *loop) {
    static const LoopTools tools = {.step = step, .draw = draw};
    given = options;
    const char *fault = unpack_open(options.pack, options.pack_size, &start);
    if (!fault && own_code && start.code != text_intern(own_code)) {
        fault = "is from another game, or another version of this one";
    }
    if (fault) {
        lt_log(LT_LOG_ERROR, "%s %s; download or copy the game again", options.pack_name, fault);
        return false;
    }
    AssetBytes font = asset_packed_bytes(FONT_PACKED_NAME);
    font_set_built_in((FontBytes){font.bytes, font.size});
    Host services = unpack_host();
    services.is_shipped = true;
    services.ask = ask;
    services.save = save;
    host_use(services);
    settings_use(start.settings);
    heap_reset();
    script_memory_claim_thread();
    if (!build_types() || !open_playback()) {
        return false;
    }
    loop->is_shipped = true;
    loop->tools = &tools;
    run_log_open(start.scene, start.code ? start.code : "", options.record);
    return true;
}

void player_start(void) {
    activity += is_in_step = true;
    game_begin();
    player_options_load();
    game_enter_scene(blueprint_of_scene(start.scene, NULL, true));
    activity++;
    is_in_step = false;
}

bool player_close(void) {
    game_end();
    playback_free(playback);
    playback = NULL;
    save_memory_clear();
    unpack_close(&start);
    return run_log_close();
}
