// The page around a game, put together from the files of player/page.
#include "tools/export/web.h"

#include "runtime/player/player.h"
#include "tools/project/files.h"

static const char *const scripts[] = {"screen.js", "sound.js",  "saves.js", "input.js",
                                      "pads.js",   "window.js", "touch.js", "main.js"};

char *web_page_file(const char *name) {
    g_autofree char *folder = files_installed("share/lathe/src/runtime/player/page");
    return g_build_filename(folder, name, NULL);
}

// Frees `path`.
static bool append_file(GString *to, char *path) {
    g_autofree char *bytes = NULL;
    g_autoptr(GError) error = NULL;
    gsize size = 0;
    if (g_file_get_contents(path, &bytes, &size, &error)) {
        g_string_append_len(to, bytes, (gssize)size);
    } else {
        lt_log(LT_LOG_ERROR, "%s; install Lathe again", error->message);
    }
    g_free(path);
    return !error;
}

// Addresses carry the digest, so that no browser mixes an old export's files with a new one's.
static bool write_script(const Export *export, const char *digest, gsize download) {
    g_autoptr(GString) text = g_string_new(NULL);
    bool ok = append_file(text, export_path(export, "game.js"));
    g_string_append_printf(text,
                           "\n(() => {\n'use strict';\nconst build = {id: '%s', size: %zu};\n",
                           digest, download);
    for (size_t i = 0; ok && i < COUNT_OF(scripts); i++) {
        ok = append_file(text, web_page_file(scripts[i]));
    }
    g_string_append(text, "})();\n");
    return ok && export_write(export, "game.js", text->str, (gssize)text->len);
}

static bool write_html(const Export *export, const char *digest) {
    g_autoptr(GString) html = g_string_new(NULL);
    g_autoptr(GString) style = g_string_new(NULL);
    g_autofree char *name = g_markup_escape_text(settings->name, -1);
    if (!append_file(html, web_page_file("index.html")) ||
        !append_file(style, web_page_file("page.css"))) {
        return false;
    }
    g_string_replace(html, "/* {{style}} */", style->str, 0);
    g_string_replace(html, "{{build}}", digest, 0);
    g_string_replace(html, "{{name}}", name, 0); // Last, as it may hold anything.
    return export_write(export, "index.html", html->str, (gssize)html->len);
}

bool web_write_page(const Export *export) {
    g_autoptr(GString) download = g_string_new(NULL);
    if (!append_file(download, export_path(export, "game.wasm")) ||
        !append_file(download, export_path(export, PLAYER_PACK))) {
        return false;
    }
    g_autofree char *digest =
        g_compute_checksum_for_string(G_CHECKSUM_MD5, download->str, (gssize)download->len);
    return write_script(export, digest, download->len) && write_html(export, digest);
}
