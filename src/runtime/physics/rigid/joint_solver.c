#include "runtime/physics/rigid/joint_solver.h"

JointConstraints joint_constraints;

// The joint that is being solved, as its bodies now lie.
static struct {
    SolverPass pass;
    float seconds;
    Softness softness;
    float *impulses;
    Four *a, *b, inverse_a, inverse_b;
    LtVec2 arm_a, arm_b, apart, axis;
    float angle;
} now;

// Something that can be measured of a against b, and how its rate follows from their velocities.
typedef struct {
    float value;
    LtVec2 way;
    float turn_a, turn_b;
} Measure;

static Measure angle(void) {
    return (Measure){now.angle, {0, 0}, 1, 1};
}

// The direction is fixed to b.
static Measure along(LtVec2 way) {
    return (Measure){lt_vec2_dot(now.apart, way), way, vec2_cross(now.arm_a, way),
                     vec2_cross(lt_vec2_add(now.arm_b, now.apart), way)};
}

static Measure distance(void) {
    return along(lt_vec2_normalize(now.apart));
}

static Measure reversed(Measure measure) {
    return (Measure){-measure.value, vec2_negate(measure.way), -measure.turn_a, -measure.turn_b};
}

static void apply(LtVec2 impulse, float turn_a, float turn_b) {
    *now.a += (Four){impulse.x * now.inverse_a[MASS], impulse.y * now.inverse_a[MASS],
                     turn_a * now.inverse_a[INERTIA]};
    *now.b -= (Four){impulse.x * now.inverse_b[MASS], impulse.y * now.inverse_b[MASS],
                     turn_b * now.inverse_b[INERTIA]};
}

static float give_of(Measure m) {
    return (now.inverse_a[MASS] + now.inverse_b[MASS]) * lt_vec2_dot(m.way, m.way) +
           now.inverse_a[INERTIA] * m.turn_a * m.turn_a +
           now.inverse_b[INERTIA] * m.turn_b * m.turn_b;
}

// Brings the measure's rate toward `-bias`, with an impulse between `least` and `most`.
static void solve_row(Measure m, int slot, Softness soft, float bias, float least, float most) {
    float *impulse = &now.impulses[slot], more = *impulse, give = give_of(m);
    if (now.pass != PASS_WARM_START) {
        Four a = *now.a, b = *now.b;
        float rate = (a[X] - b[X]) * m.way.x + (a[Y] - b[Y]) * m.way.y + a[TURN] * m.turn_a -
                     b[TURN] * m.turn_b;
        float wanted =
            give > 0 ? lt_clamp(soft.mass_scale * (*impulse - (rate + bias) / give), least, most)
                     : 0;
        more = wanted - *impulse;
        *impulse = wanted;
    }
    apply(lt_vec2_scale(m.way, more), m.turn_a * more, m.turn_b * more);
}

static Softness mending(void) {
    return now.pass == PASS_SOLVE ? now.softness : RIGID_SOFTNESS;
}

static void fix(Measure m, int slot, float at) {
    solve_row(m, slot, mending(), mending().bias_rate * (m.value - at), -INFINITY, INFINITY);
}

static void keep_above(Measure m, int slot, float least) {
    float gap = m.value - least;
    solve_row(m, slot, gap > 0 ? RIGID_SOFTNESS : mending(),
              gap * (gap > 0 ? 1 / now.seconds : mending().bias_rate), 0, INFINITY);
}

static void limit(Measure m, bool is_on, float lower, float upper) {
    if (is_on) {
        keep_above(m, SLOT_LOWER, min_float(lower, upper));
        keep_above(reversed(m), SLOT_UPPER, -max_float(lower, upper));
    } else {
        now.impulses[SLOT_LOWER] = now.impulses[SLOT_UPPER] = 0;
    }
}

static void drive(Measure m, bool is_on, float speed, float most_force) {
    float most = most_force > 0 ? most_force * now.seconds : INFINITY;
    if (is_on) {
        solve_row(m, SLOT_MOTOR, RIGID_SOFTNESS, -speed, -most, most);
    } else {
        now.impulses[SLOT_MOTOR] = 0;
    }
}

// A motor that may be as strong as it likes must not even try to pass a limit.
static void drive_within(Measure m, bool is_on, float speed, float most_force, bool is_limited,
                         float lower, float upper) {
    float back = min_float((min_float(lower, upper) - m.value) / now.seconds, 0),
          ahead = max_float((max_float(lower, upper) - m.value) / now.seconds, 0);
    drive(m, is_on, is_limited ? lt_clamp(speed, back, ahead) : speed, most_force);
    limit(m, is_limited, lower, upper);
}

static void spring(Measure m, int slot, float at, float hertz, float damping) {
    if (hertz > 0) {
        Softness soft =
            softness_of(min_float(hertz, 0.5f / now.seconds), max_float(damping, 0), now.seconds);
        solve_row(m, slot, soft, soft.bias_rate * (m.value - at), -INFINITY, INFINITY);
    } else {
        fix(m, slot, at);
    }
}

// Both axes at once, which settles much sooner than one after the other.
static void hold_point(Softness soft, float most) {
    LtVec2 *impulse = (LtVec2 *)&now.impulses[SLOT_X], more = *impulse, a = now.arm_a,
           b = now.arm_b;
    if (now.pass != PASS_WARM_START) {
        double mass = now.inverse_a[MASS] + now.inverse_b[MASS], turn_a = now.inverse_a[INERTIA],
               turn_b = now.inverse_b[INERTIA];
        double xx = mass + turn_a * a.y * a.y + turn_b * b.y * b.y,
               yy = mass + turn_a * a.x * a.x + turn_b * b.x * b.x;
        double xy = -turn_a * a.x * a.y - turn_b * b.x * b.y, scale = 1 / (xx * yy - xy * xy);
        Four own = *now.a, other = *now.b;
        LtVec2 rate = vec2_along((LtVec2){own[X] - other[X] - own[TURN] * a.y + other[TURN] * b.y,
                                          own[Y] - other[Y] + own[TURN] * a.x - other[TURN] * b.x},
                                 now.apart, soft.bias_rate);
        LtVec2 wanted = {
            soft.mass_scale * (impulse->x - (float)((yy * rate.x - xy * rate.y) * scale)),
            soft.mass_scale * (impulse->y - (float)((xx * rate.y - xy * rate.x) * scale))};
        if (lt_vec2_dot(wanted, wanted) > most * most) {
            wanted = lt_vec2_scale(lt_vec2_normalize(wanted), most);
        }
        more = lt_vec2_sub(wanted, *impulse);
        *impulse = wanted;
    }
    apply(more, vec2_cross(a, more), vec2_cross(b, more));
}

static void solve_pin(const LtPinJoint *pin) {
    drive_within(angle(), pin->motor, lt_radians(pin->motor_speed), pin->max_torque, pin->limited,
                 lt_radians(pin->lower), lt_radians(pin->upper));
    hold_point(mending(), INFINITY);
}

static void solve_slider(const LtSliderJoint *slider) {
    drive_within(along(now.axis), slider->motor, slider->motor_speed, slider->max_force,
                 slider->limited, slider->lower, slider->upper);
    fix(angle(), SLOT_TURN, 0);
    fix(along(vec2_perpendicular(now.axis)), SLOT_X, 0);
}

// A softness is for the mass that the row itself moves, which here is little more than the wheel's.
static void solve_wheel(const LtWheelJoint *wheel) {
    Measure travel = along(vec2_perpendicular(now.axis));
    float scale = now.inverse_b[MASS] > 0 ? sqrtf(give_of(travel) / (2 * now.inverse_b[MASS])) : 1;
    drive(angle(), wheel->motor, lt_radians(wheel->motor_speed), wheel->max_torque);
    spring(travel, SLOT_Y, 0, wheel->frequency * scale, wheel->damping * scale);
    limit(travel, wheel->max_travel > 0, -wheel->max_travel, wheel->max_travel);
    fix(along(now.axis), SLOT_X, 0);
}

static void solve_drag(const LtDragJoint *drag) {
    const float hertz = 6, steadying = 3; // The second keeps it from swinging for ever.
    Softness soft = softness_of(hertz, 1, now.seconds);
    solve_row(angle(), SLOT_TURN, (Softness){0, steadying * now.seconds}, 0, -INFINITY, INFINITY);
    hold_point(soft, max_float(drag->strength, 0) * now.seconds / now.inverse_a[MASS]);
}

static void solve_joint(const JointConstraint *joint) {
    const LtSpringJoint *sprung = (const LtSpringJoint *)joint->self;
    const LtRopeJoint *rope = (const LtRopeJoint *)joint->self;
    switch (joint->kind) {
    case JOINT_PIN:
        solve_pin((const LtPinJoint *)joint->self);
        break;
    case JOINT_WELD:
        fix(angle(), SLOT_TURN, 0);
        hold_point(mending(), INFINITY);
        break;
    case JOINT_SLIDER:
        solve_slider((const LtSliderJoint *)joint->self);
        break;
    case JOINT_WHEEL:
        solve_wheel((const LtWheelJoint *)joint->self);
        break;
    case JOINT_SPRING:
        spring(distance(), SLOT_X, sprung->length > 0 ? sprung->length : joint->self->rest_,
               sprung->frequency, sprung->damping);
        break;
    case JOINT_ROPE:
        keep_above(reversed(distance()), SLOT_X,
                   -(rope->length > 0 ? rope->length : joint->self->rest_));
        break;
    default:
        solve_drag((const LtDragJoint *)joint->self);
    }
}

void joints_solve(SolverPass pass, float seconds) {
    const float damping = 2;
    now.pass = pass;
    now.seconds = seconds;
    now.softness = softness_of(0.25f / seconds, damping, seconds);
    VEC_EACH (joint_constraints, joint) {
        uint32_t a = joint->bodies[0], b = joint->bodies[1];
        Four moved_a = simulation.moves.items[a], moved_b = simulation.moves.items[b],
             moved = moved_a - moved_b;
        Rotation turn_b = rotation_of(moved_b[TURN] * (180 / PI));
        now.impulses = joint->self->impulses_;
        now.a = &simulation.velocities.items[a];
        now.b = &simulation.velocities.items[b];
        now.inverse_a = simulation.inverses.items[a];
        now.inverse_b = simulation.inverses.items[b];
        now.arm_a = vec2_turn(joint->arms[0], rotation_of(moved_a[TURN] * (180 / PI)));
        now.arm_b = vec2_turn(joint->arms[1], turn_b);
        now.apart = lt_vec2_add(lt_vec2_add(joint->apart, (LtVec2){moved[X], moved[Y]}),
                                lt_vec2_sub(lt_vec2_sub(now.arm_a, joint->arms[0]),
                                            lt_vec2_sub(now.arm_b, joint->arms[1])));
        now.axis = vec2_turn(joint->axis, turn_b);
        now.angle = joint->angle + moved[TURN];
        solve_joint(joint);
    }
}
