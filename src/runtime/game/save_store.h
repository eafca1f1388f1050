// Where slots are kept. All that a game learns from there or does there is one kind of request, so
// a platform can keep them elsewhere, and the tools can answer a step that runs again.
#pragma once

#include <stdbool.h>

enum { SAVE_LONGEST_NAME = 80 };

typedef enum { SAVE_FIND, SAVE_READ, SAVE_LIST, SAVE_WRITE, SAVE_DELETE } SaveVerb;

// A slot has one previous save, and any number of those that were refused.
typedef enum { SAVE_CURRENT, SAVE_PREVIOUS, SAVE_REFUSED } SaveCopy;

typedef struct SaveRequest {
    SaveVerb verb;
    const char *slot; // A valid name; "" for SAVE_LIST.
    const char *text; // To write.
    SaveCopy copy;    // To read; or what the current save becomes as it is replaced or deleted.
} SaveRequest;

typedef struct SaveAnswer {
    int error;  // As in errno: ENOENT for a missing slot.
    char *text; // What was read, or the slots' names in order, each with "\n". The caller frees it.
} SaveAnswer;

typedef SaveAnswer (*SaveStore)(SaveRequest request);

// Files in the player's data folder.
SaveAnswer save_folder_store(SaveRequest request);

const char *save_folder_path(void); // Of this game's files there. Interned, or NULL.

// save_memory.c. A NULL text is no save.
SaveAnswer save_memory_store(SaveRequest request);
void save_memory_put(const char *slot, SaveCopy copy, const char *text);
void save_memory_clear(void);

// As a recording names a request. Interned.
#define SAVE_QUESTION "slot " // How each begins.
const char *save_question(SaveRequest request);

// Asks the store, and sees to it that a write or a deletion destroys nothing that may be wanted.
SaveAnswer save_carefully(SaveStore store, SaveRequest request);

// The name of the game's folder of saves, and of the one that it takes them from at first, or NULL.
const char *save_game_name(void);
const char *save_former_game_name(void);

bool save_is_valid_name(const char *slot);

// Makes an answer sound, whatever a recording gave. It takes the text.
SaveAnswer save_answer_for(SaveRequest request, int error, char *text);
