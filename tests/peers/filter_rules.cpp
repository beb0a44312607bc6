// The box2d, bullet and chipmunk rules, against overlapping bodies in the engines themselves.
#include "support.hpp"

#include <onager/filtering/rules.hpp>

#ifdef ONAGER_HAVE_BOX2D
#include <box2d/box2d.h>
#endif
#ifdef ONAGER_HAVE_BULLET
#include <btBulletCollisionCommon.h>
#endif
#ifdef ONAGER_HAVE_CHIPMUNK
#include <chipmunk/chipmunk.h>
#endif

namespace {

using filter = onager::filter<std::uint16_t>;

template <class Rule, class Engine>
void compare(Rule rule, Engine collides) {
    test::draws draw{1};
    const auto any_filter = [&] {
        const auto bits = [&] { return draw.bits() & 0x8003; };
        return filter{bits(), bits(), bits(), draw.integer(-2, 2)};
    };
    for (int i = 0; i < 1000; ++i) {
        const filter a = any_filter(), b = any_filter();
        const bool expected = collides(a, b);
        const onager::verdict<> v = evaluate(a, b, rule);
        CHECK(v.a_responds == expected);
        CHECK(v.b_responds == expected);
        CHECK(v.notified() == expected);
    }
}

#ifdef ONAGER_HAVE_BOX2D
TEST_CASE("the box2d rule is Box2D's") {
    compare(onager::rules::box2d{}, [](const filter& a, const filter& b) {
        b2World world{{0, 0}};
        b2CircleShape shape;
        shape.m_radius = 1;
        for (const filter& f : {a, b}) {
            b2BodyDef body;
            body.type = b2_dynamicBody;
            b2FixtureDef fixture;
            fixture.shape = &shape;
            fixture.filter.categoryBits = f.category;
            fixture.filter.maskBits = f.collision;
            fixture.filter.groupIndex = static_cast<int16>(f.group);
            world.CreateBody(&body)->CreateFixture(&fixture);
        }
        world.Step(0.01F, 1, 1);
        return world.GetContactCount() > 0;
    });
    const filter defaults = onager::rules::box2d::default_filter;
    CHECK(defaults.category == b2Filter{}.categoryBits);
    CHECK(defaults.collision == b2Filter{}.maskBits);
}
#else
TEST_CASE("the box2d rule is Box2D's" * doctest::skip()) {}
#endif

#ifdef ONAGER_HAVE_BULLET
TEST_CASE("the bullet rule is Bullet's") {
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    compare(onager::rules::bullet{}, [&](const filter& a, const filter& b) {
        btSphereShape shape{1};
        btCollisionObject first, second;
        first.setCollisionShape(&shape);
        second.setCollisionShape(&shape);
        btDbvtBroadphase broadphase;
        btCollisionWorld world{&dispatcher, &broadphase, &configuration};
        world.addCollisionObject(&first, a.category, a.collision);
        world.addCollisionObject(&second, b.category, b.collision);
        world.computeOverlappingPairs();
        return world.getPairCache()->getNumOverlappingPairs() > 0;
    });
}
#else
TEST_CASE("the bullet rule is Bullet's" * doctest::skip()) {}
#endif

#ifdef ONAGER_HAVE_CHIPMUNK
TEST_CASE("the chipmunk rule is Chipmunk's") {
    cpSpace* space = cpSpaceNew();
    cpBody* bodies[2];
    cpShape* shapes[2];
    for (int i = 0; i < 2; ++i) {
        bodies[i] = cpSpaceAddBody(space, cpBodyNew(1, 1));
        shapes[i] = cpSpaceAddShape(space, cpCircleShapeNew(bodies[i], 1, cpvzero));
    }
    bool touched = false;
    cpCollisionHandler* handler = cpSpaceAddDefaultCollisionHandler(space);
    handler->userData = &touched;
    handler->preSolveFunc = [](cpArbiter*, cpSpace*, void* flag) -> cpBool {
        *static_cast<bool*>(flag) = true;
        return cpFalse;
    };
    compare(onager::rules::chipmunk{}, [&](const filter& a, const filter& b) {
        cpShapeSetFilter(shapes[0], {static_cast<cpGroup>(a.group), a.category, a.collision});
        cpShapeSetFilter(shapes[1], {static_cast<cpGroup>(b.group), b.category, b.collision});
        touched = false;
        cpSpaceStep(space, 0.01);
        return touched;
    });
    cpSpaceFree(space);
    for (int i = 0; i < 2; ++i) {
        cpShapeFree(shapes[i]);
        cpBodyFree(bodies[i]);
    }
}
#else
TEST_CASE("the chipmunk rule is Chipmunk's" * doctest::skip()) {}
#endif

} // namespace
