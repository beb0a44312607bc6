// The launches by pace and by shape, reach, take-off, and moving targets.
#include "aim_support.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>
#include <vector>

using namespace onager;
using namespace aiming;
using glm::dvec2;
using glm::dvec3;
using glm::vec3;

namespace {

const dvec2 zero{0, 0};
const dvec2 ledge{20, 5};
constexpr double bad = test::nan<double>;
constexpr real degree = 3.14159265358979323846264338327950288L / 180;

bool leaves_at(const result<shot<dvec2>>& flight, double x, double y) {
    return flight && flight->velocity.x == about(x) && flight->velocity.y == about(y);
}

template <class V>
bool meets_at(const interceptions<V>& shots, std::initializer_list<double> times) {
    return std::equal(shots.begin(), shots.end(), times.begin(), times.end(),
                      [](const shot<V>& flight, double t) { return flight.duration == about(t); });
}

/// The greatest or least of a function with one peak or dip between `lo` and `hi`.
template <class F>
real where_least(real lo, real hi, F f) {
    for (int i = 0; i < 60; ++i) {
        const real third = (hi - lo) / 3;
        if (f(lo + third) < f(hi - third)) {
            hi -= third;
        } else {
            lo += third;
        }
    }
    return lo;
}

} // namespace

TEST_CASE("launches by pace and shape give the known answers") {
    const auto slowest = launch_with_least_speed(zero, ledge, 9.8);
    REQUIRE(slowest);
    CHECK(std::hypot(slowest->velocity.x, slowest->velocity.y) == about(15.8439949399));
    CHECK(slowest->duration == about(2.0511583650));
    CHECK(leaves_at(launch_with_apex(zero, ledge, 8, 9.8), 9.7077297379, 12.5219806740));
    CHECK(leaves_at(launch_lob(zero, ledge, 3, {0, -9.8}), 9.7077297379, 12.5219806740));
    CHECK(
        leaves_at(launch_arriving_at(zero, ledge, degrees(-60), 9.8), 7.0316241069, 15.6949422662));
    CHECK(leaves_at(launch_in_time(zero, ledge, 2, 9.8), 10, 12.3));
    CHECK(leaves_at(launch_at_horizontal_speed(zero, {-20, 5}, 10, 9.8), -10, 12.3));
    CHECK(leaves_at(launch_over(zero, {20, 0}, 10, 5, 10), 10, 10));
    const auto chosen = launch_choosing_gravity(zero, {20, 0}, 10, 5, 1);
    CHECK(leaves_at(chosen, 10, 10));
    CHECK(chosen->acceleration.y == about(-10));
}

TEST_CASE("launches by pace and shape at their boundaries") {
    CHECK(leaves_at(launch_in_time(zero, ledge, 2, 0), 10, 2.5));
    CHECK(leaves_at(launch_in_time(zero, zero, 2, 10), 0, 10));
    CHECK(leaves_at(launch_with_apex(zero, zero, 5, 10), 0, 10));
    CHECK(leaves_at(launch_with_apex(zero, ledge, 5, 10), 20, 10));
    CHECK(leaves_at(launch_with_apex(zero, {20, -5}, 0, 10), 20, 0));
    CHECK(leaves_at(launch_lob(zero, {20, -5}, 0, 10), 20, 0));
    CHECK(leaves_at(launch_with_least_speed(zero, {0, -5}, 10), 0, 0));
    CHECK(leaves_at(launch_arriving_at(zero, ledge, degrees(0), 10), 20, 10));
    CHECK(leaves_at(launch_arriving_at(zero, {0, -5}, degrees(-90), 10), 0, 0));
    CHECK(leaves_at(launch_arriving_at(zero, {0, 5}, degrees(90), 10), 0, 10));
}

TEST_CASE("launches by pace and shape name what is wrong") {
    CHECK(launch_in_time(zero, ledge, 0, 9.8).error() == error::duration_not_positive);
    CHECK(launch_in_time(zero, ledge, -1, 9.8).error() == error::duration_not_positive);
    CHECK(launch_in_time(zero, {1e300, 0}, 1e-100, 9.8).error() == error::out_of_range);
    CHECK(launch_at_horizontal_speed(zero, ledge, 0, 9.8).error() == error::speed_not_positive);
    CHECK(launch_at_horizontal_speed(zero, {0, 5}, 1, 9.8).error() ==
          error::no_horizontal_distance);
    CHECK(launch_with_least_speed(ledge, ledge, 9.8).error() == error::same_point);
    CHECK(launch_with_apex(zero, ledge, 4, 9.8).error() == error::apex_too_low);
    CHECK(launch_with_apex(zero, {20, -5}, -1, 9.8).error() == error::apex_too_low);
    CHECK(launch_with_apex(zero, {20, 0}, 0, 9.8).error() == error::apex_too_low);
    CHECK(launch_lob(zero, ledge, -1, 9.8).error() == error::apex_too_low);
    CHECK(launch_arriving_at(zero, ledge, degrees(30), 9.8).error() == error::arrival_too_shallow);
    CHECK(launch_arriving_at(zero, {0, -5}, degrees(90), 9.8).error() ==
          error::arrival_too_shallow);
    CHECK(launch_arriving_at(zero, ledge, degrees(-90), 9.8).error() == error::off_vertical_line);
    CHECK(launch_arriving_at(zero, ledge, degrees(-91), 9.8).error() == error::angle_out_of_range);
    for (const dvec2 top : {dvec2{0, 9}, {-1, 9}, {20, 9}, {21, 9}, {10, 2.5}}) {
        CHECK(launch_over(zero, ledge, top.x, top.y, 9.8).error() == error::nothing_to_clear);
    }
    CHECK(launch_over(zero, {0, 5}, 1, 9, 9.8).error() == error::no_horizontal_distance);
    CHECK(launch_choosing_gravity(zero, ledge, 10, 4, 1).error() == error::apex_too_low);
    CHECK(launch_choosing_gravity(zero, ledge, -1, 8, 1).error() == error::speed_not_positive);
}

TEST_CASE("every aiming call refuses bad gravity and non-finite input") {
    // Each takes a target, a parameter for which 8 is good, and gravity.
    using call = error (*)(dvec2, double, double);
    const std::array<call, 12> calls{
        [](dvec2 e, double x, double g) { return launch_in_time(zero, e, x, g).error(); },
        [](dvec2 e, double x, double g) {
            return intercept_in_time(zero, {e, {}, {}}, x, g).error();
        },
        [](dvec2 e, double x, double g) {
            return intercept(zero, {e, {}, {}}, 3 * x, g).error();
        },
        [](dvec2 e, double x, double g) { return launch_nearest(zero, e, x, g).error(); },
        [](dvec2 e, double x, double g) {
            return launch_at_horizontal_speed(zero, e, x, g).error();
        },
        [](dvec2 e, double x, double g) { return launch_with_least_speed(zero, e + x, g).error(); },
        [](dvec2 e, double x, double g) { return launch_lob(zero, e, x, g).error(); },
        [](dvec2 e, double x, double g) {
            return launch_arriving_at(zero, e, degrees(x), g).error();
        },
        [](dvec2 e, double x, double g) { return launch_over(zero, e, x, 9, g).error(); },
        [](dvec2 e, double x, double g) {
            return launch_choosing_gravity(zero, e, 5, x, g).error();
        },
        [](dvec2 e, double x, double g) {
            return intercept_with_apex(zero, {e, {}, {}}, x, g).error();
        },
        [](dvec2 e, double x, double g) { return velocity_from(e, degrees(30), x, g).error(); }};
    for (std::size_t i = 0; i < calls.size(); ++i) {
        CAPTURE(i);
        CHECK(calls[i](ledge, 8, 9.8) == error::none);
        CHECK(calls[i](ledge, 8, -9.8) == error::negative_gravity);
        CHECK(calls[i](ledge, 8, 0) == (i < 4 ? error::none : error::zero_gravity));
        for (const double x : {bad, test::inf<double>, -test::inf<double>}) {
            CHECK(calls[i]({x, 5}, 8, 9.8) == error::non_finite_input);
            CHECK(calls[i]({20, x}, 8, 9.8) == error::non_finite_input);
            CHECK(calls[i](ledge, x, 9.8) == error::non_finite_input);
            CHECK(calls[i](ledge, 8, x) == error::non_finite_input);
        }
    }
}

TEST_CASE_TEMPLATE("each launch lands and has the shape asked for, at any scale", V, vec3, dvec2) {
    using T = scalar_of<V>;
    draws draw{1};
    for (int i = 0; i < 3000; ++i) {
        CAPTURE(i);
        const double size = draw.decades(-18, 18);
        const V start = draw.within<V>(size);
        const V end = draw.within<V>(size);
        const V gravity = draw.within<V>(draw.decades(-16, 16));
        const real g = norm(wide(gravity));
        const exact up = wide(gravity) / -g;
        const exact d = wide(end) - wide(start);
        const real y = inner(d, up);
        const real x = norm(d - up * y);
        const real usual_time = std::sqrt(norm(d) / g);
        const auto some = [&draw](real unit) {
            return static_cast<T>(unit * wide(draw.decades(-1, 1)));
        };
        const auto landed = [&](const result<shot<V>>& flight) {
            REQUIRE(flight);
            CHECK(flight->end == end);
            CHECK(miss_of(*flight, wide(end)) < 8);
            return *flight;
        };
        const auto same = [](real a, real b, real scale) {
            return std::abs(a - b) <= 32 * ulp<V> * scale;
        };
        const auto top_of = [&](const shot<V>& flight) {
            const real rising = inner(wide(flight.velocity), up);
            return rising * rising / (2 * norm(wide(flight.acceleration)));
        };
        const auto ground_speed = [&](const exact& v) { return norm(v - up * inner(v, up)); };

        const T time = some(usual_time);
        CHECK(landed(launch_in_time(start, end, time, gravity)).duration == time);

        const T speed = some(x / usual_time);
        const auto paced = landed(launch_at_horizontal_speed(start, end, speed, gravity));
        CHECK(same(wide(paced.duration) * wide(speed), x, norm(d)));

        const real least =
            norm(wide(landed(launch_with_least_speed(start, end, gravity)).velocity));
        CHECK(same(least * least, g * (y + norm(d)), g * norm(d)));

        const T extra = some(norm(d));
        const real top = std::max(y, real{0}) + wide(extra);
        CHECK(same(top_of(landed(launch_lob(start, end, extra, gravity))), top, top + norm(d)));
        const auto peaked = landed(launch_with_apex(start, end, static_cast<T>(top), gravity));
        CHECK(same(top_of(peaked), top, top + norm(d)));
        CHECK(inner(pace(peaked, wide(peaked.duration)), up) < 0);

        if (x < norm(d) / 8) continue;
        const auto chosen =
            landed(launch_choosing_gravity(start, end, speed, static_cast<T>(top), gravity));
        CHECK(same(top_of(chosen), top, top + norm(d)));
        CHECK(same(wide(chosen.duration) * wide(speed), x, norm(d)));

        const real sight = std::atan2(y, x) / degree;
        const auto slant = static_cast<T>(-89 + (sight + 88) * wide(draw.between(0, 1)));
        const auto arriving = landed(launch_arriving_at(start, end, degrees(slant), gravity));
        const exact last = pace(arriving, wide(arriving.duration));
        CHECK(same(std::atan2(inner(last, up), ground_speed(last)), wide(slant) * degree,
                   1 + norm(wide(arriving.velocity)) / norm(last)));

        const auto distance = static_cast<T>(x * wide(draw.between(0.1, 0.9)));
        const auto over = landed(launch_over(start, end, distance, static_cast<T>(top), gravity));
        const exact passing = place(over, wide(over.duration) * wide(distance) / x) - wide(start);
        CHECK(same(inner(passing, up), top, 8 * travel(over, wide(over.duration))));
    }
}

TEST_CASE("in_reach follows launch_at_speed") {
    CHECK(in_reach(zero, {10, 0}, 10, 10));
    CHECK(in_reach(zero, {10.001, 0}, 10, 10).error() == error::out_of_reach);
    CHECK(in_reach(zero, {1e9, 1e9}, 1, 0));
    CHECK(in_reach(ledge, ledge, 1, 10));
    CHECK(in_reach(zero, ledge, 0, 10).error() == error::speed_not_positive);
    CHECK(in_reach(zero, {bad, 0}, 1, 10).error() == error::non_finite_input);
}

TEST_CASE("no shot at the same speed passes nearer than launch_nearest") {
    CHECK(launch_nearest(zero, ledge, 30, 9.8, arc::high)->velocity ==
          launch_at_speed(zero, ledge, 30, 9.8, arc::high)->velocity);
    const auto short_of = launch_nearest(zero, {0, 9}, 10, 10);
    CHECK(leaves_at(short_of, 0, 10));
    CHECK(short_of->end == dvec2{0, 5});

    draws draw{2};
    for (int i = 0; i < 40; ++i) {
        const auto end = draw.within<dvec2>(draw.decades(1, 4));
        if (in_reach(zero, end, 10, 10)) continue;
        const auto nearest = launch_nearest(zero, end, 10, 10);
        REQUIRE(nearest);
        CHECK(std::hypot(nearest->velocity.x, nearest->velocity.y) == about(10));
        CHECK(miss_of(*nearest, wide(nearest->end)) < 8);
        const auto gap_at = [&](real elevation) {
            const exact v{std::cos(elevation) * (end.x < 0 ? -10 : 10), std::sin(elevation) * 10,
                          0};
            const auto gap = [&](real t) {
                return norm(v * t - exact{0, 5 * t * t, 0} - wide(end));
            };
            return gap(where_least(v.y / 10, 100, gap));
        };
        const real best = gap_at(where_least(0, 90 * degree, gap_at));
        CHECK(static_cast<double>(norm(wide(nearest->end) - wide(end)) / best) ==
              doctest::Approx(1).epsilon(1e-7));
    }
}

TEST_CASE("the greatest range is the best of all angles") {
    const auto from_cliff = greatest_range(10, 20, 10);
    REQUIRE(from_cliff);
    CHECK(from_cliff->range == about(22.3606797750));
    CHECK(from_cliff->elevation.degrees() == doctest::Approx(24.0948));
    CHECK(greatest_range(10.F, 0, vec3{0, 0, -10})->range == 10);
    CHECK(greatest_range(10, -5, 10)->elevation.degrees() == about(90));

    const auto agrees = [](const result<longest_shot<double>>& found, auto time_of, real stretch) {
        REQUIRE(found);
        const auto range = [&](real a) { return 10 * std::cos(a) * time_of(a) * stretch; };
        const real aim = wide(found->elevation.radians());
        CHECK(found->range == about(static_cast<double>(range(aim))));
        CHECK(found->duration == about(static_cast<double>(time_of(aim))));
        CHECK(range(aim) > std::max(range(aim - 1e-6L), range(aim + 1e-6L)));
    };
    for (const real h : {-3.L, 0.L, 1.L, 500.L}) {
        const auto time_of = [h](real a) {
            return std::sin(a) + std::sqrt(std::sin(a) * std::sin(a) + h / 5);
        };
        agrees(greatest_range(10, static_cast<double>(h), 10), time_of, 1);
    }
    for (const int slope : {-80, -30, 0, 45, 85}) {
        const real b = slope * degree;
        const auto time_of = [b](real a) { return 2 * (std::sin(a) - std::cos(a) * std::tan(b)); };
        agrees(greatest_range_on_slope(10, degrees(slope), 10), time_of, 1 / std::cos(b));
    }

    CHECK(greatest_range(10, -6, 10).error() == error::out_of_reach);
    CHECK(greatest_range(0, 1, 10).error() == error::speed_not_positive);
    CHECK(greatest_range(10, 1, 0).error() == error::zero_gravity);
    CHECK(greatest_range(10, 1, -10).error() == error::negative_gravity);
    CHECK(greatest_range(10, bad, 10).error() == error::non_finite_input);
    CHECK(greatest_range(1e30F, 0, 10).error() == error::out_of_range);
    CHECK(greatest_range_on_slope(10, degrees(-90), 10).error() == error::angle_out_of_range);
    CHECK(greatest_range_on_slope(10, degrees(bad), 10).error() == error::non_finite_input);
}

TEST_CASE("velocity_from points along the level part of its heading") {
    const auto v = velocity_from(dvec3{3, 4, 100}, degrees(30), 10, {0, 0, -980});
    REQUIRE(v);
    CHECK(v->x == about(3 * std::sqrt(3.0)));
    CHECK(v->y == about(4 * std::sqrt(3.0)));
    CHECK(v->z == about(5));
    const auto on_screen = velocity_from(dvec2{-1e-200, 0}, degrees(-30), 10, {0, 980});
    CHECK(on_screen->x == about(-5 * std::sqrt(3.0)));
    CHECK(on_screen->y == about(5));
    CHECK(*velocity_from(zero, degrees(90), 10, 9.8) == dvec2{0, 10});
    CHECK(*velocity_from(zero, degrees(-90), 10, 9.8) == dvec2{0, -10});
    CHECK(velocity_from(zero, degrees(45), 10, 9.8).error() == error::no_horizontal_distance);
    CHECK(velocity_from(vec3{1, 2, 3}, degrees(45), 10, {-0.1F, -0.2F, -0.3F}).error() ==
          error::no_horizontal_distance);
    CHECK(velocity_from(ledge, degrees(135), 10, 9.8).error() == error::angle_out_of_range);
    CHECK(velocity_from(ledge, degrees(45), 0, 9.8).error() == error::speed_not_positive);
}

TEST_CASE("jumps") {
    const auto tilted = jump_velocity(2, dvec2{5, -9.8});
    REQUIRE(tilted);
    CHECK(tilted->x == about(-3.0148643143));
    CHECK(tilted->y == about(5.9091340561));
    CHECK(jump_velocity(-1, ledge).error() == error::apex_too_low);
    CHECK(jump_velocity(1, zero).error() == error::zero_gravity);
    CHECK(jump_velocity(bad, ledge).error() == error::non_finite_input);

#if !defined(__GNUC__) || defined(__clang__) || __GNUC__ >= 11 // needs a constexpr bit cast
    constexpr auto jump = design_jump(2, 0.5);
    static_assert(jump->gravity == 16 && jump->speed == 8);
#endif
    CHECK(design_jump(0, 1).error() == error::apex_too_low);
    CHECK(design_jump(1, 0).error() == error::duration_not_positive);
    CHECK(design_jump(1, bad).error() == error::non_finite_input);
    CHECK(design_jump(1.F, 1e-30F).error() == error::out_of_range);
}

TEST_CASE("intercept gives the known flight times") {
    const dvec3 o{0, 0, 0};
    CHECK(
        meets_at(intercept(zero, {{40, 0}, {-10, 0}, zero}, 25, 10), {1.1658086057, 4.9843743389}));
    const trajectory<dvec3> crossing{{30, 0, 0}, {0, 0, 5}, o};
    CHECK(meets_at(intercept(o, crossing, 50, {0, -0.1, 0}), {0.6030227999, 994.9872543724}));
    CHECK(meets_at(intercept(o, crossing, 50, o), {0.6030226892}));
    CHECK(meets_at(intercept(o, {{10, 100, 0}, {0, -60, 0}, o}, 15, {0, -10, 0}),
                   {1.5177563280, 3.8484245578, 5.1171216600, 13.5166974542}));

    const dvec2 launcher{0, 20};
    const auto inherited = intercept(zero, {{100, 0}, zero, zero}, 50, 0, launcher);
    REQUIRE(meets_at(inherited, {2.1821789024}));
    CHECK((inherited[0].velocity - launcher).x == about(45.8257569496));
    CHECK((inherited[0].velocity - launcher).y == about(-20));
}

TEST_CASE("intercept stays right as coefficients vanish") {
    // A target that falls with the shot, and one exactly as fast as it.
    CHECK(meets_at(intercept(zero, {{30, 40}, zero, {0, -10}}, 25, 10), {2}));
    CHECK(meets_at(intercept(zero, {{10, 0}, {-5, 0}, zero}, 5, 0), {1}));
    CHECK(intercept(zero, {{10, 0}, {5, 0}, zero}, 5, 0).error() == error::out_of_reach);
    CHECK(meets_at(intercept(zero, {{12, 0}, {-5, 0}, zero}, 1, 0), {2, 3}));
    for (int exponent = -320; exponent < -11; exponent += 7) {
        const auto shots = intercept(zero, {{30, 40}, zero, zero}, 25, std::pow(10.0, exponent));
        REQUIRE(shots);
        CHECK(shots[0].duration == about(2));
    }
    // As fast as the shot but for rounding, which decides the sign of c2.
    for (int i = 1; i < 80; ++i) {
        const real a = i * degree;
        const dvec2 v{-5 * std::cos(a), 5 * std::sin(a)};
        for (const double g : {0.0, 1e-40}) {
            const auto shots = intercept(zero, {{10, 0}, v, zero}, 5, g);
            REQUIRE(shots);
            CHECK(shots[0].duration == about(static_cast<double>(1 / std::cos(a))));
        }
    }
}

TEST_CASE("intercept at its boundaries") {
    CHECK(meets_at(intercept(zero, {zero, zero, zero}, 10, 10), {2}));
    CHECK(intercept(zero, {zero, zero, zero}, 10, 0).error() == error::same_point);
    CHECK(intercept(zero, {ledge, zero, zero}, 0, 10).error() == error::speed_not_positive);
    CHECK(intercept(zero, {ledge, zero, zero}, -30, 10).error() == error::speed_not_positive);
    CHECK(intercept(zero, {ledge, {bad, 0}, zero}, 30, 10).error() == error::non_finite_input);
    CHECK(intercept(zero, {ledge, zero, {bad, 0}}, 30, 10).error() == error::non_finite_input);
    CHECK(intercept(zero, {ledge, zero, zero}, 30, 10, {0, bad}).error() ==
          error::non_finite_input);
    CHECK(intercept(zero, {{1e200, 0}, zero, zero}, 30, 0).error() == error::out_of_range);
    CHECK(intercept(vec3{}, {{1e30F, 0, 0}, {}, {}}, 1e-20F, vec3{}).error() ==
          error::out_of_range);

    const auto none = intercept(zero, {ledge, zero, zero}, 1, 10);
    CHECK((!none && none.empty() && none.begin() == none.end()));
    CHECK(test::assertions_in([&] { (void)none[0]; }) == 1);

    // The least speed reaches a still target, whichever way it was rounded.
    draws draw{3};
    for (int i = 0; i < 500; ++i) {
        const vec3 end = draw.within<vec3>(50);
        const auto speed = static_cast<float>(std::sqrt(10 * (wide(end.y) + norm(wide(end)))));
        CHECK(intercept(vec3{}, {end, {}, {}}, speed, {0, -10, 0}));
    }
}

TEST_CASE_TEMPLATE("intercept finds a planted hit, and only real ones", V, vec3, dvec3) {
    using T = scalar_of<V>;
    draws draw{4};
    std::array<int, 5> counts{};
    for (int i = 0; i < 12000; ++i) {
        CAPTURE(i);
        const double s = draw.decades(-2, 5);
        const double planted = draw.decades(-3, 3);
        const auto sometimes = [&](int one_in, double size) {
            return draw.integer(1, one_in) == 1 ? draw.within<V>(size) : V{};
        };
        const V gravity = i % 8 == 0 ? V{} : draw.within<V>(s / planted * draw.decades(-7, 1.5));
        const V launcher = sometimes(3, s);
        const V muzzle = draw.within<V>(s);
        const auto speed = static_cast<T>(norm(wide(muzzle)));
        trajectory<V> target{{},
                             draw.within<V>(s * draw.decades(-2, 1.5)),
                             sometimes(2, s / planted * draw.decades(-3, 1))};
        const real when = wide(planted);
        target.origin =
            V{place(trajectory<V>{{}, launcher + muzzle, gravity}, when) - place(target, when)};

        // The speed needed to arrive at t, less the speed there is, and the rounding in that.
        const trajectory<V> dropped{{}, launcher, gravity};
        const auto excess = [&](real t) {
            return norm(place(target, t) - place(dropped, t)) / t - wide(speed);
        };
        const auto noise = [&](real t) {
            return 8 * ulp<V> * ((travel(target, t) + travel(dropped, t)) / t + wide(speed));
        };

        const auto shots = intercept(V{}, target, speed, gravity, launcher);
        ++counts.at(shots.size());
        real previous = 0;
        for (const shot<V>& flight : shots) {
            const real t = wide(flight.duration);
            CHECK(t >= previous);
            CHECK(std::abs(excess(t)) <= noise(t));
            CHECK(std::abs(norm(wide(flight.velocity) - wide(launcher)) - wide(speed)) <= noise(t));
            CHECK(norm(place(flight, t) - place(target, t)) <= noise(t) * t);
            CHECK(norm(wide(flight.end) - place(target, t)) <= noise(t) * t);
            previous = t;
        }
        // Wherever the sign clearly changes, there must be a shot: round the planted time, and on a
        // ladder of other times.
        const auto has_shot_if_needed = [&](real from, real to) {
            if (std::abs(excess(from)) <= noise(from) || std::abs(excess(to)) <= noise(to) ||
                (excess(from) > 0) == (excess(to) > 0)) {
                return true;
            }
            return std::any_of(shots.begin(), shots.end(), [&](const shot<V>& flight) {
                return wide(flight.duration) >= from && wide(flight.duration) <= to;
            });
        };
        for (const real width : {64 * ulp<V>, 4096 * ulp<V>, 1e-2L}) {
            CHECK(has_shot_if_needed(when * (1 - width), when * (1 + width)));
        }
        for (int rung = -8; rung < 30 && i % 8 < 2; ++rung) {
            CHECK(has_shot_if_needed(std::ldexp(when * 1.1L, rung), std::ldexp(when * 2.2L, rung)));
        }
    }
    CHECK(counts[0] < 5);
    CHECK(counts[1] > 100);
    CHECK(counts[4] > 10);
}

TEST_CASE("the root finder recovers roots that lie decades apart") {
    draws draw{5};
    for (int i = 0; i < 3000; ++i) {
        CAPTURE(i);
        std::array<real, 5> c{1};
        std::vector<double> wanted;
        double size = draw.decades(-12, 0);
        for (int factor = 0; factor < 1 + i % 4; ++factor) {
            size *= 1 + draw.decades(-1, 6);
            const double root = draw.integer(0, 3) == 0 ? -size : size;
            if (root > 0) wanted.push_back(root);
            for (std::size_t k = 4; k > 0; --k)
                c[k] = c[k - 1] - c[k] * wide(root);
            c[0] *= wide(-root);
        }
        detail::polynomial<4> p{};
        std::transform(c.begin(), c.end(), p.c.begin(),
                       [](real x) { return static_cast<double>(x); });
        const auto found = detail::positive_roots(p, p, 1e100, detail::last_step<double>);
        CHECK(std::equal(found.begin(), found.end(), wanted.begin(), wanted.end(),
                         [](detail::root a, double b) { return std::abs(a.t - b) < 1e-11 * b; }));
    }
}

TEST_CASE("leading a target by time and by apex") {
    const trajectory<dvec2> runner{{10, 0}, {5, 0}, zero};
    CHECK(leaves_at(intercept_in_time(zero, runner, 2, 10), 10, 10));
    CHECK(leaves_at(intercept_with_apex(zero, runner, 5, 10), 10, 10));
    CHECK(leaves_at(intercept_with_apex(zero, {{10, 5}, {5, 0}, zero}, 5, 10), 15, 10));
    CHECK(intercept_in_time(zero, runner, 0, 10).error() == error::duration_not_positive);
    CHECK(intercept_in_time(zero, runner, 1e308, 10).error() == error::out_of_range);
    CHECK(intercept_with_apex(zero, runner, -1, 10).error() == error::apex_too_low);
    CHECK(intercept_with_apex(zero, runner, 0, 10).error() == error::apex_too_low);
    CHECK(intercept_with_apex(zero, {ledge, zero, zero}, 4, 10).error() == error::apex_too_low);
    CHECK(intercept_with_apex(zero, {ledge, zero, {0, -10}}, 9, 10).error() == error::never_meets);

    draws draw{6};
    for (int i = 0; i < 1000; ++i) {
        // Plant a meeting on the way down, with a target that accelerates less than the shot.
        const dvec3 gravity{0, 0, -10};
        const trajectory<dvec3> planted{draw.within<dvec3>(50),
                                        draw.within<dvec3>(9) + dvec3{0, 0, 10}, gravity};
        const double t = planted.velocity.z / 10 + draw.between(1, 4);
        trajectory<dvec3> target{{}, draw.within<dvec3>(2), draw.within<dvec3>(0.4)};
        target.origin = dvec3{place(planted, wide(t)) - place(target, wide(t))};
        const double height = planted.velocity.z * planted.velocity.z / 20;
        const auto flight = intercept_with_apex(planted.origin, target, height, gravity);
        REQUIRE(flight);
        CHECK(flight->duration == about(t));
        CHECK(norm(wide(flight->velocity - planted.velocity)) < 1e-10L);
        CHECK(miss_of(*flight, wide(flight->end)) < 64);
    }
}

TEST_CASE_TEMPLATE("no answer holds a NaN or an infinity, however extreme the input", V, vec3,
                   dvec2) {
    using T = scalar_of<V>;
    constexpr int most = std::numeric_limits<T>::max_exponent10;
    draws draw{7};
    const auto number = [&draw] {
        const int kind = draw.integer(0, 9);
        const double size = kind < 2   ? 0
                            : kind < 6 ? draw.between(1, 9)
                                       : draw.decades(-most - 6, most + 0.2);
        return static_cast<T>(draw.integer(0, 3) == 0 ? -size : size);
    };
    const auto point = [&number] {
        V v{};
        for (glm::length_t k = 0; k < V::length(); ++k)
            v[k] = number();
        return v;
    };
    const auto finite = [](const auto&... parts) {
        return (std::isfinite(norm(exact{wide(parts)})) && ...);
    };
    const auto good = [&](const shot<V>& s) {
        return finite(s.velocity, s.acceleration, s.end, s.duration) && s.duration > 0;
    };
    const auto sound = [&](const result<shot<V>>& s) { return !s || good(*s); };
    for (int i = 0; i < 3000; ++i) {
        CAPTURE(i);
        const V start = point();
        const V g = point();
        const trajectory<V> target{point(), point(), point()};
        const V& end = target.origin;
        const T a = number();
        const T b = number();
        CHECK(sound(launch_in_time(start, end, a, g)));
        CHECK(sound(launch_at_horizontal_speed(start, end, a, g)));
        CHECK(sound(launch_with_least_speed(start, end, g)));
        CHECK(sound(launch_lob(start, end, a, g)));
        CHECK(sound(launch_arriving_at(start, end, degrees(a), g)));
        CHECK(sound(launch_over(start, end, a, b, g)));
        CHECK(sound(launch_choosing_gravity(start, end, a, b, g)));
        CHECK(sound(launch_nearest(start, end, a, g)));
        CHECK(sound(intercept_with_apex(start, target, a, g)));
        const auto shots = intercept(start, target, a, g);
        CHECK(std::all_of(shots.begin(), shots.end(), good));
        const auto aimed = velocity_from(end, degrees(b), a, g);
        CHECK((!aimed || finite(*aimed)));
        const auto jump = jump_velocity(a, g);
        CHECK((!jump || finite(*jump)));
        for (const auto& far_shot :
             {greatest_range(a, b, g), greatest_range_on_slope(a, degrees(b), g)}) {
            CHECK((!far_shot ||
                   finite(far_shot->range, far_shot->duration, far_shot->elevation.radians())));
        }
        const auto box = aabb<V>::from_corners(start, g);
        for (const auto& found : {cast_arc(box, target, a), cast_arc(plane<V>{start, g}, target, a),
                                  cast_arc(circle<V>{start, b}, target, a)}) {
            CHECK((!found || finite(found->t, found->point, found->normal, found->velocity)));
        }
    }
}
