#include "demo/demo.h"

#include "demo/lattice.h"
#include "demo/valley.h"
#include "host/fail.h"
#include "host/workers.h"

#include <cglm/cglm.h>
#include <stdlib.h>

enum {
    SAMPLES = 1281, // Along each map.
    COLOR_STEP = 5, // Samples to a pixel of the colour map.

    // A power of two like the other species' maps, or lavapipe would compile their shaders twice.
    COLOR_SIDE = SAMPLES / COLOR_STEP,
    PATH_POINTS = 700,
    BANDS = 16, // Of rows, for the workers.
};

// What the scene points to.
struct demo_memory {
    uint8_t colors[COLOR_SIDE][COLOR_SIDE][3];
    double points[VALLEY_PATHS][PATH_POINTS][2];
    sward_shape paths[VALLEY_PATHS];
    float heights[SAMPLES * SAMPLES];
    uint8_t masks[VALLEY_PLANTS][SAMPLES * SAMPLES];
};

static const float sample_spacing = VALLEY_SIDE / (SAMPLES - 1);

typedef struct band {
    demo_memory *memory;
    const lattice *fields;
    size_t number;
    void *handle;
} band;

static void find_fields(void *task)
{
    const band *own = task;
    for (valley_field field = 0; field < VALLEY_FIELDS; ++field) {
        const lattice *grid = &own->fields[field];
        for (size_t row = own->number * grid->side / BANDS;
             row < (own->number + 1) * grid->side / BANDS; ++row) {
            for (size_t column = 0; column < grid->side; ++column) {
                grid->values[row * grid->side + column] =
                    valley_field_at(field, lattice_sample_of(grid, column) * sample_spacing,
                                    lattice_sample_of(grid, row) * sample_spacing);
            }
        }
    }
}

static void keep_spot(demo_memory *memory, size_t row, size_t column, const valley_spot *spot)
{
    static const vec3 lush = {200, 244, 226};
    static const vec3 dry = {255, 250, 255};
    memory->heights[row * SAMPLES + column] = spot->height;
    for (size_t plant = 0; plant < VALLEY_PLANTS; ++plant) {
        memory->masks[plant][row * SAMPLES + column] =
            (uint8_t)(UINT8_MAX * glm_clamp_zo(spot->density[plant]));
    }
    const bool is_middle =
        row % COLOR_STEP == COLOR_STEP / 2 && column % COLOR_STEP == COLOR_STEP / 2;
    for (size_t i = 0; i < 3 && is_middle; ++i) {
        memory->colors[row / COLOR_STEP][column / COLOR_STEP][i] =
            (uint8_t)glm_lerp(lush[i], dry[i], spot->dryness);
    }
}

static void fill_maps(void *task)
{
    const band *own = task;
    float rows[VALLEY_FIELDS + 1][SAMPLES + LATTICE_MAX_STEP];
    for (size_t row = own->number * SAMPLES / BANDS; row < (own->number + 1) * SAMPLES / BANDS;
         ++row) {
        for (size_t field = 0; field < VALLEY_FIELDS; ++field) {
            lattice_read_row(&own->fields[field], row, rows[VALLEY_FIELDS], rows[field]);
        }
        for (size_t column = 0; column < SAMPLES; ++column) {
            float fields[VALLEY_FIELDS];
            for (size_t field = 0; field < VALLEY_FIELDS; ++field) {
                fields[field] = rows[field][column];
            }
            const valley_spot spot =
                valley_at((float)column * sample_spacing, (float)row * sample_spacing, fields);
            keep_spot(own->memory, row, column, &spot);
        }
    }
}

static void run_bands(host_workers *workers, void (*run)(void *task), band all)
{
    const sward_task_hook hook = host_workers_hook(workers);
    band bands[BANDS];
    for (size_t i = 0; i < BANDS; ++i) {
        bands[i] = (band){all.memory, all.fields, i, NULL};
        bands[i].handle = hook.enqueue(run, &bands[i], hook.user);
    }
    for (size_t i = 0; i < BANDS; ++i) {
        hook.finish(bands[i].handle, hook.user);
    }
}

// Noise is slow, and a few points to a lump of it are enough.
static demo_memory *survey(void)
{
    lattice fields[VALLEY_FIELDS];
    for (valley_field field = 0; field < VALLEY_FIELDS; ++field) {
        const float step = valley_field_size(field) / (8.0f * sample_spacing);
        fields[field] = lattice_create(SAMPLES, (size_t)glm_clamp(step, 2.0f, LATTICE_MAX_STEP));
    }
    const band all = {host_allocate(1, sizeof(demo_memory)), .fields = fields};
    host_workers *workers = host_workers_create(4);
    run_bands(workers, find_fields, all);
    run_bands(workers, fill_maps, all);
    host_workers_destroy(workers);
    for (size_t field = 0; field < VALLEY_FIELDS; ++field) {
        free(fields[field].values);
    }
    return all.memory;
}

// The valley is stretched over the area.
static double place_in(sward_map_area area, size_t axis, float metres)
{
    return area.origin[axis] + metres / VALLEY_SIDE * area.extent[axis];
}

static void stand_at(sward_map_area area, const float place[2], double height, double eye[3])
{
    float fields[VALLEY_FIELDS];
    for (valley_field field = 0; field < VALLEY_FIELDS; ++field) {
        fields[field] = valley_field_at(field, place[0], place[1]);
    }
    eye[0] = place_in(area, 0, place[0]);
    eye[1] = valley_at(place[0], place[1], fields).height + height;
    eye[2] = place_in(area, 1, place[1]);
}

static void lay_paths(demo_memory *memory, sward_map_area area)
{
    for (int path = 0; path < VALLEY_PATHS; ++path) {
        for (size_t i = 0; i < PATH_POINTS; ++i) {
            float place[2];
            valley_path(path, (float)i / (PATH_POINTS - 1), place);
            memory->points[path][i][0] = place_in(area, 0, place[0]);
            memory->points[path][i][1] = place_in(area, 1, place[1]);
        }
        memory->paths[path] =
            (sward_shape){SWARD_SHAPE_PATH, .points = *memory->points[path],
                          .point_count = PATH_POINTS, .width = 1.1f, .soft_edge = 0.9f};
    }
}

static sward_species_desc describe_trees(sward_tree_shape shape, float density, float spacing)
{
    sward_species_desc desc = sward_default_species_desc(SWARD_LOOK_TREE);
    desc.density = density;
    desc.radius = shape == SWARD_TREE_BUSH ? 900.0f : 5000.0f;
    desc.color_variation = 0.55f;
    desc.habitat.max_slope = glm_rad(42.0f);
    desc.tree.shape = shape;
    desc.tree.spacing = spacing;
    desc.tree.min_scale = 0.7f;
    desc.tree.max_scale = 1.4f;
    return desc;
}

static sward_scene_species describe(valley_plant plant, const sward_species_desc *grass)
{
    static const char *const names[VALLEY_PLANTS] = {"grass",   "tall_grass", "flowers",   "wheat",
                                                     "reeds",   "oak",        "broadleaf", "birch",
                                                     "conifer", "bush"};
    const sward_species_desc descs[VALLEY_PLANTS] = {
        *grass,

        sward_ready_species_desc(SWARD_READY_TALL_GRASS),
        sward_ready_species_desc(SWARD_READY_FLOWERS),
        sward_ready_species_desc(SWARD_READY_WHEAT),
        sward_ready_species_desc(SWARD_READY_REEDS),
        describe_trees(SWARD_TREE_OAK, 0.003f, 11.0f),
        describe_trees(SWARD_TREE_BROADLEAF, 0.012f, 6.0f),
        describe_trees(SWARD_TREE_BIRCH, 0.02f, 5.0f),
        describe_trees(SWARD_TREE_CONIFER, 0.02f, 5.0f),
        describe_trees(SWARD_TREE_BUSH, 0.09f, 2.0f),
    };
    sward_scene_species species = {.name = names[plant], .desc = descs[plant]};
    if (plant == VALLEY_MEADOW) {
        species.desc.habitat.max_slope = glm_rad(40.0f);
        species.desc.habitat.slope_fade = glm_rad(9.0f);
    } else if (plant == VALLEY_TALL_GRASS && grass->look == SWARD_LOOK_STYLISED) {
        species.desc.look = SWARD_LOOK_STYLISED;
        species.desc.width *= 2.0f;
        species.desc.density *= 0.6f;
        species.desc.gradient = (sward_pixels){0};
    }
    return species;
}

demo_memory *build_demo(sward_scene *scene, sward_scene_species *species)
{
    demo_memory *memory = survey();
    sward_map_source *ground = &scene->ground.source;
    ground->values = (sward_values){memory->heights, SWARD_VALUE_HEIGHT, SAMPLES, SAMPLES, 0};
    if (ground->area.extent[0] == 0.0) {
        ground->area.extent[0] = ground->area.extent[1] = VALLEY_SIDE;
    }

    // A model of the user's stands where the oaks would, and in place of all other trees.
    const sward_species_desc grass = species->desc;
    const sward_scene_species model = species[1];
    const bool has_model = scene->species_count > 1;
    scene->species_count = has_model ? VALLEY_OAKS + 1 : VALLEY_PLANTS;
    for (valley_plant plant = 0; plant < scene->species_count; ++plant) {
        species[plant] = has_model && plant == VALLEY_OAKS ? model : describe(plant, &grass);
        species[plant].density.values =
            (sward_values){memory->masks[plant], SWARD_VALUE_DENSITY8, SAMPLES, SAMPLES, 0};

        // A mask's pixels lie round its samples, and these are the heights'.
        for (size_t axis = 0; axis < 2; ++axis) {
            const double spacing = ground->area.extent[axis] / (SAMPLES - 1);
            species[plant].density.area.origin[axis] = ground->area.origin[axis] - 0.5 * spacing;
            species[plant].density.area.extent[axis] = SAMPLES * spacing;
        }
    }
    species->desc.color_map = (sward_pixels){**memory->colors, COLOR_SIDE, COLOR_SIDE};

    lay_paths(memory, ground->area);
    scene->exclusions = memory->paths;
    scene->exclusion_count = VALLEY_PATHS;
    stand_at(ground->area, valley_viewpoint, 1.7, scene->camera);
    stand_at(ground->area, valley_view, 6.2, scene->look_at);
    return memory;
}
