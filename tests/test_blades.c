// The blades that shaders make, read back one by one.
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
    for (size_t i = 0; i < LENGTH(strengths); ++i) {
        rig_set_wind(rig, strengths[i]);
        probe(rig, 1, 1, &gpu);
        for (const probed_blade *blade = gpu.blades; blade < gpu.blades + PROBED; ++blade) {
            assert_near(blade->arc_length / blade->height, 1, 0.02);
            assert_between(blade->clearance, 0.01, 2);
        }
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

static void wind_is_as_smooth_after_a_month_as_at_the_start(void **state)
{
    test_rig *rig = *state;
    static probe_result frames[2];
    const double times[] = {0, 86400, 30 * 86400};
    for (size_t i = 0; i < LENGTH(times); ++i) {
        for (int frame = 0; frame < 2; ++frame) {
            assert_true(sward_world_set_time(rig->world, times[i] + frame / 60.0, NULL));
            probe(rig, 1, 1, &frames[frame]);
        }
        double farthest = 0;
        for (size_t blade = 0; blade < PROBED; ++blade) {
            farthest =
                fmax(farthest, apart(frames[0].blades[blade].tip, frames[1].blades[blade].tip));
        }
        assert_between(farthest, 0.001, 0.03);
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

        RIG_TEST(wind_is_as_smooth_after_a_month_as_at_the_start),
        RIG_TEST(a_new_shader_origin_moves_no_blade),
    };
    return RUN_RIG_TESTS(tests);
}
