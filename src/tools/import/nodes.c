// The tree of nodes, and the animations that move it.
#include "tools/import/import.h"

#include "runtime/base/text.h"

#include <assimp/cimport.h>
#include <string.h>

Matrix import_matrix(const struct aiMatrix4x4 *m) {
    return (Matrix){{{m->a1, m->b1, m->c1, 0},
                     {m->a2, m->b2, m->c2, 0},
                     {m->a3, m->b3, m->c3, 0},
                     {m->a4, m->b4, m->c4, 1}}};
}

static Quaternion turn_of(struct aiQuaternion q) {
    float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return length > 1e-6f ? (Quaternion){q.x / length, q.y / length, q.z / length, q.w / length}
                          : (Quaternion){0, 0, 0, 1};
}

static ModelTransform place_of(const struct aiMatrix4x4 *matrix) {
    struct aiVector3D scale, position;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(matrix, &scale, &rotation, &position);
    return (ModelTransform){
        {position.x, position.y, position.z}, turn_of(rotation), {scale.x, scale.y, scale.z}};
}

static double setting_of(const struct aiScene *scene, const char *key, double otherwise) {
    for (unsigned i = 0; scene->mMetaData && i < scene->mMetaData->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &scene->mMetaData->mValues[i];
        if (strcmp(scene->mMetaData->mKeys[i].data, key) == 0) {
            return entry->mType == AI_INT32    ? *(int32_t *)entry->mData
                   : entry->mType == AI_FLOAT  ? *(float *)entry->mData
                   : entry->mType == AI_DOUBLE ? *(double *)entry->mData
                                               : otherwise;
        }
    }
    return otherwise;
}

// An FBX file says which of its axes are right, up and front, and how many centimetres its unit is.
static struct aiMatrix4x4 fbx_to_metres_y_up(const struct aiScene *scene) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    double unit = setting_of(scene, "UnitScaleFactor", 1);
    float metres = (float)(unit > 0 ? unit : 1) / 100, to[3][3] = {0};
    unsigned used = 0;
    for (int i = 0; i < 3; i++) {
        int axis = (int)lt_clamp((float)setting_of(scene, keys[i][0], i), 0, 2);
        to[i][axis] = setting_of(scene, keys[i][1], 1) < 0 ? -metres : metres;
        used |= 1U << axis;
    }
    if (used != 7) {
        report_fault("names one axis for two directions; export it again with Y or Z up");
    }
    return (struct aiMatrix4x4){to[0][0], to[0][1], to[0][2], 0, to[1][0], to[1][1], to[1][2], 0,
                                to[2][0], to[2][1], to[2][2], 0, 0,        0,        0,        1};
}

static void add_node(Import *import, const struct aiNode *node, int32_t parent,
                     const struct aiMatrix4x4 *matrix) {
    if (import->origins.count == MODEL_MAX_NODES) {
        report_fault("has more than %d nodes; join some, or split the model", MODEL_MAX_NODES);
    }
    vec_push(import->origins, node);
    vec_push(import->model->nodes, (ModelNode){parent, place_of(matrix)});
    if (import_node_named(import, &node->mName) < 0) {
        g_hash_table_insert(import->nodes_by_name, (char *)node->mName.data,
                            GUINT_TO_POINTER(import->origins.count));
    }
}

void import_nodes(Import *import) {
    const struct aiNode *root = import->scene->mRootNode;
    import->nodes_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    // An FBX file's root has no transform of its own, though some versions of Assimp give it one.
    struct aiMatrix4x4 top =
        import->format == FORMAT_FBX ? fbx_to_metres_y_up(import->scene) : root->mTransformation;
    add_node(import, root, -1, &top);
    for (uint32_t i = 0; i < import->origins.count; i++) {
        const struct aiNode *node = import->origins.items[i];
        for (unsigned k = 0; k < node->mNumChildren; k++) {
            add_node(import, node->mChildren[k], (int32_t)i, &node->mChildren[k]->mTransformation);
        }
    }
}

int import_node_named(const Import *import, const struct aiString *name) {
    return GPOINTER_TO_INT(g_hash_table_lookup(import->nodes_by_name, name->data)) - 1;
}

static ModelKey key_of(const struct aiNodeAnim *track, uint32_t target, unsigned i, double rate) {
    if (target == CHANNEL_ROTATION) {
        Quaternion q = turn_of(track->mRotationKeys[i].mValue);
        return (ModelKey){(float)(track->mRotationKeys[i].mTime / rate), {q.x, q.y, q.z, q.w}};
    }
    struct aiVectorKey key =
        (target == CHANNEL_POSITION ? track->mPositionKeys : track->mScalingKeys)[i];
    return (ModelKey){(float)(key.mTime / rate), {key.mValue.x, key.mValue.y, key.mValue.z, 0}};
}

static bool hold_the_same(const ModelKey *a, const ModelKey *b) {
    const float *x = a->value, *y = b->value;
    return x[0] == y[0] && x[1] == y[1] && x[2] == y[2] && x[3] == y[3];
}

// From 6.0.5, Assimp gives a cubic spline's key as three at one time: its value between its
// tangents.
static bool has_tangents(const struct aiNodeAnim *track, uint32_t target, unsigned count) {
    bool has = count && count % 3 == 0;
    for (unsigned i = 0; has && i < count; i += 3) {
        has = key_of(track, target, i, 1).time == key_of(track, target, i + 2, 1).time;
    }
    return has;
}

// Exporters write a key for every frame. Of a run of equal ones, the ends are enough.
static void add_channel(Model *model, ModelChannel channel, const struct aiNodeAnim *track,
                        unsigned count, double rate) {
    channel.first_key = model->keys.count;
    unsigned stride = has_tangents(track, channel.target, count) ? 3 : 1;
    for (unsigned i = stride / 2; i < count; i += stride) {
        ModelKey key = key_of(track, channel.target, i, rate);
        const ModelKey *last = i >= stride ? &model->keys.items[model->keys.count - 1] : NULL;
        if (last && key.time < last->time) {
            continue;
        }
        if (last && channel.key_count > 1 && hold_the_same(last, &key) &&
            hold_the_same(last - 1, &key)) {
            model->keys.count--;
        }
        vec_push(model->keys, key);
        channel.key_count = model->keys.count - channel.first_key;
    }
    if (count) {
        vec_push(model->channels, channel);
    }
}

// An FBX take is named "Armature|Walk". Where two would share a name, the later gets a number.
static void name_clip(const Import *import, const char *given, char name[MODEL_NAME_SIZE]) {
    const char *bar = import->format == FORMAT_FBX ? strrchr(given, '|') : NULL;
    g_autofree char *plain = g_utf8_make_valid(bar ? bar + 1 : given, -1);
    bool is_unnamed = !*plain || g_str_has_prefix(plain, "animations[");
    const char *stem = is_unnamed ? "animation" : plain;
    g_snprintf(name, MODEL_NAME_SIZE, "%.*s", (int)text_fit(stem, MODEL_NAME_SIZE - 1), stem);
    for (int n = 2; model_clip_named(import->model, name) >= 0; n++) {
        g_snprintf(name, MODEL_NAME_SIZE, "%.*s %d", (int)text_fit(stem, MODEL_NAME_SIZE - 12),
                   stem, n);
    }
}

void import_clips(Import *import) {
    Model *model = import->model;
    for (unsigned i = 0; i < import->scene->mNumAnimations; i++) {
        const struct aiAnimation *animation = import->scene->mAnimations[i];
        double rate = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25;
        ModelClip clip = {.seconds = (float)fmax(animation->mDuration / rate, 0),
                          .first_channel = model->channels.count};
        name_clip(import, animation->mName.data, clip.name);
        for (unsigned k = 0; k < animation->mNumChannels; k++) {
            const struct aiNodeAnim *track = animation->mChannels[k];
            int node = import_node_named(import, &track->mNodeName);
            unsigned counts[] = {[CHANNEL_POSITION] = track->mNumPositionKeys,
                                 [CHANNEL_ROTATION] = track->mNumRotationKeys,
                                 [CHANNEL_SCALE] = track->mNumScalingKeys};
            for (uint32_t target = 0; node >= 0 && target < COUNT_OF(counts); target++) {
                add_channel(model, (ModelChannel){.node = (uint32_t)node, .target = target}, track,
                            counts[target], rate);
            }
        }
        if (animation->mNumMorphMeshChannels) {
            report_warning("'%s' moves shape keys, which are left out; use bones", clip.name);
        }
        clip.channel_count = model->channels.count - clip.first_channel;
        vec_push(model->clips, clip);
    }
}
