pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(SQLITE REQUIRED IMPORTED_TARGET sqlite3)
if(CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    # Every cmocka test takes a state, and its assertions mix integers and floats freely.
    add_compile_options(-Wno-unused-parameter -Wno-conversion)
endif()

add_library(test-support STATIC support.c terrain.c)
target_link_libraries(test-support PUBLIC sward PkgConfig::CMOCKA)
add_library(test-rig STATIC rig.c)
target_link_libraries(test-rig PUBLIC test-support sward-host)

function(sward_add_test name)
    add_executable(test_${name} test_${name}.c)
    target_link_libraries(test_${name} PRIVATE ${ARGN})
    add_test(NAME ${name} COMMAND test_${name})
endfunction()

foreach(name chunks cluster_tree edits ground models placement world)
    sward_add_test(${name} test-support)
endforeach()
sward_add_test(streaming test-support sward-host)
sward_add_test(images test-support sward-io PkgConfig::SPNG)
sward_add_test(world_file test-support sward-host sward-io PkgConfig::SQLITE)
target_compile_definitions(test_world_file PRIVATE _XOPEN_SOURCE=700) # For fork and kill.
foreach(name blades culling detail model_drawing renderer tiers windows)
    sward_add_test(${name} test-rig)
endforeach()
sward_embed_shaders(test_blades test_shaders shaders/probe.comp)

set(here ${CMAKE_CURRENT_SOURCE_DIR})
add_test(NAME command COMMAND ${here}/command.sh $<TARGET_FILE:sward-command>)
add_test(NAME scenes COMMAND ${here}/scenes.sh $<TARGET_FILE:sward-command> ${here}/worlds)
add_test(NAME real_files
    COMMAND ${here}/real_files.sh $<TARGET_FILE:sward-command> ${PROJECT_SOURCE_DIR}/../shared/data)
set_tests_properties(real_files PROPERTIES SKIP_RETURN_CODE 77)
add_test(NAME bench COMMAND ${here}/bench.sh $<TARGET_FILE:sward-bench>)
add_test(NAME translate_shaders COMMAND ${here}/translate_shaders.sh ${PROJECT_SOURCE_DIR})
