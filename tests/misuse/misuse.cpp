// Mistakes that must not compile. The `check` script builds each block alone and expects exactly
// one error, with the text after `//`. With no block chosen, the file must compile.
#include <onager/onager.hpp>

struct rectangle {
    float x, y, width, height;
};
enum layer { player, walls };

int main() {
    const glm::vec2 flat{1, 2};
#if MISUSE == 1 // an angle needs its unit
    (void)onager::launch_at_angle(flat, {10, 0}, 45.F, 9.8);
#elif MISUSE == 2 // in 3D gravity must be a vector
    (void)onager::launch_at_speed(glm::vec3{0}, {10, 0, 0}, 20, 9.8);
#elif MISUSE == 3 // not a 2D or 3D vector type
    (void)onager::launch_at_speed(rectangle{}, rectangle{}, 20, 9.8);
#elif MISUSE == 4 // deleted
    (void)onager::filter<>{player};
#elif MISUSE == 5 // constant expression\|constexpr
    constexpr onager::filter<std::uint32_t> too_wide{onager::layers(36)};
#endif
    return onager::launch_at_angle(flat, {10, 0}, onager::degrees(45), 9.8) ? 0 : 1;
}
