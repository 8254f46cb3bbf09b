// sward render
#include "command/commands.h"
#include "command/viewpoint.h"
#include "host/backdrop.h"
#include "host/fail.h"
#include "host/grass.h"
#include "host/target.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static bool is_same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return a && b &&
           (strcmp(a, b) == 0 ||
            (stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
             first.st_ino != 0 && first.st_ino == second.st_ino && first.st_dev == second.st_dev));
}

static void refuse_to_overwrite_inputs(const render_options *options)
{
    const source_options *source = &options->source;
    const char *inputs[] = {source->heightmap, source->density, source->blade_mask,
                            source->blade_gradient};
    for (size_t i = 0; i < COUNT_OF(inputs); ++i) {
        if (is_same_file(inputs[i], options->output) || is_same_file(inputs[i], options->stats)) {
            host_fail_usage("%s is an input, and would be overwritten", inputs[i]);
        }
    }
    if (is_same_file(options->output, options->stats)) {
        host_fail_usage("-o and --stats both name %s", options->output);
    }
}

static json_t *point_json(const double point[3])
{
    return json_pack("[fff]", point[0], point[1], point[2]);
}

static void write_stats(const char *path, const host_device *host, const sward_camera *camera,
                        sward_stats stats)
{
    json_t *report = json_pack(
        "{ss ss ss sI sI si sf sI so so}", "device", host->properties.deviceName, "backend",
        "vulkan", "tier", sward_tier_name(stats.tier), "grass_drawn", (json_int_t)stats.grass_drawn,
        "grass_as_triangles", (json_int_t)stats.grass_as_triangles, "instances_drawn", 0,
        "budget_share", (double)stats.budget_share, "gpu_bytes", (json_int_t)stats.gpu_bytes,
        "camera", point_json(camera->position), "look_at", point_json(camera->target));
    char text[2048];
    size_t size = json_dumpb(report, text, sizeof text, JSON_INDENT(2) | JSON_REAL_PRECISION(12));
    if (size == 0 || size >= sizeof text) {
        host_fail("cannot write %s: the statistics cannot be put as JSON", path);
    }
    text[size++] = '\n';
    sward_error error;
    host_require(sward_write_file(path, text, size, &error), &error);
    json_decref(report);
}

// Returns the picture, to be freed.
static uint8_t *draw(host_device *host, const app_scene *scene, const sward_view *view,
                     sward_tier tier, sward_stats *stats)
{
    sward_vulkan_target formats = host_target_formats(VK_SAMPLE_COUNT_4_BIT, true);
    sward_light light = sward_default_light();
    host_target target = host_target_create(host, formats, (VkExtent2D){view->width, view->height});
    host_backdrop backdrop =
        host_backdrop_create(host, scene->world, scene->grass, scene->area, formats);
    host_grass grass = host_grass_create(host, scene->world, tier, formats);

    VkCommandBuffer commands = host_begin(host);
    host_grass_prepare(host, &grass, view, &light);
    host_target_begin(host, &target, VK_ATTACHMENT_LOAD_OP_CLEAR);
    host_backdrop_draw(host, &backdrop, view, &light);
    host_grass_draw(host, &grass);
    vkCmdEndRendering(commands);
    host_submit(host);

    *stats = host_grass_stats(&grass);
    uint8_t *picture = host_target_read(host, &target);
    host_grass_destroy(&grass);
    host_backdrop_destroy(host, &backdrop);
    host_target_destroy(host, &target);
    return picture;
}

void run_render(int count, const char **arguments)
{
    render_options options = parse_render_options(count, arguments);
    refuse_to_overwrite_inputs(&options);
    app_scene scene = load_scene(&options.source);
    sward_camera camera = choose_camera(&scene, &options);

    sward_error error;
    sward_view view;
    if (!sward_view_from_camera(&camera, &view, &error) ||
        !sward_world_set_time(scene.world, options.time, &error)) {
        host_fail_usage("%s", error.message);
    }

    host_device host;
    host_device_create(&host, false);
    sward_stats stats;
    uint8_t *picture = draw(&host, &scene, &view, options.tier, &stats);
    host_require(
        sward_write_png(options.output, (sward_pixels){picture, view.width, view.height}, &error),
        &error);
    if (options.stats) {
        write_stats(options.stats, &host, &camera, stats);
    }

    free(picture);
    host_device_destroy(&host);
    sward_world_destroy(scene.world);
    free_render_options(&options);
}
