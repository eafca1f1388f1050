// Checks of the whole world, which take time in step with its size. The sanitizers' build runs them
// after every step and every migration.
#pragma once

void world_check(void);

static inline void world_check_if_wanted(void) {
#ifdef LATHE_SLOW_CHECKS
    world_check();
#endif
}
