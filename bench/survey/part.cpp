// The part of the survey that SURVEY_PART names, for the vector glm::SURVEY_VECTOR.
#include "launches.hpp"
#include "queries.hpp"
#include "samples.hpp"
#include "shapes.hpp"

namespace bench::survey {
namespace {

const sizes every_size{1, 7, 100, 4096, 1000000};

template <class V, template <class> class... Layouts>
struct parts {
    static void launches() { (add_every_launch<V, Layouts>(every_size), ...); }
    static void samples() { (add_every_sampling<V, Layouts>(every_size), ...); }
    static void queries() { (add_every_query<V, Layouts>(every_size), ...); }
    static void shapes() { add_every_shape_call<V>(every_size); }

    /// Filters have no vector, so each of the four stands for a width of mask.
    static void filters() {
        using narrow = std::conditional_t<V::length() == 2, std::uint8_t, std::uint16_t>;
        using broad = std::conditional_t<V::length() == 2, std::uint32_t, std::uint64_t>;
        using Bits = std::conditional_t<sizeof(typename V::value_type) == 4, narrow, broad>;
        add_filters<Bits, one_by_one>(every_size);
        add_filters<Bits, as_vectors>(every_size);
        add_filters<Bits, in_entities>(every_size);
    }
};

using chosen = parts<glm::SURVEY_VECTOR, one_by_one, as_vectors, in_entities, as_components>;
const bool added = (chosen::SURVEY_PART(), true);

} // namespace
} // namespace bench::survey
