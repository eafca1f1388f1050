// A locale that writes 1.5 as 1,5.
#pragma once

// Switches this program, and those that it starts, to German. Skips the test where that cannot be
// done.
void german_begin(void);
void german_end(void);
