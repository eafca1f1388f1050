#include "runtime/world/events.h"

#include "runtime/base/heap.h"
#include "runtime/world/hooks.h"
#include "runtime/world/node_changes.h"

#include <string.h>

// Events that listeners publish are delivered at once, for this many generations; the rest wait.
enum { DELIVERY_ROUNDS = 16 };

// A channel's listeners by node, as chains of their places. It follows from the world.
typedef struct {
    uint64_t revision;
    NodeIndexes last;     // By node. An entry that leads to another node's listener is left over.
    NodeIndexes previous; // By place, each plus one.
} Chains;

static VEC(Chains) chains;

static void forget_chains(void) {
    VEC_EACH (chains, each) {
        each->previous.count = 0;
    }
}

static Channel *channel_of(const char *event) {
    VEC_EACH (world->channels, channel) {
        if (strcmp(channel->event, event) == 0) {
            return channel;
        }
    }
    vec_push(world->channels, (Channel){.event = text_intern(event)});
    return &world->channels.items[world->channels.count - 1];
}

void lt_event_publish_named(const char *event, const void *data, size_t size) {
    if (world_may_change("lt_event_publish")) {
        void *copy = memcpy(heap_alloc(size, HEAP_ALIGNMENT), data, size);
        vec_push(world->events, (Event){channel_of(event)->event, copy});
    }
}

bool events_have_listener(const char *event) {
    const Channel *channel = vec_find(world->channels, each, strcmp(each->event, event) == 0);
    return channel && vec_find(channel->listeners, each, each->fn && lt_ref_get(each->node));
}

static Listener listener_for(void *self, LtListener fn) {
    Listener listener = {.node = lt_node_ref(lt_node(self)), .fn = fn};
    for (uint32_t i = 0; i < part_count(listener.node.index); i++) {
        listener.part = part_data(part_at(listener.node.index, i)) == self ? i : listener.part;
    }
    return listener;
}

static int compare_ids(const void *a, const void *b) {
    return COMPARE(((const Listener *)a)->id, ((const Listener *)b)->id);
}

static int compare_targets(const Listener *a, const Listener *b) {
    int order = memcmp(&a->node, &b->node, sizeof a->node) ?: COMPARE(a->part, b->part);
    order = order ?: COMPARE((uintptr_t)a->lost, (uintptr_t)b->lost);
    return order ?: COMPARE((uintptr_t)a->fn, (uintptr_t)b->fn);
}

static int compare_targets_then_ids(const void *a, const void *b) {
    return compare_targets(a, b) ?: compare_ids(a, b);
}

void lt_event_listen_named(void *self, const char *event, LtListener fn) {
    if (!self || !fn || !world_may_change("lt_event_listen")) {
        return;
    }
    Listener listener = listener_for(self, fn);
    listener.id = ++world->last_id;
    events_add_listener(event, listener);
}

void events_add_listener(const char *event, Listener listener) {
    Channel *channel = channel_of(event);
    vec_push(channel->listeners, listener);
    channel->may_repeat |= slot_at(listener.node.index)->listens;
    slot_at(listener.node.index)->listens = true;
}

// Gives the place of the node's last listener so far, plus one.
static uint32_t last_of(const Chains *own, const Channel *channel, NodeIndex node) {
    uint32_t last = node < own->last.count ? own->last.items[node] : 0;
    return last && last <= own->previous.count &&
                   channel->listeners.items[last - 1].node.index == node
               ? last
               : 0;
}

static const Chains *chains_of(const Channel *channel) {
    size_t number = (size_t)(channel - world->channels.items);
    while (chains.count <= number) {
        vec_push(chains, (Chains){0});
    }
    Chains *own = &chains.items[number];
    own->previous.count = own->revision == tree_revision ? own->previous.count : 0;
    own->revision = tree_revision;
    while (own->previous.count < channel->listeners.count) {
        NodeIndex node = channel->listeners.items[own->previous.count].node.index;
        uint32_t previous = last_of(own, channel, node);
        while (own->last.count <= node) {
            vec_push(own->last, 0);
        }
        vec_push(own->previous, previous);
        own->last.items[node] = own->previous.count;
    }
    return own;
}

void lt_event_unlisten_named(void *self, const char *event, LtListener fn) {
    if (!self || !world_may_change("lt_event_unlisten")) {
        return;
    }
    Listener target = listener_for(self, fn);
    const Channel *channel = channel_of(event);
    const Chains *own = chains_of(channel);
    for (uint32_t at = last_of(own, channel, target.node.index); at;
         at = own->previous.items[at - 1]) {
        Listener *listener = &channel->listeners.items[at - 1];
        if (compare_targets(listener, &target) == 0) {
            listener->fn = NULL;
            world->has_stale_listeners = true;
        }
    }
}

// Searching for a repeat at each lt_event_listen would cost the square of their number.
static void tidy(Channel *channel) {
    forget_chains();
    if (channel->may_repeat) {
        channel->may_repeat = false;
        vec_sort(channel->listeners, compare_targets_then_ids);
        Listener *listeners = channel->listeners.items;
        for (uint32_t i = channel->listeners.count; i > 1; i--) {
            if (compare_targets(&listeners[i - 2], &listeners[i - 1]) == 0) {
                listeners[i - 1].fn = NULL;
            }
        }
        vec_sort(channel->listeners, compare_ids);
    }
    vec_filter(channel->listeners, listener, listener->fn && lt_ref_get(listener->node));
}

static void deliver(Event event) {
    Channel *channel = channel_of(event.name);
    if (channel->may_repeat) {
        tidy(channel);
    }
    // A listener may add channels and listeners, which moves both lists.
    size_t number = (size_t)(channel - world->channels.items);
    for (uint32_t i = 0, count = channel->listeners.count; i < count; i++) {
        Listener listener = world->channels.items[number].listeners.items[i];
        if (listener.fn && !listener.lost && lt_ref_get(listener.node)) {
            void *self = part_data(part_at(listener.node.index, listener.part));
            if (node_changes_are_wanted) { // lt_ref_get has handed out the listener.
                node_changes_hand_out_all_in(event.data, heap_block_size(event.data));
            }
            HOOK_CALL(self, listener.fn, listener.fn(self, event.data));
        }
    }
}

void events_deliver(void) {
    VEC_EACH (world->channels, channel) {
        if (channel->may_repeat || world->has_stale_listeners) {
            tidy(channel);
        }
    }
    world->has_stale_listeners = false;
    for (int round = 0; round < DELIVERY_ROUNDS && world->events.count; round++) {
        for (uint32_t i = 0, count = world->events.count; i < count; i++) {
            deliver(world->events.items[i]);
            heap_free(world->events.items[i].data);
            world->events.items[i].data = NULL;
        }
        vec_filter(world->events, event, event->data);
    }
}

void events_clear(void) {
    forget_chains();
    VEC_EACH (world->events, event) {
        heap_free(event->data);
    }
    VEC_EACH (world->channels, channel) {
        vec_free(channel->listeners);
    }
    vec_free(world->events);
    vec_free(world->channels);
}

void events_swap_parts(NodeIndex index, uint32_t one, uint32_t other) {
    for (uint32_t i = 0; slot_at(index)->listens && i < world->channels.count; i++) {
        VEC_EACH (world->channels.items[i].listeners, listener) {
            if (listener->node.index == index &&
                (listener->part == one || listener->part == other)) {
                listener->part = one + other - listener->part;
            }
        }
    }
}

void events_drop_part(NodeIndex index, uint32_t part) {
    forget_chains();
    for (uint32_t i = 0; slot_at(index)->listens && i < world->channels.count; i++) {
        vec_filter(world->channels.items[i].listeners, listener,
                   listener->node.index != index || listener->part != part);
    }
}
