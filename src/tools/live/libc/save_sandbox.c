#include "tools/live/libc/save_sandbox.h"

#include "tools/syntax/json_writer.h"

#include <errno.h>
#include <string.h>

static GHashTable *slots, *previous; // Name to text.

static char *list_slots(void) {
    GString *text = g_string_new(NULL);
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(slots), (GCompareFunc)strcmp);
    for (const GList *name = names; name; name = name->next) {
        g_string_append_printf(text, "%s\n", (const char *)name->data);
    }
    return g_string_free(text, FALSE);
}

SaveAnswer save_sandbox_store(SaveRequest request) {
    if (!slots) {
        return save_folder_store(request);
    }
    bool wants_previous = request.verb == SAVE_READ && request.copy == SAVE_PREVIOUS;
    const char *text = g_hash_table_lookup(wants_previous ? previous : slots, request.slot);
    SaveAnswer answer = {.error = text ? 0 : ENOENT};
    if (request.verb == SAVE_READ) {
        answer.text = g_strdup(text);
    } else if (request.verb == SAVE_LIST) {
        answer = (SaveAnswer){.text = list_slots()};
    } else if (request.verb == SAVE_WRITE) {
        if (request.copy == SAVE_PREVIOUS) {
            g_hash_table_insert(previous, g_strdup(request.slot), g_strdup(text));
        }
        g_hash_table_insert(slots, g_strdup(request.slot), g_strdup(request.text));
        answer.error = 0;
    } else if (request.verb == SAVE_DELETE) {
        g_hash_table_remove(slots, request.slot);
        if (request.copy != SAVE_REFUSED) {
            g_hash_table_remove(previous, request.slot);
        }
    }
    return answer;
}

void save_sandbox_open(void) {
    save_sandbox_close();
    slots = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    previous = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
}

void save_sandbox_close(void) {
    g_clear_pointer(&slots, g_hash_table_unref);
    g_clear_pointer(&previous, g_hash_table_unref);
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
            g_hash_table_insert(slots, g_strdup(slot),
                                g_strdup(json_get_text(reader, item, "text")));
            if (before) {
                g_hash_table_insert(previous, g_strdup(slot), g_strdup(before));
            }
        }
    }
}
