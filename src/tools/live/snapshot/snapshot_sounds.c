// The sounds of a snapshot, both ways. A key that the first snapshots lacked is optional, and is
// written only where it differs from what its absence means.
#include "tools/live/snapshot/snapshot_reader.h"
#include "tools/live/snapshot/snapshot_writer.h"

#include "runtime/world/voices.h"

static void write_unless(Writer *writer, const char *key, float number, float usual) {
    if (number != usual) {
        json_put_float(writer->out, key, number);
    }
}

static void write_voice(Writer *writer, const Voice *voice) {
    const char *usual_group = voice_complete((Voice){.is_music = voice->is_music}).group;
    write_item(writer);
    json_put_uint(writer->out, "played", voice->played);
    json_put_uint(writer->out, "length", voice->length);
    json_put_float(writer->out, "volume", voice->volume);
    json_put_uint(writer->out, "id", voice->id);
    write_text(writer, "path", voice->path);
    write_flag(writer, "loops", voice->loops);
    write_flag(writer, "is_music", voice->is_music);
    write_text(writer, "group", voice->group != usual_group ? voice->group : NULL);
    write_unless(writer, "pitch", voice->pitch, 1);
    write_unless(writer, "pan", voice->pan, 0);
    if (voice->progress != voice->played) {
        json_put_double(writer->out, "progress", voice->progress);
    }
    if (voice->fade.steps) {
        json_put_uint(writer->out, "fade_steps", voice->fade.steps);
        write_unless(writer, "fade_volume", voice->fade.volume, 0);
        write_flag(writer, "fade_stops", voice->fade.stops);
    }
    json_close(writer->out, "}");
}

void write_sounds(Writer *writer) {
    write_list(writer, "sounds");
    VEC_EACH (world->voices, voice) {
        write_voice(writer, voice);
    }
    json_close(writer->out, "]");
    if (world->volumes.count) {
        write_list(writer, "volumes");
        VEC_EACH (world->volumes, each) {
            write_item(writer);
            write_text(writer, "group", each->group);
            write_unless(writer, "volume", each->volume, 1);
            json_close(writer->out, "}");
        }
        json_close(writer->out, "]");
    }
}

static double number_or(JsonReader *json, const Syntax *table, const char *key, double usual) {
    const Syntax *value = json_find(table, key);
    return value ? json_number(json, value) : usual;
}

static Voice read_voice(JsonReader *json, const Syntax *item) {
    Voice voice = {.id = json_get_whole(json, item, "id", world->last_id),
                   .path = json_get_text(json, item, "path"),
                   .group = json_get_optional(json, item, "group"),
                   .volume = (float)json_number(json, json_get(json, item, "volume")),
                   .pitch = (float)number_or(json, item, "pitch", 1),
                   .pan = (float)number_or(json, item, "pan", 0),
                   .loops = json_get_flag(json, item, "loops"),
                   .is_music = json_get_flag(json, item, "is_music"),
                   .played = (uint32_t)json_get_whole(json, item, "played", UINT32_MAX),
                   .length = (uint32_t)json_get_whole(json, item, "length", UINT32_MAX)};
    voice.progress = number_or(json, item, "progress", voice.played);
    if (json_find(item, "fade_steps")) {
        voice.fade = (Fade){(float)number_or(json, item, "fade_volume", 0),
                            (uint32_t)json_get_whole(json, item, "fade_steps", UINT32_MAX),
                            json_get_flag(json, item, "fade_stops")};
    }
    return voice_complete(voice);
}

void read_sounds(Reader *reader, const Syntax *top) {
    JsonReader *json = &reader->json;
    JSON_EACH (json, json_get(json, top, "sounds"), item) {
        vec_push(world->voices, read_voice(json, item));
    }
    if (json_find(top, "volumes")) {
        JSON_EACH (json, json_find(top, "volumes"), item) {
            lt_volume_set(json_get_text(json, item, "group"),
                          (float)number_or(json, item, "volume", 1));
        }
    }
}
