#include "viewer/player.h"

#include "viewer/aim.h"

#include <math.h>

static const double standing = 1.7;      // m
static const double crouching = 0.9;     // m
static const double lowest_flight = 0.2; // m
static const double shoulders = 0.3;     // m that it keeps from a trunk
static const double walking_speed = 3.5; // m/s
static const double jump_speed = 4.6;    // m/s
static const double gravity = 14.0;      // m/s2. A true one feels like floating.
static const double ceiling = 2.0 * SWARD_MAX_HEIGHT;
static const double radians_a_pixel = 0.0022;
static const double radians_a_second = 1.6;
static const double steepest_look = 1.55;      // rad
static const double longest_step = 1.0 / 60.0; // s, so that no trunk is stepped through

// NaN where there is no ground, or none is loaded.
static double clearance(const viewer_player *player, const sward_world *world)
{
    return player->eye[1] - ground_at(world, player->eye[0], player->eye[2]);
}

viewer_player player_at(const sward_camera *camera, const sward_world *world)
{
    const double *eye = camera->position;
    const double *target = camera->target;
    viewer_player player = {
        .eye = {eye[0], eye[1], eye[2]},
        .yaw = atan2(target[0] - eye[0], eye[2] - target[2]),
        .pitch = atan2(target[1] - eye[1], hypot(target[0] - eye[0], target[2] - eye[2])),
        .stature = standing,
    };
    player.flies = !(fabs(clearance(&player, world) - standing) < 0.8);
    return player;
}

void player_look(viewer_player *player, const viewer_controls *controls, double seconds)
{
    const double turn = radians_a_second * seconds;
    player->yaw +=
        radians_a_pixel * controls->motion[0] + turn * controls_axis(controls, CONTROL_TURN_LEFT);
    player->pitch +=
        turn * controls_axis(controls, CONTROL_LOOK_DOWN) - radians_a_pixel * controls->motion[1];
    player->pitch = fmin(fmax(player->pitch, -steepest_look), steepest_look);
}

void player_sight(const viewer_player *player, double sight[3])
{
    sight[0] = sin(player->yaw) * cos(player->pitch);
    sight[1] = sin(player->pitch);
    sight[2] = -cos(player->yaw) * cos(player->pitch);
}

// Moves a value toward its goal, by the same amount however the time is divided.
static void ease(double *value, double goal, double seconds)
{
    *value = goal + (*value - goal) * exp(-12.0 * seconds);
}

// A walker keeps its own speed up and down.
static void steer(viewer_player *player, const viewer_controls *controls, double speed,
                  double seconds)
{
    const double ahead = controls_axis(controls, CONTROL_BACK);
    const double aside = controls_axis(controls, CONTROL_LEFT);
    const double pitch = player->flies ? player->pitch : 0.0;
    const double way[] = {
        ahead * sin(player->yaw) * cos(pitch) + aside * cos(player->yaw),
        player->flies ? ahead * sin(pitch) + controls_axis(controls, CONTROL_DOWN) : 0.0,
        aside * sin(player->yaw) - ahead * cos(player->yaw) * cos(pitch),
    };
    const double length = fmax(hypot(hypot(way[0], way[2]), way[1]), 1.0);
    for (size_t axis = 0; axis < 3; axis += player->flies ? 1 : 2) {
        ease(&player->velocity[axis], speed * way[axis] / length, seconds);
    }
}

static void fly(viewer_player *player, const sward_world *world, const viewer_controls *controls,
                double seconds)
{
    const double height = clearance(player, world);
    const double speed = 8.0 + 0.5 * (isnan(height) ? 40.0 : fmin(height, 1000.0));
    steer(player, controls, speed * (controls_active(controls, CONTROL_RUN) ? 4.0 : 1.0), seconds);
    for (size_t axis = 0; axis < 3; ++axis) {
        player->eye[axis] += player->velocity[axis] * seconds;
    }
    const double ground = ground_at(world, player->eye[0], player->eye[2]);
    player->eye[1] = fmin(fmax(player->eye[1], ground + lowest_flight), ceiling);
}

static bool leave_trunk(const sward_tree *tree, void *user)
{
    viewer_player *player = user;
    const double away[] = {player->eye[0] - tree->position[0], player->eye[2] - tree->position[2]};
    const double distance = hypot(away[0], away[1]);
    const double least = shoulders + fmin(0.02 * tree->height, 1.0);
    const double above_root = player->eye[1] - tree->position[1];
    const bool is_bush = tree->height < 2.0 * standing;
    if (!is_bush && above_root > 0.0 && above_root < tree->height && distance > 0.0 &&
        distance < least) {
        player->eye[0] = tree->position[0] + away[0] * least / distance;
        player->eye[2] = tree->position[2] + away[1] * least / distance;
    }
    return true;
}

// Slides along trunks, and along the ground's edge.
static void step_across(viewer_player *player, const sward_world *world, double seconds)
{
    const viewer_player before = *player;
    double *eye = player->eye;
    eye[0] += player->velocity[0] * seconds;
    eye[2] += player->velocity[2] * seconds;
    sward_world_visit_trees(world, (sward_species_id){0}, (double[]){eye[0] - 2.0, eye[2] - 2.0},
                            (double[]){eye[0] + 2.0, eye[2] + 2.0}, leave_trunk, player, NULL);
    eye[0] = isnan(ground_at(world, eye[0], before.eye[2])) ? before.eye[0] : eye[0];
    eye[2] = isnan(ground_at(world, eye[0], eye[2])) ? before.eye[2] : eye[2];
}

static void walk(viewer_player *player, const sward_world *world, const viewer_controls *controls,
                 double seconds)
{
    const bool crouches = controls_active(controls, CONTROL_DOWN);
    const double pace = crouches ? 0.45 : controls_active(controls, CONTROL_RUN) ? 2.3 : 1.0;
    steer(player, controls, walking_speed * pace, seconds);
    step_across(player, world, seconds);
    ease(&player->stature, crouches ? crouching : standing, seconds);
    if (player->stands && controls_active(controls, CONTROL_UP)) {
        player->stands = false;
        player->velocity[1] = jump_speed;
    }
    player->velocity[1] -= gravity * seconds;
    player->eye[1] += player->velocity[1] * seconds;

    // Its feet stay on the ground downhill, unless that is a cliff.
    const double gap = clearance(player, world) - player->stature;
    player->stands = gap <= (player->stands ? 0.4 : 0.0);
    if (player->stands) {
        player->eye[1] -= gap;
        player->velocity[1] = 0.0;
    }
}

void player_move(viewer_player *player, const sward_world *world, const viewer_controls *controls,
                 double seconds)
{
    player->flies |= isnan(clearance(player, world));
    const int steps = (int)ceil(seconds / longest_step);
    for (int step = 0; step < steps; ++step) {
        (player->flies ? fly : walk)(player, world, controls, seconds / steps);
    }
}

bool player_toggle_flight(viewer_player *player, const sward_world *world)
{
    if (isnan(clearance(player, world))) {
        return false;
    }
    player->flies = !player->flies;
    player->stands = false;
    player->velocity[1] = 0.0;
    return true;
}

sward_camera player_camera(const viewer_player *player)
{
    sward_camera camera = sward_default_camera();
    player_sight(player, camera.target);
    for (size_t axis = 0; axis < 3; ++axis) {
        camera.position[axis] = player->eye[axis];
        camera.target[axis] = player->eye[axis] + 10.0 * camera.target[axis];
    }
    return camera;
}

sward_body_pose player_pose(const viewer_player *player)
{
    const double middle = 0.5 * sward_default_body_desc(SWARD_BODY_CAPSULE).height;
    return (sward_body_pose){
        .position = {player->eye[0], player->eye[1] - player->stature + middle, player->eye[2]}};
}
