// Boxes against a view. Positions are metres from the shader origin.
#ifndef SWARD_SHADER_BOUNDS_H
#define SWARD_SHADER_BOUNDS_H

#include "params.h"

SWARD_STRUCT(sward_box)
{
    float low_x;
    float low_y;
    float low_z;
    float high_x;
    float high_y;
    float high_z;
};

SWARD_FUNCTION float sward_gap(float place, float low, float high)
{
    return sward_max(sward_max(low - place, place - high), 0.0f);
}

SWARD_FUNCTION float sward_box_distance(sward_box box, sward_vec4 point)
{
    float x = sward_gap(point.x, box.low_x, box.high_x);
    float y = sward_gap(point.y, box.low_y, box.high_y);
    float z = sward_gap(point.z, box.low_z, box.high_z);
    return SWARD_SQRT(x * x + y * y + z * z);
}

// Whether anything within `reach` of the box can be in view.
SWARD_FUNCTION bool sward_box_in_frustum(sward_view_params view, sward_box box, float reach)
{
    bool inside = true;
    for (int32_t i = 0; i < 6; ++i) {
        sward_vec4 plane = view.planes[i];
        float farthest_in = sward_max(plane.x * box.low_x, plane.x * box.high_x) +
                            sward_max(plane.y * box.low_y, plane.y * box.high_y) +
                            sward_max(plane.z * box.low_z, plane.z * box.high_z);
        inside = inside && farthest_in + plane.w >= -reach;
    }
    return inside;
}

// Metres that a pixel covers at a distance from the LOD eye.
SWARD_FUNCTION float sward_pixel_at(sward_view_params view, float range)
{
    return sward_max(view.pixel_size + view.pixel_angle * range, 1e-9f);
}

#endif
