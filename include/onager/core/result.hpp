// A value, or the reason why there is none.
#pragma once

#include <onager/core/assert.hpp>
#include <onager/core/compiler.hpp>
#include <onager/core/error.hpp>

#include <optional>
#include <type_traits>
#include <utility>

namespace onager {

template <class T>
class result;

namespace detail {

/// Converts to what `make` returns, so that the value is built where it is to stay. GCC copies a
/// finished one through the stack in wider pieces than it wrote, and each of those loads stalls.
template <class Make>
struct built_by {
    Make make;
    ONAGER_INLINE constexpr operator decltype(std::declval<Make&>()())() const { return make(); }
};
template <class Make>
built_by(Make) -> built_by<Make>;

/// `std::optional` for a plain `T`, without the flag that a result has already, and without the
/// dozen calls that it costs in a debug build.
template <class T>
union bare_optional {
    ONAGER_INLINE constexpr bare_optional() noexcept : nothing{} {}
    template <class From>
    ONAGER_INLINE constexpr bare_optional(std::in_place_t, const From& from) noexcept
        : value(from) {}

    ONAGER_INLINE constexpr const T& operator*() const noexcept { return value; }
    ONAGER_INLINE constexpr T& operator*() noexcept { return value; }

    char nothing;
    T value;
};

} // namespace detail

/// Success, or the reason for failure.
template <>
class [[nodiscard]] result<void> {
public:
    constexpr result() noexcept = default;
    ONAGER_INLINE constexpr result(onager::error cause) noexcept : cause_{cause} {}

    /// True on success.
    ONAGER_INLINE constexpr explicit operator bool() const noexcept {
        return cause_ == onager::error::none;
    }

    /// The reason for failure; `error::none` on success.
    [[nodiscard]] ONAGER_INLINE constexpr onager::error error() const noexcept { return cause_; }

private:
    onager::error cause_ = onager::error::none;
};

/// A `T`, or the reason why there is none. Test it first: `*` and `->` assert on a failure.
template <class T>
class [[nodiscard]] result : public result<void> {
public:
    ONAGER_INLINE constexpr result(const T& value) noexcept : value_{std::in_place, value} {}
    template <class Make>
    ONAGER_INLINE constexpr result(const detail::built_by<Make>& value) noexcept
        : value_{std::in_place, value} {}
    ONAGER_INLINE constexpr result(onager::error cause) noexcept : result<void>{cause} {
        ONAGER_ASSERT(cause != onager::error::none, "a failed result needs a cause");
    }

    ONAGER_INLINE constexpr const T* operator->() const noexcept { return &**this; }
    ONAGER_INLINE constexpr T* operator->() noexcept { return &**this; }

    ONAGER_INLINE constexpr const T& operator*() const& noexcept {
        return require_value(), *value_;
    }
    ONAGER_INLINE constexpr T& operator*() & noexcept { return require_value(), *value_; }
    /// A temporary gives a copy, so that `const auto& shot = *launch(...)` cannot dangle.
    ONAGER_INLINE constexpr T operator*() && noexcept { return **this; }

private:
    ONAGER_INLINE constexpr void require_value() const noexcept {
        ONAGER_ASSERT(static_cast<bool>(*this), "this result holds an error; test it before use");
    }

    std::conditional_t<std::is_trivially_copyable_v<T>, detail::bare_optional<T>, std::optional<T>>
        value_;
};

} // namespace onager
