#include "story.h"

#include <stdio.h>
#include <string.h>

static const char SLOT[] = "story";

Story story = {.scene = "flat"};

LT_SAVED_LIST_EACH(story.facts, name);
LT_SAVED_LIST_EACH(story.facts, count);
LT_SAVED(story.wounds);
LT_SAVED(story.training);
LT_SAVED(story.scene);
LT_SAVED(story.place);

static Fact *find(const char *name) {
    for (int i = 0; i < story.facts.count; i++) {
        Fact *fact = &story.facts.items[i];
        if (fact->name && strcmp(fact->name, name) == 0) {
            return fact;
        }
    }
    return NULL;
}

void story_remember(const char *fact) {
    Fact *known = find(fact);
    if (known) {
        known->count++;
    } else if (story.facts.count < (int)(sizeof story.facts.items / sizeof(Fact))) {
        story.facts.items[story.facts.count++] = (Fact){lt_intern("%s", fact), 1};
    } else {
        lt_log(LT_LOG_WARNING, "no room for the fact '%s'; make `facts` in story.h longer", fact);
    }
}

int story_count(const char *fact) {
    const Fact *known = find(fact);
    return known ? known->count : 0;
}

static bool holds(const char *condition) {
    bool is_opposite = condition[0] == '!';
    char fact[64] = "";
    int times = 1;
    sscanf(condition + is_opposite, "%63s %d", fact, &times);
    return (story_count(fact) >= times) != is_opposite;
}

bool story_allows(const Conditions *conditions) {
    for (int i = 0; i < conditions->count; i++) {
        if (!holds(conditions->items[i])) {
            return false;
        }
    }
    return true;
}

void story_mark_place(void) {
    story.scene = lt_intern("%s", lt_scene_name());
    story.place = lt_player()->position;
}

void story_return(void) {
    story.returning = true;
    lt_scene_change(story.scene);
}

bool story_save(void) {
    story_mark_place();
    return lt_save_write(SLOT);
}

bool story_has_save(void) {
    return lt_save_exists(SLOT);
}

bool story_load(void) {
    bool loaded = lt_save_load(SLOT);
    if (loaded) {
        story_return();
    }
    return loaded;
}

void story_start_over(void) {
    lt_save_reset();
    lt_scene_change(story.scene);
}
