// What the ways of copying the sample buffer to the host's target share.
#define ACCESS readonly
#include "bindings.glsl"

#include "samples.glsl"

layout(std430, binding = 6) readonly buffer sample_block
{
    uvec2 samples[];
};

layout(location = 0) out vec4 color;

// Helper invocations run just outside the band, and must not read outside its buffer.
ivec2 this_pixel()
{
    return clamp(ivec2(gl_FragCoord.xy) - ivec2(frame.viewport_x, frame.viewport_y),
                 ivec2(0, part.band_top), ivec2(int(SWARD_VIEW.width), part.band_bottom) - 1);
}

uvec2 pixel_sample(int number)
{
    ivec2 pixel = this_pixel();
    return samples[sample_index(pixel.x, pixel.y * SWARD_SAMPLES + number)];
}

void write_sample(uvec2 chosen, float alpha)
{
    if (chosen.y == 0u) {
        discard;
    }
    color = vec4(unpack_color(chosen.x), alpha);
    gl_FragDepth = sample_depth(chosen.y);
}
