// Times a frame of the swarm at several sizes, and prints the chart of docs/broadphase.md as SVG.
#include "pair_peers.hpp"

#include <onager/broadphase/pair_finder.hpp>

#include <cmath>
#include <cstdio>

namespace {

using namespace bench::pairs;
using glm::vec2;

constexpr std::size_t counts[] = {10, 30, 100, 300, 1000, 3000, 10'000, 30'000, 100'000};
constexpr const char* colours[] = {"#d1242f", "#0969da", "#54aeff", "#1a7f37", "#4ac26b",
                                   "#9a6700", "#8250df", "#bf3989", "#57606a"};

double x_of(double count) {
    return 70 + 125 * (std::log10(count) - 1);
}
double y_of(double seconds) {
    return 400 - 50 * (std::log10(seconds) + 8);
}

peer<vec2> ours() {
    const auto start = [](const frame<vec2>& scene, float) -> step {
        return [&scene, finder = onager::pair_finder<vec2>{}](pair_vector& out) mutable {
            const onager::pair_list found = finder.find(scene.boxes);
            out.assign(found.begin(), found.end());
        };
    };
    return {"Onager", {0}, start};
}

void print_axes() {
    std::puts(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 830 450" )"
              R"(font-family="sans-serif" font-size="13">)"
              "\n"
              R"(<rect width="830" height="450" fill="white"/>)"
              "\n"
              R"(<text x="70" y="28" font-size="15">Time a frame to find all pairs in a moving 2D )"
              R"(swarm</text><text x="320" y="440" text-anchor="middle">boxes</text>)");
    double seconds = 1e-8;
    for (const char* label :
         {"10 ns", "100 ns", "1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms"}) {
        std::printf(R"(<path d="M70 %.0fH570" stroke="#ddd"/>)"
                    R"(<text x="62" y="%.0f" text-anchor="end">%s</text>)"
                    "\n",
                    y_of(seconds), y_of(seconds) + 4, label);
        seconds *= 10;
    }
    double count = 10;
    for (const char* label : {"10", "100", "1,000", "10,000", "100,000"}) {
        std::printf(R"(<path d="M%.0f 50V400" stroke="#ddd"/>)"
                    R"(<text x="%.0f" y="419" text-anchor="middle">%s</text>)"
                    "\n",
                    x_of(count), x_of(count), label);
        count *= 10;
    }
}

/// The line ends before it leaves the chart.
void print_line(const peer<vec2>& who, std::size_t index) {
    const char* colour = colours[index % std::size(colours)];
    const int width = index == 0 ? 4 : 2;
    std::printf(R"(<polyline fill="none" stroke="%s" stroke-width="%d" points=")", colour, width);
    for (const std::size_t count : counts) {
        const auto side = at_its_best(frame<vec2>{bench::scenes::swarm(count)}, who);
        side->best_seconds(3); // the trees settle in their first frames
        std::vector<double> times(std::clamp<std::size_t>(50'000 / count, 3, 201));
        std::generate(times.begin(), times.end(), [&] { return side->best_seconds(1); });
        std::sort(times.begin(), times.end());
        const double median = times[times.size() / 2];
        if (median > 0.2) break;
        std::printf("%.1f,%.1f ", x_of(static_cast<double>(count)), y_of(median));
        if (median > 0.06) break;
    }
    const std::size_t y = 70 + 24 * index;
    std::printf(R"("/><path d="M585 %zuh24" stroke="%s" stroke-width="%d"/>)"
                R"(<text x="616" y="%zu">%s</text>)"
                "\n",
                y, colour, width, y + 4, who.name.c_str());
}

} // namespace

int main() {
    std::vector<peer<vec2>> all = engines<vec2>();
    all.insert(all.begin(), ours());
    all.insert(all.end(), {tuned_grid<vec2>(), nested_loops<vec2>()});
    print_axes();
    for (std::size_t i = 0; i < all.size(); ++i) {
        print_line(all[i], i);
    }
    std::puts("</svg>");
}
