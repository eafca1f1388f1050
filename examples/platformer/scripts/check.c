#include "check.h"

#include "level.h"

void check_x(const LtNode *node, const char *field, float x, float width) {
    float most = level_width() - width;
    if (x < 0 || x > most) {
        lt_validate_error(node, field,
                          "%s %g lies outside the world; keep it from 0 to %g, or raise "
                          "screen_count",
                          field, x, most);
    }
}

void check_placed(const LtNode *node, float width) {
    check_x(node, "x", node->position.x, width);
    if (node->position.y < 0 || node->position.y > SCREEN_HEIGHT) {
        lt_validate_error(node, "y", "y %g lies outside the world; keep it from 0 to %d",
                          node->position.y, SCREEN_HEIGHT);
    }
}

void check_placed_by_x(const LtNode *node, float width) {
    check_x(node, "x", node->position.x, width);
    check_no_y(node);
}

void patrol_fill_in(const LtNode *node, float *x0, float *x1, float width) {
    enum { REACH = 48 };
    if (*x0 == 0 && *x1 == 0) {
        *x0 = fmaxf(node->position.x - REACH, 0);
        *x1 = fminf(node->position.x + width + REACH, level_width());
    }
}

void check_patrol(const LtNode *node, float x0, float x1, float width) {
    patrol_fill_in(node, &x0, &x1, width);
    check_x(node, "patrol_x0", x0, 0);
    check_x(node, "patrol_x1", x1, 0);
    if (x1 - x0 < width) {
        lt_validate_error(node, "patrol_x1",
                          "the patrol is narrower than the %s; make patrol_x1 at least %g",
                          lt_node_kind(node), x0 + width);
    } else if (node->position.x < x0 || node->position.x > x1) {
        lt_validate_error(node, "x", "x %g lies outside the patrol; keep it from %g to %g",
                          node->position.x, x0, x1);
    }
}

void check_no_y(const LtNode *node) {
    if (node->position.y != 0) {
        lt_validate_error(node, "y", "a %s sets its own height; remove y", lt_node_kind(node));
    }
}
