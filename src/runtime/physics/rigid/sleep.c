#include "runtime/physics/rigid/sleep.h"

#include "runtime/physics/rigid/links.h"
#include "runtime/world/colliders.h"
#include "runtime/world/settings.h"

#include <string.h>

enum { STEPS_TO_SLEEP = LT_STEPS_PER_SECOND / 2 };

static const float still_speed = 1.5f;

// By node index. An island goes by the index of one of its bodies.
typedef struct {
    uint32_t size;
    NodeIndex first, next; // Of the island by this index; and after the node in its own.
} Member;

static VEC(Member) members;
static uint32_t sleepers;

static uint64_t own_fingerprint(NodeIndex node) {
    const LtRigidBody *self = rigid_at(node);
    uint64_t hash = fingerprint(FINGERPRINT(self->fixed_rotation, settings->gravity),
                                &self->density, 4 * sizeof(float));
    EACH_PART(node, part) {
        hash += proxy_at(part)->fingerprint;
    }
    return hash;
}

static uint64_t surroundings(NodeIndex node, const TileLayers *layers) {
    static Solids tiles;
    uint64_t hash = 0;
    EACH_PART(node, part) {
        const Proxy *proxy = proxy_at(part);
        Box box = box_grown(proxy->shape->box, CONTACT_MARGIN / 2);
        VEC_EACH (proxy->near, index) {
            const Proxy *other = proxy_at(*index);
            hash +=
                !other->owner && other->layer & proxy->mask && box_overlaps(&other->box, &box, 0)
                    ? other->fingerprint
                    : 0;
        }
        tiles.count = 0;
        contacts_add_tiles(&tiles, proxy, layers, &box);
        VEC_EACH (tiles, tile) { // A long box may change far away.
            Box near = tile->is_box ? box_intersection(tile->box, box) : tile->box;
            hash += FINGERPRINT(tile->one_way, near);
        }
    }
    return hash;
}

static void wake_one(NodeIndex node, bool reaches) {
    LtRigidBody *self = rigid_at(node);
    if (!proxy_at(node)->body) {
        self->still_steps_ = self->asleep || self->island_ ? 0 : self->still_steps_;
        sleepers -= self->asleep;
        self->asleep = false;
        self->island_ = self->island_size_ = 0;
        self->rest_ = self->surroundings_ = 0;
        bodies_add_rigid(node, reaches);
    }
}

static void wake(NodeIndex node, bool reaches) {
    uint32_t island = rigid_at(node)->island_;
    wake_one(node, reaches);
    if (island && island < members.count) {
        for (NodeIndex each = members.items[island].first; each; each = members.items[each].next) {
            wake_one(each, reaches);
        }
        members.items[island].first = 0;
    }
}

static bool is_pushed(const LtRigidBody *self) {
    return self->force.x != 0 || self->force.y != 0 || self->torque != 0;
}

static bool is_disturbed(NodeIndex node) {
    const LtRigidBody *self = rigid_at(node);
    if (self->island_ >= members.count || members.items[self->island_].size != self->island_size_) {
        return true;
    }
    return !proxy_at(node)->is_untouched &&
           (!self->asleep || !self->can_sleep || self->velocity.x != 0 || self->velocity.y != 0 ||
            self->spin != 0 || is_pushed(self) || self->rest_ != own_fingerprint(node));
}

void sleep_wake_disturbed(void) {
    vec_resize(members, world->slots.count);
    memset(members.items, 0, members.count * sizeof *members.items);
    sleepers = 0;
    VEC_EACH (simulation.rigids, node) {
        const LtRigidBody *self = rigid_at(*node);
        sleepers += self->asleep;
        if (self->island_ && self->island_ < members.count) {
            Member *island = &members.items[self->island_];
            members.items[*node].next = island->first;
            island->first = *node;
            island->size++;
        }
    }
    VEC_EACH (simulation.rigids, node) {
        if (!proxy_at(*node)->body && is_disturbed(*node)) {
            wake(*node, true);
        }
    }
}

static bool is_asleep(NodeIndex node) {
    return node && proxy_at(node)->pass == simulation.pass && proxy_at(node)->owner == node &&
           !proxy_at(node)->body;
}

static bool is_awake(NodeIndex node) {
    return node && proxy_at(node)->pass == simulation.pass && proxy_at(node)->owner == node &&
           proxy_at(node)->body;
}

static void wake_touched(NodeIndex node) {
    EACH_PART(node, part) {
        const Proxy *proxy = proxy_at(part);
        VEC_EACH (proxy->near, index) {
            const Proxy *other = proxy_at(*index);
            if (is_asleep(other->owner) && box_overlaps(&proxy->box, &other->box, 0) &&
                proxies_may_touch(proxy, part, other, *index) && proxies_touch(proxy, other)) {
                wake(other->owner, false);
            }
        }
    }
}

void sleep_wake_reached(const TileLayers *layers) {
    static uint64_t known_tiles;
    uint64_t tiles = tile_layers_fingerprint(layers);
    for (uint32_t i = 0; sleepers && i < simulation.listed.count; i++) {
        const Proxy *proxy = proxy_at(simulation.listed.items[i]);
        if ((proxy->is_stale || tiles != known_tiles) && is_asleep(proxy->owner) &&
            rigid_at(proxy->owner)->surroundings_ != surroundings(proxy->owner, layers)) {
            wake(proxy->owner, false);
        }
    }
    known_tiles = tiles;
    for (uint32_t next = 1; sleepers && next < simulation.bodies.count;) {
        for (; next < simulation.bodies.count; next++) {
            if (simulation.bodies.items[next].self) {
                wake_touched(simulation.bodies.items[next].node);
            }
        }
        VEC_EACH (links, link) {
            if ((is_awake(link->low) && is_asleep(link->high)) ||
                (is_asleep(link->low) && is_awake(link->high))) {
                wake(is_asleep(link->low) ? link->low : link->high, false);
            }
        }
    }
}

// Islands, as a forest of bodies.

typedef struct {
    uint32_t parent, size;
    bool is_restless;
} Tree;

static VEC(Tree) forest;

static uint32_t root_of(uint32_t body) {
    while (forest.items[body].parent != body) {
        body = forest.items[body].parent = forest.items[forest.items[body].parent].parent;
    }
    return body;
}

// What is not rigid joins no islands, but keeps one awake while it moves.
static void join(uint32_t a, uint32_t b) {
    if (!simulation.bodies.items[a].self || !simulation.bodies.items[b].self) {
        forest.items[root_of(simulation.bodies.items[a].self ? a : b)].is_restless |= a && b;
        return;
    }
    a = root_of(a);
    b = root_of(b);
    if (a != b) {
        forest.items[b].parent = a;
        forest.items[a].size += forest.items[b].size;
        forest.items[a].is_restless |= forest.items[b].is_restless;
    }
}

// Gives whether it has been still for long enough.
static bool count_stillness(uint32_t index) {
    const Body *body = &simulation.bodies.items[index];
    LtRigidBody *self = body->self;
    bool is_still = self && self->can_sleep && !is_pushed(self);
    for (int i = 0; is_still && i < 2; i++) {
        Four rate =
            i ? simulation.moves.items[index] / STEP_SECONDS : simulation.velocities.items[index];
        is_still = lt_vec2_length((LtVec2){rate[X], rate[Y]}) +
                       fabsf(rate[TURN]) * max_float(body->swing, min_float(body->inner, 64)) <
                   still_speed;
    }
    if (self) {
        self->still_steps_ =
            is_still ? self->still_steps_ + (self->still_steps_ < STEPS_TO_SLEEP) : 0;
    }
    return is_still && self->still_steps_ >= STEPS_TO_SLEEP;
}

void sleep_settle(const TileLayers *layers) {
    bool any = false;
    vec_resize(forest, simulation.bodies.count);
    for (uint32_t i = 0; i < forest.count; i++) {
        forest.items[i] = (Tree){i, 1, !count_stillness(i)};
        any |= !forest.items[i].is_restless;
    }
    if (!any) {
        return;
    }
    VEC_EACH (constraints, contact) {
        join(contact->a, contact->b);
    }
    VEC_EACH (links, link) {
        if (is_awake(link->low) && is_awake(link->high)) {
            join(proxy_at(link->low)->body, proxy_at(link->high)->body);
        }
    }
    for (uint32_t i = 1; i < forest.count; i++) {
        const Body *body = &simulation.bodies.items[i];
        uint32_t root = root_of(i);
        if (!forest.items[root].is_restless) {
            LtRigidBody *self = body->self;
            self->asleep = true;
            self->velocity = (LtVec2){0};
            self->spin = 0;
            self->island_ = simulation.bodies.items[root].node;
            self->island_size_ = forest.items[root].size;
            self->rest_ = own_fingerprint(body->node);
            self->surroundings_ = surroundings(body->node, layers);
        }
    }
}
