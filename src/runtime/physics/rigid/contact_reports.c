#include "runtime/physics/rigid/contact_reports.h"

#include "runtime/physics/hitbox.h"
#include "runtime/world/hooks.h"
#include "runtime/world/node.h"
#include "runtime/world/part_list.h"

LtContact contact_of(NodeIndex body, const struct LtManifold *record) {
    // Of two points, it is nearer the one that bears more.
    float sum = record->impulses[0] + record->impulses[1];
    LtVec2 arm = lt_vec2_lerp(record->points[0], record->points[1],
                              sum > 0 ? record->impulses[1] / sum : 0.5f);
    return (LtContact){lt_ref_get(record->other), lt_vec2_add(lt_body_center(rigid_at(body)), arm),
                       vec2_negate(record->normal), record->impulse, record->speed};
}

static LtContact from_other_side(LtContact contact, NodeIndex body) {
    contact.other = node_hand_out(body);
    contact.normal = vec2_negate(contact.normal);
    return contact;
}

static int compare_calls(const void *left, const void *right) {
    const HookCall *a = left, *b = right;
    return calls_compare(a, b) ?: COMPARE(a->sequence, b->sequence);
}

void contacts_tell_hits(const Hits *hits) {
    static HookCalls calls;
    static VEC(LtContact) contacts;
    calls.count = contacts.count = 0;
    VEC_EACH (*hits, hit) {
        uint32_t known = calls.count;
        calls_add(&calls, hit->body, HOOK_HIT, STAGE_READY, contacts.count);
        calls_add(&calls, hit->record->other.index, HOOK_HIT, STAGE_READY, contacts.count + 1);
        if (calls.count > known) {
            LtContact contact = contact_of(hit->body, hit->record);
            vec_push(contacts, contact);
            vec_push(contacts, from_other_side(contact, hit->body));
        }
    }
    vec_sort(calls, compare_calls);
    VEC_EACH (calls, call) { // Both sides are told, even if one destroys the other or itself.
        LtContact contact = contacts.items[call->subject];
        if (!slot_at(call->node)->dead && contact.other) {
            node_hand_out(call->node);
            node_hand_out(contact.other->index_);
            HOOK_CALL(call->self, call->fn,
                      ((void (*)(void *, const LtContact *))call->fn)(call->self, &contact));
        }
    }
}

typedef struct {
    NodeIndex node;
    LtContact *out;
    int capacity, count;
} Listing;

static void list_records(Listing *listing, NodeIndex body) {
    const LtRigidBody *self = rigid_at(body);
    for (uint32_t i = 0, count = manifold_count(self);
         i < count && listing->count < listing->capacity; i++) {
        const struct LtManifold *record = &self->manifolds_[i];
        if (record->touches && (body == listing->node || record->other.index == listing->node) &&
            lt_ref_get(record->other)) {
            LtContact contact = contact_of(body, record);
            listing->out[listing->count++] =
                body == listing->node ? contact : from_other_side(contact, body);
        }
    }
}

int lt_node_get_contacts(const LtNode *node, LtContact *out, int capacity) {
    static NodeIndexes bodies;
    if (!node) {
        return 0;
    }
    Listing listing = {node->index_, out, capacity, 0};
    bodies.count = 0;
    if (hitbox_exists(node->index_) && !slot_of(node)->first_child) {
        const double moved = 32; // They may have parted a little since the contact was made.
        const NodeIndexes *near = bodies_near(box_grown(hitbox_of(node->index_, 1), moved));
        VEC_EACH (*near, index) {
            vec_push(bodies, rigid_body_around(*index));
        }
    } else {
        VEC_EACH (*part_list_of_type(type_by_name("LtRigidBody")), member) {
            vec_push(bodies, member->node);
        }
    }
    vec_sort(bodies, compare_node_indexes);
    VEC_EACH (bodies, body) {
        if (*body && (body == bodies.items || body[-1] != *body) && !slot_at(*body)->dead) {
            list_records(&listing, *body);
        }
    }
    return listing.count;
}
