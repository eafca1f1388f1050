// Sound and music, from WAV and Ogg Vorbis files. A volume of 1 is as recorded.
#pragma once

// All zero is "no sound". A handle goes stale when its sound ends.
typedef struct {
    uint64_t id;
} LtSound;

// At most 32 sounds play at once; one more ends the oldest that does not loop.
LtSound lt_sound_play(const char *path, float volume);
LtSound lt_sound_loop(const char *path, float volume); // Until stopped, or the scene changes.
void lt_sound_stop(LtSound sound);
bool lt_sound_playing(LtSound sound);

// One piece of music loops at a time, across scene changes. Asking for the piece that is already
// playing only sets its volume.
void lt_music_play(const char *path, float volume);
void lt_music_stop(void);
