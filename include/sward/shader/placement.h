// Whether a plant exists, and where: a function of seed, species, cell and rank, in integers.
#ifndef SWARD_SHADER_PLACEMENT_H
#define SWARD_SHADER_PLACEMENT_H

#include "ground.h"

SWARD_STRUCT(sward_site)
{
    sward_spot spot;
    sward_ground_point ground;
    uint32_t hash;  // The plant's own random bits.
    uint32_t rank;  // With SWARD_RANK_BITS of fraction.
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
SWARD_FUNCTION sward_site sward_place(sward_species_params species, sward_grid ground,
                                      sward_samples heights, sward_samples density, int32_t cell_x,
                                      int32_t cell_z, uint32_t rank)
{
    uint32_t cell_hash = sward_cell_hash(species.key, cell_x, cell_z);
    uint32_t jitter = sward_hash(cell_hash ^ (rank * 0x9e3779b9u + 1u));
    uint32_t fineness = 1u + SWARD_UINT(rank >= 16u) + SWARD_UINT(rank >= 64u) +
                        SWARD_UINT(rank >= 256u) + SWARD_UINT(rank >= 1024u);
    uint32_t x = cell_hash * 0x2545f491u + rank * 0xc13fa9a9u + (jitter >> fineness);
    uint32_t z = cell_hash * 0x632be5abu + rank * 0x91e10da5u + ((jitter << 16) >> fineness);

    sward_site site;
    site.spot.cell_x = cell_x;
    site.spot.cell_z = cell_z;
    site.spot.x = x >> 16;
    site.spot.z = z >> 16;
    site.ground = sward_ground_at(ground, heights, site.spot);
    site.hash = sward_hash(jitter + 0x68e31da4u);
    site.rank = (rank << SWARD_RANK_BITS) + sward_rank_fraction(cell_hash);
    uint32_t local_density = sward_density_at(species.density_grid, density, site.spot);
    site.limit = site.ground.inside ? sward_rank_limit(species.rank_limit, local_density) : 0u;
    return site;
}

SWARD_FUNCTION bool sward_site_is_grown(sward_site site)
{
    return site.rank < site.limit;
}

#endif
