# Tours the whole API with other engines' types, and in their builds. tests/hosts/run drives it.
cmake_minimum_required(VERSION 3.21...3.31)
project(onager_hosts CXX)
enable_testing()

set(ONLY "." CACHE STRING "A regular expression for the names of the checks to build")
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_subdirectory(../.. onager)
link_libraries(onager::onager)
include_directories(. "${PROJECT_BINARY_DIR}")
set(strict -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wdouble-promotion -Wold-style-cast -Werror)
add_compile_options(${strict})

add_library(tour_main OBJECT tour/main.cpp)

function(compare name)
    target_link_libraries(${name} PRIVATE tour_main)
    add_test(NAME ${name} COMMAND ${name} compare "${PROJECT_BINARY_DIR}")
    set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED transcripts)
endfunction()

# tour(NAME SOURCE STANDARD [FLAGS ...] [HEADER path/of.h [UNDER folder]])
function(tour name source standard)
    cmake_parse_arguments(PARSE_ARGV 3 tour "" "HEADER;UNDER" FLAGS)
    if(NOT name MATCHES "${ONLY}")
        return()
    endif()
    add_executable(${name} ${source})
    set_target_properties(${name} PROPERTIES CXX_STANDARD ${standard})
    target_compile_options(${name} PRIVATE ${tour_FLAGS})
    if(tour_HEADER)
        find_path(${name}_headers ${tour_HEADER} PATH_SUFFIXES ${tour_UNDER} REQUIRED)
        target_include_directories(${name} SYSTEM PRIVATE "${${name}_headers}")
    endif()
    compare(${name})
endfunction()

add_executable(reference engines/glm.cpp)
target_link_libraries(reference PRIVATE tour_main)
add_test(NAME reference COMMAND reference record "${PROJECT_BINARY_DIR}")
set_tests_properties(reference PROPERTIES FIXTURES_SETUP transcripts)

# The standards and the flags are spread over the hosts, so that each build serves twice.
set(bare -fno-exceptions -fno-rtti)
tour(fast_math builds/fast_math.cpp 17 FLAGS -O2 -ffast-math)
tour(flat engines/flat.cpp 17 FLAGS ${bare} HEADER SDL_rect.h UNDER SDL2)
tour(bullet engines/bullet.cpp 20 FLAGS ${bare} HEADER LinearMath/btVector3.h UNDER bullet)
tour(eigen engines/eigen.cpp 17 HEADER Eigen/Geometry UNDER eigen3)
tour(irrlicht engines/irrlicht.cpp 17 HEADER irrlicht.h UNDER irrlicht)
tour(ogre engines/ogre.cpp 17 HEADER OgreVector.h UNDER OGRE)
tour(glm_aligned engines/glm_aligned.cpp 20 FLAGS -mavx2)
tour(standard engines/standard.cpp 23)
tour(look_alikes_2d engines/look_alikes_2d.cpp 17 FLAGS ${bare})
tour(look_alikes_3d engines/look_alikes_3d.cpp 20 FLAGS ${bare})
tour(macros_before builds/macros.cpp 23)
tour(macros_after builds/macros.cpp 17 FLAGS -DMACROS_AFTER)
tour(namesakes builds/namesakes.cpp 17)

# Every word that Onager's headers follow with a parenthesis, as a function of the host's.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ../../include/onager/*.hpp)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
foreach(header IN LISTS headers)
    file(READ "${header}" text)
    string(REGEX MATCHALL "[A-Za-z0-9_]+\\(" calls "${text}")
    list(APPEND names ${calls})
endforeach()
list(REMOVE_DUPLICATES names)
list(FILTER names INCLUDE REGEX "^[a-z][a-z0-9_]*\\($")
list(FILTER names EXCLUDE REGEX "^(alignas|alignof|assert|bool|decltype|double|float|int|noexcept|offsetof|operator|sizeof|static_assert|unsigned|void)\\(")
list(TRANSFORM names REPLACE "(.+)\\(" "NAMESAKE(\\1)\n")
string(JOIN "" names ${names})
file(CONFIGURE OUTPUT namesakes.inc CONTENT "${names}")

set(syntax_only -std=c++17 -fsyntax-only ${strict} "-I${PROJECT_SOURCE_DIR}"
    "-I${PROJECT_BINARY_DIR}" "-I${onager_SOURCE_DIR}/include")

if(TARGET namesakes)
    add_test(NAME namesakes_control COMMAND "${CMAKE_CXX_COMPILER}" ${syntax_only} -DCONTROL
             "${PROJECT_SOURCE_DIR}/builds/namesakes.cpp")
    set_tests_properties(namesakes_control PROPERTIES PASS_REGULAR_EXPRESSION "must be qualified")
endif()

# The real windows.h. GLM and xsimd come from this system's headers, after MinGW's own.
foreach(order BEFORE AFTER)
    if("windows_${order}" MATCHES "${ONLY}")
        find_program(mingw x86_64-w64-mingw32-g++-posix REQUIRED)
        add_test(NAME windows_${order} COMMAND "${mingw}" ${syntax_only} -idirafter /usr/include
                 -DMACROS_${order} "${PROJECT_SOURCE_DIR}/builds/macros.cpp")
    endif()
endforeach()

# Files with different -m flags in one program. Nothing is inlined at -O0, so they share the most.
# The linker keeps the first copy of each shared function, so both orders are run.
if("mixed" MATCHES "${ONLY}")
    set(sse2_flags -msse2)
    set(avx2_flags -mavx2)
    set(one_wide_flags -mavx2 -DONAGER_NO_SIMD)
    foreach(lanes sse2 avx2 one_wide)
        add_library(${lanes} OBJECT builds/lanes.cpp)
        target_compile_options(${lanes} PRIVATE -O0 ${${lanes}_flags})
        target_compile_definitions(${lanes} PRIVATE tour=tour_${lanes} LANES="${lanes}")
    endforeach()
    add_executable(mixed_sse2_first builds/mixed.cpp)
    add_executable(mixed_avx2_first builds/mixed.cpp)
    target_link_libraries(mixed_sse2_first PRIVATE sse2 one_wide avx2)
    target_link_libraries(mixed_avx2_first PRIVATE avx2 one_wide sse2)
    compare(mixed_sse2_first)
    compare(mixed_avx2_first)
    add_test(NAME mixed_shared_code COMMAND "${PROJECT_SOURCE_DIR}/builds/shared_code"
             $<TARGET_OBJECTS:avx2> $<TARGET_OBJECTS:one_wide>)
endif()
