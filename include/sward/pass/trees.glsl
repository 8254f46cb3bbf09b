// What every tier does with a tree. The includer defines SWARD_TREE_MODEL.
#ifndef SWARD_PASS_TREES_GLSL
#define SWARD_PASS_TREES_GLSL

#include "../shader/tree.glsl"
#include "frame.glsl"

sward_box sward_box_of(sward_tree_record record)
{
    return sward_tree_box(SWARD_TREE_MODEL, record, SWARD_VIEW.origin_cell_x,
                          SWARD_VIEW.origin_cell_z, SWARD_VIEW.origin_height);
}

float sward_level_of(sward_box box)
{
    return sward_tree_lod(SWARD_TREE_MODEL, sward_box_pixels(SWARD_VIEW, box),
                          SWARD_VIEW.for_shadows != 0u);
}

vec2 sward_dither_range_of(sward_tree_record record, uint lod)
{
    return sward_tree_dither_range(
        sward_level_of(sward_box_of(record)), lod,
        sward_tree_presence(SWARD_VIEW, SWARD_TREE_MODEL, sward_tree_root(SWARD_VIEW, record)));
}

sward_tree_point sward_point_at(uint record)
{
    uint at = SWARD_TREE_MODEL.first_record + record;
    sward_tree_point point = sward_unpack_tree_vertex(sward_packed_record(plants, at),
                                                      sward_packed_record(plants, at + 1u));
    point.texture_place.z += float(SWARD_TREE_MODEL.first_layer);

    // A LOD's vertices come just before its triangles.
    vec4 passed = step(SWARD_TREE_MODEL.first_triangles, vec4(record));
    point.color *= sward_lod_tint(dot(passed, min(SWARD_TREE_MODEL.triangle_counts, 1.0)));
    return point;
}

// m from the shader origin, and what multiplies the texture there.
struct sward_tree_corner {
    vec3 position;
    vec3 light;
};

// Shadows are cast by a coarser LOD, so a tree looks for them from a little nearer the sun.
float sward_sun_on_tree(sward_tree_pose pose, vec3 position, float share_of_height, uint luck)
{
    float reach = share_of_height * SWARD_TREE_MODEL.top * length(pose.basis[1]);
    return sward_sun_at(
        position + frame.shadow_offset.xyz + frame.scene.light.sun_direction.xyz * reach, luck);
}

sward_tree_corner sward_tree_corner_at(sward_tree_pose pose, sward_tree_point point)
{
    vec3 position = sward_place_on_tree(SWARD_TREE_MODEL, pose, point.position, point.leaf);
    pose.light.sunlit = sward_sun_on_tree(pose, position, 0.08, 0x808000u);
    return sward_tree_corner(position, point.color * sward_light_tree(frame.scene.light, pose.light,
                                                                      point.normal, point.leaf));
}

// An impostor is in the sun or out of it as a whole, by its top.
sward_tree_light sward_impostor_light(sward_tree_pose pose)
{
    pose.light.sunlit =
        sward_sun_on_tree(pose, pose.root + pose.basis[1] * SWARD_TREE_MODEL.top, 0.3, 0x808000u);
    pose.light.tint *= sward_lod_tint(4.0);
    return pose.light;
}

#endif
