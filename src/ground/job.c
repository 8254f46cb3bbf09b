#include "ground/job.h"

#include "base/error.h"
#include "ground/chunk_codec.h"

static const uint32_t missing = UINT32_MAX;

static sward_job *job_of(const sward_request *request)
{
    return (sward_job *)((const char *)request - offsetof(sward_job, request));
}

static sward_rect samples_of(const sward_job *job)
{
    return sward_map_chunk_rect(job->map, job->entry->key.place[0], job->entry->key.place[1]);
}

static void forget_samples(const sward_job *job)
{
    sward_fill_wide(job->wide, (size_t)sward_chunk_side(&job->result), samples_of(job), missing);
}

bool sward_request_give(sward_request *request, const sward_block *tile, sward_error *error)
{
    const sward_job *job = job_of(request);
    sward_rect whole = samples_of(job);
    sward_rect given;
    return sward_locate_block(&job->map->layout, tile, &given, error) &&
           (sward_rect_is_empty(sward_rect_overlap(given, whole)) ||
            sward_overlay_values(&tile->values, given.low[0] - whole.low[0],
                                 given.low[1] - whole.low[1], job->result.type, job->wide,
                                 sward_chunk_side(&job->result), error));
}

bool sward_request_give_encoded(sward_request *request, const void *bytes, size_t size,
                                sward_error *error)
{
    const sward_job *job = job_of(request);
    sward_chunk shape;
    if (!sward_decode_shape(bytes, size, NULL, &shape, error)) {
        return false;
    }
    if (shape.type != job->result.type || shape.shift != job->result.shift) {
        return SWARD_FAIL(error, SWARD_ERROR_FILE,
                          "the bytes hold a chunk of another type or side");
    }
    bool whole = sward_decode_samples(bytes, size, &shape, job->wide, job->scratch, error);
    if (!whole) {
        forget_samples(job);
    }
    return whole;
}

bool sward_request_is_cancelled(const sward_request *request)
{
    return atomic_load(&job_of(request)->task.cancelled);
}

// The middle of a square is safe from rounding. The map's last corner has no square of its own.
static double anchor_of(const sward_layout *layout, int axis, int32_t sample)
{
    bool on_edge = layout->desc.position == SWARD_SAMPLES_ON_CORNERS &&
                   sample == layout->samples.high[axis] - 1;
    return sward_layout_coordinate(layout, axis, sample + (on_edge ? -0.5 : 0.5));
}

static sward_answer ask_for_sample(sward_job *job, int32_t x, int32_t z, const uint32_t *sample)
{
    const sward_provider *provider = sward_map_provider(job->map);
    if (sward_request_is_cancelled(&job->request)) {
        return SWARD_ANSWER_NOT_YET;
    }
    double anchor[] = {anchor_of(&job->map->layout, 0, x), anchor_of(&job->map->layout, 1, z)};
    job->request.anchor[0] = anchor[0];
    job->request.anchor[1] = anchor[1];
    sward_answer answer = provider->load(&job->request, provider->user, &job->task.error);
    if (answer == SWARD_ANSWER_READY && *sample == missing) {
        sward_set_error(&job->task.error, SWARD_ERROR_PROVIDER,
                        "its provider gave no tile for the anchor at %.10g, %.10g", anchor[0],
                        anchor[1]);
        return SWARD_ANSWER_FAILED;
    }
    return answer;
}

// Much quicker than looking for each, as the compiler tests many samples at once.
static bool has_gap(const uint32_t *samples, size_t count)
{
    uint32_t gaps = 0;
    for (size_t i = 0; i < count; ++i) {
        gaps += samples[i] == missing;
    }
    return gaps > 0;
}

static sward_answer stitch_tiles(sward_job *job)
{
    const sward_layout *layout = &job->map->layout;
    const sward_value_type type = job->result.type;
    sward_rect whole = samples_of(job);
    sward_rect wanted = sward_rect_overlap(whole, layout->samples);
    size_t side = sward_rect_side(whole, 0);
    for (int axis = 0; axis < 2; ++axis) {
        job->request.chunk[axis] = job->entry->key.place[axis];
        job->request.origin[axis] = sward_layout_coordinate(layout, axis, wanted.low[axis]);
    }
    job->request.columns = (uint32_t)sward_rect_side(wanted, 0);
    job->request.rows = (uint32_t)sward_rect_side(wanted, 1);

    forget_samples(job);
    for (int32_t z = whole.low[1]; z < whole.high[1]; ++z) {
        uint32_t *sample = &job->wide[sward_rect_index(whole, side, whole.low[0], z)];
        if (sward_rect_covers(wanted, sward_rect_at(whole.low[0], z, (int32_t)side, 1)) &&
            !has_gap(sample, side)) {
            continue;
        }
        for (int32_t x = whole.low[0]; x < whole.high[0]; ++x, ++sample) {
            if (!sward_rect_holds(wanted, x, z)) {
                *sample = sward_wide_nothing(type);
            } else if (*sample == missing) {
                sward_answer answer = ask_for_sample(job, x, z, sample);
                if (answer != SWARD_ANSWER_READY) {
                    return answer;
                }
            }
        }
    }
    return SWARD_ANSWER_READY;
}

static void keep_edits(const sward_job *job)
{
    sward_rect whole = sward_chunk_rect(&job->result);
    sward_chunk_expand_whole(&job->entry->edited, job->scratch);
    SWARD_FOR_EACH_IN (whole, x, z) {
        size_t index = sward_rect_index(whole, sward_rect_side(whole, 0), x, z);
        if (job->scratch[index]) {
            job->wide[index] = sward_chunk_fetch(&job->entry->chunk, x, z);
        }
    }
}

sward_answer sward_run_load(sward_task *task)
{
    sward_job *job = (sward_job *)task;
    sward_answer answer = stitch_tiles(job);
    if (answer == SWARD_ANSWER_READY) {
        if (job->keeps_edits) {
            keep_edits(job);
        }
        sward_chunk_pack(&job->result, job->wide, job->result.data);
    }
    return answer;
}

sward_answer sward_run_store(sward_task *task)
{
    const sward_job *job = (const sward_job *)task;
    const sward_provider *provider = sward_map_provider(job->map);
    return provider->store(job->entry->key.place, &job->entry->chunk, provider->user, &task->error)
               ? SWARD_ANSWER_READY
               : SWARD_ANSWER_FAILED;
}
