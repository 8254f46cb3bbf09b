// A workgroup takes several patches of stored faces, in three steps. Each shares out a list of what
// the last one left, so that few threads are idle however thin or hidden the faces are:
//   a row of a patch's blocks  lists those that the face touches and the pyramid does not hide
//   a share of a block         lists the pixels in which the face is the nearest
//   a pixel                    is textured, lit and written
#version 450
#include "faces.glsl"

const uint BLOCK_PIXELS = BLOCK_SIDE * BLOCK_SIDE;
const uint BLOCK_THREADS = 4u;
const uint ROUND_BLOCKS = SWARD_TREE_GROUP / BLOCK_THREADS;
const uint ROUND_PIXELS = ROUND_BLOCKS * BLOCK_PIXELS;

shared uint block_count;
shared uvec2 blocks[SWARD_TREE_GROUP * PATCH_COLUMNS]; // Its face; its column and row.

// A ring. Each has its block's place in that list, its own in the block, and the samples it won.
shared uint pixel_count;
shared uint won_pixels[ROUND_PIXELS];

// The most that each plane's value rises, from a block's middle to any of its samples.
vec4 block_reach(face_shape shape)
{
    return (0.5 * BLOCK_SIDE - 0.1) * (abs(shape.planes[1]) + abs(shape.planes[2]));
}

void list_row(bool listed, uint face, ivec2 first)
{
    face_shape shape = stored_shape(face);
    ivec2 last = shape.pixels.zw >> SWARD_PYRAMID_SHIFT;
    vec4 most =
        planes_at(shape, vec2(first * BLOCK_SIDE - shape.pixels.xy) + 0.5 * (BLOCK_SIDE - 1)) +
        block_reach(shape);
    vec4 step = BLOCK_SIDE * shape.planes[1];

    // An edge that is level shuts out the whole row, or none of it.
    vec3 crossings = -most.xyz / mix(step.xyz, vec3(1e-30), equal(step.xyz, vec3(0.0)));
    vec3 starts = mix(crossings, vec3(0.0), lessThan(step.xyz, vec3(0.0)));
    vec3 ends = mix(vec3(PATCH_COLUMNS), crossings, lessThan(step.xyz, vec3(0.0)));
    float end =
        min(min(ends.x, ends.y), min(ends.z, float(min(last.x - first.x, PATCH_COLUMNS - 1))));
    float column = ceil(max(max(starts.x, starts.y), max(starts.z, 0.0)));
    // The queue holds the patches of every band, and each face lies in one.
    listed = listed && shape.pixels.y >= part.band_top && shape.pixels.y < part.band_bottom;
    for (; listed && first.y <= last.y && column <= end; ++column) {
        ivec2 block = first + ivec2(column, 0);
        float nearest = min(most.w + column * step.w, shape.nearest);
        if (trees.occlusion == 0u || uintBitsToFloat(work[pyramid_word(block, 0)]) <= nearest) {
            blocks[atomicAdd(block_count, 1u)] = uvec2(face, block.x | block.y << 16);
        }
    }
}

// A block's pixels are numbered down each column, as they lie in memory.
ivec2 block_pixel(uvec2 block, uint number)
{
    return ivec2(block.y & 0xffffu, block.y >> 16) * BLOCK_SIDE +
           ivec2(number / BLOCK_SIDE, number % BLOCK_SIDE);
}

void list_pixels(uint place)
{
    uvec2 block = blocks[place];
    face_shape shape = stored_shape(block.x);
    uint first = gl_LocalInvocationIndex % BLOCK_THREADS;
    uint won[BLOCK_PIXELS / BLOCK_THREADS];
    uint count = 0u;
    for (uint turn = 0u; turn < won.length(); ++turn) {
        won[turn] = samples_won(shape, block_pixel(block, first + turn * BLOCK_THREADS));
        count += min(won[turn], 1u);
    }
    uint next = count > 0u ? atomicAdd(pixel_count, count) : 0u;
    for (uint turn = 0u; turn < won.length(); ++turn) {
        if (won[turn] != 0u) {
            won_pixels[next++ % ROUND_PIXELS] =
                place << 8 | (first + turn * BLOCK_THREADS) << 4 | won[turn];
        }
    }
}

void draw_blocks(uint count)
{
    uint painted = 0u;
    for (uint first = 0u; first < count; first += ROUND_BLOCKS) {
        uint place = first + gl_LocalInvocationIndex / BLOCK_THREADS;
        if (place < count) {
            list_pixels(place);
        }
        barrier();
        uint end = pixel_count;
        for (uint i = painted + gl_LocalInvocationIndex; i < end; i += SWARD_TREE_GROUP) {
            uint pixel = won_pixels[i % ROUND_PIXELS];
            uvec2 block = blocks[pixel >> 8];
            paint_pixel(stored_shape(block.x), stored_paint(block.x),
                        block_pixel(block, pixel >> 4 & 0xfu), pixel);
        }
        painted = end;
        barrier();
    }
}

void main()
{
    // Neighbours in the queue are often all full or all hidden, so each group takes from all over
    // it.
    uint group = gl_WorkGroupID.x * SWARD_QUEUE_ROWS + gl_WorkGroupID.y;
    uint entry =
        group + gl_LocalInvocationIndex / PATCH_ROWS * gl_NumWorkGroups.x * SWARD_QUEUE_ROWS;
    bool listed = entry < queue_length(SWARD_PATCH_QUEUE);
    uint face = work[trees.patches + (listed ? 2u * entry : 0u)];
    uint corner = work[trees.patches + (listed ? 2u * entry : 0u) + 1u];
    ivec2 first = ivec2(corner & 0xffffu, (corner >> 16) + gl_LocalInvocationIndex % PATCH_ROWS);

    uint rounds = 1u << patch_growth(FACE_COUNT(SWARD_PATCH_DEMAND));
    for (uint round = 0u; round < rounds; ++round, first.y += PATCH_ROWS) {
        if (gl_LocalInvocationIndex == 0u) {
            block_count = pixel_count = 0u;
        }
        barrier();
        list_row(listed && round < 1u << (face >> FACE_BITS), face & ((1u << FACE_BITS) - 1u),
                 first);
        barrier();
        draw_blocks(block_count);
        if (rounds > 1u) {
            barrier();
        }
    }
}
