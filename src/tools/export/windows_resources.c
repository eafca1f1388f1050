// What Windows shows of a game before it runs: its icon, name and version.
#include "tools/export/parts.h"

#include "runtime/assets/assets.h"
#include "runtime/assets/pixels.h"
#include "tools/project/files.h"

#include <stdlib.h>

static const char manifest[] =
    "<?xml version='1.0' encoding='UTF-8' standalone='yes'?>\n"
    "<assembly xmlns='urn:schemas-microsoft-com:asm.v1' manifestVersion='1.0'>\n"
    "<trustInfo xmlns='urn:schemas-microsoft-com:asm.v3'><security><requestedPrivileges>\n"
    "<requestedExecutionLevel level='asInvoker'/></requestedPrivileges></security></trustInfo>\n"
    "<application xmlns='urn:schemas-microsoft-com:asm.v3'><windowsSettings>\n"
    "<dpiAware xmlns='http://schemas.microsoft.com/SMI/2005/WindowsSettings'>true/pm</dpiAware>\n"
    "<dpiAwareness xmlns='http://schemas.microsoft.com/SMI/2016/WindowsSettings'>"
    "PerMonitorV2</dpiAwareness>\n"
    "<activeCodePage xmlns='http://schemas.microsoft.com/SMI/2019/WindowsSettings'>"
    "UTF-8</activeCodePage>\n"
    "</windowsSettings></application></assembly>\n";

static void add_numbers(GByteArray *to, int width, const uint32_t *numbers, int count) {
    for (int i = 0; i < count; i++) {
        g_byte_array_append(to, (const guint8 *)&numbers[i], (guint)width);
    }
}
#define ADD(to, width, ...)                                                                        \
    add_numbers(to, width, (uint32_t[]){__VA_ARGS__}, (int)COUNT_OF(((uint32_t[]){__VA_ARGS__})))

// A square bitmap, from its last row up, and an empty mask.
static void add_bitmap(GByteArray *to, const Image *image, int side) {
    Image own = pixels_fitted(image, INFINITY, side);
    ADD(to, 4, 40, side, 2 * side, 1 | 32 << 16, 0, 0, 0, 0, 0, 0);
    for (int i = 0; i < side * side; i++) {
        int x = i % side - (side - own.width) / 2,
            y = side - 1 - i / side - (side - own.height) / 2;
        bool is_inside = x >= 0 && x < own.width && y >= 0 && y < own.height;
        const uint8_t *pixel =
            is_inside ? own.pixels + 4 * (size_t)(y * own.width + x) : (uint8_t[4]){0};
        ADD(to, 1, pixel[2], pixel[1], pixel[0], pixel[3]);
    }
    for (int i = 0; i < (side + 31) / 32 * side; i++) {
        ADD(to, 4, 0);
    }
    free(own.pixels);
}

static bool write_icon(const Export *export) {
    static const int sides[] = {16, 32, 48, 128};
    g_autofree char *usual = files_installed("share/icons/hicolor/scalable/apps/lathe.svg");
    const char *path = settings->icon ? settings->icon : usual;
    const char *fault = asset_prepare(path, LT_ASSET_IMAGE);
    if (fault) {
        lt_log(LT_LOG_ERROR, "'%s' %s", path, fault);
        return false;
    }
    g_autoptr(GByteArray) file = g_byte_array_new(), bitmaps = g_byte_array_new();
    ADD(file, 2, 0, 1, COUNT_OF(sides));
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        guint start = bitmaps->len;
        add_bitmap(bitmaps, asset_image(path), sides[i]);
        ADD(file, 1, sides[i], sides[i], 0, 0, 1, 0, 32, 0);
        ADD(file, 4, bitmaps->len - start, 6 + 16 * COUNT_OF(sides) + start);
    }
    g_byte_array_append(file, bitmaps->data, bitmaps->len);
    return export_write(export, "game.ico", (const char *)file->data, file->len);
}

// Every character is spelt by its number, so none can mean anything else.
static void add_value(GString *script, const char *key, const char *text) {
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree gunichar2 *wide = g_utf8_to_utf16(valid, -1, NULL, NULL, NULL);
    g_string_append_printf(script, "VALUE \"%s\", L\"", key);
    for (const gunichar2 *at = wide; *at; at++) {
        g_string_append_printf(script, "\\x%04x", *at);
    }
    g_string_append(script, "\"\n");
}

bool windows_write_resources(const Export *export, const char *object) {
    const char *version = settings->version ? settings->version : "1.0";
    unsigned parts[4] = {0};
    char *at = (char *)version + strcspn(version, "0123456789");
    for (size_t i = 0; i < COUNT_OF(parts) && g_ascii_isdigit(*at); i++, at += *at == '.') {
        unsigned long part = strtoul(at, &at, 10);
        parts[i] = (unsigned)MIN(part, UINT16_MAX);
    }
    g_autofree char *numbers =
        g_strdup_printf("%u,%u,%u,%u", parts[0], parts[1], parts[2], parts[3]);
    g_autoptr(GString) script = g_string_new("1 ICON \"game.ico\"\n1 24 \"game.manifest\"\n");
    g_string_append_printf(
        script,
        "1 VERSIONINFO FILEVERSION %s PRODUCTVERSION %s FILEOS 0x40004 FILETYPE 1 {\n"
        "BLOCK \"StringFileInfo\" { BLOCK \"040904b0\" {\n",
        numbers, numbers);
    add_value(script, "FileDescription", settings->name);
    add_value(script, "ProductName", settings->name);
    add_value(script, "FileVersion", version);
    add_value(script, "ProductVersion", version);
    g_string_append(script,
                    "} }\nBLOCK \"VarFileInfo\" { VALUE \"Translation\", 0x409, 1200 }\n}\n");
    char *windres = MINGW "windres";
    return write_icon(export) && export_write(export, "game.manifest", manifest, -1) &&
           export_write(export, "game.rc", script->str, -1) &&
           export_run(export, (char *[]){"env", "-C", (char *)export->stage, windres, "game.rc",
                                         "-o", (char *)object, NULL});
}
