#include "host/deferred.h"

#include "host_shaders.h"

static const VkFormat sheet_formats[HOST_SHEETS] = {
    VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_R32G32B32A32_SFLOAT, VK_FORMAT_R16G16B16A16_SFLOAT,
    VK_FORMAT_R8G8B8A8_SRGB};

sward_vulkan_target host_deferred_formats(void)
{
    sward_vulkan_target formats = host_target_formats(VK_SAMPLE_COUNT_4_BIT, true);
    formats.color_formats[0] = VK_FORMAT_B10G11R11_UFLOAT_PACK32;
    return formats;
}

host_deferred host_deferred_create(const host_device *host)
{
    const host_shader shaders[HOST_SHEETS][2] = {
        {HOST_SHADER(depths_comp), HOST_SHADER(depths_frag)},
        {HOST_SHADER(survey_comp), HOST_SHADER(survey_frag)},
        {HOST_SHADER(covers_comp), HOST_SHADER(covers_frag)},
        {HOST_SHADER(develop_comp), HOST_SHADER(develop_frag)},
    };
    host_deferred deferred = {0};
    for (host_sheet sheet = 0; sheet < HOST_SHEETS; ++sheet) {
        const host_pipeline_desc desc = {.compute = shaders[sheet][0],
                                         .vertex = HOST_SHADER(screen_vert),
                                         .fragment = shaders[sheet][1],
                                         .ignores_depth = true};
        deferred.pipelines[sheet] = host->api->pipeline_create(host, &desc);
    }
    return deferred;
}

void host_deferred_resize(host_device *host, host_deferred *deferred, VkExtent2D size)
{
    for (host_sheet sheet = 0; sheet < HOST_SHEETS; ++sheet) {
        host->api->target_destroy(host, &deferred->sheets[sheet]);
        deferred->sheets[sheet] = host->api->sheet_create(host, sheet_formats[sheet], size);
    }
}

void host_deferred_destroy(const host_device *host, const host_deferred *deferred)
{
    for (host_sheet sheet = 0; sheet < HOST_SHEETS; ++sheet) {
        host->api->pipeline_destroy(host, deferred->pipelines[sheet]);
        host->api->target_destroy(host, &deferred->sheets[sheet]);
    }
}

static void fill(const host_device *host, const host_deferred *deferred, host_sheet sheet,
                 host_bindings bindings, bool overlays)
{
    host->api->fill_sheet(host, deferred->pipelines[sheet], &bindings, &deferred->sheets[sheet],
                          overlays);
}

void host_deferred_keep_depth(const host_device *host, const host_deferred *deferred,
                              const host_backdrop *backdrop, const host_target *drawn)
{
    host->api->show_to_shaders(host, drawn, true);
    fill(host, deferred, HOST_SHEET_DEPTHS,
         (host_bindings){&backdrop->covers->field, .textures = {&drawn->depth}}, false);
    host->api->show_to_shaders(host, drawn, false);
}

void host_deferred_shade(const host_device *host, const host_deferred *deferred,
                         const host_backdrop *backdrop, const host_target *drawn)
{
    host->api->show_to_shaders(host, drawn, true);
    fill(host, deferred, HOST_SHEET_SURVEY,
         (host_bindings){&backdrop->covers->field,
                         .textures = {&drawn->depth, deferred->sheets[HOST_SHEET_DEPTHS].colors}},
         false);
    for (uint32_t i = 0; i < backdrop->cover_count; ++i) {
        if (host_backdrop_shows(backdrop, i)) {
            host_bindings bindings = host_backdrop_bindings(backdrop, i);
            bindings.textures[0] = deferred->sheets[HOST_SHEET_SURVEY].colors;
            fill(host, deferred, HOST_SHEET_GROUND, bindings, i > 0);
        }
    }
}

void host_deferred_develop(const host_device *host, const host_deferred *deferred,
                           const host_backdrop *backdrop, const host_target *drawn)
{
    const host_bindings bindings = {&backdrop->covers->field,
                                    .textures = {drawn->colors,
                                                 deferred->sheets[HOST_SHEET_SURVEY].colors,
                                                 deferred->sheets[HOST_SHEET_GROUND].colors}};
    fill(host, deferred, HOST_SHEET_PICTURE, bindings, false);
    host->api->show_to_shaders(host, drawn, false);
}
