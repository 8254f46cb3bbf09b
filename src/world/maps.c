// The calls of sward/maps.h.
#include "world/world.h"

#include "base/error.h"
#include "ground/edit.h"

static sward_map *find_map(const sward_world *world, sward_map_id id, sward_error *error)
{
    const sward_species_id species = {id.number ? id.number - 1 : 0};
    bool known = id.number == sward_map_of_heights().number ||
                 sward_world_check_species(world, species, error);
    return known ? (sward_map *)&world->maps[species.number] : NULL;
}

// Either mistake would lose edits at the next save, or save them in the wrong place.
static bool check_apart_from_file(const sward_world *world, const sward_map *map,
                                  const sward_provider *provider, sward_error *error)
{
    bool filed = map < world->maps + world->filed_maps;
    if (provider->load) {
        return provider->load != world->file_load ||
               SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                          "a world file's provider serves only the map that was baked");
    }
    return !filed || SWARD_FAIL(error, SWARD_ERROR_ARGUMENT,
                                "the map is a world file's, which could not save another in its "
                                "place: insert into it, or give a provider of your own");
}

static uint64_t fingerprint_of(const sward_map *map, const sward_values *image)
{
    const sward_map_desc *desc = &map->layout.desc;
    const double layout[] = {desc->origin[0], desc->origin[1], desc->spacing[0], desc->spacing[1],
                             desc->columns,   desc->rows,      desc->type,       desc->position};
    const uint64_t hash = sward_hash_bytes(map->id.number, layout, sizeof layout);
    return image ? sward_hash_values(hash, image) : hash;
}

// Takes the fresh map, which nothing may refer to yet, even on failure.
static bool replace_map(sward_world *world, sward_map *map, sward_map *fresh,
                        const sward_values *image, sward_error *error)
{
    sward_loader_drain(&world->loader, map);
    if (!check_apart_from_file(world, map, sward_map_provider(fresh), error) ||
        !sward_loader_flush(&world->loader, map, error)) {
        sward_map_destroy(fresh);
        return false;
    }
    sward_world_release_map(world, (size_t)(map - world->maps));
    sward_forget_blocks(world, (size_t)(map - world->maps));
    sward_map_destroy(map);
    *map = *fresh;
    map->fingerprint = fingerprint_of(map, image);
    sward_forest_listen(&world->forest);
    return true;
}

bool sward_world_set_map(sward_world *world, sward_map_id map, const sward_map_desc *desc,
                         sward_error *error)
{
    sward_map *old = find_map(world, map, error);
    sward_map fresh;
    return old && sward_map_create(&world->pool, map, desc, &fresh, error) &&
           replace_map(world, old, &fresh, NULL, error);
}

bool sward_world_get_map(const sward_world *world, sward_map_id map, sward_map_desc *desc,
                         sward_error *error)
{
    const sward_map *found = find_map(world, map, error);
    if (found) {
        *desc = found->layout.desc;
    }
    return found;
}

bool sward_world_set_map_image(sward_world *world, sward_map_id map, sward_map_area area,
                               const sward_values *image, sward_error *error)
{
    sward_map *old = find_map(world, map, error);
    if (!old || !sward_check_given(image, "the image", error) ||
        !sward_check_values(image, old->blank.type, error)) {
        return false;
    }
    sward_map_desc desc = sward_default_map_desc(map);
    desc.type = image->type;
    sward_map_fit(&desc, area, image->columns, image->rows);

    sward_map fresh;
    if (!sward_map_create(&world->pool, map, &desc, &fresh, error)) {
        return false;
    }
    const sward_block block = {{area.origin[0], area.origin[1]}, *image};
    if (!sward_map_insert(&world->loader, &fresh, &block, error)) {
        sward_map_destroy(&fresh);
        return false;
    }
    return replace_map(world, old, &fresh, image, error);
}

bool sward_world_search(const sward_world *world, sward_map_id map, const double min[2],
                        const double max[2], sward_value_type type, void *data, size_t capacity,
                        sward_block *found, sward_error *error)
{
    const sward_map *source = find_map(world, map, error);
    if (!source || !sward_check_box(min, max, error) ||
        !sward_check_value_type(type, source->blank.type, error)) {
        return false;
    }
    sward_rect samples = sward_samples_within(&source->layout, min, max);
    size_t columns = sward_rect_side(samples, 0);
    size_t rows = sward_rect_side(samples, 1);
    if (!sward_check_span(samples, "the search", error)) {
        return false;
    }
    if (data && columns * rows > capacity) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "there is room for %zu values, not %zu",
                          capacity, columns * rows);
    }
    if (data && !sward_map_search(source, samples, type, data, error)) {
        return false;
    }
    *found = (sward_block){{sward_layout_coordinate(&source->layout, 0, samples.low[0]),
                            sward_layout_coordinate(&source->layout, 1, samples.low[1])},
                           {data, type, (uint32_t)columns, (uint32_t)rows, 0}};
    return true;
}

bool sward_world_insert(sward_world *world, sward_map_id map, const sward_block *block,
                        sward_error *error)
{
    sward_map *target = find_map(world, map, error);
    if (!target) {
        return false;
    }
    const size_t index = (size_t)(target - world->maps);
    sward_rect samples = {0};
    if (sward_locate_block(&target->layout, block, &samples, NULL)) {
        samples = sward_rect_overlap(samples, target->layout.samples);
    }
    // Many edits may come between two updates, and each can leave chunks behind.
    sward_loader_relieve(&world->loader, target);
    if (!sward_check_span(samples, "the block", error) ||
        !sward_reserve_blocks(world, index, samples, error) ||
        !sward_map_insert(&world->loader, target, block, error)) {
        return false;
    }
    sward_stamp_blocks(world, index, samples);
    sward_fire_refuel(&world->fire, sward_cells_over(&target->layout, samples));
    return true;
}

bool sward_world_invalidate(sward_world *world, sward_map_id map, const double min[2],
                            const double max[2], sward_error *error)
{
    sward_map *target = find_map(world, map, error);
    if (!target || !sward_check_box(min, max, error)) {
        return false;
    }
    // One sample more each way, so that a box between samples still takes those round it.
    const double *spacing = target->layout.desc.spacing;
    const double low[] = {min[0] - 0.999 * spacing[0], min[1] - 0.999 * spacing[1]};
    const double high[] = {max[0] + 0.999 * spacing[0], max[1] + 0.999 * spacing[1]};
    sward_rect samples = sward_samples_within(&target->layout, low, high);
    sward_loader_invalidate(&world->loader, target, samples);

    // Trees outlast their chunks, and fuel its ground, so no reload would tell them.
    const sward_rect cells =
        sward_cells_over(&target->layout, sward_rect_finer(sward_map_chunks_over(target, samples),
                                                           target->blank.shift));
    sward_forest_note_change(&world->forest, (size_t)(target - world->maps), cells);
    sward_fire_refuel(&world->fire, cells);
    return true;
}

bool sward_world_ground_height(const sward_world *world, double x, double z, float *height,
                               sward_error *error)
{
    if (!sward_check_place("the place", (double[]){x, z}, 2, error)) {
        return false;
    }
    const sward_layout *layout = &world->maps->layout;
    sward_spot spot = sward_spot_of(x, z);
    sward_rect cell = sward_rect_at(spot.cell_x, spot.cell_z, 1, 1);
    sward_ground_point point = {0};
    if (sward_rect_covers(layout->cells, cell)) {
        if (!sward_map_check_loaded(world->maps, sward_samples_under(layout, cell), error)) {
            return false;
        }
        point = sward_ground_at(sward_make_grid(layout, cell),
                                sward_map_samples(&(sward_map_cursor){.map = world->maps}), spot);
    }
    if (!point.inside) {
        return SWARD_FAIL(error, SWARD_ERROR_NO_GROUND, "there is no ground at %.10g, %.10g", x, z);
    }
    *height = sward_from_height_steps(point.height);
    return true;
}
