// A sample of the survey in survey/: few items, doubles and projections. bench/run also builds
// these rows at -O0 and -Og.
#include "survey/launches.hpp"
#include "survey/queries.hpp"
#include "survey/samples.hpp"
#include "survey/shapes.hpp"

namespace bench::survey {
namespace {

bool add_rows() {
    const sizes few{1, 7, 100};
    const sizes many{4096};
    add_launches<glm::vec3, one_by_one, launch_at_speed, launch_in_time>(many);
    add_launches<glm::vec2, as_vectors, launch_at_speed>(few);
    add_launches<glm::dvec3, in_entities, launch_at_angle>(many);

    add_samplings<glm::vec3, one_by_one, sampling::lazily, sampling::many_arcs>(many);
    add_samplings<glm::vec3, as_vectors, sampling::by_count>(few);
    add_samplings<glm::dvec2, in_entities, sampling::many_arcs>(many);

    add_lists<glm::vec3, one_by_one, box_query, segment_query>(many);
    add_lists<glm::vec2, as_vectors, box_query>(few);
    add_lists<glm::dvec3, in_entities, sweep_query>(many);
    add_nearest<glm::vec3, as_vectors, segment_query>(few);
    add_filters<std::uint64_t, in_entities>(many);
    add_shape_calls<glm::vec3, box_push, ray_at_circle>(many);
    return true;
}

const bool added = add_rows();

} // namespace
} // namespace bench::survey
