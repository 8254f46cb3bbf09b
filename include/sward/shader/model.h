// Where modelled plants stand, and which LOD a square metre of them takes.
#ifndef SWARD_SHADER_MODEL_H
#define SWARD_SHADER_MODEL_H

#include "cell.h"

#define SWARD_SQUARES 16u      // Square metres in a cell.
#define SWARD_SCATTER_SIZE 256 // texels each way in the scatter noise, at 16 a metre

// Plants thin out over this last part of the way to the next LOD, so that none pops.
#define SWARD_LOD_FADE 0.5f

// How steep a slope a plant's spread follows, in m per m.
#define SWARD_MAX_SHEAR 1.0f

// One plant of the square metre.
SWARD_STRUCT(sward_slot)
{
    uint32_t offset; // Its root, in 1/65536 m: X in the low half and Z in the high.
    // It grows where the density, 0..65536, is above the low half of `rank`, plus a share of
    // `rank_step` that each square draws. The high half is its height, of 65535 for the tallest's.
    uint32_t rank;
    uint32_t rank_step;

    uint32_t lod_rank; // The last LOD that keeps it; above the low 8 bits, its name.
};

// A square metre, by its least corner in metres from the world's origin.
SWARD_STRUCT(sward_square)
{
    int32_t x;
    int32_t z;
};

SWARD_FUNCTION sward_square sward_square_in(int32_t cell_x, int32_t cell_z, uint32_t number)
{
    sward_square square;
    square.x = cell_x * 4 + SWARD_INT(number & 3u);
    square.z = cell_z * 4 + SWARD_INT((number >> 2) & 3u);
    return square;
}

// Each square slides all its plants round by its own amount, so that the noise never repeats.
SWARD_FUNCTION uint32_t sward_slid_offset(sward_species_params species, sward_square square,
                                          sward_slot slot, uint32_t axis)
{
    uint32_t slide = (sward_cell_hash(species.key, square.x, square.z) >> (16u * axis)) & 0xffffu;
    return ((slot.offset >> (16u * axis)) + sward_scale_fixed(slide, species.model.variation)) &
           0xffffu;
}

// The plant's column (axis 0) or row (axis 1) in the scatter noise.
SWARD_FUNCTION int32_t sward_scatter_texel(sward_species_params species, sward_square square,
                                           sward_slot slot, uint32_t axis)
{
    uint32_t metre = SWARD_UINT(axis == 0u ? square.x : square.z) & 15u;
    return SWARD_INT(metre << 4 | sward_slid_offset(species, square, slot, axis) >> 12);
}

SWARD_FUNCTION uint32_t sward_scattered_steps(sward_species_params species, sward_square square,
                                              sward_slot slot, uint32_t noise, uint32_t axis)
{
    int32_t nudge = (SWARD_INT((noise >> (8u * axis)) & 0xffu) - 128) * 96;
    uint32_t offset = sward_slid_offset(species, square, slot, axis) +
                      SWARD_UINT(sward_scale_signed(nudge, species.model.variation));
    return (SWARD_UINT(axis == 0u ? square.x : square.z) & 3u) << 14 | (offset & 0xffffu) >> 2;
}

// One prototype's plants share the draw, so that 2.5 of them are 2 or 3 and never 0 or 5.
SWARD_FUNCTION uint32_t sward_model_rank(uint32_t key, sward_square square, sward_slot slot)
{
    uint32_t luck = sward_hash(sward_cell_hash(key, square.x, square.z));
    return (slot.rank & 0xffffu) +
           sward_scale_fixed(slot.rank_step, sward_hash(~luck + (slot.lod_rank >> 16)) >> 16);
}

// `noise` is the plant's texel of the scatter noise, red in the low byte.
SWARD_FUNCTION sward_seed sward_model_seed(sward_species_params species, sward_square square,
                                           sward_slot slot, uint32_t noise)
{
    uint32_t luck = sward_hash(sward_cell_hash(species.key, square.x, square.z));

    sward_seed seed;
    seed.spot.cell_x = square.x >> 2;
    seed.spot.cell_z = square.z >> 2;
    seed.spot.x = sward_scattered_steps(species, square, slot, noise, 0u);
    seed.spot.z = sward_scattered_steps(species, square, slot, noise, 1u);
    seed.hash = sward_hash(luck + (slot.lod_rank >> 8) * 0x9e3779b9u);

    seed.rank = sward_model_rank(species.key, square, slot);
    return seed;
}

// m, before scaling
SWARD_FUNCTION float sward_slot_height(sward_model_params model, sward_slot slot)
{
    return model.height * SWARD_FLOAT(SWARD_INT(slot.rank >> 16)) * (1.0f / 65535.0f);
}

// rad about +Y
SWARD_FUNCTION float sward_model_yaw(sward_species_params species, uint32_t noise)
{
    return SWARD_TAU * (sward_hash_byte(noise, 2u) - 0.5f) *
           (SWARD_FLOAT(SWARD_INT(species.model.variation)) / 65536.0f);
}

SWARD_FUNCTION float sward_model_scale(sward_species_params species, uint32_t noise)
{
    return sward_mix(species.model.min_scale, species.model.max_scale, sward_hash_byte(noise, 3u));
}

SWARD_FUNCTION sward_box sward_square_roots(sward_cell cell, uint32_t number)
{
    sward_box roots = cell.roots;
    roots.low_x += SWARD_FLOAT(SWARD_INT(number & 3u));
    roots.low_z += SWARD_FLOAT(SWARD_INT((number >> 2) & 3u));
    roots.high_x = roots.low_x + 1.0f;
    roots.high_z = roots.low_z + 1.0f;
    return roots;
}

// The LOD whose mesh holds every plant that shows at this distance from the LOD eye, or beyond.
SWARD_FUNCTION uint32_t sward_model_lod(sward_view_params view, sward_species_params species,
                                        float range)
{
    float pixel = sward_pixel_at(view, range);
    float first = species.model.lod_pixel;
    return SWARD_UINT(pixel >= first) + SWARD_UINT(pixel >= 2.0f * first) +
           SWARD_UINT(pixel >= 4.0f * first);
}

SWARD_FUNCTION float sward_of_lod(sward_vec4 values, uint32_t lod)
{
    return lod < 2u ? (lod == 0u ? values.x : values.y) : (lod == 2u ? values.z : values.w);
}

// Whether any plant of a square metre can show. Its plants may be on their way to the next LOD.
SWARD_FUNCTION bool sward_square_shows(sward_view_params view, sward_species_params species,
                                       sward_box roots)
{
    float range = sward_box_distance(roots, view.lod_eye);
    float widening =
        sward_of_lod(species.model.widening, sward_model_lod(view, species, range) + 1u);
    float reach = species.max_height + species.model.spread * widening;
    return range < species.radius && sward_box_in_frustum(view, roots, reach);
}

#endif
