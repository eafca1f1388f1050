// Gather the apples, and keep clear of the slimes. The level is assets/orchard.tmx: open it in
// Tiled while the game runs. An object's class there names one of these types.
#include <lathe.h>

typedef struct {
    LtCharacterMover mover;
    float speed, walked;
    int facing; // A row of the sheet: down, up, right, left.
    LtVec2 home;
} Gardener;

static void gardener_ready(Gardener *self) {
    self->home = lt_xy(lt_node(self)->position);
}

static void gardener_update(Gardener *self, float dt) {
    LtVec2 way = {lt_input_axis("left", "right"), lt_input_axis("up", "down")};
    LtTile ground = lt_tile_at(lt_node_find(NULL, "Ground"), lt_node_world_position(lt_node(self)));
    float speed = self->speed * lt_tile_number(ground, "speed", 1); // Mud is slow.
    self->mover.velocity = lt_vec2_scale(lt_vec2_normalize(way), speed);
    lt_move_and_slide(&self->mover, dt);
    self->walked = way.x || way.y ? self->walked + speed * dt : 0;
    self->facing = way.x ? 2 + (way.x < 0) : way.y ? way.y < 0 : self->facing;
}

static void gardener_draw(const Gardener *self) {
    lt_draw_sprite(.texture = "assets/gardener.png", .frame_size = {16, 16},
                   .frame = self->facing * 4 + (int)(self->walked / 7) % 4, .position = {-8, -12});
}

LT_NODE_TYPE(Gardener, LtCharacterMover,
    .defaults = {.mover.node.hitbox = {8, 6}, .speed = 70},
    .exports = {LT_FIELD(Gardener, speed, .min = 0)},
    .ready = gardener_ready,
    .update = gardener_update,
    .draw = gardener_draw);

typedef struct {
    LtSprite sprite;
    float speed;
    LT_LIST(LtVec2, 16) points; // The line that it is drawn as in Tiled.
    int next;
    LtVec2 along; // From its start.
} Slime;

static void slime_update(Slime *self, float dt) {
    self->next = self->next < self->points.count ? self->next : 0;
    LtVec2 way = lt_vec2_sub(self->points.items[self->next], self->along);
    LtVec2 step = lt_vec2_scale(lt_vec2_normalize(way), self->speed * dt);
    self->next += lt_vec2_length(way) <= self->speed * dt;
    self->along = lt_vec2_add(self->along, step);
    lt_node(self)->position.x += step.x;
    lt_node(self)->position.y += step.y;
    self->sprite.frame = (int)(lt_time() * 4) % 2;
}

static void slime_enter(Slime *self, LtNode *other) {
    const Gardener *gardener = lt_node_as(other, Gardener);
    if (gardener) {
        lt_print("%s sends you home", lt_node_name(lt_node(self)));
        lt_node_teleport(other, gardener->home);
    }
}

LT_NODE_TYPE(Slime, LtSprite,
    .defaults = {.sprite = {.node.hitbox = {10, 6}, .texture = "assets/slime.png",
                            .frame_size = {16, 16}, .offset = {0, -4}},
                 .speed = 30},
    .exports = {LT_FIELD(Slime, speed, .min = 0), LT_LIST_FIELD(Slime, points)},
    .update = slime_update,
    .enter = slime_enter);

typedef struct {
    LtNode node;
} Apple, Basket;

static void apple_enter(Apple *self, LtNode *other) {
    if (other == lt_player()) {
        lt_node_destroy(lt_node(self));
    }
}

LT_NODE_TYPE(Apple, LtNode, .enter = apple_enter);

static void basket_draw(const Basket *self __attribute__((unused))) {
    int left = 0;
    LT_EACH (Apple, apple) {
        left++;
    }
    LtTextDraw style =
        LT_OPTIONS(LtTextDraw, .position = {16, 2}, .font = "assets/pixel.ttf", .size = 10);
    lt_draw_rect((LtRect){0, 0, 84, 15}, (LtColor){38, 23, 46, 220});
    lt_draw_sprite(.texture = "assets/apple.png", .position = {2, -3});
    lt_draw_text_with(style, left ? "%d to gather" : "All gathered!", left);
}

LT_NODE_TYPE(Basket, LtNode, .layer = 1000, .draw = basket_draw);

// On an object layer: what stands lower on the screen is drawn in front.
typedef struct {
    LtScript script;
} DepthSort;

static void depth_sort_update(DepthSort *self, float dt __attribute__((unused))) {
    LT_EACH_CHILD (lt_node(self), child) {
        const LtTileObject *tile = lt_node_as(child, LtTileObject);
        child->layer = (int16_t)(child->position.y + (tile ? tile->size.y / 2 - 4 : 0));
    }
}

LT_SCRIPT(DepthSort, .order = 1, .update = depth_sort_update);
