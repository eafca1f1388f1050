#include "tools/console/scrollback.h"

#include "runtime/base/text.h"

#include <pthread.h>
#include <string.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static Line ring[SCROLLBACK_LINES];
static uint64_t added;

void scrollback_add(LineKind kind, const char *text) {
    pthread_mutex_lock(&lock);
    do {
        size_t length = strcspn(text, "\n");
        size_t kept = length > PRINT_MOST_BYTES ? text_fit(text, PRINT_MOST_BYTES) : length;
        Line *line = &ring[added++ % SCROLLBACK_LINES];
        line->kind = kind;
        memcpy(line->text, text, kept);
        line->text[kept] = '\0';
        text += length + (text[length] == '\n');
    } while (*text);
    pthread_mutex_unlock(&lock);
}

void scrollback_clear(void) {
    pthread_mutex_lock(&lock);
    added = 0;
    pthread_mutex_unlock(&lock);
}

bool scrollback_get(uint32_t age, Line *line) {
    pthread_mutex_lock(&lock);
    bool exists = age < added && age < SCROLLBACK_LINES;
    if (exists) {
        const Line *kept = &ring[(added - 1 - age) % SCROLLBACK_LINES];
        line->kind = kept->kind;
        memcpy(line->text, kept->text, strlen(kept->text) + 1);
    }
    pthread_mutex_unlock(&lock);
    return exists;
}
