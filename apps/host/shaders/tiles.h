// How compute shares out a target's pixels. Compiles as both C and GLSL.
#ifndef HOST_TILES_H
#define HOST_TILES_H

#define HOST_TILE_THREADS 8 // Along a workgroup's side.
#define HOST_TILE_TURNS 4   // Pixels that each takes along a side.
#define HOST_TILE_SIDE (HOST_TILE_THREADS * HOST_TILE_TURNS)

#endif
