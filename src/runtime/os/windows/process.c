// Memory, threads, clocks, the command line and crashes.
#include "runtime/os/windows/windows.h"

#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <ntsecapi.h>
#include <process.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

void *os_reserve(size_t size) {
    return VirtualAlloc(NULL, size, MEM_RESERVE, PAGE_READWRITE);
}

bool os_commit(void *start, size_t size) {
    return VirtualAlloc(start, size, MEM_COMMIT, PAGE_READWRITE) != NULL;
}

// What _aligned_malloc gives cannot be passed to `free`.
void *os_allocate_aligned(size_t alignment, size_t size) {
    (void)alignment, (void)size;
    return NULL;
}

void os_discard(void *start, size_t size) {
    const size_t page = 4096, skipped = -(uintptr_t)start % page;
    if (size >= 16 * page) {
        VirtualAlloc((char *)start + skipped, (size - skipped) / page * page, MEM_RESET,
                     PAGE_READWRITE);
    }
}

void os_keep_freed_memory(void) {
}

const void *os_program_variables(size_t *size) {
    extern char first[] __asm__("__data_start__"), past[] __asm__("__bss_end__");
    *size = (size_t)(past - first);
    return first;
}

static bool is_connected(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

// A program with no console of its own writes to that of whoever started it, if there is one.
static void connect_streams(void) {
    bool has_out = is_connected(STD_OUTPUT_HANDLE), has_error = is_connected(STD_ERROR_HANDLE);
    if ((!has_out || !has_error) && AttachConsole(ATTACH_PARENT_PROCESS)) {
        SetConsoleOutputCP(CP_UTF8);
        if (!has_out) {
            freopen("CONOUT$", "w", stdout);
        }
        if (!has_error) {
            freopen("CONOUT$", "w", stderr);
        }
    }
    for (int i = 0; i < 2; i++) {
        FILE *stream = i ? stderr : stdout;
        setvbuf(stream, NULL, _IONBF, 0); // There is no buffering by lines.
        if (i ? has_error : has_out) {
            _setmode(_fileno(stream), _O_BINARY);
        }
    }
}

char **os_begin(int *count, char **words) {
    connect_streams();
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    words = calloc((size_t)*count + 1, sizeof *words);
    for (int i = 0; i < *count; i++) {
        int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, words[i] = malloc((size_t)size), size, NULL,
                            NULL);
    }
    return words;
}

int os_process_id(void) {
    return (int)GetCurrentProcessId();
}

bool os_is_stderr_read(void) {
    return is_connected(STD_ERROR_HANDLE);
}

// In quotes, a backslash is special only before a quote.
static char *add_quoted(char *to, const char *word, const char *end) {
    *to++ = ' ';
    *to++ = '"';
    for (; *word && to < end; word++) {
        char after = word[strspn(word, "\\")];
        if (*word == '"' || (*word == '\\' && (after == '"' || !after))) {
            *to++ = '\\';
        }
        *to++ = *word;
    }
    *to++ = '"';
    return to;
}

int os_run_self(const char *const *words, bool in_place_of_this) {
    static char line[4 * OS_LONGEST_PATH];
    static wchar_t program[OS_LONGEST_PATH], wide_line[sizeof line];
    char *end = strcpy(line, "game") + strlen("game");
    while (*words) {
        end = add_quoted(end, *words++, line + sizeof line - 64);
    }
    *end = '\0';
    MultiByteToWideChar(CP_UTF8, 0, line, -1, wide_line, sizeof line);
    GetModuleFileNameW(NULL, program, OS_LONGEST_PATH);
    PROCESS_INFORMATION child;
    DWORD status = (DWORD)-1;
    if (CreateProcessW(program, wide_line, NULL, NULL, FALSE, 0, NULL, NULL,
                       &(STARTUPINFOW){.cb = sizeof(STARTUPINFOW)}, &child)) {
        AllowSetForegroundWindow(child.dwProcessId);
        if (in_place_of_this) {
            TerminateProcess(GetCurrentProcess(), EXIT_FAILURE);
        }
        WaitForSingleObject(child.hProcess, INFINITE);
        GetExitCodeProcess(child.hProcess, &status);
        CloseHandle(child.hProcess);
        CloseHandle(child.hThread);
    }
    return (int)status;
}

static void (*crash_handler)(const char *what);
static DWORD game_thread;

static HANDLE has_overflowed;

// The thread that has overflowed has no room left to run the handler in.
static void await_overflow(void *user) {
    (void)user;
    WaitForSingleObject(has_overflowed, INFINITE);
    crash_handler("a stack overflow");
}

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    DWORD code = exception->ExceptionRecord->ExceptionCode;
    static LONG crashes;
    if (InterlockedIncrement(&crashes) > 1) {
        TerminateProcess(GetCurrentProcess(), EXIT_FAILURE);
    }
    if (code == EXCEPTION_STACK_OVERFLOW) {
        SetEvent(has_overflowed);
        Sleep(INFINITE);
    }
    crash_handler(code == EXCEPTION_ACCESS_VIOLATION     ? "a bad pointer"
                  : code == EXCEPTION_INT_DIVIDE_BY_ZERO ? "a division by zero"
                                                         : "a bad instruction");
    return EXCEPTION_CONTINUE_SEARCH;
}

// The search for a handler cannot walk a stack that is full or written over, and MinGW's own
// swallows a division by zero. Only a fault in another library, which may expect it, is left to
// that search.
static LONG WINAPI on_any_exception(EXCEPTION_POINTERS *exception) {
    DWORD code = exception->ExceptionRecord->ExceptionCode;
    void *module = NULL;
    RtlPcToFileHeader(exception->ExceptionRecord->ExceptionAddress, &module);
    bool is_own = module ? module == GetModuleHandleW(NULL) : GetCurrentThreadId() == game_thread;
    bool is_fault = code == EXCEPTION_ACCESS_VIOLATION || code == EXCEPTION_INT_DIVIDE_BY_ZERO ||
                    code == EXCEPTION_INT_OVERFLOW || code == EXCEPTION_ILLEGAL_INSTRUCTION ||
                    code == EXCEPTION_PRIV_INSTRUCTION;
    return code == EXCEPTION_STACK_OVERFLOW || (is_own && is_fault) ? on_exception(exception)
                                                                    : EXCEPTION_CONTINUE_SEARCH;
}

static void on_abort(int number) {
    (void)number;
    crash_handler("a call to abort");
}

// In place of the C library's, which opens a dialog of its own.
void _assert(const char *claim, const char *file, unsigned line) {
    char what[512];
    snprintf(what, sizeof what, "assert(%s) failed at %s:%u", claim, file, line);
    if (crash_handler) {
        crash_handler(what);
    }
    abort();
}

void os_catch_crashes(void (*handler)(const char *what)) {
    crash_handler = handler;
    game_thread = GetCurrentThreadId();
    has_overflowed = CreateEventW(NULL, TRUE, FALSE, NULL);
    os_start_thread(await_overflow, NULL);
    SetThreadStackGuarantee(&(ULONG){128 << 10});
    SetUnhandledExceptionFilter(on_exception);
    AddVectoredExceptionHandler(0, on_any_exception);
    signal(SIGABRT, on_abort);
}

struct OsThread {
    HANDLE handle;
    void (*run)(void *user);
    void *user;
};

static unsigned __stdcall run_thread(void *thread) {
    ((OsThread *)thread)->run(((OsThread *)thread)->user);
    return 0;
}

OsThread *os_start_thread(void (*run)(void *user), void *user) {
    OsThread *thread = malloc(sizeof *thread);
    if (thread) {
        *thread = (OsThread){.run = run, .user = user};
    }
    if (thread &&
        !(thread->handle = (HANDLE)_beginthreadex(NULL, 0, run_thread, thread, 0, NULL))) {
        free(thread);
        return NULL;
    }
    return thread;
}

void os_join_thread(OsThread *thread) {
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

static SRWLOCK locks[OS_LOCKS];

void os_lock(OsLock lock) {
    AcquireSRWLockExclusive(&locks[lock]);
}

void os_unlock(OsLock lock) {
    ReleaseSRWLockExclusive(&locks[lock]);
}

int os_read_clock(int clock, int64_t *nanoseconds) {
    const int64_t billion = 1000000000, ticks_before_1970 = 116444736000000000;
    LARGE_INTEGER count, rate;
    if (clock == 0) {
        FILETIME now;
        GetSystemTimeAsFileTime(&now);
        *nanoseconds =
            (((int64_t)now.dwHighDateTime << 32 | now.dwLowDateTime) - ticks_before_1970) * 100;
        return 0;
    }
    static int64_t first; // The clocks of processor time count from near zero.
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    first = first ? first : count.QuadPart;
    int64_t ticks = count.QuadPart - (clock == 1 ? 0 : first);
    *nanoseconds =
        ticks / rate.QuadPart * billion + ticks % rate.QuadPart * billion / rate.QuadPart;
    return 0;
}

void os_random_bytes(void *into, size_t size) {
    RtlGenRandom(into, (ULONG)size);
}

// MinGW's functions round correctly, but follow the locale's decimal point.
static void swap_points(char *text, char from, char to) {
    for (; (text = strchr(text, from)); text++) {
        *text = to;
    }
}

double os_parse_double(const char *text, char **end) {
    char own[512], *past = NULL;
    size_t length = strcspn(text, ",");
    snprintf(own, sizeof own, "%.*s", (int)(length < sizeof own ? length : sizeof own), text);
    swap_points(own, '.', *localeconv()->decimal_point);
    double number = strtod(own, &past);
    if (end) {
        *end = (char *)text + (past - own);
    }
    return number;
}

void os_print_double(char *text, size_t size, int digits, double number) {
    snprintf(text, size, "%.*g", digits, number);
    swap_points(text, *localeconv()->decimal_point, '.');
}
