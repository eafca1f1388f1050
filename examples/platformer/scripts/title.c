// The title screen: the fox trots along while the player picks one of a campaign's levels.
#include "title.h"

#include "ground.h"
#include "last_star.h"
#include "menu.h"
#include "progress.h"
#include "text.h"

#include <string.h>

enum { TRAIL_LENGTH = 40000, TROT_SPEED = 60, LEVELS_PER_PAGE = 4 };

typedef struct {
    LtCamera camera;
    int page; // Of the levels.
} Title;

typedef struct {
    const char *name, *scene, *next;
} Listing;

static void read_listing(const LtNode *root, void *user) {
    const Level *level = lt_node_as(root, Level);
    const LastStar *star = lt_find(LastStar);
    *(Listing *)user = (Listing){.name = lt_intern("%s", level ? level->name : lt_node_name(root)),
                                 .scene = lt_intern("%s", lt_scene_name()),
                                 .next = lt_intern("%s", star ? star->next_phase : "")};
}

void title_check_campaign(const Level *campaign) {
    const LtNode *node = &campaign->node;
    for (int i = 0; i < campaign->levels.count; i++) {
        const char *path = campaign->levels.items[i];
        const char *next = i + 1 < campaign->levels.count ? campaign->levels.items[i + 1] : "";
        for (int j = 0; j < i; j++) {
            if (strcmp(path, campaign->levels.items[j]) == 0) {
                lt_validate_error(node, "levels", "'%s' is listed twice; remove one", path);
            }
        }
        Listing listing;
        if (!lt_scene_inspect(path, read_listing, &listing)) {
            lt_validate_warning(node, "levels", "'%s' is missing or has errors, so it is left out",
                                path);
        } else if (strcmp(listing.next, next) != 0) {
            lt_validate_error(node, "levels",
                              "'%s' has next_phase \"%s\", but the list goes on with \"%s\"; make "
                              "them agree",
                              path, listing.next, next);
        }
    }
}

static void show_page(int page) {
    int pages = (lt_group_count("levels") - 1) / LEVELS_PER_PAGE + 1, number = 0;
    lt_find(Title)->page = page % pages;
    LT_EACH_IN_GROUP ("levels", button) {
        button->visible = number++ / LEVELS_PER_PAGE == page % pages;
    }
}

static void turn_page(LtButton *button) {
    (void)button;
    show_page(lt_find(Title)->page + 1);
}

// A level that has been finished shows its best score. The first that has not gets the focus.
static void add_level(Title *self, Menu *menu, const char *path, Listing listing) {
    LtButton *button = lt_menu_add_button(menu, listing.name, NULL);
    button->scene = path;
    int best = progress_best(listing.scene);
    if (best >= 0) {
        LtText *score = lt_menu_add_text(button, "Best %d", best);
        score->widget.anchor = LT_ANCHOR_RIGHT;
        score->widget.style.text_color = TEXT_DIM;
        button->widget.size.x = fmaxf(200, text_width(10, listing.name) + 140);
    } else if (!lt_ref_get(menu->menu.focus)) {
        menu->menu.focus = lt_node_ref(lt_node(button));
        self->page = lt_group_count("levels") / LEVELS_PER_PAGE;
    }
    lt_group_add("levels", lt_node(button));
}

static void title_setup(Title *self) {
    ground_lay(TRAIL_LENGTH);
    if (lt_find(Menu)) {
        return;
    }
    Menu *menu = menu_open(NULL);
    menu->menu.panel.widget.offset.y = 15;
    const Level *campaign = level_get();
    for (int i = 0; i < campaign->levels.count; i++) {
        Listing listing;
        if (lt_scene_inspect(campaign->levels.items[i], read_listing, &listing)) {
            add_level(self, menu, campaign->levels.items[i], listing);
        }
    }
    if (lt_group_count("levels") > LEVELS_PER_PAGE) {
        lt_menu_add_button(menu, "More levels", turn_page);
        show_page(self->page);
    }
    lt_menu_add_options(menu);
    menu_add_exit(menu);
}

static void title_ready(Title *self) {
    (void)self;
    if (!level_get()->music_path[0]) {
        lt_music_fade_to("assets/music/title.ogg", 0.5f, 1);
    }
}

static void title_update(Title *self, float dt) {
    LtNode *node = lt_node(self);
    node->position.x += TROT_SPEED * dt;
    if (node->position.x > TRAIL_LENGTH - SCREEN_WIDTH) {
        lt_node_teleport(node, lt_vec2(SCREEN_WIDTH / 2.0f, node->position.y));
    }
}

static void title_draw(const Title *self) {
    (void)self;
    float middle = SCREEN_WIDTH / 2.0f;
    lt_draw_space(LT_SPACE_SCREEN);
    lt_draw_sprite(.texture = "assets/sprites/logo.png", .position = {middle, 64},
                   .centered = true);
    lt_draw_sprite(.texture = "assets/sprites/player.png", .frame_size = {24, 24},
                   .frame = 4 + frame_every(0.1f) % 4, .position = {middle - 12, FLOOR_Y - 24});
    text_draw(lt_format("%s jumps    %s runs    %s climbs", lt_input_hint("jump"),
                        lt_input_hint("run"), lt_input_hint("up")),
              .position = {middle, 278}, .align = LT_ALIGN_CENTER, .color = TEXT_CREAM);
}

LT_NODE_TYPE(Title, LtCamera,
    .code_only = true,
    .category = "Interface",
    .help = "The title screen. A Level that lists `levels` spawns it.",
    .layer = LAYER_INTERFACE,
    .defaults = {.camera.node.position = {SCREEN_WIDTH / 2.0f, SCREEN_HEIGHT / 2.0f}},
    .setup = title_setup,
    .ready = title_ready,
    .update = title_update,
    .draw = title_draw);
