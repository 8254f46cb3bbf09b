// A thread a rank: grows the blade, culls it and picks its route. Both tiers start here.
#include "batch.glsl"
#include "detail.glsl"
#include <sward/shader/cell.glsl>

layout(local_size_x = SWARD_BATCH_SIZE) in;

// Returns whether this thread has a blade to draw.
bool grow_blade(out sward_blade blade, out uint route)
{
    uint index = group_index();
    bool has_batch = index < min(LAYER_STATE.batch_count, SWARD_MAX_BATCHES);
    uint batch = batches[has_batch ? index : 0u];
    ivec2 cell = sward_origin_cell(frame.scene.view) + batch_cell_offset(batch);
    sward_site site =
        sward_place(layer.species, frame.scene.ground, height_map, density_map, cell.x, cell.y,
                    batch_first_rank(batch) + gl_LocalInvocationIndex);

    sward_shoot shoot = sward_shoot_at(frame.scene.view, layer.species, site);
    float range = distance(shoot.root, frame.scene.view.lod_eye.xyz);
    sward_detail detail = detail_of(site, range, control.report.budget_share);
    blade = sward_pose(frame.scene, layer.species, wind_noise, shoot, detail, STYLISED);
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
        SWARD_STRIP_GROUP * 3u * sward_strip_triangles(uint(STYLISED), route);
    LAYER_STATE.routes[route].draw.first_index = sward_strip_first_index(uint(STYLISED), route);
    atomicMax(LAYER_STATE.routes[route].draw.instance_count,
              sward_groups_for(count, SWARD_STRIP_GROUP));
}
