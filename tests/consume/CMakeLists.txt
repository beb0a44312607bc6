# A user's project, which takes Onager by the ROUTE given and builds the README's samples.
cmake_minimum_required(VERSION 3.21...3.31)
project(game LANGUAGES CXX)

if(ROUTE STREQUAL "subdirectory")
    add_subdirectory("${ONAGER_SOURCE}" onager)
elseif(ROUTE STREQUAL "fetch")
    include(FetchContent)
    FetchContent_Declare(onager GIT_REPOSITORY "file://${ONAGER_SOURCE}" GIT_TAG "${ONAGER_COMMIT}")
    FetchContent_MakeAvailable(onager)
else()
    find_package(onager 0.1 REQUIRED)
    find_package(onager REQUIRED) # a second look, as a larger project makes, is harmless
endif()

foreach(property IN ITEMS COMPILE_OPTIONS COMPILE_DEFINITIONS LINK_OPTIONS)
    get_target_property(flags onager::onager INTERFACE_${property})
    if(flags)
        message(FATAL_ERROR "Onager exports flags: ${flags}")
    endif()
endforeach()
if(TARGET onager_development)
    message(FATAL_ERROR "Onager builds its own programs as a subproject")
endif()

include(../docs/samples.cmake)
onager_write_samples("${ONAGER_SOURCE}/README.md" "${PROJECT_BINARY_DIR}/game.cpp" found)
add_executable(game "${PROJECT_BINARY_DIR}/game.cpp")
target_link_libraries(game PRIVATE onager::onager)
