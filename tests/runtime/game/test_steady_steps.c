// Once a game has settled, its steps ask the system for no memory. The games are the benchmark's.
#include "support/process.h"
#include "tools/project/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *exported_crowd(void) {
    static const char *game;
    if (!game) {
        const char *folder = scratch_folder(), *crowd = format("%s/crowd", folder);
        assert_succeeds(
            run_program(WORDS("cp", "-r", source_path("bench/games/crowd"), crowd), false));
        assert_succeeds(
            lathe("export", crowd, "--target", "linux", "-o", format("%s/out", folder)));
        game = format("%s/out/game", folder);
    }
    return game;
}

static long allocations_in(const char *steps, const char *workload) {
    g_autofree char *counter = files_installed("bench/count_allocations.so");
    Run run = assert_succeeds(
        run_program(WORDS("env", format("LD_PRELOAD=%s", counter), format("WORKLOAD=%s", workload),
                          "N=2000", "STEPS=1000", exported_crowd(), "--headless", "--steps", steps),
                    false));
    assert_contains(run.err, "allocations: ");
    return strtol(strstr(run.err, "allocations: ") + strlen("allocations: "), NULL, 10);
}

TEST(moving_overlapping_and_respawning_nodes_allocate_nothing) {
#ifdef __SANITIZE_ADDRESS__
    puts("skipped: counting allocations, as the sanitizers bring their own allocator");
    skip();
#endif
    for (const char **workload = WORDS("update", "overlaps", "churn"); *workload; workload++) {
        long settling = allocations_in("300", *workload);
        assert_true(settling > 0);
        long steady = allocations_in("600", *workload) - settling;
        if (steady != 0) {
            fail_msg("300 steady steps of `%s` made %ld allocations", *workload, steady);
        }
    }
}

// The values are those that a search of every pair gives.
TEST(moving_triggers_get_exactly_their_enters) {
    Run run = assert_succeeds(run_program(WORDS("env", "WORKLOAD=overlaps", "N=2000",
                                                exported_crowd(), "--headless", "--steps", "61"),
                                          false));
    assert_contains(run.out, "\"nodes\":2000,\"mean_x\":717.76");
    assert_contains(run.out, "\"enters\":4574}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moving_overlapping_and_respawning_nodes_allocate_nothing),
        cmocka_unit_test(moving_triggers_get_exactly_their_enters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
