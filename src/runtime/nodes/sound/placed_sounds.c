#include "runtime/nodes/sound/placed_sounds.h"

#include "runtime/nodes/3d/camera3d.h"
#include "runtime/types/optional_kind.h"
#include "runtime/world/sound/voices.h"

static const float widest_pan = 0.8f; // So that neither ear loses a sound altogether.

static float fading(float distance, float range) {
    float left = distance < range ? 1 - distance * distance / (range * range) : 0;
    return left * left;
}

// Of several views, the one that hears it best counts.
static void hear_in_2d(Voice *voice) {
    voice->place_volume = voice->place_pan = 0;
    for (const View *view = world->views.items; view < world->views.items + world->views.count;
         view++) {
        Transform to_screen = view_transform(*view);
        LtVec2 at = point_to_vec2(transform_apply(&to_screen, voice->place.x, voice->place.y));
        float range = voice->range < 0 ? view->viewport.width : voice->range * (float)view->zoom;
        float volume = fading(lt_vec2_distance(at, lt_rect_center(view->viewport)), range);
        if (volume > voice->place_volume) {
            voice->place_volume = volume;
            voice->place_pan = widest_pan * lt_clamp(2 * at.x / lt_screen_size().x - 1, -1, 1);
        }
    }
}

// It halves as the distance doubles, beyond a tenth of its range.
static void hear_in_3d(Voice *voice, const Matrix *listener) {
    LtVec3 way = lt_vec3_sub(voice->place, matrix_column(listener, 3));
    float range = voice->range < 0 ? 50 : voice->range, distance = lt_vec3_length(way);
    float far = fmaxf(distance, range / 10), volume = fading(distance, range);
    voice->place_volume = volume > 0 ? volume * range / 10 / far : 0;
    voice->place_pan =
        volume > 0 ? widest_pan * lt_vec3_dot(way, matrix_column(listener, 0)) / far : 0;
}

// One whose node has gone ends if it loops, and otherwise plays on where that was.
void placed_sounds_follow(void) {
    vec_filter(world->voices, voice,
               !voice->node.index || !voice->loops || lt_ref_get(voice->node));
    if (!vec_find(world->voices, voice, voice->node.index)) {
        return;
    }
    bool is_3d = camera3d_in_use() != NULL;
    View3D view = is_3d ? camera3d_view3d(1) : (View3D){0};
    VEC_EACH (world->voices, voice) {
        voice_follow_node(voice);
        if (voice->node.index) {
            is_3d ? hear_in_3d(voice, &view.to_world) : hear_in_2d(voice);
        }
    }
}

static void sound_source_update(LtSoundSource *self, float dt) {
    (void)dt;
    bool was_started = self->handle.id;
    if (was_started &&
        (!self->playing || self->started_ != self->sound || self->looped_ != self->loop)) {
        lt_sound_stop(self->handle);
        was_started = false;
    }
    if (!was_started) {
        self->started_ = self->sound;
        self->looped_ = self->loop;
        self->handle =
            self->playing && self->sound
                ? lt_sound_start(self->sound, .node = &self->node, .loop = self->loop,
                                 .group = self->group && *self->group ? self->group : NULL)
                : (LtSound){0};
    }
    Voice *voice = voice_of(self->handle);
    self->playing = voice != NULL || (self->playing && !self->sound);
    self->handle = voice ? self->handle : (LtSound){0};
    if (voice) {
        voice->range = self->range > 0 ? self->range : -1;
        lt_sound_fade_to(self->handle, self->volume, 0);
        lt_sound_set_pitch(self->handle, self->pitch);
    }
}

LT_NODE_TYPE(LtSoundSource, LtNode,
    .list = "sound_sources",
    .help = "A sound that comes from its place, in 2D or 3D.",
    .defaults = {.volume = 1, .pitch = 1, .loop = true, .playing = true},
    .exports = {
        LT_FIELD(LtSoundSource, sound, .asset = LT_ASSET_SOUND),
        LT_FIELD(LtSoundSource, volume, .min = 0, .max = 16),
        LT_FIELD(LtSoundSource, pitch, .min = 0.0625, .max = 16),
        LT_FIELD(LtSoundSource, range, .min = 0, .help = "Where it has faded away. Zero is the usual."),
        LT_FIELD(LtSoundSource, group, .name = "volume_group"),
        LT_FIELD(LtSoundSource, loop),
        LT_FIELD(LtSoundSource, playing),
    },
    .update = sound_source_update);
