// Flights under drag, and the launches that hit under it.
#include "flight_oracles.hpp"

#include <array>

using glm::dvec2;
using glm::dvec3;
using glm::vec2;
using onager::arc;
using onager::degrees;
using onager::error;
using test::about;
using test::close_to;

namespace {

using linear = onager::linear_drag<dvec2>;
using quadratic = onager::quadratic_drag<dvec2>;
constexpr dvec2 zero{0, 0};

onager::trajectory<dvec2> thrown(double speed, double radians, double gravity) {
    return {zero, speed * dvec2{std::cos(radians), std::sin(radians)}, {0, -gravity}};
}

/// A flight from the origin, across decades of speed, gravity and drag, in any direction.
template <class Drag>
auto planted(test::draws& draw, double windiness) {
    const double gravity = draw.decades(-1, 2);
    const double speed = draw.decades(0, 3);
    const double terminal = speed / draw.decades(-2, 1.5);
    const double least = std::min(speed, terminal);
    const auto wind = draw.of_length<dvec3>(least * windiness * draw.between(0, 1));
    const onager::trajectory<dvec3> start{dvec3(0), draw.of_length<dvec3>(speed),
                                          draw.of_length<dvec3>(gravity)};
    return onager::fly_for(start, least / gravity * draw.decades(-2, 1.2),
                           Drag::with_terminal_speed(terminal, gravity, wind));
}

template <class Drag>
void ask_planted_flights_back(double tolerance) {
    test::draws draw{31};
    for (int i = 0; i < 150; ++i) {
        CAPTURE(i);
        const auto known = planted<Drag>(draw, i % 2 == 0 ? 0 : 0.5);
        REQUIRE(known);
        const auto& [start, velocity, gravity, drag, duration, end] = *known;
        CHECK(test::miss_of(*known) < tolerance);

        const auto timed = onager::launch_in_time(start, end, duration, gravity, drag);
        REQUIRE(timed);
        CHECK(test::miss_of(*timed) < tolerance);

        // A little more speed puts the planted flight between the two arcs.
        const double speed = glm::length(velocity) * 1.0001;
        for (const arc which : {arc::low, arc::high}) {
            const auto shot = onager::launch_at_speed(start, end, speed, gravity, drag, which);
            REQUIRE(shot);
            CHECK(test::miss_of(*shot) < tolerance);
            CHECK(glm::length(shot->velocity) == about(speed, 1e-12));
            CHECK((which == arc::low) == (shot->duration < duration));
        }

        const dvec3 up = -glm::normalize(gravity);
        if (glm::dot(velocity - up * glm::dot(velocity, up), end) < 0) continue; // blown back
        const double elevation = test::elevation_of(velocity, gravity);
        const auto angled = onager::launch_at_angle(start, end, degrees(elevation), gravity, drag);
        REQUIRE(angled);
        CHECK(test::miss_of(*angled) < tolerance);
        CHECK(test::elevation_of(angled->velocity, gravity) == about(elevation, 1e-11));
    }
}

/// The greatest range on level ground, by golden-section search over the angle.
template <class Drag>
double greatest_range(double speed, const Drag& drag) {
    const auto range = [&](double radians) {
        return onager::fly_to_height(thrown(speed, radians, 9.81), 0, drag)->end.x;
    };
    double low = 0.05;
    double high = 1.2;
    for (int i = 0; i < 40; ++i) {
        const double third = (high - low) * 0.382;
        range(low + third) < range(high - third) ? low += third : high -= third;
    }
    return range(low);
}

} // namespace

TEST_CASE("linear drag: known answers") {
    const auto shot = onager::launch_in_time(zero, {20, 5}, 2, 9.8, linear{0.5, {-3, 0}});
    REQUIRE(shot);
    CHECK(close_to(shot->velocity, {17.5656971893, 15.3616852218}, 1e-11));
    CHECK(close_to(shot->position_at(2), {20, 5}, 1e-14));
    CHECK(shot->position_at(0) == zero);
    CHECK(shot->position_at(-1) == zero);
    CHECK(shot->position_at_fraction(1) == dvec2{20, 5});
    CHECK(close_to(shot->velocity_at(1.5), test::integrate(*shot, 1.5).velocity));

    const auto hop =
        onager::fly_to_height(thrown(1, 1, 9.8), 0, linear::with_terminal_speed(2, 9.8));
    REQUIRE(hop);
    CHECK(hop->duration == about(0.1528298565, 1e-10));
    CHECK(hop->end.x == about(0.0581208285, 1e-10));
}

TEST_CASE("quadratic drag: known answers, to the tolerance asked for") {
    quadratic air = quadratic::with_terminal_speed(40, 9.81);
    const auto start = thrown(40, std::atan(1.0), 9.81);
    air.tolerance = 1e-10;
    const auto shot = onager::fly_to_height(start, 0, air);
    REQUIRE(shot);
    CHECK(onager::highest_point(*shot).position.y == about(29.8085342, 2e-9));
    CHECK(shot->duration == about(4.9122314, 1e-8));
    CHECK(shot->end.x == about(96.0671641, 1e-9));

    for (const double tolerance : {1e-2, 1e-4, 1e-6, 1e-9, 1e-12}) {
        air.tolerance = tolerance;
        const auto aimed = onager::launch_at_angle(zero, {96.0671641, 0}, degrees(45), 9.81, air);
        REQUIRE(aimed);
        CHECK(test::miss_of(*aimed, 0.001) < tolerance);
        CHECK(glm::length(aimed->velocity) == about(40, 2 * tolerance + 1e-9));
    }
}

TEST_CASE("planted flights under linear drag are found again") {
    ask_planted_flights_back<onager::linear_drag<dvec3>>(1e-9);
}

TEST_CASE("planted flights under quadratic drag are found again") {
    ask_planted_flights_back<onager::quadratic_drag<dvec3>>(1e-6);
}

TEST_CASE("a planted angle is found in a gale, and next to the vertical") {
    using air = onager::quadratic_drag<dvec3>;
    const auto ask_back = [](dvec3 velocity, double gravity, const air& drag, double duration) {
        const onager::trajectory<dvec3> start{dvec3(0), velocity, {0, -gravity, 0}};
        const dvec3 end = onager::fly_for(start, duration, drag)->end;
        if (velocity.x * end.x + velocity.z * end.z < 0) return; // blown back
        const double elevation = test::elevation_of(velocity, start.acceleration);
        const auto shot = onager::launch_at_angle(start.origin, end, degrees(elevation),
                                                  start.acceleration, drag);
        REQUIRE(shot);
        CHECK(test::miss_of(*shot) < 1e-6);
        CHECK(test::elevation_of(shot->velocity, start.acceleration) == about(elevation, 1e-11));
    };
    ask_back({23.3470864, -25.4694168, 0}, 21.5883025, {1.03610856, {55.9046402, 37.2930736, 0}},
             1.28746895);
    ask_back({3.77827179e-5, 3.86933837, 0}, 5.18686877,
             {2.94565358e-3, {0.303510583, -0.397868332, 0}}, 2.00094748);
    ask_back({2.85414661e-3, -37.4879768, 0}, 29.3191833,
             {2.50989987e-3, {11.8127969, -37.8232067, 0}}, 0.344532607);

    test::draws draw{35};
    for (int i = 0; i < 600; ++i) {
        CAPTURE(i);
        const double terminal = 30 * draw.decades(-1.5, 1);
        const double lean = i % 2 == 0 ? 1 : draw.decades(-6, -1);
        const dvec3 velocity = draw.of_length<dvec3>(30) * dvec3{lean, 1, lean};
        const auto wind = draw.of_length<dvec3>(draw.between(0, 90));
        ask_back(velocity, 9.8, air::with_terminal_speed(terminal, 9.8, wind),
                 std::min(30.0, terminal) / 9.8 * draw.decades(-1, 1.2));
    }
}

TEST_CASE_TEMPLATE("a planted descent is found again", Drag, linear, quadratic) {
    test::draws draw{36};
    for (int i = 0; i < 300; ++i) {
        CAPTURE(i);
        const double terminal = draw.decades(0.5, 3);
        const Drag drag = Drag::with_terminal_speed(terminal, 9.8, draw.vector<dvec2>(-2, 2));
        const auto start = thrown(draw.decades(0, 2), draw.between(-1.5, 1.5), 9.8);
        const auto known = *onager::fly_for(start, draw.decades(-1, 1.3), drag);
        if (known.velocity_at(known.duration).y > -0.1) continue;
        const auto shot = onager::fly_to_height(start, known.end.y, drag);
        REQUIRE(shot);
        CHECK(shot->duration == about(known.duration, 1e-11));
        CHECK(close_to(shot->end, known.end, 1e-11));
        if constexpr (std::is_same_v<Drag, linear>) {
            // Float takes fewer rounds. A fast descent hides the rounding of the inputs.
            if (known.velocity_at(known.duration).y > -0.3 * glm::length(start.velocity)) continue;
            const auto coarse = onager::fly_to_height(
                onager::trajectory<vec2>{{0, 0}, start.velocity, start.acceleration},
                static_cast<float>(known.end.y),
                onager::linear_drag<vec2>{static_cast<float>(drag.rate), drag.wind});
            REQUIRE(coarse);
            CHECK(static_cast<double>(coarse->duration) == about(known.duration, 1e-6));
            CHECK(test::miss_of(*coarse) < 3e-7);
        }
    }
}

TEST_CASE("drag fades into the parabola") {
    const dvec2 end{20, 5};
    const dvec2 by_angle = onager::launch_at_angle(zero, end, degrees(45), 9.8)->velocity;
    const dvec2 by_speed = onager::launch_at_speed(zero, end, 20, 9.8, arc::high)->velocity;
    for (const double k : {1e-3, 1e-6, 1e-9, 1e-14, 1e-30, 1e-300, 0.0}) {
        CAPTURE(k);
        const auto expect = [&](const auto& drag, double tolerance) {
            CHECK(close_to(onager::launch_at_angle(zero, end, degrees(45), 9.8, drag)->velocity,
                           by_angle, tolerance));
            CHECK(close_to(onager::launch_at_speed(zero, end, 20, 9.8, drag, arc::high)->velocity,
                           by_speed, tolerance));
        };
        expect(linear{k, {3, 1}}, 2 * k + 1e-14);
        expect(quadratic{k, {3, 1}}, 40 * k + 1e-6);
    }
}

TEST_CASE("linear drag keeps float's precision, however weak or strong") {
    test::draws draw{32};
    for (int i = 0; i < 300; ++i) {
        const onager::linear_drag drag{static_cast<float>(draw.decades(-8, 1)),
                                       draw.vector<vec2>(-5, 5)};
        const auto end = draw.vector<vec2>(-50, 50);
        const auto timed = onager::launch_in_time(vec2{0, 0}, end, 1.5F, 9.8F, drag);
        REQUIRE(timed);
        CHECK(test::miss_of(*timed) < 1e-6);
        const auto truth = test::integrate(*timed, 1);
        CHECK(glm::distance(dvec2(timed->position_at(1)), truth.position) < 1e-6 * truth.covered);
    }
}

TEST_CASE("an apex under linear drag is the flight's highest point") {
    test::draws draw{33};
    for (int i = 0; i < 200; ++i) {
        const linear drag{draw.decades(-3, 0.5), {draw.between(-9, 9), draw.between(-2, 2)}};
        const auto end = draw.vector<dvec2>(-30, 30);
        const double height = std::max(end.y, 0.0) + draw.decades(-3, 2);
        const auto shot = onager::launch_with_apex(zero, end, height, 9.8, drag);
        REQUIRE(shot);
        CHECK(test::miss_of(*shot) < 1e-9);
        const auto top = test::integrate(*shot, onager::highest_point(*shot).t);
        CHECK(top.position.y == about(height, 1e-8));
        CHECK(std::abs(top.velocity.y) < 1e-8 * (1 + shot->velocity.y));
        CHECK(shot->velocity_at(shot->duration).y < 0);
    }
    const linear drag{0.5};
    CHECK(onager::launch_with_apex(zero, {9, -4}, 0, 9.8, drag)->velocity.y == 0);
    const auto level = onager::launch_with_apex(zero, {9, 4}, 4, 9.8, drag);
    CHECK(std::abs(level->velocity_at(level->duration).y) < 1e-9);
    CHECK(onager::launch_with_apex(zero, {9, 4}, 3, 9.8, drag).error() == error::apex_too_low);
    CHECK(onager::launch_with_apex(zero, {9, 0}, 0, 9.8, drag).error() == error::apex_too_low);
    CHECK(onager::launch_with_apex(zero, {9, 0}, 3, 9.8, linear{1, {0, 20}}).error() ==
          error::defeated_by_wind);
}

TEST_CASE_TEMPLATE("the arcs merge at the greatest range, and end there", Drag, linear, quadratic) {
    for (const double terminal : {400.0, 40.0, 8.0}) {
        const Drag drag = Drag::with_terminal_speed(terminal, 9.81, {-2, 0});
        const double range = greatest_range(40, drag);
        for (const double margin : {1e-1, 1e-2, 1e-3, 1e-4, 1e-5}) {
            CAPTURE(terminal);
            CAPTURE(margin);
            const auto at = [&](double share, arc which) {
                return onager::launch_at_speed(zero, {range * share, 0}, 40, 9.81, drag, which);
            };
            const auto low = at(1 - margin, arc::low);
            const auto high = at(1 - margin, arc::high);
            REQUIRE((low && high));
            CHECK(std::max(test::miss_of(*low), test::miss_of(*high)) < 1e-6);
            CHECK(low->duration < high->duration);
            CHECK(high->duration - low->duration < 6 * std::sqrt(margin) * high->duration);
            CHECK(at(1 + margin, arc::low).error() == error::out_of_reach);
            CHECK(at(1 + margin, arc::high).error() == error::out_of_reach);
            CHECK(at(1 + 1 / margin, arc::low).error() == error::out_of_reach);
        }
    }
}

TEST_CASE_TEMPLATE("vertical shots, long falls and no gravity", Drag, linear, quadratic) {
    const Drag drag = Drag::with_terminal_speed(12, 9.8);
    const auto up = onager::launch_at_angle(zero, {0, 5}, degrees(90), 9.8, drag);
    REQUIRE(up);
    CHECK(test::miss_of(*up) < 1e-6);
    CHECK(std::abs(test::integrate(*up, up->duration).velocity.y) < 1e-3); // so it is the slowest

    const auto dropped = onager::launch_at_angle(zero, {0, -50}, degrees(-90), 9.8, drag);
    REQUIRE(dropped);
    CHECK(dropped->velocity == zero);
    CHECK(test::miss_of(*dropped) < 1e-6);

    // Straight up, and the wind does the rest.
    const Drag windy = Drag::with_terminal_speed(12, 9.8, {4, 0});
    const auto blown = onager::launch_at_angle(zero, {6, 0}, degrees(90), 9.8, windy);
    REQUIRE(blown);
    CHECK(blown->velocity.x == 0);
    CHECK(test::miss_of(*blown) < 1e-6);
    CHECK(onager::launch_at_angle(zero, {-6, 0}, degrees(90), 9.8, windy).error() ==
          error::defeated_by_wind);

    const auto deep = onager::launch_at_speed(zero, {3, -3000}, 10, 9.8, drag, arc::high);
    REQUIRE(deep);
    CHECK(test::miss_of(*deep) < 1e-6);
    const auto forever = onager::fly_for(thrown(30, 1, 9.8), 1e12, drag);
    REQUIRE(forever);
    CHECK(close_to(forever->end / 1e12, {0, -12}, 1e-6));

    const auto straight = onager::launch_at_speed(zero, {3, 4}, 10, 0, drag);
    REQUIRE(straight);
    CHECK(close_to(straight->velocity, {6, 8}, 1e-6));
    CHECK(test::miss_of(*straight) < 1e-6);
    CHECK(onager::launch_at_speed(zero, {3, 4}, 10, 0, drag, arc::high).error() ==
          error::zero_gravity);
}

TEST_CASE_TEMPLATE("a flight ends where it comes down through a height", Drag, linear, quadratic) {
    const Drag drag = Drag::with_terminal_speed(15, 9.8, {-3, 1});
    for (const double radians : {-1.0, 0.0, 0.3, 1.5}) {
        const auto start = thrown(20, radians, 9.8);
        const auto shot = onager::fly_to_height(start, -7, drag);
        REQUIRE(shot);
        CHECK(shot->end.y == about(-7));
        CHECK(test::miss_of(*shot) < 1e-6);
        const auto top = onager::highest_point(*shot);
        for (const dvec2& point : onager::samples(*shot, 50)) {
            CHECK(point.y <= top.position.y);
        }
        CHECK(onager::fly_to_height(start, top.position.y + 0.01, drag).error() ==
              error::never_descends);
    }
    const auto rising = onager::fly_for(thrown(20, 1, 9.8), 0.1, drag);
    CHECK(onager::highest_point(*rising).position == rising->end);
    const Drag updraft = Drag::with_terminal_speed(15, 9.8, {0, 30});
    CHECK(onager::fly_to_height(thrown(20, 1, 9.8), 0, updraft).error() == error::never_descends);
    CHECK(onager::fly_to_height(thrown(20, -1, 9.8), -1, updraft)->end.y == about(-1));
}

TEST_CASE_TEMPLATE("bad input under drag gets its own error", Drag, linear, quadratic) {
    const Drag drag{0.1};
    const dvec2 end{10, 0};
    const auto at_angle = [&](dvec2 to, double angle, double gravity) {
        return onager::launch_at_angle(zero, to, degrees(angle), gravity, drag).error();
    };
    CHECK(at_angle({10, 12}, 45, 9.8) == error::above_aim_line);
    CHECK(at_angle(end, 0, 9.8) == error::above_aim_line);
    CHECK(at_angle({0, 5}, 80, 9.8) == error::above_aim_line);
    CHECK(at_angle(end, 90, 9.8) == error::off_vertical_line);
    CHECK(at_angle(end, 135, 9.8) == error::angle_out_of_range);
    CHECK(at_angle(zero, 45, 9.8) == error::same_point);
    CHECK(at_angle(end, 45, 0) == error::zero_gravity);
    CHECK(at_angle(end, 45, -9.8) == error::negative_gravity);
    CHECK(at_angle({1e300, 0}, 45, 9.8) == error::out_of_range);
    for (const double bad : {0.0, -1.0}) {
        CHECK(onager::launch_in_time(zero, end, bad, 9.8, drag).error() ==
              error::duration_not_positive);
        CHECK(onager::launch_at_speed(zero, end, bad, 9.8, drag).error() ==
              error::speed_not_positive);
    }
    CHECK(onager::launch_in_time(zero, end, 1, -9.8, drag).error() == error::negative_gravity);
    CHECK(onager::launch_in_time(zero, end, 1, 9.8, Drag{-0.1}).error() == error::negative_drag);
    CHECK(onager::launch_in_time(zero, end, 1, 9.8, Drag::with_terminal_speed(-5, 9.8)).error() ==
          error::negative_drag);
    CHECK(onager::fly_for(thrown(5, 1, 9.8), -1, drag).error() == error::negative_duration);
    CHECK(onager::fly_to_height(thrown(5, 1, 0), 0, drag).error() == error::zero_gravity);

    for (const double bad : {test::nan<double>, test::inf<double>, -test::inf<double>}) {
        for (std::size_t spoiled = 0; spoiled < 6; ++spoiled) {
            std::array<double, 6> n{0, 10, 30, -9.8, 0.1, 1};
            n[spoiled] = bad;
            const dvec2 from{n[0], 0};
            const dvec2 to{n[1], 0};
            const dvec2 gravity{0, n[3]};
            const Drag air{n[4], {n[5], 0}};
            for (const error fault :
                 {onager::launch_in_time(from, to, n[2], gravity, air).error(),
                  onager::launch_at_speed(from, to, n[2], gravity, air).error(),
                  onager::launch_at_angle(from, to, degrees(n[2]), gravity, air).error(),
                  onager::fly_for(onager::trajectory{from, to, gravity}, n[2], air).error(),
                  onager::fly_to_height(onager::trajectory{from, to, gravity}, n[2], air)
                      .error()}) {
                CHECK(fault == error::non_finite_input);
            }
        }
    }
}

TEST_CASE("quadratic drag refuses what it cannot prove") {
    for (const double tolerance : {0.0, -1e-6, 1e-13, 0.1}) {
        CHECK(
            onager::launch_in_time(zero, {9, 0}, 1, 9.8, quadratic{0.1, zero, tolerance}).error() ==
            error::tolerance_out_of_range);
    }
    // It would take a speed of about e^1000.
    CHECK(onager::launch_at_angle(zero, {1000, 0}, degrees(45), 9.8, quadratic{1}).error() ==
          error::not_converged);
}

TEST_CASE_TEMPLATE("absurd magnitudes give an error or a finite flight", Drag, linear, quadratic) {
    test::draws draw{34};
    const auto wild = [&] { return draw.integer(0, 2) == 0 ? draw.decades(-320, 308) : 1.0; };
    const auto sound = [](const auto& shot) {
        return !shot || (std::isfinite(shot->velocity.x) && std::isfinite(shot->velocity.y) &&
                         std::isfinite(shot->end.x) && std::isfinite(shot->end.y) &&
                         std::isfinite(shot->duration) && shot->duration >= 0);
    };
    for (int i = 0; i < 150; ++i) {
        const dvec2 end = draw.vector<dvec2>(-1, 1) * wild();
        const Drag drag{wild(), draw.vector<dvec2>(-1, 1) * wild()};
        CHECK(sound(onager::launch_in_time(zero, end, wild(), wild(), drag)));
        CHECK(sound(onager::launch_at_speed(zero, end, wild(), wild(), drag, arc::high)));
        CHECK(sound(onager::launch_at_angle(zero, end, degrees(60), wild(), drag)));
        CHECK(sound(onager::fly_for(thrown(wild(), 1, wild()), wild(), drag)));
        CHECK(sound(onager::fly_to_height(thrown(wild(), 1, wild()), -wild(), drag)));
    }
}
