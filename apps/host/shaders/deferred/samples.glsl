// A pixel's four samples, and what shows in them.

// Where they lie in it.
const mat4x2 SAMPLE_PLACES = mat4x2(0.375, 0.125, 0.875, 0.375, 0.125, 0.625, 0.625, 0.875);

// `place` is in pixels.
vec2 clip_place(vec2 place)
{
    return 2.0 * place / vec2(scene.view.width, scene.view.height) - 1.0;
}

vec3 position_at(vec2 place, float depth)
{
    vec4 position = mat4(around.world_from_clip[0], around.world_from_clip[1],
                         around.world_from_clip[2], around.world_from_clip[3]) *
                    vec4(clip_place(place), depth, 1.0);
    return position.xyz / position.w;
}

vec4 depths_in(sampler2DMS depth, ivec2 pixel)
{
    return vec4(texelFetch(depth, pixel, 0).r, texelFetch(depth, pixel, 1).r,
                texelFetch(depth, pixel, 2).r, texelFetch(depth, pixel, 3).r);
}

// Some samples that show the same ground.
struct sighting {
    vec4 samples; // 1 for each, and 0 for the rest.
    float depth;  // Their mean.
};

// What a pixel shows. On a crest it has two sightings. What is left is the sky.
struct contents {
    sighting nearer, farther;
    vec4 drawn; // 1 for each sample that a plant or a prop has taken.
};

vec4 pack_contents(contents seen)
{
    const vec4 bits = vec4(1.0, 2.0, 4.0, 8.0);
    return vec4(seen.nearer.depth, seen.farther.depth,
                dot(seen.nearer.samples + 16.0 * seen.farther.samples, bits),
                dot(seen.drawn, bits));
}

vec4 four_bits(int word)
{
    return vec4(ivec4(word) >> ivec4(0, 1, 2, 3) & 1);
}

contents contents_of(sampler2D survey, ivec2 pixel)
{
    vec4 texel = texelFetch(survey, pixel, 0);
    return contents(sighting(four_bits(int(texel.z)), texel.x),
                    sighting(four_bits(int(texel.z) >> 4), texel.y), four_bits(int(texel.w)));
}

// 0..1 of the pixel.
float share_of(vec4 samples)
{
    return dot(samples, vec4(0.25));
}

vec3 position_of(sighting ground, ivec2 pixel)
{
    vec2 middle = SAMPLE_PLACES * ground.samples / max(4.0 * share_of(ground.samples), 1.0);
    return position_at(vec2(pixel) + middle, ground.depth);
}
