// Walks the samples that a convex quad covers, and writes them to the sample buffer.
#include "sample_writer.glsl"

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

struct scan {
    outline quad;
    vec2 origin;
    ivec2 columns; // The first and last.
    ivec2 rows;
    int row;
    float next_column;
};

// The corners are from `origin`, for precision. Takes every `row_step`th sample row, a power of
// two, from the one that leaves `row_phase`. Returns whether there is anything to walk.
bool begin_scan(vec2 origin, vec4 xs, vec4 ys, float area, int row_phase, int row_step,
                out scan walk)
{
    vec2 low =
        origin + vec2(min(min(xs.x, xs.y), min(xs.z, xs.w)), min(min(ys.x, ys.y), min(ys.z, ys.w)));
    vec2 high =
        origin + vec2(max(max(xs.x, xs.y), max(xs.z, xs.w)), max(max(ys.x, ys.y), max(ys.z, ys.w)));
    vec2 band_low = vec2(0.0, float(part.band_top * SWARD_SAMPLES));
    vec2 band_high = vec2(SWARD_VIEW.width, float(part.band_bottom * SWARD_SAMPLES));
    low = clamp(low, band_low, band_high);
    high = clamp(high, band_low, band_high);

    walk.quad = outline_of(xs, ys, area);
    walk.origin = origin;
    walk.columns = ivec2(low.x, ceil(high.x) - 1.0);
    walk.rows = ivec2(ceil(low.y - 0.5), ceil(high.y - 0.5) - 1.0);
    walk.row = walk.rows.x + ((row_phase - walk.rows.x) & (row_step - 1));
    walk.next_column = float(walk.columns.x);
    return abs(area) > 1e-6 && walk.columns.x <= walk.columns.y && walk.rows.x <= walk.rows.y;
}

struct scan_sample {
    vec2 point; // From the origin.
    int column;
    int row;
    bool covered;
};

// One loop over rows and columns together keeps threads in step whichever way their quads lie.
scan_sample next_sample(inout scan walk, int row_step)
{
    vec2 first = vec2(sample_offset(walk.row), float(walk.row) + 0.5) - walk.origin;
    vec2 span = ceil(span_at(walk.quad, first.y) - first.x);
    float column = max(span.x, walk.next_column);
    float end = min(span.y, float(walk.columns.y + 1));
    scan_sample here = scan_sample(first + vec2(column, 0.0), int(column), walk.row,
                                   column < end && walk.row <= walk.rows.y);

    bool row_continues = column + 1.0 < end;
    walk.next_column = row_continues ? column + 1.0 : float(walk.columns.x);
    walk.row += row_continues ? 0 : row_step;
    return here;
}

bool scan_continues(scan walk)
{
    return walk.row <= walk.rows.y;
}

void put_sample(scan_sample here, bool shows, float nearness, uint color)
{
    write_sample(here.column, here.row, here.covered && shows, nearness, color);
}
