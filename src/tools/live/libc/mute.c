#include "tools/live/libc/mute.h"

#include "runtime/base/print.h"
#include "tools/link/debugger.h"
#include "tools/link/externals.h"

#include <stdio.h>

// Scripts may write to the standard streams themselves, so those are swapped. A script or a library
// may keep what it finds there meanwhile, which then passes its text on.
typedef struct {
    FILE **variable;
    FILE *real, *stand_in;
} Stream;

static Stream streams[] = {{.variable = &stdout}, {.variable = &stderr}};
static bool is_muted;

static ssize_t pass_on(void *cookie, const char *bytes, size_t size) {
    const Stream *stream = cookie;
    return (ssize_t)(is_muted ? size : fwrite(bytes, 1, size, *stream->variable));
}

bool mute_set(bool muted) {

    if (muted == is_muted) {
        return muted;
    }
    for (Stream *stream = streams; stream < streams + COUNT_OF(streams); stream++) {
        if (!stream->stand_in) {
            stream->stand_in = fopencookie(stream, "w", (cookie_io_functions_t){.write = pass_on});
            setvbuf(stream->stand_in, NULL, _IONBF, 0);
        }
        stream->real = muted ? *stream->variable : stream->real;
        *stream->variable = muted ? stream->stand_in : stream->real;
    }
    externals_update_copies();
    debugger_note_repeating(muted);
    print_mute(is_muted = muted);
    return !muted;
}

const char *mute_stream_name(const void *stream) {
    return !stream                                             ? NULL
           : stream == stdin                                   ? "stdin"
           : stream == stdout || stream == streams[0].stand_in ? "stdout"
           : stream == stderr || stream == streams[1].stand_in ? "stderr"
                                                               : NULL;
}
