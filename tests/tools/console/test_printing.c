// lt_print: threads, long lines and the ring.
#include "support/console.h"
#include "support/live.h"

#include "tools/console/scrollback.h"

#include <string.h>

// clang-format off
static const char *const code = CODE(
    static void *count(void *name) {
        for (int i = 0; i < 500; i++) {
            lt_print("%s %d", (char *)name, i);
        }
        return NULL;
    }
    static const char *crowd(const char *const *names) {
        pthread_t threads[8];
        int started = 0;
        for (; names[started]; started++) {
            pthread_create(&threads[started], NULL, count, (void *)names[started]);
        }
        while (started--) {
            pthread_join(threads[started], NULL);
        }
        return NULL;
    }
    LT_COMMAND(crowd, .usage = "NAME...", .run = crowd););
// clang-format on

TEST(lines_from_many_threads_arrive_whole_and_each_threads_in_order) {
    Run run = console_run(console_project(code, ""), "--json", "crowd a b c d e f g h\n");
    g_auto(GStrv) lines = g_strsplit(assert_succeeds(run).out, "\n", -1);
    assert_int_equal(g_strv_length(lines), 8 * 500 + 3);
    int next[8] = {0};
    for (int i = 1; i <= 8 * 500; i++) {
        const char *head = "{\"event\":\"print\",\"text\":\"";
        assert_true(g_str_has_prefix(lines[i], head));
        char name = lines[i][strlen(head)];
        assert_in_range(name, 'a', 'h');
        assert_string_equal(lines[i], format("%s%c %d\"}", head, name, next[name - 'a']++));
    }
}

TEST(an_overlong_line_is_cut_between_characters) {
    const char *project = console_project("", "");
    for (int lead = 0; lead < 4; lead++) {
        const char *out =
            console_run(project, NULL, format("print('%.*s' + Array(2000).join('😀'))", lead, "xxx"))
                .out;
        assert_true(g_utf8_validate(out, -1, NULL));
        assert_int_equal(strlen(out), lead + (PRINT_MOST_BYTES - lead) / 4 * 4 + 1);
    }
}

TEST(the_ring_keeps_only_the_newest_lines) {
    for (int i = 0; i < 3 * SCROLLBACK_LINES; i++) {
        scrollback_add(LINE_PRINT, format("%d", i));
    }
    Line line;
    assert_true(scrollback_get(SCROLLBACK_LINES - 1, &line));
    assert_string_equal(line.text, format("%d", 2 * SCROLLBACK_LINES));
    assert_false(scrollback_get(SCROLLBACK_LINES, &line));
}

// ThreadSanitizer cannot be combined with the other sanitizers, so this is a build of its own. Its
// report goes to standard output.
static Run run_under_thread_sanitizer(const char *flags) {
    const char *script =
        "cd \"$0\" && gcc -fsanitize=thread -D_GNU_SOURCE $2 -Iinclude -Isrc -o \"$1\" "
        "-ffunction-sections -Wl,--gc-sections "
        "tests/fixtures/print_threads.c src/runtime/base/print.c src/runtime/base/text.c "
        "src/runtime/os/posix.c "
        "src/runtime/types/value.c src/runtime/types/value_text.c "
        "src/tools/syntax/json_writer.c "
        "src/tools/console/output.c src/tools/console/scrollback.c src/tools/console/line_reader.c "
        "$(pkg-config --cflags --libs glib-2.0 stb) -lm || exit\n"
        // It cannot start among the widely random addresses of recent kernels.
        "setarch -R true 2>/dev/null && fixed='setarch -R'\n"
        "seq 1000 | G_SLICE=always-malloc TSAN_OPTIONS=halt_on_error=1 $fixed \"$1\" 2>&1";
    return run_program(
        WORDS("sh", "-c", script, source_path("."), format("%s/threads", scratch_folder()), flags),
        false);
}

TEST(printing_and_reading_lines_are_clean_under_thread_sanitizer) {
    const char *out = assert_succeeds(run_under_thread_sanitizer("")).out;
    assert_int_equal(count_occurrences(out, "\"event\":\"print\""), 4000);
    assert_int_equal(count_occurrences(out, "\"ok\":true"), 1000);
}

TEST(thread_sanitizer_finds_a_race_once_the_locks_are_taken_out) {
    const char *header =
        write_file(scratch_folder(), "no_locks.h",
                   "#include <pthread.h>\n#define pthread_mutex_lock(lock) 0\n"
                   "#define pthread_mutex_unlock(lock) 0\n"
                   "#define pthread_cond_wait(...) 0\n#define pthread_cond_timedwait(...) 0\n");
    assert_contains(run_under_thread_sanitizer(format("-include %s", header)).out,
                    "ThreadSanitizer: data race");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_from_many_threads_arrive_whole_and_each_threads_in_order),
        cmocka_unit_test(an_overlong_line_is_cut_between_characters),
        cmocka_unit_test(the_ring_keeps_only_the_newest_lines),
        cmocka_unit_test(printing_and_reading_lines_are_clean_under_thread_sanitizer),
        cmocka_unit_test(thread_sanitizer_finds_a_race_once_the_locks_are_taken_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
