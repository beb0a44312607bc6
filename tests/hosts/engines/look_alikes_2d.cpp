// The 2D types of engines that Debian does not package.
#include "look_alikes.hpp"
#include "tour/tour.hpp"

void tour::visit_hosts() {
    visit_vector<unreal::FVector2D>("like Unreal's FVector2D");
    visit_vector<godot::Vector2>("like godot::Vector2");
    visit_vector<cocos2d::Vec2>("like cocos2d::Vec2");
    visit_vector<ax::Vec2>("like ax::Vec2");
    visit_vector<raylib::Vector2>("like raylib's Vector2");

    visit_rectangle<unreal::FVector2D>(unreal::FBox2D{{1, 2}, {4, 6}, true});
    visit_rectangle<godot::Vector2>(godot::Rect2{{1, 2}, {3, 4}});
    visit_rectangle<cocos2d::Vec2>(cocos2d::Rect{{1, 2}, {3, 4}});
    visit_rectangle<raylib::Vector2>(raylib::Rectangle{1, 2, 3, 4});
    convert_rectangle<ax::Vec2>(ax::Rect{{1, 2}, {3, 4}});
    convert_rectangle<sfml3::Vector2f>(sfml3::FloatRect{{1, 2}, {3, 4}});
    convert_rectangle<unreal::FIntPoint>(unreal::FIntRect{{1, 2}, {4, 6}});
}
