// Setting up a cluster's faces, with a thread for each.
//
// Edges are found in homogeneous coordinates, as in Olano and Greer's "Triangle Scan Conversion
// using 2D Homogeneous Coordinates". So a face may reach behind the camera, and needs no clipping.
#include "faces.glsl"

#include "posed_trees.glsl"

const int LARGE_PIXELS = 1024; // In a face's box.

vec4 place_corner(sward_tree_pose pose, sward_tree_point point)
{
    return to_pixels(
        vec4(sward_place_on_tree(own_species.model, pose, point.position, point.leaf), 1.0));
}

// Widens the bounds by an edge's start or, if that is behind the near plane, by where it crosses.
void bound_edge(vec4 from, vec4 to, inout vec3 low, inout vec3 high)
{
    float start = from.w - from.z;
    float end = to.w - to.z;
    if (start >= 0.0) {
        low = min(low, from.xyz / from.w);
        high = max(high, from.xyz / from.w);
    }
    if ((start < 0.0) != (end < 0.0)) {
        vec4 crossing = mix(from, to, start / (start - end));
        low = min(low, crossing.xyz / crossing.w);
        high = max(high, crossing.xyz / crossing.w);
    }
}

// Returns whether it has any area.
bool find_shape(mat3x4 corners, out face_shape shape)
{
    vec3 low = vec3(3e38);
    vec3 high = vec3(-3e38);
    bound_edge(corners[0], corners[1], low, high);
    bound_edge(corners[1], corners[2], low, high);
    bound_edge(corners[2], corners[0], low, high);
    shape.pixels = pixels_between(low.xy, high.xy, 0.0, SWARD_VIEW.height);
    shape.nearest = high.z;

    mat4x3 rows = transpose(corners);
    vec3 xs = rows[0] - (float(shape.pixels.x) + 0.5) * rows[3];
    vec3 ys = rows[1] - (float(shape.pixels.y) + 0.5) * rows[3];
    float volume = dot(cross(xs, ys), rows[3]);
    mat3 weights = mat3(cross(xs, ys), cross(ys, rows[3]), cross(rows[3], xs)) / volume;
    for (int i = 0; i < 3; ++i) {
        shape.planes[i] = vec4(weights[i], dot(weights[i], rows[2]));
    }
    return abs(volume) > 0.0;
}

face_paint find_paint(posed_tree tree, uint face, uvec4 records, vec3 ws, face_shape shape)
{
    sward_tree_point points[3];
    mat3 lights;
    for (int i = 0; i < 3; ++i) {
        points[i] = sward_point_at(records[i]);
        lights[i] = sward_tree_corner_at(tree.pose, points[i]).light / frame.peak_color;
    }
    vec3 first = points[0].texture_place;
    mat2 uv_steps =
        mat2(points[1].texture_place.xy - first.xy, points[2].texture_place.xy - first.xy);

    // The texture is filtered as at the face's middle.
    const vec3 third = vec3(1.0 / 3.0);
    float w = max(dot(ws, third), 0.3 * max(ws.x, max(ws.y, ws.z)));
    vec2 filtering = filter_for(
        model_texture, uv_steps * (shape.planes[1].yz - dot(shape.planes[1].xyz, third)) * w,
        uv_steps * (shape.planes[2].yz - dot(shape.planes[2].xyz, third)) * w);

    vec4 bytes =
        vec4(tree.dither, sward_hash_share(sward_hash(tree.seed + face)), filtering.x / 255.0);
    return face_paint(
        packUnorm4x8(bytes), first.xy, uv_steps, packHalf2x16(vec2(first.z, filtering.y)),
        packHalf2x16(vec2(tree.pose.light.haze, lights[0].b)),
        uvec4(packHalf2x16(lights[0].rg), packHalf2x16(lights[1].rg), packHalf2x16(lights[2].rg),
              packHalf2x16(vec2(lights[1].b, lights[2].b))));
}

// Returns whether it may show.
bool set_up_face(bool listed, uint cluster, out face_shape shape, out face_paint paint)
{
    posed_tree tree = select_posed_tree(cluster);
    uint face = (cluster >> SWARD_POSED_TREE_BITS) * SWARD_CLUSTER_FACES + gl_LocalInvocationIndex;
    uvec4 records =
        sward_packed_record(plants, first_triangle(tree) + min(face, triangle_count(tree) - 1u));
    mat3x4 corners;
    for (int i = 0; i < 3; ++i) {
        corners[i] = place_corner(tree.pose, sward_point_at(records[i]));
    }
    bool has_area = find_shape(corners, shape);
    bool shows =
        may_show(listed && face < triangle_count(tree) && has_area, shape.pixels, shape.nearest);
    if (shows) {
        paint = find_paint(tree, face, records, transpose(corners)[3], shape);
    }
    return shows;
}

bool is_large(face_shape shape)
{
    ivec2 size = shape.pixels.zw - shape.pixels.xy + 1;
    return size.x * size.y > LARGE_PIXELS;
}

// Where the patch after this one starts.
ivec2 next_patch(ivec2 block, ivec4 blocks, int rows)
{
    return block.x + PATCH_COLUMNS <= blocks.z ? ivec2(block.x + PATCH_COLUMNS, block.y)
                                               : ivec2(blocks.x, block.y + rows);
}

// Stores the face under that number, if the queue has room.
bool queue_patches(uint number, face_shape shape, face_paint paint)
{
    ivec4 blocks = shape.pixels >> SWARD_PYRAMID_SHIFT;
    uvec2 last = uvec2(blocks.zw - blocks.xy) / uvec2(PATCH_COLUMNS, PATCH_ROWS);
    uint growth = 0u;
    if (is_large(shape)) {
        growth =
            patch_growth(atomicAdd(FACE_COUNT(SWARD_PATCH_DEMAND), (last.x + 1u) * (last.y + 1u)));
    }
    uint entry;
    if (!enqueue(part.route, SWARD_PATCH_QUEUE, (last.x + 1u) * ((last.y >> growth) + 1u),
                 trees.patch_capacity, SWARD_QUEUE_ROWS * GROUP_PATCHES, entry)) {
        return false;
    }
    uvec4 fours[] = pack_face(shape, paint);
    for (uint four = 0u; four < SWARD_FACE_FOURS; ++four) {
        FACE_FOUR(number, four) = fours[four];
    }
    for (ivec2 block = blocks.xy; block.y <= blocks.w; ++entry) {
        work[trees.patches + 2u * entry] = number | growth << FACE_BITS;
        work[trees.patches + 2u * entry + 1u] = uint(block.x | block.y << 16);
        block = next_patch(block, blocks, PATCH_ROWS << growth);
    }
    return true;
}
