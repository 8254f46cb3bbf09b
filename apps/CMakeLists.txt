find_package(Vulkan 1.3 REQUIRED)
pkg_check_modules(PROGRAM_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL jansson popt stb)

find_package(Threads REQUIRED)

add_library(sward-host STATIC
    host/backdrop.c host/clock.c host/daylight.c host/deferred.c host/device.c host/fail.c
    host/field.c host/grass.c host/looks.c host/overview.c host/pipeline.c host/props.c
    host/relief.c host/resources.c host/ring.c host/scenery.c host/shadows.c host/target.c
    host/terrain_lod.c host/vulkan_api.c host/workers.c)
target_include_directories(sward-host SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})
target_include_directories(sward-host PUBLIC .)
target_link_libraries(sward-host PUBLIC sward-render Threads::Threads Vulkan::Vulkan)
sward_embed_shaders(sward-host host_shaders FOLDER ${CMAKE_CURRENT_SOURCE_DIR}/host/shaders
    SPIRV plant_labels.frag
          deferred/covers.comp deferred/depths.comp deferred/develop.comp deferred/survey.comp
    BOTH ground_labels.frag prop.frag prop.vert screen.vert sky.frag terrain.frag terrain.vert
         terrain_depth.vert
         deferred/covers.frag deferred/depths.frag deferred/develop.frag deferred/survey.frag
    TEXT labels.glsl)

find_package(OpenGL COMPONENTS OpenGL EGL)
if(TARGET OpenGL::EGL)
    target_sources(sward-host PRIVATE
        host/opengl/context.c host/opengl/drawing.c host/opengl/framebuffers.c)
    target_link_libraries(sward-host PUBLIC OpenGL::EGL OpenGL::OpenGL)
else()
    target_sources(sward-host PRIVATE host/opengl/absent.c)
endif()

add_library(sward-demo STATIC demo/demo.c demo/lattice.c demo/valley.c host/file_overviews.c)
target_include_directories(sward-demo SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})
target_link_libraries(sward-demo PUBLIC sward-host sward-io PRIVATE PkgConfig::PROGRAM_LIBRARIES)

add_executable(sward-command
    command/bake.c command/edit.c command/export.c command/flags.c command/info.c
    command/labels.c command/loose.c command/main.c command/options.c command/plant_count.c
    command/outputs.c command/query.c command/render.c command/source.c command/stage.c
    command/tree_tiles.c command/viewpoint.c)
target_include_directories(sward-command PRIVATE ${host_shaders_FOLDER})
target_include_directories(sward-command SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS})
target_link_libraries(sward-command PRIVATE sward-demo PkgConfig::PROGRAM_LIBRARIES)
set_target_properties(sward-command PROPERTIES
    OUTPUT_NAME sward RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_subdirectory(viewer)
if(MSVC)
    target_sources(sward-command PRIVATE windows/utf8.manifest)
elseif(WIN32)
    target_sources(sward-command PRIVATE windows/utf8.rc)
endif()

target_sources(sward-command PRIVATE command/hints.c)
