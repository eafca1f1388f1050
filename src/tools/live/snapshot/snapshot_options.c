// The players, the bindings, the window and the like, both ways. What is as a game starts is left
// out.
#include "tools/live/snapshot/snapshot_reader.h"
#include "tools/live/snapshot/snapshot_writer.h"

#include "runtime/world/input/bindings.h"
#include "tools/scene/convert.h"

#include <string.h>

#pragma GCC diagnostic ignored "-Woverride-init"

#define SOURCE_OF(player)                                                                          \
    LT_FIELD(World, players.sources[player], .name = "source" #player, .max = SOURCE_ELSEWHERE)

static const LtField *const world_fields[] = {
    LT_FIELD(World, players.are_chosen),
    LT_FIELD(World, players.most_to_join, .min = 0, .max = LT_MAX_PLAYERS),
    LT_FIELD(World, players.joining_action),
    SOURCE_OF(0),
    SOURCE_OF(1),
    SOURCE_OF(2),
    SOURCE_OF(3),
    SOURCE_OF(4),
    SOURCE_OF(5),
    SOURCE_OF(6),
    SOURCE_OF(7),
    LT_FIELD(World, editing.index),
    LT_FIELD(World, editing.generation),
    LT_FIELD(World, window.full_screen),
    LT_FIELD(World, window.no_vsync),
    LT_FIELD(World, window.size, .min = 0, .max = LARGEST_SCREEN),
    LT_FIELD(World, window.title),
    LT_FIELD(World, window.icon),
    LT_FIELD(World, window.cursor),
    LT_FIELD(World, window.hotspot, .min = 0, .max = LARGEST_SCREEN),
    LT_FIELD(World, window.pointer, .max = LT_POINTER_CAPTURED),
    LT_FIELD(World, language),
    LT_FIELD(World, time_scale, .min = 0.04, .max = 4),
    LT_FIELD(World, hit_stop, .min = 0, .max = 1),
    LT_FIELD(World, fade.scene),
    LT_FIELD(World, fade.steps),
    LT_FIELD(World, fade.done),
    LT_FIELD(World, fade.color),
    NULL};

void write_fields(Writer *writer, const LtField *const *fields, const void *object,
                  const void *usual) {
    for (; *fields; fields++) {
        size_t at = (*fields)->offset_;
        if (memcmp((const char *)object + at, (const char *)usual + at, (*fields)->size_) != 0) {
            json_put_field(writer->out, (*fields)->name, *fields, object);
        }
    }
}

void read_fields(JsonReader *json, const Syntax *table, const LtField *const *fields,
                 void *object) {
    for (; *fields; fields++) {
        const Syntax *written = json_find(table, (*fields)->name);
        SCOPED_VALUE value = {0};
        if (written && convert_value(written, *fields, written->key, &value, &json->problems)) {
            field_store(*fields, object, &value, NULL);
        }
    }
}

void write_options(Writer *writer) {
    static const World usual = {.time_scale = 1};
    write_fields(writer, world_fields, world, &usual);
    if (!world->bindings.count) {
        return;
    }
    write_list(writer, "bindings");
    VEC_EACH (world->bindings, each) {
        write_item(writer);
        write_text(writer, "action", each->action);
        json_put_int(writer->out, "share", each->share);
        json_open(writer->out, "controls", '[');
        for (int i = 0; i < each->controls.count; i++) {
            json_put_text(writer->out, NULL, control_name(each->controls.items[i]));
        }
        json_close(writer->out, "]}");
    }
    json_close(writer->out, "]");
}

void read_options(JsonReader *json, const Syntax *top) {
    read_fields(json, top, world_fields, world);
    if (!json_find(top, "bindings")) {
        return;
    }
    JSON_EACH (json, json_find(top, "bindings"), item) {
        Controls controls = {0};
        JSON_EACH (json, json_get(json, item, "controls"), name) {
            Control control = control_named(json_text(json, name));
            if (control && controls.count < MOST_BINDINGS) {
                controls.items[controls.count++] = (uint16_t)control;
            }
        }
        bindings_set(json_get_text(json, item, "action"),
                     (int)json_get_whole(json, item, "share", MOST_SHARES), controls);
    }
}
