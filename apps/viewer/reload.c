#include "viewer/reload.h"

#include "host/fail.h"
#include "host/threads.h"

#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

static const double look_period = 0.25; // s

typedef struct load_job {
    const render_options *options;
    double eye[3];
    thrd_t thread;

    // These are the thread's until it is done.
    viewer_level *level;
    viewer_watch watch;
    bool knows_files;
    sward_error failure;
    atomic_bool done;
} load_job;

static void read_level(void *user)
{
    load_job *job = user;
    level_read(job->level, job->options, &job->watch);
}

static void start_level(void *user)
{
    load_job *job = user;
    stage_set_for_edits(&job->level->stage, &job->level->source);
    level_start(job->level, job->options, job->eye);
}

// In two tries, since what a good read has made is the level's to release.
static int load(void *user)
{
    load_job *job = user;
    job->knows_files = host_try(read_level, job, &job->failure);
    if (!job->knows_files || !host_try(start_level, job, &job->failure)) {
        level_close(job->level);
        job->level = NULL;
    }
    atomic_store(&job->done, true);
    return 0;
}

static void begin(viewer_reload *reload, const double eye[3])
{
    load_job *job = host_allocate(1, sizeof *job);
    *job = (load_job){.options = reload->options,
                      .eye = {eye[0], eye[1], eye[2]},
                      .level = host_allocate(1, sizeof(viewer_level))};
    reload->job = job;
    reload->wanted = false;
    if (thrd_create(&job->thread, load, job) != thrd_success) {
        host_fail("cannot start a thread");
    }
}

// A scene that cannot be read names no files, so the last ones are still watched.
static viewer_level *finish(viewer_reload *reload)
{
    load_job *job = reload->job;
    thrd_join(job->thread, NULL);
    viewer_level *level = job->level;
    watch_clear(job->knows_files ? &reload->watch : &job->watch);
    reload->watch = job->knows_files ? job->watch : reload->watch;
    reload->failure = job->failure;
    reload->job = NULL;
    free(job);
    return level;
}

viewer_level *reload_poll(viewer_reload *reload, double now, const double eye[3])
{
    if (reload->job && atomic_load(&reload->job->done)) {
        viewer_level *level = finish(reload);
        if (!level) {
            fprintf(stderr, "sward: %s\n", reload->failure.message);
        }
        return level;
    }
    if (!reload->job && now >= reload->next_look) {
        reload->next_look = now + look_period;
        if (watch_poll(&reload->watch) || reload->wanted) {
            begin(reload, eye);
        }
    }
    return NULL;
}

void reload_destroy(viewer_reload *reload)
{
    level_close(reload->job ? finish(reload) : NULL);
    watch_clear(&reload->watch);
}
