#include "runtime/assets/assets.h"

#include "runtime/assets/font.h"
#include "runtime/assets/formats.h"
#include "runtime/assets/image_file.h"
#include "runtime/assets/model_file.h"
#include "runtime/assets/shader.h"
#include "runtime/base/host.h"
#include "runtime/base/log.h"
#include "runtime/base/text.h"
#include "runtime/base/text_damage.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include <stb/stb_ds.h>

typedef struct {
    LtAsset kind;
    void *data;
    const char *fault;
    void *retired;    // What `data` was before the last reload, and another thread may still use.
    const char *file; // Once it has been looked for.
    uint64_t stamp;
    enum { EXISTENCE_UNKNOWN, EXISTS, MISSING } existence;
    VEC(AssetSource) sources; // Every file that its last import looked for.
    const char *last_fault;   // Of the last load, though an older version may live on.
    int fault_line;
    AssetBytes whole; // Once a script has asked for it.
} Asset;

static const char *root = ".";
static const Pack *pack;      // In place of the files under `root`.
static VEC(uint8_t *) wholes; // Each version of each file that has been read whole.
static struct {
    char *key; // Interned.
    Asset value;
} * cache;

static void asset_free(LtAsset kind, void *data) {
    if (data && kind == LT_ASSET_IMAGE) {
        image_free(data);
    } else if (data && kind == LT_ASSET_SOUND) {
        free(((Sound *)data)->samples);
        free(data);
    } else if (data && kind == LT_ASSET_MODEL) {
        model_free(data);
    } else if (data && kind == LT_ASSET_SHADER) {
        shader_free(data);
    } else if (data) {
        font_free(data);
    }
}

void assets_open(const char *folder) {
    for (ptrdiff_t i = 0; i < shlen(cache); i++) {
        asset_free(cache[i].value.kind, cache[i].value.data);
        asset_free(cache[i].value.kind, cache[i].value.retired);
        vec_free(cache[i].value.sources);
    }
    shfree(cache);
    vec_free_with(wholes, free);
    root = text_intern(folder);
    pack = NULL;
}

void assets_open_pack(const Pack *from) {
    assets_open(".");
    pack = from;
}

const char *asset_tidy_path(const char *path) {
    char *tidy = or_die(malloc(strlen(path) + 2)), *end = tidy;
    if (*path == '/') {
        *end++ = '/';
    }
    char *start = end, *fixed = end; // No ".." takes away what lies before the second.
    for (size_t length = 0; *path; path += length + (path[length] != '\0')) {
        length = strcspn(path, "/\\");
        bool is_up = length == 2 && path[0] == '.' && path[1] == '.';
        if (is_up && end > fixed) {
            while (end > fixed && *--end != '/') {
            }
        } else if (length > 1 || (length && *path != '.')) {
            *end = '/';
            end = (char *)memcpy(end + (end > start), path, length) + length;
            fixed = is_up ? end : fixed;
        }
    }
    *end = '\0';
    const char *kept = text_intern(tidy);
    free(tidy);
    return kept;
}

static Asset *asset_at(const char *path) {
    static ptrdiff_t last; // Neighbours in a draw list mostly share their picture.
    if (last >= shlen(cache) || strcmp(cache[last].key, path) != 0) {
        last = shgeti(cache, path);
    }
    if (last < 0) {
        const char *key = asset_tidy_path(path);
        if (shgeti(cache, key) < 0) {
            shput(cache, key, (Asset){0});
        }
        last = shgeti(cache, key);
    }
    return &cache[last].value;
}

static const char *file_of(const char *path) {
    return path[0] == '/' ? asset_tidy_path(path) : lt_intern("%s/%s", root, asset_tidy_path(path));
}

static const PackEntry *packed(const char *path) {
    return pack_find(pack, PACKED_ASSET, asset_tidy_path(path));
}

static const char *measure(const char *path, size_t *size) {
    if (pack) {
        return packed(path) ? NULL : "is not in the game's pack; keep it in assets/";
    }
    OsFileInfo info = os_file_info(file_of(path));
    if (info.kind == OS_MISSING) {
        return "is missing; add the file, or correct the path and its letter case";
    }
    if (info.kind != OS_FILE) {
        return info.kind == OS_FOLDER ? "is a folder, not a file; correct the path"
                                      : "is a device or pipe, not a file; correct the path";
    }
    *size = (size_t)info.size;
    return info.size > ASSET_MAX_BYTES ? "is larger than 256 MiB; make it smaller" : NULL;
}

static const char *read_bytes(const char *path, uint8_t **bytes, size_t *size) {
    char *read = NULL;
    int error = os_read_file(file_of(path), size, &read);
    *bytes = (uint8_t *)read;
    return error ? lt_intern("cannot be read (%s); check its permissions", strerror(error)) : NULL;
}

static bool is_lfs_pointer(const char *path) {
    uint8_t *start = NULL;
    size_t size = 32;
    bool is_one = !pack && !read_bytes(path, &start, &size) && text_is_lfs_pointer(start, size);
    free(start);
    return is_one;
}

// The bytes are a file's own, or what an import has made of it.
static const char *decode(const char *path, const uint8_t *bytes, size_t size, LtAsset kind,
                          void **data) {
    const char *fault = NULL;
    Image *image = NULL;
    Sound *sound = NULL;
    if (kind == LT_ASSET_IMAGE) {
        fault = image_decode(bytes, size, &image);
        *data = image;
    } else if (kind == LT_ASSET_SOUND) {
        fault = sound_decode(bytes, size, &sound);
        *data = sound;
    } else {
        *data = kind == LT_ASSET_MODEL    ? (void *)model_file_read(bytes, size)
                : kind == LT_ASSET_SHADER ? (void *)shader_read(bytes, size, asset_tidy_path(path))
                                          : font_create(bytes, size);
        return *data ? NULL : "is not in a form that this game can read; export the game again";
    }
    const char *foreign = fault ? format_fault(bytes, size, kind) : NULL;
    return foreign ? foreign : fault;
}

static AssetSource *source_of(const Asset *asset, const char *file) {
    return vec_find(asset->sources, source, source->file == file);
}

static void note_source(void *user, const char *file, uint64_t stamp) {
    Asset *asset = user;
    AssetSource *known = source_of(asset, file);
    if (known) {
        known->stamp = stamp;
    } else {
        vec_push(asset->sources, (AssetSource){file, stamp});
    }
}

// Whether another import would give what the last one gave. Importing is too slow to try and see.
static bool is_current(const Asset *asset) {
    bool same = asset->sources.count > 0;
    VEC_EACH (asset->sources, source) {
        same = same && file_stamp(source->file) == source->stamp;
    }
    return same;
}

static const char *load(Asset *asset, const char *path, void **data) {
    size_t size = 0;
    asset->file = file_of(path);
    asset->stamp = file_stamp(asset->file);
    asset->sources.count = 0;
    asset->fault_line = 0;
    const char *fault = measure(path, &size);
    if (fault || (size < 1024 && is_lfs_pointer(path))) { // Git keeps them smaller than that.
        return asset->last_fault = fault ? fault : DAMAGE_LFS_POINTER;
    }
    Imported made = {0};
    if (!pack && host->import) {
        made = host->import(root, asset_tidy_path(path), asset->kind, note_source, asset);
        asset->fault_line = made.line;
    }
    fault = made.fault || made.bytes || pack ? made.fault : read_bytes(path, &made.bytes, &size);
    if (!fault) {
        fault = pack ? decode(path, packed(path)->bytes, packed(path)->size, asset->kind, data)
                     : decode(path, made.bytes, made.size ? made.size : size, asset->kind, data);
    }
    free(made.bytes);
    lt_log(LT_LOG_DEBUG, "%s %s", fault ? "could not load" : "loaded", path);
    return asset->last_fault = fault;
}

const char *asset_prepare(const char *path, LtAsset kind) {
    static const char *const other_kind[] = {
        [LT_ASSET_IMAGE] = "is a picture, which cannot be used here; correct the path",
        [LT_ASSET_SOUND] = "is a sound, which cannot be used here; correct the path",
        [LT_ASSET_FONT] = "is a font, which cannot be used here; correct the path",
        [LT_ASSET_MODEL] = "is a model, which cannot be used here; correct the path",
        [LT_ASSET_SHADER] = "is a shader, which cannot be used here; correct the path",
    };
    Asset *asset = asset_at(path);
    if (!asset->data && !(asset->kind == kind && is_current(asset))) {
        asset->kind = kind;
        asset->fault = load(asset, path, &asset->data);
    }
    return asset->kind == kind ? asset->fault : other_kind[asset->kind];
}

static Place fault_place(const Asset *asset) {
    return (Place){asset->file, asset->fault_line, 1};
}

Place asset_fault_place(const char *path) {
    Place place = fault_place(asset_at(path));
    place.file = place.file ? asset_tidy_path(place.file) : NULL;
    return place;
}

// For a path that comes from code. One that a scene names has been loaded with it.
static const char *check_shipped(const char *path) {
    return asset_at(path)->data || !host->check_shipped || !file_stamp(file_of(path))
               ? NULL
               : host->check_shipped(asset_tidy_path(path));
}

static bool may_load(const char *path) {
    const char *fault = check_shipped(path);
    if (fault) {
        log_error_once("'%s' %s", path, fault);
    }
    return !fault;
}

static void *asset_get(const char *path, LtAsset kind) {
    if (!path || !*path) {
        return NULL;
    }
    const Asset *asset = asset_at(path);
    if (asset->kind != kind) {
        if (!may_load(path)) {
            return NULL;
        }
        const char *fault = asset_prepare(path, kind);
        Place place = asset_fault_place(path);
        if (fault) {
            place.line ? log_warn_once("%s:%d: the file %s", place.file, place.line, fault)
                       : log_warn_once("'%s' %s", path, fault);
            return NULL;
        }
    }
    return asset->data;
}

const Image *asset_image(const char *path) {
    return asset_get(path, LT_ASSET_IMAGE);
}

const Sound *asset_sound(const char *path) {
    return asset_get(path, LT_ASSET_SOUND);
}

Font *asset_font(const char *path) {
    return asset_get(path, LT_ASSET_FONT);
}

const Model *asset_model(const char *path) {
    return asset_get(path, LT_ASSET_MODEL);
}

const Shader *asset_shader(const char *path) {
    return asset_get(path, LT_ASSET_SHADER);
}

bool lt_asset_exists(const char *path) {
    if (!path || !*path) {
        return false;
    }
    Asset *asset = asset_at(path);
    if (asset->kind) {
        return asset->data != NULL;
    }
    if (asset->existence == EXISTENCE_UNKNOWN) {
        bool found = pack ? packed(path) != NULL : os_file_info(file_of(path)).kind == OS_FILE;
        asset->file = file_of(path);
        asset->stamp = file_stamp(asset->file);
        asset->existence = found ? EXISTS : MISSING;
        if (found && !may_load(path)) {
            asset->existence = EXISTENCE_UNKNOWN; // A reload may come to name it.
        }
    }
    return asset->existence == EXISTS;
}

// A file that is packed as it is has one entry.
AssetBytes asset_packed_bytes(const char *path) {
    const PackEntry *entry = pack ? pack_find(pack, PACKED_FILE, asset_tidy_path(path)) : NULL;
    entry = entry || !pack ? entry : packed(path);
    return entry ? (AssetBytes){entry->bytes, entry->size, 0} : (AssetBytes){0};
}

AssetBytes asset_bytes(const char *path) {
    Asset *asset = asset_at(path);
    if (asset->whole.bytes || !may_load(path)) {
        return asset->whole;
    }
    asset->stamp = asset->file ? asset->stamp : file_stamp(file_of(path));
    asset->file = file_of(path);
    uint8_t *bytes = NULL;
    size_t size = 0;
    const char *fault = measure(path, &size);
    fault = fault || pack ? fault : read_bytes(path, &bytes, &size);
    if (bytes) {
        vec_push(wholes, bytes);
    }
    asset->whole = bytes ? (AssetBytes){bytes, size, stbds_hash_bytes(bytes, size, 0) >> 12}
                         : asset_packed_bytes(path);
    if (fault) {
        log_warn_once("'%s' %s", path, fault);
    }
    return asset->whole;
}

const void *lt_asset_read(const char *path, size_t *size) {
    AssetBytes file = !path || !*path    ? (AssetBytes){0}
                      : host->read_asset ? host->read_asset(asset_tidy_path(path))
                                         : asset_bytes(path);
    if (size) {
        *size = file.size;
    }
    return file.bytes;
}

LtVec2 lt_image_size(const char *path) {
    const Image *image = asset_image(path);
    return image ? (LtVec2){image->width, image->height} : (LtVec2){0};
}

bool asset_is_broken(const char *path) {
    const Asset *asset = asset_at(path);
    return !asset->data && asset->stamp;
}

void assets_list_loaded(void (*visit)(void *user, const char *path, LtAsset kind), void *user) {
    for (ptrdiff_t i = 0; i < shlen(cache); i++) {
        if (cache[i].value.data) {
            visit(user, cache[i].key, cache[i].value.kind);
        }
    }
}

// `visit` may reload, which changes an asset's sources.
void assets_list_files(FileVisitor *visit, void *user) {
    for (ptrdiff_t i = 0; i < shlen(cache); i++) {
        const Asset *asset = &cache[i].value;
        if (asset->file && !asset->sources.count) {
            visit(user, asset->file, asset->stamp);
        }
        for (uint32_t k = 0; k < asset->sources.count; k++) {
            visit(user, asset->sources.items[k].file, asset->sources.items[k].stamp);
        }
    }
}

// No image goes, as a draw list may still point at it.
static void replace_model(Model *old, Model *fresh) {
    for (uint32_t i = 0; i < old->images.count; i++) {
        if (i < fresh->images.count) {
            image_replace(old->images.items[i], fresh->images.items[i]);
            fresh->images.items[i] = old->images.items[i];
        } else {
            vec_push(fresh->images, old->images.items[i]);
        }
    }
    old->images.count = 0;
    Model before = *old;
    *old = *fresh;
    old->id = before.id;
    old->revision = before.revision + 1;
    *fresh = before;
    model_free(fresh);
}

static void replace(Asset *asset, void *data) {
    if (asset->kind == LT_ASSET_IMAGE && asset->data) {
        image_replace(asset->data, data);
        return;
    }
    if (asset->kind == LT_ASSET_MODEL && asset->data) {
        replace_model(asset->data, data);
        return;
    }
    if (asset->kind == LT_ASSET_SHADER && asset->data) {
        shader_replace(asset->data, data);
        return;
    }
    asset_free(asset->kind, asset->retired);
    asset->retired = asset->data;
    asset->data = data;
    asset->fault = NULL;
}

static bool is_made_from(const Asset *asset, const char *file) {
    return asset->file == file || source_of(asset, file);
}

bool assets_visit_stale(const char *file,
                        bool (*visit)(const char *folder, const char *path, LtAsset kind)) {
    bool all = true;
    for (ptrdiff_t i = 0; i < shlen(cache); i++) {
        const Asset *asset = &cache[i].value;
        if (asset->kind && is_made_from(asset, file) && !is_current(asset)) {
            all &= visit(root, cache[i].key, asset->kind);
        }
    }
    return all;
}

void asset_reload(const char *file, ReloadVisitor *visit, void *user) {
    for (ptrdiff_t i = 0; i < shlen(cache); i++) {
        Asset *asset = &cache[i].value;
        if (!is_made_from(asset, file)) {
            continue;
        }
        void *data = NULL;
        asset->existence = EXISTENCE_UNKNOWN;
        asset->whole = (AssetBytes){0};
        asset->stamp = asset->kind ? asset->stamp : file_stamp(asset->file);
        if (asset->kind && !is_current(asset)) { // A model's files are often saved together.
            const char *fault = load(asset, cache[i].key, &data);
            asset->fault = asset->data ? NULL : fault;
        }
        if (data) {
            replace(asset, data);
        }
        if (visit) {
            visit(user, fault_place(asset), asset->last_fault);
        }
    }
}
