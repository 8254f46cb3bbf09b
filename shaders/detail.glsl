// How distance and the quality settings decide a blade's detail and route.
#include <sward/shader/thinning.glsl>

// The survivors are as wide as the quality asks. Farther off, where the shading filter hides them,
// they grow to twice that. They never pass the greatest width.
float kept_share(float range)
{
    float width = layer.species.width;
    float wanted = frame.thinning_width * sward_pixel_at(frame.scene.view, range);
    wanted *= clamp(sqrt(wanted / width), 1.0, 2.0);
    return min(width / clamp(wanted, 1e-9, 0.6 * SWARD_MAX_BLADE_WIDTH), SWARD_FULL_SHARE);
}

// Thinning for the budget reaches near blades too, so it widens them at most twofold.
sward_detail detail_of(sward_site site, float range, float budget_share)
{
    float pixel = sward_pixel_at(frame.scene.view, range);
    float segments = layer.species.max_height / max(frame.segment_length * pixel, 1e-9);

    sward_detail detail;
    detail.width_scale =
        sward_thinning_scale(site, kept_share(range) * budget_share) * min(2.0 * budget_share, 1.0);
    detail.segments = clamp(segments, 1.0, float(SWARD_MAX_SEGMENTS));
    detail.blur = frame.shading_filter * sward_blur_at(layer.species, pixel);
    return detail;
}

uint route_at(float range)
{
    return uint(range >= layer.first_route_end) + uint(range >= layer.second_route_end);
}
