// What a step costs with 200 movers walking over hills, and how that grows with their triangles.
#include "bench.h"
#include "runtime/base/log.h"
#include "tools/live/live_host.h"
#include "tools/project/files.h"

enum { MOVERS = 200, METRES = 100, ROUNDS = 9, STEPS = 200 };

static const InputFrame no_input;

static const char script[] =
    "#include <lathe.h>\n"
    "typedef struct { LtScript script; float yaw; } Wander;\n"
    "static void wander_update(Wander *self, float dt) {\n"
    "    LtCharacterMover3D *mover = lt_node_as(lt_node(self), LtCharacterMover3D);\n"
    "    self->yaw += (lt_random() - 0.5f) * 10;\n"
    "    LtVec3 way = lt_vec3_rotate_y(lt_vec3(0, 0, -3), self->yaw);\n"
    "    mover->node.rotation.y = self->yaw;\n"
    "    mover->velocity = lt_vec3(way.x, mover->velocity.y, way.z);\n"
    "    lt_move_and_slide_3d(mover, dt);\n"
    "}\n"
    "LT_SCRIPT(Wander, .exports = {LT_FIELD(Wander, yaw)}, .update = wander_update);\n";

static const char gltf[] =
    "{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}],"
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}],"
    "'buffers':[{'uri':'hills%d.bin','byteLength':%u}],"
    "'bufferViews':[{'buffer':0,'byteLength':%u},{'buffer':0,'byteOffset':%u,'byteLength':%u}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':%u},"
    "{'bufferView':1,'componentType':5125,'type':'SCALAR','count':%u}]}";

static const char *folder(void) {
    static const char *path;
    return path = path ? path : files_installed("bench/movers");
}

static void write_text(const char *name, const char *text) {
    bench_write(folder(), name, text, strlen(text));
}

// Slopes of up to 35 degrees, with bumps a few metres apart.
static float height_at(float x, float z) {
    return 2 * sinf(x / 7) * cosf(z / 9) + 0.15f * sinf(x * 1.7f) + 0.15f * cosf(z * 2.1f);
}

// With two triangles in each of `side` by `side` squares.
static void write_hills(uint32_t side) {
    g_autoptr(GByteArray) bytes = g_byte_array_new();
    uint32_t row = side + 1;
    for (uint32_t i = 0; i < row * row; i++) {
        uint32_t across = i % row, along = i / row;
        float x = METRES * ((float)across / side - 0.5f), z = METRES * ((float)along / side - 0.5f);
        g_byte_array_append(bytes, (guint8 *)&(LtVec3){x, height_at(x, z), z}, sizeof(LtVec3));
    }
    uint32_t split = bytes->len;
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t at = i / side * row + i % side;
        const uint32_t corners[] = {at, at + row, at + 1, at + 1, at + row, at + row + 1};
        g_byte_array_append(bytes, (const guint8 *)corners, sizeof corners);
    }
    bench_write(folder(), lt_intern("assets/hills%d.bin", side), bytes->data, bytes->len);
    g_autofree char *text = g_strdup_printf(gltf, side, bytes->len, split, split,
                                            bytes->len - split, row * row, 6 * side * side);
    write_text(lt_intern("assets/hills%d.gltf", side), g_strdelimit(text, "'", '"'));
}

static void write_scene(int side) {
    write_hills(side);
    g_autoptr(GString) text = g_string_new("<scene format='1'>\n");
    g_string_append_printf(text, "<node kind='Mesh' model='assets/hills%d.gltf' body='solid'/>\n",
                           side);
    for (int i = 0; i < MOVERS; i++) {
        g_string_append_printf(text,
                               "<node kind='CharacterMover3D' group='movers' position='%d 3 %d' "
                               "stop_at_edges='true'><script name='Wander'>"
                               "<prop name='yaw' value='%d'/></script></node>\n",
                               i % 20 * 4 - 40, i / 20 * 8 - 40, i * 37);
    }
    write_text(lt_intern("scenes/side%d.xml", side), g_string_append(text, "</scene>\n")->str);
}

static double time_steps(int steps) {
    double start = milliseconds_worked();
    for (int i = 0; i < steps; i++) {
        game_step(&no_input);
    }
    return (milliseconds_worked() - start) / steps;
}

static Spread time_scene(LiveHost *live, int side) {
    if (!live_host_start_game(live, lt_intern("side%d", side))) {
        bench_fail("the hills did not load");
    }
    report_figure(lt_intern("%d triangles: the step that indexes them", 2 * side * side),
                  time_steps(1), "ms");
    time_steps(STEPS); // They land.
    Samples times = {0};
    for (int round = 0; round < ROUNDS; round++) {
        vec_push(times, time_steps(STEPS));
    }
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        const LtCharacterMover3D *mover = lt_node_as(node_at(index), LtCharacterMover3D);
        if (mover && !mover->on_floor) {
            bench_fail("a mover has left the ground");
        }
    }
    game_end();
    Spread spread = samples_spread(&times);
    vec_free(times);
    return spread;
}

static void measure(void) {
    const int coarse = 224, fine = 709;
    log_set_level(LT_LOG_WARNING);
    write_text("lathe.toml", "format = 1\nname = \"Movers\"\n");
    write_text("scripts/wander.c", script);
    write_scene(coarse);
    write_scene(fine);
    g_autoptr(LiveHost) live = live_host_open(folder(), false);
    if (!live) {
        bench_fail("the project did not open");
    }
    Spread few = time_scene(live, coarse);
    report_range("  a step", few.median, few.least, few.most, "ms", 2);
    Spread many = time_scene(live, fine);
    report_range("  a step", many.median, many.least, many.most, "ms", 0);
    report_ratio("ten times the triangles cost", many, few, "times", 2);
}

WORKLOAD(movers, "200 movers walking over hills of 100,000 triangles, and of a million", measure)
