// The options that a player keeps. They lie among the saves, in a slot that games do not see.
#pragma once

#define OPTIONS_SLOT "lathe-options"

void player_options_load(void); // As a game starts, before its first scene.
