// Solves a shot, samples it, and flies it through a scene whose masks decide what it meets.
#include "aiming.hpp"
#include "options.hpp"
#include "picture.hpp"

#include <onager/ballistics.hpp>
#include <onager/filtering.hpp>
#include <onager/geometry.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <iomanip>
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

const std::vector<prop> obstacles{{"shield", {{3, 0}, {4, 8}}, layer::friendly},
                                  {"wall", {{17, 0}, {19, 9}}, layer::building},
                                  {"balloon", {{26, 12}, {29, 15}}, layer::pickup},
                                  {"tower", {{38, 0}, {43, 8}}, layer::building}};

onager::verdict<> verdict_on(const prop& thing) {
    return onager::evaluate(rules.filter_for(layer::shell), rules.filter_for(thing.kind));
}

struct contact {
    const prop* with;
    double time;
    vec point;
};

/// What the shell is told of, in order, up to the first thing that stops it.
std::vector<contact> fly(const trace& flight, const std::vector<prop>& scene) {
    const auto& path = flight.line;
    std::vector<contact> contacts;
    for (const prop& thing : scene) {
        if (!verdict_on(thing).any()) continue;
        for (std::size_t i = 1; i < path.size(); ++i) {
            const auto hit = onager::cast_segment(thing.box, path[i - 1].position, path[i].position,
                                                  onager::edges::open);
            if (!hit) continue;
            const double time = path[i - 1].t + hit->t * (path[i].t - path[i - 1].t);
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

std::vector<std::string> story_of(const aiming& shots, const std::vector<contact>& contacts) {
    std::vector<std::string> lines;
    const auto say = [&lines](const auto&... parts) {
        std::ostringstream line;
        (line << ... << parts);
        lines.push_back(line.str());
    };
    const trace& flight = shots.ours;
    say("Launch velocity (", flight.velocity.x, ", ", flight.velocity.y, ") m/s, flight time ",
        flight.line.back().t, " s.");
    for (const contact& c : contacts) {
        say(std::setprecision(4), "At ", c.time, " s it ",
            verdict_on(*c.with).a_responds ? "hits" : "passes through", " the ", c.with->name,
            ", at (", c.point.x, ", ", c.point.y, ").");
    }
    if (!ends_stopped(contacts)) say("Nothing stops it, and it reaches the target.");
    if (shots.textbook) {
        const vec target = flight.line.back().position;
        const vec miss = shots.textbook->line.back().position - target;
        const bool is_short = glm::dot(miss, target - flight.line.front().position) < 0;
        say("The textbook velocity (", shots.textbook->velocity.x, ", ", shots.textbook->velocity.y,
            ") m/s, in blue, ", shots.textbook_comes_down ? "comes down " : "ends its time ",
            std::setprecision(3), glm::length(miss),
            !shots.textbook_comes_down ? " m away."
            : is_short                 ? " m short."
                                       : " m long.");
    }
    return lines;
}

/// The positions of the points that come before `time`.
std::vector<vec> before(const std::vector<onager::waypoint<vec>>& points, double time = HUGE_VAL) {
    std::vector<vec> positions;
    for (const auto& point : points) {
        if (point.t < time) positions.push_back(point.position);
    }
    return positions;
}

picture draw(const aiming& shots, const std::vector<contact>& contacts,
             const std::vector<prop>& scene) {
    const std::vector<vec> whole = before(shots.ours.line);
    const std::vector<vec> textbook =
        shots.textbook ? before(shots.textbook->line) : std::vector<vec>{};
    onager::aabb<vec> view{whole.front(), whole.front() + vec{0, 1}};
    for (const std::vector<vec>& line : {whole, textbook}) {
        for (const vec point : line) {
            view = onager::merge(view, onager::aabb<vec>{point, point});
        }
    }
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

    if (!textbook.empty()) {
        drawing.line(textbook, "#2f6db3");
        drawing.dot(textbook.back(), 5, "#2f6db3");
    }
    const double stop = ends_stopped(contacts) ? contacts.back().time : HUGE_VAL;
    std::vector<vec> flown = before(shots.ours.line, stop);
    if (ends_stopped(contacts)) {
        flown.push_back(contacts.back().point);
        drawing.line(whole, "#999", true);
    }
    drawing.line(flown, "#b5402a");
    for (const vec point : before(shots.ours.dots, stop)) {
        drawing.dot(point, 3, "#b5402a");
    }
    drawing.dot(whole.back(), 4, "#333");

    for (const contact& c : contacts) {
        drawing.dot(c.point, 6, verdict_on(*c.with).a_responds ? "#b5402a" : "#d99a1b");
    }
    return drawing;
}

int fire(const options& chosen) {
    const aiming shots = aim(chosen);
    const std::vector<prop> scene = chosen.empty ? std::vector<prop>{} : obstacles;
    const std::vector<contact> contacts = fly(shots.ours, scene);
    picture drawing = draw(shots, contacts, scene);
    for (const std::string& line : story_of(shots, contacts)) {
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
    } catch (const std::runtime_error& refusal) {
        std::cerr << refusal.what() << '\n';
        return 1;
    }
}
