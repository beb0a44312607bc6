option(ONAGER_BENCH_AVX2 "On x86-64, build the benchmarks for x86-64-v3" OFF)

find_package(benchmark CONFIG QUIET)
if(NOT TARGET benchmark::benchmark)
    set(BENCHMARK_ENABLE_TESTING OFF)
    set(BENCHMARK_ENABLE_INSTALL OFF)
    FetchContent_Declare(benchmark GIT_REPOSITORY https://github.com/google/benchmark.git
                         GIT_TAG v1.8.5 GIT_SHALLOW TRUE)
    FetchContent_MakeAvailable(benchmark)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/bench/chart/")
add_executable(onager_bench ${sources})
target_include_directories(onager_bench PRIVATE .)
target_link_libraries(onager_bench PRIVATE onager_development benchmark::benchmark)
onager_use_engines(onager_bench)
onager_use_peer(onager_bench CGAL CGAL/box_intersection_d.h)
onager_use_peer(onager_bench EMBREE embree3/rtcore.h LIBRARIES embree3)

if(ONAGER_BENCH_AVX2 AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(onager_bench PRIVATE $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-march=x86-64-v3>)
endif()

# The chart of docs/broadphase.md, built only on request, with the benchmarks' flags and peers.
add_executable(onager_pairs_chart EXCLUDE_FROM_ALL chart/pairs_chart.cpp pair_peers.cpp
               pair_peers_cgal.cpp)
foreach(property IN ITEMS INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS LINK_LIBRARIES)
    get_property(value TARGET onager_bench PROPERTY ${property})
    set_property(TARGET onager_pairs_chart PROPERTY ${property} "${value}")
endforeach()
