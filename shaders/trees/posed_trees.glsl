// A tree whose mesh is to be rasterised is posed once, for all its clusters and faces.

struct posed_tree {
    sward_tree_pose pose;
    uint species;
    uint lod;
    uint first_wave;
    uint last_wave;
    vec2 dither;
    uint seed;
};

void store_posed_tree(uint number, posed_tree tree)
{
    uint at = trees.posed_trees / 4u + number * SWARD_POSED_TREE_FOURS;
    sward_tree_pose pose = tree.pose;
    for (uint axis = 0u; axis < 3u; ++axis) {
        work_fours[at + axis] = floatBitsToUint(vec4(pose.basis[axis], pose.root[axis]));
    }
    work_fours[at + 3u] = floatBitsToUint(vec4(pose.bend, pose.flutter, pose.phase));
    work_fours[at + 4u] = floatBitsToUint(vec4(pose.light.sun, pose.light.backlit));
    work_fours[at + 5u] = floatBitsToUint(vec4(pose.light.tint, pose.light.haze));
    work_fours[at + 6u] =
        uvec4(tree.species | tree.lod << 8 | tree.first_wave << 16 | tree.last_wave << 24,
              floatBitsToUint(tree.dither), tree.seed);
}

// From a queued cluster. Selects its species too.
posed_tree select_posed_tree(uint cluster)
{
    uint at = trees.posed_trees / 4u +
              (cluster & ((1u << SWARD_POSED_TREE_BITS) - 1u)) * SWARD_POSED_TREE_FOURS;
    mat3x4 axes = mat3x4(uintBitsToFloat(work_fours[at]), uintBitsToFloat(work_fours[at + 1u]),
                         uintBitsToFloat(work_fours[at + 2u]));
    vec4 wind = uintBitsToFloat(work_fours[at + 3u]);
    vec4 sun = uintBitsToFloat(work_fours[at + 4u]);
    vec4 tint = uintBitsToFloat(work_fours[at + 5u]);
    uvec4 rest = work_fours[at + 6u];
    uvec4 bytes = rest.xxxx >> uvec4(0u, 8u, 16u, 24u) & 0xffu;
    select_species(bytes.x);
    return posed_tree(sward_tree_pose(transpose(axes)[3], mat3(axes), wind.xy, wind.z, wind.w,
                                      sward_tree_light(sun.xyz, sun.w, tint.rgb, tint.a, 1.0)),
                      bytes.x, bytes.y, bytes.z, bytes.w, uintBitsToFloat(rest.yz), rest.w);
}

uint cluster_list(uint wave)
{
    return trees.clusters + wave * trees.cluster_capacity;
}

// Its record in the set.
uint first_triangle(posed_tree tree)
{
    return own_species.model.first_record + uint(own_species.model.first_triangles[tree.lod]);
}

uint triangle_count(posed_tree tree)
{
    return uint(own_species.model.triangle_counts[tree.lod]);
}
