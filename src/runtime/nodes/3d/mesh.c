#include "runtime/draw/mesh.h"

#include "runtime/base/log.h"
#include "runtime/draw/draw_meshes.h"
#include "runtime/nodes/auto_fields.h"
#include "runtime/types/optional_kind.h"

#include <string.h>

static bool is_same(const char *a, const char *b) {
    return strcmp(a ? a : "", b ? b : "") == 0;
}

float lt_model_animation_seconds(const char *model, const char *animation) {
    const Model *found = asset_model(model);
    int clip = found ? model_clip_named(found, animation) : -1;
    return clip < 0 ? 0 : found->clips.items[clip].seconds;
}

// What is wrong with the animation that it names, or NULL.
static const char *animation_fault(const LtMesh *self) {
    const Model *model = is_same(self->animation, NULL) ? NULL : asset_model(self->model);
    if (!model || model_clip_named(model, self->animation) >= 0) {
        return NULL;
    }
    Nearest nearest = {.wanted = self->animation};
    const char *names = "";
    VEC_EACH (model->clips, clip) {
        nearest_offer(&nearest, clip->name);
        names = lt_intern("%s%s%s", names, *names ? ", " : "it has ", clip->name);
    }
    return lt_intern("'%s' has no animation '%s'; %s", self->model, self->animation,
                     nearest_hint(&nearest, *names ? names : "export it with its animations"));
}

static void warn_of_animation(const LtMesh *self) {
    const char *fault = animation_fault(self);
    if (fault) {
        log_warn_once("%s", fault);
    }
}

static void start(LtMesh *self) {
    warn_of_animation(self);
    self->last_ = self->started_;
    self->last_time_ = self->time;
    self->fade_left_ = self->fade;
    self->started_ = self->animation;
    self->time = 0;
    self->finished = false;
}

void lt_mesh_play(LtMesh *mesh, const char *animation, bool once) {
    if (mesh && world_may_change("lt_mesh_play")) {
        mesh->animation = animation ? text_intern(animation) : NULL;
        mesh->once = once;
        if (mesh->finished || !is_same(animation, mesh->started_)) {
            start(mesh);
        }
    }
}

static void mesh_setup(LtMesh *self) {
    auto_fields_set_up(&self->node);
}

// The first animation has nothing to fade from.
static void mesh_ready(LtMesh *self) {
    self->started_ = self->animation;
    self->fade_left_ = 0;
}

static void mesh_update(LtMesh *self, float dt) {
    if (!is_same(self->animation, self->started_)) {
        start(self);
    }
    self->fade_left_ = lt_approach(self->fade_left_, 0, dt);
    if (is_same(self->animation, NULL)) {
        return;
    }
    float seconds = lt_model_animation_seconds(self->model, self->animation);
    if (seconds <= 0 && self->time > 0) { // It was playing, so the model has changed.
        warn_of_animation(self);
    }
    float time = self->time + dt * self->speed;
    self->finished = self->once && (self->speed < 0 ? time <= 0 : time >= seconds);
    self->time = self->once || seconds <= 0 ? lt_clamp(time, 0, seconds)
                                            : time - seconds * floorf(time / seconds);
}

static Pose pose_of(const LtMesh *self, const Model *model) {
    if (!model->clips.count) {
        return (Pose){0};
    }
    // Until its next update, one that was named just now has not begun.
    bool has_begun = slot_of(&self->node)->kind.stage == STAGE_READY;
    float behind = self->finished ? 0 : (float)(1 - painter.blend) * STEP_SECONDS * self->speed;
    return (Pose){model_clip_named(model, has_begun ? self->started_ : self->animation) + 1,
                  model_clip_named(model, self->last_) + 1, self->time - behind, self->last_time_,
                  self->fade > 0 && has_begun ? fminf(self->fade_left_ / self->fade, 1) : 0};
}

static void apply_morphs(const LtMesh *self, const Model *model, float *weights) {
    LT_EACH_CHILD (&self->node, child) {
        const LtMorph *morph = child->visible ? lt_node_as(child, LtMorph) : NULL;
        for (uint32_t i = 0; morph && i < model->weights.count; i++) {
            if (text_same_name(model->weights.items[i].name, lt_node_name(child))) {
                weights[i] = morph->weight;
            }
        }
    }
}

static void mesh_draw(const LtMesh *self) {
    LtVec3 scale = {0};
    const Model *model = mesh_model(self, &scale);
    if (!model) {
        return;
    }
    bool has_repeat = self->texture_repeat != 0 || self->given_ & GIVEN_TEXTURE_REPEAT;
    const MeshDraw *drawn =
        painter_add_mesh(&LT_OPTIONS(LtMeshDraw, .model = self->model, .texture = self->texture,
                                     .texture_repeat = has_repeat ? self->texture_repeat : 1,
                                     .unlit = self->unlit, .no_shadow = self->no_shadow,
                                     .metallic = self->metallic, .roughness = self->roughness),
                         model, scale, pose_of(self, model));
    if (drawn && drawn->first_weight) {
        apply_morphs(self, model, &painter.list3d->weights.items[drawn->first_weight - 1]);
    }
}

static void mesh_validate(const LtMesh *self) {
    const char *fault = animation_fault(self);
    if (fault) {
        lt_validate_warning(&self->node, "animation", "%s", fault);
    }
}

LT_NODE_TYPE(LtMesh, LtNode,
    .list = "meshes",
    .category = "3D",
    .help = "A model, or a box, sphere, capsule or plane.",
    .defaults = {.size = {1, 1, 1}, .texture_repeat = 1, .roughness = 1, .speed = 1, .fade = 0.15f},
    .exports = {
        LT_FIELD(LtMesh, model, .asset = LT_ASSET_MODEL),
        LT_FIELD(LtMesh, shape, .choices = {"box", "sphere", "capsule", "plane"},
                 .help = "Drawn where there is no model."),
        LT_FIELD(LtMesh, size, .min = 0, .help = "Of the shape."),
        LT_FIELD(LtMesh, texture, .asset = LT_ASSET_IMAGE, .help = "In place of the model's own."),
        LT_FIELD(LtMesh, texture_repeat, .min = 0),
        LT_FIELD(LtMesh, unlit),
        LT_FIELD(LtMesh, no_shadow),
        LT_FIELD(LtMesh, metallic, .min = 0, .max = 1, .help = "Of the shape."),
        LT_FIELD(LtMesh, roughness, .min = 0, .max = 1, .help = "Of the shape; 0 is a mirror."),
        LT_FIELD(LtMesh, animation, .help = "One of the model's, by name."),
        LT_FIELD(LtMesh, speed),
        LT_FIELD(LtMesh, fade, .min = 0, .help = "Seconds from one animation to the next."),
        LT_FIELD(LtMesh, once, .help = "The animation does not loop."),
    },
    .setup = mesh_setup,
    .ready = mesh_ready,
    .update = mesh_update,
    .draw = mesh_draw,
    .validate = mesh_validate);

static void resolve_mesh(const void *self, AutoValue *values) {
    (void)self;
    values[0].number = 1;
}

AUTO_FIELDS(LtMesh, resolve_mesh, 1, {offsetof(LtMesh, texture_repeat)})
