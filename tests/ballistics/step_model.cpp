// Stepped flights, against each engine's update written out as a loop.
#include "flight_oracles.hpp"

#include <array>

using glm::dvec2;
using onager::arc;
using onager::degrees;
using onager::error;
using onager::step_model;
using test::about;
using test::close_to;

namespace {

using body = test::body<dvec2>;
constexpr dvec2 zero{0, 0};

/// `c` is a damping rate, as most engines take it.
struct engine {
    const char* name;
    step_model (*model)(double h, double c);
    void (*step)(dvec2& x, dvec2& v, dvec2 g, double h, double c);
};

void damp_then_pull(dvec2& x, dvec2& v, dvec2 g, double h, double c) {
    v = v * (1 - h * c) + g * h;
    x += v * h;
}
void pull_then_damp(dvec2& x, dvec2& v, dvec2 g, double h, double c) {
    v = (v + g * h) * (1 - h * c);
    x += v * h;
}

const std::array<engine, 10> engines{{
    {"box2d_2", [](double h, double c) { return step_model::box2d_2(h, c); },
     [](dvec2& x, dvec2& v, dvec2 g, double h, double c) {
         v = (v + g * h) / (1 + h * c);
         x += v * h;
     }},
    {"box2d_3", [](double h, double c) { return step_model::box2d_3(h, c); },
     [](dvec2& x, dvec2& v, dvec2 g, double h, double c) {
         for (int i = 0; i < 4; ++i) {
             v = v / (1 + h / 4 * c) + g * (h / 4);
             x += v * (h / 4);
         }
     }},
    {"chipmunk", [](double h, double c) { return step_model::chipmunk(h, 1 - c); },
     [](dvec2& x, dvec2& v, dvec2 g, double h, double c) {
         x += v * h;
         v = v * std::pow(1 - c, h) + g * h;
     }},
    {"bullet", [](double h, double c) { return step_model::bullet(h, c); },
     [](dvec2& x, dvec2& v, dvec2 g, double h, double c) {
         v = v * std::pow(1 - c, h) + g * h;
         x += v * h;
     }},
    {"jolt", [](double h, double c) { return step_model::jolt(h, c); }, pull_then_damp},
    {"godot", [](double h, double c) { return step_model::godot(h, c); }, damp_then_pull},
    {"physx", [](double h, double c) { return step_model::physx(h, c); }, pull_then_damp},
    {"godot_jolt", [](double h, double c) { return step_model::godot_jolt(h, c); }, damp_then_pull},
    {"semi-implicit", [](double h, double c) { return step_model::semi_implicit_euler(h, c); },
     damp_then_pull},
    {"explicit", [](double h, double c) { return step_model::explicit_euler(h, c); },
     [](dvec2& x, dvec2& v, dvec2 g, double h, double c) {
         x += v * h;
         v += (g - v * c) * h;
     }},
}};

struct simulated {
    body last;      ///< Blended between the steps around the time.
    double highest; ///< The greatest y.
};

simulated simulate(const engine& with, dvec2 velocity, dvec2 gravity, double h, double c,
                   double t) {
    simulated run{{zero, velocity}, 0};
    for (int n = 0; n * h < t; ++n) {
        body next = run.last;
        with.step(next.position, next.velocity, gravity, h, c);
        const double part = std::min(t / h - n, 1.0);
        run.last.covered += part * glm::distance(run.last.position, next.position);
        run.last.position = glm::mix(run.last.position, next.position, part);
        run.last.velocity = glm::mix(run.last.velocity, next.velocity, part);
        run.highest = std::max(run.highest, run.last.position.y);
    }
    return run;
}

} // namespace

TEST_CASE("each engine ends where it is known to") {
    const std::array<dvec2, 6> ends{{{18.1133, -0.7538},
                                     {18.1235, -0.6492},
                                     {18.0492, -0.4830},
                                     {18.0175, -0.8155},
                                     {18.1103, -0.7547},
                                     {18.1103, -0.7862}}};
    for (std::size_t i = 0; i < ends.size(); ++i) {
        INFO(doctest::String(engines[i].name));
        const auto shot = onager::fly_for(onager::trajectory<dvec2>{zero, {10, 10}, {0, -10}}, 2,
                                          engines[i].model(1. / 60, 0.1));
        REQUIRE(shot);
        CHECK(glm::distance(shot->end, ends[i]) < 1e-4);
    }
}

TEST_CASE("a jump in steps reaches its height, where the textbook's falls short") {
    const step_model loop = step_model::semi_implicit_euler(0.02);
    CHECK(onager::launch_with_apex(zero, zero, 2, 9.81, loop)->velocity.y == about(6.3623, 1e-12));
    const auto textbook =
        onager::fly_to_height(onager::trajectory<dvec2>{zero, {0, 6.264184}, {0, -9.81}}, 0, loop);
    CHECK(onager::highest_point(*textbook).position.y == about(1.9375, 2e-5));
}

TEST_CASE("every launch hits in every engine, with any step and damping") {
    test::draws draw{41};
    const dvec2 gravity{0, -10};
    for (int i = 0; i < 600; ++i) {
        const engine& with = engines[static_cast<std::size_t>(i) % engines.size()];
        INFO(doctest::String(with.name), " ", i);
        const double h = draw.decades(-2.4, -0.3);
        const double c = i % 7 == 0 ? 0 : i % 7 == 1 ? draw.decades(-16, -1) : draw.between(0, 0.9);
        const step_model model = with.model(h, c).with_speed_cap(test::inf<double>);
        const auto end = draw.vector<dvec2>(-30, 30);
        const auto lands = [&](const auto& shot) {
            REQUIRE(shot);
            const simulated run = simulate(with, shot->velocity, gravity, h, c, shot->duration);
            CHECK(close_to(run.last.position, end, 1e-10));
            return run;
        };

        const auto timed = onager::launch_in_time(zero, end, draw.decades(-2.5, 0.7), 10, model);
        CHECK(*onager::arc_length(*timed) == about(lands(timed).last.covered, 1e-11));
        const double t = timed->duration * draw.between(0, 1);
        const body then = simulate(with, timed->velocity, gravity, h, c, t).last;
        CHECK(close_to(timed->position_at(t), then.position, 1e-11));
        CHECK(close_to(timed->velocity_at(t), then.velocity, 1e-11));

        const double speed = glm::length(timed->velocity) * 1.0001;
        for (const arc which : {arc::low, arc::high}) {
            if (which == arc::high && speed > 100) continue; // too long to simulate
            const auto shot = onager::launch_at_speed(zero, end, speed, 10, model, which);
            lands(shot);
            CHECK(glm::length(shot->velocity) == about(speed, 1e-11));
            CHECK((which == arc::low) == (shot->duration < timed->duration));
        }

        const double elevation = draw.between(test::elevation_of(end, gravity) + 0.01, 89.999);
        const auto angled =
            onager::launch_at_angle(zero, end, degrees(std::min(elevation, 89.0)), 10, model);
        if (test::elevation_of(end, gravity) < 89) {
            lands(angled);
            CHECK(test::elevation_of(angled->velocity, gravity) ==
                  about(std::min(elevation, 89.0)));
        }

        const double height = std::max(end.y, 0.0) + draw.decades(-3, 1.5);
        const auto lobbed = onager::launch_with_apex(zero, end, height, 10, model);
        CHECK(lands(lobbed).highest == about(height, 1e-11));
        CHECK(onager::highest_point(*lobbed).position.y == about(height, 1e-11));
        const onager::trajectory<dvec2> start{zero, lobbed->velocity, gravity};
        CHECK(onager::fly_to_height(start, end.y, model)->duration == about(lobbed->duration));
    }
}

TEST_CASE("samples at the engine's step are the body's own positions, in float too") {
    const step_model godot = step_model::godot(1 / 60.F);
    const auto shot = onager::launch_at_angle(glm::vec2{0, 0}, {20, 0}, degrees(45), 9.8F, godot);
    REQUIRE(shot);
    const auto points = onager::samples_every(*shot, 1 / 60.F);
    dvec2 x = zero;
    dvec2 v(shot->velocity);
    REQUIRE(points.size() > 100);
    for (std::size_t i = 0; i + 1 < points.size(); ++i) {
        CHECK(close_to(points[i], x, 1e-6));
        damp_then_pull(x, v, dvec2(shot->gravity), godot.step(), 0.1);
    }
}

TEST_CASE("stepped flights keep float's precision") {
    test::draws draw{42};
    for (int i = 0; i < 400; ++i) {
        const engine& with = engines[static_cast<std::size_t>(i) % engines.size()];
        const double h = draw.decades(-2.4, -0.5);
        const double c = draw.decades(-8, -0.05);
        const auto end = draw.vector<glm::vec2>(-30, 30);
        const auto shot =
            onager::launch_in_time(glm::vec2{0, 0}, end, static_cast<float>(draw.decades(-2, 1)),
                                   10.F, with.model(h, c).with_speed_cap(1e9));
        REQUIRE(shot);
        const body last =
            simulate(with, shot->velocity, {0, -10}, h, c, static_cast<double>(shot->duration))
                .last;
        CHECK(glm::distance(last.position, dvec2(end)) < 2e-6 * last.covered);
        CHECK(close_to(shot->velocity_at(shot->duration), last.velocity, 1e-5));
    }
}

TEST_CASE("a shot that the speed cap would cut is an error") {
    const step_model box2d = step_model::box2d_2(1. / 60);
    const auto fired = [](dvec2 velocity, double duration, const step_model& model) {
        const onager::trajectory<dvec2> start{zero, velocity, {0, -10}};
        return onager::fly_for(start, duration, model).error();
    };
    CHECK(fired({300, 300}, 1, box2d) == error::over_speed_cap);
    CHECK(onager::launch_in_time(zero, {300, 295}, 1, 10, box2d).error() == error::over_speed_cap);
    CHECK(onager::launch_at_speed(zero, {50, 0}, 121, 10, box2d).error() == error::over_speed_cap);
    CHECK(onager::launch_at_speed(zero, {50, 0}, 119, 10, box2d));
    // A fall gathers the speed.
    CHECK(fired(zero, 11.9, box2d) == error::none);
    CHECK(fired(zero, 12.1, box2d) == error::over_speed_cap);
    // Box2D damps before it caps; Jolt caps the velocity as it is set.
    CHECK(fired({125, 0}, 1, step_model::box2d_2(1. / 60, 6)) == error::none);
    CHECK(fired({501, 0}, 1, step_model::jolt(1. / 60, 6)) == error::over_speed_cap);
    CHECK(fired({499, 0}, 1, step_model::jolt(1. / 60)) == error::none);
    CHECK(fired({501, 0}, 1, step_model::godot_jolt(1. / 60)) == error::over_speed_cap);
    CHECK(fired({401, 0}, 1, step_model::box2d_3(1. / 60)) == error::over_speed_cap);
    CHECK(fired({401, 0}, 1, step_model::box2d_3(1. / 60).with_speed_cap(900)) == error::none);
    CHECK(fired({1, 0}, 3e5, step_model::godot(1. / 60)) == error::too_many_steps);
}

TEST_CASE("a refused model says why, and so does every call that is given it") {
    const double h = 1. / 60;
    const std::array<std::pair<step_model, error>, 16> refused{{
        {step_model::godot(0), error::step_not_positive},
        {step_model::box2d_2(0), error::step_not_positive},
        {step_model::bullet(-h), error::step_not_positive},
        {step_model::godot(1e-300), error::out_of_range},
        {step_model::godot(test::nan<double>), error::non_finite_input},
        {step_model::jolt(h, test::inf<double>), error::non_finite_input},
        {step_model::godot(h, -0.1), error::damping_out_of_range},
        {step_model::godot(h, 61), error::damping_out_of_range},
        {step_model::bullet(h, 1), error::damping_out_of_range},
        {step_model::bullet(2, 3), error::damping_out_of_range},
        {step_model::chipmunk(h, 0), error::damping_out_of_range},
        {step_model::chipmunk(2, -0.5), error::damping_out_of_range},
        {step_model::chipmunk(h, 1.1), error::damping_out_of_range},
        {step_model::box2d_3(h, 0, 0), error::sub_steps_out_of_range},
        {step_model::godot(h).with_speed_cap(0), error::speed_not_positive},
        {step_model::godot(h).with_speed_cap(test::nan<double>), error::non_finite_input},
    }};
    for (const auto& [model, cause] : refused) {
        CHECK(model.error() == cause);
        CHECK(onager::launch_in_time(zero, {5, 0}, 1, 10, model).error() == cause);
        CHECK(onager::launch_with_apex(zero, {5, 0}, 1, 10, model).error() == cause);
        CHECK(onager::fly_for(onager::trajectory{zero, zero, zero}, 1, model).error() == cause);
    }
    CHECK(onager::launch_at_speed(zero, {50, 0}, 5, 10, step_model::godot(h)).error() ==
          error::out_of_reach);
}
