// Walking and flying.
#ifndef VIEWER_PLAYER_H
#define VIEWER_PLAYER_H

#include "viewer/controls.h"

typedef struct viewer_player {
    double eye[3];      // m
    double velocity[3]; // m/s
    double yaw, pitch;  // rad from -Z toward +X, and above the horizon
    double stature;     // m from the feet to the eye
    bool flies;
    bool stands; // On the ground.
} viewer_player;

// It walks if the camera is about at eye height, and otherwise flies.
viewer_player player_at(const sward_camera *camera, const sward_world *world);

void player_look(viewer_player *player, const viewer_controls *controls, double seconds);
void player_move(viewer_player *player, const sward_world *world, const viewer_controls *controls,
                 double seconds);

// Returns false if it cannot land, with no ground below.
bool player_toggle_flight(viewer_player *player, const sward_world *world);

// The way that it looks, of length 1.
void player_sight(const viewer_player *player, double sight[3]);
sward_camera player_camera(const viewer_player *player);

// Of the default capsule.
sward_body_pose player_pose(const viewer_player *player);

#endif
