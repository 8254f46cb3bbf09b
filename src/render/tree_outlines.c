#include "render/tree_outlines.h"

#include "base/memory.h"
#include "ground/layout.h"

static void add_outline(const sward_stand *stand, uint32_t number, sward_outlines *outlines)
{
    sward_stand_group *group = &outlines->groups[outlines->count / SWARD_GROUP_STANDS];
    const bool begins = outlines->count % SWARD_GROUP_STANDS == 0;
    for (size_t axis = 0; axis < 3; ++axis) {
        const double min = stand->origin[axis] + stand->bounds.min[axis];
        const double max = stand->origin[axis] + stand->bounds.max[axis];
        group->min[axis] = begins || min < group->min[axis] ? min : group->min[axis];
        group->max[axis] = begins || max > group->max[axis] ? max : group->max[axis];
    }
    outlines->stands[outlines->count++] = (sward_stand_outline){
        .bounds = stand->bounds,
        .cell = {sward_cell_of(stand->origin[0]), sward_cell_of(stand->origin[2])},
        .number = number,
        .count = stand->count,
        .least_size = stand->least_size,
        .greatest_size = stand->greatest_size,
        .identity = stand->identity,
        .revision = stand->revision,
    };
}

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
    outlines->stands = stands ? stands : outlines->stands;
    sward_stand_group *groups =
        sward_grow(&gpu->allocator, outlines->groups, sizeof *groups, &outlines->group_capacity,
                   count / SWARD_GROUP_STANDS + 1, &gpu->failure);
    outlines->groups = groups ? groups : outlines->groups;
    outlines->count = 0;
    if (!stands || !groups) {
        return;
    }
    outlines->revision = revision;
    for (uint32_t number = 0; number < count; ++number) {
        sward_stand stand;
        if (sward_world_stand(world, species, number, &stand)) {
            add_outline(&stand, number, outlines);
        }
    }
}

void sward_release_outlines(const sward_gpu *gpu, const sward_outlines *outlines)
{
    sward_release(&gpu->allocator, outlines->stands);
    sward_release(&gpu->allocator, outlines->groups);
}
