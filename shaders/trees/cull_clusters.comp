// A thread for each cluster of faces that was queued for this wave: keeps those that may show.
#version 450
#include "waves.glsl"

sward_box box_of_cluster(sward_tree_pose pose, vec3 centre, vec3 half_size)
{
    vec2 ups =
        clamp((centre.y + vec2(-half_size.y, half_size.y)) / max(trees.model.top, 1e-3), 0.0, 1.0);
    vec3 bend = 0.5 * vec3(pose.bend.x, 0.0, pose.bend.y);
    vec3 middle = pose.root + pose.basis * centre + bend * dot(ups, ups);
    vec3 reach = mat3(abs(pose.basis[0]), abs(pose.basis[1]), abs(pose.basis[2])) * half_size +
                 abs(bend) * (ups.y * ups.y - ups.x * ups.x) + pose.flutter + 1e-3;
    return box_between(middle - reach, middle + reach);
}

void main()
{
    uint entry = gl_GlobalInvocationID.x;
    bool listed = entry < QUEUE(SWARD_CLUSTER_QUEUE, SWARD_QUEUE_HELD);
    tree_cluster cluster = queued_cluster(listed ? entry : 0u);
    sward_tree_pose pose = sward_pose_tree(frame.scene, trees.model, wind_noise, cluster.record);
    uint at =
        uint(trees.model.first_triangles[cluster.lod] + trees.model.triangle_counts[cluster.lod]) +
        2u * cluster.number;
    sward_box box = box_of_cluster(pose, uintBitsToFloat(sward_packed_record(plants, at).xyz),
                                   uintBitsToFloat(sward_packed_record(plants, at + 1u).xyz));

    // Its middle tells its order best, but it must be in one of the waves that its tree queued it
    // for.
    float range = camera_distance(box) + 0.3 * sward_longest_side(box) * SWARD_VIEW.camera.w;
    uint wave = clamp(sward_wave_at(range), cluster.first_wave, cluster.last_wave);
    bool wanted = listed && wave == part.route && sward_box_in_frustum(SWARD_VIEW, box, 0.0);
    uint place;
    if (!is_box_hidden(wanted, box) && wanted &&
        enqueue(part.route, SWARD_KEPT_QUEUE, 1u, ~0u, SWARD_QUEUE_ROWS, place)) {
        work[trees.kept + place] = entry;
    }
}
