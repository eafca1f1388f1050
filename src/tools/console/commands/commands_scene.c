// `place`, and the table of the commands that edit scenes.
#include "tools/console/commands/scene_edit.h"
#include "tools/console/overlay.h"

#include <string.h>

static void command_place(Console *console, const char *const *words) {
    Command command;
    if (!command_find(console, words[0], &command) ||
        (command.run != command_door && command.run != command_entity)) {
        console_fail(console, "only a door or an entity can be placed; write: place door DOOR, or "
                              "place entity TYPE");
        return;
    }
    g_auto(GStrv) inner = command_read_words(console, &command, words[0] + strlen(command.name));
    if (!inner ||
        (command.run == command_door ? !check_door_name(console, world->scene, inner[0])
                                     : !entity_check(console, (const char *const *)inner))) {
        return;
    }
    if (!console->loop->platform) {
        console_fail(console, "a headless game has nowhere to click; move the player there and "
                              "leave out `place`, or run it with a window");
        return;
    }
    overlay_set_open(console->overlay, false);
    g_free(console->placing);
    console->placing = g_strdup(words[0]);
    console_show_doors(console);
    console_say(console, "click where it goes, or press Esc");
}

const Command scene_commands[] = {
    {"door", "DOOR", "Make a door where the player stands, or move it there.", .run = command_door},
    {"link", "DOOR SCENE:DOOR", "Pair a door here with another, both ways.", .run = command_link},
    {"entity", "TYPE [KEY=VALUE...]", "Add a kind or component where the player stands.",
     .run = command_entity},
    {"place", "LINE", "Run a `door` or `entity` line at the next click.", .run = command_place},
    {"keep", "NODE|EXPR", "Write a node's live name and exported values to its scene.",
     .run = command_keep},
    {"undo", "", "Take back the last edit to the scene files.", .run = command_undo},
    {"redo", "", "Make it again.", .run = command_redo},
    {0},
};
