#include "sapling.h"

#include "host/fail.h"

#include <math.h>
#include <stdlib.h>
#include <sward/shader/hash.h>

enum {
    TRUNK_SIDES = 6
};

static const float full_turn = 6.2831853f;

// -1..1
static float draw_lot(uint32_t *luck)
{
    *luck = sward_hash(*luck + 1);
    return 2.0f * sward_hash_share(*luck) - 1.0f;
}

static void shape_trunk(sward_vertex *vertices, float height)
{
    for (uint32_t i = 0; i < 3 * TRUNK_SIDES; ++i) {
        const uint32_t edge = i / 3 + i % 3 % 2;
        const float x = cosf(full_turn * (float)edge / TRUNK_SIDES);
        const float z = sinf(full_turn * (float)edge / TRUNK_SIDES);
        const float radius = i % 3 == 2 ? 0.0f : 0.3f;
        vertices[i] = (sward_vertex){{radius * x, i % 3 == 2 ? height : 0.0f, radius * z},
                                     {x, 0.0f, z},
                                     .color = {0.12f, 0.08f, 0.05f}};
    }
}

sward_mesh bench_sapling_create(uint32_t seed, uint32_t triangles)
{
    sward_vertex *vertices = host_allocate(triangles, 3 * sizeof *vertices);
    uint32_t *indices = host_allocate(triangles, 3 * sizeof *indices);
    uint32_t luck = sward_hash(seed);
    const float width = 2.5f + draw_lot(&luck);
    const float crown[] = {width, 3.5f + draw_lot(&luck), width}; // m, half of it
    const float red = 0.08f + 0.06f * draw_lot(&luck);
    const float leaf = 8.0f * width / sqrtf((float)triangles); // m; they cover the crown
    shape_trunk(vertices, 2.0f * crown[1]);
    for (size_t face = TRUNK_SIDES; face < triangles; ++face) {
        const float up = draw_lot(&luck);
        const float turn = full_turn * draw_lot(&luck);
        const float out = sqrtf(1.0f - up * up);
        const float way[] = {out * cosf(turn), up, out * sinf(turn)};
        const float reach = 0.75f + 0.25f * draw_lot(&luck);
        for (sward_vertex *corner = vertices + 3 * face; corner < vertices + 3 * face + 3;
             ++corner) {
            *corner = (sward_vertex){.position[1] = 2.0f + crown[1], .color = {red, 0.2f, 0.03f}};
            for (size_t axis = 0; axis < 3; ++axis) {
                corner->position[axis] +=
                    reach * crown[axis] * way[axis] + 0.5f * leaf * draw_lot(&luck);
                corner->normal[axis] = way[axis];
            }
        }
    }
    for (uint32_t i = 0; i < 3 * triangles; ++i) {
        indices[i] = i;
    }
    return (sward_mesh){vertices, 3 * triangles, indices, .index_count = 3 * triangles};
}

void bench_sapling_destroy(const sward_mesh *mesh)
{
    free((void *)mesh->vertices);
    free((void *)mesh->indices);
}

void bench_add_sapling(sward_world *world, sward_species_desc species, uint32_t seed,
                       uint32_t triangles)
{
    const sward_mesh mesh = bench_sapling_create(seed, triangles);
    species.tree.lods[0] = (sward_model){&mesh, 1};
    sward_error error;
    host_require(sward_world_add_species(world, &species, &error).number, &error);
    bench_sapling_destroy(&mesh);
}
