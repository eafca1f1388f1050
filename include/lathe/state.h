// State machines. A machine is a field of a script or kind, and its states are a static table.
#pragma once

typedef struct {
    const char *state; // Its name. NULL stands for the table's first. The console may write it.
    float seconds;     // Since it was entered.

    const char *entered_;
    bool again_;
} LtStateMachine;

// A row of the table: `static const LT_STATE(Guard) states[] = {{"idle", .update = idle}};`.
// Each hook is optional.
#define LT_STATE(Type)                                                                             \
    struct {                                                                                       \
        const char *name;                                                                          \
        void (*enter)(Type * self);                                                                \
        void (*update)(Type * self, float dt);                                                     \
        void (*exit)(Type * self);                                                                 \
    }

// Runs the machine, from `update`. A change that is waiting is made before the state's own update,
// and one that this update asks for, after it: the old state's `exit`, then the new one's `enter`.
#define lt_state_update(self, machine, states, dt)                                                 \
    ((void)sizeof((states)->enter(self), 0),                                                       \
     lt_state_update_table(self, machine, states, sizeof(states) / sizeof(states)[0], dt))

// Asks for a state. Asking for the present one leaves it and enters it again.
void lt_state_change(LtStateMachine *machine, const char *state);
bool lt_state_is(const LtStateMachine *machine, const char *state);

// What the macro above calls.
void lt_state_update_table(void *self, LtStateMachine *machine, const void *states, size_t count,
                           float dt);
