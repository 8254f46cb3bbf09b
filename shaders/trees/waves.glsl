// What the three levels of culling share.
#include "bindings.glsl"

#include "../samples.glsl"
#include "pyramid.glsl"
#include "queues.glsl"

layout(constant_id = 0) const bool RASTER = false;
layout(local_size_x = SWARD_TREE_GROUP) in;

sward_box box_between(vec3 low, vec3 high)
{
    return sward_box(low.x, low.y, low.z, high.x, high.y, high.z);
}

// m, and 0 to an orthographic camera, which has only the first wave.
float camera_distance(sward_box box)
{
    return SWARD_VIEW.camera.w * sward_box_distance(box, SWARD_VIEW.camera);
}
