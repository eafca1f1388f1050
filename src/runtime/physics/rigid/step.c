#include "runtime/physics/rigid/step.h"

#include "runtime/physics/rigid/broad_phase.h"
#include "runtime/physics/rigid/contact_reports.h"
#include "runtime/physics/rigid/continuous.h"
#include "runtime/physics/rigid/joints.h"
#include "runtime/physics/rigid/sleep.h"
#include "runtime/physics/rigid/solver.h"
#include "runtime/world/node_changes.h"
#include "runtime/world/part_list.h"

void rigid_bodies_step(void) {
    static Hits hits;
    if (!part_list_of_type(type_by_name("LtRigidBody"))->count) {
        return;
    }
    node_changes_forget();
    const TileLayers *layers = tile_layers_now();
    bodies_gather();
    joints_gather();
    sleep_wake_disturbed();
    broad_phase_update();
    sleep_wake_reached(layers);
    if (simulation.bodies.count == 1) { // All are asleep.
        return;
    }
    bodies_bear_movers();
    joints_prepare();
    contacts_find(layers);
    solver_run();
    contacts_store(&hits);
    continuous_sweep(layers);
    sleep_settle(layers);
    bodies_write_back();
    joints_finish();
    node_changes_forget();
    contacts_tell_hits(&hits);
}

LtVec2 rigid_body_motion(NodeIndex node) {
    uint32_t body = node < simulation.proxies.count && proxy_at(node)->pass == simulation.pass
                        ? proxy_at(node)->body
                        : 0;
    Four move =
        body ? simulation.moves.items[body] * simulation.bodies.items[body].share : (Four){0};
    return (LtVec2){move[X], move[Y]};
}
