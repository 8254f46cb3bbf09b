#include "plants/species.h"

#include "base/error.h"
#include "ground/layout.h"
#include "plants/blade_textures.h"

#include <string.h>

static const float right_angle = 0.25f * SWARD_TAU;

sward_species_desc sward_default_species_desc(sward_look look)
{
    bool stylised = look == SWARD_LOOK_STYLISED;
    sward_species_desc desc = {
        .look = look,
        .density = stylised ? 160.0f : 256.0f,
        .radius = 200.0f,
        .stiffness = 1.0f,
        .color_variation = stylised ? 0.35f : 0.6f,
        .on_ground = true,
        .recovery_time = 8.0f,
        .flammability = 1.0f,
        .cuttable = true,
        .habitat =
            {
                .min_altitude = -(float)SWARD_MAX_HEIGHT,
                .max_altitude = SWARD_MAX_HEIGHT,
                .altitude_fade = 2.0f,
                .max_slope = right_angle,
                .slope_fade = right_angle / 18.0f,
            },
        .modelled = {.min_scale = 0.75f, .max_scale = 1.25f, .variation = 1.0f},
        .tree = {.spacing = 3.0f, .min_scale = 0.75f, .max_scale = 1.25f, .detail = 1.0f},
        .min_height = 0.4f,
        .max_height = 0.8f,
        .width = stylised ? 0.035f : 0.016f,
        .lean = stylised ? 0.3f : 0.55f,
        .clump_size = 0.8f,
        .clumping = stylised ? 0.4f : 0.6f,
        .gloss = 0.3f,
    };
    if (look == SWARD_LOOK_MODELLED) {
        desc.density = 25.0f;
        desc.radius = 100.0f;
        desc.color_variation = 0.5f;
    } else if (look == SWARD_LOOK_TREE) {
        desc.density = 0.01f;
        desc.radius = 2000.0f;
        desc.color_variation = 0.5f;
    }
    return desc;
}

static bool check_blades(const sward_species_desc *desc, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the species' density", desc->density, 0, SWARD_MAX_DENSITY},
        {"the species' radius", desc->radius, 1, SWARD_MAX_RADIUS},
        {"the species' max_height", desc->max_height, 0.005, 5},
        {"the species' min_height", desc->min_height, 0.005, desc->max_height},
        {"the species' width", desc->width, 0.0005, 0.5},
        {"the species' lean", desc->lean, 0, 1},
        {"the species' clump_size", desc->clump_size, 0.125, SWARD_CELL_SIZE},
        {"the species' clumping", desc->clumping, 0, 1},
        {"the species' gloss", desc->gloss, 0, 1},
    };
    if (desc->mask.data && desc->look == SWARD_LOOK_NATURAL) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "a blade mask needs the stylised look");
    }
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) &&
           sward_check_pixels(desc->gradient, "the gradient", error) &&
           sward_check_pixels(desc->mask, "the mask", error);
}

static bool check_modelled(const sward_species_desc *desc, sward_error *error)
{
    const sward_modelled_desc *modelled = &desc->modelled;
    const sward_range_check checks[] = {
        {"the modelled species' density", desc->density, 0, SWARD_MAX_CELL_PLANTS},
        {"the modelled species' radius", desc->radius, 1, SWARD_MAX_MODEL_RADIUS},
        {"the species' herb", modelled->herb, 0, SWARD_HERB_REEDS},
        {"the species' max_scale", modelled->max_scale, 0.01, 100},
        {"the species' min_scale", modelled->min_scale, 0.01, modelled->max_scale},
        {"the species' variation", modelled->variation, 0, 1},
        {"the species' lod_distance", modelled->lod_distance, 0, 10000},
    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
}

static bool check_trees(const sward_species_desc *desc, sward_error *error)
{
    const sward_tree_desc *tree = &desc->tree;
    const double spacing = tree->spacing;
    const sward_range_check checks[] = {
        {"the trees' spacing", spacing, 0.25, 30},
        {"the trees' density at their spacing", desc->density, 0,
         SWARD_MAX_TREE_CROWDING * (1 + 1e-6) / (spacing * spacing)},
        {"the trees' radius at their spacing", desc->radius, 1,
         fmin(SWARD_MAX_TREE_RADIUS, 4096 * spacing)},
        {"the trees' shape", tree->shape, 0, SWARD_TREE_BIRCH},
        {"the trees' max_scale", tree->max_scale, 0.01f, 100},
        {"the trees' min_scale", tree->min_scale, 0.01f, tree->max_scale},
        {"the trees' alignment", tree->alignment, 0, 1},
        {"the trees' detail", tree->detail, 0.01f, 1e6},
    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) &&
           (!desc->color_map.data ||
            SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "trees take no colour map"));
}

static bool has_blades(const sward_species_desc *desc)
{
    return desc->look < SWARD_LOOK_MODELLED;
}

static bool check_desc(const sward_species_desc *desc, sward_error *error)
{
    const sward_habitat *habitat = &desc->habitat;
    const sward_range_check checks[] = {
        {"the species' look", desc->look, SWARD_LOOK_NATURAL, SWARD_LOOK_TREE},
        {"the species' stiffness", desc->stiffness, 0.1, 100},
        {"the species' color_variation", desc->color_variation, 0, 1},
        {"the species' recovery_time", desc->recovery_time, 0, SWARD_MAX_RECOVERY},
        {"the species' flammability", desc->flammability, 0, 100},
        {"the species' max_altitude", habitat->max_altitude, -SWARD_MAX_HEIGHT, SWARD_MAX_HEIGHT},
        {"the species' min_altitude", habitat->min_altitude, -SWARD_MAX_HEIGHT,
         habitat->max_altitude},
        {"the species' altitude_fade", habitat->altitude_fade, 0, 10000},
        {"the species' max_slope in radians", habitat->max_slope, 0, right_angle},
        {"the species' min_slope in radians", habitat->min_slope, 0, habitat->max_slope},
        {"the species' slope_fade in radians", habitat->slope_fade, 0, right_angle},
    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error) &&
           sward_check_pixels(desc->color_map, "the colour map", error) &&
           (!desc->color_map.data || sward_check_area(desc->color_area, "the colour map", error)) &&
           (has_blades(desc)                ? check_blades
            : desc->look == SWARD_LOOK_TREE ? check_trees
                                            : check_modelled)(desc, error);
}

static int32_t steps_of(double metres)
{
    return (int32_t)lround(metres * SWARD_HEIGHT_STEPS);
}

// Fades meet at most in the middle, so that some ground always has the full density.
static sward_tolerance altitude_tolerance(const sward_habitat *habitat)
{
    double span = habitat->max_altitude - habitat->min_altitude;
    uint32_t fade = (uint32_t)steps_of(fmin(habitat->altitude_fade, 0.5 * span));
    bool has_low = habitat->min_altitude > -SWARD_MAX_HEIGHT;
    bool has_high = habitat->max_altitude < SWARD_MAX_HEIGHT;
    return (sward_tolerance){
        .low = steps_of(has_low ? habitat->min_altitude : 2 * -SWARD_MAX_HEIGHT),
        .low_fade = has_low ? fade : 0,
        .high = steps_of(has_high ? habitat->max_altitude : 2 * SWARD_MAX_HEIGHT),
        .high_fade = has_high ? fade : 0,
    };
}

static int32_t slope_steps(double angle)
{
    return steps_of(tan(fmin(angle, atan((double)SWARD_MAX_SLOPE))));
}

static sward_tolerance slope_tolerance(const sward_habitat *habitat)
{
    double fade = fmin(habitat->slope_fade, 0.5 * (habitat->max_slope - habitat->min_slope));
    sward_tolerance slope = {.low = slope_steps(habitat->min_slope),
                             .high = steps_of(1.5 * SWARD_MAX_SLOPE)};
    if (habitat->min_slope > 0.0f) {
        slope.low_fade = (uint32_t)(slope_steps(habitat->min_slope + fade) - slope.low);
    }
    if (habitat->max_slope < atanf(SWARD_MAX_SLOPE)) {
        slope.high = slope_steps(habitat->max_slope);
        slope.high_fade = (uint32_t)(slope.high - slope_steps(habitat->max_slope - fade));
    }
    return slope;
}

static sward_species_params make_params(uint32_t key, const sward_species_desc *desc)
{
    sward_species_params params = {
        .altitude = altitude_tolerance(&desc->habitat),
        .slope = slope_tolerance(&desc->habitat),
        .key = key,
        .look = desc->look,
        .radius = desc->radius,
        .flexibility = 1.0f / desc->stiffness,
        .color_variation = desc->color_variation,
        .recovery_rate =
            desc->recovery_time > 0.0f ? 1.0f / fmaxf(desc->recovery_time, 0.05f) : 0.0f,
        .cuttable = desc->cuttable,
        .burns = desc->flammability > 0.0f,
    };
    if (has_blades(desc)) {
        params.rank_limit = sward_rank_limit_of(desc->density);
        params.clumps_per_cell = (uint32_t)lroundf(SWARD_CELL_SIZE / desc->clump_size);
        params.min_height = desc->min_height;
        params.max_height = desc->max_height;
        params.width = desc->width;
        params.lean = desc->lean;
        params.clumping = desc->clumping;
        params.gloss = desc->gloss;
        params.reach = desc->max_height + 0.6f * SWARD_MAX_BLADE_WIDTH;
        params.leaf_area = desc->width * 0.3f * (desc->min_height + desc->max_height) /
                           (float)sward_rank_limit_of(1.0f);

        // A stylised blade's mask may be sparse.
        params.screen_share = desc->look == SWARD_LOOK_NATURAL ? 0.85f : 0.6f;
        params.screen_height = 0.5f * (desc->min_height + desc->max_height);
    }
    return params;
}

static bool make_color_map(sward_texture_store *store, sward_pixels image, sward_texture *texture,
                           sward_error *error)
{
    static const uint8_t white[] = {UINT8_MAX, UINT8_MAX, UINT8_MAX};
    image = image.data ? image : (sward_pixels){white, 1, 1};
    uint8_t *texels = sward_texture_create(store, SWARD_TEXEL_RGBA8_SRGB, image.width, image.height,
                                           texture, error);
    for (size_t i = 0; texels && i < (size_t)image.width * image.height; ++i) {
        memcpy(texels + 4 * i, image.data + 3 * i, 3);
    }
    return texels;
}

bool sward_species_create(sward_texture_store *store, uint32_t key, const sward_species_desc *desc,
                          sward_species *species, sward_error *error)
{
    if (!sward_check_given(desc, "the species description", error) || !check_desc(desc, error)) {
        return false;
    }

    *species = (sward_species){.desc = *desc, .params = make_params(key, desc)};
    if (!desc->color_map.data) {
        species->desc.color_area = (sward_map_area){.extent = {INFINITY, INFINITY}};
    }
    if (!make_color_map(store, desc->color_map, &species->color_map, error) ||
        (has_blades(desc) &&
         !(sward_make_gradient(store, desc->look, desc->gradient, &species->gradient, error) &&
           sward_make_mask(store, desc->mask, &species->mask, error)))) {
        sward_species_destroy(store, species);
        return false;
    }
    return true;
}

void sward_species_destroy(sward_texture_store *store, sward_species *species)
{
    sward_texture_destroy(store, &species->gradient);
    sward_texture_destroy(store, &species->mask);
    sward_texture_destroy(store, &species->color_map);
}
