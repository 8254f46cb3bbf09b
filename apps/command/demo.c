#include "command/demo.h"

#include "host/fail.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <sward/shader/hash.h>

enum {
    HEIGHT_SAMPLES = 769,
    DENSITY_SAMPLES = 2048
};

#define DEMO_EXTENT 1536.0 // m

static float lattice_value(float column, float row)
{
    return sward_hash_byte(sward_hash_point(7, (uint32_t)column, (uint32_t)row), 0);
}

// Value noise, -0.5..0.5, for positive coordinates.
static float noise(float x, float z)
{
    float column = floorf(x);
    float row = floorf(z);
    float across = glm_smooth(x - column);
    return glm_lerp(
               glm_lerp(lattice_value(column, row), lattice_value(column + 1, row), across),
               glm_lerp(lattice_value(column, row + 1), lattice_value(column + 1, row + 1), across),
               glm_smooth(z - row)) -
           0.5f;
}

static float path_x(float z)
{
    return 0.5f * (float)DEMO_EXTENT + 9.0f * sinf((z - 952.0f) / 21.0f) +
           26.0f * sinf((z - 952.0f) / 83.0f) * sinf((z - 952.0f) / 200.0f);
}

// A valley along the path, a rise to stand on, and hills that grow toward the edges.
static float height_at(float x, float z)
{
    float rim = glm_smoothstep(80.0f, 700.0f, hypotf(x - 768.0f, 0.8f * (z - 900.0f)));
    float away = hypotf(x - 768.0f, z - 952.0f);
    float rolling = glm_smoothstep(10.0f, 120.0f, away) *
                    (9.0f * noise(x / 70.0f, z / 70.0f) + 2.5f * noise(x / 27.0f, z / 27.0f));
    float hills = 75.0f + 120.0f * noise(x / 290.0f + 9.0f, z / 290.0f) +
                  30.0f * noise(x / 95.0f, z / 95.0f + 5.0f);
    float rise =
        11.0f * expf(-hypotf(x - 775.0f, z - 985.0f) / 45.0f) + 0.06f * fminf(away, 200.0f);
    return rolling + rim * hills + rise;
}

// At eye height over a place, which is given as if the demo had its own extent.
static void stand_at(sward_map_area area, float x, float z, double eye[3])
{
    eye[0] = area.origin[0] + x / DEMO_EXTENT * area.extent[0];
    eye[1] = height_at(x, z) + 1.7;
    eye[2] = area.origin[1] + z / DEMO_EXTENT * area.extent[1];
}

void build_demo(sward_scene *scene, sward_map_source *mask)
{
    const float height_spacing = (float)DEMO_EXTENT / (HEIGHT_SAMPLES - 1);
    float *heights = host_allocate((size_t)HEIGHT_SAMPLES * HEIGHT_SAMPLES, sizeof *heights);
    for (size_t row = 0; row < HEIGHT_SAMPLES; ++row) {
        for (size_t column = 0; column < HEIGHT_SAMPLES; ++column) {
            heights[row * HEIGHT_SAMPLES + column] =
                height_at((float)column * height_spacing, (float)row * height_spacing);
        }
    }

    const float density_spacing = (float)DEMO_EXTENT / DENSITY_SAMPLES;
    uint8_t *density = host_allocate((size_t)DENSITY_SAMPLES * DENSITY_SAMPLES, sizeof *density);
    for (size_t row = 0; row < DENSITY_SAMPLES; ++row) {
        float centre = path_x(((float)row + 0.5f) * density_spacing);
        for (size_t column = 0; column < DENSITY_SAMPLES; ++column) {
            float off_path = fabsf(((float)column + 0.5f) * density_spacing - centre);
            density[row * DENSITY_SAMPLES + column] =
                (uint8_t)(UINT8_MAX * glm_smoothstep(1.1f, 2.8f, off_path));
        }
    }

    sward_map_source *ground = &scene->ground.source;
    ground->values = (sward_values){heights, SWARD_VALUE_HEIGHT, HEIGHT_SAMPLES, HEIGHT_SAMPLES, 0};
    mask->values =
        (sward_values){density, SWARD_VALUE_DENSITY8, DENSITY_SAMPLES, DENSITY_SAMPLES, 0};
    if (ground->area.extent[0] == 0.0) {
        ground->area.extent[0] = ground->area.extent[1] = DEMO_EXTENT;
    }
    stand_at(ground->area, 770.8f, 952.3f, scene->camera);
    stand_at(ground->area, 766.8f, 930.8f, scene->look_at);
}
