# The libraries that sward-io links. This file is installed too, for users of the static library.
set(SWARD_FORMAT_MODULES assimp jansson libtiff-4 libzstd OpenEXR proj spng sqlite3 stb)

# Makes the target sward::file-formats if it finds them all. Takes REQUIRED or QUIET.
function(sward_find_file_formats need)
    find_package(PkgConfig ${need})
    if(TARGET sward::file-formats OR NOT PKG_CONFIG_FOUND)
        return()
    endif()
    pkg_check_modules(SWARD_FORMATS ${need} IMPORTED_TARGET ${SWARD_FORMAT_MODULES})
    list(FILTER need INCLUDE REGEX REQUIRED)
    find_library(SWARD_CSV csv ${need})
    find_library(SWARD_GEOTIFF geotiff ${need})
    find_path(SWARD_GEOTIFF_HEADERS geotiffio.h PATH_SUFFIXES geotiff libgeotiff ${need})
    find_package(Iconv ${need})
    if(SWARD_FORMATS_FOUND AND SWARD_CSV AND SWARD_GEOTIFF AND SWARD_GEOTIFF_HEADERS
       AND Iconv_FOUND)
        add_library(sward::file-formats INTERFACE IMPORTED)
        target_include_directories(sward::file-formats INTERFACE ${SWARD_GEOTIFF_HEADERS})
        target_link_libraries(sward::file-formats INTERFACE
                              ${SWARD_CSV} ${SWARD_GEOTIFF} PkgConfig::SWARD_FORMATS Iconv::Iconv)
    endif()
endfunction()
