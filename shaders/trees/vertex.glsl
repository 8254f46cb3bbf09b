// The tree that this vertex belongs to. An instance holds one mesh, or a group of impostors.
#include "tree_passes.h"

#ifdef SWARD_PORTABLE
#include <sward/pass/entries.glsl>

#define FIRST_PICTURE 0u

sward_tree_record this_tree(bool is_mesh, out bool listed)
{
    return sward_this_tree(is_mesh ? 0u : uint(gl_VertexIndex) >> 2, listed);
}
#else
#define ACCESS readonly
#include "bindings.glsl"

#define FIRST_PICTURE own_species.first_picture

sward_tree_record this_tree(bool is_mesh, out bool listed)
{
    uint draw = draw_word(is_mesh, uint(gl_VertexIndex) >> SWARD_VERTEX_BITS, part.route);
    uint entry = is_mesh ? uint(gl_InstanceIndex)
                         : uint(gl_InstanceIndex) * SWARD_QUAD_GROUP + (uint(gl_VertexIndex) >> 2);
    listed = is_mesh || entry < work[draw + SWARD_DRAW_TREES];
    return select_tree(work[work[draw + SWARD_DRAW_LIST] + (listed ? entry : 0u)]);
}
#endif
