#include "plants/trees/picture.h"

#include "base/color.h"
#include "base/memory.h"
#include "base/rect.h"

#include <simde/x86/sse2.h>
#include <string.h>

// Filtering must find a clear edge round the picture.
static const float border = 1.0f / SWARD_IMPOSTOR_SIDE;

// Of a triangle's height. No pixel then falls through the edge between two.
static const float overlap = 1e-5f;

typedef simde__m128 four;

static inline four all(float value)
{
    return simde_mm_set1_ps(value);
}

static inline four add_times(four start, four step, four count)
{
    return simde_mm_add_ps(start, simde_mm_mul_ps(step, count));
}

static inline four choose(four mask, four chosen, four other)
{
    return simde_mm_or_ps(simde_mm_and_ps(mask, chosen), simde_mm_andnot_ps(mask, other));
}

// Gives a point's place along each of three axes.
typedef struct projection {
    four columns[3];
} projection;

static projection project_onto(vec3 axes[3])
{
    projection onto;
    for (size_t i = 0; i < 3; ++i) {
        onto.columns[i] = simde_mm_setr_ps(axes[0][i], axes[1][i], axes[2][i], 0.0f);
    }
    return onto;
}

static inline four project(const projection *onto, const vec3 point)
{
    const four along_x = simde_mm_mul_ps(onto->columns[0], all(point[0]));
    return add_times(add_times(along_x, onto->columns[1], all(point[1])), onto->columns[2],
                     all(point[2]));
}

sward_frame sward_frame_mesh(const sward_tree_mesh *mesh, const vec3 direction)
{
    vec3 axes[3] = {{1.0f, 0.0f, 0.0f}, {0}, {direction[0], direction[1], direction[2]}};
    if (direction[1] < 0.9999f) {
        glm_vec3_crossn(GLM_YUP, axes[2], axes[0]);
    }
    glm_vec3_cross(axes[0], axes[2], axes[1]);

    const projection onto = project_onto(axes);
    four low = all(FLT_MAX);
    four high = all(-FLT_MAX);
    for (size_t i = 0; i < mesh->vertex_count; ++i) {
        const four place = project(&onto, mesh->vertices[i].position);
        low = simde_mm_min_ps(low, place);
        high = simde_mm_max_ps(high, place);
    }
    float box[2][4];
    simde_mm_storeu_ps(box[0], low);
    simde_mm_storeu_ps(box[1], high);
    sward_frame frame = {0};
    glm_vec3_scale(axes[2], 0.5f * (box[0][2] + box[1][2]), frame.corner);
    for (size_t axis = 0; axis < 2; ++axis) {
        float side = fmaxf(box[1][axis] - box[0][axis], 1e-4f);
        glm_vec3_muladds(axes[axis], box[0][axis] - border * side, frame.corner);
        glm_vec3_scale(axes[axis], (1.0f + 2.0f * border) * side, axis ? frame.down : frame.across);
    }
    return frame;
}

sward_picture *sward_picture_create(const sward_allocator *allocator, const sward_tree_mesh *mesh,
                                    sward_error *error)
{
    const size_t items = 2 * (size_t)(mesh->index_count / 3);
    sward_picture *picture = sward_allocate(allocator,
                                            sizeof *picture + items * sizeof *picture->triangles +
                                                mesh->vertex_count * sizeof *picture->points,
                                            error);
    if (picture) {
        picture->points = (float(*)[4])(picture->triangles + items);
    }
    return picture;
}

static uint32_t level_for(const sward_texture *materials, float uv_area_per_pixel)
{
    float texels = uv_area_per_pixel * (float)(materials->width * materials->width);
    uint32_t level = 0;
    while (level + 1 < materials->levels && texels > (float)(4u << (2 * level))) {
        ++level;
    }
    return level;
}

// The pixels whose centres lie among a triangle's corners.
static inline sward_rect pixels_under(const sward_tree_mesh *mesh, const sward_picture *picture,
                                      uint32_t first)
{
    const four a = simde_mm_loadu_ps(picture->points[mesh->indices[first]]);
    const four b = simde_mm_loadu_ps(picture->points[mesh->indices[first + 1]]);
    const four c = simde_mm_loadu_ps(picture->points[mesh->indices[first + 2]]);
    four ends = simde_mm_movelh_ps(simde_mm_min_ps(a, simde_mm_min_ps(b, c)),
                                   simde_mm_max_ps(a, simde_mm_max_ps(b, c)));
    ends = simde_mm_min_ps(simde_mm_max_ps(ends, all(0.0f)), all(SWARD_PICTURE_SIDE));
    int32_t edges[4];
    simde_mm_storeu_si128(edges, simde_mm_cvttps_epi32(simde_mm_add_ps(ends, all(0.5f))));
    return (sward_rect){{edges[0], edges[1]}, {edges[2], edges[3]}};
}

// Finds where a triangle is in front of all that has been drawn, and returns in how many quads. Its
// second and third points are taken from its first. No processor can foresee which quads those are,
// so each is written, and perhaps written over.
static uint32_t find_fragments(sward_picture *picture, vec3 points[3], float per_area,
                               sward_rect pixels)
{
    const int32_t columns[] = {pixels.low[0] / 2, (pixels.high[0] + 1) / 2};
    const four across = all(points[2][1] * per_area);
    const four back = all(-points[1][1] * per_area);
    const four x = simde_mm_add_ps(all((float)(2 * columns[0]) - points[0][0]),
                                   simde_mm_setr_ps(0.5f, 1.5f, 0.5f, 1.5f));
    const four steps[] = {simde_mm_add_ps(across, across), simde_mm_add_ps(back, back)};
    sward_fragment *fragment = picture->fragments;
    for (int32_t row = pixels.low[1] / 2; 2 * row < pixels.high[1]; ++row) {
        const four y = simde_mm_add_ps(all((float)(2 * row) - points[0][1]),
                                       simde_mm_setr_ps(0.5f, 0.5f, 1.5f, 1.5f));
        four b = add_times(simde_mm_mul_ps(x, across), y, all(-points[2][0] * per_area));
        four c = add_times(simde_mm_mul_ps(x, back), y, all(points[1][0] * per_area));
        for (int32_t quad = row * SWARD_IMPOSTOR_SIDE + columns[0];
             quad < row * SWARD_IMPOSTOR_SIDE + columns[1]; ++quad) {
            const four a = simde_mm_sub_ps(all(1.0f), simde_mm_add_ps(b, c));
            const four nearness =
                add_times(add_times(all(points[0][2]), b, all(points[1][2])), c, all(points[2][2]));
            const four shows = simde_mm_and_ps(
                simde_mm_cmple_ps(all(-overlap), simde_mm_min_ps(a, simde_mm_min_ps(b, c))),
                simde_mm_cmplt_ps(simde_mm_loadu_ps(picture->nearness[quad]), nearness));
            simde_mm_storeu_ps(fragment->shares[0], b);
            simde_mm_storeu_ps(fragment->shares[1], c);
            simde_mm_storeu_ps(fragment->nearness, nearness);
            simde_mm_storeu_ps((float *)fragment->shows, shows);
            fragment->quad = (uint32_t)quad;
            fragment += simde_mm_movemask_ps(shows) != 0;
            b = simde_mm_add_ps(b, steps[0]);
            c = simde_mm_add_ps(c, steps[1]);
        }
    }
    return (uint32_t)(fragment - picture->fragments);
}

// One mip of one material, as a triangle sees it.
typedef struct skin {
    const uint8_t *texels;
    uint32_t side;
    vec2 places[3]; // texels. The second and third are taken from the first.
} skin;

static skin skin_of(const sward_tree_mesh *mesh, const sward_texture *materials, uint32_t first,
                    float per_area)
{
    skin own;
    for (size_t axis = 0; axis < 2; ++axis) {
        const float start = sward_corner(mesh, first)->uv[axis];
        own.places[1][axis] = sward_corner(mesh, first + 1)->uv[axis] - start;
        own.places[2][axis] = sward_corner(mesh, first + 2)->uv[axis] - start;

        // The texture repeats, and a place above 0 is simple to round down.
        const float least =
            start + glm_min(glm_min(own.places[1][axis], own.places[2][axis]), 0.0f);
        own.places[0][axis] = start - (float)sward_floor(least);
    }
    const uint32_t level =
        level_for(materials, fabsf(glm_vec2_cross(own.places[1], own.places[2]) * per_area));
    own.side = materials->width >> level;
    own.texels = sward_model_texel_at(materials, sward_corner(mesh, first)->layer, level,
                                      (vec2){0.0f, 0.0f});
    for (size_t i = 0; i < 3; ++i) {
        glm_vec2_scale(own.places[i], (float)own.side, own.places[i]);
    }
    return own;
}

static inline four fetch_texels(const skin *own, four b, four c)
{
    uint32_t places[2][4];
    for (size_t axis = 0; axis < 2; ++axis) {
        const four place =
            add_times(add_times(all(own->places[0][axis]), b, all(own->places[1][axis])), c,
                      all(own->places[2][axis]));
        simde_mm_storeu_si128(places[axis],
                              simde_mm_and_si128(simde_mm_cvttps_epi32(place),
                                                 simde_mm_set1_epi32((int32_t)own->side - 1)));
    }
    int32_t texels[4];
    for (size_t i = 0; i < 4; ++i) {
        memcpy(&texels[i], own->texels + 4 * (size_t)(places[1][i] * own->side + places[0][i]), 4);
    }
    return simde_mm_castsi128_ps(simde_mm_setr_epi32(texels[0], texels[1], texels[2], texels[3]));
}

static inline void replace(four mask, four values, void *lanes)
{
    simde_mm_storeu_ps(lanes, choose(mask, values, simde_mm_loadu_ps(lanes)));
}

static void draw_triangle(const sward_tree_mesh *mesh, const sward_texture *materials,
                          uint32_t first, sward_picture *picture)
{
    vec3 points[3];
    glm_vec3_copy(picture->points[mesh->indices[first]], points[0]);
    for (size_t i = 1; i < 3; ++i) {
        glm_vec3_sub(picture->points[mesh->indices[first + i]], points[0], points[i]);
    }
    const float per_area = 1.0f / glm_vec2_cross(points[1], points[2]);
    const uint32_t count = isfinite(per_area) ? find_fragments(picture, points, per_area,
                                                               pixels_under(mesh, picture, first))
                                              : 0;
    if (count == 0) {
        return;
    }
    const skin own = skin_of(mesh, materials, first, per_area);
    const four corner = simde_mm_castsi128_ps(simde_mm_set1_epi32((int32_t)first));
    for (const sward_fragment *part = picture->fragments; part < picture->fragments + count;
         ++part) {
        const four b = simde_mm_loadu_ps(part->shares[0]);
        const four c = simde_mm_loadu_ps(part->shares[1]);
        const four texels = fetch_texels(&own, b, c);

        // Alpha is a texel's highest byte.
        const four is_opaque =
            simde_mm_castsi128_ps(simde_mm_srai_epi32(simde_mm_castps_si128(texels), 31));
        const four shows =
            simde_mm_and_ps(is_opaque, simde_mm_loadu_ps((const float *)part->shows));
        sward_picture_quad *quad = &picture->quads[part->quad];
        replace(shows, simde_mm_loadu_ps(part->nearness), picture->nearness[part->quad]);
        replace(shows, corner, quad->first_corners);
        replace(shows, b, quad->shares[0]);
        replace(shows, c, quad->shares[1]);
        replace(shows, texels, quad->texels);
    }
}

// Returns the greatest distance from the frame.
static float project_vertices(const sward_tree_mesh *mesh, sward_frame frame,
                              sward_picture *picture)
{
    vec3 axes[3];
    glm_vec3_scale(frame.across, SWARD_PICTURE_SIDE / glm_vec3_norm2(frame.across), axes[0]);
    glm_vec3_scale(frame.down, SWARD_PICTURE_SIDE / glm_vec3_norm2(frame.down), axes[1]);
    glm_vec3_cross(frame.down, frame.across, axes[2]);
    const projection onto = project_onto(axes);
    const four corner = project(&onto, frame.corner);
    float farthest = FLT_MIN;
    for (size_t i = 0; i < mesh->vertex_count; ++i) {
        simde_mm_storeu_ps(picture->points[i],
                           simde_mm_sub_ps(project(&onto, mesh->vertices[i].position), corner));
        farthest = glm_max(farthest, fabsf(picture->points[i][2]));
    }
    return farthest;
}

// The nearest triangles go first, so that few of the rest need their texels.
float sward_draw_picture(const sward_tree_mesh *mesh, const sward_texture *materials,
                         const sward_frame *frame, sward_picture *picture)
{
    const float farthest = project_vertices(mesh, *frame, picture);
    uint32_t count = 0;
    for (uint32_t first = 0; first < mesh->index_count; first += 3) {
        const float nearness = picture->points[mesh->indices[first]][2] / farthest;
        const sward_rect pixels = pixels_under(mesh, picture, first);
        picture->triangles[count] = sward_with_key(sward_to_byte(0.5f - 0.5f * nearness), first);
        count += (pixels.low[0] < pixels.high[0]) & (pixels.low[1] < pixels.high[1]);
    }
    for (size_t i = 0; i < SWARD_PICTURE_QUADS; ++i) {
        simde_mm_storeu_ps(picture->nearness[i], all(-FLT_MAX));
    }
    const sward_keyed *sorted = sward_sort(picture->triangles, picture->triangles + count, count);
    for (uint32_t i = 0; i < count; ++i) {
        draw_triangle(mesh, materials, (uint32_t)sorted[i], picture);
    }
    uint32_t covered = 0;
    for (size_t i = 0; i < SWARD_PICTURE_QUADS; ++i) {
        for (size_t pixel = 0; pixel < 4; ++pixel) {
            covered += picture->nearness[i][pixel] > -FLT_MAX;
        }
    }
    return (float)covered / (4 * SWARD_PICTURE_QUADS);
}
