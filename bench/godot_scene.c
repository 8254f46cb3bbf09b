// A case as files for Godot: its blades, ground, textures and walk.
#include "godot.h"

#include "host/fail.h"
#include "shaders/baselines.h"

#include <jansson.h>
#include <stdlib.h>
#include <sward/io.h>
#include <sward/shader/traits.h>

enum {
    CHUNK_CELLS = 1, // Along a side.
    GROUND_SAMPLES_PER_CELL = 4,
    GODOT_REAL_ARRAY = 22, // Variant's number for a PoolRealArray.
};

typedef struct field {
    sward_scene_params params;
    sward_species_params species;
    sward_samples heights, density;
    int32_t reach; // Cells each way from the world's origin that the walk can see.
} field;

// A MultiMesh's instance: three rows of a transform, and custom data. The shader places its own
// vertices, so only the last column means what it usually does.
typedef struct instance {
    float lean_x, normal_x, red, x;
    float lean_z, normal_y, green, y;
    float height, normal_z, blue, z;
    float width, phase, sunlit, rank;
} instance;

static const sward_texture *texture_of(const bench_scene *scene, sward_texture_slot slot)
{
    return sward_world_texture(scene->world, scene->field.observer, scene->species, slot);
}

static float fetch(void *source, int32_t column, int32_t row)
{
    const sward_texture *texture = source;
    return ((const float *)texture->texels)[(size_t)row * texture->width + (size_t)column];
}

static float metres(int32_t cell, uint32_t steps)
{
    return ((float)cell + (float)steps / SWARD_CELL_STEPS) * SWARD_CELL_SIZE;
}

// What never changes is worked out here, as sward_tint and sward_sun_on_slope do it.
static instance instance_of(const field *from, sward_site site)
{
    const sward_species_params *species = &from->species;
    const sward_traits traits = sward_traits_of(*species, site.seed);
    const float dryness = species->color_variation * (1.5f * (traits.shared_dryness - 0.5f) +
                                                      0.7f * (traits.own_dryness - 0.5f));
    const float shade = sward_mix(0.6f, 1.15f, traits.height / species->max_height);
    const float slope_x = sward_from_height_steps(site.ground.slope_x);
    const float slope_z = sward_from_height_steps(site.ground.slope_z);
    const float up = 1.0f / sqrtf(1.0f + slope_x * slope_x + slope_z * slope_z);
    const sward_vec4 sun = from->params.light.sun_direction;
    const float facing = up * (sun.y - slope_x * sun.x - slope_z * sun.z);
    return (instance){
        .x = metres(site.seed.spot.cell_x, site.seed.spot.x),
        .y = sward_from_height_steps(site.ground.height),
        .z = metres(site.seed.spot.cell_z, site.seed.spot.z),
        .lean_x = traits.lean_x * species->lean,
        .lean_z = traits.lean_z * species->lean,
        .height = traits.height,
        .normal_x = -slope_x * up,
        .normal_y = up,
        .normal_z = -slope_z * up,
        .red = (1.0f + 0.85f * dryness) * shade,
        .green = (1.0f + 0.3f * dryness) * shade,
        .blue = (1.0f + 0.15f * dryness) * shade,
        .width = traits.width,
        .phase = traits.phase,
        .sunlit = sward_clamp(1.0f + 1.1f * (facing - sun.y), 0.15f, 1.3f),
        .rank = (float)site.seed.rank / (float)site.limit,
    };
}

static uint32_t ranks_of(const field *from)
{
    return (from->species.rank_limit >> SWARD_RANK_BITS) + 1;
}

// In order of rank, so that any first few cover the chunk evenly.
static uint32_t grow_chunk(const field *from, int32_t first_x, int32_t first_z, instance *blades)
{
    const float radius = from->species.radius + (float)BENCH_WALK_RADIUS;
    uint32_t count = 0;
    for (uint32_t rank = 0; rank < ranks_of(from); ++rank) {
        for (int32_t cell = 0; cell < CHUNK_CELLS * CHUNK_CELLS; ++cell) {
            const sward_seed seed =
                sward_blade_seed(from->species.key, first_x + cell % CHUNK_CELLS,
                                 first_z + cell / CHUNK_CELLS, rank);
            const sward_site site = sward_sow(from->species, from->params.ground, from->heights,
                                              from->density, seed, UINT8_MAX);
            if (sward_site_is_grown(site)) {
                blades[count] = instance_of(from, site);
                count += hypotf(blades[count].x, blades[count].z) < radius;
            }
        }
    }
    return count;
}

// Each chunk is as File.get_var reads it, which spares GDScript a loop over every float.
static json_t *write_chunks(const field *from)
{
    instance *blades =
        host_allocate((size_t)ranks_of(from) * CHUNK_CELLS * CHUNK_CELLS, sizeof *blades);
    json_t *boxes = json_array();
    FILE *file = fopen(BENCH_GODOT_FOLDER "/blades", "wb");
    bool written = file;
    for (int32_t z = -from->reach; written && z < from->reach; z += CHUNK_CELLS) {
        for (int32_t x = -from->reach; written && x < from->reach; x += CHUNK_CELLS) {
            const uint32_t count = grow_chunk(from, x, z, blades);
            if (count == 0) {
                continue;
            }
            float low = INFINITY;
            float high = -INFINITY;
            for (uint32_t i = 0; i < count; ++i) {
                low = fminf(low, blades[i].y);
                high = fmaxf(high, blades[i].y);
            }
            const double side = CHUNK_CELLS * SWARD_CELL_SIZE;
            json_array_append_new(boxes, json_pack("[[fff][fff]]", metres(x, 0), low, metres(z, 0),
                                                   side, high - low, side));
            const uint32_t bytes = count * (uint32_t)sizeof *blades;
            const uint32_t header[] = {bytes + 8, GODOT_REAL_ARRAY, bytes / 4};
            written = fwrite(header, sizeof header, 1, file) && fwrite(blades, bytes, 1, file);
        }
    }
    if (!written || fclose(file) != 0) {
        host_fail("cannot write the blades to " BENCH_GODOT_FOLDER);
    }
    free(blades);
    return boxes;
}

static json_t *ground_json(const field *from)
{
    const int32_t half = from->reach * GROUND_SAMPLES_PER_CELL;
    const uint32_t steps = (uint32_t)SWARD_CELL_STEPS / GROUND_SAMPLES_PER_CELL;
    json_t *heights = json_array();
    for (int32_t z = 0; z < 2 * half; ++z) {
        for (int32_t x = 0; x < 2 * half; ++x) {
            const sward_spot spot = {x / GROUND_SAMPLES_PER_CELL - from->reach,
                                     z / GROUND_SAMPLES_PER_CELL - from->reach,
                                     (uint32_t)x % GROUND_SAMPLES_PER_CELL * steps,
                                     (uint32_t)z % GROUND_SAMPLES_PER_CELL * steps};
            const int32_t height = sward_ground_at(from->params.ground, from->heights, spot).height;
            json_array_append_new(heights, json_real(sward_from_height_steps(height)));
        }
    }
    return json_pack("{si sf so}", "side", 2 * half, "spacing",
                     SWARD_CELL_SIZE / GROUND_SAMPLES_PER_CELL, "heights", heights);
}

static json_t *write_texture(const char *path, const sward_texture *texture)
{
    sward_error error;
    host_require(sward_write_file(path, texture->texels, texture->size, &error), &error);
    return json_pack("[ii]", (int)texture->width, (int)texture->height);
}

// Godot's ground and sky show this picture, so that only the grass can add to its error.
static json_t *write_backdrop(const bench_scene *scene, const host_target *target,
                              const sward_view *view)
{
    bench_scene_draw_backdrop(scene, target, view);
    void *texels = scene->host->api->read(scene->host, target, 0);
    const sward_texture picture = {.texels = texels,
                                   .size = (size_t)view->width * view->height * 4,
                                   .width = view->width,
                                   .height = view->height};
    json_t *size = write_texture(BENCH_GODOT_FOLDER "/backdrop", &picture);
    free(texels);
    return size;
}

static json_t *vector_json(sward_vec4 v)
{
    return json_pack("[ffff]", v.x, v.y, v.z, v.w);
}

// The wind is steady, so it has one pattern and no sources.
static json_t *frame_json(const bench_scene *scene, int frame)
{
    const sward_camera camera = bench_scene_walk(scene, frame);
    const sward_view view = bench_view(&camera);
    double origin[3];
    sward_shader_origin(&view, origin);
    host_field_set_view(&scene->field, &view, &scene->light);
    const sward_wind_params *wind = &host_field_scene(&scene->field)->wind;
    const sward_wind_pattern *gusts = &wind->first;
    return json_pack("{s[fff] s{s[fff] s[fff] s[fff] s[fff] s[ffff]}}", "target", camera.target[0],
                     camera.target[1], camera.target[2], "uniforms", "eye", camera.position[0],
                     camera.position[1], camera.position[2], "wind_origin", origin[0], origin[1],
                     origin[2], "waves", gusts->waves_x, gusts->waves_z, gusts->wave_phase,
                     "noise_place", gusts->noise_u, gusts->noise_v, gusts->tiles_per_metre, "wind",
                     wind->push_x, wind->push_z, wind->gustiness, wind->flutter_phase);
}

static json_t *uniforms_json(const field *from)
{
    const sward_light_params *light = &from->params.light;
    const sward_species_params *species = &from->species;
    return json_pack("{so so so so sf sf sf sf sf}", "sun", vector_json(light->sun_direction),
                     "sun_color", vector_json(light->sun_color), "sky_color",
                     vector_json(light->sky_color), "haze", vector_json(light->haze), "radius",
                     species->radius, "flexibility", species->flexibility, "gloss", species->gloss,
                     "leaf_area", (double)species->rank_limit * species->leaf_area,
                     "thinning_start", THINNING_START);
}

void bench_write_godot_scene(const bench_scene *scene, const host_target *target, int frames)
{
    json_t *walk = json_array();
    for (int frame = 0; frame < frames; ++frame) {
        json_array_append_new(walk, frame_json(scene, frame));
    }

    const sward_camera camera = bench_scene_walk(scene, 0);
    const sward_view view = bench_view(&camera);
    field from = {
        .heights = {fetch, (void *)texture_of(scene, SWARD_TEXTURE_HEIGHT)},
        .density = {fetch, (void *)texture_of(scene, SWARD_TEXTURE_DENSITY)},
        .reach = (int32_t)ceil((scene->work->radius + BENCH_WALK_RADIUS) / SWARD_CELL_SIZE),
    };
    sward_error error;
    host_require(
        sward_world_scene_params(scene->world, &view, &scene->light, &from.params, &error) &&
            sward_world_species_params(scene->world, &view, scene->species, &from.species, &error),
        &error);

    json_t *all = json_pack(
        "{so so so so sf sf sf s[ff] so so so}", "frames", walk, "chunks", write_chunks(&from),
        "ground", ground_json(&from), "uniforms", uniforms_json(&from), "fov", camera.vertical_fov,
        "near", camera.near_plane, "tallest", from.species.max_height, "lod_ends", NEAR_BAND_END,
        MIDDLE_BAND_END, "backdrop", write_backdrop(scene, target, &view), "gradient",
        write_texture(BENCH_GODOT_FOLDER "/gradient", texture_of(scene, SWARD_TEXTURE_GRADIENT)),
        "noise",
        write_texture(BENCH_GODOT_FOLDER "/noise", texture_of(scene, SWARD_TEXTURE_WIND_NOISE)));
    if (json_dump_file(all, BENCH_GODOT_FOLDER "/scene.json", JSON_COMPACT) != 0) {
        host_fail("cannot write the scene to " BENCH_GODOT_FOLDER);
    }
    json_decref(all);
}
