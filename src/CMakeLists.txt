add_library(sward
    base/error.c base/memory.c base/sort.c base/texture.c
    forces/wind.c
    grass/layer.c
    ground/chunk.c ground/chunk_codec.c ground/loose_chunk.c ground/map.c ground/values.c
    plants/blade_textures.c plants/species.c
    world/camera.c world/light.c world/shader_data.c world/view.c world/world.c)
add_library(sward::sward ALIAS sward)
target_include_directories(sward PUBLIC ${PROJECT_SOURCE_DIR}/include PRIVATE .)
target_include_directories(sward SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})
if(UNIX)
    target_link_libraries(sward PUBLIC m)
endif()

if(SWARD_BUILD_RENDER)
    find_package(Vulkan 1.3 REQUIRED)
    add_library(sward-render
        gpu/vulkan/commands.c gpu/vulkan/device.c gpu/vulkan/frame.c gpu/vulkan/objects.c
        gpu/vulkan/pipeline.c
        render/strip_indices.c render/canvas.c render/grass_passes.c render/pass_params.c
        render/renderer.c render/scratch.c render/vulkan_host.c)
    add_library(sward::render ALIAS sward-render)
    target_include_directories(sward-render PRIVATE . ${PROJECT_SOURCE_DIR}/shaders)
    target_link_libraries(sward-render PUBLIC sward Vulkan::Headers)

    set(shaders
        cull_cells.comp plan.comp grow_raster.comp grow_strips.comp raster_segments.comp
        near_strip.vert near_strip.frag far_strip.vert far_strip.frag
        composite.vert composite_layers.frag composite_samples.frag)
    list(TRANSFORM shaders PREPEND ${PROJECT_SOURCE_DIR}/shaders/)
    sward_embed_shaders(sward-render sward_shaders ${shaders})
endif()

if(SWARD_BUILD_IO)
    pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
    add_library(sward-io io/convert.c io/image.c io/png.c io/raw.c io/write_file.c)
    add_library(sward::io ALIAS sward-io)
    target_include_directories(sward-io PRIVATE .)
    target_compile_definitions(sward-io PRIVATE _XOPEN_SOURCE=700) # For realpath.
    target_link_libraries(sward-io PUBLIC sward PRIVATE PkgConfig::SPNG)
endif()
