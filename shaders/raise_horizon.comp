// A workgroup for each column of the horizon, and a thread for each ring. It probes the ground and
// one species there, and finds the steepest ray that they and the last few rings stop.
#version 450
#include "bindings.glsl"

#include "horizon.glsl"

layout(local_size_x = SWARD_HORIZON_RINGS) in;

const int WINDOW = 8; // Rings whose plants count together.

// One probe may have hit a lone tuft, so it gives at most this share of what stops a ray.
const float MOST_OF_ONE = 0.45;

const float PLAIN_GAP = 5.0;     // px
const float GROUND_MARGIN = 2.0; // px by which a host's coarser terrain may be lower

// What a ring does to a ray, by the ray's slope. Its leaves thin out evenly from root to top.
struct screen {
    float ground;
    float top;
    float depth; // Optical, at the roots.
};

shared screen screens[SWARD_HORIZON_RINGS];
shared float slopes[SWARD_HORIZON_RINGS];
shared uint first_gap;

// Through a hole, a ray can go under the ground and come out again. So can one that starts past the
// near plane.
bool is_solid(vec2 way, float from, float to, vec3 root)
{
    bool solid = true;
    for (float ahead = from; solid && ahead < to; ahead += 0.5 * SWARD_CELL_SIZE) {
        ivec2 cell = sward_origin_cell(SWARD_VIEW) +
                     ivec2(floor((SWARD_VIEW.camera.xz + way * ahead) / SWARD_CELL_SIZE));
        solid = sward_map_touches(frame.scene.ground, cell.x, cell.y) &&
                sward_cell_record(frame.scene.ground, ground_cells, cell.x, cell.y).w == 1.0;
    }
    vec4 clip = sward_to_clip(SWARD_VIEW, vec4(root, 1.0));
    bool is_clipped = frame.reversed_depth != 0u ? clip.z > clip.w : clip.z < 0.0;
    return solid && !(is_clipped && from > 2.0);
}

// The height to which the plants there screen, in m, and their leaves' area over each m2.
vec2 foliage_at(sward_site site, vec3 root)
{
    sward_species_params species = layer.species;
    vec2 whole = vec2(species.screen_height, species.screen_share);
    sward_harm harm = sward_harm_of(species,
                                    sward_touch_at(frame.scene, species, scars, trails, trail_image,
                                                   root, site.seed.hash, false),
                                    whole.x, 0.5);
    vec2 push = sward_wind_on(frame.scene.wind, wind_noise, root, 0.5) * species.flexibility;
    vec3 rise;
    vec3 bend;
    sward_bend_spine(vec2(length(vec3(push, species.lean)), 0.0), harm.press, vec3(0.0, 1.0, 0.0),
                     harm.kept * sward_presence(SWARD_VIEW, species, root), rise, bend);

    // Past a half, the plants that the budget leaves no longer widen to make up for the rest.
    float area = sward_leaf_area(species, site.limit) * min(2.0 * control.report.budget_share, 1.0);
    return whole * vec2(1.0, area) * (rise.y + 0.9 * bend.y);
}

screen probe(uint ring)
{
    float aside = frame.horizon_axes.z + float(gl_WorkGroupID.x) / frame.horizon_axes.w;
    vec2 way = AHEAD + aside * vec2(-AHEAD.y, AHEAD.x);

    // The first is under the camera, which must be above the ground.
    float ahead = ring_distance(float(ring));
    float from = max(ring_distance(float(ring) - 0.5), 0.0);
    float to = ring_distance(float(ring) + 0.5);
    sward_seed seed = sward_seed(sward_spot_at(SWARD_VIEW, SWARD_VIEW.camera.xz + way * ahead),
                                 sward_hash(gl_GlobalInvocationID.x), 0u);
    sward_site site = sward_place(layer.species, frame.scene.ground, height_map, ground_cells,
                                  clearings, density_map, seed);
    sward_cell cell =
        sward_cell_at(frame.scene, layer.species, ground_cells, density_cells,
                      ivec2(seed.spot.cell_x, seed.spot.cell_z) - sward_origin_cell(SWARD_VIEW));
    site.limit = min(site.limit, cell.limit);
    vec3 root = sward_site_root(SWARD_VIEW, site);
    float ground = root.y - SWARD_VIEW.camera.y;
    if (!is_solid(way, from, to, root) || !site.ground.inside || (ring == 0u && ground >= 0.0)) {
        atomicMin(first_gap, ring);
    }
    vec2 foliage = max(foliage_at(site, root), vec2(1e-4, 0.0));

    // The gaps between wide leaves are wide too, and stand out, so it takes more of those.
    float width = layer.species.width / (frame.camera_pixel_angle * ahead + 1e-9);
    foliage.y *= max(1.0 / (1.0 + width * width / (PLAIN_GAP * PLAIN_GAP)), 0.35);
    return ring > 0u ? screen(ground / ahead, (ground + foliage.x) / ahead,
                              2.0 * foliage.y / foliage.x * (to - from) * length(way))
                     : screen(LEAST_SLOPE, LEAST_SLOPE + 1e-3, 0.0);
}

float steepest_stopped(int ring)
{
    screen window[WINDOW];
    vec2 bounds = vec2(1e9, -1e9);
    for (int i = 0; i < WINDOW; ++i) {
        window[i] = screens[max(ring - i, 0)];
        bounds = vec2(min(bounds.x, window[i].ground), max(bounds.y, window[i].top));
    }
    float stopped = LEAST_SLOPE;
    bounds = clamp(bounds, LEAST_SLOPE, -LEAST_SLOPE);
    while (bounds.y - bounds.x > max(0.25 * frame.camera_pixel_angle, 1e-4)) {
        float slope = 0.5 * (bounds.x + bounds.y);
        float depth = 0.0;
        for (int i = 0; i < WINDOW; ++i) {
            float down = sward_saturate((window[i].top - slope) /
                                        max(window[i].top - window[i].ground, 1e-7));
            depth += min(window[i].depth * down, MOST_OF_ONE * frame.opaque_depth);
        }
        stopped = depth >= frame.opaque_depth ? slope : stopped;
        bounds = depth >= frame.opaque_depth ? vec2(slope, bounds.y) : vec2(bounds.x, slope);
    }

    // Slopes are blended between rings, so this ring's own ground would hide the foot of a cliff.
    return max(stopped, window[1].ground - GROUND_MARGIN * frame.camera_pixel_angle);
}

void main()
{
    uint ring = gl_LocalInvocationIndex;
    first_gap = SWARD_HORIZON_RINGS;
    barrier();
    screens[ring] = probe(ring);
    barrier();
    float slope = ring < first_gap ? max(steepest_stopped(int(ring)) - LEAST_SLOPE, 0.0) : 0.0;

    // What is hidden stays hidden farther on.
    slopes[ring] = slope;
    barrier();
    for (uint nearer = 0u; nearer < ring; ++nearer) {
        slope = max(slope, slopes[nearer]);
    }
    uint at = gl_GlobalInvocationID.x;
    control.horizon[at] = max(control.horizon[at], slope);
}
