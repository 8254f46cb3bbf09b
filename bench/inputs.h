// Files that cases make for themselves, in the current folder.
#ifndef BENCH_INPUTS_H
#define BENCH_INPUTS_H

#include <stdio.h>
#include <sward/scene.h>

#define BENCH_FILE(name) "sward-bench-" name
#define BENCH_WORLD_FILE BENCH_FILE("world.sward")

// Fails if somebody else's file has that path, which must last. Returns it.
const char *bench_claim_file(const char *path);

// Those that were claimed. This also happens at exit.
void bench_remove_files(void);

size_t bench_file_size(const char *path);

// Each claims its file, and returns its path. The maps are `side` samples square: waves with noise
// on them, so that no chunk is uniform.
const char *bench_write_raw_heights(uint32_t side);
const char *bench_write_raw_mask(uint32_t side);
const char *bench_write_png_heights(uint32_t side);
const char *bench_write_tiff_heights(uint32_t side);
const char *bench_write_obj_tree(uint32_t triangles);

// Of one species under a mask, on ground `side` metres square. Both are RAW files.
sward_scene bench_scene_of_files(uint32_t side, sward_scene_species *species);

#endif
