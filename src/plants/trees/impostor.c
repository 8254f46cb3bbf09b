#include "plants/trees/impostor.h"

#include "base/color.h"
#include "base/memory.h"

#include <simde/x86/sse2.h>
#include <string.h>

// Of the pixels in a texel.
typedef struct tally {
    uint32_t covered, foliage;
} tally;

// One frame's two layers, each with room for its mips. A quad of the picture is a texel here.
typedef struct darkroom {
    sward_color_tables tables;
    sward_texel_sum colors[2 * SWARD_PICTURE_QUADS];
    sward_texel_sum normals[2 * SWARD_PICTURE_QUADS];
    tally tallies[SWARD_PICTURE_QUADS];
} darkroom;

// sward_impostor_frame in shader/tree.glsl goes the other way.
void sward_impostor_init(sward_texture_store *store, const sward_tree_mesh *mesh,
                         const sward_texture *materials, sward_impostor *impostor)
{
    impostor->store = store;
    impostor->mesh = mesh;
    impostor->materials = materials;
    SWARD_FOR_EACH_IN (sward_rect_at(0, 0, SWARD_IMPOSTOR_GRID, SWARD_IMPOSTOR_GRID), u, v) {
        float x = (float)(u + v) / (SWARD_IMPOSTOR_GRID - 1) - 1.0f;
        float z = (float)(u - v) / (SWARD_IMPOSTOR_GRID - 1);
        vec3 direction = {x, 1.0f - fabsf(x) - fabsf(z), z};
        glm_vec3_normalize(direction);
        impostor->frames[v * SWARD_IMPOSTOR_GRID + u] = sward_frame_mesh(mesh, direction);
    }
}

static inline simde__m128 from_bytes(const void *four_bytes)
{
    int32_t word;
    memcpy(&word, four_bytes, sizeof word);
    const simde__m128i zero = simde_mm_setzero_si128();
    return simde_mm_cvtepi32_ps(
        simde_mm_unpacklo_epi16(simde_mm_unpacklo_epi8(simde_mm_cvtsi32_si128(word), zero), zero));
}

static inline sward_texel_sum sum_of(simde__m128 total, float full, uint32_t covered)
{
    float color[4];
    simde_mm_storeu_ps(color, simde_mm_mul_ps(total, simde_mm_set1_ps(0.25f / full)));
    return (sward_texel_sum){
        {color[0], color[1], color[2]}, 0.25f * (float)covered, 0.25f * (float)covered};
}

// Normals go through the same sRGB coding as colours, so that both filter linearly.
static void develop_quad(darkroom *room, const sward_tree_mesh *mesh, const sward_picture *picture,
                         size_t number)
{
    const sward_picture_quad *quad = &picture->quads[number];
    const float *linear = room->tables.linear;
    simde__m128 color = simde_mm_setzero_ps();
    simde__m128 normal = color;
    tally count = {0};
    for (size_t pixel = 0; pixel < 4; ++pixel) {
        if (picture->nearness[number][pixel] == -FLT_MAX) {
            continue;
        }
        const float shares[] = {1.0f - quad->shares[0][pixel] - quad->shares[1][pixel],
                                quad->shares[0][pixel], quad->shares[1][pixel]};
        simde__m128 tint = simde_mm_setzero_ps();
        for (size_t i = 0; i < 3; ++i) {
            const sward_tree_vertex *vertex = sward_corner(mesh, quad->first_corners[pixel] + i);
            const simde__m128 share = simde_mm_set1_ps(shares[i]);
            const simde__m128 root = from_bytes(vertex->color);
            const char *facing = (const char *)vertex + offsetof(sward_tree_vertex, normal);
            tint = simde_mm_add_ps(tint, simde_mm_mul_ps(share, simde_mm_mul_ps(root, root)));
            normal = simde_mm_add_ps(normal, simde_mm_mul_ps(share, from_bytes(facing)));
        }
        const uint8_t *texel = quad->texels[pixel];
        color = simde_mm_add_ps(
            color, simde_mm_mul_ps(tint, simde_mm_setr_ps(linear[texel[0]], linear[texel[1]],
                                                          linear[texel[2]], 0.0f)));
        ++count.covered;
        count.foliage += sward_corner(mesh, quad->first_corners[pixel])->leaf != 0;
    }
    room->colors[number] = sum_of(color, UINT8_MAX * UINT8_MAX, count.covered);
    room->normals[number] = sum_of(normal, UINT8_MAX, count.covered);
    room->tallies[number] = count;
}

// A layer of normals needs no cut of its own, so its alpha takes the share that is foliage. Each
// level's tallies are added up over those of the last.
static void mark_foliage(tally *tallies, const sward_texture *texture, uint32_t layer)
{
    for (uint32_t level = 0; level < texture->levels; ++level) {
        const size_t side = texture->width >> level;
        uint8_t *texels = (uint8_t *)sward_model_texel_at(texture, layer, level, (float[2]){0});
        for (size_t i = 0; i < side * side; ++i) {
            const tally own = tallies[i];
            texels[4 * i + 3] =
                (uint8_t)(own.covered ? UINT8_MAX * own.foliage / own.covered : UINT8_MAX / 2);
        }
        tally *coarse = tallies;
        for (size_t y = 0; y < side; y += 2) {
            for (size_t x = 0; x < side; x += 2) {
                tally total = {0};
                for (size_t quarter = 0; quarter < 4; ++quarter) {
                    const tally part = tallies[(y + quarter / 2) * side + x + quarter % 2];
                    total = (tally){total.covered + part.covered, total.foliage + part.foliage};
                }
                *coarse++ = total;
            }
        }
    }
}

static void bake_frame(const sward_impostor *impostor, uint32_t frame, sward_picture *picture,
                       darkroom *room)
{
    sward_draw_picture(impostor->mesh, impostor->materials, &impostor->frames[frame], picture);
    for (size_t quad = 0; quad < SWARD_PICTURE_QUADS; ++quad) {
        develop_quad(room, impostor->mesh, picture, quad);
    }
    sward_write_model_layer(&room->tables, &impostor->texture, 2 * frame, room->colors);
    sward_write_model_layer(&room->tables, &impostor->texture, 2 * frame + 1, room->normals);
    mark_foliage(room->tallies, &impostor->texture, 2 * frame + 1);
}

sward_answer sward_impostor_bake(sward_task *task)
{
    sward_impostor *impostor = (sward_impostor *)task;
    const sward_allocator *allocator = &impostor->store->allocator;
    darkroom *room = sward_allocate_uncleared(allocator, sizeof *room, &task->error);
    sward_picture *picture =
        room ? sward_picture_create(allocator, impostor->mesh, &task->error) : NULL;
    bool baked = picture && sward_create_model_texture(impostor->store, SWARD_IMPOSTOR_SIDE,
                                                       2 * SWARD_IMPOSTOR_FRAMES,
                                                       &impostor->texture, &task->error);
    if (baked) {
        impostor->texture.repeats = false;
        sward_fill_color_tables(&room->tables);
    }
    for (uint32_t frame = 0; baked && frame < SWARD_IMPOSTOR_FRAMES; ++frame) {
        bake_frame(impostor, frame, picture, room);
        baked = !atomic_load(&task->cancelled);
    }
    if (!baked) {
        sward_texture_destroy(impostor->store, &impostor->texture);
    }
    sward_release(allocator, picture);
    sward_release(allocator, room);
    return baked ? SWARD_ANSWER_READY : SWARD_ANSWER_FAILED;
}
