#include "tools/scene/open/subtrees.h"

typedef VEC(guint64) Addresses;

static guint64 mix(guint64 a, guint64 b) {
    a = (a ^ b) * 0x9e3779b97f4a7c15;
    return a ^ a >> 29;
}

// For a node and each below it, a digest of the names that lead there and of how many namesakes
// come first.
static Addresses addresses_under(const Sheet *sheet, uint32_t top) {
    g_autoptr(GHashTable) counts = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    Addresses addresses = {0};
    vec_push(addresses, 1);
    for (uint32_t node = top + 1; node < sheet_row(sheet, top)->end; node++) {
        guint64 named = mix(addresses.items[sheet_parent(sheet, node) - top],
                            g_str_hash(sheet_name(sheet, node)));
        guint count = GPOINTER_TO_UINT(g_hash_table_lookup(counts, &named)) + 1;
        g_hash_table_insert(counts, g_memdup2(&named, sizeof named), GUINT_TO_POINTER(count));
        vec_push(addresses, mix(named, count));
    }
    return addresses;
}

Cargo cargo_take(const Sheet *sheet, const Numbers *tops) {
    g_autoptr(Page) page = page_open(sheet_document(sheet)->syntax);
    Cargo cargo = {0};
    VEC_EACH (*tops, top) {
        Addresses addresses = addresses_under(sheet, *top);
        for (uint32_t i = 0; i < addresses.count; i++) {
            vec_push(cargo.riders, (Rider){cargo.clippings.count, *top + i, addresses.items[i]});
        }
        vec_push(cargo.clippings, clipping_take(page, sheet_node(sheet, *top)->source));
        vec_free(addresses);
    }
    return cargo;
}

void cargo_free(Cargo *cargo) {
    VEC_EACH (cargo->clippings, clipping) {
        clipping_free(*clipping);
    }
    vec_free(cargo->clippings);
    vec_free(cargo->riders);
}

static int compare_riders(const void *a, const void *b) {
    return COMPARE(((const Rider *)a)->number, ((const Rider *)b)->number);
}

uint32_t cargo_find(const Cargo *cargo, uint32_t number) {
    uint32_t at = vec_lower_bound(cargo->riders, &(Rider){.number = number}, compare_riders);
    return at < cargo->riders.count && cargo->riders.items[at].number == number ? at : NO_NODE;
}

Numbers cargo_locate(const Cargo *cargo, const Sheet *sheet, const Numbers *tops) {
    g_autoptr(GHashTable) found = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    for (uint32_t i = 0; i < tops->count; i++) {
        Addresses addresses = addresses_under(sheet, tops->items[i]);
        for (uint32_t at = 0; at < addresses.count; at++) {
            guint64 key = mix(addresses.items[at], i);
            g_hash_table_insert(found, g_memdup2(&key, sizeof key),
                                GUINT_TO_POINTER(tops->items[i] + at + 1));
        }
        vec_free(addresses);
    }
    Numbers numbers = {0};
    VEC_EACH (cargo->riders, rider) {
        guint64 key = mix(rider->address, rider->clipping);
        vec_push(numbers, GPOINTER_TO_UINT(g_hash_table_lookup(found, &key)) - 1);
    }
    return numbers;
}

bool cargo_put(const Cargo *cargo, Sheet *sheet, Insertion *spots, Arrival *arrival,
               Problems *problems) {
    g_autoptr(GPtrArray) converted = g_ptr_array_new_with_free_func((GDestroyNotify)clipping_free);
    Spelling spelling = sheet_document(sheet)->syntax->spelling;
    for (uint32_t i = 0; i < cargo->clippings.count; i++) {
        Clipping *clipping = cargo->clippings.items[i];
        if ((clipping->spelling == SPELLING_XML) != (spelling == SPELLING_XML)) {
            clipping = sheet_convert(sheet, clipping, spelling, problems);
            g_ptr_array_add(converted, clipping);
        }
        if (!clipping) {
            return false;
        }
        spots[i].clipping = clipping;
    }
    vec_resize(arrival->renumbered, sheet->rows.count);
    bool ok = document_insert(sheet->document, spots, cargo->clippings.count,
                              arrival->renumbered.items, problems);
    sheet_index(sheet);
    if (ok) {
        for (uint32_t i = 0; i < cargo->clippings.count; i++) {
            vec_push(arrival->tops, spots[i].added);
        }
        arrival->riders = cargo_locate(cargo, sheet, &arrival->tops);
        sheet_select(sheet, arrival->tops.items, arrival->tops.count);
        sheet_tell(sheet, SHEET_TREE | SHEET_SELECTION);
    }
    return ok;
}

// The numbers that nodes will have without these.
static Numbers numbers_without(const Sheet *sheet, const Numbers *leaving) {
    Numbers numbers = {0};
    uint32_t next = 0, kept = 0, gone_until = 0;
    for (uint32_t node = 0; node < sheet->rows.count; node++) {
        if (leaving && next < leaving->count && leaving->items[next] == node) {
            gone_until = sheet_row(sheet, leaving->items[next++])->end;
        }
        vec_push(numbers, node < gone_until ? NO_NODE : kept++);
    }
    return numbers;
}

bool cargo_put_instead(const Cargo *cargo, Sheet *sheet, const Numbers *leaving, uint32_t parent,
                       uint32_t before, Arrival *arrival, Problems *problems) {
    Numbers numbers = numbers_without(sheet, leaving);
    g_assert(parent < numbers.count && numbers.items);
    Insertion spot = {.parent = numbers.items[parent]};
    for (uint32_t child = parent + 1; child < MIN(before, sheet_row(sheet, parent)->end);
         child = sheet_row(sheet, child)->end) {
        spot.place += numbers.items[child] != NO_NODE;
    }
    g_autofree Insertion *spots = g_new0(Insertion, cargo->clippings.count + 1);
    for (uint32_t i = 0; i < cargo->clippings.count; i++) {
        spots[i] = spot;
    }
    bool ok = true;
    if (leaving) {
        ok = document_remove(sheet->document, leaving->items, leaving->count, true, problems);
        sheet_index(sheet);
    }
    ok = ok && cargo_put(cargo, sheet, spots, arrival, problems);
    VEC_EACH (numbers, number) {
        *number = ok && *number != NO_NODE ? arrival->renumbered.items[*number] : NO_NODE;
    }
    vec_free(arrival->renumbered);
    arrival->renumbered = numbers;
    return ok;
}

void arrival_free(Arrival *arrival) {
    vec_free(arrival->tops);
    vec_free(arrival->riders);
    vec_free(arrival->renumbered);
}
