// The DevTools protocol over two pipes: JSON messages, each ended by a zero byte.
#include "support/browser.h"

#include <glib-unix.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static const char recorder[] =
    "window.printed = ''; for (const kind of ['log', 'warn', 'error'])"
    "    console[kind] = line => printed += line + '\\n';"
    "addEventListener('error', event => printed += 'uncaught ' + event.message);";

static struct {
    GPid id;
    int to, from, last_id;
    GString *unread;
    const char *site, *tab, *session, *prelude;
} browser;

static const char *capture(const char *pattern, const char *text) {
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, text, 0, &match)) {
        fail_msg("there is no %s in %.2000s", pattern, text);
    }
    g_autofree char *part = g_match_info_fetch(match, 1);
    return format("%s", part);
}

static const char *text_in(const char *reply, const char *key) {
    return capture(format("\"%s\":\"([^\"]*)\"", key), reply);
}

// Passes over events.
static const char *read_reply(const char *head) {
    gint64 deadline = child_deadline();
    for (GString *unread = browser.unread;;) {
        while (memchr(unread->str, 0, unread->len)) {
            const char *reply =
                g_str_has_prefix(unread->str, head) ? format("%s", unread->str) : NULL;
            g_string_erase(unread, 0, (gssize)strlen(unread->str) + 1);
            if (reply) {
                return reply;
            }
        }
        char bytes[1 << 16];
        int left = (int)MAX(0, (deadline - g_get_monotonic_time()) / 1000);
        bool is_ready = poll(&(struct pollfd){browser.from, POLLIN, 0}, 1, left) > 0;
        ssize_t count = is_ready ? read(browser.from, bytes, sizeof bytes) : 0;
        if (count <= 0) {
            fail_msg("Chromium has ended, or does not answer");
            return "";
        }
        g_string_append_len(unread, bytes, count);
    }
}

const char *browser_ask(const char *method, const char *parameters, ...) {
    va_list args;
    va_start(args, parameters);
    g_autofree char *body = g_strdelimit(g_strdup_vprintf(parameters, args), "'", '"');
    va_end(args);
    const char *head = format("{\"id\":%d,", ++browser.last_id);
    const char *message = format("%s%s\"method\":\"%s\",\"params\":{%s}}", head,
                                 browser.session ? browser.session : "", method, body);
    assert_int_equal(write(browser.to, message, strlen(message) + 1), strlen(message) + 1);
    return read_reply(head);
}

static void stop(void) {
    close(browser.to); // It takes that as a request to quit.
    waitpid(browser.id, NULL, 0);
}

static void start_chromium(void) {
    int to[2] = {0}, from[2] = {0};
    assert_true(g_unix_open_pipe(to, FD_CLOEXEC, NULL) && g_unix_open_pipe(from, FD_CLOEXEC, NULL));
    const char *const *words =
        WORDS("chromium", "--headless", "--remote-debugging-pipe", "--use-angle=swiftshader",
              "--enable-unsafe-swiftshader", "--disable-quic", "--no-first-run", "--mute-audio",
              "--disable-background-networking", "--disable-component-update", "--disable-sync",
              "--disable-features=IsolateSandboxedIframes", "--no-proxy-server",
              "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
              "--autoplay-policy=document-user-activation-required", "--disable-dev-shm-usage",
              format("--user-data-dir=%s", scratch_folder()), "about:blank",
              geteuid() == 0 ? "--no-sandbox" : NULL);
    GSpawnFlags flags = G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD |
                        G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    if (!g_spawn_async_with_pipes_and_fds(NULL, words, NULL, flags, NULL, NULL, -1, -1, -1,
                                          (int[]){to[0], from[1]}, (int[]){3, 4}, 2, &browser.id,
                                          NULL, NULL, NULL, NULL)) {
        fail_msg("cannot run chromium; install it with `tools/packages test`");
    }
    close(to[0]);
    close(from[1]);
    browser.to = to[1];
    browser.from = from[0];
    browser.unread = g_string_new(NULL);
    atexit(stop);
}

void browser_start(const char *folder) {
    child_start_words(WORDS("/usr/bin/env", "python3", "-u", "-m", "http.server", "0", "--bind",
                            "127.0.0.1", "--directory", folder),
                      false);
    browser.site = capture("\\((http://.*/)\\)", child_wait_for("Serving"));
    start_chromium();
}

void browser_new_tab(void) {
    browser.session = browser.prelude = NULL;
    const char *old = browser.tab;
    browser.tab = text_in(browser_ask("Target.createTarget", "'url':'about:blank'"), "targetId");
    if (old) {
        browser_ask("Target.closeTarget", "'targetId':'%s'", old);
    }
    const char *reply =
        browser_ask("Target.attachToTarget", "'targetId':'%s','flatten':true", browser.tab);
    browser.session = format("\"sessionId\":\"%s\",", text_in(reply, "sessionId"));
    browser_ask("Page.enable", "%s", "");
}

// Code crosses as percent escapes, which need no quoting in JSON.
static const char *as_script(const char *code) {
    g_autofree char *escaped = g_uri_escape_string(code, NULL, FALSE);
    return format("(0,eval)(decodeURIComponent(`%s`))", escaped);
}

const char *browser_value(const char *expression) {
    const char *script = as_script(format("try { %s } catch (error) { error }", expression));
    const char *reply =
        browser_ask("Runtime.evaluate", "'expression':'encodeURIComponent(%s)'", script);
    g_autofree char *text = strstr(reply, "\"value\":\"") // There is none between two pages.
                                ? g_uri_unescape_string(text_in(reply, "value"), NULL)
                                : NULL;
    return format("%s", text ? text : "");
}

void browser_await(const char *expression) {
    for (gint64 deadline = child_deadline(); !g_str_equal(browser_value(expression), "true");) {
        if (g_get_monotonic_time() > deadline) {
            fail_msg("`%s` never held on the page:\n%s", expression,
                     browser_value("document.body.innerText + printed.slice(-600)"));
        }
        g_usleep(30000);
    }
}

void browser_await_print(const char *part) {
    browser_await(format("printed.includes(`%s`)", part));
}

void browser_open(const char *path, const char *prelude) {
    if (browser.prelude) {
        browser_ask("Page.removeScriptToEvaluateOnNewDocument", "'identifier':'%s'",
                    browser.prelude);
    }
    const char *script = as_script(format("%s%s", recorder, prelude));
    browser.prelude =
        text_in(browser_ask("Page.addScriptToEvaluateOnNewDocument", "'source':'%s'", script),
                "identifier");
    browser_value("window.isOld = true");
    browser_ask("Page.navigate", "'url':'%s%s'", strchr(path, ':') ? "" : browser.site, path);
    browser_await("!window.isOld && document.readyState == 'complete'");
}

void browser_resize(int width, int height, double density, bool has_touch) {
    const char *touch = has_touch ? "true" : "false";
    browser_ask("Emulation.setDeviceMetricsOverride",
                "'width':%d,'height':%d,'deviceScaleFactor':%g,'mobile':%s", width, height, density,
                touch);
    browser_ask("Emulation.setTouchEmulationEnabled", "'enabled':%s,'maxTouchPoints':5", touch);
}

void browser_key(const char *code, bool down) {
    const char *key = g_str_has_prefix(code, "Key") ? code + strlen("Key") : code;
    browser_ask("Input.dispatchKeyEvent", "'type':'%s','code':'%s','key':'%s'",
                down ? "keyDown" : "keyUp", code, key);
}

void browser_tap_key(const char *code) {
    browser_key(code, true);
    browser_key(code, false);
}

Picture browser_picture(const char *name) {
    const char *folder = g_getenv("LATHE_TEST_PICTURES");
    const char *path = format("%s/%s.png", folder ? folder : scratch_folder(), name);
    const char *reply = browser_ask("Page.captureScreenshot", "'optimizeForSpeed':true");
    gsize size = 0;
    g_autofree guchar *bytes = g_base64_decode(text_in(reply, "data"), &size);
    assert_true(g_file_set_contents(path, (const char *)bytes, (gssize)size, NULL));
    return picture_read(path);
}
