// State machines hold names and no code, so a reload may reorder, add or change their states.
#include "runtime/base/log.h"
#include "runtime/world/world.h"

#include <string.h>

enum { MOST_CHANGES = 16 }; // At once: two states may each send the machine on to the other.

typedef LT_STATE(void) State;

typedef struct {
    void *self;
    LtStateMachine *machine;
    const char *rows;
    size_t count;
} Table;

static State row_at(const Table *table, size_t index) {
    State state;
    memcpy(&state, table->rows + index * sizeof state, sizeof state);
    return state;
}

// With no name if there is none.
static State find(const Table *table, const char *name) {
    for (size_t i = 0; name && i < table->count; i++) {
        State state = row_at(table, i);
        if (state.name && strcmp(state.name, name) == 0) {
            return state;
        }
    }
    return (State){0};
}

static void refuse(const Table *table) {
    Nearest nearest = {.wanted = table->machine->state};
    for (size_t i = 0; i < table->count; i++) {
        nearest_offer(&nearest, row_at(table, i).name);
    }
    log_warn_once("'%s' has no state '%s'; %s", lt_node_name(lt_node(table->self)), nearest.wanted,
                  nearest_hint(&nearest, "add it to the table"));
}

static void make_changes(const Table *table) {
    LtStateMachine *machine = table->machine;
    for (int i = 0; i < MOST_CHANGES && !slot_of(lt_node(table->self))->dead; i++) {
        State old = find(table, machine->entered_), now = find(table, machine->state);
        if (!now.name && machine->state) {
            refuse(table);
            machine->again_ = false;
        }
        now = now.name ? now : old.name ? old : row_at(table, 0);
        machine->state = now.name;
        if (now.name == old.name && !machine->again_) {
            return;
        }
        machine->again_ = false;
        if (old.exit) {
            old.exit(table->self);
        }
        machine->entered_ = now.name;
        machine->seconds = 0;
        if (now.enter) {
            now.enter(table->self);
        }
    }
}

void lt_state_update_table(void *self, LtStateMachine *machine, const void *states, size_t count,
                           float dt) {
    Table table = {self, machine, states, count};
    if (!count || !world_may_change("lt_state_update")) {
        return;
    }
    make_changes(&table);
    machine->seconds += dt;
    State state = find(&table, machine->entered_);
    if (state.update && !slot_of(lt_node(self))->dead) {
        state.update(self, dt);
    }
    make_changes(&table);
}

void lt_state_change(LtStateMachine *machine, const char *state) {
    if (machine && state && world_may_change("lt_state_change")) {
        machine->state = text_intern(state);
        machine->again_ = true;
    }
}

bool lt_state_is(const LtStateMachine *machine, const char *state) {
    return machine && machine->state && state && strcmp(machine->state, state) == 0;
}
