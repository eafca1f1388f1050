// What the console keeps for questions about the past, and the commands that ask them.
#pragma once

#include "tools/console/console_parts.h"
#include "tools/console/past/timeline.h"
#include "tools/live/past/trail.h"
#include "tools/live/past/writes.h"

enum { MOST_PLOTS = 8, MOST_TRAILS = 8 };

// The last `why` or `when`. The same again goes on from its answer, if the game has not moved.
typedef struct {
    char *text;
    uint64_t step, edits; // Where it left the game.
    uint64_t position;    // From which to look further back.
    int64_t steps_done;   // By the loop.
} Inquiry;

typedef struct {
    char *code;
    Js *js;
    Series series;
    StatePath choice; // For an enum, which JavaScript gives by its name.
    bool is_choice;
} Plot;

typedef struct {
    char *code;
    bool was_true;
} Break;

typedef struct Past {
    Timeline *timeline;
    VEC(Plot *) plots;
    VEC(Trail *) trails;
    VEC(Break) breaks;
    Inquiry why, when;
    Subject subject;  // This and the next are of `why`.
    Writes untold;    // Those of the step that it has got to.
    InputFrame input; // By `input`, in place of the devices'.
    bool has_input;
} Past;

// past.c
Past *past_new(void);
void past_free(Past *past);
void plot_free(Plot *plot);
bool inquiry_is_repeated(const Inquiry *question, const Console *console, const char *text);
void inquiry_note(Inquiry *question, const Console *console, const char *text);

// Fails the command, and gives false, if the expression cannot be right at any step.
bool past_check_expression(Console *console, const char *code);

// The steps up to the present that a word counts, or else `usual`: gives the one before them.
// False after failing the command.
bool past_read_steps(Console *console, const char *word, uint64_t usual, uint64_t *after);

// The last step up to `last` whose sample passes, where that of the step before does not; with
// `is_edge` false, simply the last that passes. False if there is none. The present must be saved.
typedef struct {
    const char *code;
    uint64_t last;
    bool is_edge;
} PastSearch;

bool past_search(Console *console, PastSearch search, uint64_t *step, JsSample *sample);

// plots.c: of plots and trails.
void past_note_step(Console *console);
void past_update(Console *console); // Once a frame.

typedef void CommandFn(Console *console, const char *const *words);
CommandFn command_why, command_when, command_break, command_trail, command_plot, command_profile,
    command_trace, request_timeline, request_trails;

// when.c: before each step, and after it.
void breaks_look(Console *console);
void breaks_check(Console *console);

// clip_gif.c and clip_test.c: of the steps after one, up to the present. They fail the command.
void clip_write_gif(Console *console, const char *path, uint64_t after);
void clip_write_test(Console *console, const char *path, uint64_t after);
