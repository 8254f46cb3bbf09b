add_library(sward
    base/atlas.c base/bytes.c base/error.c base/memory.c base/pool.c base/sort.c base/table.c
    base/task.c base/texture.c
    forces/bodies.c forces/cutting.c forces/fire.c forces/fire_bytes.c forces/fire_cells.c
    forces/footprint.c forces/fuel.c forces/lease.c forces/press.c forces/spread.c
    forces/trail_map.c forces/wind.c forces/wind_noise.c forces/wind_sources.c
    forest/buckets.c forest/cluster_tree.c forest/cull.c forest/curve.c forest/halving.c
    forest/hilbert.c forest/keys.c forest/queries.c forest/runs.c
    grass/cell_list.c grass/flora.c grass/layer.c grass/patch.c grass/query.c
    ground/chunk.c ground/chunk_codec.c ground/clearings.c ground/edit.c ground/exclusions.c
    ground/hold.c ground/job.c ground/layout.c ground/loader.c ground/loose_chunk.c ground/map.c
    ground/outline.c ground/values.c ground/window.c
    groves/changes.c groves/forest.c groves/grove.c groves/ids.c groves/pattern.c groves/planting.c
    groves/record.c groves/rows.c groves/scatter.c groves/search.c groves/seating.c groves/stand.c
    groves/streaming.c
    plants/blade_textures.c plants/draft.c plants/faces.c plants/herbs.c plants/kit.c
    plants/kit_packing.c plants/kit_source.c plants/merged.c plants/model_texture.c plants/ready.c
    plants/scatter.c plants/scatter_noise.c plants/species.c
    plants/trees/built_in.c plants/trees/built_in_textures.c plants/trees/crown.c
    plants/trees/impostor.c plants/trees/kit.c plants/trees/mesh.c plants/trees/picture.c
    plants/trees/packing.c plants/trees/prune.c plants/trees/simplify.c
    scars/scar_cell.c scars/scar_window.c scars/scars.c scars/swath.c
    world/camera.c world/changes.c world/conditions.c world/cover.c world/edited_blocks.c
    world/forces.c world/grass.c world/light.c world/maps.c world/observers.c world/parts.c
    world/shader_data.c world/stands.c world/time.c world/tree_view.c world/trees.c world/update.c
    world/undo.c world/view.c world/wind.c world/world.c)
add_library(sward::sward ALIAS sward)
target_include_directories(sward PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> PRIVATE .)
target_include_directories(sward SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS} ${SWARD_SIMDE})
if(UNIX)
    target_link_libraries(sward PUBLIC m)
endif()

# These are compiled a second time for AVX2, and the processor decides which one runs.
include(${PROJECT_SOURCE_DIR}/cmake/avx2.cmake)
if(SWARD_AVX2_OPTIONS)
    foreach(kernel forces/press forest/cull forest/keys)
        target_sources(sward PRIVATE ${kernel}_avx2.c)
        set_source_files_properties(${kernel}_avx2.c PROPERTIES
                                    COMPILE_OPTIONS "${SWARD_AVX2_OPTIONS}")
        set_source_files_properties(${kernel}.c PROPERTIES COMPILE_OPTIONS -Wno-psabi)
    endforeach()
    target_compile_definitions(sward PRIVATE SWARD_HAS_AVX2)
endif()

if(SWARD_BUILD_RENDER)
    find_path(SWARD_VULKAN vulkan/vulkan_core.h HINTS ENV VULKAN_SDK PATH_SUFFIXES include REQUIRED)
    find_path(SWARD_OPENGL GL/glcorearb.h REQUIRED)
    add_library(sward-render
        gpu/opengl/commands.c gpu/opengl/context.c gpu/opengl/objects.c gpu/opengl/program.c
        gpu/opengl/state.c gpu/opengl/textures.c gpu/opengl/transfers.c
        gpu/vulkan/commands.c gpu/vulkan/device.c gpu/vulkan/frame.c gpu/vulkan/images.c
        gpu/vulkan/objects.c gpu/vulkan/pipeline.c gpu/vulkan/query.c
        render/canvas.c render/frame.c render/frame_params.c render/grass_passes.c render/history.c
        render/horizon.c render/indices.c render/layer_params.c render/mirror.c render/opengl_host.c
        render/pipelines.c render/renderer.c render/scratch.c render/stats.c render/tree_layers.c
        render/tree_models.c render/tree_outlines.c render/tree_passes.c render/tree_pool.c
        render/tree_sets.c render/tree_view.c render/view_layers.c render/vulkan_host.c
        render/portable/draw_list.c render/portable/grass.c render/portable/stand_textures.c
        render/portable/trees.c)
    add_library(sward::render ALIAS sward-render)
    target_include_directories(sward-render PRIVATE . ${PROJECT_SOURCE_DIR}/shaders)
    target_include_directories(sward-render SYSTEM PRIVATE ${SWARD_VULKAN} ${SWARD_OPENGL})
    target_link_libraries(sward-render PUBLIC sward)

    set(in_every_tier
        far_strip.vert model.vert near_strip.vert
        trees/impostor.frag trees/impostor.vert trees/tree.frag trees/tree.vert)
    sward_embed_shaders(sward-render sward_shaders FOLDER ${PROJECT_SOURCE_DIR}/shaders
        SPIRV composite.vert composite_layers.frag composite_merged.frag composite_samples.frag
              grow_raster.comp merge.comp merge_msaa.comp raster_models.comp raster_segments.comp
              trees/cull_clusters.comp trees/raster_clusters.comp trees/raster_patches.comp
              trees/raster_impostors.comp trees/store_faces.comp
        BOTH ${in_every_tier} cull_cells.comp cull_squares.comp far_strip.frag grow_strips.comp
             model.frag near_strip.frag plan.comp probe_horizon.comp raise_horizon.comp
             surfaces/depth_only.frag surfaces/gbuffer.frag surfaces/hooked.frag surfaces/hooked.vert
             surfaces/ids.frag surfaces/lit.frag surfaces/motion.frag surfaces/surface.vert
             trees/build_pyramid.comp trees/cull_leaves.comp trees/cull_trees.comp
             trees/host_depth.comp trees/host_depth_msaa.comp
        PORTABLE ${in_every_tier}
        TEXT ../include/sward/pass/fragment.glsl surfaces/hooked_main.glsl)
endif()

if(SWARD_BUILD_IO)
    add_subdirectory(io)
endif()
