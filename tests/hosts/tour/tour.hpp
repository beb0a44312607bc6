// Every public call, with one vector type.
#pragma once

#include "ballistics.hpp"
#include "batch.hpp"
#include "broadphase.hpp"
#include "filtering.hpp"
#include "flight.hpp"
#include "geometry.hpp"
#include "rectangles.hpp"
#include "world.hpp"

namespace tour {

template <class V>
void visit_vector(const char* host) {
    transcript::begin(host, dimension_of<V>, std::is_same_v<scalar_of<V>, double>);
    const scene<V> s;
    tour::visit_geometry(s);
    tour::visit_ballistics(s);
    tour::visit_flight(s);
    tour::visit_filtering<V>();
    tour::visit_batch(s);
    tour::visit_broadphase(s);
    tour::visit_world(s);
    transcript::end();
}

} // namespace tour
