// The text of a save, apart from any variable. docs/game/saves.md gives the format.
#pragma once

#include "runtime/base/vec.h"
#include "runtime/types/value.h"

enum { SAVE_FORMAT = 1 };

typedef struct {
    const char *name;
    uint32_t first, count; // In the save's values.
} SaveEntry;

typedef struct {
    VEC(SaveEntry) entries;
    VEC(Value) values;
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
void save_add_value(SaveWriter *out, const LtField *field, const Value *value, bool is_first);

void save_begin(SaveWriter *out);
const char *save_end(SaveWriter *out); // Gives the whole text, which is the writer's.
