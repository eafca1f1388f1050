#include "support/live.h"

#include <string.h>

static const char *folder, *game_code;

static const char frame[] = CODE(
    typedef struct { LtScript script; } Reporter;

    static void reporter_update(Reporter *self, float dt) {
        static int reported;
        if (!reported) {
            start();
        }
        if (reported != VERSION) {
            reported = VERSION;
            report();
        }
    }

    LT_SCRIPT(Reporter, .order = 100, .update = reporter_update););

const char *live_source(int version) {
    return format("#include <lathe.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
                  "#include <string.h>\n"
                  "#define VERSION %d\n#define %s(...) __VA_ARGS__\n#define %s(...)\n"
                  "#define say(...) lt_print(\"version %d: \" __VA_ARGS__)\n%s\n%s\n",
                  version, version == 1 ? "OLD" : "NEW", version == 1 ? "NEW" : "OLD", version,
                  game_code, frame);
}

const char *live_folder(void) {
    return folder;
}

void live_write(int version) {
    write_file(folder, "scripts/game.c", live_source(version));
}

const char *live_project(const char *code, const char *nodes) {
    folder = format("%s/a game's \"ä\" $folder", scratch_folder());
    game_code = code;
    write_file(folder, "lathe.toml", "format = 1\nname = \"Live\"\nmain_scene = \"main\"\n");
    write_file(folder, "scenes/main.xml",
               format("<scene format='1'>\n%s\n<node kind='Node' name='Reporter'>"
                      "<script name='Reporter'/></node>\n</scene>\n",
                      nodes));
    live_write(1);
    return folder;
}

const char *live_wait(int version) {
    const char *head = format("version %d: ", version);
    return strstr(child_wait_for(head), head) + strlen(head);
}

const char *live_start(const char *code, const char *nodes) {
    child_start(false, "run", live_project(code, nodes), "--headless");
    return live_wait(1);
}

const char *live_save(int version) {
    live_write(version);
    return live_wait(version);
}
