#include "world.h"

#include "host/fail.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sward/shader/hash.h>
#include <sward/world_file.h>

enum {
    PLACES = 15
};

static const char *const paths[] = {"sward-bench-heights.r16", "sward-bench-mask.r8",
                                    "sward-bench-world.sward"};

// Waves with noise on them, so that no chunk is uniform.
static void write_map(const char *path, uint32_t side, size_t sample_size)
{
    float *waves = host_allocate(side, sizeof *waves);
    uint8_t *row = host_allocate(side, sample_size);
    for (uint32_t i = 0; i < side; ++i) {
        waves[i] = 0.6f * sinf((float)i / 310.0f) + 0.3f * sinf((float)i / 47.0f);
    }
    FILE *file = fopen(path, "rb");
    if (file) {
        host_fail("%s is in the way: remove it, or run in another folder", path);
    }
    file = fopen(path, "wb");
    bool written = file;
    for (uint32_t z = 0; written && z < side; ++z) {
        for (uint32_t x = 0; x < side; ++x) {
            float share = 0.5f + 0.5f * waves[x] * waves[z];
            uint32_t value = (uint32_t)(share * (sample_size == 2 ? 65000.0f : 240.0f)) +
                             sward_hash_point(0, x, z) % 8;
            for (size_t byte = 0; byte < sample_size; ++byte) {
                row[x * sample_size + byte] = (uint8_t)(value >> (8 * byte));
            }
        }
        written = fwrite(row, sample_size, side, file) == side;
    }
    if (!file || fclose(file) != 0 || !written) {
        host_fail("cannot write %s, which must be new", path);
    }
    free(waves);
    free(row);
}

static void open_and_save(const double place[2], double *open_ms, double *save_ms,
                          sward_world_file_info *info)
{
    sward_error error;
    const sward_world_desc desc = sward_default_world_desc();
    sward_observer_desc player = sward_default_observer_desc();
    player.position[0] = place[0];
    player.position[2] = place[1];

    double start = bench_now();
    sward_world_file *file = sward_world_file_open(paths[2], &desc, &error);
    host_require(file, &error);
    sward_world *world = sward_world_file_world(file);
    host_require(sward_world_add_observer(world, &player, &error).number &&
                     sward_world_load(world, INFINITY, &error),
                 &error);
    *open_ms = bench_now() - start;

    const sward_block cut = {{place[0], place[1]}, {NULL, SWARD_VALUE_DENSITY8, 4, 4, 0}};
    start = bench_now();
    host_require(
        sward_world_insert(world, sward_map_of_density((sward_species_id){1}), &cut, &error) &&
            sward_world_file_save(file, &error),
        &error);
    *save_ms = bench_now() - start;
    host_require(sward_world_file_describe(file, info, &error), &error);
    sward_world_file_close(file);
}

bench_world_result bench_run_world(bool quick)
{
    bench_world_result result = {.side = quick ? 4096 : 16384};
    write_map(paths[0], result.side + 1, 2);
    write_map(paths[1], result.side, 1);
    const sward_scene_species grass = {.desc = sward_default_species_desc(SWARD_LOOK_NATURAL),
                                       .density.path = paths[1]};
    sward_scene scene = sward_default_scene();
    scene.ground.source.path = paths[0];
    scene.species = &grass;
    scene.species_count = 1;

    sward_error error;
    double start = bench_now();
    host_require(sward_bake(&scene, paths[2], NULL, &error), &error);
    result.bake_ms = bench_now() - start;

    double opens[PLACES];
    double saves[PLACES];
    sward_world_file_info info;
    for (uint32_t i = 0; i < PLACES; ++i) {
        const double place[] = {300 + sward_hash(2 * i + 1) % (result.side - 600),
                                300 + sward_hash(2 * i + 2) % (result.side - 600)};
        open_and_save(place, &opens[i], &saves[i], &info);
    }
    result.open = bench_summarise(opens, PLACES);
    result.save = bench_summarise(saves, PLACES);
    result.height_bytes = info.height_bytes;
    result.density_bytes = info.density_bytes;
    for (size_t i = 0; i < COUNT_OF(paths); ++i) {
        remove(paths[i]);
    }
    return result;
}
