#include "runtime/audio/effects.h"

#include "runtime/audio/track.h"
#include "runtime/base/log.h"

#include <stdlib.h>

enum { OPEN_HERTZ = 20000, LINE = 4096 };
static const float tiny = 1e-18f; // Keeps what dies away from becoming a slow, denormal number.

// Two poles, with no peak.
static void apply_low_pass(Effects *effects, float *samples, size_t frames) {
    float wanted = effects->low_pass > 0 ? effects->low_pass : OPEN_HERTZ;
    float from = effects->cutoff > 0 ? effects->cutoff : OPEN_HERTZ;
    effects->cutoff = from * powf(wanted / from, fminf((float)frames / (0.03f * MIXER_RATE), 1));
    float g = tanf(LT_PI * effects->cutoff / MIXER_RATE), scale = 1 / (1 + g * (g + sqrtf(2)));
    for (size_t i = 0; i < 2 * frames; i++) {
        float *state = effects->filter[i % 2];
        float band = scale * (state[0] + g * (samples[i] + tiny - state[1])),
              low = state[1] + g * band;
        state[0] = 2 * band - state[0];
        state[1] = 2 * low - state[1];
        samples[i] = low;
    }
    effects->cutoff *= effects->low_pass > 0 || effects->cutoff < 0.95f * OPEN_HERTZ;
}

// A feedback delay network: lines of unrelated lengths, each fed by all of the others.
static void apply_reverb(Effects *effects, float *samples, size_t frames) {
    static const unsigned lengths[REVERB_LINES] = {1031, 1327, 1523, 1871, 2137, 2549, 2903, 3407};
    effects->lines =
        effects->lines ? effects->lines : or_die(calloc(REVERB_LINES, LINE * sizeof(float)));
    float kept[REVERB_LINES];
    for (int k = 0; k < REVERB_LINES; k++) {
        kept[k] =
            powf(0.001f, (float)lengths[k] / (fmaxf(effects->reverb_seconds, 0.05f) * MIXER_RATE));
    }
    for (size_t i = 0; i < frames; i++, effects->time++) {
        float sum = 0, sides[2] = {0};
        for (int k = 0; k < REVERB_LINES; k++) {
            float late = effects->lines[k * LINE + (effects->time - lengths[k]) % LINE];
            effects->damped[k] = lt_lerp(effects->damped[k], late * kept[k], 0.7f);
            sum += effects->damped[k];
            sides[k % 2] += k & 2 ? -effects->damped[k] : effects->damped[k];
        }
        for (int k = 0; k < REVERB_LINES; k++) {
            effects->lines[k * LINE + effects->time % LINE] =
                effects->damped[(k + 3) % REVERB_LINES] - sum * 2 / REVERB_LINES +
                samples[2 * i + (size_t)k / 4] * (k % 3 ? 0.35f : -0.35f) + tiny;
        }
        effects->wet = lt_approach(effects->wet, effects->reverb, 1.0f / (0.05f * MIXER_RATE));
        samples[2 * i] += sides[0] * effects->wet;
        samples[2 * i + 1] += sides[1] * effects->wet;
    }
    if (effects->wet == 0) {
        effects_free(effects);
    }
}

bool effects_are_on(const Effects *effects) {
    return effects->low_pass + effects->cutoff + effects->reverb + effects->wet > 0;
}

void effects_apply(Effects *effects, float *samples, size_t frames) {
    if (effects->reverb + effects->wet > 0) {
        apply_reverb(effects, samples, frames);
    }
    if (effects->low_pass + effects->cutoff > 0) {
        apply_low_pass(effects, samples, frames);
    }
}

void effects_free(Effects *effects) {
    free(effects->lines);
    effects->lines = NULL;
}
