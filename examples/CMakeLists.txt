file(GLOB artillery_sources CONFIGURE_DEPENDS artillery/*.cpp)
add_executable(artillery ${artillery_sources})
add_executable(sprite sprite.cpp)
foreach(example IN ITEMS artillery sprite)
    target_link_libraries(${example} PRIVATE onager_development)
endforeach()

# Runs an example, and checks its exit status and what it prints.
function(onager_example_test name status expected example)
    add_test(NAME ${name}
             COMMAND "${CMAKE_COMMAND}" "-Dcommand=$<TARGET_FILE:${example}>;${ARGN}"
                     -Dstatus=${status} "-Dexpected=${expected}"
                     -P "${CMAKE_CURRENT_SOURCE_DIR}/expect.cmake")
endfunction()

onager_example_test(sprite 0 "1.00: \\(500.0, 300.0\\)" sprite)
onager_example_test(default_scene 0 "through the balloon.*hits the tower" artillery)
onager_example_test(known_shot 0 "\\(7, 7\\).*1.42857 s" artillery --from 0,0 --to 10,0 --angle 45)
onager_example_test(typed_loosely 0 "\\(-7, 7\\)" artillery
                    --from 0 0 "--to=(-10, 0)" --angle +45deg --gravity 0,-9.8)
onager_example_test(blocked 0 "hits the wall" artillery --angle 20)
onager_example_test(impossible 1 "above the aim line" artillery --to 10,40 --angle 30)
onager_example_test(falling_upward 1 "cannot be negative" artillery --gravity -9.8)
onager_example_test(mistyped_number 2 "--angle needs a number.*4x5" artillery --angle 4x5)
onager_example_test(not_finite 2 "--to needs two numbers" artillery --to nan,1)
onager_example_test(decimal_comma 2 "write 9.8" artillery --gravity 9,8)
onager_example_test(unknown_option 2 "no option --angel" artillery --angel 45)
onager_example_test(unwritable 1 "could not be written" artillery --svg no/such/folder.svg)
