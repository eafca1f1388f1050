// Layout: sizes go up the tree, then places come down it. Edges fall on whole pixels.
#include "runtime/nodes/ui/button.h"

#include "runtime/nodes/2d/sprite.h"
#include "runtime/nodes/auto_fields.h"
#include "runtime/world/node.h"

enum { MOST_COLUMNS = 32 };

// What a child takes up in a row or column.
typedef struct {
    bool flows;
    LtWidget *widget; // NULL for a Label or a Sprite.
    LtRect area;      // From its node.
} Item;

static LtVec2 text_size(LtTextDraw style, const char *chars, size_t size, bool untranslated) {
    LtVec2 exact = lt_text_size_with(style, shown_text(chars, size, untranslated, style.markup));
    return lt_vec2(ceilf(exact.x), exact.y);
}

static LtRect label_area(const LtLabel *label) {
    LtVec2 size = text_size(LT_OPTIONS(LtTextDraw, .font = label->font, .size = label->size,
                                       .wrap = label->wrap, .markup = label->markup),
                            label->text, sizeof label->text, label->untranslated);
    return (LtRect){-floorf(size.x * label->align / LT_ALIGN_RIGHT), 0, size.x, size.y};
}

static LtRect sprite_area(const LtSprite *sprite) {
    LtRect frame = sprite_frame(sprite);
    LtVec2 size = auto_size(sprite->size, sprite->given_);
    size.x = size.x != LT_AUTO ? fmaxf(size.x, 0) : frame.width;
    size.y = size.y != LT_AUTO ? fmaxf(size.y, 0) : frame.height;
    float share = sprite->top_left ? 0 : 0.5f;
    return (LtRect){-size.x * share, -size.y * share, size.x, size.y};
}

// A widget's scale is for effects, and moves nothing around it. A picture's is part of its size.
static Item item_of(const LtWidget *parent, LtNode *node) {
    Item item = {.widget = lt_node_as(node, LtWidget)};
    const LtLabel *label = lt_node_as(node, LtLabel);
    const LtSprite *sprite = lt_node_as(node, LtSprite);
    item.flows = node->visible && parent->flow != LT_FLOW_FREE &&
                 (item.widget ? item.widget->anchor == LT_ANCHOR_NONE : label || sprite);
    if (item.widget) {
        item.area = widget_area(item.widget);
    } else if (item.flows) {
        LtRect area = label ? label_area(label) : sprite_area(sprite);
        float x = fabsf(node->scale.x), y = fabsf(node->scale.y);
        item.area = (LtRect){area.x * x, area.y * y, area.width * x, area.height * y};
    }
    return item;
}

static bool stretches(const LtWidget *parent, Item item) {
    return parent->align == LT_FIT_STRETCH && item.widget &&
           auto_size(item.widget->size, item.widget->given_).x == LT_AUTO;
}

static int columns_of(const LtWidget *grid) {
    return grid->columns < 1 ? 1 : grid->columns < MOST_COLUMNS ? grid->columns : MOST_COLUMNS;
}

// Gives the height of the row that starts at `*child`, widens the columns to hold it, and moves on
// to the next. Negative if there is none.
static float measure_row(const LtWidget *grid, LtNode **child, float *widths) {
    float height = -1;
    for (int column = 0; *child && column < columns_of(grid);
         *child = lt_node_next_sibling(*child)) {
        Item item = item_of(grid, *child);
        if (item.flows) {
            height = fmaxf(height, item.area.height);
            widths[column] = fmaxf(widths[column], item.area.width);
            column++;
        }
    }
    return height;
}

static LtVec2 measure_grid(const LtWidget *grid, float gap, float *widths) {
    LtVec2 size = {-gap, -gap};
    for (LtNode *child = lt_node_first_child(&grid->node); child;) {
        float height = measure_row(grid, &child, widths);
        size.y += height < 0 ? 0 : height + gap;
    }
    for (int column = 0; column < columns_of(grid); column++) {
        size.x += widths[column] + gap;
    }
    return lt_vec2(size.x, fmaxf(size.y, 0));
}

// It asks for no more height than it may have, and for room for its bar.
static void limit_height(LtScrollBox *box, const LtStyle *style, LtVec2 size, float wanted) {
    LtVec2 *extent = &box->widget.extent;
    float most = box->max_height > 0 ? box->max_height : floorf(0.6f * lt_screen_size().y);
    extent->y = size.y != LT_AUTO ? extent->y : fminf(extent->y, most);
    box->overflow_ = fmaxf(ceilf(wanted) - extent->y, 0);
    box->shown_ = box->shown_ > 0 ? fminf(box->shown_, box->overflow_) : 0;
    extent->x += size.x == LT_AUTO && box->overflow_ > 0 ? scroll_bar_room(style) : 0;
}

// Sets `extent`, here and below, to what each widget asks for when text may be `room` wide.
static void measure(LtWidget *widget, float room) {
    LtStyle style = widget_style(widget);
    Spacing spacing = widget_spacing(widget, &style);
    bool is_row = widget->flow == LT_FLOW_ROW;
    LtVec2 size = auto_size(widget->size, widget->given_);
    room = (size.x != LT_AUTO ? size.x : room) - 2 * spacing.padding.x;
    LtScrollBox *box = lt_node_as(&widget->node, LtScrollBox);
    room -= box ? scroll_bar_room(&style) : 0;
    room /= widget->flow == LT_FLOW_GRID ? (float)columns_of(widget) : 1;

    LtVec2 content = {0};
    float gap = 0;
    LT_EACH_CHILD (&widget->node, child) {
        Item item = item_of(widget, child);
        if (item.flows && item.widget) {
            measure(item.widget, is_row ? room - content.x - gap : room);
            item.area = widget_area(item.widget);
        }
        if (item.flows) {
            content.x =
                is_row ? content.x + gap + item.area.width : fmaxf(content.x, item.area.width);
            content.y =
                is_row ? fmaxf(content.y, item.area.height) : content.y + gap + item.area.height;
            gap = spacing.gap;
        }
    }

    if (widget->flow == LT_FLOW_GRID) {
        content = measure_grid(widget, spacing.gap, (float[MOST_COLUMNS]){0});
    }

    const LtText *text = lt_node_as(&widget->node, LtText);
    const LtButton *button = lt_node_as(&widget->node, LtButton);
    LtTextDraw draw = style_text(&style);
    draw.wrap = fmaxf(floorf(room), style.text_size);
    draw.markup = text && text->markup;
    LtVec2 own = text     ? text_size(draw, text->text, sizeof text->text, widget->untranslated)
                 : button ? button_content_size(button, &style)
                          : display_size(widget, &style);
    widget->extent.x = size.x != LT_AUTO ? fmaxf(size.x, 0)
                                         : ceilf(fmaxf(content.x, own.x) + 2 * spacing.padding.x);
    widget->extent.y = size.y != LT_AUTO ? fmaxf(size.y, 0)
                                         : ceilf(fmaxf(content.y, own.y) + 2 * spacing.padding.y);
    if (box) {
        limit_height(box, &style, size, content.y + 2 * spacing.padding.y);
    }
}

// Puts an item so far, from 0 to 1, across and down the room that `cell` leaves it.
static void place(LtNode *node, Item item, LtRect cell, LtVec2 share) {
    LtRect area = item.widget ? widget_area(item.widget) : item.area;
    LtVec2 offset = item.widget ? item.widget->offset : (LtVec2){0};
    node->position.x = cell.x + floorf((cell.width - area.width) * share.x) - area.x + offset.x;
    node->position.y = cell.y + floorf((cell.height - area.height) * share.y) - area.y + offset.y;
    node_reset_interpolation(node->index_);
}

static float share_of(const LtWidget *widget) {
    return widget->align == LT_FIT_LEFT ? 0 : widget->align == LT_FIT_RIGHT ? 1 : 0.5f;
}

static void arrange_grid(const LtWidget *grid, LtRect inside, float gap) {
    float widths[MOST_COLUMNS] = {0},
          spare = fmaxf(inside.width - measure_grid(grid, gap, widths).x, 0);
    float more = grid->align == LT_FIT_STRETCH ? floorf(spare / (float)columns_of(grid)) : 0;
    LtRect cell = {.y = inside.y};
    for (LtNode *child = lt_node_first_child(&grid->node), *next = child; child;
         cell.y += cell.height + gap) {
        cell.height = measure_row(grid, &next, widths);
        cell.x = inside.x + floorf((spare - more * (float)columns_of(grid)) * share_of(grid));
        for (int column = 0; child != next; child = lt_node_next_sibling(child)) {
            Item item = item_of(grid, child);
            if (item.flows) {
                cell.width = widths[column++] + more;
                if (stretches(grid, item)) {
                    item.widget->extent.x = cell.width;
                }
                place(child, item, cell, lt_vec2(0.5f, 0.5f));
                cell.x += cell.width + gap;
            }
        }
    }
}

static void arrange_children(const LtWidget *widget, LtRect inside, float gap) {
    bool is_row = widget->flow == LT_FLOW_ROW;
    float spare = inside.width + gap;
    int stretching = 0;
    LT_EACH_CHILD (&widget->node, child) {
        Item item = item_of(widget, child);
        spare -= item.flows ? item.area.width + gap : 0;
        stretching += item.flows && stretches(widget, item);
    }
    float share = share_of(widget);
    LtRect cell = inside;
    cell.x += is_row && !stretching ? floorf(spare * share) : 0;
    LT_EACH_CHILD (&widget->node, child) {
        Item item = item_of(widget, child);
        if (!item.flows) {
            continue;
        }
        bool grows = stretches(widget, item);
        if (is_row) {
            float more = grows ? floorf(fmaxf(spare, 0) / stretching--) : 0;
            spare -= more;
            cell.width = item.area.width + more;
        } else {
            cell.height = item.area.height;
        }
        if (grows) {
            item.widget->extent.x = fmaxf(cell.width, item.area.width);
        }
        place(child, item, cell, lt_vec2(share, 0.5f));
        cell.x += is_row ? cell.width + gap : 0;
        cell.y += is_row ? 0 : cell.height + gap;
    }
}

// For a widget that is in no row or column.
static void anchor_in(LtWidget *widget, LtRect area) {
    measure(widget, area.width);
    if (widget->anchor == LT_ANCHOR_FILL) {
        widget->extent = lt_vec2(area.width, area.height);
    }
    if (widget->anchor != LT_ANCHOR_NONE) {
        int row = ((int)widget->anchor - 1) / 3, column = ((int)widget->anchor - 1) % 3;
        place(&widget->node, (Item){.widget = widget}, area, lt_vec2(column / 2.0f, row / 2.0f));
    }
}

static void arrange(const LtWidget *widget) {
    LtStyle style = widget_style(widget);
    Spacing spacing = widget_spacing(widget, &style);
    LtRect area = widget_area(widget);
    LtRect inside = {area.x + spacing.padding.x, area.y + spacing.padding.y,
                     area.width - 2 * spacing.padding.x, area.height - 2 * spacing.padding.y};
    const LtScrollBox *box = lt_node_as(&widget->node, LtScrollBox);
    LtClipRect *clip = box ? lt_node_get_script(&widget->node, LtClipRect) : NULL;
    if (clip) {
        clip->size = widget->extent;
        inside.y -= roundf(box->shown_);
        inside.height += box->overflow_;
        inside.width -= box->overflow_ > 0 ? scroll_bar_room(&style) : 0;
    }
    (widget->flow == LT_FLOW_GRID ? arrange_grid : arrange_children)(widget, inside, spacing.gap);
    LT_EACH_CHILD (&widget->node, child) {
        Item item = item_of(widget, child);
        if (item.widget && child->visible) {
            if (!item.flows) {
                anchor_in(item.widget, inside);
            }
            arrange(item.widget);
        }
    }
}

static bool is_outermost(const LtWidget *widget) {
    const LtNode *above = lt_node_parent(&widget->node);
    while (above && !lt_node_is(above, LtWidget)) {
        above = lt_node_parent(above);
    }
    return !above;
}

void widgets_lay_out(void) {
    LT_EACH_IN_GROUP (WIDGET_GROUP, node) {
        LtWidget *widget = lt_node_as(node, LtWidget);
        if (!widget || widget_parent(widget) || !widget_is_shown(widget)) {
            continue;
        }
        anchor_in(widget, (LtRect){0, 0, lt_screen_size().x, lt_screen_size().y});
        arrange(widget);
        NodeIndex top = is_outermost(widget) ? node->index_ : 0;
        for (NodeIndex each = top; each; each = node_after(each, top)) {
            node_at(each)->layer = node->layer;
        }
    }
}
