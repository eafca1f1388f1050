#pragma once

// If the scene was entered through a door, puts the player on its pair, once there is a player.
void door_arrive(void);
