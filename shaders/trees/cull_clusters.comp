// A thread for each cluster of faces that was queued for this wave: keeps those that may show.
#version 450
#include "waves.glsl"

#include "posed_trees.glsl"

sward_box box_of_cluster(sward_tree_pose pose, vec3 centre, vec3 half_size)
{
    vec2 ups = clamp(
        (centre.y + vec2(-half_size.y, half_size.y)) / max(own_species.model.top, 1e-3), 0.0, 1.0);
    vec3 bend = 0.5 * vec3(pose.bend.x, 0.0, pose.bend.y);
    vec3 middle = pose.root + pose.basis * centre + bend * dot(ups, ups);
    vec3 reach = mat3(abs(pose.basis[0]), abs(pose.basis[1]), abs(pose.basis[2])) * half_size +
                 abs(bend) * (ups.y * ups.y - ups.x * ups.x) + pose.flutter + 1e-3;
    return box_between(middle - reach, middle + reach);
}

void main()
{
    uint entry = gl_GlobalInvocationID.x;
    bool listed = entry < queue_length(SWARD_CLUSTER_QUEUE);
    uint cluster = work[cluster_list(part.route) + (listed ? entry : 0u)];
    posed_tree tree = select_posed_tree(cluster);
    uint at = first_triangle(tree) + triangle_count(tree) + 2u * (cluster >> SWARD_POSED_TREE_BITS);
    sward_box box = box_of_cluster(tree.pose, uintBitsToFloat(sward_packed_record(plants, at).xyz),
                                   uintBitsToFloat(sward_packed_record(plants, at + 1u).xyz));

    // Its middle tells its order best, but it must be in one of the waves that its tree queued it
    // for.
    float range = camera_distance(box) + 0.3 * sward_longest_side(box) * SWARD_VIEW.camera.w;
    uint wave = clamp(sward_wave_at(range), tree.first_wave, tree.last_wave);
    bool wanted = listed && wave == part.route && sward_box_in_frustum(SWARD_VIEW, box, 0.0);
    uint place;
    if (!is_box_hidden(wanted, box) && wanted &&
        enqueue(part.route, SWARD_KEPT_QUEUE, 1u, ~0u, SWARD_QUEUE_ROWS, place)) {
        work[trees.kept + place] = cluster;
    }
}
