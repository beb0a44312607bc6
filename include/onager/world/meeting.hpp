// When two boxes on their chords touch, on which face, and when they part.
//
// These are the slabs of `sweep`, but the verdicts come from the gaps at both ends of the chords,
// whose signs are exact, and rounded times only put them in order. A body is judged by the very
// numbers that will be stored, so it cannot end a hair inside what it was said to miss.
#pragma once

#include <onager/geometry/slabs.hpp>
#include <onager/world/chord.hpp>

namespace onager::detail::sim {

/// How far box a is from box b on each axis. They touch where no gap is positive.
template <glm::length_t N, class T>
struct gaps {
    vec<N, T> below; ///< From a up to b.
    vec<N, T> above; ///< From b up to a.

    ONAGER_INLINE T& at(face side) noexcept { return (side.sign > 0 ? above : below)[side.axis]; }

    /// The face with the greatest gap: for boxes that overlap, the shortest way out. Ties go to
    /// the lowest axis, and there to the negative side.
    [[nodiscard]] ONAGER_INLINE face widest() const noexcept {
        vec<N, T> wider = maximum(below, above);
        glm::length_t axis = wider.y > wider.x ? 1 : 0;
        if constexpr (N == 3) axis = wider.z > maximum(wider.x, wider.y) ? 2 : axis;
        return face_on(axis, above[axis] > below[axis]);
    }
};

template <glm::length_t N, class T>
ONAGER_INLINE gaps<N, T> gaps_between(const bounds<N, T>& a, const bounds<N, T>& b) noexcept {
    return {b.lo - a.hi, a.lo - b.hi};
}

/// How a meets b.
enum class meeting_kind : std::uint8_t {
    apart,     ///< It does not.
    brushes,   ///< They touch at an edge or a corner alone.
    leaves,    ///< They touch at the start, and part at once.
    skims,     ///< A face of each touches, and neither presses in.
    strikes,   ///< It would go in through a face.
    overlapped ///< It starts inside.
};

/// A later time than the end of a chord.
template <class T>
inline constexpr T too_late = 2;

template <class T>
struct meeting {
    meeting_kind kind;
    face side;          ///< The face of b.
    std::uint8_t faces; ///< How many are reached at `enter`. Fewer go first, to smooth the seams.
    T enter;            ///< The part of the way at which they first touch.
    T leave;            ///< That at which they last do; `too_late` if they still touch at the end.
};

/// `start` and `end` are the gaps at the ends of the chords, and `travel` is the motion of a less
/// that of b.
template <glm::length_t N, class T>
ONAGER_INLINE meeting<T> meet(const gaps<N, T>& start, const gaps<N, T>& end,
                              const vec<N, T>& travel) noexcept {
    meeting<T> met{meeting_kind::apart, {}, 0, 0, too_late<T>};
    vec<N, T> enter(T{-1});
    vec<N, T> leave(too_late<T>);
    int skimming = 0;
    bool is_leaving = false;
    bool is_missed = false;
    const auto pass_axis = [&](glm::length_t k) {
        const bool is_rising = travel[k] > 0 || (travel[k] == 0 && start.below[k] < start.above[k]);
        const T ahead = is_rising ? start.below[k] : start.above[k];
        const T behind = is_rising ? start.above[k] : start.below[k];
        const T ahead_at_end = is_rising ? end.below[k] : end.above[k];
        const T behind_at_end = is_rising ? end.above[k] : end.below[k];
        is_missed = is_missed || behind > 0 || (ahead > 0 && ahead_at_end > 0);
        const T distance = abs(travel[k]);
        if (distance != 0) {
            const auto part = [distance](T gap) { return gap < distance ? gap / distance : T{1}; };
            if (ahead >= 0) enter[k] = part(ahead);
            if (behind_at_end >= 0) leave[k] = behind_at_end > 0 ? part(-behind) : T{1};
            if (behind_at_end > 0) met.leave = minimum(met.leave, leave[k]);
        }
        if (behind == 0 && !(ahead == 0 && distance != 0)) {
            if (skimming++ == 0) met.side = face_on(k, is_rising);
            is_leaving = is_leaving || leave[k] == 0;
        }
    };
    pass_axis(0);
    pass_axis(1);
    if constexpr (N == 3) pass_axis(2);
    // An axis is not compared with itself: a thin wall is entered and left at one rounded time.
    vec<N, T> others_leave = least_of_others(leave);
    if (is_missed || !all_at_most(enter, others_leave)) return met;

    const T last = greatest_of(enter);
    met.enter = maximum(last, T{0});
    met.leave = maximum(met.leave, met.enter);
    int faces = skimming;
    for (glm::length_t k = 0; k < N && last >= 0; ++k) {
        if (enter[k] != last) continue;
        // At a corner the slower axis gives way, which keeps the most motion.
        const bool is_slowest = faces++ == 0 || abs(travel[k]) < abs(travel[met.side.axis]);
        if (skimming == 0 && is_slowest) met.side = face_on(k, travel[k] < 0);
    }
    met.faces = static_cast<std::uint8_t>(faces);

    if (is_leaving) {
        met.kind = meeting_kind::leaves;
    } else if (skimming != 0) {
        met.kind = skimming == 1 ? meeting_kind::skims : meeting_kind::brushes;
    } else if (last < 0) {
        met.kind = meeting_kind::overlapped;
        met.side = start.widest();
    } else {
        // Where times are too coarse to tell a brush from a hit, it is a hit.
        const bool goes_in = last < others_leave[met.side.axis] || last == leave[met.side.axis];
        met.kind = goes_in ? meeting_kind::strikes : meeting_kind::brushes;
    }
    return met;
}

} // namespace onager::detail::sim
