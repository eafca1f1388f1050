// Times paths through a maze, and changes to a very large map.
#include "clock.h"

#include <lathe.h>
#include <stdio.h>

enum {
    MAZE_SIDE = 513,
    MINE_SIDE = 4096,
    ROUNDS = 21,
    DIGS = 1000,
    AGENTS = 1000,
    LONGEST = 1 << 16
};

typedef struct {
    LtScript script;
} Maze;

// By a depth-first walk, which gives long, winding corridors and only one way through.
// Gives the cell that is farthest from the first.
static LtCell carve(LtTileLayer *layer) {
    static LtCell trail[MAZE_SIDE * MAZE_SIDE / 4];
    static const LtCell ways[] = {{2, 0}, {0, 2}, {-2, 0}, {0, -2}};
    int depth = 0, deepest = 0;
    LtCell farthest = {0};
    trail[depth++] = (LtCell){1, 1};
    lt_tile_set(layer, 1, 1, 0);
    while (depth) {
        LtCell at = trail[--depth];
        for (int i = 0, first = lt_random_int(0, 3); i < 4; i++) {
            LtCell way = ways[(first + i) % 4], next = {at.column + way.column, at.row + way.row};
            if (lt_tile_get(layer, next.column, next.row).gid) {
                lt_tile_set(layer, at.column + way.column / 2, at.row + way.row / 2, 0);
                lt_tile_set(layer, next.column, next.row, 0);
                depth++;
                trail[depth++] = next;
                farthest = depth > deepest ? next : farthest;
                deepest = depth > deepest ? depth : deepest;
                break;
            }
        }
    }
    return farthest;
}

static LtTileLayer *fill(LtNode *node, int side) {
    LtTileLayer *layer = lt_node_as(node, LtTileLayer);
    for (int i = 0; i < side * side; i++) {
        lt_tile_set(layer, i % side, i / side, 1);
    }
    return layer;
}

static void maze_ready(Maze *self) {
    static LtVec2 path[LONGEST];
    LtTileLayer *layer = fill(lt_node(self), MAZE_SIDE);
    LtCell end = carve(layer);
    LtVec2 from = lt_tile_cell_center(layer, 1, 1),
           to = lt_tile_cell_center(layer, end.column, end.row);
    double times[ROUNDS], longest[ROUNDS];
    int corners = 0;
    for (int i = 0; i < ROUNDS; i++) { // A cell changes before each.
        lt_tile_set(layer, 2 * i, 0, 1 | LT_TILE_FLIP_X);
        double start = milliseconds();
        corners = lt_path_find(path, LONGEST, .from = from, .to = to, .size = 12);
        longest[i] = milliseconds() - start;
        lt_tile_set(layer, 2 * i + 1, 0, 1 | LT_TILE_FLIP_X);
        LtVec2 left = lt_tile_cell_center(layer, 1, 1 + 2 * lt_random_int(0, MAZE_SIDE / 2 - 1));
        LtVec2 right =
            lt_tile_cell_center(layer, MAZE_SIDE - 2, 1 + 2 * lt_random_int(0, MAZE_SIDE / 2 - 1));
        start = milliseconds();
        corners *= lt_path_find(path, LONGEST, .from = left, .to = right, .size = 12) > 0;
        times[i] = milliseconds() - start;
    }
    double first = longest[0], start = milliseconds(), flow[2];
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < AGENTS; i++) {
            LtVec2 agent =
                lt_tile_cell_center(layer, 1 + 2 * (i * 37 % 256), 1 + 2 * (i * 101 % 256));
            corners *= lt_path_flow(.from = agent, .to = to, .size = 12).found;
        }
        flow[round] = milliseconds() - start;
        start = milliseconds();
    }
    printf("RESULT "
           "{\"ms\":%f,\"longest\":%f,\"first\":%f,\"field\":%f,\"agents\":%f,\"corners\":%d}\n",
           median(times, ROUNDS), median(longest, ROUNDS), first, flow[0], flow[1], corners);
    lt_quit();
}

LT_SCRIPT(Maze, .ready = maze_ready);

typedef struct {
    LtScript script;
} Mine;

static void mine_ready(Mine *self) {
    LtTileLayer *layer = fill(lt_node(self), MINE_SIDE);
    static double sets[DIGS], rays[DIGS];
    int hits = 0;
    for (int i = 0; i < DIGS; i++) {
        LtCell cell = {lt_random_int(1, MINE_SIDE - 2), lt_random_int(1, MINE_SIDE - 2)};
        LtVec2 place = lt_tile_cell_center(layer, cell.column, cell.row);
        double start = milliseconds();
        lt_tile_set(layer, cell.column, cell.row, 0);
        sets[i] = milliseconds() - start;
        hits += lt_ray_cast(.from = place, .to = {place.x, place.y + 20}).distance == 8;
        rays[i] = milliseconds() - start;
    }
    printf("RESULT {\"set\":%f,\"ray\":%f,\"hits\":%d}\n", 1000 * median(sets, DIGS),
           1000 * median(rays, DIGS), hits);
    lt_quit();
}

LT_SCRIPT(Mine, .ready = mine_ready);
