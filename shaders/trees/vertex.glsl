// The tree that this vertex belongs to. An instance holds `group` trees, and this is at `place`.
#ifdef SWARD_PORTABLE
#include <sward/pass/entries.glsl>

sward_tree_record this_tree(uint group, uint place, out bool listed)
{
    return sward_this_tree(place, listed);
}
#else
#define ACCESS readonly
#include "bindings.glsl"

sward_tree_record this_tree(uint group, uint place, out bool listed)
{
    uint entry = uint(gl_InstanceIndex) * group + place;
    listed = entry < work[draw_counter(part.route)];
    return record_at(work[draw_list(part.route) + (listed ? entry : 0u)]);
}
#endif
