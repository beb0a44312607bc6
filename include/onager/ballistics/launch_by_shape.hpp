// The launches that are chosen by how the arc looks: its top, its arrival, or a point it passes.
#pragma once

#include <onager/ballistics/launch.hpp>
#include <onager/ballistics/launch_by_pace.hpp>
#include <onager/ballistics/solver.hpp>

namespace onager {
namespace detail {

/// What the height of an apex is measured from.
enum class apex_above { start, higher_end };

template <apex_above Base>
struct by_apex {
    static constexpr error unreachable = error::apex_too_low;

    /// Rising or falling through h takes sqrt(2h/g), and the flight is one of each.
    template <glm::length_t N, class L, class Gravity>
    ONAGER_INLINE static attempted<N, L> attempt(const vec<N, L>& offset, const Gravity& gravity,
                                                 const L& height) noexcept {
        split_offset<N, L> target = gravity.split(offset);
        // The greater of the climb and 0, in a form that does not compile to a branch.
        const L base = Base == apex_above::start ? L(0) : (target.up + abs(target.up)) * L(0.5F);
        const L rise = Base == apex_above::start ? height : height + base;
        const L fall = height - (target.up - base);
        const L scale = L(2) / gravity.size;
        const L rising = sqrt(abs(rise * scale));
        const L duration = rising + sqrt(abs(fall * scale));
        // This equals d/T - g T/2, but keeps a low apex when those terms cancel.
        vec<N, L> velocity = gravity.raise(target.level * (L(1) / duration), gravity.size * rising);

        const mask_of<L> usual =
            is_moderate(target.across + abs(target.up) + abs(height)) && is_moderate(gravity.size);
        const mask_of<L> high_enough = minimum(rise, fall) >= L(0);
        return {{velocity, duration},
                usual && high_enough && is_moderate(rise + fall),
                usual && (!high_enough || rise + fall == L(0))};
    }

    template <glm::length_t N>
    static special_case<N> special(const vec<N, double>& offset,
                                   const vector_gravity<N, double>& gravity,
                                   double height) noexcept {
        if (all_zero(gravity.pull)) return error::zero_gravity;
        if (height == 0 && all_zero(offset)) return error::same_point;
        return std::nullopt;
    }
};

/// Played backwards, the flight leaves the target at minus the arrival angle.
struct by_arrival {
    static constexpr error unreachable = error::arrival_too_shallow;

    template <glm::length_t N, class L, class Gravity>
    ONAGER_INLINE static attempted<N, L> attempt(const vec<N, L>& offset, const Gravity& gravity,
                                                 const L& degrees) noexcept {
        attempted<N, L> back = by_angle::attempt(-offset, gravity, -degrees);
        return {reversed(back.answer, gravity), back.solved, back.unreachable};
    }

    template <glm::length_t N>
    [[nodiscard]] special_case<N> special(const vec<N, double>& offset,
                                          const vector_gravity<N, double>& gravity,
                                          double degrees) const noexcept {
        const special_case<N> back = backwards.special(-offset, gravity, -degrees);
        if (!back) return std::nullopt;
        if (*back) return reversed(**back, gravity);
        return back->error() == by_angle::unreachable ? unreachable : back->error();
    }

    template <glm::length_t N, class L, class Gravity>
    ONAGER_INLINE static launch<N, L> reversed(const launch<N, L>& back,
                                               const Gravity& gravity) noexcept {
        return {gravity.rewind(-back.velocity, back.duration), back.duration};
    }

    by_angle backwards;
};

template <class T>
inline constexpr by_arrival arrival_solver{angle_solver<T>};

template <glm::length_t N>
bool is_vertical(const vec<N, double>& offset, const vector_gravity<N, double>& gravity) noexcept {
    return is_moderate(gravity.size) && is_moderate(length(offset)) &&
           gravity.split(offset).across == 0;
}

struct by_clearance {
    static constexpr error unreachable = error::nothing_to_clear;

    /// A fraction u of the way there, the arc is g T^2 u (1 - u)/2 above the straight line.
    template <glm::length_t N, class L, class Gravity>
    ONAGER_INLINE static attempted<N, L> attempt(const vec<N, L>& offset, const Gravity& gravity,
                                                 const L& distance, const L& height) noexcept {
        split_offset<N, L> target = gravity.split(offset);
        const L before = distance / target.across;
        const L after = (target.across - distance) / target.across;
        const L lift = height - before * target.up;
        const L drop = lift / (before * after);
        const L duration = sqrt(abs(drop * (L(2) / gravity.size)));

        const mask_of<L> usual =
            is_moderate(target.across + abs(target.up) + abs(distance) + abs(height)) &&
            is_moderate(gravity.size) && is_moderate(target.across);
        const mask_of<L> in_the_way = minimum(minimum(distance, after), lift) > L(0);
        return {launch_lasting(duration, offset, gravity),
                usual && in_the_way && is_moderate(drop) && is_moderate(before),
                usual && !in_the_way};
    }

    template <glm::length_t N>
    static special_case<N> special(const vec<N, double>& offset,
                                   const vector_gravity<N, double>& gravity, double,
                                   double) noexcept {
        if (all_zero(gravity.pull)) return error::zero_gravity;
        if (all_zero(offset)) return error::same_point;
        if (is_vertical(offset, gravity)) return error::no_horizontal_distance;
        return std::nullopt;
    }
};

/// Uses only the direction of gravity, and answers for the size that `gravity_for` gives.
template <class T>
struct by_speed_and_apex {
    static constexpr error unreachable = error::apex_too_low;

    /// T = x/s. Rising through h and falling through k take times in the ratio of their roots, and
    /// the upward speed starts at twice its mean: u = 2 sqrt(h) (sqrt(h) + sqrt(k))/T.
    template <glm::length_t N, class L, class Gravity>
    ONAGER_INLINE static attempted<N, L> attempt(const vec<N, L>& offset, const Gravity& down,
                                                 const L& speed, const L& height) noexcept {
        split_offset<N, L> target = down.split(offset);
        const L fall = height - target.up;
        const L rate = speed / target.across;
        const L rising = sqrt(abs(height));
        const L mean = (rising + sqrt(abs(fall))) * rate;
        const L pull = L(2) * mean * mean;
        vec<N, L> velocity = down.raise(target.level * rate, L(2) * rising * mean);

        const L size = target.across + abs(target.up) + abs(height);
        const mask_of<L> usual =
            is_moderate(size) && is_moderate(speed) && is_moderate(rate) && is_moderate(down.size);
        const mask_of<L> high_enough = minimum(height, fall) >= L(0) && height + fall > L(0);
        const mask_of<L> fits_caller =
            pull >= L(smallest_normal<T>) && maximum(pull, size) <= L(highest<T> / 8);
        return {{velocity, target.across / speed},
                usual && high_enough && is_moderate(pull) && fits_caller,
                usual && !high_enough};
    }

    template <glm::length_t N>
    static special_case<N> special(const vec<N, double>& offset,
                                   const vector_gravity<N, double>& down, double speed,
                                   double) noexcept {
        if (auto refused = by_horizontal_speed::special(offset, down, speed)) return refused;
        if (is_vertical(offset, down)) return error::no_horizontal_distance;
        return std::nullopt;
    }

    /// The size of the gravity under which `answer` lands: y = u T - g T^2/2.
    template <glm::length_t N, class L>
    ONAGER_INLINE static L gravity_for(const launch<N, L>& answer, const vec<N, L>& offset,
                                       const vec<N, L>& unit_down) noexcept {
        const L rate = L(1) / answer.duration;
        return dot(offset * rate - answer.velocity, unit_down) * rate * L(2);
    }
};

} // namespace detail

/// The shot from `start` that peaks `height` above it and comes down on `end`. `gravity` is a
/// vector, or in 2D the size of a pull along -y. The apex may be level with either point, but not
/// with both; the two points may be the same.
///
/// Fails with `apex_too_low`, `same_point`, `zero_gravity`, `negative_gravity`, `non_finite_input`
/// or `out_of_range`.
template <class V, class Gravity = V>
ONAGER_INLINE result<shot<V>> launch_with_apex(const V& start, const detail::same_as<V>& end,
                                               detail::real_of<V> height,
                                               const Gravity& gravity) noexcept {
    return detail::solve(detail::by_apex<detail::apex_above::start>{}, start, end, gravity, height);
}

/// `launch_with_apex` with `height` measured from the higher of the two points, so that any
/// positive height reaches any target.
template <class V, class Gravity = V>
ONAGER_INLINE result<shot<V>> launch_lob(const V& start, const detail::same_as<V>& end,
                                         detail::real_of<V> height,
                                         const Gravity& gravity) noexcept {
    return detail::solve(detail::by_apex<detail::apex_above::higher_end>{}, start, end, gravity,
                         height);
}

/// The shot from `start` that hits `end` travelling at `elevation` above the horizontal, from -90
/// to 90 degrees; a descent is negative. At exactly 90 or -90 degrees this gives the slowest.
///
/// Fails with `arrival_too_shallow`, `off_vertical_line`, `angle_out_of_range`, `same_point`,
/// `zero_gravity`, `negative_gravity`, `non_finite_input` or `out_of_range`.
template <class V, class Angle, class Gravity = V>
ONAGER_INLINE result<shot<V>> launch_arriving_at(const V& start, const detail::same_as<V>& end,
                                                 Angle elevation, const Gravity& gravity) noexcept {
    using T = detail::real_of<V>;
    return detail::solve(detail::arrival_solver<T>, start, end, gravity,
                         detail::degrees_of<T>(elevation));
}

/// The lowest shot from `start` to `end` that clears an obstacle, whose top is `distance` along the
/// ground from `start` and `height` above it. The shot passes through that very point, so add a
/// margin to `height`. Every shot that takes longer clears it too.
///
/// Fails with `nothing_to_clear` when the top is not strictly between the two points and above the
/// line that joins them, and with `no_horizontal_distance`, `same_point`, `zero_gravity`,
/// `negative_gravity`, `non_finite_input` or `out_of_range`.
template <class V, class Gravity = V>
ONAGER_INLINE result<shot<V>> launch_over(const V& start, const detail::same_as<V>& end,
                                          detail::real_of<V> distance, detail::real_of<V> height,
                                          const Gravity& gravity) noexcept {
    return detail::solve(detail::by_clearance{}, start, end, gravity, distance, height);
}

/// The shot from `start` to `end` that covers the ground at `horizontal_speed` and peaks `height`
/// above `start`, under whatever gravity that takes. Only the direction of `down` counts; it is
/// given as gravity is. The gravity to apply is the shot's `acceleration`.
///
/// Fails as `launch_at_horizontal_speed` and `launch_with_apex` do.
template <class V, class Gravity = V>
ONAGER_INLINE result<shot<V>> launch_choosing_gravity(const V& start, const detail::same_as<V>& end,
                                                      detail::real_of<V> horizontal_speed,
                                                      detail::real_of<V> height,
                                                      const Gravity& down) noexcept {
    using solver = detail::by_speed_and_apex<scalar_of<V>>;
    result<shot<V>> found = detail::solve(solver{}, start, end, down, horizontal_speed, height);
    if (!found) return found;
    auto pull = detail::to_vec(found->acceleration);
    auto unit = pull / detail::length(pull);
    const scalar_of<V> size =
        solver::gravity_for({detail::to_vec(found->velocity), found->duration},
                            detail::to_vec(end) - detail::to_vec(start), unit);
    found->acceleration = detail::from_vec<V>(unit * size);
    return found;
}

} // namespace onager
