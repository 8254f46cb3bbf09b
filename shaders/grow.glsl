// A thread a rank: grows the blade, culls it and picks its route. Both tiers start here.
#include "batch.glsl"
#include "detail.glsl"
#include <sward/shader/patch.glsl>

layout(local_size_x = SWARD_BATCH_SIZE) in;

sward_shoot find_shoot(uint batch, out sward_site site)
{
    uint rank = batch_number(batch) * SWARD_BATCH_SIZE + gl_LocalInvocationIndex;
    if (ROOTED) {
        uint group = min(batch_key(batch), layer.species.root_groups - 1u);
        return sward_rooted_shoot(frame.scene.view, layer.species, plants, group, rank, site);
    }
    ivec2 cell = sward_origin_cell(frame.scene.view) + batch_cell_offset(batch);
    site = sward_place(layer.species, frame.scene.ground, height_map, ground_cells, clearings,
                       density_map, sward_blade_seed(layer.species.key, cell.x, cell.y, rank));
    return sward_shoot_at(frame.scene.view, layer.species, site);
}

// Returns whether this thread has a blade to draw.
bool grow_blade(out sward_blade blade, out uint route)
{
    uint batch;
    bool has_batch = take_batch(batch);
    sward_site site;
    sward_shoot shoot = find_shoot(batch, site);
    float range = distance(shoot.root, frame.scene.view.lod_eye.xyz);
    sward_detail detail = detail_of(site, range, control.report.budget_share);
    sward_touch touch = sward_touch_at(frame.scene, layer.species, scars, trails, trail_image,
                                       shoot.root, site.seed.hash, ROOTED);
    blade =
        sward_pose(frame.scene, layer.species, wind_noise, color_map, shoot, touch, detail, MASKED);
    route = route_at(distance(shoot.root, frame.route_eye.xyz));

    vec4 sphere = sward_blade_sphere(blade);
    return has_batch && detail.width_scale > 0.0 && range < layer.species.radius &&
           sward_sphere_in_frustum(frame.scene.view, sphere.xyz, sphere.w);
}

// Stores a blade in a slot of its route. The plan left room; the test guards against bad luck.
void list_blade(sward_blade blade, uint route, uint slot)
{
    if (slot < LAYER_STATE.routes[route].room) {
        listed_blades[LAYER_STATE.routes[route].first + slot] =
            sward_pack_blade(layer.species, blade);
    }
}

// Makes a route's draw cover its first `count` blades.
void extend_draw(uint route, uint count)
{
    LAYER_STATE.routes[route].draw.index_count =
        SWARD_STRIP_GROUP * 3u * sward_strip_triangles(uint(MASKED), route);
    LAYER_STATE.routes[route].draw.first_index = sward_strip_first_index(uint(MASKED), route);
    atomicMax(LAYER_STATE.routes[route].draw.instance_count,
              sward_groups_for(count, SWARD_STRIP_GROUP));
}
