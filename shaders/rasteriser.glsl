// Draws a blade's segments into the sample buffer. They are the quads of its triangle strip, lit at
// their corners, so the tiers agree from any angle.
#include "samples.glsl"
#include <sward/shader/shading.glsl>

layout(std430, binding = 6) buffer sample_block
{
    uint64_t samples[];
};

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

vec4 to_raster(vec4 world)
{
    return mat4(frame.raster_from_world[0], frame.raster_from_world[1], frame.raster_from_world[2],
                frame.raster_from_world[3]) *
           world;
}

vec3 lit_color(sward_surface surface, vec3 turn)
{
    surface.normal += turn;
    return encode_color(sward_shade(frame.scene.light, layer.species, gradient, surface, STYLISED));
}

knot knot_at(sward_blade blade, int index)
{
    knot k;
    k.along = sward_knot_place(blade, index);
    k.taper = sward_taper(k.along, STYLISED);

    vec4 centre = to_raster(vec4(sward_spine_at(blade, k.along), 1.0));
    vec4 side = to_raster(vec4(blade.side, 0.0)) * k.taper;
    vec3 left = (centre.xyz - side.xyz) / (centre.w - side.w);
    vec3 right = (centre.xyz + side.xyz) / (centre.w + side.w);
    k.centre = 0.5 * (left + right);
    k.side = 0.5 * (right - left);
    k.in_front = centre.w > abs(side.w);

    vec3 roll;
    sward_surface surface = sward_surface_at(frame.scene, blade, k.along, STYLISED, roll);

    // A line through the colours at the Gauss points fits the whole width best.
    const float gauss = 0.577;
    vec3 left_color = lit_color(surface, roll * (-gauss * k.taper));
    vec3 right_color = STYLISED ? left_color : lit_color(surface, roll * (gauss * k.taper));
    k.color = 0.5 * (left_color + right_color);
    k.color_side = (0.5 / gauss) * (right_color - left_color);
    return k;
}

float cross2(vec2 a, vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

// A convex quad's edges as x = start + slope * y. Each bounds one side and is far off on the other.
struct outline {
    vec4 left_start;
    vec4 right_start;
    vec4 slope;
};

// The corners go round the quad; `winding` has the sign of its area.
outline outline_of(vec4 xs, vec4 ys, float winding)
{
    vec4 run = xs.yzwx - xs;
    vec4 rise = ys.yzwx - ys;

    // A level edge bounds no row, as the quad's rows end there.
    bvec4 level = lessThan(abs(rise), vec4(1e-3));
    vec4 slope = mix(run / rise, vec4(0.0), level);
    vec4 start = xs - slope * ys;
    vec4 side = mix(rise * winding, vec4(0.0), level);
    return outline(mix(vec4(-1e9), start, lessThan(side, vec4(0.0))),
                   mix(vec4(1e9), start, greaterThan(side, vec4(0.0))), slope);
}

vec2 span_at(outline quad, float y)
{
    vec4 left = quad.left_start + quad.slope * y;
    vec4 right = quad.right_start + quad.slope * y;
    return vec2(max(max(left.x, left.y), max(left.z, left.w)),
                min(min(right.x, right.y), min(right.z, right.w)));
}

void touch_bins(ivec2 columns, ivec2 rows)
{
    ivec2 first = ivec2(columns.x, rows.x / SWARD_SAMPLES) >> SWARD_BIN_SHIFT;
    ivec2 last = ivec2(columns.y, rows.y / SWARD_SAMPLES) >> SWARD_BIN_SHIFT;
    for (ivec2 bin = first; bin.y <= last.y;) {
        touched_bins[bin.y * frame.bin_columns + bin.x] = 1u;
        bin = bin.x < last.x ? ivec2(bin.x + 1, bin.y) : ivec2(first.x, bin.y + 1);
    }
}

// As with alpha-to-coverage, each of a pixel's samples needs a different alpha. `across` is -1..1.
bool mask_covers(float along, float across, int row)
{
    ivec2 texel = ivec2(vec2(0.5 + 0.5 * across, along) * (SWARD_MASK_SIZE - 0.01));
    return texelFetch(mask, texel, 0).r > sample_offset(row);
}

// Draws every `row_step`th sample row, from the one that leaves `row_phase`.
void rasterise_quad(knot top, knot bottom, int row_phase, int row_step)
{
    // Measured from the top's centre, for precision.
    vec3 spine = bottom.centre - top.centre;
    vec4 xs = vec4(-top.side.x, spine.x - bottom.side.x, spine.x + bottom.side.x, top.side.x);
    vec4 ys = vec4(-top.side.y, spine.y - bottom.side.y, spine.y + bottom.side.y, top.side.y);
    vec2 low = top.centre.xy +
               vec2(min(min(xs.x, xs.y), min(xs.z, xs.w)), min(min(ys.x, ys.y), min(ys.z, ys.w)));
    vec2 high = top.centre.xy +
                vec2(max(max(xs.x, xs.y), max(xs.z, xs.w)), max(max(ys.x, ys.y), max(ys.z, ys.w)));
    vec2 band_low = vec2(0.0, float(part.band_top * SWARD_SAMPLES));
    vec2 band_high = vec2(frame.scene.view.width, float(part.band_bottom * SWARD_SAMPLES));
    low = clamp(low, band_low, band_high);
    high = clamp(high, band_low, band_high);
    ivec2 columns = ivec2(low.x, ceil(high.x) - 1.0);
    ivec2 rows = ivec2(ceil(low.y - 0.5), ceil(high.y - 0.5) - 1.0);

    // A point is top.centre + down * spine + across * side, where `across` is in root widths.
    float tapers = top.taper + bottom.taper;
    vec3 side = (top.side + bottom.side) / tapers;
    float area = cross2(spine.xy, side.xy);
    if (!(top.in_front && bottom.in_front && abs(area) > 1e-6 && columns.x <= columns.y &&
          rows.x <= rows.y)) {
        return;
    }
    vec2 to_down = vec2(side.y, -side.x) / area;
    vec2 to_across = vec2(-spine.y, spine.x) / area;
    vec3 color_down = bottom.color - top.color;
    vec3 color_across = (top.color_side + bottom.color_side) / tapers;
    outline quad = outline_of(xs, ys, area);
    touch_bins(columns, rows);

    // One loop over rows and columns together keeps threads in step whichever way their blades lie.

    int row = rows.x + ((row_phase - rows.x) & (row_step - 1));
    float next_column = float(columns.x);
    do {
        vec2 first_sample = vec2(sample_offset(row), float(row) + 0.5) - top.centre.xy;
        vec2 span = ceil(span_at(quad, first_sample.y) - first_sample.x);
        float column = max(span.x, next_column);
        float end = min(span.y, float(columns.y + 1));

        vec2 point = first_sample + vec2(column, 0.0);
        float down = clamp(dot(point, to_down), 0.0, 1.0);
        float across = clamp(dot(point, to_across), -1.0, 1.0);
        float nearness = top.centre.z + down * spine.z + across * side.z;
        uint color = pack_color(top.color + down * color_down + across * color_across);
        bool masked = STYLISED && !mask_covers(mix(top.along, bottom.along, down), across, row);
        if (column < end && row <= rows.y && nearness > 0.0 && nearness <= 1.0 && !masked) {
            atomicMax(samples[sample_index(int(column), row)],
                      pack64(uvec2(color, floatBitsToUint(nearness))));
        }

        bool row_continues = column + 1.0 < end;
        next_column = row_continues ? column + 1.0 : float(columns.x);
        row += row_continues ? 0 : row_step;
    } while (row <= rows.y);
}
