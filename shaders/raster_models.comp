// The raster tier's models: a thread poses a plant and draws its share of the faces on the spot.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
#extension GL_EXT_shader_atomic_int64 : require
#include "bindings.glsl"

#include "batch.glsl"
#include "models.glsl"
#include "scan.glsl"

layout(local_size_x = SWARD_BATCH_SIZE) in;

// Faces are small here, so their attributes need no perspective.
struct screen_corner {
    vec3 point; // column, sample row, nearness
    vec3 color; // Encoded, or with a texture, the light that multiplies it.
    vec3 texture_place;
    bool in_front;
};

screen_corner project(sward_model_plant plant, uint vertex)
{
    sward_model_corner corner = sward_corner_of(plant, vertex);
    vec4 raster = to_raster(vec4(corner.position, 1.0));
    vec3 plain = sward_model_color(frame.scene.light, corner.light, plant.surface.haze, vec3(1.0));
    return screen_corner(raster.xyz / raster.w, SWARD_MASKED ? corner.light : encode_color(plain),
                         corner.texture_place, raster.w > 0.0);
}

// Four samples in a pixel can take a texture twice as sharp as one can.
float mip_level(vec2 per_column, vec2 per_row)
{
    float texels = float(textureSize(model_texture, 0).x);
    return log2(0.5 * texels * max(length(per_column), SWARD_SAMPLES * length(per_row)));
}

// Those of the band in which the plant can be over the horizon, whichever way up the view is.
vec2 rows_shown(sward_model_plant plant)
{
    vec3 horizon = horizon_at(plant.root);
    float hidden = -dot(horizon, plant.root - SWARD_VIEW.camera.xyz);
    vec4 middle = to_raster(vec4(plant.root + vec3(0.0, hidden, 0.0), 1.0));
    vec4 side = to_raster(vec4(-AHEAD.y, 0.0, AHEAD.x, 0.0)) *
                sward_model_sphere(layer.species.model, plant).w;
    vec4 up = to_raster(vec4(0.0, 1.0, 0.0, 0.0));
    vec2 band = band_rows();
    vec2 ends = clamp(
        vec2((middle.y - side.y) / (middle.w - side.w), (middle.y + side.y) / (middle.w + side.w)),
        band.x, band.y);
    vec2 shown = up.y * middle.w < middle.y * up.w ? vec2(band.x, max(ends.x, ends.y))
                                                   : vec2(min(ends.x, ends.y), band.y);
    return hidden > 0.0 && middle.w > abs(side.w) ? shown : band;
}

void rasterise_face(sward_model_plant plant, vec2 rows, uvec4 vertices)
{
    screen_corner a = project(plant, vertices.x);
    screen_corner b = project(plant, vertices.y);
    screen_corner c = project(plant, vertices.z);
    screen_corner d = project(plant, vertices.w);
    vec3 to_a = a.point - b.point;
    vec3 to_c = c.point - b.point;
    vec3 to_d = d.point - b.point;
    float area = cross2(to_c.xy, to_a.xy);
    scan walk;
    if (!begin_scan(b.point.xy, vec4(0.0, to_c.x, to_d.x, to_a.x),
                    vec4(0.0, to_c.y, to_d.y, to_a.y), area, rows, 0, walk) ||
        !(a.in_front && b.in_front && c.in_front && d.in_front)) {
        return;
    }
    vec2 per_a = vec2(-to_c.y, to_c.x) / area;
    vec2 per_c = vec2(to_a.y, -to_a.x) / area;
    mat2x3 color_steps = mat2x3(a.color - b.color, c.color - b.color);
    mat2 uv_steps =
        mat2(a.texture_place.xy - b.texture_place.xy, c.texture_place.xy - b.texture_place.xy);
    float level = SWARD_MASKED ? mip_level(uv_steps * vec2(per_a.x, per_c.x),
                                           uv_steps * vec2(per_a.y, per_c.y)) +
                                     SWARD_VIEW.mip_bias
                               : 0.0;
    touch_bins(walk.columns, walk.rows);

    do {
        scan_samples here = next_samples(walk, 1);
        mat2x4 shares =
            mat2x4(here.xs * per_a.x + here.ys * per_a.y, here.xs * per_c.x + here.ys * per_c.y);
        vec4 nearness = b.point.z + shares * vec2(to_a.z, to_c.z);
        vec3 shading = b.color + color_steps * (centroid_weights(here) * shares);
        for (int i = 0; i < SWARD_SAMPLES; ++i) {
            vec3 color = shading;
            vec4 texel = vec4(1.0);
            if (SWARD_MASKED) {
                vec2 uv = uv_steps * vec2(shares[0][i], shares[1][i]);
                texel = textureLod(model_texture, b.texture_place + vec3(uv, 0.0), level);
                color = encode_color(
                    sward_model_color(frame.scene.light, shading, plant.surface.haze, texel.rgb));
            }
            put_sample(here, i, texel.a >= 0.5, nearness[i], pack_color(color));
        }
    } while (scan_continues(walk));
}

void main()
{
    uint batch;
    bool has_batch = take_batch(scattered_group_index(), batch);
    ivec2 offset = batch_cell_offset(batch);
    sward_cell cell =
        sward_cell_at(frame.scene, layer.species, ground_cells, density_cells, offset);

    // Neighbouring threads take the same faces in one square, so their loops are alike and their
    // samples are near one another.
    uint thread = batch_number(batch) * SWARD_BATCH_SIZE + gl_LocalInvocationIndex;
    uint threads = threads_per_plant(cell);
    uint slots = plants_kept(lod_of(cell.roots));
    uint slot = thread % slots;
    uint share = thread / slots % threads;
    uint square = thread / slots / threads;

    sward_box roots = sward_square_roots(cell, square);
    uint lod = lod_of(roots);
    sward_model_plant plant;
    if (!(grow_model(offset, square, slot, plant) && has_batch && square < SWARD_SQUARES &&
          slot < plants_kept(lod) && !goes_to_triangles(roots))) {
        return;
    }
    if (share == 0u && part.band_top == 0) {
        atomicAdd(control.report.tallies[gl_WorkGroupID.y].drawn, 1u);
    }
    vec2 rows = rows_shown(plant);
    uint faces = sward_packed_record(plants, 2u * slot + 1u)[lod];
    for (uint face = share; face < faces >> SWARD_FACE_SHIFT; face += threads) {
        rasterise_face(
            plant, rows,
            sward_packed_record(plants, (faces & ((1u << SWARD_FACE_SHIFT) - 1u)) + face));
    }
}
