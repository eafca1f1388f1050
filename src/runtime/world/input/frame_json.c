#include "runtime/world/input/frame_json.h"

#include "runtime/types/value_text.h"
#include "runtime/world/settings.h"

#include <string.h>

static const char *const devices[] = {"keyboard", "touch", "pad", "playstation", "nintendo", NULL};
static const char *const window_flags[] = {"unfocused", "full_screen", "closing", "in_page", NULL};

#define MEMBER(name) #name, offsetof(InputFrame, name), sizeof((InputFrame *)0)->name

static const struct Member {
    const char *key;
    size_t offset, size;
} floats[] = {{MEMBER(analog)},
              {MEMBER(pointer)},
              {MEMBER(wheel)},
              {MEMBER(screen)},
              {MEMBER(motion)}},
  texts[] = {{MEMBER(text)}, {MEMBER(composition)}, {MEMBER(language)}};

// Writing

static void write_float(TextBuffer *out, float number) {
    json_begin(out, NULL, number_print(isfinite(number) ? number : 0, true).text);
}

static void write_floats(TextBuffer *out, const char *key, const float *numbers, size_t count) {
    bool any = false;
    for (size_t i = 0; i < count; i++) {
        any |= numbers[i] != 0;
    }
    for (size_t i = 0; any && i <= count; i++) {
        i ? write_float(out, numbers[i - 1]) : json_begin(out, key, "[");
    }
    text_add(out, "%s", any ? "]" : "");
}

static void write_actions(TextBuffer *out, uint64_t bits) {
    uint32_t mark = out->count;
    json_begin(out, "actions", "[");
    VEC_EACH (settings->actions, action) {
        if (bits & action_bit(action)) {
            json_text_member(out, NULL, action->name);
        }
    }
    json_end_unless_empty(out, mark, "]");
}

static void write_device(TextBuffer *out, const char *key, uint8_t device) {
    if (device && device < DEVICE_COUNT) {
        json_text_member(out, key, devices[device]);
    }
}

static void write_count(TextBuffer *out, const char *key, int number) {
    if (number) {
        json_number_member(out, key, number);
    }
}

static void write_player(TextBuffer *out, int number, const PlayerInput *player) {
    uint32_t mark = out->count;
    json_begin(out, lt_format("%d", number), "{");
    write_actions(out, player->down);
    uint32_t inner = out->count;
    json_begin(out, "analog", "{");
    for (int i = 0; i < MOST_ANALOG_ACTIONS && player->analog[i].action; i++) {
        const Action *action =
            vec_find(settings->actions, each, each->number + 1 == player->analog[i].action);
        if (action) {
            json_number_member(out, action->name, player->analog[i].strength);
        }
    }
    json_end_unless_empty(out, inner, "}");
    write_device(out, "device", player->device);
    write_count(out, "source", player->source);
    write_count(out, "unplugged", player->is_unplugged);
    json_end_unless_empty(out, mark, "}");
}

// A group is left out if it stays empty.
#define GROUP(out, key, open, close)                                                               \
    for (uint32_t mark_ = (out)->count, once_ = (json_begin(out, key, open), 1); once_;            \
         json_end_unless_empty(out, mark_, close), once_ = 0)

static void write_devices(TextBuffer *out, const InputFrame *frame) {
    GROUP (out, "touches", "{", "}") {
        for (int i = 0; i < LT_MAX_TOUCHES; i++) {
            const Touch *touch = &frame->touches[i];
            if (touch->id) {
                json_begin(out, lt_format("%d", i), "[");
                json_number_member(out, NULL, touch->id);
                write_float(out, touch->position.x);
                write_float(out, touch->position.y);
                text_add(out, "]");
            }
        }
    }
    GROUP (out, "letters", "{", "}") {
        for (int i = 0; i < LETTER_COUNT; i++) {
            write_count(out, control_name(CONTROL_A + i), frame->letters[i]);
        }
    }
    GROUP (out, "window", "[", "]") {
        for (int i = 0; window_flags[i]; i++) {
            if (frame->window >> i & 1) {
                json_text_member(out, NULL, window_flags[i]);
            }
        }
    }
    write_device(out, "device", frame->device);
    write_device(out, "pad_device", frame->pad_device);
    if (control_name(frame->captured)) {
        json_text_member(out, "captured", control_name(frame->captured));
    }
    if (frame->clipboard) {
        json_text_member(out, "clipboard", frame->clipboard);
    }
}

void frame_write_json(TextBuffer *out, const InputFrame *frame) {
    text_add(out, "{");
    GROUP (out, "down", "[", "]") {
        for (Control control = 1; control < CONTROL_COUNT; control++) {
            if (frame_has(frame, control) && control_name(control)) {
                json_text_member(out, NULL, control_name(control));
            }
        }
    }
    write_actions(out, frame->actions);
    for (const struct Member *each = floats; each < floats + COUNT_OF(floats); each++) {
        write_floats(out, each->key, (const float *)((const char *)frame + each->offset),
                     each->size / sizeof(float));
    }
    for (const struct Member *each = texts; each < texts + COUNT_OF(texts); each++) {
        if (((const char *)frame)[each->offset]) {
            json_text_member(out, each->key, (const char *)frame + each->offset);
        }
    }
    GROUP (out, "players", "{", "}") {
        for (int i = 0; i < LT_MAX_PLAYERS; i++) {
            write_player(out, i, &frame->players[i]);
        }
    }
    write_devices(out, frame);
    text_add(out, "}");
}

// Reading. After the first fault all that is read is zero.

static bool expect(JsonFault *fault, bool is_sound, const Json *at, const char *text) {
    *fault = is_sound || fault->at ? *fault : (JsonFault){at, text};
    return !fault->at;
}

static const Json *items_of(JsonFault *fault, const Json *json, bool have_keys) {
    return expect(fault, json->kind == (have_keys ? JSON_OBJECT : JSON_LIST), json,
                  have_keys ? "expected a table" : "expected a list")
               ? json->first
               : NULL;
}

#define EACH_ITEM(fault, json, have_keys, item)                                                    \
    for (const Json *item = items_of(fault, json, have_keys); item && !(fault)->at;                \
         item = item->next)

static const char *read_text(JsonFault *fault, const Json *json) {
    return expect(fault, json->kind == JSON_TEXT, json, "expected text") ? json->text : "";
}

static double read_number(JsonFault *fault, const Json *json, double least, double most) {
    return expect(fault, json->kind == JSON_NUMBER, json, "expected a number") &&
                   expect(fault, json->number >= least && json->number <= most, json,
                          "the number is out of range")
               ? json->number
               : 0;
}

static int read_choice(JsonFault *fault, const Json *json, const char *const *names) {
    int at = 0;
    while (names[at] && strcmp(names[at], read_text(fault, json)) != 0) {
        at++;
    }
    return expect(fault, names[at] != NULL, json, "there is no such choice") ? at : 0;
}

static Control read_control(JsonFault *fault, const Json *at, const char *name) {
    expect(fault, control_named(name), at, "there is no such key or button");
    return control_named(name);
}

// A key that is one digit.
static int read_place(JsonFault *fault, const Json *item, int count) {
    int place = item->key[0] - '0';
    return expect(fault, place >= 0 && place < count && !item->key[1], item,
                  "there is no such place")
               ? place
               : 0;
}

static void read_floats(JsonFault *fault, const Json *first, float *numbers, size_t count) {
    for (const Json *item = first; item && expect(fault, count-- > 0, item, "the list is too long");
         item = item->next) {
        *numbers++ = (float)read_number(fault, item, -1e30, 1e30);
    }
}

// One that lathe.toml no longer has is passed over.
static uint64_t read_actions(JsonFault *fault, const Json *list) {
    uint64_t bits = 0;
    EACH_ITEM (fault, list, false, item) {
        const Action *action = settings_action(settings, read_text(fault, item));
        bits |= action ? action_bit(action) : 0;
    }
    return bits;
}

static void read_strengths(JsonFault *fault, const Json *table, PlayerInput *player) {
    int count = 0;
    EACH_ITEM (fault, table, true, item) {
        const Action *action = settings_action(settings, item->key);
        if (action && action_bit(action) && count < MOST_ANALOG_ACTIONS) {
            player->analog[count].action = (uint8_t)(action->number + 1);
            player->analog[count++].strength = (uint8_t)read_number(fault, item, 0, UINT8_MAX);
        }
    }
}

#define IS(name) (strcmp(item->key, name) == 0)

static void read_player(JsonFault *fault, const Json *table, PlayerInput *player) {
    EACH_ITEM (fault, table, true, item) {
        if (IS("actions")) {
            player->down = read_actions(fault, item);
        } else if (IS("analog")) {
            read_strengths(fault, item, player);
        } else if (IS("device")) {
            player->device = (uint8_t)read_choice(fault, item, devices);
        } else if (IS("source")) {
            player->source = (uint8_t)read_number(fault, item, 0, SOURCES - 1);
        } else if (expect(fault, IS("unplugged"), item, "that is no part of a player's input")) {
            player->is_unplugged = (uint8_t)read_number(fault, item, 0, 1);
        }
    }
}

// Gives whether it is a list or a table that this knows.
static bool read_group(JsonFault *fault, const Json *item, InputFrame *frame) {
    bool has_keys = IS("players") || IS("touches") || IS("letters");
    if (!has_keys && !IS("down") && !IS("window")) {
        return false;
    }
    EACH_ITEM (fault, item, has_keys, each) {
        if (IS("down")) {
            Control control = read_control(fault, each, read_text(fault, each));
            frame->down[control / 8] |= 1 << control % 8;
        } else if (IS("window")) {
            frame->window |= 1 << read_choice(fault, each, window_flags);
        } else if (IS("players")) {
            read_player(fault, each, &frame->players[read_place(fault, each, LT_MAX_PLAYERS)]);
        } else if (IS("touches") && items_of(fault, each, false)) {
            Touch *touch = &frame->touches[read_place(fault, each, LT_MAX_TOUCHES)];
            float place[2] = {0};
            read_floats(fault, each->first->next, place, 2);
            *touch = (Touch){{place[0], place[1]},
                             (uint32_t)read_number(fault, each->first, 1, INT32_MAX)};
        } else if (IS("letters") && control_us_letter(read_control(fault, each, each->key))) {
            frame->letters[control_named(each->key) - CONTROL_A] =
                (uint16_t)read_number(fault, each, '!', 0xd7ff);
        }
    }
    return true;
}

static bool read_plain(JsonFault *fault, const Json *item, InputFrame *frame) {
    for (const struct Member *each = floats; each < floats + COUNT_OF(floats); each++) {
        if (IS(each->key)) {
            read_floats(fault, items_of(fault, item, false),
                        (float *)((char *)frame + each->offset), each->size / sizeof(float));
            return true;
        }
    }
    for (const struct Member *each = texts; each < texts + COUNT_OF(texts); each++) {
        if (IS(each->key)) {
            const char *text = read_text(fault, item);
            memcpy(memset((char *)frame + each->offset, 0, each->size), text,
                   text_fit(text, each->size - 1));
            return true;
        }
    }
    return false;
}

JsonFault frame_read_json(const Json *object, InputFrame *frame) {
    JsonFault fault = {0};
    *frame = (InputFrame){0};
    EACH_ITEM (&fault, object, true, item) {
        if (IS("actions")) {
            frame->actions = read_actions(&fault, item);
        } else if (IS("device") || IS("pad_device")) {
            *(IS("device") ? &frame->device : &frame->pad_device) =
                (uint8_t)read_choice(&fault, item, devices);
        } else if (IS("captured")) {
            frame->captured = (uint16_t)read_control(&fault, item, read_text(&fault, item));
        } else if (IS("clipboard")) {
            frame->clipboard = text_intern(read_text(&fault, item));
        } else if (!read_group(&fault, item, frame) && !read_plain(&fault, item, frame)) {
            fault = (JsonFault){item, lt_intern("'%.60s' is no part of an input", item->key)};
        }
    }
    return fault;
}
