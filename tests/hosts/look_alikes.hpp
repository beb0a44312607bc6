// Stand-ins for the types of engines that Debian does not package. Each keeps what Onager can see
// of the real one: its fields' names and order, its constructors, its size and its alignment.
#pragma once

#include <cstdint>

namespace unreal {

// The default constructors leave the fields unset, and the others are not constexpr.
// NOLINTBEGIN(modernize-use-equals-default)
struct FVector2D {
    double X, Y;
    FVector2D() {}
    FVector2D(double x, double y) : X{x}, Y{y} {}
};
struct FVector {
    double X, Y, Z;
    FVector() {}
    explicit FVector(double all) : X{all}, Y{all}, Z{all} {}
    FVector(FVector2D flat, double z) : X{flat.X}, Y{flat.Y}, Z{z} {}
    FVector(double x, double y, double z) : X{x}, Y{y}, Z{z} {}
};
// NOLINTEND(modernize-use-equals-default)
struct FQuat {
    double X, Y, Z, W;
};
struct FBox2D {
    FVector2D Min, Max;
    bool bIsValid;
};
struct FBox {
    FVector Min, Max;
    std::uint8_t IsValid;
};
struct FIntPoint {
    std::int32_t X, Y;
};
struct FIntRect {
    FIntPoint Min, Max;
};

} // namespace unreal

namespace godot {

struct Vector2 {
    union {
        float x = 0;
        float width;
    };
    union {
        float y = 0;
        float height;
    };
    Vector2() = default;
    Vector2(float p_x, float p_y) : x{p_x}, y{p_y} {}
};
struct Vector3 {
    // An anonymous struct is an extension, which the real type uses too.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wpedantic"
    union {
        struct {
            float x, y, z;
        };
        float coord[3] = {0, 0, 0};
    };
#pragma GCC diagnostic pop
    Vector3() = default;
    Vector3(float p_x, float p_y, float p_z) {
        x = p_x;
        y = p_y;
        z = p_z;
    }
};
struct Rect2 {
    Vector2 position, size;
};
struct AABB {
    Vector3 position, size;
};

} // namespace godot

namespace cocos2d {

struct Vec2 {
    float x = 0, y = 0;
    Vec2() = default;
    Vec2(float xx, float yy) : x{xx}, y{yy} {}
    Vec2(const float* array) : x{array[0]}, y{array[1]} {}
    Vec2(const Vec2& from, const Vec2& to) : x{to.x - from.x}, y{to.y - from.y} {}
    Vec2(const Vec2&) = default;
    Vec2& operator=(const Vec2&) = default;
    ~Vec2() {} // NOLINT(modernize-use-equals-default): so it is not trivially copyable
};
struct Size {
    float width = 0, height = 0;
};
struct Rect {
    Vec2 origin;
    Size size;
};

} // namespace cocos2d

namespace ax {

struct Vec2 {
    union {
        float x = 0;
        float width;
    };
    union {
        float y = 0;
        float height;
    };
    constexpr Vec2() = default;
    constexpr Vec2(float xx, float yy) : x{xx}, y{yy} {}
};
struct Rect {
    Vec2 origin, size;
};

} // namespace ax

namespace raylib {

struct Vector2 {
    float x, y;
};
struct Vector3 {
    float x, y, z;
};
struct Rectangle {
    float x, y, width, height;
};
struct BoundingBox {
    Vector3 min, max;
};

} // namespace raylib

namespace sfml3 {

struct Vector2f {
    constexpr Vector2f() = default;
    constexpr Vector2f(float across, float down) : x{across}, y{down} {}
    float x{}, y{};
};
struct FloatRect {
    Vector2f position, size;
};

} // namespace sfml3

namespace JPH {

class alignas(16) Vec3 {
public:
    Vec3() = default;
    Vec3(float inX, float inY, float inZ) : mF32{inX, inY, inZ, inZ} {}
    [[nodiscard]] float GetX() const { return mF32[0]; }
    [[nodiscard]] float GetY() const { return mF32[1]; }
    [[nodiscard]] float GetZ() const { return mF32[2]; }

private:
    float mF32[4];
};
struct AABox {
    Vec3 mMin, mMax;
};

} // namespace JPH
