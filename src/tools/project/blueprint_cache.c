// A file holds the key, the sources, the blueprint as a pack spells it, its places, and then a
// fingerprint of all that.
#include "tools/project/blueprint_cache.h"

#include "runtime/base/file_stamp.h"
#include "runtime/base/fingerprint.h"
#include "runtime/base/log.h"
#include "runtime/game/packed.h"
#include "runtime/types/type.h"
#include "tools/project/files.h"
#include "tools/project/listing.h"
#include "tools/project/unsaved.h"
#include "tools/syntax/arena.h"

#include <glib/gstdio.h>
#include <stdlib.h>

enum { MEMORY_PER_BYTE = 16, UNUSED_SECONDS = 30 * 24 * 60 * 60 };

uint64_t blueprint_cache_digest(GBytes *text) {
    size_t size = 0;
    const void *bytes = g_bytes_get_data(text, &size);
    return fingerprint(size, bytes, size);
}

static uint64_t add_text(uint64_t key, const char *text) {
    size_t size = text ? strlen(text) + 1 : 0;
    return fingerprint(fingerprint_word(key, size), text, size);
}

static uint64_t add_field(uint64_t key, const Field *field) {
    const LtField *info = field->info;
    const char *texts[] = {info->name, info->was, info->node_in, info->node_kind,
                           field->owner->c_name};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        key = add_text(key, texts[i]);
    }
    for (size_t i = 0; i < COUNT_OF(info->choices); i++) {
        key = info->choices[i] ? add_text(key + i, info->choices[i]) : key;
    }
    const double numbers[] = {info->min,      info->max,   info->required,   info->asset,
                              info->optional, info->scene, info->translated, info->type_,
                              info->offset_,  info->size_, info->capacity_,  info->count_offset_};
    return FINGERPRINT(key, numbers);
}

uint64_t blueprint_cache_key(const Project *project, const char *path, uint64_t names) {
    uint64_t key = fingerprint_word(file_stamp("/proc/self/exe"), names);
    const char *texts[] = {path, project->folder, project->root_kind, project->component_kind};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        key = add_text(key, texts[i]);
    }
    VEC_EACH (types_current()->ordered, each) {
        const Type *type = *each;
        key = add_text(add_text(key + type->is_script, type->c_name), type->list);
        key = add_text(key, type->base ? type->base->c_name : NULL);
        for (uint32_t i = 0; !type->built_in && i < type->fields.count; i++) {
            key = add_field(key, &type->fields.items[i]);
        }
    }
    return key;
}

static char *file_for(const Project *project, const char *path) {
    g_autofree char *name = g_strdup_printf("blueprints/%016" G_GINT64_MODIFIER "x",
                                            add_text(0, listing_absolute(path)));
    return files_private(project->folder, name);
}

// Those of scenes that are gone would otherwise stay for good.
static void drop_unused(const char *kept) {
    g_autofree char *folder = g_path_get_dirname(kept);
    g_autoptr(GPtrArray) files = files_under(folder);
    for (guint i = 0; i < files->len; i++) {
        GStatBuf info;
        if (g_stat(files->pdata[i], &info) == 0 &&
            MAX(info.st_mtime, info.st_atime) < time(NULL) - UNUSED_SECONDS) {
            g_unlink(files->pdata[i]);
        }
    }
}

static void carry_sources(Stream *stream, uint64_t key, Sources *sources) {
    uint64_t own = key;
    STREAM_PLAIN(stream, own);
    stream_expect(stream, own == key);
    STREAM_EACH (stream, *sources, source) {
        stream_text(stream, &source->path);
        stream_expect(stream, source->path != NULL);
        STREAM_PLAIN(stream, source->digest);
    }
}

// As what it adds to the last one, which is mostly in the same file and a line or so before.
static void carry_place(Stream *stream, Place *place, Place *last) {
    bool is_elsewhere = place->file != last->file;
    uint32_t lines = (uint32_t)place->line - (uint32_t)last->line;
    if (STREAM_NUMBER(stream, is_elsewhere, 1)) {
        last->file = place->file;
        stream_text(stream, &last->file);
    }
    STREAM_NUMBER(stream, lines, UINT32_MAX);
    STREAM_NUMBER(stream, place->column, INT32_MAX);
    *place = *last = (Place){last->file, (int)((uint32_t)last->line + lines), place->column};
}

static void carry_blueprint(Stream *stream, Blueprint *blueprint) {
    Place last = {0};
    stream_text(stream, &blueprint->file);
    stream_expect(stream, blueprint->file != NULL);
    packed_blueprint(stream, blueprint);
    stream_share_texts(stream, true);
    VEC_EACH (blueprint->nodes, node) {
        carry_place(stream, &node->place, &last);
        VEC_EACH (node->settings, setting) {
            carry_place(stream, &setting->place, &last);
        }
    }
    stream_share_texts(stream, false);
}

static bool is_as_it_was(Source *source) {
    source->stamp = unsaved_stamp(source->path); // Before reading, lest a save slip in between.
    g_autoptr(GBytes) text = unsaved_bytes(source->path);
    text = text ? text : files_read(source->path, SYNTAX_MAX_BYTES);
    return text && blueprint_cache_digest(text) == source->digest;
}

Blueprint *blueprint_cache_read(const Project *project, const char *path, uint64_t key,
                                Sources *sources) {
    g_autofree char *file = file_for(project, path);
    g_autoptr(GBytes) all = files_map(file);
    size_t size = 0;
    const uint8_t *bytes = all ? g_bytes_get_data(all, &size) : NULL;
    uint64_t sum = 0;
    if (size < sizeof sum) {
        return NULL;
    }
    size -= sizeof sum;
    memcpy(&sum, bytes + size, sizeof sum);
    Stream stream = stream_reading(bytes, size);
    SCOPED_VEC Sources found = {0};
    carry_sources(&stream, key, &found);
    if (stream.has_failed) {
        return NULL;
    }
    arena_expect_allocations(size * MEMORY_PER_BYTE);
    if (vec_find(found, source, !is_as_it_was(source)) || fingerprint(0, bytes, size) != sum) {
        return NULL;
    }
    Blueprint *blueprint = or_die(calloc(1, sizeof *blueprint));
    carry_blueprint(&stream, blueprint);
    if (stream.has_failed) {
        blueprint_free(blueprint);
        return NULL;
    }
    vec_push_all(*sources, found);
    return blueprint;
}

void blueprint_cache_write(const Project *project, const char *path, uint64_t key, Sources *sources,
                           Blueprint *blueprint) {
    Stream stream = {0};
    carry_sources(&stream, key, sources);
    carry_blueprint(&stream, blueprint);
    uint64_t sum = fingerprint(0, stream.written.items, stream.written.count);
    STREAM_PLAIN(&stream, sum);
    g_autofree char *file = file_for(project, path);
    g_autoptr(GBytes) all = g_bytes_new_take(stream.written.items, stream.written.count);
    files_write(file, all, NULL);
    drop_unused(file);
}
