// In the portable tier, the plant that this vertex belongs to. params.h describes the entries.
#ifndef SWARD_PASS_ENTRIES_GLSL
#define SWARD_PASS_ENTRIES_GLSL

#include "grass.glsl"

#define SWARD_TREE_MODEL layer.tree
#include "trees.glsl"

uvec2 sward_entry(uint number)
{
    uvec4 pair = entry_pairs[number >> 1];
    return (number & 1u) == 0u ? pair.xy : pair.zw;
}

sward_sprout sward_this_sprout()
{
    uvec2 entry = sward_entry(uint(gl_InstanceIndex));
    return sward_sprout_at(entry.x, ivec2(int(entry.x << 16), int(entry.x)) >> 16,
                           entry.y + uint(gl_VertexIndex) / uint(SWARD_STRIP_CORNERS),
                           part.budget_share);
}

// See sward_lod_indices for what the vertex's index holds.
sward_seedling sward_this_seedling(out bool listed)
{
    sward_lod_indices indices = layer.lods[part.route];
    uint in_instance = uint(gl_VertexIndex) >> 16;
    uint number = uint(gl_InstanceIndex) * indices.squares + (in_instance >> indices.slot_bits);
    listed = number < part.entry_count;
    ivec2 corner = 4 * sward_origin_cell(SWARD_VIEW) + ivec2(sward_entry(listed ? number : 0u));
    return sward_seedling_at(sward_square(corner.x, corner.y),
                             in_instance & ((1u << indices.slot_bits) - 1u));
}

// `place` is the tree's in its entry. A stand's records stand in for the scars.
sward_tree_record sward_this_tree(uint place, out bool listed)
{
    uvec2 entry = sward_entry(uint(gl_InstanceIndex));
    uint number = entry.x + min(place, entry.y - 1u);
    ivec2 texel = ivec2(3u * (number % SWARD_ROW_TREES), number / SWARD_ROW_TREES);
    uvec2 across = texelFetch(scars, texel, 0).rg;
    uvec2 pose = texelFetch(scars, texel + ivec2(1, 0), 0).rg;
    uvec2 rest = texelFetch(scars, texel + ivec2(2, 0), 0).rg;
    sward_tree_record record =
        sward_tree_record(across.x, across.y, uintBitsToFloat(pose.x), pose.y, rest.x, rest.y);
    listed = place < entry.y && sward_tree_is_standing(record) &&
             sward_tree_presence(SWARD_VIEW, layer.tree, sward_tree_root(SWARD_VIEW, record)) > 0.0;
    return record;
}

#endif
