# A user's project. It finds Sward installed, unless it is told where else to get it.
cmake_minimum_required(VERSION 3.21)
project(outside C)

if(FOLDER)
    add_subdirectory(${FOLDER} sward)
elseif(REPOSITORY)
    include(FetchContent)
    FetchContent_Declare(sward GIT_REPOSITORY ${REPOSITORY} GIT_TAG ${TAG})
    FetchContent_MakeAvailable(sward)
else()
    find_package(sward 0.1 REQUIRED)
endif()

if(NOT TARGET sward::sward OR NOT TARGET sward::render)
    message(FATAL_ERROR "Sward gave no core or no renderer")
endif()

if(TARGET sward::io)
    add_executable(files files.c)
    target_link_libraries(files PRIVATE sward::io)
endif()
