// The horizon: for each direction and distance from the camera, the slope below which nearer ground
// and plants hide everything. probe_horizon.comp and raise_horizon.comp find it.

// X and Z of the camera's heading.
#define AHEAD frame.horizon_axes.xy

// Slopes are kept as how far they are above this, so that a cleared word hides nothing.
const float LEAST_SLOPE = -8.0;

// Rings are 0.5 m apart at the camera, and reach 170 m: this many double the distance from a point
// so far behind it.
const float OCTAVE_RINGS = 16.0;
const float RINGS_CENTRE = 12.0; // m

// What the ground and the leaves at a place do to a ray from the camera, by its slope.
struct screen {
    float ground;
    float top;
    float depth; // Optical, at the roots. It falls evenly to 0 at the top.
};

// In place of the depth, where a ray may get under the ground.
const float GAP = -1.0;

screen screen_at(uint place)
{
    return screen(control.ground_slopes[place], control.top_slopes[place],
                  control.leaf_depths[place]);
}

// m to the right of the camera, above it and ahead of it.
vec3 from_camera(vec3 way)
{
    return vec3(dot(way.xz, vec2(-AHEAD.y, AHEAD.x)), way.y, dot(way.xz, AHEAD));
}

float horizon_column(vec3 place)
{
    return (place.x / place.z - frame.horizon_axes.z) * frame.horizon_axes.w;
}

// A ring's probe is at its number, and its slope holds from half a ring past that.
float ring_distance(float ring)
{
    return RINGS_CENTRE * (exp2(ring / OCTAVE_RINGS) - 1.0);
}

float horizon_ring(float ahead)
{
    return min(log2(1.0 + max(ahead, 0.0) / RINGS_CENTRE) * OCTAVE_RINGS - 0.5,
               SWARD_HORIZON_RINGS - 1.001);
}

// At the two rings from `ring` on.
vec2 horizon_pair(int column, int ring)
{
    int at = clamp(column, 0, SWARD_HORIZON_COLUMNS - 1) * SWARD_HORIZON_RINGS + max(ring, 0);
    return vec2(control.horizon[at], control.horizon[at + 1]);
}

bool is_under_survey(float first_column, float last_column, float ring)
{
    return first_column >= 0.0 && last_column < SWARD_HORIZON_COLUMNS - 1.0 && ring >= 0.0;
}

// The plane through the camera under which a plant is hidden, as a normal that points up from it.
vec3 horizon_at(vec3 root)
{
    vec3 place = from_camera(root - SWARD_VIEW.camera.xyz);
    float column = horizon_column(place);
    float ring = horizon_ring(place.z);
    vec2 pair = min(horizon_pair(int(column), int(ring)), horizon_pair(int(column) + 1, int(ring)));
    float slope = LEAST_SLOPE + mix(pair.x, pair.y, fract(ring));
    return is_under_survey(column, column, ring) && pair.x > 0.0
               ? vec3(-slope * AHEAD.x, 1.0, -slope * AHEAD.y)
               : vec3(0.0);
}

// Of plants of that height in metres that root in the box.
bool is_below_horizon(sward_box roots, float height)
{
    vec3 half_size = 0.5 * vec3(roots.high_x - roots.low_x, 0.0, roots.high_z - roots.low_z);
    vec3 top = from_camera(vec3(roots.low_x, roots.high_y + height, roots.low_z) + half_size -
                           SWARD_VIEW.camera.xyz);
    float spread = dot(half_size.xz, abs(AHEAD));
    vec2 aheads = top.z + vec2(-spread, spread);
    vec2 lefts = (top.x - spread) / aheads;
    vec2 rights = (top.x + spread) / aheads;
    float first = horizon_column(vec3(min(lefts.x, lefts.y), 0.0, 1.0));
    float last = horizon_column(vec3(max(rights.x, rights.y), 0.0, 1.0));
    float ring = horizon_ring(aheads.x);
    float slope = max(max(top.y / aheads.x, top.y / aheads.y) - LEAST_SLOPE, 0.0);

    bool hidden = is_under_survey(first, last, ring);
    for (int column = int(first); hidden && column <= int(last) + 1; ++column) {
        hidden = horizon_pair(column, int(ring)).x > slope;
    }
    return hidden;
}
