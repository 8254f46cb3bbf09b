#include "host/api.h"

#include "host/fail.h"
#include "host/shaders/tiles.h"

static const VkImageLayout attached = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
static const VkImageLayout readable = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;

static void begin(host_device *host)
{
    host_begin(host);
}

static void begin_pass(const host_device *host, const host_target *target, bool clears)
{
    host_target_begin(host, target,
                      clears ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD);
}

static void end_pass(const host_device *host)
{
    vkCmdEndRendering(host->commands);
    host_barrier(host);
}

static void fill_depth(const host_device *host, VkRect2D part, float depth)
{
    const VkClearAttachment all = {.aspectMask = VK_IMAGE_ASPECT_DEPTH_BIT,
                                   .clearValue.depthStencil.depth = depth};
    vkCmdClearAttachments(host->commands, 1, &all, 1,
                          &(VkClearRect){.rect = part, .layerCount = 1});
}

static void show_to_shaders(const host_device *host, const host_target *target, bool shows)
{
    const VkImageLayout colors[] = {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL, readable};
    const VkImageLayout depths[] = {attached, readable};
    host_image_transition(host, target->colors, colors[!shows], colors[shows]);
    host_image_transition(host, &target->depth, depths[!shows], depths[shows]);
}

static void fill_sheet(const host_device *host, host_pipeline pipeline,
                       const host_bindings *bindings, const host_target *sheet, bool overlays)
{
    (void)overlays;
    host_bind_sheet(host, pipeline, bindings, sheet->colors);
    vkCmdDispatch(host->commands, (sheet->size.width - 1) / HOST_TILE_SIDE + 1,
                  (sheet->size.height - 1) / HOST_TILE_SIDE + 1, 1);
    host_barrier(host);
}

static void stretch(const host_device *host, const host_target *from, const host_target *to)
{
    host_target_stretch(host, from, to->colors, to->size, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
}

static void draw(const host_device *host, host_pipeline pipeline, const host_bindings *bindings,
                 const host_buffer *indices, uint32_t count, uint32_t instances)
{
    host_bind(host, pipeline, bindings);
    if (indices) {
        vkCmdBindIndexBuffer(host->commands, indices->buffer, 0, VK_INDEX_TYPE_UINT16);
        vkCmdDrawIndexed(host->commands, count, instances, 0, 0, 0);
    } else {
        vkCmdDraw(host->commands, count, instances, 0, 0);
    }
}

static sward_renderer *create_renderer(const host_device *host, const sward_world *world,
                                       const sward_renderer_desc *desc, sward_error *error)
{
    return sward_renderer_create_vulkan(world, desc, &host->shared, error);
}

static sward_canvas *create_canvas(const host_device *host, sward_renderer *renderer,
                                   sward_vulkan_target target, host_hooks hooks, sward_error *error)
{
    (void)host;
    (void)hooks;
    return sward_canvas_create_vulkan(renderer, &target, error);
}

static void lend_depth(const host_device *host, sward_canvas *canvas, sward_loan loan,
                       const host_target *target)
{
    sward_error error;
    host_image_transition(host, &target->depth, attached, readable);
    host_require(sward_canvas_lend_vulkan(canvas, loan, target->depth.view, readable, &error),
                 &error);
}

static void take_back(const host_device *host, sward_canvas *canvas, sward_loan loan,
                      const host_target *target)
{
    host_image_transition(host, &target->depth, readable, attached);
    sward_canvas_lend_vulkan(canvas, loan, VK_NULL_HANDLE, readable, NULL);
}

const host_api host_vulkan = {
    .name = "vulkan",
    .destroy = host_device_destroy,
    .begin = begin,
    .submit = host_submit,
    .lap = host_lap,
    .buffer_create_mapped = host_buffer_create_mapped,
    .buffer_upload = host_buffer_upload,
    .buffer_destroy = host_buffer_destroy,
    .image_upload = host_image_upload,
    .images_update = host_images_update,
    .image_destroy = host_image_destroy,
    .pipeline_create = host_pipeline_create,
    .pipeline_destroy = host_pipeline_destroy,
    .target_create = host_target_create,
    .sheet_create = host_sheet_create,
    .target_destroy = host_target_destroy,
    .read = host_target_read_texels,
    .begin_pass = begin_pass,
    .end_pass = end_pass,
    .fill_depth = fill_depth,
    .set_viewport = host_set_viewport,
    .show_to_shaders = show_to_shaders,
    .fill_sheet = fill_sheet,
    .stretch = stretch,
    .draw = draw,
    .create_renderer = create_renderer,
    .create_canvas = create_canvas,
    .lend_depth = lend_depth,
    .take_back = take_back,
};
