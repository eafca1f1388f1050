#include "big_project.h"

#include "bench.h"
#include "tools/project/files.h"

#include <errno.h>
#include <stdio.h>

static const char header[] = "#pragma once\n"
                             "#include <lathe.h>\n"
                             "typedef enum { RESTING, ROAMING, RETURNING } Mood;\n"
                             "typedef struct { int points, lives; float shield; } Health;\n"
                             "typedef struct { LtVec2 at; float radius; } Alarm;\n";

// About as long as the platformer's scripts, with the state that a reload has to follow: pointers
// to text, functions and variables, a timer, a listener and statics.
static const char script_text[] =
    "#include \"common.h\"\n"
    "\n"
    "typedef struct $Type $Type;\n"
    "struct $Type {\n"
    "    $Base base;\n"
    "    $Added\n"
    "    Mood mood;\n"
    "    Health health;\n"
    "    float speed, range, phase;\n"
    "    LtVec2 home, velocity, trail[4];\n"
    "    const char *cry;\n"
    "    int *tally;\n"
    "    void (*steer)($Type *self, float dt);\n"
    "};\n"
    "\n"
    "static int turns, announced;\n"
    "\n"
    "static void roam($Type *self, float dt) {\n"
    "    self->phase += dt;\n"
    "    self->velocity = lt_vec2_rotate(lt_vec2(self->speed, 0), 40 * self->phase);\n"
    "}\n"
    "\n"
    "static void go_home($Type *self, float dt) {\n"
    "    LtVec2 way = lt_vec2_normalize(lt_vec2_sub(self->home, lt_xy(lt_node(self)->position)));\n"
    "    self->velocity = lt_vec2_lerp(self->velocity, lt_vec2_scale(way, self->speed), 4 * dt);\n"
    "}\n"
    "\n"
    "static void wake(LtNode *node) {\n"
    "    $Type *self = $Find(node, $Type);\n"
    "    self->mood = ROAMING;\n"
    "    self->steer = roam;\n"
    "    ++*self->tally;\n"
    "    lt_timer_start(node, lt_random_range(2, 6), wake);\n"
    "}\n"
    "\n"
    "static void hear($Type *self, const Alarm *alarm) {\n"
    "    if (lt_vec2_distance(alarm->at, self->home) < alarm->radius) {\n"
    "        self->cry = \"Who goes there?\";\n"
    "    }\n"
    "}\n"
    "\n"
    "static void ready($Type *self) {\n"
    "    self->home = lt_xy(lt_node(self)->position);\n"
    "    self->tally = &turns;\n"
    "    lt_event_listen(self, Alarm, hear);\n"
    "    wake(lt_node(self));\n"
    "}\n"
    "\n"
    "static void update($Type *self, float dt) {\n"
    "    LtVec3 *at = &lt_node(self)->position;\n"
    "    if (self->mood == ROAMING && lt_vec2_distance(lt_xy(*at), self->home) > self->range) {\n"
    "        self->mood = RETURNING;\n"
    "        self->steer = go_home;\n"
    "    }\n"
    "    self->steer(self, dt);\n"
    "    at->x += self->velocity.x * dt;\n"
    "    at->y += self->velocity.y * dt;\n"
    "    self->trail[lt_step() / 8 % 4] = lt_xy(*at);\n"
    "    self->health.shield = lt_approach(self->health.shield, 1, dt);\n"
    "    if (announced != $Version) {\n"
    "        announced = $Version;\n"
    "        lt_print(\"version %d\", announced);\n"
    "    }\n"
    "}\n"
    "\n"
    "static void draw(const $Type *self) {\n"
    "    lt_draw_rect((LtRect){-4, -4, 8, 8}, lt_color_fade(LT_ORANGE, self->health.shield));\n"
    "}\n"
    "\n"
    "$Declare,\n"
    "    .defaults = {.health = {10, 3, 0}, .speed = 60, .range = 40, .cry = \"Hello\"},\n"
    "    .exports = {LT_FIELD($Type, speed, .min = 0), LT_FIELD($Type, range, .min = 0),\n"
    "                LT_FIELD($Type, cry)},\n"
    "    .ready = ready, .update = update, .draw = draw);\n";

static const char *folder;

static void write_file(const char *name, const char *text) {
    bench_write(folder, name, text, strlen(text));
}

// Half of the types are kinds, and half are scripts on plain nodes.
static bool is_kind(int script) {
    return script % 2;
}

const char *big_project_source(int script) {
    return lt_intern("scripts/creature_%d.c", script);
}

static GString *script_source(int script, int version) {
    bool kind = is_kind(script);
    const char *blanks[][2] = {
        {"$Declare", kind ? "LT_NODE_TYPE($Type, LtSprite" : "LT_SCRIPT($Type"},
        {"$Base", kind ? "LtSprite" : "LtScript"},
        {"$Find", kind ? "lt_node_as" : "lt_node_get_script"},
        {"$Type", lt_intern("Creature%d", script)},
        {"$Added", version ? lt_intern("double added_%d[%d];", version, 1 + version % 3) : ""},
        {"$Version", lt_intern("%d", version)},
    };
    GString *text = g_string_new(script_text);
    for (size_t i = 0; i < COUNT_OF(blanks); i++) {
        g_string_replace(text, blanks[i][0], blanks[i][1], 0);
    }
    return text;
}

void big_project_save(int script, int version) {
    g_autoptr(GString) text = script_source(script, version);
    write_file(big_project_source(script), text->str);
}

void big_project_add_types(int count) {
    g_autoptr(GString) text = script_source(0, 0);
    for (int i = 1; i <= count; i++) {
        g_string_append_printf(
            text, "typedef struct { LtScript base; } New%d;\nLT_SCRIPT(New%d);\n", i, i);
    }
    write_file(big_project_source(0), text->str);
}

void big_project_write_scene(const char *file, int scripts, int nodes) {
    g_autoptr(GString) text = g_string_new("<scene format='1'>\n");
    for (int i = 0; i < nodes; i++) {
        int script = i % scripts, speed = 40 + i % 50;
        g_string_append_printf(text, "  <node position='%d %d' ", i % 100 * 50, i / 100 * 50);
        g_string_append_printf(text,
                               is_kind(script)
                                   ? "kind='Creature%d' speed='%d'/>\n"
                                   : "kind='Node'><script name='Creature%d'>"
                                     "<prop name='speed' value='%d'/></script></node>\n",
                               script, speed);
    }
    write_file(file, g_string_append(text, "</scene>\n")->str);
}

const char *big_project_write(int scripts) {
    g_autofree char *path = files_installed(scripts == BIG_SCRIPTS ? "bench/big" : "bench/huge");
    folder = lt_intern("%s", path);
    write_file("lathe.toml", "format = 1\nname = \"Big\"\nmain_scene = \"main\"\n");
    write_file("scripts/common.h", header);
    for (int script = 0; script < scripts; script++) {
        big_project_save(script, 0);
    }
    big_project_write_scene("scenes/main.xml", scripts, BIG_NODES);
    return folder;
}
