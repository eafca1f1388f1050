// Putting a scene back as it started, apart from what is to be kept.
#pragma once

void scene_reset_now(void);
