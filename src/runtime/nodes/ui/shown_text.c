// A node's text as the player reads it.
#include "runtime/base/text.h"
#include "runtime/base/text_buffer.h"
#include "runtime/nodes/ui/widget.h"
#include "runtime/world/settings.h"

#include <string.h>

const char *shown_text(const char *chars, size_t size, bool untranslated, bool markup) {
    static const char tag[] = "[input=";
    static TextBuffer own, filled;
    const char *end = memchr(chars, 0, size);
    if (!end) {
        own.count = 0;
        text_add_bytes(&own, chars, size);
    }
    const char *text = end ? chars : own.items;
    text = untranslated || !*text ? text : lt_translate(text);
    if (!markup || !strstr(text, tag)) {
        return text;
    }
    for (filled.count = 0; *text;) {
        const char *close = text_starts_with(text, tag) ? strchr(text, ']') : NULL;
        size_t length =
            close ? (size_t)(close - text) + 1 : 1U + (text[0] == '[' && text[1] == '[');
        const char *hint =
            close ? lt_input_hint(lt_format("%.*s", (int)(length - sizeof tag), text + strlen(tag)))
                  : NULL;
        hint ? text_add(&filled, "%s", strcmp(hint, "[") == 0 ? "[[" : hint)
             : text_add_bytes(&filled, text, length);
        text += length;
    }
    return filled.items;
}

void action_validate(const LtNode *node, const char *field, const char *action) {
    if (!action || settings_action(settings, action)) {
        return;
    }
    Nearest nearest = {.wanted = action};
    VEC_EACH (settings->actions, each) {
        nearest_offer(&nearest, each->name);
    }
    lt_validate_warning(node, field, "there is no input action '%s'; %s", action,
                        strchr(action, ',')
                            ? "put ';' between the items of a list"
                            : nearest_hint(&nearest, "add it under [input] in lathe.toml"));
}

void markup_validate(const LtNode *node, const char *text) {
    while ((text = strstr(text, "[input="))) {
        text += strlen("[input=");
        action_validate(node, "text", lt_format("%.*s", (int)strcspn(text, "]"), text));
    }
}
