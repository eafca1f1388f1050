// The contact kernel for AVX-512.
#include "runtime/physics/rigid/contact_kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 16
#define KERNEL contact_kernel_16
#define TARGET __attribute__((target("avx512f,avx512dq")))

typedef float Wide __attribute__((vector_size(64)));

TARGET static inline Wide load_fours(const Four *from, size_t stride, const uint32_t *at) {
    Wide fours = _mm512_broadcast_f32x4(from[stride * at[0]]);
    fours = _mm512_insertf32x4(fours, from[stride * at[4]], 1);
    fours = _mm512_insertf32x4(fours, from[stride * at[8]], 2);
    return _mm512_insertf32x4(fours, from[stride * at[12]], 3);
}

TARGET static inline void store_fours(Four *to, size_t stride, const uint32_t *at, Wide fours) {
    to[stride * at[0]] = _mm512_castps512_ps128(fours);
    to[stride * at[4]] = _mm512_extractf32x4_ps(fours, 1);
    to[stride * at[8]] = _mm512_extractf32x4_ps(fours, 2);
    to[stride * at[12]] = _mm512_extractf32x4_ps(fours, 3);
}

#define zip_low _mm512_unpacklo_ps
#define zip_high _mm512_unpackhi_ps
#define greater _mm512_max_ps
#define lesser _mm512_min_ps

#include "runtime/physics/rigid/contact_kernel_code.h"
#endif
