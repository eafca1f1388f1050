// Reads a shader's uniforms from the exported fields of nodes.
#pragma once

#include "runtime/draw/materials.h"
#include "runtime/world/world.h"

void uniforms_begin_frame(void); // Types and shaders may have been reloaded.

// Adds what a Material gives while `drawn` is drawn, and gives its number. `*varies` becomes
// whether another node might get other values from it.
uint32_t uniforms_add_material(Materials *materials, const LtMaterial *material, NodeIndex drawn,
                               bool *varies);

// The field that a uniform would read in that node, or NULL.
const LtField *uniform_field(const ShaderUniform *uniform, NodeIndex node);

// What the uniform would have to be declared as, to read the field; NULL if it can as it is.
const char *uniform_misfit(const ShaderUniform *uniform, const LtField *field);
