// What the rasterisers of faces and impostors share. Leaves are wide and textured, so unlike blades
// they are shaded once a pixel, and then written to the samples that they cover.
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#include "bindings.glsl"

#include "../sample_writer.glsl"
#include "pyramid.glsl"
#include "queues.glsl"

layout(local_size_x = SWARD_TREE_GROUP) in;

layout(std430, binding = 6) readonly buffer pair_block
{
    uvec4 sample_pairs[];
};

// From a pixel's centre.
const vec4 SAMPLE_XS = SAMPLE_OFFSETS - 0.5;
const vec4 SAMPLE_YS = vec4(-0.375, -0.125, 0.125, 0.375);
const uvec4 SAMPLE_BITS = uvec4(1u, 2u, 4u, 8u);

// For a queue that is dispatched in rows.
uint queue_row_group()
{
    return gl_WorkGroupID.x * SWARD_QUEUE_ROWS + gl_WorkGroupID.y;
}

// (column, row, nearness, 1) times w.
vec4 to_pixels(vec4 world)
{
    return to_raster(world) * vec4(1.0, 1.0 / SWARD_SAMPLES, 1.0, 1.0);
}

// The first and last pixel in some rows with a sample between two points.
ivec4 pixels_between(vec2 low, vec2 high, float top, float bottom)
{
    const vec4 inward = vec4(0.0, 0.0, 1.0, 1.0);
    vec4 band = vec4(0.0, top, SWARD_VIEW.width, bottom);
    return ivec4(
        floor(clamp(vec4(low + 0.125, high - 0.125), band.xyxy - inward, band.zwzw - inward)));
}

bool may_show(bool asked, ivec4 pixels, float nearest)
{
    asked = asked && pixels.x <= pixels.z && pixels.y <= pixels.w;
    return !is_hidden(asked, vec2(pixels.xy), vec2(pixels.zw), nearest) && asked;
}

// The mip to read, and by how much its alpha changes across a pixel at a cut.
vec2 filter_for(sampler2DArray pictures, vec2 uv_per_column, vec2 uv_per_row)
{
    float side = float(textureSize(pictures, 0).x);
    float texels =
        side * sqrt(abs(uv_per_column.x * uv_per_row.y - uv_per_column.y * uv_per_row.x)) + 1e-3;
    float level =
        clamp(floor(log2(texels) + SWARD_VIEW.mip_bias + 0.3), 0.0, max(log2(side) - 3.0, 0.0));
    return vec2(level, min(texels / exp2(level), 1.0) / 1.5);
}

// These have a number for each of a pixel's samples, which is negative where it is out; or a bit,
// which is set where it is in.

// Most of a canopy's pixels lose to one that is there already. Reading first saves their texture
// and their atomics, and a stale value only costs those.
vec4 lead_at(ivec2 pixel, vec4 nearness)
{
    int pair = sample_index(pixel.x, pixel.y * SWARD_SAMPLES) >> 1;
    return nearness - uintBitsToFloat(uvec4(sample_pairs[pair].yw, sample_pairs[pair + 1].yw));
}

uint bits_of(vec4 inside)
{
    uvec4 bits = mix(uvec4(0u), SAMPLE_BITS, greaterThanEqual(inside, vec4(0.0)));
    return bits.x | bits.y | bits.z | bits.w;
}

// As with alpha-to-coverage, each sample needs another alpha. Which needs which differs from one
// face to the next, or a pile of half-clear ones would stay half clear.
vec4 cuts_for(float luck, float softness)
{
    return 0.5 + (fract(luck + vec4(0.0, 0.5, 0.75, 0.25)) - 0.5) * softness;
}

void put_pixel(ivec2 pixel, uint won, vec4 inside, vec4 nearness, vec2 dither_range, vec3 color)
{
    if (dither_range.y - dither_range.x < 1.0) {
        vec4 dither = sward_dither(vec2(pixel) + SWARD_VIEW.dither_offset);
        inside = min(inside, min(dither - dither_range.x, dither_range.y - dither - 1e-7));
    }
    won &= bits_of(inside);
    if (won == 0u) {
        return;
    }
    uint word = pack_color(encode_color(color));
    for (int i = 0; i < SWARD_SAMPLES; ++i) {
        write_sample(pixel.x, pixel.y * SWARD_SAMPLES + i, (won & SAMPLE_BITS[i]) != 0u,
                     nearness[i], word);
    }
    ivec2 bin = pixel >> SWARD_BIN_SHIFT;
    touched_bins[bin.y * frame.bin_columns + bin.x] = 1u;
    if (trees.occlusion != 0u) {
        work[stale_word(pixel >> SWARD_PYRAMID_SHIFT)] = 1u;
    }
}
