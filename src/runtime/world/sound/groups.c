// The settings of groups of sounds.
#include "runtime/world/sound/sound_state.h"

#include <string.h>

float safe_volume(float volume) {
    return volume > 0 ? fminf(volume, 16) : 0;
}

SoundGroup sound_group_named(const char *name) {
    const SoundGroup *found =
        vec_find(world->sound_groups, each, name && strcmp(each->name, name) == 0);
    return found ? *found : (SoundGroup){name, .volume = 1, .user_volume = 1};
}

static int compare_groups(const void *a, const void *b) {
    return strcmp(((const SoundGroup *)a)->name, ((const SoundGroup *)b)->name);
}

// One that is as any other starts is not kept.
static void keep(SoundGroup group, const char *call) {
    if (!group.name || !world_may_change(call)) {
        return;
    }
    group.name = text_intern(group.name);
    vec_filter(world->sound_groups, each, each->name != group.name);
    if (group.volume != 1 || group.user_volume != 1 || group.low_pass + group.reverb > 0) {
        vec_push(world->sound_groups, group);
        vec_sort(world->sound_groups, compare_groups);
    }
}

void lt_volume_set(const char *group, float volume) {
    SoundGroup own = sound_group_named(group);
    own.volume = safe_volume(volume);
    keep(own, "lt_volume_set");
}

float lt_volume_get(const char *group) {
    return sound_group_named(group).volume;
}

void lt_user_volume_set(const char *group, float volume) {
    SoundGroup own = sound_group_named(group);
    own.user_volume = safe_volume(volume);
    keep(own, "lt_user_volume_set");
}

float lt_user_volume_get(const char *group) {
    return sound_group_named(group).user_volume;
}

void lt_low_pass_set(const char *group, float hertz) {
    SoundGroup own = sound_group_named(group);
    own.low_pass = hertz > 0 && hertz < 20000 ? fmaxf(hertz, 20) : 0;
    keep(own, "lt_low_pass_set");
}

void lt_reverb_set(const char *group, float amount, float seconds) {
    SoundGroup own = sound_group_named(group);
    own.reverb = amount > 0 && seconds > 0 ? fminf(amount, 1) : 0;
    own.reverb_seconds = own.reverb > 0 ? fminf(seconds, 30) : 0;
    keep(own, "lt_reverb_set");
}
