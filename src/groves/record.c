#include "groves/record.h"

#include "base/error.h"

#include <cglm/cglm.h>
#include <string.h>

#define MAX_YAW 1e6
#define MAX_TINT (31.0 / 16.0)

sward_tree sward_default_tree(void)
{
    return (sward_tree){.up = {0, 1, 0}, .scale = {1, 1, 1}, .tint = {1, 1, 1}, .on_ground = true};
}

// Large groups come through here, so the usual case takes no calls and no branches.
static bool is_plainly_sound(const sward_tree *tree)
{
    const float *scale = tree->scale;
    float up = fabsf(tree->up[0]) + fabsf(tree->up[1]) + fabsf(tree->up[2]);
    bool sound = (fabs(tree->position[0]) <= SWARD_MAX_COORDINATE) &
                 (fabs(tree->position[2]) <= SWARD_MAX_COORDINATE) &
                 (tree->on_ground | (fabs(tree->position[1]) <= SWARD_MAX_HEIGHT)) &
                 (fabsf(tree->yaw) <= MAX_YAW) & (up >= 1e-30f) & (up <= 1e30f) &
                 (scale[1] >= 0.01f) & (scale[1] <= 100.0f) & (tree->vary <= SWARD_VARY_ALL);
    for (size_t i = 0; i < 3; ++i) {
        sound &= (16.0f * fabsf(scale[i]) >= scale[1]) & (fabsf(scale[i]) <= 15.0f * scale[1]) &
                 (tree->tint[i] >= 0.0f) & (tree->tint[i] <= MAX_TINT);
    }
    return sound;
}

bool sward_check_tree(const sward_tree *tree, sward_error *error)
{
    if (is_plainly_sound(tree)) {
        return true;
    }
    const sward_range_check checks[] = {
        {"the tree's x", tree->position[0], -SWARD_MAX_COORDINATE, SWARD_MAX_COORDINATE},
        {"the tree's y", tree->on_ground ? 0 : tree->position[1], -SWARD_MAX_HEIGHT,
         SWARD_MAX_HEIGHT},
        {"the tree's z", tree->position[2], -SWARD_MAX_COORDINATE, SWARD_MAX_COORDINATE},
        {"the tree's yaw", tree->yaw, -MAX_YAW, MAX_YAW},
        {"the length of the tree's up",
         fabsf(tree->up[0]) + fabsf(tree->up[1]) + fabsf(tree->up[2]), 1e-30, 1e30},
        {"the tree's scale", tree->scale[1], 0.01, 100},
        {"the tree's scale in X over that in Y", fabsf(tree->scale[0]) / tree->scale[1], 1.0 / 16.0,
         15},
        {"the tree's scale in Z over that in Y", fabsf(tree->scale[2]) / tree->scale[1], 1.0 / 16.0,
         15},
        {"the tree's red tint", tree->tint[0], 0, 1.97},
        {"the tree's green tint", tree->tint[1], 0, 1.97},
        {"the tree's blue tint", tree->tint[2], 0, 1.97},
        {"the tree's vary", tree->vary, 0, SWARD_VARY_ALL},
    };
    return sward_check_ranges(checks, SWARD_COUNT_OF(checks), error);
}

void sward_vary_tree(const sward_species_desc *species, uint32_t hash, sward_tree *tree)
{
    if (tree->vary & SWARD_VARY_YAW) {
        tree->yaw = SWARD_TAU * sward_hash_share(sward_hash(hash + 1));
    }
    hash = sward_hash(hash);
    if (tree->vary & SWARD_VARY_SCALE) {
        float scale =
            sward_mix(species->tree.min_scale, species->tree.max_scale, sward_hash_byte(hash, 0));
        glm_vec3_scale(tree->scale,
                       glm_clamp(scale, 0.01f / tree->scale[1], 100.0f / tree->scale[1]),
                       tree->scale);
    }
    if (tree->vary & SWARD_VARY_TINT) {
        float lightness =
            1.0f + 0.8f * species->color_variation * (sward_hash_byte(hash, 1) - 0.5f);
        float warmth = 0.6f * species->color_variation * (sward_hash_byte(hash, 2) - 0.5f);
        glm_vec3_mul(
            tree->tint,
            (vec3){lightness * (1.0f + warmth), lightness, lightness * (1.0f - 0.6f * warmth)},
            tree->tint);
    }
}

// The other way from sward_small_float, for a value of at least 1.
static uint32_t to_small_float(float value, uint32_t fraction_bits)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint32_t dropped = FLT_MANT_DIG - 1 - fraction_bits;
    return (bits - 0x3f800000u + (1u << (dropped - 1))) >> dropped;
}

static uint32_t to_steps(float value, float steps, uint32_t mask)
{
    return (uint32_t)(int64_t)(value * steps + (value < 0.0f ? -0.5f : 0.5f)) & mask;
}

static uint32_t pack_up(const float up[3])
{
    float size = fabsf(up[0]) + fabsf(up[1]) + fabsf(up[2]);
    float x = up[1] < 0.0f ? copysignf(size - fabsf(up[2]), up[0]) : up[0];
    float z = up[1] < 0.0f ? copysignf(size - fabsf(up[0]), up[2]) : up[2];
    return to_steps(x, 511.0f / size, 0x3ffu) | to_steps(z, 511.0f / size, 0x3ffu) << 10;
}

sward_tree_record sward_pack_tree(const sward_tree *tree, uint32_t number)
{
    const float *scale = tree->scale;
    const float to_ratio = 16.0f / scale[1];
    uint32_t tint = to_steps(glm_min(tree->tint[0], MAX_TINT), 16.0f, 31) |
                    to_steps(glm_min(tree->tint[1], MAX_TINT), 32.0f, 63) << 5 |
                    to_steps(glm_min(tree->tint[2], MAX_TINT), 16.0f, 31) << 11;

    // Mirroring Z is mirroring X, and half a turn.
    uint32_t yaw =
        to_steps(tree->yaw, 4096.0f / SWARD_TAU, 0xfffu) ^ (scale[2] < 0.0f ? 0x800u : 0);
    return (sward_tree_record){
        .x = ((uint32_t)sward_steps_of(tree->position[0]) & 0xffffffu) | tint << 24,
        .z = ((uint32_t)sward_steps_of(tree->position[2]) & 0xffffffu) | tint >> 8 << 24,
        .y = tree->on_ground ? SWARD_HOLE : (float)tree->position[1],
        .turn = yaw | pack_up(tree->up) << 12,
        .scale = to_small_float(256.0f * scale[1], 11) |
                 to_small_float(fabsf(scale[0]) * to_ratio, 5) << 15 |
                 to_small_float(fabsf(scale[2]) * to_ratio, 5) << 23 |
                 (uint32_t)((scale[0] < 0.0f) != (scale[2] < 0.0f)) << 31,
        .number = number | (tree->on_ground ? SWARD_RECORD_ON_GROUND : 0),
    };
}

sward_root_steps sward_record_root(const sward_tree_record *record, const int32_t cell[2])
{
    const int64_t cell_steps = 1 << SWARD_CELL_STEP_SHIFT;
    return (sward_root_steps){
        {cell[0] * cell_steps + (int64_t)(sward_tree_offset(record->x, cell[0]) * SWARD_TREE_STEPS),
         cell[1] * cell_steps +
             (int64_t)(sward_tree_offset(record->z, cell[1]) * SWARD_TREE_STEPS)}};
}

sward_tree sward_unpack_tree(const sward_tree_record *record, const int32_t cell[2])
{
    sward_root_steps root = sward_record_root(record, cell);
    sward_triple up = sward_tree_up(*record);
    sward_triple scale = sward_tree_scale(*record);
    sward_triple tint = sward_tree_tint(*record);
    return (sward_tree){
        .position = {(double)root.along[0] / SWARD_TREE_STEPS, record->y,
                     (double)root.along[1] / SWARD_TREE_STEPS},
        .yaw = sward_tree_yaw(*record),
        .up = {up.x, up.y, up.z},
        .scale = {scale.x, scale.y, scale.z},
        .tint = {tint.x, tint.y, tint.z},
        .on_ground = record->number & SWARD_RECORD_ON_GROUND,
    };
}
