#include "runtime/assets/assets.h"
#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "runtime/types/optional_kind.h"

#include <string.h>

static const float usual_time = 0.1f, shortest_time = 0.001f;

// A Clip, one from code, or a tag. With no frames, it shows nothing.
typedef struct {
    bool exists, once;
    const int *frames;
    const float *times;
    int frame_count, time_count;
} ClipView;

static ClipView view_of(const LtSpriteClip *clip) {
    return (ClipView){true,
                      clip->once,
                      clip->frames.items,
                      clip->times.items,
                      (int)lt_clamp(clip->frames.count, 0, LT_MAX_CLIP_FRAMES),
                      (int)lt_clamp(clip->times.count, 0, LT_MAX_CLIP_FRAMES)};
}

// Offers each name to `nearest` on the way.
static ClipView find_clip(const LtAnimatedSprite *self, Nearest *nearest, bool offers) {
    LT_EACH_CHILD (&self->sprite.node, child) {
        const LtClip *own = lt_node_as(child, LtClip);
        if (own && strcmp(lt_node_name(child), nearest->wanted) == 0) {
            return view_of(&own->clip);
        }
        nearest_offer(nearest, own && offers ? lt_node_name(child) : NULL);
    }
    for (const LtSpriteClip *clip = self->clips; clip && clip->name; clip++) {
        if (strcmp(clip->name, nearest->wanted) == 0) {
            return view_of(clip);
        }
        nearest_offer(nearest, offers ? clip->name : NULL);
    }
    const Image *sheet = *nearest->wanted ? asset_image(self->sprite.texture) : NULL;
    for (uint32_t i = 0; sheet && i < sheet->frames.clips.count; i++) {
        const ImageClip *tag = &sheet->frames.clips.items[i];
        if (strcmp(tag->name, nearest->wanted) == 0) {
            return (ClipView){true,
                              tag->once,
                              tag->frames.items,
                              tag->times.items,
                              (int)tag->frames.count,
                              (int)tag->times.count};
        }
        nearest_offer(nearest, offers ? tag->name : NULL);
    }
    return (ClipView){0};
}

static const char *complaint(const LtAnimatedSprite *self) {
    Nearest nearest = {.wanted = self->clip};
    return !self->clip || !*self->clip || find_clip(self, &nearest, true).exists
               ? NULL
               : lt_intern("'%s' has no clip '%s'; %s", lt_node_name(&self->sprite.node),
                           self->clip, nearest_hint(&nearest, "add a Clip of that name below it"));
}

static float frame_time(const ClipView *clip, int index) {
    int count = clip->time_count;
    return count ? fmaxf(clip->times[index < count ? index : count - 1], shortest_time)
                 : usual_time;
}

// Shows the clip that `clip` names, from its start if that is another than before.
static ClipView show(LtAnimatedSprite *self) {
    const char *name = self->clip ? self->clip : "";
    if (!self->started_ || strcmp(self->started_, name) != 0) {
        self->started_ = text_intern(name);
        self->index_ = 0;
        self->elapsed_ = 0;
        self->finished = false;
    }
    ClipView clip = find_clip(self, &(Nearest){.wanted = name}, false);
    if (clip.frame_count) { // A reload may have shortened it.
        self->index_ = (int)lt_clamp(self->index_, 0, clip.frame_count - 1);
        self->sprite.frame = clip.frames[self->index_];
    }
    return clip;
}

void lt_sprite_play(LtAnimatedSprite *sprite, const char *clip) {
    if (sprite) {
        sprite->clip = clip ? text_intern(clip) : NULL;
        sprite->started_ = sprite->finished ? NULL : sprite->started_;
        show(sprite);
    }
}

static void animated_setup(LtAnimatedSprite *self) {
    show(self);
}

static void animated_update(LtAnimatedSprite *self, float dt) {
    ClipView clip = show(self);
    if (!clip.exists && complaint(self)) {
        log_warn_once("%s", complaint(self));
    }
    if (!clip.frame_count || self->finished) {
        return;
    }
    self->elapsed_ += dt * lt_clamp(self->speed, 0, 1000);
    // Six steps are a tenth of a second, whichever way their sum is rounded.
    while (!self->finished && self->elapsed_ + dt / 100 >= frame_time(&clip, self->index_)) {
        self->elapsed_ -= frame_time(&clip, self->index_);
        if (++self->index_ == clip.frame_count) {
            self->finished = clip.once;
            self->index_ = clip.once ? self->index_ - 1 : 0;
            lt_event_publish(LtClipEnded, lt_node_ref(lt_node(self)), self->started_);
        }
    }
    show(self);
}

static void animated_validate(const LtAnimatedSprite *self) {
    if (complaint(self) && !self->clips) {
        lt_validate_error(lt_node(self), "clip", "%s", complaint(self));
    } else if (complaint(self)) {
        lt_validate_warning(lt_node(self), "clip", "%s", complaint(self));
    }
}

LT_NODE_TYPE(LtAnimatedSprite, LtSprite,
    .list = "animated_sprites",
    .help = "A sprite that plays named clips of its frames.",
    .defaults = {.speed = 1},
    .exports = {
        LT_FIELD(LtAnimatedSprite, clip, .help = "The one that plays."),
        LT_FIELD(LtAnimatedSprite, speed, .min = 0, .max = 1000),
    },
    .setup = animated_setup,
    .update = animated_update,
    .validate = animated_validate);

// Zero without a picture.
static int count_frames(const LtSprite *sprite) {
    const Image *sheet = asset_image(sprite->texture);
    return sheet ? image_frame_count(sheet, sprite->frame_size) : 0;
}

static void clip_validate(const LtClip *self) {
    const LtAnimatedSprite *player = lt_node_as(lt_node_parent(&self->node), LtAnimatedSprite);
    if (!player) {
        lt_validate_warning(&self->node, NULL,
                            "nothing plays this Clip; put it in an AnimatedSprite");
        return;
    }
    int count = count_frames(&player->sprite);
    for (int i = 0; count && i < self->clip.frames.count; i++) {
        if (self->clip.frames.items[i] >= count) {
            lt_validate_warning(&self->node, "frames", "the sheet has no frame %d; give 0 to %d",
                                self->clip.frames.items[i], count - 1);
            break;
        }
    }
    if (self->clip.times.count > self->clip.frames.count) {
        lt_validate_warning(&self->node, "times", "there are more times than frames; remove %d",
                            self->clip.times.count - self->clip.frames.count);
    }
}

LT_NODE_TYPE(LtClip, LtNode,
    .list = "clips",
    .help = "Frames for its parent, an AnimatedSprite, to play by this node's name.",
    .exports = {
        LT_LIST_FIELD(LtClip, clip.frames, .name = "frames", .min = 0),
        LT_LIST_FIELD(LtClip, clip.times, .name = "times", .min = 0.001,
                      .help = "Seconds for each frame; the last holds for the rest."),
        LT_FIELD(LtClip, clip.once, .name = "once", .help = "Stop at the end instead of looping."),
    },
    .validate = clip_validate);
