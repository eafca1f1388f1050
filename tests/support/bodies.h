// Pieces of scenes, for tests of 2D physics.
#pragma once

#include "support/play.h"

// Unlike assert_float_equal, it fails on a NaN.
#define assert_about(value, wanted, margin) check_about(value, wanted, margin, __FILE__, __LINE__)
void check_about(double value, double wanted, double margin, const char *file, int line);

#define COLLIDER(props) "<script name='Collider'>" props "</script>"
#define RADIUS(radius) "<prop name='radius' value='" #radius "'/>"
#define POINTS(points) "<prop name='points' value='" points "'/>"

// Its top is at y = 0.
#define GROUND "<node kind='SolidBody' name='Ground' position='0 50' hitbox='20000 100'/>"
#define BLOCK(place, size) "<node kind='SolidBody' position='" place "' hitbox='" size "'/>"
#define POLYGON(points) "<node kind='SolidBody'>" COLLIDER(POINTS(points)) "</node>"

// A box of 16 by 16, and a ball of 16 across.
#define CRATE(name, more) "<node kind='RigidBody' name='" name "' hitbox='16 16' " more "/>"
#define BALL(name, more)                                                                           \
    "<node kind='RigidBody' name='" name "' " more ">" COLLIDER(RADIUS(8)) "</node>"

LtRigidBody *body_named(const char *name);
LtRigidBody *add_crate(float x, float y, float width, float height);
LtRigidBody *add_ball(float x, float y, float radius);
