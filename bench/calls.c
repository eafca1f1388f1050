// Every public function, called once from each node of a scene within one step. Ten times the nodes
// should take about ten times as long; a call that searches the scene takes a hundred.
#include "bench.h"

#include "runtime/base/log.h"
#include "runtime/base/print.h"
#include "runtime/game/game.h"
#include "tools/live/libc/save_sandbox.h"
#include "tools/live/live_host.h"
#include "tools/project/files.h"

#include <string.h>

enum { FEW = 1000, MANY = 10000, ROUNDS = 3, MOST_GROWTH = 15 };

// Below this many milliseconds for all of MANY, a ratio tells only of the processor's caches.
static const double negligible = 0.5;

typedef struct {
    LtScript script;
    int number;
    float value;
    LtRef other;
    LtTimer timer;
    LtTween tween;
    LtStateMachine machine;
    char name[16];
} Caller;

typedef struct {
    LtScript script;
} Extra;

typedef struct {
    int unused;
} Alarm;

// Each node is of `kind`. In a `chain` each is the child of the one before.
typedef struct {
    const char *function, *how, *kind;
    void (*call)(Caller *self, LtNode *node);
    bool draws, is_chain;
} Call;

static VEC(Call) calls;
static const Call *current;
static int made, node_count;
static double began, took;
static int saved_number;
LT_SAVED(saved_number);

static void on_alarm(Caller *self G_GNUC_UNUSED, const Alarm *event G_GNUC_UNUSED) {
}

static void on_time(LtNode *node G_GNUC_UNUSED) {
}

static void look(const LtNode *root G_GNUC_UNUSED, void *user G_GNUC_UNUSED) {
}

static const LT_STATE(Caller) states[] = {{.name = "idle"}, {.name = "busy"}};

#define CASE_(number, function, how, kind, draws, is_chain, ...)                                   \
    static void call_##number(Caller *self G_GNUC_UNUSED, LtNode *node G_GNUC_UNUSED) {            \
        __VA_ARGS__;                                                                               \
    }                                                                                              \
    __attribute__((constructor)) static void add_##number(void) {                                  \
        vec_push(calls, (Call){#function, how, kind, call_##number, draws, is_chain});             \
    }
#define CASE(...) CASE_NUMBERED(__COUNTER__, __VA_ARGS__)
#define CASE_NUMBERED(number, ...) CASE_(number, __VA_ARGS__)

// `function` is called with the arguments that follow.
#define CALL(function, ...) CASE(function, "", "Node", false, false, (void)function(__VA_ARGS__))
#define ON(kind, function, ...) CASE(function, "", kind, false, false, (void)function(__VA_ARGS__))
#define DRAW(function, ...) CASE(function, "", "Node", true, false, (void)function(__VA_ARGS__))
#define DEEP(function, ...)                                                                        \
    CASE(function, " in a chain", "Node", false, true, node->rotation.z++;                         \
         (void)function(__VA_ARGS__))
#define WITH(function, how, ...) CASE(function, how, "Node", false, false, __VA_ARGS__)

#include "calls.inc"

// The few nodes would fit the processor's caches and the many would not, so both start outside
// them.
static double begin_cold(void) {
    static volatile char filler[96 << 20];
    for (size_t i = 0; i < sizeof filler; i += 64) {
        filler[i]++;
    }
    return milliseconds_worked();
}

static void make_call(Caller *self) {
    began = made++ ? began : begin_cold();
    current->call(self, lt_node(self));
    took = made == node_count ? milliseconds_worked() - began : took;
}

static void caller_ready(Caller *self) {
    lt_event_listen(self, Alarm, on_alarm);
}

static void caller_update(Caller *self, float dt G_GNUC_UNUSED) {
    if (current && !current->draws) {
        make_call(self);
    }
}

static void caller_draw(const Caller *self) {
    if (current && current->draws) {
        make_call((Caller *)self);
    }
}

LT_SCRIPT(Caller, .ready = caller_ready, .update = caller_update, .draw = caller_draw);
LT_SCRIPT(Extra);

static void fill_scene(const Call *call) {
    LtNode *last = NULL;
    for (int i = 0; i < node_count; i++) {
        LtNode *node = lt_node_spawn(call->is_chain ? last : NULL, call->kind);
        Caller *self = lt_node_add_script(node, Caller);
        int row = i / 100;
        node->position = lt_vec3((float)(i % 100 * 20), (float)(row * 20), 0);
        node->hitbox = call->is_chain ? (LtVec3){0} : lt_vec3(8, 8, 8);
        node->body = i % 2 && !call->is_chain ? LT_BODY_SOLID : LT_BODY_TRIGGER;
        self->number = i;
        self->other = lt_node_ref(last ? last : node);
        self->timer = lt_timer_start(node, 60, on_time);
        self->tween = lt_tween_start(node, &self->value, 1, {.seconds = 60});
        g_snprintf(self->name, sizeof self->name, "Node%d", i);
        lt_node_set_name(node, self->name);
        lt_group_add("all", node);
        last = node;
    }
}

// The least of a few steps, each in a new scene, after one in which indexes have been made.
static double measure(LiveHost *live, const Call *call, int count) {
    static Frame frame;
    double least = INFINITY;
    node_count = count;
    for (int round = 0; round < ROUNDS && least > 0; round++) {
        game_end();
        if (!live_host_start_game(live, NULL)) {
            bench_fail("the scene for the calls does not start");
        }
        current = NULL;
        fill_scene(call);
        game_step(&(InputFrame){0});
        made = 0;
        current = call;
        call->draws ? game_draw(&frame, &(FrameStyle){.blend = 1, .scale = 1})
                    : game_step(&(InputFrame){0});
        current = NULL;
        if (made != count) {
            bench_fail("%s was called %d times of %d", call->function, made, count);
        }
        least = fmin(least, took);
    }
    return least;
}

static void check_all_are_called(void) {
    g_autoptr(GPtrArray) headers = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GRegex) declared = g_regex_new(
        "^(?!static|#| |/).*?\\b(lt_\\w+?)(_named|_typed|_table|_with|_into)?(_literal_)?\\(",
        G_REGEX_MULTILINE, 0, NULL);
    files_list(LATHE_SOURCE_DIR "/include/lathe", headers, NULL);
    for (guint i = 0; i < headers->len; i++) {
        g_autofree char *text = NULL;
        g_autoptr(GMatchInfo) match = NULL;
        g_file_get_contents(headers->pdata[i], &text, NULL, NULL);
        for (g_regex_match(declared, text, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            g_autofree char *name = g_match_info_fetch(match, 1);
            bool is_called = g_str_equal(name, "lt_type_declare"); // It runs before any game.
            VEC_EACH (calls, call) {
                is_called |= g_str_equal(call->function, name);
            }
            if (!is_called) {
                bench_fail("bench/calls.inc does not call %s", name);
            }
        }
    }
}

static void write_text(const char *folder, const char *name, const char *text) {
    bench_write(folder, name, text, strlen(text));
}

static void copy_in(const char *folder, const char *name, const char *source) {
    g_autoptr(GBytes) bytes = files_read(source, FILES_ANY_SIZE);
    bench_write(folder, name, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

static void ignore_line(const char *line G_GNUC_UNUSED) {
}

static void run(void) {
    check_all_are_called();
    g_autofree char *folder = g_dir_make_tmp("lathe-calls-XXXXXX", NULL);
    write_text(folder, "lathe.toml", "name = 'Calls'\nhook_timeout = 0\n");
    write_text(folder, "scenes/main.xml",
               "<scene><node kind='Camera3D'/><node kind='TileMap' map='assets/map.tmx'/></scene>");
    write_text(folder, "scenes/other.xml", "<scene/>");
    write_text(
        folder, "assets/map.tmx",
        "<map orientation='orthogonal' width='1' height='1' tilewidth='12' tileheight='12'>"
        "<tileset firstgid='1' tilewidth='12' tileheight='12'><image source='dot.png'/></tileset>"
        "<layer id='1' width='1' height='1'><data encoding='csv'>1</data></layer></map>");
    copy_in(folder, "assets/dot.png",
            LATHE_SOURCE_DIR "/examples/platformer/assets/sprites/life.png");
    copy_in(folder, "assets/beep.wav",
            LATHE_SOURCE_DIR "/examples/platformer/assets/sounds/select.wav");
    LiveHost *live = live_host_open(folder, false);
    if (!live) {
        bench_fail("the project for the calls does not open");
    }
    save_sandbox_open();
    double worst = 0, slowest = 0;
    int flagged = 0;
    VEC_EACH (calls, call) {
        log_set_sink(ignore_line);
        print_set_sink(ignore_line);
        double few = measure(live, call, FEW), many = measure(live, call, MANY);
        log_set_sink(NULL);
        print_set_sink(NULL);
        double growth = many > negligible ? many / few : 0;
        worst = fmax(worst, growth);
        slowest = fmax(slowest, many);
        flagged += growth > MOST_GROWTH;
        if (growth > MOST_GROWTH) {
            report_target(lt_intern("  %s%s", call->function, call->how), growth, "times",
                          MOST_GROWTH);
        }
    }
    report_figure("Calls measured", calls.count, "");
    report_target("Those that grow by more than 15 times", flagged, "", 0);
    report_target("The most growth from 1,000 to 10,000 nodes", worst, "times", MOST_GROWTH);
    report_figure("The slowest call", slowest * 1000 / MANY, "µs");
    live_host_close(live);
    files_remove(folder);
}

WORKLOAD(calls, "Every public function, from each of 1,000 and 10,000 nodes", run)
