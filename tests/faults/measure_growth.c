// Prints the time and memory of jobs at a usual size and at ten times that, for docs/robustness.md.
#include "marks.h"
#include "sample.h"
#include "woods.h"

#include <stdio.h>
#include <time.h>

static const char path[] = "growth.sward";
static clock_t start;
static sward_error error;

// A job may set the start again once it is prepared. It returns the bytes that it took.
typedef uint64_t job(sward_world *world, double size);

static uint64_t bytes_of(const sward_world *world)
{
    return sward_world_stream_stats(world).total_bytes;
}

static void plant(sward_world *world, sward_species_id species, double count)
{
    const double side = sqrt(24 * count);
    sward_rows_desc rows = sward_default_rows_desc();
    rows.points = (double[]){0, 0, side, 0, side, side, 0, side};
    rows.point_count = 4;
    assert_done(sward_world_plant_rows(world, species, &rows, NULL, &error) &&
                    sward_world_load(world, INFINITY, &error),
                &error);
}

static uint64_t plant_trees(sward_world *world, double count)
{
    plant(world, add_posts(world, 0, 3), count);
    return bytes_of(world);
}

static uint64_t look_over(sward_world *world, sward_species_desc desc, double square_kilometres)
{
    desc.radius = (float)(1000 * sqrt(square_kilometres / 3.14159));
    assert_done(sward_world_add_species(world, &desc, &error).number, &error);
    go_to(world, add_observer(world, 0, 0), 0, 0);
    return bytes_of(world);
}

static uint64_t scatter_trees(sward_world *world, double square_kilometres)
{
    return look_over(world, post_species(0.06f), square_kilometres);
}

static uint64_t load_grass(sward_world *world, double square_kilometres)
{
    return look_over(world, sward_default_species_desc(SWARD_LOOK_NATURAL), square_kilometres);
}

static uint64_t count_blades(sward_world *world, double density)
{
    const sward_species_id grass = add_species(world, (float)density);
    go_to(world, add_observer(world, 0, 0), 0, 0);
    start = clock();
    assert_true(count_plants(world, grass, 0, 0, 50) > 0);
    return bytes_of(world);
}

static uint64_t add_shapes(sward_world *world, double count)
{
    uint32_t random = 1;
    const double side = 20 * sqrt(count);
    for (int i = 0; i < count; ++i) {
        const sward_shape pond = {
            .centre = {side * next_random(&random), side * next_random(&random)}, .radius = 3};
        assert_done(sward_world_add_exclusion(world, &pond, &error).number, &error);
    }
    return bytes_of(world);
}

static uint64_t add_patch(sward_world *world, double blades)
{
    const float side = (float)sqrt(2 * blades / 100);
    const sward_patch_desc roof = {.positions = (float[]){0, 0, 0, 0, 0, side, side, 0, 0},
                                   3,
                                   .indices = (uint32_t[]){0, 1, 2},
                                   3,
                                   .max_slope = 1};
    assert_done(sward_world_add_patch(world, add_species(world, 100), &roof, &error).number,
                &error);
    update(world);
    return bytes_of(world);
}

static uint64_t burn_and_send(sward_world *world, double square_kilometres)
{
    const sward_swath swath = circle_at(0, 0, (float)(1000 * sqrt(square_kilometres / 3.14159)));
    sward_world *client = create_world();
    sward_changes changes;
    assert_done(sward_world_burn(world, &swath, &error) &&
                    sward_world_take_changes(world, (sward_mark){0}, &changes, &error) &&
                    sward_world_apply_changes(client, changes.bytes, changes.size, NULL, &error),
                &error);
    sward_world_destroy(client);
    return bytes_of(world);
}

static uint64_t save_and_reopen(sward_world *unused, double trees)
{
    bake_sample(path);
    sward_world_file *file = open_world_file(path);
    plant(sward_world_file_world(file), (sward_species_id){2}, trees);
    start = clock();
    assert_done(sward_world_file_save(file, &error), &error);
    sward_world_file_close(file);
    file = open_world_file(path);
    const uint64_t bytes = bytes_of(sward_world_file_world(file));
    sward_world_file_close(file);
    remove(path);
    return bytes;
}

static uint64_t bake_and_load(sward_world *unused, double square_kilometres)
{
    const uint32_t side = (uint32_t)(1000 * sqrt(square_kilometres));
    float *heights = malloc(sizeof *heights * side * side);
    for (uint32_t i = 0; i < side * side; ++i) {
        heights[i] = rolling_ground(i % side, floor((double)i / side));
    }
    sward_scene scene = sward_default_scene();
    scene.ground.source.values = (sward_values){heights, SWARD_VALUE_HEIGHT, side, side, 0};
    start = clock();
    assert_done(sward_bake(&scene, path, NULL, &error), &error);
    free(heights);
    sward_world_file *file = open_world_file(path);
    sward_world *world = sward_world_file_world(file);
    const float half = 0.5f * (float)side;
    go_to(world, add_keeper(world, half), half, half);
    const uint64_t bytes = bytes_of(world);
    sward_world_file_close(file);
    remove(path);
    return bytes;
}

int main(void)
{
    const struct {
        const char *name;
        job *run;
        double usual;
    } jobs[] = {
        {"Plant and sort trees", plant_trees, 1e6},
        {"Save and reopen planted trees", save_and_reopen, 1e6},
        {"Scatter km2 of trees", scatter_trees, 10},
        {"Bake and load km2 of heights", bake_and_load, 1.5},
        {"Load km2 of grass", load_grass, 1},
        {"Count and visit 2,500 m2 at a density", count_blades, 256},
        {"Root blades on a patch", add_patch, 3e5},
        {"Add exclusion shapes", add_shapes, 1e5},
        {"Burn km2, and send it", burn_and_send, 1},
    };
    for (size_t i = 0; i < LENGTH(jobs); ++i) {
        printf("| %s | %g |", jobs[i].name, jobs[i].usual);
        for (int times = 1; times <= 10; times += 9) {
            sward_world *world = create_world();
            start = clock();
            const uint64_t bytes = jobs[i].run(world, times * jobs[i].usual);
            printf(" %.2f s, %.1f MB |", (double)(clock() - start) / CLOCKS_PER_SEC,
                   (double)bytes / 1e6);
            sward_world_destroy(world);
        }
        printf("\n");
    }
}
