#include "tools/live/history/input_json.h"

#include "runtime/base/log.h"
#include "runtime/world/input/frame_json.h"
#include "tools/syntax/json_writer.h"

#include <stdlib.h>

void input_write(GString *out, const char *key, const InputFrame *input) {
    SCOPED_VEC TextBuffer text = {0};
    frame_write_json(&text, input);
    json_put_raw(out, key, text.items);
}

static Json *json_of(const Syntax *value) {
    Json *json = or_die(malloc(sizeof *json));
    *json = (Json){value->kind == SYNTAX_NUMBER   ? JSON_NUMBER
                   : value->kind == SYNTAX_STRING ? JSON_TEXT
                   : value->kind == SYNTAX_ARRAY  ? JSON_LIST
                   : value->kind == SYNTAX_TABLE  ? JSON_OBJECT
                                                  : JSON_OTHER,
                   value->key, value->kind == SYNTAX_STRING ? value->text : "",
                   value->kind == SYNTAX_NUMBER ? value->number : 0, .origin = value};
    Json **link = &json->first;
    for (const Syntax *item = json->kind >= JSON_LIST ? value->first : NULL; item;
         item = item->next) {
        *link = json_of(item);
        link = &(*link)->next;
    }
    return json;
}

InputFrame input_read(JsonReader *reader, const Syntax *table) {
    InputFrame input = {0};
    Json *json = table ? json_of(table) : NULL;
    JsonFault fault = json ? frame_read_json(json, &input) : (JsonFault){0};
    if (fault.at) {
        json_refuse(reader, fault.at->origin, "%s", fault.text);
    }
    json_free(json);
    return input;
}
