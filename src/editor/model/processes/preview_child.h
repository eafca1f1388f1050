// One `lathe preview` process: its messages, its output and its pictures.
#pragma once

#include "tools/live/preview/preview_protocol.h"

typedef struct PreviewChild PreviewChild;

typedef struct {
    void (*output)(void *user, const char *line);
    void (*answered)(void *user, PreviewChild *child, GVariant *answer); // NULL once it has ended.
    void *user;
} ChildListener;

// With `safe`, it runs none of the scripts' hooks. NULL after telling `output` why.
PreviewChild *preview_child_start(const char *folder, bool safe, ChildListener listener);

// Ends it, if that has not happened. Its listener hears no more, and its pictures go.
void preview_child_stop(PreviewChild *child);

// Sends a request, once the last has been answered. A child that takes very long is ended.
void preview_child_ask(PreviewChild *child, GVariant *request);

// Turns an answer's quads into a list, with this child's pictures.
void preview_child_read_list(PreviewChild *child, GVariant *sent, DrawList *list);
void preview_child_read_list3d(PreviewChild *child, GVariant *variant, DrawList3D *list3d);
