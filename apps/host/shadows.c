#include "host/shadows.h"

#include "host/fail.h"

#include <string.h>
#include <sward/stands.h>

// m each way along the light. A low sun throws a mountain's shadow a long way.
static const double reach = 8000.0;

static const struct {
    double radius;     // m, for a walker
    double lead;       // Radii by which its middle lies ahead of the camera.
    uint32_t lifetime; // frames
} plans[HOST_CASCADES] = {{22, 0.7, 0}, {100, 0.7, 2}, {520, 0.6, 30}, {4500, 0.0, 600}};

sward_vulkan_target host_shadow_formats(void)
{
    sward_vulkan_target formats =
        host_without_color(host_target_formats(VK_SAMPLE_COUNT_1_BIT, true));
    formats.canvas.pass = SWARD_PASS_DEPTH;
    return formats;
}

host_shadows host_shadows_create(const host_device *host, const sward_world *world,
                                 const host_grass *grass)
{
    return (host_shadows){
        .casters = host_grass_with_canvas(host, grass, host_shadow_formats(), (host_hooks){0}),
        .world = world,
    };
}

void host_shadows_resize(host_device *host, host_shadows *shadows, uint32_t side)
{
    host->api->target_destroy(host, &shadows->atlas);
    shadows->atlas =
        host->api->target_create(host, host_shadow_formats(), (VkExtent2D){2 * side, 2 * side});
    memset(shadows->cascades, 0, sizeof shadows->cascades);
}

void host_shadows_destroy(const host_device *host, const host_shadows *shadows)
{
    sward_canvas_destroy(shadows->casters.canvas);
    host->api->target_destroy(host, &shadows->atlas);
}

static uint32_t side_of(const host_shadows *shadows)
{
    return shadows->atlas.size.width / 2;
}

// One of a view's axes: right, up, and back toward the eye.
static double along_axis(const sward_view *view, size_t axis, const double point[3])
{
    const float *matrix = view->view_from_world;
    return matrix[axis] * point[0] + matrix[4 + axis] * point[1] + matrix[8 + axis] * point[2];
}

static sward_view view_from_sun(const float sun[3], double radius, uint32_t side)
{
    sward_camera camera = sward_default_camera();
    for (size_t i = 0; i < 3; ++i) {
        camera.position[i] = sun[i];
        camera.target[i] = 0.0;
    }
    camera.orthographic_height = (float)(2.0 * radius);
    camera.near_plane = 1.0f;
    camera.far_plane = (float)(1.0 + 2.0 * reach);
    camera.width = camera.height = side;
    sward_view view;
    sward_error error;
    host_require(sward_view_from_camera(&camera, &view, &error), &error);

    // Its origin is to be its middle, halfway between the planes.
    view.view_from_world[14] = (float)-(1.0 + reach);
    return view;
}

bool host_shadows_aim(host_shadows *shadows, uint32_t cascade, const sward_view *camera,
                      const sward_light *light, double clearance, bool reuses)
{
    const float *sun = light->sun_direction;
    if (shadows->sun[0] != sun[0] || shadows->sun[1] != sun[1] || shadows->sun[2] != sun[2]) {
        memcpy(shadows->sun, sun, sizeof shadows->sun);
        memset(shadows->cascades, 0, sizeof shadows->cascades);
    }

    // Nothing is near a flyer. Sizes go in steps, and middles by texels, so that edges keep still.
    const double growth = exp2(0.5 * floor(2.0 * log2(fmax(clearance / 12.0, 1.0))));
    const double radius =
        plans[cascade].radius * pow(fmin(growth, 8.0), 1.0 - cascade / (HOST_CASCADES - 1.0));
    const uint32_t side = side_of(shadows);
    const double texel = 2.0 * radius / side;
    host_cascade wanted = {view_from_sun(shadows->sun, radius, side), .radius = radius};
    double middle[3];
    for (size_t i = 0; i < 3; ++i) {
        middle[i] = camera->lod.position[i] -
                    plans[cascade].lead * radius * camera->view_from_world[4 * i + 2];
    }
    for (size_t axis = 0; axis < 3; ++axis) {
        wanted.middle[axis] = texel * round(along_axis(&wanted.view, axis, middle) / texel);
    }

    host_cascade *own = &shadows->cascades[cascade];
    if (reuses && own->radius == radius && ++own->age <= plans[cascade].lifetime &&
        hypot(own->middle[0] - wanted.middle[0], own->middle[1] - wanted.middle[1]) <
            0.2 * radius) {
        return false;
    }

    // Only the small step to a whole texel goes through the axes, which are floats.
    for (size_t i = 0; i < 3; ++i) {
        wanted.view.origin[i] = middle[i];
        for (size_t axis = 0; axis < 3; ++axis) {
            wanted.view.origin[i] += wanted.view.view_from_world[4 * i + axis] *
                                     (wanted.middle[axis] - along_axis(&wanted.view, axis, middle));
        }
    }
    wanted.view.x = cascade % 2 * side;
    wanted.view.y = cascade / 2 * side;
    wanted.view.lod = camera->lod;
    wanted.view.lod.pixel_size += 3.0f * (float)texel; // Finer casters would not show.
    wanted.view.for_shadows = true;
    for (sward_species_id id = {1}; id.number <= sward_world_species_count(shadows->world);
         ++id.number) {
        // Only trees have stands.
        if (cascade == HOST_CASCADES - 1 || sward_world_stand_count(shadows->world, id) == 0) {
            sward_view_hide(&wanted.view, id);
        }
    }
    *own = wanted;
    return true;
}

sward_cascades host_shadows_for_plants(const host_shadows *shadows)
{
    sward_cascades cascades = {.count = HOST_CASCADES, .reversed_depth = true, .offset = 0.1f};
    for (size_t i = 0; i < HOST_CASCADES; ++i) {
        cascades.views[i] = shadows->cascades[i].view;
    }
    return cascades;
}

void host_shadows_describe(const host_shadows *shadows, const sward_view *camera,
                           host_surroundings *around)
{
    double origin[3];
    sward_shader_origin(camera, origin);
    const sward_view *sun = &shadows->cascades->view;
    for (size_t axis = 0; axis < 3; ++axis) {
        // Rows run down the atlas.
        const float sign = axis == 1 ? -1.0f : 1.0f;
        const float *matrix = sun->view_from_world + axis;
        around->sun_axes[axis] =
            (sward_vec4){sign * matrix[0], sign * matrix[4], sign * matrix[8], 0.0f};
        for (size_t i = 0; i < HOST_CASCADES; ++i) {
            const host_cascade *cascade = &shadows->cascades[i];
            (&around->cascades[i].x)[axis] =
                sign * (float)(cascade->middle[axis] - along_axis(sun, axis, origin));
            around->cascades[i].w = (float)cascade->radius;
        }
    }
    around->shadow_depth = (float)reach;
    around->shadow_side = (int32_t)side_of(shadows);
}
