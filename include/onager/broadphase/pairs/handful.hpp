// The search for a handful of boxes, where setting up any other would cost more than the tests.
// It works straight from the caller's items, in registers.
#pragma once

#include <onager/broadphase/pairs/columns.hpp>

#include <cstddef>
#include <cstdint>

namespace onager::detail {
inline namespace ONAGER_ISA {
namespace pairs {

/// Whether sets of these sizes, which are equal if there is one set, are a handful.
constexpr bool is_handful(std::size_t a, std::size_t b) noexcept {
    constexpr std::size_t most = std::size_t{26} * 26;
    return maximum(a, b) <= most && a * b <= most && a * b > 0;
}

/// The boxes from `first` on, with the last one repeated in any lanes past the end.
template <class L, class Boxes>
auto load_clamped(const Boxes& boxes, std::size_t first) noexcept {
    const std::size_t left = boxes.length.count() - first;
    if (left >= width_of<L>) return boxes.template load<L>(first);
    return boxes.template load<L>(remainder{first, left});
}

/// Calls `report(i, j)` for each pair, unless it meets an invalid box and gives false. `those`
/// fills the lanes, so it should be the larger set; with one set, it is `these` again.
template <class T, bool AreTwo, class These, class Those, class Report>
bool search_handful(const These& these, const Those& those, edges rule, Report report) noexcept {
    using L = wide<T>;
    constexpr std::size_t width = width_of<L>;
    const std::size_t seekers = these.length.count();
    const std::size_t targets = those.length.count();
    // A tile is a block of seekers against a block of targets, a byte for each seeker.
    for (std::size_t left = 0; left < targets; left += block) {
        const std::size_t right = minimum(left + block, targets);
        for (std::size_t top = 0; top < (AreTwo ? seekers : right); top += block) {
            std::uint64_t tile = 0;
            for (std::size_t first = left; first < right; first += width) {
                const auto target = load_clamped<L>(those, first);
                auto valid = is_valid(target);
                std::uint64_t rows = 0;
                const std::size_t bottom = AreTwo ? seekers : minimum(first + width, right) - 1;
                for (std::size_t i = minimum(top + block, bottom); i-- > top;) {
                    const auto seeker = convert<L>(these.template load<T>(i));
                    if constexpr (AreTwo) valid = valid && is_valid(seeker);
                    rows = rows << block | bits_of(valid_boxes_meet(seeker, target, rule));
                }
                if (!all(valid)) return false;
                tile |= rows << (first - left);
            }
            tile &= first_bits(right - left) * std::uint64_t{0x0101'0101'0101'0101};
            if (!AreTwo && top == left) tile &= 0x0080'C0E0'F0F8'FCFE; // later targets alone
            for (; tile != 0; tile &= tile - 1) {
                const std::size_t bit = lowest_bit(tile);
                report(static_cast<box_id>(top + bit / block),
                       static_cast<box_id>(left + bit % block));
            }
        }
    }
    return true;
}

} // namespace pairs
} // namespace ONAGER_ISA
} // namespace onager::detail
