// Thinning keeps the lowest ranks and widens them, so that the grass covers as much as before.
#ifndef SWARD_SHADER_THINNING_H
#define SWARD_SHADER_THINNING_H

#include "placement.h"

// Ranks within this fraction of the kept share are partly narrowed, so that none pops.
#define SWARD_THINNING_FADE 0.125f

// From this share on, even the last rank has its full width.
#define SWARD_FULL_SHARE (1.0f / (1.0f - SWARD_THINNING_FADE))

// The share of blades `width` metres wide to keep, for the survivors to be `wanted` metres wide.
// Farther off, where the shading filter hides them, they grow to three times that.
SWARD_FUNCTION float sward_kept_share(float width, float wanted)
{
    float widened = wanted * sward_clamp(SWARD_SQRT(wanted / width), 1.0f, 3.0f);
    return sward_min(width / sward_clamp(widened, 1e-9f, 0.6f * SWARD_MAX_BLADE_WIDTH),
                     SWARD_FULL_SHARE);
}

// The part of the ranks that has any width left. Above 1, all have.
SWARD_FUNCTION float sward_thinning_reach(float share)
{
    return share * (1.0f + SWARD_THINNING_FADE);
}

// What to multiply a blade's width by. Its mean over the ranks is 1 for any share.
SWARD_FUNCTION float sward_thinning_scale(sward_site site, float share)
{
    float end = sward_thinning_reach(share);
    float fade_length = 2.0f * SWARD_THINNING_FADE * share;
    float whole = sward_min(end - fade_length, 1.0f);
    float last = sward_min(end, 1.0f);
    float kept = whole + (last - whole) * (end - 0.5f * (whole + last)) / fade_length;

    float rank = SWARD_FLOAT(SWARD_INT(site.seed.rank)) /
                 sward_max(SWARD_FLOAT(SWARD_INT(site.limit)), 1.0f);
    return sward_site_is_grown(site) ? sward_saturate((end - rank) / fade_length) / kept : 0.0f;
}

#endif
