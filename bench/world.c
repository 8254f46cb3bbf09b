#include "world.h"

#include "host/clock.h"
#include "host/fail.h"
#include "inputs.h"

#include <math.h>
#include <sward/shader/hash.h>
#include <sward/world_file.h>

enum {
    PLACES = 15
};

static const char *const path = BENCH_WORLD_FILE;

static void open_and_save(const double place[2], double *open_ms, double *save_ms,
                          sward_world_file_info *info)
{
    sward_error error;
    const sward_world_desc desc = sward_default_world_desc();
    sward_observer_desc player = sward_default_observer_desc();
    player.position[0] = place[0];
    player.position[2] = place[1];

    double start = host_now();
    sward_world_file *file = sward_world_file_open(path, &desc, &error);
    host_require(file, &error);
    sward_world *world = sward_world_file_world(file);
    host_require(sward_world_add_observer(world, &player, &error).number &&
                     sward_world_load(world, INFINITY, &error),
                 &error);
    *open_ms = host_now() - start;

    const sward_block cut = {{place[0], place[1]}, {NULL, SWARD_VALUE_DENSITY8, 4, 4, 0}};
    start = host_now();
    host_require(
        sward_world_insert(world, sward_map_of_density((sward_species_id){1}), &cut, &error) &&
            sward_world_file_save(file, &error),
        &error);
    *save_ms = host_now() - start;
    host_require(sward_world_file_describe(file, info, &error), &error);
    sward_world_file_close(file);
}

bench_world_result bench_run_world(bool quick)
{
    bench_world_result result = {.side = quick ? 4096 : 16384};
    sward_scene_species grass = {.desc = sward_default_species_desc(SWARD_LOOK_NATURAL)};
    const sward_scene scene = bench_scene_of_files(result.side, &grass);
    bench_claim_file(path);

    sward_error error;
    double start = host_now();
    host_require(sward_bake(&scene, path, NULL, &error), &error);
    result.bake_ms = host_now() - start;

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
    bench_remove_files();
    return result;
}
