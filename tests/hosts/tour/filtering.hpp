// Every call of filtering.hpp. None takes a vector, but a host's macros and flags reach them all.
#pragma once

#include "transcript.hpp"

#include <cstring>

namespace tour {

enum class layer { hero, scenery, coin };
enum class bit { first = 1, second = 2 };

template <class V, class... Rules>
void visit_rules(const filter<>& a, const filter<>& b) {
    const auto visit = [&](auto rule) {
        const auto verdict = TOUR_CALL(evaluate, a, b, rule);
        NOTE(verdict.a_responds, verdict.b_responds, verdict.a_notified, verdict.b_notified);
        NOTE(std::strlen(TOUR_CALL(explain, a, b, rule).c_str()));
        NOTE(TOUR_CALL(evaluate, a, decltype(rule)::default_filter, rule).any());
    };
    (visit(Rules{}), ...);
}

template <class V>
void visit_filtering() {
    const filter<> hero{layers(layer::hero), layers(layer::scenery), layers(layer::coin)};
    const filter<> gold{layers(layer::coin), flags(bit::first, bit::second)};
    tour::visit_rules<V, rules::standard, rules::shared_bits, rules::cocos2dx, rules::box2d,
                      rules::chipmunk, rules::bullet, rules::godot3, rules::godot4>(hero, gold);

    constexpr auto table = layer_table<layer>{}
                               .meet(layer::hero, layer::hero)
                               .collide(layer::scenery, layer::hero)
                               .report(layer::hero, layer::coin);
    const auto verdict =
        TOUR_CALL(evaluate, table.filter_for(layer::hero), table.filter_for(layer::coin));
    EXPECT(verdict.notified() && !verdict.responds());
}

} // namespace tour
