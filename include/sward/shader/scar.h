// What cuts and fire have done to a square of 25 cm.
//
// A texel's low half says how far below SWARD_HEALED it is cut, and its high half the same of its
// last burn; 0 is untouched. With SWARD_ALIGHT set, the high half is the tick at which it caught.
//
// SWARD_TEXTURE_SCARS starts with a word for each cell, in a table that wraps round. It is the
// texel of a cell that is the same all over or, with SWARD_ALIGHT, has the number of its tile
// above.
#ifndef SWARD_SHADER_SCAR_H
#define SWARD_SHADER_SCAR_H

#include "params.h"

#define SWARD_SCAR_ROW_SHIFT 6   // 2^this tiles make a row of the texture.
#define SWARD_GROWTH_STEPS 1024  // In a metre.
#define SWARD_HEALED 16384       // Growth steps after which nothing shows.
#define SWARD_ALIGHT 0x8000u     // In a texel.
#define SWARD_FIRE_TICKS 1280.0f // In a second.
#define SWARD_FLAME_TIME 3.125f  // s for which a square can light its neighbours
#define SWARD_EMBER_TIME 7.0f    // s after which it is cold

SWARD_STRUCT(sward_scar)
{
    float cut;      // m that plants may reach,
    float regrown;  // and the same since the last burn.
    float fire_age; // s; below 0 unless it is alight
};

SWARD_FUNCTION sward_scar sward_no_scar(void)
{
    sward_scar scar;
    scar.cut = 1e6f;
    scar.regrown = 1e6f;
    scar.fire_age = -1.0f;
    return scar;
}

SWARD_FUNCTION float sward_scar_room(sward_scar_params params, uint32_t depth)
{
    int32_t steps = SWARD_HEALED - SWARD_INT(depth) + params.grown;
    return steps < SWARD_HEALED ? SWARD_FLOAT(steps) * (1.0f / SWARD_FLOAT(SWARD_GROWTH_STEPS))
                                : 1e6f;
}

SWARD_FUNCTION sward_scar sward_scar_from(sward_scar_params params, uint32_t texel)
{
    bool alight = (texel & SWARD_ALIGHT) != 0u;
    float ticks = SWARD_FLOAT(SWARD_INT((params.fire_tick - (texel >> 16)) & 0xffffu));

    sward_scar scar;
    scar.cut = sward_scar_room(params, texel & (SWARD_ALIGHT - 1u));
    scar.regrown = sward_scar_room(params, alight ? 0u : texel >> 16);
    scar.fire_age = alight ? ticks * (1.0f / SWARD_FIRE_TICKS) + params.fire_lead : -1.0f;
    return scar;
}

// The part of a scar that tells on a species.
SWARD_FUNCTION sward_scar sward_scar_for(sward_species_params species, sward_scar scar)
{
    sward_scar felt = sward_no_scar();
    felt.cut = species.cuttable != 0u ? scar.cut : felt.cut;
    felt.regrown = species.burns != 0u ? scar.regrown : felt.regrown;
    felt.fire_age = species.burns != 0u ? scar.fire_age : felt.fire_age;
    return felt;
}

// 0..1, how much of its height a fire has taken.
SWARD_FUNCTION float sward_consumed(sward_scar scar)
{
    return sward_ease((scar.fire_age - 0.6f) * (1.0f / SWARD_FLAME_TIME));
}

// 0..1. It flares up quickly, and dies down to embers.
SWARD_FUNCTION float sward_fire_heat(float age)
{
    float left = sward_saturate(1.0f - age * (1.0f / SWARD_EMBER_TIME));
    return sward_ease(age * 2.0f) * sward_mix(0.3f * left, 1.0f, sward_ease(2.0f - 0.55f * age));
}

// m that a plant has left of its `height`.
SWARD_FUNCTION float sward_scarred_height(sward_scar scar, float height)
{
    float stubble = sward_min(0.15f * height, 0.1f);
    float unburnt = sward_min(height, sward_max(scar.cut, 0.02f));
    float unlit = sward_min(unburnt, sward_max(scar.regrown, stubble));
    return sward_mix(unlit, sward_min(unlit, stubble), sward_consumed(scar));
}

// 0..1, how black the ground is. Plants are green again three times as soon.
SWARD_FUNCTION float sward_scorch(sward_scar scar)
{
    return sward_max(sward_ease(1.1f - 2.5f * scar.regrown), sward_ease(0.6f * scar.fire_age));
}

#endif
