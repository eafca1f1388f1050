// One line of gdb's machine interface, as "GDB/MI Output Syntax" in its manual has it.
#pragma once

typedef struct GdbValue GdbValue;

// A text, or else a tuple or a list.
struct GdbValue {
    char *key;  // NULL in a list of values. In a whole record, its class, such as "^done".
    char *text; // NULL unless it is one.
    GdbValue *first, *next;
};

GdbValue *gdb_record_read(const char *line);
void gdb_value_free(GdbValue *value);

const GdbValue *gdb_first(const GdbValue *value, const char *key); // Of a member's items, or NULL.
const char *gdb_text(const GdbValue *value, const char *key);      // Empty if it is missing.
