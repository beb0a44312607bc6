// Points along one flight, and one point of many.
#pragma once

#include "layouts.hpp"

namespace bench::survey {

enum class sampling {
    by_count,
    by_step,
    lazily,
    at_times,
    at_fractions,
    many_arcs,
    many_velocities
};

inline constexpr const char* sampling_names[] = {"sample",
                                                 "sample_every",
                                                 "samples",
                                                 "position at many times",
                                                 "position at many fractions",
                                                 "positions of many arcs",
                                                 "velocities of many arcs"};

template <sampling Call, class V, template <class> class Layout>
class sampling_trial : public trial {
    using T = typename V::value_type;
    using path = onager::trajectory<V>;
    static constexpr bool is_even = Call <= sampling::lazily;

public:
    explicit sampling_trial(std::size_t pool)
        : paths_{many(pool, [this] { return draw_path(); })},
          times_{many(pool, [this] { return T(draw_.between(0, 1)); })}, points_{
                                                                             std::vector<V>(pool)} {
        for (onager::shot<V>& flight : flights_) {
            flight = draw_path().until(T(draw_.between(1, 5)));
        }
    }

    void ours(const slice& s) override {
        const onager::shot<V> flight = flights_[s.turn % flight_count];
        const auto out = points_.part(s);
        const auto paths = paths_.part(s);
        const auto times = times_.part(s);
        if constexpr (Call == sampling::lazily) {
            V* next = out.at;
            for (const V point : onager::samples(flight, out.count)) {
                *next++ = point;
            }
        } else if constexpr (is_single<Layout>) {
            if (Call == sampling::by_count) (void)onager::sample(flight, out.view());
            if (Call == sampling::by_step)
                (void)onager::sample_every(flight, step_of(flight, s), out.view());
            for (std::size_t i = 0; !is_even && i < out.count; ++i) {
                if (Call == sampling::at_times) out.at[i] = flight.position_at(times.at[i]);
                if (Call == sampling::at_fractions)
                    out.at[i] = flight.position_at_fraction(times.at[i]);
                if (Call == sampling::many_arcs)
                    out.at[i] = paths.at[i].position_at(flight.duration);
                if (Call == sampling::many_velocities)
                    out.at[i] = paths.at[i].velocity_at(flight.duration);
            }
        } else if constexpr (Call == sampling::by_count) {
            (void)onager::batch::sample(flight, out.view());
        } else if constexpr (Call == sampling::by_step) {
            (void)onager::batch::sample_every(flight, step_of(flight, s), out.view());
        } else if constexpr (Call == sampling::at_times) {
            (void)onager::batch::positions_at(flight, times.view(), out.view());
        } else if constexpr (Call == sampling::many_arcs) {
            (void)onager::batch::positions_at(paths.view(), flight.duration, out.view());
        } else {
            (void)onager::batch::velocities_at(paths.view(), flight.duration, out.view());
        }
    }

    void by_hand(const slice& s) override {
        const onager::shot<V> flight = flights_[s.turn % flight_count];
        const auto out = points_.part(s);
        const auto paths = paths_.part(s);
        const auto times = times_.part(s);
        const int count = static_cast<int>(s.count);
        const T step = Call == sampling::by_step ? step_of(flight, s)
                       : is_even && count > 1    ? flight.duration / static_cast<T>(count - 1)
                                                 : 0;
        for (int k = 0; k < count; ++k) {
            const auto i = static_cast<std::size_t>(k);
            if constexpr (is_even) out.set(i, position(flight, static_cast<T>(k) * step));
            if constexpr (Call == sampling::at_times) out.set(i, position(flight, times.at[i]));
            if constexpr (Call == sampling::at_fractions)
                out.set(i, position(flight, times.at[i] * flight.duration));
            if constexpr (Call == sampling::many_arcs)
                out.set(i, position(paths.get(i), flight.duration));
            if constexpr (Call == sampling::many_velocities) {
                const path& p = paths.get(i);
                out.set(i, p.velocity + p.acceleration * flight.duration);
            }
        }
        if (Call == sampling::by_step) out.set(s.count - 1, flight.end);
    }

    void take_answers(const slice& s, std::vector<double>& answers) override {
        take(points_.part(s), answers);
    }

private:
    static constexpr std::size_t flight_count = 16;

    SURVEY_INLINE static V position(const path& p, T t) {
        return p.origin + (p.velocity + p.acceleration * (t / 2)) * t;
    }
    /// The step that gives as many points as the slice has, which must be at least two.
    SURVEY_INLINE static T step_of(const onager::shot<V>& flight, const slice& s) {
        return flight.duration / (static_cast<T>(static_cast<int>(s.count)) - T{1.5});
    }
    path draw_path() {
        return {draw_vector<V>(draw_, -90, 90), draw_vector<V>(draw_, -30, 30),
                draw_vector<V>(draw_, -9, 9)};
    }

    draws draw_{62};
    Layout<path> paths_;
    as_vectors<T> times_;
    Layout<V> points_;
    onager::shot<V> flights_[flight_count];
};

template <class V, template <class> class Layout, sampling... Calls>
void add_samplings(const sizes& counts) {
    (add_trial(name_of<V>(sampling_names[static_cast<int>(Calls)],
                          Calls == sampling::lazily ? "lazy range" : Layout<V>::name),
               checks_of<Layout>, counts, make_trial<sampling_trial<Calls, V, Layout>>),
     ...);
}

template <class V, template <class> class Layout>
void add_every_sampling(const sizes& counts) {
    add_samplings<V, Layout, sampling::by_count, sampling::at_times, sampling::many_arcs,
                  sampling::many_velocities>(counts);
    if constexpr (is_single<Layout>) {
        add_samplings<V, Layout, sampling::lazily, sampling::at_fractions>(counts);
    }
    sizes several = counts;
    several.erase(std::remove(several.begin(), several.end(), 1U), several.end());
    add_samplings<V, Layout, sampling::by_step>(several);
}

} // namespace bench::survey
