#include "runtime/game/overlay.h"

#include "runtime/base/host.h"
#include "runtime/draw/debug_draw.h"
#include "runtime/physics/2d/tile_solids.h"
#include "runtime/physics/hitbox.h"
#include "runtime/physics/outlines.h"

enum { TEXT_SIZE = 13, MARGIN = 6 };

// Gives the middle of its top.
static LtVec3 add_hitbox_3d(NodeIndex index, double blend, LtColor color) {
    Box3 box = hitbox3_of(index, blend);
    LtVec3 center = box3_center(box);
    lt_debug_box(center, lt_vec3_sub(box.max, box.min), color);
    return lt_vec3(center.x, box.max.y, center.z);
}

// Gives the number of living nodes.
static int add_hitboxes(const FrameStyle *style, const Views *views) {
    static OutlineLines lines;
    static Solids tiles;
    float pixel = (float)(1 / painter.view.zoom);
    int nodes = 0;
    lines.count = tiles.count = 0;
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        nodes += node_at(index) != NULL;
        if (hitbox_exists(index) && hitbox_has_depth(index)) {
            add_hitbox_3d(index, style->blend, outline_color(node_at(index)));
        } else if (hitbox_exists(index) && !node_is_shaped(index)) {
            lt_debug_rect(box_to_rect(hitbox_of(index, style->blend)), 1 / style->scale,
                          outline_color(node_at(index)));
        }
        if (node_at(index)) {
            outlines_add_node(&lines, index, style->blend, pixel);
        }
    }
    LT_EACH (LtRigidBody, body) {
        outlines_add_contacts(&lines, body->node.index_, pixel);
    }
    for (const View *view = views->items; view < views->items + views->count; view++) {
        Transform from_world = view_transform(*view);
        Box area = box_untransformed(&from_world, box_of_rect(view->viewport));
        tile_solids_add(&tiles, tile_layers_now(), &area);
    }
    VEC_EACH (tiles, tile) {
        if (tile->is_box) {
            lt_debug_rect(box_to_rect(tile->box), 1 / style->scale,
                          tile->one_way ? LT_YELLOW : LT_RED);
        } else {
            outlines_add_solid(&lines, tile);
        }
    }
    VEC_EACH (lines, line) {
        lt_debug_line(line->from, line->to, 1 / style->scale, line->color);
    }
    return nodes;
}

static void add_door_names(const FrameStyle *style) {
    LT_EACH (LtDoor, door) {
        const char *name = lt_node_name(&door->node);
        if (hitbox_has_depth(door->node.index_)) {
            lt_debug_label(add_hitbox_3d(door->node.index_, style->blend, LT_GREEN), LT_WHITE, "%s",
                           name);
            continue;
        }
        LtRect box = box_to_rect(hitbox_of(door->node.index_, style->blend));
        if (!style->debug) {
            lt_debug_rect(box, 1 / style->scale, LT_GREEN);
        }
        LtVec2 size = lt_text_size(name, .size = TEXT_SIZE);
        float pixel = (float)(1 / painter.view.zoom);
        LtVec2 at = {box.x + (box.width - size.x * pixel) / 2, box.y - (size.y + 2) * pixel};
        lt_debug_text(lt_vec2_add(at, lt_vec2(pixel, pixel)), TEXT_SIZE / style->scale, LT_BLACK,
                      "%s", name);
        lt_debug_text(at, TEXT_SIZE / style->scale, LT_WHITE, "%s", name);
    }
}

// In the bottom left corner, where games keep least.
static void draw_note(const char *text) {
    LtTextDraw style = LT_OPTIONS(LtTextDraw, .size = TEXT_SIZE);
    LtVec2 size = lt_vec2_add(lt_text_size_with(style, text), lt_vec2(2 * MARGIN, 2 * MARGIN));
    LtRect panel = {0, painter.size.y - size.y, size.x, size.y};
    lt_draw_rect(panel, (LtColor){16, 16, 24, 200});
    style.position = lt_vec2(panel.x + MARGIN, panel.y + MARGIN);
    lt_draw_text_with(style, "%s", text);
}

static int add_tool_shapes(const FrameStyle *style, const Views *views) {
    painter_use_view(view_scaled(views->items[0], style->scale));
    int nodes = style->debug ? add_hitboxes(style, views) : 0;
    if (style->debug || style->shows_doors) {
        add_door_names(style);
    }
    return nodes;
}

static int (*OPTIONAL_LINK add_for_tools)(const FrameStyle *style, const Views *views);

void overlay_add_tools(void) {
    add_for_tools = add_tool_shapes;
}

void overlay_draw(const FrameStyle *style, const Frame *frame, const Views *views) {
    int nodes = add_for_tools ? add_for_tools(style, views) : 0;
    for (int i = 0; i < views->count; i++) {
        painter_use_view(view_scaled(views->items[i], style->scale));
        painter_use_clip(
            painter_add_clip(&TRANSFORM_IDENTITY, box_of_rect(painter.view.viewport), 0));
        debug_shapes_draw(style->scale, &frame->list3d.view3d);
    }
    painter_use_clip(0);
    if (style->debug) {
        char text[256];
        snprintf(
            text, sizeof text,
            "step %llu%s   %d nodes   %u quads\nframe %5.1f ms   step %5.2f ms   draw %5.2f ms",
            (unsigned long long)world->step, style->frozen ? " (frozen: F2 resumes)" : "", nodes,
            frame->world.commands.count, style->times.frame, style->times.step, style->times.draw);
        draw_note(text);
    }
}
