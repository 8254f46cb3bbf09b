// A thread for each tree of the leaves that were kept: culls it, and queues its one or two LODs.
// What the rasteriser cannot take, or has no room for, goes to the triangle hardware.
#version 450
#include "waves.glsl"

const float THREAD_PIXELS = 64.0; // About as many of an impostor's as one thread is to walk.
const uint MAX_IMPOSTOR_SHIFT = 7u;

// Its clusters are queued for every wave that the tree reaches into, and each is drawn in one.
bool queue_clusters(uint index, sward_box box, uint lod)
{
    uint count = sward_groups_for(uint(trees.model.triangle_counts[lod]), SWARD_CLUSTER_FACES);
    uint last_wave = max(
        sward_wave_at(camera_distance(box) + 0.8 * sward_longest_side(box) * SWARD_VIEW.camera.w),
        part.route);
    last_wave = min(last_wave, trees.last_mesh_wave);
    for (uint wave = part.route; wave <= last_wave; ++wave) {
        uint first;
        if (!enqueue(wave, SWARD_CLUSTER_QUEUE, count, trees.cluster_capacity, SWARD_TREE_GROUP,
                     first)) {
            return false;
        }
        for (uint number = 0u; number < count; ++number) {
            uint at = cluster_word(wave, first + number);
            work[at] = index;
            work[at + 1u] = lod | part.route << 4 | last_wave << 8 | number << 12;
        }
    }
    return part.route <= last_wave;
}

bool queue_impostor(uint index, sward_box box)
{
    float range = camera_distance(box);
    float pixel = frame.camera_pixel_size + frame.camera_pixel_angle * range + 1e-6;
    float pixels = 0.6 * (box.high_x - box.low_x) * (box.high_y - box.low_y) / (pixel * pixel);
    uint shift = uint(findMSB(uint(min(pixels / THREAD_PIXELS, 1e6))) + 1);
    bool has_perspective = range < 4.0 * sward_longest_side(box) * SWARD_VIEW.camera.w;
    uint first;
    if (has_perspective || part.route < trees.first_impostor_wave || shift > MAX_IMPOSTOR_SHIFT ||
        !enqueue(part.route, SWARD_IMPOSTOR_QUEUE, 1u << shift, trees.impostor_capacity,
                 SWARD_TREE_GROUP, first)) {
        return false;
    }
    for (uint thread = 0u; thread < 1u << shift; ++thread) {
        work[trees.impostors + first + thread] = index | ((1u << shift) + thread)
                                                             << SWARD_TREE_INDEX_BITS;
    }
    return true;
}

void list_for_triangles(uint index, uint lod)
{
    uint place = atomicAdd(work[draw_counter(lod)], 1u);
    atomicMax(work[draw_counter(lod) + 2u],
              sward_groups_for(place + 1u, lod < trees.model.mesh_lods ? 1u : SWARD_QUAD_GROUP));
    work[draw_list(lod) + place] = index;
}

void main()
{
    uint entry = gl_GlobalInvocationID.x / SWARD_LEAF_TREES;
    bool listed = entry < QUEUE(SWARD_LEAF_QUEUE, SWARD_QUEUE_HELD);
    uint leaf = work[trees.leaves + (listed ? entry : 0u)];
    uint page = trees.pages + leaf / SWARD_PAGE_LEAVES * SWARD_LISTED_PAGE_WORDS;
    uint place =
        leaf % SWARD_PAGE_LEAVES * SWARD_LEAF_TREES + gl_GlobalInvocationID.x % SWARD_LEAF_TREES;
    uint index = work[page] * SWARD_PAGE_TREES + place;

    sward_tree_record record = record_at(index);
    sward_box box = sward_box_of(record);
    bool wanted =
        listed && place < work[page + 1u] && sward_tree_is_standing(record) &&
        sward_wave_at(camera_distance(box)) == part.route &&
        sward_tree_presence(SWARD_VIEW, trees.model, sward_tree_root(SWARD_VIEW, record)) > 0.0 &&
        sward_box_in_frustum(SWARD_VIEW, box, 0.0);
    if (is_box_hidden(wanted, box) || !wanted) {
        return;
    }

    float level = sward_level_of(box);
    bool as_triangles = false;
    for (uint lod = uint(level); float(lod) < level + 1.0; ++lod) {
        if (!(RASTER && (lod < trees.model.mesh_lods ? queue_clusters(index, box, lod)
                                                     : queue_impostor(index, box)))) {
            list_for_triangles(index, lod);
            as_triangles = true;
        }
    }
    uint row = gl_WorkGroupID.x % SWARD_DISPATCH_ROWS;
    atomicAdd(control.report.tallies[row].trees[uint(level)], 1u);
    if (as_triangles) {
        atomicAdd(control.report.tallies[row].tree_triangles, 1u);
    }
}
