// The viewer's resolution, on made-up devices.
#include "support.h"
#include "viewer/resolution.h"

static const VkExtent2D window = {1920, 1080};

// Returns the last frame's width. Every tenth frame stalls.
static uint32_t run(viewer_resolution *resolution, int frames, double seconds_a_pixel)
{
    for (int frame = 0; frame < frames; ++frame) {
        const VkExtent2D size = resolution_for(resolution, window);
        resolution_learn(resolution, size,
                         0.005 + seconds_a_pixel * size.width * size.height + (frame % 10 == 0));
    }
    return resolution_for(resolution, window).width;
}

static void it_follows_the_device_and_then_keeps_still(void **state)
{
    viewer_resolution resolution = {0};
    assert_int_equal(run(&resolution, 15, 2e-9), window.width);

    const uint32_t lowered = run(&resolution, 15, 2e-7);
    assert_between(lowered, 550, 870);
    assert_int_equal(run(&resolution, 100, 2e-7), lowered);
    assert_int_equal(run(&resolution, 15, 1e-4), 256);
    assert_int_equal(run(&resolution, 15, 2e-9), window.width);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_follows_the_device_and_then_keeps_still)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
