// The built-in modelled plants: a few arching stalks that fan out from one root.
#include "plants/draft.h"

#include "base/error.h"
#include "base/memory.h"

#include <cglm/cglm.h>

enum {
    LODS = 3,
    MOST_KINDS = 4, // Of plant in one herb.
    MOST_VERTICES = 128,
};

typedef struct herb_mesh {
    sward_mesh mesh;
    sward_vertex vertices[MOST_VERTICES];
    uint32_t indices[3 * MOST_VERTICES];
} herb_mesh;

typedef struct stalk {
    float bearing, twist; // rad, of its lean and of its flat
    float height, arch;   // m up and out
    float foot;           // m from the root
} stalk;

// A ribbon's width at a share of its stalk.
typedef struct knot {
    float along;
    float half_width; // m
    vec3 color;
} knot;

// Its height and arch lie between the two of each.
static stalk stalk_of(uint32_t number, float foot, const float heights[2], const float arches[2])
{
    const uint32_t luck = sward_hash(number + 11);
    const float bearing = 2.4f * (float)number;
    return (stalk){bearing, bearing + 1.2f * (sward_hash_byte(luck, 2) - 0.5f),
                   sward_mix(heights[0], heights[1], sward_hash_byte(luck, 0)),
                   sward_mix(arches[0], arches[1], sward_hash_byte(luck, 1)), foot};
}

static sward_vertex vertex_on(stalk stem, float along, float side, const vec3 color)
{
    const float out = stem.foot + stem.arch * along * (0.35f + 0.65f * along);
    return (sward_vertex){
        .position = {out * cosf(stem.bearing) - side * sinf(stem.twist),
                     stem.height * along * (1.15f - 0.15f * along),
                     out * sinf(stem.bearing) + side * cosf(stem.twist)},
        .normal = {-cosf(stem.twist), 2.0f * stem.arch * along / stem.height, -sinf(stem.twist)},
        .color = {color[0], color[1], color[2]},
    };
}

static void add_triangle(herb_mesh *herb, uint32_t first, uint32_t second, uint32_t third)
{
    herb->indices[herb->mesh.index_count++] = first;
    herb->indices[herb->mesh.index_count++] = second;
    herb->indices[herb->mesh.index_count++] = third;
}

static void add_ribbon(herb_mesh *herb, stalk stem, const knot *knots, size_t count)
{
    const uint32_t first = herb->mesh.vertex_count;
    for (const knot *at = knots; at < knots + count; ++at) {
        for (int side = -1; side <= (at->half_width > 0.0f ? 1 : -1); side += 2) {
            const uint32_t last = herb->mesh.vertex_count++;
            herb->vertices[last] =
                vertex_on(stem, at->along, (float)side * at->half_width, at->color);
            if (last >= first + 2) {
                add_triangle(herb, last - 2, last - 1, last);
            }
        }
    }
}

// Its colour goes from the first at the ground to the second at `top` metres.
static void add_leaf(herb_mesh *herb, stalk stem, uint32_t segments, float half_width,
                     const vec3 colors[2], float top)
{
    // Fewer segments cut area off the taper; a wider root puts it back.
    const float regained = 1.0f / (1.0f - 0.25f / (float)(segments * segments));
    knot knots[5];
    for (uint32_t i = 0; i <= segments; ++i) {
        const float along = (float)i / (float)segments;
        knots[i] = (knot){.along = along, half_width * (regained * (1.0f - along * along))};
        for (size_t channel = 0; channel < 3; ++channel) {
            knots[i].color[channel] =
                sward_mix(colors[0][channel], colors[1][channel], along * stem.height / top);
        }
    }
    add_ribbon(herb, stem, knots, segments + 1);
}

// A stem that swells into an ear, or a bulrush's head, over its last `share`.
static void add_spike(herb_mesh *herb, stalk stem, uint32_t lod, knot shaft, knot head, float share)
{
    knot knots[] = {shaft, shaft, shaft, head, head, head};
    const float places[] = {0.0f, 0.5f, 1.0f - share, 1.0f - 0.8f * share, 1.0f - 0.25f * share,
                            1.0f};
    for (size_t i = 0; i < SWARD_COUNT_OF(knots); ++i) {
        knots[i].along = places[i];
    }
    glm_vec3_scale(knots[0].color, 0.55f, knots[0].color);
    glm_vec3_scale(knots[3].color, 0.7f, knots[3].color);
    knots[5].half_width = 0.0f;
    if (lod == 0) {
        add_ribbon(herb, stem, knots, 6);
    } else if (lod == 1) {
        add_ribbon(herb, stem, (knot[]){knots[0], knots[2], knots[3], knots[5]}, 4);
    } else {
        knots[4].half_width *= 0.7f;
        glm_vec3_lerp(shaft.color, head.color, 0.5f, knots[4].color);
        knots[0].half_width = 0.0f;
        add_ribbon(herb, stem, (knot[]){knots[0], knots[4]}, 2);
    }
}

static void grow_tuft(herb_mesh *herb, uint32_t kind, uint32_t lod)
{
    static const vec3 colors[] = {{0.045f, 0.1f, 0.012f}, {0.22f, 0.33f, 0.05f}};
    for (uint32_t i = 7 * kind; i < 7 * kind + 7; ++i) {
        add_leaf(herb, stalk_of(i, 0.025f, (float[]){0.32f, 0.55f}, (float[]){0.08f, 0.22f}),
                 4 >> lod, 0.009f, colors, 0.55f);
    }
}

static void grow_wheat(herb_mesh *herb, uint32_t kind, uint32_t lod)
{
    static const vec3 straw[] = {{0.25f, 0.175f, 0.05f}, {0.47f, 0.33f, 0.1f}};
    for (uint32_t i = 7 * kind; i < 7 * kind + 5; ++i) {
        add_spike(herb, stalk_of(i, 0.04f, (float[]){0.8f, 1.02f}, (float[]){0.04f, 0.17f}), lod,
                  (knot){.half_width = 0.003f, {0.45f, 0.315f, 0.095f}},
                  (knot){.half_width = 0.0095f, {0.54f, 0.375f, 0.115f}}, 0.13f);
    }
    for (uint32_t i = 7 * kind + 5; i < 7 * kind + 7; ++i) {
        add_leaf(herb, stalk_of(i, 0.03f, (float[]){0.55f, 0.8f}, (float[]){0.15f, 0.3f}), 3 - lod,
                 0.008f, straw, 0.8f);
    }
}

static void grow_reeds(herb_mesh *herb, uint32_t kind, uint32_t lod)
{
    static const vec3 colors[] = {{0.06f, 0.1f, 0.03f}, {0.2f, 0.27f, 0.08f}};
    for (uint32_t i = 7 * kind; i < 7 * kind + 6; ++i) {
        add_leaf(herb, stalk_of(i, 0.04f, (float[]){1.1f, 1.8f}, (float[]){0.1f, 0.45f}), 4 >> lod,
                 0.014f, colors, 1.8f);
    }
    if (kind == 0) {
        add_spike(herb, (stalk){.height = 1.95f, .arch = 0.1f}, lod,
                  (knot){.half_width = 0.005f, {0.17f, 0.2f, 0.06f}},
                  (knot){.half_width = 0.018f, {0.06f, 0.035f, 0.018f}}, 0.12f);
    }
}

typedef struct bloom {
    vec3 petals, heart;
    float radius, depth; // m
    uint32_t count;
    float breadth; // Of half a petal, as a share of the angle between two.
} bloom;

// The rim of a cup that nods outward, so that it shows from the side.
static uint32_t add_to_bloom(herb_mesh *herb, stalk stem, const bloom *flower, float turn,
                             float out, const vec3 color)
{
    sward_vertex *vertex = &herb->vertices[herb->mesh.vertex_count];
    const float radius = out * flower->radius;
    *vertex = vertex_on(stem, 1.0f, 0.0f, color);
    vertex->position[0] += radius * cosf(turn + stem.bearing);
    vertex->position[1] += out * flower->depth - 0.6f * radius * cosf(turn);
    vertex->position[2] += radius * sinf(turn + stem.bearing);
    return herb->mesh.vertex_count++;
}

// Near, each petal is a kite that takes its colour from the heart. Far, there are three triangles.
static void add_bloom(herb_mesh *herb, stalk stem, const bloom *flower, uint32_t lod)
{
    const uint32_t petals = lod ? 3 : flower->count;
    const float step = SWARD_TAU / (float)petals;
    const uint32_t heart =
        add_to_bloom(herb, stem, flower, 0.0f, 0.0f, lod ? flower->petals : flower->heart);
    for (uint32_t i = 0; i < petals; ++i) {
        const float turn = step * (float)i;
        const uint32_t tip = add_to_bloom(herb, stem, flower, turn, 1.1f, flower->petals);
        if (lod) {
            add_triangle(herb, heart, tip, heart + 1 + (i + 1) % petals);
            continue;
        }
        vec3 shaded;
        glm_vec3_scale((float *)flower->petals, 0.65f, shaded);
        add_triangle(
            herb, heart, tip,
            add_to_bloom(herb, stem, flower, turn - flower->breadth * step, 0.85f, shaded));
        add_triangle(
            herb, heart, tip,
            add_to_bloom(herb, stem, flower, turn + flower->breadth * step, 0.85f, flower->petals));
    }
}

// Daisies, buttercups, poppies and cornflowers.
static void grow_flowers(herb_mesh *herb, uint32_t kind, uint32_t lod)
{
    static const bloom blooms[MOST_KINDS] = {
        {{0.8f, 0.8f, 0.76f}, {0.8f, 0.55f, 0.05f}, 0.022f, 0.005f, 9, 0.3f},
        {{0.8f, 0.56f, 0.015f}, {0.6f, 0.35f, 0.01f}, 0.015f, 0.012f, 5, 0.36f},
        {{0.7f, 0.035f, 0.012f}, {0.15f, 0.005f, 0.005f}, 0.026f, 0.026f, 5, 0.45f},
        {{0.17f, 0.17f, 0.75f}, {0.14f, 0.04f, 0.4f}, 0.019f, 0.012f, 7, 0.25f},
    };
    for (uint32_t i = 3 * kind; i < 3 * kind + (kind == 2 ? 1 : 3); ++i) {
        const stalk stem = stalk_of(i, 0.02f, (float[]){0.58f, 0.85f}, (float[]){0.05f, 0.2f});
        const knot knots[] = {{0.0f, 0.004f, {0.05f, 0.1f, 0.015f}},
                              {0.85f, 0.003f, {0.1f, 0.18f, 0.03f}},
                              {1.0f, 0.0f, {0.12f, 0.2f, 0.04f}}};
        add_ribbon(herb, stem, lod ? (knot[]){knots[0], knots[2]} : knots, lod ? 2 : 3);
        add_bloom(herb, stem, &blooms[kind], lod);
    }
}

bool sward_draft_herb(sward_draft *draft, sward_herb herb, float density, sward_error *error)
{
    static const struct {
        void (*grow)(herb_mesh *herb, uint32_t kind, uint32_t lod);
        float shares[MOST_KINDS];
    } herbs[] = {
        [SWARD_HERB_TUFT] = {grow_tuft, {1.0f}},
        [SWARD_HERB_FLOWERS] = {grow_flowers, {0.375f, 0.25f, 0.25f, 0.125f}},
        [SWARD_HERB_WHEAT] = {grow_wheat, {0.5f, 0.5f}},
        [SWARD_HERB_REEDS] = {grow_reeds, {0.5f, 0.5f}},
    };
    herb_mesh *meshes = sward_allocate(draft->allocator, sizeof *meshes * MOST_KINDS * LODS, error);
    if (!meshes) {
        return false;
    }
    sward_prototype prototypes[MOST_KINDS];
    uint32_t kinds = 0;
    for (; kinds < MOST_KINDS && density * herbs[herb].shares[kinds] >= 0.001f; ++kinds) {
        prototypes[kinds] = (sward_prototype){.count = density * herbs[herb].shares[kinds]};
        for (uint32_t lod = 0; lod < LODS; ++lod) {
            herb_mesh *own = &meshes[kinds * LODS + lod];
            own->mesh = (sward_mesh){.vertices = own->vertices, .indices = own->indices};
            herbs[herb].grow(own, kinds, lod);
            prototypes[kinds].lods[lod] = (sward_model){&own->mesh, 1};
        }
    }
    const bool drafted = sward_draft_scatter(draft, prototypes, kinds, error);
    sward_release(draft->allocator, meshes);
    return drafted;
}
