// A tree's record, its box and its LOD.
//
// A model's packed texture (see packed.h) holds, in this order:
//   frames     for each direction, its quad's top left corner, its width and its height, as floats
//   vertices   of the first LOD, each a sward_tree_vertex
//   triangles  of that LOD: the records of their three vertices
//   clusters   of those triangles, in turn: the centre of their box, and its half size
// and then the same three for each other LOD.
#ifndef SWARD_SHADER_TREE_H
#define SWARD_SHADER_TREE_H

#include "bounds.h"

#define SWARD_LEAF_TREES 16u // In a leaf of a stand's cluster tree.
#define SWARD_PAGE_LEAVES 8u
#define SWARD_PAGE_TREES 128u // In that many leaves.

// A page's leaves side by side: their centres' X, Y and Z, their half sizes, and two rows more.
#define SWARD_PAGE_LEAF_FLOATS 64u

#define SWARD_CLUSTER_FACES 64u   // Neighbouring triangles that are culled as one.
#define SWARD_TREE_STEPS 1024.0f  // Root positions along a metre.
#define SWARD_IMPOSTOR_GRID 11    // Directions along each side of the half octahedron.
#define SWARD_IMPOSTOR_FRAMES 121 // Its square.
#define SWARD_IMPOSTOR_SIDE 64    // texels
#define SWARD_TREE_FADE 0.1f      // A LOD gives way to the next over this share of its distance.
#define SWARD_TREE_FLUTTER 0.1f // How far a leaf can move by itself, as a share of the top's sway.

// In a planted tree's number, which is otherwise its count among its species' planted trees. A
// scattered tree's is its point in the pattern.
#define SWARD_RECORD_ON_GROUND 0x80000000u

// In an id: the bit of a planted tree, and where the record's number starts.
#define SWARD_PLANTED_ID 0x100u
#define SWARD_ID_NUMBER_SHIFT 9u

SWARD_STRUCT(sward_tree_record)
{
    uint32_t x;      // 24 bits of steps, which wrap round every 16 km, under the tint's low byte
    uint32_t z;      // The same, under its high byte. The tint has 5, 6 and 5 bits.
    float y;         // m, or SWARD_HOLE while it has no ground
    uint32_t turn;   // 12 bits of yaw, then up as 10 and 10 on an octahedron
    uint32_t scale;  // Small floats: Y in 15 bits, X and Z over Y in 8 each, and a bit to mirror.
    uint32_t number; // Its part of the tree's id.
};

SWARD_STRUCT(sward_tree_params)
{
    sward_vec4 lod_ends;        // px along a tree's box below which each mesh gives way
    sward_vec4 first_triangles; // Each mesh's record in the packed texture,
    sward_vec4 triangle_counts; // and their number.
    float spread;               // m from the model's axis that no vertex passes
    float bottom;               // m
    float top;                  // m
    float sway;                 // The most that the top moves, as a share of its height.
    float radius;               // m along the ground from the LOD eye
    uint32_t mesh_lods;         // The impostor is the LOD with this number.

    // For a renderer that keeps many models in one texture: where this one's records and its
    // materials' layers start. The world gives 0.
    uint32_t first_record;
    uint32_t first_layer;
};

SWARD_STRUCT(sward_triple)
{
    float x;
    float y;
    float z;
};

// A felled tree's record has no scale.
SWARD_FUNCTION bool sward_tree_is_standing(sward_tree_record record)
{
    return record.scale != 0u && record.y != SWARD_HOLE;
}

// m from the corner of a cell that is within 8 km.
SWARD_FUNCTION float sward_tree_offset(uint32_t word, int32_t cell)
{
    return SWARD_FLOAT(SWARD_INT((word - (SWARD_UINT(cell) << 12)) << 8) >> 8) *
           (1.0f / SWARD_TREE_STEPS);
}

// The bits above the fraction are its exponent.
SWARD_FUNCTION float sward_small_float(uint32_t bits, uint32_t fraction_bits)
{
    uint32_t one = 1u << fraction_bits;
    return SWARD_FLOAT(SWARD_INT((one + (bits & (one - 1u))) << (bits >> fraction_bits))) /
           SWARD_FLOAT(one);
}

SWARD_FUNCTION sward_triple sward_tree_scale(sward_tree_record record)
{
    sward_triple scale;
    scale.y = sward_small_float(record.scale & 0x7fffu, 11u) * (1.0f / 256.0f);
    scale.x = sward_small_float((record.scale >> 15) & 0xffu, 5u) * scale.y *
              ((record.scale >> 31) != 0u ? -1.0f / 16.0f : 1.0f / 16.0f);
    scale.z = sward_small_float((record.scale >> 23) & 0xffu, 5u) * scale.y * (1.0f / 16.0f);
    return scale;
}

SWARD_FUNCTION float sward_tree_yaw(sward_tree_record record)
{
    return SWARD_FLOAT(SWARD_INT(record.turn & 0xfffu)) * (SWARD_TAU / 4096.0f);
}

SWARD_FUNCTION sward_triple sward_tree_up(sward_tree_record record)
{
    sward_triple up;
    up.x = SWARD_FLOAT(SWARD_INT(record.turn << 10) >> 22) * (1.0f / 511.0f);
    up.z = SWARD_FLOAT(SWARD_INT(record.turn) >> 22) * (1.0f / 511.0f);
    up.y = 1.0f - SWARD_ABS(up.x) - SWARD_ABS(up.z);
    float fold = up.y < 0.0f ? up.y : 0.0f;
    up.x += up.x < 0.0f ? -fold : fold;
    up.z += up.z < 0.0f ? -fold : fold;
    float to_unit = 1.0f / SWARD_SQRT(up.x * up.x + up.y * up.y + up.z * up.z);
    up.x *= to_unit;
    up.y *= to_unit;
    up.z *= to_unit;
    return up;
}

SWARD_FUNCTION sward_triple sward_tree_tint(sward_tree_record record)
{
    uint32_t bits = (record.x >> 24) | ((record.z >> 24) << 8);
    sward_triple tint;
    tint.x = SWARD_FLOAT(SWARD_INT(bits & 31u)) * (1.0f / 16.0f);
    tint.y = SWARD_FLOAT(SWARD_INT((bits >> 5) & 63u)) * (1.0f / 32.0f);
    tint.z = SWARD_FLOAT(SWARD_INT(bits >> 11)) * (1.0f / 16.0f);
    return tint;
}

// Holds the tree at any yaw and in any wind. It is measured from a cell's corner and a height.
SWARD_FUNCTION sward_box sward_tree_box(sward_tree_params model, sward_tree_record record,
                                        int32_t cell_x, int32_t cell_z, float height)
{
    sward_triple scale = sward_tree_scale(record);
    sward_triple up = sward_tree_up(record);
    float middle = 0.5f * (model.top + model.bottom) * scale.y;
    float along = 0.5f * (model.top - model.bottom) * scale.y;
    float across = model.spread * (SWARD_ABS(scale.x) > scale.z ? SWARD_ABS(scale.x) : scale.z);
    float swing = model.sway * SWARD_ABS(model.top) * scale.y;

    float x = sward_tree_offset(record.x, cell_x) + up.x * middle;
    float y = record.y - height + up.y * middle;
    float z = sward_tree_offset(record.z, cell_z) + up.z * middle;
    float wide = across + (1.0f + SWARD_TREE_FLUTTER) * swing;
    float half_x = SWARD_ABS(up.x) * along + wide;
    float half_y = SWARD_ABS(up.y) * along + (SWARD_ABS(up.x) + SWARD_ABS(up.z)) * across +
                   SWARD_TREE_FLUTTER * swing;
    float half_z = SWARD_ABS(up.z) * along + wide;

    sward_box box;
    box.low_x = x - half_x;
    box.low_y = y - half_y;
    box.low_z = z - half_z;
    box.high_x = x + half_x;
    box.high_y = y + half_y;
    box.high_z = z + half_z;
    return box;
}

SWARD_FUNCTION float sward_longest_side(sward_box box)
{
    return sward_max(sward_max(box.high_x - box.low_x, box.high_y - box.low_y),
                     box.high_z - box.low_z);
}

// px along the box's longest side, to the LOD eye.
SWARD_FUNCTION float sward_box_pixels(sward_view_params view, sward_box box)
{
    return sward_longest_side(box) / sward_pixel_at(view, sward_box_distance(box, view.lod_eye));
}

SWARD_FUNCTION float sward_share_past(float end, float pixels)
{
    float share = (end / pixels - 1.0f) * (1.0f / SWARD_TREE_FADE);
    return share < 0.0f ? 0.0f : (share > 1.0f ? 1.0f : share);
}

// A tree's LOD, and as the fraction, how much of it has given way to the next. Shadows take the
// LOD after the nearest, whole.
SWARD_FUNCTION float sward_tree_lod(sward_tree_params model, float pixels, bool for_shadows)
{
    float level =
        sward_share_past(model.lod_ends.x, pixels) + sward_share_past(model.lod_ends.y, pixels) +
        sward_share_past(model.lod_ends.z, pixels) + sward_share_past(model.lod_ends.w, pixels);
    int32_t cheaper = sward_clamp_int(SWARD_INT(level + 1.5f), 0, SWARD_INT(model.mesh_lods));
    return for_shadows ? SWARD_FLOAT(cheaper) : level;
}

#endif
