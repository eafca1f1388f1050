// Emitters make a step's particles once everything has moved, and spread them along their way.
#pragma once

void emitters_emit(void);
