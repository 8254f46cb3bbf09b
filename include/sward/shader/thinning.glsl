// Thinning keeps the lowest ranks and widens them, so that the grass covers as much as before.
#ifndef SWARD_SHADER_THINNING_GLSL
#define SWARD_SHADER_THINNING_GLSL

#include "placement.h"

// Ranks within this fraction of the kept share are partly narrowed, so that none pops.
const float SWARD_THINNING_FADE = 0.125;

// From this share on, even the last rank has its full width.
const float SWARD_FULL_SHARE = 1.0 / (1.0 - SWARD_THINNING_FADE);

// The part of the ranks that has any width left. Above 1, all have.
float sward_thinning_reach(float share)
{
    return share * (1.0 + SWARD_THINNING_FADE);
}

// What to multiply a blade's width by. Its mean over the ranks is 1 for any share.
float sward_thinning_scale(sward_site site, float share)
{
    float end = sward_thinning_reach(share);
    float fade_length = 2.0 * SWARD_THINNING_FADE * share;
    float whole = min(end - fade_length, 1.0);
    float last = min(end, 1.0);
    float kept = whole + (last - whole) * (end - 0.5 * (whole + last)) / fade_length;

    float rank = float(int(site.seed.rank)) / float(int(max(site.limit, 1u)));
    return sward_site_is_grown(site) ? clamp((end - rank) / fade_length, 0.0, 1.0) / kept : 0.0;
}

#endif
