// For musl's maths, which needs nothing from this header that MinGW lacks.
