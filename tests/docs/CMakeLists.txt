# Compiles and runs every ```cpp block of the README and the docs. A project of its own:
#   cmake -S tests/docs -B build/docs && cmake --build build/docs && ctest --test-dir build/docs
#
# A page is one program, which already includes Onager, GLM and the usual standard headers.
#   - A block with a line that starts with `template` or `int main` goes at file scope.
#   - Any other block is statements in a void function. Each opens a scope inside the one before,
#     so it sees the names of earlier blocks and may declare them again.
# `assert` is on, so a sample can state what it gives.
cmake_minimum_required(VERSION 3.21...3.31)
project(onager_docs LANGUAGES CXX)

cmake_path(SET root NORMALIZE "${CMAKE_CURRENT_SOURCE_DIR}/../..")
add_subdirectory("${root}" onager)
include(samples.cmake)
enable_testing()

file(GLOB pages CONFIGURE_DEPENDS "${root}/README.md" "${root}/docs/*.md")
foreach(page IN LISTS pages)
    cmake_path(GET page STEM name)
    onager_write_samples("${page}" "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp" found)
    if(found)
        add_executable(${name} "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
        target_link_libraries(${name} PRIVATE onager::onager)
        add_test(NAME ${name} COMMAND ${name})
    endif()
endforeach()
