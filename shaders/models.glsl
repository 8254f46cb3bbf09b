// What the passes for modelled plants share.
#include "horizon.glsl"

// The first slots, which the LOD keeps and the budget has room for.
uint plants_kept(uint lod)
{
    return max(uint(sward_of_lod(layer.species.model.plants, lod) * control.report.budget_share),
               1u);
}

uint lod_of(sward_box roots)
{
    return sward_model_lod(SWARD_VIEW, layer.species,
                           sward_box_distance(roots, SWARD_VIEW.lod_eye));
}

bool goes_to_triangles(sward_box roots)
{
    return sward_box_distance(roots, frame.route_eye) < layer.first_route_end;
}

// m over its root, on the slope that it follows.
float model_height(sward_model_plant plant)
{
    sward_model_params model = layer.species.model;
    return model.height * plant.scale.y +
           length(plant.shear) * model.spread * plant.scale.x / model.max_scale;
}

// Returns whether it is there, and can be in view.
bool grow_model(ivec2 cell_offset, uint square_number, uint slot_number,
                out sward_model_plant plant)
{
    ivec2 cell = sward_origin_cell(SWARD_VIEW) + cell_offset;
    plant = sward_model_of(
        sward_seedling_at(sward_square_in(cell.x, cell.y, square_number), slot_number));
    vec4 sphere = sward_model_sphere(layer.species.model, plant);
    vec3 top = plant.root + vec3(0.0, model_height(plant), 0.0);
    return plant.scale.x > 0.0 && dot(horizon_at(plant.root), top - SWARD_VIEW.camera.xyz) >= 0.0 &&
           sward_sphere_in_frustum(SWARD_VIEW, sphere.xyz, sphere.w);
}

// How many threads share the faces of each plant in a cell, so that none walks too many rows.
uint threads_per_plant(sward_cell cell)
{
    const float rows_per_thread = 400.0;
    float pixel = frame.camera_pixel_size +
                  frame.camera_pixel_angle *
                      max(sward_box_distance(cell.roots, frame.route_eye), layer.first_route_end);
    uint lod = lod_of(cell.roots);
    float faces = sward_of_lod(layer.species.model.faces, lod);
    float leaf = layer.species.model.largest_face / max(pixel, 1e-9);
    float tall = layer.species.max_height / max(pixel, 1e-9);
    float rows =
        faces * (16.0 + tall + leaf * leaf * sward_of_lod(layer.species.model.widening, lod));
    return uint(clamp(rows / rows_per_thread + 1.0, 1.0, min(faces, 64.0)));
}

// A model takes the place of a blade in the list.
sward_blade_record pack_model(sward_model_plant plant)
{
    sward_surface surface = plant.surface;
    sward_blade_record record;
    record.words[0] = uvec4(floatBitsToUint(plant.root), packSnorm2x16(plant.turn));
    record.words[1] = uvec4(floatBitsToUint(plant.scale), packHalf2x16(plant.shear),
                            packSnorm2x16(plant.bow / SWARD_MOST_BOW));
    record.words[2] =
        uvec4(packHalf2x16(surface.tint.rg), packHalf2x16(vec2(surface.tint.b, surface.sunlit)),
              packHalf2x16(vec2(surface.haze, surface.openness)),
              packUnorm4x8(vec4(plant.blur, plant.mean_along, surface.ember, 0.0)));
    return record;
}

sward_model_plant unpack_model(sward_blade_record record)
{
    vec3 root = uintBitsToFloat(record.words[0].xyz);
    vec4 tint = vec4(unpackHalf2x16(record.words[2].x), unpackHalf2x16(record.words[2].y));
    vec2 shading = unpackHalf2x16(record.words[2].z);
    vec4 shares = unpackUnorm4x8(record.words[2].w);
    sward_surface surface =
        sward_surface(vec3(0.0, 1.0, 0.0), 1.0, sward_direction(sward_to_camera(SWARD_VIEW, root)),
                      shading.x, tint.rgb, tint.a, shading.y, shares.z);
    return sward_model_plant(root, unpackSnorm2x16(record.words[0].w),
                             uintBitsToFloat(record.words[1].xy), unpackHalf2x16(record.words[1].z),
                             SWARD_MOST_BOW * unpackSnorm2x16(record.words[1].w), surface, shares.x,
                             shares.y, 0.0);
}
