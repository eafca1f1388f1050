// Sound and music, from WAV and Ogg Vorbis files. A volume of 1 is as recorded, and 16 is the most.
// Sounds and their fades go on while the scene is paused.
#pragma once

// All zero is "no sound". A handle goes stale when its sound ends, and is harmless from then on.
typedef struct {
    uint64_t id;
} LtSound;

typedef struct {
    float volume;      // Default: 1.
    float pitch;       // 2 is an octave up and twice as fast. From 1/16 to 16. Default: 1.
    float pan;         // From -1, the left alone, to 1, the right alone.
    float fade_in;     // Seconds, from silence.
    const char *group; // Its volume group: any name. Default: "effects".
    bool loop;         // Until it is stopped, or the scene changes.
} LtSoundDesc;

// A new sound always plays. Of those that do not loop, a 33rd ends the oldest. Of loops, the 32
// loudest are heard, and a 257th ends the quietest.
#define lt_sound_start(path, ...) lt_sound_start_with(path, LT_OPTIONS(LtSoundDesc, __VA_ARGS__))
LtSound lt_sound_start_with(const char *path, LtSoundDesc desc);

// The same with only a volume.
LtSound lt_sound_play(const char *path, float volume);
LtSound lt_sound_loop(const char *path, float volume);

void lt_sound_stop(LtSound sound);
bool lt_sound_playing(LtSound sound);
void lt_sound_set_pitch(LtSound sound, float pitch);
void lt_sound_set_pan(LtSound sound, float pan);

// Takes the volume there evenly, or at once for zero seconds. Asking again for a fade that is under
// way never slows it, so these and the music's fades may be called in every step.
void lt_sound_fade_to(LtSound sound, float volume, float seconds);
void lt_sound_fade_out(LtSound sound, float seconds); // Then it stops.

// One piece of music loops at a time, across scene changes, in the group "music". Asking for the
// piece that is already playing only sets its volume.
void lt_music_play(const char *path, float volume);
void lt_music_stop(void);

// The same over `seconds`. One piece fades in while the one before it fades out.
void lt_music_fade_to(const char *path, float volume, float seconds);
void lt_music_fade_out(float seconds);

// A sound is heard at its own volume times its group's times that of "master". A group's volume
// starts as 1, and outlives scenes.
void lt_volume_set(const char *group, float volume);
float lt_volume_get(const char *group);
