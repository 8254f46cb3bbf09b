#include "command/viewpoint.h"

#include "host/fail.h"
#include "host/overview.h"

#include <string.h>
#include <sward/shader/dialect.h>
#include <sward/stands.h>

enum {
    CANDIDATES = 24,
    BEARINGS = 12,
    RAYS = 5
};

static const double eye_height = 1.7;       // m
static const double headroom = 0.7;         // m over the tallest plant near by
static const double small_ground = 12;      // m across ground that is too small to stand in
static const double planted_bearing = 0.65; // rad from +X, toward +Z
static const double ray_spread = 0.33;      // rad between rays
static const double sight_distance = 20;    // m to the point looked at

// The whole world in little, to look round in without loading it.
typedef struct survey {
    sward_map_area area;
    sward_world *ground;
    host_overview masks[SWARD_MAX_SPECIES];
    uint32_t mask_count;
} survey;

// The nearest texel of an overview, or false off its edge.
static bool find_texel(const host_overview *map, double x, double z, size_t *texel)
{
    double column = (x - map->area.origin[0]) / map->area.extent[0] * map->texture.width;
    double row = (z - map->area.origin[1]) / map->area.extent[1] * map->texture.height;
    bool inside =
        column >= 0.0 && column < map->texture.width && row >= 0.0 && row < map->texture.height;
    *texel = inside ? (size_t)row * map->texture.width + (size_t)column : 0;
    return inside;
}

// 0..1, of the densest species.
static double density_at(const survey *scene, double x, double z)
{
    double most = 0.0;
    for (const host_overview *map = scene->masks; map < scene->masks + scene->mask_count; ++map) {
        size_t texel;
        most = find_texel(map, x, z, &texel)
                   ? fmax(most, ((const uint8_t *)map->texture.texels)[texel])
                   : most;
    }
    return most / UINT8_MAX;
}

static bool height_at(const survey *scene, double x, double z, float *height)
{
    return sward_world_ground_height(scene->ground, x, z, height, NULL);
}

typedef struct view_score {
    double grass; // For a grassy foreground and far ground in sight, less any wall or drop ahead.
    double bare;  // Bare ground in sight, which shows what the mask does.
} view_score;

static void score_ray(const survey *scene, const double eye[3], double bearing, view_score *score)
{
    double skyline = -INFINITY;
    for (int step = 0; step < 26; ++step) {
        double range = 2.0 * pow(1.25, step);
        double x = eye[0] + range * cos(bearing);
        double z = eye[2] + range * sin(bearing);
        float height;
        if (!height_at(scene, x, z, &height)) {
            break;
        }
        double rise = (height - eye[1]) / range;
        double density = density_at(scene, x, z);
        if (range < 12.0) {
            score->grass += 2.0 * density - 4.0 * fabs(rise + eye_height / range + 0.06);
        } else if (rise > skyline) {
            double shown = fmin((rise - skyline) * 60.0, 1.5);
            score->grass += shown;
            score->bare += density < 0.03 ? shown : 0.0;
        }
        score->grass -= 6.0 * fmax(rise - 0.25, 0.0);
        skyline = fmax(skyline, rise);
    }
}

static double score_view(const survey *scene, const double eye[3], double bearing)
{
    view_score score = {0};
    for (int ray = -RAYS / 2; ray <= RAYS / 2; ++ray) {
        score_ray(scene, eye, bearing + ray * ray_spread, &score);
    }
    return score.grass + 2.0 * fmin(score.bare, 12.0) - 0.6 * score.bare;
}

// Keeps the bearing from `eye` if it scores better than `best`.
static bool improve_bearing(const survey *scene, const double eye[3], double *best, double *bearing)
{
    bool improved = false;
    for (int i = 0; i < BEARINGS; ++i) {
        double candidate = i * (double)SWARD_TAU / BEARINGS;
        double score = score_view(scene, eye, candidate);
        if (score > *best) {
            *best = score;
            *bearing = candidate;
            improved = true;
        }
    }
    return improved;
}

// Returns whether there is ground.
static bool stand_at(const survey *scene, const double share[2], double eye[3])
{
    float height = 0.0f;
    eye[0] = scene->area.origin[0] + share[0] * scene->area.extent[0];
    eye[2] = scene->area.origin[1] + share[1] * scene->area.extent[1];
    const bool is_ground = height_at(scene, eye[0], eye[2], &height);
    eye[1] = height + eye_height;
    return is_ground;
}

// Returns the bearing.
static double find_standpoint(const survey *scene, double position[3])
{
    double best = -INFINITY;
    double bearing = 0.0;
    stand_at(scene, (double[]){0.5, 0.5}, position);
    for (int row = 0; row < CANDIDATES; ++row) {
        for (int column = 0; column < CANDIDATES; ++column) {
            double eye[3];
            const double share[] = {(column + 1.5) / (CANDIDATES + 2),
                                    (row + 1.5) / (CANDIDATES + 2)};
            if (stand_at(scene, share, eye) && improve_bearing(scene, eye, &best, &bearing)) {
                memcpy(position, eye, sizeof eye);
            }
        }
    }
    return bearing;
}

// From the ground, look along it. From the air or from outside, look at the map's middle.
static void aim_given_camera(const survey *scene, sward_camera *camera, double *bearing)
{
    float ground;
    double best = -INFINITY;
    if (height_at(scene, camera->position[0], camera->position[2], &ground) &&
        camera->position[1] < ground + sight_distance) {
        improve_bearing(scene, camera->position, &best, bearing);
    } else {
        stand_at(scene, (double[]){0.5, 0.5}, camera->target);
    }
}

static survey begin_survey(const sward_world *world, const sward_scene *described,
                           const sward_overview *overviews)
{
    sward_map_desc heights;
    sward_world_get_map(world, sward_map_of_heights(), &heights, NULL);
    const sward_world_desc desc = sward_default_world_desc();
    sward_error error;
    survey scene = {sward_map_area_of(&heights), sward_world_create(&desc, &error),
                    .mask_count = 0};
    host_require(scene.ground &&
                     (overviews->values.columns < 2 || overviews->values.rows < 2 ||
                      sward_world_set_map_image(scene.ground, sward_map_of_heights(), scene.area,
                                                &overviews->values, &error)),
                 &error);
    for (uint32_t i = 0; i < described->species_count; ++i) {
        if (described->species[i].desc.look != SWARD_LOOK_TREE ||
            described->species[i].desc.density > 0.0f) {
            scene.masks[scene.mask_count++] = host_overview_of(
                world, sward_map_of_density((sward_species_id){i + 1}), &overviews[i + 1]);
        }
    }
    return scene;
}

static void end_survey(const survey *scene)
{
    sward_world_destroy(scene->ground);
    for (uint32_t i = 0; i < scene->mask_count; ++i) {
        host_overview_destroy(&scene->masks[i]);
    }
}

static bool keep_tallest(const sward_plant *plant, void *tallest)
{
    *(double *)tallest = fmax(*(double *)tallest, plant->height);
    return true;
}

static double eye_height_at(const sward_world *world, const double place[3])
{
    double tallest = 0.0;
    for (uint32_t i = 0; i < sward_world_species_count(world); ++i) {
        sward_world_visit_plants(
            world, (sward_species_id){i + 1}, (double[]){place[0] - 1.0, place[2] - 1.0},
            (double[]){place[0] + 1.0, place[2] + 1.0}, keep_tallest, &tallest, NULL);
    }
    return fmax(eye_height, tallest + headroom);
}

static void look_down_on(const double middle[3], double radius, sward_camera *camera)
{
    const double away[] = {1.2, 1.1, 1.2};
    for (size_t axis = 0; axis < 3; ++axis) {
        camera->target[axis] = middle[axis];
        camera->position[axis] = middle[axis] + away[axis] * (radius + 0.5);
    }
}

static void look_at_patch(const sward_patch_desc *patch, sward_camera *camera)
{
    double middle[3];
    double radius = 0.0;
    for (size_t axis = 0; axis < 3; ++axis) {
        double low = INFINITY;
        double high = -INFINITY;
        for (size_t i = 0; i < patch->vertex_count; ++i) {
            low = fmin(low, patch->positions[3 * i + axis]);
            high = fmax(high, patch->positions[3 * i + axis]);
        }
        middle[axis] = patch->origin[axis] + (low + high) / 2.0;
        radius = hypot(radius, (high - low) / 2.0);
    }
    look_down_on(middle, radius, camera);
}

// The first patch, if nothing grows on the ground.
static const sward_patch_desc *only_growth(const sward_scene *scene)
{
    const sward_patch_desc *patch = NULL;
    for (uint32_t i = scene->species_count; i-- > 0;) {
        if (scene->species[i].desc.on_ground) {
            return NULL;
        }
        patch = scene->species[i].patch_count ? scene->species[i].patches : patch;
    }
    return patch;
}

// Frames growth that is too small to stand in. Returns whether it is.
static bool look_from_outside(const survey *scene, const sward_patch_desc *patch,
                              sward_camera *camera)
{
    double across = hypot(scene->area.extent[0], scene->area.extent[1]);
    if (patch) {
        look_at_patch(patch, camera);
    } else if (across > 0.0 && across < small_ground) {
        double middle[3];
        stand_at(scene, (double[]){0.5, 0.5}, middle);
        middle[1] -= eye_height;
        look_down_on(middle, across / 2.0, camera);
    } else {
        return false;
    }
    return true;
}

// Stands back from the corner tree of the fullest stand, if any are planted. Its Y is NaN if that
// tree has none yet.
static bool look_at_planted(const sward_world *world, sward_camera *camera)
{
    sward_stand fullest = {0};
    sward_tree_model model;
    for (sward_species_id species = {1}; species.number <= sward_world_species_count(world);
         ++species.number) {
        for (uint32_t number = 0; number < sward_world_stand_count(world, species); ++number) {
            sward_stand stand;
            if (sward_world_stand(world, species, number, &stand) && stand.count > fullest.count) {
                fullest = stand;
                sward_world_tree_model(world, species, &model, NULL);
            }
        }
    }
    double nearest = INFINITY;
    for (const sward_tree_record *record = fullest.records;
         record && record < fullest.records + fullest.count; ++record) {
        const double x =
            fullest.origin[0] +
            sward_tree_offset(record->x, (int32_t)(fullest.origin[0] / SWARD_CELL_SIZE));
        const double z =
            fullest.origin[2] +
            sward_tree_offset(record->z, (int32_t)(fullest.origin[2] / SWARD_CELL_SIZE));
        if (record->scale && x + z < nearest) {
            const double back =
                1.7 * fmaxf(model.height, model.params.spread) * sward_tree_scale(*record).y + 2.0;
            nearest = x + z;
            memcpy(camera->position,
                   (double[]){x - back * cos(planted_bearing),
                              record->y == SWARD_HOLE ? NAN : record->y + eye_height,
                              z - back * sin(planted_bearing)},
                   sizeof camera->position);
        }
    }
    return nearest < INFINITY;
}

static void keep_on_ground(const survey *scene, double position[3])
{
    for (size_t axis = 0; axis < 2 && scene->area.extent[axis] > 0.0; ++axis) {
        position[2 * axis] = fmin(fmax(position[2 * axis], scene->area.origin[axis]),
                                  scene->area.origin[axis] + scene->area.extent[axis]);
    }
}

// Steps aside, by as little as it can, from any tree that would fill the picture.
static void leave_trees(const sward_world *world, double position[3])
{
    for (int step = 0; step < 200; ++step) {
        const double away = 1.5 * sqrt(step);
        const double x = position[0] + away * cos(2.4 * step);
        const double z = position[2] + away * sin(2.4 * step);
        float ground;
        sward_tree_hit hit;
        if (sward_world_ground_height(world, x, z, &ground, NULL) &&
            sward_world_nearest_tree(world,
                                     &(sward_tree_probe){.start = {x, ground + eye_height, z},
                                                         .reach = 2.0f - (float)step / 100.0f},
                                     &hit, NULL) &&
            !hit.tree.id.number) {
            position[0] = x;
            position[2] = z;
            return;
        }
    }
}

// A flag's point, or else the scene's. Returns whether there is one.
static bool take_point(const app_source *source, numbers flag, const double wished[3],
                       double point[3])
{
    bool given = flag.given || !isnan(wished[0]);
    if (flag.given) {
        place_in_world(source, &flag.value[0], &flag.value[2]);
    }
    if (given) {
        memcpy(point, flag.given ? flag.value : wished, sizeof(double[3]));
    }
    return given;
}

sward_camera choose_camera(const app_source *source, const sward_overview *overviews,
                           const render_options *options, sward_observer_id observer)
{
    sward_world *world = sward_world_file_world(source->file);
    sward_camera camera = sward_default_camera();
    camera.width = options->width;
    camera.height = options->height;
    camera.vertical_fov = options->vertical_fov;

    // The scene's point to look at suits only the scene's own camera.
    double bearing = NAN;
    double listed_eye = NAN;
    double tilt = 0.16; // m down for each along
    bool placed = take_point(source, options->camera, source->scene->camera, camera.position);
    const double *wished =
        options->camera.given ? (const double[]){NAN, NAN, NAN} : source->scene->look_at;
    bool aimed = take_point(source, options->look_at, wished, camera.target);
    if (!placed || !aimed) {
        survey scene = begin_survey(world, source->scene, overviews);
        if (placed) {
            aim_given_camera(&scene, &camera, &bearing);
        } else if (!aimed &&
                   look_from_outside(&scene, only_growth(sward_world_file_scene(source->file)),
                                     &camera)) {
            placed = true;
        } else if (!aimed && look_at_planted(world, &camera)) {
            keep_on_ground(&scene, camera.position);
            bearing = planted_bearing;
            tilt = -0.1;
            listed_eye = camera.position[1];
            camera.position[1] = isnan(listed_eye) ? 0.0 : listed_eye;
        } else {
            bearing = find_standpoint(&scene, camera.position);
        }
        end_survey(&scene);
    }

    sward_error error;
    host_require(sward_world_move_observer(world, observer, camera.position, &error) &&
                     sward_world_load(world, INFINITY, &error),
                 &error);
    if (!placed) {
        leave_trees(world, camera.position);
    }
    float ground;
    if (!placed &&
        sward_world_ground_height(world, camera.position[0], camera.position[2], &ground, NULL)) {
        // Listed trees that have heights of their own may be far from the ground.
        const double standing = ground + eye_height_at(world, camera.position);
        const bool is_aloft = !isnan(listed_eye) && fabs(listed_eye - standing) > sight_distance;
        camera.position[1] = is_aloft ? listed_eye : standing;
    }
    if (!aimed && !isnan(bearing)) {
        camera.target[0] = camera.position[0] + sight_distance * cos(bearing);
        camera.target[1] = camera.position[1] - sight_distance * tilt;
        camera.target[2] = camera.position[2] + sight_distance * sin(bearing);
    }
    return camera;
}
