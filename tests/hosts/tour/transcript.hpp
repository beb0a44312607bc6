// The answers that a tour gets, as a row of numbers. Any host must give the row that GLM gives.
#pragma once

#include "main.hpp"

#include <onager/onager.hpp>

#include <optional>
#include <type_traits>

// With TOUR_QUALIFIED, calls are written `onager::name(...)`. Otherwise they are written
// `name(...)`, and so compete with the host's own functions.
#ifdef TOUR_QUALIFIED
#define TOUR_CALL(name, ...) onager::name(__VA_ARGS__)
#else
#define TOUR_CALL(name, ...) name(__VA_ARGS__)
#endif

/// Adds a value to the transcript. A `result` or an `optional` must hold one.
#define NOTE(...) ::tour::scribe<V>{#__VA_ARGS__}.write(__VA_ARGS__)
#define NOTE_CALL(name, ...)                                                                       \
    ::tour::scribe<V>{#name "(" #__VA_ARGS__ ")"}.write(TOUR_CALL(name, __VA_ARGS__))

/// Checks an answer that is known beforehand.
#define EXPECT(...) ::transcript::expect(static_cast<bool>(__VA_ARGS__), #__VA_ARGS__)

namespace tour {

using namespace onager;

/// Each program defines this, to tour its hosts.
void visit_hosts();

/// Makes a vector by the host's own means, so that a fault in `vector_traits` cannot cancel out.
template <class V>
V vector_at(double x, double y, [[maybe_unused]] double z) {
    using T = scalar_of<V>;
    if constexpr (dimension_of<V> == 2) {
        return V{static_cast<T>(x), static_cast<T>(y)};
    } else {
        return V{static_cast<T>(x), static_cast<T>(y), static_cast<T>(z)};
    }
}

template <class V>
struct scribe {
    const char* source;

    template <class... Values>
    void write(const Values&... values) const {
        (put(values), ...);
    }

private:
    template <class Number,
              std::enable_if_t<std::is_arithmetic_v<Number> || std::is_enum_v<Number>, int> = 0>
    void put(Number number) const {
        transcript::write_number(source, static_cast<double>(number));
    }
    void put(const V& v) const {
        for (int axis = 0; axis < dimension_of<V>; ++axis) {
            put(vector_traits<V>::get(v, axis));
        }
    }
    template <class Value>
    void put(const std::optional<Value>& found) const {
        transcript::expect(found.has_value(), source);
        if (found) put(*found);
    }
    template <class Value>
    void put(const result<Value>& answer) const {
        transcript::expect(static_cast<bool>(answer), source);
        if constexpr (!std::is_void_v<Value>) {
            if (answer) put(*answer);
        }
    }
    template <class Hit>
    void put(const indexed<Hit>& h) const {
        write(static_cast<const Hit&>(h), h.index);
    }
    template <class Hit>
    void put(const body_hit<Hit>& h) const {
        write(static_cast<const Hit&>(h), h.tag);
    }
    template <class Model>
    void put(const flight<V, Model>& f) const {
        write(f.origin, f.velocity, f.gravity, f.duration, f.end);
    }
    template <class T, angle_unit Unit>
    void put(onager::angle<T, Unit> a) const {
        put(a.degrees());
    }
    void put(const aabb<V>& box) const { write(box.min, box.max); }
    void put(const shot<V>& s) const {
        write(s.origin, s.velocity, s.acceleration, s.duration, s.end);
    }
    void put(const waypoint<V>& point) const { write(point.t, point.position); }
    void put(const point_hit<V>& h) const { write(h.t, h.normal, h.started_inside, h.point); }
    void put(const box_hit<V>& h) const { write(h.t, h.normal, h.started_inside, h.box); }
    void put(const arc_hit<V>& h) const { write(h.t, h.normal, h.point, h.velocity); }
};

} // namespace tour
