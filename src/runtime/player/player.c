#include "runtime/player/player.h"

#include "runtime/base/heap.h"
#include "runtime/base/script_memory.h"
#include "runtime/game/player_options.h"
#include "runtime/game/unpack.h"

#include <string.h>

typedef struct {
    const char *kind;
    void (*copy)(void *own, const void *base);
} Inheritance;

static VEC(Inheritance) inheritances;
static GameStart start;
static uint32_t next_run;
static const char *own_code;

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

static void replay_input(InputFrame *input) {
    if (next_run < start.replay.count) {
        InputRun *run = &start.replay.items[next_run];
        *input = run->input;
        next_run += --run->steps == 0;
    }
}

static SaveStore store;

static SaveAnswer save(SaveRequest request) {
    return save_carefully(store, request);
}

bool player_open(const uint8_t *pack, size_t size, const char *name, SaveStore saves,
                 LoopOptions *options) {
    const char *fault = unpack_open(pack, size, &start);
    if (!fault && own_code && start.code != text_intern(own_code)) {
        fault = "is from another game, or another version of this one";
    }
    if (fault) {
        lt_log(LT_LOG_ERROR, "%s %s; download or copy the game again", name, fault);
        return false;
    }
    Host services = unpack_host();
    store = saves;
    services.save = save;
    host_use(services);
    settings_use(start.settings);
    heap_reset();
    script_memory_claim_thread();
    if (!build_types()) {
        return false;
    }
    options->is_shipped = true;
    options->replay = replay_input;
    game_begin();
    player_options_load();
    game_enter_scene(blueprint_of_scene(start.scene, NULL, true));
    return true;
}

void player_close(void) {
    game_end();
    unpack_close(&start);
}
