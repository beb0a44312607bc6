// A world's callback.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <type_traits>
#include <utility>

namespace onager {

/// Holds any copyable function of a contact that returns `bool` or nothing, or holds none. It may
/// be assigned to while it runs.
template <class Contact>
class handler {
public:
    template <class Function, std::enable_if_t<std::is_invocable_v<Function&, Contact&>, int> = 0>
    handler& operator=(Function function) {
        if constexpr (std::is_void_v<std::invoke_result_t<Function&, Contact&>>) {
            std::function<void(Contact&)> call = std::move(function);
            call ? set([call](Contact& c) { return call(c), true; }) : set(nullptr);
        } else {
            set(std::move(function));
        }
        return *this;
    }
    handler& operator=(std::nullptr_t) {
        set(nullptr);
        return *this;
    }

    /// Whether it holds a function.
    explicit operator bool() const noexcept { return static_cast<bool>(functions_[current_]); }

    /// False only if the function returns false.
    bool operator()(Contact& contact) {
        if (!*this) return true;
        running_ = current_;
        return functions_[running_](contact);
    }

private:
    /// Leaves alone the function that was called last, which may not have returned yet.
    void set(std::function<bool(Contact&)> function) {
        current_ = 1 - running_;
        functions_[current_] = std::move(function);
    }

    std::array<std::function<bool(Contact&)>, 2> functions_;
    std::size_t current_ = 0;
    std::size_t running_ = 0;
};

} // namespace onager
