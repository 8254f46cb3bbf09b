#include "render/portable/stand_textures.h"

#include "base/memory.h"
#include "passes.h"

#include <string.h>

enum {
    SWEEP_TURNS = 16
};

struct sward_stand_texture {
    sward_gpu_object *image;
    uint64_t identity, revision;
};

static sward_gpu_object *upload_records(sward_gpu *gpu, const sward_stand *stand)
{
    sward_texture texture = {.width = 3 * SWARD_ROW_TREES,
                             .height = sward_groups_for(stand->count, SWARD_ROW_TREES),
                             .levels = 1,
                             .format = SWARD_TEXEL_RG32_UINT};
    texture.size = sward_texture_level_size(&texture, 0);
    void *whole_rows = sward_allocate(&gpu->allocator, texture.size, &gpu->failure);
    if (!whole_rows) {
        return NULL;
    }
    texture.texels = memcpy(whole_rows, stand->records, stand->count * sizeof *stand->records);
    sward_gpu_object *image = gpu->api->upload_texture(gpu, &texture);
    sward_release(&gpu->allocator, whole_rows);
    return image;
}

const sward_gpu_object *sward_fetch_stand_texture(sward_gpu *gpu, sward_stand_textures *textures,
                                                  sward_species_id species, uint32_t number,
                                                  const sward_stand *stand)
{
    const size_t shelf = species.number - 1;
    sward_stand_texture *copies =
        sward_grow(&gpu->allocator, textures->stands[shelf], sizeof *copies,
                   &textures->capacities[shelf], number + 1, &gpu->failure);
    if (!copies) {
        return NULL;
    }
    textures->stands[shelf] = copies;
    sward_stand_texture *copy = &copies[number];
    if (!copy->image || copy->identity != stand->identity || copy->revision != stand->revision) {
        gpu->api->release(gpu, copy->image);
        *copy = (sward_stand_texture){upload_records(gpu, stand), stand->identity, stand->revision};
    }
    return copy->image;
}

void sward_sweep_stand_textures(sward_gpu *gpu, sward_stand_textures *textures,
                                const sward_world *world)
{
    textures->turn = (textures->turn + 1) % SWEEP_TURNS;
    const uint32_t species_count = sward_world_species_count(world);
    for (uint32_t shelf = 0; shelf < species_count; ++shelf) {
        for (uint32_t number = textures->turn; number < textures->capacities[shelf];
             number += SWEEP_TURNS) {
            sward_stand_texture *copy = &textures->stands[shelf][number];
            sward_stand stand;
            if (copy->image &&
                !(sward_world_stand(world, (sward_species_id){shelf + 1}, number, &stand) &&
                  stand.identity == copy->identity)) {
                gpu->api->release(gpu, copy->image);
                copy->image = NULL;
            }
        }
    }
}

void sward_release_stand_textures(sward_gpu *gpu, const sward_stand_textures *textures)
{
    for (uint32_t shelf = 0; shelf < SWARD_MAX_SPECIES; ++shelf) {
        for (uint32_t number = 0; number < textures->capacities[shelf]; ++number) {
            gpu->api->release(gpu, textures->stands[shelf][number].image);
        }
        sward_release(&gpu->allocator, textures->stands[shelf]);
    }
}
