#include "render/mirror.h"

#include "base/memory.h"

// Changes go through memory that every later frame keeps, so a large one is a new upload instead.
static const size_t most_changed_bytes = 4 << 20;

struct sward_mirror_shelf {
    sward_observer_id observer;
    sward_texture_copy copies[1 + SWARD_MAX_SPECIES][SWARD_TEXTURE_SLOT_COUNT];
};

static size_t changed_bytes(const sward_texture *texture, uint64_t since)
{
    size_t texels = 0;
    for (sward_texel_rect change = {0}; sward_texture_next_change(texture, since, &change);) {
        texels += (size_t)change.width * change.height;
    }
    return texels * sward_texel_size(texture->format);
}

void sward_refresh_copy(sward_gpu *gpu, const sward_texture *source, sward_texture_copy *kept)
{
    if (kept->identity != source->identity ||
        changed_bytes(source, kept->revision) > most_changed_bytes) {
        gpu->api->release(gpu, kept->image);
        *kept = (sward_texture_copy){gpu->api->upload_texture(gpu, source), source->identity,
                                     source->revision};
        kept->identity = kept->image ? kept->identity : 0;
    } else if (kept->revision != source->revision) {
        gpu->api->update_texture(gpu, kept->image, source, kept->revision);
        kept->revision = sward_gpu_failed(gpu) ? kept->revision : source->revision;
    }
}

const sward_gpu_object *sward_mirror_fetch(sward_gpu *gpu, sward_mirror *mirror,
                                           const sward_world *world, sward_observer_id observer,
                                           sward_species_id species, sward_texture_slot slot)
{
    sward_mirror_shelf **shelf =
        &mirror->shelves[sward_slot_follows_observer(slot) ? sward_observer_index(observer)
                                                           : SWARD_MAX_OBSERVERS];
    if (!*shelf) {
        *shelf = sward_allocate(&gpu->allocator, sizeof **shelf, &gpu->failure);
    }
    if (!*shelf) {
        return NULL;
    }
    (*shelf)->observer = observer;
    sward_texture_copy *kept =
        &(*shelf)->copies[sward_slot_follows_species(slot) ? species.number : 0][slot];
    sward_refresh_copy(gpu, sward_world_texture(world, observer, species, slot), kept);
    return kept->image;
}

static void release_shelf(sward_gpu *gpu, sward_mirror_shelf **shelf)
{
    for (size_t species = 0; *shelf && species <= SWARD_MAX_SPECIES; ++species) {
        for (size_t slot = 0; slot < SWARD_TEXTURE_SLOT_COUNT; ++slot) {
            gpu->api->release(gpu, (*shelf)->copies[species][slot].image);
        }
    }
    sward_release(&gpu->allocator, *shelf);
    *shelf = NULL;
}

void sward_mirror_sweep(sward_gpu *gpu, sward_mirror *mirror, const sward_world *world)
{
    for (sward_mirror_shelf **shelf = mirror->shelves;
         shelf < mirror->shelves + SWARD_MAX_OBSERVERS; ++shelf) {
        if (*shelf && !sward_world_texture(world, (*shelf)->observer, (sward_species_id){0},
                                           SWARD_TEXTURE_HEIGHT)) {
            release_shelf(gpu, shelf);
        }
    }
}

void sward_mirror_release(sward_gpu *gpu, sward_mirror *mirror)
{
    for (size_t i = 0; i < SWARD_COUNT_OF(mirror->shelves); ++i) {
        release_shelf(gpu, &mirror->shelves[i]);
    }
}
