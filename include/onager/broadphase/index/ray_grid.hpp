// A grid over evenly spread boxes, and the walk of a ray through its cells (Amanatides and Woo, "A
// Fast Voxel Traversal Algorithm for Ray Tracing", 1987).
#pragma once

#include <onager/broadphase/index/line_probes.hpp>

#include <cstddef>
#include <cstdint>

namespace onager::detail {

/// The product of the components whose bits are set in `axes`.
template <glm::length_t N, class T>
ONAGER_INLINE T product_over(int axes, const vec<N, T>& v) noexcept {
    T product = 1;
    for (glm::length_t axis = 0; axis < N; ++axis) {
        product *= (axes >> axis & 1) != 0 ? v[axis] : 1;
    }
    return product;
}

/// For each set of axes, the sum over some boxes of the product of those sides. The empty set
/// counts the boxes. Mean sides alone would take a mix of long thin boxes for large cubes.
template <glm::length_t N, class T>
struct size_sums {
    T products[1 << N]{};

    void add(const vec<N, T>& sides) noexcept {
        for (int axes = 0; axes < 1 << N; ++axes) {
            products[axes] += product_over(axes, sides);
        }
    }
};

inline namespace ONAGER_ISA {

/// Cubic cells over some boxes. Grid coordinates count cells.
template <glm::length_t N, class T>
class ray_grid {
    using A = axis_lanes<N, T>;

public:
    /// A box is listed in every cell within this of it. While coordinates stay within `reach`, that
    /// is over twice what rounding in the walk and in `pass` adds up to, so no hit is lost.
    static constexpr T margin = T{1} / 128;
    static constexpr T reach = 1 << (sizeof(T) == 4 ? 12 : 24);

    /// Whether boxes within `all` are at a scale where nothing in a walk overflows or vanishes.
    static bool can_cover(const bounds<N, T>& all) noexcept {
        return is_moderate(greatest_of(all.hi - all.lo)) &&
               is_moderate(magnitude_of(all) * (1 << 20));
    }

    /// `most_across` cells lie along the longest side of `all`.
    ray_grid(const bounds<N, T>& all, int most_across) noexcept
        : corner_{to_across(all.lo)}, cell_size_{greatest_of(all.hi - all.lo) /
                                                 (static_cast<T>(most_across) - 8 * margin)},
          scale_{1 / cell_size_}, magnitude_{magnitude_of(all)} {
        top_ = coordinates(to_across(all.hi)) + A(2 * margin);
        const auto counts = convert<std::int32_t>(from_across<N>(top_) + margin) + 1;
        for (glm::length_t axis = 0; axis < N; ++axis) {
            strides_[axis] = static_cast<std::int32_t>(cell_count_);
            cell_count_ *= static_cast<std::size_t>(counts[axis]);
        }
        for (std::int32_t axes = 0; axes < 1 << N; ++axes) {
            neighbours_[axes] =
                sum_of((axes >> convert<std::int32_t>(axis_numbers<N>()) & 1) * strides_);
        }
        stride_lanes_ = to_across(convert<T>(strides_));
    }

    [[nodiscard]] std::size_t cell_count() const noexcept { return cell_count_; }

    /// How many entries in cells some boxes need, on average. A side s along an axis of k cells,
    /// each of size c, spans 1 + (s / c)(k - 1) / k of them, and the axes multiply.
    [[nodiscard]] T copies_of(const size_sums<N, T>& boxes) const noexcept {
        const vec<N, T> cells =
            convert<T>(convert<std::int32_t>(from_across<N>(top_) + margin) + 1);
        const vec<N, T> per_unit = (cells - T{1}) / cells * scale_;
        T copies = 0;
        for (int axes = 0; axes < 1 << N; ++axes) {
            copies += boxes.products[axes] * product_over(axes, per_unit);
        }
        return copies;
    }

    /// The cell of a point of one of the boxes.
    [[nodiscard]] std::size_t cell_of(const vec<N, T>& point) const noexcept {
        return static_cast<std::size_t>(sum_of(offsets(coordinates(to_across(point)))));
    }

    /// Calls `visit(cell)` for each cell that lists `box`.
    template <class Visit>
    ONAGER_INLINE void for_each_cell(const bounds<N, T>& box, Visit visit) const noexcept {
        vec<N, T> corner = from_across<N>(corner_);
        auto first = convert<std::int32_t>((box.lo - corner) * scale_ + 2 * margin);
        auto last = convert<std::int32_t>((box.hi - corner) * scale_ + 4 * margin);
        auto lo = first * strides_;
        auto hi = last * strides_;
        auto extra = last - first;
        if (greatest_of(extra) <= 1) {
            // One loop, over the subsets of the axes on which it spans two cells, mispredicts less.
            const std::int32_t spanned = sum_of(extra << convert<std::int32_t>(axis_numbers<N>()));
            for (std::int32_t axes = spanned;; axes = (axes - 1) & spanned) {
                const std::int32_t cell = sum_of(lo) + neighbours_[axes];
                visit(static_cast<std::size_t>(cell));
                if (axes == 0) return;
            }
        }
        const auto layer = [&](std::int32_t z) {
            for (std::int32_t y = lo.y; y <= hi.y; y += strides_.y) {
                for (std::int32_t cell = lo.x + y + z; cell <= hi.x + y + z; ++cell) {
                    visit(static_cast<std::size_t>(cell));
                }
            }
        };
        if constexpr (N == 2) {
            layer(0);
        } else {
            for (std::int32_t z = lo.z; z <= hi.z; z += strides_.z) {
                layer(z);
            }
        }
    }

    /// Calls `visit(probe, cell, time of leaving it)` for the cells along a ray, in order, until
    /// `limit`, which `visit` may lower. Gives false, having done nothing, for a ray that is too
    /// far away, too fast or too slow to be followed accurately, or that is not finite.
    template <class Visit>
    ONAGER_INLINE bool walk(const mover<N, T>& ray, const T& limit, Visit visit) const noexcept {
        A motion = to_across(ray.motion);
        A origin = to_across(ray.box.lo);
        A start = coordinates(origin);
        const T speed = sum_across<N>(sizes_of(motion));
        const T away = sum_across<N>(sizes_of(start));
        if (!is_moderate(speed) || speed < slowest || !is_finite(away) || away > reach)
            return false;

        A pace = pace_of(motion, A(crawl));
        A per_cell = pace * A(cell_size_);
        A to_low = (A(margin) - start) * per_cell;
        A to_top = (top_ - start) * per_cell;
        const T leave = x_of(least_across(maximum(to_low, to_top)));
        A entry = start;
        if (x_of(least_across(minimum(start - A(margin), top_ - start))) < 0) {
            A enter = -least_across(minimum(maximum(-to_low, -to_top), A(0)));
            if (x_of(enter) > minimum(leave, limit)) return true;
            entry = minimum(maximum(start + enter / per_cell, A(margin)), top_);
        }
        A slack = sizes_of(pace) * ((sizes_of(origin) + A(magnitude_)) * A(16 * epsilon<T>));
        // Spelling out that the mover is a point halves what the exact test must load.
        bounded_line_probe<N, T> probe{
            {{ray.box.lo, ray.box.lo}, ray.motion, ray.limit, ray.rule, {ray.end.lo, ray.end.lo}},
            {pace, -slack - origin * pace, slack - origin * pace}};

        A steps = on_axes([](auto one, auto sign) { return with_sign(one, sign); }, A(1), pace);
        A planes = on_axes([](auto x) { return whole_part(x); }, entry) + maximum(steps, A(0));
        const auto if_due = [](auto step, auto time, auto soonest) {
            return select(time == soonest, step, decltype(step)(0));
        };
        for (std::int32_t cell = sum_of(offsets(entry));;) {
            // The step is worked out first, so that it is ready when a mispredicted visit ends.
            A times = (planes - start) * per_cell;
            A soonest = least_across(times);
            A step = on_axes(if_due, steps, times, soonest);
            const auto jump = static_cast<std::int32_t>(sum_across<N>(step * stride_lanes_));
            planes += step;
            visit(probe, static_cast<std::size_t>(cell), x_of(soonest));
            if (x_of(soonest) >= minimum(leave, limit)) return true;
            cell += jump;
        }
    }

private:
    /// A still axis is given the speed `crawl`. Beside a ray no slower than `slowest`, it drifts by
    /// far less than a rounding error.
    static constexpr T crawl = static_cast<T>(sizeof(T) == 4 ? 0x1p-74 : 0x1p-535);
    static constexpr T slowest = static_cast<T>(sizeof(T) == 4 ? 0x1p-30 : 0x1p-440);

    static T magnitude_of(const bounds<N, T>& all) noexcept {
        return greatest_of(maximum(all.hi, -all.lo));
    }

    [[nodiscard]] ONAGER_INLINE A coordinates(const A& point) const noexcept {
        return (point - corner_) * A(scale_) + A(3 * margin);
    }

    /// What each axis adds to the number of the cell at these coordinates.
    [[nodiscard]] ONAGER_INLINE vec<N, std::int32_t> offsets(const A& at) const noexcept {
        return convert<std::int32_t>(from_across<N>(at)) * strides_;
    }

    A corner_;
    A top_{0}; ///< Rays are walked between `margin` and this, clear of the grid's rim.
    A stride_lanes_{0};
    vec<N, std::int32_t> strides_{0};
    std::int32_t neighbours_[1 << N]{}; ///< The step to the cell one further along a set of axes.
    T cell_size_;
    T scale_;
    T magnitude_; ///< The greatest size of a coordinate of a box.
    std::size_t cell_count_ = 1;
};

} // namespace ONAGER_ISA
} // namespace onager::detail
