#include "reference.h"

#include "host/fail.h"
#include "method.h"

#include <stdlib.h>
#include <string.h>

// Each axis is enlarged by this, and each of those pixels has four samples.
enum {
    ZOOM = 4
};

typedef struct strip {
    uint32_t left, width; // px
} strip;

// The view narrowed to the strip, and enlarged.
static sward_view strip_view(const sward_view *whole, strip part, uint32_t zoom)
{
    sward_view view = *whole;
    float scale = (float)whole->width / (float)part.width;
    float centre = (float)(2 * part.left + part.width) / (float)whole->width - 1.0f;
    for (float *column = view.clip_from_view; column < view.clip_from_view + 16; column += 4) {
        column[0] = scale * (column[0] - centre * column[3]);
    }
    view.width = part.width * zoom;
    view.height = whole->height * zoom;
    return view;
}

static void shrink_strip(const uint8_t *enlarged, strip part, VkExtent2D size, float *rgb)
{
    double linear[256];
    for (int i = 0; i < 256; ++i) {
        linear[i] = host_linear_from_srgb(i);
    }
    for (size_t y = 0; y < size.height; ++y) {
        for (size_t value = 0; value < (size_t)part.width * 3; ++value) {
            double sum = 0.0;
            for (size_t i = 0; i < (size_t)ZOOM * ZOOM; ++i) {
                size_t pixel =
                    (y * ZOOM + i / ZOOM) * part.width * ZOOM + value / 3 * ZOOM + i % ZOOM;
                sum += linear[enlarged[pixel * 3 + value % 3]];
            }
            rgb[(y * size.width + part.left) * 3 + value] =
                (float)host_srgb_from_linear(sum / (ZOOM * ZOOM));
        }
    }
}

// The terrain keeps the frame's detail, but masks are filtered for the smaller pixels.
static void draw_strip(bench_method *method, const host_target *target, const sward_view *whole,
                       strip part, float *shrunk)
{
    sward_view narrow = strip_view(whole, part, ZOOM);
    bench_scene_draw_backdrop(method->scene, target, &narrow);
    narrow.lod = sward_view_lod_eye(&narrow);
    narrow.lod.pixel_angle *= method->scene->work->look == SWARD_LOOK_TREE ? 1e-6f : 1.0f;
    bench_run_frame(method, target, &narrow);
    uint8_t *rgb = host_target_read(method->scene->host, target);
    shrink_strip(rgb, part, (VkExtent2D){whole->width, whole->height}, shrunk);
    free(rgb);
}

// The marker leaves a pixel black where there is no plant, and otherwise the colour of its band.
static void mark_strip(bench_method *marker, const host_target *target, const sward_view *whole,
                       strip part, const bench_reference *reference)
{
    host_device *host = marker->scene->host;
    const sward_view narrow = strip_view(whole, part, 1);
    bench_scene_draw_backdrop(marker->scene, target, &narrow);
    VkCommandBuffer commands = host_begin(host);
    host_target_begin(host, target, VK_ATTACHMENT_LOAD_OP_LOAD);
    vkCmdClearAttachments(commands, 1,
                          &(VkClearAttachment){.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT}, 1,
                          &(VkClearRect){.rect.extent = target->size, .layerCount = 1});
    vkCmdEndRendering(commands);
    host_submit(host);
    bench_run_frame(marker, target, &narrow);

    uint8_t *colors = host_target_read(host, target);
    for (size_t pixel = 0; pixel < (size_t)part.width * whole->height; ++pixel) {
        uint8_t most = 0;
        for (uint8_t band = 0; band < (uint8_t)BENCH_BANDS; ++band) {
            if (colors[pixel * 3 + band] > most) {
                most = colors[pixel * 3 + band];
                reference
                    ->bands[pixel / part.width * whole->width + part.left + pixel % part.width] =
                    band;
            }
        }
    }
    free(colors);
}

bench_reference bench_reference_create(const bench_scene *scene, uint32_t strips,
                                       uint32_t strip_width, bool has_next)
{
    const sward_camera camera = bench_scene_walk(scene, 0);
    const sward_view first = bench_view(&camera);
    const sward_view *view = &first;
    size_t pixels = (size_t)view->width * view->height;
    bench_reference reference = {
        .size = {view->width, view->height},
        .rgb = host_allocate(pixels * 3, sizeof(float)),
        .next_rgb = has_next ? host_allocate(pixels * 3, sizeof(float)) : NULL,
        .bands = memset(host_allocate(pixels, 1), BENCH_BANDS, pixels),
    };

    // The compute tier leaves trees to the same hardware as `ranges` does, and culls each by
    // itself.
    bench_method *method = scene->work->look == SWARD_LOOK_TREE
                               ? bench_create_sward(scene, "reference", SWARD_TIER_COMPUTE)
                               : bench_create_peer(scene, BENCH_REFERENCE);
    bench_method *marker = bench_create_peer(scene, BENCH_BAND_MARKER);
    host_target narrow =
        host_target_create(scene->host, scene->formats, (VkExtent2D){strip_width, view->height});
    host_target enlarged = host_target_create(
        scene->host, scene->formats, (VkExtent2D){strip_width * ZOOM, view->height * ZOOM});
    for (uint32_t i = 0; i < strips; ++i) {
        const strip part = {view->width * (2 * i + 1) / (2 * strips) - strip_width / 2,
                            strip_width};
        if (has_next) {
            const sward_camera stepped = bench_scene_step(scene);
            const sward_view next = bench_view(&stepped);
            draw_strip(method, &enlarged, &next, part, reference.next_rgb);
            bench_scene_walk(scene, 0);
        }
        draw_strip(method, &enlarged, view, part, reference.rgb);
        mark_strip(marker, &narrow, view, part, &reference);
    }
    host_target_destroy(scene->host, &narrow);
    host_target_destroy(scene->host, &enlarged);
    marker->destroy(marker);
    method->destroy(method);
    return reference;
}

void bench_reference_destroy(const bench_reference *reference)
{
    free(reference->rgb);
    free(reference->next_rgb);
    free(reference->bands);
}

static bench_error measure(const bench_reference *reference, const uint8_t *rgb,
                           const uint8_t *next_rgb)
{
    double squares[BENCH_BANDS + 1] = {0};
    double counts[BENCH_BANDS + 1] = {0};
    for (size_t i = 0; i < (size_t)reference->size.width * reference->size.height * 3; ++i) {
        double difference = rgb[i] - (double)reference->rgb[i];
        difference -= next_rgb ? next_rgb[i] - (double)reference->next_rgb[i] : 0.0;
        squares[reference->bands[i / 3]] += difference * difference;
        counts[reference->bands[i / 3]] += 1.0;
    }
    bench_error error;
    double all_squares = 0.0;
    double all_counts = 0.0;
    for (int band = 0; band < BENCH_BANDS; ++band) {
        error.band[band] = sqrt(squares[band] / fmax(counts[band], 1.0));
        all_squares += squares[band];
        all_counts += counts[band];
    }
    if (all_counts == 0.0) {
        host_fail("the reference has no plants");
    }
    error.overall = sqrt(all_squares / all_counts);
    return error;
}

bench_error bench_measure_error(const bench_reference *reference, const uint8_t *rgb)
{
    return measure(reference, rgb, NULL);
}

bench_error bench_measure_flicker(const bench_reference *reference, const uint8_t *rgb,
                                  const uint8_t *next_rgb)
{
    return measure(reference, rgb, next_rgb);
}
