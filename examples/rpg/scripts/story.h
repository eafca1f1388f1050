// What the player has done. It outlives scenes, and it is what a save holds.
#pragma once

#include <lathe.h>

typedef struct {
    const char *name;
    int count;
} Fact;

typedef struct {
    LT_LIST(Fact, 1024) facts;
    int wounds;        // Off the hero's hp.
    int training;      // On top of the hero's atk.
    const char *scene; // Where the hero last left the field, for a battle or a save.
    LtVec3 place;
    bool returning; // The next scene puts the hero at `place`.
} Story;

extern Story story;

// Each of these must hold. "asked" needs that fact, "Rat 3" needs it three times, and "!asked" is
// the opposite.
typedef LT_LIST(const char *, 8) Conditions;

void story_remember(const char *fact);
int story_count(const char *fact);
bool story_allows(const Conditions *conditions);

void story_mark_place(void);
void story_return(void); // To the marked place.

bool story_save(void);
bool story_has_save(void);
bool story_load(void);
void story_start_over(void);
