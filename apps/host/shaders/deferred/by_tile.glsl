// Runs `shade` and `store` for each pixel that `is_wanted`, in compute. A thread lists its pixels
// first and then loops over those alone, since on a CPU an `if` skips no work.
#include "../tiles.h"

layout(local_size_x = HOST_TILE_THREADS, local_size_y = HOST_TILE_THREADS) in;

ivec2 pixel_in(int turn)
{
    return ivec2(gl_WorkGroupID.xy * HOST_TILE_SIDE + gl_LocalInvocationID.xy) +
           HOST_TILE_THREADS * ivec2(uint(turn) % HOST_TILE_TURNS, uint(turn) / HOST_TILE_TURNS);
}

void main()
{
    ivec2 size = ivec2(scene.view.width, scene.view.height);
    uint turns = 0u;
    for (int turn = 0; turn < HOST_TILE_TURNS * HOST_TILE_TURNS; ++turn) {
        ivec2 pixel = pixel_in(turn);
        turns |= uint(all(lessThan(pixel, size)) && is_wanted(pixel)) << turn;
    }
    for (; turns != 0u; turns &= turns - 1u) {
        ivec2 pixel = pixel_in(findLSB(turns));
        store(pixel, shade(pixel));
    }
}
