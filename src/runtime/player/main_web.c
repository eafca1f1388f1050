// An exported game in a browser. The page fetches the pack, and then asks for one frame at a time.
#include "runtime/player/player.h"

#include "runtime/base/log.h"
#include "runtime/platform/web/page.h"
#include "runtime/player/run_log.h"

#include <emscripten.h>
#include <errno.h>
#include <stdlib.h>

static Loop loop;

static SaveAnswer browser_store(SaveRequest request) {
    static const int errors[] = {
        [PAGE_MISSING] = ENOENT, [PAGE_FULL] = ENOSPC, [PAGE_FORBIDDEN] = EACCES};
    // Games on one site may share a name, and their storage too.
    const char *own =
        settings->id ? lt_intern("%s#%s", save_game_name(), settings->id) : save_game_name();
    const char *former = save_former_game_name();
    SaveAnswer answer = {0};
    answer.error = errors[page_store(request.verb, request.copy, own,
                                     former || !settings->id ? former : save_game_name(),
                                     request.slot, request.text, &answer.text)];
    return answer;
}

EMSCRIPTEN_KEEPALIVE void web_report(const char *ended) {
    size_t size = 0;
    const char *text = run_log_text(ended, &size);
    page_offer_report(text, size, REPORT_NOTICE);
}

static void report_asked(void) {
    web_report("a call to lt_report_bug");
}

// Nothing can interrupt a page, so the export has every loop of the scripts count down to this.
int player_turns_left;

int player_check_time(void) {
    static uint32_t seen;
    static double last, busy;
    double now = emscripten_get_now() / 1000;
    busy = seen == player_activity() ? busy + fmin(now - last, 1) : 0;
    seen = player_activity();
    last = now;
    if (player_patience() > 0 && busy > player_patience()) {
        log_fatal("an endless loop");
    }
    player_turns_left = 1 << 16;
    return 0;
}

// False after logging why not. With a count of steps, the game is headless and ends after them.
EMSCRIPTEN_KEEPALIVE bool web_start(size_t size, int steps) {
    static LoopOptions options;
    options = (LoopOptions){.headless = steps >= 0, .steps = steps};
    uint8_t *pack = or_die(malloc(size));
    page_read_pack(pack);
    if (!player_open(
            (PlayerOptions){pack, size, PLAYER_PACK, browser_store, .report = report_asked},
            &options)) {
        return false;
    }
    player_start();
    return loop_open(&loop, &options);
}

EMSCRIPTEN_KEEPALIVE void web_close(void) {
    loop_ask_to_close(&loop);
}

// False once the game has ended.
EMSCRIPTEN_KEEPALIVE bool web_frame(void) {
    bool goes_on = loop_frame(&loop);
    if (!goes_on) {
        loop_close(&loop);
        player_close();
    }
    return goes_on;
}
