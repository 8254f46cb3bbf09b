// The sample buffer. Its samples lie where those of 4x MSAA do, so a pixel has four sample rows
// with one sample in each. A sample is a colour word under a nearness word, and 0 when empty.

vec4 to_raster(vec4 world)
{
    return mat4(frame.raster_from_world[0], frame.raster_from_world[1], frame.raster_from_world[2],
                frame.raster_from_world[3]) *
           world;
}

// How far into its pixel the sample of each row lies.
const vec4 SAMPLE_OFFSETS = vec4(0.375, 0.875, 0.125, 0.625);

// Blades run up the screen, so a column's samples are neighbours in memory, a tile at a time.
int sample_index(int column, int row)
{
    int in_band = row - part.band_top * SWARD_SAMPLES;
    int tile = (in_band >> SWARD_TILE_SHIFT) * int(SWARD_VIEW.width) + column;
    return tile << SWARD_TILE_SHIFT | (in_band & ((1 << SWARD_TILE_SHIFT) - 1));
}

// Where merge.glsl leaves a pixel. Its column's share a cache line.
int merged_index(ivec2 pixel)
{
    int within = pixel.y & (SWARD_TILE_HEIGHT - 1);
    return sample_index(pixel.x, (pixel.y - within) * SWARD_SAMPLES + within);
}

// Square roots, with 11, 11 and 10 bits. They also interpolate along a blade better than the
// colour.
const vec3 COLOR_STEPS = vec3(2047.0, 2047.0, 1023.0);

vec3 encode_color(vec3 color)
{
    return sqrt(color / frame.peak_color) * COLOR_STEPS + 0.5;
}

uint pack_color(vec3 encoded)
{
    ivec3 steps = ivec3(clamp(encoded, vec3(0.0), COLOR_STEPS));
    return uint(steps.r | steps.g << 11 | steps.b << 22);
}

vec3 unpack_color(uint word)
{
    vec3 root = vec3(ivec3(word & 0x7ffu, (word >> 11) & 0x7ffu, word >> 22)) * (1.0 / COLOR_STEPS);
    return root * root * frame.peak_color;
}

float sample_depth(uint nearness_word)
{
    float nearness = uintBitsToFloat(nearness_word);
    return frame.reversed_depth != 0u ? nearness : 1.0 - nearness;
}
