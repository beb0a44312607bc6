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

set(level --empty --from 0,0 --to 20,0)
onager_example_test(by_speed 0 "\\(12, 16\\)" artillery --empty --from 0,0 --to 38.4,0 --gravity 10
                    --speed 20 --arc high)
onager_example_test(by_apex 0 "\\(9.70773, 12.522\\)" artillery --from 0,0 --to 20,5 --apex 8)
onager_example_test(by_lob 0 "\\(9.70773, 12.522\\)" artillery --from 0,0 --to 20,5 --lob 3)
onager_example_test(by_arrival 0 "\\(7.03162, 15.6949\\)" artillery --from 0,0 --to 20,5 --arrive -60)
onager_example_test(by_least_speed 0 "2.05116 s" artillery --from 0,0 --to 20,5 --least-speed)
onager_example_test(linear_drag 0 "\\(17.5657, 15.3617\\)" artillery --from 0,0 --to 20,5 --time 2
                    --linear-drag 0.5 --wind -3,0)
onager_example_test(quadratic_drag 0 "\\(28.284.*4.9122.* m short" artillery --empty --from 0,0
                    --to 96.0671641,0 --angle 45 --gravity 9.81 --quadratic-drag 0.00613125)
onager_example_test(engine 0 "reaches the target.*2.56 m short" artillery ${level} --angle 45
                    --gravity 10 --engine godot)
onager_example_test(engine_settings 0 "\\((10|9.9999)[.0-9]*, (10|9.9999)" artillery --empty --from 0,0
                    --to 18.01752,-0.8155 --time 2 --gravity 10 --engine bullet --rate 60 --damping 0.1)
onager_example_test(speed_cap 1 "speed cap" artillery ${level} --speed 300 --engine box2d-2)
onager_example_test(negative_drag 1 "drag is negative" artillery --linear-drag -1)
onager_example_test(mistyped_engine 2 "--engine needs one of.*godto" artillery --engine godto)
onager_example_test(mistyped_arc 2 "low or high" artillery --speed 30 --arc hi)
onager_example_test(mistyped_drag 2 "--linear-drag needs a number" artillery --linear-drag 0,5)
onager_example_test(zero_rate 2 "--rate needs a positive" artillery --engine jolt --rate 0)
onager_example_test(two_solvers 2 "--angle or --speed, not both" artillery --angle 40 --speed 30)
onager_example_test(two_models 2 "not both" artillery --engine godot --linear-drag 1)
onager_example_test(wind_alone 2 "--wind goes with" artillery --wind 3,0)
onager_example_test(vacuum_only 2 "--lob does not work with --engine" artillery --lob 3 --engine godot)

find_package(SDL2 CONFIG QUIET)
if(NOT TARGET SDL2::SDL2)
    message(STATUS "SDL2 is not installed: the games are skipped")
    return()
endif()
foreach(game IN ITEMS space_war platformer)
    add_executable(${game} ${game}/main.cpp)
    target_link_libraries(${game} PRIVATE onager_development SDL2::SDL2)
endforeach()

foreach(seed IN ITEMS 1 2)
    onager_example_test(space_war_${seed} 0 "led the ship" space_war --autoplay --seed ${seed})
    onager_example_test(platformer_${seed} 0 "Reached the flag" platformer --autoplay --seed ${seed})
endforeach()
onager_example_test(game_help 0 "run platformer.*--autoplay" platformer --help)
onager_example_test(game_unknown_option 2 "no option --autopaly" space_war --autopaly)
onager_example_test(game_mistyped_seed 2 "--seed needs a whole number.*1O" platformer --seed 1O)
onager_example_test(game_negative_seed 2 "--seed needs a whole number.*-1" platformer --seed -1)
onager_example_test(game_missing_seed 2 "--seed needs a whole number" space_war --autoplay --seed)
onager_example_test(game_no_display 1 "no display" space_war)
set_tests_properties(game_no_display PROPERTIES ENVIRONMENT SDL_VIDEODRIVER=dummy TIMEOUT 60)
