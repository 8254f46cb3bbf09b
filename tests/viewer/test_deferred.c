// Ground that is shaded last, from its depth, against the same ground shaded as it is drawn.
#include "host/deferred.h"
#include "rig.h"

enum {
    WIDTH = 150, // No whole number of tiles.
    HEIGHT = 90,
};

typedef struct easel {
    host_device *host;
    host_backdrop backdrops[2]; // By whether they defer.
    host_deferred deferred;
    host_target drawn;
} easel;

static float holed_hills(double x, double z)
{
    return hypot(x - 30, z - 34) < 4 ? NAN : (float)(3 * sin(x / 6) * cos(z / 5));
}

static void sow(test_rig *rig)
{
    const sward_map_area area = {{-30, -40}, {60, 60}};
    set_ground(rig->world, area, 61, holed_hills);
    rig_set_species(rig, 1, sward_ready_species_desc(SWARD_READY_WHEAT));
    set_density(rig->world, rig->species[0], area, 2, (uint16_t[]){0, 65535, 0, 65535});
    set_density(rig->world, rig->species[1], area, 2, (uint16_t[]){65535, 0, 0, 0});
    go_to(rig->world, rig->observer, 0, 0);
}

// Terrain that is drawn after the depth is kept stands in for plants.
static test_picture paint(const easel *on, const sward_view *view, bool defers)
{
    host_device *host = on->host;
    const host_backdrop *backdrop = &on->backdrops[defers];
    const sward_light light = sward_default_light();
    host->api->begin(host);
    host_backdrop_aim(backdrop, view, &light);
    host_target depth_alone = on->drawn;
    depth_alone.formats = host_without_color(depth_alone.formats);
    host->api->begin_pass(host, &depth_alone, true);
    if (defers) {
        host_backdrop_draw_depth(host, backdrop, view);
    }
    host->api->end_pass(host);
    host_deferred_keep_depth(host, &on->deferred, backdrop, &on->drawn);
    if (!defers) {
        host->api->begin_pass(host, &on->drawn, false);
        host_backdrop_draw(host, backdrop, view, &light);
        host->api->end_pass(host);
    }
    host_deferred_shade(host, &on->deferred, backdrop, &on->drawn);
    host_deferred_develop(host, &on->deferred, backdrop, &on->drawn);
    host->api->submit(host);
    return read_picture(host, &on->deferred.sheets[HOST_SHEET_PICTURE]);
}

static void compare_views(const easel *on)
{
    static const struct {
        double eye[3];
        float orthographic_height;
        double allowed; // For edges, where the pixel is shaded at another place.
    } shots[] = {
        {{4, 6, 12}, 0, 2}, {{-45, 1, 30}, 0, 1.5}, {{5, -9, 5}, 0, 4.5}, {{30, 40, 30}, 50, 2.5}};
    test_picture last = {0};
    for (size_t i = 0; i < LENGTH(shots); ++i) {
        test_shot shot = default_shot();
        aim(&shot, shots[i].eye, (double[]){0, 0, -6});
        shot.camera.width = WIDTH;
        shot.camera.height = HEIGHT;
        shot.camera.far_plane = 500;
        shot.camera.orthographic_height = shots[i].orthographic_height;
        const sward_view view = view_of(&shot.camera);
        const test_picture picture = paint(on, &view, true);
        assert_between(difference(picture, paint(on, &view, false)), 0, shots[i].allowed);
        assert_true(i == 0 || difference(picture, last) > 20);
        last = picture;
    }
}

static void compare_on(test_rig *rig, host_device *host)
{
    const VkExtent2D size = {WIDTH, HEIGHT};
    sow(rig);
    easel on = {host, .deferred = host_deferred_create(host),
                .drawn = host->api->target_create(host, host_deferred_formats(), size)};
    host_deferred_resize(host, &on.deferred, size);
    for (int defers = 0; defers < 2; ++defers) {
        on.backdrops[defers] =
            host_backdrop_create(host, rig->world, rig->observer, NULL,
                                 (host_looks){on.drawn.formats, .defers = defers});
    }
    compare_views(&on);
    for (int defers = 0; defers < 2; ++defers) {
        host_backdrop_destroy(host, &on.backdrops[defers]);
    }
    host_deferred_destroy(host, &on.deferred);
    host->api->target_destroy(host, &on.drawn);
}

static void compute_gives_the_same_ground(void **state)
{
    test_rig *rig = *state;
    compare_on(rig, &rig->host);
}

static void so_does_opengl_3_3(void **state)
{
    test_rig *rig = *state;
    host_opengl_create(&rig->opengl, HOST_OPENGL_3_3, true);
    compare_on(rig, &rig->opengl);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(compute_gives_the_same_ground),
        RIG_TEST(so_does_opengl_3_3),
    };
    return RUN_RIG_TESTS(tests);
}
