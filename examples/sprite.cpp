// Moves a sprite along a parabola in pixels, as a cocos2d-x action would.
#include <onager/ballistics.hpp>

#include <cstdio>

namespace {

// The engine's own types. Onager needs no adapter for a vector with an x and a y.
struct Vec2 {
    float x, y;
};
struct Sprite {
    Vec2 position;
};

/// In cocos2d-x this would derive from ActionInterval, with the flight's duration as its own.
struct ParabolaTo {
    Sprite* target;
    onager::shot<Vec2> flight;

    /// The engine calls this each frame, with the fraction of the duration that has passed.
    void update(float fraction) const { target->position = flight.position_at_fraction(fraction); }
};

} // namespace

int main() {
    // Positions are in pixels, so gravity is scaled to pixels too. Times stay in seconds.
    constexpr float pixels_per_metre = 32;
    constexpr float gravity = 9.8F * pixels_per_metre;

    Sprite sprite{{100, 200}};
    const auto flight =
        onager::launch_at_angle(sprite.position, {500, 300}, onager::degrees(60.F), gravity);
    if (!flight) {
        std::puts(onager::describe(flight.error()));
        return 1;
    }

    const ParabolaTo action{&sprite, *flight};
    std::printf("The action lasts %.2f s.\n", static_cast<double>(flight->duration));
    for (int frame = 0; frame <= 10; ++frame) {
        const float fraction = static_cast<float>(frame) / 10;
        action.update(fraction);
        std::printf("%.2f: (%.1f, %.1f)\n", static_cast<double>(fraction),
                    static_cast<double>(sprite.position.x), static_cast<double>(sprite.position.y));
    }
}
