#include "tools/live/guard/script_stack.h"

#include "runtime/base/log.h"
#include "tools/link/region.h"

#include <glib.h>
#include <sanitizer/asan_interface.h>
#include <sys/mman.h>
#include <sys/resource.h>

// With no `ulimit -s`, endless recursion would take all the memory there is.
enum { RESERVE = 128 << 10, SMALLEST_STACK = 1 << 20, LARGEST_STACK = 256 << 20 };

// Above a call, where a local array's overrun harms nothing; and for the callers of a step.
enum { SPACER = 64 << 10, FIXED_DEPTH = 3 * SPACER };

static Extent stack;     // It starts with the reserve.
static Extent own_stack; // The thread's, near enough.
static volatile bool is_lent;

void script_stack_make(void) {
    if (stack.size) {
        return;
    }
    struct rlimit limit = {0};
    getrlimit(RLIMIT_STACK, &limit);
    size_t size = align_up(CLAMP(limit.rlim_cur, SMALLEST_STACK, LARGEST_STACK), PAGE_BYTES) +
                  FIXED_DEPTH + RESERVE;
    Region region = {REGION_STACK_END - size, size, PROT_READ | PROT_WRITE, 0};
    if (!region_grow(&region, size)) {
        log_fatal("there is no memory for the scripts' stack");
    }
    stack = (Extent){region.start, size};
    own_stack = (Extent){(char *)__builtin_frame_address(0) - SMALLEST_STACK, 2 * SMALLEST_STACK};
    mprotect(stack.start, RESERVE, PROT_NONE);
}

bool script_stack_or_own_contains(const void *address) {
    return extent_contains(stack, address) || extent_contains(own_stack, address);
}

// The sanitizer clears the stack that it knows of when a call jumps out.
static void tell_sanitizer(bool is_entering G_GNUC_UNUSED) {
#ifdef __SANITIZE_ADDRESS__
    static const void *own_start;
    static size_t own_size;
    void *kept = NULL;
    __sanitizer_start_switch_fiber(&kept, is_entering ? stack.start : own_start,
                                   is_entering ? stack.size : own_size);
    __sanitizer_finish_switch_fiber(kept, &own_start, &own_size);
#endif
}

// The sanitizer does not clear the frames that a jump from a signal handler has left behind.
void script_stack_note_jump(void) {
    char *here = __builtin_frame_address(0);
    size_t abandoned = extent_contains(stack, here) ? (size_t)(here - stack.start) : stack.size;
    ASAN_UNPOISON_MEMORY_REGION(stack.start, abandoned);
}

void script_stack_enter(void) {
    tell_sanitizer(true);
}

void script_stack_leave(void) {
    tell_sanitizer(false);
}

// A debugger finds its way back through the frame pointer.
void call_on_stack(void *user, void (*run)(void *user), void *top);
__asm__(".pushsection .text\n"
        ".type call_on_stack, @function\n"
        "call_on_stack:\n"
        ".cfi_startproc\n"
        "    push %rbp\n"
        ".cfi_def_cfa_offset 16\n"
        ".cfi_offset %rbp, -16\n"
        "    mov %rsp, %rbp\n"
        ".cfi_def_cfa_register %rbp\n"
        "    mov %rdx, %rsp\n"
        "    call *%rsi\n"
        "    leave\n"
        ".cfi_def_cfa %rsp, 8\n"
        "    ret\n"
        ".cfi_endproc\n"
        ".size call_on_stack, . - call_on_stack\n"
        ".popsection\n");

void script_stack_call(void (*run)(void *user), void *user) {
    char *here = __builtin_frame_address(0);
    char *above = extent_contains(stack, here) ? here : stack.start + stack.size;
    call_on_stack(user, run, above - SPACER - (uintptr_t)above % 16);
}

void script_stack_call_at_fixed_depth(void (*run)(void *user), void *user) {
    char *here = __builtin_frame_address(0), *fixed = stack.start + stack.size - FIXED_DEPTH;
    extent_contains(stack, here) && here > fixed + PAGE_BYTES ? call_on_stack(user, run, fixed)
                                                              : run(user);
}

bool script_stack_lend_reserve(const void *address) {
    if (!stack.size || is_lent || !extent_contains((Extent){stack.start, RESERVE}, address)) {
        return false;
    }
    is_lent = true;
    return mprotect(stack.start, RESERVE, PROT_READ | PROT_WRITE) == 0;
}

bool script_stack_take_reserve_back(void) {
    bool was_lent = is_lent;
    if (was_lent) {
        is_lent = false;
        mprotect(stack.start, RESERVE, PROT_NONE);
    }
    return was_lent;
}
