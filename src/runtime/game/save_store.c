#include "runtime/game/save_store.h"

#include "runtime/game/save_text.h"
#include "runtime/world/settings.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

bool save_is_valid_name(const char *slot) {
    size_t length = 0;
    while (slot && (uint8_t)slot[length] >= ' ') {
        length++;
    }
    return length && length <= SAVE_LONGEST_NAME && !slot[length];
}

const char *save_game_name(void) {
    return settings->save_name ? settings->save_name : settings->name ? settings->name : "Lathe";
}

// 0.1.0 kept the saves of all games with no name in one folder.
const char *save_former_game_name(void) {
    return settings->save_name ? "Lathe" : NULL;
}

SaveAnswer save_carefully(SaveStore store, SaveRequest request) {
    if (request.verb == SAVE_WRITE || request.verb == SAVE_DELETE) {
        SaveAnswer old = store((SaveRequest){SAVE_READ, .slot = request.slot});
        bool is_same = old.text && request.text && strcmp(old.text, request.text) == 0;
        Save save = {0};
        bool is_good = !old.error && save_parse(old.text, &save).status == LT_SAVE_OK;
        request.copy = old.error == ENOENT                      ? SAVE_CURRENT
                       : !is_good                               ? SAVE_REFUSED
                       : is_same || request.verb == SAVE_DELETE ? SAVE_CURRENT
                                                                : SAVE_PREVIOUS;
        save_free(&save);
        free(old.text);
    }
    return store(request);
}

const char *save_question(SaveRequest request) {
    return lt_intern(SAVE_QUESTION "%d %d %s", (int)request.verb, (int)request.copy, request.slot);
}

SaveAnswer save_answer_for(SaveRequest request, int error, char *text) {
    bool has_text = !error && (request.verb == SAVE_READ || request.verb == SAVE_LIST);
    if (!has_text) {
        free(text);
    }
    return (SaveAnswer){has_text && !text ? EIO : error, has_text ? text : NULL};
}
