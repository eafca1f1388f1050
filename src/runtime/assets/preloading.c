#include "runtime/assets/preloading.h"

#include "runtime/assets/assets.h"
#include "runtime/assets/formats.h"

static VEC(const char *) waiting;
static uint32_t next;
static const char *begun;

void lt_asset_prepare(const char *path) {
    if (path && asset_kind_by_name(path) && !asset_is_loaded(path) &&
        !vec_find(waiting, each, *each == asset_tidy_path(path))) {
        vec_push(waiting, asset_tidy_path(path));
    }
}

bool preloading_is_busy(void) {
    return begun || waiting.count;
}

bool preloading_advance(const Image **ready) {
    if (asset_is_decoding()) {
        return false;
    }
    if (begun && asset_finish_ahead() && asset_kind_by_name(begun) == LT_ASSET_IMAGE) {
        *ready = asset_image(begun);
    }
    begun = NULL;
    if (next == waiting.count) {
        waiting.count = next = 0;
        return false;
    }
    const char *path = waiting.items[next];
    if (!asset_is_loaded(path) && !asset_begin_ahead(path, asset_kind_by_name(path))) {
        return false;
    }
    begun = path;
    next++;
    return true;
}
