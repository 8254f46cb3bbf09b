// A quad over each screen bin of the band that the rasteriser touched.
#version 450
#define ACCESS readonly
#include "bindings.glsl"

void main()
{
    const ivec2 corners[6] =
        ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(0, 1), ivec2(1, 0), ivec2(1, 1));
    int bin = (part.band_top >> SWARD_BIN_SHIFT) * frame.bin_columns + gl_VertexIndex / 6;
    ivec2 corner =
        ivec2(bin % frame.bin_columns, bin / frame.bin_columns) + corners[gl_VertexIndex % 6];
    vec2 size = vec2(SWARD_VIEW.width, SWARD_VIEW.height);
    vec2 position = min(vec2(corner << SWARD_BIN_SHIFT), size) / size * 2.0 - 1.0;

    gl_Position = vec4(touched_bins[bin] != 0u ? position : vec2(2.0), 0.5, 1.0);
}
