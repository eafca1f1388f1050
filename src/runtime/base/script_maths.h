// The maths functions whose last bit differs between C libraries. Every program of Lathe's and
// every game takes them from musl, with their `f` forms, and no compiler may work them out by
// itself. cmake/Maths.cmake reads this list.
#pragma once

#define SHARED_MATHS                                                                               \
    "acos", "acosh", "asin", "asinh", "atan", "atan2", "atanh", "cbrt", "cos", "cosh", "erf",      \
        "erfc", "exp", "exp10", "exp2", "expm1", "fmax", "fmin", "hypot", "lgamma", "log",         \
        "log10", "log1p", "log2", "pow", "sin", "sincos", "sinh", "tan", "tanh", "tgamma"
