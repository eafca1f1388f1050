// The tree of nodes, and the animations that move it.
#include "tools/import/model/assimp.h"

#include <assimp/cimport.h>
#include <string.h>

Matrix assimp_matrix(const struct aiMatrix4x4 *m) {
    return (Matrix){{{m->a1, m->b1, m->c1, 0},
                     {m->a2, m->b2, m->c2, 0},
                     {m->a3, m->b3, m->c3, 0},
                     {m->a4, m->b4, m->c4, 1}}};
}

static ModelTransform place_of(const struct aiMatrix4x4 *matrix) {
    struct aiVector3D scale, position;
    struct aiQuaternion rotation;
    aiDecomposeMatrix(matrix, &scale, &rotation, &position);
    return (ModelTransform){{position.x, position.y, position.z},
                            {rotation.x, rotation.y, rotation.z, rotation.w},
                            {scale.x, scale.y, scale.z}};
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

static void add_node(Assimp *assimp, const struct aiNode *node, int32_t parent,
                     const struct aiMatrix4x4 *matrix) {
    import_add_node(assimp->import, parent, place_of(matrix));
    vec_push(assimp->origins, node);
    if (assimp_node_named(assimp, &node->mName) < 0) {
        g_hash_table_insert(assimp->nodes_by_name, (char *)node->mName.data,
                            GUINT_TO_POINTER(assimp->origins.count));
    }
}

void assimp_add_nodes(Assimp *assimp) {
    const struct aiNode *root = assimp->scene->mRootNode;
    // An FBX file's root has no transform of its own, though some versions of Assimp give it one.
    struct aiMatrix4x4 top =
        assimp->is_fbx ? fbx_to_metres_y_up(assimp->scene) : root->mTransformation;
    add_node(assimp, root, -1, &top);
    for (uint32_t i = 0; i < assimp->origins.count; i++) {
        const struct aiNode *node = assimp->origins.items[i];
        for (unsigned k = 0; k < node->mNumChildren; k++) {
            add_node(assimp, node->mChildren[k], (int32_t)i, &node->mChildren[k]->mTransformation);
        }
    }
}

int assimp_node_named(const Assimp *assimp, const struct aiString *name) {
    return GPOINTER_TO_INT(g_hash_table_lookup(assimp->nodes_by_name, name->data)) - 1;
}

static ModelKey key_of(const struct aiNodeAnim *track, uint32_t target, unsigned i, double rate) {
    if (target == CHANNEL_ROTATION) {
        struct aiQuaternion q = track->mRotationKeys[i].mValue;
        return (ModelKey){(float)(track->mRotationKeys[i].mTime / rate), {q.x, q.y, q.z, q.w}};
    }
    struct aiVectorKey key =
        (target == CHANNEL_POSITION ? track->mPositionKeys : track->mScalingKeys)[i];
    return (ModelKey){(float)(key.mTime / rate), {key.mValue.x, key.mValue.y, key.mValue.z, 0}};
}

static void add_track(const Assimp *assimp, const struct aiNodeAnim *track, double rate) {
    int node = assimp_node_named(assimp, &track->mNodeName);
    const unsigned counts[] = {[CHANNEL_POSITION] = track->mNumPositionKeys,
                               [CHANNEL_ROTATION] = track->mNumRotationKeys,
                               [CHANNEL_SCALE] = track->mNumScalingKeys};
    for (uint32_t target = 0; node >= 0 && target < COUNT_OF(counts); target++) {
        g_autofree ModelKey *keys = g_new(ModelKey, counts[target]);
        for (unsigned i = 0; i < counts[target]; i++) {
            keys[i] = key_of(track, target, i, rate);
        }
        import_add_channel(assimp->import,
                           (ModelChannel){(uint32_t)node, target, .key_count = counts[target]},
                           keys);
    }
}

void assimp_add_clips(const Assimp *assimp) {
    for (unsigned i = 0; i < assimp->scene->mNumAnimations; i++) {
        const struct aiAnimation *animation = assimp->scene->mAnimations[i];
        double rate = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25;
        const char *bar = strrchr(animation->mName.data, '|'); // An FBX take is "Armature|Walk".
        const char *name = bar ? bar + 1 : animation->mName.data;
        import_add_clip(assimp->import, name, (float)(animation->mDuration / rate));
        for (unsigned k = 0; k < animation->mNumChannels; k++) {
            add_track(assimp, animation->mChannels[k], rate);
        }
        if (animation->mNumMorphMeshChannels) {
            report_warning("'%s' moves shape keys, which are left out; export it as glTF", name);
        }
    }
}
