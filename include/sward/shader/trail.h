// How trampling presses a plant.
//
// A texel of SWARD_TEXTURE_TRAILS has two words. The first holds the press along X and Z as signed
// bytes, and above them the tick when it was made. The second is the bits of a float: the height of
// the body's underside. The texture wraps round.
#ifndef SWARD_SHADER_TRAIL_H
#define SWARD_SHADER_TRAIL_H

#include "wind.h"

#define SWARD_TRAIL_TICKS 64.0f // In a second.
#define SWARD_FULL_PRESS 127.0f

// 0..1, how far a body that is `clearance` above a plant's root bends it.
SWARD_FUNCTION float sward_contact(float clearance, float per_height)
{
    return sward_saturate(1.5f - 1.5f * clearance * per_height);
}

// Plants on a patch feel nothing that passes far below it.
SWARD_FUNCTION float sward_clearance_over(float clearance, bool on_patch)
{
    return on_patch && clearance < -1.5f ? 1e6f : clearance;
}

SWARD_FUNCTION float sward_trail_part(uint32_t word, uint32_t axis)
{
    return SWARD_FLOAT(SWARD_INT(word << (24u - 8u * axis)) >> 24) * (1.0f / SWARD_FULL_PRESS);
}

// s
SWARD_FUNCTION float sward_trail_age(uint32_t word, uint32_t tick, float lead)
{
    return SWARD_FLOAT(SWARD_INT((tick - (word >> 16)) & 0xffffu)) * (1.0f / SWARD_TRAIL_TICKS) +
           lead;
}

// The way that plants lie, as long as they are flat, 0..1. `range` is from the map's centre.
SWARD_FUNCTION sward_push sward_trail_press(sward_trail_params trail, float recovery_rate,
                                            uint32_t word, float range)
{
    sward_push press;
    press.x = sward_trail_part(word, 0u);
    press.z = sward_trail_part(word, 1u);
    float made = SWARD_SQRT(press.x * press.x + press.z * press.z + 1e-12f);
    float age = sward_max(sward_trail_age(word, trail.tick, trail.lead), 0.0f);
    float size = sward_ease(made - age * recovery_rate) *
                 sward_saturate(8.0f * (1.0f - range * trail.per_radius)) / made;
    press.x *= size;
    press.z *= size;
    return press;
}

// The same, from a host's trail image. With no way, plants lie along +X.
SWARD_FUNCTION sward_push sward_painted_press(float red, float green, float blue)
{
    sward_push press;
    press.x = red - 0.5f;
    press.z = green - 128.0f / 255.0f;
    float size = blue / SWARD_SQRT(press.x * press.x + press.z * press.z + 1e-12f);
    press.x *= size;
    press.z *= size;
    return press;
}

// Both together, and no flatter than flat.
SWARD_FUNCTION sward_push sward_sum_presses(sward_species_params species, sward_push trodden,
                                            float contact, sward_push painted)
{
    sward_push press;
    press.x = trodden.x * contact + painted.x;
    press.z = trodden.z * contact + painted.z;
    float size = (species.recovery_rate > 0.0f ? 1.0f : 0.0f) /
                 sward_max(SWARD_SQRT(press.x * press.x + press.z * press.z), 1.0f);
    press.x *= size;
    press.z *= size;
    return press;
}

#endif
