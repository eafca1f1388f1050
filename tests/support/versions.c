#include "support/versions.h"

static const char *folder, *game_code;

// The code starts at line 2.
void versions_save(int version) {
    write_file(
        folder, "scripts/version.h",
        format("#include <assert.h>\n#include <lathe.h>\n#include <stdio.h>\n"
               "#include <stdlib.h>\n#include <string.h>\n#define VERSION %d\n"
               "#define V(a, b) %s\n"
               "#define COMMAND(name, ...) static const char *do_##name(const char *const *words) "
               "{ __VA_ARGS__; return NULL; } LT_COMMAND(name, .run = do_##name);\n",
               version, version == 1 ? "a" : "b"));
    write_file(
        folder, "scripts/game.c",
        format("#include \"version.h\"\n%s\n%s\n", game_code,
               CODE(
                   typedef struct { LtScript script; } Game; static void game_ready(Game * self) {
                       start();
                   } static void game_update(Game * self, float dt) {
                       step();
                   } LT_SCRIPT(Game, .ready = game_ready, .update = game_update);)));
}

const char *versions_project(const char *code, const char *table) {
    folder = console_project("", "<node kind='Node' name='G'><script name='Game'/></node>");
    game_code = code;
    write_file(folder, "lathe.toml", format("format = 1\n[build]\n%s\n", table));
    versions_save(1);
    return folder;
}

void versions_play(const char *option, const char *value) {
    console_start(false, folder, "--headless", "--paused", "--no-reload", option, value);
}

const char *versions_reload(int version) {
    versions_save(version);
    return console_value("reload");
}

const char *versions_path(const char *name) {
    return format("%s/%s", folder, name);
}
