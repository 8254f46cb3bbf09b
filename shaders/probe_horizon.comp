// A thread for each place of the horizon. It finds the ground there, and one species' leaves.
#version 450
#include "bindings.glsl"

#include "horizon.glsl"

layout(local_size_x = SWARD_HORIZON_RINGS) in;

const float PLAIN_GAP = 5.0; // px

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

    return whole * vec2(1.0, sward_leaf_area(species, site.limit)) * (rise.y + 0.9 * bend.y);
}

void main()
{
    uint ring = gl_LocalInvocationIndex;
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
    bool solid = is_solid(way, from, to, root) && site.ground.inside && (ring > 0u || ground < 0.0);
    vec2 foliage = max(foliage_at(site, root), vec2(1e-4, 0.0));

    // The gaps between wide leaves are wide too, and stand out, so it takes more of those.
    float width = layer.species.width / (frame.camera_pixel_angle * ahead + 1e-9);
    foliage.y *= max(1.0 / (1.0 + width * width / (PLAIN_GAP * PLAIN_GAP)), 0.35);
    screen own = ring > 0u ? screen(ground / ahead, (ground + foliage.x) / ahead,
                                    2.0 * foliage.y / foliage.x * (to - from) * length(way))
                           : screen(LEAST_SLOPE, LEAST_SLOPE, 0.0);

    // The species with the most leaves there stands for all. They agree about the ground.
    uint place = gl_GlobalInvocationID.x;
    screen held = screen_at(place);
    if (!(own.depth * (own.top - own.ground) < held.depth * (held.top - held.ground))) {
        control.ground_slopes[place] = own.ground;
        control.top_slopes[place] = own.top;
        control.leaf_depths[place] = solid ? own.depth : GAP;
    }
}
