// A value, or the reason why there is none.
#pragma once

#include <onager/core/assert.hpp>
#include <onager/core/compiler.hpp>
#include <onager/core/error.hpp>

#include <optional>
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

} // namespace detail

/// Success, or the reason for failure.
template <>
class [[nodiscard]] result<void> {
public:
    constexpr result() noexcept = default;
    constexpr result(onager::error cause) noexcept : cause_{cause} {}

    /// True on success.
    constexpr explicit operator bool() const noexcept { return cause_ == onager::error::none; }

    /// The reason for failure; `error::none` on success.
    [[nodiscard]] constexpr onager::error error() const noexcept { return cause_; }

private:
    onager::error cause_ = onager::error::none;
};

/// A `T`, or the reason why there is none. Test it first: `*` and `->` assert on a failure.
template <class T>
class [[nodiscard]] result : public result<void> {
public:
    constexpr result(const T& value) noexcept : value_{value} {}
    template <class Make>
    ONAGER_INLINE constexpr result(const detail::built_by<Make>& value) noexcept
        : value_{std::in_place, value} {}
    constexpr result(onager::error cause) noexcept : result<void>{cause} {
        ONAGER_ASSERT(cause != onager::error::none, "a failed result needs a cause");
    }

    constexpr const T* operator->() const noexcept {
        ONAGER_ASSERT(value_.has_value(), "this result holds an error; test it before use");
        return &*value_;
    }
    constexpr T* operator->() noexcept { return const_cast<T*>(std::as_const(*this).operator->()); }

    constexpr const T& operator*() const& noexcept { return *operator->(); }
    constexpr T& operator*() & noexcept { return *operator->(); }
    /// A temporary gives a copy, so that `const auto& shot = *launch(...)` cannot dangle.
    constexpr T operator*() && noexcept { return *operator->(); }

private:
    std::optional<T> value_;
};

} // namespace onager
