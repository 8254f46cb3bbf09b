find_package(glfw3 3.3 QUIET)
if(NOT TARGET glfw)
    message(STATUS "GLFW 3.3 was not found, so `sward view` is left out")
    target_sources(sward-command PRIVATE absent.c)
    return()
endif()
pkg_check_modules(STB REQUIRED stb)

add_library(sward-viewer OBJECT
    actions.c aim.c controls.c density.c display.c guides.c history.c hud.c level.c notices.c
    output.c overlay.c player.c reload.c resolution.c swapchain.c text.c tools.c view.c watch.c
    weather.c window.c)
target_include_directories(sward-viewer SYSTEM PRIVATE ${CGLM_INCLUDE_DIRS} ${STB_INCLUDE_DIRS})
target_compile_definitions(sward-viewer PRIVATE GLFW_INCLUDE_NONE GLFW_INCLUDE_VULKAN)
target_link_libraries(sward-viewer PRIVATE sward-host sward-io glfw PkgConfig::PROGRAM_LIBRARIES)
sward_embed_shaders(sward-viewer viewer_shaders FOLDER ${CMAKE_CURRENT_SOURCE_DIR}/shaders
    BOTH stroke.frag stroke.vert)
target_link_libraries(sward-command PRIVATE sward-viewer)
