// Signals and the watchdog: what is particular to Linux about faults.
#include "tools/live/guard/guard.h"

#include "runtime/base/log.h"
#include "runtime/world/hooks.h"
#include "runtime/world/node_changes.h"
#include "tools/live/guard/fault_report.h"
#include "tools/live/guard/script_stack.h"

#include <execinfo.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

enum { TICKS_PER_SECOND = 10, NUDGE = SIGURG, DEEPEST = 8 };
enum { MOST_WATCHED_WRITES = 200000 }; // After these, a watch that goes on at its hits gives up.

// A hook that sleeps or waits gets this many times as long as one that works.
static const double patience_for_waiting = 3;

// So do all the hooks of one step together: each may return, and call up another for ever.
static const double patience_for_many = 10;

// Not on the stack, where an overrun could reach them.
static sigjmp_buf levels[DEEPEST];
static Crash crash;
static sigjmp_buf out_of_backtrace;

static _Thread_local volatile int depth; // Zero on any other thread, whose faults are fatal.
static volatile bool is_tracing, is_barred;
static atomic_uint_fast64_t runs, stalled_run;
static atomic_bool must_jump, is_one_hook;

// A write to a watched page faults. It is then let through as a single step, and looked at.
static struct {
    const Watch *watch;
    Extent pages[2];
    void *writer;
    bool was_hit;
    int writes;
} watching;

static struct {
    pthread_t game_thread;
    char status_file[64]; // That thread's.
    GThread *thread;
    GAsyncQueue *stop;
    double patience;
} watchdog;

__attribute__((no_sanitize("address"))) static void *stack_pointer(const ucontext_t *context,
                                                                   void **at, void **caller) {
    void **stack = (void **)context->uc_mcontext.gregs[REG_RSP];
    *at = (void *)context->uc_mcontext.gregs[REG_RIP];
    *caller = crash.address == *at ? *stack : NULL;
    return stack;
}

static void set_single_step(ucontext_t *context, bool is_on) {
    enum { TRAP_FLAG = 0x100 };
    greg_t *flags = &context->uc_mcontext.gregs[REG_EFL];
    *flags = is_on ? *flags | TRAP_FLAG : *flags & ~TRAP_FLAG;
}

// A smashed stack makes this fault in its turn, and what it has found by then is kept.
static void trace(const ucontext_t *context) {
    memset(crash.frames, 0, sizeof crash.frames);
    is_tracing = true;
    if (sigsetjmp(out_of_backtrace, 1) == 0) {
        crash.stack = context ? stack_pointer(context, &crash.at, &crash.caller) : NULL;
        backtrace(crash.frames, MOST_FRAMES);
    }
    is_tracing = false;
}

static void bar_scripts(bool barred) {
    Extent code = image_extent(AREA_CODE);
    is_barred = barred;
    mprotect(code.start, code.size, barred ? PROT_READ : PROT_READ | PROT_EXEC);
}

static _Noreturn void leave(int number, const void *address, const ucontext_t *context) {
    bool stalled = is_barred || number == NUDGE;
    if (is_barred) {
        bar_scripts(false);
    }
    crash.signal = number;
    crash.is_one_hook = is_one_hook;
    crash.address = address;
    crash.at = crash.caller = NULL;
    crash.self = hook_self;
    trace(context);
    crash.overflowed = script_stack_take_reserve_back();
    crash.stalled_for = stalled && !crash.overflowed ? watchdog.patience : 0;
    siglongjmp(levels[depth - 1], 1);
}

static void protect_watched(int protection) {
    for (size_t i = 0; i < COUNT_OF(watching.pages) && watching.pages[i].size; i++) {
        mprotect(watching.pages[i].start, watching.pages[i].size, protection);
    }
}

static void on_single_step(int number, siginfo_t *info G_GNUC_UNUSED, void *data) {
    ucontext_t *context = data;
    set_single_step(context, false);
    const Watch *watch = watching.watch;
    bool is_hit = watch->is_hit(watch->user);
    runs++; // Watching is slow, which is not the hook's fault.
    if (is_hit && watch->on_hit) {
        greg_t *at = &context->uc_mcontext.gregs[REG_RIP], next = *at;
        *at = (greg_t)watching.writer;
        crash.address = NULL;
        trace(context);
        watch->on_hit(watch->user, &crash, next == *at);
        *at = next;
    } else if (is_hit) {
        watching.was_hit = true;
        g_strlcpy(crash.message, watching.watch->cause, sizeof crash.message);
        context->uc_mcontext.gregs[REG_RIP] = (greg_t)watching.writer;
        leave(number, NULL, context);
    }
    if (!watch->on_hit || ++watching.writes < MOST_WATCHED_WRITES) {
        protect_watched(PROT_READ);
    }
}

static void on_fault(int number, siginfo_t *info, void *context) {
    if (number == SIGSEGV && (extent_contains(watching.pages[0], info->si_addr) ||
                              extent_contains(watching.pages[1], info->si_addr))) {
        watching.writer = (void *)((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
        protect_watched(PROT_READ | PROT_WRITE);
        set_single_step(context, depth > 0);
        return;
    }
    if (depth && is_tracing) {
        siglongjmp(out_of_backtrace, 1);
    }
    if (depth && number == SIGSEGV && script_stack_lend_reserve(info->si_addr)) {
        bar_scripts(true); // As for an endless loop, below.
        return;
    }
    if (depth) {
        leave(number, info->si_addr, context);
    }
    signal(number, SIG_DFL);
    raise(number);
}

// Jumping out of libc could leave one of its locks held. So the scripts' code is barred, and the
// jump comes from the fault that follows when libc returns to it.
static void on_nudge(int number, siginfo_t *info G_GNUC_UNUSED, void *context) {
    if (!depth || is_tracing || stalled_run != runs) {
        return;
    }
    if (must_jump) {
        leave(number, NULL, context);
    }
    bar_scripts(true);
}

static void on_fatal(const char *message) {
    if (depth) {
        g_strlcpy(crash.message, message, sizeof crash.message);
        leave(SIGABRT, NULL, NULL);
    }
}

static bool status_lacks(const char *line) {
    g_autofree char *status = NULL;
    return g_file_get_contents(watchdog.status_file, &status, NULL, NULL) && !strstr(status, line);
}

bool guard_is_debugged(void) {
    return status_lacks("TracerPid:\t0");
}

// A hook that is only short of a processor, on a busy machine, is not.
static bool is_waiting(void) {
    return status_lacks("State:\tR");
}

static double seconds_worked(void) {
    clockid_t clock = 0;
    struct timespec time = {0};
    pthread_getcpuclockid(watchdog.game_thread, &clock);
    clock_gettime(clock, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

// It counts its own ticks and not the clock's, so that a stopped process is not taken for stuck.
static void *watch(void *user G_GNUC_UNUSED) {
    const void *self = NULL;
    uint64_t run = 0;
    double worked = 0, in_hook = 0, in_all_hooks = 0, patience = watchdog.patience;
    int ticks = 0, nudges = 0;
    while (!g_async_queue_timeout_pop(watchdog.stop, G_USEC_PER_SEC / TICKS_PER_SECOND)) {
        const void *last_self = self;
        uint64_t last_run = run;
        double last_worked = worked;
        self = hook_self;
        run = runs;
        worked = seconds_worked();
        bool is_same_hook = self && self == last_self && run == last_run;
        ticks = is_same_hook ? ticks + is_waiting() : 0;
        in_hook = is_same_hook ? in_hook + worked - last_worked : 0;
        in_all_hooks = run == last_run ? in_all_hooks + (self ? worked - last_worked : 0) : 0;
        bool is_stuck =
            in_hook > patience || ticks > patience * patience_for_waiting * TICKS_PER_SECOND;
        if (!(is_stuck || in_all_hooks > patience * patience_for_many) || guard_is_debugged()) {
            nudges = 0;
            continue;
        }
        is_one_hook = is_stuck;
        must_jump = ++nudges > TICKS_PER_SECOND;
        stalled_run = run;
        pthread_kill(watchdog.game_thread, NUDGE);
    }
    return NULL;
}

void guard_open(double patience) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    static char own_stack[256 << 10];
    stack_t present;
    if (sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE) {
        sigaltstack(&(stack_t){.ss_sp = own_stack, .ss_size = sizeof own_stack}, NULL);
    }
    struct sigaction action = {.sa_sigaction = on_fault,
                               .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        sigaction(faults[i], &action, NULL);
    }
    action.sa_sigaction = on_nudge;
    sigaction(NUDGE, &action, NULL);
    script_stack_make();
    log_set_fatal_handler(on_fatal);
    backtrace(crash.frames, 1); // Its first call loads a library, which a handler must not.
    guard_close();
    watchdog.game_thread = pthread_self();
    snprintf(watchdog.status_file, sizeof watchdog.status_file, "/proc/self/task/%d/status",
             gettid());
    watchdog.patience = patience;
    if (patience > 0) {
        watchdog.stop = g_async_queue_new();
        watchdog.thread = g_thread_new("watchdog", watch, NULL);
    }
}

void guard_close(void) {
    if (watchdog.thread) {
        g_async_queue_push(watchdog.stop, &watchdog);
        g_thread_join(g_steal_pointer(&watchdog.thread));
        g_async_queue_unref(watchdog.stop);
    }
}

static bool attempt(void (*run)(void *user), void *user) {
    if (depth == DEEPEST) { // An outer call will catch it.
        run(user);
        return true;
    }
    const void *outer_self = hook_self;
    runs++;
    volatile bool returned = false;
    if (!depth) {
        script_stack_enter();
    }
    // The handlers block no signal, so there is no mask to save.
    if (sigsetjmp(levels[depth], 0) == 0) {
        depth++;
        script_stack_call(run, user);
        returned = true;
    }
    runs++;
    if (!returned) {
        script_stack_note_jump();
        node_changes_stop();
    }
    if (is_barred) {
        bar_scripts(false);
    }
    if (depth == 1) {
        script_stack_take_reserve_back();
        script_stack_leave();
    }
    depth--;
    hook_self = outer_self;
    return returned;
}

static void name_culprit(void *copy) {
    crash_name_culprit(copy);
}

bool guard_run(const Library *library, void (*run)(void *user), void *user, Fault *fault) {
    crash.message[0] = '\0';
    if (attempt(run, user)) {
        return true;
    }
    Crash seen = crash;
    attempt(name_culprit, &seen); // The world may be in ruins.
    *fault = fault_report(&seen, library);
    return false;
}

bool guard_is_running(void) {
    return depth > 0;
}

static void construct(void *user) {
    VEC_EACH (*(const Constructors *)user, constructor) {
        HOOK_CALL(constructor, constructor->run, constructor->run());
    }
}

bool guard_construct(const Library *library, const Constructors *constructors, Fault *fault) {
    crash.message[0] = '\0';
    if (attempt(construct, (void *)constructors)) {
        return true;
    }
    Crash seen = crash;
    seen.type = NULL;
    seen.was_loading = true;
    *fault = fault_report(&seen, library);
    return false;
}

static Extent pages_of(Extent memory) {
    size_t before = (uintptr_t)memory.start % PAGE_BYTES;
    return memory.size ? (Extent){memory.start - before, align_up(before + memory.size, PAGE_BYTES)}
                       : (Extent){0};
}

// A debugger would take the single steps for its own.
bool guard_watch(const Library *library, const Watch *watch, void (*run)(void *user), void *user,
                 Fault *fault) {
    if (guard_is_debugged()) {
        return false;
    }
    struct sigaction before, on_segv,
        action = {.sa_sigaction = on_single_step, .sa_flags = SA_SIGINFO | SA_ONSTACK | SA_NODEFER};
    sigaction(SIGTRAP, &action, &before);
    action.sa_sigaction = on_fault; // A library may have put its own in its place.
    sigaction(SIGSEGV, &action, &on_segv);
    watching =
        (__typeof__(watching)){watch, .pages = {pages_of(watch->memory), pages_of(watch->more)}};
    protect_watched(PROT_READ);
    guard_run(library, run, user, fault);
    protect_watched(PROT_READ | PROT_WRITE);
    watching.pages[0] = watching.pages[1] = (Extent){0};
    sigaction(SIGTRAP, &before, NULL);
    sigaction(SIGSEGV, &on_segv, NULL);
    return watching.was_hit;
}

void fault_add_to(const Fault *fault, const char *opening, Problems *problems) {
    g_autoptr(GString) line = g_string_new(fault->text + fault->cause);
    g_string_replace(line, "\n  ", "; ", 0);
    problems_error(problems, (Place){fault->file, fault->line, 1}, "%s%s", opening, line->str);
}

void fault_free(Fault *fault) {
    g_clear_pointer(&fault->text, g_free);
}
