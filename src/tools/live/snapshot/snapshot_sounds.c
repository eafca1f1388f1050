// The sounds of a snapshot, both ways. A key that the first snapshots lacked is optional, and is
// written only where it differs from what its absence means.
#include "tools/live/snapshot/snapshot_reader.h"
#include "tools/live/snapshot/snapshot_writer.h"

#include "runtime/world/sound/voices.h"

#include <string.h>

#pragma GCC diagnostic ignored "-Woverride-init"

static const LtField *const voice_fields[] = {
    LT_FIELD(Voice, is_paused),
    LT_FIELD(Voice, loop_start),
    LT_FIELD(Voice, loop_end),
    LT_FIELD(Voice, owed),
    LT_FIELD(Voice, node.index, .name = "node"),
    LT_FIELD(Voice, node.generation, .name = "generation"),
    LT_FIELD(Voice, place),
    LT_FIELD(Voice, range),
    LT_FIELD(Voice, place_volume, .min = 0, .max = 1),
    LT_FIELD(Voice, place_pan, .min = -1, .max = 1),
    NULL};

static const LtField *const group_fields[] = {
    LT_FIELD(SoundGroup, volume),         LT_FIELD(SoundGroup, user_volume),
    LT_FIELD(SoundGroup, low_pass),       LT_FIELD(SoundGroup, reverb),
    LT_FIELD(SoundGroup, reverb_seconds), NULL};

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
    write_fields(writer, voice_fields, voice, &(Voice){0});
    json_close(writer->out, "}");
}

static void write_made_sounds(Writer *writer) {
    write_list(writer, "made_sounds");
    VEC_EACH (world->made_sounds, made) {
        g_autofree char *samples = g_base64_encode((const guchar *)made->samples.items,
                                                   made->samples.count * sizeof(int16_t));
        write_item(writer);
        write_text(writer, "name", made->name);
        json_put_int(writer->out, "channels", made->channels);
        json_put_int(writer->out, "rate", made->rate);
        write_text(writer, "samples", samples);
        json_close(writer->out, "}");
    }
    json_close(writer->out, "]");
}

void write_sounds(Writer *writer) {
    write_list(writer, "sounds");
    VEC_EACH (world->voices, voice) {
        write_voice(writer, voice);
    }
    json_close(writer->out, "]");
    if (world->made_sounds.count) {
        write_made_sounds(writer);
    }
    if (world->sound_groups.count) {
        write_list(writer, "volumes");
        VEC_EACH (world->sound_groups, each) {
            write_item(writer);
            write_text(writer, "group", each->name);
            SoundGroup usual = sound_group_named(NULL);
            write_fields(writer, group_fields, each, &usual);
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
                   .path = json_get_optional(json, item, "path"),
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
    read_fields(json, item, voice_fields, &voice);
    voice.is_music &= voice.path != NULL;
    return voice_complete(voice);
}

static void read_made_sound(JsonReader *json, const Syntax *item) {
    gsize size = 0;
    g_autofree guchar *samples =
        g_base64_decode(json_text(json, json_get(json, item, "samples")), &size);
    int channels = (int)json_get_whole(json, item, "channels", 2);
    MadeSound *made = made_sound_add(json_get_text(json, item, "name"),
                                     (uint32_t)(size / sizeof(int16_t) / MAX(channels, 1)),
                                     channels, (int)json_get_whole(json, item, "rate", INT32_MAX));
    if (made) {
        memcpy(made->samples.items, samples, made->samples.count * sizeof(int16_t));
        made_sound_seal(made);
    } else {
        json_refuse(json, item, "that is no sound");
    }
}

void read_sounds(Reader *reader, const Syntax *top) {
    JsonReader *json = &reader->json;
    JSON_EACH (json, json_get(json, top, "sounds"), item) {
        vec_push(world->voices, read_voice(json, item));
    }
    if (json_find(top, "made_sounds")) {
        JSON_EACH (json, json_find(top, "made_sounds"), item) {
            read_made_sound(json, item);
        }
    }
    if (json_find(top, "volumes")) {
        JSON_EACH (json, json_find(top, "volumes"), item) {
            SoundGroup group = sound_group_named(json_get_text(json, item, "group"));
            read_fields(json, item, group_fields, &group);
            lt_volume_set(group.name, group.volume);
            lt_user_volume_set(group.name, group.user_volume);
            lt_low_pass_set(group.name, group.low_pass);
            lt_reverb_set(group.name, group.reverb, group.reverb_seconds);
        }
    }
}
