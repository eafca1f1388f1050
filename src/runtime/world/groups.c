#include "runtime/world/groups.h"

#include "runtime/world/node_changes.h"

#include <string.h>

#include <stb/stb_ds.h>

// Groups are only ever added to a world.
static Group *group_among_many(const char *name) {
    static struct {
        char *key;
        uint32_t value;
    } * numbers;
    static uint64_t revision;
    static uint32_t listed;
    listed = revision == tree_revision ? listed : 0;
    revision = tree_revision;
    for (; listed < world->groups.count; listed++) {
        shput(numbers, world->groups.items[listed].name, listed);
    }
    ptrdiff_t at = shgeti(numbers, name);
    Group *group =
        at >= 0 && numbers[at].value < listed ? &world->groups.items[numbers[at].value] : NULL;
    return group && group->name == numbers[at].key ? group : NULL;
}

static Group *group_named(const char *name) {
    enum { FEW = 32 };
    if (name && world->groups.count > FEW) {
        return group_among_many(name);
    }
    return vec_find(world->groups, group, name && strcmp(group->name, name) == 0);
}

static Membership *membership(NodeIndex index, const Group *group) {
    return vec_find(details_at(index)->groups, member,
                    &world->groups.items[member->group] == group);
}

// The links that lead to what follows and precedes a member; for 0, to the first and the last.
static NodeIndex *link_after(Group *group, NodeIndex index) {
    Membership *member = membership(index, group);
    return member ? &member->next : &group->first;
}

static NodeIndex *link_before(Group *group, NodeIndex index) {
    Membership *member = membership(index, group);
    return member ? &member->previous : &group->last;
}

static void unlink_member(NodeIndex index, const Membership *member) {
    Group *group = &world->groups.items[member->group];
    group->last_gone = group->last_gone == index ? member->previous : group->last_gone;
    *link_after(group, member->previous) = member->next;
    *link_before(group, member->next) = member->previous;
}

static void leave(Membership *member) {
    if (member && !member->left) {
        member->left = true;
        world->groups.items[member->group].count--;
        tree_revision += world->paused; // Who is updated during a pause depends on a group.
    }
}

void lt_group_add(const char *group, LtNode *node) {
    if (!group || !node || slot_of(node)->dead || lt_group_has(group, node) ||
        !world_may_change("lt_group_add")) {
        return;
    }
    Group *joined = group_named(group);
    if (!joined) {
        vec_push(world->groups, (Group){.name = text_intern(group)});
        joined = &world->groups.items[world->groups.count - 1];
    }
    uint32_t number = (uint32_t)(joined - world->groups.items);
    const Membership *former = membership(node->index_, joined);
    if (former) {
        unlink_member(node->index_, former);
        vec_filter(details_to_change(node->index_)->groups, member, member->group != number);
    }
    vec_push(details_to_change(node->index_)->groups,
             (Membership){.group = number, .previous = joined->last});
    *link_after(joined, joined->last) = node->index_;
    joined->last = node->index_;
    joined->count++;
    tree_revision += world->paused;
}

void lt_group_remove(const char *group, LtNode *node) {
    if (node && !slot_of(node)->dead && world_may_change("lt_group_remove")) {
        leave(membership(node->index_, group_named(group)));
    }
}

bool lt_group_has(const char *group, const LtNode *node) {
    // A destroyed node still answers for itself: `enter` and `leave` may be told about it.
    const Membership *member = node ? membership(node->index_, group_named(group)) : NULL;
    return member && !member->left;
}

int lt_group_count(const char *group) {
    const Group *found = group_named(group);
    return found ? found->count : 0;
}

LtNode *lt_group_next(const char *group, const LtNode *after) {
    Group *found = group_named(group);
    if (!found || (after && !membership(after->index_, found))) {
        return NULL;
    }
    NodeIndex index = after ? after->index_ : found->last_gone;
    do {
        found->last_gone = after ? found->last_gone : index;
        index = *link_after(found, index);
    } while (index && (slot_at(index)->dead || !lt_group_has(group, node_at(index))));
    return node_hand_out(index);
}

LtNode *lt_player(void) {
    return lt_group_next("player", NULL);
}

void groups_discount(NodeIndex index) {
    VEC_EACH (details_at(index)->groups, member) {
        world->groups.items[member->group].count -= !member->left;
    }
}

void groups_forget(NodeIndex index) {
    VEC_EACH (details_at(index)->groups, member) {
        unlink_member(index, member);
    }
}
