#include "demo/valley.h"

#include <cglm/cglm.h>
#include <stb_perlin.h>
#include <sward/shader/hash.h>

// The valley runs along Z, and the viewpoint is on a knoll near its foot.
const float valley_viewpoint[2] = {2561.2f, 3600.0f};
const float valley_view[2] = {2556.0f, 3570.0f};

static const float octave_ratio = 0.47f;

static float fall(float start, float end, float value)
{
    return 1.0f - glm_smoothstep(start, end, value);
}

static float bump(float x, float z, float radius)
{
    const float power = (x * x + z * z) / (radius * radius);
    return power < 16.0f ? expf(-power) : 0.0f;
}

// Both take and give metres from the viewpoint: the lane's X at a Z, and the track's Z at an X.
static float lane_at(float z)
{
    return -2.2f + 5.0f * sinf(z / 17.0f) * fall(20.0f, 120.0f, fabsf(z)) +
           30.0f * sinf(z / 75.0f) +
           70.0f * sinf(z / 310.0f + 3.14f) * glm_smoothstep(0.0f, 300.0f, fabsf(z));
}

static float track_at(float x)
{
    return -330.0f + 35.0f * sinf(x / 110.0f) + 0.2f * x;
}

void valley_path(int path, float share, float place[2])
{
    const float along =
        path == 0 ? glm_lerp(-2200.0f, 700.0f, share) : glm_lerp(-700.0f, 800.0f, share);
    place[0] = valley_viewpoint[0] + (path == 0 ? lane_at(along) : along);
    place[1] = valley_viewpoint[1] + (path == 0 ? along : track_at(along));
}

// Only as far as it matters to any plant, which saves most of the sines.
static float to_paths(float x, float z)
{
    const float far_off = 12.0f;
    const float to_lane = fabsf(x) < 105.0f + 2.2f + far_off ? fabsf(x - lane_at(z)) : far_off;
    const float to_track =
        fabsf(z + 330.0f - 0.2f * x) < 35.0f + far_off ? fabsf(z - track_at(x)) : far_off;
    return glm_min(to_lane + glm_max(fabsf(z + 750.0f) - 1450.0f, 0.0f),
                   to_track + glm_max(fabsf(x - 50.0f) - 750.0f, 0.0f));
}

// Ridges, on which each finer one is sharpest where the last was high.
static float mountains(const float octaves[VALLEY_OCTAVES])
{
    float sum = 0.0f;
    float weight = 1.0f;
    float size = 1.0f;
    for (int octave = 0; octave < VALLEY_OCTAVES; ++octave, size *= octave_ratio) {
        const float ridge = glm_pow2(1.0f - fabsf(1.3f * octaves[octave]));
        sum += ridge * weight * size;
        weight = glm_min(1.25f * ridge * sqrtf(weight), 1.0f);
    }
    return sum;
}

// 0 on the valley's floor, and 1 on the crests round it.
static float upland_at(float x, float z)
{
    const float across = x - 260.0f * sinf(z / 640.0f) - 150.0f;
    const float along = glm_max(glm_max(-1750.0f - z, 1.4f * (z - 100.0f)), 0.0f);
    return glm_smoothstep(150.0f, 2300.0f,
                          hypotf(across * (across < 0.0f ? 0.85f : 1.15f), 1.35f * along));
}

float valley_field_size(valley_field field)
{
    static const float sizes[] = {
        [VALLEY_BROAD] = 420.0f, [VALLEY_MIDDLING] = 110.0f, [VALLEY_SMALL] = 31.0f,
        [VALLEY_STAND] = 260.0f, [VALLEY_RANK] = 47.0f,      [VALLEY_UPLAND] = 100.0f};
    float size = field < VALLEY_RIDGES ? sizes[field] : 1500.0f;
    for (valley_field octave = VALLEY_RIDGES; octave < field; ++octave) {
        size *= octave_ratio;
    }
    return size;
}

float valley_field_at(valley_field field, float x, float z)
{
    x -= valley_viewpoint[0];
    z -= valley_viewpoint[1];
    if (field == VALLEY_UPLAND) {
        return upland_at(x, z);
    }
    const float size = valley_field_size(field);
    const int seed = field < VALLEY_RIDGES ? 1 + (int)field : 20 + (int)field - VALLEY_RIDGES;
    return stb_perlin_noise3_seed((0.8f * x + 0.6f * z) / size, (0.8f * z - 0.6f * x) / size, 0.37f,
                                  0, 0, 0, seed);
}

// Farmland is cut into a turned grid. Gives 1 in a field of wheat, and how near a hedge is.
static float wheat_at(float x, float z, float *hedge)
{
    const float u = (0.93f * x + 0.37f * z) / 105.0f + 40.0f;
    const float v = (0.93f * z - 0.37f * x) / 150.0f + 40.4f;
    const float to_edge = glm_min(105.0f * fabsf(u - roundf(u)), 150.0f * fabsf(v - roundf(v)));
    const float middle_x = 97.6f * (floorf(u) - 39.5f) - 55.5f * (floorf(v) - 39.9f);
    const float middle_z = 38.9f * (floorf(u) - 39.5f) + 139.5f * (floorf(v) - 39.9f);
    const bool is_farmed = upland_at(middle_x, middle_z) < 0.035f && middle_z < -90.0f;
    const bool is_sown = sward_hash_byte(sward_hash_point(3, (uint32_t)u, (uint32_t)v), 0) < 0.3f;
    *hedge = is_farmed ? fall(2.0f, 5.0f, to_edge) : 0.0f;
    return is_farmed ? (is_sown ? glm_smoothstep(4.0f, 7.0f, to_edge) : 0.0f) : -1.0f;
}

valley_spot valley_at(float x, float z, const float fields[VALLEY_FIELDS])
{
    x -= valley_viewpoint[0];
    z -= valley_viewpoint[1];
    const float away = sqrtf(x * x + z * z);
    const float upland = glm_max(fields[VALLEY_UPLAND], 0.0f);
    const float broad = fields[VALLEY_BROAD];
    const float middling = fields[VALLEY_MIDDLING];
    const float small = fields[VALLEY_SMALL];
    const float hollow = bump(x + 150.0f, z + 190.0f, 55.0f);

    valley_spot spot = {
        .dryness = glm_clamp_zo(0.42f + 0.7f * broad + 0.6f * middling + 0.4f * upland - hollow)};
    spot.height =
        20.0f + 16.0f * broad * glm_smoothstep(0.0f, 400.0f, away) + 6.0f * middling +
        0.9f * small + 52.0f * bump(0.7f * x, z - 75.0f, 150.0f) - 5.0f * hollow +
        (upland > 0.0f ? upland * (150.0f + 300.0f * upland *
                                                (x < 0.0f ? 1.0f / (1.0f - x / 4000.0f) : 1.0f) *
                                                mountains(fields + VALLEY_RIDGES))
                       : 0.0f);

    float hedge = 0.0f;
    const float farm = upland < 0.15f ? wheat_at(x, z, &hedge) : -1.0f;
    const float path = to_paths(x, z);
    const float off_path = glm_smoothstep(3.0f, 7.0f, path);
    const float wheat = glm_max(farm, 0.0f) * off_path * fall(0.05f, 0.15f, hollow);
    const float marsh =
        glm_smoothstep(0.5f, 0.6f, hollow + 0.5f * small * glm_min(4.0f * hollow, 1.0f));
    const float open = (1.0f - wheat) * (1.0f - marsh);

    const float clear =
        glm_smoothstep(6.0f, 12.0f, path) * glm_smoothstep(25.0f, 45.0f, away) * open;
    const float stand = fields[VALLEY_STAND];
    const float woods =
        clear * (farm < 0.0f ? 1.0f : 0.0f) * glm_smoothstep(60.0f, 160.0f, away) *
        glm_smoothstep(0.1f, 0.2f,
                       stand + 0.45f * middling + 0.15f * small + glm_min(3.0f * upland, 0.3f)) *
        fall(330.0f, 450.0f, spot.height + 150.0f * stand);
    const float evergreen =
        glm_smoothstep(50.0f, 130.0f, spot.height + 130.0f * broad + 40.0f * small);
    const float birchwood = glm_smoothstep(0.1f, 0.3f, -middling);
    const float rank =
        glm_smoothstep(0.12f, 0.3f,
                       fields[VALLEY_RANK] + 0.5f * middling +
                           0.9f * bump(x - 12.0f, z + 14.0f, 9.0f) - bump(x, z, 9.0f));
    const float grassy = open * (1.0f - 0.75f * woods);

    float *density = spot.density;
    density[VALLEY_MEADOW] =
        grassy * (1.0f - 0.7f * rank * off_path) * glm_smoothstep(-3.0f, 3.0f, path);
    density[VALLEY_TALL_GRASS] =
        grassy * rank * off_path * (1.0f - woods) * fall(0.1f, 0.2f, upland);
    density[VALLEY_FLOWERS] =
        grassy * (1.0f - rank) * (1.0f - woods) * fall(0.1f, 0.2f, upland) *
        glm_smoothstep(1.0f, 3.5f, path) *
        glm_smoothstep(0.0f, 0.5f, 1.3f * bump(x, z + 4.0f, 10.0f) - small - 0.08f);
    density[VALLEY_WHEAT] = wheat;
    density[VALLEY_REEDS] = marsh;
    density[VALLEY_OAKS] =
        clear * fall(0.1f, 0.2f, upland) * (0.035f + 0.5f * woods * (1.0f - evergreen) + hedge);
    density[VALLEY_BROADLEAVES] = woods * (1.0f - evergreen) * (1.0f - birchwood) +
                                  0.5f * clear * hedge * glm_smoothstep(0.0f, 0.2f, stand);
    density[VALLEY_BIRCHES] = woods * (1.0f - 0.9f * evergreen) * birchwood;
    density[VALLEY_CONIFERS] = woods * (0.05f + 0.95f * evergreen);
    density[VALLEY_BUSHES] = clear * glm_max(hedge, 0.6f * woods * (1.0f - woods));
    return spot;
}
