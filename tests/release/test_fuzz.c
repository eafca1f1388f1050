// Each fuzz target takes its seeds, the inputs that once broke it, and seeded mutations of those.
#include "fuzz/fuzz.h"

enum { MUTATIONS = 100 };

static void mutate(GString *text, GRand *dice) {
    static const char *const pieces[] = {"-", "0", "99999999999", "1e39", "\"",
                                         "[", "}", "\n",          "é"};
    gssize at = g_rand_int_range(dice, 0, (int)text->len);
    gssize length = g_rand_int_range(dice, 0, (int)MIN(text->len - at, 40) + 1);
    switch (g_rand_int(dice) % 4) {
    case 0:
        text->str[at] ^= (char)(1 << g_rand_int(dice) % 8);
        break;
    case 1:
        g_string_erase(text, at, length);
        break;
    case 2:
        g_string_insert_len(text, at, text->str + at, length);
        break;
    default:
        g_string_insert(text, at, pieces[g_rand_int(dice) % COUNT_OF(pieces)]);
    }
}

static void survives_its_inputs(void **state) {
    const FuzzTarget *target = *state;
    g_autoptr(GPtrArray) seeds = fuzz_seeds(target);
    g_autoptr(GRand) dice = g_rand_new_with_seed(1);
    assert_true(seeds->len > 0);
    for (guint i = 0, next = 0; i < seeds->len + MUTATIONS; i++) {
        gsize size = 0;
        const char *bytes = g_bytes_get_data(seeds->pdata[next++], &size);
        next = next < seeds->len ? next : 0;
        g_autoptr(GString) text = g_string_new_len(bytes, (gssize)size);
        if (i >= seeds->len && size) {
            mutate(text, dice);
        }
        fuzz_run(target, (const uint8_t *)text->str, text->len);
    }
}

int main(void) {
    int failed = 0;
    fuzz_open();
    for (const FuzzTarget *target = fuzz_targets; target->name; target++) {
        const struct CMUnitTest tests[] = {
            {target->name, survives_its_inputs, .initial_state = (void *)target}};
        failed += cmocka_run_group_tests(tests, NULL, NULL);
    }
    fuzz_close();
    return failed;
}
