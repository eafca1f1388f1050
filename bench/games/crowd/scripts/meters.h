#pragma once

#include <time.h>

int environment_number(const char *name, int otherwise);
double milliseconds_on(clockid_t clock);
long peak_kilobytes(void); // Of this process's resident memory.
