// Reading the depth pyramid.

const int MAX_PYRAMID_TEXELS = 48;

// `texel` is counted over the whole view.
uint pyramid_word(ivec2 texel, int level)
{
    int shift = SWARD_PYRAMID_LEVELS - 1 - level;
    ivec2 bin = texel >> shift;
    ivec2 within = texel & ((1 << shift) - 1);
    return uint(bin.y * frame.bin_columns + bin.x) * SWARD_PYRAMID_BIN_WORDS +
           uint((0x15 >> (2 * (3 - shift))) + (within.y << shift) + within.x);
}

uint stale_word(ivec2 texel)
{
    return pyramid_word(texel, 0) + 64u;
}

// Whether all of a rectangle of pixels has something nearer. Pass false to skip the work.
bool is_hidden(bool asked, vec2 low, vec2 high, float nearness)
{
    vec2 last = vec2(SWARD_VIEW.width, SWARD_VIEW.height) - 1.0;
    ivec4 texels = ivec4(clamp(vec4(low, high), vec4(0.0), last.xyxy)) >> SWARD_PYRAMID_SHIFT;
    ivec2 span = texels.zw - texels.xy;
    int level = clamp(findMSB(span.x * span.y) / 2 - 1, 0, SWARD_PYRAMID_LEVELS - 1);
    texels >>= level;

    // What is very large is near, and seldom hidden. Four texels at a time keep a GPU waiting less.
    bool hidden = asked && trees.occlusion != 0u &&
                  (texels.z - texels.x + 1) * (texels.w - texels.y + 1) <= MAX_PYRAMID_TEXELS;
    for (ivec2 texel = texels.xy; hidden && texel.y <= texels.w;) {
        ivec2 next = min(texel + 1, texels.zw);
        hidden = uintBitsToFloat(min(min(work[pyramid_word(texel, level)],
                                         work[pyramid_word(ivec2(next.x, texel.y), level)]),
                                     min(work[pyramid_word(ivec2(texel.x, next.y), level)],
                                         work[pyramid_word(next, level)]))) > nearness;
        texel = next.x < texels.z ? ivec2(next.x + 1, texel.y) : ivec2(texels.x, texel.y + 2);
    }
    return hidden;
}

bool is_box_hidden(bool asked, sward_box box)
{
    vec4 first = to_raster(vec4(box.low_x, box.low_y, box.low_z, 1.0));
    mat3x4 sides = mat3x4(frame.raster_from_world[0] * (box.high_x - box.low_x),
                          frame.raster_from_world[1] * (box.high_y - box.low_y),
                          frame.raster_from_world[2] * (box.high_z - box.low_z));
    vec3 low = vec3(3e38);
    vec3 high = vec3(-3e38);
    for (int i = 0; i < 8; ++i) {
        vec4 corner = first + sides * vec3(i & 1, i >> 1 & 1, i >> 2);
        asked = asked && corner.w > 0.0;
        low = min(low, corner.xyz / corner.w);
        high = max(high, corner.xyz / corner.w);
    }
    const vec2 to_pixels = vec2(1.0, 1.0 / SWARD_SAMPLES);
    return is_hidden(asked, low.xy * to_pixels, high.xy * to_pixels, high.z);
}
