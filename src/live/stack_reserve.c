#include "live/stack_reserve.h"

#include <pthread.h>
#include <stdint.h>
#include <sys/mman.h>

// With no `ulimit -s`, endless recursion would take all the memory there is.
enum { RESERVE = 128 << 10, SMALLEST_STACK = 1 << 20, LARGEST_STACK = 256 << 20 };

static char *reserve, *top;
static volatile bool is_lent;

// The kernel maps a stack only as far as it has been used.
__attribute__((noinline, no_sanitize("address"))) static void grow_to(const char *end) {
    volatile char room[(const char *)__builtin_frame_address(0) - end];
    room[0] = 0;
    (void)room[0];
}

void stack_reserve_make(void) {
    pthread_attr_t attributes;
    if (reserve || pthread_getattr_np(pthread_self(), &attributes) != 0) {
        return;
    }
    void *bottom = NULL;
    size_t size = 0;
    pthread_attr_getstack(&attributes, &bottom, &size);
    pthread_attr_destroy(&attributes);
    if (size >= SMALLEST_STACK) {
        char *end = (char *)bottom + (size > LARGEST_STACK ? size - LARGEST_STACK : 0);
        reserve = end + RESERVE / 2 + -(uintptr_t)end % (RESERVE / 2);
        top = (char *)bottom + size;
        grow_to(reserve);
        mprotect(reserve, RESERVE, PROT_NONE);
    }
}

bool stack_reserve_lend(const void *address) {
    if (!reserve || is_lent || (uintptr_t)address - (uintptr_t)reserve >= RESERVE) {
        return false;
    }
    is_lent = true;
    return mprotect(reserve, RESERVE, PROT_READ | PROT_WRITE) == 0;
}

bool stack_reserve_take_back(void) {
    bool was_lent = is_lent;
    if (was_lent) {
        is_lent = false;
        mprotect(reserve, RESERVE, PROT_NONE);
    }
    return was_lent;
}

bool stack_reserve_is_on_stack(const void *address) {
    return (uintptr_t)address - (uintptr_t)reserve < (uintptr_t)(top - reserve);
}
