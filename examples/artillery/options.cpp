#include "options.hpp"

#include <cmath>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <string_view>
#include <utility>

const char* const usage = "usage: examples/run [OPTIONS]\n"
                          "  --from X,Y       where the shot starts, in metres (0,1)\n"
                          "  --to X,Y         what it is aimed at (40,5)\n"
                          "  --angle DEGREES  its elevation towards the target (50)\n"
                          "  --gravity G      the size of a pull along -y, or a vector X,Y (9.8)\n"
                          "  --svg FILE       where the picture goes (artillery.svg)\n";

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

} // namespace

options read_options(const std::vector<std::string>& arguments) {
    options chosen;
    for (const option& given : split(arguments)) {
        if (given.name == "--from") {
            chosen.from = point_in(given);
        } else if (given.name == "--to") {
            chosen.to = point_in(given);
        } else if (given.name == "--angle") {
            chosen.angle = degrees_in(given);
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
    return chosen;
}
