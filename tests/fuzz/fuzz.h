// The fuzz targets, which `make fuzz` and test_fuzz share. A target aborts on a fault.
#pragma once

#include "support/files.h"
#include "tools/live/live_host.h"

typedef struct {
    const char *name;
    void (*run)(GBytes *input);
    const char *seeds[3];       // Patterns of files in the repository.
    GBytes *(*make_seed)(void); // Optional: one that the running project gives.
} FuzzTarget;

extern const FuzzTarget fuzz_targets[]; // Ends at a row with no name.

// Builds and starts the scratch project that the targets use.
void fuzz_open(void);
void fuzz_close(void);

GPtrArray *fuzz_seeds(const FuzzTarget *target); // Of GBytes, with those in inputs/NAME.
void fuzz_run(const FuzzTarget *target, const uint8_t *bytes, size_t size);

// The rest is for the targets.
extern LiveHost *fuzz_live;

const char *fuzz_write(const char *name, GBytes *bytes); // In the project. Gives its path.
char *fuzz_text(GBytes *bytes);                          // Up to any NUL.
void fuzz_restart(void);                                 // At the main scene.
void fuzz_play(int steps);                               // And draws. None may crash.

void fuzz_sjson(GBytes *input), fuzz_scene_xml(GBytes *input), fuzz_scene_toml(GBytes *input);
void fuzz_scene_sjson(GBytes *input), fuzz_map(GBytes *input), fuzz_edit(GBytes *input);
void fuzz_snapshot(GBytes *input), fuzz_recording(GBytes *input), fuzz_save(GBytes *input);
void fuzz_bmfont(GBytes *input), fuzz_shader(GBytes *input), fuzz_aseprite(GBytes *input);
void fuzz_po(GBytes *input), fuzz_playback(GBytes *input);
void fuzz_pack(GBytes *input), fuzz_model(GBytes *input), fuzz_console(GBytes *input);
GBytes *fuzz_snapshot_seed(void), *fuzz_recording_seed(void);
void fuzz_blueprint_cache(GBytes *input);
GBytes *fuzz_blueprint_cache_seed(void);
GBytes *fuzz_pack_seed(void), *fuzz_model_seed(void);
