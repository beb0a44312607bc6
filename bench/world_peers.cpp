// Chipmunk and Box2D as contact worlds, each at its cheapest: no rotation, no sleeping, one
// iteration of the solver, and no continuous collision.
#include "world_peers.hpp"

#ifdef ONAGER_HAVE_CHIPMUNK
#include <chipmunk/chipmunk.h>
#endif
#ifdef ONAGER_HAVE_BOX2D
#include <box2d/box2d.h>
#endif

#include <limits>

namespace bench::worlds {
namespace {

#ifdef ONAGER_HAVE_CHIPMUNK
class chipmunk final : public engine {
public:
    /// A `cell` of 0 keeps the tree.
    chipmunk(const setting& rules, std::size_t actors, float cell)
        : is_solid_{rules.is_solid}, shapes_(actors) {
        cpSpaceSetGravity(space_, convert(rules.gravity));
        cpSpaceSetIterations(space_, 1);
        // A larger table costs its clearing in each step.
        const auto table = static_cast<int>(std::min<std::size_t>(4 * actors, 80'000));
        if (cell != 0) cpSpaceUseSpatialHash(space_, static_cast<cpFloat>(cell), table);
        cpCollisionHandler* handler = cpSpaceAddCollisionHandler(space_, 0, 0);
        handler->userData = this;
        handler->beginFunc = [](cpArbiter*, cpSpace*, void* self) -> cpBool {
            auto& world = *static_cast<chipmunk*>(self);
            ++world.begins;
            return world.is_solid_; // a pair that is ignored skips the rest of its work
        };
        handler->separateFunc = [](cpArbiter*, cpSpace*, void* self) {
            ++static_cast<chipmunk*>(self)->separations;
        };
    }
    chipmunk(const chipmunk&) = delete;
    chipmunk& operator=(const chipmunk&) = delete;
    ~chipmunk() override {
        const cpBody* ground = cpSpaceGetStaticBody(space_);
        cpSpaceFree(space_);
        for (cpShape* shape : shapes_) {
            if (cpShapeGetBody(shape) != ground) cpBodyFree(cpShapeGetBody(shape));
            cpShapeFree(shape);
        }
    }

    void add(std::size_t number, const actor& newcomer) override {
        cpBody* body = cpSpaceGetStaticBody(space_);
        cpVect origin{0, 0};
        if (!newcomer.is_static) {
            body = cpSpaceAddBody(space_, cpBodyNew(1, std::numeric_limits<cpFloat>::infinity()));
            origin = convert(newcomer.box.center());
            cpBodySetPosition(body, origin);
            cpBodySetVelocity(body, convert(newcomer.velocity));
        }
        const cpVect low = convert(newcomer.box.min) - origin;
        const cpVect high = convert(newcomer.box.max) - origin;
        cpShape* shape = cpBoxShapeNew2(body, {low.x, low.y, high.x, high.y}, 0);
        cpShapeSetSensor(shape, !is_solid_);
        cpShapeSetFilter(shape, {0, newcomer.category, newcomer.meets});
        shapes_[number] = cpSpaceAddShape(space_, shape);
    }

    void remove(std::size_t number) override {
        cpBody* body = body_of(number);
        cpSpaceRemoveShape(space_, shapes_[number]);
        cpSpaceRemoveBody(space_, body);
        cpShapeFree(shapes_[number]);
        cpBodyFree(body);
    }

    void set_velocity(std::size_t number, glm::vec2 velocity) override {
        cpBodySetVelocity(body_of(number), convert(velocity));
    }
    [[nodiscard]] glm::vec2 center(std::size_t number) const override {
        const cpVect at = cpBodyGetPosition(body_of(number));
        return {at.x, at.y};
    }
    void step() override { cpSpaceStep(space_, 1); }

private:
    static cpVect convert(glm::dvec2 v) { return {v.x, v.y}; }
    [[nodiscard]] cpBody* body_of(std::size_t number) const {
        return cpShapeGetBody(shapes_[number]);
    }

    bool is_solid_;
    cpSpace* space_ = cpSpaceNew();
    std::vector<cpShape*> shapes_;
};
#endif

#ifdef ONAGER_HAVE_BOX2D
/// It is tuned for metres, so it gets the scene at 8 pixels to one.
class box2d final : public engine, b2ContactListener {
public:
    box2d(const setting& rules, std::size_t actors)
        : is_solid_{rules.is_solid}, world_{convert(rules.gravity)}, bodies_(actors) {
        world_.SetContactListener(this);
        world_.SetAllowSleeping(false);
        world_.SetContinuousPhysics(false);
        world_.SetAutoClearForces(false);
        const b2BodyDef still;
        ground_ = world_.CreateBody(&still);
    }

    void add(std::size_t number, const actor& newcomer) override {
        b2BodyDef moving;
        moving.type = b2_dynamicBody;
        moving.fixedRotation = true;
        moving.position = convert(newcomer.box.center());
        moving.linearVelocity = convert(newcomer.velocity);
        bodies_[number] = newcomer.is_static ? ground_ : world_.CreateBody(&moving);

        const b2Vec2 half = convert(newcomer.box.size() / 2.F);
        b2PolygonShape shape;
        shape.SetAsBox(half.x, half.y, newcomer.is_static ? moving.position : b2Vec2{0, 0}, 0);
        if (!is_solid_) shape.m_radius = 0;
        b2FixtureDef fixture;
        fixture.shape = &shape;
        fixture.density = 1;
        fixture.friction = 0;
        fixture.isSensor = !is_solid_;
        fixture.filter.categoryBits = newcomer.category;
        fixture.filter.maskBits = newcomer.meets;
        bodies_[number]->CreateFixture(&fixture);
    }

    void remove(std::size_t number) override { world_.DestroyBody(bodies_[number]); }
    void set_velocity(std::size_t number, glm::vec2 velocity) override {
        bodies_[number]->SetLinearVelocity(convert(velocity));
    }
    [[nodiscard]] glm::vec2 center(std::size_t number) const override {
        const b2Vec2 at = bodies_[number]->GetPosition();
        return glm::vec2{at.x, at.y} * scale;
    }
    void step() override { world_.Step(1, 1, 1); }

private:
    static constexpr float scale = 8;
    static b2Vec2 convert(glm::vec2 v) { return {v.x / scale, v.y / scale}; }

    void BeginContact(b2Contact*) override { ++begins; }
    void EndContact(b2Contact*) override { ++separations; }

    bool is_solid_;
    b2World world_;
    b2Body* ground_;
    std::vector<b2Body*> bodies_;
};
#endif

} // namespace

std::vector<peer> chipmunk_peers([[maybe_unused]] bool with_tree,
                                 [[maybe_unused]] const std::vector<float>& cells) {
    std::vector<peer> peers;
#ifdef ONAGER_HAVE_CHIPMUNK
    const auto add = [&peers](const char* name, float cell) {
        peers.push_back({name, [cell](const setting& rules, std::size_t actors) {
                             return std::make_unique<chipmunk>(rules, actors, cell);
                         }});
    };
    if (with_tree) add("Chipmunk tree, asserts on", 0);
    for (const float cell : cells)
        add("Chipmunk hash, asserts on", cell);
#endif
    return peers;
}

std::vector<peer> all_peers(const std::vector<float>& cells) {
    std::vector<peer> peers = chipmunk_peers(true, cells);
#ifdef ONAGER_HAVE_BOX2D
    peers.push_back({"Box2D", [](const setting& rules, std::size_t actors) {
                         return std::make_unique<box2d>(rules, actors);
                     }});
#endif
    return peers;
}

} // namespace bench::worlds
