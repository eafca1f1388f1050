#include "tools/live/history/input_json.h"

#include "runtime/world/settings.h"
#include "tools/syntax/json_writer.h"

#include <string.h>

// A list that would be empty, or all zero, is left out.
static void add_floats(GString *out, const char *key, const float *numbers, size_t count) {
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        any |= numbers[i] != 0;
    }
    if (any) {
        json_open(out, key, '[');
        for (size_t i = 0; i < count; i++) {
            json_put_float(out, NULL, numbers[i]);
        }
        json_close(out, "]");
    }
}

static void add_name(GString *out, const char *key, int *count, const char *name) {
    if (!(*count)++) {
        json_open(out, key, '[');
    }
    json_put_text(out, NULL, name);
}

void input_write(GString *out, const char *key, const InputFrame *input) {
    json_open(out, key, '{');
    int controls = 0, actions = 0;
    for (Control control = 1; control < CONTROL_COUNT; control++) {
        if (input->down[control / 8] >> control % 8 & 1 && control_name(control)) {
            add_name(out, "down", &controls, control_name(control));
        }
    }
    json_close(out, controls ? "]" : "");
    for (uint32_t i = 0; i < MIN(settings->actions.count, MOST_FORCED_ACTIONS); i++) {
        if (input->actions >> i & 1) {
            add_name(out, "actions", &actions, settings->actions.items[i].name);
        }
    }
    json_close(out, actions ? "]" : "");
    add_floats(out, "analog", input->analog, ANALOG_COUNT);
    add_floats(out, "pointer", (float[]){input->pointer.x, input->pointer.y}, 2);
    add_floats(out, "wheel", (float[]){input->wheel.x, input->wheel.y}, 2);
    add_floats(out, "screen", (float[]){input->screen.x, input->screen.y}, 2);
    if (input->text[0]) {
        json_put_text(out, "text", input->text);
    }
    json_close(out, "}");
}

static void read_floats(JsonReader *reader, const Syntax *list, float *numbers, size_t count) {
    JSON_EACH (reader, list, item) {
        if (count-- == 0) {
            json_refuse(reader, item, "the list is too long");
            return;
        }
        *numbers++ = (float)json_number(reader, item);
    }
}

static LtVec2 read_point(JsonReader *reader, const Syntax *list) {
    float parts[2] = {0};
    read_floats(reader, list, parts, 2);
    return lt_vec2(parts[0], parts[1]);
}

static void read_controls(JsonReader *reader, const Syntax *list, InputFrame *input) {
    JSON_EACH (reader, list, item) {
        Control control = control_named(json_text(reader, item));
        if (!control) {
            json_refuse(reader, item, "there is no such key or button");
        }
        input->down[control / 8] |= 1 << control % 8;
    }
}

// One that lathe.toml no longer has is passed over.
static void read_actions(JsonReader *reader, const Syntax *list, InputFrame *input) {
    JSON_EACH (reader, list, item) {
        const Action *action = settings_action(settings, json_text(reader, item));
        if (action && action - settings->actions.items < MOST_FORCED_ACTIONS) {
            input->actions |= UINT64_C(1) << (action - settings->actions.items);
        }
    }
}

InputFrame input_read(JsonReader *reader, const Syntax *table) {
    InputFrame input = {0};
    for (const Syntax *item = json_first(reader, table, SYNTAX_TABLE); item; item = item->next) {
        if (strcmp(item->key, "down") == 0) {
            read_controls(reader, item, &input);
        } else if (strcmp(item->key, "actions") == 0) {
            read_actions(reader, item, &input);
        } else if (strcmp(item->key, "analog") == 0) {
            read_floats(reader, item, input.analog, ANALOG_COUNT);
        } else if (strcmp(item->key, "pointer") == 0) {
            input.pointer = read_point(reader, item);
        } else if (strcmp(item->key, "wheel") == 0) {
            input.wheel = read_point(reader, item);
        } else if (strcmp(item->key, "screen") == 0) {
            input.screen = read_point(reader, item);
        } else if (strcmp(item->key, "text") == 0) {
            const char *text = json_text(reader, item);
            memcpy(input.text, text, text_fit(text, sizeof input.text - 1));
        } else {
            json_refuse(reader, item, "'%s' is no part of an input", item->key);
        }
    }
    return input;
}
