#include "picture.hpp"

#include <algorithm>
#include <fstream>
#include <iomanip>

namespace {
constexpr double width = 880;
constexpr double tallest = 520;
constexpr double margin = 28;
constexpr double line_height = 20;
} // namespace

picture::picture(const onager::aabb<glm::dvec2>& view)
    : view_{view}, scale_{std::min((width - 2 * margin) / view.size().x, tallest / view.size().y)},
      height_{view.size().y * scale_ + 2 * margin} {
    body_ << std::fixed << std::setprecision(1);
}

glm::dvec2 picture::to_pixels(glm::dvec2 point) const {
    return {width / 2 + (point.x - view_.center().x) * scale_,
            margin + (view_.max.y - point.y) * scale_};
}

void picture::box(const onager::aabb<glm::dvec2>& shape, const char* colour, double opacity) {
    const glm::dvec2 corner = to_pixels({shape.min.x, shape.max.y});
    const glm::dvec2 size = shape.size() * scale_;
    body_ << "<rect x='" << corner.x << "' y='" << corner.y << "' width='" << size.x << "' height='"
          << size.y << "' fill='" << colour << "' fill-opacity='" << opacity << "' stroke='"
          << colour << "'/>\n";
}

void picture::line(const std::vector<glm::dvec2>& points, const char* colour, bool dashed) {
    body_ << "<polyline fill='none' stroke-width='1.5' stroke='" << colour << "'"
          << (dashed ? " stroke-dasharray='4 5'" : "") << " points='";
    for (const glm::dvec2& point : points) {
        body_ << to_pixels(point).x << ',' << to_pixels(point).y << ' ';
    }
    body_ << "'/>\n";
}

void picture::dot(glm::dvec2 where, double pixels, const char* colour) {
    body_ << "<circle cx='" << to_pixels(where).x << "' cy='" << to_pixels(where).y << "' r='"
          << pixels << "' fill='" << colour << "'/>\n";
}

void picture::label(glm::dvec2 where, const std::string& text) {
    this->text(to_pixels(where) - glm::dvec2{0, 6}, text, "middle", "#333");
}

void picture::caption(const std::string& text, const char* colour) {
    this->text({margin, height_}, text, "start", colour);
    height_ += line_height;
}

void picture::text(glm::dvec2 pixel, const std::string& words, const char* anchor,
                   const char* colour) {
    body_ << "<text x='" << pixel.x << "' y='" << pixel.y << "' text-anchor='" << anchor
          << "' fill='" << colour << "'>";
    for (const char letter : words) {
        body_ << (letter == '<' ? "&lt;" : letter == '&' ? "&amp;" : std::string{letter});
    }
    body_ << "</text>\n";
}

bool picture::save(const std::string& path) const {
    std::ofstream file{path};
    file << "<svg xmlns='http://www.w3.org/2000/svg' width='" << width << "' height='" << height_
         << "' viewBox='0 0 " << width << ' ' << height_
         << "' font-family='sans-serif' font-size='13'>\n"
         << "<rect width='100%' height='100%' fill='#fbfaf7'/>\n"
         << body_.str() << "</svg>\n";
    file.close();
    return !file.fail();
}
