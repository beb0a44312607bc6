// Mistakes that must not compile. The `check` script builds each block alone and expects exactly
// one error, with the text after `//`. With no block chosen, the file must compile.
#include <onager/onager.hpp>

struct rectangle {
    float x, y, width, height;
};
struct point {
    float x, y;
};
struct enemy {
    int health;
    rectangle box;
};
enum layer { player, walls };

int main() {
    const glm::vec2 flat{1, 2};
#if MISUSE == 1 // an angle needs its unit
    (void)onager::launch_at_angle(flat, {10, 0}, 45.F, 9.8);
#elif MISUSE == 2  // in 3D gravity must be a vector
    (void)onager::launch_at_speed(glm::vec3{0}, {10, 0, 0}, 20, 9.8);
#elif MISUSE == 3  // not a 2D or 3D vector type
    (void)onager::launch_at_speed(rectangle{}, rectangle{}, 20, 9.8);
#elif MISUSE == 4  // deleted
    (void)onager::filter<>{player};
#elif MISUSE == 5  // constant expression\|constexpr
    constexpr onager::filter<std::uint32_t> too_wide{onager::layers(36)};
#elif MISUSE == 6  // must have the inputs' dimension
    glm::vec2 points[8];
    (void)onager::batch::sample(onager::shot<glm::vec3>{}, points);
#elif MISUSE == 7  // must be writable
    glm::vec2 points[8];
    const auto copies = onager::batch::field(points, [](glm::vec2 point) { return point; });
    (void)onager::batch::sample(onager::shot<glm::vec2>{}, copies);
#elif MISUSE == 8  // no matching
    (void)onager::trajectory<point>{{0, 0}, {3, 4}, 9.8F};
#elif MISUSE == 9  // the projection comes before
    const onager::aabb<glm::vec2> boxes[1]{};
    (void)onager::batch::overlapping(boxes[0], boxes, {}, onager::edges::open);
#elif MISUSE == 10 // an angle needs its unit
    (void)onager::velocity_from(flat, 45, 20, 9.8);
#elif MISUSE == 11 // angles need their unit
    glm::vec2 points[8];
    float numbers[8];
    (void)onager::batch::launch_at_angle(flat, points, numbers, 9.8, points, numbers, {});
#elif MISUSE == 12 // in 3D gravity must be a vector
    (void)onager::intercept(glm::vec3{0}, {}, 20, 9.8);
#elif MISUSE == 13 // in 3D, pass gravity as a vector
    onager::world<glm::vec3>{}.set_gravity(9.8);
#elif MISUSE == 14 // not a 2D or 3D vector type
    (void)onager::overlaps(onager::aabb<rectangle>{}, onager::aabb<rectangle>{});
#elif MISUSE == 15 // needs vectors of float or double
    onager::trajectory<glm::ivec2> path;
#elif MISUSE == 16 // not a box type
    (void)onager::to_aabb(flat);
#elif MISUSE == 17 // round it first
    (void)onager::to_aabb<glm::ivec2>(rectangle{});
#elif MISUSE == 18 // differ in dimension
    (void)onager::from_aabb<rectangle>(onager::aabb<glm::vec3>{});
#elif MISUSE == 19 // pass a projection
    const enemy enemies[1]{};
    (void)onager::box_index<point>{}.build(enemies);
#elif MISUSE == 20 // pass a projection
    const enemy enemies[1]{};
    (void)onager::pair_finder<point>{}.find(enemies);
#elif MISUSE == 21 // must have the dimension and the scalar type
    const rectangle rectangles[1]{};
    (void)onager::pair_finder<glm::dvec2>{}.find(rectangles);
#elif MISUSE == 22 // pass a projection
    const enemy enemies[1]{};
    (void)onager::batch::containing(flat, enemies, {});
#elif MISUSE == 23 // must be a range of aabb
    const enemy enemies[1]{};
    (void)onager::predict_bounces(onager::trajectory<point>{}, 1, enemies, {});
#endif
    return onager::launch_at_angle(flat, {10, 0}, onager::degrees(45), 9.8) ? 0 : 1;
}
