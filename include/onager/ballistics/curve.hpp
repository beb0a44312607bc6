// The path of a flight, measured from its origin: what the samplers and landmarks work on.
//
// A curve has:
//   at(t)               its motion at a time that is not negative
//   top(up, from, to)   the first time in that span at which it stops rising, if any
//   gave_up()           whether a bound on work has made its answers worthless
//   bulge(from, to)     how far it strays from the straight segment between those two times
// A curve may remember where it was last asked, so each user has its own copy.
#pragma once

#include <onager/ballistics/integrator.hpp>
#include <onager/ballistics/response.hpp>
#include <onager/ballistics/time_search.hpp>
#include <onager/core/result.hpp>

#include <initializer_list>
#include <optional>

namespace onager::detail {

/// From the nearest point of the segment between 0 and `chord`, to `point`.
template <glm::length_t N>
vec<N, double> off_segment(const vec<N, double>& point, const vec<N, double>& chord) noexcept {
    const double along = dot(point, chord);
    const double whole = dot(chord, chord);
    return point - chord * (along <= 0 ? 0 : minimum(along / whole, 1.0));
}

/// A(t) v0 + B(t) G. It lies in a plane, and bends one way only.
template <glm::length_t N, class Response>
struct linear_curve {
    using point = vec<N, typename Response::scalar>;
    Response response;
    point velocity;
    point pull;

    [[nodiscard]] ONAGER_INLINE motion<point> at(typename Response::scalar t) const noexcept {
        auto w = response.at(t);
        point now = velocity * w.carry_rate + pull * w.drop_rate;
        return {velocity * w.carry + pull * w.drop, now,
                (pull - velocity * response.rate) * w.carry_rate};
    }

    [[nodiscard]] std::optional<double> top(const point& up, double from,
                                            double to) const noexcept {
        const double fall = -dot(pull, up);
        if (!(fall > 0)) return std::nullopt;
        const double t = response.time_of_ratio(dot(velocity, up) / fall);
        return t > from && t <= to ? std::optional<double>{t} : std::nullopt;
    }

    /// The curve is farthest from the chord where it runs parallel to it, unless it turns back and
    /// so overshoots an end.
    [[nodiscard]] double bulge(double from, double to) const noexcept {
        weights<double> first = response.at(from);
        weights<double> last = response.at(to);
        const auto since_first = [&](const weights<double>& w) {
            return velocity * (w.carry - first.carry) + pull * (w.drop - first.drop);
        };
        const auto where_ratio_is = [&](double above, double below) {
            const double t = below != 0 ? response.time_of_ratio(above / below) : to;
            return since_first(response.at(maximum(minimum(t, to), from)));
        };
        point chord = since_first(last);
        point widest = where_ratio_is(last.drop - first.drop, last.carry - first.carry);
        const auto backs = [&](const weights<double>& w) {
            return dot(velocity, chord) * w.carry_rate + dot(pull, chord) * w.drop_rate < 0;
        };
        point aside = off_segment(widest, chord);
        if (!backs(first) && !backs(last)) return sqrt(dot(aside, aside));

        // Going to the curve's extreme in the direction of the offset never shortens the offset.
        const auto climb = [&](point off) {
            double best = 0;
            for (int round = 0; round < 64; ++round) {
                off = off_segment(where_ratio_is(-dot(velocity, off), dot(pull, off)), chord);
                if (dot(off, off) <= best * (1 + 1e-7)) break;
                best = dot(off, off);
            }
            return best;
        };
        return sqrt(maximum(dot(aside, aside), maximum(climb(aside), climb(chord))));
    }

    [[nodiscard]] static constexpr bool gave_up() noexcept { return false; }
};

/// A flight under quadratic drag. In a wind it may leave its plane, and bend both ways.
template <glm::length_t N>
class integrated_curve {
public:
    using point = vec<N, double>;

    integrated_curve(const point& velocity, const point& gravity, const air<N>& medium) noexcept
        : steps_{velocity - medium.wind, gravity, medium}, wind_{medium.wind} {}

    ONAGER_INLINE motion<point> at(double t) noexcept { return over_ground(steps_.at(t), t); }

    /// Goes on by one of the integrator's steps, and gives the time and the motion at its end.
    std::pair<double, motion<point>> take_step() noexcept {
        const double t = steps_.take_step();
        return {t, over_ground(steps_.after_step(), t)};
    }

    [[nodiscard]] const point& wind() const noexcept { return wind_; }

    std::optional<double> top(const point& up, double from, double to) noexcept {
        const auto climb = [&up](const motion<point>& m) {
            return probe{dot(m.velocity, up), dot(m.acceleration, up)};
        };
        return next_fall(climb, from, to, 2, 0).zero;
    }

    double bulge(double from, double to) noexcept {
        // This curve stays at `from`, for the next call; copies go ahead.
        point first = at(from).position;
        point chord = integrated_curve{*this}.at(to).position - first;
        double widest = 0;
        bool backs = false;
        const auto straying = [&](const motion<point>& m) {
            point off = off_segment(m.position - first, chord);
            widest = maximum(widest, dot(off, off));
            backs = backs || dot(m.velocity, chord) < 0;
            return probe{dot(off, m.velocity), dot(off, m.acceleration)};
        };
        // The distance peaks where `straying` falls through zero. It is zero at the ends too.
        const double margin = (to - from) * 0x1p-20;
        const auto visit_peaks = [&](const auto& rate, int looks) {
            integrated_curve scout = *this;
            for (fall next{from + margin, from}; next.zero;) {
                next = scout.next_fall(rate, next.resume, to - margin, looks, 1e-2);
            }
        };
        visit_peaks(straying, 4);
        if (!backs) return sqrt(widest);

        // A hairpin has peaks close together. An overshoot of an end may be brief, but it holds a
        // turn.
        visit_peaks(straying, 32);
        for (const double way : {1.0, -1.0}) {
            const auto progress = [&](const motion<point>& m) {
                straying(m);
                return probe{way * dot(m.velocity, chord), way * dot(m.acceleration, chord)};
            };
            visit_peaks(progress, 4);
        }
        return sqrt(widest);
    }

    [[nodiscard]] bool gave_up() const noexcept { return steps_.gave_up(); }

private:
    [[nodiscard]] ONAGER_INLINE motion<point> over_ground(const motion<point>& in_air,
                                                          double t) const noexcept {
        return {in_air.position + wind_ * t, in_air.velocity + wind_, in_air.acceleration};
    }

    struct fall {
        double resume; ///< Where to look for the next one.
        std::optional<double> zero;
    };

    /// The first time at which `f` of the motion stops being positive. It takes a few `looks` in
    /// each step, since the path changes little within one. A `precision` above 0 ends the search
    /// once `f` is that share of what it was at a look.
    template <class F>
    fall next_fall(const F& f, double from, double to, int looks, double precision) noexcept {
        double early = from;
        double before = f(at(from)).value;
        while (early < to && !gave_up()) {
            const double first = early;
            const double last = minimum(steps_.end_of_step(first), to);
            for (int i = 1; i <= looks; ++i) {
                // Just short of the step's end, so that the search stays within the step.
                const double late = i < looks ? first + (last - first) * i / looks : last;
                const double after = f(at(just_before(late, first))).value;
                if (before > 0 && after <= 0) {
                    const search goal{crossing::only, precision * maximum(before, -after), early,
                                      just_before(late, first)};
                    const double guess = early + (late - early) * (before / (before - after));
                    const found_time zero = find_time([&](double t) { return f(at(t)); },
                                                      minimum(guess, goal.to), goal);
                    return {late, zero.t};
                }
                early = late;
                before = after;
            }
        }
        return {to, std::nullopt};
    }

    static double just_before(double t, double least) noexcept {
        return maximum(t * (1 - epsilon<double>), least);
    }

    integrator<N> steps_;
    point wind_;
};

} // namespace onager::detail
