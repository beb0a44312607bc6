# Gives the library GLM and xsimd: the ones at hand, or else pinned releases.
include(FetchContent)
include("${CMAKE_CURRENT_LIST_DIR}/lookup.cmake")

# Downloads a header-only project without adding its targets, which could clash with the parent's.
function(onager_fetch_headers out name repository tag)
    FetchContent_Declare(${name} GIT_REPOSITORY ${repository} GIT_TAG ${tag} GIT_SHALLOW TRUE
                         SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(${name})
    set(${out} "${${name}_SOURCE_DIR}" PARENT_SCOPE)
endfunction()

set(onager_fetched_headers "")
if(NOT onager_glm_target)
    onager_fetch_headers(source onager_glm https://github.com/g-truc/glm.git 1.0.3)
    list(APPEND onager_fetched_headers "${source}/glm")
endif()
if(NOT onager_xsimd_target)
    onager_fetch_headers(source onager_xsimd https://github.com/xtensor-stack/xsimd.git 14.2.0)
    list(APPEND onager_fetched_headers "${source}/include/xsimd")
endif()

onager_use_found(onager)
foreach(folder IN LISTS onager_fetched_headers)
    cmake_path(GET folder PARENT_PATH parent)
    target_include_directories(onager SYSTEM INTERFACE "$<BUILD_INTERFACE:${parent}>")
endforeach()
