# Installs the libraries, their headers, the command, and files for CMake and pkg-config.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
include(cmake/file-formats.cmake)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/sward)
set(staging ${PROJECT_BINARY_DIR}/package)

# Nothing installed names the prefix, so it can be moved.
file(RELATIVE_PATH includes_from_libraries
     ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
file(RELATIVE_PATH libraries_from_programs
     ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})

function(sward_install_pkg_config target)
    set(requires "sward = ${PROJECT_VERSION}")
    set(libraries "")
    if(target STREQUAL "sward")
        set(part "the core")
        set(requires "")
        if(UNIX)
            set(libraries -lm)
        endif()
    elseif(target STREQUAL "sward-render")
        set(part "the renderer")
    else()
        set(part "files")
        if(NOT BUILD_SHARED_LIBS)
            list(JOIN SWARD_FORMAT_MODULES ", " modules)
            string(APPEND requires ", ${modules}")
            set(libraries "-lcsv -lgeotiff")
        endif()
    endif()
    configure_file(cmake/sward.pc.in ${staging}/${target}.pc @ONLY)
    install(FILES ${staging}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

foreach(target IN LISTS SWARD_LIBRARIES)
    install(TARGETS ${target} EXPORT ${target} INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
    install(EXPORT ${target} NAMESPACE sward:: FILE ${target}-targets.cmake
            DESTINATION ${package_folder})
    sward_install_pkg_config(${target})
endforeach()
install(DIRECTORY include/sward TYPE INCLUDE)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

configure_file(cmake/sward-config.cmake.in ${staging}/sward-config.cmake @ONLY)
write_basic_package_version_file(${staging}/sward-config-version.cmake
                                 COMPATIBILITY SameMinorVersion)
install(FILES ${staging}/sward-config.cmake ${staging}/sward-config-version.cmake
              cmake/file-formats.cmake DESTINATION ${package_folder})

if(TARGET sward-command)
    install(TARGETS sward-command)
endif()
if(BUILD_SHARED_LIBS AND UNIX AND NOT APPLE AND NOT DEFINED CMAKE_INSTALL_RPATH)
    set_target_properties(${SWARD_LIBRARIES} PROPERTIES INSTALL_RPATH $ORIGIN)
    if(TARGET sward-command)
        set_target_properties(sward-command PROPERTIES
                              INSTALL_RPATH $ORIGIN/${libraries_from_programs})
    endif()
endif()
