// The built-in trees' bark, leaves and needles.
#include "plants/trees/built_in.h"

#include "base/color.h"
#include "base/error.h"
#include "base/rect.h"

#include <cglm/cglm.h>
#include <sward/shader/hash.h>

enum {
    SIDE = SWARD_BUILT_IN_TEXTURE_SIDE,
    MAX_LUMPS = 70,
};

static const vec3 twig_color = {0.06f, 0.045f, 0.025f};

static void put_texel(const sward_built_in_tree *tree, uint8_t texel[4], const vec3 color,
                      float shade)
{
    for (size_t i = 0; i < 3; ++i) {
        texel[i] = sward_look_up_srgb(&tree->colors, color[i] * shade);
    }
    texel[3] = UINT8_MAX;
}

// Noise with that many lumps along and down the texture, which so repeats with it.
typedef struct lumps {
    uint32_t columns, rows;
    float v_share;
    float edges[2][MAX_LUMPS + 1]; // Above and below the row that is being painted.
} lumps;

static void start_row(lumps *noise, float v)
{
    const float place = v * (float)noise->rows;
    noise->v_share = glm_smooth(place - (float)(uint32_t)place);
    for (uint32_t edge = 0; edge < 2; ++edge) {
        const uint32_t row = ((uint32_t)place + edge) % noise->rows;
        for (uint32_t column = 0; column < noise->columns; ++column) {
            noise->edges[edge][column] =
                sward_hash_share(sward_hash_point(noise->columns, column, row));
        }
        noise->edges[edge][noise->columns] = noise->edges[edge][0];
    }
}

// 0..1, for a `u` of 0 up to 2.
static inline float lump_at(const lumps *noise, float u)
{
    const float place = (u < 1.0f ? u : u - 1.0f) * (float)noise->columns;
    const size_t first = (size_t)sward_least((int32_t)place, (int32_t)noise->columns - 1);
    const float across = glm_smooth(place - (float)first);
    return glm_lerp(glm_lerp(noise->edges[0][first], noise->edges[0][first + 1], across),
                    glm_lerp(noise->edges[1][first], noise->edges[1][first + 1], across),
                    noise->v_share);
}

static void paint_bark(sward_built_in_tree *tree, const vec3 color)
{
    lumps wander = {.columns = 9, .rows = 14};
    lumps ridges = {.columns = 22, .rows = 4};
    lumps grain = {.columns = MAX_LUMPS, .rows = 40};
    lumps stains = {.columns = 3, .rows = 3};
    lumps *const all[] = {&wander, &ridges, &grain, &stains};
    for (size_t y = 0; y < SIDE; ++y) {
        for (size_t i = 0; i < SWARD_COUNT_OF(all); ++i) {
            start_row(all[i], (float)y / SIDE);
        }
        for (size_t x = 0; x < SIDE; ++x) {
            float u = (float)x / SIDE + 0.02f * lump_at(&wander, (float)x / SIDE);
            float ridge = glm_smoothstep(0.0f, 0.22f, fabsf(lump_at(&ridges, u) - 0.5f));
            put_texel(tree, tree->textures[SWARD_WOOD][y][x], color,
                      (0.4f + 0.6f * ridge) * (0.7f + 0.6f * lump_at(&grain, u)) *
                          (0.75f + 0.5f * lump_at(&stains, u)));
        }
    }
}

// Places are shares of the texture, and the angle is from straight up.
typedef struct stroke {
    vec2 start;
    float angle, length, width;
} stroke;

static stroke branch_off(stroke stem, float share, float turn, float length, float width)
{
    return (stroke){{stem.start[0] + share * stem.length * sinf(stem.angle),
                     stem.start[1] - share * stem.length * cosf(stem.angle)},
                    stem.angle + turn,
                    length,
                    width};
}

// A pointed leaf, with one half in shade. Thin enough, it is a twig or a needle.
static void paint_stroke(sward_built_in_tree *tree, stroke leaf, const vec3 color, float shade)
{
    const vec2 way = {sinf(leaf.angle), -cosf(leaf.angle)};
    stroke middle = branch_off(leaf, 0.5f, 0.0f, 0.0f, 0.0f);
    int32_t reach = (int32_t)(0.5f * leaf.length * SIDE) + 2;
    sward_rect texels = sward_rect_overlap(sward_rect_at((int32_t)(middle.start[0] * SIDE) - reach,
                                                         (int32_t)(middle.start[1] * SIDE) - reach,
                                                         2 * reach, 2 * reach),
                                           sward_rect_at(4, 4, SIDE - 8, SIDE - 8));
    SWARD_FOR_EACH_IN (texels, x, y) {
        vec2 offset = {(float)x / SIDE - leaf.start[0], (float)y / SIDE - leaf.start[1]};
        float along = glm_vec2_dot(offset, (float *)way) / leaf.length;
        float across = glm_vec2_cross(offset, (float *)way) / leaf.width;
        if (along > 0.0f && along < 1.0f && fabsf(across) < 1.3f * sqrtf(along) * (1.0f - along)) {
            put_texel(tree, tree->textures[SWARD_FOLIAGE][y][x], color,
                      shade * (0.8f + 0.35f * along) * (across < 0.0f ? 0.85f : 1.05f));
        }
    }
}

typedef struct foliage {
    vec3 colors[2]; // Each leaf lies between them.
    uint32_t twigs;
    float leaves; // Along the height of the texture.
    float length, width, angle;
} foliage;

static void paint_twig(sward_built_in_tree *tree, const foliage *kind, stroke twig)
{
    paint_stroke(tree, twig, twig_color, 1.0f);
    uint32_t count = (uint32_t)(kind->leaves * twig.length) + 1;
    for (uint32_t i = 1; i <= count; ++i) {
        float turn = i == count
                         ? 0.0f
                         : (i % 2 ? kind->angle : -kind->angle) * sward_random_in(tree, 0.7f, 1.3f);
        float size = sward_random_in(tree, 0.8f, 1.15f);
        float share = (float)i / (float)count;
        vec3 color;
        glm_vec3_lerp((float *)kind->colors[0], (float *)kind->colors[1],
                      share * sward_random_in(tree, 0.3f, 1.0f), color);
        paint_stroke(
            tree,
            branch_off(twig, 0.1f + 0.85f * share, turn, size * kind->length, size * kind->width),
            color, sward_random_in(tree, 0.8f, 1.15f));
    }
}

void sward_paint_built_in_tree(sward_built_in_tree *tree, sward_tree_shape shape)
{
    static const vec3 barks[] = {{0.17f, 0.125f, 0.08f},
                                 {0.16f, 0.1f, 0.06f},
                                 {0.13f, 0.1f, 0.065f},
                                 {0.14f, 0.11f, 0.075f},
                                 {0.62f, 0.6f, 0.54f}};
    static const foliage kinds[] = {
        {{{0.06f, 0.14f, 0.02f}, {0.17f, 0.26f, 0.035f}}, 6, 15.0f, 0.16f, 0.1f, 0.85f},
        {{{0.03f, 0.075f, 0.022f}, {0.1f, 0.17f, 0.035f}}, 16, 150.0f, 0.065f, 0.017f, 0.7f},
        {{{0.05f, 0.125f, 0.025f}, {0.15f, 0.23f, 0.04f}}, 6, 16.0f, 0.15f, 0.09f, 0.9f},
        {{{0.06f, 0.115f, 0.02f}, {0.17f, 0.22f, 0.04f}}, 8, 22.0f, 0.11f, 0.075f, 0.9f},
        {{{0.13f, 0.19f, 0.025f}, {0.34f, 0.34f, 0.05f}}, 8, 20.0f, 0.1f, 0.075f, 1.0f},
    };
    sward_fill_color_tables(&tree->colors);
    paint_bark(tree, barks[shape]);

    const foliage *kind = &kinds[shape];
    const stroke stem = {{0.5f, 0.98f}, 0.0f, 0.96f - kind->length, 0.016f};
    for (uint32_t i = 0; i < kind->twigs; ++i) {
        float share = 0.08f + 0.75f * (float)i / (float)kind->twigs;
        float length = (0.58f - kind->length) * (1.0f - 0.8f * share * share);
        paint_twig(tree, kind,
                   branch_off(stem, share,
                              (i % 2 ? 1.0f : -1.0f) * sward_random_in(tree, 0.75f, 1.0f), length,
                              0.01f));
    }
    paint_twig(tree, kind, stem);
}
