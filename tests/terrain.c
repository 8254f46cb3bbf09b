#include "terrain.h"

#include <sward/shader/hash.h>

float terrain_height(int64_t column, int64_t row)
{
    uint32_t luck = sward_hash_point(5, (uint32_t)column, (uint32_t)row);
    return luck % 997 == 0
               ? NAN
               : rolling_ground((double)column, (double)row) + 0.3f * sward_hash_byte(luck, 1);
}

uint8_t terrain_density(int64_t column, int64_t row)
{
    return (column >> 3 ^ row >> 3) & 1
               ? UINT8_MAX
               : (uint8_t)sward_hash_point(6, (uint32_t)column, (uint32_t)row);
}

static stored_chunk *find_stored(test_terrain *terrain, const int32_t place[2])
{
    stored_chunk *chunk = terrain->stored;
    while (chunk->bytes && memcmp(chunk->place, place, sizeof chunk->place) != 0) {
        ++chunk;
    }
    assert_true(chunk < terrain->stored + TERRAIN_STORE - 1);
    return chunk;
}

static bool give_tile(const test_terrain *terrain, sward_request *request, sward_error *error)
{
    const sward_map_desc *desc = &terrain->desc;
    size_t side = terrain->tile_side + 1;
    void *data = malloc(side * side * sizeof(float));
    sward_block tile = {.values = {data, desc->type, side, side, 0}};
    int64_t first[2];
    for (int axis = 0; axis < 2; ++axis) {
        double size = terrain->tile_side * desc->spacing[axis];
        first[axis] = (int64_t)floor((request->anchor[axis] - desc->origin[axis]) / size) *
                      terrain->tile_side;
        tile.origin[axis] = desc->origin[axis] + (double)first[axis] * desc->spacing[axis];
    }
    for (size_t i = 0; i < side * side; ++i) {
        int64_t column = first[0] + (int64_t)(i % side);
        int64_t row = first[1] + (int64_t)(i / side);
        if (desc->type == SWARD_VALUE_HEIGHT) {
            ((float *)data)[i] = terrain_height(column, row) + terrain->lift;
        } else {
            ((uint8_t *)data)[i] = terrain_density(column, row);
        }
    }
    bool given = sward_request_give(request, &tile, error);
    free(data);
    return given;
}

static sward_answer load(sward_request *request, void *user, sward_error *error)
{
    test_terrain *terrain = user;
    int number = atomic_fetch_add(&terrain->loads, 1);
    if (number < TERRAIN_LOG) {
        memcpy(terrain->load_log[number], request->chunk, sizeof request->chunk);
    }
    if (terrain->answer != SWARD_ANSWER_READY) {
        *error = (sward_error){SWARD_ERROR_FILE, "the disc is scratched"};
        return terrain->answer;
    }
    const stored_chunk *stored = find_stored(terrain, request->chunk);
    bool given = stored->bytes
                     ? sward_request_give_encoded(request, stored->bytes, stored->size, error)
                     : give_tile(terrain, request, error);
    return given ? SWARD_ANSWER_READY : SWARD_ANSWER_FAILED;
}

static void cancel(const int32_t chunk[2], void *user)
{
    ++((test_terrain *)user)->cancels;
}

static bool store(const int32_t chunk[2], const sward_chunk *samples, void *user,
                  sward_error *error)
{
    test_terrain *terrain = user;
    if (terrain->store_fails) {
        *error = (sward_error){SWARD_ERROR_FILE, "the card is full"};
        return false;
    }
    stored_chunk *stored = find_stored(terrain, chunk);
    memcpy(stored->place, chunk, sizeof stored->place);
    stored->bytes =
        stored->bytes ? stored->bytes : malloc(sward_chunk_encoded_limit(terrain->desc.chunk_side));
    stored->size = sward_chunk_encode(samples, stored->bytes, error);
    ++terrain->stores;
    return stored->size;
}

void terrain_init(test_terrain *terrain, sward_map_id map)
{
    memset(terrain, 0, sizeof *terrain);
    terrain->desc = sward_default_map_desc(map);
    terrain->desc.chunk_side = 64;
    terrain->desc.provider = (sward_provider){load, cancel, store, terrain};
    terrain->tile_side = 37;
}

void terrain_attach(test_terrain *terrain, sward_world *world, sward_map_id map)
{
    sward_error error;
    assert_done(sward_world_set_map(world, map, &terrain->desc, &error), &error);
}

void terrain_free(test_terrain *terrain)
{
    for (size_t i = 0; i < TERRAIN_STORE; ++i) {
        free(terrain->stored[i].bytes);
    }
}
