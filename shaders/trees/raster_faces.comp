// Runs twice. First a thread takes each face of the clusters that were kept, and draws it if it is
// small or queues its tiles. Then a few threads take each tile. So no thread walks far.
//
// Edges are found in homogeneous coordinates, as in Olano and Greer's "Triangle Scan Conversion
// using 2D Homogeneous Coordinates". So a face may reach behind the camera, and needs no clipping.
#version 450
#include "rasteriser.glsl"

layout(constant_id = 1) const bool TILES = false;

const int DIRECT_PIXELS = 48; // That a face may touch and still be drawn at once.

const int TILE_WIDTH = 128; // px. Its height follows from how wide its face is.

struct lit_corner {
    vec4 place;
    vec3 light;
    vec3 texture_place;
};

lit_corner light_corner(sward_tree_pose pose, uint record)
{
    sward_tree_point point = sward_point_at(record);
    sward_tree_corner corner = sward_tree_corner_at(pose, point);
    return lit_corner(to_pixels(vec4(corner.position, 1.0)), corner.light, point.texture_place);
}

// Widens the bounds by an edge's start or, if that is behind the near plane, by where it crosses.
void bound_edge(vec4 from, vec4 to, inout vec3 low, inout vec3 high)
{
    float start = from.w - from.z;
    float end = to.w - to.z;
    vec4 crossing = mix(from, to, start / (start - end));
    if (start >= 0.0) {
        low = min(low, from.xyz / from.w);
        high = max(high, from.xyz / from.w);
    }
    if ((start < 0.0) != (end < 0.0)) {
        low = min(low, crossing.xyz / crossing.w);
        high = max(high, crossing.xyz / crossing.w);
    }
}

// Each corner's weight over w, at a point from the centre of the face's first pixel.
struct weights {
    vec3 at_origin;
    vec3 per_column;
    vec3 per_row;
    float area; // px
};

weights weights_of(vec4 a, vec4 b, vec4 c, vec2 origin)
{
    vec3 ws = vec3(a.w, b.w, c.w);
    vec3 xs = vec3(a.x, b.x, c.x) - origin.x * ws;
    vec3 ys = vec3(a.y, b.y, c.y) - origin.y * ws;
    vec3 at_origin = cross(xs, ys);
    float scale = 1.0 / dot(at_origin, ws);
    return weights(at_origin * scale, cross(ys, ws) * scale, cross(ws, xs) * scale,
                   abs(0.5 / (scale * ws.x * ws.y * ws.z)));
}

// The columns, from the origin, of a row's pixels that the face may touch.
vec2 span_of(weights edges, vec3 in_row)
{
    vec3 reach = in_row + 0.375 * (abs(edges.per_column) + abs(edges.per_row));
    vec3 crossings = -reach / edges.per_column;
    vec3 starts = mix(vec3(-1e5), crossings, greaterThan(edges.per_column, vec3(0.0)));
    vec3 ends = mix(vec3(1e5), crossings, lessThan(edges.per_column, vec3(0.0)));
    return clamp(
        vec2(ceil(max(starts.x, max(starts.y, starts.z))), min(ends.x, min(ends.y, ends.z))),
        vec2(0.0, -1.0), vec2(1e5));
}

// The part of the pixels' columns that the face may touch in any of their rows.
ivec4 narrow(weights edges, ivec4 pixels)
{
    vec2 span =
        span_of(edges, edges.at_origin + max(float(pixels.w - pixels.y) * edges.per_row, 0.0));
    return ivec4(pixels.x + int(span.x), pixels.y, min(pixels.x + int(floor(span.y)), pixels.z),
                 pixels.w);
}

void rasterise_face(bool shows, ivec4 pixels, weights edges, lit_corner a, lit_corner b,
                    lit_corner c, float haze, vec2 dither, uint seed, lattice own)
{
    vec3 zs = vec3(a.place.z, b.place.z, c.place.z);
    mat3 lights = mat3(a.light, b.light, c.light);
    mat3x2 uvs = mat3x2(vec2(0.0), b.texture_place.xy - a.texture_place.xy,
                        c.texture_place.xy - a.texture_place.xy);
    mat3x4 sample_steps =
        outerProduct(SAMPLE_XS, edges.per_column) + outerProduct(SAMPLE_YS, edges.per_row);
    vec4 nearness_steps = sample_steps * zs;

    // The texture is filtered as at the face's middle.
    float w = max((a.place.w + b.place.w + c.place.w) / 3.0,
                  0.3 * max(a.place.w, max(b.place.w, c.place.w)));
    vec2 filtering = filter_for(
        model_texture, uvs * (edges.per_column - dot(edges.per_column, vec3(1.0 / 3.0))) * w,
        uvs * (edges.per_row - dot(edges.per_row, vec3(1.0 / 3.0))) * w);

    vec4 cuts = cuts_for(seed, filtering.y);

    // One loop over rows and columns together keeps threads in step.

    ivec2 last = pixels.zw - pixels.xy;
    ivec2 at = ivec2(0, first_from(own, ivec2(0)).y);
    while (shows && at.y <= last.y) {
        vec3 in_row = edges.at_origin + float(at.y) * edges.per_row;
        vec2 span = span_of(edges, in_row);
        float end = min(span.y, float(last.x));
        at.x = first_from(own, ivec2(max(at.x, int(span.x)))).x;

        vec3 here = in_row + float(at.x) * edges.per_column;
        vec4 inside = min(min(sample_steps[0] + here.x, sample_steps[1] + here.y),
                          min(sample_steps[2] + here.z, end - float(at.x)));
        vec4 nearness = dot(here, zs) + nearness_steps;
        ivec2 pixel = pixels.xy + min(at, last);
        inside = keep_nearer(pixel, inside, nearness, dither);
        if (is_any_in(inside)) {
            vec3 shares = max(here, 0.0);
            shares /= shares.x + shares.y + shares.z + 1e-30;
            vec4 texel =
                textureLod(model_texture, a.texture_place + vec3(uvs * shares, 0.0), filtering.x);
            put_pixel(pixel, min(inside, texel.a - cuts), nearness,
                      sward_add_haze(frame.scene.light, texel.rgb * (lights * shares), haze));
        }
        at = float(at.x + own.step.x) <= end ? ivec2(at.x + own.step.x, at.y)
                                             : ivec2(0, at.y + own.step.y);
    }
}

// Returns whether there was room.
bool queue_tiles(uint listed_face, ivec4 pixels, float area)
{
    ivec2 size = pixels.zw - pixels.xy + 1;
    float usual_width = clamp(area / float(size.y), 2.0, float(min(size.x + 2, TILE_WIDTH)));

    // Tiles grow as the queue fills, since a face that finds no room is left to one thread.
    uint crowding = min(4u * QUEUE(SWARD_TILE_QUEUE, SWARD_QUEUE_ASKED) / trees.tile_capacity, 3u);
    int height_shift =
        max(findMSB(int(trees.tile_pixels / usual_width)), 2) + int(crowding * crowding / 2u);
    height_shift = min(height_shift, 14);
    uvec2 counts = uvec2((size.x - 1) / TILE_WIDTH, (size.y - 1) >> height_shift) + 1u;
    uint first;
    bool fits = enqueue(part.route, SWARD_TILE_QUEUE, counts.x * counts.y, trees.tile_capacity,
                        SWARD_QUEUE_ROWS * SWARD_TREE_GROUP >> SWARD_TILE_THREAD_SHIFT, first);
    for (uint i = 0u; fits && i < counts.x * counts.y; ++i) {
        uvec2 corner =
            uvec2(pixels.xy) + uvec2(i % counts.x * TILE_WIDTH, i / counts.x << height_shift);
        work[trees.tiles + 2u * (first + i)] = listed_face;
        work[trees.tiles + 2u * (first + i) + 1u] =
            corner.x | corner.y << 14 | uint(height_shift) << 28;
    }
    return fits;
}

void main()
{
    uint group = gl_WorkGroupID.x * SWARD_QUEUE_ROWS + gl_WorkGroupID.y;
    uint entry =
        TILES ? (group * SWARD_TREE_GROUP + gl_LocalInvocationIndex) >> SWARD_TILE_THREAD_SHIFT
              : group;
    bool listed = entry < QUEUE(TILES ? SWARD_TILE_QUEUE : SWARD_KEPT_QUEUE, SWARD_QUEUE_HELD);
    entry = listed ? entry : 0u;
    uint listed_face =
        TILES ? work[trees.tiles + 2u * entry]
              : work[trees.kept + entry] * SWARD_CLUSTER_FACES + gl_LocalInvocationIndex;

    tree_cluster cluster = queued_cluster(listed_face / SWARD_CLUSTER_FACES);
    sward_tree_pose pose = sward_pose_tree(frame.scene, trees.model, wind_noise, cluster.record);
    uint face = cluster.number * SWARD_CLUSTER_FACES + listed_face % SWARD_CLUSTER_FACES;
    uint count = uint(trees.model.triangle_counts[cluster.lod]);
    uvec3 records = sward_packed_record(plants, uint(trees.model.first_triangles[cluster.lod]) +
                                                    min(face, count - 1u))
                        .xyz;
    lit_corner a = light_corner(pose, records.x);
    lit_corner b = light_corner(pose, records.y);
    lit_corner c = light_corner(pose, records.z);

    vec3 low = vec3(3e38);
    vec3 high = vec3(-3e38);
    bound_edge(a.place, b.place, low, high);
    bound_edge(b.place, c.place, low, high);
    bound_edge(c.place, a.place, low, high);
    ivec4 pixels = pixels_between(low.xy, high.xy);
    if (TILES) {
        uint tile = work[trees.tiles + 2u * entry + 1u];
        ivec2 corner = ivec2(tile, tile >> 14) & 0x3fff;
        pixels = ivec4(max(pixels.xy, corner),
                       min(pixels.zw, corner + ivec2(TILE_WIDTH, 1 << (tile >> 28)) - 1));
    }
    weights edges = weights_of(a.place, b.place, c.place, vec2(pixels.xy) + 0.5);
    ivec4 covered = TILES ? narrow(edges, pixels) : pixels;
    bool shows = may_show(listed && face < count && edges.area > 0.0, covered, high.z);
    ivec2 size = pixels.zw - pixels.xy + 1;
    if (!TILES && shows &&
        min(edges.area, float(size.x * size.y)) + float(size.x + size.y) > DIRECT_PIXELS) {
        shows = !queue_tiles(listed_face, pixels, edges.area);
    }
    touch_pixels(shows, covered);
    rasterise_face(shows, pixels, edges, a, b, c, pose.light.haze,
                   sward_dither_range_of(cluster.record, cluster.lod), cluster.record.x + face,
                   lattice_of(gl_LocalInvocationIndex, TILES ? SWARD_TILE_THREAD_SHIFT : 0u));
}
