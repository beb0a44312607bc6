#include "hits.hpp"

#include <onager/ballistics.hpp>

namespace hashes {
namespace {

template <class V>
void cast_at_one(section<V> of) {
    draws<V> draw;
    for (int i = 0; i < 4000; ++i) {
        const auto box = draw.box(4, 8);
        const auto mover = draw.box(6, 3);
        const onager::circle<V> ball{box.min, draw.between(0, 6)};
        const onager::plane<V> plane{box.min, box.max};
        const onager::trajectory<V> path{mover.min, draw.vector(-9, 9), draw.vector(-3, 3)};

        of["cast_ray"].add(cast_ray(box, path.origin, path.velocity),
                           cast_ray(ball, path.origin, path.velocity));
        of["cast_segment"].add(cast_segment(box, path.origin, path.velocity));
        of["sweep"].add(sweep(mover, path.velocity, box));
        of["penetration"].add(penetration(mover, box), penetration(ball, mover));
        of["distance"].add(distance(mover, box));
        of["cast_arc"].add(cast_arc(box, path, 9), cast_arc(ball, path, 9),
                           cast_arc(plane, path, 9));
    }
}

template <class V>
void cast_at_many(section<V> of) {
    namespace batch = onager::batch;
    draws<V> draw;
    for (std::size_t count = 1; count < 600; count += 3) {
        const auto boxes = draw.many(count, [&] { return draw.box(40, 5); });
        const auto mover = draw.box(30, 3);
        const onager::trajectory<V> path{mover.min, draw.vector(-20, 20), draw.vector(-9, 9)};

        of["batch::cast_ray"].add(batch::cast_ray(boxes, path.origin, path.velocity));
        of["batch::sweep"].add(batch::sweep(mover, path.velocity, boxes));
        of["batch::cast_arc"].add(batch::cast_arc(boxes, path, 9));
        if (const auto end = predict_bounces(path, 9, boxes, {0.8, 0.1})) {
            of["predict_bounces"].add(end->why, end->t, end->position, end->velocity, end->impacts);
        }
        V down{};
        down.y = -9;
        if (const auto end = predict_throw(onager::trajectory{path.origin, path.velocity, down}, 9,
                                           boxes, {0, 0.1})) {
            of["predict_throw"].add(end->why, end->t, end->position, end->velocity, end->impacts);
        }
    }
}

} // namespace

void casts(digests& out) {
    for_each_vector(out, [](auto of) {
        cast_at_one(of);
        cast_at_many(of);
    });
}

} // namespace hashes
