#include "render/portable/stand_textures.h"

#include "base/memory.h"
#include "passes.h"

#include <string.h>

enum {
    SWEEP_TURNS = 16,
    SHEET_ROWS = 64
};

// Rows that a stand leaves are not used again, and it lasts until its last user goes.
struct sward_stand_sheet {
    sward_gpu_object *image;
    uint32_t free_rows, users;
};

struct sward_stand_texture {
    sward_stand_sheet *sheet;
    uint32_t row, rows;
    uint64_t identity, revision;
};

static sward_texture rows_of_records(uint32_t rows)
{
    sward_texture texture = {
        .width = 3 * SWARD_ROW_TREES, .height = rows, .levels = 1, .format = SWARD_TEXEL_RG32_UINT};
    texture.size = sward_texture_level_size(&texture, 0);
    return texture;
}

// Accepts NULL.
static void leave_sheet(sward_gpu *gpu, sward_stand_sheet *sheet)
{
    if (sheet && --sheet->users == 0) {
        gpu->api->release(gpu, sheet->image);
        sward_release(&gpu->allocator, sheet);
    }
}

// Being open counts as a use.
static bool make_room(sward_gpu *gpu, sward_stand_textures *textures, uint32_t rows)
{
    if (textures->open && textures->open->free_rows >= rows) {
        return true;
    }
    const sward_texture blank = rows_of_records(rows > SHEET_ROWS ? rows : SHEET_ROWS);
    leave_sheet(gpu, textures->open);
    textures->open = sward_allocate(&gpu->allocator, sizeof *textures->open, &gpu->failure);
    if (!textures->open) {
        return false;
    }
    sward_gpu_object *image = gpu->api->upload_texture(gpu, &blank);
    *textures->open = (sward_stand_sheet){image, image ? blank.height : 0, 1};
    return image;
}

// Gives the stand other rows, unless those that it has are enough.
static bool seat(sward_gpu *gpu, sward_stand_textures *textures, uint32_t rows,
                 sward_stand_texture *copy)
{
    if (copy->sheet && copy->rows >= rows) {
        return true;
    }
    leave_sheet(gpu, copy->sheet);
    *copy = (sward_stand_texture){0};
    if (!make_room(gpu, textures, rows)) {
        return false;
    }
    sward_stand_sheet *sheet = textures->open;
    ++sheet->users;
    sheet->free_rows -= rows;
    *copy = (sward_stand_texture){sheet, sheet->free_rows, .rows = rows};
    return true;
}

static void upload_records(sward_gpu *gpu, sward_stand_textures *textures, const sward_stand *stand,
                           sward_stand_texture *copy)
{
    sward_texture texture = rows_of_records(sward_groups_for(stand->count, SWARD_ROW_TREES));
    void *whole_rows = seat(gpu, textures, texture.height, copy)
                           ? sward_allocate(&gpu->allocator, texture.size, &gpu->failure)
                           : NULL;
    if (whole_rows) {
        texture.texels = memcpy(whole_rows, stand->records, stand->count * sizeof *stand->records);
        gpu->api->write_texture(gpu, copy->sheet->image, &texture, copy->row, 0);
        sward_release(&gpu->allocator, whole_rows);
    }
    copy->identity = sward_gpu_failed(gpu) ? 0 : stand->identity;
    copy->revision = stand->revision;
}

sward_stand_place sward_fetch_stand_texture(sward_gpu *gpu, sward_stand_textures *textures,
                                            sward_species_id species, uint32_t number,
                                            const sward_stand *stand)
{
    const size_t shelf = species.number - 1;
    sward_stand_texture *copies =
        sward_grow(&gpu->allocator, textures->stands[shelf], sizeof *copies,
                   &textures->capacities[shelf], number + 1, &gpu->failure);
    if (!copies) {
        return (sward_stand_place){0};
    }
    textures->stands[shelf] = copies;
    sward_stand_texture *copy = &copies[number];
    if (!copy->sheet || copy->identity != stand->identity || copy->revision != stand->revision) {
        upload_records(gpu, textures, stand, copy);
    }
    return (sward_stand_place){copy->sheet ? copy->sheet->image : NULL,
                               copy->row * SWARD_ROW_TREES};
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
            if (copy->sheet &&
                !(sward_world_stand(world, (sward_species_id){shelf + 1}, number, &stand) &&
                  stand.identity == copy->identity)) {
                leave_sheet(gpu, copy->sheet);
                copy->sheet = NULL;
            }
        }
    }
}

void sward_release_stand_textures(sward_gpu *gpu, const sward_stand_textures *textures)
{
    for (uint32_t shelf = 0; shelf < SWARD_MAX_SPECIES; ++shelf) {
        for (uint32_t number = 0; number < textures->capacities[shelf]; ++number) {
            leave_sheet(gpu, textures->stands[shelf][number].sheet);
        }
        sward_release(&gpu->allocator, textures->stands[shelf]);
    }
    leave_sheet(gpu, textures->open);
}
