// Aimed shots, fired in the real engines.
#include "../support.hpp"

#include <onager/ballistics.hpp>

#ifdef ONAGER_HAVE_BOX2D
#include <box2d/box2d.h>
#endif
#ifdef ONAGER_HAVE_CHIPMUNK
#include <chipmunk/chipmunk.h>
#endif
#ifdef ONAGER_HAVE_BULLET
#include <btBulletDynamicsCommon.h>
#endif

#include <algorithm>
#include <vector>

using onager::step_model;

namespace {

using path = std::vector<glm::dvec3>;

template <class V>
glm::dvec3 widen(const V& v) {
    const auto parts = onager::detail::to_wide(v);
    return {parts.x, parts.y, parts.length() == 3 ? parts[parts.length() - 1] : 0};
}

/// Aims each kind of launch, in the engine's own vectors, and has `Engine::fire` run it. The body
/// must pass the target, and every point of the preview, within 1e-4 of the range.
template <class Engine>
void fire_aimed_shots() {
    using V = typename Engine::vector;
    using T = onager::scalar_of<V>;
    test::draws draw{61};
    const auto between = [&](double low, double high) {
        return static_cast<T>(draw.between(low, high));
    };
    const V origin = Engine::make(0, 0, 0);
    const V gravity = Engine::make(0, -10, 0);
    int fired = 0;
    double longest = 0;
    for (int i = 0; i < 300; ++i) {
        CAPTURE(i);
        const T step = T{1} / static_cast<T>(30 << (i % 3));
        const T damping = i % 7 == 0 ? 0 : between(0, 0.6);
        const step_model model = Engine::model(step, damping);
        const V end = Engine::make(between(10, 50), between(-8, 5), between(-10, 10));
        const auto which = i % 2 == 0 ? onager::arc::low : onager::arc::high;
        const auto shot =
            i % 5 == 0   ? onager::launch_in_time(origin, end, between(1, 5), gravity, model)
            : i % 5 == 1 ? onager::launch_at_angle(origin, end, onager::degrees(between(30, 65)),
                                                   gravity, model)
            : i % 5 == 2
                ? onager::launch_with_apex(origin, end, between(6, 25), gravity, model)
                : onager::launch_at_speed(origin, end, between(22, 35), gravity, model, which);
        if (shot.error() == onager::error::out_of_reach) continue;
        if (shot.error() == onager::error::over_speed_cap) continue;
        REQUIRE(shot);
        if (shot->duration > 5) continue;

        const double steps = static_cast<double>(shot->duration) / model.step();
        const auto whole = static_cast<std::size_t>(steps);
        const path flown = Engine::fire(shot->velocity, gravity, step, damping, whole + 1);
        const glm::dvec3 passed =
            glm::mix(flown[whole], flown[whole + 1], steps - std::floor(steps));
        double worst = glm::distance(passed, widen(end));
        const auto preview = onager::samples_every(*shot, step);
        for (std::size_t n = 0; n + 1 < preview.size(); ++n) {
            worst = std::max(worst, glm::distance(flown[n], widen(preview[n])));
        }
        CHECK(worst < 1e-4 * glm::length(widen(end)));
        longest = std::max(longest, static_cast<double>(shot->duration));
        ++fired;
    }
    CHECK(fired > 200);
    CHECK(longest > 4.8);

    // Without the model the same body lands far off, so the checks above can fail.
    const V end = Engine::make(20, 0, 0);
    const auto naive = onager::launch_in_time(origin, end, 2, gravity);
    const path flown = Engine::fire(naive->velocity, gravity, T{1} / 60, T{1} / 10, 120);
    CHECK(glm::distance(flown.back(), widen(end)) > 1.5);
}

} // namespace

#ifdef ONAGER_HAVE_BOX2D
namespace {
struct box2d {
    using vector = b2Vec2;
    static b2Vec2 make(float x, float y, float /*z*/) { return {x, y}; }
    static step_model model(float step, float damping) {
        return step_model::box2d_2(step, damping);
    }

    static path fire(b2Vec2 velocity, b2Vec2 gravity, float step, float damping,
                     std::size_t steps) {
        b2World world{gravity};
        b2BodyDef definition;
        definition.type = b2_dynamicBody;
        definition.linearVelocity = velocity;
        definition.linearDamping = damping;
        b2Body* body = world.CreateBody(&definition);
        b2CircleShape ball;
        ball.m_radius = 0.1F;
        body->CreateFixture(&ball, 1);
        path flown{widen(body->GetPosition())};
        while (flown.size() <= steps) {
            world.Step(step, 8, 3);
            flown.push_back(widen(body->GetPosition()));
        }
        return flown;
    }
};
} // namespace

TEST_CASE("aimed shots land in Box2D") {
    fire_aimed_shots<box2d>();
}

TEST_CASE("Box2D cuts just the shots that the model refuses") {
    const float step = 1 / 60.F;
    const b2Vec2 gravity{0, -10};
    for (const b2Vec2 velocity :
         {b2Vec2{300, 300}, b2Vec2{86, 86}, b2Vec2{84, 84}, b2Vec2{0, -108}, b2Vec2{0, -112}}) {
        const onager::trajectory<b2Vec2> start{{0, 0}, velocity, gravity};
        const step_model model = step_model::box2d_2(step);
        const auto uncut = onager::fly_for(start, 1, model.with_speed_cap(1e6));
        const glm::dvec3 landed = box2d::fire(velocity, gravity, step, 0, 60).back();
        const bool cut = glm::distance(landed, widen(uncut->end)) > 0.01;
        CHECK(onager::fly_for(start, 1, model).error() ==
              (cut ? onager::error::over_speed_cap : onager::error::none));
    }
}
#else
TEST_CASE("aimed shots land in Box2D" * doctest::skip()) {}
#endif

#ifdef ONAGER_HAVE_CHIPMUNK
namespace {
struct chipmunk {
    using vector = cpVect;
    static cpVect make(double x, double y, double /*z*/) { return {x, y}; }
    static step_model model(double step, double loss) {
        return step_model::chipmunk(step, 1 - loss);
    }

    static path fire(cpVect velocity, cpVect gravity, double step, double loss, std::size_t steps) {
        cpSpace* space = cpSpaceNew();
        cpSpaceSetGravity(space, gravity);
        cpSpaceSetDamping(space, 1 - loss);
        cpBody* body = cpSpaceAddBody(space, cpBodyNew(1, 1));
        cpBodySetVelocity(body, velocity);
        path flown{widen(cpBodyGetPosition(body))};
        while (flown.size() <= steps) {
            cpSpaceStep(space, step);
            flown.push_back(widen(cpBodyGetPosition(body)));
        }
        cpSpaceFree(space);
        cpBodyFree(body);
        return flown;
    }
};
} // namespace

TEST_CASE("aimed shots land in Chipmunk") {
    fire_aimed_shots<chipmunk>();
}
#else
TEST_CASE("aimed shots land in Chipmunk" * doctest::skip()) {}
#endif

#ifdef ONAGER_HAVE_BULLET
namespace {
struct bullet {
    using vector = btVector3;
    static btVector3 make(btScalar x, btScalar y, btScalar z) { return {x, y, z}; }
    static step_model model(btScalar step, btScalar damping) {
        return step_model::bullet(step, damping);
    }

    static path fire(const btVector3& velocity, const btVector3& gravity, btScalar step,
                     btScalar damping, std::size_t steps) {
        btDefaultCollisionConstructionInfo pools;
        pools.m_defaultMaxPersistentManifoldPoolSize = 4;
        pools.m_defaultMaxCollisionAlgorithmPoolSize = 4;
        btDefaultCollisionConfiguration configuration{pools};
        btCollisionDispatcher dispatcher{&configuration};
        btDbvtBroadphase broadphase;
        btSequentialImpulseConstraintSolver solver;
        btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};
        world.setGravity(gravity);
        btSphereShape ball{0.1F};
        btRigidBody body{1, nullptr, &ball, {1, 1, 1}};
        body.setDamping(damping, 0);
        body.setLinearVelocity(velocity);
        world.addRigidBody(&body);
        path flown{widen(body.getCenterOfMassPosition())};
        while (flown.size() <= steps) {
            world.stepSimulation(step, 1, step);
            flown.push_back(widen(body.getCenterOfMassPosition()));
        }
        world.removeRigidBody(&body);
        return flown;
    }
};
} // namespace

TEST_CASE("aimed shots land in Bullet") {
    fire_aimed_shots<bullet>();
}
#else
TEST_CASE("aimed shots land in Bullet" * doctest::skip()) {}
#endif
