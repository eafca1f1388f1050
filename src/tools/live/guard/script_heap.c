#include "tools/live/guard/script_heap.h"

#include "runtime/base/heap.h"
#include "runtime/base/log.h"
#include "tools/live/guard/allocation_sites.h"
#include "tools/live/guard/guard.h"

#include <string.h>
#include <sys/mman.h>

enum {
    FRONT = HEAP_ALIGNMENT, // The guard before a block. It starts with the block's number.
    LEAST_GUARD = 32,       // Behind it. A longer one catches a write to a field of the next item.
    MOST_GUARD = 256,
    GUARD_BYTE =
        0xa5,        // As a float it is tiny, so adding to it shows. As a pointer it is no address.
    QUARANTINE = 64, // Freed blocks that are not used again yet.
    MOST_SUMMED = 512, // Bytes of each of those that are checked.
    LARGE = 64 << 10,
    CLASS_COUNT = 128 + 4 * 30,
};

typedef enum { STATE_FREE, STATE_USED, STATE_RESERVED, STATE_QUARANTINED } State;

typedef struct {
    char *start;
    size_t size, capacity; // The guard behind it is within the capacity.
    uint32_t site;
    uint32_t
        link; // The next free block of its class, or else a sum of its bytes when it was freed.
    State state;
} Block;

// Blocks are numbered from 1, in the order of their addresses.
typedef struct {
    size_t top, used;
    uint32_t count;
    uint32_t free_lists[CLASS_COUNT];
    uint32_t quarantine[QUARANTINE], next_in_quarantine;
    Block blocks[];
} Table;

static Region memory = {REGION_SCRIPT_HEAP, (size_t)512 << 30, PROT_READ | PROT_WRITE, 0};
static Region records = {REGION_BLOCK_TABLE, (size_t)8 << 30, PROT_READ | PROT_WRITE, 0};
static Table *const table = (Table *)REGION_BLOCK_TABLE;
static volatile bool is_busy; // Guards are being moved.
static bool is_closed, was_wanted;

static size_t guard_for(size_t size) {
    return CLAMP(size / 2, LEAST_GUARD, MOST_GUARD);
}

static size_t guard_of(const Block *block) {
    return block->state == STATE_USED ? MIN(guard_for(block->size), block->capacity - block->size)
                                      : 0;
}

static uint32_t number_of(const Block *block) {
    return (uint32_t)(block - table->blocks);
}

static void write_guards(const Block *block) {
    uint32_t number = number_of(block);
    memset(block->start - FRONT, GUARD_BYTE, FRONT);
    memcpy(block->start - FRONT, &number, sizeof number);
    memset(block->start + block->size, GUARD_BYTE, guard_of(block));
}

static uint32_t sum_of(const Block *block) {
    uint64_t sum = 0, word = 0;
    for (size_t at = 0; at < MIN(block->size, MOST_SUMMED); at += sizeof word) {
        memcpy(&word, block->start + at, sizeof word);
        sum = (sum ^ sum >> 29 ^ word) * 0x9e3779b97f4a7c15;
    }
    return (uint32_t)(sum >> 32);
}

// The first byte that is not a guard's, or NULL.
static char *first_written(char *start, size_t size) {
    static const char guard[MOST_GUARD] = {[0 ... MOST_GUARD - 1] = (char)GUARD_BYTE};
    if (memcmp(start, guard, size) == 0) {
        return NULL;
    }
    while (*start == (char)GUARD_BYTE) {
        start++;
    }
    return start;
}

static ScriptBlock describe(const Block *block) {
    return (ScriptBlock){block->start, block->size,
                         block->state == STATE_RESERVED ? block->capacity : 0, block->site};
}

static HeapDamage damage_of(const Block *block) {
    char *at = NULL;
    if (block->state == STATE_QUARANTINED && sum_of(block) != block->link) {
        return (HeapDamage){DAMAGE_FREED,
                            describe(block),
                            {block->start, MIN(block->size, MOST_SUMMED)},
                            number_of(block)};
    }
    if (block->state == STATE_USED &&
        ((at = first_written(block->start + block->size, guard_of(block))) ||
         (at = first_written(block->start - FRONT + sizeof(uint32_t), FRONT - sizeof(uint32_t))))) {
        return (HeapDamage){at < block->start ? DAMAGE_BEFORE : DAMAGE_AFTER,
                            describe(block),
                            {at, 1},
                            number_of(block)};
    }
    return (HeapDamage){0};
}

// A damaged block is left as it is, for the check that follows every fault to find.
static void stop_if_damaged(const Block *block) {
    if (damage_of(block).kind && guard_is_running()) {
        is_busy = false;
        log_fatal("a write outside a block of memory");
    }
}

static Block *add_block(char *start, size_t capacity) {
    size_t top = (size_t)(start - memory.start) + capacity;
    if (!region_grow(&memory, top + MOST_GUARD) ||
        !region_grow(&records, sizeof *table + (table->count + 2) * sizeof(Block))) {
        return NULL;
    }
    table->top = top;
    table->blocks[++table->count] = (Block){start, .capacity = capacity};
    return &table->blocks[table->count];
}

static Block *take_block(size_t room, size_t alignment) {
    size_t capacity = 0;
    if (room >= memory.limit || alignment >= HEAP_LIMIT) {
        return NULL;
    }
    uint32_t *list = &table->free_lists[heap_size_class(align_up(room, HEAP_ALIGNMENT), &capacity)];
    Block *block = &table->blocks[*list];
    if (*list && (uintptr_t)block->start % alignment == 0) {
        *list = block->link;
        return block;
    }
    size_t start = align_up(table->top + FRONT, MAX(alignment, HEAP_ALIGNMENT));
    return add_block(memory.start + start, capacity);
}

static void *use_block(Block *block, size_t size, State state, uint32_t site) {
    if (!block) {
        return NULL;
    }
    is_busy = true;
    *block = (Block){block->start, size, block->capacity, site, 0, state};
    table->used += size;
    region_zero(block->start, size);
    write_guards(block);
    is_busy = false;
    return block->start;
}

static bool has_room(size_t more) {
    return more < HEAP_LIMIT && table->used + table->count * (size_t)FRONT + more < HEAP_LIMIT;
}

static void *allocate_from(size_t size, size_t alignment, uint32_t site) {
    Block *block = has_room(size) ? take_block(size + guard_for(size), alignment) : NULL;
    return use_block(block, size, STATE_USED, site);
}

static void *allocate(size_t size, size_t alignment, const void *caller) {
    return allocate_from(size, alignment, allocation_site(caller));
}

static int compare_starts(const void *block, const void *address) {
    return COMPARE((uintptr_t)((const Block *)block)->start, (uintptr_t)address);
}

// The last that starts at or before an address, or NULL.
static Block *block_before(const void *address) {
    uint32_t number = vec_search_items(table->blocks + 1, table->count, sizeof(Block),
                                       (const char *)address + 1, compare_starts);
    return number ? &table->blocks[number] : NULL;
}

// The number in its guard is only a hint, as a script may have written over it.
static Block *block_in_use(const void *start) {
    uint32_t number = 0;
    if ((uintptr_t)start - (uintptr_t)memory.start - FRONT < table->top) {
        memcpy(&number, (const char *)start - FRONT, sizeof number);
    }
    bool is_hinted = number && number <= table->count && table->blocks[number].start == start;
    Block *block = is_hinted ? &table->blocks[number] : block_before(start);
    if (!block || block->start != start) {
        log_fatal("a bad free() or realloc(), of an address that malloc did not give");
    }
    if (block->state != STATE_USED && block->state != STATE_RESERVED) {
        log_fatal("free() was given memory that is already free");
    }
    return block;
}

// A restored block may have any capacity, and goes to the class below it.
static void make_free(Block *block) {
    size_t capacity = 0, class = heap_size_class(block->capacity, &capacity);
    uint32_t *list = &table->free_lists[class - (capacity > block->capacity)];
    block->state = STATE_FREE;
    block->link = *list;
    *list = number_of(block);
}

// What it held is left there, as with other allocators, so a script that reads it goes on working.
void script_heap_free(void *start) {
    Block *block = block_in_use(start);
    uint32_t *oldest = &table->quarantine[table->next_in_quarantine];
    stop_if_damaged(block);
    if (*oldest) {
        stop_if_damaged(&table->blocks[*oldest]);
        make_free(&table->blocks[*oldest]);
    }
    is_busy = true;
    table->used -= block->size;
    if (block->capacity >= LARGE) {
        region_zero(block->start, block->size);
        make_free(block);
        *oldest = 0;
    } else {
        block->state = STATE_QUARANTINED;
        block->link = sum_of(block);
        *oldest = number_of(block);
    }
    table->next_in_quarantine = (table->next_in_quarantine + 1) % QUARANTINE;
    is_busy = false;
}

static void *resize(void *start, size_t size, const void *caller) {
    Block *block = block_in_use(start);
    stop_if_damaged(block);
    size_t old_size = block->size;
    if (size >= old_size && has_room(size - old_size) &&
        size + guard_for(size) <= block->capacity) {
        is_busy = true;
        memset(block->start + old_size, 0, size - old_size);
        table->used += size - old_size;
        block->size = size;
        block->site = allocation_site(caller);
        write_guards(block);
        is_busy = false;
        return start;
    }
    void *moved = allocate(size, HEAP_ALIGNMENT, caller);
    if (moved) {
        memcpy(moved, start, MIN(size, old_size));
        script_heap_free(start);
    }
    return moved;
}

static size_t size_of(const void *start) {
    return script_heap_block_at(start).size;
}

static bool is_open(void) {
    was_wanted |= is_closed;
    return !is_closed && guard_is_running();
}

bool script_heap_contains(const void *address) {
    return extent_contains((Extent){memory.start, memory.limit}, address);
}

// So that freeing a node or a variable is a fault, and does not reach another allocator.
static bool is_games(const void *address) {
    return script_heap_contains(address) || heap_contains(address) || image_contains(address);
}

static const Program *running;

void script_heap_set_program(const Program *program) {
    running = program;
}

static bool visit_state(MemoryVisitor *visit) {
    static Extents all;
    all.count = 0;
    if (running) {
        script_memory_list(running, &all);
    }
    VEC_EACH (all, each) {
        visit(each->start, each->size);
    }
    return running && !running->outside.count;
}

void script_memory_list(const Program *program, Extents *all) {
    vec_push(*all, image_extent(AREA_THREAD));
    vec_push(*all, image_extent(AREA_DATA));
    script_heap_list_extents(all);
    vec_push_all(*all, program->large);
    VEC_EACH (program->loose, symbol) {
        if (symbol->is_opaque && symbol->type && !symbol->is_const) {
            vec_push(*all, (Extent){symbol->address, symbol->type->size});
        }
    }
}

const ScriptHeap script_heap = {is_open,          is_games, allocate,   resize,
                                script_heap_free, size_of,  visit_state};

void script_heap_reset(void) {
    if (!region_grow(&records, sizeof *table + sizeof(Block)) || !region_grow(&memory, 1)) {
        log_fatal("cannot reserve address space for the scripts' memory; raise `ulimit -v`");
    }
    memset(table, 0, sizeof *table);
    is_busy = false;
}

void script_heap_close(void) {
    is_closed = true;
    was_wanted = false;
}

bool script_heap_open(void) {
    is_closed = false;
    return was_wanted;
}

void script_heap_list_extents(Extents *extents) {
    vec_push(*extents, (Extent){records.start, sizeof *table + (table->count + 1) * sizeof(Block)});
    char *start = memory.start;
    for (const Block *block = table->blocks + 1; block <= table->blocks + table->count; block++) {
        size_t live = block->state == STATE_FREE ? 0 : block->size + guard_of(block);
        if (block->capacity - live >= LARGE) {
            vec_push(*extents, (Extent){start, (size_t)(block->start + live - start)});
            start = block->start + block->capacity;
            start -= (uintptr_t)start % PAGE_BYTES;
        }
    }
    vec_push(*extents, (Extent){start, (size_t)(memory.start + table->top - start)});
}

void *script_heap_alloc(size_t size, size_t alignment, const void *like) {
    return allocate_from(size, alignment, like ? script_heap_block_at(like).site : 0);
}

void *script_heap_alloc_at(char *start, size_t size, size_t reserved) {
    size_t capacity = reserved ? reserved : align_up(size + LEAST_GUARD, HEAP_ALIGNMENT);
    bool is_free = script_heap_contains(start) && start >= memory.start + table->top + FRONT &&
                   (uintptr_t)start % HEAP_ALIGNMENT == 0;
    return is_free && has_room(size) && size <= capacity && capacity < memory.limit
               ? use_block(add_block(start, capacity), size, reserved ? STATE_RESERVED : STATE_USED,
                           0)
               : NULL;
}

void *script_heap_reserve(size_t size, size_t usable, const void *caller) {
    Block *block = has_room(usable) ? take_block(align_up(size, PAGE_BYTES), PAGE_BYTES) : NULL;
    return use_block(block, align_up(usable, PAGE_BYTES), STATE_RESERVED, allocation_site(caller));
}

void script_heap_make_usable(const char *start, size_t size) {
    Block *block = block_before(start);
    size_t end = block ? align_up((size_t)(start - block->start) + size, PAGE_BYTES) : 0;
    if (block && block->state == STATE_RESERVED && end > block->size && end <= block->capacity) {
        region_zero(block->start + block->size, end - block->size);
        table->used += end - block->size;
        block->size = end;
    }
}

ScriptBlocks script_blocks_list(void) {
    ScriptBlocks all = {0};
    for (const Block *block = table->blocks + 1; block <= table->blocks + table->count; block++) {
        if (block->state == STATE_USED || block->state == STATE_RESERVED) {
            vec_push(all, describe(block));
        }
    }
    for (char *start = NULL; (start = heap_next_block(start, HEAP_SCRIPT));) {
        vec_push(all, (ScriptBlock){start, .size = heap_block_size(start)});
    }
    return all;
}

ScriptBlock script_heap_block_at(const void *address) {
    const Block *block = script_heap_contains(address) ? block_before(address) : NULL;
    bool holds = block && (block->state == STATE_USED || block->state == STATE_RESERVED) &&
                 (const char *)address <= block->start + block->size;
    return holds ? describe(block) : (ScriptBlock){0};
}

HeapDamage script_heap_check(void) {
    is_busy = false; // A fault may have left it set.
    for (const Block *block = table->blocks + 1; block <= table->blocks + table->count; block++) {
        if (block->state != STATE_FREE && damage_of(block).kind) {
            return damage_of(block);
        }
    }
    return (HeapDamage){0};
}

void script_heap_mend(void) {
    for (Block *block = table->blocks + 1; block <= table->blocks + table->count; block++) {
        if (block->state == STATE_USED) {
            write_guards(block);
        } else if (block->state == STATE_QUARANTINED) {
            block->link = sum_of(block);
        }
    }
}

bool script_heap_has_damage(const HeapDamage *damage) {
    return !is_busy && damage->number <= table->count &&
           damage_of(&table->blocks[damage->number]).kind == damage->kind;
}
