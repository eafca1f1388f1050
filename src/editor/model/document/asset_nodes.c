#include "editor/model/document/asset_nodes.h"

#include "editor/model/document/choices.h"
#include "editor/model/document/timeline_keys.h"
#include "runtime/base/text.h"
#include "tools/project/listing.h"

#include <math.h>
#include <string.h>

static Value text_value(const char *text) {
    return (Value){VALUE_TEXT, .text = text_intern(text)};
}

// After its file, if the scene's syntax names nodes at all.
static bool name_after(OpenScene *scene, uint32_t node, const char *path, Problems *problems) {
    if (open_scene_document(scene)->syntax->language != LANGUAGE_XML) {
        return true;
    }
    g_autofree char *stem = g_strdup(listing_name(path));
    stem[0] = g_ascii_toupper(stem[0]);
    return open_scene_rename(
        scene, node, open_scene_unused_name(scene, open_scene_parent(scene, node), stem, NULL),
        problems);
}

bool asset_node_add(OpenScene *scene, const Project *project, const PreviewFrame *frame,
                    uint32_t parent, const char *path, LtVec3 at, Problems *problems) {
    static const struct {
        LtAsset asset; // None stands for a map.
        const char *kind, *kind_3d, *field;
    } ways[] = {{LT_ASSET_IMAGE, "Sprite", "Billboard", "texture"},
                {LT_ASSET_MODEL, "Mesh", "Mesh", "model"},
                {LT_ASSET_SOUND, "SoundSource", "SoundSource", "sound"},
                {LT_ASSET_NONE, "TileMap", "TileMap", "map"}};
    g_autofree char *file = project_path(project, path);
    if (syntax_language_of(path, &(Language){0}) && listing_is_among_components(project, file)) {
        Choice choice = {listing_name(path), .kind = type_by_name("Node"), .is_component = true};
        return choice_add(&choice, scene, parent, frame, at, problems) != NO_NODE;
    }
    size_t way = 0;
    while (way < COUNT_OF(ways) && !listing_is_asset(path, ways[way].asset)) {
        way++;
    }
    if (way == COUNT_OF(ways)) {
        problems_error(problems, (Place){0},
                       "no node shows %s; drop a picture, a model, a map, a sound or a component",
                       path);
        return false;
    }
    const Type *kind = type_by_name(isnan(at.z) ? ways[way].kind : ways[way].kind_3d);
    open_scene_begin(scene, lt_intern("Add %s", kind->name));
    uint32_t node =
        ways[way].asset
            ? choice_add(&(Choice){kind->name, .kind = kind}, scene, parent, frame, at, problems)
            : open_scene_add(scene, 0, kind, NULL, lt_vec2(NAN, NAN), problems);
    bool ok = node != NO_NODE &&
              timeline_set(scene, node, ways[way].field, text_value(path), problems) &&
              name_after(scene, node, path, problems);
    if (ok && !ways[way].asset && open_scene_count(scene) > 2 &&
        open_scene_document(scene)->syntax->language == LANGUAGE_XML) {
        ok = open_scene_move(scene, 0, 1, problems); // Behind all the rest.
    }
    open_scene_end(scene, ok);
    return ok;
}

uint32_t asset_node_parent(const OpenScene *scene) {
    uint32_t node = open_scene_last_selected(scene, 0);
    bool shows_file = open_scene_node_is(scene, node, "LtTileMap") ||
                      vec_find(open_scene_kind(scene, node)->fields, field,
                               field->owner->built_in && field->info->asset);
    return shows_file ? 0 : node;
}

uint32_t sprite_sheet_node(const OpenScene *scene, const char *texture) {
    uint32_t node = open_scene_last_selected(scene, NO_NODE);
    return node != NO_NODE && open_scene_node_is(scene, node, "LtAnimatedSprite") &&
                   g_strcmp0(timeline_get(scene, node, "texture").text, texture) == 0
               ? node
               : NO_NODE;
}

// The clip of that name, or for NULL the first after `after`; or NO_NODE.
static uint32_t find_clip(const OpenScene *scene, uint32_t sprite, const char *name,
                          uint32_t after) {
    uint32_t end = sprite + document_count(open_scene_node(scene, sprite));
    for (uint32_t node = after + 1; node < end; node++) {
        if (open_scene_parent(scene, node) == sprite && open_scene_node_is(scene, node, "LtClip") &&
            (!name || g_str_equal(open_scene_name(scene, node), name))) {
            return node;
        }
    }
    return NO_NODE;
}

static SheetClip read_clip(const OpenScene *scene, uint32_t node) {
    SCOPED_VALUE frames = timeline_get(scene, node, "frames");
    SCOPED_VALUE times = timeline_get(scene, node, "times");
    SheetClip clip = {text_intern(open_scene_name(scene, node)),
                      .rate = times.count ? roundf(10 / (float)times.items[0].number) / 10 : 10,
                      .once = timeline_get(scene, node, "once").boolean};
    for (uint32_t i = 0; i < frames.count; i++) {
        vec_push(clip.frames, (int)frames.items[i].integer);
    }
    return clip;
}

void sprite_sheet_read(SpriteSheet *sheet, const OpenScene *scene, uint32_t node) {
    Value size = timeline_get(scene, node, "frame_size");
    sheet->frame_size = size.parts[0] > 0 && size.parts[1] > 0
                            ? lt_vec2(size.parts[0], size.parts[1])
                            : sheet->frame_size;
    for (uint32_t clip = node; (clip = find_clip(scene, node, NULL, clip)) != NO_NODE;) {
        vec_push(sheet->clips, read_clip(scene, clip));
    }
}

// Times that were given frame by frame stay, unless the rate has been changed.
static bool write_clip(OpenScene *scene, uint32_t sprite, const SheetClip *clip,
                       Problems *problems) {
    uint32_t node = find_clip(scene, sprite, clip->name, sprite);
    if (node == NO_NODE) {
        node = open_scene_add(scene, sprite, type_by_name("LtClip"), NULL, lt_vec2(NAN, NAN),
                              problems);
    }
    if (node == NO_NODE || !open_scene_rename(scene, node, clip->name, problems)) {
        return false;
    }
    SheetClip old = read_clip(scene, node);
    vec_free(old.frames);
    SCOPED_VEC VEC(Value) frames = {0};
    VEC_EACH (clip->frames, frame) {
        vec_push(frames, (Value){VALUE_INTEGER, .integer = *frame});
    }
    Value time = {VALUE_NUMBER, .number = round(10000.0 / clip->rate) / 10000};
    return timeline_set(scene, node, "frames",
                        (Value){VALUE_LIST, frames.count, .items = frames.items}, problems) &&
           (old.rate == clip->rate ||
            timeline_set(scene, node, "times", (Value){VALUE_LIST, 1, .items = &time}, problems)) &&
           (old.once == clip->once ||
            timeline_set(scene, node, "once", (Value){VALUE_BOOL, .boolean = clip->once},
                         problems));
}

static bool has_clip(const SpriteSheet *sheet, const char *name) {
    return name &&
           vec_find(sheet->clips, clip, clip->frames.count && g_str_equal(clip->name, name));
}

static bool write_clips(const SpriteSheet *sheet, OpenScene *scene, uint32_t node,
                        Problems *problems) {
    SCOPED_VEC Numbers gone = {0};
    for (uint32_t clip = node; (clip = find_clip(scene, node, NULL, clip)) != NO_NODE;) {
        if (!has_clip(sheet, open_scene_name(scene, clip))) {
            vec_push(gone, clip);
        }
    }
    open_scene_select(scene, gone.items, gone.count);
    bool ok = !gone.count || open_scene_delete(scene, problems);
    VEC_EACH (sheet->clips, clip) {
        ok = ok && (!clip->frames.count || write_clip(scene, node, clip, problems));
    }
    const SheetClip *first = vec_find(sheet->clips, clip, clip->frames.count);
    const char *playing = timeline_get(scene, node, "clip").text;
    return ok &&
           (has_clip(sheet, playing) || (!first && !*playing) ||
            timeline_set(scene, node, "clip", text_value(first ? first->name : ""), problems));
}

bool sprite_sheet_apply(const SpriteSheet *sheet, OpenScene *scene, const PreviewFrame *frame,
                        uint32_t node, LtVec2 at, Problems *problems) {
    VEC_EACH (sheet->clips, clip) {
        if (clip->frames.count &&
            (!*clip->name ||
             vec_find(sheet->clips, other, other < clip && other->name == clip->name))) {
            problems_error(problems, (Place){0}, "give each clip a name of its own");
            return false;
        }
    }
    open_scene_begin(scene, "Cut into Clips");
    bool ok = true;
    if (node == NO_NODE) {
        node = choice_add(&(Choice){.kind = type_by_name("LtAnimatedSprite")}, scene,
                          asset_node_parent(scene), frame, lt_vec3(at.x, at.y, NAN), problems);
        ok = node != NO_NODE &&
             timeline_set(scene, node, "texture", text_value(sheet->texture), problems) &&
             name_after(scene, node, sheet->texture, problems);
    }
    Value size = {VALUE_VECTOR, .parts = {sheet->frame_size.x, sheet->frame_size.y, NAN}};
    ok = ok && timeline_set(scene, node, "frame_size", size, problems) &&
         write_clips(sheet, scene, node, problems);
    open_scene_select(scene, &node, ok);
    open_scene_end(scene, ok);
    return ok;
}

void sprite_sheet_free(SpriteSheet *sheet) {
    VEC_EACH (sheet->clips, clip) {
        vec_free(clip->frames);
    }
    vec_free(sheet->clips);
}

// The least length that parts the picture only where a line on one side is empty, with something in
// every part; or the whole.
static int guess_length(const Image *image, bool is_vertical) {
    enum { LEAST = 8 };
    int length = is_vertical ? image->height : image->width;
    g_autofree bool *is_used = g_new0(bool, (gsize)length);
    for (size_t i = 0; i < (size_t)image->width * image->height; i++) {
        is_used[is_vertical ? i / image->width : i % image->width] |= image->pixels[4 * i + 3] > 0;
    }
    for (int size = LEAST; size < length; size++) {
        bool fits = length % size == 0;
        for (int start = 0; fits && start < length; start += size) {
            fits = memchr(is_used + start, true, (size_t)size) &&
                   !(start && is_used[start] && is_used[start - 1]);
        }
        if (fits) {
            return size;
        }
    }
    return length;
}

LtVec2 sprite_sheet_guess(const Image *image) {
    if (image->frames.frame_size.x > 0) {
        return image->frames.frame_size;
    }
    int width = guess_length(image, false), height = guess_length(image, true),
        side = MIN(width, height);
    return lt_vec2((float)(width == image->width && width % side == 0 ? side : width),
                   (float)(height == image->height && height % side == 0 ? side : height));
}
