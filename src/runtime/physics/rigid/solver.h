// The substepping solver: it takes the bodies' velocities and displacements through one step.
#pragma once

void solver_run(void);
int solver_substeps(void);

// For tests, which show that it changes nothing. Zero is as many as the processor has.
void solver_limit_lanes(unsigned lanes);
