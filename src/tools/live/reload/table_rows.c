#include "tools/live/reload/table_rows.h"

#include "tools/live/reflect/scalar.h"

#include <string.h>

enum { MOST_ROWS = 4096 }; // Matching takes time in the square of this. A longer table is data.

static const char *text_in(const CType *type, const char *at) {
    const char *text = type->kind == C_POINTER ? pointer_load(at) : at;
    return !text || (type->kind == C_ARRAY && !memchr(at, '\0', type->size)) ? "" : text;
}

// Other pointers than texts may be those of another process.
static bool agree(const Plan *plan, const char *old, const char *now) {
    if (ctype_is_text(plan->from) && ctype_is_text(plan->to)) {
        return strcmp(text_in(plan->from, old), text_in(plan->to, now)) == 0;
    }
    if (plan->same && !plan->has_pointers) {
        return memcmp(old, now, plan->from->size) == 0;
    }
    bool ok = plan->kind != PLAN_NUMBER || plan->from->kind == C_ENUM ||
              scalar_load(plan->from, old, NULL) == scalar_load(plan->to, now, NULL);
    for (size_t i = 0; ok && plan->item && i < MIN(plan->from->count, plan->to->count); i++) {
        ok = agree(plan->item, old + i * plan->item->from->size, now + i * plan->item->to->size);
    }
    VEC_EACH (plan->members, member) {
        ok = ok && (!member->to || member->from->bits || plan->kind != PLAN_STRUCT ||
                    agree(member->plan, old + member->from->offset, now + member->to->offset));
    }
    return ok;
}

typedef struct {
    const Plan *plan; // Of what rows are compared by.
    const char *old, *now;
    size_t old_stride, new_stride;
} Column;

static bool rows_agree(const Column *column, size_t old, size_t now) {
    return agree(column->plan, column->old + old * column->old_stride,
                 column->now + now * column->new_stride);
}

static bool has_unique_texts(const Column *column, size_t count) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++) {
        const char *text = text_in(column->plan->from, column->old + i * column->old_stride);
        if (*text && !g_hash_table_add(seen, (char *)text)) {
            return false;
        }
    }
    return g_hash_table_size(seen) > 0;
}

static Column key_column(Column whole, size_t count) {
    Column key = whole;
    VEC_EACH (whole.plan->members, member) {
        if (key.plan == whole.plan && member->to && ctype_is_text(member->from->type)) {
            key.plan = member->plan;
            key.old += member->from->offset;
            key.now += member->to->offset;
        }
    }
    bool is_text = ctype_is_text(key.plan->from) && ctype_is_text(key.plan->to);
    return is_text && has_unique_texts(&key, count) ? key : (Column){0};
}

int *table_rows_match(const Plan *array, const char *old, const char *now, bool is_const) {
    const Plan *item = array->item;
    size_t old_count = array->from->count, new_count = array->to->count;
    Column whole = {item, old, now, item->from->size, item->to->size};
    if ((item->kind != PLAN_STRUCT && item->kind != PLAN_POINTER) || !old_count || !new_count ||
        MAX(old_count, new_count) > MOST_ROWS) {
        return NULL;
    }
    Column column = key_column(whole, old_count);
    if (!column.plan && !is_const) {
        return NULL;
    }
    column = column.plan ? column : whole;
    g_autofree int *rows = g_new(int, old_count);
    g_autofree bool *is_taken = g_new0(bool, new_count);
    for (size_t i = 0, next = 0; i < old_count; i++) {
        rows[i] = -1;
        for (size_t tried = 0; tried < new_count && rows[i] < 0; tried++) {
            size_t j = (next + tried) % new_count;
            if (!is_taken[j] && rows_agree(&column, i, j)) {
                is_taken[j] = true;
                rows[i] = (int)j;
                next = j + 1;
            }
        }
    }
    // Rows that were edited are those left between the same neighbours, if they are as many.
    bool has_moved = false;
    for (size_t i = 0; i < old_count; i++) {
        size_t first = i && rows[i - 1] >= 0 ? (size_t)rows[i - 1] + 1 : 0, lost = 0, gained = 0;
        while (i + lost < old_count && rows[i + lost] < 0) {
            lost++;
        }
        while (first + gained < new_count && !is_taken[first + gained]) {
            gained++;
        }
        if (lost && lost == gained && (i == 0 || rows[i - 1] >= 0)) {
            rows[i] = (int)first;
            is_taken[first] = true;
        }
        has_moved |= rows[i] != (int)i;
    }
    return has_moved ? g_steal_pointer(&rows) : NULL;
}
