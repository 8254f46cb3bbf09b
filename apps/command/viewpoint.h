// Placing the camera when the user has not.
#ifndef APP_VIEWPOINT_H
#define APP_VIEWPOINT_H

#include "command/source.h"

// `overviews` has one for the heights and then one for each species. Loads the world round the
// camera.
sward_camera choose_camera(const app_source *source, const sward_overview *overviews,
                           const render_options *options, sward_observer_id observer);

#endif
