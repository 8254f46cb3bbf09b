#include "plants/trees/impostor.h"

#include "base/color.h"
#include "base/memory.h"

enum {
    LAYERS = 2 * SWARD_IMPOSTOR_FRAMES
};

typedef struct darkroom {
    sward_color_tables colors;
    sward_picture_pixel pixels[SWARD_PICTURE_PIXELS];
    uint8_t images[LAYERS][SWARD_PICTURE_PIXELS][4];
    sward_material layers[LAYERS];
    bool is_wood[SWARD_IMPOSTOR_FRAMES][SWARD_PICTURE_PIXELS];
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

// Normals go through the same sRGB coding as colours, so that both filter linearly.
static void develop_pixel(darkroom *room, const sward_tree_mesh *mesh, size_t frame, size_t number)
{
    const sward_picture_pixel *pixel = &room->pixels[number];
    const float shares[] = {1.0f - pixel->shares[0] - pixel->shares[1], pixel->shares[0],
                            pixel->shares[1]};
    uint8_t *color = room->images[2 * frame][number];
    uint8_t *normal = room->images[2 * frame + 1][number];
    for (size_t channel = 0; channel < 3; ++channel) {
        float tint = 0.0f;
        float facing = 0.0f;
        for (size_t i = 0; i < 3; ++i) {
            const sward_tree_vertex *vertex = sward_corner(mesh, pixel->first_corner + i);
            tint += shares[i] * (float)(vertex->color[channel] * vertex->color[channel]);
            facing += shares[i] * (float)vertex->normal[channel];
        }
        color[channel] =
            sward_look_up_srgb(&room->colors, room->colors.linear[pixel->texel[channel]] * tint /
                                                  (UINT8_MAX * UINT8_MAX));
        normal[channel] = sward_look_up_srgb(&room->colors, facing / UINT8_MAX);
    }
    color[3] = normal[3] = UINT8_MAX;
    room->is_wood[frame][number] = !sward_corner(mesh, pixel->first_corner)->leaf;
}

// A layer of normals needs no cut of its own, so its alpha takes the share that is foliage.
static void mark_foliage(const darkroom *room, const sward_texture *texture, uint32_t frame,
                         uint32_t level)
{
    const int32_t side = (int32_t)(texture->width >> level);
    uint8_t *texel = (uint8_t *)sward_model_texel_at(texture, 2 * frame + 1, level, (float[2]){0});
    SWARD_FOR_EACH_IN (sward_rect_at(0, 0, side, side), column, row) {
        const sward_rect pixels = sward_rect_finer(sward_rect_at(column, row, 1, 1), level + 1);
        uint32_t covered = 0;
        uint32_t wood = 0;
        SWARD_FOR_EACH_IN (pixels, x, y) {
            covered += room->images[2 * (size_t)frame][y * SWARD_PICTURE_SIDE + x][3] > 0;
            wood += room->is_wood[frame][y * SWARD_PICTURE_SIDE + x];
        }
        texel[4 * (row * side + column) + 3] =
            (uint8_t)(covered ? UINT8_MAX * (covered - wood) / covered : UINT8_MAX / 2);
    }
}

sward_answer sward_impostor_bake(sward_task *task)
{
    sward_impostor *impostor = (sward_impostor *)task;
    darkroom *room = sward_allocate(&impostor->store->allocator, sizeof *room, &task->error);
    if (!room) {
        return SWARD_ANSWER_FAILED;
    }
    sward_fill_color_tables(&room->colors);
    for (size_t frame = 0; frame < SWARD_IMPOSTOR_FRAMES && !atomic_load(&task->cancelled);
         ++frame) {
        sward_draw_picture(impostor->mesh, impostor->materials, &impostor->frames[frame],
                           room->pixels);
        for (size_t i = 0; i < SWARD_PICTURE_PIXELS; ++i) {
            if (room->pixels[i].texel) {
                develop_pixel(room, impostor->mesh, frame, i);
            }
        }
    }
    for (size_t i = 0; i < LAYERS; ++i) {
        room->layers[i] =
            (sward_material){{(uint8_t *)room->images[i], SWARD_PICTURE_SIDE, SWARD_PICTURE_SIDE},
                             0.5f,
                             {0, 0},
                             {1, 1}};
    }
    bool baked = !atomic_load(&task->cancelled) &&
                 sward_make_model_texture(impostor->store, room->layers, LAYERS,
                                          SWARD_IMPOSTOR_SIDE, &impostor->texture, &task->error);
    if (!baked) {
        sward_texture_destroy(impostor->store, &impostor->texture);
    }
    impostor->texture.repeats = false;
    for (uint32_t i = 0; baked && i < SWARD_IMPOSTOR_FRAMES * impostor->texture.levels; ++i) {
        mark_foliage(room, &impostor->texture, i % SWARD_IMPOSTOR_FRAMES,
                     i / SWARD_IMPOSTOR_FRAMES);
    }
    sward_release(&impostor->store->allocator, room);
    return baked ? SWARD_ANSWER_READY : SWARD_ANSWER_FAILED;
}
