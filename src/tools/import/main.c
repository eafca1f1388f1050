#include "tools/import/model/model_import.h"
#include "tools/import/picture/picture_import.h"
#include "tools/import/sound/sound_import.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

static void limit_self(void) {
    const char *given = g_getenv("LATHE_IMPORT_SECONDS");
    double seconds = given ? g_ascii_strtod(given, NULL) : 0;
    gint64 micros = (gint64)ceil((seconds > 0 ? fmin(seconds, 1e6) : IMPORT_SECONDS) * 1e6);
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGALRM, SIG_DFL);
    struct itimerval timer = {.it_value = {micros / G_USEC_PER_SEC, micros % G_USEC_PER_SEC}};
    setitimer(ITIMER_REAL, &timer, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    rlim_t memory = (rlim_t)IMPORT_MEMORY_GIB << 30;
#ifdef __SANITIZE_ADDRESS__ // It reserves terabytes.
    memory = RLIM_INFINITY;
#endif
    setrlimit(RLIMIT_AS, &(struct rlimit){memory, memory});
}

int main(int count, char **arguments) {
    if (count < 2 || count > 3 || isatty(STDOUT_FILENO)) {
        fputs("lathe-import is run by lathe, when a scene or a script names a model, a picture or "
              "a sound.\n",
              stderr);
        return 2;
    }
    limit_self();
    report_open();
    GBytes *content = source_read(arguments[1]);
    if (!content || !g_bytes_get_size(content)) {
        report_fault(content ? "is empty; export it again"
                             : "cannot be read; check that it is there");
    }
    const char *fault = NULL;
    GBytes *made = count == 2                           ? model_import(arguments[1], content)
                   : g_str_equal(arguments[2], "sound") ? sound_import(content, &fault)
                                                        : picture_import(content, &fault);
    if (!made) {
        report_fault("%s", fault);
    }
    if (g_bytes_get_size(made) > ASSET_MAX_BYTES) {
        report_fault("is larger than 256 MiB once it is imported; make it smaller");
    }
    report(RECORD_ASSET, g_bytes_get_data(made, NULL), g_bytes_get_size(made));
    _exit(0);
}
