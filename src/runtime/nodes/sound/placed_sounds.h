// Sounds that come from a node.
#pragma once

// At the end of a step: works out how loud each is from where the camera is, and from which side.
void placed_sounds_follow(void);
