// A world's queries and listings against brute force, at every stage of its life.
#include "room.hpp"

#include <algorithm>
#include <optional>
#include <set>

using namespace test;
using onager::body_id;

namespace {

template <class V>
class inquiry {
public:
    inquiry(std::uint64_t seed, int count)
        : draw_{seed}, width_{static_cast<int>(3 * std::pow(count, 1.0 / V::length()))} {
        for (int i = 0; i < count; ++i)
            add();
        world_.set_gravity(any_vector(-4, 4));
        world_.on_begin = world_.on_separate = [this](const onager::contact<V>&) {
            if (!one_in(draw_, 20) || asks_left_-- <= 0) return;
            edit(any_of(draw_, known_));
            ask();
        };
    }

    void run(int steps) {
        ask();
        for (int i = 0; i < steps; ++i) {
            asks_left_ = 2;
            REQUIRE(world_.step(0.25F));
            check_contacts();
            ask();
            for (int edits = draw_.integer(0, 8); edits > 0; --edits)
                edit(any_of(draw_, known_));
            ask();
            edit_during_query();
        }
    }

private:
    using box = onager::aabb<V>;

    V any_vector(int low, int high) {
        return one_in(draw_, 2) ? draw_.grid_point<V>(low, high) : draw_.vector<V>(low, high);
    }
    box any_box(int largest = 2) {
        const V low = any_vector(0, width_);
        return {low, low + any_vector(0, largest)};
    }
    onager::filter<> any_filter() { return {draw_.integer(0, 7), draw_.integer(0, 1), 7}; }

    void add() {
        onager::body<V> b = onager::body<V>::wall(any_box(), any_filter(), known_.size());
        if (one_in(draw_, 3)) b = {b.box, any_vector(-9, 9), b.filter, b.tag};
        known_.push_back(world_.add(b));
    }

    void edit(body_id id) {
        switch (draw_.integer(0, 5)) {
        case 0:
            return add();
        case 1:
            return void(world_.remove(id));
        case 2:
            return void(world_.set_filter(id, any_filter()));
        case 3:
            return void(world_.set_enabled(id, one_in(draw_, 2)));
        case 4:
            return void(world_.set_velocity(id, any_vector(-9, 9)));
        default:
            world_.teleport(id, any_box());
        }
    }

    /// Notes the bodies that a query may find.
    void look(std::uint64_t wanted) {
        std::vector<body_id> present;
        seen_.clear();
        for (const body_id id : known_) {
            if (!world_.contains(id)) continue;
            present.push_back(id);
            const onager::body<V> b = world_.get(id);
            if (world_.is_enabled(id) && (b.filter.category & wanted) != 0) seen_[id] = b.box;
        }
        const auto listed = world_.bodies();
        std::sort(present.begin(), present.end());
        REQUIRE(std::equal(listed.begin(), listed.end(), present.begin(), present.end()));
        REQUIRE(world_.size() == present.size());
    }

    template <class Query, class Test>
    void check_list(Query query, Test is_found) {
        std::vector<body_id> expected;
        for (const auto& [id, extent] : seen_) {
            if (is_found(extent)) expected.push_back(id);
        }
        std::vector<body_id> found(expected.size());
        REQUIRE(*query(found) == expected.size());
        REQUIRE(found == expected);

        found.clear();
        query([&](body_id id) { found.push_back(id); });
        std::sort(found.begin(), found.end());
        REQUIRE(found == expected);
        if (expected.empty()) return;

        found.pop_back();
        REQUIRE(query(found).error() == onager::error::output_too_short);
        int calls = 0;
        query([&](body_id) { return ++calls < 1; });
        REQUIRE(calls == 1);
    }

    template <class Hit, class Cast>
    void check_cast(const std::optional<Hit>& hit, Cast cast) {
        for (const auto& entry : seen_) {
            const auto other = cast(entry.second);
            if (other) REQUIRE((hit && !onager::comes_before<V>(*other, *hit)));
        }
        if (!hit) return;
        REQUIRE(seen_.count(hit->id) == 1);
        const auto same = cast(seen_[hit->id]);
        REQUIRE((same && same->t == hit->t && same->normal == hit->normal));
        REQUIRE(known_[place_of(*hit)] == hit->id);
    }

    void check_nearest(const V& point, std::uint64_t mask, float limit) {
        float least = inf<float>;
        for (const auto& entry : seen_)
            least = std::min(least, onager::distance(entry.second, point));
        const auto found = world_.nearest(point, mask, limit);
        REQUIRE(found.has_value() == (!seen_.empty() && least <= limit));
        if (!found) return;
        REQUIRE(found->distance == least);
        REQUIRE(found->point == onager::closest_point(seen_.at(found->id), point));
        REQUIRE(known_[place_of(*found)] == found->id);
    }

    void ask() {
        const auto mask = one_in(draw_, 2) ? ~std::uint64_t{0} : draw_.bits() % 8;
        const auto rule = one_in(draw_, 2) ? onager::edges::closed : onager::edges::open;
        look(mask);
        const box region = any_box(4);
        const V from = region.min;
        const V by = any_vector(-width_, width_);
        const onager::circle<V> ball{from, static_cast<float>(draw_.integer(0, 4))};
        check_list([&](auto&& out) { return world_.overlapping(region, out, mask, rule); },
                   [&](const box& b) { return onager::overlaps(region, b, rule); });
        check_list([&](auto&& out) { return world_.overlapping(ball, out, mask, rule); },
                   [&](const box& b) { return onager::overlaps(ball, b, rule); });
        check_list([&](auto&& out) { return world_.containing(from, out, mask, rule); },
                   [&](const box& b) { return onager::contains(b, from, rule); });

        check_nearest(from, mask, one_in(draw_, 2) ? ball.radius : inf<float>);

        const onager::trajectory<V> arc{from, by, any_vector(-9, 9)};
        const box shape{any_vector(-1, 0), any_vector(0, 1)};
        check_cast(world_.cast_ray(from, by, mask),
                   [&](const box& b) { return onager::cast_ray(b, from, by); });
        check_cast(world_.cast_segment(from, from + by, mask),
                   [&](const box& b) { return onager::cast_segment(b, from, from + by); });
        check_cast(world_.sweep(region, by, mask),
                   [&](const box& b) { return onager::sweep(region, by, b); });
        check_cast(world_.cast_arc(arc, 2, mask),
                   [&](const box& b) { return onager::cast_arc(b, arc, 2.F); });
        check_cast(world_.cast_arc(arc, 2, shape, mask),
                   [&](const box& b) { return onager::cast_arc(b, arc, 2.F, shape); });
    }

    /// Whatever the function does to the body it is given, each that was there is given once.
    void edit_during_query() {
        look(~std::uint64_t{0});
        const box region = any_box(width_);
        std::multiset<body_id> given;
        world_.overlapping(region, [&](body_id id) {
            given.insert(id);
            if (one_in(draw_, 4)) edit(id);
        });
        for (const auto& entry : seen_)
            REQUIRE(given.count(entry.first) == (onager::overlaps(region, entry.second) ? 1U : 0U));
    }

    /// Those listed touch, and each pair is listed once.
    void check_contacts() const {
        std::set<std::pair<body_id, body_id>> listed;
        for (const auto& c : world_.contacts()) {
            REQUIRE(listed.insert({c.a.id, c.b.id}).second);
            REQUIRE(depth_of(world_.box(c.a.id), world_.box(c.b.id)) >= -1e-4);
        }
        REQUIRE(listed.size() == world_.contacts().size());
    }

    draws draw_;
    int width_;
    onager::world<V> world_;
    std::vector<body_id> known_;
    std::map<body_id, box> seen_;
    int asks_left_ = 0;
};

} // namespace

TEST_CASE_TEMPLATE("a world's queries match brute force", V, glm::vec2, glm::vec3) {
    for_each_seed(2, [](std::uint64_t seed) { inquiry<V>{seed, seed % 2 == 0 ? 20 : 200}.run(4); });
}

TEST_CASE("contacts() lists the pairs that touch, notified or not") {
    using body = onager::body<glm::vec2>;
    for_each_seed(3, [](std::uint64_t seed) {
        draws draw{seed};
        onager::world<glm::vec2> world;
        std::vector<body_id> ids;
        for (int i = 0; i < 50; ++i) {
            const auto low = draw.vector<glm::vec2>(0, 10);
            body b{{low, low + 1.F}, {}, {1, draw.integer(0, 1), draw.integer(0, 1)}};
            b.kind = static_cast<onager::body_kind>(draw.integer(0, 2));
            ids.push_back(world.add(b));
        }
        REQUIRE(world.step(0));
        std::set<std::pair<body_id, body_id>> listed;
        for (const auto& c : world.contacts())
            listed.insert(std::minmax(c.a.id, c.b.id));
        const auto cares = [](const body& b) {
            return b.filter.contact != 0 ||
                   (b.kind == onager::body_kind::dynamic && b.filter.collision != 0);
        };
        for (std::size_t j = 0; j < ids.size(); ++j) {
            for (std::size_t i = 0; i < j; ++i) {
                const body a = world.get(ids[i]);
                const body b = world.get(ids[j]);
                const bool is_contact = depth_of(a.box, b.box) >= 0 && (cares(a) || cares(b)) &&
                                        std::min(a.kind, b.kind) != onager::body_kind::fixed;
                REQUIRE(listed.count({ids[i], ids[j]}) == (is_contact ? 1U : 0U));
            }
        }
    });
}
