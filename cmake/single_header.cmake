# Writes all of Onager as one header, which still includes GLM and xsimd from outside:
#   cmake -DOUTPUT=path/to/onager.hpp -P cmake/single_header.cmake
cmake_minimum_required(VERSION 3.21...3.31)

if(NOT OUTPUT)
    message(FATAL_ERROR "Name the file to write, with -DOUTPUT=path/to/onager.hpp before -P")
endif()
cmake_path(GET CMAKE_CURRENT_LIST_DIR PARENT_PATH root)

# Sets `out` to the text of `header`, with the text of Onager's headers where it includes them.
# A header that came inside an `#if` may have been skipped, so it comes again, and has a guard.
function(expand header conditional out)
    set(${out} "" PARENT_SCOPE)
    string(MAKE_C_IDENTIFIER "${header}" guard)
    string(TOUPPER "${guard}" guard)
    get_property(included GLOBAL PROPERTY ${guard})
    if(included)
        return()
    elseif(NOT conditional)
        set_property(GLOBAL PROPERTY ${guard} TRUE)
    endif()

    file(READ "${root}/include/${header}" rest)
    string(REPLACE "#pragma once\n" "" rest "\n${rest}")
    set(text "\n#ifndef ${guard}\n#define ${guard}")
    set(depth ${conditional})
    while(rest MATCHES "\n#include <(onager/[^>]+)>[^\n]*(.*)")
        set(inner "${CMAKE_MATCH_1}")
        string(FIND "${rest}" "${CMAKE_MATCH_0}" position)
        string(SUBSTRING "${rest}" 0 ${position} before)
        set(rest "${CMAKE_MATCH_2}")

        string(REGEX MATCHALL "\n#if" opened "${before}")
        string(REGEX MATCHALL "\n#endif" closed "${before}")
        list(LENGTH opened opened)
        list(LENGTH closed closed)
        math(EXPR depth "${depth} + ${opened} - ${closed}")

        expand("${inner}" ${depth} expanded)
        string(APPEND text "${before}${expanded}")
    endwhile()
    set(${out} "${text}${rest}#endif // ${guard}\n" PARENT_SCOPE)
endfunction()

expand(onager/onager.hpp 0 library)
file(READ "${root}/LICENSE" licence)
file(WRITE "${OUTPUT}"
     "// Onager as one header. It is generated: edit the originals.\n/*\n${licence}*/${library}")
