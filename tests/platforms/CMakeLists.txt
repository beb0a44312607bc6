# The suite and the hash program for one platform. `run` configures it once for each.
#
# GLM, xsimd and doctest come from the folder LIBRARIES, which holds nothing else, because a cross
# compiler must not see this system's own headers.
cmake_minimum_required(VERSION 3.21...3.31)
project(onager_platforms LANGUAGES CXX)

foreach(library IN ITEMS glm xsimd doctest::doctest)
    add_library(${library} INTERFACE IMPORTED)
    target_include_directories(${library} INTERFACE "${LIBRARIES}")
endforeach()
set(CMAKE_DISABLE_FIND_PACKAGE_doctest ON)
# Nor may it find this system's engines.
set(CMAKE_FIND_ROOT_PATH "${LIBRARIES}")
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)

enable_testing()
set(ONAGER_BUILD_TESTS ON)
add_subdirectory(../.. onager)

file(GLOB sources CONFIGURE_DEPENDS hashes/*.cpp)
add_executable(hashes ${sources})
target_link_libraries(hashes PRIVATE onager_development)
set_target_properties(hashes PROPERTIES CXX_STANDARD ${CMAKE_CXX_STANDARD} CXX_EXTENSIONS OFF)
target_compile_options(hashes PRIVATE -ffp-contract=off)
add_custom_target(write_hashes COMMAND hashes > hashes.txt)
