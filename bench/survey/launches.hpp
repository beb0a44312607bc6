// The closed-form launches, under a slanting gravity, with targets on every side and some misses.
#pragma once

#include "layouts.hpp"

#include <cmath>

namespace bench::survey {

/// What a plain loop works out about gravity once.
template <class V, class T = typename V::value_type>
struct pull {
    V vector;
    T size = glm::length(vector);
    V up = vector / -size;
};

template <class T>
SURVEY_INLINE inline T root_or_zero(T x) {
    return x > 0 ? std::sqrt(x) : 0;
}

// A launch has the range of its parameter, the two calls, and the flight time by hand, which is 0
// for a miss. `p` is the parameter, and `d` the offset to the target.
#define SURVEY_LAUNCH(call, least, most, in_degrees, ...)                                          \
    struct call {                                                                                  \
        static constexpr const char* name = #call;                                                 \
        static constexpr float low = least, high = most;                                           \
        static constexpr bool angled = in_degrees;                                                 \
        template <class V, class P>                                                                \
        SURVEY_INLINE static auto single(const V& start, const V& end,                             \
                                         [[maybe_unused]] const P& p, const V& g) {                \
            return onager::call(start, end, __VA_ARGS__);                                          \
        }                                                                                          \
        template <class In, class P, class V, class... Out>                                        \
        SURVEY_INLINE static auto many(const In& starts, const In& ends,                           \
                                       [[maybe_unused]] const P& p, const V& g, Out... out) {      \
            return onager::batch::call(starts, ends, __VA_ARGS__, out...);                         \
        }                                                                                          \
    };                                                                                             \
    template <class V, class T>                                                                    \
    SURVEY_INLINE inline T time_by_hand(call, [[maybe_unused]] const V& d, [[maybe_unused]] T p,   \
                                        [[maybe_unused]] const pull<V>& g)

SURVEY_LAUNCH(launch_at_angle, 5, 85, true, p, g) {
    const T y = glm::dot(d, g.up);
    return root_or_zero(2 * (glm::length(d - g.up * y) * std::tan(p) - y) / g.size);
}
SURVEY_LAUNCH(launch_arriving_at, -85, -5, true, p, g) {
    const T y = glm::dot(d, g.up);
    return root_or_zero(2 * (y - glm::length(d - g.up * y) * std::tan(p)) / g.size);
}
SURVEY_LAUNCH(launch_at_speed, 20, 70, false, p, g, onager::arc::low) {
    const T d2 = glm::dot(d, d);
    const T b = p * p + glm::dot(g.vector, d);
    const T discriminant = b * b - g.size * g.size * d2;
    return discriminant < 0 ? 0 : std::sqrt(2 * d2 / (b + std::sqrt(discriminant)));
}
SURVEY_LAUNCH(launch_in_time, 0.5F, 6, false, p, g) {
    return p;
}
SURVEY_LAUNCH(launch_at_horizontal_speed, 5, 40, false, p, g) {
    return glm::length(d - g.up * glm::dot(d, g.up)) / p;
}
SURVEY_LAUNCH(launch_with_least_speed, 0, 0, false, g) {
    return std::sqrt(2 * glm::length(d) / g.size);
}
SURVEY_LAUNCH(launch_with_apex, 5, 90, false, p, g) {
    const T fall = p - glm::dot(d, g.up);
    return fall < 0 ? 0 : std::sqrt(2 * p / g.size) + std::sqrt(2 * fall / g.size);
}
SURVEY_LAUNCH(launch_lob, 1, 30, false, p, g) {
    return std::sqrt(2 * p / g.size) + std::sqrt(2 * (p + std::abs(glm::dot(d, g.up))) / g.size);
}

#undef SURVEY_LAUNCH

template <class Launch, class V, template <class> class Layout>
class launch_trial : public trial {
    using T = typename V::value_type;
    using parameter = std::conditional_t<Launch::angled, onager::angle<T>, T>;

public:
    explicit launch_trial(std::size_t pool)
        : starts_{many(pool, [this] { return draw_vector<V>(draw_, -40, 40); })},
          ends_{many(pool, [this] { return draw_vector<V>(draw_, -40, 40); })},
          parameters_{many(
              pool, [this] { return parameter(T(draw_.between(Launch::low, Launch::high))); })},
          velocities_{std::vector<V>(pool)},
          durations_{std::vector<T>(pool)}, errors_{std::vector<onager::error>(pool)} {}

    void ours(const slice& s) override {
        const auto starts = starts_.part(s), ends = ends_.part(s), velocities = velocities_.part(s);
        const auto parameters = parameters_.part(s);
        const auto durations = durations_.part(s);
        const auto errors = errors_.part(s);
        const V gravity = gravity_;
        if constexpr (is_single<Layout>) {
            for (std::size_t i = 0; i < starts.count; ++i) {
                const auto shot =
                    Launch::single(starts.at[i], ends.at[i], parameters.at[i], gravity);
                if (shot) {
                    velocities.at[i] = shot->velocity;
                    durations.at[i] = shot->duration;
                }
                errors.at[i] = shot.error();
            }
        } else {
            (void)Launch::many(starts.view(), ends.view(), parameters.view(), gravity,
                               velocities.view(), durations.view(), errors.view());
        }
    }

    void by_hand(const slice& s) override {
        const auto starts = starts_.part(s), ends = ends_.part(s), velocities = velocities_.part(s);
        const auto parameters = parameters_.part(s);
        const auto durations = durations_.part(s);
        const auto errors = errors_.part(s);
        const pull<V> gravity{gravity_};
        for (std::size_t i = 0; i < starts.count; ++i) {
            const V d = ends.get(i) - starts.get(i);
            const T t = time_by_hand(Launch{}, d, number_in(parameters.at[i]), gravity);
            if (t > 0) {
                velocities.set(i, d / t - gravity.vector * (t / 2));
                durations.at[i] = t;
            }
            errors.at[i] = t > 0 ? onager::error::none : onager::error::out_of_reach;
        }
    }

    void take_answers(const slice& s, std::vector<double>& answers) override {
        take(velocities_.part(s), answers);
        take(durations_.part(s), answers);
    }

private:
    SURVEY_INLINE static T number_in(T number) { return number; }
    SURVEY_INLINE static T number_in(onager::angle<T> angle) { return angle.radians(); }

    draws draw_{61};
    V gravity_{glm::dvec3{1.5, -9.5, 2}};
    Layout<V> starts_, ends_;
    as_vectors<parameter> parameters_;
    Layout<V> velocities_;
    as_vectors<T> durations_;
    as_vectors<onager::error> errors_;
};

template <class V, template <class> class Layout, class... Launches>
void add_launches(const sizes& counts) {
    (add_trial(name_of<V>(Launches::name, Layout<V>::name), checks_of<Layout>, counts,
               make_trial<launch_trial<Launches, V, Layout>>),
     ...);
}

template <class V, template <class> class Layout>
void add_every_launch(const sizes& counts) {
    add_launches<V, Layout, launch_at_angle, launch_arriving_at, launch_at_speed, launch_in_time,
                 launch_at_horizontal_speed, launch_with_least_speed, launch_with_apex, launch_lob>(
        counts);
}

} // namespace bench::survey
