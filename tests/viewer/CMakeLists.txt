# The viewer, and what it alone asks of the library.
sward_add_test(undo test-support)
if(TARGET OpenGL::EGL)
    sward_add_test(deferred test-rig)
    set_tests_properties(deferred PROPERTIES ENVIRONMENT "${held_to_3_3}")
endif()

function(sward_test_window name script)
    add_test(NAME viewer-${name}
             COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1600x900x24 -noreset"
                     ${CMAKE_CURRENT_SOURCE_DIR}/${script} $<TARGET_FILE:sward-command> ${ARGN})
endfunction()

if(TARGET sward-viewer)
    sward_add_test(resolution test-support sward-host)
    target_sources(test_resolution PRIVATE ${PROJECT_SOURCE_DIR}/apps/viewer/resolution.c)
    sward_test_window(edit edit.sh)
    sward_test_window(vulkan play.sh vulkan)
    if(TARGET OpenGL::EGL)
        sward_test_window(opengl play.sh opengl)
    endif()
endif()
