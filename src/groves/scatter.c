// Which points of a species' pattern have a tree. As with grass, density is a threshold on a rank
// that never changes, so no map moves a tree or renames it.
#include "groves/forest.h"

#include <sward/shader/placement.h>

// One species on the ground round a tile.
typedef struct sower {
    const sward_grove *grove;
    const sward_exclusions *exclusions;
    sward_ground_reader heights, density;
    uint32_t rank_limit; // Of 2^24, under a full map.
    double side;         // m
} sower;

static sower sower_for(const sward_forest *forest, const sward_grove *grove, sward_rect cells)
{
    double side = sward_tile_side(grove, false);
    double share = grove->species->desc.density * side * side / SWARD_PATTERN_POINTS;
    return (sower){grove,
                   forest->exclusions,
                   sward_read_cells(forest->maps, cells),
                   sward_read_cells(&forest->maps[grove->id.number], cells),
                   (uint32_t)(share * (1 << 24)),
                   side};
}

static uint32_t hash_of_tile(const sower *field, const int32_t tile[2])
{
    return sward_cell_hash(field->grove->species->params.key, tile[0], tile[1]);
}

static uint32_t hash_of(uint32_t tile_hash, uint32_t point)
{
    return sward_hash(tile_hash + point * 0x9e3779b9u);
}

static sward_root_steps root_of(const sower *field, int32_t tile_x, int32_t tile_z, uint32_t point)
{
    const uint16_t *place = field->grove->pattern.points[point];
    return (sward_root_steps){{sward_steps_of((tile_x + place[0] / 65536.0) * field->side),
                               sward_steps_of((tile_z + place[1] / 65536.0) * field->side)}};
}

// Whether a tree would stand at the root, were there no other species.
static bool takes_root(sower *field, sward_root_steps root, uint32_t hash,
                       sward_ground_point *ground)
{
    sward_spot spot = sward_spot_of_root(root);
    uint32_t rank = hash >> 8;
    if (rank >= field->rank_limit ||
        !sward_map_touches(field->density.grid, spot.cell_x, spot.cell_z) ||
        !sward_map_touches(field->heights.grid, spot.cell_x, spot.cell_z)) {
        return false;
    }
    uint32_t density =
        sward_density_at(field->density.grid, sward_map_samples(&field->density.cursor), spot);
    if (rank >= sward_rank_limit(field->rank_limit, density)) {
        return false;
    }
    *ground = sward_ground_at(field->heights.grid, sward_map_samples(&field->heights.cursor), spot);
    if (!sward_tolerates(field->grove->species->params, *ground, (hash * 0x2c1b3c6du) >> 16)) {
        return false;
    }
    sward_clearing tile;
    return sward_exclusions_draw(field->exclusions, spot.cell_x, spot.cell_z, &tile) ==
               SWARD_CELL_OPEN ||
           rank < sward_rank_limit(
                      field->rank_limit,
                      density *
                          tile.texels[sward_clearing_texel(spot.z)][sward_clearing_texel(spot.x)] /
                          UINT8_MAX);
}

// Whether another species would stand within `gap` metres. One that was felled, or itself gave way,
// still counts, so nothing depends on edits or on more than its neighbours.
static bool is_crowded_by(sower *other, sward_root_steps root, double gap)
{
    const double per_metre = SWARD_PATTERN_GRID / other->side;
    const double steps = gap * SWARD_TREE_STEPS;
    sward_rect squares;
    for (size_t axis = 0; axis < 2; ++axis) {
        double place = (double)root.along[axis] / SWARD_TREE_STEPS;
        squares.low[axis] = (int32_t)floor((place - gap - 0.001) * per_metre);
        squares.high[axis] = (int32_t)floor((place + gap + 0.001) * per_metre) + 1;
    }
    SWARD_FOR_EACH_IN (squares, x, z) {
        const int32_t square[] = {sward_wrap(x, SWARD_PATTERN_GRID),
                                  sward_wrap(z, SWARD_PATTERN_GRID)};
        uint32_t point = other->grove->pattern.squares[square[1]][square[0]];
        if (point-- == 0) {
            continue;
        }
        const int32_t tile[] = {(x - square[0]) / SWARD_PATTERN_GRID,
                                (z - square[1]) / SWARD_PATTERN_GRID};
        sward_root_steps rival = root_of(other, tile[0], tile[1], point);
        const double apart[] = {(double)(rival.along[0] - root.along[0]),
                                (double)(rival.along[1] - root.along[1])};
        if (apart[0] * apart[0] + apart[1] * apart[1] < steps * steps &&
            takes_root(other, rival, hash_of(hash_of_tile(other, tile), point),
                       &(sward_ground_point){0})) {
            return true;
        }
    }
    return false;
}

static double gap_between(const sward_grove *a, const sward_grove *b)
{
    return 0.5 * ((double)a->species->desc.tree.spacing + b->species->desc.tree.spacing);
}

double sward_scatter_margin(const sward_forest *forest, const sward_grove *grove)
{
    double margin = 0.0;
    for (uint32_t earlier = 1; earlier < grove->id.number; ++earlier) {
        margin = sward_is_scattered(forest->groves[earlier])
                     ? fmax(margin, gap_between(grove, forest->groves[earlier]))
                     : margin;
    }
    return margin + 0.01;
}

static sward_tree_record record_at(const sower *field, sward_root_steps root,
                                   sward_ground_point ground, uint32_t hash, uint32_t point)
{
    const sward_species_desc *desc = &field->grove->species->desc;
    sward_tree tree = sward_default_tree();
    tree.position[0] = (double)root.along[0] / SWARD_TREE_STEPS;
    tree.position[2] = (double)root.along[1] / SWARD_TREE_STEPS;
    tree.up[0] = -desc->tree.alignment * sward_from_height_steps(ground.slope_x);
    tree.up[2] = -desc->tree.alignment * sward_from_height_steps(ground.slope_z);
    tree.vary = SWARD_VARY_ALL;
    sward_vary_tree(desc, hash, &tree);
    sward_tree_record record = sward_pack_tree(&tree, point);
    record.y = sward_from_height_steps(ground.height);
    return record;
}

static uint32_t give_way(sower *other, double gap, const sward_stand_state *stand,
                         sward_tree_record *records, uint32_t count)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; ++i) {
        records[kept] = records[i];
        kept += !is_crowded_by(other, sward_record_root(&records[i], stand->cell), gap);
    }
    return kept;
}

bool sward_scatter(sward_forest *forest, sward_grove *grove, sward_stand_state *stand,
                   sward_error *error)
{
    sward_tree_record *records = forest->workshop->records;
    sower field = sower_for(forest, grove, stand->watched);
    const uint32_t tile_hash = hash_of_tile(&field, stand->tile);
    uint32_t count = 0;
    for (uint32_t point = 0; point < SWARD_PATTERN_POINTS; ++point) {
        uint32_t hash = hash_of(tile_hash, point);
        if (hash >> 8 >= field.rank_limit || sward_is_felled(stand, point)) {
            continue;
        }
        sward_root_steps root = root_of(&field, stand->tile[0], stand->tile[1], point);
        sward_ground_point ground;
        if (takes_root(&field, root, hash, &ground)) {
            records[count++] = record_at(&field, root, ground, hash, point);
        }
    }
    for (uint32_t earlier = 1; earlier < grove->id.number && count > 0; ++earlier) {
        if (sward_is_scattered(forest->groves[earlier])) {
            sower other = sower_for(forest, forest->groves[earlier], stand->watched);
            count = give_way(&other, gap_between(grove, other.grove), stand, records, count);
        }
    }
    return sward_stand_fill(stand, &grove->params, records, count, 0, error);
}

bool sward_is_fertile(const sward_forest *forest, const sward_grove *grove, int32_t x, int32_t z)
{
    sward_rect cells = sward_tile_cells(grove, &(sward_stand_state){.tile = {x, z}}, 0.01);
    sward_rect mapped =
        sward_rect_overlap(forest->maps->layout.cells, forest->maps[grove->id.number].layout.cells);
    return sward_is_scattered(grove) && !sward_rect_is_empty(sward_rect_overlap(cells, mapped));
}
