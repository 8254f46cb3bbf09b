#include "sample.h"

#include "marks.h"
#include "woods.h"

#include <sward/shader/hash.h>

enum {
    SAMPLES = SAMPLE_SIDE + 1
};

static const sward_species_id grass = {1};
static const sward_species_id posts = {2};

static void describe_species(sward_scene_species species[4])
{
    static const uint8_t pixels[] = {9, 99, 200, 255, 90, 160, 30, 0, 70, 80, 9, 255, 1, 2, 3, 99};
    static const sward_vertex corners[] = {{{0, 0, 0}, {0}, {0}, {1, 0, 0}},
                                           {{0.1f, 0, 0}, {0}, {1, 0}, {0}},
                                           {{0, 0.4f, 0.3f}, {0}, {0, 1}, {0}}};
    static const uint32_t indices[] = {0, 2, 1};
    static const sward_mesh petal = {corners, 3, indices, 3, {pixels, 2, 2}, 0.4f};
    static const sward_prototype flower = {{{&petal, 1}}, 0.5f};
    static const float eaves[] = {0, 0, 0, 2, 0, 0, 0, 0.5f, 2};
    static const sward_patch_desc roof = {{9, 5, 9}, eaves, 3, 0, indices, 3, .max_slope = 1};
    static const uint8_t mask[] = {255, 255, 200, 255, 255, 255, 0, 255, 90};
    static sward_tree avenue[70];
    for (size_t i = 0; i < LENGTH(avenue); ++i) {
        avenue[i] = tree_at(0.6 * (double)i, 44);
    }
    species[0] = (sward_scene_species){"grass",
                                       sward_default_species_desc(SWARD_LOOK_NATURAL),
                                       {.values = {mask, SWARD_VALUE_DENSITY8, 3, 3, 0}},
                                       &roof,
                                       .patch_count = 1};
    species[0].desc.gradient = species[0].desc.color_map = (sward_pixels){pixels, 2, 2};
    species[1] = (sward_scene_species){"posts", post_species(0.01f), .trees = avenue,
                                       .tree_count = LENGTH(avenue)};
    species[2] = (sward_scene_species){"reeds", sward_default_species_desc(SWARD_LOOK_STYLISED),
                                       .patch_count = 0};
    species[2].desc.density = 2;
    species[2].desc.mask = (sward_pixels){pixels, 4, 4};
    species[3] = (sward_scene_species){"flowers", sward_default_species_desc(SWARD_LOOK_MODELLED),
                                       .patch_count = 0};
    species[3].desc.modelled.plants = (sward_plant_set){&flower, .prototype_count = 1};
    for (size_t i = 0; i < 4; ++i) {
        species[i].desc.radius = 30;
    }
}

const sward_scene *sample_scene(void)
{
    static const double bends[] = {0, 3, 30, 4, 33.3, 9};
    static const sward_shape shapes[] = {
        {SWARD_SHAPE_BOX, {40, 20}, .size = {5, 3}, .yaw = 0.3f, .soft_edge = 1},
        {SWARD_SHAPE_PATH, .points = bends, 3, .width = 2}};
    static float heights[SAMPLES * SAMPLES];
    static sward_scene_species species[4];
    static sward_event walk;
    static sward_scene scene;
    for (uint32_t i = 0; i < LENGTH(heights); ++i) {
        heights[i] = (float)((i % SAMPLES + i / SAMPLES) % 16) / 32;
    }
    describe_species(species);
    walk = sward_default_event(SWARD_EVENT_BODY);
    walk.path = bends;
    walk.point_count = 3;

    scene = sward_default_scene();
    scene.ground.source.values = (sward_values){heights, SWARD_VALUE_HEIGHT, SAMPLES, SAMPLES, 0};
    scene.species = species;
    scene.species_count = LENGTH(species);
    scene.exclusions = shapes;
    scene.exclusion_count = LENGTH(shapes);
    scene.events = &walk;
    scene.event_count = 1;
    scene.wind_noise = scene.scatter_noise = species[0].desc.gradient;
    return &scene;
}

void bake_sample(const char *path)
{
    sward_error error;
    assert_done(sward_bake(sample_scene(), path, &(sward_bake_desc){.overwrite = true}, &error),
                &error);
}

sward_world_file *open_world_file(const char *path)
{
    sward_error error;
    const sward_world_desc desc = sward_default_world_desc();
    sward_world_file *file = sward_world_file_open(path, &desc, &error);
    assert_done(file, &error);
    return file;
}

static bool look_round(sward_world *world, sward_error *error)
{
    const sward_observer_id observer =
        sward_world_add_observer(world, &(sward_observer_desc){.radius = SAMPLE_SIDE}, error);
    const bool loaded = observer.number && sward_world_load(world, INFINITY, error);
    sward_world_remove_observer(world, observer, NULL);
    return loaded;
}

static bool find_scattered(const sward_tree *tree, void *id)
{
    *(sward_tree_id *)id = tree->id;
    return tree->position[2] == 44;
}

static bool fell_scattered(sward_world *world, sward_error *error)
{
    sward_tree_id id = {0};
    return look_round(world, error) &&
           sward_world_visit_trees(world, posts, (double[]){0, 0},
                                   (double[]){SAMPLE_SIDE, SAMPLE_SIDE}, find_scattered, &id,
                                   error) &&
           sward_world_fell(world, id, error);
}

bool make_move(sward_world *world, int move, sward_error *error)
{
    const sward_tree_group avenue = {{posts.number | 1 << 8}, 70};
    const sward_tree trees[] = {tree_at(5, 30), tree_at(7, 31), tree_at(-2, 33)};
    const sward_block mound = {{20, 30}, {(float[]){3, 4, NAN, 4}, SWARD_VALUE_HEIGHT, 2, 2, 0}};
    const sward_block bare = {{32, 32}, {NULL, SWARD_VALUE_DENSITY8, 1, 1, 0}};
    const sward_swath swath = circle_at(6 + 2 * move, 14, 1.5f);
    switch (move) {
    case 0:
        return sward_world_insert(world, sward_map_of_heights(), &mound, error);
    case 1:
        return sward_world_insert(world, sward_map_of_density(grass), &bare, error);
    case 2:
        return sward_world_cut(world, &swath, 0.1f, &(sward_harvest){0}, error);
    case 3:
        return sward_world_plant(world, posts, trees, 2, NULL, error);
    case 4:
        return sward_world_burn(world, &swath, error);
    case 5:
        return sward_world_move_tree(world, sward_tree_in_group(avenue, 3), trees + 2, error);
    case 6:
        return sward_world_fell(world, sward_tree_in_group(avenue, 66), error);
    case 7:
        return fell_scattered(world, error);
    case 8:
        return sward_world_ignite(world, &swath, NULL, error);
    case 9:
        return sward_world_set_time(world, 0.5, error) && sward_world_update(world, error);
    case 10:
        return sward_world_extinguish(world, (sward_swath[]){circle_at(20, 14, 1)}, error);
    case 11:
        return sward_world_set_regrowth(world, 0.001f, error);
    default:
        return look_round(world, error);
    }
}

void make_moves(sward_world *world)
{
    for (int move = 0; move < SAMPLE_MOVES; ++move) {
        sward_error error;
        assert_done(make_move(world, move, &error), &error);
    }
}

// A sum of these does not depend on the order in which things are visited.
static uint64_t hash_of(double x, double z, double value)
{
    return sward_hash_point((uint32_t)llround(isnan(value) ? -1 : 1000 * value),
                            (uint32_t)llround(1000 * x), (uint32_t)llround(1000 * z));
}

static bool digest_tree(const sward_tree *tree, void *sum)
{
    *(uint64_t *)sum += tree->id.number + hash_of(tree->position[0], tree->position[2],
                                                  tree->position[1] + tree->yaw + tree->scale[1]);
    return true;
}

static bool digest_flame(const sward_flame *flame, void *sum)
{
    *(uint64_t *)sum += hash_of(flame->position[0], flame->position[2], flame->area);
    return true;
}

static uint64_t digest_of_map(const sward_world *world, sward_map_id map, const double min[2],
                              const double max[2])
{
    const bool of_heights = map.number == sward_map_of_heights().number;
    const sward_value_type type = of_heights ? SWARD_VALUE_HEIGHT : SWARD_VALUE_DENSITY16;
    sward_error error;
    sward_block found;
    assert_done(sward_world_search(world, map, min, max, type, NULL, 0, &found, &error), &error);
    const size_t count = (size_t)found.values.columns * found.values.rows;
    void *values = calloc(count + 1, sward_value_size(type));
    assert_done(sward_world_search(world, map, min, max, type, values, count, &found, &error),
                &error);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; ++i) {
        sum += hash_of(map.number, (double)i,
                       of_heights ? ((float *)values)[i] : (float)((uint16_t *)values)[i]);
    }
    free(values);
    return sum;
}

uint64_t digest_of_state(sward_world *world)
{
    const double min[] = {-8, -8};
    const double max[] = {SAMPLE_SIDE + 1, SAMPLE_SIDE + 1};
    uint64_t sum = hash_of(0, 0, sward_world_time(world));
    sward_error error;
    assert_done(look_round(world, &error) &&
                    sward_world_visit_trees(world, posts, min, max, digest_tree, &sum, &error) &&
                    sward_world_visit_flames(world, min, max, digest_flame, &sum, &error),
                &error);
    sum += digest_of_map(world, sward_map_of_heights(), min, max) +
           digest_of_map(world, sward_map_of_density(grass), min, max);
    for (int square = 0; square < 4 * SAMPLE_SIDE; ++square) {
        sum += hash_of(square, 0, cover_at(world, 0.25 * square + 0.1, 14.1).state);
    }
    return sum;
}
