#include "hashes.hpp"

#include <onager/batch.hpp>

namespace hashes {
namespace {

template <class V>
void solve(section<V> of) {
    namespace batch = onager::batch;
    using T = typename V::value_type;
    draws<V> draw;
    // The lengths vary, so that an item is in a register on one platform and in the tail on
    // another.
    for (std::size_t count = 1; count < 400; count += 13) {
        const auto starts = draw.many(count, [&] { return draw.vector(-50, 50); });
        const auto ends = draw.many(count, [&] { return draw.vector(-50, 50); });
        const auto sizes = draw.many(count, [&] { return draw.between(0, 60); });
        const auto angles =
            draw.many(count, [&] { return onager::degrees(draw.between(-90, 90)); });
        const V gravity = draw.vector(-10, 10);

        std::vector<V> vs(count);
        std::vector<T> ts(count);
        std::vector<onager::error> errors(count);
        const auto add = [&](const char* name, onager::result<std::size_t> solved) {
            of[name].add(solved, vs, ts, errors);
        };
        add("batch::launch_at_angle",
            batch::launch_at_angle(starts, ends, angles, gravity, vs, ts, errors));
        add("batch::launch_at_speed", batch::launch_at_speed(starts, ends, sizes, gravity,
                                                             onager::arc::high, vs, ts, errors));
        add("batch::launch_lob", batch::launch_lob(starts, ends, sizes, gravity, vs, ts, errors));

        const auto flights = batch::trajectories(starts, ends, gravity);
        of["batch::positions_at"].add(batch::positions_at(flights, sizes, vs), vs);
        const onager::trajectory<V> flight{starts[0], ends[0], gravity};
        of["batch::sample"].add(batch::sample(flight.until(sizes[0]), vs), vs);
    }
}

} // namespace

void batch_solvers(digests& out) {
    for_each_vector(out, [](auto of) { solve(of); });
}

} // namespace hashes
