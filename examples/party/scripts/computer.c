// How the computer plays: keep to firm ice, take a fish if one is near, and else ram someone.
#include "party.h"

static const LtNode *nearest_in(const char *group, const Penguin *self, float reach) {
    const LtNode *nearest = NULL;
    LT_EACH_IN_GROUP (group, node) {
        float distance = lt_vec2_distance(place_of(node), place_of(self));
        if (node != lt_node(self) && distance < reach) {
            nearest = node;
            reach = distance;
        }
    }
    return nearest;
}

// The slab that is near, and will last.
static LtVec2 refuge(LtVec2 from) {
    LtVec2 best = from;
    float least = INFINITY;
    LT_EACH (Slab, slab) {
        float cost = lt_vec2_distance(place_of(slab), from) - 14 * fminf(slab->lasts, 6) +
                     0.35f * lt_vec2_length(place_of(slab));
        if (cost < least && slab_is_firm(slab)) {
            best = place_of(slab);
            least = cost;
        }
    }
    return best;
}

static LtVec2 ahead(LtVec2 place, LtVec2 way, float share) {
    return lt_vec2_add(place, lt_vec2_scale(way, share));
}

Wish computer_wish(const Penguin *self) {
    LtVec2 here = place_of(self), speed = self->body.velocity;
    const LtNode *fish = nearest_in("fish", self, 170);
    const LtNode *goal = fish ? fish : nearest_in("skating", self, INFINITY);
    const LtRigidBody *rival = lt_body_of(goal);
    LtVec2 aim = rival  ? ahead(place_of(goal), rival->velocity, 0.25f * match.skill)
                 : goal ? place_of(goal)
                        : here;
    float wander = sinf((float)lt_time() * 1.7f + (float)self->seat * 2.1f);
    LtVec2 way = lt_vec2_rotate(lt_vec2_normalize(lt_vec2_sub(aim, here)),
                                wander * lt_lerp(55, 20, match.skill));
    way = lt_vec2_normalize(ahead(way, here, -0.0012f)); // It likes the middle.
    LtVec2 soon = ahead(here, speed, lt_lerp(0.2f, 0.4f, match.skill));
    if (!goal || !slab_is_firm(slab_at(soon)) || !slab_is_firm(slab_at(ahead(soon, way, 35)))) {
        return (Wish){.way = lt_vec2_normalize(lt_vec2_sub(refuge(here), soon))};
    }
    bool is_in_reach = rival && lt_vec2_distance(aim, here) < 130;
    bool can_miss = slab_at(ahead(here, way, 190 * match.skill));
    return (Wish){lt_vec2_scale(way, lt_lerp(0.65f, 1, match.skill)),
                  is_in_reach && can_miss && lt_random() < lt_lerp(0.012f, 0.09f, match.skill)};
}
