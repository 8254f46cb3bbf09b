// A validated device and a small world to take pictures of. Any validation message fails the test.
#ifndef TESTS_RIG_H
#define TESTS_RIG_H

#include "support.h"

#include "host/grass.h"
#include "host/target.h"

typedef struct test_rig {
    host_device host;
    host_device opengl; // For the tests that create it.
    sward_world *world;
    sward_observer_id observer;
    sward_species_id species[2];  // The second has no blades until a test gives it some.
    host_grass grass[2][4][2][2]; // By API, tier, MSAA and reversed depth.
} test_rig;

// Runs the tests, giving each the rig with endless flat ground and the default wind and grass.
#define RIG_TEST(test) cmocka_unit_test_setup_teardown(test, rig_reset, rig_check_validation)
#define RUN_RIG_TESTS(tests) cmocka_run_group_tests(tests, rig_create, rig_destroy)
int rig_create(void **state);
int rig_destroy(void **state);
int rig_reset(void **state);
int rig_check_validation(void **state);

// 60 blades a square metre, out to 30 m.
sward_species_desc rig_species(sward_look look);
void rig_set_species(const test_rig *rig, int which, sward_species_desc desc);
void rig_set_wind(const test_rig *rig, float strength);

typedef struct test_shot { // NOLINT(clang-analyzer-optin.performance.Padding)
    sward_camera camera;
    sward_debug debug;
    sward_light light;
    sward_quality quality;
    bool opengl;
    sward_tier tier;
    bool msaa;
    const sward_lod_eye *lod; // NULL for the camera's own.
    bool terrain;             // Draws the sky and the terrain first. Otherwise the rest is black.
    bool as_it_stands; // Otherwise the observer goes to the LOD eye, and waits for its ground.
    bool occluders;    // Gives the canvas the depth of the terrain and the wall.
    bool for_shadows;
    float wall_distance; // m to a black wall that fills the view; 0 for none
} test_shot;

// 480 by 270 from eye height, a little downward, in the raster tier with MSAA.
test_shot default_shot(void);
void aim(test_shot *shot, const double position[3], const double target[3]);

// Makes every blade pure white, so that brightness is coverage.
void light_flat(test_shot *shot);

typedef struct test_picture {
    uint8_t *rgb; // Lasts until the test ends.
    uint32_t width, height;
    sward_stats stats;
} test_picture;

static inline host_device *rig_host(test_rig *rig, const test_shot *shot)
{
    return shot->opengl ? &rig->opengl : &rig->host;
}

// That the shot is drawn with. It is made when first needed.
host_grass *rig_grass(test_rig *rig, const test_shot *shot);

test_picture take_picture(test_rig *rig, const test_shot *shot);
test_picture read_picture(host_device *host, const host_target *target);
sward_view view_of(const sward_camera *camera);

// Root mean square, in sRGB steps of 255.
double difference(test_picture a, test_picture b);

// Exact for the rasteriser's samples. Triangles depend a little on their order, which varies:
// depths can tie, and lavapipe rounds a pixel again whenever it draws beside it.
void assert_same_picture(test_picture actual, test_picture expected);

// Mean linear green, 0..1, of a rectangle of pixels or of them all.
double brightness_in(test_picture picture, uint32_t x, uint32_t y, uint32_t width, uint32_t height);
double brightness(test_picture picture);

#endif
