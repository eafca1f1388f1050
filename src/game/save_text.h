// The text of a save, apart from any variable. docs/saves.md gives the format.
#pragma once

#include "core/vec.h"

#include <lathe.h>

enum { SAVE_FORMAT = 1 };

typedef enum { SAVE_NUMBER, SAVE_BOOL, SAVE_TEXT, SAVE_VECTOR, SAVE_COLOR } SaveKind;

typedef struct {
    SaveKind kind;
    long double numbers[4]; // Wide enough for any integer. A bool is 0 or 1; a colour has four.
    int count;              // Of a vector's parts.
    int precision;          // For writing a number: the size of a float or a double; 0 if whole.
    const char *text;
    size_t length; // Of the text, which may hold zeros.
    bool is_bytes; // It fills its array, with no NUL. Its last byte is spelt as an escape.
} SaveValue;

typedef struct {
    const char *name;
    uint32_t first, count; // In the save's values.
} SaveEntry;

typedef struct {
    VEC(SaveEntry) entries;
    VEC(SaveValue) values;
} Save;

typedef struct {
    LtSaveStatus status;
    const char *fault; // What is wrong, or NULL.
} SaveVerdict;

// The save points into `text`, which is changed.
SaveVerdict save_parse(char *text, Save *save);
void save_free(Save *save);

typedef VEC(char) SaveWriter;

// Each entry is its values, one by one, between the first two calls.
void save_begin_entry(SaveWriter *out, const char *name, bool is_list);
void save_end_entry(SaveWriter *out, bool is_list);
void save_add_value(SaveWriter *out, const SaveValue *value, bool is_first);

void save_begin(SaveWriter *out);
const char *save_end(SaveWriter *out); // Gives the whole text, which is the writer's.
