// Snapshots, the past, and the hash.

#include "tools/console/overlay.h"
#include "tools/live/snapshot/snapshot.h"

static void say_each(Console *console, const GPtrArray *notes) {
    for (guint i = 0; i < notes->len; i++) {
        console_say(console, "%s", (char *)notes->pdata[i]);
    }
}

static void fail_if(Console *console, char *refusal) {
    if (refusal) {
        console_fail(console, "%s", refusal);
    }
    g_free(refusal);
}

static void command_snapshot(Console *console, const char *const *words) {
    SnapshotFaults faults;
    g_autoptr(GString) text = snapshot_write(console->live, &faults);
    if (faults.lost_pointers) {
        console_say(console,
                    "pointers that lead outside the game's state, as to a FILE or to freed memory, "
                    "are saved as null: %d",
                    faults.lost_pointers);
    }
    if (faults.refusal) {
        console_fail(console, "a snapshot could not be restored, so none is written: %s",
                     faults.refusal);
    } else if (text->len > SYNTAX_MAX_BYTES) {
        console_fail(console, "the snapshot would be over 64 MiB, which is too large to restore");
    } else {
        console_write_file(console, words[0], text->str, text->len);
    }
}

static void command_restore(Console *console, const char *const *words) {
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *found = console_find_file(console, words[0]);
    char *refusal = live_host_restore(console->live, file_stamp(found) ? found : words[0], notes);
    if (!refusal) {
        js_forget_nodes(console->js);
    }
    say_each(console, notes);
    fail_if(console, refusal);
}

static bool read_steps(Console *console, const char *word, uint64_t *steps) {
    uint64_t most = world->step - history_first(console->live->history);
    *steps = g_ascii_strtoull(word, NULL, 10);
    if (*steps > most) {
        console_fail(console, "the history goes back only %" G_GUINT64_FORMAT " steps", most);
    }
    return *steps <= most;
}

static void command_rewind(Console *console, const char *const *words) {
    uint64_t steps = 0;
    if (read_steps(console, words[0], &steps)) {
        fail_if(console, live_host_go_to(console->live, world->step - steps));
    }
}

static void command_loop(Console *console, const char *const *words) {
    uint64_t steps = 0;
    if (read_steps(console, words[0], &steps)) {
        fail_if(console, steps ? live_host_loop(console->live, steps)
                               : g_strdup("a loop needs at least one step"));
    }
    console->loop->style.frozen &= console->job->reply.failed;
}

static void command_hash(Console *console, const char *const *words G_GNUC_UNUSED) {
    g_autofree char *hash = snapshot_hash(console->live);
    console_say(console, "%s", hash);
}

void console_scrub(Console *console) {
    enum { SLOW = 1, FAST = 4, FRAMES_TO_FAST = 45 };
    Latch *back = &console->loop->input.controls[CONTROL_F7],
          *forward = &console->loop->input.controls[CONTROL_F8];
    int direction = (forward->is_held || forward->presses) - (back->is_held || back->presses);
    back->presses = forward->presses = 0;
    console->scrubbed_frames = direction ? console->scrubbed_frames + 1 : 0;
    if (!direction) {
        return;
    }
    const History *history = console->live->history;
    int64_t goal = (int64_t)world->step +
                   direction * (console->scrubbed_frames < FRAMES_TO_FAST ? SLOW : FAST);
    goal = CLAMP(goal, (int64_t)history_first(history), (int64_t)history_last(history));
    console->loop->style.frozen = true;
    g_autofree char *refusal =
        (uint64_t)goal == world->step ? NULL : live_host_go_to(console->live, (uint64_t)goal);
    if (refusal) {
        overlay_notify(console->overlay, refusal, true);
    }
}

const Command time_commands[] = {
    {"snapshot", "FILE", "Write all of the game's state as JSON.", .run = command_snapshot},
    {"restore", "FILE", "Go on from a snapshot.", .run = command_restore},
    {"rewind", "N", "Go back N steps. F7 and F8 scrub.", .run = command_rewind},
    {"loop", "N", "Replay the last N steps' input over and over, until `resume`.",
     .run = command_loop},
    {"hash", "", "A digest of all state.", .run = command_hash},
    {0},
};
