// What a canvas drew. The GPU's counts are copied out, and read some frames later.
#include "render/canvas.h"

void sward_record_report(sward_canvas *canvas)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    uint64_t frame = canvas->renderer->frame;
    uint32_t slot = canvas->newest_report;
    if (canvas->notes[slot].stats.frame != frame) {
        slot = (slot + 1) % SWARD_REPORT_SLOTS;
    }
    sward_frame_note note = {sward_canvas_runs_compute(canvas), canvas->list.stats};
    note.stats.frame = frame;
    note.stats.tree_reach = canvas->trees.reach;
    if (note.has_report) {
        const sward_gpu_range report = {canvas->scratch.control, offsetof(sward_control, report),
                                        sizeof(sward_report)};
        gpu->api->copy(gpu, report, canvas->reports, slot * sizeof(sward_report));
        gpu->api->barrier(gpu, SWARD_GPU_TRANSFER, SWARD_GPU_CPU);
    }
    if (!sward_gpu_failed(gpu)) {
        canvas->newest_report = slot;
        canvas->notes[slot] = note;
    }
}

static void add_report(const sward_report *report, sward_stats *stats)
{
    stats->budget_share = report->budget_share;
    for (const sward_tally *tally = report->tallies; tally < report->tallies + SWARD_DISPATCH_ROWS;
         ++tally) {
        stats->grass_drawn += tally->drawn;
        stats->grass_as_triangles += tally->triangles;
        stats->trees_as_triangles += tally->tree_triangles;
        for (size_t lod = 0; lod < SWARD_TREE_LODS; ++lod) {
            stats->trees_drawn += tally->trees[lod];
            stats->trees_by_lod[lod] += tally->trees[lod];
        }
    }
}

sward_stats sward_canvas_stats(const sward_canvas *canvas)
{
    const sward_renderer *renderer = canvas->renderer;
    const sward_report *reports = renderer->gpu->api->shared_bytes(canvas->reports);
    const sward_report *newest = NULL;
    sward_stats stats = {.tree_reach = INFINITY};
    for (uint32_t slot = 0; slot < SWARD_REPORT_SLOTS; ++slot) {
        const sward_frame_note *note = &canvas->notes[slot];
        if (note->stats.frame > stats.frame && note->stats.frame <= renderer->finished_frame) {
            stats = note->stats;
            newest = note->has_report ? &reports[slot] : NULL;
        }
    }
    if (newest) {
        add_report(newest, &stats);
    }
    stats.tier = canvas->tier;
    stats.gpu_bytes = canvas->scratch.bytes + canvas->trees.work_words * sizeof(uint32_t) +
                      SWARD_REPORT_SLOTS * sizeof(sward_report);

    // With no grass, nothing has planned its share.
    stats.budget_share = stats.budget_share > 0.0f ? stats.budget_share : 1.0f;
    return stats;
}
