// What is true of the whole world at one moment, as bytes.
#include "world/world.h"

#include <string.h>

typedef struct conditions {
    double time;
    int64_t growth, growth_rest, regrowth;
    float fire_speed;
    sward_wind wind;
} conditions;

enum {
    WIND_FLOATS = sizeof(sward_wind) / sizeof(float)
};

void sward_write_conditions(const sward_world *world, sward_writer *writer)
{
    float wind[WIND_FLOATS];
    memcpy(wind, &world->weather.wanted, sizeof wind);
    uint64_t time;
    memcpy(&time, &world->time, sizeof time);
    sward_write_number(writer, time);
    sward_write_number(writer, (uint64_t)world->scars.growth);
    sward_write_number(writer, (uint64_t)world->scars.growth_rest);
    sward_write_number(writer, (uint64_t)world->scars.regrowth);
    sward_write_float(writer, world->fire.speed);
    for (size_t i = 0; i < WIND_FLOATS; ++i) {
        sward_write_float(writer, wind[i]);
    }
    sward_fire_write(&world->fire, writer);
}

static conditions take_conditions(sward_reader *bytes)
{
    conditions taken;
    const uint64_t time = sward_take_number(bytes, UINT64_MAX);
    memcpy(&taken.time, &time, sizeof time);
    taken.growth = (int64_t)sward_take_number(bytes, SWARD_MAX_GROWTH / 2);
    taken.growth_rest = (int64_t)sward_take_number(bytes, SWARD_REST_PER_STEP - 1);
    taken.regrowth = (int64_t)sward_take_number(bytes, 1000000000);
    taken.fire_speed = sward_take_float(bytes);
    float wind[WIND_FLOATS];
    for (size_t i = 0; i < WIND_FLOATS; ++i) {
        wind[i] = sward_take_float(bytes);
    }
    memcpy(&taken.wind, wind, sizeof wind);
    return taken;
}

bool sward_check_conditions(sward_reader bytes)
{
    const conditions taken = take_conditions(&bytes);
    return !bytes.failed && fabs(taken.time) <= SWARD_MAX_TIME && taken.fire_speed >= 0.0f &&
           taken.fire_speed <= SWARD_MAX_FIRE_SPEED && sward_check_wind(&taken.wind, NULL) &&
           sward_fire_check(bytes);
}

bool sward_adopt_conditions(sward_world *world, sward_reader bytes, sward_error *error)
{
    const conditions taken = take_conditions(&bytes);
    if (!sward_fire_replace(&world->fire, bytes, error)) {
        return false;
    }
    world->time = world->time_has_moved ? world->time : taken.time;
    world->scars.growth = taken.growth;
    world->scars.growth_rest = taken.growth_rest;
    world->scars.regrowth = taken.regrowth;
    world->fire.speed = taken.fire_speed;
    return sward_world_set_wind(world, &taken.wind, error);
}
