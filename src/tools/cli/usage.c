#include "tools/cli/usage.h"

#include "tools/export/export.h"
#include "tools/project/template.h"

#define FLAG(flag, takes, member, ...)                                                             \
    { .name = flag, .value = takes, .offset = offsetof(Arguments, member), .help = __VA_ARGS__ }

static GStrv targets(void) {
    return g_strdupv((GStrv)export_targets);
}

static GStrv log_levels(void) {
    return g_strsplit("debug info warning error", " ", 0);
}

const Command commands[] = {
    {"new", "Make a project that runs at once.", command_new,
     .flags = {FLAG("--template", "NAME", template,
                    "empty (the default), platformer, rpg, party, top-down, hills, mine, gallery, "
                    "menu, fetch or "
                    "fireworks",
                    .choices = template_names)},
     .guesses = {"init", "create"},
     .examples = {{"lathe new my-game", "Start from one scene and one script."},
                  {"lathe new my-game --template platformer", "Start from a whole game."}}},
    {"run", "Build the scripts and play. Saving a script changes the running game.", command_run,
     .flags =
         {
             FLAG("--scene", "NAME|FILE", scene, "start there instead of at the main scene"),
             FLAG("--steps", "N", steps, "run N steps as fast as possible, then exit"),
             FLAG("--screenshot", "FILE", screenshot, "save the last frame as a PNG"),
             FLAG("--headless", NULL, headless, "open no window"),
             FLAG("--paused", NULL, paused, "start frozen; F2 resumes"),
             FLAG("--debug", NULL, debug,
                  "start with the F3 overlay on, and log at the debug level"),
             FLAG("--log", "LEVEL", log, "debug, info (the default), warning or error",
                  .choices = log_levels),
             FLAG("--live", NULL, live, "read console lines from standard input"),
             FLAG("--json", NULL, json, "write only JSON to standard output, an object a line"),
             FLAG("--restore", "FILE", restore, "go on from a snapshot"),
             FLAG("--record", "FILE", record, "record the play"),
             FLAG("--replay", "FILE", replay, "play a recording, then go on with live input"),
             FLAG("--trust", NULL, trust, "play a recording's snapshots, whoever made them"),
             FLAG("--drafts", "DIR", unsaved, "read scenes from there, where it has them"),
             FLAG("--no-saves", NULL, no_saves, "start with no saved games, and keep none"),
             FLAG("--no-reload", NULL, no_reload, "do not watch the scripts"),
             FLAG("--no-vsync", NULL, no_vsync, "draw as often as possible"),
         },
     .guesses = {"play", "start"},
     .examples = {{"lathe run my-game", "Play, and reload whatever is saved."},
                  {"lathe run my-game --scene main --debug",
                   "Start at a scene, with hitboxes shown."},
                  {"lathe run my-game --headless --steps 600",
                   "Run ten seconds of the game with no window."},
                  {"lathe run my-game --record bug.rec",
                   "Record the input, to play it again with --replay."}}},
    {"edit", "Open the editor. With no project, it offers the recent ones.", command_edit,
     .needs_no_folder = true, .takes_files = true, .guesses = {"open"},
     .examples = {{"lathe edit my-game", "Open a project."},
                  {"lathe edit my-game scripts/hero.c", "Open it with a file in a tab."}}},
    {"preview", NULL, command_preview, .flags = {FLAG("--safe", NULL, safe, "run no hooks")},
     .examples = {{"lathe preview my-game --safe",
                   "Serve the editor on standard input and output."}}},
    {"build", "Build the scripts, and write compile_commands.json.", command_build,
     .guesses = {"compile", "make"},
     .examples = {{"lathe build my-game", "Compile what has changed."},
                  {"CC=clang lathe build my-game", "Use another compiler."}}},
    {"check", "Report every error in the project's scenes, or in the given files.", command_check,
     .takes_files = true, .guesses = {"lint", "validate"},
     .examples = {{"lathe check my-game", "Check every scene and component."},
                  {"lathe check my-game scenes/main.xml", "Check one file."}}},
    {"move", "Move or rename a file or a folder, and rewrite what names it.", command_move,
     .takes_files = true, .files = "OLD NEW", .guesses = {"mv", "rename"},
     .examples = {{"lathe move my-game scenes/main.xml scenes/title.xml",
                   "Rename a scene, in lathe.toml and in every door that leads to it."}}},
    {"test", "Run the project's tests/*.console files, or the given ones, headless.", command_test,
     .takes_files = true,
     .examples = {{"lathe test my-game", "Run every test."},
                  {"lathe test my-game my-game/tests/start.console", "Run one."}}},
    {"export", "Build the game for players.", command_export,
     .flags = {FLAG("--target", "NAME", target, "linux (the default), windows or web",
                    .choices = targets),
               FLAG("-o", "OUT", out, "the folder to write it to; DIR/dist/TARGET by default",
                    .guesses = {"--out", "--output"}),
               FLAG("--zip", NULL, zip, "also write all of it as one file, ready to upload"),
               FLAG("--system-libraries", NULL, system_libraries,
                    "for Linux: use the player's SDL2, and fetch nothing"),
               FLAG("--replay", "FILE", replay, "have it play a recording's input first")},
     .guesses = {"publish", "package"},
     .examples = {{"lathe export my-game -o dist/linux", "Write dist/linux/game and its pack."},
                  {"lathe export my-game --target web -o dist/web",
                   "Write dist/web/index.html, for any static host."}}},
    {"strings", "List the texts to translate, as a gettext template.", command_strings,
     .guesses = {"translate", "pot"},
     .examples = {{"lathe strings my-game > my-game/translations/game.pot",
                   "Start or update a translation from this."}}},
    {"catalog", "List the types, their fields and order, and what each scene holds.",
     command_catalog, .flags = {FLAG("--json", NULL, json, "write JSON")}, .guesses = {"list"},
     .examples = {{"lathe catalog my-game", "Look up a kind's fields and their ranges."},
                  {"lathe catalog my-game --json", "The same, for a program."}}},
    {0},
};
