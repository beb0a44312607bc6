// Chooses the grid's cells from a sample of the boxes. A poor plan costs time, and never a pair.
#pragma once

#include <onager/broadphase/pairs/box_set.hpp>
#include <onager/broadphase/pairs/workspace.hpp>

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace pairs {

/// The type in which coordinates become ticks.
template <class T>
using real_for = std::conditional_t<sizeof(T) <= 4, float, double>;

/// Coordinates are rounded to ticks, of which a cell has 16.
inline constexpr int tick_bits = 4;

/// One axis of the grid. A cell's key is the sum over the axes of its number times `pitch`, modulo
/// the number of keys. So the grid has no bounds: it wraps, and empty space costs nothing.
template <class T>
struct grid_axis {
    using real = real_for<T>;

    std::size_t source;   ///< Which of the boxes' axes it is.
    real origin;          ///< Where tick 0 is.
    real scale;           ///< Ticks in a unit.
    real last_tick;       ///< Ticks stop at plus and minus this. 0 leaves the axis uncut.
    std::int32_t largest; ///< The most ticks that a box in the grid may span.
    std::int32_t pitch;
    std::int32_t period; ///< The cells of a region no longer than this on any axis share no key.

    /// The ticks of a register of coordinates. Greater coordinates never get lesser ticks, which
    /// is all that exactness needs. There is no sum of products for a compiler to fuse.
    [[nodiscard]] ONAGER_INLINE words ticks(const T* coordinates) const noexcept {
        using L = wide<real>;
        return truncate_lanes<L>([&](std::size_t first) {
            real numbers[width_of<L>];
            const real* from = numbers;
            if constexpr (std::is_same_v<T, real>) {
                from = coordinates + first;
            } else {
                std::transform(coordinates + first, coordinates + first + width_of<L>, numbers,
                               [](T x) { return static_cast<real>(x); });
            }
            const L exact = (load_lanes<L>(from) - L(origin)) * L(scale);
            return minimum(maximum(exact, L(-last_tick)), L(last_tick));
        });
    }
};

/// Axis 0 is swept, and its cells are narrow buckets. The others are cut into wide strips.
template <glm::length_t N, class T>
struct grid_plan {
    std::array<grid_axis<T>, N> axes;
    std::uint32_t key_count; ///< A power of two.
};

/// What a sample says of one axis. Quantiles keep giants and outliers from mattering.
struct axis_survey {
    double middle;
    double spread; ///< About the length that the boxes are spread over.
    double usual;  ///< The mean size, giants apart.
    double large;  ///< A size that few boxes pass.
};

inline constexpr std::size_t sample_size = 32;

/// Sorts by counting the lesser values, which takes no branch.
template <class Real>
std::array<Real, sample_size> sorted(const std::array<Real, sample_size>& values) noexcept {
    using L = wide<Real>;
    std::array<Real, sample_size> ranks;
    for (std::size_t i = 0; i < sample_size; i += width_of<L>) {
        const L these = load_lanes<L>(&values[i]);
        const auto if_less = [&](std::size_t j) {
            return select(L(values[j]) < these, L(1), L(0));
        };
        L rank(0);
        for (std::size_t j = 0; j < sample_size; j += 4) {
            rank += (if_less(j) + if_less(j + 1)) + (if_less(j + 2) + if_less(j + 3));
        }
        store_lanes(&ranks[i], rank);
    }
    std::array<Real, sample_size> result;
    result.fill(lowest<Real>);
    for (std::size_t i = 0; i < sample_size; ++i) {
        result[static_cast<std::size_t>(static_cast<int>(ranks[i]))] = values[i];
    }
    // Equal values share a rank, and leave gaps after it.
    for (std::size_t i = 1; i < sample_size; ++i) {
        result[i] = maximum(result[i], result[i - 1]);
    }
    return result;
}

/// `x`, limited so that sums and products of a few such numbers stay finite as doubles.
template <class T>
real_for<T> tamed(T x) noexcept {
    using real = real_for<T>;
    constexpr auto bound = static_cast<real>(sizeof(real) == 4 ? 1e37 : 1e290);
    return minimum(maximum(static_cast<real>(x), -bound), bound);
}

/// Surveys a set that is not empty.
template <glm::length_t N, class T>
std::array<axis_survey, N> survey(const box_set<N, T>& set, const columns<N, T>& scratch) {
    // Steps of the golden ratio cover the set evenly, and fall in with no period of its order.
    for (std::uint32_t i = 0; i < sample_size; ++i) {
        const std::uint64_t fraction = (std::uint64_t{i} + 1) * 0x9E3779B9U & 0xFFFFFFFFU;
        scratch.ids[i] = set.id(static_cast<std::size_t>(fraction * set.count >> 32));
    }
    const std::size_t valid = (*set.reader)({scratch.ids, 0, sample_size}, scratch);
    for (std::size_t i = maximum(valid, std::size_t{1}); i < sample_size; ++i) {
        scratch.store(i, scratch.load(i - maximum(valid, std::size_t{1})));
    }

    std::array<axis_survey, N> result{};
    for (std::size_t axis = 0; axis < N; ++axis) {
        std::array<real_for<T>, sample_size> places;
        std::array<real_for<T>, sample_size> sizes;
        for (std::size_t i = 0; i < sample_size; ++i) {
            places[i] = tamed(scratch.lo(axis)[i]);
            sizes[i] = tamed(scratch.hi(axis)[i]) - places[i];
        }
        places = sorted(places);
        sizes = sorted(sizes);
        const double large =
            minimum(static_cast<double>(sizes[29]), 4 * static_cast<double>(sizes[23]));
        double sum = 0;
        for (std::size_t i = 1; i < sample_size; i += 4) {
            sum += minimum(static_cast<double>(sizes[i]), large);
        }
        result[axis] = {static_cast<double>(places[16]),
                        1.25 * (static_cast<double>(places[29]) - static_cast<double>(places[2])),
                        sum / 8, large};
    }
    return result;
}

/// The lengths of the cells, from the axis to sweep on. `reaches` is how much of a cut axis a
/// search from one box covers, and `shares` is that as a part of the boxes' spread.
template <std::size_t N>
std::array<double, N> cell_lengths(std::array<double, N> reaches,
                                   const std::array<double, N>& shares, std::size_t count,
                                   std::uint32_t key_count) {
    // Wider strips make fewer searches cross into the next, and put more boxes in each search.
    // Widen them while those would fit well within a block, were the boxes spread evenly.
    const auto boxes_met = [&](double widening) {
        double met = static_cast<double>(count) * shares[0];
        for (std::size_t axis = 1; axis < N; ++axis) {
            met *= minimum(1.0, widening * shares[axis]);
        }
        return met;
    };
    double widening = 3;
    while (widening < 8 && boxes_met(widening + 1) < (N == 2 ? 3.5 : 4.5)) {
        ++widening;
    }
    double cells = 1.25 / shares[0];
    for (std::size_t axis = 1; axis < N; ++axis) {
        // A cut into only two or three strips costs more than it saves.
        const bool is_cut = widening * shares[axis] < 0.4;
        reaches[axis] *= is_cut ? widening : 0;
        if (is_cut) cells *= 1.125 / (widening * shares[axis]) + 6;
    }
    // Buckets are as narrow as the keys allow without wrapping, within reason.
    reaches[0] *= std::clamp(cells / key_count, 0.25, 1.0);
    return reaches;
}

/// Shares out the keys among the axes, each of which would like `wanted` cells. Pitches are odd,
/// so that a line of boxes along any axis uses every key.
template <glm::length_t N, class T>
void lay_out_keys(grid_plan<N, T>& plan, std::array<double, std::size_t{N}> wanted) noexcept {
    const auto period = [&](std::size_t axis) {
        const std::int32_t least = plan.axes[axis].last_tick == 0 ? 1 : axis == 0 ? 19 : 5;
        return maximum(static_cast<std::int32_t>(wanted[axis]) | 1, least);
    };
    const auto keys_needed = [&] {
        return static_cast<double>(period(0)) * period(1) * (N == 3 ? period(N - 1) : 1);
    };
    while (keys_needed() > plan.key_count) {
        *std::max_element(wanted.begin(), wanted.end()) *= 0.625;
    }
    std::int32_t pitch = 1;
    for (std::size_t axis = 0; axis < N; ++axis) {
        grid_axis<T>& line = plan.axes[axis];
        line.pitch = pitch;
        line.period =
            axis + 1 < N ? period(axis) : static_cast<std::int32_t>(plan.key_count) / pitch;
        pitch *= line.period;
        // A search covers a box and the reach of the others, and must stay within one period.
        const std::int32_t room = minimum(maximum(line.period - 2, 0), 1 << 20);
        line.largest = minimum(line.largest, room << (tick_bits - 1));
    }
}

/// Plans a grid of `count` boxes like `held`, to be searched by boxes like `seekers`, or by its own
/// if that is null.
template <glm::length_t N, class T>
grid_plan<N, T> plan_grid(const std::array<axis_survey, std::size_t{N}>& held,
                          const std::array<axis_survey, std::size_t{N}>* seekers, std::size_t count,
                          std::uint32_t key_count) {
    using real = real_for<T>;
    const auto reach_on = [&](std::size_t axis) {
        const axis_survey& own = held[axis];
        const double reach = seekers != nullptr ? own.large + (*seekers)[axis].usual : own.usual;
        return maximum(reach, own.spread / static_cast<double>(4 * count)); // points have no size
    };
    const auto share_on = [&](std::size_t axis) {
        const double spread = held[axis].spread;
        return spread > reach_on(axis) ? maximum(reach_on(axis) / spread, 1e-12) : 1;
    };
    std::size_t swept = 0;
    for (std::size_t axis = 1; axis < N; ++axis) {
        if (share_on(axis) < share_on(swept)) swept = axis;
    }
    std::array<double, N> reaches{};
    std::array<double, N> shares{};
    for (std::size_t axis = 0; axis < N; ++axis) {
        reaches[axis] = reach_on((swept + axis) % N);
        shares[axis] = share_on((swept + axis) % N);
    }
    const auto lengths = cell_lengths(reaches, shares, count, key_count);

    grid_plan<N, T> plan{{}, key_count};
    std::array<double, N> wanted{};
    for (std::size_t axis = 0; axis < N; ++axis) {
        grid_axis<T>& line = plan.axes[axis];
        line = {(swept + axis) % N, 0, 1, 0, 0, 0, 0};
        const axis_survey& seen = held[line.source];
        constexpr double ticks_a_cell = 1 << tick_bits;
        if (lengths[axis] < 2 * ticks_a_cell * static_cast<double>(smallest_normal<real>)) continue;
        const double scale =
            maximum(ticks_a_cell / lengths[axis], static_cast<double>(smallest_normal<real>));
        line.origin = static_cast<real>(seen.middle);
        line.scale = static_cast<real>(scale);
        line.last_tick = 1 << 29;
        line.largest = static_cast<std::int32_t>(
            std::clamp(2 * seen.large * scale, axis == 0 ? 4 * ticks_a_cell : ticks_a_cell, 1e6));
        wanted[axis] = minimum(1.125 * seen.spread / lengths[axis], 1e8) + 4 +
                       (line.largest >> (tick_bits - 1));
    }
    lay_out_keys(plan, wanted);
    return plan;
}

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
