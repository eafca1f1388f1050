// The truck's motor. Its body, wheels and springs are in components/Truck.xml.
#include <lathe.h>

typedef struct {
    LtRigidBody body;
    LtRef rear, front; // The WheelJoints.
    float top_speed;   // Of the wheels, in degrees a second.
    float power;       // The torque of each, over the body's mass.
} Chassis;

static void drive(const Chassis *self, LtRef axle, float throttle) {
    LtWheelJoint *joint = lt_node_as(lt_ref_get(axle), LtWheelJoint);
    if (joint) {
        joint->motor_speed = throttle * self->top_speed;
        // With no throttle the motor is a gentle brake.
        joint->max_torque = lt_body_mass(&self->body) * self->power * (throttle ? 1 : 0.4f);
    }
}

static void chassis_update(Chassis *self, float dt __attribute__((unused))) {
    float throttle = lt_input_axis("left", "right");
    drive(self, self->rear, throttle);
    drive(self, self->front, throttle);
    if (lt_input_pressed("restart") || lt_node_world_position(lt_node(self)).y > 900) {
        lt_scene_restart();
    }
}

LT_NODE_TYPE(Chassis, LtRigidBody,
    .defaults = {.top_speed = 1000, .power = 4500},
    .exports = {
        LT_FIELD(Chassis, rear, .required = true),
        LT_FIELD(Chassis, front, .required = true),
        LT_FIELD(Chassis, top_speed, .min = 0),
        LT_FIELD(Chassis, power, .min = 1),
    },
    .update = chassis_update);

// A hard knock raises dust.
typedef struct {
    LtScript script;
} Dusty;

static void dusty_hit(Dusty *self __attribute__((unused)), const LtContact *contact) {
    if (contact->speed > 110) {
        lt_node_teleport(lt_node_spawn(NULL, "Dust"), contact->point);
    }
}

LT_SCRIPT(Dusty, .hit = dusty_hit);
