// Writing small models for tests, and measuring them.
#pragma once

#include "runtime/assets/model.h"
#include "support/files.h"

// JSON, with ' for ". Each part that is left out has a plain default.
typedef struct {
    const char *nodes;      // The first is the root. Mesh 0 is the square.
    const char *material;   // Its members.
    const char *attributes; // The square's, after POSITION and TEXCOORD_0.
    const char *primitive;  // Its further members.
    const char *rest;       // Further members of the file.
} Gltf;

// The accessors that such a file may use.
#define GLTF_COLORS "2"        // Half grey, with no alpha.
#define GLTF_TIMES "3"         // 0 and 2 seconds.
#define GLTF_RISE "4"          // From the origin to 4 m up.
#define GLTF_TURN_IN_BYTES "5" // Half a turn about z.
#define GLTF_TURN_IN_SHORTS "6"

// Writes NAME and NAME.bin: a square from (0, 0, 0) to (1, 1, 0), that faces +z with no normals.
void gltf_write(const char *folder, const char *name, Gltf gltf);

// The same square as the text of an OBJ file, `wide` metres wide.
const char *obj_square(int wide);

// Around the vertices at that moment of an animation, or at rest for NULL.
Box3 model_box_at(const Model *model, const char *animation, float time);

#define assert_box(box, ...) check_box(box, (Box3){__VA_ARGS__}, __FILE__, __LINE__)
void check_box(Box3 box, Box3 wanted, const char *file, int line);
