// Reads standard input on a thread of its own. When its queue is full it stops reading, so the
// writer waits and no line is lost.
#pragma once

#include <stdbool.h>

enum { LONGEST_LINE = 1 << 20 };

typedef struct LineReader LineReader;

LineReader *line_reader_start(void);
void line_reader_stop(LineReader *reader);

// The next line, for the caller to free, or NULL. An overlong one is cut a byte past the limit.
char *line_reader_take(LineReader *reader);

bool line_reader_is_done(LineReader *reader); // Every line has been taken, and no more will come.

// Sleeps until a line or the end of input comes, for at most that long.
void line_reader_wait(LineReader *reader, double seconds);
