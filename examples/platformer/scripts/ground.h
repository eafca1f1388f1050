#pragma once

// Lays the level's floor from 0 to `width`, around its gaps, in place of any earlier one.
void ground_lay(float width);
