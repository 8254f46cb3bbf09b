#include "reference.h"

#include "host/fail.h"
#include "method.h"

#include <stdlib.h>
#include <string.h>

// Each axis is enlarged by ZOOM, and each of those pixels has four samples.
enum {
    STRIP_WIDTH = 64,
    ZOOM = 4
};

// The view narrowed to the strip that starts at `left`, and enlarged.
static sward_view strip_view(const sward_view *whole, uint32_t left)
{
    sward_view view = *whole;
    float scale = (float)whole->width / STRIP_WIDTH;
    float centre = (float)(2 * left + STRIP_WIDTH) / (float)whole->width - 1.0f;
    for (float *column = view.clip_from_view; column < view.clip_from_view + 16; column += 4) {
        column[0] = scale * (column[0] - centre * column[3]);
    }
    view.width = STRIP_WIDTH * ZOOM;
    view.height = whole->height * ZOOM;
    return view;
}

static void shrink_strip(const uint8_t *enlarged, uint32_t left, const bench_reference *reference)
{
    double linear[256];
    for (int i = 0; i < 256; ++i) {
        linear[i] = host_linear_from_srgb(i);
    }
    for (size_t y = 0; y < reference->size.height; ++y) {
        for (size_t value = 0; value < (size_t)STRIP_WIDTH * 3; ++value) {
            double sum = 0.0;
            for (size_t i = 0; i < (size_t)ZOOM * ZOOM; ++i) {
                size_t pixel =
                    (y * ZOOM + i / ZOOM) * STRIP_WIDTH * ZOOM + value / 3 * ZOOM + i % ZOOM;
                sum += linear[enlarged[pixel * 3 + value % 3]];
            }
            reference->rgb[(y * reference->size.width + left) * 3 + value] =
                (float)host_srgb_from_linear(sum / (ZOOM * ZOOM));
        }
    }
}

// Returns a picture that is black where there is no grass, and otherwise the colour of its band.
static uint8_t *draw_bands(const bench_scene *scene, const host_target *target,
                           const sward_view *view)
{
    bench_scene_draw_backdrop(scene, target, view);
    VkCommandBuffer commands = host_begin(scene->host);
    host_target_begin(scene->host, target, VK_ATTACHMENT_LOAD_OP_LOAD);
    vkCmdClearAttachments(commands, 1,
                          &(VkClearAttachment){.aspectMask = VK_IMAGE_ASPECT_COLOR_BIT}, 1,
                          &(VkClearRect){.rect.extent = target->size, .layerCount = 1});
    vkCmdEndRendering(commands);
    host_submit(scene->host);

    bench_method *bands = bench_create_peer(scene, BENCH_BAND_MARKER);
    bench_run_frame(bands, target, view);
    bands->destroy(bands);
    return host_target_read(scene->host, target);
}

static void mark_strip(const uint8_t *band_colors, uint32_t left, const bench_reference *reference)
{
    for (size_t y = 0; y < reference->size.height; ++y) {
        for (size_t x = left; x < left + STRIP_WIDTH; ++x) {
            size_t pixel = y * reference->size.width + x;
            uint8_t most = 0;
            for (uint8_t band = 0; band < (uint8_t)BENCH_BANDS; ++band) {
                if (band_colors[pixel * 3 + band] > most) {
                    most = band_colors[pixel * 3 + band];
                    reference->bands[pixel] = band;
                }
            }
        }
    }
}

bench_reference bench_reference_create(const bench_scene *scene, const host_target *target,
                                       const sward_view *view, uint32_t strips)
{
    size_t pixels = (size_t)view->width * view->height;
    bench_reference reference = {
        .size = target->size,
        .rgb = host_allocate(pixels * 3, sizeof(float)),
        .bands = memset(host_allocate(pixels, 1), BENCH_BANDS, pixels),
    };
    uint8_t *band_colors = draw_bands(scene, target, view);
    bench_method *method = bench_create_peer(scene, BENCH_REFERENCE);
    host_target enlarged = host_target_create(
        scene->host, scene->formats, (VkExtent2D){STRIP_WIDTH * ZOOM, view->height * ZOOM});

    for (uint32_t strip = 0; strip < strips; ++strip) {
        uint32_t left = view->width * (2 * strip + 1) / (2 * strips) - STRIP_WIDTH / 2;
        sward_view narrow = strip_view(view, left);

        // The terrain keeps the frame's detail, but the mask is filtered for the smaller pixels.
        bench_scene_draw_backdrop(scene, &enlarged, &narrow);
        narrow.lod = sward_view_lod_eye(&narrow);
        bench_run_frame(method, &enlarged, &narrow);

        uint8_t *rgb = host_target_read(scene->host, &enlarged);
        shrink_strip(rgb, left, &reference);
        mark_strip(band_colors, left, &reference);
        free(rgb);
    }
    host_target_destroy(scene->host, &enlarged);
    method->destroy(method);
    free(band_colors);
    return reference;
}

void bench_reference_destroy(const bench_reference *reference)
{
    free(reference->rgb);
    free(reference->bands);
}

bench_error bench_measure_error(const bench_reference *reference, const uint8_t *rgb)
{
    double squares[BENCH_BANDS + 1] = {0};
    double counts[BENCH_BANDS + 1] = {0};
    for (size_t i = 0; i < (size_t)reference->size.width * reference->size.height * 3; ++i) {
        double difference = rgb[i] - (double)reference->rgb[i];
        squares[reference->bands[i / 3]] += difference * difference;
        counts[reference->bands[i / 3]] += 1.0;
    }
    bench_error error;
    double all_squares = 0.0;
    double all_counts = 0.0;
    for (int band = 0; band < BENCH_BANDS; ++band) {
        if (counts[band] == 0.0) {
            host_fail("the reference has no grass in band %d", band);
        }
        error.band[band] = sqrt(squares[band] / counts[band]);
        all_squares += squares[band];
        all_counts += counts[band];
    }
    error.overall = sqrt(all_squares / all_counts);
    return error;
}
