#include "runtime/assets/assets.h"

#include "runtime/assets/font.h"
#include "runtime/assets/formats.h"
#include "runtime/assets/image_file.h"
#include "runtime/assets/model_file.h"
#include "runtime/assets/shader.h"
#include "runtime/assets/translation.h"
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

// Those that the game has a use for.
static struct {
    __typeof__(image_decode) *image;
    __typeof__(model_file_read) *model;
    __typeof__(font_create) *font;
} OPTIONAL_LINK readers;

void assets_add_pictures(void) {
    readers.image = image_decode;
}

void assets_add_fonts(void) {
    readers.font = font_create;
}

void assets_add_models(void) {
    readers.model = model_file_read;
}

static void asset_free(LtAsset kind, void *data) {
    if (data && kind == LT_ASSET_IMAGE) {
        image_free(data);
    } else if (data && kind == LT_ASSET_SOUND) {
        sound_free(data);
    } else if (data && kind == LT_ASSET_TRANSLATION_) {
        translation_free(data);
    } else if (data && kind == LT_ASSET_MODEL) {
        model_free(data);
    } else if (data && kind == LT_ASSET_SHADER) {
        shader_free(data);
    } else if (data) {
        font_free(data);
    }
}

void assets_open(const char *folder) {
    asset_finish_ahead();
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

static const char *read_file(const char *file, uint8_t **bytes, size_t *size) {
    char *read = NULL;
    int error = os_read_file(file, size, &read);
    *bytes = (uint8_t *)read;
    return error ? lt_intern("cannot be read (%s); check its permissions", strerror(error)) : NULL;
}

static bool is_lfs_pointer(const char *path) {
    uint8_t *start = NULL;
    size_t size = 32;
    bool is_one =
        !pack && !read_file(file_of(path), &start, &size) && text_is_lfs_pointer(start, size);
    free(start);
    return is_one;
}

// Turning a file's bytes into an asset, which any thread may do.
typedef struct {
    const char *path, *file; // Interned.
    LtAsset kind;
    const uint8_t *bytes; // The pack's or an import's. NULL while they are only in the file.
    size_t size;
    bool owns_bytes;
    const char *fault;
    void *data;
} Decoding;

// A long sound keeps to its bytes, wherever they are.
static void decode_sound(Decoding *job) {
    Sound *sound = NULL;
    job->fault =
        sound_open((SoundSource){job->bytes, job->size, job->file, job->owns_bytes}, &sound);
    job->data = sound;
    job->owns_bytes &= !sound;
}

static void decode_bytes(Decoding *job) {
    Image *image = NULL;
    if ((job->kind == LT_ASSET_IMAGE && !readers.image) ||
        (job->kind == LT_ASSET_MODEL && !readers.model) ||
        (job->kind == LT_ASSET_FONT && !readers.font)) {
        job->fault = "is another kind of file; correct the path";
        return;
    }
    if (job->kind == LT_ASSET_IMAGE) {
        job->fault = readers.image(job->bytes, job->size, &image);
        job->data = image;
        return;
    }
    job->data = job->kind == LT_ASSET_MODEL ? (void *)readers.model(job->bytes, job->size)
                : job->kind == LT_ASSET_SHADER
                    ? (void *)shader_read(job->bytes, job->size, job->path)
                : job->kind == LT_ASSET_FONT ? (void *)readers.font(job->bytes, job->size)
                                             : translation_read(job->bytes, job->size);
    job->fault =
        job->data ? NULL : "is not in a form that this game can read; export the game again";
}

static void decode(void *user) {
    Decoding *job = user;
    if (job->kind == LT_ASSET_SOUND) {
        decode_sound(job);
    }
    uint8_t *read = NULL;
    const char *unread = job->bytes || job->data ? NULL : read_file(job->file, &read, &job->size);
    job->bytes = read ? read : job->bytes;
    job->owns_bytes |= read != NULL;
    if (job->kind != LT_ASSET_SOUND && !unread) {
        decode_bytes(job);
    }
    bool may_be_foreign = job->fault && !unread && job->kind <= LT_ASSET_SOUND;
    const char *foreign = may_be_foreign ? format_fault(job->bytes, job->size, job->kind) : NULL;
    job->fault = unread ? unread : foreign ? foreign : job->fault;
    free(job->owns_bytes ? (void *)job->bytes : NULL);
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

// Finds its bytes, and imports it if need be. The job has a fault if that is as far as it gets.
static Decoding fetch(Asset *asset, const char *path, LtAsset kind) {
    Decoding job = {asset_tidy_path(path), file_of(path), .kind = kind};
    asset->file = job.file;
    asset->stamp = file_stamp(asset->file);
    asset->sources.count = 0;
    asset->fault_line = 0;
    job.fault = measure(path, &job.size);
    if (!job.fault && job.size < 1024 &&
        is_lfs_pointer(path)) { // Git keeps them smaller than that.
        job.fault = DAMAGE_LFS_POINTER;
    }
    if (!job.fault && pack) {
        job.bytes = packed(path)->bytes;
        job.size = packed(path)->size;
    } else if (!job.fault && host->import) {
        Imported made = host->import(root, job.path, kind, note_source, asset);
        asset->fault_line = made.line;
        job.fault = made.fault;
        job.bytes = made.bytes;
        job.size = made.bytes ? made.size : job.size;
        job.owns_bytes = made.bytes != NULL;
    }
    return job;
}

static const char *load(Asset *asset, const char *path, void **data) {
    Decoding job = fetch(asset, path, asset->kind);
    job.fault ? free((void *)job.bytes) : decode(&job);
    *data = job.data;
    if (!job.fault) {
        lt_log(LT_LOG_DEBUG, "loaded %s", path);
    }
    return asset->last_fault = job.fault;
}

// The one that is being loaded ahead.
static struct {
    Decoding job;
    OsThread *thread;
    _Atomic bool is_done;
} ahead;

static void decode_ahead(void *job) {
    decode(job);
    ahead.is_done = true;
}

bool asset_begin_ahead(const char *path, LtAsset kind) {
    if (!pack && host->begin_import && !host->begin_import(root, asset_tidy_path(path), kind)) {
        return false;
    }
    Decoding job = fetch(asset_at(path), path, kind);
    if (job.fault) {
        free((void *)job.bytes);
        asset_at(path)->sources.count = 0;
        return true;
    }
    ahead.job = job;
    ahead.is_done = false;
    // FreeType is for one thread alone.
    ahead.thread = kind == LT_ASSET_FONT ? NULL : os_start_thread(decode_ahead, &ahead.job);
    if (!ahead.thread) {
        decode_ahead(&ahead.job);
    }
    return true;
}

bool asset_is_decoding(void) {
    return ahead.job.path && !ahead.is_done;
}

bool asset_finish_ahead(void) {
    if (ahead.thread) {
        os_join_thread(ahead.thread);
    }
    Decoding job = ahead.job;
    ahead.thread = NULL;
    ahead.job = (Decoding){0};
    Asset *asset = job.path ? asset_at(job.path) : NULL;
    if (asset && job.data) {
        asset->kind = job.kind;
        asset->data = job.data;
        lt_log(LT_LOG_DEBUG, "loaded %s ahead", job.path);
    } else if (asset) {
        asset->sources.count = 0;
    }
    return job.data != NULL;
}

bool asset_is_loaded(const char *path) {
    return asset_at(path)->kind != LT_ASSET_NONE;
}

const Sound *asset_sound_if_loaded(const char *path) {
    return path && asset_at(path)->kind == LT_ASSET_SOUND ? asset_at(path)->data : NULL;
}

const char *asset_prepare(const char *path, LtAsset kind) {
    static const char *const other_kind[] = {
        [LT_ASSET_IMAGE] = "is a picture, which cannot be used here; correct the path",
        [LT_ASSET_SOUND] = "is a sound, which cannot be used here; correct the path",
        [LT_ASSET_FONT] = "is a font, which cannot be used here; correct the path",
        [LT_ASSET_MODEL] = "is a model, which cannot be used here; correct the path",
        [LT_ASSET_SHADER] = "is a shader, which cannot be used here; correct the path",
        [LT_ASSET_TRANSLATION_] = "is a translation, which cannot be used here; correct the path",
    };
    if (ahead.job.path && ahead.job.path == asset_tidy_path(path)) {
        asset_finish_ahead();
    }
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

const Translation *asset_translation(const char *path) {
    return asset_get(path, LT_ASSET_TRANSLATION_);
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
    fault = fault || pack ? fault : read_file(file_of(path), &bytes, &size);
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
    asset_finish_ahead();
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
