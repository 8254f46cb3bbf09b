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

vec4 edge_at(vec4 starts, vec4 slopes, int edge, vec4 ys)
{
    return starts[edge] + slopes[edge] * ys;
}

// Not max and min, which cost twice as much on lavapipe as they must look for NaNs.
vec4 greater(vec4 a, vec4 b)
{
    return mix(a, b, lessThan(a, b));
}

vec4 lesser(vec4 a, vec4 b)
{
    return mix(b, a, lessThan(a, b));
}

vec4 left_at(outline quad, vec4 ys)
{
    return greater(greater(edge_at(quad.left_start, quad.slope, 0, ys),
                           edge_at(quad.left_start, quad.slope, 1, ys)),
                   greater(edge_at(quad.left_start, quad.slope, 2, ys),
                           edge_at(quad.left_start, quad.slope, 3, ys)));
}

vec4 right_at(outline quad, vec4 ys)
{
    return lesser(lesser(edge_at(quad.right_start, quad.slope, 0, ys),
                         edge_at(quad.right_start, quad.slope, 1, ys)),
                  lesser(edge_at(quad.right_start, quad.slope, 2, ys),
                         edge_at(quad.right_start, quad.slope, 3, ys)));
}

struct scan {
    outline quad;
    vec2 origin;
    ivec2 columns; // The first and last.
    ivec2 rows;    // The same, of samples.
    int line;      // The row of pixels.
    float step;    // Samples done in each of its rows.
};

// Where the band's sample rows begin and end.
vec2 band_rows()
{
    return vec2(ivec2(part.band_top, part.band_bottom) * SWARD_SAMPLES);
}

// The corners are from `origin`, for precision. Only sample rows within `rows` count, and the walk
// starts `first_line` lines of pixels into the quad. Returns whether there is anything to walk.
bool begin_scan(vec2 origin, vec4 xs, vec4 ys, float area, vec2 rows, int first_line, out scan walk)
{
    vec2 low =
        origin + vec2(min(min(xs.x, xs.y), min(xs.z, xs.w)), min(min(ys.x, ys.y), min(ys.z, ys.w)));
    vec2 high =
        origin + vec2(max(max(xs.x, xs.y), max(xs.z, xs.w)), max(max(ys.x, ys.y), max(ys.z, ys.w)));
    vec2 band_low = vec2(0.0, rows.x);
    vec2 band_high = vec2(SWARD_VIEW.width, rows.y);
    low = clamp(low, band_low, band_high);
    high = clamp(high, band_low, band_high);

    walk.quad = outline_of(xs, ys, area);
    walk.origin = origin;
    walk.columns = ivec2(low.x, ceil(high.x) - 1.0);
    walk.rows = ivec2(ceil(low.y - 0.5), ceil(high.y - 0.5) - 1.0);
    walk.line = (walk.rows.x >> 2) + first_line;
    walk.step = 0.0;
    return abs(area) > 1e-6 && walk.columns.x <= walk.columns.y && walk.rows.x <= walk.rows.y;
}

// One sample from each row of a line. In a thin quad they are close, if not all in one pixel.
struct scan_samples {
    vec4 xs; // From the origin.
    vec4 ys;
    vec4 covered; // 0 or 1
    ivec4 columns;
    int line;
};

// One loop over lines and columns together keeps threads in step whichever way their quads lie.
scan_samples next_samples(inout scan walk, int line_step)
{
    ivec4 rows = walk.line * SWARD_SAMPLES + ivec4(0, 1, 2, 3);
    vec4 xs = SAMPLE_OFFSETS - walk.origin.x;
    vec4 ys = vec4(rows) + (0.5 - walk.origin.y);
    vec4 columns = greater(ceil(left_at(walk.quad, ys) - xs), vec4(walk.columns.x)) + walk.step;
    vec4 left = lesser(right_at(walk.quad, ys) - xs, vec4(walk.columns.y + 1)) - columns;
    left = mix(left, vec4(0.0), lessThan((rows - walk.rows.x) | (walk.rows.y - rows), ivec4(0)));
    scan_samples here = scan_samples(xs + columns, ys, vec4(greaterThan(left, vec4(0.0))),
                                     ivec4(columns), walk.line);

    bool line_continues = any(greaterThan(left, vec4(1.0)));
    walk.step = line_continues ? walk.step + 1.0 : 0.0;
    walk.line += line_continues ? 0 : line_step;
    return here;
}

bool scan_continues(scan walk)
{
    return walk.line * SWARD_SAMPLES <= walk.rows.y;
}

// As with centroid shading, the samples share a colour: that of the mean of those that are covered.
vec4 centroid_weights(scan_samples here)
{
    return here.covered * (1.0 / (dot(here.covered, vec4(1.0)) + 1e-9));
}

void put_sample(scan_samples here, int number, bool shows, float nearness, uint color)
{
    write_sample(here.columns[number], here.line * SWARD_SAMPLES + number,
                 here.covered[number] > 0.0 && shows, nearness, color);
}
