// SWARD_TEXTURE_PLANTS: a list of records of four words, in rows of 2^SWARD_PACKED_ROW_SHIFT.
//
// A blade species has two records for each group of roots, and then the roots:
//   group  cell X, cell Z, first root's record, number of roots
//          least and greatest height in steps, the rank limit that its density would have, hash
//   root   X and Z steps in the halves, height in steps, normal as three 10-bit parts, hash
//
// A modelled species has two records for each slot, then its vertices, and then its faces:
//   slot    a sward_slot
//           for each LOD, its first face's record and, above SWARD_FACE_SHIFT, its number of faces
//   vertex  X and Y, Z and normal, U and V, each in a half; the roots of R, G and B, and the layer
//   face    the numbers of a flat convex quad's vertices, in order; a triangle's last is its first
#ifndef SWARD_SHADER_PACKED_H
#define SWARD_SHADER_PACKED_H

#define SWARD_PACKED_ROW_SHIFT 10
#define SWARD_GROUP_ROOTS 4096 // At most.
#define SWARD_MAX_ROOT_GROUPS 500000
#define SWARD_FACE_SHIFT 19
#define SWARD_FIRST_VERTEX 512u // The record after the last slot's.

#endif
