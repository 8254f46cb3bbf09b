// sward render
#include "command/commands.h"
#include "command/viewpoint.h"
#include "host/backdrop.h"
#include "host/fail.h"
#include "host/grass.h"
#include "host/props.h"
#include "host/target.h"

#include <math.h>
#include <stdlib.h>

// Exclusion shapes show on the ground as far off as it is held, so more is held if there are any.
static const double shape_reach = 1000.0; // m, and samples

typedef struct stage {
    const sward_scene *described;
    sward_world *world;
    sward_observer_id observer;
    sward_overview overviews[1 + SWARD_MAX_SPECIES];
} stage;

static json_t *point_json(const double point[3])
{
    return json_pack("[fff]", point[0], point[1], point[2]);
}

static void write_stats(const char *path, const host_device *host, const sward_camera *camera,
                        sward_stats stats)
{
    json_t *lods = json_array();
    for (size_t lod = 0; lod < COUNT_OF(stats.trees_by_lod); ++lod) {
        json_array_append_new(lods, json_integer((json_int_t)stats.trees_by_lod[lod]));
    }
    json_t *report = json_pack(
        "{ss ss ss sI sI sI so so sf sI so so}", "device", host->properties.deviceName, "backend",
        "vulkan", "tier", sward_tier_name(stats.tier), "grass_drawn", (json_int_t)stats.grass_drawn,
        "grass_as_triangles", (json_int_t)stats.grass_as_triangles, "instances_drawn",
        (json_int_t)stats.trees_drawn, "instances_by_lod", lods, "instance_reach",
        isinf(stats.tree_reach) ? json_null() : json_real(stats.tree_reach), "budget_share",
        (double)stats.budget_share, "gpu_bytes", (json_int_t)stats.gpu_bytes, "camera",
        point_json(camera->position), "look_at", point_json(camera->target));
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
static uint8_t *draw(host_device *host, const stage *scene, const sward_view *view, sward_tier tier,
                     sward_stats *stats)
{
    sward_vulkan_target formats = host_target_formats(VK_SAMPLE_COUNT_4_BIT, true);
    sward_light light = sward_default_light();
    host_target target = host_target_create(host, formats, (VkExtent2D){view->width, view->height});
    host_backdrop backdrop =
        host_backdrop_create(host, scene->world, scene->observer, scene->overviews, formats);
    host_props props = host_props_create(host, scene->described, view, formats);
    host_grass grass = host_grass_create(host, scene->world, tier, formats);

    VkCommandBuffer commands = host_begin(host);
    host_target_begin(host, &target, VK_ATTACHMENT_LOAD_OP_CLEAR);
    host_backdrop_draw(host, &backdrop, view, &light);
    host_props_draw(host, &props, &backdrop.covers->field);
    vkCmdEndRendering(commands);
    host_grass_prepare(host, &grass, view, &light, &target);
    host_barrier(host);
    host_target_begin(host, &target, VK_ATTACHMENT_LOAD_OP_LOAD);
    host_grass_draw(host, &grass);
    vkCmdEndRendering(commands);
    host_submit(host);

    *stats = host_grass_stats(&grass);
    uint8_t *picture = host_target_read(host, &target);
    host_grass_destroy(&grass);
    host_props_destroy(host, &props);
    host_backdrop_destroy(host, &backdrop);
    host_target_destroy(host, &target);
    return picture;
}

static void set_stage(app_source *source, stage *scene)
{
    static const uint8_t bare = 0;
    const sward_scene *described = scene->described = source->scene;
    sward_error error;
    scene->world = open_world(source);
    for (uint32_t i = 0; i <= described->species_count; ++i) {
        host_require(sward_world_file_overview(source->file, (sward_map_id){i + 1},
                                               &scene->overviews[i], &error),
                     &error);
        if (i > 0 && !described->species[i - 1].desc.on_ground) {
            scene->overviews[i] = (sward_overview){{&bare, SWARD_VALUE_DENSITY8, 1, 1, 0}, 1};
        }
    }

    // The terrain is drawn with a species' textures, so it needs one even if nothing grows.
    if (described->species_count == 0) {
        sward_species_desc none = sward_default_species_desc(SWARD_LOOK_NATURAL);
        none.density = 0.0f;
        host_require(sward_world_add_species(scene->world, &none, &error).number, &error);
        scene->overviews[1] = (sward_overview){{&bare, SWARD_VALUE_DENSITY8, 1, 1, 0}, 1};
    }

    sward_observer_desc observer = sward_default_observer_desc();
    observer.radius = (float)((described->exclusion_count ? shape_reach : 100.0) *
                              fmin(finest_spacing(scene->world), 1.0));
    scene->observer = sward_world_add_observer(scene->world, &observer, &error);
    host_require(scene->observer.number, &error);
}

void run_render(int count, const char **arguments)
{
    render_options options = parse_render_options(count, arguments);
    app_source source = read_source(&options.source);
    refuse_to_overwrite(&source, options.output);
    refuse_to_overwrite(&source, options.stats);
    if (is_same_file(options.output, options.stats)) {
        host_fail_usage("-o and --stats both name %s", options.output);
    }
    stage scene;
    set_stage(&source, &scene);
    sward_camera camera = choose_camera(&source, scene.overviews, &options, scene.observer);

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
    if (!isinf(stats.tree_reach)) {
        fprintf(stderr,
                "sward: warning: the view has too many trees, so those past %.0f m are left out\n",
                stats.tree_reach);
    }
    host_require(
        sward_write_png(options.output, (sward_pixels){picture, view.width, view.height}, &error),
        &error);
    if (options.stats) {
        write_stats(options.stats, &host, &camera, stats);
    }

    free(picture);
    host_device_destroy(&host);
    close_source(&source);
    free_source_options(&options.source);
    free(options.output);
    free(options.stats);
}
