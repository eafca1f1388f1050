// A generated game of many script files, whose scene file has 10,000 nodes that all move.
#pragma once

enum { BIG_SCRIPTS = 200, HUGE_SCRIPTS = 2000, BIG_NODES = 10000 };

// Writes it in the build folder, with every script at version 0, and gives its folder. The rest are
// about the one that was last written.
const char *big_project_write(int scripts);

void big_project_write_scene(const char *file, int scripts, int nodes); // Another like its own.

// Saves a script. Each version has another struct than the one before, and prints "version N" in
// the first step that runs it.
void big_project_save(int script, int version);

// Saves the first script at version 0, with so many more types, which no node uses.
void big_project_add_types(int count);

const char *big_project_source(int script); // From the project's folder.
