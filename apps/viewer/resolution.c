#include "viewer/resolution.h"

#include <math.h>

enum {
    FRAMES_JUDGED = 5
};

static const double fewest_pixels = 256 * 144;

// s. A picture's cost grows more slowly than its pixels, so a step toward the aim never passes it.
static const double too_fast = 0.04;
static const double aim = 0.06;
static const double too_slow = 0.09;

VkExtent2D resolution_for(const viewer_resolution *resolution, VkExtent2D window)
{
    const double pixels = fmax(resolution->pixels, fewest_pixels);
    const double share = fmin(sqrt(pixels / window.width / window.height), 1.0);
    return (VkExtent2D){(uint32_t)fmax(round(share * window.width), 1.0),
                        (uint32_t)fmax(round(share * window.height), 1.0)};
}

void resolution_learn(viewer_resolution *resolution, VkExtent2D drawn, double seconds)
{
    resolution->total += seconds;
    resolution->longest = fmax(resolution->longest, seconds);
    if (++resolution->frames < FRAMES_JUDGED) {
        return;
    }

    // One frame may have compiled shaders, or drawn every shadow.
    const double usual = (resolution->total - resolution->longest) / (FRAMES_JUDGED - 1);
    const double affordable = (double)drawn.width * drawn.height * aim / fmax(usual, 1e-4);
    *resolution =
        (viewer_resolution){.pixels = usual > too_slow   ? affordable
                                      : usual < too_fast ? fmax(affordable, resolution->pixels)
                                                         : resolution->pixels};
}
