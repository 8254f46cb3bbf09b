// The bindings that host_field fills. Binding 1 and the storage buffers 2 to 4 are free.
#include <sward/shader/params.h>

layout(std140, binding = 0) uniform field_block
{
    sward_scene_params scene;
    sward_species_params species;
};

layout(binding = 5) uniform sampler2D height_map;
layout(binding = 6) uniform sampler2D height_bounds;
layout(binding = 7) uniform sampler2D wind_noise;
layout(binding = 8) uniform sampler2D density_map;
layout(binding = 9) uniform sampler2D density_bounds;
layout(binding = 10) uniform sampler2D gradient;
layout(binding = 11) uniform sampler2D mask;
