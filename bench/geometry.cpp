// One box, point, circle, ray or sweep against many boxes, in batches and one at a time.
#include "harness/lists.hpp"

#include <onager/batch/casts.hpp>
#include <onager/batch/overlaps.hpp>
#include <onager/geometry.hpp>

#include <cmath>

namespace bench {
namespace {

using onager::aabb;
namespace batch = onager::batch;

/// Every kind of query, in one place.
template <class V>
struct probe {
    aabb<V> box;
    V motion;
    float radius;
};

template <class V>
aabb<V> draw_box(draws& draw, float least, float most) {
    const V corner = draw.vector<V>(0, V::length() == 2 ? 400 : 120);
    return {corner, corner + draw.vector<V>(least, most)};
}

template <class V>
one_against_many<probe<V>, aabb<V>> scene() {
    draws draw{4};
    const auto query = [&]() -> probe<V> {
        return {draw_box<V>(draw, 8, 32), draw.vector<V>(-150, 150), draw.between(8, 32)};
    };
    return {many(256, query), many(item_count, [&] { return draw_box<V>(draw, 4, 16); })};
}

/// A game's entity: its box is one member among others.
template <class V>
struct entity {
    int health;
    aabb<V> box;
    V velocity;
};

/// A vector whose layout Onager cannot use in blocks.
struct padded_vec3 {
    float x, y, z, unused;
};

template <class Item, class V, class Convert>
auto scene_of(Convert convert) {
    const auto plain = scene<V>();
    std::vector<Item> items(plain.items.size());
    std::transform(plain.items.begin(), plain.items.end(), items.begin(), convert);
    return one_against_many<probe<V>, Item>{plain.queries, items};
}

template <class A, class B, class Branching>
bool at_most(const A& a, const B& b, Branching branching) {
    const bool flat = BENCH_AND(branching, a.x <= b.x, a.y <= b.y);
    if constexpr (sizeof(A) == 2 * sizeof(float)) {
        return flat;
    } else {
        return BENCH_AND(branching, flat, a.z <= b.z);
    }
}

constexpr auto box_test = [](auto q, auto branching) {
    return [=](const auto& b) {
        return BENCH_AND(branching, at_most(q.box.min, b.max, branching),
                         at_most(b.min, q.box.max, branching));
    };
};
constexpr auto circle_test = [](auto q, auto) {
    return [center = q.box.min, limit = q.radius * q.radius](const auto& b) {
        const auto gap = glm::clamp(center, b.min, b.max) - center;
        return glm::dot(gap, gap) <= limit;
    };
};

/// The usual slab test: when a box from `low` to `high` enters `b`, or 2 when it does not by 1.
template <class V, class Divide>
float slab_time(V low, V high, Divide over_motion, const aabb<V>& b) {
    const V t0 = over_motion(b.min - high);
    const V t1 = over_motion(b.max - low);
    const V first = glm::min(t0, t1);
    const V last = glm::max(t0, t1);
    float enter = glm::max(glm::max(first.x, first.y), 0.F);
    float leave = glm::min(glm::min(last.x, last.y), 1.F);
    if constexpr (V::length() == 3) {
        enter = glm::max(enter, first.z);
        leave = glm::min(leave, last.z);
    }
    return enter <= leave ? enter : 2;
}

/// Against many boxes, a loop by hand would multiply by the inverse of the motion.
template <class V>
auto by_inverse(V motion) {
    return [inverse = 1.F / motion](V gap) { return gap * inverse; };
}

constexpr auto sweep_test = [](auto q, auto) {
    return [q, inverse = by_inverse(q.motion)](const auto& b) {
        return slab_time(q.box.min, q.box.max, inverse, b) <= 1;
    };
};
/// The single calls' own formula, which divides.
constexpr auto dividing_sweep_test = [](auto q, auto) {
    return [q](const auto& b) {
        return slab_time(
                   q.box.min, q.box.max, [&q](auto gap) { return gap / q.motion; }, b) <= 1;
    };
};

/// `test` for the query's first corner alone.
template <class Test>
constexpr auto as_point(Test test) {
    return [test](auto q, auto branching) {
        q.box.max = q.box.min;
        return test(q, branching);
    };
}

template <class V>
BENCH_LOOP float nearest_by_hand(const probe<V> q, const std::vector<aabb<V>>& boxes, bool swept) {
    const auto inverse = by_inverse(q.motion);
    const V high = swept ? q.box.max : q.box.min;
    float nearest = 2;
    const aabb<V>* which = nullptr;
    for (const aabb<V>& box : boxes) {
        const float t = slab_time(q.box.min, high, inverse, box);
        if (t < nearest) {
            nearest = t;
            which = &box;
        }
    }
    return which ? slab_time(q.box.min, high, inverse, *which) : 2;
}

template <class V, class Ours>
void add_nearest_row(const std::string& name, bool swept, Ours ours) {
    add_row(name, four_times, [=]() -> contest {
        const auto s = std::make_shared<one_against_many<probe<V>, aabb<V>>>(scene<V>());
        const auto time = [=](const probe<V>& q) {
            const auto hit = ours(q, s->items);
            return hit ? hit->t : 2;
        };
        const auto same = [=] {
            return std::all_of(s->queries.begin(), s->queries.end(), [&](const probe<V>& q) {
                return std::abs(time(q) - nearest_by_hand(q, s->items, swept)) < 1e-5F;
            });
        };
        const auto keep = [=](float t) { s->out[0] = static_cast<std::uint32_t>(t * 1e6F); };
        return {item_count,
                {"", [=] { keep(time(s->next())); }},
                {{"GLM loop", [=] { keep(nearest_by_hand(s->next(), s->items, swept)); }}},
                same,
                [=] { s->out[0] = read_all(s->items); }};
    });
}

/// The single call `call(query, box)` in the loop that the baseline uses.
template <class Call>
auto singly(Call call) {
    return [call](const auto& q, const auto& items, index_list& out) {
        const auto test = [call](auto query, auto) {
            return [=](const auto& box) { return static_cast<bool>(call(query, box)); };
        };
        return list_by_hand<true>(q, items, out, test);
    };
}

#define LIST(call) [](const auto& q, const auto& items, index_list& out) { return *(call); }
#define CALL(call) singly([](const auto& q, const auto& box) { return call; })

template <class V>
bool add_rows(const std::string& form) {
    const auto many_row = [&](const char* what, auto ours, auto test) {
        add_list_row(what + (" against many, " + form), four_times, scene<V>, ours, test);
    };
    many_row("box", LIST(batch::overlapping(q.box, items, out)), box_test);
    many_row("point", LIST(batch::containing(q.box.min, items, out)), as_point(box_test));
    many_row("circle", LIST(batch::overlapping(onager::circle<V>{q.box.min, q.radius}, items, out)),
             circle_test);
    many_row("segment", LIST(batch::cast_segment_all(items, q.box.min, q.box.min + q.motion, out)),
             as_point(sweep_test));
    many_row("sweep", LIST(batch::sweep_all(q.box, q.motion, items, out)), sweep_test);
    add_nearest_row<V>("segment against many, nearest, " + form, false,
                       [](const auto& q, const auto& items) {
                           return batch::cast_segment(items, q.box.min, q.box.min + q.motion);
                       });
    add_nearest_row<V>(
        "sweep against many, nearest, " + form, true,
        [](const auto& q, const auto& items) { return batch::sweep(q.box, q.motion, items); });

    const auto entities = [] {
        return scene_of<entity<V>, V>([](aabb<V> box) { return entity<V>{1, box, {}}; });
    };
    add_list_row(
        "box against many, projected, " + form, four_times, entities,
        LIST(batch::overlapping(q.box, items, out, &entity<V>::box)), [](auto q, auto branching) {
            return [test = box_test(q, branching)](const entity<V>& e) { return test(e.box); };
        });

    const auto single_row = [&](const char* what, auto ours, auto test) {
        add_list_row(what + (", single, " + form), like_by_hand, scene<V>, ours, test);
    };
    single_row("overlaps", CALL(onager::overlaps(q.box, box)), box_test);
    single_row("circle overlaps",
               CALL(onager::overlaps(onager::circle<V>{q.box.min, q.radius}, box)), circle_test);
    single_row("cast_segment", CALL(onager::cast_segment(box, q.box.min, q.box.min + q.motion)),
               as_point(dividing_sweep_test));
    single_row("sweep", CALL(onager::sweep(q.box, q.motion, box)), dividing_sweep_test);
    return true;
}

bool add_unpacked_row() {
    const auto padded = [] {
        return scene_of<aabb<padded_vec3>, glm::vec3>([](const aabb<glm::vec3>& b) {
            return aabb<padded_vec3>{{b.min.x, b.min.y, b.min.z, 0},
                                     {b.max.x, b.max.y, b.max.z, 0}};
        });
    };
    add_list_row("box against many, not packed, 3D", {1}, padded,
                 LIST(batch::overlapping(q.box, items, out)), box_test);
    return true;
}

const bool added = add_rows<glm::vec2>("2D") && add_rows<glm::vec3>("3D") && add_unpacked_row();

} // namespace
} // namespace bench
