// What a timeline needs of its tracks.
#pragma once

#include <lathe.h>

void track_apply(const LtTrack *track, float time);
