#include "plants/trees/built_in.h"

#include "base/memory.h"

#include <cglm/cglm.h>
#include <sward/shader/hash.h>

static const float golden_angle = 2.39996f; // rad
static const float root_depth = 0.8f;       // m, so that a trunk on a slope still meets the ground

float sward_random_in(sward_built_in_tree *tree, float low, float high)
{
    return glm_lerp(low, high, sward_hash_share(sward_hash(++tree->random)));
}

static void aim(float turn, float rise, vec3 direction)
{
    float out = sqrtf(1.0f - rise * rise);
    glm_vec3_copy((vec3){out * cosf(turn), rise, out * sinf(turn)}, direction);
}

static void aim_at_random(sward_built_in_tree *tree, vec3 direction)
{
    float turn = sward_random_in(tree, 0.0f, SWARD_TAU);
    aim(turn, sward_random_in(tree, -1.0f, 1.0f), direction);
}

// Returns its first vertex, of (columns + 1) * (rows + 1) to fill row by row.
static sward_vertex *add_sheet(sward_built_in_tree *tree, int part, uint32_t columns, uint32_t rows)
{
    sward_mesh *mesh = &tree->meshes[part];
    const uint32_t corners[] = {0, 1, columns + 1, columns + 1, 1, columns + 2};
    for (uint32_t i = 0; i < 6 * columns * rows; ++i) {
        tree->indices[part][mesh->index_count++] =
            mesh->vertex_count + i / 6 + i / 6 / columns + corners[i % 6];
    }
    sward_vertex *first = &tree->vertices[part][mesh->vertex_count];
    mesh->vertex_count += (columns + 1) * (rows + 1);
    return first;
}

// A quadratic curve.
typedef struct limb {
    vec3 start, pull, end;
    float radius, tip_radius; // m
    float flare;              // How much wider its foot is.
} limb;

static void along_limb(limb *branch, float share, vec3 point, vec3 way)
{
    vec3 near;
    vec3 far;
    glm_vec3_lerp(branch->start, branch->pull, share, near);
    glm_vec3_lerp(branch->pull, branch->end, share, far);
    glm_vec3_lerp(near, far, share, point);
    glm_vec3_sub(far, near, way);
    glm_vec3_normalize(way);
}

static void add_limb(sward_built_in_tree *tree, limb branch, uint32_t sides, uint32_t segments)
{
    sward_vertex *vertex = add_sheet(tree, SWARD_WOOD, sides, segments);
    float repeats = glm_vec3_distance(branch.start, branch.end) / (SWARD_TAU * branch.radius);
    vec3 side = {0.8f, 0.01f, 0.6f};
    for (uint32_t ring = 0; ring <= segments; ++ring) {
        float share = powf((float)ring / (float)segments, branch.flare > 0.0f ? 1.6f : 1.0f);
        float radius = glm_lerp(branch.radius, branch.tip_radius, share) *
                       (1.0f + branch.flare * expf(-12.0f * share));
        vec3 centre;
        vec3 way;
        along_limb(&branch, share, centre, way);
        glm_vec3_muladds(way, -glm_vec3_dot(side, way), side);
        glm_vec3_normalize(side);
        for (uint32_t i = 0; i <= sides; ++i, ++vertex) {
            *vertex = (sward_vertex){.uv = {(float)i / (float)sides, share * repeats},
                                     .color = {1, 1, 1}};
            glm_vec3_copy(side, vertex->normal);
            glm_vec3_rotate(vertex->normal, SWARD_TAU * (float)(i % sides) / (float)sides, way);
            glm_vec3_copy(centre, vertex->position);
            glm_vec3_muladds(vertex->normal, radius, vertex->position);
        }
    }
}

typedef struct sprig {
    vec3 stem;
    vec3 way;    // To its tip.
    vec3 facing; // Roughly.
    vec3 heart;  // Its normals point away from this, so that a clump is lit as one.
    float length, width;
} sprig;

static void add_sprig(sward_built_in_tree *tree, sprig card)
{
    vec3 side;
    glm_vec3_normalize(card.way);
    glm_vec3_crossn(card.way, card.facing, side);
    float shade = sward_random_in(tree, 0.7f, 1.0f);
    float warmth = sward_random_in(tree, 0.75f, 1.0f);
    sward_vertex *vertex = add_sheet(tree, SWARD_FOLIAGE, 1, 1);
    for (int i = 0; i < 4; ++i, ++vertex) {
        *vertex = (sward_vertex){.uv = {i & 1 ? 0.99f : 0.01f, i & 2 ? 0.01f : 0.99f},
                                 .color = {shade * warmth, shade, shade}};
        glm_vec3_copy(card.stem, vertex->position);
        glm_vec3_muladds(side, (i & 1 ? 0.5f : -0.5f) * card.width, vertex->position);
        glm_vec3_muladds(card.way, i & 2 ? card.length : 0.0f, vertex->position);
        glm_vec3_sub(vertex->position, card.heart, vertex->normal);
    }
}

// Sprigs lie mostly along the surface of a flattened ball, where they hide most for their area.
static void add_clump(sward_built_in_tree *tree, vec3 heart, float radius, uint32_t sprigs,
                      float size)
{
    for (uint32_t i = 0; i < sprigs; ++i) {
        sprig card = {.length = size * sward_random_in(tree, 0.8f, 1.2f)};
        vec3 outward;
        card.width = card.length;
        aim(golden_angle * (float)i, 1.0f - 1.7f * ((float)i + 0.5f) / (float)sprigs, outward);
        aim_at_random(tree, card.way);
        glm_vec3_muladds(outward, 0.5f - glm_vec3_dot(card.way, outward), card.way);
        glm_vec3_normalize(card.way);
        aim_at_random(tree, card.facing);
        glm_vec3_muladds(outward, 1.2f, card.facing);

        outward[1] *= 0.7f;
        glm_vec3_copy(heart, card.heart);
        glm_vec3_copy(heart, card.stem);
        glm_vec3_muladds(outward, radius * sward_random_in(tree, 0.55f, 1.0f), card.stem);
        glm_vec3_muladds(card.way, -0.5f * card.length, card.stem);
        add_sprig(tree, card);
    }
}

// Lengths are metres.
typedef struct habit {
    limb trunk;
    float first_fork, last_fork; // Shares of the trunk.
    float crown_height;          // Of its middle.
    float crown_width, crown_rise;
    float lowest_rise; // The sine of the angle to the lowest clump.
    float limb_radius;
    uint32_t clumps, sprigs;
    float clump_radius, sprig_size;
} habit;

static void grow_round_crown(sward_built_in_tree *tree, habit form)
{
    add_limb(tree, form.trunk, 9, 9);
    for (uint32_t i = 0; i < form.clumps; ++i) {
        float up = ((float)i + 0.5f) / (float)form.clumps;
        float reach = sward_random_in(tree, 0.72f, 1.08f);
        limb branch = {.radius = form.limb_radius * (1.0f - 0.55f * up),
                       .tip_radius = 0.15f * form.limb_radius};
        aim(golden_angle * (float)i + sward_random_in(tree, -0.3f, 0.3f),
            glm_lerp(form.lowest_rise, 1.0f, up), branch.end);
        glm_vec3_mul(
            branch.end,
            (vec3){reach * form.crown_width, reach * form.crown_rise, reach * form.crown_width},
            branch.end);
        branch.end[1] += form.crown_height;

        vec3 way;
        along_limb(&form.trunk, glm_lerp(form.first_fork, form.last_fork, up), branch.start, way);
        glm_vec3_lerp(branch.start, branch.end, 0.35f, branch.pull);
        branch.pull[1] += sward_random_in(tree, 0.05f, 0.25f) * form.crown_rise;
        add_limb(tree, branch, 4, 4);
        add_clump(tree, branch.end, form.clump_radius * sward_random_in(tree, 0.8f, 1.2f),
                  form.sprigs, form.sprig_size);
    }
}

static void add_bough(sward_built_in_tree *tree, limb bough, float length)
{
    uint32_t sprigs = 2 + (uint32_t)(3.0f * length);
    for (uint32_t i = 0; i < sprigs; ++i) {
        float share = 0.85f - 0.65f * (float)i / (float)sprigs;
        sprig card = {.length = sward_random_in(tree, 0.85f, 1.15f) * (0.6f + 0.22f * length)};
        card.width = 0.8f * card.length;
        along_limb(&bough, share, card.stem, card.way);
        glm_vec3_rotate(card.way,
                        i ? (i % 2 ? 1.0f : -1.0f) * sward_random_in(tree, 0.45f, 1.0f) : 0.0f,
                        GLM_YUP);
        card.way[1] -= i ? sward_random_in(tree, 0.2f, 0.8f) : 0.1f;
        aim_at_random(tree, card.facing);
        card.facing[1] += 1.0f;
        glm_vec3_copy((vec3){0.0f, card.stem[1] - 0.6f * length - 0.4f, 0.0f}, card.heart);
        add_sprig(tree, card);
    }
}

static void grow_conifer(sward_built_in_tree *tree)
{
    enum {
        BOUGHS = 170
    };
    const float height = 17.0f;
    const float lowest = 3.2f;
    add_limb(tree,
             (limb){{0, -root_depth, 0}, {0.08f, 8, 0}, {0, height - 0.4f, 0}, 0.24f, 0.02f, 0.9f},
             9, 9);
    for (uint32_t i = 0; i < BOUGHS; ++i) {
        float up = powf((float)i / BOUGHS, 0.9f);
        float length = (0.15f + 2.9f * powf(1.0f - up, 0.9f)) * sward_random_in(tree, 0.7f, 1.1f);
        limb bough = {{0, glm_lerp(lowest, height - 0.6f, up), 0},
                      .radius = 0.015f * length,
                      .tip_radius = 0.006f};
        vec3 way;
        aim(golden_angle * (float)i,
            glm_lerp(-0.3f, 0.2f, up * up) + sward_random_in(tree, -0.1f, 0.1f), way);
        glm_vec3_copy(bough.start, bough.end);
        glm_vec3_muladds(way, length, bough.end);
        glm_vec3_center(bough.start, bough.end, bough.pull);
        bough.pull[1] -= 0.14f * length;
        if (length > 1.3f) {
            add_limb(tree, bough, 3, 2);
        }
        add_bough(tree, bough, length);
    }
    for (int i = 0; i < 3; ++i) {
        sprig leader = {
            {0, height - 1.1f, 0}, {0, 1, 0}, .heart = {0, height - 2.0f, 0}, 1.1f, 0.5f};
        aim((float)i, 0.0f, leader.facing);
        add_sprig(tree, leader);
    }
}

sward_built_in_tree *sward_grow_built_in_tree(const sward_allocator *allocator,
                                              sward_tree_shape shape, sward_error *error)
{
    static const habit broadleaf = {
        .trunk = {{0, -0.8f, 0}, {-0.3f, 5, 0.2f}, {0.3f, 10.5f, -0.1f}, 0.28f, 0.05f, 1.1f},
        .first_fork = 0.34f,
        .last_fork = 0.95f,
        .crown_height = 7.6f,
        .crown_width = 3.3f,
        .crown_rise = 4.3f,
        .lowest_rise = -0.65f,
        .limb_radius = 0.11f,
        .clumps = 30,
        .sprigs = 48,
        .clump_radius = 1.3f,
        .sprig_size = 0.85f,
    };
    static const habit bush = {
        .trunk = {{0, -0.3f, 0}, {0.02f, 0.3f, 0}, {0, 0.9f, 0.03f}, 0.035f, 0.01f, 0.5f},
        .first_fork = 0.2f,
        .last_fork = 0.6f,
        .crown_height = 0.5f,
        .crown_width = 0.75f,
        .crown_rise = 0.85f,
        .lowest_rise = -0.1f,
        .limb_radius = 0.02f,
        .clumps = 11,
        .sprigs = 34,
        .clump_radius = 0.45f,
        .sprig_size = 0.42f,
    };
    static const habit oak = {
        .trunk = {{0, -0.8f, 0}, {0.6f, 4, -0.4f}, {-0.6f, 9.5f, 0.5f}, 0.52f, 0.1f, 0.9f},
        .first_fork = 0.36f,
        .last_fork = 0.95f,
        .crown_height = 7.0f,
        .crown_width = 6.8f,
        .crown_rise = 6.2f,
        .lowest_rise = -0.4f,
        .limb_radius = 0.2f,
        .clumps = 42,
        .sprigs = 46,
        .clump_radius = 1.75f,
        .sprig_size = 1.05f,
    };
    static const habit birch = {
        .trunk = {{0, -0.8f, 0}, {0.6f, 6, 0.2f}, {0.1f, 13.5f, -0.3f}, 0.17f, 0.025f, 0.6f},
        .first_fork = 0.3f,
        .last_fork = 0.95f,
        .crown_height = 9.4f,
        .crown_width = 2.2f,
        .crown_rise = 5.0f,
        .lowest_rise = -0.85f,
        .limb_radius = 0.05f,
        .clumps = 34,
        .sprigs = 26,
        .clump_radius = 0.95f,
        .sprig_size = 0.75f,
    };
    static const habit *const habits[] = {[SWARD_TREE_BROADLEAF] = &broadleaf,
                                          [SWARD_TREE_BUSH] = &bush,
                                          [SWARD_TREE_OAK] = &oak,
                                          [SWARD_TREE_BIRCH] = &birch};
    sward_built_in_tree *tree = sward_allocate(allocator, sizeof *tree, error);
    if (!tree) {
        return NULL;
    }
    for (int part = SWARD_WOOD; part <= SWARD_FOLIAGE; ++part) {
        tree->meshes[part] = (sward_mesh){
            .vertices = tree->vertices[part],
            .indices = tree->indices[part],
            .texture = {(uint8_t *)tree->textures[part], SWARD_BUILT_IN_TEXTURE_SIDE,
                        SWARD_BUILT_IN_TEXTURE_SIDE},
            .alpha_cutoff = 0.5f,
        };
    }
    if (shape == SWARD_TREE_CONIFER) {
        grow_conifer(tree);
    } else {
        grow_round_crown(tree, *habits[shape]);
    }
    sward_paint_built_in_tree(tree, shape);
    return tree;
}
