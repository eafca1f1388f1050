// A quick 64-bit hash, to tell whether something has changed. It is the same on every target.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline uint64_t fingerprint_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15;
    return (hash ^ hash >> 29) + 0x632be59bd9b4e019;
}

// The bytes must hold no padding and no pointer.
static inline uint64_t fingerprint(uint64_t hash, const void *bytes, size_t size) {
    const char *at = bytes;
    uint64_t word = 0;
    for (; size >= sizeof word; size -= sizeof word, at += sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = fingerprint_word(hash, word);
    }
    if (size) {
        word = 0;
        memcpy(&word, at, size);
        hash = fingerprint_word(hash, word);
    }
    return hash;
}

#define FINGERPRINT(hash, value) fingerprint(hash, &(value), sizeof(value))
