// How a workgroup draws stored faces, which the includer gives as STORED_FOUR(number, four). Each
// step shares out a list of what the last left, so that few threads are idle however thin or hidden
// the faces are:
//   a row of blocks     lists those that the face touches and the pyramid does not hide
//   a share of a block  lists the pixels in which the face is the nearest
//   a pixel             is textured, lit and written

const uint BLOCK_PIXELS = BLOCK_SIDE * BLOCK_SIDE;
const uint BLOCK_THREADS = 4u;
const uint ROUND_BLOCKS = SWARD_TREE_GROUP / BLOCK_THREADS;
const uint ROUND_PIXELS = ROUND_BLOCKS * BLOCK_PIXELS;

shared uint block_count;
shared uvec2 listed_blocks[SWARD_TREE_GROUP * PATCH_COLUMNS]; // Its face; its column and row.

// A ring. Each has its block's place in that list, its own in the block, and the samples it won.
shared uint pixel_count;
shared uint won_pixels[ROUND_PIXELS];

face_shape stored_shape(uint number)
{
    uvec3 bounds = STORED_FOUR(number, 3u).xyz;
    return face_shape(
        mat3x4(uintBitsToFloat(STORED_FOUR(number, 0u)), uintBitsToFloat(STORED_FOUR(number, 1u)),
               uintBitsToFloat(STORED_FOUR(number, 2u))),
        ivec4(bounds.xxyy >> uvec4(0u, 16u, 0u, 16u) & 0xffffu), uintBitsToFloat(bounds.z));
}

face_paint stored_paint(uint number)
{
    uvec4 middle = STORED_FOUR(number, 5u);
    return face_paint(STORED_FOUR(number, 3u).w, uintBitsToFloat(middle.xy),
                      mat2(uintBitsToFloat(STORED_FOUR(number, 4u))), middle.z, middle.w,
                      STORED_FOUR(number, 6u));
}

// `offset` is in pixels from its first.
vec4 planes_at(face_shape shape, vec2 offset)
{
    return shape.planes[0] + offset.y * shape.planes[2] + offset.x * shape.planes[1];
}

// One of the planes' values, at each of a pixel's samples.
vec4 at_samples(face_shape shape, vec4 here, int plane)
{
    return here[plane] + (SAMPLE_XS * shape.planes[1][plane] + SAMPLE_YS * shape.planes[2][plane]);
}

// A bit for each of the pixel's samples that the face covers, and is the nearest in so far.
uint samples_won(face_shape shape, ivec2 pixel)
{
    vec4 here = planes_at(shape, vec2(pixel - shape.pixels.xy));
    ivec2 within = min(pixel, shape.pixels.zw);
    vec4 inside = min(min(at_samples(shape, here, 0), at_samples(shape, here, 1)),
                      min(at_samples(shape, here, 2), lead_at(within, at_samples(shape, here, 3))));
    return within == pixel ? bits_of(inside) : 0u;
}

void paint_pixel(face_shape shape, face_paint paint, ivec2 pixel, uint won)
{
    vec4 here = planes_at(shape, vec2(pixel - shape.pixels.xy));
    vec3 shares = max(here.xyz, 0.0);
    shares /= shares.x + shares.y + shares.z + 1e-30;

    vec4 bytes = unpackUnorm4x8(paint.bytes);
    vec2 layer_and_softness = unpackHalf2x16(paint.layer_and_softness);
    vec4 texel = textureLod(model_texture,
                            vec3(paint.first_uv + paint.uv_steps * shares.yz, layer_and_softness.x),
                            float(paint.bytes >> 24));
    vec2 haze_and_blue = unpackHalf2x16(paint.haze_and_blue);
    vec3 light = vec3(mat3x2(unpackHalf2x16(paint.lights.x), unpackHalf2x16(paint.lights.y),
                             unpackHalf2x16(paint.lights.z)) *
                          shares,
                      dot(vec3(haze_and_blue.y, unpackHalf2x16(paint.lights.w)), shares));
    put_pixel(
        pixel, won, texel.a - cuts_for(bytes.z, layer_and_softness.y), at_samples(shape, here, 3),
        bytes.xy,
        sward_add_haze(frame.scene.light, texel.rgb * light * frame.peak_color, haze_and_blue.x));
}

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

    listed =
        listed && first.y * BLOCK_SIDE >= part.band_top && first.y * BLOCK_SIDE < part.band_bottom;
    for (; listed && first.y <= last.y && column <= end; ++column) {
        ivec2 block = first + ivec2(column, 0);
        float nearest = min(most.w + column * step.w, shape.nearest);
        if (trees.occlusion == 0u || uintBitsToFloat(work[pyramid_word(block, 0)]) <= nearest) {
            listed_blocks[atomicAdd(block_count, 1u)] = uvec2(face, block.x | block.y << 16);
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
    uvec2 block = listed_blocks[place];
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
            uvec2 block = listed_blocks[pixel >> 8];
            paint_pixel(stored_shape(block.x), stored_paint(block.x),
                        block_pixel(block, pixel >> 4 & 0xfu), pixel);
        }
        painted = end;
        barrier();
    }
}

// All of the workgroup call this together, each with a row of up to PATCH_COLUMNS blocks.
void draw_rows(bool listed, uint face, ivec2 first)
{
    if (gl_LocalInvocationIndex == 0u) {
        block_count = pixel_count = 0u;
    }
    barrier();
    list_row(listed, face, first);
    barrier();
    draw_blocks(block_count);
}
