#include "tools/live/libc/save_sandbox.h"

#include "tools/syntax/json_writer.h"

#include <string.h>

static bool is_open;

SaveAnswer save_sandbox_store(SaveRequest request) {
    return is_open ? save_memory_store(request) : save_folder_store(request);
}

void save_sandbox_open(void) {
    save_memory_clear();
    is_open = true;
}

void save_sandbox_close(void) {
    save_memory_clear();
    is_open = false;
}

void save_sandbox_describe(GString *head) {
    g_autofree char *list = save_sandbox_store((SaveRequest){SAVE_LIST, .slot = ""}).text;
    if (!list || !*list) {
        return;
    }
    json_open(head, "saves", '[');
    for (char *rest = list; rest && *rest;) {
        const char *slot = strsep(&rest, "\n");
        g_autofree char *text = save_sandbox_store((SaveRequest){SAVE_READ, .slot = slot}).text;
        json_open(head, NULL, '{');
        json_put_text(head, "slot", slot);
        json_put_text(head, "text", text ? text : "");
        g_autofree char *before =
            save_sandbox_store((SaveRequest){SAVE_READ, slot, .copy = SAVE_PREVIOUS}).text;
        if (before) {
            json_put_text(head, "previous", before);
        }
        json_close(head, "}");
    }
    json_close(head, "]");
}

void save_sandbox_open_from(JsonReader *reader, const Syntax *head) {
    save_sandbox_open();
    if (json_find(head, "saves")) {
        JSON_EACH (reader, json_find(head, "saves"), item) {
            const char *slot = json_get_text(reader, item, "slot");
            const char *before = json_get_optional(reader, item, "previous");
            save_memory_put(slot, SAVE_CURRENT, json_get_text(reader, item, "text"));
            save_memory_put(slot, SAVE_PREVIOUS, before);
        }
    }
}
