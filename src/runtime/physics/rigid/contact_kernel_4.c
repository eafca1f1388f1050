// The contact kernel for any processor.
#include "runtime/physics/rigid/contact_kernel.h"

#define LANES 4
#define KERNEL contact_kernel_4
#define TARGET

typedef Four Wide;
typedef int32_t Mask __attribute__((vector_size(sizeof(Wide))));

static inline Wide load_fours(const Four *from, size_t stride, const uint32_t *at) {
    return from[stride * at[0]];
}

static inline void store_fours(Four *to, size_t stride, const uint32_t *at, Wide fours) {
    to[stride * at[0]] = fours;
}

static inline Wide zip_low(Wide a, Wide b) {
    return (Wide){a[0], b[0], a[1], b[1]};
}

static inline Wide zip_high(Wide a, Wide b) {
    return (Wide){a[2], b[2], a[3], b[3]};
}

static inline Wide greater(Wide a, Wide b) {
    return (Wide)(((Mask)a & (a > b)) | ((Mask)b & ~(a > b)));
}

static inline Wide lesser(Wide a, Wide b) {
    return (Wide)(((Mask)a & (a < b)) | ((Mask)b & ~(a < b)));
}

#include "runtime/physics/rigid/contact_kernel_code.h"
