// The part of a step in which hitboxes meet.
#pragma once

// After the updates: movers ride their floors, then `leave` and `enter` are called.
void overlaps_update(void);

// Ends the overlaps of destroyed nodes, telling the living.
void overlaps_drop_dead(void);

int compare_overlaps(const void *left, const void *right); // The order of the world's list.

void overlaps_add_movers(void); // In a game that can have any.
