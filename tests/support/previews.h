// One open scene with a real preview and no window, tied together as in the editor.
#pragma once

#include "editor/model/processes/preview.h"
#include "support/open_scenes.h"

extern Preview *preview;
extern OpenScene *scene;
extern Project *preview_project;
extern const char *preview_output;
extern bool preview_has_built;

void previews_open(const char *folder, const char *path);
int previews_close(void **state); // A cmocka tear-down.
void previews_wait(void);         // Until the preview has answered everything.
