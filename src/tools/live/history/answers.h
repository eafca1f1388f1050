// All that a game learns from the world outside it, or does there, goes through here. So a step
// that runs again is told the same, and does nothing again.
#pragma once

#include "tools/live/history/answer_log.h"

typedef enum {
    ASK_TO_READ,     // It is input, which a recording holds too.
    ASK_TO_LOOK,     // It changes nothing, and a replay finds out for itself, as with a scene.
    ASK_TO_ACT,      // A step that runs again, and did not do this before, is told all zero.
    ASK_TO_ACT_ONCE, // The same, and a step that is tried again after a crash does not repeat it.
} Purpose;

typedef struct {
    Purpose purpose;
    const char *text;
    Answer (*ask)(void *user); // It gives up its bytes.
    void *user;
    const void *data; // For ASK_TO_ACT_ONCE: what tells it from another of its text.
    size_t size;
} Question;

// The caller has its own reference to the bytes. errno is set to the error, if there is one.
Answer answers_ask(Question question);

// Whether this thread is in a step or a change, and so is being recorded.
bool answers_are_recorded(void);
bool answers_are_repeated(void); // And that is running again.

// Around a step or a change. One that is not run `again` forgets what the log has from then on.
void answers_begin(AnswerLog *log, Moment moment, bool again);
void answers_end(bool has_crashed);

// For what a step does only the first time, such as checking a scene's file. They nest.
void answers_suspend(void);
void answers_resume(void);

// A recording's part in ASK_TO_READ. Either function may be NULL.
typedef struct {
    const Answer *(*give)(void *user,
                          const LoggedAnswer *asked); // In place of asking; NULL if it cannot.
    void (*hear)(void *user, const LoggedAnswer *logged);
    void *user;
} AnswerListener;

void answers_listen(AnswerListener given);
