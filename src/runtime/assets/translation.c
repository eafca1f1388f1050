#include "runtime/assets/translation.h"

#include "runtime/base/log.h"

#include <stdlib.h>
#include <string.h>

static int compare_messages(const void *left, const void *right) {
    const Message *a = left, *b = right;
    return strcmp(a->original, b->original)
               ?: strcmp(a->context ? a->context : "", b->context ? b->context : "");
}

void translation_sort(Translation *translation) {
    vec_sort(translation->messages, compare_messages);
}

void translation_carry(Stream *stream, Translation *translation) {
    stream_text(stream, &translation->name);
    stream_text(stream, &translation->plural_rule);
    STREAM_EACH (stream, translation->messages, message) {
        stream_text(stream, &message->context);
        stream_text(stream, &message->original);
        stream_expect(stream, message->original != NULL);
        for (int i = 0; i < MOST_PLURAL_FORMS && (!i || message->forms[i - 1]); i++) {
            stream_text(stream, &message->forms[i]);
        }
    }
}

Translation *translation_read(const uint8_t *bytes, size_t size) {
    Translation *translation = or_die(calloc(1, sizeof *translation));
    Stream stream = stream_reading(bytes, size);
    translation_carry(&stream, translation);
    if (stream.has_failed) {
        translation_free(translation);
        return NULL;
    }
    return translation;
}

void translation_free(Translation *translation) {
    vec_free(translation->messages);
    free(translation);
}

const Message *translation_find(const Translation *translation, const char *context,
                                const char *original) {
    const Message wanted = {context, .original = original};
    uint32_t at = vec_lower_bound(translation->messages, &wanted, compare_messages);
    return at < translation->messages.count &&
                   compare_messages(&translation->messages.items[at], &wanted) == 0
               ? &translation->messages.items[at]
               : NULL;
}
