#include "hosts.hpp"

#include <onager/ballistics.hpp>
#include <onager/geometry.hpp>

#include <array>
#include <set>
#include <string>
#include <vector>

namespace {

using namespace test;
using onager::error;
using onager::is_vector;
using onager::detail::is_packed;

struct rectangle {
    float x, y, width, height;
};
struct short_rectangle {
    float x, y, w, h;
};
struct sized_rectangle {
    float x, y;
    plain2 size;
};
struct capital_quaternion {
    float X, Y, Z, W;
};
struct getter_quaternion : getters3 {
    getter_quaternion(float, float, float, float);
};
struct mixed_scalars {
    float x;
    double y;
};
struct aliased2 {
    union {
        float x, width;
    };
    union {
        float y, height;
    };
};
template <int Size>
struct eigen_like {
    enum { SizeAtCompileTime = Size };
    float x() const;
    float y() const;
    float z() const;
};
struct jolt_like {
    float GetX() const;
    float GetY() const;
    float GetZ() const;
};

static_assert(is_vector<glm::vec2> && is_vector<glm::dvec3> && is_vector<glm::ivec2>);
static_assert(is_vector<aliased2> && onager::dimension_of<jolt_like> == 3);
static_assert(onager::dimension_of<eigen_like<2>> == 2 && onager::dimension_of<eigen_like<3>> == 3);
static_assert(!is_vector<eigen_like<4>> && !is_vector<eigen_like<-1>> && !is_vector<glm::vec4>);
static_assert(!is_vector<rectangle> && !is_vector<short_rectangle> && !is_vector<mixed_scalars>);
static_assert(!is_vector<sized_rectangle>);
static_assert(!is_vector<capital_quaternion> && !is_vector<getter_quaternion>);
static_assert(!is_vector<float> && !is_vector<std::array<float, 4>> && !is_vector<std::string>);
static_assert(is_packed<glm::vec3> && is_packed<capitals3> && is_packed<std::array<float, 2>>);
static_assert(!is_packed<getters3> && !is_packed<backwards2> && !is_packed<opaque2>);

TEST_CASE_TEMPLATE("the caller's own vector goes in and comes back", V, plain2, capitals3, getters3,
                   backwards2, opaque2, std::array<double, 2>) {
    using T = onager::scalar_of<V>;
    const auto make = [](T x, T y) {
        if constexpr (onager::dimension_of<V> == 2) {
            return onager::vector_traits<V>::make(x, y);
        } else {
            return onager::vector_traits<V>::make(x, y, T{0});
        }
    };
    const auto shot =
        onager::launch_at_angle(make(1, 2), make(-9, 2), onager::degrees(45), make(0, T(-9.8)));
    REQUIRE(shot);
    CHECK(onager::vector_traits<V>::get(shot->velocity, 0) == about(-7, 1e-6));
    CHECK(onager::vector_traits<V>::get(shot->velocity, 1) == about(7, 1e-6));
    const auto hit = onager::cast_segment(onager::bounding_box(*shot), make(-19, 3), make(1, 3));
    REQUIRE(hit);
    CHECK(hit->t == T(0.5));
}

TEST_CASE("fields are set by name, not by position") {
    const auto middle = onager::aabb<backwards2>{{0, 0}, {2, 8}}.center();
    CHECK(middle.x == 4);
    CHECK(middle.y == 1);
}

TEST_CASE("angles convert in the precision asked for") {
    CHECK(onager::degrees(45.F).radians<double>() == about(std::atan(1.0), 1e-15));
    CHECK(onager::radians(0.5F).radians<double>() == 0.5);
    CHECK(onager::radians(1).degrees() == about(57.29577951308232, 1e-15));
    CHECK(onager::radians(std::atan2(1.F, 0.F)).degrees() == 90);
    CHECK(onager::radians(std::atan2(1.F, 0.F)).degrees<double>() == 90);
    CHECK(onager::radians(std::atan2(-1.0, 0.0)).degrees() == -90);
    const onager::angle<float> stored = -onager::radians(std::atan(1.0));
    CHECK(stored.degrees() == -45);
    static_assert(!std::is_convertible_v<float, onager::angle<float>>);
}

TEST_CASE_TEMPLATE("the tangent is within 5 epsilon of long double's", T, float, double) {
    draws draw{1};
    const exact per_degree = std::atan(1.0L) / 45;
    exact worst = 0;
    for (int i = 0; i < 100000; ++i) {
        const auto a = static_cast<T>(i % 2 ? draw.between(0, 89.9) : 90 - draw.decades(-5, 1.9));
        const auto wide = exact(a);
        const exact truth =
            a < 45 ? std::tan(wide * per_degree) : 1 / std::tan((90 - wide) * per_degree);
        worst =
            std::max(worst, std::abs(exact(onager::detail::tangent_of_degrees(-a)) / truth + 1));
    }
    CHECK(worst < 5 * exact(std::numeric_limits<T>::epsilon()));
    CHECK(onager::detail::tangent_of_degrees(T{45}) == 1);
    CHECK(onager::detail::tangent_of_degrees(T{0}) == 0);
}

TEST_CASE("a result holds a value or a cause") {
    onager::result<plain2> good{plain2{1, 2}};
    good->x = 3;
    CHECK((*good).x == 3);
    CHECK(good.error() == error::none);
    const onager::result<plain2> bad{error::same_point};
    CHECK_FALSE(bad);
    CHECK(bad.error() == error::same_point);
    CHECK(onager::result<void>{});
    CHECK(assertions_in([] { (void)onager::result<int>{error::none}; }) == 1);
}

TEST_CASE("every error has a sentence of its own") {
    const std::string unknown = onager::describe(static_cast<error>(255));
    std::set<std::string> sentences;
    std::size_t count = 0;
    for (; onager::describe(static_cast<error>(count)) != unknown; ++count) {
        sentences.insert(onager::describe(static_cast<error>(count)));
    }
    CHECK(count > static_cast<std::size_t>(error::too_many_items));
    CHECK(sentences.size() == count);
}

TEST_CASE("a span views any contiguous range") {
    std::vector<int> numbers{1, 2, 3};
    const onager::span part{numbers.data(), 2};
    part[1] = 7;
    CHECK(onager::span<const int>{numbers}[1] == 7);
    CHECK(onager::span<const int>{part}.size() == 2);
    CHECK(assertions_in([&] { CHECK(onager::span{numbers.data(), -1}.empty()); }) == 1);
    CHECK(assertions_in([&] { (void)part[2]; }) == 1);
    static_assert(!std::is_constructible_v<onager::span<int>, const std::vector<int>&>);
}

} // namespace
