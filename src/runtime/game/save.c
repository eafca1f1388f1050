// Save games: between the marked variables and the values of a slot.
#include "runtime/base/host.h"
#include "runtime/base/log.h"
#include "runtime/game/player_options.h"
#include "runtime/game/save_store.h"
#include "runtime/game/save_text.h"
#include "runtime/world/world.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static bool is_number(const LtSaved *info) {
    return info->type_ >= LT_VALUE_BOOL && info->type_ <= LT_VALUE_FLOAT;
}

static bool is_grid(const LtSaved *info) {
    return info->capacity_ && !info->count_ && info->stride_ == info->size_;
}

static Value load_value(const LtSaved *info, const LtField *field, const char *from) {
    if (info->type_ == LT_VALUE_CHARS) { // All is kept up to the last byte that is not zero.
        uint32_t length = field->size_;
        while (length && !from[length - 1]) {
            length--;
        }
        return (Value){length == info->size_ && !is_grid(info) ? VALUE_BYTES : VALUE_TEXT, length,
                       .text = from};
    }
    const char *text = info->type_ == LT_VALUE_STRING ? *(const char *const *)from : NULL;
    Value value = info->type_ != LT_VALUE_STRING
                      ? field_load(field, from, 0)
                      : (Value){text ? VALUE_TEXT : VALUE_NONE, .text = text};
    value.count = value.kind == VALUE_TEXT ? (uint32_t)strlen(value.text) : 0;
    return value;
}

// A number that does not fit becomes the nearest that does.
static bool store_number(const LtSaved *info, void *to, long double number) {
    if (info->type_ == LT_VALUE_FLOAT && info->size_ == sizeof(float)) {
        *(float *)to = (float)number;
    } else if (info->type_ == LT_VALUE_FLOAT) {
        *(double *)to = (double)number;
    } else if (isnan(number)) {
        return false;
    } else if (info->type_ == LT_VALUE_BOOL) {
        *(bool *)to = number != 0;
    } else {
        bool is_signed = info->type_ == LT_VALUE_INT;
        long double limit = ldexpl(1, 8 * (int)info->size_ - is_signed);
        number = fmaxl(is_signed ? -limit : 0, fminl(roundl(number), limit - 1));
        integer_store(to, info->size_, is_signed ? (int64_t)number : (int64_t)(uint64_t)number);
    }
    return true;
}

static bool store_text(const LtSaved *info, void *to, const Value *value) {
    const char *text = value->text;
    if (info->type_ == LT_VALUE_STRING) {
        *(const char **)to = text ? text_intern(text) : NULL;
        return true;
    }
    text = text ? text : "";
    if (info->type_ == LT_VALUE_CHARS) {
        // Text that no longer fits is cut between characters, and keeps its NUL.
        bool is_bytes = value->kind == VALUE_BYTES;
        bool fits = value->count < info->size_ + (is_bytes || is_grid(info));
        bool is_text = !is_bytes && strlen(text) >= info->size_;
        memcpy(memset(to, 0, info->size_), text,
               fits      ? value->count
               : is_text ? text_fit(text, info->size_ - 1)
                         : info->size_);
        return true;
    }
    for (int i = 0; is_number(info) && i < LT_MAX_CHOICES; i++) {
        if (info->choices[i] && text_same_name(info->choices[i], text)) {
            return store_number(info, to, i);
        }
    }
    return false;
}

// False for a value that the variable cannot hold.
static bool store_value(const LtSaved *info, void *to, const Value *value) {
    switch (value->kind) {
    case VALUE_BOOL:
        return is_number(info) && store_number(info, to, value->boolean);
    case VALUE_INTEGER:
        return is_number(info) && store_number(info, to, value->integer);
    case VALUE_UNSIGNED:
        return is_number(info) && store_number(info, to, (uint64_t)value->integer);
    case VALUE_NUMBER:
        return is_number(info) && store_number(info, to, value->number);
    case VALUE_COLOR:
        return info->type_ == LT_VALUE_COLOR && memcpy(to, &value->color, sizeof(LtColor));
    case VALUE_VECTOR: {
        size_t size = value->count * sizeof(float);
        return (info->type_ == LT_VALUE_VEC2 || info->type_ == LT_VALUE_VEC3) &&
               memcpy(to, value->parts, size < info->size_ ? size : info->size_);
    }
    default:
        return store_text(info, to, value);
    }
}

static const SaveEntry *entry_named(const Save *save, const char *name) {
    return vec_find(save->entries, entry, name && strcmp(entry->name, name) == 0);
}

static void store_variable(const LtSaved *info, const Save *save, const char *slot) {
    const SaveEntry *entry = entry_named(save, info->name);
    entry = entry ? entry : entry_named(save, info->was);
    if (!entry) {
        return;
    }
    size_t count = entry->count < saved_room(info) ? entry->count : saved_room(info);
    for (size_t i = 0; i < count; i++) {
        if (!store_value(info, saved_at(info, i), &save->values.items[entry->first + i])) {
            log_warn_once("'%s' cannot hold what the save '%s' has for it, so it starts afresh",
                          info->name, slot);
        }
    }
    if (info->count_) {
        *info->count_ = (int)count;
    }
}

// Whether some variable's `.slot` names it.
static bool is_reserved(const char *slot) {
    return vec_find(types_current()->saved, variable,
                    slot && variable->info->slot && strcmp(variable->info->slot, slot) == 0) !=
           NULL;
}

// NULL stands for any slot that is not reserved.
static bool belongs(const LtSaved *info, const char *slot) {
    return info->slot ? slot && strcmp(info->slot, slot) == 0 : !is_reserved(slot);
}

static void reset_variables(const char *slot) {
    VEC_EACH (types_current()->saved, variable) {
        if (belongs(variable->info, slot)) {
            saved_reset(variable);
        }
    }
}

static SaveAnswer ask_about(SaveCopy copy, SaveVerb verb, const char *slot, const char *text) {
    static const char *const deeds[] = {"look for", "load", "list", "write", "delete"};
    if (verb != SAVE_LIST && !save_is_valid_name(slot)) {
        log_warn_once("cannot %s that save: a slot's name is 1 to %d bytes, with no control "
                      "character",
                      deeds[verb], SAVE_LONGEST_NAME);
        return (SaveAnswer){.error = EINVAL};
    }
    SaveAnswer answer = host->save ? host->save((SaveRequest){verb, slot, text, copy})
                                   : (SaveAnswer){.error = ENOTSUP};
    if (answer.error && (answer.error != ENOENT || verb == SAVE_WRITE)) {
        log_warn_once("cannot %s the save '%s' (%s); check the data folder", deeds[verb], slot,
                      strerror(answer.error));
    }
    return answer;
}

static SaveAnswer ask(SaveVerb verb, const char *slot, const char *text) {
    return ask_about(SAVE_CURRENT, verb, slot, text);
}

bool lt_save_write(const char *slot) {
    if (!world_may_change("lt_save_write")) {
        return false;
    }
    SCOPED_VEC SaveWriter out = {0};
    save_begin(&out);
    VEC_EACH (types_current()->saved, variable) {
        const LtSaved *info = variable->info;
        if (belongs(info, slot)) {
            save_begin_entry(&out, info->name, info->capacity_);
            LtField field = {.type_ = info->type_, .size_ = (uint32_t)info->size_};
            memcpy(field.choices, info->choices, sizeof field.choices);
            for (size_t i = 0; i < saved_count(info); i++) {
                Value value = load_value(info, &field, saved_at(info, i));
                save_add_value(&out, &field, &value, i == 0);
            }
            save_end_entry(&out, info->capacity_);
        }
    }
    return !ask(SAVE_WRITE, slot, save_end(&out)).error;
}

static LtSaveStatus read_slot(const char *slot, SaveCopy copy, bool loads) {
    SaveAnswer answer = ask_about(copy, SAVE_READ, slot, NULL);
    Save save = {0};
    SaveVerdict verdict =
        answer.error
            ? (SaveVerdict){answer.error == ENOENT ? LT_SAVE_MISSING : LT_SAVE_UNREADABLE, NULL}
            : save_parse(answer.text, &save);
    if (loads && verdict.fault) {
        log_warn_once("cannot load the save '%s': %s", slot, verdict.fault);
    } else if (loads && verdict.status == LT_SAVE_OK) {
        reset_variables(slot); // All of them first, as the members of a list share its count.
        VEC_EACH (types_current()->saved, variable) {
            if (belongs(variable->info, slot)) {
                store_variable(variable->info, &save, slot);
            }
        }
    }
    save_free(&save);
    free(answer.text);
    return verdict.status;
}

bool lt_save_load(const char *slot) {
    return world_may_change("lt_save_load") && read_slot(slot, SAVE_CURRENT, true) == LT_SAVE_OK;
}

bool lt_save_load_previous(const char *slot) {
    return world_may_change("lt_save_load_previous") &&
           read_slot(slot, SAVE_PREVIOUS, true) == LT_SAVE_OK;
}

LtSaveStatus lt_save_status(const char *slot) {
    return read_slot(slot, SAVE_CURRENT, false);
}

bool lt_save_delete(const char *slot) {
    return world_may_change("lt_save_delete") && !ask(SAVE_DELETE, slot, NULL).error;
}

bool lt_save_exists(const char *slot) {
    return !ask(SAVE_FIND, slot, NULL).error;
}

const char *lt_save_slot(int index) {
    char *names = ask(SAVE_LIST, "", NULL).text;
    const char *found = NULL;
    for (char *rest = names; rest && *rest && !found && index >= 0;) {
        const char *name = text_cut_line(&rest);
        found = !is_reserved(name) && strcmp(name, OPTIONS_SLOT) != 0 && index-- == 0
                    ? text_intern(name)
                    : NULL;
    }
    free(names);
    return found;
}

void lt_save_reset(void) {
    if (world_may_change("lt_save_reset")) {
        reset_variables(NULL);
    }
}
