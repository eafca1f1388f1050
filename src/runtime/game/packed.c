#include "runtime/game/packed.h"

static void carry_name(Stream *stream, const char **name) {
    stream_text(stream, name);
    stream_expect(stream, *name != NULL);
}

static bool is_size(LtVec2 size) {
    return size.x >= 1 && size.x <= IMAGE_MAX_SIDE && size.y >= 1 && size.y <= IMAGE_MAX_SIDE;
}

static void carry_settings(Stream *stream, Settings *all) {
    carry_name(stream, &all->name);
    stream_text(stream, &all->save_name);
    STREAM_PLAIN(stream, all->window);
    STREAM_PLAIN(stream, all->logical_size);
    stream_expect(stream, is_size(all->window) && is_size(all->logical_size));
    STREAM_PLAIN(stream, all->background);
    STREAM_NUMBER(stream, all->scaling, SCALING_WHOLE);
    STREAM_NUMBER(stream, all->aspect, ASPECT_EXPAND);
    STREAM_NUMBER(stream, all->filter, FILTER_SMOOTH);
    STREAM_NUMBER(stream, all->fallback_fonts.count, MOST_FALLBACK_FONTS);
    for (int i = 0; i < all->fallback_fonts.count; i++) {
        carry_name(stream, &all->fallback_fonts.items[i]);
    }
    STREAM_NUMBER(stream, all->antialias, 1);
    STREAM_PLAIN(stream, all->gravity);
    STREAM_NUMBER(stream, all->substeps, MOST_SUBSTEPS);
    stream_text(stream, &all->icon);
    stream_text(stream, &all->version);
    stream_text(stream, &all->id);
    STREAM_PLAIN(stream, all->hook_timeout);
    STREAM_NUMBER(stream, all->full_screen, 1);
    STREAM_NUMBER(stream, all->share_count, MOST_SHARES);
    STREAM_EACH (stream, all->actions, action) {
        carry_name(stream, &action->name);
        for (Controls *each = action->controls; each <= action->controls + all->share_count;
             each++) {
            STREAM_NUMBER(stream, each->count, MOST_BINDINGS);
            for (int i = 0; i < each->count; i++) {
                STREAM_NUMBER(stream, each->items[i], CONTROL_COUNT - 1);
                stream_expect(stream, control_name(each->items[i]) != NULL);
            }
        }
    }
    STREAM_EACH (stream, all->languages, language) {
        carry_name(stream, &language->code);
        stream_text(stream, &language->file);
    }
}

void packed_start(Stream *stream, GameStart *start) {
    carry_settings(stream, &start->settings);
    carry_name(stream, &start->scene);
    stream_text(stream, &start->code);
    stream_text(stream, &start->replay);
}

static void carry_value(Stream *stream, Value *value, uint32_t nodes, bool is_item) {
    STREAM_NUMBER(stream, value->kind, is_item ? VALUE_LIST - 1 : VALUE_LIST);
    switch (value->kind) {

    case VALUE_BOOL:
        STREAM_NUMBER(stream, value->boolean, 1);
        break;
    case VALUE_INTEGER:
        STREAM_NUMBER(stream, value->integer, UINT64_MAX);
        break;
    case VALUE_NUMBER:
        STREAM_PLAIN(stream, value->number);
        break;
    case VALUE_TEXT:
        carry_name(stream, &value->text);
        break;
    case VALUE_VECTOR:
        STREAM_PLAIN(stream, value->parts);
        break;
    case VALUE_COLOR:
        STREAM_PLAIN(stream, value->color);
        break;
    case VALUE_NODE:
        STREAM_NUMBER(stream, value->node, nodes - 1);
        break;
    case VALUE_LIST:
        value->items = stream_array(stream, value->items, &value->count, sizeof *value);
        for (uint32_t i = 0; i < value->count; i++) {
            carry_value(stream, &value->items[i], nodes, true);
        }
        break;
    default:
        break;
    }
}

void packed_blueprint(Stream *stream, Blueprint *blueprint) {
    stream_share_texts(stream, true);
    carry_name(stream, &blueprint->name);
    STREAM_NUMBER(stream, blueprint->is_component, 1);
    STREAM_EACH (stream, blueprint->nodes, node) {
        uint32_t index = (uint32_t)(node - blueprint->nodes.items);
        node->owner = blueprint;
        carry_name(stream, &node->kind);
        stream_text(stream, &node->base_kind);
        stream_text(stream, &node->name);
        if (index) {
            STREAM_NUMBER(stream, node->parent, index - 1);
        }
        STREAM_EACH (stream, node->groups, group) {
            carry_name(stream, group);
        }
        STREAM_EACH (stream, node->scripts, script) {
            carry_name(stream, script);
        }
        STREAM_EACH (stream, node->settings, setting) {
            stream_text(stream, &setting->script);
            carry_name(stream, &setting->field);
            STREAM_NUMBER(stream, setting->built_in, 1);
            carry_value(stream, &setting->value, blueprint->nodes.count, false);
        }
    }
    stream_expect(stream, blueprint->nodes.count > 0);
    stream_share_texts(stream, false);
}

static void carry_properties(Stream *stream, TileProperties *properties) {
    STREAM_EACH (stream, *properties, property) {
        carry_name(stream, &property->name);
        carry_name(stream, &property->text);
        STREAM_PLAIN(stream, property->number);
    }
}

static void carry_tile(Stream *stream, Tile *tile, uint32_t tile_count) {
    stream_text(stream, &tile->sheet.path);
    if (!tile->sheet.path) {
        return;
    }
    STREAM_PLAIN(stream, tile->sheet.key);
    STREAM_PLAIN(stream, tile->source);
    STREAM_PLAIN(stream, tile->size);
    STREAM_PLAIN(stream, tile->offset);
    STREAM_PLAIN(stream, tile->id);
    stream_text(stream, &tile->type);
    carry_properties(stream, &tile->properties);
    STREAM_EACH (stream, tile->frames, frame) {
        STREAM_NUMBER(stream, frame->gid, tile_count - 1);
        STREAM_NUMBER(stream, frame->ends, UINT32_MAX);
    }
    STREAM_NUMBER(stream, tile->solidity, SOLID_YES);
    STREAM_NUMBER(stream, tile->one_way, 1);
    STREAM_EACH (stream, tile->pieces, piece) {
        STREAM_NUMBER(stream, piece->is_box, 1);
        STREAM_PLAIN(stream, piece->box);
        STREAM_PLAIN(stream, piece->convex);
        stream_expect(stream, piece->convex.count >= 1 && piece->convex.count <= CONVEX_CORNERS);
    }
}

static void carry_grid(Stream *stream, TileGrid *grid) {
    STREAM_PLAIN(stream, grid->id);
    STREAM_PLAIN(stream, grid->bounds);
    for (int axis = 0; axis < 2; axis++) {
        stream_expect(stream, grid->bounds.first[axis] >= -FARTHEST_CELL &&
                                  grid->bounds.end[axis] <= FARTHEST_CELL);
    }
    STREAM_NUMBER(stream, grid->solidity, SOLID_YES);
    STREAM_EACH (stream, grid->chunks, chunk) {
        uint32_t count = CHUNK_CELLS;
        STREAM_PLAIN(stream, chunk->x);
        STREAM_PLAIN(stream, chunk->y);
        chunk->cells = stream_array(stream, chunk->cells, &count, sizeof *chunk->cells);
        stream_expect(stream, count == CHUNK_CELLS);
        for (uint32_t i = 0; i < count; i++) {
            STREAM_NUMBER(stream, chunk->cells[i], UINT32_MAX);
        }
    }
}

static void carry_layout(Stream *stream, TileLayout *layout) {
    STREAM_NUMBER(stream, layout->orientation, LAYOUT_HEXAGONAL);
    STREAM_NUMBER(stream, layout->columns, FARTHEST_CELL);
    STREAM_NUMBER(stream, layout->rows, FARTHEST_CELL);
    STREAM_PLAIN(stream, layout->cell_size);
    stream_expect(stream, is_size(layout->cell_size));
    STREAM_NUMBER(stream, layout->leftward, 1);
    STREAM_NUMBER(stream, layout->upward, 1);
    STREAM_NUMBER(stream, layout->stagger_axis, 1);
    STREAM_NUMBER(stream, layout->shifts_even, 1);
    STREAM_NUMBER(stream, layout->side, IMAGE_MAX_SIDE);
}

void packed_map(Stream *stream, TileMapData *map) {
    carry_layout(stream, &map->layout);
    STREAM_PLAIN(stream, map->background);
    carry_properties(stream, &map->properties);
    STREAM_EACH (stream, map->tiles, tile) {
        carry_tile(stream, tile, map->tiles.count);
    }
    STREAM_EACH (stream, map->grids, grid) {
        carry_grid(stream, grid);
    }
    if (stream_reads(stream) && !stream->has_failed) {
        tile_map_measure(map);
    }
}
