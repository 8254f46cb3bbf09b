// Species that need no tuning.
#include <sward/grass.h>

enum {
    STOPS = 4
};

typedef struct ready_blades {
    float density, radius;
    float min_height, max_height, width, lean;
    float clump_size, clumping, stiffness;
    uint8_t gradient[3 * STOPS];
} ready_blades;

static sward_species_desc describe_blades(const ready_blades *blades)
{
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_NATURAL);
    desc.density = blades->density;
    desc.radius = blades->radius;
    desc.min_height = blades->min_height;
    desc.max_height = blades->max_height;
    desc.width = blades->width;
    desc.lean = blades->lean;
    desc.clump_size = blades->clump_size;
    desc.clumping = blades->clumping;
    desc.stiffness = blades->stiffness;
    desc.gradient = (sward_pixels){blades->gradient, STOPS, 1};
    return desc;
}

static sward_species_desc describe_herb(sward_herb herb, float density, float stiffness)
{
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_MODELLED);
    desc.modelled.herb = herb;
    desc.modelled.own_normals = herb != SWARD_HERB_FLOWERS;
    desc.density = density;
    desc.stiffness = stiffness;
    desc.color_variation = 0.2f;
    return desc;
}

sward_species_desc sward_ready_species_desc(sward_ready_species kind)
{
    static const ready_blades lawn = {
        900,  50,    0.06f, 0.16f, 0.008f,
        0.6f, 0.25f, 0.5f,  3.0f,  {66, 92, 32, 84, 114, 38, 100, 128, 46, 118, 140, 58}};
    static const ready_blades tall_grass = {
        140,  200,  0.8f,  1.5f, 0.015f,
        0.6f, 1.3f, 0.85f, 0.9f, {62, 76, 34, 104, 116, 52, 140, 140, 78, 196, 182, 136}};

    sward_species_desc desc;
    switch (kind) {
    case SWARD_READY_LAWN:
        return describe_blades(&lawn);
    case SWARD_READY_MEADOW:
        return sward_default_species_desc(SWARD_LOOK_NATURAL);
    case SWARD_READY_TALL_GRASS:
        return describe_blades(&tall_grass);
    case SWARD_READY_WHEAT:
        desc = describe_herb(SWARD_HERB_WHEAT, 40.0f, 1.2f);
        desc.modelled.min_scale = 0.9f;
        desc.modelled.max_scale = 1.1f;
        desc.radius = 140.0f;
        desc.flammability = 2.0f;
        return desc;
    case SWARD_READY_REEDS:
        return describe_herb(SWARD_HERB_REEDS, 14.0f, 1.6f);
    case SWARD_READY_FLOWERS:
        desc = describe_herb(SWARD_HERB_FLOWERS, 8.0f, 1.2f);
        desc.radius = 80.0f;
        return desc;
    case SWARD_READY_STYLISED:
        return sward_default_species_desc(SWARD_LOOK_STYLISED);
    }
    return (sward_species_desc){0}; // Adding it gives an error.
}
