// Draws a blade's segments into the sample buffer. They are the quads of its triangle strip, lit at
// their corners, so the tiers agree from any angle.
#include "scan.glsl"
#include <sward/shader/shading.glsl>

// A blade's cross-section on the screen. Points are (column, sample row, nearness).
struct knot {
    vec3 centre;
    vec3 side; // From the centre to an edge.
    vec3 color;
    vec3 color_side;
    float along;
    float taper;
    bool in_front;
};

vec3 lit_color(sward_surface surface, vec3 turn)
{
    surface.normal += turn;
    return encode_color(
        sward_shade(frame.scene.light, layer.species, gradient, surface, SWARD_MASKED));
}

knot knot_at(sward_blade blade, int index)
{
    knot k;
    k.along = sward_knot_place(blade, index);
    k.taper = sward_taper(k.along, SWARD_MASKED);

    vec4 centre = to_raster(vec4(sward_spine_at(blade, k.along), 1.0));
    vec4 side = to_raster(vec4(blade.side, 0.0)) * k.taper;
    vec3 left = (centre.xyz - side.xyz) / (centre.w - side.w);
    vec3 right = (centre.xyz + side.xyz) / (centre.w + side.w);
    k.centre = 0.5 * (left + right);
    k.side = 0.5 * (right - left);
    k.in_front = centre.w > abs(side.w);

    vec3 roll;
    sward_surface surface = sward_surface_at(frame.scene, blade, k.along, SWARD_MASKED, roll);

    // A line through the colours at the Gauss points fits the whole width best.
    const float gauss = 0.577;
    vec3 left_color = lit_color(surface, roll * (-gauss * k.taper));
    vec3 right_color = SWARD_MASKED ? left_color : lit_color(surface, roll * (gauss * k.taper));
    k.color = 0.5 * (left_color + right_color);
    k.color_side = (0.5 / gauss) * (right_color - left_color);
    return k;
}

// As with alpha-to-coverage, each of a pixel's samples needs a different alpha. `across` is -1..1.
bool mask_covers(float along, float across, int number)
{
    ivec2 texel =
        ivec2(clamp(vec2(0.5 + 0.5 * across, along), 0.0, 1.0) * (SWARD_MASK_SIZE - 0.01));
    return texelFetch(mask, texel, 0).r > SAMPLE_OFFSETS[number];
}

// Takes every `line_step`th line of pixels, from the `first_line`th.
void rasterise_quad(knot top, knot bottom, int first_line, int line_step)
{
    // A point is top.centre + down * spine + across * side, where `across` is in root widths.
    vec3 spine = bottom.centre - top.centre;
    float tapers = top.taper + bottom.taper;
    vec3 side = (top.side + bottom.side) / tapers;
    float area = cross2(spine.xy, side.xy);
    vec4 xs = vec4(-top.side.x, spine.x - bottom.side.x, spine.x + bottom.side.x, top.side.x);
    vec4 ys = vec4(-top.side.y, spine.y - bottom.side.y, spine.y + bottom.side.y, top.side.y);
    scan walk;
    if (!(begin_scan(top.centre.xy, xs, ys, area, band_rows(), first_line, walk) && top.in_front &&
          bottom.in_front)) {
        return;
    }
    vec2 to_down = vec2(side.y, -side.x) / area;
    vec2 to_across = vec2(-spine.y, spine.x) / area;
    vec3 color_down = bottom.color - top.color;
    vec3 color_across = (top.color_side + bottom.color_side) / tapers;
    touch_bins(walk.columns, walk.rows);

    do {
        scan_samples here = next_samples(walk, line_step);
        vec4 downs = here.xs * to_down.x + here.ys * to_down.y;
        vec4 acrosses = here.xs * to_across.x + here.ys * to_across.y;
        vec4 weights = centroid_weights(here);
        uint color = pack_color(top.color + dot(downs, weights) * color_down +
                                dot(acrosses, weights) * color_across);
        vec4 nearness = top.centre.z + downs * spine.z + acrosses * side.z;
        for (int i = 0; i < SWARD_SAMPLES; ++i) {
            put_sample(here, i,
                       !SWARD_MASKED ||
                           mask_covers(mix(top.along, bottom.along, downs[i]), acrosses[i], i),
                       nearness[i], color);
        }
    } while (scan_continues(walk));
}
