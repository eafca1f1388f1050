// What voices go by: their groups, and the sounds that scripts have made.
#pragma once

#include "runtime/world/world.h"

float safe_volume(float volume);
SoundGroup sound_group_named(const char *name); // Any name is one.

const MadeSound *made_sound_named(const char *name); // Or NULL.

// As lt_sound_define. With no samples, it leaves them for the caller to fill, and to seal.
MadeSound *made_sound_add(const char *name, uint32_t frames, int channels, int rate);
void made_sound_seal(MadeSound *sound);
