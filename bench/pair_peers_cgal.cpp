// CGAL's streamed segment tree. It has a file to itself because it is slow to compile.
#include "pair_peers.hpp"

#ifdef ONAGER_HAVE_CGAL
#include <CGAL/box_intersection_d.h>
#endif

namespace bench::pairs {

template <class V>
std::vector<peer<V>> cgal() {
#ifdef ONAGER_HAVE_CGAL
    // A box's handle is its address in the scene. The setting is the size below which CGAL scans.
    using box =
        CGAL::Box_intersection_d::Box_with_handle_d<float, V::length(), const onager::aabb<V>*>;
    const auto start = [](const frame<V>& scene, float cutoff) -> step {
        return [&scene, cutoff, copies = std::vector<box>{}](pair_vector& out) mutable {
            copies.clear();
            for (const onager::aabb<V>& original : scene.boxes) {
                onager::aabb<V> corners = original;
                copies.emplace_back(&corners.min.x, &corners.max.x, &original);
            }
            const auto report = [&](const box& a, const box& b) {
                scene.add(static_cast<std::uint32_t>(a.handle() - scene.boxes.data()),
                          static_cast<std::uint32_t>(b.handle() - scene.boxes.data()), out);
            };
            const auto size = static_cast<std::ptrdiff_t>(cutoff);
            const auto middle = copies.begin() + scene.split;
            if (scene.split == 0) {
                CGAL::box_self_intersection_d(copies.begin(), copies.end(), report, size);
            } else {
                CGAL::box_intersection_d(copies.begin(), middle, middle, copies.end(), report,
                                         size);
            }
        };
    };
    return {{"CGAL", {100, 400, 1600, 6400}, start}};
#else
    return {};
#endif
}

template std::vector<peer<glm::vec2>> cgal();
template std::vector<peer<glm::vec3>> cgal();

} // namespace bench::pairs
