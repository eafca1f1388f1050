#include "tools/import/sound/sound_import.h"

#include <stdint.h>
#include <vorbis/vorbisenc.h>

GBytes *encode_wav(const Sound *sound) {
    uint32_t frame = 2 * (uint32_t)sound->channels, size = sound->frames * frame,
             rate = (uint32_t)sound->rate;
    const struct {
        char riff[4];
        uint32_t rest;
        char wave_and_format[8];
        uint32_t format_size;
        uint16_t encoding, channels;
        uint32_t rate, bytes_a_second;
        uint16_t frame, bits;
        char data[4];
        uint32_t size;
    } head = {{'R', 'I', 'F', 'F'},
              size + 36,
              {'W', 'A', 'V', 'E', 'f', 'm', 't', ' '},
              16,
              1,
              (uint16_t)sound->channels,
              rate,
              rate * frame,
              (uint16_t)frame,
              16,
              {'d', 'a', 't', 'a'},
              size};
    GByteArray *file = g_byte_array_append(g_byte_array_new(), (const guint8 *)&head, sizeof head);
    return g_byte_array_free_to_bytes(
        g_byte_array_append(file, (const guint8 *)sound->samples, size));
}

static void add_pages(GByteArray *file, ogg_stream_state *stream, bool flushes) {
    for (ogg_page page; (flushes ? ogg_stream_flush : ogg_stream_pageout)(stream, &page);) {
        g_byte_array_append(file, page.header, (guint)page.header_len);
        g_byte_array_append(file, page.body, (guint)page.body_len);
    }
}

// libsndfile would give the stream a random number, and two exports of a game other bytes.
GBytes *encode_vorbis(const Sound *sound) {
    enum { SERIAL = 1, BLOCK = 4096 };
    const float quality = 0.6f;
    vorbis_info info;
    vorbis_info_init(&info);
    if (vorbis_encode_init_vbr(&info, sound->channels, sound->rate, quality) != 0) {
        return NULL;
    }
    vorbis_dsp_state state;
    vorbis_block block;
    vorbis_comment comment;
    ogg_stream_state stream;
    ogg_packet packets[3];
    vorbis_analysis_init(&state, &info);
    vorbis_block_init(&state, &block);
    vorbis_comment_init(&comment);
    ogg_stream_init(&stream, SERIAL);
    vorbis_analysis_headerout(&state, &comment, &packets[0], &packets[1], &packets[2]);
    GByteArray *file = g_byte_array_new();
    for (int i = 0; i < 3; i++) {
        ogg_stream_packetin(&stream, &packets[i]);
    }
    add_pages(file, &stream, true);
    for (size_t at = 0, count = 1; count; at += count) { // Writing none ends it.
        count = MIN(BLOCK, sound->frames - at);
        float **channels = vorbis_analysis_buffer(&state, BLOCK);
        for (size_t i = 0; i < count * sound->channels; i++) {
            channels[i % sound->channels][i / sound->channels] =
                (float)sound->samples[at * sound->channels + i] / -INT16_MIN;
        }
        vorbis_analysis_wrote(&state, (int)count);
        while (vorbis_analysis_blockout(&state, &block) == 1 &&
               vorbis_analysis(&block, packets) == 0) {
            ogg_stream_packetin(&stream, packets);
        }
        add_pages(file, &stream, !count);
    }
    return g_byte_array_free_to_bytes(file);
}
