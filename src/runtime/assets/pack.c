#include "runtime/assets/pack.h"

#include <string.h>

typedef struct {
    char magic[8];
    uint64_t version, size, checksum;
} Head;

static int compare_entries(const void *left, const void *right) {
    const PackEntry *a = left, *b = right;
    return a->kind != b->kind ? COMPARE(a->kind, b->kind) : strcmp(a->name, b->name);
}

void pack_sort(Pack *pack) {
    vec_sort(*pack, compare_entries);
}

const PackEntry *pack_find(const Pack *pack, PackedKind kind, const char *name) {
    PackEntry key = {kind, name, NULL, 0};
    uint32_t at = vec_lower_bound(*pack, &key, compare_entries);
    return at < pack->count && !compare_entries(&pack->items[at], &key) ? &pack->items[at] : NULL;
}

// Each word's turn can be undone, so no change to one word goes unseen. It is quick enough to check
// all of a large pack at each start, and a game needs no zlib for it.
static Head head_for(const uint8_t *bytes, size_t size) {
    Head head = {{'L', 'A', 'T', 'H', 'E', 'P', 'A', 'K'}, PACK_VERSION, size, 0};
    for (size_t at = sizeof head; at < size; at += sizeof(uint64_t)) {
        uint64_t word = 0;
        size - at < sizeof word ? memcpy(&word, bytes + at, size - at)
                                : memcpy(&word, bytes + at, sizeof word);
        head.checksum = (head.checksum ^ word) * 0x9e3779b97f4a7c15;
        head.checksum ^= head.checksum >> 32;
    }
    return head;
}

void pack_seal(uint8_t *bytes, size_t size) {
    Head head = head_for(bytes, size);
    memcpy(bytes, &head, size < sizeof head ? size : sizeof head);
}

static void carry_entries(Stream *stream, Pack *pack) {
    STREAM_EACH (stream, *pack, entry) {
        STREAM_NUMBER(stream, entry->kind, PACKED_KINDS - 1);
        stream_text(stream, &entry->name);
        stream_span(stream, &entry->bytes, &entry->size);
        stream_number(stream, 0, 0);
        bool is_in_order =
            entry->name && (entry == pack->items || compare_entries(entry - 1, entry) < 0);
        if (!stream_expect(stream, is_in_order) || !is_in_order) {
            break;
        }
    }
}

uint8_t *pack_write(Pack *pack, size_t *size) {
    Stream stream = {0};
    stream_bytes(&stream, &(Head){0}, sizeof(Head));
    carry_entries(&stream, pack);
    *size = stream.written.count;
    pack_seal(stream.written.items, *size);
    return stream.written.items;
}

const char *pack_read(const uint8_t *bytes, size_t size, Pack *pack) {
    Stream stream = stream_reading(bytes, size);
    Head head, sound = head_for(bytes, size);
    STREAM_PLAIN(&stream, head);
    bool is_pack = memcmp(head.magic, sound.magic, sizeof head.magic) == 0;
    if (is_pack && head.checksum == sound.checksum && head.version != PACK_VERSION) {
        return "is from another version of the game";
    }
    if (size < sizeof head || (is_pack && size < head.size)) {
        return "is damaged: it is cut short";
    }
    if (stream_expect(&stream, memcmp(&head, &sound, sizeof head) == 0)) {
        carry_entries(&stream, pack);
    }
    if (stream.has_failed) {
        vec_free(*pack);
    }
    return stream.has_failed ? "is damaged" : NULL;
}
