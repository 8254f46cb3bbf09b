// Reading what sward_chunk_encode wrote. docs/files.md gives the format.
#ifndef SWARD_GROUND_CHUNK_CODEC_H
#define SWARD_GROUND_CHUNK_CODEC_H

#include "ground/chunk.h"

// Gives a uniform chunk of the side and type that the bytes hold.
bool sward_decode_shape(const void *bytes, size_t size, const sward_allocator *allocator,
                        sward_chunk *shape, sward_error *error);

// `wide` and `scratch` each have room for the shape's samples.
bool sward_decode_samples(const void *bytes, size_t size, const sward_chunk *shape, uint32_t *wide,
                          uint32_t *scratch, sward_error *error);

#endif
