#include "rig.h"

#include "host/backdrop.h"

static uint8_t *pictures[2048];
static size_t picture_count;

int rig_create(void **state)
{
    static test_rig rig;
    host_device_create(&rig.host, true);
    rig.world = create_world();
    for (size_t i = 0; i < LENGTH(rig.species); ++i) {
        rig.species[i] = add_species(rig.world, 0);
    }
    rig.observer = add_observer(rig.world, 0, 0);
    *state = &rig;
    return 0;
}

// The validation layer names whatever is still alive when the device goes.
int rig_destroy(void **state)
{
    test_rig *rig = *state;
    for (size_t i = 0; i < sizeof rig->grass / sizeof(host_grass); ++i) {
        host_grass_destroy(&rig->grass[i / 16][i / 4 % 4][i / 2 % 2][i % 2]);
    }
    sward_world_destroy(rig->world);
    host_device_destroy(&rig->host);
    if (rig->opengl.api) {
        rig->opengl.api->destroy(&rig->opengl);
    }
    if (rig->host.validation_messages + rig->opengl.validation_messages) {
        exit(EXIT_FAILURE); // cmocka does not count a failed group teardown.
    }
    return 0;
}

int rig_reset(void **state)
{
    const test_rig *rig = *state;
    sward_species_desc none = rig_species(SWARD_LOOK_NATURAL);
    none.density = 0;
    rig_set_species(rig, 0, rig_species(SWARD_LOOK_NATURAL));
    rig_set_species(rig, 1, none);
    rig_set_wind(rig, sward_default_wind().strength);
    for (sward_map_id map = sward_map_of_heights(); map.number <= 1 + LENGTH(rig->species);
         ++map.number) {
        const sward_map_desc plain = sward_default_map_desc(map);
        assert_true(sward_world_set_map(rig->world, map, &plain, NULL));
    }

    // Long enough for any trail to rise and any scar to heal.
    assert_true(sward_world_extinguish(rig->world, NULL, NULL) &&
                sward_world_set_regrowth(rig->world, 1, NULL));
    set_time(rig->world, sward_world_time(rig->world) + 1000);
    assert_true(sward_world_set_regrowth(rig->world, 0, NULL));
    set_time(rig->world, 0);
    go_to(rig->world, rig->observer, 0, 0);
    return 0;
}

int rig_check_validation(void **state)
{
    test_rig *rig = *state;
    while (picture_count) {
        free(pictures[--picture_count]);
    }
    unsigned messages = rig->host.validation_messages + rig->opengl.validation_messages;
    rig->host.validation_messages = rig->opengl.validation_messages = 0;
    return messages ? -1 : 0;
}

sward_species_desc rig_species(sward_look look)
{
    sward_species_desc desc = sward_default_species_desc(look);
    desc.density = 60;
    desc.radius = 30;
    return desc;
}

void rig_set_species(const test_rig *rig, int which, sward_species_desc desc)
{
    assert_true(sward_world_change_species(rig->world, rig->species[which], &desc, NULL));
}

void rig_set_wind(const test_rig *rig, float strength)
{
    sward_wind wind = sward_default_wind();
    wind.strength = strength;
    wind.transition = 0;
    assert_true(sward_world_set_wind(rig->world, &wind, NULL));
}

test_shot default_shot(void)
{
    test_shot shot = {
        .camera = sward_default_camera(),
        .light = sward_default_light(),
        .quality = sward_default_quality(),
        .tier = SWARD_TIER_RASTER,
        .msaa = true,
    };
    shot.camera.width = 480;
    shot.camera.height = 270;
    aim(&shot, (double[]){1, 1.7, 1}, (double[]){3, 0.7, -4});
    return shot;
}

void aim(test_shot *shot, const double position[3], const double target[3])
{
    memcpy(shot->camera.position, position, sizeof shot->camera.position);
    memcpy(shot->camera.target, target, sizeof shot->camera.target);
}

void light_flat(test_shot *shot)
{
    for (int i = 0; i < 3; ++i) {
        shot->light.sky_color[i] = 1e4f;
    }
}

sward_view view_of(const sward_camera *camera)
{
    sward_view view;
    assert_true(sward_view_from_camera(camera, &view, NULL));
    return view;
}

test_picture read_picture(host_device *host, const host_target *target)
{
    assert_true(picture_count < LENGTH(pictures));
    uint8_t *rgb = pictures[picture_count++] = host_target_read(host, target);
    return (test_picture){.rgb = rgb, .width = target->size.width, .height = target->size.height};
}

static float depth_at(const sward_view *view, float distance)
{
    const float *projection = view->clip_from_view;
    return (projection[14] - projection[10] * distance) /
           (projection[15] - projection[11] * distance);
}

static sward_vulkan_target formats_of(const test_shot *shot)
{
    return host_target_formats(shot->msaa ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT,
                               shot->camera.reversed_depth);
}

host_grass *rig_grass(test_rig *rig, const test_shot *shot)
{
    host_grass *grass =
        &rig->grass[shot->opengl][shot->tier][shot->msaa][shot->camera.reversed_depth];
    if (!grass->renderer) {
        *grass = host_grass_create(rig_host(rig, shot), rig->world, shot->tier, formats_of(shot));
    }
    return grass;
}

test_picture take_picture(test_rig *rig, const test_shot *shot)
{
    host_device *host = rig_host(rig, shot);
    const sward_vulkan_target formats = formats_of(shot);
    const host_grass *grass = rig_grass(rig, shot);
    assert_true(sward_canvas_set_quality(grass->canvas, &shot->quality, NULL) &&
                sward_canvas_set_debug(grass->canvas, &shot->debug, NULL));

    sward_view view = view_of(&shot->camera);
    view.lod = shot->lod ? *shot->lod : view.lod;
    view.for_shadows = shot->for_shadows;
    if (!shot->as_it_stands) {
        go_to(rig->world, rig->observer, view.lod.position[0], view.lod.position[2]);
    }
    host_target target =
        host->api->target_create(host, formats, (VkExtent2D){view.width, view.height});
    host_backdrop backdrop = {0};
    if (shot->terrain) {
        backdrop = host_backdrop_create(host, rig->world, rig->observer, NULL,
                                        (host_looks){.lit = formats});
    }

    host->api->begin(host);
    host->api->begin_pass(host, &target, true);
    if (shot->terrain) {
        const sward_light daylight = sward_default_light();
        host_backdrop_draw(host, &backdrop, &view, &daylight);
    }
    if (shot->wall_distance > 0) {
        host->api->fill_depth(host, (VkRect2D){.extent = target.size},
                              depth_at(&view, shot->wall_distance));
    }
    host->api->end_pass(host);
    host_grass_prepare(host, grass, &view, &shot->light, shot->occluders ? &target : NULL);
    host->api->begin_pass(host, &target, false);
    host_grass_draw(host, grass);
    host->api->end_pass(host);
    host->api->submit(host);

    test_picture picture = read_picture(host, &target);
    picture.stats = host_grass_stats(grass);
    host_backdrop_destroy(host, &backdrop);
    host->api->target_destroy(host, &target);
    return picture;
}

double difference(test_picture a, test_picture b)
{
    assert_true(a.width == b.width && a.height == b.height);
    size_t count = (size_t)a.width * a.height * 3;
    double sum = 0;
    for (size_t i = 0; i < count; ++i) {
        sum += (a.rgb[i] - b.rgb[i]) * (a.rgb[i] - b.rgb[i]);
    }
    return sqrt(sum / (double)count);
}

void assert_same_picture(test_picture actual, test_picture expected)
{
    assert_between(difference(actual, expected), 0, expected.stats.grass_as_triangles ? 0.6 : 0);
}

double brightness_in(test_picture picture, uint32_t x, uint32_t y, uint32_t width, uint32_t height)
{
    double sum = 0;
    for (size_t row = y; row < y + height; ++row) {
        for (size_t column = x; column < x + width; ++column) {
            sum += host_linear_from_srgb(picture.rgb[(row * picture.width + column) * 3 + 1]);
        }
    }
    return sum / ((double)width * height);
}

double brightness(test_picture picture)
{
    return brightness_in(picture, 0, 0, picture.width, picture.height);
}
