// Recognises the rectangle and box types that need no set-up.
//
// Each form is filled in by its fields' names, never by a constructor, whose two vectors could be
// two corners, a corner and a size, or a centre and a half size. The forms with `halves` also tell
// batch/stored_box.hpp how they are stored.
#pragma once

#include <onager/geometry/aabb.hpp>

#include <limits>
#include <type_traits>
#include <utility>

namespace onager::detail {

/// The type of the field `Field` of an `R`.
template <class R, auto Field>
using field_type = std::decay_t<decltype(std::declval<R&>().*Field)>;

/// The size for a host's rectangle: none for an invalid box, which a negative one would revive.
template <class V>
constexpr V size_or_zero(const aabb<V>& box) noexcept {
    return onager::is_valid(box) ? box.size() : detail::from_vec<V>(vec_for<V>(scalar_of<V>{0}));
}

/// The cube from `lo` to `hi` on every axis.
template <class V>
constexpr aabb<V> cube(scalar_of<V> lo, scalar_of<V> hi) noexcept {
    return detail::from_bounds<V>({vec_for<V>(lo), vec_for<V>(hi)});
}

/// What a form's second half holds.
enum class second_half { corner, size };

template <second_half Second, class V>
ONAGER_INLINE constexpr aabb<V> box_of_halves(const aabb<V>& halves) noexcept {
    return Second == second_half::size ? aabb<V>::from_position_size(halves.min, halves.max)
                                       : halves;
}

/// Gives the fields of an `R` addresses in a constant expression, without making one.
template <class R>
union unmade {
    char nothing;
    R value;
};
template <class R>
inline const unmade<R> specimen{0};

template <class R, auto A, auto B>
using if_before = std::enable_if_t<(&(specimen<R>.value.*A) < &(specimen<R>.value.*B))>;

template <class R, auto A, auto B, class = void>
inline constexpr bool is_before = false;
template <class R, auto A, auto B>
inline constexpr bool is_before<R, A, B, if_before<R, A, B>> = true;

template <class R, auto A, auto B, auto... More>
constexpr bool are_in_order() noexcept {
    if constexpr (sizeof...(More) == 0) {
        return is_before<R, A, B>;
    } else {
        return is_before<R, A, B> && are_in_order<R, B, More...>();
    }
}

/// Whether an `R` is these fields, in this order, and nothing else.
template <class R, auto A, auto... More>
constexpr bool is_made_of() noexcept {
    if constexpr (!std::is_trivially_copyable_v<R> || !std::is_standard_layout_v<R>) {
        return false;
    } else {
        return sizeof(R) == (1 + sizeof...(More)) * sizeof(field_type<R, A>) &&
               are_in_order<R, A, More...>();
    }
}

/// Two fields that are vectors.
template <class R, auto First, auto Second, second_half Holds, class V = field_type<R, First>,
          class = std::enable_if_t<is_vector<V> && std::is_same_v<V, field_type<R, Second>>>>
struct two_vectors {
    static constexpr second_half second = Holds;
    static constexpr bool packed = is_packed<V> && is_made_of<R, First, Second>();

    ONAGER_INLINE static constexpr aabb<V> halves(const R& r) noexcept {
        return {r.*First, r.*Second};
    }
    ONAGER_INLINE static constexpr aabb<V> get(const R& r) noexcept {
        return detail::box_of_halves<second>(halves(r));
    }
    static constexpr R make(const aabb<V>& box) noexcept {
        R r{};
        r.*First = box.min;
        r.*Second = Holds == second_half::size ? detail::size_or_zero(box) : box.max;
        return r;
    }
};

template <class R>
using z_field = decltype(&R::z);

/// Four fields that are numbers. With a `z` beside them the type may be a 3D box, and a vector may
/// alias its components as `width` and `height`, so both are refused.
template <class R, auto X0, auto Y0, auto X1, auto Y1, second_half Holds,
          class T = field_type<R, X0>,
          class = std::enable_if_t<std::is_arithmetic_v<T> && !compiles<z_field, R> &&
                                   !is_vector<R> && std::is_same_v<T, field_type<R, Y0>> &&
                                   std::is_same_v<T, field_type<R, X1>> &&
                                   std::is_same_v<T, field_type<R, Y1>>>>
struct four_numbers {
    using V = vec<2, T>;
    static constexpr second_half second = Holds;
    static constexpr bool packed = is_made_of<R, X0, Y0, X1, Y1>();

    ONAGER_INLINE static constexpr aabb<V> halves(const R& r) noexcept {
        return {detail::vec_of<T>(r.*X0, r.*Y0), detail::vec_of<T>(r.*X1, r.*Y1)};
    }
    ONAGER_INLINE static constexpr aabb<V> get(const R& r) noexcept {
        return detail::box_of_halves<second>(halves(r));
    }
    static constexpr R make(const aabb<V>& box) noexcept {
        const V other = Holds == second_half::size ? detail::size_or_zero(box) : box.max;
        R r{};
        r.*X0 = box.min.x;
        r.*Y0 = box.min.y;
        r.*X1 = other.x;
        r.*Y1 = other.y;
        return r;
    }
};

/// Unreal's `Min` and `Max`, which count only while a flag is set.
template <class R, auto Flag, class V = field_type<R, &R::Min>,
          class Corners = two_vectors<R, &R::Min, &R::Max, second_half::corner>,
          class = field_type<R, Flag>>
struct flagged_corners {
    ONAGER_INLINE static constexpr aabb<V> get(const R& r) noexcept {
        return r.*Flag ? Corners::get(r) : detail::cube<V>(1, 0);
    }
    static constexpr R make(const aabb<V>& box) noexcept {
        R r = Corners::make(box);
        r.*Flag = onager::is_valid(box);
        return r;
    }
};

/// cocos2d-x's `origin`, and a `size` that is no vector.
template <class R, class V = field_type<R, &R::origin>, class = if_vector<V>,
          class = std::enable_if_t<dimension_of<V> == 2>,
          class = decltype(std::declval<R&>().size.width + std::declval<R&>().size.height)>
struct origin_and_extent {
    static constexpr second_half second = second_half::size;
    static constexpr bool packed = false;

    ONAGER_INLINE static constexpr aabb<V> halves(const R& r) noexcept {
        return {r.origin, traits_of<V>::make(r.size.width, r.size.height)};
    }
    ONAGER_INLINE static constexpr aabb<V> get(const R& r) noexcept {
        return detail::box_of_halves<second>(halves(r));
    }
    static constexpr R make(const aabb<V>& box) noexcept {
        const V size = detail::size_or_zero(box);
        R r{};
        r.origin = box.min;
        r.size.width = traits_of<V>::get(size, 0);
        r.size.height = traits_of<V>::get(size, 1);
        return r;
    }
};

/// Eigen's `min()` and `max()`.
template <class R, class V = std::decay_t<decltype((std::declval<const R&>().min)())>,
          class = if_vector<V>, class = decltype((std::declval<const R&>().max)())>
struct corner_getters {
    ONAGER_INLINE static constexpr aabb<V> get(const R& r) noexcept {
        return {(r.min)(), (r.max)()};
    }
    static constexpr R make(const aabb<V>& box) noexcept {
        R r{};
        (r.min)() = box.min;
        (r.max)() = box.max;
        return r;
    }
};

/// Ogre's box, whose corners mean nothing while it is null or infinite.
template <class R, class V = std::decay_t<decltype(std::declval<const R&>().getMinimum())>,
          class = if_vector<V>, class = decltype(std::declval<const R&>().isInfinite())>
struct three_state_box {
    static constexpr scalar_of<V> infinity = std::numeric_limits<scalar_of<V>>::infinity();

    static aabb<V> get(const R& r) noexcept {
        if (r.isNull()) return detail::cube<V>(1, 0);
        if (r.isInfinite()) return detail::cube<V>(-infinity, infinity);
        return {r.getMinimum(), r.getMaximum()};
    }
    static R make(const aabb<V>& box) noexcept {
        R r{};
        r.setNull();
        if (!onager::is_valid(box)) return r;
        r.setExtents(box.min, box.max);
        const auto is_unbounded = [](auto lo, auto hi) {
            return lo < 0 && hi > 0 && !detail::is_finite(lo) && !detail::is_finite(hi);
        };
        if (detail::every_axis(is_unbounded, detail::to_vec(box.min), detail::to_vec(box.max))) {
            r.setInfinite();
        }
        return r;
    }
};

// clang-format off
namespace forms {
template <class R, auto Lo, auto Hi> using corners = two_vectors<R, Lo, Hi, second_half::corner>;

template <class R> using raylib_3d   = corners<R, &R::min, &R::max>;
template <class R> using unreal_int  = corners<R, &R::Min, &R::Max>;
template <class R> using jolt        = corners<R, &R::mMin, &R::mMax>;
template <class R> using bullet      = corners<R, &R::m_min, &R::m_max>;
template <class R> using box2d       = corners<R, &R::lowerBound, &R::upperBound>;
template <class R> using irrlicht_2d = corners<R, &R::UpperLeftCorner, &R::LowerRightCorner>;
template <class R> using irrlicht_3d = corners<R, &R::MinEdge, &R::MaxEdge>;
template <class R> using godot       = two_vectors<R, &R::position, &R::size, second_half::size>;
template <class R> using axmol       = two_vectors<R, &R::origin, &R::size, second_half::size>;
template <class R> using sdl         = four_numbers<R, &R::x, &R::y, &R::w, &R::h, second_half::size>;
template <class R> using raylib_2d   = four_numbers<R, &R::x, &R::y, &R::width, &R::height, second_half::size>;
template <class R> using sfml        = four_numbers<R, &R::left, &R::top, &R::width, &R::height, second_half::size>;
template <class R> using chipmunk    = four_numbers<R, &R::l, &R::b, &R::r, &R::t, second_half::corner>;
template <class R> using ogre_2d     = four_numbers<R, &R::left, &R::top, &R::right, &R::bottom, second_half::corner>;
template <class R> using unreal_2d   = flagged_corners<R, &R::bIsValid>;
template <class R> using unreal_3d   = flagged_corners<R, &R::IsValid>;
template <class R> using cocos2dx    = origin_and_extent<R>;
template <class R> using eigen       = corner_getters<R>;
template <class R> using ogre_3d     = three_state_box<R>;
// clang-format on

/// The first of the forms that `R` has.
template <class R, template <class> class... Forms>
struct first_form {
    using type = no_traits;
};
template <class R, template <class> class Form, template <class> class... Others>
struct first_form<R, Form, Others...> {
    template <class Same>
    static Form<Same> choose(int);
    template <class Same>
    static typename first_form<Same, Others...>::type choose(...);
    using type = decltype(choose<R>(0));
};

template <class R>
using detected = typename first_form<R, raylib_3d, unreal_2d, unreal_3d, unreal_int, jolt, bullet,
                                     box2d, irrlicht_2d, irrlicht_3d, godot, axmol, cocos2dx, sdl,
                                     raylib_2d, sfml, chipmunk, ogre_2d, eigen, ogre_3d>::type;

} // namespace forms
} // namespace onager::detail
