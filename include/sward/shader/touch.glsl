// What feet, blades and fire have done at a plant's root, and what that does to the plant.
#ifndef SWARD_SHADER_TOUCH_GLSL
#define SWARD_SHADER_TOUCH_GLSL

#include "hash.h"
#include "scar.h"
#include "trail.h"

struct sward_touch {
    sward_scar scar;
    sward_push trodden;
    float clearance; // m from the root up to what trod on it
    sward_push painted;
};

sward_touch sward_untouched()
{
    return sward_touch(sward_no_scar(), sward_push(0.0, 0.0), 0.0, sward_push(0.0, 0.0));
}

// The square of 25 cm at a place, counted from the one that starts at `first`.
ivec2 sward_square_from(vec2 place, int first_x, int first_z)
{
    return ivec2(floor(place * (float(SWARD_MARK_SIDE) / SWARD_CELL_SIZE))) -
           ivec2(first_x, first_z);
}

bool sward_is_within(ivec2 square, int side)
{
    return uint(square.x) < uint(side) && uint(square.y) < uint(side);
}

// `place` is X and Z from the shader origin.
sward_scar sward_scar_at(sward_scar_params params, usampler2D scars, vec2 place)
{
    const int row_shift = SWARD_SCAR_ROW_SHIFT + SWARD_MARK_SHIFT;
    ivec2 square = sward_square_from(place, params.first_x, params.first_z);
    ivec2 cell = ((square >> SWARD_MARK_SHIFT) + ivec2(params.first_word_x, params.first_word_z)) &
                 ((1 << params.table_shift) - 1);
    int number = cell.y << params.table_shift | cell.x;
    uint word = texelFetch(scars, ivec2(number & ((1 << row_shift) - 1), number >> row_shift), 0).r;
    word = sward_is_within(square, params.side) ? word : 0u;
    if ((word & SWARD_ALIGHT) != 0u) {
        int tile = int(word >> 16);
        ivec2 corner =
            ivec2(tile & ((1 << SWARD_SCAR_ROW_SHIFT) - 1), tile >> SWARD_SCAR_ROW_SHIFT);
        word =
            texelFetch(scars, corner << SWARD_MARK_SHIFT | (square & (SWARD_MARK_SIDE - 1)), 0).r;
    }
    return sward_scar_from(params, word);
}

sward_push sward_painted_at(sward_trail_params trail, sampler2D trail_image, vec2 place)
{
    vec2 uv = trail.image_place.xy + place * trail.image_place.zw;
    if (uv != clamp(uv, 0.0, 1.0)) {
        return sward_push(0.0, 0.0);
    }
    ivec2 size = textureSize(trail_image, 0);
    vec3 texel = texelFetch(trail_image, min(ivec2(uv * vec2(size)), size - 1), 0).rgb;
    return sward_painted_press(texel.r, texel.g, texel.b);
}

// Each plant reads the trails a little way from its root, by its `hash`, which hides their squares.
sward_touch sward_touch_at(sward_scene_params scene, sward_species_params species, usampler2D scars,
                           usampler2D trails, sampler2D trail_image, vec3 root, uint hash,
                           bool on_patch)
{
    sward_trail_params trail = scene.trail;
    vec2 luck = vec2(ivec2(uvec2(hash * 0x9e3779b9u, hash * 0x85ebca6bu) >> 24) - 128);
    vec2 place = root.xz + luck * (SWARD_CELL_SIZE / float(256 * SWARD_MARK_SIDE));

    sward_touch touch = sward_untouched();
    touch.scar = sward_scar_for(species, sward_scar_at(scene.scar, scars, root.xz));
    touch.painted = sward_painted_at(trail, trail_image, place);
    ivec2 square = sward_square_from(place, trail.first_x, trail.first_z);
    if (sward_is_within(square, trail.side)) {
        ivec2 texel = square + ivec2(trail.first_texel_x, trail.first_texel_z);
        uvec2 words =
            texelFetch(trails,
                       texel - trail.side * ivec2(greaterThanEqual(texel, ivec2(trail.side))), 0)
                .rg;
        touch.trodden = sward_trail_press(trail, species.recovery_rate, words.x,
                                          distance(place, vec2(trail.centre_x, trail.centre_z)));
        touch.clearance = sward_clearance_over(
            uintBitsToFloat(words.y) - scene.view.origin_height - root.y, on_patch);
    }
    return touch;
}

struct sward_harm {
    float kept;  // 0..1 of its height
    vec2 press;  // The way that it lies, as long as it is flat.
    vec3 tint;   // Multiplies its colour.
    float ember; // 0..1 of the light's ember colour
};

// `luck`, 0..1, keeps a square's plants from all catching at once.
sward_harm sward_harm_of(sward_species_params species, sward_touch touch, float height, float luck)
{
    const vec3 straw = vec3(1.55, 1.15, 0.9);
    const vec3 underside = vec3(1.45, 1.3, 1.5);
    const vec3 soot = vec3(0.2, 0.085, 0.3);
    sward_scar scar = touch.scar;
    scar.fire_age -= 0.7 * luck * sward_saturate(1.0 - scar.fire_age / SWARD_EMBER_TIME);
    float left = sward_scarred_height(scar, height);
    float charred = max(sward_ease(1.3 - 8.0 * scar.regrown), sward_ease(1.3 * scar.fire_age));
    sward_push press =
        sward_sum_presses(species, touch.trodden,
                          sward_contact(touch.clearance, 1.0 / max(left, 1e-3)), touch.painted);

    sward_harm harm;
    harm.kept = left < height ? left / height : 1.0;
    harm.press = vec2(press.x, press.z);
    vec3 living = mix(vec3(1.0), straw, sward_saturate(1.0 - scar.cut / height)) *
                  mix(vec3(1.0), underside, length(harm.press));
    harm.tint = mix(living, soot, charred);

    // Each plant flickers in its own time. As the flame passes, fewer and fewer still glow.
    float heat = sward_fire_heat(scar.fire_age);
    float flicker = abs(2.0 * fract(2.3 * scar.fire_age + 13.0 * luck) - 1.0);
    harm.ember =
        sqrt(heat) * sward_saturate(1.6 * heat + 0.1 - fract(7.0 * luck)) * mix(0.35, 1.0, flicker);
    return harm;
}

// The share of their leaves that still shade one another.
float sward_standing_share(sward_harm harm)
{
    return harm.kept * (1.0 - 0.85 * length(harm.press));
}

#endif
