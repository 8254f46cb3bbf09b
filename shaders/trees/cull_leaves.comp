// A thread for each leaf of the listed pages: keeps those that may show a tree of this wave.
#version 450
#include "waves.glsl"

vec3 leaf_row(uint at)
{
    return uintBitsToFloat(
        uvec3(pool[at], pool[at + SWARD_PAGE_LEAVES], pool[at + 2u * SWARD_PAGE_LEAVES]));
}

void main()
{
    uint leaf = gl_GlobalInvocationID.x;
    listed_page page = page_at(min(leaf / SWARD_PAGE_LEAVES, trees.page_count - 1u));
    uint at = page.first_word + leaf % SWARD_PAGE_LEAVES;
    vec3 origin = vec3(SWARD_CELL_SIZE * vec2(page.cell), -SWARD_VIEW.origin_height).xzy;
    vec3 half_size = leaf_row(at + 3u * SWARD_PAGE_LEAVES) + 0.01;
    vec3 centre = origin + leaf_row(at);
    sward_box box = box_between(centre - half_size, centre + half_size);

    float nearest = camera_distance(box);
    bool wanted =
        leaf < trees.page_count * SWARD_PAGE_LEAVES && half_size.x > 0.0 &&
        nearest < sward_wave_start(part.route + 1u) &&
        nearest + 2.0 * length(half_size) * SWARD_VIEW.camera.w >= sward_wave_start(part.route) &&
        sward_box_in_frustum(SWARD_VIEW, box, 0.0);
    uint place;
    if (!is_box_hidden(wanted, box) && wanted &&
        enqueue(part.route, SWARD_LEAF_QUEUE, 1u, ~0u, SWARD_TREE_GROUP / SWARD_LEAF_TREES,
                place)) {
        work[trees.leaves + place] = leaf;
    }
}
