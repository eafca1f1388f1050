// What can be added to an open scene, in the order and the groups in which it is offered.
#pragma once

#include "editor/model/processes/preview.h"

typedef struct {
    const char *name, *group;
    const Type *kind;
    bool is_component;
    const PaletteItem *item; // NULL until the preview has drawn it.
} Choice;

typedef VEC(Choice) Choices;

typedef enum {
    CHOICES_BY_CATEGORY, // The game's own first.
    CHOICES_FOR_3D,      // The same, and the 3D kinds before the other built-in ones.
    CHOICES_BY_ORIGIN,   // Built-in kinds, "Your node types", then components.
} ChoiceOrder;

// Those that `parent` can hold, and whose name, category or base kinds match `query`. With no
// open scene, every kind and no component. They last until the types or the palette change.
Choices choices_list(const Palette *palette, const OpenScene *scene, uint32_t parent,
                     const char *query, ChoiceOrder order);

uint32_t choice_count(const Choice *choice,
                      const OpenScene *scene); // As counted against max_count.

// Adds it at a point of the world, given where the frame has the parent. As open_scene_add.
// In 2D its z is NaN. Under a parent that is more than a group, it stands where that does.
uint32_t choice_add(const Choice *choice, OpenScene *scene, uint32_t parent,
                    const PreviewFrame *frame, LtVec3 at, Problems *problems);

// 0 if `text` lacks `query` in any letter case, 1 if it holds it, 2 if it starts so, 3 if it is it.
int search_match(const char *text, const char *query);
