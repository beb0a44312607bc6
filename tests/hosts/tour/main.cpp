// Runs a program's tours: `PROGRAM record FOLDER` keeps their transcripts, and
// `PROGRAM compare FOLDER` holds them to those kept for the same dimension and precision.
#include "main.hpp"

#include <cmath>
#include <cstdio>
#include <fstream>
#include <iomanip>
#include <string>

namespace {

std::string folder;
std::string current_host = "a rectangle or a flag";
std::fstream file;
bool is_recording = false;
double tolerance = 0;
int numbers = 0;
int failures = 0;

void fail(const std::string& what) {
    if (++failures <= 5) std::printf("FAILED with %s: %s\n", current_host.c_str(), what.c_str());
}

} // namespace

namespace tour {
void visit_hosts();
}

namespace transcript {

void begin(const char* host, int dimension, bool is_double) {
    current_host = host;
    numbers = 0;
    // Builds differ in contraction and fast maths, and the integrator chooses its own steps.
    tolerance = is_double ? 1e-6 : 1e-4;
    const std::string name = std::to_string(dimension) + (is_double ? "d-double" : "d-float");
    file.open(folder + "/" + name + ".txt", is_recording ? std::ios::out : std::ios::in);
    if (!file) fail("cannot open the transcript " + name);
}

void write_number(const char* source, double number) {
    ++numbers;
    if (is_recording) {
        file << std::setprecision(17) << number << '\n';
        if (!std::isfinite(number)) fail(std::string{source} + " is not finite");
        return;
    }
    double expected = 0;
    file >> expected;
    if (!file || !(std::abs(number - expected) <= tolerance * (1 + std::abs(expected)))) {
        fail(std::string{source} + " gave " + std::to_string(number) + " where GLM gave " +
             std::to_string(expected));
    }
}

void end() {
    if (double more = 0; !is_recording && file >> more) fail("the tour ended early");
    file.close();
    std::printf("%s: %d numbers\n", current_host.c_str(), numbers);
}

void expect(bool holds, const char* source) {
    if (!holds) fail(source);
}

} // namespace transcript

int main(int count, char** arguments) {
    const std::string mode = count == 3 ? arguments[1] : "";
    if (mode != "record" && mode != "compare") {
        std::fputs("Usage: PROGRAM record|compare FOLDER\n", stderr);
        return 2;
    }
    is_recording = mode == "record";
    folder = arguments[2];
    tour::visit_hosts();
    return failures == 0 && numbers > 0 ? 0 : 1;
}
