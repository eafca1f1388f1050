// The far end of the game's stack is kept shut. An overflow that strikes there inside libc or the
// engine, perhaps with a lock held, can be lent the room to finish that call.
#pragma once

#include <stdbool.h>

void stack_reserve_make(void); // On the game's thread. A second call does nothing.
bool stack_reserve_is_on_stack(const void *address); // That thread's.

// These two are safe in a signal handler. False if the address is elsewhere, or it is lent already.
bool stack_reserve_lend(const void *address);
bool stack_reserve_take_back(void); // False if it was not lent.
