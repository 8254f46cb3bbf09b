#version 450
#include "stroke.h"

layout(std140, binding = 1) uniform stroke_block
{
    viewer_stroke strokes[VIEWER_BATCH_STROKES];
};

layout(location = 0) out vec4 tint;
layout(location = 1) out vec2 across; // px from the middle, and to the edge

void main()
{
    viewer_stroke stroke = strokes[gl_VertexIndex / 6];
    int corner = gl_VertexIndex % 6 - (gl_VertexIndex % 6 > 2 ? 2 : 0);
    vec2 way = normalize(stroke.ends.zw - stroke.ends.xy);

    // Half a pixel more on each side, for its edges to fade in.
    float reach = 0.5 * stroke.width + 0.5;
    across = vec2(corner % 2 == 0 ? -reach : reach, reach);
    vec2 place = (corner < 2 ? stroke.ends.xy : stroke.ends.zw) + across.x * vec2(-way.y, way.x);
    gl_Position = vec4(place * vec2(stroke.pixel_x, stroke.pixel_y) - 1.0, 0.5, 1.0);

    tint = vec4((uvec4(stroke.color) >> uvec4(24, 16, 8, 0)) & 255u) / 255.0;
    tint.rgb = pow(tint.rgb, vec3(2.2));
}
