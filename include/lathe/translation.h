// Translations, from the gettext files in translations/. Labels and widgets translate their own
// text. These calls give interned text, or the original where there is no translation.
#pragma once

#define LT_TRANSLATES_(at) __attribute__((format_arg(at)))

const char *lt_translate(const char *text) LT_TRANSLATES_(1);

// For a text that has several meanings. `context` tells translators which.
const char *lt_translate_in(const char *context, const char *text) LT_TRANSLATES_(2);

// The form for that count: `lt_format(lt_translate_plural("%d gem", "%d gems", gems), gems)`.
const char *lt_translate_plural(const char *one, const char *many, int64_t count) LT_TRANSLATES_(1)
    LT_TRANSLATES_(2);

// Marks a text for `lathe strings` where it cannot be translated yet, as in a table.
#define LT_TRANSLATABLE(text) text

// The code of the language in use, such as "de". It is the one that was set, or else the nearest to
// the system's, or else the project's own.
const char *lt_language(void);
void lt_language_set(const char *code); // NULL goes by the system again.

const char *lt_language_at(int index);          // The project's codes, from 0, and then NULL.
const char *lt_language_name(const char *code); // In that language: "Deutsch".
