// What a box index asks of a query that ranks boxes, and the probes of arcs and of distance.
//
// A probe has two tests, each for a register of boxes. `screen` is quick and errs on the safe side:
// it keeps every box that is met by `limit`, or that encloses one, and gives it a rank that no such
// meeting can beat. `judge` is the single call's own formula, so it alone decides the answer.
#pragma once

#include <onager/ballistics/cast_arc.hpp>
#include <onager/broadphase/index/box_pack.hpp>

#include <cstddef>
#include <optional>

namespace onager::detail {
inline namespace ONAGER_ISA {

/// Screens a whole pack. Gives one bit for each box that is kept, and writes the ranks.
template <class Probe, glm::length_t N, class T>
ONAGER_INLINE unsigned screen(const Probe& probe, const box_pack<N, T>& pack, T limit,
                              T* ranks) noexcept {
    return lanes_where<T>([&](std::size_t lane) {
        wide<T> rank(0);
        auto kept = probe.screen(pack, lane, wide<T>(limit), rank);
        store_lanes(ranks + lane, rank);
        return kept;
    });
}

/// As above, where the ranks are of no use.
template <class Probe, glm::length_t N, class T>
ONAGER_INLINE unsigned screen(const Probe& probe, const box_pack<N, T>& pack, T limit) noexcept {
    return lanes_where<T>([&](std::size_t lane) {
        wide<T> rank(0);
        return probe.screen(pack, lane, wide<T>(limit), rank);
    });
}

/// One bit for each of up to 64 packs, set if the screen keeps any of its boxes.
template <class Probe, glm::length_t N, class T>
ONAGER_INLINE std::uint64_t worthwhile(const Probe& probe, const box_pack<N, T>* packs,
                                       std::size_t count, T limit) noexcept {
    std::uint64_t bits = 0;
    for (const box_pack<N, T>* next = packs + count; next != packs;) {
        bits += bits + (screen(probe, *--next, limit) != 0);
    }
    return bits;
}

template <glm::length_t N, class L>
vec<N, lane_scalar<L>> in_lane(const vec<N, L>& v, std::size_t lane) noexcept {
    return each_axis([lane](const L& column) { return spill(column)[lane]; }, v);
}

/// A judgement in the form of a `passage`.
template <class L>
struct outcome {
    mask_of<L> hits;
    L rank;
    L face_count;

    [[nodiscard]] L time() const noexcept { return rank; }
    [[nodiscard]] L faces() const noexcept { return face_count; }
};

/// A valid flight of a valid `shape`, which is measured from the point that follows the arc.
template <class V>
class arc_probe {
    static constexpr glm::length_t N = dimension_of<V>;
    using T = scalar_of<V>;
    using L = wide<T>;

public:
    arc_probe(const trajectory<V>& path, T limit, const aabb<V>& shape) noexcept
        : path_{path}, shape_{shape}, from_zero_{arc_mover_of(path, limit)} {
        from_zero_.path.origin = vec<N, T>(T{0});
        // A flight that rises and falls back cancels terms of this size.
        const auto excursion = [limit](T v, T a) {
            return a == 0 || v == 0 ? T{0} : abs(v) * minimum(abs(v / a), limit);
        };
        const auto is_tame = [](T v, T a) {
            return a == 0 || (is_moderate(abs(a)) && is_moderate(abs(v) + 1));
        };
        excursion_ = each_axis(excursion, to_vec(path.velocity), to_vec(path.acceleration));
        is_tame_ = every_axis(is_tame, to_vec(path.velocity), to_vec(path.acceleration));
    }

    mask_of<L> screen(const box_pack<N, T>& pack, std::size_t lane, const L& limit,
                      L& rank) const noexcept {
        return may_hit(pack.template load<L>(lane), rank) && rank <= limit;
    }

    [[nodiscard]] outcome<L> judge(const bounds<N, L>& boxes) const noexcept {
        T times[width_of<L>] = {};
        T faces[width_of<L>] = {}; // one more than there are, so that 0 is a miss
        L unused(0);
        for_each_lane(bits_of(may_hit(boxes, unused)), [&](std::size_t lane) {
            if (const auto hit =
                    cast(from_bounds<V>({in_lane(boxes.lo, lane), in_lane(boxes.hi, lane)}))) {
                times[lane] = hit->t;
                faces[lane] = static_cast<T>(hit->faces + 1);
            }
        });
        return {load_lanes<L>(faces) > L(0), load_lanes<L>(times), load_lanes<L>(faces) - L(1)};
    }

    /// Compiled once, so that fused operations cannot make judging a box and describing its hit
    /// disagree.
    [[nodiscard]] ONAGER_NOINLINE ONAGER_FLATTEN std::optional<arc_hit<V>>
    cast(const aabb<V>& obstacle) const noexcept {
        return onager::cast_arc(obstacle, path_, from_zero_.limit, shape_);
    }

private:
    /// The roots of a quadratic do not keep order as they round, so the boxes are first widened by
    /// more than the error in position that those roots stand for. That holds only while nothing
    /// overflows or vanishes; other flights rule nothing out.
    mask_of<L> may_hit(const bounds<N, L>& boxes, L& rank) const noexcept {
        rank = L(0);
        if (!is_tame_) return is_valid(boxes);
        const auto slack = [](const L& face, T excursion) {
            return minimum(abs(face) + L(excursion), L(highest<T>)) * L(64 * epsilon<T>) +
                   L(smallest_normal<T>);
        };
        bounds<N, L> grown = grown_by(convert<L>(to_bounds(shape_)), boxes);
        vec<N, L> lo = grown.lo - convert<L>(to_vec(path_.origin));
        vec<N, L> hi = grown.hi - convert<L>(to_vec(path_.origin));
        auto through = pass(from_zero_, bounds{lo - each_axis(slack, lo, excursion_),
                                               hi + each_axis(slack, hi, excursion_)});
        rank = through.time();
        return through.hits && is_valid(boxes);
    }

    trajectory<V> path_;
    aabb<V> shape_;
    arc_mover<N, T> from_zero_;
    vec<N, T> excursion_;
    bool is_tame_;
};

/// The distance from a finite point.
template <glm::length_t N, class T>
struct distance_probe {
    using L = wide<T>;

    vec<N, T> point;

    /// Where squares overflow or vanish, the longest gap stands in for the distance.
    mask_of<L> screen(const box_pack<N, T>& pack, std::size_t lane, const L& limit,
                      L& rank) const noexcept {
        bounds<N, L> boxes = pack.template load<L>(lane);
        vec<N, L> gap = gap_to(boxes);
        L longest = greatest_of(gap);
        rank = select(is_moderate(longest), sqrt(dot(gap, gap)) * L(1 - 8 * epsilon<T>), longest);
        return rank <= limit && is_valid(boxes);
    }

    /// `length` is the plain square root, except at extremes, which go one lane at a time.
    [[nodiscard]] outcome<L> judge(const bounds<N, L>& boxes) const noexcept {
        vec<N, L> gap = gap_to(boxes);
        L squared = dot(gap, gap);
        if (all(is_moderate(squared) || all_zero(gap) || !is_valid(boxes)))
            return {is_valid(boxes), sqrt(squared), L(0)};
        const auto length_in = [&gap](std::size_t lane) { return length(in_lane(gap, lane)); };
        return {is_valid(boxes), generate_lanes<L>(length_in), L(0)};
    }

private:
    [[nodiscard]] vec<N, L> gap_to(const bounds<N, L>& boxes) const noexcept {
        return gap_between(boxes, {convert<L>(point), convert<L>(point)});
    }
};

} // namespace ONAGER_ISA
} // namespace onager::detail
