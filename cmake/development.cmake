# What the tests, examples and benchmarks share. None of it reaches users of the library.
set(CMAKE_CXX_STANDARD 17 CACHE STRING "The standard to build the project's own programs with")
set(CMAKE_CXX_EXTENSIONS OFF)

add_library(onager_development INTERFACE)
target_link_libraries(onager_development INTERFACE onager::onager)
if(MSVC)
    target_compile_options(onager_development INTERFACE /W4 /permissive- /bigobj)
else()
    target_compile_options(onager_development INTERFACE -Wall -Wextra -Wpedantic -Wconversion
                           -Wshadow -Wdouble-promotion -Wold-style-cast)
endif()

# Links `target` to a real engine and defines ONAGER_HAVE_<NAME>, if the engine is installed.
# `header` is looked for as it is written, also under the folder `SUFFIX`.
function(onager_use_peer target name header)
    cmake_parse_arguments(PARSE_ARGV 3 peer "" "SUFFIX" "LIBRARIES")
    find_path(ONAGER_${name}_INCLUDE ${header} PATH_SUFFIXES ${peer_SUFFIX})
    set(paths "${ONAGER_${name}_INCLUDE}")
    foreach(library IN LISTS peer_LIBRARIES)
        find_library(ONAGER_${library}_LIBRARY ${library})
        list(APPEND paths "${ONAGER_${library}_LIBRARY}")
    endforeach()
    if(paths MATCHES "NOTFOUND")
        message(STATUS "${name} is not installed: comparisons with it are skipped")
        return()
    endif()
    list(POP_FRONT paths headers)
    target_include_directories(${target} SYSTEM PRIVATE "${headers}")
    target_link_libraries(${target} PRIVATE ${paths})
    target_compile_definitions(${target} PRIVATE ONAGER_HAVE_${name})
endfunction()

function(onager_use_engines target)
    onager_use_peer(${target} BOX2D box2d/b2_world.h LIBRARIES box2d)
    onager_use_peer(${target} CHIPMUNK chipmunk/chipmunk.h LIBRARIES chipmunk)
    onager_use_peer(${target} BULLET btBulletDynamicsCommon.h SUFFIX bullet
                    LIBRARIES BulletDynamics BulletCollision LinearMath)
endfunction()
