// What scripts get for the clock and the system's random numbers: the real ones, recorded as input.
#include "runtime/base/script_memory.h"
#include "tools/live/history/answers.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static const int64_t billion = 1000000000;

static Answer ask_clock(void *clock) {
    struct timespec now = {0};
    bool ok = clock_gettime(*(clockid_t *)clock, &now) == 0;
    return (Answer){now.tv_sec * billion + now.tv_nsec, .error = ok ? 0 : errno};
}

WRAPPER int WRAP(clock_gettime)(clockid_t clock, struct timespec *into) {
    char text[32];
    snprintf(text, sizeof text, "clock %d", (int)clock);
    Answer answer = answers_ask((Question){ASK_TO_READ, text, ask_clock, .user = &clock});
    *into = (struct timespec){answer.number / billion, answer.number % billion};
    return answer.error ? -1 : 0;
}

WRAPPER int WRAP(timespec_get)(struct timespec *into, int base) {
    return base == TIME_UTC && WRAP(clock_gettime)(CLOCK_REALTIME, into) == 0 ? base : 0;
}

WRAPPER int WRAP(gettimeofday)(struct timeval *into, struct timezone *zone) {
    struct timespec now;
    WRAP(clock_gettime)(CLOCK_REALTIME, &now);
    if (into) {
        *into = (struct timeval){now.tv_sec, now.tv_nsec / 1000};
    }
    if (zone) {
        *zone = (struct timezone){0};
    }
    return 0;
}

WRAPPER clock_t WRAP(clock)(void) {
    struct timespec now;
    WRAP(clock_gettime)(CLOCK_PROCESS_CPUTIME_ID, &now);
    return now.tv_sec * CLOCKS_PER_SEC + now.tv_nsec / (billion / CLOCKS_PER_SEC);
}

// It has a question of its own, whose answer seldom changes.
static Answer ask_time(void *user G_GNUC_UNUSED) {
    return (Answer){.number = time(NULL)};
}

WRAPPER time_t WRAP(time)(time_t *into) {
    time_t now = answers_ask((Question){ASK_TO_READ, "time", .ask = ask_time}).number;
    return into ? *into = now : now;
}

static Answer ask_process_id(void *user G_GNUC_UNUSED) {
    return (Answer){.number = getpid()};
}

// Games stir it into their seeds.
WRAPPER pid_t WRAP(getpid)(void) {
    return (pid_t)answers_ask((Question){ASK_TO_READ, "process id", .ask = ask_process_id}).number;
}

static Answer ask_random(void *wanted) {
    size_t size = *(size_t *)wanted;
    char *bytes = g_malloc0(size + 1);
    for (ssize_t count = 0, done = 0; (size_t)done < size && count >= 0; done += count) {
        count = TEMP_FAILURE_RETRY(getrandom(bytes + done, size - (size_t)done, 0));
    }
    return (Answer){.bytes = g_bytes_new_take(bytes, size)};
}

WRAPPER void WRAP(arc4random_buf)(void *into, size_t size) {
    char text[48];
    snprintf(text, sizeof text, "%zu random bytes", size);
    g_autoptr(GBytes) bytes =
        answers_ask((Question){ASK_TO_READ, text, ask_random, .user = &size}).bytes;
    if (bytes && size) {
        memcpy(into, g_bytes_get_data(bytes, NULL), MIN(size, g_bytes_get_size(bytes)));
    }
}

WRAPPER ssize_t WRAP(getrandom)(void *into, size_t size, unsigned flags G_GNUC_UNUSED) {
    WRAP(arc4random_buf)(into, size);
    return (ssize_t)size;
}

WRAPPER int WRAP(getentropy)(void *into, size_t size) {
    WRAP(arc4random_buf)(into, size);
    return 0;
}

WRAPPER uint32_t WRAP(arc4random)(void) {
    uint32_t bits = 0;
    WRAP(arc4random_buf)(&bits, sizeof bits);
    return bits;
}

WRAPPER uint32_t WRAP(arc4random_uniform)(uint32_t limit) {
    uint64_t bits = 0;
    WRAP(arc4random_buf)(&bits, sizeof bits);
    return limit ? (uint32_t)(bits % limit) : 0;
}
