#include "runtime/types/saved.h"

#include "runtime/base/log.h"
#include "runtime/base/text.h"

#include <stdlib.h>
#include <string.h>

size_t saved_room(const LtSaved *info) {
    return info->capacity_ ? info->capacity_ : 1;
}

size_t saved_count(const LtSaved *info) {
    size_t count = !info->count_ ? SIZE_MAX : *info->count_ > 0 ? (size_t)*info->count_ : 0;
    return count < saved_room(info) ? count : saved_room(info);
}

void *saved_at(const LtSaved *info, size_t index) {
    return (char *)info->first_ + index * info->stride_;
}

static int compare_names(const void *a, const void *b) {
    return strcmp(((const SavedVariable *)a)->info->name, ((const SavedVariable *)b)->info->name);
}

void saved_add(SavedVariables *all, const LtTypeDeclaration *declaration, Problems *problems) {
    const LtSaved *info = declaration->options;
    Place place = {text_intern(declaration->file), declaration->line, 1};
    VEC_EACH (*all, rival) {
        if (strcmp(rival->info->name, info->name) == 0) {
            problems_error(problems, place,
                           "two variables are saved as '%s'; give this one or the one at %s:%d "
                           "another .name",
                           info->name, rival->place.file, rival->place.line);
        }
    }
    if (info->choices[LT_MAX_CHOICES]) {
        problems_error(problems, place, "'%s' has more than %d .choices; save it as a number",
                       info->name, LT_MAX_CHOICES);
    }
    char *initial = or_die(malloc(saved_room(info) * info->size_));
    for (size_t i = 0; i < saved_room(info); i++) {
        memcpy(initial + i * info->size_, saved_at(info, i), info->size_);
    }
    vec_push(*all, (SavedVariable){info, place, initial, info->count_ ? *info->count_ : 0});
    vec_sort(*all, compare_names);
}

void saved_free(SavedVariables *all) {
    VEC_EACH (*all, variable) {
        free(variable->initial);
    }
    vec_free(*all);
}

void saved_reset(const SavedVariable *variable) {
    const LtSaved *info = variable->info;
    for (size_t i = 0; i < saved_room(info); i++) {
        memcpy(saved_at(info, i), variable->initial + i * info->size_, info->size_);
    }
    if (info->count_) {
        *info->count_ = variable->initial_count;
    }
}
