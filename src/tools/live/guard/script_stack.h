// The stack that scripts run on. It is at the same address in every process, and a step always
// starts at the same place in it, since a local's address may become state: Lua seeds its hash
// tables with one.
//
// Its far end is kept shut. An overflow that strikes there inside libc or the engine, perhaps with
// a lock held, can be lent the room to finish that call.
#pragma once

#include <stdbool.h>

void script_stack_make(void);                           // A second call does nothing.
bool script_stack_or_own_contains(const void *address); // The second is the game's thread's.

// A call on it, from the thread's own stack, lies between `enter` and `leave`, also if it jumps
// out.
void script_stack_enter(void);
void script_stack_call(void (*run)(void *user), void *user);
void script_stack_leave(void);

// From within such a call, for what is to give the same result when it is run again.
void script_stack_call_at_fixed_depth(void (*run)(void *user), void *user);

void script_stack_note_jump(void); // A call has ended by a jump out of it.

// These two are safe in a signal handler. False if the address is elsewhere, or it is lent already.
bool script_stack_lend_reserve(const void *address);
bool script_stack_take_reserve_back(void); // False if it was not lent.
