// The queue of typed events, and their listeners.
#pragma once

void events_deliver(void);

// Drops every event and every listener.
void events_clear(void);
