#include "stream.h"

#include "host/clock.h"
#include "host/fail.h"
#include "host/workers.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sward/shader/hash.h>
#include <sward/shader_data.h>
#include <sward/world_file.h>

enum {
    COLUMNS = 11264, // Samples, 1 m apart.
    ROWS = 1280,
    DRIVE_FRAMES = 10000, // At 60 a second and 60 m/s.
    KILOMETRE = 1000,     // frames
    TELEPORT_FRAMES = 300,
    SHAPES = 10000,
};

static const double sight = 150.0; // m

// Hills, roughened so that no chunk is cheap to decode.
static sward_values make_heights(void)
{
    float *heights = host_allocate((size_t)COLUMNS * ROWS, sizeof *heights);
    for (uint32_t i = 0; i < (uint32_t)COLUMNS * ROWS; ++i) {
        uint32_t row = i / COLUMNS;
        float hills = 30.0f * sinf((float)(i % COLUMNS) / 170.0f) * sinf((float)row / 130.0f);
        heights[i] = roundf(128.0f * hills + 6.0f * sward_hash_byte(sward_hash(i), 0)) / 128.0f;
    }
    return (sward_values){heights, SWARD_VALUE_HEIGHT, COLUMNS, ROWS, 0};
}

// Stretches that are bare or full, and so quadtrees, between mottled ones, which are arrays.
static sward_values make_density(float wavelength)
{
    uint8_t *density = host_allocate((size_t)COLUMNS * ROWS, 1);
    for (uint32_t i = 0; i < (uint32_t)COLUMNS * ROWS; ++i) {
        uint32_t row = i / COLUMNS;
        float wave = 3.0f * sinf((float)(i % COLUMNS + row) / wavelength) +
                     sward_hash_byte(sward_hash(i), 1);
        density[i] = (uint8_t)(UINT8_MAX * fminf(fmaxf(wave, 0.0f), 1.0f));
    }
    return (sward_values){density, SWARD_VALUE_DENSITY8, COLUMNS, ROWS, 0};
}

static void *count_allocation(size_t size, void *user)
{
    atomic_fetch_add((atomic_int *)user, 1);
    return malloc(size);
}

static void release(void *memory, void *user)
{
    (void)user;
    free(memory);
}

// Rocks and houses, all within sight of the route.
static void add_shapes(sward_world *world)
{
    for (uint32_t i = 0; i < SHAPES; ++i) {
        uint32_t luck = sward_hash(i + 1);
        float size = 1.0f + 7.0f * sward_hash_byte(luck, 0);
        const sward_shape shape = {
            .kind = i % 2 ? SWARD_SHAPE_BOX : SWARD_SHAPE_CIRCLE,
            .centre = {500.0 + i, 0.5 * ROWS + 400.0 * (sward_hash_byte(luck, 1) - 0.5)},
            .radius = 0.3f * size,
            .size = {size, 0.7f * size},
            .yaw = (float)i,
            .soft_edge = 0.5f,
        };
        sward_error error;
        host_require(sward_world_add_exclusion(world, &shape, &error).number, &error);
    }
}

static void place_at(int frame, double position[3])
{
    position[0] = frame < DRIVE_FRAMES ? 500.0 + frame : 3000.0;
    position[1] = 0.0;
    position[2] = 0.5 * ROWS + 40.0 * sin(position[0] / 300.0);
}

// Whether the first species' cell straight ahead is in the observer's textures.
static bool shows_ahead(const sward_world *world, sward_observer_id observer,
                        const double position[3])
{
    bool shows = true;
    for (size_t i = 0; i < 2; ++i) {
        const sward_texture *cells =
            sward_world_texture(world, observer, (sward_species_id){1},
                                i ? SWARD_TEXTURE_GROUND_CELLS : SWARD_TEXTURE_DENSITY_CELLS);
        size_t column = (size_t)((position[0] + sight) / SWARD_CELL_SIZE) % cells->width;
        size_t row = (size_t)(position[2] / SWARD_CELL_SIZE) % cells->height;
        shows &= ((const sward_vec4 *)cells->texels)[row * cells->width + column].w != 0.0f;
    }
    return shows;
}

static void drive(sward_world *world, sward_observer_id observer, host_workers *workers,
                  atomic_int *allocations, bench_stream_result *result)
{
    static double times[DRIVE_FRAMES + TELEPORT_FRAMES];
    for (int frame = 0; frame < DRIVE_FRAMES + TELEPORT_FRAMES; ++frame) {
        double position[3];
        sward_error error;
        int before = atomic_load(allocations);
        place_at(frame, position);
        double start = host_now();
        host_require(sward_world_move_observer(world, observer, position, &error) &&
                         sward_world_update(world, &error),
                     &error);
        times[frame] = host_now() - start;

        // A real frame would leave the worker 16 ms, which is more than its four tasks take.
        host_workers_wait(workers);
        sward_stream_stats stats = sward_world_stream_stats(world);
        uint64_t *most = frame < 2 * KILOMETRE ? &result->first_bytes : &result->last_bytes;
        if (frame < DRIVE_FRAMES) {
            result->late_frames += !shows_ahead(world, observer, position);
            result->allocating_frames += frame >= KILOMETRE && atomic_load(allocations) != before;
            *most = stats.bytes > *most ? stats.bytes : *most;
        }
        result->teleport_frames += frame >= DRIVE_FRAMES && !stats.loaded;
    }
    result->times = bench_summarise(times, DRIVE_FRAMES + TELEPORT_FRAMES);
}

static bench_stream_result run_method(const sward_scene *scene, const char *name, bool threaded,
                                      bool shapes)
{
    bench_stream_result result = {.method = name};
    atomic_int allocations = 0;
    host_workers *workers = host_workers_create(1);
    sward_world_desc desc = sward_default_world_desc();
    desc.allocator = (sward_allocator){count_allocation, release, &allocations};
    desc.tasks = threaded ? host_workers_hook(workers) : desc.tasks;

    sward_error error;
    sward_world_file *file = sward_world_file_open_scene(scene, &desc, &error);
    host_require(file, &error);
    sward_world *world = sward_world_file_world(file);
    if (shapes) {
        add_shapes(world);
    }
    sward_observer_desc player = sward_default_observer_desc();
    place_at(0, player.position);
    double start = host_now();
    sward_observer_id observer = sward_world_add_observer(world, &player, &error);
    host_require(observer.number && sward_world_load(world, INFINITY, &error), &error);
    result.load_ms = host_now() - start;

    drive(world, observer, workers, &allocations, &result);
    sward_world_file_close(file);
    host_workers_destroy(workers);
    return result;
}

void bench_run_stream(bench_stream_result results[BENCH_STREAM_METHODS])
{
    const sward_scene_species species[] = {
        {.desc = sward_default_species_desc(SWARD_LOOK_NATURAL),
         .density.values = make_density(210.0f)},
        {.desc = sward_default_species_desc(SWARD_LOOK_MODELLED),
         .density.values = make_density(90.0f)},
    };
    sward_scene scene = sward_default_scene();
    scene.ground.source.values = make_heights();
    scene.ground.source.area.extent[0] = COLUMNS - 1;
    scene.ground.source.area.extent[1] = ROWS - 1;
    scene.species = species;
    scene.species_count = COUNT_OF(species);

    results[0] = run_method(&scene, "sward", true, false);
    results[1] = run_method(&scene, "sward-shapes", true, true);
    results[2] = run_method(&scene, "sward-no-hook", false, false);
    free((void *)scene.ground.source.values.data);
    free((void *)species[0].density.values.data);
    free((void *)species[1].density.values.data);
}
