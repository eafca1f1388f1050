// Bouncing. The solver leaves things that have met moving together, and this then parts them.
#pragma once

void bounce_all(void);
