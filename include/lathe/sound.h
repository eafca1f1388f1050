// Sound and music, from WAV, Ogg Vorbis, MP3, FLAC and Opus files. A volume of 1 is as recorded,
// and 16 is the most. Sounds and their fades go on while the scene is paused.
#pragma once

// All zero is "no sound". A handle goes stale when its sound ends, and is harmless from then on.
typedef struct {
    uint64_t id;
} LtSound;

typedef struct {
    float volume;               // Default: 1.
    float pitch;                // 2 is an octave up and twice as fast. From 1/16 to 16. Default: 1.
    float pan;                  // From -1, the left alone, to 1, the right alone.
    float fade_in;              // Seconds, from silence.
    const char *group;          // Its volume group: any name. Default: "effects".
    bool loop;                  // Until it is stopped, or the scene changes.
    float loop_start, loop_end; // Seconds: the part that repeats. An end of zero is the sound's.
    const LtNode *node; // It comes from there, and follows it. A loop ends when that node goes.
    float range; // Where it has faded away. Default: a screen's width in 2D, and 50 metres in 3D.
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
void lt_sound_set_paused(LtSound sound, bool paused); // A paused one still counts as playing.

// In seconds of the sound as it was recorded.
void lt_sound_seek(LtSound sound, float seconds);
float lt_sound_position(LtSound sound);
float lt_sound_length(LtSound sound);
void lt_sound_set_loop_points(LtSound sound, float start, float end);

// Takes the volume there evenly, or at once for zero seconds. Asking again for a fade that is under
// way never slows it, so these and the music's fades may be called in every step.
void lt_sound_fade_to(LtSound sound, float volume, float seconds);
void lt_sound_fade_out(LtSound sound, float seconds); // Then it stops.

// One piece of music loops at a time, across scene changes, in the group "music". Asking for the
// piece that is already playing only sets its volume.
void lt_music_play(const char *path, float volume);
void lt_music_stop(void);
LtSound lt_music(void); // The piece that is playing, as for lt_sound_seek.

// The same over `seconds`. One piece fades in while the one before it fades out.
void lt_music_fade_to(const char *path, float volume, float seconds);
void lt_music_fade_out(float seconds);

// A sound is heard at its own volume times its group's times that of "master". A group's volume
// starts as 1, and outlives scenes.
void lt_volume_set(const char *group, float volume);
float lt_volume_get(const char *group);

// The player's own volume for a group, which multiplies the game's. lt_options_save keeps it.
void lt_user_volume_set(const char *group, float volume);
float lt_user_volume_get(const char *group);

// Effects on a group, or on "master". They outlive scenes, and zero turns each off.
void lt_low_pass_set(const char *group, float hertz);               // Muffles what is above that.
void lt_reverb_set(const char *group, float amount, float seconds); // `amount` is from 0 to 1.

// Makes a sound of samples from -1 to 1, with 1 or 2 channels in turn. `name` then plays as a
// file's path does. It is part of the game's state, and outlives scenes.
void lt_sound_define(const char *name, const float *samples, int frames, int channels, int rate);

// A sound that a script writes as it plays, such as an engine's. It has no pitch. In each step,
// write as many frames as lt_stream_wanted gives; any more are dropped.
enum { LT_STREAM_RATE = 48000 };
#define lt_stream_start(...) lt_stream_start_with(LT_OPTIONS(LtSoundDesc, __VA_ARGS__))
LtSound lt_stream_start_with(LtSoundDesc desc);
int lt_stream_wanted(LtSound stream);
void lt_stream_write(LtSound stream, const float *samples, int frames, int channels);

// The kind "SoundSource": a sound that comes from its place. Write any field at any time.
typedef struct {
    LtNode node;
    const char *sound;
    float volume, pitch; // Default: 1.
    float range;         // Zero is the usual.
    const char *group;   // In scenes, `volume_group`.
    bool loop;           // Default: true.
    bool playing;        // Default: true. It becomes false as the sound ends.
    LtSound handle;

    const char *started_;
    bool looped_;
} LtSoundSource;
