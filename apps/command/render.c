// sward render
#include "command/commands.h"
#include "command/outputs.h"
#include "command/stage.h"
#include "command/viewpoint.h"
#include "host/fail.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sward/poses.h>

static void write_stats(const char *path, const app_source *source, const host_scenery *scenery,
                        const sward_camera *camera, sward_stats stats)
{
    const host_device *host = scenery->host;
    json_t *times = json_object();
    for (host_step step = 0; step < HOST_STEPS; ++step) {
        json_object_set_new(times, host_step_names[step], json_real(scenery->milliseconds[step]));
    }
    json_t *lods = json_array();
    for (size_t lod = 0; lod < COUNT_OF(stats.trees_by_lod); ++lod) {
        json_array_append_new(lods, json_integer((json_int_t)stats.trees_by_lod[lod]));
    }
    json_t *report = json_pack(
        "{ss ss ss sI sI sI so so sf sI so so so}", "device", host->properties.deviceName,
        "backend", host->api->name, "tier", sward_tier_name(stats.tier), "grass_drawn",
        (json_int_t)stats.grass_drawn, "grass_as_triangles", (json_int_t)stats.grass_as_triangles,
        "instances_drawn", (json_int_t)stats.trees_drawn, "instances_by_lod", lods,
        "instance_reach", isinf(stats.tree_reach) ? json_null() : json_real(stats.tree_reach),
        "budget_share", (double)stats.budget_share, "gpu_bytes", (json_int_t)stats.gpu_bytes,
        "milliseconds", times, "camera", point_on_map(source, camera->position), "look_at",
        point_on_map(source, camera->target));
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

static void write_frame(app_stage *stage, const render_options *options, int frame,
                        sward_stats *stats)
{
    char path[FILENAME_MAX];
    sward_error error;
    uint8_t *picture = stage_draw(stage, stats);
    label_images labels = {0};
    float share = stats->budget_share;
    if (stage->labeller.canvas) {
        labels = stage_label(stage);
        share = fminf(share, host_grass_stats(&stage->labeller).budget_share);
    }
    if (options->exact && (share < 1.0f || !isinf(stats->tree_reach))) {
        host_fail(
            "the view has too many plants to draw exactly in the %s tier: lower their radius%s",
            sward_tier_name(stats->tier),
            stats->tier == SWARD_TIER_PORTABLE ? "" : ", or try --tier portable");
    }
    name_output(options, options->output, frame, path);
    host_require(sward_write_png(
                     path, (sward_pixels){picture, stage->view.width, stage->view.height}, &error),
                 &error);
    for (label_kind kind = 0; kind < LABEL_KINDS; ++kind) {
        if (options->labels[kind]) {
            name_output(options, options->labels[kind], frame, path);
            write_label(path, kind, &labels, &stage->view, stage->scene);
        }
    }
    free_labels(&labels);
    free(picture);
}

// A pixel's centre is at whole numbers, as in OpenCV.
static sward_view view_through(const sward_camera *camera, numbers intrinsics)
{
    sward_error error;
    sward_view view;
    if (!sward_view_from_camera(camera, &view, &error)) {
        host_fail_usage("%s", error.message);
    }
    if (intrinsics.given) {
        view.clip_from_view[0] = (float)(2.0 * intrinsics.value[0] / view.width);
        view.clip_from_view[5] = (float)(-2.0 * intrinsics.value[1] / view.height);
        view.clip_from_view[8] = (float)(1.0 - (2.0 * intrinsics.value[2] + 1.0) / view.width);
        view.clip_from_view[9] = (float)(1.0 - (2.0 * intrinsics.value[3] + 1.0) / view.height);
        view.lod = sward_view_lod_eye(&view);
    }
    return view;
}

// Which frames are drawn, when, and from where.
typedef struct sequence {
    int first, last;
    sward_pose_list *poses; // NULL for a camera that stands still.
    sward_camera camera;
} sequence;

static sequence read_sequence(const render_options *options)
{
    sequence frames = {(int)options->frames.value[0], (int)options->frames.value[1], .poses = NULL};
    if (options->poses) {
        sward_error error;
        host_require((frames.poses = sward_pose_list_read(options->poses, &error)), &error);
        const int last = (int)frames.poses->count - 1;
        if (frames.last > last) {
            host_fail_usage("%s has frames 0 to %d, so --frames cannot end at %d", options->poses,
                            last, frames.last);
        }
        frames.last = options->frames.given ? frames.last : last;
    }
    return frames;
}

// Returns the frame's time.
static double take_pose(sequence *frames, int frame)
{
    const sward_pose *pose = &frames->poses->poses[frame];
    memcpy(frames->camera.position, pose->position, sizeof pose->position);
    memcpy(frames->camera.target, pose->target, sizeof pose->target);
    frames->camera.roll = pose->roll;
    return pose->time;
}

// The frames before the first are played too, so that a sequence is the same however it is split.
static sward_stats write_frames(app_stage *stage, const app_source *source,
                                const render_options *options, sequence *frames)
{
    const double start = time_or_saved(options->time, stage->world);
    sward_playback *playback = start_playback(source);
    sward_stats stats = {0};
    for (int frame = 0; frame <= frames->last; ++frame) {
        const double time =
            frames->poses ? take_pose(frames, frame) : start + frame / options->frame_rate;
        const bool needs_ground = frame >= frames->first || source->scene->event_count > 0;
        sward_error error;
        host_require(!needs_ground || (sward_world_move_observer(stage->world, stage->observer,
                                                                 frames->camera.position, &error) &&
                                       sward_world_load(stage->world, INFINITY, &error)),
                     &error);
        host_require(sward_playback_run(playback, time, &error) &&
                         sward_world_load(stage->world, INFINITY, &error),
                     &error);
        if (frame >= frames->first) {
            stage->view = view_through(&frames->camera, options->intrinsics);
            write_frame(stage, options, frame, &stats);
        }
    }
    sward_playback_destroy(playback);
    return stats;
}

void run_render(int count, const char **arguments)
{
    render_options options = parse_render_options(count, arguments);
    sequence frames = read_sequence(&options);
    app_source source = read_source(&options.source);
    sward_error error;
    if (frames.poses && !sward_pose_list_place(frames.poses, georeference_of(&source), &error)) {
        fail_on_file(&error, !source.loose);
    }
    if (options.labels[LABEL_ROWS] && source.file) {
        host_fail_usage(
            "--rows needs the plant list, which a world file does not keep: give its scene");
    }
    for (int frame = frames.first; frame <= frames.last; ++frame) {
        check_outputs(&source, &options, frame);
    }
    app_stage stage;
    stage_set(&stage, &source);
    frames.camera = frames.poses
                        ? sward_default_camera()
                        : choose_camera(&source, stage.overviews, &options, stage.observer);
    frames.camera.width = options.width;
    frames.camera.height = options.height;
    frames.camera.vertical_fov = options.vertical_fov;
    view_through(&frames.camera, options.intrinsics);

    stage_light(&stage, &options);
    const sward_stats stats = write_frames(&stage, &source, &options, &frames);
    if (!isinf(stats.tree_reach)) {
        fprintf(stderr,
                "sward: warning: the view has too many trees, so those past %.0f m are left out\n",
                stats.tree_reach);
    }
    if (options.stats) {
        write_stats(options.stats, &source, &stage.scenery, &frames.camera, stats);
    }

    stage_strike(&stage);
    close_source(&source);
    sward_pose_list_destroy(frames.poses);
    free_render_options(&options);
}
