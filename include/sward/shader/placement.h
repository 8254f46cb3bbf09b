// Whether a plant exists, and where: a function of seed, species, cell and rank, in integers.
#ifndef SWARD_SHADER_PLACEMENT_H
#define SWARD_SHADER_PLACEMENT_H

#include "ground.h"

// A place where a plant could grow.
SWARD_STRUCT(sward_seed)
{
    sward_spot spot;
    uint32_t hash; // The plant's own random bits.
    uint32_t rank; // With SWARD_RANK_BITS of fraction.
};

SWARD_STRUCT(sward_site)
{
    sward_seed seed;
    sward_ground_point ground;
    uint32_t limit; // The plant exists if its rank is below this.
};

SWARD_FUNCTION uint32_t sward_cell_hash(uint32_t key, int32_t cell_x, int32_t cell_z)
{
    return sward_hash_point(key, SWARD_UINT(cell_x), SWARD_UINT(cell_z));
}

// All of a cell's ranks share a random fraction, so half a plant a cell is one in every other cell.
SWARD_FUNCTION uint32_t sward_rank_fraction(uint32_t cell_hash)
{
    return cell_hash >> (32u - SWARD_RANK_BITS);
}

SWARD_FUNCTION uint32_t sward_rank_limit(uint32_t full_limit, uint32_t density)
{
    return sward_scale_fixed(full_limit, density + (density >> 15));
}

// How many of a cell's ranks lie below a limit.
SWARD_FUNCTION uint32_t sward_ranks_below(uint32_t limit, uint32_t cell_hash)
{
    return (limit + (1u << SWARD_RANK_BITS) - 1u - sward_rank_fraction(cell_hash)) >>
           SWARD_RANK_BITS;
}

// Ranks follow Roberts's R2 sequence, so every first few cover the cell evenly, and thinning leaves
// no holes. A jitter of about their spacing hides its lattice.
SWARD_FUNCTION sward_seed sward_blade_seed(uint32_t key, int32_t cell_x, int32_t cell_z,
                                           uint32_t rank)
{
    uint32_t cell_hash = sward_cell_hash(key, cell_x, cell_z);
    uint32_t jitter = sward_hash(cell_hash ^ (rank * 0x9e3779b9u + 1u));
    uint32_t fineness = 1u + SWARD_UINT(rank >= 16u) + SWARD_UINT(rank >= 64u) +
                        SWARD_UINT(rank >= 256u) + SWARD_UINT(rank >= 1024u);
    uint32_t x = cell_hash * 0x2545f491u + rank * 0xc13fa9a9u + (jitter >> fineness);
    uint32_t z = cell_hash * 0x632be5abu + rank * 0x91e10da5u + ((jitter << 16) >> fineness);

    sward_seed seed;
    seed.spot.cell_x = cell_x;
    seed.spot.cell_z = cell_z;
    seed.spot.x = x >> 16;
    seed.spot.z = z >> 16;
    seed.hash = sward_hash(jitter + 0x68e31da4u);
    seed.rank = (rank << SWARD_RANK_BITS) + sward_rank_fraction(cell_hash);
    return seed;
}

// `frailty`, 0..65535, is how far inside the limits this plant already gives out.
SWARD_FUNCTION bool sward_tolerates(sward_species_params species, sward_ground_point ground,
                                    uint32_t frailty)
{
    sward_tolerance altitude = species.altitude;
    uint32_t gentlest =
        SWARD_UINT(species.slope.low) + sward_scale_fixed(species.slope.low_fade, frailty);
    uint32_t steepest =
        SWARD_UINT(species.slope.high) - sward_scale_fixed(species.slope.high_fade, frailty);
    uint32_t slope_squared =
        SWARD_UINT(ground.slope_x * ground.slope_x) + SWARD_UINT(ground.slope_z * ground.slope_z);
    return ground.inside &&
           ground.height >=
               altitude.low + SWARD_INT(sward_scale_fixed(altitude.low_fade, frailty)) &&
           ground.height <=
               altitude.high - SWARD_INT(sward_scale_fixed(altitude.high_fade, frailty)) &&
           slope_squared >= gentlest * gentlest && slope_squared <= steepest * steepest;
}

// The texel of a cell's clearing tile that a place on one axis lies in.
SWARD_FUNCTION int32_t sward_clearing_texel(uint32_t steps)
{
    return SWARD_INT(steps >> (16 - SWARD_CLEARING_SHIFT));
}

// `openness`, 0..255, is the share of the density that exclusion shapes leave at the seed.
SWARD_FUNCTION sward_site sward_sow(sward_species_params species, sward_grid ground,
                                    sward_samples heights, sward_samples density, sward_seed seed,
                                    uint32_t openness)
{
    uint32_t mapped = sward_density_at(species.density_grid, density, seed.spot);

    sward_site site;
    site.seed = seed;
    site.ground = sward_ground_at(ground, heights, seed.spot);
    site.limit =
        sward_tolerates(species, site.ground, (seed.hash * 0x2c1b3c6du) >> 16)
            ? sward_rank_limit(species.rank_limit, (mapped * (openness + (openness >> 7))) >> 8)
            : 0u;
    return site;
}

SWARD_FUNCTION bool sward_site_is_grown(sward_site site)
{
    return site.seed.rank < site.limit;
}

#endif
