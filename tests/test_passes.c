// What a host can ask for besides Sward's own light, on every back end.
#include "marks.h"
#include "subject.h"
#include "test_shaders.h"
#include "woods.h"

enum {
    WIDTH = 160,
    HEIGHT = 120,
    PIXELS = WIDTH * HEIGHT
};

static const VkFormat floats = VK_FORMAT_R32G32B32A32_SFLOAT;

// A canvas, its target, and what it last drew.
typedef struct easel {
    test_rig *rig;
    host_device *host;
    host_grass grass;
    host_target target;
    float (*texels[HOST_COLORS])[4];
} easel;

static easel easel_with(test_rig *rig, sward_vulkan_target formats, host_hooks hooks)
{
    const test_shot shot = subject_shot();
    easel made = {rig, .host = rig_host(rig, &shot)};
    made.grass = host_grass_with_canvas(made.host, rig_grass(rig, &shot), formats, hooks);
    made.target = made.host->api->target_create(made.host, formats, (VkExtent2D){WIDTH, HEIGHT});
    return made;
}

static sward_vulkan_target formats_for(sward_pass pass)
{
    const size_t counts[] = {1, 0, 2, 1, 1, 3};
    sward_vulkan_target formats = host_target_formats(VK_SAMPLE_COUNT_1_BIT, true);
    formats.canvas.pass = pass;
    for (size_t i = 0; i < HOST_COLORS; ++i) {
        formats.color_formats[i] = i >= counts[pass]        ? VK_FORMAT_UNDEFINED
                                   : pass == SWARD_PASS_IDS ? VK_FORMAT_R32G32B32A32_UINT
                                                            : floats;
    }
    if (pass == SWARD_PASS_OWN) {
        formats.fragment =
            (sward_spirv){sward_shader_fields_frag.spirv, sward_shader_fields_frag.size};
    }
    return formats;
}

static easel easel_for(test_rig *rig, sward_pass pass)
{
    return easel_with(
        rig, formats_for(pass),
        (host_hooks){.fragment = pass == SWARD_PASS_OWN ? sward_shader_fields_glsl.glsl : NULL});
}

static void put_away(const easel *used)
{
    for (size_t i = 0; i < HOST_COLORS; ++i) {
        free(used->texels[i]);
    }
    sward_canvas_destroy(used->grass.canvas);
    used->host->api->target_destroy(used->host, &used->target);
}

static void paint_under(easel *on, const sward_view *view, const host_target *shadows)
{
    const host_api *api = on->host->api;
    const sward_light light = sward_default_light();
    go_to(on->rig->world, on->rig->observer, 0, 0);
    api->begin(on->host);
    if (shadows) {
        api->lend_depth(on->host, on->grass.canvas, SWARD_LOAN_SHADOWS, shadows);
    }
    host_grass_prepare(on->host, &on->grass, view, &light, NULL);
    api->begin_pass(on->host, &on->target, true);
    host_grass_draw(on->host, &on->grass);
    api->end_pass(on->host);
    if (shadows) {
        api->take_back(on->host, on->grass.canvas, SWARD_LOAN_SHADOWS, shadows);
    }
    api->submit(on->host);
    for (size_t i = 0; i < host_color_count(&on->target.formats); ++i) {
        free(on->texels[i]);
        on->texels[i] = api->read(on->host, &on->target, i);
    }
}

static void paint(easel *on, sward_view view)
{
    paint_under(on, &view, NULL);
}

static sward_camera camera_at(const double position[3], const double target[3])
{
    test_shot shot = default_shot();
    aim(&shot, position, target);
    shot.camera.width = WIDTH;
    shot.camera.height = HEIGHT;
    return shot.camera;
}

static sward_view view_from(double x, double y, double z)
{
    const sward_camera camera = camera_at((double[]){x, y, z}, (double[]){x, y - 1, z - 4});
    return view_of(&camera);
}

// In viewports, of a point that is given from another view's origin.
static void project(const sward_view *view, const double origin[3], const float point[3],
                    double place[2])
{
    double seen[3] = {0};
    for (size_t i = 0; i < 9; ++i) {
        seen[i % 3] += view->view_from_world[i / 3 * 4 + i % 3] *
                       (origin[i / 3] + point[i / 3] - view->origin[i / 3]);
    }
    for (size_t axis = 0; axis < 2; ++axis) {
        place[axis] = 0.5 - 0.5 * view->clip_from_view[5 * axis] * seen[axis] / seen[2];
    }
}

// Of the first three channels, over the pixels that have any.
static double mean_of(const easel *on, size_t attachment, double *share)
{
    double sum = 0;
    double count = 0;
    for (size_t i = 0; i < PIXELS; ++i) {
        const float *texel = on->texels[attachment][i];
        sum += fabsf(texel[0]) + fabsf(texel[1]) + fabsf(texel[2]);
        count += texel[0] != 0 || texel[1] != 0 || texel[3] != 0;
    }
    *share = count / PIXELS;
    return sum / fmax(count, 1);
}

static void grow_everything(test_rig *rig)
{
    sward_species_desc tufts = rig_species(SWARD_LOOK_MODELLED);
    tufts.density = 5;
    rig_set_species(rig, 1, tufts);
    scatter_trees(rig, 0.004f, 300);
}

static void every_pass_shows_the_same_plants_in_their_places(void **state)
{
    grow_everything(*state);
    const sward_view view = view_from(1, 1.7, 1);
    easel own = easel_for(*state, SWARD_PASS_OWN);
    easel ids = easel_for(*state, SWARD_PASS_IDS);
    easel gbuffer = easel_for(*state, SWARD_PASS_GBUFFER);
    paint(&own, view);
    paint(&ids, view);
    paint(&gbuffer, view);
    size_t counts[4] = {0};
    double green_lead = 0;
    for (size_t i = 0; i < PIXELS; ++i) {
        const float *position = own.texels[0][i];
        const float *normal = gbuffer.texels[1][i];
        sward_tree_id id;
        memcpy(&id, ids.texels[0][i], sizeof id);
        assert_int_equal(position[3], id.number & 0xff);
        assert_int_equal(normal[3] > 0, id.number != 0);
        ++counts[id.number & 0xff];
        if (id.number == 0) {
            continue;
        }
        double place[2];
        project(&view, view.origin, position, place);
        assert_near(place[0] * WIDTH, i % WIDTH + 0.5, 0.25);
        assert_near(hypot(hypot(normal[0] - 0.5, normal[1] - 0.5), normal[2] - 0.5), 0.5, 1e-3);
        green_lead += gbuffer.texels[0][i][1] - gbuffer.texels[0][i][2];

        sward_tree tree;
        if ((uint8_t)id.number == subject_trees.number) {
            assert_true(sward_world_find_tree(own.rig->world, id, &tree, NULL));
            assert_between(
                hypot(tree.position[0] - 1 - position[0], tree.position[2] - 1 - position[2]), 0,
                12);
        }
    }
    assert_true(counts[1] > 1000 && counts[2] > 300 && counts[3] > 300);
    assert_between(green_lead / (PIXELS - counts[0]), 0.05, 0.6);
    put_away(&own);
    put_away(&ids);
    put_away(&gbuffer);
}

// The camera crosses into another cell, so the shaders' origin shifts, and each frame is jittered.
static void in_still_air_motion_is_the_cameras_alone(void **state)
{
    grow_everything(*state);
    rig_set_wind(*state, 0);
    easel own = easel_for(*state, SWARD_PASS_OWN);
    sward_view views[] = {view_from(3.95, 1.7, 1), view_from(4.05, 1.75, 0.9)};
    for (size_t i = 0; i < 2; ++i) {
        sward_view shaken = views[i];
        shaken.jitter[0] = i ? 0.4f : -0.3f;
        shaken.clip_from_view[8] = -2 * shaken.jitter[0] / WIDTH;
        paint(&own, shaken);
    }
    double error = 0;
    double count = 0;
    for (size_t i = 0; i < PIXELS; ++i) {
        double places[2][2];
        project(&views[0], views[1].origin, own.texels[0][i], places[0]);
        project(&views[1], views[1].origin, own.texels[0][i], places[1]);
        for (size_t axis = 0; own.texels[0][i][3] > 0 && axis < 2; ++axis, ++count) {
            error += fabs(places[0][axis] - places[1][axis] - own.texels[2][i][axis]);
        }
    }
    assert_between(count, PIXELS, 2 * PIXELS);
    assert_between(error / count * WIDTH, 0, 0.05);
    put_away(&own);
}

// px, the mean along X.
static double drift(easel *on, sward_view view, double *size)
{
    double sum = 0;
    paint(on, view);
    *size = 0;
    for (size_t i = 0; i < PIXELS; ++i) {
        sum += on->texels[0][i][0] * HEIGHT / PIXELS;
        *size += hypotf(on->texels[0][i][0], on->texels[0][i][1]) * HEIGHT / PIXELS;
    }
    return sum;
}

static void motion_follows_wind_and_feet(void **state)
{
    test_rig *rig = *state;
    easel motion = easel_for(rig, SWARD_PASS_MOTION);
    double size;
    for (sward_look look = SWARD_LOOK_NATURAL; look <= SWARD_LOOK_MODELLED; look += 2) {
        const double z = 5.0 * look;
        const sward_camera camera = camera_at((double[]){0, 3, z}, (double[]){0, 0, z});
        const sward_view view = view_of(&camera);
        rig_set_species(rig, 0, rig_species(look));
        rig_set_wind(rig, 1);
        paint(&motion, view);
        run_frames(rig->world, 1, 4);
        drift(&motion, view, &size);
        assert_between(size, 0.1, 20);

        rig_set_wind(rig, 0);
        paint(&motion, view);
        drift(&motion, view, &size);
        assert_between(size, 0, 0.02);

        // Plants that go toward +X came from the left.
        const sward_body_id body =
            add_body(rig->world, sward_default_body_desc(SWARD_BODY_BOX), -3, z);
        step_body(rig->world, body, (sward_body_pose){.position = {3, 0.5, z}}, 0.5);
        assert_between(drift(&motion, view, &size), -50, -0.3);
        assert_true(sward_world_remove_body(rig->world, body, NULL));
    }
    put_away(&motion);
}

static sward_view view_from_sun(void)
{
    const sward_light light = sward_default_light();
    const float *sun = light.sun_direction;
    sward_camera camera =
        camera_at((double[]){60 * sun[0], 60 * sun[1], 60 * sun[2]}, (double[]){0, 0, 0});
    camera.orthographic_height = 40;
    camera.far_plane = 200;
    return view_of(&camera);
}

// A tree stands between the sun and the grass at the origin, and out of the camera's sight.
static void a_depth_pass_casts_shadows_on_the_lit_one(void **state)
{
    test_rig *rig = *state;
    const sward_light light = sward_default_light();
    const float *sun = light.sun_direction;
    const sward_tree_id tree =
        plant_one(rig->world, subject_trees, tree_at(9 * sun[0] / sun[1], 9 * sun[2] / sun[1]));
    const sward_camera camera = camera_at((double[]){0, 2, 0}, (double[]){0, 0, 0});
    sward_vulkan_target picture = host_target_formats(VK_SAMPLE_COUNT_1_BIT, true);
    easel depth = easel_for(rig, SWARD_PASS_DEPTH);
    easel lit = easel_with(rig, picture, (host_hooks){0});
    sward_cascades cascades = {{view_from_sun()}, 1, .reversed_depth = true};
    assert_true(sward_canvas_set_cascades(lit.grass.canvas, &cascades, NULL));

    for (sward_look look = SWARD_LOOK_NATURAL; look <= SWARD_LOOK_MODELLED; look += 2) {
        rig_set_species(rig, 0, rig_species(look));
        const sward_view view = view_of(&camera);
        double shades[3];
        for (size_t i = 0; i < 3; ++i) {
            sward_view caster = cascades.views[0];
            caster.lod = view.lod;
            caster.for_shadows = true;
            sward_view_hide(&caster, (sward_species_id){1});
            if (i == 1) {
                memset(caster.hidden_species, UINT8_MAX, sizeof caster.hidden_species);
            }
            paint(&depth, caster);
            paint_under(&lit, &view, i ? &depth.target : NULL);
            shades[i] = brightness(read_picture(lit.host, &lit.target));
        }
        assert_near(shades[1] / shades[0], 1, 0.005);
        assert_between(shades[2] / shades[0], 0.15, 0.7);
    }
    assert_true(sward_world_fell(rig->world, tree, NULL));
    put_away(&depth);
    put_away(&lit);
}

static void plants_stand_on_a_hosts_own_ground(void **state)
{
    grow_everything(*state);
    sward_vulkan_target formats = formats_for(SWARD_PASS_LIT);
    formats.canvas.ground_margin = 20;
    formats.vertex = (sward_spirv){sward_shader_plateau_vert.spirv, sward_shader_plateau_vert.size};
    easel raised =
        easel_with(*state, formats, (host_hooks){.vertex = sward_shader_plateau_glsl.glsl});
    easel own = easel_for(*state, SWARD_PASS_OWN);
    const sward_view low = view_from(1, 1.7, 1);
    const sward_view high = view_from(1, 21.7, 1);
    paint(&own, low);
    paint(&raised, high);
    size_t others = 0;
    for (size_t i = 0; i < PIXELS; ++i) {
        others += raised.texels[0][i][3] != own.texels[1][i][3];
    }
    double shares[2];
    assert_near(mean_of(&raised, 0, &shares[0]) / mean_of(&own, 1, &shares[1]), 1, 0.1);
    assert_between(shares[0], 0.4, 1);
    assert_between(others, 0, 0.02 * PIXELS);
    put_away(&raised);
    put_away(&own);
}

static size_t count_changes(easel *on, sward_view before, sward_view after)
{
    paint(on, before);
    const test_picture first = read_picture(on->host, &on->target);
    paint(on, after);
    const test_picture second = read_picture(on->host, &on->target);
    size_t changes = 0;
    for (size_t i = 0; i < PIXELS; ++i) {
        changes += abs(first.rgb[3 * i + 1] - second.rgb[3 * i + 1]) > 3;
    }
    return changes;
}

static void dither_and_mips_follow_the_view_unless_it_is_exact(void **state)
{
    scatter_trees(*state, 0.004f, 150);
    easel lit =
        easel_with(*state, host_target_formats(VK_SAMPLE_COUNT_1_BIT, true), (host_hooks){0});
    sward_view view = view_from(0, 8, 0);
    sward_view_hide(&view, (sward_species_id){1});
    sward_view phased = view;
    sward_view blurred = view;
    sward_view coarse = view;
    phased.dither_phase = 1;
    blurred.mip_bias = 2;
    coarse.lod.pixel_angle *= 4;
    assert_between(count_changes(&lit, view, view), 0, 5);
    assert_between(count_changes(&lit, view, phased), 15, PIXELS);
    assert_between(count_changes(&lit, view, blurred), 50, PIXELS);

    sward_quality quality = sward_default_quality();
    quality.exact = true;
    assert_true(sward_canvas_set_quality(lit.grass.canvas, &quality, NULL));
    coarse.dither_phase = 1;
    assert_between(count_changes(&lit, view, coarse), 0, 5);
    const sward_stats stats = host_grass_stats(&lit.grass);
    assert_true(stats.trees_drawn > 5 && stats.trees_by_lod[0] == stats.trees_drawn);
    put_away(&lit);
}

// Both eyes share one LOD eye, so each plant that one sees close by is the same to the other.
static void stereo_views_sit_side_by_side(void **state)
{
    easel ids = easel_for(*state, SWARD_PASS_IDS);
    sward_camera camera = camera_at((double[]){1, 1.7, 1}, (double[]){1, 0.7, -3});
    camera.width /= 2;
    sward_view eye = view_of(&camera);
    uint32_t(*halves[2])[4];
    for (uint32_t i = 0; i < 2; ++i, eye.x = WIDTH / 2) {
        paint(&ids, eye);
        halves[i] = (uint32_t(*)[4])ids.texels[0];
        ids.texels[0] = NULL;
    }
    size_t same = 0;
    for (size_t i = 0; i < PIXELS; ++i) {
        assert_int_equal(halves[i % WIDTH < WIDTH / 2][i][0], 0);
        same += i % WIDTH < WIDTH / 2 && halves[0][i][1] == halves[1][i + WIDTH / 2][1];
    }
    assert_between(same, 0.495 * PIXELS, PIXELS);
    free(halves[0]);
    free(halves[1]);
    put_away(&ids);
}

int main(int count, char **arguments)
{
    const struct CMUnitTest tests[] = {
        SUBJECT_TEST(every_pass_shows_the_same_plants_in_their_places),
        SUBJECT_TEST(in_still_air_motion_is_the_cameras_alone),
        SUBJECT_TEST(motion_follows_wind_and_feet),
        SUBJECT_TEST(a_depth_pass_casts_shadows_on_the_lit_one),
        SUBJECT_TEST(plants_stand_on_a_hosts_own_ground),
        SUBJECT_TEST(dither_and_mips_follow_the_view_unless_it_is_exact),
        SUBJECT_TEST(stereo_views_sit_side_by_side),
    };
    choose_subject(count, arguments);
    return RUN_SUBJECT_TESTS(tests);
}
