// The geometry calls that have no batch form.
#pragma once

#include "layouts.hpp"

namespace bench::survey {

/// Two boxes and two circles, which meet about a third of the time.
template <class V>
struct shape_pair {
    onager::aabb<V> a, b;
    onager::circle<V> c, d;
};

// A case works on the shapes `s`, and boils its answer down to a vector.
#define SURVEY_CASE(type, title, ...)                                                              \
    template <class V, class T = typename V::value_type>                                           \
    struct type {                                                                                  \
        static constexpr const char* name = title;                                                 \
        SURVEY_INLINE static V ours(const shape_pair<V>& s) { __VA_ARGS__ }                        \
        static V by_hand(const shape_pair<V>& s);                                                  \
    };                                                                                             \
    template <class V, class T>                                                                    \
    SURVEY_INLINE inline V type<V, T>::by_hand(const shape_pair<V>& s)

// clang-format off
SURVEY_CASE(merging, "merge", const auto box = onager::merge(s.a, s.b); return box.min + box.max;) {
    return glm::min(s.a.min, s.b.min) + glm::max(s.a.max, s.b.max);
}
SURVEY_CASE(expanding, "expand", const auto box = onager::expand(s.a, s.c.radius); return box.min * box.max;) {
    return (s.a.min - s.c.radius) * (s.a.max + s.c.radius);
}
SURVEY_CASE(translating, "translate", const auto box = onager::translate(s.a, s.c.center); return box.min * box.max;) {
    return (s.a.min + s.c.center) * (s.a.max + s.c.center);
}
SURVEY_CASE(from_corners, "from_corners", const auto box = onager::aabb<V>::from_corners(s.c.center, s.d.center); return box.max - box.min;) {
    return glm::max(s.c.center, s.d.center) - glm::min(s.c.center, s.d.center);
}
SURVEY_CASE(centring, "center", return s.a.center();) {
    return (s.a.min + s.a.max) / T{2};
}
SURVEY_CASE(closest, "closest_point", return onager::closest_point(s.a, s.c.center);) {
    return glm::clamp(s.c.center, s.a.min, s.a.max);
}
SURVEY_CASE(box_distance, "distance of boxes", return V(onager::distance(s.a, s.b));) {
    return V(glm::length(glm::max(glm::max(s.a.min - s.b.max, s.b.min - s.a.max), T{0})));
}
SURVEY_CASE(intersecting, "intersection", const auto box = onager::intersection(s.a, s.b); return box ? box->max - box->min : V(0);) {
    const V low = glm::max(s.a.min, s.b.min), high = glm::min(s.a.max, s.b.max);
    return glm::all(glm::lessThanEqual(low, high)) ? high - low : V(0);
}
SURVEY_CASE(box_push, "penetration of boxes", const auto push = onager::penetration(s.a, s.b); return push ? *push : V(0);) {
    const V back = s.a.max - s.b.min, forth = s.b.max - s.a.min, depth = glm::min(back, forth);
    glm::length_t axis = 0;
    for (glm::length_t other = 1; other < V::length(); ++other) {
        if (depth[other] < depth[axis]) axis = other;
    }
    V push(0);
    if (depth[axis] > 0) push[axis] = forth[axis] < back[axis] ? depth[axis] : -depth[axis];
    return push;
}
SURVEY_CASE(circles_meeting, "overlaps of circles", return V(onager::overlaps(s.c, s.d));) {
    const V offset = s.c.center - s.d.center;
    return V(glm::dot(offset, offset) <= (s.c.radius + s.d.radius) * (s.c.radius + s.d.radius));
}
SURVEY_CASE(circle_push, "penetration of circles", const auto push = onager::penetration(s.c, s.d); return push ? *push : V(0);) {
    const V offset = s.c.center - s.d.center;
    const T away = glm::length(offset), depth = s.c.radius + s.d.radius - away;
    return depth < 0 ? V(0) : offset * (depth / away);
}
SURVEY_CASE(ray_at_circle, "cast_ray at a circle", const auto hit = onager::cast_ray(s.c, s.d.center, s.a.min); return hit ? hit->point : V(0);) {
    const V offset = s.d.center - s.c.center;
    const T a = glm::dot(s.a.min, s.a.min), b = glm::dot(offset, s.a.min);
    const T c = glm::dot(offset, offset) - s.c.radius * s.c.radius;
    if (c <= 0) return s.d.center;
    if (b > 0 || b * b < a * c) return V(0);
    return s.d.center + s.a.min * ((-b - std::sqrt(b * b - a * c)) / a);
}
// clang-format on

#undef SURVEY_CASE

template <class Case, class V>
class shape_trial : public trial {
    using T = typename V::value_type;

public:
    explicit shape_trial(std::size_t pool)
        : shapes_{many(pool,
                       [this] {
                           return shape_pair<V>{box(), box(), ball(), ball()};
                       })},
          answers_{std::vector<V>(pool)} {}

    void ours(const slice& s) override {
        const auto shapes = shapes_.part(s);
        const auto answers = answers_.part(s);
        for (std::size_t i = 0; i < shapes.count; ++i) {
            answers.at[i] = Case::ours(shapes.at[i]);
        }
    }
    void by_hand(const slice& s) override {
        const auto shapes = shapes_.part(s);
        const auto answers = answers_.part(s);
        for (std::size_t i = 0; i < shapes.count; ++i) {
            answers.at[i] = Case::by_hand(shapes.at[i]);
        }
    }
    void take_answers(const slice& s, std::vector<double>& answers) override {
        take(answers_.part(s), answers);
    }

private:
    onager::aabb<V> box() {
        const V corner = draw_vector<V>(draw_, -10, 10);
        return {corner, corner + draw_vector<V>(draw_, 2, 16)};
    }
    onager::circle<V> ball() { return {draw_vector<V>(draw_, -10, 10), T(draw_.between(1, 8))}; }

    draws draw_{64};
    as_vectors<shape_pair<V>> shapes_;
    as_vectors<V> answers_;
};

template <class V, template <class...> class... Cases>
void add_shape_calls(const sizes& counts) {
    (add_trial(name_of<V>(Cases<V>::name, "single"), checks::each_item, counts,
               make_trial<shape_trial<Cases<V>, V>>),
     ...);
}

template <class V>
void add_every_shape_call(const sizes& counts) {
    add_shape_calls<V, merging, expanding, translating, from_corners, centring, closest,
                    box_distance, intersecting, box_push, circles_meeting, circle_push,
                    ray_at_circle>(counts);
}

} // namespace bench::survey
