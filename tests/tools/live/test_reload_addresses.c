// An edit that changes no layout always lands, since addresses stay good. With gcc and with clang.
#include "support/versions.h"

// clang-format off

static void assert_lands(const char *code, const char *before, const char *after) {
    versions_start(code);
    console_value("step 10");
    assert_value("globals.total", before);
    assert_lacks(versions_reload(2), "rebuilt");
    console_value("step 1");
    assert_value("globals.total", after);
    console_value("rewind 6");
    console_value("step 6");
    child_stop();
}

TEST(addresses_in_a_byte_arena_and_in_integers_stay_good) {
    assert_lands(CODE(
        typedef struct { int *tally; int (*bite)(void); const char *cry; } Beast;
        static _Alignas(8) char arena[256];
        static uintptr_t hidden_tally, hidden_bite;
        static int total;
        static int bite(void) { return V(1, 100); }
        static void start(void) {
            *(Beast *)(arena + 24) = (Beast){&total, bite, V("grr", "hiss")};
            hidden_tally = ~(uintptr_t)&total; hidden_bite = (uintptr_t)bite << 1;
        }
        static void step(void) {
            const Beast *beast = (Beast *)(arena + 24);
            *beast->tally += beast->bite() * (beast->bite == bite) * !strcmp(beast->cry, "grr");
            *(int *)~hidden_tally += ((int (*)(void))(hidden_bite >> 1))();
        }), "20", "220");
}

TEST(a_function_that_stores_its_own_address_is_still_itself_and_runs_its_newest_code) {
    assert_lands(CODE(
        static void (*next)(void);
        static int total;
        __attribute__((noinline)) static void wander(void) { total += V(1, 100); next = wander; }
        static void start(void) { wander(); total = 0; }
        static void step(void) { if (next == wander) { next(); } }), "10", "110");
}

TEST(a_stored_literal_is_still_equal_to_the_same_literal) {
    assert_lands(CODE(
        static const char *mood;
        static int total;
        __attribute__((noinline)) static const char *calm(void) { return "calm, and long enough for any alignment"; }
        static void start(void) { mood = calm(); }
        static void step(void) { total += (mood == calm()) * V(1, 100); }), "10", "110");
}

TEST(stb_ds_containers_go_on) {
    assert_lands("#define STB_DS_IMPLEMENTATION\n#include <stb/stb_ds.h>\n" CODE(
        typedef struct { const char *name; int health; } Monster;
        static Monster *monsters;
        static struct { char *key; int value; } *kills;
        static int total;
        static void start(void) { arrput(monsters, ((Monster){"rat", 0})); shput(kills, "rat", 1); }
        static void step(void) { total = monsters[0].health += V(1, 100) * shget(kills, monsters[0].name); }),
        "10", "110");
}

TEST(compound_literals_and_thread_locals_are_state_too) {
    assert_lands(CODE(
        static int *counts = (int[]){0, 0};
        static _Thread_local int own;
        static int total;
        static void start(void) {}
        static void step(void) { total = (counts[1] += V(1, 100)) + ++own; }), "20", "121");
}

TEST(a_switch_and_a_table_of_labels_follow_the_code) {
    assert_lands(CODE(
        static int total;
        static int pick(int n) { switch (n % 6) { case 0: return rand() % 1; case 1: return lt_step() > 99; case 2: return total < 0;
                                                  case 3: return n < 0; case 4: return n > 99; default: return total > 9999; } }
        static void start(void) {}
        static void step(void) {
            static void *labels[] = {&&even, &&odd};
            goto *labels[lt_step() % 2];
            even: total += pick(lt_step());
            odd: total += V(1, 100);
        }), "10", "110");
}

TEST(a_large_array_keeps_its_place_and_then_grows) {
    versions_start(CODE(
        static int cells[V(1, 2) << 20], *cursor;
        static uintptr_t hidden;
        static void start(void) { cursor = &cells[99999]; hidden = (uintptr_t)cursor; }
        static void step(void) { ++*cursor; ++*(int *)hidden; }));
    console_value("step 5");
    versions_reload(2);
    console_value("step 5");
    versions_reload(1);
    console_value("rewind 7");
    console_value("step 1");
    assert_value("globals.cells[99999]", "8");
    child_stop();
}

TEST(a_registry_in_a_section_gains_a_file) {
    static const char entry[] = "__attribute__((used, section(\"spells\"))) static int power = %d;\n";
    versions_project(CODE(
        extern int __start_spells[], __stop_spells[];
        static int total;
        static void start(void) {}
        static void step(void) { total = 0; for (int *each = __start_spells; each < __stop_spells; each++) { total += ++*each; } }), "");
    write_file(versions_path("scripts"), "fire.c", format(entry, 100));
    versions_play(NULL, NULL);
    console_value("step 5");
    write_file(versions_path("scripts"), "cold.c", format(entry, 2000));
    console_value("reload");
    console_value("step 1");
    assert_value("globals.total", "2107");
    child_stop();
}

TEST(what_a_constructor_allocates_is_state_and_exit_functions_run_once) {
    versions_start(CODE(
        static int *count;
        static void leave(void) { lt_print("left with %d", V(1, 2)); }
        __attribute__((constructor)) static void prepare(void) { count = calloc(1, sizeof *count); }
        static void start(void) { atexit(leave); }
        static void step(void) { ++*count; }));
    console_value("step 10");
    versions_reload(2);
    console_value("rewind 3");
    assert_value("globals.count", "7");
    console_value("quit");
    child_wait();
    assert_int_equal(count_occurrences(child_output(), "left with"), 1);
    assert_contains(child_output(), "left with 2");
}

TEST(a_call_to_a_function_that_has_gone_is_a_pause_that_names_it) {
    versions_start(CODE(
        static uintptr_t hidden;
        V(static void melt(void) {}, )
        static void start(void) { V(hidden = ~(uintptr_t)melt, ); }
        static void step(void) { ((void (*)(void))~hidden)(); }));
    console_value("step 2");
    versions_reload(2);
    assert_error("step", "a call to melt, which the code no longer has");
    versions_reload(1);
    console_value("step");
    child_stop();
}

static const char lua_game[] = "#include <lauxlib.h>\n#include <lualib.h>\n" CODE(
    static lua_State *lua;
    static int total;
    static int set_total(lua_State *state) { total = (int)lua_tointeger(state, 1) * V(1, 100); return 0; }
    static void *allocate(void *user, void *block, size_t old, size_t size) { return size ? realloc(block, size) : (free(block), NULL); }
    static void start(void) {
        lua = OWN_ALLOCATOR ? lua_newstate(allocate, NULL) : luaL_newstate();
        luaL_openlibs(lua);
        lua_register(lua, "set_total", set_total);
        (void)luaL_dostring(lua, "key = {} seen = {[key] = 0}");
    }
    static void step(void) { (void)luaL_dostring(lua, "seen[key] = seen[key] + 1 set_total(seen[key])"); });

static void assert_lua_reloads_rewinds_and_is_restored(const char *table) {
    versions_project(lua_game, table);
    const char *snapshot = format("%s/state.json", scratch_folder());
    versions_play(NULL, NULL);
    console_value("step 10");
    versions_reload(2);
    console_value("step 1");
    assert_value("globals.total", "1100");
    console_value("rewind 5");
    console_value("snapshot %s", snapshot);
    console_value("step 1");
    assert_value("globals.total", "700");
    assert_lacks(child_output(), "warning");
    child_stop();
    versions_play("--restore", snapshot);
    console_value("step 2");
    assert_value("globals.total", "800");
    child_stop();
}

TEST(lua_as_a_shared_library) {
    assert_lua_reloads_rewinds_and_is_restored("libraries = ['lua5.4']\nflags = ['-DOWN_ALLOCATOR=0']");
}

TEST(lua_as_a_static_library_with_the_games_allocator) {
    assert_lua_reloads_rewinds_and_is_restored(
        "include_folders = ['/usr/include/lua5.4']\nlink_flags = ['-l:liblua5.4.a']\nflags = ['-DOWN_ALLOCATOR=1']");
}

TEST(chipmunk_calls_the_newest_code_and_its_bodies_rewind) {
    versions_project("#include <chipmunk/chipmunk.h>\n" CODE(
        static cpSpace *space;
        static cpBody *puck;
        static int goals, x;
        static cpBool score(cpArbiter *arbiter, cpSpace *in, void *user) { goals += V(1, 100); return cpFalse; }
        static void start(void) {
            space = cpSpaceNew();
            cpSpaceAddDefaultCollisionHandler(space)->beginFunc = score;
            cpSpaceAddShape(space, cpCircleShapeNew(cpSpaceGetStaticBody(space), 2, cpv(30, 0)));
            puck = cpSpaceAddBody(space, cpBodyNew(1, 1));
            cpSpaceAddShape(space, cpCircleShapeNew(puck, 2, cpvzero));
            cpBodySetVelocity(puck, cpv(1, 0));
        }
        static void step(void) { cpSpaceStep(space, 1); x = (int)cpBodyGetPosition(puck).x; }),
        "link_flags = ['-lchipmunk']");
    versions_play(NULL, NULL);
    console_value("step 10");
    versions_reload(2);
    console_value("step 30");
    console_value("rewind 5");
    assert_value("[globals.goals, globals.x]", "[100,35]");
    child_stop();
}

static void start_with_counter(const char *library, const char *make, const char *file) {
    versions_project(CODE(
        int count(void);
        static int total;
        static void start(void) {}
        static void step(void) { total = count() * V(1, 100); }), format("link_flags = ['vendor/%s']", file));
    write_file(versions_path("vendor"), "count.c", library);
    assert_succeeds(run_program(WORDS("env", "-C", versions_path("vendor"), "sh", "-c", make), false));
    versions_play(NULL, NULL);
    console_value("step 10");
    versions_reload(2);
    console_value("rewind 5");
    console_value("step 1");
}

TEST(a_static_library_keeps_its_state_and_rewinds_and_can_be_built_again) {
    static const char make[] = "cc -c count.c && ar rc libcount.a count.o";
    start_with_counter("int count(void) { static int n; return ++n; }", make, "libcount.a");
    assert_value("globals.total", "600");
    write_file(versions_path("vendor"), "count.c", "int count(void) { static int n[2]; return ++n[1]; }");
    assert_succeeds(run_program(WORDS("env", "-C", versions_path("vendor"), "sh", "-c", make), false));
    assert_contains(console_value("reload"), "libcount.a(count.o) has changed");
    console_value("step 1");
    assert_value("globals.total", "700");
    child_stop();
}

TEST(the_first_rewind_says_that_a_shared_library_with_sockets_does_not_follow) {
    start_with_counter("#include <sys/socket.h>\nvoid *unused = socket; int count(void) { static int n; return ++n; }",
                       "cc -shared -fPIC count.c -o libcount.so", "libcount.so");
    console_value("rewind 1");
    child_stop();
    assert_int_equal(count_occurrences(child_output(), "shared library libcount.so does not rewind"), 1);
}

// An inline function that has no other definition is there only when it has been optimised away.
TEST(a_save_runs_at_once_and_is_then_optimised_without_a_word) {
    const char *project = versions_project(CODE(
        V(static, ) inline int twice(int n) { return 2 * n; }
        static int total;
        static void start(void) {}
        static void step(void) { total = twice(VERSION); }), "");
    console_start(false, project, "--headless");
    edit_file(versions_path("scripts/game.c"), "twice(VERSION)", "twice(21)");
    console_await("globals.total", "42");
    while (!strstr(console_value("@status"), "\"optimised\":true")) {
    }
    assert_int_equal(count_occurrences(child_output(), "\"event\":\"reloaded\""), 1);
    edit_file(versions_path("scripts/game.c"), "V(static, ) inline int twice(int n) { return 2", "inline int twice(int n) { return 3");
    console_await("globals.total", "63");
    assert_lacks(child_output(), "build_failed");
    child_stop();
}

TEST(text_from_a_fortified_asprintf_is_part_of_the_game) {
    versions_project(CODE(
        static char *text;
        static void start(void) { if (asprintf(&text, "%d", 1) < 0) { abort(); } }
        static void step(void) { text[0]++; }), "flags = ['-D_GNU_SOURCE', '-D_FORTIFY_SOURCE=2', '-O1']");
    versions_play(NULL, NULL);
    console_value("step 5");
    const char *hash = console_value("hash"), *snapshot = format("%s/state.json", scratch_folder());
    console_value("snapshot %s", snapshot);
    console_value("step 1");
    console_value("restore %s", snapshot);
    assert_value("hash", hash);
    assert_value("globals.text", "\"6\"");
    child_stop();
}

// clang-format on

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(addresses_in_a_byte_arena_and_in_integers_stay_good),
        cmocka_unit_test(
            a_function_that_stores_its_own_address_is_still_itself_and_runs_its_newest_code),
        cmocka_unit_test(a_stored_literal_is_still_equal_to_the_same_literal),
        cmocka_unit_test(stb_ds_containers_go_on),
        cmocka_unit_test(compound_literals_and_thread_locals_are_state_too),
        cmocka_unit_test(a_switch_and_a_table_of_labels_follow_the_code),
        cmocka_unit_test(a_large_array_keeps_its_place_and_then_grows),
        cmocka_unit_test(a_registry_in_a_section_gains_a_file),
        cmocka_unit_test(what_a_constructor_allocates_is_state_and_exit_functions_run_once),
        cmocka_unit_test(a_call_to_a_function_that_has_gone_is_a_pause_that_names_it),
        cmocka_unit_test(text_from_a_fortified_asprintf_is_part_of_the_game),
    };
    const struct CMUnitTest libraries[] = {
        cmocka_unit_test(lua_as_a_shared_library),
        cmocka_unit_test(lua_as_a_static_library_with_the_games_allocator),
        cmocka_unit_test(chipmunk_calls_the_newest_code_and_its_bodies_rewind),
        cmocka_unit_test(a_static_library_keeps_its_state_and_rewinds_and_can_be_built_again),
        cmocka_unit_test(the_first_rewind_says_that_a_shared_library_with_sockets_does_not_follow),
        cmocka_unit_test(a_save_runs_at_once_and_is_then_optimised_without_a_word),
    };
    g_setenv("CC", "clang", TRUE);
    int failed = cmocka_run_group_tests_name("clang", tests, NULL, NULL);
    g_setenv("CC", "gcc", TRUE);
    return failed + cmocka_run_group_tests_name("gcc", tests, NULL, NULL) +
           cmocka_run_group_tests(libraries, NULL, NULL);
}
