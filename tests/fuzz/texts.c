// Translations, and the rules of their plurals.
#include "fuzz/fuzz.h"

#include "runtime/assets/translation.h"
#include "tools/project/imports/import_job.h"

void fuzz_po(GBytes *input) {
    g_autofree char *text = fuzz_text(input);
    Imported imported = po_import(text, strlen(text));
    Translation *translation =
        imported.bytes ? translation_read(imported.bytes, imported.size) : NULL;
    g_assert_true(translation || imported.fault);
    if (translation) {
        plural_form(translation->plural_rule ? translation->plural_rule : "n", strlen(text));
        translation_find(translation, NULL, "Play");
        translation_free(translation);
    }
    free((void *)imported.bytes);
}
