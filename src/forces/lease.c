#include "forces/lease.h"

#include "base/error.h"

bool sward_lease_load(sward_lease *lease, const sward_land *land, sward_rect cells,
                      sward_error *error)
{
    const double from[] = {sward_coordinate_of(cells.low[0], 0),
                           sward_coordinate_of(cells.low[1], 0)};
    for (uint32_t i = 0; i <= land->flora.layer_count; ++i) {
        sward_map *map = &land->maps[i];
        if (!sward_flora_reads_map(&land->flora, i) || !sward_map_provider(map)->load) {
            continue;
        }
        if (!lease->watches[i]) {
            sward_loader_relieve(land->loader, map);
            lease->watches[i] =
                sward_map_watch(map, sward_map_chunks_under(map, lease->cells), from, error);
        }
        if (!lease->watches[i] ||
            !sward_loader_fetch_all(land->loader, map, sward_map_chunks_under(map, cells), error)) {
            return false;
        }
    }
    return sward_flora_check_loaded(&land->flora, cells, error);
}

void sward_lease_release_map(sward_lease *lease, sward_map *maps, size_t map)
{
    if (lease->watches[map]) {
        sward_map_unwatch(&maps[map], sward_map_chunks_under(&maps[map], lease->cells));
        lease->watches[map] = false;
    }
}

void sward_lease_release(sward_lease *lease, sward_map *maps)
{
    for (size_t map = 0; map < SWARD_COUNT_OF(lease->watches); ++map) {
        sward_lease_release_map(lease, maps, map);
    }
}
