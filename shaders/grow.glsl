// A thread a rank: grows the blade, culls it and picks its route. Both tiers start here.
#include "batch.glsl"
#include "horizon.glsl"

layout(local_size_x = SWARD_BATCH_SIZE) in;

// The t at which the spine first rises over the horizon, or more than 1 if it never does.
float foot_of(sward_blade blade)
{
    vec3 height =
        horizon_at(blade.root) * mat3(blade.root - SWARD_VIEW.camera.xyz, blade.rise, blade.bend);
    float discriminant = height.y * height.y - 4.0 * height.z * height.x;
    float pace = discriminant > 0.0 ? height.y + sqrt(discriminant) : 0.0;
    return height.x < 0.0 ? -2.0 * height.x / max(pace, 1e-9) : 0.0;
}

// Returns whether this thread has a blade to draw.
bool grow_blade(uint group, out sward_blade blade, out uint route)
{
    uint batch;
    bool has_batch = take_batch(group, batch);
    sward_sprout sprout =
        sward_sprout_at(batch_key(batch), batch_cell_offset(batch),
                        batch_number(batch) * SWARD_BATCH_SIZE + gl_LocalInvocationIndex,
                        control.report.budget_share);
    blade = sward_blade_of(sprout);
    blade.foot = foot_of(blade);
    route = route_at(distance(blade.root, frame.route_eye.xyz));

    vec4 sphere = sward_blade_sphere(blade);
    return has_batch && sprout.shows && blade.foot < 1.0 &&
           sward_sphere_in_frustum(SWARD_VIEW, sphere.xyz, sphere.w);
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
    uint segments = sward_route_segments(route);
    LAYER_STATE.routes[route].draw.index_count =
        SWARD_STRIP_GROUP * sward_strip_indices(uint(SWARD_MASKED), segments);
    LAYER_STATE.routes[route].draw.first_index =
        sward_strip_first_index(uint(SWARD_MASKED), segments);
    atomicMax(LAYER_STATE.routes[route].draw.instance_count,
              sward_groups_for(count, SWARD_STRIP_GROUP));
}
