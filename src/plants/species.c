#include "plants/species.h"

#include "base/error.h"
#include "plants/blade_textures.h"

sward_species_desc sward_default_species_desc(sward_look look)
{
    bool stylised = look == SWARD_LOOK_STYLISED;
    return (sward_species_desc){
        .look = look,
        .density = stylised ? 160.0f : 256.0f,
        .radius = 200.0f,
        .min_height = 0.4f,
        .max_height = 0.8f,
        .width = stylised ? 0.035f : 0.016f,
        .lean = stylised ? 0.3f : 0.55f,
        .stiffness = 1.0f,
        .clump_size = 0.8f,
        .clumping = stylised ? 0.4f : 0.6f,
        .color_variation = stylised ? 0.35f : 0.6f,
        .gloss = 0.3f,
    };
}

static bool check_desc(const sward_species_desc *desc, sward_error *error)
{
    const sward_range_check checks[] = {
        {"the species' look", desc->look, SWARD_LOOK_NATURAL, SWARD_LOOK_STYLISED},
        {"the species' density", desc->density, 0, SWARD_MAX_DENSITY},
        {"the species' radius", desc->radius, 1, SWARD_MAX_RADIUS},
        {"the species' max_height", desc->max_height, 0.005, 5},
        {"the species' min_height", desc->min_height, 0.005, desc->max_height},
        {"the species' width", desc->width, 0.0005, 0.5},
        {"the species' lean", desc->lean, 0, 1},
        {"the species' stiffness", desc->stiffness, 0.1, 100},
        {"the species' clump_size", desc->clump_size, 0.125, SWARD_CELL_SIZE},
        {"the species' clumping", desc->clumping, 0, 1},
        {"the species' color_variation", desc->color_variation, 0, 1},
        {"the species' gloss", desc->gloss, 0, 1},
        {"the gradient's width", desc->gradient.width, !!desc->gradient.data, SWARD_MAX_IMAGE_SIDE},
        {"the gradient's height", desc->gradient.height, !!desc->gradient.data,
         SWARD_MAX_IMAGE_SIDE},
        {"the mask's width", desc->mask.width, !!desc->mask.data, SWARD_MAX_IMAGE_SIDE},
        {"the mask's height", desc->mask.height, !!desc->mask.data, SWARD_MAX_IMAGE_SIDE},
    };
    if (desc->mask.data && desc->look == SWARD_LOOK_NATURAL) {
        return SWARD_FAIL(error, SWARD_ERROR_ARGUMENT, "a blade mask needs the stylised look");
    }
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
}

static sward_species_params make_params(uint32_t key, const sward_species_desc *desc)
{
    double plants_per_cell = (double)desc->density * SWARD_CELL_SIZE * SWARD_CELL_SIZE;
    return (sward_species_params){
        .key = key,
        .rank_limit = (uint32_t)lround(ldexp(plants_per_cell, SWARD_RANK_BITS)),
        .clumps_per_cell = (uint32_t)lroundf(SWARD_CELL_SIZE / desc->clump_size),
        .stylised = desc->look == SWARD_LOOK_STYLISED,
        .radius = desc->radius,
        .min_height = desc->min_height,
        .max_height = desc->max_height,
        .width = desc->width,
        .lean = desc->lean,
        .flexibility = 1.0f / desc->stiffness,
        .clumping = desc->clumping,
        .color_variation = desc->color_variation,
        .gloss = desc->gloss,
    };
}

bool sward_species_set(sward_texture_store *store, sward_species *species, uint32_t key,
                       const sward_species_desc *desc, sward_error *error)
{
    if (!sward_check_given(desc, "the species description", error) || !check_desc(desc, error)) {
        return false;
    }
    sward_species fresh = {.params = make_params(key, desc)};
    if (!sward_make_gradient(store, desc->look, desc->gradient, &fresh.gradient, error) ||
        !sward_make_mask(store, desc->mask, &fresh.mask, error)) {
        sward_species_destroy(store, &fresh);
        return false;
    }
    sward_species_destroy(store, species);
    *species = fresh;
    return true;
}

void sward_species_destroy(sward_texture_store *store, sward_species *species)
{
    sward_texture_destroy(store, &species->gradient);
    sward_texture_destroy(store, &species->mask);
}
