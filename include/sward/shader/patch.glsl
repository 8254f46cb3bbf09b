// Blades whose roots are stored, because they grow on a host's mesh.
#ifndef SWARD_SHADER_PATCH_GLSL
#define SWARD_SHADER_PATCH_GLSL

#include "blade.glsl"
#include "cell.glsl"
#include "packed.glsl"

sward_cell sward_root_group(sward_view_params view, usampler2D plants, uint group)
{
    uvec4 place = sward_packed_record(plants, 2u * group);
    uvec4 more = sward_packed_record(plants, 2u * group + 1u);
    return sward_cell_of_roots(view, int(place.x), int(place.y), int(more.x), int(more.y), place.w,
                               more.w);
}

sward_shoot sward_rooted_shoot(sward_view_params view, sward_species_params species,
                               usampler2D plants, uint group, uint rank, out sward_site site)
{
    uvec4 place = sward_packed_record(plants, 2u * group);
    uvec4 more = sward_packed_record(plants, 2u * group + 1u);
    uvec4 root = sward_packed_record(plants, place.z + min(rank, place.w - 1u));
    sward_spot spot = sward_spot(int(place.x), int(place.y), root.x & 0xffffu, root.x >> 16);
    site = sward_site(
        sward_seed(spot, root.w, (rank << SWARD_RANK_BITS) + sward_rank_fraction(more.w)),
        sward_ground_point(int(root.y), 0, 0, true), place.w << SWARD_RANK_BITS);

    vec3 normal = vec3(ivec3(uvec3(root.z, root.z >> 10, root.z >> 20) & 0x3ffu) - 511);
    return sward_shoot(sward_site_root(view, site), normalize(normal),
                       sward_leaf_area(species, more.z), sward_traits_of(species, site.seed));
}

#endif
