// The `godot` baselines: the case's blades as chunked MultiMeshes, drawn by the project in godot/.
#ifndef BENCH_GODOT_H
#define BENCH_GODOT_H

#include "run.h"

// In the current folder, while Godot runs.
#define BENCH_GODOT_FOLDER "sward-bench-godot"

// Writes what godot/meadow.gd reads. The target is drawn over.
void bench_write_godot_scene(const bench_scene *scene, const host_target *target, int frames);

// Returns how many results it filled in: none where there is no Godot.
size_t bench_run_godot(const bench_scene *scene, const host_target *target,
                       const bench_reference *reference, int frames, const char *pictures,
                       bench_result *results);

#endif
