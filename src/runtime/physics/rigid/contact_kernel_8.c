// The contact kernel for AVX2.
#include "runtime/physics/rigid/contact_kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

#define LANES 8
#define KERNEL contact_kernel_8
#define TARGET __attribute__((target("avx2")))

typedef float Wide __attribute__((vector_size(32)));

TARGET static inline Wide load_fours(const Four *from, size_t stride, const uint32_t *at) {
    return _mm256_set_m128(from[stride * at[4]], from[stride * at[0]]);
}

TARGET static inline void store_fours(Four *to, size_t stride, const uint32_t *at, Wide fours) {
    to[stride * at[0]] = _mm256_castps256_ps128(fours);
    to[stride * at[4]] = _mm256_extractf128_ps(fours, 1);
}

#define zip_low _mm256_unpacklo_ps
#define zip_high _mm256_unpackhi_ps
#define greater _mm256_max_ps
#define lesser _mm256_min_ps

#include "runtime/physics/rigid/contact_kernel_code.h"
#endif
