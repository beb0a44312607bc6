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
    target_link_libraries(${target} PRIVATE onager_development benchmark::benchmark)
    onager_use_engines(${target})
    onager_use_peer(${target} CGAL CGAL/box_intersection_d.h)
    onager_use_peer(${target} EMBREE embree3/rtcore.h LIBRARIES embree3)
    if(ONAGER_BENCH_AVX2 AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
        target_compile_options(${target} PRIVATE $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-march=x86-64-v3>)
    endif()
endfunction()

file(GLOB sources CONFIGURE_DEPENDS *.cpp harness/*.cpp)
onager_bench_program(onager_bench ${sources})

# The chart of docs/broadphase.md, built only on request.
onager_bench_program(onager_pairs_chart EXCLUDE_FROM_ALL chart/pairs_chart.cpp pair_peers.cpp
                     pair_peers_cgal.cpp)
