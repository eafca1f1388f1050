// Fading from one scene to the next, and loading the next one's assets ahead.
#pragma once

void scene_fade_advance(void);      // In each step, before a scene change is granted.
void scene_fade_draw(double blend); // Over all of the painter's list.
