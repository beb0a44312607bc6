// A host that has a function for every name that Onager calls. Argument-dependent look-up would let
// one of them replace Onager's own, so here it is an error even to consider one.
#include <type_traits>
#include <vector>

namespace host {

// Capitals, so that no function below hides them.
struct Point {
    float x, y;
};
struct Rect {
    float x, y, w, h;
};

template <class Argument>
constexpr bool IsMine = std::is_same_v<Argument, Point> || std::is_same_v<Argument, Rect>;
template <class Item>
constexpr bool IsMine<std::vector<Item>> = IsMine<Item>;

template <class... Arguments>
struct Trap {
    static_assert(!(IsMine<std::decay_t<Arguments>> || ...),
                  "this call passes a host's value, so its name must be qualified");
};

#define NAMESAKE(name)                                                                             \
    template <class... Arguments>                                                                  \
    typename Trap<struct name##_call, Arguments...>::Never name(Arguments&&...);
#include "namesakes.inc" // CMakeLists.txt writes it from Onager's headers

} // namespace host

#define TOUR_QUALIFIED
#include "tour/tour.hpp"

void tour::visit_hosts() {
    tour::visit_vector<host::Point>("a point among namesakes");
    tour::visit_rectangle<host::Point>(host::Rect{1, 2, 3, 4});
#ifdef CONTROL // must not compile
    to_aabb(host::Rect{});
#endif
}
