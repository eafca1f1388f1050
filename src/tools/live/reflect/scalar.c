#include "tools/live/reflect/scalar.h"

#include "runtime/types/value.h"

long double scalar_load(const CType *type, const char *at, const CMember *member) {
    if (type->kind == C_FLOAT) {
        union {
            float narrow;
            double wide;
        } real;
        memcpy(&real, at, type->size);
        return type->size == sizeof(float) ? real.narrow : real.wide;
    }
    int64_t bits = 0;
    if (member && member->bits) {
        for (int i = 0; i < 64; i++) {
            int bit = member->first_bit + MIN(i, member->bits - 1);
            uint64_t value = (i < member->bits || type->is_signed) && (at[bit / 8] >> bit % 8 & 1);
            bits |= (int64_t)(value << i);
        }
    } else {
        bits = integer_load(at, type->size, type->is_signed);
    }
    return type->is_signed ? (long double)bits : (long double)(uint64_t)bits;
}

long double scalar_fit(const CType *type, const CMember *member, long double number) {
    if (type->kind == C_FLOAT || type->kind == C_BOOL) {
        return type->kind == C_BOOL          ? number != 0
               : type->size == sizeof(float) ? (float)number
                                             : (double)number;
    }
    int bits = member && member->bits ? member->bits : 8 * (int)type->size;
    long double past = (long double)(UINT64_C(1) << (bits - 1)) * (type->is_signed ? 1 : 2);
    return isnan(number) ? 0 : truncl(CLAMP(number, type->is_signed ? -past : 0, past - 1));
}

void scalar_store(const CType *type, char *at, const CMember *member, long double number) {
    if (type->kind == C_FLOAT) {
        memcpy(at, type->size == sizeof(float) ? (void *)&(float){number} : &(double){number},
               type->size);
        return;
    }
    uint64_t bits = number < 0 ? (uint64_t)(int64_t)number : (uint64_t)number;
    if (!member || !member->bits) {
        integer_store(at, type->size, (int64_t)bits);
    }
    for (int i = 0; member && i < member->bits; i++) {
        int bit = member->first_bit + i;
        at[bit / 8] = (char)((at[bit / 8] & ~(1 << bit % 8)) | (int)(bits >> i & 1) << bit % 8);
    }
}

const char *scalar_enumerator(const CType *type, long double number) {
    __auto_type found = vec_find(type->enumerators, enumerator, enumerator->value == number);
    return found ? found->name : NULL;
}
