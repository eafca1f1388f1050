#include "runtime/game/player_options.h"

#include "runtime/base/host.h"
#include "runtime/base/log.h"
#include "runtime/game/save_store.h"
#include "runtime/game/save_text.h"
#include "runtime/world/input/bindings.h"

#include <stdlib.h>
#include <string.h>

static const char volume_key[] = "volume.", binding_key[] = "input"; // As in "input2.jump".

static Value text_value(const char *text) {
    return (Value){VALUE_TEXT, (uint32_t)strlen(text), .text = text};
}

static void add_entry(SaveWriter *out, const char *name, Value value) {
    static const LtField number = {.type_ = LT_VALUE_FLOAT, .size_ = sizeof(float)};
    save_begin_entry(out, name, false);
    save_add_value(out, &number, &value, true);
    save_end_entry(out, false);
}

static void add_bindings(SaveWriter *out) {
    VEC_EACH (world->bindings, each) {
        save_begin_entry(out, lt_format("%s%d.%s", binding_key, each->share, each->action), true);
        for (int i = 0; i < each->controls.count; i++) {
            Value name = text_value(control_name(each->controls.items[i]));
            save_add_value(out, NULL, &name, i == 0);
        }
        save_end_entry(out, true);
    }
}

bool lt_options_save(void) {
    if (!world_may_change("lt_options_save") || !host->save) {
        return false;
    }
    SCOPED_VEC SaveWriter out = {0};
    save_begin(&out);
    add_entry(&out, "full_screen", (Value){VALUE_BOOL, .boolean = lt_window_full_screen()});
    add_entry(&out, "vsync", (Value){VALUE_BOOL, .boolean = lt_window_vsync()});
    add_entry(&out, "width", (Value){VALUE_NUMBER, .number = world->window.size.x});
    add_entry(&out, "height", (Value){VALUE_NUMBER, .number = world->window.size.y});
    if (world->language) {
        add_entry(&out, "language", text_value(world->language));
    }
    VEC_EACH (world->sound_groups, group) {
        if (group->user_volume != 1) {
            add_entry(&out, lt_format("%s%s", volume_key, group->name),
                      (Value){VALUE_NUMBER, .number = group->user_volume});
        }
    }
    add_bindings(&out);
    int error = host->save((SaveRequest){SAVE_WRITE, OPTIONS_SLOT, .text = save_end(&out)}).error;
    if (error) {
        log_warn_once("cannot keep the options (%s); check the data folder", strerror(error));
    }
    return !error;
}

static float number_of(const Value *value) {
    return value->kind == VALUE_NUMBER     ? (float)value->number
           : value->kind == VALUE_UNSIGNED ? (float)value->integer
                                           : value->kind == VALUE_BOOL && value->boolean;
}

static void load_binding(const char *key, const Value *values, uint32_t count) {
    int share = *key - '0';
    Controls controls = {0};
    for (uint32_t i = 0; i < count && controls.count < MOST_BINDINGS; i++) {
        Control control = control_named(values[i].kind == VALUE_TEXT ? values[i].text : NULL);
        controls.items[controls.count] = (uint16_t)control;
        controls.count += control != CONTROL_NONE;
    }
    if (share >= 0 && share <= MOST_SHARES && key[1] == '.') {
        bindings_set(key + 2, share, controls);
    }
}

// What it does not know is passed over.
static void load_entry(const char *name, const Value *values, uint32_t count, LtVec2 *size) {
    count = values ? count : 0;
    float number = count ? number_of(values) : 0;
    if (text_starts_with(name, binding_key)) {
        load_binding(name + strlen(binding_key), values, count);
    } else if (text_starts_with(name, volume_key)) {
        lt_user_volume_set(name + strlen(volume_key), number);
    } else if (text_same_name(name, "full_screen")) {
        lt_window_set_full_screen(number != 0);
    } else if (text_same_name(name, "vsync")) {
        lt_window_set_vsync(number != 0);
    } else if (text_same_name(name, "width") || text_same_name(name, "height")) {
        *(text_same_name(name, "width") ? &size->x : &size->y) = number;
    } else if (text_same_name(name, "language") && count && values->kind == VALUE_TEXT) {
        world->language = text_intern(values->text);
    }
}

// Gives whether the file is there and cannot be used.
static bool is_damaged_after_loading(SaveCopy copy) {
    char *text = host->save((SaveRequest){SAVE_READ, OPTIONS_SLOT, .copy = copy}).text;
    Save save = {0};
    const char *fault = text ? save_parse(text, &save).fault : NULL;
    LtVec2 size = {0};
    for (uint32_t i = 0; !fault && i < save.entries.count; i++) {
        const SaveEntry *entry = &save.entries.items[i];
        load_entry(entry->name, vec_from(save.values, entry->first), entry->count, &size);
    }
    lt_window_set_size(size);
    if (fault) {
        log_warn_once("cannot load the options: %s", fault);
    }
    save_free(&save);
    free(text);
    return fault != NULL;
}

void player_options_load(void) {
    world->window.full_screen = settings->full_screen;
    if (host->save && is_damaged_after_loading(SAVE_CURRENT)) {
        is_damaged_after_loading(SAVE_PREVIOUS);
    }
}
