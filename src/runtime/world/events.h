// The queue of typed events, and their listeners.
#pragma once

#include "runtime/world/world.h"

void events_deliver(void);
void events_add_listener(const char *event, Listener listener);

bool events_have_listener(const char *event);

// Drops every event and every listener.
void events_clear(void);

// Listeners name their script by its position among its node's parts.
void events_swap_parts(NodeIndex index, uint32_t one, uint32_t other);
void events_drop_part(NodeIndex index, uint32_t part);
