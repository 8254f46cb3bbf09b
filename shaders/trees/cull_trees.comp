// A thread for each tree of the leaves that were kept: culls it, and queues its one or two LODs.
// What the rasteriser cannot take, or has no room for, goes to the triangle hardware.
#version 450
#include "waves.glsl"

#include "posed_trees.glsl"

// About as many of an impostor's as one thread is to walk. A pass lasts as long as its longest
// walk.
const float THREAD_PIXELS = 16.0;
const float MOST_IMPOSTOR_PIXELS = 8192.0;
const uint MANY_THREADS = 1u << 18;
const int MAX_IMPOSTOR_SHIFT = 31 - SWARD_TREE_INDEX_BITS;

// Its clusters are queued for every wave that the tree reaches into, and each is drawn in one.
bool queue_clusters(sward_tree_record record, uint species, sward_box box, uint lod)
{
    uint last_wave = max(
        sward_wave_at(camera_distance(box) + 0.8 * sward_longest_side(box) * SWARD_VIEW.camera.w),
        part.route);
    last_wave = min(last_wave, trees.last_mesh_wave);
    uint number = atomicAdd(work[trees.counters + SWARD_POSED_COUNT_WORD], 1u);
    if (last_wave < part.route || number >= trees.posed_capacity) {
        return false;
    }
    posed_tree tree =
        posed_tree(sward_pose_tree(frame.scene, own_species.model, wind_noise, record), species,
                   lod, part.route, last_wave, sward_dither_range_of(record, lod), record.x);
    store_posed_tree(number, tree);

    uint count = sward_groups_for(triangle_count(tree), SWARD_CLUSTER_FACES);
    for (uint wave = part.route; wave <= last_wave; ++wave) {
        uint first;
        if (!enqueue(wave, SWARD_CLUSTER_QUEUE, count, trees.cluster_capacity, SWARD_TREE_GROUP,
                     first)) {
            return false;
        }
        for (uint cluster = 0u; cluster < count; ++cluster) {
            work[cluster_list(wave) + first + cluster] = number | cluster << SWARD_POSED_TREE_BITS;
        }
    }
    return true;
}

bool queue_impostor(uint tree, sward_box box)
{
    float range = camera_distance(box);
    float pixel = frame.camera_pixel_size + frame.camera_pixel_angle * range + 1e-6;
    float pixels = 0.6 * (box.high_x - box.low_x) * (box.high_y - box.low_y) / (pixel * pixel);
    uint usual_threads = uint(min(pixels, MOST_IMPOSTOR_PIXELS) / THREAD_PIXELS);

    // Once there are threads enough to fill a GPU, fewer do the work with less setting up.
    uint crowding = min(QUEUE(SWARD_IMPOSTOR_QUEUE, SWARD_QUEUE_ASKED) / MANY_THREADS, 3u);
    uint threads = 1u << min(findMSB(usual_threads >> crowding) + 1, MAX_IMPOSTOR_SHIFT);
    bool has_perspective = range < 4.0 * sward_longest_side(box) * SWARD_VIEW.camera.w;
    uint first;
    if (has_perspective || part.route < trees.first_impostor_wave ||
        pixels > MOST_IMPOSTOR_PIXELS ||
        !enqueue(part.route, SWARD_IMPOSTOR_QUEUE, threads, trees.impostor_capacity,
                 SWARD_TREE_GROUP, first)) {
        return false;
    }
    for (uint thread = 0u; thread < threads; ++thread) {
        work[trees.impostors + first + thread] = tree | (threads + thread) << SWARD_TREE_INDEX_BITS;
    }
    return true;
}

void list_for_triangles(uint tree, uint draw, uint group)
{
    uint place = atomicAdd(work[draw + SWARD_DRAW_TREES], 1u);
    if (place % group == 0u) {
        atomicMax(work[draw + SWARD_DRAW_COMMAND + 1u], place / group + 1u);
    }
    work[work[draw + SWARD_DRAW_LIST] + place] = tree;
}

void main()
{
    uint entry = gl_GlobalInvocationID.x / SWARD_LEAF_TREES;
    bool listed = entry < queue_length(SWARD_LEAF_QUEUE);
    uint tree = work[trees.leaves + (listed ? entry : 0u)] * SWARD_LEAF_TREES +
                gl_GlobalInvocationID.x % SWARD_LEAF_TREES;
    listed_page page = page_at(tree / SWARD_PAGE_TREES);
    sward_tree_record record = select_tree(tree);
    sward_box box = sward_box_of(record);
    bool wanted = listed && tree % SWARD_PAGE_TREES < page.tree_count &&
                  sward_tree_is_standing(record) &&
                  sward_wave_at(camera_distance(box)) == part.route &&
                  sward_tree_presence(SWARD_VIEW, own_species.model,
                                      sward_tree_root(SWARD_VIEW, record)) > 0.0 &&
                  sward_box_in_frustum(SWARD_VIEW, box, 0.0);
    if (is_box_hidden(wanted, box) || !wanted) {
        return;
    }

    float level = sward_level_of(box);
    bool as_triangles = false;
    for (uint lod = uint(level); float(lod) < level + 1.0; ++lod) {
        bool is_mesh = lod < own_species.model.mesh_lods;
        if (!(RASTER && (is_mesh ? queue_clusters(record, page.species, box, lod)
                                 : queue_impostor(tree, box)))) {
            list_for_triangles(tree, draw_word(is_mesh, page.species, lod),
                               is_mesh ? 1u : SWARD_QUAD_GROUP);
            as_triangles = true;
        }
    }
    uint row = gl_WorkGroupID.x % SWARD_DISPATCH_ROWS;
    atomicAdd(control.report.tallies[row].trees[uint(level)], 1u);
    if (as_triangles) {
        atomicAdd(control.report.tallies[row].tree_triangles, 1u);
    }
}
