// What the parts of the console share.
#pragma once

#include "tools/console/console.h"
#include "tools/console/js/js.h"
#include "tools/console/output.h"
#include "tools/scene/edit/undo_stack.h"

typedef enum { FROM_OVERLAY, FROM_INPUT, FROM_KEY, FROM_START_UP, FROM_TEST } Source;

// A file that `exec` is working through.
typedef struct {
    char *path;
    GStrv lines;
    int next;
} OpenFile;

// One line, with all that it leads to.
typedef struct {
    char *line;
    Source source;
    bool has_spot; // `place` has chosen where it happens.
    LtVec2 spot;   // On the screen.
    VEC(OpenFile) files;
    int lines_run; // Of files, apart from comments.
    Reply reply;
    bool is_shown;      // The reply has reached the scrollback through the log.
    int64_t steps_left; // It goes on when they are done,
    bool awaits_build;  // or when the build that it asked for has come.
    bool restarts;      // That build starts the scene afresh.
} Job;

struct Console {
    ConsoleOptions options;
    LiveHost *live;
    Loop *loop;
    LoopTools tools;
    const struct CommandGroup *groups;
    const struct Command *requests;
    Js *js;
    struct LineReader *reader; // NULL unless it is live.
    struct Overlay *overlay;
    struct Past *past;
    UndoStack undo; // Of scene files. NULL until the first.
    GQueue waiting;
    Job *job;                                             // The one that is running, or NULL.
    Latch pressed[LT_MAX_PLAYERS][MOST_NUMBERED_ACTIONS]; // By `press`.
    char *bindings[CONTROL_COUNT];
    char *placing;       // The line that the next click runs.
    int scrubbed_frames; // For which F7 or F8 has been held.
    bool paused_from_overlay;
    bool has_seen_report, hurries; // The second is through a recording that is no report.
    gint64 doors_shown_until;
    bool has_failed;
};

// A command is a function and a row. `usage` is as in LtCommand, and has been checked.
typedef struct Command {
    const char *name, *usage, *help;
    void (*run)(Console *console, const char *const *words);
    const LtCommand *scripted; // In place of `run`.
    const char *group;         // Its heading in `help`, which commands_list fills in.
} Command;

typedef struct CommandGroup {
    const char *heading; // NULL after the last group.
    const Command *rows;
} CommandGroup;

// Each ends at a row with no name.
extern const Command general_commands[], driving_commands[], scene_commands[], time_commands[];
extern const Command past_commands[], requests[];

// job.c
void job_close_file(Job *job); // The innermost.
void job_free(void *data);
Job *console_submit(Console *console, const char *line, Source source);
void console_say(Console *console, const char *format, ...) LT_PRINTF(2); // Adds a line.
void console_fail(Console *console, const char *format, ...) LT_PRINTF(2);
// False after failing the command.
bool console_write_file(Console *console, const char *path, const void *bytes, size_t size);
void console_give(Console *console, GString *json); // Takes it, as the value beside the lines.
void console_show_doors(Console *console);          // For a few seconds.

// dispatch.c
typedef VEC(Command) Commands;
Commands commands_list(const Console *console); // The caller frees it.
bool command_find(const Console *console, const char *line, Command *command); // By its first word.
void console_run_line(Console *console, const char *written);

// A word in quotes may hold spaces, and a backslash there keeps the next quote or backslash. They
// may also start after an '=', as in text="a b". Gives NULL if they are not closed.
char *command_read_word(const char **at);

// Splits what follows a command's name by its usage. NULL after failing the job.
GStrv command_read_words(Console *console, const Command *command, const char *rest);

// As nearest_hint, but stricter: most words that are no command are no mistake for one either.
const char *command_hint(Nearest *nearest, const char *otherwise);

// The file that a command names, for the caller to free: beside the file that holds the command, or
// else in the current folder, or else in the project's.
char *console_find_file(const Console *console, const char *name);

// live_events.c
void console_on_event(void *user, const LiveEvent *event); // `user` is the console.

// commands_time.c: goes back or forward while F7 or F8 is held.
void console_scrub(Console *console);

void command_assert(Console *console, const char *const *words); // assertion.c
void command_help(Console *console, const char *const *words);   // command_help.c

void edits_undo_all(Console *console); // In the files only. It logs what it cannot undo.

// complete.c: the texts that could replace `line` from `*start` to its end, sorted.
GPtrArray *console_complete(Console *console, const char *line, size_t *start);

// node_choice.c: the one node that a name, a path or a JavaScript expression stands for. NULL
// after failing the command.
const LtNode *node_choose(Console *console, const char *text);
