// Solves a shot, samples it, and flies it through a scene whose masks decide what it meets.
#include "options.hpp"
#include "picture.hpp"

#include <onager/ballistics.hpp>
#include <onager/filtering.hpp>
#include <onager/geometry.hpp>

#include <algorithm>
#include <array>
#include <iostream>
#include <stdexcept>

namespace {

using vec = glm::dvec2;

enum class layer { shell, building, pickup, friendly };

constexpr auto rules = onager::layer_table<layer>{}
                           .meet(layer::shell, layer::building)
                           .report(layer::shell, layer::pickup);

struct prop {
    const char* name;
    onager::aabb<vec> box;
    layer kind;
};

const std::array<prop, 4> scene{{{"friendly shield", {{3, 0}, {4, 8}}, layer::friendly},
                                 {"wall", {{17, 0}, {19, 9}}, layer::building},
                                 {"balloon", {{26, 12}, {29, 15}}, layer::pickup},
                                 {"tower", {{38, 0}, {43, 8}}, layer::building}}};

onager::verdict<> verdict_on(const prop& thing) {
    return onager::evaluate(rules.filter_for(layer::shell), rules.filter_for(thing.kind));
}

struct contact {
    const prop* with;
    double time;
    vec point;
};

/// What the shell is told of, in order, up to the first thing that stops it.
std::vector<contact> fly(const onager::shot<vec>& flight) {
    const auto path = onager::samples(flight, 1000);
    std::vector<contact> contacts;
    for (const prop& thing : scene) {
        if (!verdict_on(thing).any()) continue;
        for (std::size_t i = 1; i < path.size(); ++i) {
            const auto hit =
                onager::cast_segment(thing.box, path[i - 1], path[i], onager::edges::open);
            if (!hit) continue;
            const double time =
                path.time_of(i - 1) + hit->t * (path.time_of(i) - path.time_of(i - 1));
            contacts.push_back({&thing, time, hit->point});
            break;
        }
    }
    std::sort(contacts.begin(), contacts.end(),
              [](const contact& a, const contact& b) { return a.time < b.time; });
    const auto stop = std::find_if(contacts.begin(), contacts.end(),
                                   [](const contact& c) { return verdict_on(*c.with).a_responds; });
    contacts.erase(stop == contacts.end() ? stop : stop + 1, contacts.end());
    return contacts;
}

bool ends_stopped(const std::vector<contact>& contacts) {
    return !contacts.empty() && verdict_on(*contacts.back().with).a_responds;
}

std::vector<std::string> story_of(const onager::shot<vec>& flight,
                                  const std::vector<contact>& contacts) {
    std::vector<std::string> lines;
    const auto say = [&lines](const auto&... parts) {
        std::ostringstream line;
        (line << ... << parts);
        lines.push_back(line.str());
    };
    say("Launch velocity (", flight.velocity.x, ", ", flight.velocity.y, ") m/s, flight time ",
        flight.duration, " s.");
    for (const contact& c : contacts) {
        say("At ", c.time, " s it ", verdict_on(*c.with).a_responds ? "hits" : "passes through",
            " the ", c.with->name, ", at (", c.point.x, ", ", c.point.y, ").");
    }
    if (!ends_stopped(contacts)) say("Nothing stops it, and it reaches the target.");
    return lines;
}

picture draw(const onager::shot<vec>& flight, const std::vector<contact>& contacts) {
    auto view = onager::bounding_box(flight);
    for (const prop& thing : scene) {
        view = onager::merge(view, thing.box);
    }
    picture drawing{onager::expand(view, {1, 0})};
    for (const prop& thing : scene) {
        const onager::verdict<> verdict = verdict_on(thing);
        const char* colour = verdict.a_responds   ? "#5b6470"
                             : verdict.a_notified ? "#d99a1b"
                                                  : "#5a9bd5";
        const char* role = verdict.a_responds   ? " (stops)"
                           : verdict.a_notified ? " (reports)"
                                                : " (ignored)";
        drawing.box(thing.box, colour, verdict.a_responds ? 0.6 : 0.2);
        drawing.label({thing.box.center().x, thing.box.max.y}, std::string{thing.name} + role);
    }

    const auto flown = ends_stopped(contacts) ? flight.until(contacts.back().time) : flight;
    std::vector<vec> points(100);
    if (onager::sample(flight, points)) drawing.line(points, "#999", true);
    if (onager::sample(flown, points)) drawing.line(points, "#b5402a");
    for (const vec point : onager::samples_every(flown, flight.duration / 24)) {
        drawing.dot(point, 3, "#b5402a");
    }
    drawing.dot(flight.end, 4, "#333");
    for (const contact& c : contacts) {
        drawing.dot(c.point, 6, verdict_on(*c.with).a_responds ? "#b5402a" : "#d99a1b");
    }
    return drawing;
}

int fire(const options& chosen) {
    const auto flight = std::visit(
        [&](auto gravity) {
            return onager::launch_at_angle(chosen.from, chosen.to, onager::degrees(chosen.angle),
                                           gravity);
        },
        chosen.gravity);
    if (!flight) {
        std::cerr << onager::describe(flight.error()) << '\n';
        return 1;
    }
    const std::vector<contact> contacts = fly(*flight);
    picture drawing = draw(*flight, contacts);
    for (const std::string& line : story_of(*flight, contacts)) {
        std::cout << line << '\n';
        drawing.caption(line);
    }
    if (!drawing.save(chosen.svg)) {
        std::cerr << "The picture could not be written to " << chosen.svg << ".\n";
        return 1;
    }
    std::cout << "The picture is in " << chosen.svg << ".\n";
    return 0;
}

} // namespace

int main(int argc, char** argv) {
    try {
        const options chosen = read_options({argv + 1, argv + argc});
        if (!chosen.help) return fire(chosen);
        std::cout << usage;
        return 0;
    } catch (const std::invalid_argument& mistake) {
        std::cerr << mistake.what() << '\n';
        return 2;
    }
}
