// The boxes of one kind of body, kept searchable while bodies come, go and move.
#pragma once

#include <onager/broadphase/pairs/columns.hpp>
#include <onager/world/movement.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace onager::detail::sim {

template <class T, class Allocator>
using list = std::vector<T, typename std::allocator_traits<Allocator>::template rebind_alloc<T>>;

/// A body's number in the world's arrays.
using slot = std::uint32_t;
inline constexpr std::uint32_t nobody = highest<std::uint32_t>;

inline namespace ONAGER_ISA {

/// An index covers the boxes at the front, and the loose ones behind them are scanned. A removed
/// box leaves an invalid one in its place until the next `compact`. The index is rebuilt only when
/// the scans have cost as much as that does.
template <glm::length_t N, class T, class Allocator>
class shelf {
public:
    using box_type = aabb<vec<N, T>>;

    shelf(const Allocator& allocator, ray_load rays)
        : boxes(allocator), filters(allocator), owners(allocator), index_{allocator, rays},
          covers_(allocator) {}

    list<box_type, Allocator> boxes;
    list<filter<>, Allocator> filters;
    list<slot, Allocator> owners;

    [[nodiscard]] std::size_t size() const noexcept { return boxes.size(); }
    [[nodiscard]] std::size_t loose() const noexcept { return size() - indexed_; }
    /// Every category that a box here may have.
    [[nodiscard]] std::uint64_t categories() const noexcept { return categories_; }
    /// The index of all but the last `loose()` boxes; null if that is none.
    [[nodiscard]] const box_index<vec<N, T>, Allocator>* index() const noexcept {
        return indexed_ != 0 ? &index_ : nullptr;
    }

    /// Gives the box's place.
    std::uint32_t add(slot owner, const bounds<N, T>& box, const filter<>& masks) {
        boxes.push_back({box.lo, box.hi});
        filters.push_back(masks);
        owners.push_back(owner);
        categories_ |= masks.category;
        return static_cast<std::uint32_t>(size() - 1);
    }

    void remove(std::uint32_t place) noexcept {
        boxes[place] = from_bounds<vec<N, T>>(no_bounds<N, T>());
        owners[place] = nobody;
        if (place < indexed_) index_.clear_category(place);
        ++holes_;
    }

    /// Gives the box's place, which changes if the index no longer covers it.
    std::uint32_t replace(std::uint32_t place, const bounds<N, T>& box, const filter<>& masks) {
        if (place < indexed_ && !is_covered(place, box, masks)) {
            const slot owner = owners[place];
            remove(place);
            return add(owner, box, masks);
        }
        boxes[place] = {box.lo, box.hi};
        filters[place] = masks;
        categories_ |= masks.category;
        return place;
    }

    /// Makes every box loose, and fills the holes from the back. Calls `moved(owner, place)`.
    template <class Moved>
    void compact(Moved moved) noexcept {
        indexed_ = 0;
        debt_ = 0;
        for (std::uint32_t place = 0; holes_ != 0;) {
            if (owners.back() != nobody) {
                while (owners[place] != nobody)
                    ++place;
                boxes[place] = boxes.back();
                filters[place] = filters.back();
                moved(owners[place] = owners.back(), place);
            }
            boxes.pop_back();
            filters.pop_back();
            owners.pop_back();
            --holes_;
        }
    }

    /// Notes that the loose boxes are scanned so many times.
    void charge(std::size_t scans) noexcept {
        if (loose() > handful) debt_ += std::uint64_t{scans} * loose();
    }
    /// Whether indexing would pay. A scan takes about a two-hundredth as long a box as a build.
    [[nodiscard]] bool is_due() const noexcept { return debt_ > std::uint64_t{200} * size(); }
    /// Whether much has changed since the index was built.
    [[nodiscard]] bool is_stale() const noexcept {
        return holes_ > size() / 8 || loose() > maximum(handful, size() / 8);
    }

    /// With a `margin`, a box may later stray that far and stay in the index.
    void reindex(T margin) {
        indexed_ = 0;
        debt_ = 0;
        covers_.clear();
        for (std::size_t place = 0; margin > 0 && place < size(); ++place) {
            covers_.push_back(onager::expand(boxes[place], margin));
        }
        if (size() > handful && index_.build(margin > 0 ? covers_ : boxes, {}, filters))
            indexed_ = size();
    }

    /// Calls `visit(place)` for each loose box that `list(boxes, indices)`, a batch call, lists.
    template <class List, class Visit>
    ONAGER_INLINE void scan(std::size_t first, List list, Visit visit) const {
        const auto list_part = [&](std::size_t from, std::size_t count, span<std::uint32_t> out) {
            return list(span{boxes.data() + from, count}, out);
        };
        for_each_listed(first, size(), list_part, [&](std::size_t place) {
            if (owners[place] != nobody) visit(place);
        });
    }

    /// Calls `visit(place)` for each box that meets `region`. It may add, remove and replace.
    template <class Visit>
    void find(const bounds<N, T>& region, Visit visit) const {
        search(region, pairs::callback<void(std::size_t)>{&visit});
    }

private:
    ONAGER_NOINLINE void search(const bounds<N, T>& region,
                                pairs::callback<void(std::size_t)> visit) const {
        const box_type query{region.lo, region.hi};
        const auto meeting = [&](span<const box_type> part, span<std::uint32_t> out) {
            return batch::overlapping(query, part, out);
        };
        if (loose() != 0) scan(indexed_, meeting, visit);
        if (indexed_ == 0) return;
        index_.overlapping(query, [&](std::uint32_t place) {
            if ((holes_ == 0 && covers_.empty()) ||
                detail::meet(region, to_bounds(boxes[place]), edges::closed)) {
                visit(std::size_t{place});
            }
        });
    }

    [[nodiscard]] bool is_covered(std::uint32_t place, const bounds<N, T>& box,
                                  const filter<>& masks) const noexcept {
        return !covers_.empty() && masks == filters[place] &&
               onager::contains(covers_[place], box_type{box.lo, box.hi});
    }

    /// So few boxes are scanned sooner than an index is searched.
    static constexpr std::size_t handful = 32;

    box_index<vec<N, T>, Allocator> index_;
    list<box_type, Allocator> covers_; ///< What the index holds, if it has a margin.
    std::size_t indexed_ = 0;
    std::size_t holes_ = 0;
    std::uint64_t debt_ = 0;
    std::uint64_t categories_ = 0;
};

} // namespace ONAGER_ISA
} // namespace onager::detail::sim
