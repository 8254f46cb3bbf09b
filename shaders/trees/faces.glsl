// A face that is set up to be drawn, as the work buffer holds it, and the drawing of its pixels.
#include "rasteriser.glsl"

// A large face is cut into patches, of blocks that are the pyramid's finest squares.
const int BLOCK_SIDE = 1 << SWARD_PYRAMID_SHIFT; // px
const int PATCH_COLUMNS = 8;                     // blocks
const int PATCH_ROWS = 4;
const int GROUP_PATCHES = SWARD_TREE_GROUP / PATCH_ROWS;
const uint FACE_BITS = 24u;

#define FACE_COUNT(word)                                                                           \
    work[trees.counters + SWARD_FACE_COUNTS_WORD + part.route * SWARD_FACE_COUNTS + (word)]

// Large faces' patches grow taller by this power of two as more are asked for, so fast that they
// fill only about half their queue.
uint patch_growth(uint demand)
{
    return min(2u * uint(findMSB(1u + demand / (trees.patch_capacity / 3u))), 7u);
}

struct face_shape {
    // Each corner's weight over w, and then the nearness: at the centre of its first pixel, for
    // each column and for each row.
    mat3x4 planes;
    ivec4 pixels; // The first and last.
    float nearest;
};

// What only the pixels that show need.
struct face_paint {
    uint bytes; // Its dither range, its luck in cuts, and its mip.
    vec2 first_uv;
    mat2 uv_steps;           // To the other corners.
    uint layer_and_softness; // The rest are halves.
    uint haze_and_blue;
    uvec4 lights; // Over the frame's peak: each corner's red and green, and the other two blues.
};

uint face_fours(uint number)
{
    return trees.faces / 4u + number * SWARD_FACE_FOURS;
}

void store_face(uint number, face_shape shape, face_paint paint)
{
    uint at = face_fours(number);
    for (uint i = 0u; i < 3u; ++i) {
        work_fours[at + i] = floatBitsToUint(shape.planes[i]);
    }
    work_fours[at + 3u] =
        uvec4(shape.pixels.xz | shape.pixels.yw << 16, floatBitsToUint(shape.nearest), paint.bytes);
    work_fours[at + 4u] = floatBitsToUint(vec4(paint.uv_steps));
    work_fours[at + 5u] =
        uvec4(floatBitsToUint(paint.first_uv), paint.layer_and_softness, paint.haze_and_blue);
    work_fours[at + 6u] = paint.lights;
}

face_shape stored_shape(uint number)
{
    uint at = face_fours(number);
    uvec3 bounds = work_fours[at + 3u].xyz;
    return face_shape(mat3x4(uintBitsToFloat(work_fours[at]), uintBitsToFloat(work_fours[at + 1u]),
                             uintBitsToFloat(work_fours[at + 2u])),
                      ivec4(bounds.xxyy >> uvec4(0u, 16u, 0u, 16u) & 0xffffu),
                      uintBitsToFloat(bounds.z));
}

face_paint stored_paint(uint number)
{
    uint at = face_fours(number);
    uvec4 middle = work_fours[at + 5u];
    return face_paint(work_fours[at + 3u].w, uintBitsToFloat(middle.xy),
                      mat2(uintBitsToFloat(work_fours[at + 4u])), middle.z, middle.w,
                      work_fours[at + 6u]);
}

// `offset` is in pixels from its first.
vec4 planes_at(face_shape shape, vec2 offset)
{
    return shape.planes[0] + offset.y * shape.planes[2] + offset.x * shape.planes[1];
}

// One of the planes' values, at each of a pixel's samples.
vec4 at_samples(face_shape shape, vec4 here, int plane)
{
    return here[plane] + (SAMPLE_XS * shape.planes[1][plane] + SAMPLE_YS * shape.planes[2][plane]);
}

// A bit for each of the pixel's samples that the face covers, and is the nearest in so far.
uint samples_won(face_shape shape, ivec2 pixel)
{
    vec4 here = planes_at(shape, vec2(pixel - shape.pixels.xy));
    ivec2 within = min(pixel, shape.pixels.zw);
    vec4 inside = min(min(at_samples(shape, here, 0), at_samples(shape, here, 1)),
                      min(at_samples(shape, here, 2), lead_at(within, at_samples(shape, here, 3))));
    return within == pixel ? bits_of(inside) : 0u;
}

void paint_pixel(face_shape shape, face_paint paint, ivec2 pixel, uint won)
{
    vec4 here = planes_at(shape, vec2(pixel - shape.pixels.xy));
    vec3 shares = max(here.xyz, 0.0);
    shares /= shares.x + shares.y + shares.z + 1e-30;

    vec4 bytes = unpackUnorm4x8(paint.bytes);
    vec2 layer_and_softness = unpackHalf2x16(paint.layer_and_softness);
    vec4 texel = textureLod(model_texture,
                            vec3(paint.first_uv + paint.uv_steps * shares.yz, layer_and_softness.x),
                            float(paint.bytes >> 24));
    vec2 haze_and_blue = unpackHalf2x16(paint.haze_and_blue);
    vec3 light = vec3(mat3x2(unpackHalf2x16(paint.lights.x), unpackHalf2x16(paint.lights.y),
                             unpackHalf2x16(paint.lights.z)) *
                          shares,
                      dot(vec3(haze_and_blue.y, unpackHalf2x16(paint.lights.w)), shares));
    put_pixel(
        pixel, won, texel.a - cuts_for(bytes.z, layer_and_softness.y), at_samples(shape, here, 3),
        bytes.xy,
        sward_add_haze(frame.scene.light, texel.rgb * light * frame.peak_color, haze_and_blue.x));
}
