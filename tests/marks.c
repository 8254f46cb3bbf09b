#include "marks.h"

#include <sward/shader/hash.h>

void update(sward_world *world)
{
    sward_error error;
    assert_done(sward_world_update(world, &error), &error);
}

void set_calm(sward_world *world)
{
    sward_wind wind = sward_default_wind();
    wind.strength = wind.transition = 0;
    assert_true(sward_world_set_wind(world, &wind, NULL));
}

sward_swath circle_at(double x, double z, float radius)
{
    return (sward_swath){.position = {x, z}, .radius = radius};
}

void cut(sward_world *world, sward_swath swath, float height)
{
    sward_error error;
    assert_done(sward_world_cut(world, &swath, height, NULL, &error), &error);
}

float ignite(sward_world *world, sward_swath swath)
{
    sward_error error;
    float area;
    assert_done(sward_world_ignite(world, &swath, &area, &error), &error);
    return area;
}

void run_frames(sward_world *world, int frames, double rate)
{
    const double start = sward_world_time(world);
    for (int frame = 1; frame <= frames; ++frame) {
        set_time(world, start + frame / rate);
        update(world);
    }
}

sward_cover cover_at(const sward_world *world, double x, double z)
{
    sward_error error;
    sward_cover cover;
    assert_done(sward_world_cover_at(world, x, z, &cover, &error), &error);
    return cover;
}

sward_body_id add_body(sward_world *world, sward_body_desc desc, double x, double z)
{
    const float halves[] = {desc.radius, desc.height / 2, desc.size[1] / 2};
    desc.pose.position[0] = x;
    desc.pose.position[1] += halves[desc.shape];
    desc.pose.position[2] = z;
    sward_error error;
    const sward_body_id body = sward_world_add_body(world, &desc, &error);
    assert_done(body.number, &error);
    update(world);
    return body;
}

void step_body(sward_world *world, sward_body_id body, sward_body_pose pose, double seconds)
{
    assert_true(sward_world_move_body(world, body, &pose, NULL));
    run_frames(world, 1, 1 / seconds);
}

static uint32_t hash_of(const double position[3], float value, uint32_t state)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return sward_hash_point(bits + state, (uint32_t)(int64_t)(position[0] * 1e3),
                            (uint32_t)(int64_t)(position[2] * 1e3));
}

static bool digest_plant(const sward_plant *plant, void *sum)
{
    *(uint32_t *)sum += hash_of(plant->position, plant->height, plant->state);
    return true;
}

static bool digest_flame(const sward_flame *flame, void *sum)
{
    *(uint32_t *)sum += hash_of(flame->position, flame->heat, flame->species.number);
    return true;
}

uint32_t digest_of(const sward_world *world, double x, double z, double side)
{
    uint32_t sum = 0;
    sward_error error;
    assert_done(
        sward_world_visit_plants(world, (sward_species_id){1}, (double[]){x, z},
                                 (double[]){x + side, z + side}, digest_plant, &sum, &error) &&
            sward_world_visit_flames(world, (double[]){-INFINITY, -INFINITY},
                                     (double[]){INFINITY, INFINITY}, digest_flame, &sum, &error),
        &error);
    return sum;
}
