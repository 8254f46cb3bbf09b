find_package(embree 3 REQUIRED)
pkg_check_modules(BENCH_WRITERS REQUIRED IMPORTED_TARGET libtiff-4 spng)

add_executable(sward-bench
    cells.c chore.c crowd.c demo.c embree.c file_chores.c floor.c forces.c godot.c godot_scene.c
    halving.c inputs.c main.c method.c planting.c ranges.c reference.c report.c run.c sapling.c
    scene.c stored.c stream.c survey.c sward_method.c times.c trees.c triangles.c world.c
    world_chores.c)
add_dependencies(sward-bench sward-command)
target_compile_definitions(sward-bench PRIVATE
    BENCH_GODOT_PROJECT="${CMAKE_CURRENT_SOURCE_DIR}/godot")
target_link_libraries(sward-bench PRIVATE
    embree sward-demo PkgConfig::BENCH_WRITERS PkgConfig::PROGRAM_LIBRARIES)
if(MINGW)
    target_link_libraries(sward-bench PRIVATE winpthread) # For clock_gettime.
endif()
set_target_properties(sward-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

sward_embed_shaders(sward-bench bench_shaders FOLDER ${CMAKE_CURRENT_SOURCE_DIR}/shaders
    SPIRV blade.frag cells.frag cells.vert floor.frag floor.vert reference.frag reference.vert
          ranges_billboard.frag ranges_billboard.vert ranges_mesh.frag ranges_mesh.vert
          stored.geom stored.vert stored_cull.comp stored_fill.comp
          triangles.vert triangles_cull.comp triangles_grow.comp)
