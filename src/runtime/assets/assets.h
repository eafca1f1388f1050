// The cache of images, sounds, fonts, models and shaders. They live outside the world, named by
// path.
#pragma once

#include "runtime/assets/image.h"
#include "runtime/assets/pack.h"
#include "runtime/assets/sound.h"
#include "runtime/base/file_stamp.h"
#include "runtime/base/problems.h"

#include <lathe.h>

typedef struct Font Font;
typedef struct Model Model;
typedef struct Shader Shader;
typedef struct Translation Translation;

// Empties the cache. Paths are taken from `folder` from now on.
void assets_open(const char *folder);
void assets_open_pack(const Pack *from); // The same for a pack, which must last until the next.

// Spells a path one way, so that "./a\b.png", "a//b.png" and "c/../a/b.png" are one asset.
// Interned.
const char *asset_tidy_path(const char *path);

// Tells of each asset that has been loaded.
void assets_list_loaded(void (*visit)(void *user, const char *path, LtAsset kind), void *user);

// Loads an asset if it is not loaded yet. Gives NULL, or else what is wrong, to follow its path in
// a sentence. Whoever asks reports that, so the functions below keep quiet about it afterwards.
const char *asset_prepare(const char *path, LtAsset kind);

// Where in its own file an asset's last fault lies. The line is zero if that is not known.
Place asset_fault_place(const char *path);

// Each gives NULL for no path, and with one warning for a file that cannot be used.
const Image *asset_image(const char *path);
const Sound *asset_sound(const char *path);
Font *asset_font(const char *path);
const Model *asset_model(const char *path);   // A reload keeps its address, as an image's.
const Shader *asset_shader(const char *path); // So does this.
const Translation *asset_translation(const char *path);

bool asset_is_loaded(const char *path); // Or has failed to.
const Sound *asset_sound_if_loaded(const char *path);

// For loading one asset at a time beside the game. The first gives false while it must be asked
// again, as an import runs. The last gives whether the asset was good. One that was not is left for
// its user to find so.
bool asset_begin_ahead(const char *path, LtAsset kind);
bool asset_is_decoding(void);
bool asset_finish_ahead(void);

// A file that an imported asset is made from, with its stamp when it was read.
typedef struct {
    const char *file;
    uint64_t stamp;
} AssetSource;

// A whole file, with a NUL after it. It lasts until the cache is emptied.
typedef struct AssetBytes {
    const uint8_t *bytes; // NULL if there is none.
    size_t size;
    uint64_t digest; // Of a file on the disk.
} AssetBytes;

AssetBytes asset_bytes(const char *path);        // With one warning for a file that cannot be read.
AssetBytes asset_packed_bytes(const char *path); // With none.

// For reloading. The second takes a path that the first gave, and reloads each asset that is made
// from that file. One that cannot be used stays as it was, and has a fault as from asset_prepare.
typedef void ReloadVisitor(void *user, Place place, const char *fault);
void assets_list_files(FileVisitor *visit, void *user);
void asset_reload(const char *file, ReloadVisitor *visit, void *user); // `visit` may be NULL.

// The assets that asset_reload would import for that file. True if `visit` gives true for all.
bool assets_visit_stale(const char *file,
                        bool (*visit)(const char *folder, const char *path, LtAsset kind));

bool asset_is_broken(const char *path); // Its file is there, and has failed to load.

// Files of these kinds can be read from then on.
void assets_add_pictures(void);
void assets_add_fonts(void);
void assets_add_models(void);
