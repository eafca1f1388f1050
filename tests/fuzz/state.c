// Snapshots, recordings and saves.
#include "fuzz/fuzz.h"

#include "runtime/game/save_text.h"
#include "tools/live/history/recording.h"
#include "tools/live/snapshot/snapshot.h"

GBytes *fuzz_snapshot_seed(void) {
    fuzz_play(3);
    return g_string_free_to_bytes(snapshot_write(fuzz_live, NULL));
}

// One that is refused leaves the game as it was. One that is taken can be written again. Its values
// may be any, as a script's may, so a step from there is free to end in a reported fault.
void fuzz_snapshot(GBytes *input) {
    fuzz_restart();
    g_autofree char *before = snapshot_hash(fuzz_live);
    g_autofree char *refusal = live_host_restore(fuzz_live, fuzz_write("input.json", input), NULL);
    g_autofree char *after = snapshot_hash(fuzz_live);
    g_assert_true(!refusal || g_str_equal(before, after));
    live_host_step(fuzz_live, &(InputFrame){0});
}

GBytes *fuzz_recording_seed(void) {
    const char *path = format("%s/seed.json", scratch_folder());
    Recorder *recorder = recorder_open(path, fuzz_live, false);
    recorder_add_step(recorder, fuzz_live, &(InputFrame){.actions = 5, .text = "é"});
    fuzz_play(1);
    g_assert_true(recorder_close(recorder, fuzz_live));
    return g_bytes_new(read_file(path), strlen(read_file(path)));
}

void fuzz_recording(GBytes *input) {
    Replay *replay = replay_open(fuzz_write("input.json", input), NULL);
    if (replay) {
        fuzz_restart();
        live_host_start_replay(fuzz_live, replay);
        for (int i = 0; i < 4; i++) {
            live_host_step(fuzz_live, &(InputFrame){0});
        }
        g_clear_pointer(&fuzz_live->replay, replay_free);
    }
}

// As an exported game reads it.
void fuzz_playback(GBytes *input) {
    Playback *playback =
        playback_open(g_bytes_get_data(input, NULL) ?: "", g_bytes_get_size(input), "input.json");
    InputFrame frame;
    fuzz_restart();
    for (uint64_t step = 1; playback && step < 9 && playback_next(playback, &frame); step++) {
        OutsideAnswer answer = {0};
        playback_answer(playback, "time", (Asking){step, 0}, &answer);
        free(answer.bytes);
        live_host_step(fuzz_live, &frame);
    }
    g_assert_cmpstr(fuzz_live->fault, ==, NULL);
    playback_free(playback);
}

// Gives the text as it would be written, or NULL if it is refused.
static char *rewrite_save(const char *given) {
    g_autofree char *text = g_strdup(given);
    Save save = {0};
    SaveWriter out = {0};
    char *written = NULL;
    if (!save_parse(text, &save).fault) {
        save_begin(&out);
        VEC_EACH (save.entries, entry) {
            save_begin_entry(&out, entry->name, true);
            for (uint32_t i = 0; i < entry->count; i++) {
                Value value = save.values.items[entry->first + i];
                LtField field = {.size_ = value.kind == VALUE_VECTOR ? value.count * sizeof(float)
                                                                     : sizeof(double)};
                value.kind = value.kind == VALUE_UNSIGNED ? VALUE_INTEGER : value.kind;
                save_add_value(&out, &field, &value, i == 0);
            }
            save_end_entry(&out, true);
        }
        written = g_strdup(save_end(&out));
    }
    vec_free(out);
    save_free(&save);
    return written;
}

// It is also tried with a bare "end", so that the checksum does not hide the reader.
void fuzz_save(GBytes *input) {
    g_autofree char *text = fuzz_text(input);
    g_free(rewrite_save(text));
    char *end = g_strrstr(text, "\nend");
    if (end) {
        end[strlen("\nend")] = '\0';
    }
    g_autofree char *written = rewrite_save(text);
    g_autofree char *again = written ? rewrite_save(written) : NULL;
    g_assert_true(!written || again);
}
