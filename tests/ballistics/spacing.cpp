// Arc length, equal distances, the fewest points and headings, against finely cut chords.
#include "flight_oracles.hpp"

#include <array>
#include <functional>

using glm::dvec2;
using glm::dvec3;
using glm::vec2;
using onager::error;
using test::about;
using test::close_to;

namespace {

using waypoints = std::vector<onager::waypoint<dvec3>>;
const onager::shot<dvec2> known = onager::trajectory<dvec2>{{0, 0}, {10, 10}, {0, -10}}.until(2);

/// Any kind of flight behind plain functions, so that each check is compiled once.
struct subject {
    double duration;
    dvec3 end;
    double length;
    std::function<void(std::vector<dvec3>&)> fill;
    std::function<void(double, double, waypoints&)> spaced;
    std::function<void(std::size_t, waypoints&)> evenly;
    std::function<void(double, waypoints&)> within;
};

template <class Flight>
subject subject_of(const Flight& path) {
    const auto into = [](waypoints& points) {
        return [&points](const onager::waypoint<dvec3>& point) { points.push_back(point); };
    };
    return {path.duration,
            path.end,
            *onager::arc_length(path),
            [=](std::vector<dvec3>& points) { REQUIRE(onager::sample(path, points)); },
            [=](double spacing, double first, waypoints& points) {
                REQUIRE(onager::sample_spaced(path, spacing, into(points), first));
            },
            [=](std::size_t count, waypoints& points) {
                REQUIRE(onager::sample_evenly(path, count, into(points)));
            },
            [=](double allowed, waypoints& points) {
                REQUIRE(onager::sample_within(path, allowed, into(points)));
            }};
}

/// Every kind in turn; a fifth of them nearly or exactly vertical, and some from rest.
subject any_flight(test::draws& draw, int i) {
    const dvec3 gravity{0, -draw.decades(0, 1.5), 0};
    auto velocity = draw.of_length<dvec3>(draw.decades(0, 1.7));
    if (i % 5 == 0) velocity *= dvec3{1, 0, 1} * draw.decades(-20, -1) + dvec3{0, 1, 0};
    if (i % 23 == 0) velocity = dvec3(0);
    const onager::trajectory<dvec3> start{draw.vector<dvec3>(-9, 9), velocity, gravity};
    const double duration = draw.between(0.2, 6);
    const dvec3 wind = draw.vector<dvec3>(-12, 12) * (i % 3 == 0 ? 0.0 : 1.0);
    switch (i % 4) {
    case 0:
        return subject_of(start.until(duration));
    case 1:
        return subject_of(
            *onager::fly_for(start, duration, onager::linear_drag{draw.decades(-2, 1), wind}));
    case 2:
        return subject_of(
            *onager::fly_for(start, duration, onager::quadratic_drag{draw.decades(-3, 0), wind}));
    default:
        return subject_of(*onager::fly_for(
            start, duration, onager::step_model::godot(draw.decades(-2.2, -0.7), 0.4)));
    }
}

/// A flight cut into many chords.
struct chords {
    std::vector<dvec3> points;
    std::vector<double> covered{0};
    double step;

    chords(const subject& path, std::size_t count)
        : points(count + 1), step{path.duration / static_cast<double>(count)} {
        path.fill(points);
        for (std::size_t i = 0; i < count; ++i) {
            covered.push_back(covered.back() + glm::distance(points[i], points[i + 1]));
        }
    }

    [[nodiscard]] std::size_t index_at(double t) const {
        return std::min(static_cast<std::size_t>(t / step), points.size() - 1);
    }
    [[nodiscard]] double distance_to(const onager::waypoint<dvec3>& point) const {
        return covered[index_at(point.t)] +
               glm::distance(points[index_at(point.t)], point.position);
    }

    /// How far the points after `first`, up to `last`, stray from the segment from `a` to `b`.
    [[nodiscard]] double bulge(std::size_t first, std::size_t last, dvec3 a, dvec3 b) const {
        double widest = 0;
        for (std::size_t i = first + 1; i <= last; ++i) {
            const double along = glm::dot(points[i] - a, b - a) / glm::dot(b - a, b - a);
            const dvec3 nearest = glm::mix(a, b, std::clamp(along, 0.0, 1.0));
            widest = std::max(widest, glm::distance(points[i], nearest));
        }
        return widest;
    }

    /// How many of these points it takes, going each time as far as the tolerance allows.
    [[nodiscard]] std::size_t greedy_count(double tolerance) const {
        std::size_t count = 1;
        for (std::size_t from = 0; from + 1 < points.size(); ++count) {
            std::size_t fits = from + 1;
            for (std::size_t fails = points.size(); fails - fits > 1;) {
                const std::size_t to = (fits + fails) / 2;
                (bulge(from, to, points[from], points[to]) <= tolerance ? fits : fails) = to;
            }
            from = fits;
        }
        return count;
    }
};

/// The textbook's integral of the speed, which long double makes good enough away from its poles.
double textbook_length(dvec2 velocity, double gravity, double t) {
    const auto across = static_cast<test::exact>(velocity.x);
    const auto g = static_cast<test::exact>(gravity);
    const auto integral = [&](test::exact u) {
        return (u * std::hypot(u, across) + across * across * std::asinh(u / std::abs(across))) / 2;
    };
    const auto up = static_cast<test::exact>(velocity.y);
    return static_cast<double>((integral(up) - integral(up - g * static_cast<test::exact>(t))) / g);
}

} // namespace

TEST_CASE("arc length: known answers and degenerate arcs") {
    CHECK(*onager::arc_length(known) == about(22.9558714939, 1e-11));
    CHECK(*onager::time_at_distance(known, 22.9558714939 / 4) == about(0.4523608446, 2e-10));
    CHECK(*onager::time_at_distance(known, 0) == 0);
    CHECK(*onager::time_at_distance(known, *onager::arc_length(known)) == 2);

    const auto length = [](dvec2 velocity, double gravity, double duration) {
        const onager::trajectory<dvec2> path{{0, 0}, velocity, {0, -gravity}};
        return *onager::arc_length(path.until(duration));
    };
    CHECK(length({0, 10}, 10, 2) == about(10, 1e-14));
    CHECK(length({0, 10}, 10, 0.5) == about(3.75, 1e-14));
    CHECK(length({0, 0}, 10, 2) == about(20, 1e-14));
    CHECK(length({0, 0}, 0, 2) == 0);
    CHECK(length({3, 4}, 10, 0) == 0);
    for (const double gravity : {0.0, 1e-300, 1e-20, 1e-15, 1e-12, 1e-9}) {
        CHECK(length({3, 4}, gravity, 2) == about(10 - 1.6 * gravity, 1e-15));
    }
    const onager::trajectory<vec2> huge{{0, 0}, {1e25F, 1e25F}, {0, -1e25F}};
    CHECK(static_cast<double>(*onager::arc_length(huge.until(2))) == about(2.29558715e25, 1e-6));
}

TEST_CASE("distances on a parabola keep their stated precision") {
    test::draws draw{51};
    for (int i = 0; i < 1500; ++i) {
        CAPTURE(i);
        const vec2 velocity(draw.decades(-4, 2), draw.between(-30, 60));
        const vec2 gravity(0, -draw.decades(-1, 2));
        const auto duration = static_cast<float>(draw.decades(-1, 1));
        const auto check_in = [&](auto origin, double tolerance) {
            using V = decltype(origin);
            const auto shot = onager::trajectory<V>{origin, velocity, gravity}.until(
                static_cast<onager::scalar_of<V>>(duration));
            const auto truth = [&](auto t) {
                return textbook_length(velocity, -static_cast<double>(gravity.y),
                                       static_cast<double>(t));
            };
            const double whole = truth(duration);
            double worst = std::abs(static_cast<double>(*onager::arc_length(shot)) - whole);
            const auto part = static_cast<onager::scalar_of<V>>(whole * draw.between(0, 1));
            const double reached = truth(*onager::time_at_distance(shot, part));
            worst = std::max(worst, std::abs(reached - static_cast<double>(part)));
            int index = 0;
            REQUIRE(onager::sample_evenly(shot, 12, [&](const onager::waypoint<V>& point) {
                worst = std::max(worst, std::abs(truth(point.t) - whole * index++ / 11));
            }));
            CHECK(worst <= tolerance * whole);
        };
        check_in(vec2{0, 0}, 1e-6);
        check_in(dvec2{0, 0}, 1e-10);
    }
}

TEST_CASE("lengths under drag keep their stated precision") {
    test::draws draw{52};
    for (int i = 0; i < 40; ++i) {
        const onager::trajectory<dvec3> start{dvec3(0), draw.of_length<dvec3>(25), {0, -9.8, 0}};
        const auto wind = draw.vector<dvec3>(-5, 5);
        const double k = draw.decades(-2, 0.5);
        const auto linear = *onager::fly_for(start, 4, onager::linear_drag{k, wind});
        CHECK(
            *onager::arc_length(linear) ==
            about(test::integrate(start.velocity, start.acceleration, k, 0, wind, 4, 1e-3).covered,
                  1e-10));
        const auto quadratic = *onager::fly_for(start, 4, onager::quadratic_drag{k / 20, wind});
        CHECK(*onager::arc_length(quadratic) == about(test::integrate(quadratic, 4).covered, 1e-6));
    }
}

TEST_CASE("every kind of flight gives points at equal distances") {
    test::draws draw{53};
    for (int i = 0; i < 120; ++i) {
        CAPTURE(i);
        const subject path = any_flight(draw, i);
        const chords fine{path, 8000};
        const double slack = 3e-5 * path.length; // the chords cut the corners between steps
        CHECK(std::abs(path.length - fine.covered.back()) < slack);

        waypoints points;
        const double spacing = path.length / draw.between(3, 30);
        const double first = spacing * draw.between(0, 1);
        path.spaced(spacing, first, points);
        CHECK(points.size() == static_cast<std::size_t>((path.length - first) / spacing) + 1);
        for (std::size_t j = 0; j < points.size(); ++j) {
            CHECK(std::abs(fine.distance_to(points[j]) - first - spacing * static_cast<double>(j)) <
                  slack);
        }

        points.clear();
        path.evenly(9, points);
        REQUIRE(points.size() == 9);
        CHECK(points.front().position == fine.points.front());
        CHECK(points.back().position == path.end);
        CHECK(std::abs(fine.distance_to(points[6]) - path.length * 0.75) < slack);
    }
}

TEST_CASE("every kind of flight is drawn within the tolerance, with the fewest points") {
    test::draws draw{54};
    for (int i = 0; i < 240; ++i) {
        CAPTURE(i);
        const subject path = any_flight(draw, i);
        const chords fine{path, 2000};
        const double tolerance = path.length * draw.decades(-4, -0.5);
        waypoints points;
        path.within(tolerance, points);
        CHECK(points.front().position == fine.points.front());
        CHECK(points.back().position == path.end);
        double widest = 0;
        for (std::size_t j = 0; j + 1 < points.size(); ++j) {
            widest = std::max(widest,
                              fine.bulge(fine.index_at(points[j].t), fine.index_at(points[j + 1].t),
                                         points[j].position, points[j + 1].position));
        }
        CHECK(widest <= tolerance * (1 + 1e-6));
        CHECK(points.size() <= fine.greedy_count(tolerance * 0.998));
    }
}

TEST_CASE("a flight of very many steps is measured and drawn as one of few is") {
    const onager::trajectory<dvec3> start{dvec3(0), {9, 12, 4}, {0, -9.8, 0}};
    for (const int steps : {511, 512, 513, 1024, 2047, 2049, 5000}) {
        CAPTURE(steps);
        const auto loop = onager::step_model::godot(1. / 512, 0.4);
        const subject path = subject_of(*onager::fly_for(start, steps / 512., loop));
        const chords each_step{path, static_cast<std::size_t>(steps)};
        CHECK(path.length == about(each_step.covered.back(), 1e-11));

        waypoints points;
        path.evenly(9, points);
        for (std::size_t j = 0; j < 9; ++j) {
            CHECK(std::abs(each_step.distance_to(points[j]) -
                           path.length * static_cast<double>(j) / 8) < 1e-10 * path.length);
        }

        points.clear();
        path.within(0.01, points);
        for (std::size_t j = 0; j + 1 < points.size(); ++j) {
            const double bulge = each_step.bulge(each_step.index_at(points[j].t),
                                                 each_step.index_at(points[j + 1].t),
                                                 points[j].position, points[j + 1].position);
            CHECK(bulge <= 0.01);
            CHECK((bulge >= 0.00998 || j + 2 == points.size()));
        }
    }
}

TEST_CASE("the samplers fill arrays, and count their points") {
    std::array<dvec2, 32> points{};
    CHECK(*onager::sample_spaced(known, 1, points) == 23);
    CHECK(*onager::sample_spaced(known, *onager::arc_length(known) / 7, points) == 8);
    CHECK(close_to(points[7], {20, 0}));
    CHECK(*onager::sample_spaced(known, 1, points, 30) == 0);
    CHECK(*onager::sample_evenly(known, 3, points) == 3);
    CHECK(close_to(points[1], {10, 5}));
    CHECK(*onager::sample_evenly(known, 0, points) == 0);
    CHECK(*onager::sample_evenly(known, 1, onager::span{&points[5], 1}) == 1);
    CHECK(points[5] == known.origin);
    CHECK(*onager::sample_within(known, 5.01, points) == 2);
    CHECK(*onager::sample_within(known, 4.99, points) == 3);

    const onager::trajectory<dvec2> vertical{{0, 0}, {0, 10}, {0, -10}};
    CHECK(*onager::sample_within(vertical.until(2), 1e-3, points) == 3);
    CHECK(std::abs(points[1].y - 5) <= 1e-3);
    const onager::trajectory<dvec2> straight{{0, 0}, {3, 4}, {0, 0}};
    CHECK(*onager::sample_within(straight.until(2), 1e-9, points) == 2);
    CHECK(*onager::sample_within(known.until(0), 0.1, points) == 1);
    CHECK(*onager::sample_spaced(known.until(0), 0.1, points) == 1);
}

TEST_CASE("the samplers refuse bad input") {
    std::array<dvec2, 4> points{};
    for (const double bad : {0.0, -1.0}) {
        CHECK(onager::sample_spaced(known, bad, points).error() == error::spacing_not_positive);
        CHECK(onager::sample_within(known, bad, points).error() == error::tolerance_out_of_range);
    }
    for (const double bad : {test::nan<double>, test::inf<double>}) {
        CHECK(onager::sample_spaced(known, bad, points).error() == error::non_finite_input);
        CHECK(onager::sample_spaced(known, 9, points, bad).error() == error::non_finite_input);
        CHECK(onager::sample_within(known, bad, points).error() == error::non_finite_input);
        CHECK(onager::time_at_distance(known, bad).error() == error::non_finite_input);
        CHECK(onager::heading_at(known, bad).error() == error::non_finite_input);
        auto spoiled = known;
        spoiled.velocity.x = bad;
        CHECK(onager::arc_length(spoiled).error() == error::non_finite_input);
        CHECK(onager::sample_evenly(spoiled, 4, points).error() == error::non_finite_input);
        CHECK(onager::sample_within(spoiled, 1, points).error() == error::non_finite_input);
        CHECK(onager::heading_at(spoiled, 1).error() == error::non_finite_input);
    }
    CHECK(onager::arc_length(known.until(-1)).error() == error::negative_duration);
    CHECK(onager::arc_length(known.until(1e150)).error() == error::out_of_range);
    CHECK(onager::time_at_distance(known, -1).error() == error::distance_out_of_range);
    CHECK(onager::time_at_distance(known, 23).error() == error::distance_out_of_range);
    CHECK(onager::sample_spaced(known, 9, points, -1).error() == error::distance_out_of_range);
    CHECK(onager::sample_spaced(known, 1e-9, points).error() == error::too_many_samples);
    CHECK(onager::sample_evenly(known, 5, points).error() == error::output_too_short);
    CHECK(onager::sample_evenly(known, ~std::size_t{0}, points).error() == error::too_many_samples);
    CHECK(onager::sample_within(known, 1e-13, points).error() == error::tolerance_out_of_range);
    CHECK(points == std::array<dvec2, 4>{});
    CHECK(onager::sample_within(known, 1e-3, points).error() == error::output_too_short);
    CHECK(onager::sample_spaced(known, 1, points).error() == error::output_too_short);
    CHECK(close_to(points[3], known.position_at(*onager::time_at_distance(known, 3))));
}

TEST_CASE("absurd magnitudes give an error or finite points") {
    test::draws draw{55};
    const auto wild = [&] {
        return draw.integer(0, 2) == 0
                   ? draw.decades(-1, 1) * std::pow(10.0, draw.integer(-9, 9) * draw.integer(0, 33))
                   : 1.0;
    };
    for (int i = 0; i < 60; ++i) {
        CAPTURE(i);
        const onager::trajectory<dvec3> start{dvec3(0), draw.of_length<dvec3>(wild()),
                                              draw.of_length<dvec3>(wild())};
        const auto sample = [&](const auto& path) {
            bool finite = true;
            const auto look = [&](const onager::waypoint<dvec3>& point) {
                finite = finite && std::isfinite(point.t + point.position.x);
            };
            const auto length = onager::arc_length(path);
            const auto even = onager::sample_evenly(path, 9, look);
            if (even.error() == error::out_of_range || even.error() == error::non_finite_input)
                return;
            REQUIRE(length);
            CHECK(*even == 9);
            const auto fewest = onager::sample_within(path, *length / 100 + 1e-300, look);
            CHECK((fewest ? *fewest < 40 : fewest.error() == error::tolerance_out_of_range));
            CHECK(finite);
        };
        const double duration = wild();
        const auto wind = draw.of_length<dvec3>(wild());
        sample(start.until(duration));
        if (auto path = onager::fly_for(start, duration, onager::linear_drag{wild(), wind}))
            sample(*path);
        if (auto path = onager::fly_for(start, duration, onager::quadratic_drag{wild(), wind}))
            sample(*path);
    }
}

TEST_CASE("headings follow the arc, even where the body is still") {
    CHECK(close_to(*onager::heading_at(known, 0), dvec2{1, 1} / std::sqrt(2.0)));
    CHECK(*onager::heading_at(known, 1) == dvec2{1, 0});
    CHECK(onager::rotation_at(known, 2)->degrees() == about(-45));

    const onager::trajectory<vec2> vertical{{0, 0}, {0, 10}, {0, -10}};
    CHECK(*onager::heading_at(vertical, 1) == vec2{0, -1});
    const onager::trajectory<vec2> slow{{0, 0}, {3e-30F, 4e-30F}, {0, 0}};
    CHECK(close_to(*onager::heading_at(slow, 1), {0.6, 0.8}, 1e-7));
    const onager::trajectory<dvec3> still{dvec3(0), dvec3(0), dvec3(0)};
    CHECK(onager::heading_at(still, 1).error() == error::no_heading);

    const auto blown = *onager::fly_for(still, 2, onager::linear_drag{0.5, dvec3{0, 0, 3}});
    CHECK(*onager::heading_at(blown, 0) == dvec3{0, 0, 1});
    const onager::trajectory<dvec3> start{dvec3(0), {9, 9, 0}, {0, -9.8, 0}};
    const auto shot = *onager::fly_for(start, 2, onager::quadratic_drag{0.1, dvec3{0, 0, 3}});
    CHECK(close_to(*onager::heading_at(shot, 1.5),
                   glm::normalize(test::integrate(shot, 1.5).velocity), 1e-5));
}
