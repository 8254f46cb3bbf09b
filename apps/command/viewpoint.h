// Placing the camera when the user has not.
#ifndef APP_VIEWPOINT_H
#define APP_VIEWPOINT_H

#include "command/scene.h"

sward_camera choose_camera(const app_scene *scene, const render_options *options);

#endif
