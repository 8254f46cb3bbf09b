#include "host/file_overviews.h"

#include "host/fail.h"

void host_read_overviews(sward_world_file *file, sward_overview overviews[1 + SWARD_MAX_SPECIES])
{
    static const uint8_t none = 0;
    const sward_scene *scene = sward_world_file_scene(file);
    for (uint32_t i = 0; i <= SWARD_MAX_SPECIES; ++i) {
        sward_error error;
        overviews[i] = (sward_overview){{&none, SWARD_VALUE_DENSITY8, 1, 1, 0}, 1};
        if (i == 0 || (i <= scene->species_count && scene->species[i - 1].desc.on_ground)) {
            host_require(
                sward_world_file_overview(file, (sward_map_id){i + 1}, &overviews[i], &error),
                &error);
        }
    }
}
