#include "support.hpp"

#include <onager/ballistics/launch.hpp>

#include <algorithm>

namespace {

using namespace test;
using onager::arc;
using onager::degrees;
using onager::error;
using onager::launch_at_angle;
using onager::launch_at_speed;

TEST_CASE_TEMPLATE("known launches at an angle", V, glm::vec2, glm::dvec2) {
    const double tolerance = sizeof(V) == 8 ? 1e-6 : 1e-10;
    const auto level = launch_at_angle(V{0, 0}, {10, 0}, degrees(45.F), 9.8);
    CHECK(close_to(level->velocity, {7, 7}, tolerance));
    CHECK(level->duration == about(1.4285714286, tolerance));
    CHECK(close_to(launch_at_angle(V{0, 0}, {-10, 0}, degrees(45), 9.8)->velocity, {-7, 7},
                   tolerance));

    const auto uphill = launch_at_angle(V{1, 1}, {21, 6}, degrees(45), V{0, -9.8});
    CHECK(close_to(uphill->velocity, {11.4309521330, 11.4309521330}, tolerance));
    CHECK(uphill->duration == about(1.7496355306, tolerance));

    // A level throw from a cliff has no vertical speed, however tall the cliff.
    CHECK(launch_at_angle(V{0, 0}, {1, -1e6}, degrees(0), 10)->velocity.y == 0);
    CHECK(launch_at_angle(V{0, 0}, {1, -1e6}, degrees(0), V{0, -9.8})->velocity.y == 0);
}

TEST_CASE_TEMPLATE("a vertical shot is the slowest that hits", V, glm::vec2, glm::dvec2) {
    const auto up = launch_at_angle(V{0, 0}, {0, 5}, degrees(90), 9.8);
    CHECK(close_to(up->velocity, {0, 9.8994949366}, 1e-7));
    for (const int angle : {-90, 30, 90}) {
        const auto drop = launch_at_angle(V{0, 0}, {0, -5}, degrees(angle), 10);
        CHECK(drop->velocity == V{0, 0});
        CHECK(drop->duration == about(1, 1e-7));
    }
    CHECK(close_to(launch_at_angle(V{0, 0}, {-3, 4}, degrees(90), V{6, -8})->velocity, {-6, 8},
                   1e-6));
}

TEST_CASE_TEMPLATE("each impossible angle has its own error", V, glm::vec2, glm::dvec2) {
    using T = typename V::value_type;
    const auto cause = [](V end, T angle, auto gravity) {
        return launch_at_angle(V{0, 0}, end, degrees(angle), gravity).error();
    };
    CHECK(cause({10, 12}, 45, 9.8) == error::above_aim_line);
    CHECK(cause({10, 12}, T(50.19), 9.8) == error::above_aim_line);
    CHECK(cause({10, 12}, T(50.20), 9.8) == error::none);
    CHECK(cause({10, 0}, 0, 9.8) == error::above_aim_line);
    CHECK(cause({7.3, 7.3}, 45, V{0, -9.8}) == error::above_aim_line);
    CHECK(cause({0, 5}, 89, 9.8) == error::above_aim_line);
    CHECK(cause({0, 5}, -90, 9.8) == error::above_aim_line);
    CHECK(cause({10, 0}, 90, 9.8) == error::off_vertical_line);
    CHECK(cause({10, 0}, 135, 9.8) == error::angle_out_of_range);
    CHECK(cause({10, -50}, -91, 9.8) == error::angle_out_of_range);
    CHECK(cause({0, 0}, 45, 9.8) == error::same_point);
    CHECK(cause({10, 0}, 45, 0) == error::zero_gravity);
    CHECK(cause({10, 0}, 45, V{0, 0}) == error::zero_gravity);
    CHECK(cause({10, 0}, 45, -9.8) == error::negative_gravity);
}

TEST_CASE("known launches at a speed") {
    using V = glm::dvec2;
    const auto straight = launch_at_speed(V{0, 0}, {30, 40}, 25, 0);
    CHECK(close_to(straight->velocity, {15, 20}));
    CHECK(straight->duration == about(2));
    CHECK(launch_at_speed(V{0, 0}, {0, 10}, 20, 10, arc::low)->duration == about(0.5857864376));
    CHECK(launch_at_speed(V{0, 0}, {0, 10}, 20, 10, arc::high)->duration == about(3.4142135624));
    CHECK(close_to(launch_at_speed(V{100, 400}, {500, 300}, 800, {0, 980}, arc::low)->velocity,
                   {651.9625760, -463.6213968}));
    const auto bullet = launch_at_speed(glm::vec2{0, 0}, {10, 0}, 900, 9.81F, arc::low);
    CHECK(bullet->velocity.y == about(0.0545, 1e-7));
    // A gentle toss down a deep shaft: b^2 - |g|^2 |d|^2 would be all rounding.
    CHECK(launch_at_speed(glm::vec2{0, 0}, {0, -1000}, 0.001F, 9.81F));
}

TEST_CASE_TEMPLATE("each impossible speed has its own error", V, glm::vec2, glm::dvec2) {
    const auto cause = [](V end, typename V::value_type speed, auto gravity, arc which = arc::low) {
        return launch_at_speed(V{0, 0}, end, speed, gravity, which).error();
    };
    CHECK(cause({10, 0}, 10, 10) == error::none);
    CHECK(cause({10.001, 0}, 10, 10) == error::out_of_reach);
    CHECK(cause({0, 100}, 10, 10, arc::high) == error::out_of_reach);
    CHECK(cause({10, 0}, 0, 10) == error::speed_not_positive);
    CHECK(cause({10, 0}, -20, 10) == error::speed_not_positive);
    CHECK(cause({0, 0}, 20, 10, arc::high) == error::same_point);
    CHECK(cause({10, 0}, 20, 0, arc::high) == error::zero_gravity);
    CHECK(cause({10, 0}, 20, -10) == error::negative_gravity);
}

TEST_CASE("a NaN or an infinity anywhere is an error") {
    for (const float bad : {test::nan<float>, inf<float>, -inf<float>}) {
        for (int slot = 0; slot < 10; ++slot) {
            float in[] = {1, 2, 3, 11, 2, 5, 0, -10, 0, 45};
            in[slot] = bad;
            const glm::vec3 start{in[0], in[1], in[2]}, end{in[3], in[4], in[5]},
                g{in[6], in[7], in[8]};
            CHECK(launch_at_angle(start, end, degrees(in[9]), g).error() ==
                  error::non_finite_input);
            CHECK(launch_at_speed(start, end, in[9], g, arc::low).error() ==
                  error::non_finite_input);
            CHECK(launch_at_speed(start, end, in[9], g, arc::high).error() ==
                  error::non_finite_input);
        }
        CHECK(launch_at_angle(glm::vec2{0}, {1, 0}, degrees(45), bad).error() ==
              error::non_finite_input);
        CHECK(launch_at_speed(glm::vec2{0}, {1, 0}, 9, bad).error() == error::non_finite_input);
    }
}

TEST_CASE("extreme magnitudes give the right shot or a refusal") {
    for (const float scale : {1e-30F, 1e-18F, 1e18F, 1e30F}) {
        const glm::vec3 end = glm::vec3{10, 0, 0} * scale, g = glm::vec3{0, -9.8, 0} * scale;
        CHECK(close_to(launch_at_angle(glm::vec3{0}, end, degrees(45), g)->velocity / scale,
                       {7, 7, 0}, 1e-6));
        CHECK(launch_at_speed(glm::vec3{0}, end, 900 * scale, g)->duration ==
              about(1 / 90.0, 1e-6));
    }
    CHECK(launch_at_speed(glm::vec2{0}, {1e38F, 0}, 1e-5F, 0).error() == error::out_of_range);
    CHECK(launch_at_speed(glm::vec2{0}, {10, 0}, 1e20F, 1, arc::high).error() ==
          error::out_of_range);
    CHECK(launch_at_angle(glm::dvec2{0}, {1e200, 0}, degrees(45), 10).error() ==
          error::out_of_range);
}

/// A drawn problem, and the true facts about a shot at it.
template <class V>
struct problem {
    using E = exact_vec<V>;
    V start, end, gravity;

    problem(draws& draw, bool oblique) {
        const double scale = draw.decades(-4, 5);
        start = draw.vector<V>(-scale, scale);
        end = start + draw.of_length<V>(scale);
        gravity = draw.of_length<V>(draw.decades(-4, 5));
        if (!oblique) {
            const auto size = glm::length(gravity);
            gravity = V{0};
            gravity[1] = -size;
        }
    }

    [[nodiscard]] E offset() const { return E{end} - E{start}; }
    [[nodiscard]] exact g() const { return glm::length(E{gravity}); }
    [[nodiscard]] exact up(E v) const { return -glm::dot(v, E{gravity}) / g(); }
    [[nodiscard]] exact across(E v) const { return glm::length(v + E{gravity} / g() * up(v)); }

    /// The miss, over the larger of |d| and |v0| T, in epsilons.
    [[nodiscard]] exact miss(const onager::shot<V>& shot) const {
        const auto t = exact(shot.duration);
        const E flown = E{shot.velocity} * t + E{gravity} * (t * t / 2);
        return glm::distance(flown, offset()) / epsilon /
               std::max(glm::length(offset()), glm::length(E{shot.velocity}) * t);
    }

    static constexpr exact epsilon = exact(std::numeric_limits<typename V::value_type>::epsilon());
};

/// 1e-6, in float's epsilons. Double is held to as many of its own.
constexpr exact allowed = 1e-6L / 0x1p-23L;
constexpr int draws_a_test = 60000;

TEST_CASE_TEMPLATE("shots land, and leave at the angle asked for", V, glm::vec2, glm::vec3,
                   glm::dvec3) {
    using T = typename V::value_type;
    draws draw{7};
    exact worst_miss = 0, worst_angle = 0;
    int solved = 0, misjudged = 0;
    for (int i = 0; i < draws_a_test; ++i) {
        const bool oblique = i % 2 == 0;
        const problem<V> p{draw, oblique};
        const auto asked = static_cast<T>(i % 5 ? draw.between(-89, 89) : 90 - draw.decades(-4, 1));
        auto shot = launch_at_angle(p.start, p.end, degrees(asked), p.gravity);
        if constexpr (V::length() == 2) {
            if (i % 4 == 1) shot = launch_at_angle(p.start, p.end, degrees(asked), -p.gravity.y);
        }
        const exact radians = exact(asked) * std::atan(1.0L) / 45;
        const exact sight = std::atan2(p.up(p.offset()), p.across(p.offset()));
        misjudged +=
            bool{shot} != (radians > sight) && std::abs(radians - sight) > allowed * p.epsilon;
        if (!shot) continue;
        ++solved;
        worst_miss = std::max(worst_miss, p.miss(*shot));
        const exact_vec<V> v{shot->velocity};
        const exact conditioning = oblique ? glm::length(p.offset()) / p.across(p.offset()) : 1;
        worst_angle = std::max(worst_angle, std::abs(std::atan2(p.up(v), p.across(v)) - radians) /
                                                conditioning / p.epsilon);
    }
    CHECK(solved > draws_a_test / 3);
    CHECK(misjudged == 0);
    CHECK(worst_miss < allowed);
    CHECK(worst_angle < allowed);
}

TEST_CASE_TEMPLATE("shots land, and leave at the speed asked for", V, glm::vec2, glm::vec3,
                   glm::dvec3) {
    using T = typename V::value_type;
    draws draw{8};
    exact worst_miss = 0, worst_speed = 0;
    int misjudged = 0;
    for (int i = 0; i < draws_a_test; ++i) {
        const problem<V> p{draw, i % 2 == 0};
        const exact distance = glm::length(p.offset());
        const exact least_time = std::sqrt(2 * distance / p.g());
        const exact least = std::sqrt(p.g() * (distance + p.up(p.offset())));
        const exact spare = std::sqrt(p.g() * distance) * exact(draw.decades(-5, 3));
        const auto asked = static_cast<T>(least + spare);
        const arc which = i % 3 ? arc::low : arc::high;
        auto shot = launch_at_speed(p.start, p.end, asked, p.gravity, which);
        if constexpr (V::length() == 2) {
            if (i % 4 == 1) shot = launch_at_speed(p.start, p.end, asked, -p.gravity.y, which);
        }
        if (spare < least / 2) {
            const auto slow =
                launch_at_speed(p.start, p.end, static_cast<T>(least - spare), p.gravity, which);
            misjudged += slow.error() != error::out_of_reach;
        }
        misjudged += !shot || (exact(shot->duration) < least_time) != (which == arc::low);
        if (!shot) continue;
        worst_miss = std::max(worst_miss, p.miss(*shot));
        const exact fastest =
            std::sqrt(exact(asked) * exact(asked) - 2 * p.g() * std::min(p.up(p.offset()), 0.0L));
        worst_speed = std::max(worst_speed,
                               std::abs(glm::length(exact_vec<V>{shot->velocity}) - exact(asked)) /
                                   fastest / p.epsilon);
    }
    CHECK(misjudged == 0);
    CHECK(worst_miss < allowed);
    CHECK(worst_speed < allowed);
}

} // namespace
