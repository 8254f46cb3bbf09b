// The blades that shaders make, read back one by one.
#include "marks.h"
#include "rig.h"

#include "host/pipeline.h"
#include "shaders/probe.h"
#include "test_shaders.h"

enum {
    PROBED = PROBE_CELLS * PROBE_RANKS
};

typedef struct probe_result {
    probed_blade blades[PROBED];
    double origin[3];
} probe_result;

static void probe(test_rig *rig, double x, double z, probe_result *result)
{
    host_device *host = &rig->host;
    test_shot shot = default_shot();
    aim(&shot, (double[]){x, 1, z}, (double[]){x + 1, 1, z});
    sward_view view = view_of(&shot.camera);
    sward_shader_origin(&view, result->origin);

    go_to(rig->world, rig->observer, x, z);
    host_field field = host_field_create(host, rig->world, rig->observer, rig->species[0]);
    host_field_set_view(&field, &view, &shot.light);
    host_buffer buffer = host_buffer_create_mapped(host, sizeof result->blades);
    host_pipeline pipeline =
        host_pipeline_create(host, &(host_pipeline_desc){.compute = HOST_SHADER(probe_comp)});

    VkCommandBuffer commands = host_begin(host);
    host_bind(host, pipeline, &(host_bindings){.field = &field, .storage = {&buffer}});
    vkCmdDispatch(commands, PROBE_RANKS / 64, PROBE_CELLS, 1);
    host_submit(host);
    memcpy(result->blades, buffer.bytes, sizeof result->blades);

    host_pipeline_destroy(host, pipeline);
    host_buffer_destroy(host, &buffer);
    host_field_destroy(host, &field);
}

static double apart(const float a[3], const float b[3])
{
    return hypotf(hypotf(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

static void set_patchy_ground(const test_rig *rig, sward_map_area area)
{
    uint16_t values[81];
    uint32_t random = 7;
    for (size_t i = 0; i < LENGTH(values); ++i) {
        values[i] = (uint16_t)(next_random(&random) * 65536);
    }
    set_ground(rig->world, area, 23, rolling_ground);
    set_density(rig->world, rig->species[0], area, 9, values);
}

static void the_gpu_grows_the_cpus_plants(void **state)
{
    test_rig *rig = *state;
    static probe_result gpu;
    const double places[] = {0, -1e5, 1e6};
    for (const double *place = places; place < places + LENGTH(places); ++place) {
        set_patchy_ground(rig, (sward_map_area){{*place - 3.3, *place - 9}, {17, 12.1}});
        probe(rig, *place + 1, *place + 1, &gpu);
        plant_list cpu = find_plants(rig->world, rig->species[0], *place - 4, *place - 4, 8);

        const sward_plant *plant = cpu.plants;
        for (size_t i = 0; i < PROBED; ++i) {
            const probed_blade *blade = &gpu.blades[i];
            if (blade->grown) {
                assert_true(plant < cpu.plants + cpu.count);
                assert_int_equal(plant->rank, i % PROBE_RANKS);
                assert_true(gpu.origin[0] + blade->root[0] == plant->position[0]);
                assert_true(gpu.origin[2] + blade->root[2] == plant->position[2]);
                assert_near(gpu.origin[1] + blade->root[1], plant->position[1], 1e-5);
                assert_near(blade->height, plant->height, 1e-5);
                ++plant;
            }
        }
        assert_int_equal(plant - cpu.plants, cpu.count);
        assert_between(cpu.count, 1000, 2500);
        free(cpu.plants);
    }
}

static void the_renderer_draws_as_many_as_the_cpu_finds(void **state)
{
    test_rig *rig = *state;
    set_patchy_ground(rig, (sward_map_area){{-7.7, -5}, {17, 12.1}});
    test_shot shot = default_shot();
    shot.quality.thinning_width = 0;
    shot.quality.frustum_culling = false;
    for (shot.tier = SWARD_TIER_RASTER; shot.tier <= SWARD_TIER_COMPUTE; ++shot.tier) {
        assert_int_equal(take_picture(rig, &shot).stats.grass_drawn,
                         count_plants(rig->world, rig->species[0], -20, -20, 40));
    }
}

static float forty_degrees(double x, double z)
{
    return (float)((0.8 * x + 0.6 * z - 28) * tan(40 * 3.14159 / 180));
}

static void a_storm_keeps_blades_their_length_and_above_ground(void **state)
{
    test_rig *rig = *state;
    static probe_result gpu;
    set_ground(rig->world, (sward_map_area){{-20, -20}, {40, 40}}, 11, forty_degrees);
    const float strengths[] = {0, 0.55f, 5.5f, 100};
    sward_body_id bodies[16];
    for (size_t i = 0; i < 2 * LENGTH(strengths); ++i) {
        // The second time round, bodies press them every way and by every amount.
        for (size_t j = 0; i == LENGTH(strengths) && j < LENGTH(bodies); ++j) {
            const double x = 1.7 * (double)(j & 3) - 2.5;
            const double z = 1.7 * (double)(j >> 2) - 2.5;
            sward_body_desc ball = sward_default_body_desc(SWARD_BODY_SPHERE);
            ball.pose.position[1] = forty_degrees(x + 20, z + 20) + 0.03 * (double)j;
            bodies[j] = add_body(rig->world, ball, x, z);
        }
        rig_set_wind(rig, strengths[i % LENGTH(strengths)]);
        probe(rig, 1, 1, &gpu);
        for (const probed_blade *blade = gpu.blades; blade < gpu.blades + PROBED; ++blade) {
            assert_near(blade->arc_length / blade->height, 1, 0.02);
            assert_between(blade->clearance, 0.01, 2);
        }
    }
    for (size_t j = 0; j < LENGTH(bodies); ++j) {
        assert_true(sward_world_remove_body(rig->world, bodies[j], NULL));
    }
}

static void wind_bends_tips_most_and_downwind(void **state)
{
    test_rig *rig = *state;
    static probe_result calm;
    static probe_result windy;
    probe(rig, 1, 1, &windy);
    rig_set_wind(rig, 0);
    probe(rig, 1, 1, &calm);

    const float *direction = sward_default_wind().direction;
    double middles = 0;
    double tips = 0;
    double downwind = 0;
    for (size_t i = 0; i < PROBED; ++i) {
        const probed_blade *before = &calm.blades[i];
        const probed_blade *after = &windy.blades[i];
        middles += apart(before->middle, after->middle);
        tips += apart(before->tip, after->tip);
        downwind += (after->tip[0] - before->tip[0]) * direction[0] +
                    (after->tip[2] - before->tip[2]) * direction[1];
    }
    assert_between(tips / middles, 2.5, 5); // A rigid stick gives 2.
    assert_between(downwind / tips, 0.6, 1);
}

static double farthest_move(const probe_result *before, const probe_result *after)
{
    double farthest = 0;
    for (size_t blade = 0; blade < PROBED; ++blade) {
        farthest = fmax(farthest, apart(before->blades[blade].tip, after->blades[blade].tip));
    }
    return farthest;
}

static void changing_wind_is_as_smooth_after_a_month_as_at_the_start(void **state)
{
    test_rig *rig = *state;
    static probe_result frames[2];
    const double times[] = {0, 86400, 30 * 86400};
    for (size_t i = 0; i < LENGTH(times); ++i) {
        set_time(rig->world, times[i]);
        probe(rig, 1, 1, &frames[0]);
        sward_wind other = sward_default_wind();
        other.direction[0] = (float)i - 1;
        other.wavelength += 5 * (float)i;
        other.strength = 1;
        assert_true(sward_world_set_wind(rig->world, &other, NULL));
        for (int frame = 1; frame <= 130; ++frame) {
            set_time(rig->world, times[i] + frame / 60.0);
            if (frame % 16 < 2) {
                probe(rig, 1, 1, &frames[frame % 16]);
            }
            if (frame % 16 == 1) {
                assert_between(farthest_move(&frames[0], &frames[1]), 0.001, 0.04);
            }
        }
    }
}

static void blades_follow_the_air_that_a_host_samples(void **state)
{
    test_rig *rig = *state;
    static probe_result calm;
    static probe_result blown;
    sward_species_desc upright = rig_species(SWARD_LOOK_NATURAL);
    upright.lean = 0;
    upright.stiffness = 10;
    rig_set_species(rig, 0, upright);
    rig_set_wind(rig, 0);
    probe(rig, 1, 1, &calm);
    rig_set_wind(rig, 0.5f);
    sward_wind_source blast = sward_default_wind_source(SWARD_WIND_BLAST);
    blast.radius = 6;
    assert_true(sward_world_add_wind_source(rig->world, &blast, NULL).number);
    set_time(rig->world, 0.4);
    probe(rig, 1, 1, &blown);
    for (size_t i = 0; i < PROBED; ++i) {
        const probed_blade *blade = &blown.blades[i];
        float air[2];
        assert_true(sward_world_wind_at(rig->world, (double[]){blade->root[0], 0, blade->root[2]},
                                        air, NULL));
        for (size_t axis = 0; axis < 2; ++axis) {
            const double lean =
                (blade->tip[2 * axis] - calm.blades[i].tip[2 * axis]) / blade->height;
            assert_near(lean / 0.0072, air[axis], 3);
        }
    }
}

static void the_gpu_cuts_burns_and_regrows_as_the_cpu_does(void **state)
{
    test_rig *rig = *state;
    static probe_result gpu;
    const double far = -1e6;
    rig_set_wind(rig, 0);
    assert_true(sward_world_set_regrowth(rig->world, 0.01f, NULL));
    go_to(rig->world, rig->observer, far, far);
    cut(rig->world, circle_at(far + 100, far, 3), 0.1f);
    set_time(rig->world, 700);
    cut(rig->world, (sward_swath){SWARD_SWATH_BOX, {far - 2, far - 2}, .size = {4, 4}}, 0.3f);
    cut(rig->world, circle_at(far, far, 2), 0.1f);
    assert_true(
        sward_world_burn(rig->world, (sward_swath[]){circle_at(far + 2, far + 2, 1.5f)}, NULL));
    for (int step = 0; step < 30; ++step) {
        // It leaves and returns, and has every texel written again as the growth mounts up.
        go_to(rig->world, rig->observer, far + 30 * (step % 3), far);
        set_time(rig->world, 700 + 0.2 * step * step * step);
        probe(rig, far + 1, far + 1, &gpu);
        const plant_list cpu = find_plants(rig->world, rig->species[0], far - 4, far - 4, 8);
        const sward_plant *plant = cpu.plants;
        for (const probed_blade *blade = gpu.blades; blade < gpu.blades + PROBED; ++blade) {
            if (blade->grown) {
                assert_near(blade->arc_length / plant++->height, 1, 0.02);
            }
        }
        assert_true(step > 0 ||
                    count_plants(rig->world, rig->species[0], far - 4, far - 4, 8) < 2200);
        free(cpu.plants);
    }
}

static void blades_lie_as_the_trail_says_and_rise_smoothly(void **state)
{
    test_rig *rig = *state;
    static probe_result frames[2];
    rig_set_wind(rig, 0);
    sward_body_desc slab = sward_default_body_desc(SWARD_BODY_BOX);
    slab.size[2] = 3;
    const sward_body_id body = add_body(rig->world, slab, -6, 0);
    step_body(rig->world, body, (sward_body_pose){.position = {6, 0.5, 0}}, 0.1);
    assert_true(sward_world_remove_body(rig->world, body, NULL));
    probe(rig, 1, 1, &frames[0]);
    for (const probed_blade *blade = frames->blades; blade < frames->blades + PROBED; ++blade) {
        const double side = fabsf(blade->root[2]);
        assert_true(side > 1.3 ||
                    (blade->tip[1] < 0.25 * blade->height && blade->tip[0] > 0.5 * blade->height));
        assert_true(side < 2.1 || blade->tip[1] > 0.6 * blade->height);
    }
    for (int second = 0; second < 8; ++second) {
        run_frames(rig->world, 59, 60);
        probe(rig, 1, 1, &frames[0]);
        run_frames(rig->world, 1, 60);
        probe(rig, 1, 1, &frames[1]);
        assert_between(farthest_move(&frames[0], &frames[1]), 0, 0.01);
    }
    for (const probed_blade *blade = frames[1].blades; blade < frames[1].blades + PROBED; ++blade) {
        assert_true(blade->tip[1] > 0.6 * blade->height);
    }
}

static void a_new_shader_origin_moves_no_blade(void **state)
{
    static probe_result before;
    static probe_result after;
    probe(*state, 1e6 + 3.9, 1, &before);
    probe(*state, 1e6 + 4.1, 1, &after);
    for (size_t rank = 0; rank < PROBE_RANKS; ++rank) {
        const probed_blade *same = &before.blades[PROBE_RANKS + rank];
        assert_true(before.origin[0] + same->root[0] ==
                    after.origin[0] + after.blades[rank].root[0]);
        assert_between(apart(same->tip, after.blades[rank].tip), 0, 0.003);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(the_gpu_grows_the_cpus_plants),
        RIG_TEST(the_renderer_draws_as_many_as_the_cpu_finds),
        RIG_TEST(a_storm_keeps_blades_their_length_and_above_ground),
        RIG_TEST(wind_bends_tips_most_and_downwind),

        RIG_TEST(changing_wind_is_as_smooth_after_a_month_as_at_the_start),
        RIG_TEST(blades_follow_the_air_that_a_host_samples),
        RIG_TEST(the_gpu_cuts_burns_and_regrows_as_the_cpu_does),
        RIG_TEST(blades_lie_as_the_trail_says_and_rise_smoothly),
        RIG_TEST(a_new_shader_origin_moves_no_blade),
    };
    return RUN_RIG_TESTS(tests);
}
