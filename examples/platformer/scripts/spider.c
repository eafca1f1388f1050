// Spiders walk the floor. At a gap one kind turns back, and the other leaps.
#include "enemy.h"
#include "level.h"

enum { SPIDER_Y = FLOOR_Y - 10, LEAP_SPEED = 200, LEAP_GRAVITY = 600 };

typedef struct {
    Enemy enemy;
} Crawler;

typedef struct {
    Crawler crawler;
} Spider;

typedef struct {
    Crawler crawler;
    float vy;
} JumpingSpider;

static const int *gap_under(const LtNode *node) {
    return level_gap_under(lt_rect_center(lt_node_hitbox(node)).x, 0);
}

static void crawler_setup(Crawler *self) {
    lt_node(self)->position.y = SPIDER_Y;
    self->enemy.hazard.sprite.offset.y -= 1; // The picture is taller than the hitbox.
}

static void spider_update(Spider *self, float dt) {
    (void)dt;
    Enemy *enemy = &self->crawler.enemy;
    const int *gap = gap_under(lt_node(self));
    if (gap) {
        float left = enemy->vx > 0 ? *gap - enemy->body.width : *gap + GAP_WIDTH;
        lt_node(self)->position.x = left - enemy->body.x;
        enemy->vx = -enemy->vx;
    }
}

static void jumping_spider_update(JumpingSpider *self, float dt) {
    float *y = &lt_node(self)->position.y;
    if (*y >= SPIDER_Y) {
        self->vy = gap_under(lt_node(self)) ? -LEAP_SPEED : 0;
    }
    self->vy += LEAP_GRAVITY * dt;
    *y = fminf(*y + self->vy * dt, SPIDER_Y);
}

LT_NODE_TYPE(Crawler, Enemy,
    .code_only = true,
    .help = "The base of enemies that walk the floor.",
    .layer = LAYER_HAZARDS + 3,
    .defaults = {.enemy = {.hazard.sprite.frame_size = {28, 12}, .frame_width = 64,
                           .body = {20, 0, 25, 10}}},
    .setup = crawler_setup);

LT_NODE_TYPE(Spider, Crawler,
    .list = "spiders",
    .help = "Walks the floor, and turns back at gaps.",
    .max_count = 16,
    .defaults = {.crawler.enemy = {.hazard.sprite.texture = "assets/sprites/spider.png", .vx = 50}},
    .exports = {
        LT_FIELD(Spider, crawler.enemy.frame_index, .name = "frame_index", .min = 0, .max = 2),
    },
    .update = spider_update);

LT_NODE_TYPE(JumpingSpider, Crawler,
    .list = "jumping_spiders",
    .help = "Walks the floor, and leaps over gaps.",
    .max_count = 16,
    .defaults = {.crawler.enemy = {.hazard.sprite.texture = "assets/sprites/jumping_spider.png",
                                   .vx = 55}},
    .update = jumping_spider_update);
