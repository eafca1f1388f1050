#include "nodes/auto_fields.h"

#include "assets/tile_map.h"
#include "nodes/widget.h"
#include "world/canvas.h"
#include "world/node.h"
#include "world/roster.h"

#include <string.h>

typedef union {
    float number;
    LtColor color;
    uint32_t bits;
} Word;

enum { MOST_WORDS = 10 };

typedef struct {
    const char *kind;
    void (*resolve)(const void *self, Word *words); // What each stands for just now.
    size_t given, count, offsets[MOST_WORDS];       // In the order of their bits.
} AutoFields;

static void set_size(Word *words, LtVec2 size) {
    words[0].number = size.x;
    words[1].number = size.y;
}

static void resolve_sprite(const void *self, Word *words) {
    const LtSprite *sprite = self;
    const Image *image = asset_image(sprite->texture);
    LtRect frame = image ? image_frame(image, sprite->frame_size, 0) : (LtRect){0};
    set_size(words, lt_vec2(frame.width, frame.height));
}

static void resolve_billboard(const void *self, Word *words) {
    const LtBillboard *billboard = self;
    const Image *image = asset_image(billboard->texture);
    if (image) {
        set_size(words, billboard_size(auto_size(billboard->size, billboard->given_),
                                       image_frame(image, billboard->frame_size, 0)));
    }
}

static void resolve_tile_object(const void *self, Word *words) {
    const LtTileObject *object = self;
    const Tile *tile = tile_map_tile(tile_map_find(object->map), (uint32_t)object->gid);
    set_size(words, tile ? lt_vec2(tile->source.width, tile->source.height) : (LtVec2){0});
}

static void resolve_mesh(const void *self, Word *words) {
    (void)self;
    words[0].number = 1;
}

static void resolve_widget(const void *self, Word *words) {
    LtStyle style = widget_style(self);
    LtColor colors[] = {style.text_color, style.text_outline, style.panel_color, style.button_color,
                        style.focus_color};
    set_size(words, ((const LtWidget *)self)->extent);
    words[2].number = style.text_size;
    memcpy(words + 3, colors, sizeof colors);
    Spacing spacing = widget_spacing(self, &style);
    words[8].number = spacing.gap;
    words[9].number = spacing.padding.y;
}

#define SIZE_OF(Kind) offsetof(Kind, size.x), offsetof(Kind, size.y)
#define STYLE(member) offsetof(LtWidget, style.member)

static const AutoFields kinds[] = {
    {"LtSprite", resolve_sprite, offsetof(LtSprite, given_), 2, {SIZE_OF(LtSprite)}},
    {"LtBillboard", resolve_billboard, offsetof(LtBillboard, given_), 2, {SIZE_OF(LtBillboard)}},
    {"LtTileObject",
     resolve_tile_object,
     offsetof(LtTileObject, given_),
     2,
     {SIZE_OF(LtTileObject)}},
    {"LtMesh", resolve_mesh, offsetof(LtMesh, given_), 1, {offsetof(LtMesh, texture_repeat)}},
    {"LtWidget",
     resolve_widget,
     offsetof(LtWidget, given_),
     10,
     {SIZE_OF(LtWidget), STYLE(text_size), STYLE(text_color), STYLE(text_outline),
      STYLE(panel_color), STYLE(button_color), STYLE(focus_color), offsetof(LtWidget, gap),
      offsetof(LtWidget, padding)}},
};

static bool is_zero(const void *at) {
    Word word;
    memcpy(&word, at, sizeof word);
    return word.bits == 0;
}

static uint16_t *given_in(const AutoFields *fields, void *self) {
    return (uint16_t *)((char *)self + fields->given);
}

static void note(const AutoFields *fields, uint8_t *self) {
    for (size_t i = 0; i < fields->count; i++) {
        *given_in(fields, self) |= (uint16_t)(!is_zero(self + fields->offsets[i]) << i);
    }
}

void auto_fields_note_all(void) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        const Members *members = roster_of_type(types_find(types, kinds[i].kind));
        VEC_EACH (*members, member) {
            note(&kinds[i], member->self);
        }
    }
}

static const AutoFields *fields_of(const LtNode *node) {
    for (const Type *type = part_type(&slot_of(node)->kind); type; type = type->base) {
        for (size_t i = 0; type->built_in && i < COUNT_OF(kinds); i++) {
            if (strcmp(type->c_name, kinds[i].kind) == 0) {
                return &kinds[i];
            }
        }
    }
    return NULL;
}

void auto_fields_note_new(void) {
    VEC_EACH (world->awaiting_setup, ref) {
        LtNode *node = lt_ref_get(*ref);
        const AutoFields *fields = node ? fields_of(node) : NULL;
        if (fields) {
            note(fields, (uint8_t *)node);
        }
    }
}

void auto_fields_set_up(LtNode *node) {
    const AutoFields *fields = fields_of(node);
    if (slot_of(node)->kind.stage != STAGE_NEW) {
        *given_in(fields, node) = 0;
    }
    note(fields, (uint8_t *)node);
}

void auto_fields_begin_tween(LtNode *node, const void *field, size_t size, const void *target) {
    const AutoFields *fields = fields_of(node);
    uint8_t *self = (uint8_t *)node;
    Word words[MOST_WORDS] = {0};
    unsigned moved = 0;
    for (size_t i = 0; fields && i < fields->count; i++) {
        const uint8_t *word = self + fields->offsets[i];
        size_t within = (uintptr_t)word - (uintptr_t)field;
        bool is_channel = size == 1 && (uintptr_t)field - (uintptr_t)word < sizeof(Word);
        if (!is_channel && (within >= size || size < sizeof(Word))) {
            continue;
        }
        if (!moved) {
            fields->resolve(self, words);
        }
        moved |= 1u << i;
        if (!(*given_in(fields, self) >> i & 1) && is_zero(word) &&
            (is_channel || is_zero((const char *)target + within))) {
            memcpy(self + fields->offsets[i], &words[i], sizeof(Word));
        }
    }
    if (moved) {
        *given_in(fields, self) |= (uint16_t)moved;
    }
}
