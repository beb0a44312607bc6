# Finds GLM and xsimd, for the build and for the installed package alike. A target that the
# parent project already has comes first.

# Sets `out` to the first of the named targets that exists, before or after looking for `package`.
function(onager_find_target out package)
    foreach(look IN ITEMS FALSE TRUE)
        if(look)
            find_package(${package} CONFIG QUIET) # no version: xsimd accepts only the same major
        endif()
        foreach(name IN LISTS ARGN)
            if(TARGET ${name})
                set(${out} ${name} PARENT_SCOPE)
                return()
            endif()
        endforeach()
    endforeach()
    set(${out} "" PARENT_SCOPE)
endfunction()

# From GLM 1.0 on, glm::glm is a compiled library.
onager_find_target(onager_glm_target glm glm::glm-header-only glm::glm glm)
onager_find_target(onager_xsimd_target xsimd xsimd)

# Only xsimd's headers are taken: Debian's target also links a library, xtl, that does not exist.
function(onager_use_found target)
    if(onager_glm_target)
        target_link_libraries(${target} INTERFACE "$<BUILD_INTERFACE:${onager_glm_target}>")
    endif()
    if(onager_xsimd_target)
        get_target_property(headers ${onager_xsimd_target} INTERFACE_INCLUDE_DIRECTORIES)
        target_include_directories(${target} SYSTEM INTERFACE "$<BUILD_INTERFACE:${headers}>")
    endif()
endfunction()
