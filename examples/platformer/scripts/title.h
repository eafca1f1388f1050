#pragma once

#include "level.h"

// For `validate`: the campaign's levels are distinct, and each one's last star leads to the next.
void title_check_campaign(const Level *campaign);
