// One shape, cast or filter against many items.
#pragma once

#include "layouts.hpp"

namespace bench::survey {

using index_span = onager::span<std::uint32_t>;

/// Boxes of very different sizes, of which a query meets a few in a hundred.
template <class V>
struct among_boxes {
    using T = typename V::value_type;
    using item = onager::aabb<V>;
    struct query {
        item box;
        V motion, end;
        onager::circle<V> ball;
    };

    static item draw_item(draws& draw) {
        const V corner = draw_vector<V>(draw, -1, 1) * T{V::length() == 2 ? 150 : 50};
        return {corner, corner + draw_vector<V>(draw, 1, 5) * draw_vector<V>(draw, 1, 6)};
    }
    static query draw_query(draws& draw) {
        const item box = draw_item(draw);
        const V motion = draw_vector<V>(draw, -100, 100);
        return {box, motion, box.min + motion, {box.min, T(draw.between(2, 30))}};
    }

    template <bool Branching>
    SURVEY_INLINE static bool spans(const V& low, const V& high, const item& b) {
        if constexpr (Branching) {
            bool flat =
                low.x <= b.max.x && b.min.x <= high.x && low.y <= b.max.y && b.min.y <= high.y;
            if constexpr (V::length() == 3) flat = flat && low.z <= b.max.z && b.min.z <= high.z;
            return flat;
        } else {
            int flat = int{low.x <= b.max.x} & int{b.min.x <= high.x} & int{low.y <= b.max.y} &
                       int{b.min.y <= high.y};
            if constexpr (V::length() == 3) flat &= int{low.z <= b.max.z} & int{b.min.z <= high.z};
            return flat != 0;
        }
    }

    /// The usual slab test: when a box from `low` to `high` enters `b`, or 2 if not by 1.
    SURVEY_INLINE static T entry(const V& low, const V& high, const V& inverse, const item& b) {
        const V t0 = (b.min - high) * inverse;
        const V t1 = (b.max - low) * inverse;
        const V first = glm::min(t0, t1);
        const V last = glm::max(t0, t1);
        T enter = glm::max(glm::max(first.x, first.y), T{0});
        T leave = glm::min(glm::min(last.x, last.y), T{1});
        if constexpr (V::length() == 3) {
            enter = glm::max(enter, first.z);
            leave = glm::min(leave, last.z);
        }
        return enter <= leave ? enter : 2;
    }
};

// A query has the single call, the batch call, and the test by hand. That is a member, so that it
// can use what was worked out once.
// clang-format off
template <class V, class B = among_boxes<V>>
struct box_query : B {
    static constexpr const char* name = "box against many";
    typename B::query q;
    SURVEY_INLINE bool single(const typename B::item& b) const { return onager::overlaps(q.box, b); }
    template <class Items> SURVEY_INLINE auto list(const Items& items, index_span out) const { return onager::batch::overlapping(q.box, items, out); }
    template <bool Branching> SURVEY_INLINE bool by_hand(const typename B::item& b) const { return B::template spans<Branching>(q.box.min, q.box.max, b); }
};

template <class V, class B = among_boxes<V>>
struct point_query : B {
    static constexpr const char* name = "point against many";
    typename B::query q;
    SURVEY_INLINE bool single(const typename B::item& b) const { return onager::contains(b, q.box.min); }
    template <class Items> SURVEY_INLINE auto list(const Items& items, index_span out) const { return onager::batch::containing(q.box.min, items, out); }
    template <bool Branching> SURVEY_INLINE bool by_hand(const typename B::item& b) const { return B::template spans<Branching>(q.box.min, q.box.min, b); }
};

template <class V, class B = among_boxes<V>>
struct circle_query : B {
    static constexpr const char* name = "circle against many";
    typename B::query q;
    SURVEY_INLINE bool single(const typename B::item& b) const { return onager::overlaps(q.ball, b); }
    template <class Items> SURVEY_INLINE auto list(const Items& items, index_span out) const { return onager::batch::overlapping(q.ball, items, out); }
    template <bool> SURVEY_INLINE bool by_hand(const typename B::item& b) const {
        const V gap = glm::clamp(q.ball.center, b.min, b.max) - q.ball.center;
        return glm::dot(gap, gap) <= q.ball.radius * q.ball.radius;
    }
};

template <class V, class B = among_boxes<V>>
struct segment_query : B {
    static constexpr const char* name = "segment against many";
    typename B::query q;
    V inverse = typename B::T{1} / q.motion;
    SURVEY_INLINE auto single(const typename B::item& b) const { return onager::cast_segment(b, q.box.min, q.end); }
    template <class Items> SURVEY_INLINE auto list(const Items& items, index_span out) const { return onager::batch::cast_segment_all(items, q.box.min, q.end, out); }
    template <class Items> SURVEY_INLINE auto nearest(const Items& items) const { return onager::batch::cast_segment(items, q.box.min, q.end); }
    SURVEY_INLINE auto time(const typename B::item& b) const { return B::entry(q.box.min, q.box.min, inverse, b); }
    template <bool> SURVEY_INLINE bool by_hand(const typename B::item& b) const { return time(b) <= 1; }
};

template <class V, class B = among_boxes<V>>
struct sweep_query : B {
    static constexpr const char* name = "sweep against many";
    typename B::query q;
    V inverse = typename B::T{1} / q.motion;
    SURVEY_INLINE auto single(const typename B::item& b) const { return onager::sweep(q.box, q.motion, b); }
    template <class Items> SURVEY_INLINE auto list(const Items& items, index_span out) const { return onager::batch::sweep_all(q.box, q.motion, items, out); }
    template <class Items> SURVEY_INLINE auto nearest(const Items& items) const { return onager::batch::sweep(q.box, q.motion, items); }
    SURVEY_INLINE auto time(const typename B::item& b) const { return B::entry(q.box.min, q.box.max, inverse, b); }
    template <bool> SURVEY_INLINE bool by_hand(const typename B::item& b) const { return time(b) <= 1; }
};

struct no_scene {};

template <class Bits>
struct filter_query : no_scene {
    using item = onager::filter<Bits>;
    using query = item;
    item q;

    static item draw_item(draws& draw) {
        const auto bit = [&] { return static_cast<Bits>(Bits{1} << draw.below(8 * sizeof(Bits))); };
        const Bits first_met = bit();
        return {bit(), static_cast<Bits>(first_met | bit()), bit(), static_cast<int>(draw.below(9)) / 4 - 1};
    }
    static item draw_query(draws& draw) { return draw_item(draw); }
    SURVEY_INLINE bool single(const item& b) const { return onager::evaluate(q, b).responds(); }
    template <class Items> SURVEY_INLINE auto list(const Items& items, index_span out) const { return onager::batch::responding(q, items, out); }
    template <bool Branching> SURVEY_INLINE bool by_hand(const item& b) const {
        const bool masks = ((q.collision & b.category) | (b.collision & q.category)) != 0;
        if constexpr (Branching) return q.group != 0 && q.group == b.group ? q.group > 0 : masks;
        const int shared = int{q.group != 0} & int{q.group == b.group};
        return ((shared & int{q.group > 0}) | (~shared & int{masks})) != 0;
    }
};
// clang-format on

/// A pool of items, and queries that take turns.
template <class Query, template <class> class Layout>
class query_pool : public trial {
protected:
    explicit query_pool(std::size_t pool)
        : items_{many(pool, [this] { return Query::draw_item(draw_); })},
          queries_{many(query_count, [this] { return Query::draw_query(draw_); })} {}

    SURVEY_INLINE Query query_of(const slice& s) const {
        return {{}, queries_.first[s.turn % query_count]};
    }

    static constexpr std::size_t query_count = 256;
    draws draw_{63};
    Layout<typename Query::item> items_;
    as_vectors<typename Query::query> queries_;
};

template <class Query, template <class> class Layout>
class list_trial : public query_pool<Query, Layout> {
public:
    explicit list_trial(std::size_t pool)
        : query_pool<Query, Layout>{pool}, out_{std::vector<std::uint32_t>(pool)} {}

    void ours(const slice& s) override {
        const Query query = this->query_of(s);
        const auto items = this->items_.part(s);
        if constexpr (is_single<Layout>) {
            std::uint32_t* out = out_.first;
            for (std::uint32_t i = 0; i < items.count; ++i) {
                if (query.single(items.get(i))) *out++ = i;
            }
            found_ = static_cast<std::size_t>(out - out_.first);
        } else {
            found_ = *query.list(items.view(), {out_.first, s.count});
        }
    }
    void by_hand(const slice& s) override { list<true>(s); }
    void branch_free(const slice& s) override { list<false>(s); }
    [[nodiscard]] bool has_branch_free() const override { return true; }

    void take_answers(const slice& s, std::vector<double>& answers) override {
        const std::size_t first = answers.size();
        answers.resize(first + s.count);
        for (; found_ > 0; --found_) {
            ++answers[first + out_.first[found_ - 1]];
        }
    }

private:
    template <bool Branching>
    SURVEY_INLINE void list(const slice& s) {
        const Query query = this->query_of(s);
        const auto items = this->items_.part(s);
        std::uint32_t* out = out_.first;
        for (std::uint32_t i = 0; i < items.count; ++i) {
            if constexpr (Branching) {
                if (query.template by_hand<true>(items.get(i))) *out++ = i;
            } else {
                *out = i;
                out += query.template by_hand<false>(items.get(i));
            }
        }
        found_ = static_cast<std::size_t>(out - out_.first);
    }

    as_vectors<std::uint32_t> out_;
    std::size_t found_ = 0;
};

template <class Query, template <class> class Layout>
class nearest_trial : public query_pool<Query, Layout> {
    using T = typename Query::T;

public:
    explicit nearest_trial(std::size_t pool) : query_pool<Query, Layout>{pool} {}

    void ours(const slice& s) override {
        const auto hit = this->query_of(s).nearest(this->items_.part(s).view());
        time_ = hit ? hit->t : 2;
        index_ = hit ? hit->index : 0;
    }
    void by_hand(const slice& s) override {
        const Query query = this->query_of(s);
        const auto items = this->items_.part(s);
        T nearest = 2;
        std::size_t index = 0;
        for (std::size_t i = 0; i < items.count; ++i) {
            if (const T t = query.time(items.get(i)); t < nearest) {
                nearest = t;
                index = i;
            }
        }
        time_ = nearest;
        index_ = index;
    }
    void take_answers(const slice&, std::vector<double>& answers) override {
        answers.push_back(static_cast<double>(std::exchange(time_, T{0})));
        answers.push_back(static_cast<double>(std::exchange(index_, 0U)));
    }

private:
    T time_ = 0;
    std::size_t index_ = 0;
};

template <class V, template <class> class Layout, template <class...> class... Queries>
void add_lists(const sizes& counts) {
    (add_trial(name_of<V>(Queries<V>::name, Layout<V>::name), checks_of<Layout>, counts,
               make_trial<list_trial<Queries<V>, Layout>>),
     ...);
}

template <class V, template <class> class Layout, template <class...> class... Queries>
void add_nearest(const sizes& counts) {
    (add_trial(name_of<V>(std::string{"nearest "} + Queries<V>::name, Layout<V>::name),
               checks::once, counts, make_trial<nearest_trial<Queries<V>, Layout>>),
     ...);
}

template <class Bits, template <class> class Layout>
void add_filters(const sizes& counts) {
    add_trial(std::string{"filter against many, "} + Layout<int>::name + ", " +
                  std::to_string(8 * sizeof(Bits)) + " bits",
              checks_of<Layout>, counts, make_trial<list_trial<filter_query<Bits>, Layout>>);
}

template <class V, template <class> class Layout>
void add_every_query(const sizes& counts) {
    add_lists<V, Layout, box_query, point_query, circle_query, segment_query, sweep_query>(counts);
    if constexpr (!is_single<Layout>) add_nearest<V, Layout, segment_query, sweep_query>(counts);
}

} // namespace bench::survey
