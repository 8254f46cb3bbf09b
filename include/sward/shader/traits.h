// What sets one blade apart from the next: its own luck, its clump's and its patch of field's.
#ifndef SWARD_SHADER_TRAITS_H
#define SWARD_SHADER_TRAITS_H

#include "placement.h"

SWARD_STRUCT(sward_traits)
{
    float height; // m
    float width;  // m
    float lean_x; // The bow at rest, whose direction the blade also faces.
    float lean_z;
    float shared_dryness; // 0..1, alike for neighbours
    float own_dryness;    // 0..1
    float phase;          // 0..1
};

SWARD_STRUCT(sward_clump)
{
    uint32_t hash;
    int32_t from_x; // From its centre to the plant, in 1/256 of a clump.
    int32_t from_z;
};

// The nearest of the four clump centres round a spot.
SWARD_FUNCTION sward_clump sward_clump_at(uint32_t key, uint32_t per_cell, sward_spot spot)
{
    uint32_t x = spot.x * per_cell;
    uint32_t z = spot.z * per_cell;
    uint32_t column = SWARD_UINT(spot.cell_x) * per_cell + (x >> 16);
    uint32_t row = SWARD_UINT(spot.cell_z) * per_cell + (z >> 16);

    sward_clump nearest;
    nearest.hash = 0u;
    nearest.from_x = 1024;
    nearest.from_z = 1024;
    for (uint32_t corner = 0u; corner < 4u; ++corner) {
        uint32_t right = corner & 1u;
        uint32_t down = corner >> 1;
        uint32_t hash = sward_hash_point(~key, column + right, row + down);
        int32_t from_x = SWARD_INT((x >> 8) & 0xffu) - SWARD_INT(right * 256u + (hash & 127u)) + 64;
        int32_t from_z =
            SWARD_INT((z >> 8) & 0xffu) - SWARD_INT(down * 256u + ((hash >> 7) & 127u)) + 64;
        if (from_x * from_x + from_z * from_z <
            nearest.from_x * nearest.from_x + nearest.from_z * nearest.from_z) {
            nearest.hash = hash;
            nearest.from_x = from_x;
            nearest.from_z = from_z;
        }
    }
    nearest.hash = sward_hash(nearest.hash);
    return nearest;
}

SWARD_FUNCTION float sward_patch_blend(int32_t cell, uint32_t steps)
{
    float share = SWARD_FLOAT(((cell & 3) << 16) + SWARD_INT(steps)) / (4.0f * SWARD_CELL_STEPS);
    return share * share * (3.0f - 2.0f * share);
}

// Value noise, 0..1, with a point every four cells.
SWARD_FUNCTION float sward_patch_at(uint32_t key, sward_spot spot)
{
    uint32_t column = SWARD_UINT(spot.cell_x >> 2);
    uint32_t row = SWARD_UINT(spot.cell_z >> 2);
    uint32_t patch_key = key ^ 0x51ed270bu;
    float across = sward_patch_blend(spot.cell_x, spot.x);
    float first =
        sward_mix(sward_hash_byte(sward_hash_point(patch_key, column, row), 0u),
                  sward_hash_byte(sward_hash_point(patch_key, column + 1u, row), 0u), across);
    float second =
        sward_mix(sward_hash_byte(sward_hash_point(patch_key, column, row + 1u), 0u),
                  sward_hash_byte(sward_hash_point(patch_key, column + 1u, row + 1u), 0u), across);
    return sward_mix(first, second, sward_patch_blend(spot.cell_z, spot.z));
}

SWARD_FUNCTION sward_traits sward_traits_of(sward_species_params species, sward_seed seed)
{
    sward_clump clump = sward_clump_at(species.key, species.clumps_per_cell, seed.spot);
    float field = sward_patch_at(species.key, seed.spot);
    uint32_t more = sward_hash(seed.hash);

    float shared_height = sward_mix(sward_hash_byte(clump.hash, 0u), field, 0.3f);
    float tallness = sward_mix(sward_hash_byte(seed.hash, 0u), shared_height, species.clumping);

    // A clump bows one way as a whole, and also fans out from its centre.
    float turn = SWARD_TAU * SWARD_FLOAT(SWARD_INT(more >> 20)) * (1.0f / 4096.0f);
    float bow = 0.35f + 1.15f * sward_hash_byte(seed.hash, 1u);
    float clump_x = sward_hash_byte(clump.hash, 1u) - 0.5f + SWARD_FLOAT(clump.from_x) / 160.0f;
    float clump_z = sward_hash_byte(clump.hash, 2u) - 0.5f + SWARD_FLOAT(clump.from_z) / 160.0f;
    float own = bow * (1.0f - 0.5f * species.clumping);

    sward_traits traits;
    traits.height = sward_mix(species.min_height, species.max_height, tallness);
    traits.width = species.width * (0.75f + 0.5f * sward_hash_byte(seed.hash, 2u));
    traits.lean_x = own * SWARD_SIN(turn + 0.25f * SWARD_TAU) + species.clumping * clump_x;
    traits.lean_z = own * SWARD_SIN(turn) + species.clumping * clump_z;
    traits.shared_dryness =
        sward_mix(field, sward_hash_byte(clump.hash, 3u), 0.7f * species.clumping);
    traits.own_dryness = sward_hash_byte(seed.hash, 3u);
    traits.phase = sward_hash_byte(more, 0u);
    return traits;
}

#endif
