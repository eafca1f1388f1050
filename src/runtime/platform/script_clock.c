// What scripts get for the clock and the system's random numbers: the real ones, recorded as input.
#include "runtime/base/host.h"
#include "runtime/base/log.h"
#include "runtime/base/script_memory.h"
#include "runtime/os/os.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>
#include <sys/types.h>
#include <time.h>

enum { REAL_TIME = 0, PROCESSOR_TIME = 2 };
static const int64_t billion = 1000000000;

static OutsideAnswer ask(const char *question, OutsideSource source, void *user) {
    return host->ask ? host->ask(question, source, user) : source(user);
}

static OutsideAnswer ask_number(const char *question, OutsideSource source, void *user) {
    OutsideAnswer answer = ask(question, source, user);
    free(answer.bytes); // A recording may hold anything.
    return (OutsideAnswer){answer.number, .error = answer.error};
}

static OutsideAnswer read_clock(void *clock) {
    OutsideAnswer answer = {0};
    answer.error = os_read_clock(*(int *)clock, &answer.number);
    return answer;
}

static OutsideAnswer ask_clock(int clock) {
    char text[32];
    snprintf(text, sizeof text, "clock %d", clock);
    return ask_number(text, read_clock, &clock);
}

WRAPPER int WRAP(clock_gettime)(int clock, struct timespec *into) {
    OutsideAnswer answer = ask_clock(clock);
    *into = (struct timespec){answer.number / billion, answer.number % billion};
    errno = answer.error ? answer.error : errno;
    return answer.error ? -1 : 0;
}

WRAPPER int WRAP(timespec_get)(struct timespec *into, int base) {
    return base == 1 && WRAP(clock_gettime)(REAL_TIME, into) == 0 ? base : 0;
}

WRAPPER int WRAP(gettimeofday)(struct timeval *into, struct timezone *zone) {
    int64_t now = ask_clock(REAL_TIME).number;
    if (into) {
        *into = (struct timeval){now / billion, now % billion / 1000};
    }
    if (zone) {
        *zone = (struct timezone){0};
    }
    return 0;
}

WRAPPER clock_t WRAP(clock)(void) {
    return ask_clock(PROCESSOR_TIME).number / (billion / CLOCKS_PER_SEC);
}

// It has a question of its own, whose answer seldom changes.
static OutsideAnswer read_time(void *user) {
    (void)user;
    return (OutsideAnswer){.number = read_clock(&(int){REAL_TIME}).number / billion};
}

WRAPPER time_t WRAP(time)(time_t *into) {
    time_t now = ask_number("time", read_time, NULL).number;
    return into ? *into = now : now;
}

static OutsideAnswer read_process_id(void *user) {
    (void)user;
    return (OutsideAnswer){.number = os_process_id()};
}

// Games stir it into their seeds.
WRAPPER int WRAP(getpid)(void) {
    return (int)ask_number("process id", read_process_id, NULL).number;
}

static OutsideAnswer read_random(void *wanted) {
    size_t size = *(size_t *)wanted;
    char *bytes = or_die(calloc(size + 1, 1));
    os_random_bytes(bytes, size);
    return (OutsideAnswer){.bytes = bytes, .size = size};
}

WRAPPER void WRAP(arc4random_buf)(void *into, size_t size) {
    char text[48];
    snprintf(text, sizeof text, "%zu random bytes", size);
    OutsideAnswer answer = ask(text, read_random, &size);
    if (answer.bytes && size) {
        memcpy(into, answer.bytes, size < answer.size ? size : answer.size);
    }
    free(answer.bytes);
}

WRAPPER ssize_t WRAP(getrandom)(void *into, size_t size, unsigned flags) {
    (void)flags;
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
