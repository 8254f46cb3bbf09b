#include "render/tree_outlines.h"

#include "base/memory.h"
#include "ground/layout.h"

void sward_refresh_outlines(sward_gpu *gpu, const sward_world *world, sward_species_id species,
                            sward_outlines *outlines)
{
    const uint64_t revision = sward_world_stands_revision(world, species);
    if (revision == outlines->revision) {
        return;
    }
    const uint32_t count = sward_world_stand_count(world, species);
    sward_stand_outline *stands = sward_grow(&gpu->allocator, outlines->stands, sizeof *stands,
                                             &outlines->capacity, count, &gpu->failure);
    outlines->count = 0;
    if (!stands) {
        return;
    }
    outlines->stands = stands;
    outlines->revision = revision;
    for (uint32_t number = 0; number < count; ++number) {
        sward_stand stand;
        if (sward_world_stand(world, species, number, &stand)) {
            stands[outlines->count++] = (sward_stand_outline){
                .bounds = stand.bounds,
                .cell = {sward_cell_of(stand.origin[0]), sward_cell_of(stand.origin[2])},
                .number = number,
                .count = stand.count,
                .least_size = stand.least_size,
                .greatest_size = stand.greatest_size,
                .identity = stand.identity,
                .revision = stand.revision,
            };
        }
    }
}
