// `profile` and `trace`.
#include "tools/console/past/past.h"

#include "runtime/base/heap.h"
#include "tools/live/guard/script_heap.h"
#include "tools/live/past/profile.h"
#include "tools/syntax/json_writer.h"

#include <math.h>

enum { ROWS_SHOWN = 12, TYPES_SHOWN = 5 };

typedef struct {
    const char *name;
    uint64_t count, bytes;
} Use;

typedef VEC(Use) Uses;

static int compare_uses(const void *a, const void *b) {
    return COMPARE(((const Use *)b)->bytes, ((const Use *)a)->bytes);
}

static Uses list_memory(void) {
    Uses uses = {0};
    vec_push(uses, (Use){0}); // For the blocks.
    VEC_EACH (types_current()->by_id, type) {
        vec_push(uses, (Use){.name = *type ? (*type)->name : NULL});
    }
    Use *by_id = uses.items + 1;
    for (NodeIndex index = 1; index < world->slots.count; index++) {
        for (uint32_t i = 0; node_at(index) && i < part_count(index); i++) {
            const Part *part = part_at(index, i);
            by_id[part->type].count++;
            by_id[part->type].bytes +=
                heap_block_size(part_data(part)) + (i ? 0 : sizeof(NodeSlot));
        }
    }
    SCOPED_VEC ScriptBlocks blocks = script_blocks_list();
    Use allocated = {"malloc", blocks.count, 0};
    VEC_EACH (blocks, block) {
        allocated.bytes += block->size;
    }
    uses.items[0] = allocated;
    vec_filter(uses, each, each->count);
    vec_sort(uses, compare_uses);
    return uses;
}

static void tell_memory(Console *console, GString *more) {
    SCOPED_VEC Uses uses = list_memory();
    console_say(console, "memory:");
    json_open(more, "memory", '[');
    VEC_EACH (uses, use) {
        json_open(more, NULL, '{');
        json_put_text(more, "name", use->name);
        json_put_uint(more, "count", use->count);
        json_put_uint(more, "bytes", use->bytes);
        json_close(more, "}");
        g_autofree char *size = g_format_size(use->bytes);
        if (use - uses.items < TYPES_SHOWN) {
            g_string_append_printf(console->job->reply.text, "%s %s × %" G_GUINT64_FORMAT ", %s",
                                   use == uses.items ? "" : ";", use->name, use->count, size);
        }
    }
    json_close(more, "]");
}

static void tell_heading(Console *console, const Profile *profile, uint64_t after) {
    double first = 0, again = 0;
    for (uint64_t step = after + 1; step <= world->step; step++) {
        first += timeline_milliseconds(console->past->timeline, step);
    }
    VEC_EACH (profile->rows, row) {
        again += row->milliseconds;
    }
    console_say(console, "%s took %.3f ms when played, and %.3f ms when run again%s",
                after + 1 == world->step
                    ? lt_intern("step %" G_GUINT64_FORMAT, world->step)
                    : lt_intern("steps %" G_GUINT64_FORMAT " to %" G_GUINT64_FORMAT, after + 1,
                                world->step),
                first, again, console->loop->platform ? " and drawn" : "");
    console_say(console, "%10s %5s %9s", "ms", "", "calls");
    for (uint32_t i = 0; i < MIN(profile->rows.count, ROWS_SHOWN); i++) {
        const ProfileRow *row = &profile->rows.items[i];
        console_say(console, "%10.3f %4.0f%% %9" G_GUINT64_FORMAT "  %s", row->milliseconds,
                    100 * row->milliseconds / again, row->calls, row->name);
    }
}

static Profile measure(Console *console, uint64_t after, GString *trace) {
    ProfileOptions options = {after, world->step,
                              console->loop->platform && !console->live->cannot_draw, trace};
    Present present = present_save(console->live->library);
    Profile profile = profile_steps(console->live->history, options);
    present_restore(&present);
    return profile;
}

void command_profile(Console *console, const char *const *words) {
    uint64_t after = 0;
    if (!past_read_steps(console, words[0], LT_STEPS_PER_SECOND, &after)) {
        return;
    }
    Profile profile = measure(console, after, NULL);
    tell_heading(console, &profile, after);
    GString *json = g_string_new("["), *more = g_string_new("{");
    VEC_EACH (profile.rows, row) {
        json_open(json, NULL, '{');
        json_put_text(json, "name", row->name);
        json_put_double(json, "ms", round(row->milliseconds * 1e6) / 1e6);
        json_put_uint(json, "calls", row->calls);
        json_close(json, "}");
    }
    json_close(json, "]");
    vec_free(profile.rows);
    if (console->loop->platform) {
        loop_save_picture(console->loop, NULL);
        console_say(console, "this frame: %d draw calls, with the console's own",
                    console->loop->draw_calls);
        json_put_int(more, "draw_calls", console->loop->draw_calls);
    }
    tell_memory(console, more);
    console_give(console, json);
    console->job->reply.more = g_strdup(more->str + 1);
    g_string_free(more, TRUE);
}

void command_trace(Console *console, const char *const *words) {
    uint64_t after = 0;
    if (!past_read_steps(console, words[1], LT_STEPS_PER_SECOND, &after)) {
        return;
    }
    g_autoptr(GString) trace = g_string_new("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[");
    Profile profile = measure(console, after, trace);
    vec_free(profile.rows);
    g_string_append(trace, "]}\n");
    if (profile.is_trace_cut) {
        console_fail(console, "the trace would be over 128 MiB; ask for fewer steps");
    } else {
        console_write_file(console, words[0], trace->str, trace->len);
    }
}
