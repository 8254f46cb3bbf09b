// From a rank or a slot to a posed plant. Every tier does this, in one stage or another.
#ifndef SWARD_PASS_GRASS_GLSL
#define SWARD_PASS_GRASS_GLSL

#include "../shader/model.glsl"
#include "../shader/patch.glsl"
#include "../shader/thinning.h"
#include "layer.glsl"

// m by which a host's own ground lies above a root on the world's.
#ifndef SWARD_LIFT
#define SWARD_LIFT(root) 0.0
#endif

struct sward_sprout {
    sward_site site;
    sward_shoot shoot;
    sward_touch touch;
    sward_detail detail;
    bool shows;
};

// The share of their cover that the budget leaves plants. Its thinning reaches near ones too, so it
// widens them at most twofold.
float sward_budget_cover(float budget_share)
{
    return min(2.0 * budget_share, 1.0);
}

sward_detail sward_detail_of(sward_site site, float range, float budget_share)
{
    float pixel = sward_pixel_at(SWARD_VIEW, range);
    float share = sward_kept_share(layer.species.width, frame.thinning_width * pixel);
    return sward_detail(sward_thinning_scale(site, share * budget_share) *
                            sward_budget_cover(budget_share),
                        sward_segments_at(layer.species.max_height, frame.segment_length * pixel),
                        frame.shading_filter * sward_blur_at(layer.species, pixel));
}

// The filter takes stems to be hidden by the plants in front, and at an edge there are none.
float sward_filtered_share(sward_spot spot)
{
    return 1.0 - sward_edge_at(layer.species.density_grid, density_map, spot);
}

// The blade is in a group of roots if the layer has those, and otherwise in a cell.
sward_sprout sward_sprout_at(uint group, ivec2 cell_offset, uint rank, float budget_share)
{
    bool rooted = SWARD_KIND == SWARD_ROOTED_BLADES;
    sward_sprout sprout;
    if (rooted) {
        sprout.shoot =
            sward_rooted_shoot(SWARD_VIEW, layer.species, plants,
                               min(group, layer.species.root_groups - 1u), rank, sprout.site);
    } else {
        ivec2 cell = sward_origin_cell(SWARD_VIEW) + cell_offset;
        sprout.site =
            sward_place(layer.species, frame.scene.ground, height_map, ground_cells, clearings,
                        density_map, sward_blade_seed(layer.species.key, cell.x, cell.y, rank));
        sprout.shoot = sward_shoot_at(SWARD_VIEW, layer.species, sprout.site);
        sprout.shoot.root.y += SWARD_LIFT(sprout.shoot.root);
    }
    float range = distance(sprout.shoot.root, SWARD_VIEW.lod_eye.xyz);
    sprout.detail = sward_detail_of(sprout.site, range, budget_share);
    sprout.detail.blur *= rooted ? 1.0 : sward_filtered_share(sprout.site.seed.spot);
    sprout.touch = sward_touch_at(frame.scene, layer.species, scars, trails, trail_image,
                                  sprout.shoot.root, sprout.site.seed.hash, rooted);
    sprout.shows = sprout.detail.width_scale > 0.0 && range < layer.species.radius;
    return sprout;
}

sward_blade sward_blade_of(sward_sprout sprout)
{
    sward_blade blade = sward_pose(frame.scene, layer.species, wind_noise, color_map, sprout.shoot,
                                   sprout.touch, sprout.detail, SWARD_MASKED);
    blade.tint *= sward_lod_tint(float(SWARD_MAX_SEGMENTS) - ceil(sprout.detail.segments));
    blade.sunlit *=
        sward_sun_at(sward_spine_at(blade, 0.7) + frame.shadow_offset.xyz, sprout.site.seed.hash);
    return blade;
}

struct sward_seedling {
    sward_site site;
    sward_touch touch;
    sward_slot slot;
    uint noise;
};

sward_seedling sward_seedling_at(sward_square square, uint slot_number)
{
    sward_seedling seedling;
    seedling.slot = sward_unpack_slot(plants, slot_number);
    seedling.noise = sward_scatter_noise_at(layer.species, scatter_noise, square, seedling.slot);
    seedling.site = sward_place(
        layer.species, frame.scene.ground, height_map, ground_cells, clearings, density_map,
        sward_model_seed(layer.species, square, seedling.slot, seedling.noise));
    seedling.site.ground.height +=
        int(SWARD_LIFT(sward_site_root(SWARD_VIEW, seedling.site)) * SWARD_HEIGHT_STEPS);
    seedling.touch =
        sward_touch_at(frame.scene, layer.species, scars, trails, trail_image,
                       sward_site_root(SWARD_VIEW, seedling.site), seedling.site.seed.hash, false);
    return seedling;
}

sward_model_plant sward_model_of(sward_seedling seedling)
{
    sward_model_plant plant =
        sward_pose_model(frame.scene, layer.species, wind_noise, color_map, seedling.site,
                         seedling.touch, seedling.slot, seedling.noise,
                         frame.shading_filter * sward_filtered_share(seedling.site.seed.spot));
    plant.surface.tint *= sward_lod_tint(floor(plant.lod));

    vec3 crown = vec3(0.0, 0.7 * layer.species.model.height * plant.scale.y, 0.0);
    plant.surface.sunlit *=
        sward_sun_at(plant.root + crown + frame.shadow_offset.xyz, seedling.site.seed.hash);
    return plant;
}

sward_model_corner sward_corner_of(sward_model_plant plant, uint vertex)
{
    return sward_model_corner_at(frame.scene.light, layer.species.model, plant,
                                 sward_unpack_vertex(layer.species.model, plants, vertex));
}

#endif
