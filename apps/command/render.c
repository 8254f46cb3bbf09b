// sward render
#include "command/commands.h"
#include "command/stage.h"
#include "command/viewpoint.h"
#include "host/fail.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static json_t *point_json(const double point[3])
{
    return json_pack("[fff]", point[0], point[1], point[2]);
}

static void write_stats(const char *path, const host_device *host, const sward_camera *camera,
                        sward_stats stats)
{
    json_t *lods = json_array();
    for (size_t lod = 0; lod < COUNT_OF(stats.trees_by_lod); ++lod) {
        json_array_append_new(lods, json_integer((json_int_t)stats.trees_by_lod[lod]));
    }
    json_t *report = json_pack(
        "{ss ss ss sI sI sI so so sf sI so so}", "device", host->properties.deviceName, "backend",
        "vulkan", "tier", sward_tier_name(stats.tier), "grass_drawn", (json_int_t)stats.grass_drawn,
        "grass_as_triangles", (json_int_t)stats.grass_as_triangles, "instances_drawn",
        (json_int_t)stats.trees_drawn, "instances_by_lod", lods, "instance_reach",
        isinf(stats.tree_reach) ? json_null() : json_real(stats.tree_reach), "budget_share",
        (double)stats.budget_share, "gpu_bytes", (json_int_t)stats.gpu_bytes, "camera",
        point_json(camera->position), "look_at", point_json(camera->target));
    char text[2048];
    size_t size = json_dumpb(report, text, sizeof text, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    if (size == 0 || size >= sizeof text) {
        host_fail("cannot write %s: the statistics cannot be put as JSON", path);
    }
    text[size++] = '\n';
    sward_error error;
    host_require(sward_write_file(path, text, size, &error), &error);
    json_decref(report);
}

// The frame's number takes the place of the last run of # in the file's name, or else goes before
// its extension.
static void name_frame(const char *pattern, int frame, char name[FILENAME_MAX])
{
    const char *base = pattern + strlen(pattern);
    while (base > pattern && !strchr("/\\", base[-1])) {
        --base;
    }
    const char *last_hash = strrchr(base, '#');
    const char *dot = strrchr(base, '.');
    const char *rest = last_hash ? last_hash + 1 : dot ? dot : base + strlen(base);
    const char *start = rest;
    while (start > base && start[-1] == '#') {
        --start;
    }
    snprintf(name, FILENAME_MAX, "%.*s%0*d%s", (int)(start - pattern), pattern,
             last_hash ? (int)(rest - start) : 4, frame, rest);
}

static void check_output(const app_source *source, const render_options *options, const char *path)
{
    refuse_to_overwrite(source, path);
    if (is_same_file(path, options->stats)) {
        host_fail_usage("-o and --stats both name %s", path);
    }
}

static void name_output(const render_options *options, int frame, char name[FILENAME_MAX])
{
    if (options->frames.given) {
        name_frame(options->output, frame, name);
    } else {
        snprintf(name, FILENAME_MAX, "%s", options->output);
    }
}

static sward_stats write_picture(app_stage *stage, const char *path)
{
    sward_error error;
    sward_stats stats;
    uint8_t *picture = stage_draw(stage, &stats);
    host_require(sward_write_png(
                     path, (sward_pixels){picture, stage->view.width, stage->view.height}, &error),
                 &error);
    free(picture);
    return stats;
}

// The frames before the first are played too, so that a sequence is the same however it is split.
static sward_stats write_pictures(app_stage *stage, const app_source *source,
                                  const render_options *options)
{
    const double start = time_or_saved(options->time, stage->world);
    sward_playback *playback = start_playback(source);
    sward_stats stats = {0};
    for (int frame = 0; frame <= (int)options->frames.value[1]; ++frame) {
        sward_error error;
        host_require(sward_playback_run(playback, start + frame / options->frame_rate, &error) &&
                         sward_world_load(stage->world, INFINITY, &error),
                     &error);
        if (frame >= (int)options->frames.value[0]) {
            char path[FILENAME_MAX];
            name_output(options, frame, path);
            stats = write_picture(stage, path);
        }
    }
    sward_playback_destroy(playback);
    return stats;
}

void run_render(int count, const char **arguments)
{
    render_options options = parse_render_options(count, arguments);
    app_source source = read_source(&options.source);
    refuse_to_overwrite(&source, options.stats);
    for (int frame = (int)options.frames.value[0]; frame <= (int)options.frames.value[1]; ++frame) {
        char path[FILENAME_MAX];
        name_output(&options, frame, path);
        check_output(&source, &options, path);
    }
    app_stage stage;
    stage_set(&stage, &source);
    sward_camera camera = choose_camera(&source, stage.overviews, &options, stage.observer);
    sward_error error;
    sward_view view;
    if (!sward_view_from_camera(&camera, &view, &error)) {
        host_fail_usage("%s", error.message);
    }

    stage_light(&stage, &view, options.tier);
    const sward_stats stats = write_pictures(&stage, &source, &options);
    if (!isinf(stats.tree_reach)) {
        fprintf(stderr,
                "sward: warning: the view has too many trees, so those past %.0f m are left out\n",
                stats.tree_reach);
    }
    if (options.stats) {
        write_stats(options.stats, &stage.host, &camera, stats);
    }

    stage_strike(&stage);
    close_source(&source);
    free_source_options(&options.source);
    free(options.output);
    free(options.stats);
}
