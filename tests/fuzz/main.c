// `fuzz-readers` lists the targets. `fuzz-readers NAME FOLDER [OPTION...]` puts that target's seeds
// into the folder and runs libFuzzer on it; given a file instead, it runs that one input.
#include "fuzz/fuzz.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

static const FuzzTarget *target = fuzz_targets;

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    fuzz_run(target, bytes, size);
    return 0;
}

// The live host would catch these two, and libFuzzer would not get to keep the input.
static void open_unguarded(void) {
    struct sigaction on_fault, on_abort;
    sigaction(SIGSEGV, NULL, &on_fault);
    sigaction(SIGABRT, NULL, &on_abort);
    fuzz_open();
    sigaction(SIGSEGV, &on_fault, NULL);
    sigaction(SIGABRT, &on_abort, NULL);
}

int LLVMFuzzerInitialize(int *argc, char ***argv) {
    char **words = *argv;
    for (; target->name && (*argc < 3 || !g_str_equal(target->name, words[1])); target++) {
        if (*argc == 1) {
            puts(target->name);
        }
    }
    if (!target->name) {
        fputs(*argc == 1 ? "" : "error: write: fuzz-readers NAME FOLDER|FILE\n", stderr);
        exit(*argc == 1 ? 0 : 2);
    }
    open_unguarded();
    g_autoptr(GPtrArray) seeds = fuzz_seeds(target);
    for (guint i = 0; g_file_test(words[2], G_FILE_TEST_IS_DIR) && i < seeds->len; i++) {
        gsize size = 0;
        const char *bytes = g_bytes_get_data(seeds->pdata[i], &size);
        g_file_set_contents(format("%s/seed%u", words[2], i), bytes, (gssize)size, NULL);
    }
    words[1] = words[0];
    --*argc;
    ++*argv;
    return 0;
}
