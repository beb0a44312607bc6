// How the casts' hits go into a digest.
#pragma once

#include "hashes.hpp"

#include <onager/batch.hpp>

namespace hashes {

template <class V>
void feed(digest& hash, const onager::point_hit<V>& hit) {
    hash.add(hit.t, hit.normal, hit.started_inside, hit.faces, hit.point);
}
template <class V>
void feed(digest& hash, const onager::box_hit<V>& hit) {
    hash.add(hit.t, hit.normal, hit.started_inside, hit.faces, hit.box);
}
template <class V>
void feed(digest& hash, const onager::arc_hit<V>& hit) {
    hash.add(static_cast<const onager::point_hit<V>&>(hit), hit.velocity);
}
template <class Hit>
void feed(digest& hash, const onager::indexed<Hit>& hit) {
    hash.add(static_cast<const Hit&>(hit), hit.index);
}

} // namespace hashes
