// A workgroup for each cluster that was kept: stores its faces that may show, and queues their
// patches. If one finds no room, the cluster is left to raster_clusters.comp.
#version 450
#include "face_setup.glsl"

const uint LEFT_OVER = 1u << 31; // Marks a kept cluster, so that it is queued once.

void main()
{
    uint entry = queue_row_group();
    bool listed = entry < queue_length(SWARD_KEPT_QUEUE);
    uint cluster = work[trees.kept + (listed ? entry : 0u)] & ~LEFT_OVER;
    face_shape shape;
    face_paint paint;
    if (!set_up_face(listed, cluster, shape, paint)) {
        return;
    }
    uint number = atomicAdd(FACE_COUNT(SWARD_STORED_FACES), 1u);
    if (number < trees.face_capacity && queue_patches(number, shape, paint)) {
        return;
    }
    uint place;
    if (atomicOr(work[trees.kept + entry], LEFT_OVER) == cluster &&
        enqueue(part.route, SWARD_LEFT_QUEUE, 1u, ~0u, SWARD_QUEUE_ROWS, place)) {
        work[trees.left + place] = cluster;
    }
}
