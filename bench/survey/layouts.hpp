// The ways in which a caller may hold items, each readable by a batch call and by a plain loop.
//
// A layout is made from a vector of items. Its `part(slice)` has `get(i)` and `set(i, item)` for
// the plain loop, and `view()` for Onager.
#pragma once

#include "../harness/inputs.hpp"
#include "../harness/trial.hpp"

#include <onager/onager.hpp>

#include <cstring>

/// The survey's own plumbing costs no call on either side, even in a debug build.
#if defined(_MSC_VER)
#define SURVEY_INLINE
#else
#define SURVEY_INLINE __attribute__((always_inline))
#endif

namespace bench::survey {

template <class Item>
struct as_vectors {
    static constexpr const char* name = "array";
    std::vector<Item> items;
    Item* first = items.data();

    explicit as_vectors(std::vector<Item> given) : items{std::move(given)} {}

    struct part_type {
        Item* at;
        std::size_t count;

        SURVEY_INLINE const Item& get(std::size_t i) const { return at[i]; }
        SURVEY_INLINE void set(std::size_t i, const Item& item) const { at[i] = item; }
        SURVEY_INLINE auto view() const { return onager::span{at, count}; }
    };
    SURVEY_INLINE part_type part(const slice& s) const { return {first + s.first, s.count}; }
};

/// The same array, which Onager is given one item at a time.
template <class Item>
struct one_by_one : as_vectors<Item> {
    static constexpr const char* name = "single";
    using as_vectors<Item>::as_vectors;
};

template <template <class> class Layout>
inline constexpr bool is_single = false;
template <>
inline constexpr bool is_single<one_by_one> = true;
template <template <class> class Layout>
inline constexpr checks checks_of = is_single<Layout> ? checks::each_item : checks::once;

template <class Item>
struct in_entities {
    static constexpr const char* name = "projection";
    struct entity {
        int health;
        Item item;
        float mass;
    };
    std::vector<entity> entities;
    entity* first = entities.data();

    explicit in_entities(const std::vector<Item>& given) : entities(given.size()) {
        for (std::size_t i = 0; i < given.size(); ++i) {
            entities[i].item = given[i];
        }
    }

    struct part_type {
        entity* at;
        std::size_t count;

        SURVEY_INLINE const Item& get(std::size_t i) const { return at[i].item; }
        SURVEY_INLINE void set(std::size_t i, const Item& item) const { at[i].item = item; }
        SURVEY_INLINE auto view() const {
            return onager::batch::field(onager::span{at, count}, &entity::item);
        }
    };
    SURVEY_INLINE part_type part(const slice& s) const { return {first + s.first, s.count}; }
};

/// Items whose scalars lie `stride` apart, starting at `at`.
template <class Item>
struct strided;

template <glm::length_t N, class T>
struct strided<glm::vec<N, T>> {
    using scalar = T;
    T* at;
    std::size_t stride, count;

    SURVEY_INLINE glm::vec<N, T> get(std::size_t i) const {
        if constexpr (N == 2) return {at[i], at[stride + i]};
        if constexpr (N == 3) return {at[i], at[stride + i], at[2 * stride + i]};
    }
    SURVEY_INLINE void set(std::size_t i, const glm::vec<N, T>& v) const {
        at[i] = v.x;
        at[stride + i] = v.y;
        if constexpr (N == 3) at[2 * stride + i] = v.z;
    }
    SURVEY_INLINE auto view() const {
        const onager::span x{at, count}, y{at + stride, count};
        if constexpr (N == 2) return onager::batch::components(x, y);
        if constexpr (N == 3) {
            return onager::batch::components(x, y, onager::span{at + 2 * stride, count});
        }
    }
    /// The vectors that follow these, `steps` members on.
    SURVEY_INLINE strided next(std::size_t steps = 1) const {
        return {at + steps * N * stride, stride, count};
    }
};

template <class V>
struct strided<onager::aabb<V>> : strided<V> {
    SURVEY_INLINE onager::aabb<V> get(std::size_t i) const {
        return {strided<V>::get(i), this->next().get(i)};
    }
    SURVEY_INLINE auto view() const {
        return onager::batch::boxes(strided<V>::view(), this->next().view());
    }
};

template <class V>
struct strided<onager::trajectory<V>> : strided<V> {
    SURVEY_INLINE onager::trajectory<V> get(std::size_t i) const {
        return {strided<V>::get(i), this->next().get(i), this->next(2).get(i)};
    }
    SURVEY_INLINE auto view() const {
        return onager::batch::trajectories(strided<V>::view(), this->next().view(),
                                           this->next(2).view());
    }
};

template <class Item>
struct as_components {
    static constexpr const char* name = "components";
    using T = typename strided<Item>::scalar;
    static constexpr std::size_t fields = sizeof(Item) / sizeof(T);

    std::size_t stride; ///< Padded, or all the arrays would compete for one set of the cache.
    std::vector<T> scalars = std::vector<T>(fields * stride);
    T* first = scalars.data();

    explicit as_components(const std::vector<Item>& given) : stride{given.size() + 80} {
        const auto* bytes = reinterpret_cast<const char*>(given.data());
        for (std::size_t k = 0; k < given.size() * fields; ++k) {
            std::memcpy(&scalars[k % fields * stride + k / fields], bytes + k * sizeof(T),
                        sizeof(T));
        }
    }
    SURVEY_INLINE strided<Item> part(const slice& s) const {
        if constexpr (onager::is_vector<Item>) {
            return {first + s.first, stride, s.count};
        } else {
            return {{first + s.first, stride, s.count}};
        }
    }
};

/// Moves the scalars of an output's `part` to `answers`.
template <class Part>
void take(const Part& part, std::vector<double>& answers) {
    using item = std::decay_t<decltype(part.get(0))>;
    for (std::size_t i = 0; i < part.count; ++i) {
        const item value = part.get(i);
        if constexpr (std::is_arithmetic_v<item>) {
            answers.push_back(static_cast<double>(value));
        } else {
            for (glm::length_t axis = 0; axis < item::length(); ++axis) {
                answers.push_back(static_cast<double>(value[axis]));
            }
        }
        part.set(i, item(0));
    }
}

/// Such as "sweep, projection, 3D double".
template <class V>
std::string name_of(const std::string& call, const char* interface) {
    return call + ", " + interface + (V::length() == 2 ? ", 2D " : ", 3D ") +
           (sizeof(typename V::value_type) == 4 ? "float" : "double");
}

template <class V>
V draw_vector(draws& draw, float low, float high) {
    return V(draw.vector<glm::vec<V::length(), float>>(low, high));
}

} // namespace bench::survey
