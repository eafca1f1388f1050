// Fields that start as zero to mean "automatic", such as a Sprite's size. Once one has held another
// value, a zero is a zero, so what shrinks or fades to nothing stays so. Each of these kinds has a
// member `given_`, with a bit for each such number or colour.
#pragma once

#include <lathe.h>

enum { GIVEN_X = 1, GIVEN_Y = 2, GIVEN_TEXTURE_REPEAT = 1 };
enum {
    GIVEN_TEXT_SIZE = 4,
    GIVEN_TEXT_COLOR = 8,
    GIVEN_TEXT_OUTLINE = 16,
    GIVEN_PANEL_COLOR = 32,
    GIVEN_BUTTON_COLOR = 64,
    GIVEN_FOCUS_COLOR = 128,
    GIVEN_GAP = 256,
    GIVEN_PADDING = 512,
};

enum { AUTO_MOST_VALUES = 10 };

typedef union {
    float number;
    LtColor color;
    uint32_t bits;
} AutoValue;

typedef struct {
    const char *kind;
    size_t given;                                         // The offset of `given_`.
    void (*resolve)(const void *self, AutoValue *values); // What each stands for just now.
    size_t count, offsets[AUTO_MOST_VALUES];              // In the order of their bits.
} AutoFields;

// Lists a kind's automatic fields. The arguments after the kind are the last three members above.
#define AUTO_FIELDS(Kind, ...)                                                                     \
    __attribute__((constructor)) static void declare_auto_fields(void) {                           \
        static const AutoFields fields = {#Kind, offsetof(Kind, given_), __VA_ARGS__};             \
        auto_fields_declare(&fields);                                                              \
    }
#define AUTO_SIZE_OF(Kind) offsetof(Kind, size.x), offsetof(Kind, size.y)
void auto_fields_declare(const AutoFields *fields);

static inline void auto_set_size(AutoValue *values, LtVec2 size) {
    values[0].number = size.x;
    values[1].number = size.y;
}

void auto_fields_note_all(void); // At the start of each step.
void auto_fields_note_new(void); // Before any `setup` can write to the nodes that wait for theirs.

// Their `setup` hook. After an edit to the scene, a zero is automatic again.
void auto_fields_set_up(LtNode *node);

// An automatic value that is to move to zero first becomes what it stands for.
void auto_fields_begin_tween(LtNode *node, const void *field, size_t size, const void *target);

// With LT_AUTO for each part that is automatic.
static inline LtVec2 auto_size(LtVec2 size, unsigned given) {
    return (LtVec2){size.x != 0 || given & GIVEN_X ? size.x : LT_AUTO,
                    size.y != 0 || given & GIVEN_Y ? size.y : LT_AUTO};
}
