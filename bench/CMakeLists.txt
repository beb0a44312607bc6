option(ONAGER_BENCH_AVX2 "On x86-64, build the benchmarks for x86-64-v3" OFF)

find_package(benchmark CONFIG QUIET)
if(NOT TARGET benchmark::benchmark)
    set(BENCHMARK_ENABLE_TESTING OFF)
    set(BENCHMARK_ENABLE_INSTALL OFF)
    FetchContent_Declare(benchmark GIT_REPOSITORY https://github.com/google/benchmark.git
                         GIT_TAG v1.8.5 GIT_SHALLOW TRUE)
    FetchContent_MakeAvailable(benchmark)
endif()

function(onager_bench_program target)
    add_executable(${target} ${ARGN})
    target_include_directories(${target} PRIVATE .)
    target_link_libraries(${target} PRIVATE onager_development onager_bench_harness benchmark::benchmark)
    onager_use_engines(${target})
    onager_use_peer(${target} CGAL CGAL/box_intersection_d.h)
    onager_use_peer(${target} EMBREE embree3/rtcore.h LIBRARIES embree3)
    if(ONAGER_BENCH_AVX2 AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-march=x86-64-v3>)
    endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS harness/*.cpp)
add_library(onager_bench_harness STATIC ${sources})
target_link_libraries(onager_bench_harness PRIVATE onager_development benchmark::benchmark)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
onager_bench_program(onager_bench ${sources})

if(NOT MSVC)
    # The rows that time the compiler, which they give this build's include paths.
    set(flags "${CMAKE_CURRENT_BINARY_DIR}/include_flags.txt")
    file(GENERATE OUTPUT "${flags}" CONTENT
         "-I\"$<JOIN:$<TARGET_PROPERTY:onager_bench,INCLUDE_DIRECTORIES>,\" -I\">\"")
    target_sources(onager_bench PRIVATE survey/compile_times.cpp)
    set_property(SOURCE survey/compile_times.cpp PROPERTY COMPILE_DEFINITIONS
                 BENCH_COMPILER="${CMAKE_CXX_COMPILER}" BENCH_INCLUDE_FLAGS="${flags}")

    # The corners again as debug builds, for bench/run.
    foreach(level O0 Og)
        onager_bench_program(onager_bench_${level} EXCLUDE_FROM_ALL corners.cpp)
        target_compile_options(onager_bench_${level} PRIVATE -${level} -UNDEBUG)
        set_property(TARGET onager_bench_${level} PROPERTY EXPORT_COMPILE_COMMANDS OFF)
    endforeach()
endif()

# One part of the survey, for bench/survey/run.
set(ONAGER_SURVEY_PART shapes CACHE STRING "The part of the survey to build")
set(ONAGER_SURVEY_VECTOR vec3 CACHE STRING "The GLM vector to build the survey for")
onager_bench_program(onager_survey EXCLUDE_FROM_ALL survey/part.cpp)
target_compile_definitions(onager_survey PRIVATE SURVEY_PART=${ONAGER_SURVEY_PART}
                                                 SURVEY_VECTOR=${ONAGER_SURVEY_VECTOR})

# The chart of docs/broadphase.md, built only on request.
onager_bench_program(onager_pairs_chart EXCLUDE_FROM_ALL chart/pairs_chart.cpp pair_peers.cpp
                     pair_peers_cgal.cpp)
