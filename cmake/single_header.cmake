# Writes all of Onager as one header, which still includes GLM and xsimd from outside:
#   cmake -DOUTPUT=path/to/onager.hpp -P cmake/single_header.cmake
cmake_minimum_required(VERSION 3.21...3.31)

if(NOT OUTPUT)
    message(FATAL_ERROR "Name the file to write, with -DOUTPUT=path/to/onager.hpp before -P")
endif()
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)

# Sets `out` to the text of `header`, with the text of Onager's headers where it includes them.
# One that says `#pragma once` comes only the first time.
function(expand header out)
    set(${out} "" PARENT_SCOPE)
    get_property(seen GLOBAL PROPERTY "seen ${header}")
    if(seen)
        return()
    endif()
    file(READ "${root}/include/${header}" rest)
    if(rest MATCHES "#pragma once\n")
        set_property(GLOBAL PROPERTY "seen ${header}" TRUE)
        string(REPLACE "#pragma once\n" "" rest "${rest}")
    endif()

    set(text "\n// ---- ${header}")
    string(PREPEND rest "\n")
    while(rest MATCHES "\n#include <(onager/[^>]+)>[^\n]*(.*)")
        string(FIND "${rest}" "${CMAKE_MATCH_0}" position)
        string(SUBSTRING "${rest}" 0 ${position} before)
        set(rest "${CMAKE_MATCH_2}")
        expand("${CMAKE_MATCH_1}" included)
        string(APPEND text "${before}${included}")
    endwhile()
    set(${out} "${text}${rest}" PARENT_SCOPE)
endfunction()

expand(onager/onager.hpp library)
file(READ "${root}/LICENSE" licence)
file(WRITE "${OUTPUT}"
     "// Onager as one header. It is generated: edit the originals.\n/*\n${licence}*/\n#pragma once\n${library}")
