#include "meters.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int environment_number(const char *name, int otherwise) {
    const char *text = getenv(name);
    return text ? (int)strtol(text, NULL, 10) : otherwise;
}

double milliseconds_on(clockid_t clock) {
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

long peak_kilobytes(void) {
    static const char label[] = "VmHWM:";
    long peak = 0;
    FILE *status = fopen("/proc/self/status", "r");
    for (char line[256]; status && fgets(line, sizeof line, status);) {
        if (strncmp(line, label, strlen(label)) == 0) {
            peak = strtol(line + strlen(label), NULL, 10);
        }
    }
    if (status) {
        fclose(status);
    }
    return peak;
}
