#include "command/demo.h"

#include "host/fail.h"

#include <cglm/cglm.h>
#include <stdlib.h>
#include <sward/shader/hash.h>

enum {
    HEIGHT_SAMPLES = 769,
    DENSITY_SAMPLES = 2048,
    WOOD_SAMPLES = 384,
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

// The rest give 0..1.
static float grass_at(float x, float z)
{
    return glm_smoothstep(1.1f, 2.8f, fabsf(x - path_x(z)));
}

// Woods come and go, and leave the path and the first view clear.
static float woods_at(float x, float z, float start, float full)
{
    float wooded = noise(x / 130.0f + 3.0f, z / 130.0f) +
                   0.4f * noise(x / 41.0f, z / 41.0f + 7.0f) +
                   0.3f * glm_smoothstep(60.0f, 500.0f, hypotf(x - 768.0f, z - 900.0f));
    return glm_smoothstep(start, full, wooded) * glm_smoothstep(7.0f, 14.0f, fabsf(x - path_x(z))) *
           glm_smoothstep(14.0f, 22.0f, hypotf(x - 770.0f, z - 950.0f));
}

static float upland_at(float x, float z)
{
    return glm_smoothstep(15.0f, 55.0f,
                          height_at(x, z) + 40.0f * noise(x / 90.0f, z / 90.0f + 2.0f));
}

static float models_at(float x, float z)
{
    return (0.15f + 0.85f * woods_at(x, z, 0.1f, 0.25f)) *
           glm_smoothstep(2.0f, 5.0f, fabsf(x - path_x(z))) *
           glm_smoothstep(6.0f, 9.0f, hypotf(x - 770.0f, z - 950.0f));
}

static float broadleaves_at(float x, float z)
{
    return (0.96f * woods_at(x, z, 0.1f, 0.25f) + 0.04f * woods_at(x, z, -2.0f, -1.0f)) *
           (1.0f - upland_at(x, z));
}

static float conifers_at(float x, float z)
{
    return woods_at(x, z, 0.05f, 0.25f) * (0.1f + 0.9f * upland_at(x, z));
}

static float bushes_at(float x, float z)
{
    return woods_at(x, z, -0.15f, 0.1f) * (1.0f - woods_at(x, z, 0.15f, 0.3f));
}

static sward_values paint_mask(uint32_t samples, float (*density_at)(float x, float z))
{
    const float spacing = (float)DEMO_EXTENT / (float)samples;
    uint8_t *density = host_allocate((size_t)samples * samples, sizeof *density);
    for (size_t row = 0; row < samples; ++row) {
        for (size_t column = 0; column < samples; ++column) {
            density[row * samples + column] =
                (uint8_t)(UINT8_MAX * density_at(((float)column + 0.5f) * spacing,
                                                 ((float)row + 0.5f) * spacing));
        }
    }
    return (sward_values){density, SWARD_VALUE_DENSITY8, samples, samples, 0};
}

static sward_scene_species describe_trees(const char *name, sward_tree_shape shape, float density,
                                          float (*density_at)(float x, float z))
{
    sward_scene_species species = {.name = name,
                                   .desc = sward_default_species_desc(SWARD_LOOK_TREE),
                                   .density.values = paint_mask(WOOD_SAMPLES, density_at)};
    species.desc.density = density;
    species.desc.radius = shape == SWARD_TREE_BUSH ? 600.0f : species.desc.radius;
    species.desc.tree.shape = shape;
    species.desc.tree.spacing = shape == SWARD_TREE_BUSH ? 2.0f : 4.0f;
    species.desc.tree.min_scale = 0.6f;
    return species;
}

static void add_trees(sward_scene *scene, sward_scene_species *species)
{
    if (scene->species_count > 1) {
        species[1].density.values = paint_mask(WOOD_SAMPLES, models_at);
        species[1].desc.density *= 4.0f;
        return;
    }
    species[scene->species_count++] =
        describe_trees("broadleaf", SWARD_TREE_BROADLEAF, 0.014f, broadleaves_at);
    species[scene->species_count++] =
        describe_trees("conifer", SWARD_TREE_CONIFER, 0.028f, conifers_at);
    species[scene->species_count++] = describe_trees("bush", SWARD_TREE_BUSH, 0.012f, bushes_at);
}

void build_demo(sward_scene *scene, sward_scene_species *species)
{
    const float height_spacing = (float)DEMO_EXTENT / (HEIGHT_SAMPLES - 1);
    float *heights = host_allocate((size_t)HEIGHT_SAMPLES * HEIGHT_SAMPLES, sizeof *heights);
    for (size_t row = 0; row < HEIGHT_SAMPLES; ++row) {
        for (size_t column = 0; column < HEIGHT_SAMPLES; ++column) {
            heights[row * HEIGHT_SAMPLES + column] =
                height_at((float)column * height_spacing, (float)row * height_spacing);
        }
    }

    sward_map_source *ground = &scene->ground.source;
    ground->values = (sward_values){heights, SWARD_VALUE_HEIGHT, HEIGHT_SAMPLES, HEIGHT_SAMPLES, 0};
    species->density.values = paint_mask(DENSITY_SAMPLES, grass_at);
    add_trees(scene, species);
    if (ground->area.extent[0] == 0.0) {
        ground->area.extent[0] = ground->area.extent[1] = DEMO_EXTENT;
    }
    stand_at(ground->area, 770.8f, 952.3f, scene->camera);
    stand_at(ground->area, 766.8f, 930.8f, scene->look_at);
}
