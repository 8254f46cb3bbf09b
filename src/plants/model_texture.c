#include "plants/model_texture.h"

#include "base/color.h"
#include "base/memory.h"

#include <simde/x86/sse2.h>
#include <string.h>

enum {
    LEAST_SIDE = 8, // A coarser mip could only be all leaf or all gap.
};

typedef sward_texel_sum sum;

static void add_to(sum *total, sum part, float share)
{
    for (size_t i = 0; i < 3; ++i) {
        total->color[i] += part.color[i] * share;
    }
    total->weight += part.weight * share;
    total->cover += part.cover * share;
}

static sum read_pixel(const uint8_t pixel[4], float cutoff, const float linear[256])
{
    float cover = (float)pixel[3] >= cutoff * UINT8_MAX ? 1.0f : 0.0f;
    return (sum){{linear[pixel[0]] * cover, linear[pixel[1]] * cover, linear[pixel[2]] * cover},
                 cover,
                 cover};
}

// A plant may use one strip of an atlas, and the rest must not seep into its mips.
static bool is_used(const sward_material *material, size_t axis, uint32_t texel, uint32_t side)
{
    float from_low = ((float)texel + 0.5f) / (float)side - material->low[axis] + 1.0f / (float)side;
    return from_low - floorf(from_low) <=
           material->high[axis] - material->low[axis] + 2.0f / (float)side;
}

static void resize(const sward_material *material, const float linear[256], uint32_t side,
                   sum *texels)
{
    static const uint8_t white[] = {UINT8_MAX, UINT8_MAX, UINT8_MAX, UINT8_MAX};
    const sward_pixels image =
        material->texture.data ? material->texture : (sward_pixels){white, 1, 1};
    for (uint32_t i = 0; i < side * side; ++i) {
        sward_pixel_run columns = sward_run_under(i % side, side, image.width);
        sward_pixel_run rows = sward_run_under(i / side, side, image.height);
        float share = 1.0f / (float)((columns.end - columns.first) * (rows.end - rows.first));
        texels[i] = (sum){0};
        for (size_t y = rows.first; y < rows.end; ++y) {
            for (size_t x = columns.first; x < columns.end; ++x) {
                add_to(&texels[i],
                       read_pixel(image.data + 4 * (y * image.width + x), material->alpha_cutoff,
                                  linear),
                       share);
            }
        }
        if (!is_used(material, 0, i % side, side) || !is_used(material, 1, i / side, side)) {
            texels[i] = (sum){.cover = texels[i].cover};
        }
    }
}

static void halve(const sum *fine, size_t side, sum *coarse)
{
    for (size_t y = 0; y < side; y += 2) {
        for (size_t x = 0; x < side; x += 2) {
            sum total = {0};
            for (size_t quarter = 0; quarter < 4; ++quarter) {
                add_to(&total, fine[(y + quarter / 2) * side + x + quarter % 2], 0.25f);
            }
            *coarse++ = total;
        }
    }
}

// Gaps take the colour of what is round them, or filtering would draw a dark fringe.
static void fill_gaps(sum *fine, size_t side, const sum *coarse)
{
    for (size_t y = 0; y < side; ++y) {
        for (size_t x = 0; x < side; ++x, ++fine) {
            if (fine->weight == 0.0f) {
                memcpy(fine, &coarse[y / 2 * (side / 2) + x / 2], offsetof(sum, cover));
            }
        }
    }
}

// Many texels have the same cover. A little noise lets a threshold fall among them.
static float ranked_cover(float cover, size_t texel)
{
    return cover + 0.2f * cover * (1.0f - cover) *
                       (sward_hash_byte(sward_hash((uint32_t)texel + 1), 0) - 0.5f);
}

// The cover above which as large a share of the texels lies as their mean cover. Leaves them
// with their ranked covers.
static float fair_threshold(sum *texels, size_t count)
{
    size_t counts[256] = {0};
    double covered = 0.5;
    for (size_t i = 0; i < count; ++i) {
        covered += texels[i].cover;
        texels[i].cover = ranked_cover(texels[i].cover, i);
        ++counts[sward_to_byte(texels[i].cover)];
    }
    size_t level = UINT8_MAX;
    covered -= (double)counts[level];
    while (level > 1 && covered > 0.5 * (double)counts[level - 1] &&
           (level > 128 || covered >= 1.0)) {
        covered -= (double)counts[--level];
    }
    return fminf(((float)level - 0.5f) / UINT8_MAX, 0.8f);
}

static void write_level(const sward_color_tables *tables, sum *texels, size_t count, uint8_t *bytes)
{
    float gain = 0.5f / fair_threshold(texels, count);
    for (size_t i = 0; i < count; ++i, bytes += 4) {
        // As sward_look_up_srgb, for three channels at once.
        simde__m128 color = simde_mm_div_ps(simde_mm_loadu_ps((const float *)&texels[i]),
                                            simde_mm_set1_ps(texels[i].weight + 1e-20f));
        color = simde_mm_min_ps(simde_mm_max_ps(color, simde_mm_setzero_ps()), simde_mm_set1_ps(1));
        color = simde_mm_mul_ps(simde_mm_sqrt_ps(color), simde_mm_set1_ps(SWARD_ROOT_STEPS));
        int32_t roots[4];
        simde_mm_storeu_si128(
            roots, simde_mm_cvttps_epi32(simde_mm_add_ps(color, simde_mm_set1_ps(0.5f))));
        for (size_t channel = 0; channel < 3; ++channel) {
            bytes[channel] = tables->srgb[roots[channel]];
        }
        bytes[3] = sward_to_byte(texels[i].cover * gain);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): at most ten deep.
static void write_levels(const sward_color_tables *tables, const sward_texture *texture,
                         uint32_t layer, uint32_t level, sum *texels, uint8_t *level_bytes)
{
    size_t side = texture->width >> level;
    size_t layer_size = 4 * side * side;
    if (side > 1) {
        sum *coarse = texels + side * side;
        halve(texels, side, coarse);
        write_levels(tables, texture, layer, level + 1, coarse,
                     level + 1 < texture->levels ? level_bytes + texture->layers * layer_size
                                                 : NULL);
        fill_gaps(texels, side, coarse);
    }
    if (level_bytes) {
        write_level(tables, texels, side * side, level_bytes + layer * layer_size);
    }
}

void sward_write_model_layer(const sward_color_tables *tables, const sward_texture *texture,
                             uint32_t layer, sward_texel_sum *texels)
{
    write_levels(tables, texture, layer, 0, texels, (uint8_t *)texture->texels);
}

bool sward_create_model_texture(sward_texture_store *store, uint32_t side, uint32_t layers,
                                sward_texture *texture, sward_error *error)
{
    *texture = (sward_texture){.width = side,
                               .height = side,
                               .layers = layers,
                               .levels = 1,
                               .format = SWARD_TEXEL_RGBA8_SRGB,
                               .repeats = true};
    while (side >> texture->levels >= LEAST_SIDE) {
        ++texture->levels;
    }
    return sward_texture_allocate(store, texture, error);
}

bool sward_make_model_texture(sward_texture_store *store, const sward_material *materials,
                              uint32_t count, uint32_t max_side, sward_texture *texture,
                              sward_error *error)
{
    uint32_t side = 1;
    for (uint32_t i = 0; i < count; ++i) {
        const sward_pixels *image = &materials[i].texture;
        while (image->data && side < max_side &&
               (side < 2 || side < image->width || side < image->height)) {
            side *= 2;
        }
    }
    const bool created = sward_create_model_texture(store, side, count ? count : 1, texture, error);
    sum *texels =
        created ? sward_allocate_uncleared(&store->allocator, sizeof(sum) * side * side * 2, error)
                : NULL;
    sward_color_tables tables;
    sward_fill_color_tables(&tables);
    for (uint32_t layer = 0; texels && layer < count; ++layer) {
        resize(&materials[layer], tables.linear, side, texels);
        sward_write_model_layer(&tables, texture, layer, texels);
    }
    sward_release(&store->allocator, texels);
    return texels;
}

const uint8_t *sward_model_texel_at(const sward_texture *texture, uint32_t layer, uint32_t level,
                                    const float uv[2])
{
    size_t side = texture->width >> level;
    size_t column = (size_t)sward_floor(uv[0] * (float)side) & (side - 1);
    size_t row = (size_t)sward_floor(uv[1] * (float)side) & (side - 1);

    // Each level is a quarter of the one before.
    size_t finer =
        ((size_t)texture->width * texture->width - side * side) / 3 * 4 * texture->layers;
    return (const uint8_t *)texture->texels + 4 * (finer + (layer * side + row) * side + column);
}

void sward_model_texel(const sward_texture *texture, uint32_t layer, const float uv[2],
                       float rgba[4])
{
    const uint8_t *texel = sward_model_texel_at(texture, layer, 0, uv);
    for (size_t i = 0; i < 3; ++i) {
        rgba[i] = sward_linear_from_srgb(texel[i]);
    }
    rgba[3] = (float)texel[3] / UINT8_MAX;
}
