// Turning MP3, FLAC, Opus, AIFF and chained Ogg files into what a game reads.
#pragma once

#include "runtime/assets/sound.h"

#include <glib.h>

// Gives a WAV file for a short sound, and Ogg Vorbis for a long one; or NULL and a fault.
GBytes *sound_import(GBytes *content, const char **fault);

// encoding.c: of a mono or stereo sound.
GBytes *encode_wav(const Sound *sound);
GBytes *encode_vorbis(const Sound *sound); // NULL if Vorbis cannot have its rate.
