#include "godot.h"

#include "host/fail.h"
#include "method.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static const char *const methods[] = {"godot", "godot-thinned"};

// Every command is fixed when the program is built.
static bool run(const char *command)
{
    return system(command) == 0; // NOLINT(cert-env33-c)
}

// This also fails where the shell is not a POSIX one, which the other commands need.
static bool has_godot(void)
{
    return run("command -v godot3 >/dev/null && command -v xvfb-run >/dev/null");
}

static bool has_folder;

static void remove_folder(void)
{
    if (has_folder) {
        has_folder = false;
        run("rm -r " BENCH_GODOT_FOLDER);
    }
}

static void make_folder(void)
{
    has_folder = run("mkdir " BENCH_GODOT_FOLDER);
    if (!has_folder || atexit(remove_folder) != 0) {
        host_fail("cannot make the folder " BENCH_GODOT_FOLDER ": remove it, or run elsewhere");
    }
}

// Godot's own files go to the folder too. Its log is shown only if it leaves no results.
static json_t *launch(void)
{
    if (strchr(BENCH_GODOT_PROJECT, '\'')) {
        host_fail("cannot give Godot a path with a quote in it: %s", BENCH_GODOT_PROJECT);
    }
    run("cd " BENCH_GODOT_FOLDER " && SWARD_BENCH_FOLDER=\"$PWD\" XDG_DATA_HOME=\"$PWD\" "
        "XDG_CONFIG_HOME=\"$PWD\" xvfb-run -a godot3 --audio-driver Dummy "
        "--path '" BENCH_GODOT_PROJECT "' --script meadow.gd >log 2>&1");
    json_t *report = json_load_file(BENCH_GODOT_FOLDER "/results.json", 0, NULL);
    if (!report) {
        run("cat " BENCH_GODOT_FOLDER "/log >&2");
        host_fail("Godot gave no results");
    }
    return report;
}

static bench_result read_result(const json_t *report, const char *method, int frames)
{
    const json_t *row = json_object_get(report, method);
    const json_t *list = json_object_get(row, "milliseconds");
    if (json_array_size(list) != (size_t)frames) {
        host_fail("Godot did not time every frame of %s", method);
    }
    double *times = host_allocate((size_t)frames, sizeof *times);
    for (size_t i = 0; i < (size_t)frames; ++i) {
        times[i] = json_number_value(json_array_get(list, i));
    }
    const bench_result result = {
        .method = method,
        .times = bench_summarise(times, frames),
        .plants = (uint64_t)json_number_value(json_object_get(row, "plants")),
        .gpu_bytes = (uint64_t)json_number_value(json_object_get(row, "gpu_bytes")),
    };
    free(times);
    return result;
}

static uint8_t *read_picture(const char *method, VkExtent2D size)
{
    char path[FILENAME_MAX];
    snprintf(path, sizeof path, BENCH_GODOT_FOLDER "/%s.rgb", method);
    const size_t pixels = (size_t)size.width * size.height;
    uint8_t *rgb = host_allocate(pixels, 3);
    FILE *file = fopen(path, "rb");
    if (!file || fread(rgb, 3, pixels, file) != pixels) {
        host_fail("Godot gave no picture for %s", method);
    }
    fclose(file);
    return rgb;
}

size_t bench_run_godot(const bench_scene *scene, const host_target *target,
                       const bench_reference *reference, int frames, const char *pictures,
                       bench_result *results)
{
    if (!has_godot()) {
        fprintf(stderr, "godot is skipped: it needs godot3 and xvfb-run\n");
        return 0;
    }
    make_folder();
    bench_write_godot_scene(scene, target, frames);
    json_t *report = launch();
    for (size_t i = 0; i < COUNT_OF(methods); ++i) {
        const VkExtent2D size = target->size;
        uint8_t *rgb = read_picture(methods[i], size);
        bench_write_picture(scene->work, methods[i], (sward_pixels){rgb, size.width, size.height},
                            pictures);
        results[i] = read_result(report, methods[i], frames);
        results[i].error = bench_measure_error(reference, rgb);
        free(rgb);
    }
    json_decref(report);
    remove_folder();
    return COUNT_OF(methods);
}
