// What the world rows ask of an engine.
#pragma once

#include <onager/geometry/aabb.hpp>

#include <glm/glm.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench::worlds {

/// Lengths are pixels, and a step is one unit of time.
struct actor {
    onager::aabb<glm::vec2> box;
    glm::vec2 velocity;
    std::uint16_t category = 1;
    std::uint16_t meets = 1;
    bool is_static = false;
};

struct setting {
    glm::vec2 gravity{};
    bool is_solid = false; ///< Otherwise bodies pass through each other, and only report it.
    bool bounces = false;
};

/// Each counts its begins and separations. Actors are numbered by the caller, from 0.
class engine {
public:
    virtual ~engine() = default;
    virtual void add(std::size_t number, const actor& newcomer) = 0;
    virtual void remove(std::size_t number) = 0;
    virtual void set_velocity(std::size_t number, glm::vec2 velocity) = 0;
    [[nodiscard]] virtual glm::vec2 center(std::size_t number) const = 0;
    virtual void step() = 0;

    long begins = 0;
    long separations = 0;
};

struct peer {
    std::string name;
    std::function<std::unique_ptr<engine>(const setting&, std::size_t actors)> make;
};

/// Chipmunk with its tree, and with a spatial hash for each size of cell. Empty if it is absent.
std::vector<peer> chipmunk_peers(bool with_tree, const std::vector<float>& cells);
/// Those, and Box2D.
std::vector<peer> all_peers(const std::vector<float>& cells);

} // namespace bench::worlds
