#include "command/viewpoint.h"

#include "command/demo.h"

#include <string.h>
#include <sward/shader/ground.h>
#include <sward/shader_data.h>

enum {
    CANDIDATES = 24,
    BEARINGS = 12,
    RAYS = 5
};

static const double eye_height = 1.7;    // m
static const double ray_spread = 0.33;   // rad between rays
static const double sight_distance = 20; // m to the point looked at

// 0..1, from the nearest pixel of the mask.
static double density_at(const app_scene *scene, double x, double z)
{
    const sward_texture *map =
        sward_world_texture(scene->world, scene->grass, SWARD_TEXTURE_DENSITY);
    double column = (x - scene->area.origin[0]) / scene->area.extent[0] * map->width;
    double row = (z - scene->area.origin[1]) / scene->area.extent[1] * map->height;
    return sward_fetch((sward_samples){map->texels, map->width},
                       sward_clamp_int((int32_t)column, 0, (int32_t)map->width - 1),
                       sward_clamp_int((int32_t)row, 0, (int32_t)map->height - 1)) /
           UINT16_MAX;
}

typedef struct view_score {
    double grass; // For a grassy foreground and far ground in sight, less any wall or drop ahead.
    double bare;  // Bare ground in sight, which shows what the mask does.
} view_score;

static void score_ray(const app_scene *scene, const double eye[3], double bearing,
                      view_score *score)
{
    double skyline = -INFINITY;
    for (int step = 0; step < 26; ++step) {
        double range = 2.0 * pow(1.25, step);
        double x = eye[0] + range * cos(bearing);
        double z = eye[2] + range * sin(bearing);
        float height;
        if (!sward_world_ground_height(scene->world, x, z, &height)) {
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

static double score_view(const app_scene *scene, const double eye[3], double bearing)
{
    view_score score = {0};
    for (int ray = -RAYS / 2; ray <= RAYS / 2; ++ray) {
        score_ray(scene, eye, bearing + ray * ray_spread, &score);
    }
    return score.grass + 2.0 * fmin(score.bare, 12.0) - 0.6 * score.bare;
}

// Keeps the bearing from `eye` if it scores better than `best`.
static bool improve_bearing(const app_scene *scene, const double eye[3], double *best,
                            double *bearing)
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

static void stand_at(const app_scene *scene, const double share[2], double eye[3])
{
    float height = 0.0f;
    eye[0] = scene->area.origin[0] + share[0] * scene->area.extent[0];
    eye[2] = scene->area.origin[1] + share[1] * scene->area.extent[1];
    sward_world_ground_height(scene->world, eye[0], eye[2], &height);
    eye[1] = height + eye_height;
}

// Returns the bearing.
static double find_standpoint(const app_scene *scene, double position[3])
{
    double best = -INFINITY;
    double bearing = 0.0;
    for (int row = 0; row < CANDIDATES; ++row) {
        for (int column = 0; column < CANDIDATES; ++column) {
            double eye[3];
            stand_at(scene,
                     (double[]){(column + 1.5) / (CANDIDATES + 2), (row + 1.5) / (CANDIDATES + 2)},
                     eye);
            if (improve_bearing(scene, eye, &best, &bearing)) {
                memcpy(position, eye, sizeof eye);
            }
        }
    }
    return bearing;
}

// From the ground, look along it. From the air or from outside, look at the map's middle.
static void aim_given_camera(const app_scene *scene, sward_camera *camera, double *bearing)
{
    float ground;
    double best = -INFINITY;
    if (sward_world_ground_height(scene->world, camera->position[0], camera->position[2],
                                  &ground) &&
        camera->position[1] < ground + sight_distance) {
        improve_bearing(scene, camera->position, &best, bearing);
    } else {
        stand_at(scene, (double[]){0.5, 0.5}, camera->target);
    }
}

sward_camera choose_camera(const app_scene *scene, const render_options *options)
{
    sward_camera camera = sward_default_camera();
    camera.width = options->width;
    camera.height = options->height;

    double bearing = NAN;
    if (options->camera.given) {
        memcpy(camera.position, options->camera.value, sizeof camera.position);
        aim_given_camera(scene, &camera, &bearing);
    } else if (options->source.heightmap || options->source.density) {
        bearing = find_standpoint(scene, camera.position);
    } else {
        stand_at(scene, demo_standpoint, camera.position);
        stand_at(scene, demo_sight, camera.target);
    }

    if (options->look_at.given) {
        memcpy(camera.target, options->look_at.value, sizeof camera.target);
    } else if (!isnan(bearing)) {
        camera.target[0] = camera.position[0] + sight_distance * cos(bearing);
        camera.target[1] = camera.position[1] - sight_distance * 0.16;
        camera.target[2] = camera.position[2] + sight_distance * sin(bearing);
    }
    return camera;
}
