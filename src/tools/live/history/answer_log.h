// What a game was told when it asked the world outside it: the time, a file's contents, a scene. An
// answer is kept only where it differs from the last to that question, so a game may ask the same
// in every step.
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

// A step, or the nth change that came after it and before the next.
typedef struct {
    uint64_t step;
    uint32_t change;
} Moment;

int moment_compare(Moment a, Moment b);

typedef struct {
    int64_t number;
    int error;             // As in errno.
    GBytes *bytes;         // Optional.
    const void *blueprint; // The same.
} Answer;

typedef struct {
    const char *question;
    Moment moment;
    uint32_t turn; // Among the times that this was asked in that moment.
    Answer answer;
    bool is_input; // A recording holds it too.
} LoggedAnswer;

typedef struct AnswerLog AnswerLog;

AnswerLog *answer_log_new(void);
void answer_log_free(AnswerLog *log); // Takes NULL.
size_t answer_log_bytes(const AnswerLog *log);

// False if it says nothing new. The log takes its own references.
bool answer_log_add(AnswerLog *log, const LoggedAnswer *logged);

// The last answer up to then, or else the first after. NULL if it was never asked.
const Answer *answer_log_find(const AnswerLog *log, const char *text, Moment moment, uint32_t turn);

void answer_log_forget_from(AnswerLog *log, Moment first);

// Each question's answers in order. `next` is the one that replaced it, or NULL. A visitor that
// gives false removes it.
void answer_log_visit(AnswerLog *log,
                      bool (*visit)(void *user, const LoggedAnswer *logged,
                                    const LoggedAnswer *next),
                      void *user);
