#include "options.hpp"

#include <cmath>
#include <cstdlib>
#include <cstring>
#include <map>
#include <optional>
#include <stdexcept>
#include <string_view>
#include <utility>

const char* const usage =
    "usage: examples/run [OPTIONS]\n"
    "  --from X,Y          where the shot starts, in metres (0,1)\n"
    "  --to X,Y            what it is aimed at (40,5)\n"
    "  --gravity G         the size of a pull along -y, or a vector X,Y (9.8)\n"
    "  --empty             leave out the obstacles\n"
    "  --svg FILE          where the picture goes (artillery.svg)\n"
    "One solver:\n"
    "  --angle DEGREES     the elevation towards the target (50)\n"
    "  --speed M/S         the launch speed, with --arc low or high (low)\n"
    "  --time SECONDS      the flight time\n"
    "  --apex METRES       the peak above the start; not with quadratic drag\n"
    "  --lob METRES        the peak above the higher end; in a vacuum only\n"
    "  --arrive DEGREES    the angle on arrival, negative for a descent; in a vacuum only\n"
    "  --least-speed       the slowest shot; in a vacuum only\n"
    "At most one model, which also draws the textbook shot missing:\n"
    "  --linear-drag K     per second, with --wind X,Y (0,0)\n"
    "  --quadratic-drag K  per metre, with --wind X,Y (0,0)\n"
    "  --engine NAME       with --rate STEPS_A_SECOND (60) and --damping C (the engine's "
    "default):\n"
    "                      box2d-2, box2d-3, chipmunk, bullet, jolt, physx, godot, godot-jolt,\n"
    "                      semi-implicit-euler or explicit-euler\n";

namespace {

struct option {
    std::string name;
    std::string value;

    [[noreturn]] void refuse(const std::string& wanted) const {
        throw std::invalid_argument{name + " needs " + wanted +
                                    (value.empty() ? "." : ", not \"" + value + "\".")};
    }
};

/// A value may follow `=` or a space, and may be several words: `--to 40, 5`.
std::vector<option> split(const std::vector<std::string>& arguments) {
    std::vector<option> found;
    for (const std::string& word : arguments) {
        if (found.empty() || word.rfind("--", 0) == 0) {
            const std::size_t equals = word.find('=');
            found.push_back({word.substr(0, equals),
                             equals == std::string::npos ? "" : word.substr(equals + 1)});
        } else {
            found.back().value += (found.back().value.empty() ? "" : " ") + word;
        }
    }
    return found;
}

/// The finite numbers of a list such as `(1, 2)`; none if there is anything else in it.
std::vector<double> numbers_in(const std::string& text) {
    constexpr const char* separators = " ,;()[]{}";
    std::vector<double> numbers;
    for (const char* at = text.c_str(); *(at += std::strspn(at, separators)) != '\0';) {
        char* end = nullptr;
        numbers.push_back(std::strtod(at, &end));
        if (end == at || !std::isfinite(numbers.back()) || !std::strchr(separators, *end))
            return {};
        at = end;
    }
    return numbers;
}

glm::dvec2 point_in(const option& given) {
    const std::vector<double> numbers = numbers_in(given.value);
    if (numbers.size() != 2) given.refuse("two numbers, such as 12.5,3");
    return {numbers[0], numbers[1]};
}

double number_in(const option& given) {
    const std::vector<double> numbers = numbers_in(given.value);
    if (numbers.size() != 1) given.refuse("a number, such as 2.5");
    return numbers[0];
}

/// For an option that is a switch.
bool is_on(const option& given) {
    if (!given.value.empty()) given.refuse("no value");
    return true;
}

double degrees_in(const option& given) {
    std::string text = given.value;
    for (const std::string_view unit : {"degrees", "deg", "\xC2\xB0"}) {
        const std::size_t at = text.rfind(unit);
        if (at != std::string::npos && at + unit.size() == text.size()) text.erase(at);
    }
    const std::vector<double> numbers = numbers_in(text);
    if (numbers.size() != 1) given.refuse("a number of degrees, such as 37.5");
    return numbers[0];
}

std::variant<double, glm::dvec2> gravity_in(const option& given) {
    const std::vector<double> numbers = numbers_in(given.value);
    if (numbers.size() == 1) return numbers[0];
    if (numbers.size() != 2) given.refuse("a number such as 9.8, or a vector such as 0,-9.8");
    const std::size_t comma = given.value.find(',');
    if (comma != std::string::npos &&
        given.value.find_first_not_of("0123456789,", 1) == std::string::npos &&
        given.value[0] != '(') {
        throw std::invalid_argument{
            given.name + " " + given.value + " could be a number or a vector; write " +
            std::string{given.value}.replace(comma, 1, ".") + " or \"(" + given.value + ")\"."};
    }
    return glm::dvec2{numbers[0], numbers[1]};
}

onager::step_model engine_in(const option& given, double step, std::optional<double> damping) {
    using model = onager::step_model;
    const std::string& name = given.value;
    if (name == "box2d-2") return model::box2d_2(step, damping.value_or(0));
    if (name == "box2d-3") return model::box2d_3(step, damping.value_or(0));
    if (name == "chipmunk") return model::chipmunk(step, damping.value_or(1));
    if (name == "bullet") return model::bullet(step, damping.value_or(0));
    if (name == "jolt") return damping ? model::jolt(step, *damping) : model::jolt(step);
    if (name == "physx") return model::physx(step, damping.value_or(0));
    if (name == "godot") return damping ? model::godot(step, *damping) : model::godot(step);
    if (name == "godot-jolt")
        return damping ? model::godot_jolt(step, *damping) : model::godot_jolt(step);
    if (name == "semi-implicit-euler") return model::semi_implicit_euler(step, damping.value_or(0));
    if (name == "explicit-euler") return model::explicit_euler(step, damping.value_or(0));
    given.refuse("one of the engines that --help lists, such as godot");
}

std::optional<solver> solver_named(const std::string& name) {
    const std::map<std::string, solver> solvers{{"--angle", solver::angle},
                                                {"--speed", solver::speed},
                                                {"--time", solver::time},
                                                {"--apex", solver::apex},
                                                {"--lob", solver::lob},
                                                {"--arrive", solver::arrival},
                                                {"--least-speed", solver::least_speed}};
    const auto found = solvers.find(name);
    return found == solvers.end() ? std::nullopt : std::optional{found->second};
}

/// The options whose meaning depends on one another.
struct linked_options {
    std::optional<option> by, arc, model, wind, rate, damping;

    /// False when `given` is none of them.
    bool take(const option& given) {
        const std::string& name = given.name;
        const bool is_model =
            name == "--linear-drag" || name == "--quadratic-drag" || name == "--engine";
        std::optional<option>* const slot = solver_named(name)    ? &by
                                            : is_model            ? &model
                                            : name == "--arc"     ? &arc
                                            : name == "--wind"    ? &wind
                                            : name == "--rate"    ? &rate
                                            : name == "--damping" ? &damping
                                                                  : nullptr;
        if (!slot) return false;
        if (*slot && (*slot)->name != name) {
            throw std::invalid_argument{"Choose " + (*slot)->name + " or " + name + ", not both."};
        }
        *slot = given;
        return true;
    }

    void read_solver(options& chosen) const {
        if (by) chosen.by = *solver_named(by->name);
        if (chosen.by == solver::least_speed) {
            is_on(*by);
        } else if (by) {
            const bool is_angle = chosen.by == solver::angle || chosen.by == solver::arrival;
            chosen.amount = is_angle ? degrees_in(*by) : number_in(*by);
        }
        require(arc, chosen.by == solver::speed, "--speed");
        if (arc && arc->value != "low" && arc->value != "high") arc->refuse("low or high");
        if (arc && arc->value == "high") chosen.which = onager::arc::high;
    }

    void read_model(options& chosen) const {
        const bool is_engine = model && model->name == "--engine";
        require(wind, model && !is_engine, "--linear-drag or --quadratic-drag");
        require(rate, is_engine, "--engine");
        require(damping, is_engine, "--engine");
        if (!model) return;

        const bool is_quadratic = model->name == "--quadratic-drag";
        if (chosen.by == solver::lob || chosen.by == solver::least_speed ||
            chosen.by == solver::arrival || (chosen.by == solver::apex && is_quadratic)) {
            throw std::invalid_argument{by->name + " does not work with " + model->name +
                                        "; try --angle, --speed or --time."};
        }
        const glm::dvec2 air = wind ? point_in(*wind) : glm::dvec2{0, 0};
        if (is_engine) {
            const double steps_a_second = rate ? number_in(*rate) : 60;
            if (steps_a_second <= 0) rate->refuse("a positive number of steps a second");
            chosen.model = engine_in(*model, 1 / steps_a_second,
                                     damping ? std::optional{number_in(*damping)} : std::nullopt);
        } else if (is_quadratic) {
            chosen.model = onager::quadratic_drag{number_in(*model), air};
        } else {
            chosen.model = onager::linear_drag{number_in(*model), air};
        }
    }

    static void require(const std::optional<option>& given, bool fits, const char* partner) {
        if (given && !fits)
            throw std::invalid_argument{given->name + " goes with " + partner + "."};
    }
};

} // namespace

options read_options(const std::vector<std::string>& arguments) {
    options chosen;
    linked_options linked;
    for (const option& given : split(arguments)) {
        if (linked.take(given)) continue;
        if (given.name == "--from") {
            chosen.from = point_in(given);
        } else if (given.name == "--to") {
            chosen.to = point_in(given);
        } else if (given.name == "--empty") {
            chosen.empty = is_on(given);
        } else if (given.name == "--gravity") {
            chosen.gravity = gravity_in(given);
        } else if (given.name == "--svg") {
            if (given.value.empty()) given.refuse("a file name");
            chosen.svg = given.value;
        } else if (given.name == "--help" || given.name == "-h") {
            chosen.help = true;
        } else {
            throw std::invalid_argument{"There is no option " + given.name + "; try --help."};
        }
    }
    linked.read_solver(chosen);
    linked.read_model(chosen);
    return chosen;
}
