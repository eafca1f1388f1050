#include "support/german.h"

#include "support/process.h"

#include <locale.h>

void german_begin(void) {
    const char *folder = scratch_folder();
    g_autofree char *localedef = g_find_program_in_path("localedef");
    if (localedef) { // Latin-1 is made in a fraction of the time that UTF-8 takes.
        run_program(WORDS(localedef, "-i", "de_DE", "-f", "ISO-8859-1", format("%s/de_DE", folder)),
                    false);
    }
    g_setenv("LOCPATH", folder, true);
    g_setenv("LC_ALL", "de_DE", true);
    if (!setlocale(LC_ALL, "")) {
        german_end();
        print_message("skipped: localedef cannot make a German locale\n");
        skip();
    }
    assert_string_equal(format("%.1f", 1.5), "1,5");
}

void german_end(void) {
    g_unsetenv("LOCPATH");
    g_unsetenv("LC_ALL");
    assert_non_null(setlocale(LC_ALL, "C"));
}
