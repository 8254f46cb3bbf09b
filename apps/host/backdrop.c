#include "host/backdrop.h"

#include "host/shaders/terrain_patch.h"
#include "host_shaders.h"

enum {
    MAX_PATCHES = 32768,
    QUADS = TERRAIN_PATCH_CORNERS - 1, // Along a side, with the skirts.
    PATCH_INDICES = QUADS * QUADS * 6,
};

// Roots follow the full-detail surface, so a quad is merged only when it is too small to show a
// gap.
static const float max_quad_pixels = 5.0f;

typedef struct patch_search {
    const host_backdrop *backdrop;
    const sward_view_params *view;
    double map_origin[2]; // m from the shader origin
    double spacing[2];    // m
    int32_t last[2];      // sample
    terrain_patch *patches;
    uint32_t count;
} patch_search;

static void write_indices(uint16_t *index)
{
    // Split along the same diagonal as sward_heightmap.
    static const int corners[] = {
        0, 1, TERRAIN_PATCH_CORNERS + 1, 0, TERRAIN_PATCH_CORNERS + 1, TERRAIN_PATCH_CORNERS};
    for (int quad = 0; quad < QUADS * QUADS; ++quad) {
        for (int i = 0; i < 6; ++i) {
            *index++ = (uint16_t)(quad / QUADS * TERRAIN_PATCH_CORNERS + quad % QUADS + corners[i]);
        }
    }
}

host_backdrop host_backdrop_create(host_device *host, const sward_world *world,
                                   sward_species_id species, sward_map_area area,
                                   sward_vulkan_target target)
{
    const host_pipeline_desc sky = {
        .vertex = HOST_SHADER(sky_vert),
        .fragment = HOST_SHADER(sky_frag),
        .target = target,
        .ignores_depth = true,
    };
    const host_pipeline_desc terrain = {
        .vertex = HOST_SHADER(terrain_vert),
        .fragment = HOST_SHADER(terrain_frag),
        .target = target,
    };
    host_backdrop backdrop = {
        .field = host_field_create(host, world, species),
        .area = area,
        .lowest = INFINITY,
        .highest = -INFINITY,
        .sky = host_pipeline_create(host, &sky),
        .terrain = host_pipeline_create(host, &terrain),
        .indices = host_buffer_create_mapped(host, PATCH_INDICES * sizeof(uint16_t)),
        .patches = host_buffer_create_mapped(host, MAX_PATCHES * sizeof(terrain_patch)),
    };
    write_indices(backdrop.indices.bytes);

    const sward_texture *bounds = sward_world_texture(world, species, SWARD_TEXTURE_HEIGHT_BOUNDS);
    const float *heights = bounds->texels;
    for (size_t i = 0; i < bounds->size / sizeof(float); ++i) {
        backdrop.lowest = fminf(backdrop.lowest, heights[i]);
        backdrop.highest = fmaxf(backdrop.highest, heights[i]);
    }
    return backdrop;
}

void host_backdrop_destroy(const host_device *host, const host_backdrop *backdrop)
{
    host_field_destroy(host, &backdrop->field);
    host_pipeline_destroy(host, backdrop->sky);
    host_pipeline_destroy(host, backdrop->terrain);
    host_buffer_destroy(host, &backdrop->indices);
    host_buffer_destroy(host, &backdrop->patches);
}

static bool box_in_frustum(const sward_view_params *view, const float low[3], const float high[3])
{
    for (const sward_vec4 *plane = view->planes; plane < view->planes + 6; ++plane) {
        float farthest_in = plane->x * (plane->x > 0.0f ? high : low)[0] +
                            plane->y * (plane->y > 0.0f ? high : low)[1] +
                            plane->z * (plane->z > 0.0f ? high : low)[2];
        if (farthest_in + plane->w < 0.0f) {
            return false;
        }
    }
    return true;
}

static float gap(float place, float low, float high)
{
    return fmaxf(fmaxf(low - place, place - high), 0.0f);
}

// Lists the patch, or its quarters if its quads would be too large on the screen.
// NOLINTNEXTLINE(misc-no-recursion): at most ten deep.
static void find_patches(patch_search *search, int32_t column, int32_t row, int32_t stride)
{
    const sward_view_params *view = search->view;
    int32_t span = TERRAIN_PATCH_QUADS * stride;
    const float low[] = {(float)(search->map_origin[0] + column * search->spacing[0]),
                         search->backdrop->lowest - view->origin_height,
                         (float)(search->map_origin[1] + row * search->spacing[1])};
    const float high[] = {low[0] + (float)(span * search->spacing[0]),
                          search->backdrop->highest - view->origin_height,
                          low[2] + (float)(span * search->spacing[1])};
    if (column >= search->last[0] || row >= search->last[1] || search->count == MAX_PATCHES ||
        !box_in_frustum(view, low, high)) {
        return;
    }

    float distance =
        hypotf(hypotf(gap(view->lod_eye.x, low[0], high[0]), gap(view->lod_eye.z, low[2], high[2])),
               gap(view->lod_eye.y, low[1], high[1]));
    float pixel = view->pixel_size + view->pixel_angle * distance;
    if (stride > 1 &&
        stride * fmax(search->spacing[0], search->spacing[1]) > max_quad_pixels * pixel) {
        for (int32_t quarter = 0; quarter < 4; ++quarter) {
            find_patches(search, column + quarter % 2 * span / 2, row + quarter / 2 * span / 2,
                         stride / 2);
        }
        return;
    }
    search->patches[search->count++] = (terrain_patch){
        .x = low[0],
        .z = low[2],
        .spacing_x = (float)search->spacing[0],
        .spacing_z = (float)search->spacing[1],
        .column = column,
        .row = row,
        .stride = stride,
    };
}

static uint32_t list_patches(const host_backdrop *backdrop, const sward_view *view)
{
    const sward_scene_params scene = *host_field_scene(&backdrop->field);
    double origin[3];
    sward_shader_origin(view, origin);
    patch_search search = {
        .backdrop = backdrop,
        .view = &scene.view,
        .map_origin = {backdrop->area.origin[0] - origin[0], backdrop->area.origin[1] - origin[2]},
        .spacing = {backdrop->area.extent[0] / scene.ground.x.last_sample,
                    backdrop->area.extent[1] / scene.ground.z.last_sample},
        .last = {scene.ground.x.last_sample, scene.ground.z.last_sample},
        .patches = backdrop->patches.bytes,
    };
    find_patches(&search, 0, 0, SWARD_MAX_IMAGE_SIDE / TERRAIN_PATCH_QUADS);
    return search.count;
}

void host_backdrop_draw(const host_device *host, const host_backdrop *backdrop,
                        const sward_view *view, const sward_light *light)
{
    host_field_set_view(&backdrop->field, view, light);
    const host_bindings bindings = {.field = &backdrop->field, .storage = {&backdrop->patches}};
    host_bind(host, backdrop->sky, &bindings);
    vkCmdDraw(host->commands, 3, 1, 0, 0);

    host_bind(host, backdrop->terrain, &bindings);
    vkCmdBindIndexBuffer(host->commands, backdrop->indices.buffer, 0, VK_INDEX_TYPE_UINT16);
    vkCmdDrawIndexed(host->commands, PATCH_INDICES, list_patches(backdrop, view), 0, 0, 0);
}
