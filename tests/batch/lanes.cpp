// Each lane gives the bits that the scalar operation gives, whatever the instruction set.
#include "support.hpp"

#include <onager/batch/lanes.hpp>

#include <cstdint>
#include <vector>

namespace {

using namespace onager::detail;

template <class T>
std::vector<T> awkward_numbers() {
    std::vector<T> numbers{0,
                           -T{0},
                           test::inf<T>,
                           -test::inf<T>,
                           test::nan<T>,
                           highest<T>,
                           smallest_normal<T>,
                           smallest_normal<T> / 8};
    test::draws draw{1};
    while (numbers.size() < 128) {
        numbers.push_back(static_cast<T>(draw.between(-1, 1) * draw.decades(-9, 9)));
    }
    return numbers;
}

/// How many pairs of awkward numbers `operation` treats differently in lanes and alone.
template <class T, class Operation>
int disagreements(Operation operation) {
    using L = wide<T>;
    using word = typename encoding<T>::word;
    const std::vector<T> numbers = awkward_numbers<T>();
    int count = 0;
    for (std::size_t i = 0; i < numbers.size(); i += width_of<L>) {
        for (const T other : numbers) {
            const auto together = spill(operation(load_lanes<L>(&numbers[i]), L(other)));
            for (std::size_t lane = 0; lane < width_of<L>; ++lane) {
                const T alone = operation(numbers[i + lane], other);
                const bool both_nan = !is_number(alone) && !is_number(together[lane]);
                count += !both_nan && bits_as<word>(alone) != bits_as<word>(together[lane]);
            }
        }
    }
    return count;
}

TEST_CASE_TEMPLATE("lanes round as scalars do", T, float, double) {
    using onager::detail::abs, onager::detail::sqrt;
    CHECK(disagreements<T>([](auto a, auto b) { return a / b; }) == 0);
    CHECK(disagreements<T>([](auto a, auto) { return sqrt(a); }) == 0);
    CHECK(disagreements<T>([](auto a, auto) { return -a; }) == 0);
    CHECK(disagreements<T>([](auto a, auto b) { return with_sign(abs(a), b); }) == 0);
    CHECK(disagreements<T>([](auto a, auto b) { return minimum(a, b); }) == 0);
    CHECK(disagreements<T>([](auto a, auto b) { return maximum(a, b); }) == 0);
    CHECK(disagreements<T>([](auto a, auto b) { return select(a <= b, a, b); }) == 0);
    CHECK(disagreements<T>([](auto a, auto b) { return select(a != b, a, -b); }) == 0);
}

TEST_CASE_TEMPLATE("a mask has one bit a lane, the first lane lowest", T, float, double,
                   std::int32_t) {
    using L = wide<T>;
    for (unsigned bits = 0; bits < 1U << width_of<L>; ++bits) {
        const L x = generate_lanes<L>([=](std::size_t i) { return static_cast<T>(bits >> i & 1); });
        CHECK(bits_of(x > L(0)) == bits);
    }
}

} // namespace
