// Solves contacts side by side, one in each lane of a vector. No two in a block share a body that
// can be pushed, so the number of lanes changes the speed and never the result.
#pragma once

#include "runtime/physics/rigid/contacts.h"
#include "runtime/physics/rigid/softness.h"

typedef struct {
    const uint32_t *order; // The constraint in each lane of each block.
    uint32_t block_count;
    void *blocks; // Room for the kernel, aligned to 64 bytes.
    Softness softness;
    float substeps_per_second, top_push; // The second is the most speed that mends an overlap.
} ContactWork;

typedef struct {
    uint32_t lanes, block_size;
    void (*load)(const ContactWork *work);
    void (*run)(const ContactWork *work, SolverPass pass);
    void (*store)(const ContactWork *work);
} ContactKernel;

extern const ContactKernel contact_kernel_4;
#ifdef __x86_64__
extern const ContactKernel contact_kernel_8, contact_kernel_16; // For AVX2, and for AVX-512.
#endif
