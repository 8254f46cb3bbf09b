#include "viewer/level.h"

#include "host/fail.h"

#include <GLFW/glfw3.h>
#include <math.h>
#include <stdlib.h>

void level_read(viewer_level *level, const render_options *options, viewer_watch *watch)
{
    const source_options *named = &options->source;
    const char *paths[] = {named->file,   named->heightmap,  named->density,       named->model,
                           named->plants, named->blade_mask, named->blade_gradient};
    for (size_t i = 0; i < COUNT_OF(paths); ++i) {
        watch_add(watch, paths[i]);
    }
    level->source = read_source(named);
    for (uint32_t i = 0; i < level->source.scene->file_count; ++i) {
        watch_add(watch, level->source.scene->files[i]);
    }
}

void level_start(viewer_level *level, const render_options *options, const double eye[3])
{
    sward_world *world = level->stage.world;
    level->playback = start_playback(&level->source);
    sward_error error;
    host_require(
        sward_world_move_observer(world, level->stage.observer, eye, &error) &&
            sward_world_load(world, INFINITY, &error) &&
            sward_playback_run(level->playback, time_or_saved(options->time, world), &error),
        &error);
}

void level_close(viewer_level *level)
{
    if (!level) {
        return;
    }
    history_clear(&level->history);
    sward_playback_destroy(level->playback);
    if (level->source.workers) {
        close_source(&level->source);
    }
    free(level->saved.path);
    free(level);
}

static bool move_body(viewer_level *level, const sward_body_pose *pose, sward_error *error)
{
    if (level->body.number) {
        return sward_world_move_body(level->stage.world, level->body, pose, error);
    }
    sward_body_desc body = sward_default_body_desc(SWARD_BODY_CAPSULE);
    body.pose = *pose;
    level->body = sward_world_add_body(level->stage.world, &body, error);
    return level->body.number;
}

void level_run(viewer_level *level, double seconds, const sward_body_pose *pose,
               viewer_notice *notice)
{
    sward_world *world = level->stage.world;
    sward_error error;
    bool running =
        move_body(level, pose, &error) &&
        sward_world_move_observer(world, level->stage.observer, pose->position, &error) &&
        sward_playback_run(level->playback, sward_world_time(world) + seconds, &error);

    // An update's budget suits a fast frame. Streaming gets the same share of a slow one.
    const double deadline = glfwGetTime() + 0.1 * seconds;
    while (running && !sward_world_stream_stats(world).loaded && glfwGetTime() < deadline) {
        running = sward_world_update(world, &error);
    }
    check(notice, running, &error);
}

// A playback puts out every fire some minutes after it began, or after its own last ignition.
void level_allow_fire(viewer_level *level)
{
    sward_playback *fresh = start_playback(&level->source);
    sward_playback_destroy(level->playback);
    level->playback = fresh;
}

bool level_is_unsaved(const viewer_level *level)
{
    return level->wind_unsaved || history_state(&level->history) != level->saved_state;
}
