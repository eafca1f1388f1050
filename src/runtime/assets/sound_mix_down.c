#include "runtime/assets/sound_mix_down.h"

#include "runtime/base/log.h"

#include <stdlib.h>

// A letter for each channel: the front Left and Right, a Centre, the l and r of the surround, and _
// for the low frequencies, which a stereo mix leaves out.
static const char wav_speakers[] = "LRC_lrLRClrClCrlCr"; // By the bits of a channel mask.
static const char *const wav_layouts[] = {"LRC", "LRlr", "LRClr", "LRC_lr", "LRC_Clr", "LRC_lrlr"};
static const char *const vorbis_layouts[] = {"LCR",    "LRlr",    "LCRlr",
                                             "LCRlr_", "LCRlrC_", "LCRlrlr_"};

static const char *usual_layout(const char *const *layouts, int channels) {
    return channels >= 3 && channels <= 8 ? layouts[channels - 3] : "LR";
}

static void mix_frame(const int16_t *frame, int channels, const char *layout, float sides[2]) {
    sides[0] = sides[1] = 0;
    for (int channel = 0; channel < channels; channel++) {
        char speaker = *layout ? *layout++ : 'C';
        float sample = frame[channel] * (speaker == 'L' || speaker == 'R' ? 1 : sqrtf(0.5f));
        sides[0] += speaker == 'L' || speaker == 'l' || speaker == 'C' ? sample : 0;
        sides[1] += speaker == 'R' || speaker == 'r' || speaker == 'C' ? sample : 0;
    }
}

// By the weights of ITU-R BS.775, and turned down only as far as keeps it from clipping.
static void mix_down(Sound *sound, const char *layout) {
    if (sound->channels <= 2 || !sound->frames) {
        return;
    }
    float sides[2], peak = INT16_MAX;
    for (size_t frame = 0; frame < sound->frames; frame++) {
        mix_frame(sound->samples + frame * sound->channels, sound->channels, layout, sides);
        peak = fmaxf(peak, fmaxf(fabsf(sides[0]), fabsf(sides[1])));
    }
    for (size_t frame = 0; frame < sound->frames; frame++) {
        mix_frame(sound->samples + frame * sound->channels, sound->channels, layout, sides);
        sound->samples[2 * frame] = (int16_t)(sides[0] * (INT16_MAX / peak));
        sound->samples[2 * frame + 1] = (int16_t)(sides[1] * (INT16_MAX / peak));
    }
    sound->channels = 2;
    sound->samples = or_die(realloc(sound->samples, 2 * sizeof(int16_t) * sound->frames));
}

void sound_mix_down(Sound *sound, bool is_in_vorbis_order) {
    mix_down(sound,
             usual_layout(is_in_vorbis_order ? vorbis_layouts : wav_layouts, sound->channels));
}

void sound_mix_down_by_mask(Sound *sound, uint32_t speakers) {
    char layout[sizeof wav_speakers] = "";
    for (size_t bit = 0, count = 0; wav_speakers[bit]; bit++) {
        if (speakers >> bit & 1) {
            layout[count++] = wav_speakers[bit];
        }
    }
    *layout ? mix_down(sound, layout) : sound_mix_down(sound, false);
}
