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

add_executable(server server.c)
target_link_libraries(server PRIVATE sward::sward)

if(TARGET sward::io)
    add_executable(files files.c)
    target_link_libraries(files PRIVATE sward::io)
endif()

# ENGINE holds a copy of apps/host, which uses only public headers.
if(ENGINE)
    find_package(Vulkan REQUIRED)
    set(host device.c fail.c grass.c pipeline.c resources.c target.c vulkan_api.c)
    list(TRANSFORM host PREPEND ${ENGINE}/host/)
    add_executable(draw draw.c ${host})
    target_include_directories(draw PRIVATE ${ENGINE})
    target_link_libraries(draw PRIVATE sward::render Vulkan::Vulkan)
endif()
