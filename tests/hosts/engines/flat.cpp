// The 2D libraries: SFML, SDL, Box2D and Chipmunk.
#include <SDL_rect.h>
#include <SFML/Graphics/Rect.hpp>
#include <box2d/b2_collision.h>
#include <chipmunk/chipmunk.h>

using namespace sf;

#include "tour/tour.hpp"

void tour::visit_hosts() {
    visit_vector<sf::Vector2f>("sf::Vector2f");
    visit_vector<SDL_FPoint>("SDL_FPoint");
    visit_vector<b2Vec2>("b2Vec2");
    visit_vector<cpVect>("cpVect");

    visit_rectangle<sf::Vector2f>(sf::FloatRect{1, 2, 3, 4});
    visit_rectangle<SDL_FPoint>(SDL_FRect{1, 2, 3, 4});
    visit_rectangle<SDL_Point>(SDL_Rect{1, 2, 3, 4});
    visit_rectangle<b2Vec2>(b2AABB{{1, 2}, {4, 6}});
    visit_rectangle<cpVect>(cpBBNew(1, 2, 4, 6));
    convert_rectangle<sf::Vector2i>(sf::IntRect{1, 2, 3, 4});
}
