// The page around a game, put together from the files of player/page.
#include "tools/export/parts.h"

#include "tools/project/files.h"

#include <zlib.h>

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

static bool add_script(const Export *export, GString *text) {
    bool ok = append_file(text, export_path(export, "game.js"));
    g_string_append(text, "\n(() => {\n'use strict';\n");
    for (size_t i = 0; ok && i < COUNT_OF(scripts); i++) {
        ok = append_file(text, web_page_file(scripts[i]));
    }
    g_string_append(text, "})();\n");
    return ok;
}

static const char *digest_of(const GString *text) {
    g_autofree char *digest =
        g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
    return lt_intern("%.16s", digest);
}

// Each is named by its contents, so that no browser mixes an old export's files with a new one's.
static bool write_files(const Export *export, GString *list) {
    static const char *const endings[] = {"js", "wasm", "pack"};
    gsize total = 0;
    bool ok = true;
    g_string_append(list, "files: [");
    for (size_t i = 0; ok && i < COUNT_OF(endings); i++) {
        g_autoptr(GString) bytes = g_string_new(NULL);
        ok = i ? append_file(bytes, export_path(export, lt_intern("game.%s", endings[i])))
               : add_script(export, bytes);
        const char *name = lt_intern("game-%s.%s", digest_of(bytes), endings[i]);
        ok = ok && export_write(export, name, bytes->str, (gssize)bytes->len);
        g_ptr_array_add(export->files, (char *)name);
        g_string_append_printf(list, "{name: '%s', crc: %lu}, ", name,
                               crc32_z(0, (const Bytef *)bytes->str, bytes->len));
        total += bytes->len;
    }
    g_string_append_printf(list, "], size: %zu", total);
    return ok;
}

bool web_write_page(const Export *export) {
    g_autoptr(GString) html = g_string_new(NULL), style = g_string_new(NULL),
                       list = g_string_new(NULL), loader = g_string_new(NULL);
    g_autofree char *name = g_markup_escape_text(settings->name, -1);
    if (!write_files(export, list)) {
        return false;
    }
    g_string_printf(loader, "const build = {id: '%s', %s};\n", digest_of(list), list->str);
    if (!append_file(html, web_page_file("index.html")) ||
        !append_file(style, web_page_file("page.css")) ||
        !append_file(loader, web_page_file("loader.js"))) {
        return false;
    }
    g_string_replace(html, "/* {{style}} */", style->str, 0);
    g_string_replace(html, "/* {{loader}} */", loader->str, 0);
    g_string_replace(html, "{{name}}", name, 0); // Last, as it may hold anything.
    return export_write(export, "index.html", html->str, (gssize)html->len);
}
