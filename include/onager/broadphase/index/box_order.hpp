// Puts boxes in an order that keeps neighbours together: by size class, then along a Z curve
// (Morton, "A Computer Oriented Geodetic Data Base", 1966).
#pragma once

#include <onager/broadphase/index/box_pack.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace onager::detail {

/// A box's place in the order. From the top: 2 bits of size class, 30 of curve, 32 of index.
using sort_key = std::uint64_t;

inline constexpr int curve_shift = 32;
inline constexpr int size_class_shift = 62;

constexpr std::uint32_t index_in(sort_key key) noexcept {
    return static_cast<std::uint32_t>(key);
}

/// Interleaves the low 15 bits of two coordinates, or the low 10 of three.
template <glm::length_t N>
ONAGER_INLINE constexpr std::uint32_t along_curve(const vec<N, std::uint32_t>& cell) noexcept {
    const auto spread = [](std::uint32_t x, std::size_t axis) {
        if constexpr (N == 2) {
            x = (x | x << 8) & 0x00FF00FFU;
            x = (x | x << 4) & 0x0F0F0F0FU;
            x = (x | x << 2) & 0x33333333U;
            x = (x | x << 1) & 0x55555555U;
        } else {
            x = (x | x << 16) & 0x030000FFU;
            x = (x | x << 8) & 0x0300F00FU;
            x = (x | x << 4) & 0x030C30C3U;
            x = (x | x << 2) & 0x09249249U;
        }
        return x << axis;
    };
    return sum_of(each_axis(spread, cell, axis_numbers<N>()));
}

/// A valid box in doubles, scaled down so that sums and differences of its bounds are finite.
template <glm::length_t N, class T>
ONAGER_INLINE bounds<N, double> without_overflow(const bounds<N, T>& box) noexcept {
    const bounds<N, double> range{vec<N, double>(lowest<double>), vec<N, double>(highest<double>)};
    return {clamp_to(range, convert<double>(box.lo)) / 8.0,
            clamp_to(range, convert<double>(box.hi)) / 8.0};
}

/// The binary exponent of the longest side, biased so that a point has 0.
template <glm::length_t N>
ONAGER_INLINE std::uint64_t size_exponent(const bounds<N, double>& box) noexcept {
    return (bits_as<std::uint64_t>(greatest_of(box.hi - box.lo)) >> 52) & 0x7FF;
}

/// Gives new keys to the boxes that `keys` name, with the curve fitted to those boxes alone.
///
/// A box some 32 times the typical size would bloat every node above it, so it goes in a class of
/// its own, as do those 32 times larger again. Invalid boxes make the last class.
template <glm::length_t N, class BoxAt>
void assign_keys(span<sort_key> keys, const BoxAt& box_at) {
    bounds<N, double> centers = no_bounds<N, double>();
    std::uint64_t exponents = 0;
    std::uint64_t with_size = 0;
    for (const sort_key key : keys) {
        auto box = box_at(index_in(key));
        if (!is_valid(box)) continue;
        bounds<N, double> b = without_overflow(box);
        enclose(centers, {b.lo + b.hi, b.lo + b.hi});
        exponents += size_exponent(b);
        with_size += size_exponent(b) != 0;
    }
    constexpr double last_cell = (1 << 30 / N) - 1;
    const double extent = is_valid(centers) ? greatest_of(centers.hi - centers.lo) : 0;
    const double scale = extent > 0x1p-1000 ? last_cell / extent : 0;
    const std::uint64_t large = exponents / maximum<std::uint64_t>(with_size, 1) + 6;

    for (sort_key& key : keys) {
        auto box = box_at(index_in(key));
        sort_key size_class = 3;
        sort_key curve = 0;
        if (is_valid(box)) {
            bounds<N, double> b = without_overflow(box);
            size_class = sort_key{size_exponent(b) >= large} + (size_exponent(b) >= large + 5);
            curve = along_curve(convert<std::uint32_t>((b.lo + b.hi - centers.lo) * scale));
        }
        key = size_class << size_class_shift | curve << curve_shift | index_in(key);
    }
}

/// Sorts keys whose indices already rise. `spare` has room for as many.
inline void sort_keys(span<sort_key> keys, sort_key* spare) noexcept {
    if (keys.size() < 64) return std::sort(keys.begin(), keys.end());

    constexpr std::size_t digits = 4;
    const auto digit = [](sort_key key, std::size_t place) {
        return static_cast<std::uint8_t>(key >> (curve_shift + 8 * place));
    };
    std::uint32_t starts[digits][256] = {};
    for (const sort_key key : keys) {
        for (std::size_t place = 0; place < digits; ++place) {
            ++starts[place][digit(key, place)];
        }
    }
    // An even number of passes ends where it began.
    sort_key* from = keys.data();
    for (std::size_t place = 0; place < digits; ++place) {
        std::uint32_t total = 0;
        for (std::uint32_t& start : starts[place]) {
            total += std::exchange(start, total);
        }
        for (const sort_key key : span{from, keys.size()}) {
            spare[starts[place][digit(key, place)]++] = key;
        }
        std::swap(from, spare);
    }
}

/// The bits, of size class and curve, in which the ends of a sorted run differ.
inline sort_key spread_of(span<sort_key> run) noexcept {
    return (run[0] ^ run[run.size() - 1]) >> curve_shift << curve_shift;
}

/// How many keys of a sorted run have a 0 in the highest bit of its spread, which is not zero.
inline std::size_t split_point(span<sort_key> run) noexcept {
    // That bit is set in `key ^ first` just when the key is nearer to the last, by exclusive or.
    const sort_key first = run[0];
    const sort_key last = run[run.size() - 1];
    std::size_t low = 0;
    for (std::size_t left = run.size(); left > 1; left -= left / 2) {
        const sort_key key = run[low + left / 2];
        low += (key ^ first) < (key ^ last) ? left / 2 : 0;
    }
    return low + 1;
}

} // namespace onager::detail
