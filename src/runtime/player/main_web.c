// An exported game in a browser. The page fetches the pack, and then asks for one frame at a time.
#include "runtime/player/player.h"

#include "runtime/platform/web/page.h"

#include <emscripten.h>
#include <errno.h>

static Loop loop;

static SaveAnswer browser_store(SaveRequest request) {
    static const int errors[] = {
        [PAGE_MISSING] = ENOENT, [PAGE_FULL] = ENOSPC, [PAGE_FORBIDDEN] = EACCES};
    SaveAnswer answer = {0};
    answer.error =
        errors[page_store(request.verb, request.copy, save_game_name(), save_former_game_name(),
                          request.slot, request.text, &answer.text)];
    return answer;
}

// False after logging why not. With a count of steps, the game is headless and ends after them.
EMSCRIPTEN_KEEPALIVE bool web_start(const uint8_t *pack, size_t size, int steps) {
    static LoopOptions options;
    options = (LoopOptions){.headless = steps >= 0, .steps = steps};

    return player_open(pack, size, PLAYER_PACK, browser_store, &options) &&
           loop_open(&loop, &options);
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
