// Comes before each script of a Windows game, so that it finds what it does on Linux.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#undef RAND_MAX
#define RAND_MAX 2147483647

#pragma redefine_extname _time64 __wrap_time

long random(void);
void srandom(unsigned seed);
char *strndup(const char *text, size_t most);
void *reallocarray(void *block, size_t count, size_t size);
void *aligned_alloc(size_t alignment, size_t size);
int posix_memalign(void **block, size_t alignment, size_t size);
ssize_t getline(char **line, size_t *size, FILE *file);
ssize_t getdelim(char **line, size_t *size, int end, FILE *file);
unsigned arc4random(void);
unsigned arc4random_uniform(unsigned limit);
void arc4random_buf(void *into, size_t size);
