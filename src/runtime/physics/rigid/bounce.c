#include "runtime/physics/rigid/bounce.h"

#include "runtime/physics/rigid/contacts.h"

// A larger heap of bouncing things is left to bounce contact by contact.
enum { LARGEST_CLUSTER = 64, MOST_SWEEPS = 64 };

static bool is_bouncing(const Constraint *contact) {
    return contact->surface[3] > 0 && contact->totals[0] + contact->totals[1] > 0;
}

// What has only just begun to fall does not bounce, or nothing would come to rest.
static float least_speed(const Constraint *contact) {
    Four a = simulation.accelerations.items[contact->a],
         b = simulation.accelerations.items[contact->b];
    return 1 + 2 * STEP_SECONDS *
                   max_float(lt_vec2_length((LtVec2){a[X], a[Y]}),
                             lt_vec2_length((LtVec2){b[X], b[Y]}));
}

// The speed at which a point is to part again, or zero. It met the other faster than it began the
// step, by what it gained across the gap.
static float rebound_speed(const Constraint *contact, int point) {
    Four pull =
        simulation.accelerations.items[contact->a] - simulation.accelerations.items[contact->b];
    float speed = contact->totals[2 + point],
          gain = pull[X] * contact->surface[X] + pull[Y] * contact->surface[Y];
    if (!(speed > least_speed(contact) && contact->gaps[point] < speed)) {
        return 0;
    }
    return contact->surface[3] *
           sqrtf(max_float(speed * speed + 2 * gain * max_float(contact->gaps[point], 0), 0));
}

typedef struct {
    LtVec2 normal, arm_a, arm_b;
} Touching;

static Touching touching_at(const Constraint *contact, int point) {
    LtVec2 arm = {contact->arms[2 * point], contact->arms[2 * point + 1]};
    return (Touching){{contact->surface[X], contact->surface[Y]},
                      arm,
                      lt_vec2_sub(arm, (LtVec2){contact->gaps[2], contact->gaps[3]})};
}

static float parting_speed(const Constraint *contact, int point) {
    Touching at = touching_at(contact, point);
    return lt_vec2_dot(
        lt_vec2_sub(body_velocity_at(contact->b, at.arm_b), body_velocity_at(contact->a, at.arm_a)),
        at.normal);
}

static void push_at(uint32_t body, LtVec2 arm, LtVec2 impulse) {
    Four inverse = simulation.inverses.items[body];
    simulation.velocities.items[body] +=
        (Four){impulse.x * inverse[MASS], impulse.y * inverse[MASS],
               vec2_cross(arm, impulse) * inverse[INERTIA]};
}

static void push_apart(Constraint *contact, int point, float impulse) {
    Touching at = touching_at(contact, point);
    contact->totals[point] += impulse;
    push_at(contact->a, at.arm_a, lt_vec2_scale(at.normal, -impulse));
    push_at(contact->b, at.arm_b, lt_vec2_scale(at.normal, impulse));
}

static void part_at_speed(Constraint *contact, int point, float speed) {
    Touching at = touching_at(contact, point);
    Four a = simulation.inverses.items[contact->a], b = simulation.inverses.items[contact->b];
    float turn_a = vec2_cross(at.arm_a, at.normal), turn_b = vec2_cross(at.arm_b, at.normal);
    float give = a[MASS] + b[MASS] + a[INERTIA] * turn_a * turn_a + b[INERTIA] * turn_b * turn_b;
    push_apart(contact, point,
               max_float((speed - parting_speed(contact, point)) / give, -contact->totals[point]));
}

static void bounce(Constraint *contact) {
    enum { ROUNDS = 4 }; // For two points to share it evenly.
    const float wanted[] = {rebound_speed(contact, 0), rebound_speed(contact, 1)};
    for (int round = 0; round < 2 * (wanted[0] > 0 && wanted[1] > 0 ? ROUNDS : 1); round++) {
        int i = round % 2;
        if (wanted[i] > 0 && contact->gaps[i] <= contact->gaps[!i] + CONTACT_MARGIN) {
            part_at_speed(contact, i, wanted[i]);
        }
    }
    contact->impulses = wanted[0] + wanted[1] > 0 ? (Four){0} : contact->impulses;
}

// Bodies that bouncing contacts join.

typedef struct {
    uint32_t cluster, contact;
} Link;

static VEC(uint32_t) leaders; // By body.

static uint32_t leader_of(uint32_t body) {
    while (leaders.items[body] != body) {
        body = leaders.items[body] = leaders.items[leaders.items[body]];
    }
    return body;
}

static bool joins_two(const Constraint *contact) {
    return simulation.inverses.items[contact->b][MASS] > 0;
}

static int compare_clusters(const void *left, const void *right) {
    return COMPARE(((const Link *)left)->cluster, ((const Link *)right)->cluster);
}

// A blow on round things that touch, such as a rack of balls, runs through them from one to the
// next.
static bool is_chain(const Link *first, uint32_t count) {
    int pairs = 0;
    bool is_struck = false, is_round = count <= LARGEST_CLUSTER;
    for (const Link *each = first; is_round && each < first + count; each++) {
        const Constraint *contact = &constraints.items[each->contact];
        pairs += joins_two(contact);
        is_struck |= rebound_speed(contact, 0) > 0;
        is_round = contact->record->count == 1;
    }
    return is_round && is_struck && pairs > 1;
}

// It takes back what the solver has done along the normals, and lets them meet two at a time.
static void bounce_chain(const Link *first, uint32_t count) {
    for (const Link *each = first; each < first + count; each++) {
        Constraint *contact = &constraints.items[each->contact];
        push_apart(contact, 0, -contact->totals[0]);
        contact->impulses = (Four){0};
    }
    bool has_met = true;
    for (int sweep = 0; has_met && sweep < MOST_SWEEPS; sweep++) {
        has_met = false;
        for (const Link *each = first; each < first + count; each++) {
            Constraint *contact = &constraints.items[each->contact];
            float closing = -parting_speed(contact, 0);
            if (closing > 1e-3f) {
                float kept = closing > least_speed(contact) ? contact->surface[3] : 0;
                part_at_speed(contact, 0, closing * (sweep ? min_float(kept, 1) : kept));
                has_met = true;
            }
        }
    }
}

void bounce_all(void) {
    static VEC(Link) members;
    members.count = leaders.count = 0;
    for (uint32_t i = 1; i < constraints.count; i++) {
        if (is_bouncing(&constraints.items[i])) {
            vec_push(members, (Link){0, i});
        }
    }
    while (members.count && leaders.count < simulation.bodies.count) {
        vec_push(leaders, leaders.count);
    }
    VEC_EACH (members, each) {
        const Constraint *contact = &constraints.items[each->contact];
        if (joins_two(contact)) {
            uint32_t leader = leader_of(contact->b);
            leaders.items[leader_of(contact->a)] = leader;
        }
    }
    VEC_EACH (members, each) {
        each->cluster = leader_of(constraints.items[each->contact].a);
    }
    vec_sort(members, compare_clusters);
    for (uint32_t first = 0, end = 0; first < members.count; first = end) {
        while (end < members.count && members.items[end].cluster == members.items[first].cluster) {
            end++;
        }
        if (is_chain(members.items + first, end - first)) {
            bounce_chain(members.items + first, end - first);
            continue;
        }
        for (uint32_t i = first; i < end; i++) {
            bounce(&constraints.items[members.items[i].contact]);
        }
    }
}
