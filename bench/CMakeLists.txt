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
add_executable(onager_bench ${sources})
target_include_directories(onager_bench PRIVATE .)
target_link_libraries(onager_bench PRIVATE onager_development benchmark::benchmark)
onager_use_engines(onager_bench)

if(ONAGER_BENCH_AVX2 AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    target_compile_options(onager_bench PRIVATE $<IF:$<BOOL:${MSVC}>,/arch:AVX2,-march=x86-64-v3>)
endif()
