// Importing, baking, saving and exporting, through the library and through the command.
#include "chore.h"

#include "host/clock.h"
#include "host/fail.h"
#include "inputs.h"

#include <stdlib.h>
#include <string.h>
#include <sward/plant_list.h>
#include <sward/stands.h>

static const sward_species_id first_species = {1};

static void note_output(bench_job *job, size_t read, size_t written)
{
    job->bytes = read + written;
    job->written = written;
}

static void prepare_raw(bench_job *job)
{
    job->path = bench_write_raw_heights(job->chore->size);
}

static void prepare_png(bench_job *job)
{
    job->path = bench_write_png_heights(job->chore->size);
}

static void prepare_tiff(bench_job *job)
{
    job->path = bench_write_tiff_heights(job->chore->size);
}

static void import_heights(bench_job *job)
{
    sward_image image;
    BENCH_REQUIRE(job, sward_image_read(job->path, NULL, &image, &job->error));
    float *heights = host_allocate(sward_image_pixels(&image), sizeof *heights);
    BENCH_REQUIRE(job, sward_image_to_heights(&image, 0.0, 1.0, heights, &job->error));
    job->bytes = bench_file_size(job->path) + sward_image_pixels(&image) * sizeof *heights;
    free(heights);
    sward_image_free(&image);
}

static void prepare_obj(bench_job *job)
{
    job->path = bench_write_obj_tree(job->chore->size);
}

static void import_model(bench_job *job)
{
    sward_scene *scene =
        sward_scene_of_loose_trees(&(sward_loose_trees){.model = job->path}, NULL, &job->error);
    BENCH_REQUIRE(job, scene);
    job->bytes = bench_file_size(job->path) +
                 (size_t)job->chore->size * 3 * (sizeof(sward_vertex) + sizeof(uint32_t));
    sward_scene_destroy(scene);
}

static void export_to(bench_job *job, const char *path)
{
    const double min[] = {0.0, 0.0};
    const double max[] = {SWARD_MAX_QUERY_SIDE, SWARD_MAX_QUERY_SIDE};
    sward_export *exporter =
        sward_export_begin(bench_claim_file(path), job->world, &job->scene, &job->error);
    BENCH_REQUIRE(job, exporter &&
                           sward_world_visit_trees(job->world, first_species, min, max,
                                                   sward_export_add, exporter, &job->error) &&
                           sward_export_finish(exporter, &job->error));
    note_output(job, job->chore->size * sizeof(sward_tree_record), bench_file_size(path));
    job->path = path;
}

static void export_csv(bench_job *job)
{
    export_to(job, BENCH_FILE("trees.csv"));
}

static void export_glb(bench_job *job)
{
    export_to(job, BENCH_FILE("trees.glb"));
}

static void prepare_csv(bench_job *job)
{
    bench_prepare_planted(job);
    export_csv(job);
}

static void prepare_glb(bench_job *job)
{
    bench_prepare_planted(job);
    export_glb(job);
}

static void import_list(bench_job *job)
{
    sward_plant_list *list = sward_plant_list_read(job->path, NULL, NULL, &job->error);
    BENCH_REQUIRE(job, list);
    note_output(job, bench_file_size(job->path) + list->count * sizeof *list->trees, 0);
    sward_plant_list_destroy(list);
}

static void note_bake(bench_job *job, const char *path)
{
    note_output(job,
                bench_file_size(job->scene.ground.source.path) +
                    bench_file_size(job->species.density.path),
                bench_file_size(path));
}

static void bake(bench_job *job)
{
    const char *path = bench_claim_file(BENCH_WORLD_FILE);
    BENCH_REQUIRE(job, sward_bake(&job->scene, path, NULL, &job->error));
    note_bake(job, path);
}

static void prepare_mask(bench_job *job)
{
    bench_prepare_baked(job);
    bench_open_baked(job);
    bench_watch_square(job, job->chore->size, false);
    job->memory = host_allocate(job->chore->size, job->chore->size);
}

// The whole mask has been painted over.
static void save_mask(bench_job *job)
{
    const uint32_t side = job->chore->size;
    const sward_map_id mask = sward_map_of_density(first_species);
    uint8_t *samples = job->memory;
    sward_block block;
    BENCH_REQUIRE(job, sward_world_search(job->world, mask, (double[]){0.0, 0.0},
                                          (double[]){side, side}, SWARD_VALUE_DENSITY8, samples,
                                          (size_t)side * side, &block, &job->error));
    for (size_t i = 0; i < (size_t)side * side; ++i) {
        samples[i] ^= UINT8_MAX;
    }
    BENCH_REQUIRE(job, sward_world_insert(job->world, mask, &block, &job->error));
    job->start = host_now();
    sward_world_file_info info;
    BENCH_REQUIRE(job, sward_world_file_save(job->file, &job->error) &&
                           sward_world_file_describe(job->file, &info, &job->error));
    note_output(job, (size_t)side * side, info.density_bytes);
}

static void save_trees(bench_job *job)
{
    const char *path = bench_claim_file(BENCH_FILE("copy.sward"));
    BENCH_REQUIRE(job, sward_world_file_save_copy(
                           job->file, path, &(sward_bake_desc){.overwrite = true}, &job->error));
    note_output(job, job->chore->size * sizeof(sward_tree_record), bench_file_size(path));
}

// `sward` lies beside sward-bench. What it prints is not wanted.
static void run_sward(bench_job *job, const char *arguments)
{
    if (strpbrk(job->program, "\"$`%")) {
        host_fail("cannot give a shell this path: %s", job->program);
    }
    size_t folder = strlen(job->program);
    while (folder > 0 && !strchr("/\\", job->program[folder - 1])) {
        --folder;
    }
    char command[2 * FILENAME_MAX];
    snprintf(command, sizeof command, "\"%.*ssward\" %s >%s", (int)folder, job->program, arguments,
             bench_claim_file(BENCH_FILE("printed")));
    if (system(command) != 0) { // NOLINT(cert-env33-c)
        host_fail("this failed: %s", command);
    }
    job->starts_program = true;
}

static void command_bake(bench_job *job)
{
    bench_claim_file(BENCH_WORLD_FILE);
    run_sward(job, "bake --heightmap " BENCH_FILE("heights.r16") " --density " BENCH_FILE(
                       "mask.r8") " -o " BENCH_WORLD_FILE);
    note_bake(job, BENCH_WORLD_FILE);
}

static void command_query(bench_job *job)
{
    run_sward(job, "query " BENCH_WORLD_FILE " --box 0,0,9999,9999");
    job->bytes = bench_file_size(BENCH_WORLD_FILE);
}

static void command_export(bench_job *job)
{
    const char *path = bench_claim_file(BENCH_FILE("trees.csv"));
    run_sward(job, "export " BENCH_WORLD_FILE " -o " BENCH_FILE("trees.csv"));
    note_output(job, bench_file_size(BENCH_WORLD_FILE), bench_file_size(path));
}

static void command_render(bench_job *job)
{
    const char *path = bench_claim_file(BENCH_FILE("picture.png"));
    run_sward(job, "render " BENCH_WORLD_FILE " --size 480x270 -o " BENCH_FILE("picture.png"));
    note_output(job, bench_file_size(BENCH_WORLD_FILE), bench_file_size(path));
}

const bench_chore bench_file_chores[] = {
    BENCH_CHORES("import-raw", prepare_raw, import_heights, 513, 4097, 0),
    BENCH_CHORES("import-png", prepare_png, import_heights, 513, 4097, 0),
    BENCH_CHORES("import-tiff", prepare_tiff, import_heights, 513, 4097, 0),
    BENCH_CHORES("import-obj", prepare_obj, import_model, 2000, 100000, 0),
    BENCH_CHORES("import-csv", prepare_csv, import_list, 1000, 250000, SWARD_LOOK_TREE),
    BENCH_CHORES("import-glb", prepare_glb, import_list, 1000, 250000, SWARD_LOOK_TREE),
    BENCH_CHORES("bake", bench_prepare_scene, bake, 512, 4096, SWARD_LOOK_NATURAL),
    BENCH_CHORES("save-mask", prepare_mask, save_mask, 256, 2048, SWARD_LOOK_NATURAL),
    BENCH_CHORES("save-trees", bench_prepare_planted, save_trees, 1000, 1000000, SWARD_LOOK_TREE),
    BENCH_CHORES("export-csv", bench_prepare_planted, export_csv, 1000, 250000, SWARD_LOOK_TREE),
    BENCH_CHORES("export-glb", bench_prepare_planted, export_glb, 1000, 250000, SWARD_LOOK_TREE),
    BENCH_CHORES("command-bake", bench_prepare_scene, command_bake, 256, 2048, SWARD_LOOK_NATURAL),
    BENCH_CHORES("command-query", bench_prepare_baked, command_query, 64, 1024, SWARD_LOOK_NATURAL),
    BENCH_CHORES("command-export", bench_prepare_baked, command_export, 256, 2048, SWARD_LOOK_TREE),
    {"command-render", bench_prepare_baked, command_render, 512, SWARD_LOOK_NATURAL},
    {0},
};
