// `lathe export --target web`, and its games in a browser.
#include "support/browser.h"
#include "support/console.h"
#include "support/wav.h"

#include "support/exports.h"

#include <glib/gstdio.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const char *site;

static const char *in_site(const char *path) {
    return format("%s/%s", site, path);
}

static void need_browser(void) {
    skip_under_sanitizers();
    if (!site) {
        site = scratch_folder();
        browser_start(site);
    }
    browser_new_tab();
    browser_resize(800, 600, 1, false);
}

static void await_state(const char *state) {
    browser_await("document.body.dataset.state != 'loading'");
    browser_await(format("document.body.dataset.state != 'playing' || '%s' == 'playing'", state));
    if (!g_str_equal(browser_value("document.body.dataset.state"), state)) {
        fail_msg("the game is not %s: %s", state,
                 browser_value("document.body.innerText + printed"));
    }
}

static void await_frames(void) {
    browser_value(
        "var left = 10; (function count() { --left && requestAnimationFrame(count); })()");
    browser_await("left == 0");
}

static void export_to(const char *project, const char *out, const char *option) {
    static bool has_engine;
    Run run = assert_succeeds(lathe("export", project, "--target=web", "-o", out, option));
    if (has_engine) {
        assert_lacks(run.err, "compiling the engine");
    }
    has_engine = true;
    assert_status(
        run_program(WORDS("grep", "-rqE", "share/lathe|lathe-export", "--exclude=.*", out), false),
        1);
}

static void assert_failure(const char *part) {
    await_state("failed");
    assert_contains(browser_value("document.body.innerText"), part);
}

static void touch(const char *type, const char *points) {
    browser_ask("Input.dispatchTouchEvent", "'type':'touch%s','touchPoints':[%s]", type, points);
}

// A finger on an element, `across` of the way from its left to its right.
static const char *finger(int id, const char *element, double across) {
    return browser_value(format("var box = document.getElementById('%s').getBoundingClientRect();"
                                "JSON.stringify({id: %d, x: box.x + box.width * %g,"
                                "                y: box.y + box.height / 2})",
                                element, id, across));
}

// The examples

// Twice a second: the scene, where the player is, and a digest of every node and of the generator.
static const char witness[] =
    "#include <lathe.h>\n"
    "static unsigned digest(const LtNode *node) {\n"
    "    unsigned sum = (int)(node->position.x * 8) * 31u + (int)(node->position.y * 8);\n"
    "    LT_EACH_CHILD (node, child) sum = sum * 17 + digest(child);\n"
    "    return sum + (int)(node->position.z * 8);\n"
    "}\n"
    "void witness(void) {\n"
    "    if (lt_step() % 30 == 0 && lt_player())\n"
    "        lt_print(\"at %s x=%.3f %x %g\", lt_scene_name(), lt_player()->position.x,\n"
    "                 digest(lt_root()), lt_random());\n"
    "}\n";

typedef struct {
    const char *name, *file, *update; // The witness joins that hook.
    const char *input, *steps, *reached;
} Example;

// Exports it with a recording, which must end in the browser as it does in development. Then it
// exports it without.
static const char *export_and_replay(Example example) {
    const char *project = format("%s/my game", scratch_folder()), *out = in_site(example.name);
    const char *recording = format("%s/play.json", scratch_folder());
    assert_succeeds(lathe("new", project, "--template", example.name));
    write_file(project, "scripts/witness.c", witness);
    edit_file(format("%s/scripts/%s", project, example.file), example.update,
              format("%s void witness(void); witness();", example.update));
    assert_succeeds(console_run(project, format("--record=%s", recording), example.input));
    fresh_data_folder();
    Run developed = assert_succeeds(
        lathe("run", project, "--headless", "--replay", recording, "--steps", example.steps));
    assert_contains(developed.out, example.reached);

    export_to(project, out, format("--replay=%s", recording));
    browser_open(format("%s/?steps=%s", example.name, example.steps), "");
    await_state("ended");
    assert_string_equal(browser_value("printed"), developed.out);

    export_to(project, out, NULL);
    browser_value("localStorage.clear()");
    return project;
}

static Picture native_picture(const char *project) {
    const char *path = format("%s/native.png", scratch_folder());
    fresh_data_folder();
    assert_succeeds(lathe_in_window("run", project, "--steps", "30", "--screenshot", path));
    return picture_read(path);
}

// The percentage of pixels that are nearly the same. Some things in the examples never rest.
static int likeness(Picture one, Picture other) {
    assert_int_equal(one.width, other.width);
    assert_int_equal(one.height, other.height);
    int same = 0, count = one.width * one.height;
    for (int i = 0; i < 3 * count; i++) {
        same += abs(one.rgb[i] - other.rgb[i]) <= 8;
    }
    return (int)(100.0 * same / 3 / count);
}

static void await_likeness(Picture wanted, int percent, const char *name) {
    int found = 0;
    for (gint64 end = child_deadline(); found < percent && g_get_monotonic_time() < end;) {
        found = likeness(browser_picture(name), wanted);
    }
    assert_in_range(found, percent, 100);
}

static void await_walk_right(double distance) {
    const char *x = "+[...printed.matchAll(/x=(\\S+)/g)].pop()[1]";
    browser_await(format("%s > %s + %g", x, browser_value(x), distance));
}

TEST(the_platformer_is_small_replays_as_in_development_and_plays_by_keys_and_by_touch) {
    need_browser();
    const char *project = export_and_replay(
        (Example){"platformer", "player.c", "player_update(Player *self, float dt) {",
                  "step 40\npress accept\nstep 1\nrelease accept\nstep 40\n"
                  "press right\nstep 70\npress jump\nstep 20\nrelease jump\nstep 300\n",
                  "600", "at 01_fernwood"});
    Run zipped = assert_succeeds(run_program(
        WORDS("sh", "-c", "gzip -c \"$0\"/index.html \"$0\"/game-* | wc -c", in_site("platformer")),
        false));
    assert_in_range(strtol(zipped.out, NULL, 10), 100000, 1200000);

    Picture title = native_picture(project);
    browser_open("platformer/", "");
    await_state("playing");
    await_likeness(title, 85, "platformer-title");
    browser_tap_key("Enter");
    browser_await_print("at 01_fernwood");
    browser_key("ArrowRight", true);
    await_walk_right(20);
    browser_key("ArrowRight", false);
    assert_in_range(likeness(browser_picture("platformer"), title), 0, 70);
    assert_false(g_regex_match_simple("error|warning|uncaught", browser_value("printed"), 0, 0));

    browser_resize(390, 780, 2, true);
    browser_open("platformer/", "onpointerdown = event => console.log('on ' + event.target.id);");
    await_state("playing");
    await_frames();
    touch("Start", finger(0, "PadA", 0.5));
    touch("End", "");
    browser_await_print("at 01_fernwood");
    browser_picture("platformer-phone");
    touch("Start", finger(0, "stick", 0.95));
    await_walk_right(20);
    touch("End", "");
}

TEST(the_rpg_replays_and_looks_as_in_development_and_plays_by_keys) {
    need_browser();
    const char *project = export_and_replay((Example){
        "rpg", "controls.c", "controls_update(Controls *self, float dt) {",
        "press right\nstep 55\nrelease right\npress up\nstep 60\nrelease up\nstep 60\n"
        "press down\nstep 50\nrelease down\npress right\nstep 200\nrelease right\nstep 100\n",
        "900", "at cellar"});
    edit_file(format("%s/lathe.toml", project), "background",
              "window = [640, 360]\nlogical_size = [1280, 720]\nbackground");
    Picture flat = native_picture(project);
    browser_resize(640, 360, 1, false);
    browser_open("rpg/", "");
    await_state("playing");
    browser_await_print("at flat");
    await_likeness(flat, 95, "rpg");
    browser_key("KeyD", true);
    await_walk_right(0.3);
    browser_key("KeyD", false);
    assert_false(g_regex_match_simple("error|warning|uncaught", browser_value("printed"), 0, 0));
    browser_resize(780, 360, 1, true);
    browser_open("rpg/", "");
    browser_await_print("at flat");
    browser_picture("rpg-phone");

    // Beside Nan, who then asks something.
    edit_file(format("%s/scripts/controls.c", project), "listener && lt_input_pressed(\"accept\")",
              "listener");
    edit_file(format("%s/scripts/controls.c", project), "REACH = 1.2f", "REACH = 9");
    edit_file(format("%s/scripts/controls.c", project), "    if (lt_menu_top()) {",
              "    if (lt_menu_top()) { LtRect r = lt_widget_rect(lt_menu_top()); lt_print(\"menu "
              "%g\", r.y / 720);");
    export_to(project, in_site("rpg"), NULL);
    browser_resize(667, 375, 1, true);
    browser_open("rpg/", "");
    browser_await_print("menu ");
    browser_await("['stick', 'PadA', 'PadB'].every(id => "
                  "document.getElementById(id).getBoundingClientRect().bottom <"
                  " 375 * [...printed.matchAll(/menu (\\S+)/g)].pop()[1])");
    browser_picture("rpg-dialogue");
}

// The page, with a game that reports what it meets

static const char probe[] =
    "int world = 1; int game_step(void) { return 2; }\n"
    "static long long count = 9007199254740993;\n"
    "LT_SAVED(count);\n"
    "typedef struct { LtNode node; } Probe;\n"
    "static void ready(Probe *self) {\n"
    "    int *volatile block = memset(malloc(64), 1, 64);\n"
    "    free(block);\n"
    "    block = malloc(64);\n"
    "    lt_print(\"own %d %d %d %d %d\", world, game_step(), block[9], rand(), !fopen(\"x\", "
    "\"r\"));\n"
    "    bool found = lt_save_load(\"é/1\");\n"
    "    lt_print(\"loaded %d %lld %s\", found, count, found ? lt_save_slot(0) : \"\");\n"
    "    lt_music_play(\"assets/tone.wav\", 1);\n"
    "}\n"
    "static void update(Probe *self, float dt) {\n"
    "    const char *keys[] = {\"W\", \"Space\", \"Keypad1\", \"LeftShift\", \"MouseLeft\",\n"
    "                          \"MouseRight\", \"PadA\", \"PadStickLeft\", \"PadX\", \"PadUp\", "
    "\"PadRightStickLeft\"};\n"
    "    for (int i = 0; i < 11; i++) {\n"
    "        if (lt_key_pressed(keys[i]))\n"
    "            lt_print(\"+%s %.0f %.0f\", keys[i], lt_pointer().x, lt_pointer().y);\n"
    "        if (lt_key_released(keys[i])) lt_print(\"-%s\", keys[i]);\n"
    "    }\n"
    "    if (*lt_input_text()) lt_print(\"typed %s\", lt_input_text());\n"
    "    if (lt_wheel().y) lt_print(\"wheel %g\", lt_wheel().y);\n"
    "    if (lt_key_pressed(\"S\")) count += 2, lt_print(\"saved %d\", lt_save_write(\"é/1\"));\n"
    "    if (lt_key_pressed(\"D\")) lt_print(\"deleted %d\", lt_save_delete(\"é/1\"));\n"
    "    if (lt_key_pressed(\"Q\")) lt_quit();\n"
    "    for (volatile bool stays = lt_key_pressed(\"L\"); stays;) {}\n"
    "    if (lt_key_pressed(\"R\")) lt_report_bug();\n"
    "    if (lt_key_pressed(\"T\")) __builtin_trap();\n"
    "    if (lt_key_pressed(\"F\")) { void *volatile twice = malloc(1); free(twice); free(twice); "
    "}\n"
    "}\n"
    "LT_NODE_TYPE(Probe, LtNode, .ready = ready, .update = update);\n";

static const char *probe_project;

static void need_probe(void) {
    need_browser();
    if (!probe_project) {
        const char *project = console_project(probe, "<node kind='Probe'/>");
        write_file(project, "lathe.toml",
                   "format = 1\nname = '<b>\"Tom\" &amp; {{build}}</b>'\nid = "
                   "'first'\nhook_timeout = 0.5\n"
                   "logical_size = [200, 100]\nscaling = 'whole'\nbackground = '#2040c0'\n");
        write_file(project, "assets/.keep", "");
        wav_write(project, "assets/tone.wav", (Wav){.frames = 4800, .left = 0.5});
        export_to(project, in_site("a/probe"), NULL);
        probe_project = project;
    }
}

static void open_probe(const char *prelude) {
    need_probe();
    browser_open("a/probe/index.html", prelude);
    await_state("playing");
    browser_await_print("loaded");
}

TEST(scripts_keep_their_names_and_get_the_worlds_malloc_and_rand) {
    open_probe("");
    Run developed = assert_succeeds(lathe("run", probe_project, "--headless", "--steps=2"));
    assert_contains(developed.out, "own 1 2 0 ");
    assert_string_equal(browser_value("printed"), developed.out);
}

TEST(the_page_shows_the_name_as_text_and_a_bar_while_it_loads) {
    need_probe();
    browser_open("a/probe/",
                 "const real = fetch;"
                 "fetch = url => /pack|\\/$/.test(url) ? real(url) : new Promise(() => {});");
    browser_await("progress.value > 0 && progress.value < 1 && progress.offsetWidth > 0");
    assert_string_equal(browser_value("document.title"), "<b>\"Tom\" &amp; {{build}}</b>");
    assert_string_equal(browser_value("document.body.innerText.trim()"),
                        browser_value("document.title"));
    browser_picture("loading");
}

TEST(the_picture_is_a_whole_multiple_unless_that_wastes_the_frame) {
    open_probe("");
    browser_resize(420, 300, 1.5, false);
    browser_await("game.width == 600");
    assert_int_equal(picture_count(browser_picture("whole"), 0x2040c0), 600 * 300);
    browser_resize(380, 300, 1, false);
    browser_await("game.width == 400");
    assert_int_equal(picture_count(browser_picture("filled"), 0x2040c0), 380 * 190);
}

TEST(keys_text_mouse_wheel_pad_and_touch_reach_the_game) {
    open_probe("window.pads = []; navigator.getGamepads = () => pads;"
               "addEventListener('keydown', event => window.last = event);");
    browser_ask("Input.dispatchKeyEvent", "'type':'keyDown','code':'KeyW','key':'é'");
    browser_await_print("+W 0 0\ntyped é");
    browser_value("dispatchEvent(new Event('blur'))");
    browser_await_print("-W");
    browser_tap_key("Numpad1");
    browser_tap_key("ShiftLeft");
    browser_tap_key("Space");
    assert_string_equal(browser_value("last.defaultPrevented"), "true");
    browser_await("['-Keypad1', '-LeftShift', '-Space'].every(line => printed.includes(line))");

    const char *mouse = "Input.dispatchMouseEvent", *place = "'x':200,'y':400,'button':'right'";
    browser_ask(mouse, "'type':'mousePressed',%s,'buttons':2", place);
    browser_ask(mouse, "'type':'mouseReleased',%s", place);
    browser_await_print("+MouseRight 50 75\n-MouseRight");
    browser_ask(mouse, "'type':'mouseWheel','x':200,'y':400,'deltaX':0,'deltaY':-200");
    browser_await_print("wheel 2");

    browser_value("pads = [null, {buttons: [{value: 1}], axes: [-1, 0]}]");
    browser_await("printed.includes('+PadA') && printed.includes('+PadStickLeft')");
    browser_value("pads = []");
    browser_await_print("-PadA\n-PadStickLeft");

    browser_value(
        "pads = [{mapping: '', buttons: [{value: 1}], axes: [0, 0, -1, 0, 0, -1, 0, -1]}]");
    browser_await_print("+PadUp");
    assert_lacks(browser_value("printed"), "PadRightStickLeft");
    browser_value("pads = []");
    browser_await_print("-PadUp");

    assert_string_equal(browser_value("pad.hidden"), "true");
    browser_resize(800, 600, 1, true);
    touch("Start", finger(0, "game", 0.25));
    touch("End", "");
    browser_await_print("+MouseLeft 50 50\n-MouseLeft");
    browser_value("printed = ''");
    touch("Start", format("%s,%s", finger(0, "stick", 0.1), finger(1, "PadA", 0.5)));
    browser_await("printed.includes('+PadA') && printed.includes('+PadStickLeft')");
    touch("End", "");
    browser_await("printed.includes('-PadA') && printed.includes('-PadStickLeft')");
    browser_value("printed = ''");
    touch("Start", finger(0, "PadX", 0.5));
    browser_await_print("+PadX");
    touch("Move", finger(0, "PadA", 0.5));
    browser_await("printed.includes('-PadX') && printed.includes('+PadA')");
    touch("End", "");
}

TEST(it_takes_keys_in_another_pages_frame_and_fills_the_screen) {
    need_probe();
    write_file(site, "host.html",
               "<body style='margin: 0'><iframe src='a/probe/index.html' width=400 height=200 "
               "allow='fullscreen; gamepad \"none\"'></iframe><input id=after>");
    browser_open("host.html", "");
    browser_await("frames[0].document.body.innerText.includes('Click to play')");
    browser_picture("click-to-play");
    assert_string_equal(browser_value("frames[0].printed"), "");
    const char *place =
        browser_value("var box = frames[0].play.getBoundingClientRect(); `'x':${box.x + "
                      "9},'y':${box.y + 9},'button':'left','clickCount':1`");
    browser_ask("Input.dispatchMouseEvent", "'type':'mousePressed',%s", place);
    browser_ask("Input.dispatchMouseEvent", "'type':'mouseReleased',%s", place);
    browser_await("frames[0].printed.includes('loaded')");
    browser_tap_key("KeyW");
    browser_await("frames[0].printed.includes('-W')");
    for (int i = 0; i < 2; i++) {
        browser_ask("Input.dispatchKeyEvent",
                    "'type':'keyDown','code':'Enter','key':'Enter','modifiers':1");
        browser_await(i ? "!document.fullscreenElement" : "!!document.fullscreenElement");
    }
    browser_ask("Input.dispatchKeyEvent",
                "'type':'keyDown','code':'Tab','key':'Tab','windowsVirtualKeyCode':9");
    browser_await("document.activeElement.id == 'after'");
}

TEST(sound_starts_after_the_first_gesture) {
    open_probe("window.heard = []; const start = AudioBufferSourceNode.prototype.start;"
               "AudioBufferSourceNode.prototype.start = function (when) {"
               "    heard.push(this.buffer.getChannelData(1)[300]); start.call(this, when); };");
    assert_string_equal(browser_value("heard.length"), "0");
    browser_tap_key("KeyW");
    browser_await("heard.filter(level => Math.abs(level - 0.5) < 0.01).length > 10");
}

TEST(a_save_survives_a_reload_and_a_full_or_forbidden_storage_fails_it_cleanly) {
    open_probe("");
    browser_tap_key("KeyS");
    browser_await_print("saved 1");
    open_probe("Storage.prototype.setItem = () => {"
               "    throw new DOMException('', 'QuotaExceededError'); };");
    browser_await_print("loaded 1 9007199254740995 é/1");
    browser_tap_key("KeyS");
    browser_await("printed.includes('saved 0') && printed.includes('No space')");
    open_probe("Object.defineProperty(window, 'localStorage', {get() { throw new Error(); }});");
    browser_tap_key("KeyS");
    browser_await("printed.includes('saved 0') && printed.includes('Permission denied')");
    open_probe("");
    browser_await_print("loaded 1 9007199254740995");
    browser_tap_key("KeyD");
    browser_await_print("deleted 1");
    open_probe("");
    browser_await_print("loaded 0");
}

TEST(the_page_says_why_a_game_has_stopped) {
    open_probe("");
    browser_tap_key("KeyQ");
    await_state("ended");
    open_probe("");
    browser_tap_key("KeyT");
    assert_failure("The game has crashed: unreachable");
    open_probe("");
    browser_tap_key("KeyF");
    assert_failure("The game has crashed: free() was given memory that is already free");
}

TEST(the_page_says_why_a_game_cannot_start) {
    need_probe();
    browser_open("a/probe/", "HTMLCanvasElement.prototype.getContext = () => null;");
    assert_failure("needs WebGL 2");
    browser_open(format("file://%s", in_site("a/probe/index.html")), "");
    assert_failure("python3 -m http.server");

    write_file(site, "sandbox.html",
               "<iframe sandbox=allow-scripts src=a/probe/ width=700 height=500></iframe>");
    browser_open(
        "sandbox.html",
        "onmessage = event => window.said = event.data;"
        "setInterval(() => top != self && top.postMessage(document.body?.innerText, '*'), 20);");
    browser_await("window.said?.includes('allow-same-origin')");
}

static void change_site(const char *line) {
    assert_succeeds(run_program(WORDS("env", "-C", site, "sh", "-c", line), false));
}

static void try_again(const char *element) {
    browser_value(format("window.isOld = true; document.querySelector('%s').click()", element));
    browser_await("!window.isOld && document.body?.dataset.state == 'playing'");
}

TEST(a_file_that_is_cut_short_missing_or_stalled_gives_a_message_and_a_retry_that_works) {
    need_probe();
    for (const char *const *ending = WORDS("js", "wasm", "pack"); *ending; ending++) {
        change_site(format("cp -r a/probe cut-%1$s && truncate -s 100 cut-%1$s/*.%1$s && touch -d "
                           "2001-01-01 cut-%1$s/*",
                           *ending));
        browser_open(format("cut-%s/", *ending), "");
        assert_failure(format(".%s (it is damaged or cut short)", *ending));
        browser_picture("damaged");
        change_site(format("cp a/probe/game-* cut-%s", *ending));
        try_again("#again");
    }
    change_site("cp -r a/probe gone && rm gone/*.pack");
    browser_open("gone/", "");
    assert_failure("(the server says 404)");
    for (const char *const *size = WORDS("600", "-900", "-5000"); *size; size++) {
        change_site(
            format("cp -r a/probe page%1$s && truncate -s %1$s page%1$s/index.html", *size));
        browser_open(format("page%s/", *size), "");
        browser_await("document.body.innerText.includes('has not loaded whole') && "
                      "!window.progress?.offsetWidth");
    }
    browser_open(
        "a/probe/",
        "const real = fetch, later = setTimeout; setTimeout = (run, time) => later(run, time / 10);"
        "fetch = (url, how) => !/wasm/.test(url) ? real(url) :"
        "    new Promise((_, fail) => how.signal.onabort = fail);");
    assert_failure("the download has stalled");
}

TEST(a_returning_player_gets_the_new_game_and_a_namesake_does_not_get_their_saves) {
    need_probe();
    change_site(
        "cp -r a/probe c && touch -d 2001-01-01 c/*"); // The browser then keeps them for long.
    browser_open("c/", "");
    browser_await_print("loaded");
    browser_tap_key("KeyS");
    browser_await_print("saved 1");
    const char *other = format("%s/p", scratch_folder());
    assert_succeeds(run_program(WORDS("cp", "-r", probe_project, other), false));
    edit_file(format("%s/lathe.toml", other), "'first'", "'second'");
    export_to(other, in_site("c"), NULL);
    assert_int_equal(count_occurrences(run_program(WORDS("ls", in_site("c")), false).out, "game-"),
                     3);
    browser_open("sandbox.html", "");
    browser_open("c/", "");
    browser_await("window.printed?.includes('loaded')");
    assert_contains(browser_value("printed"), "loaded 0");
    browser_value("localStorage.clear()");
}

static const char *offered_recording(void) {
    browser_await("report.innerText.includes('key presses')");
    browser_value("fetch(document.getElementById('report-link').href).then(got => "
                  "got.text()).then(text => window.got = text)");
    browser_await("!!window.got");
    return write_file(scratch_folder(), "report.json", browser_value("got"));
}

TEST(a_crash_an_endless_loop_and_a_request_each_offer_a_recording_that_plays_at_home) {
    const char *const cases[][2] = {
        {"KeyT", "in update at"}, {"KeyL", "an endless loop"}, {"KeyR", "paused at step"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        open_probe("");
        browser_tap_key(cases[i][0]);
        const char *recording = offered_recording();
        browser_picture(format("report-%s", cases[i][0]));
        assert_contains(
            lathe("run", probe_project, "--headless", "--no-reload", "--replay", recording).err,
            cases[i][1]);
    }
}

TEST(it_plays_in_firefox) {
    need_probe();
    const char *profile = scratch_folder();
    write_file(profile, "user.js",
               "user_pref('devtools.console.stdout.content', true); "
               "user_pref('webgl.force-enabled', true);\n"
               "user_pref('network.dns.disabled', true); user_pref('browser.aboutwelcome.enabled', "
               "false);\n"
               "user_pref('datareporting.policy.dataSubmissionEnabled', false); "
               "user_pref('termsofuse.bypassNotification', true);\n");
    const char *script =
        "firefox-esr --no-remote --profile \"$0\" --kiosk \"$1\" >\"$0/log\" 2>&1 & trap 'kill $!; "
        "wait' EXIT\n"
        "await() { timeout 90 sh -c 'tail -F -n +1 \"$0\" --pid $$ | { grep -qm1 -- \"$1\" && kill "
        "$$; }' \"$0/log\" \"$1\"; grep -q -- \"$1\" \"$0/log\" || { cat \"$0/log\"; exit 1; }; }\n"
        "await 'loaded 0'\n"
        "xdotool search --sync --onlyvisible --name Tom windowfocus --sync mousemove --window %1 "
        "99 99 click 1 key s\n"
        "await 'saved 1'; cat \"$0/log\"";
    browser_open("a/probe/", "");
    Run run = assert_succeeds(
        run_program(WORDS("sh", "-c", script, profile, browser_value("location.href")), true));
    assert_contains(run.out, "own 1 2 0 ");
    assert_contains(run.out, "typed s");
}

TEST(without_emscripten_it_says_what_to_install_before_it_builds_anything) {
    const char *project = console_project("", ""), *out = format("%s/out", project);
    Run run = run_program(WORDS("env", format("PATH=%s", scratch_folder()), lathe_path(), "export",
                                project, "--target=web", "-o", out),
                          false);
    assert_contains(assert_status(run, 1).err, "`sudo apt install emscripten`");
    assert_false(g_file_test(format("%s/.lathe", project), G_FILE_TEST_EXISTS));
    assert_false(g_file_test(out, G_FILE_TEST_EXISTS));
}

TEST(a_library_that_is_built_for_linux_is_refused) {
    const char *project = console_project("", ""), *out = format("%s/out", project);
    const char *const keys[] = {"libraries = ['zlib']", "link_flags = ['-lm', '-lz']"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        write_file(project, "lathe.toml", format("format = 1\n[build]\n%s\n", keys[i]));
        Run run = assert_status(lathe("export", project, "--target=web", "-o", out), 1);
        assert_contains(run.err, "lathe.toml:3:");
        assert_contains(run.err, format("cannot use the library '%s'", i ? "-lz" : "zlib"));
        assert_lacks(run.err, "'-lm'");
    }
}

// Each page stands still from its 30th step, and says so.
TEST(every_page_of_the_gallery_looks_as_in_development) {
    need_browser();
    const char *project = format("%s/gallery", scratch_folder()),
               *shot = format("%s/shot.png", scratch_folder());
    assert_succeeds(lathe("new", project, "--template", "gallery"));
    edit_file(format("%s/lathe.toml", project), "[1280, 720]", "[640, 360]");
    edit_file(
        format("%s/scripts/page.c", project), "(void)self, (void)dt;",
        "static int steps; lt_group_add(\"unpaused\", &self->node);"
        "if (++steps == 30) lt_scene_set_paused(true), lt_print(\"still %s\", lt_scene_name());"
        "if (lt_input_pressed(\"right\")) steps = 0;");
    edit_file(format("%s/scripts/shapes.c", project), "(float)lt_time()", "1");
    assert_succeeds(run_program(
        WORDS("sh", "-c", "sed -i s/lt_time/1.0/ \"$0\"/assets/shaders/*", project), false));
    export_to(project, in_site("gallery"), NULL);
    browser_resize(640, 360, 1, false);
    browser_open("gallery/", "");
    for (const char *const *page =
             WORDS("shapes", "materials", "canvases", "lights", "sorting", "parallax", "cameras",
                   "text", "files", "surfaces", "lamps", "copies");
         *page; page++) {
        assert_succeeds(lathe_in_window("run", project, "--scene", *page, "--steps", "40",
                                        "--screenshot", shot));
        browser_await_print(format("still %s", *page));
        await_likeness(picture_read(shot), 97, *page);
        browser_tap_key("ArrowRight");
    }
    assert_false(g_regex_match_simple("error|warning|uncaught", browser_value("printed"), 0, 0));
}

TEST(what_it_says_to_install_includes_what_unpacks_the_sources) {
    const char *bin = format("%s/only-apt", scratch_folder());
    write_file(bin, "apt-get", "");
    assert_int_equal(g_chmod(format("%s/apt-get", bin), 0755), 0);
    Run run = run_program(WORDS("env", format("PATH=%s", bin), format("LATHE_SOURCES=%s", bin),
                                lathe_path(), "export", console_project("", ""), "--target=web"),
                          false);
    assert_contains(assert_status(run, 1).err, "`sudo apt install emscripten dpkg-dev`");
}

int main(int count, char **words) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_emscripten_it_says_what_to_install_before_it_builds_anything),
        cmocka_unit_test(a_library_that_is_built_for_linux_is_refused),
        cmocka_unit_test(scripts_keep_their_names_and_get_the_worlds_malloc_and_rand),
        cmocka_unit_test(the_page_shows_the_name_as_text_and_a_bar_while_it_loads),
        cmocka_unit_test(the_picture_is_a_whole_multiple_unless_that_wastes_the_frame),
        cmocka_unit_test(keys_text_mouse_wheel_pad_and_touch_reach_the_game),
        cmocka_unit_test(it_takes_keys_in_another_pages_frame_and_fills_the_screen),
        cmocka_unit_test(sound_starts_after_the_first_gesture),
        cmocka_unit_test(a_save_survives_a_reload_and_a_full_or_forbidden_storage_fails_it_cleanly),
        cmocka_unit_test(the_page_says_why_a_game_has_stopped),
        cmocka_unit_test(the_page_says_why_a_game_cannot_start),
        cmocka_unit_test(
            a_file_that_is_cut_short_missing_or_stalled_gives_a_message_and_a_retry_that_works),
        cmocka_unit_test(
            a_returning_player_gets_the_new_game_and_a_namesake_does_not_get_their_saves),
        cmocka_unit_test(
            a_crash_an_endless_loop_and_a_request_each_offer_a_recording_that_plays_at_home),
        cmocka_unit_test(it_plays_in_firefox),
        cmocka_unit_test(
            the_platformer_is_small_replays_as_in_development_and_plays_by_keys_and_by_touch),
        cmocka_unit_test(the_rpg_replays_and_looks_as_in_development_and_plays_by_keys),
        cmocka_unit_test(every_page_of_the_gallery_looks_as_in_development),
        cmocka_unit_test(what_it_says_to_install_includes_what_unpacks_the_sources),
    };
    cmocka_set_test_filter(count > 1 ? words[1] : NULL);
    return cmocka_run_group_tests(tests, NULL, NULL);
}
