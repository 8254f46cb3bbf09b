#include "render/canvas.h"

#include "base/memory.h"

#include <string.h>

void sward_bin_add(sward_gpu *gpu, sward_bin *bin, uint32_t first_word, uint32_t second_word)
{
    sward_entry *entries = bin->count < bin->capacity
                               ? bin->entries
                               : sward_grow(&gpu->allocator, bin->entries, sizeof *entries,
                                            &bin->capacity, bin->count + 1, &gpu->failure);
    if (entries) {
        bin->entries = entries;
        entries[bin->count++] = (sward_entry){{first_word, second_word}};
    }
}

void sward_draw_list_add(sward_gpu *gpu, sward_draw_list *list, sward_draw draw, sward_bin *bin)
{
    for (uint32_t first = 0; first < bin->count; first += SWARD_DRAW_ENTRIES) {
        sward_draw *draws = sward_grow(&gpu->allocator, list->draws, sizeof *draws, &list->capacity,
                                       list->count + 1, &gpu->failure);
        if (!draws) {
            break;
        }

        // OpenGL wants the whole block bound, however little of it is read.
        draw.part.entry_count =
            bin->count - first < SWARD_DRAW_ENTRIES ? bin->count - first : SWARD_DRAW_ENTRIES;
        struct {
            sward_part_params part;
            sward_entry entries[SWARD_DRAW_ENTRIES];
        } block = {.part = draw.part};
        memcpy(block.entries, bin->entries + first, draw.part.entry_count * sizeof *block.entries);
        draw.bindings.uniforms[SWARD_UNIFORM_PART] =
            gpu->api->upload_for_frame(gpu, &block, sizeof block);
        list->draws = draws;
        draws[list->count++] = draw;
    }
    bin->count = 0;
}

void sward_draw_list_record(const sward_canvas *canvas)
{
    sward_gpu *gpu = canvas->renderer->gpu;
    const sward_draw_list *list = &canvas->list;
    for (uint32_t order = 0; order < 2 * SWARD_BINS; ++order) {
        for (uint32_t i = 0; i < list->count; ++i) {
            const sward_draw *draw = &list->draws[i];
            if (draw->order == order) {
                sward_bind_frame(canvas, draw->pipeline, draw->bindings);
                gpu->api->draw_indexed(
                    gpu, draw->indices, draw->first_index, draw->index_count,
                    sward_groups_for(draw->part.entry_count, draw->entries_each));
            }
        }
    }
}

void sward_draw_list_release(const sward_gpu *gpu, const sward_draw_list *list)
{
    for (size_t i = 0; i < SWARD_BINS; ++i) {
        sward_release(&gpu->allocator, list->bins[i].entries);
    }
    sward_release(&gpu->allocator, list->draws);
}
