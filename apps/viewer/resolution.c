#include "viewer/resolution.h"

#include <math.h>

enum {
    FRAMES_JUDGED = 5
};

static const double fewest_pixels = 320 * 180;
static const double coarsest = 3.0;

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

float resolution_coarseness(const viewer_resolution *resolution)
{
    return resolution->pixels > 0.0 ? (float)sqrt(fmax(fewest_pixels / resolution->pixels, 1.0))
                                    : 1.0f;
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
    const double worth = resolution->pixels > 0.0 && resolution->pixels < fewest_pixels
                             ? resolution->pixels
                             : (double)drawn.width * drawn.height;
    const double affordable =
        fmax(worth * aim / fmax(usual, 1e-4), fewest_pixels / (coarsest * coarsest));
    *resolution =
        (viewer_resolution){.pixels = usual > too_slow   ? affordable
                                      : usual < too_fast ? fmax(affordable, resolution->pixels)
                                                         : resolution->pixels};
}
