// Pairs a shape's triangles into quads, which halves the rows that the rasteriser walks on a leaf.
#ifndef SWARD_PLANTS_FACES_H
#define SWARD_PLANTS_FACES_H

#include "base/texture.h"
#include "plants/draft.h"

// Writes the faces as shader/packed.h lays them out, and returns their number.
uint32_t sward_make_faces(const sward_draft *draft, sward_draft_shape shape,
                          sward_packed_record *faces);

#endif
