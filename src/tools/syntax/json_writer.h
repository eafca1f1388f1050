// Writing JSON onto a GString. Each call adds the comma that is due before it, so callers never do.
// `key` is NULL for an item of a list, and for the value after json_key.
//
// It is not a library's writer because a state's hash is of these very bytes, and recordings and
// tests that users have kept hold such hashes.
#pragma once

#include "runtime/types/value.h"

#include <glib.h>

void json_key(GString *out, const char *key);
void json_open(GString *out, const char *key, char bracket);
void json_close(GString *out, const char *brackets);
void json_new_line(GString *out, int indent); // Before the next member or item.

void json_put_raw(GString *out, const char *key, const char *json);
void json_put_text(GString *out, const char *key, const char *text); // As json_add_string.
void json_put_bool(GString *out, const char *key, bool value);
void json_put_int(GString *out, const char *key, int64_t value);
void json_put_uint(GString *out, const char *key, uint64_t value);

// With the fewest digits that read back as the same number, or null if it is not finite.
void json_put_double(GString *out, const char *key, double value);
void json_put_float(GString *out, const char *key, float value);

// As convert_value reads it back. A vector ends before its last NaNs.
void json_put_value(GString *out, const char *key, const LtField *field, const Value *value);
void json_put_field(GString *out, const char *key, const LtField *field, const void *object);
void json_put_choices(GString *out, const char *key, const LtField *field);

// Adds a string in quotes, or null, with no comma. Bytes that are not UTF-8 become U+FFFD.
void json_add_string(GString *out, const char *text);

// For JSON that people read too: a space after each ',' and ':', from that byte on.
void json_add_spaces(GString *out, size_t from);
