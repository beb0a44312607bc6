// A small SVG drawing, in world coordinates with y up.
#pragma once

#include <onager/geometry.hpp>

#include <sstream>
#include <string>
#include <vector>

class picture {
public:
    /// Shows `view` whole, at one scale on both axes.
    explicit picture(const onager::aabb<glm::dvec2>& view);

    void box(const onager::aabb<glm::dvec2>& shape, const char* colour, double opacity);
    void line(const std::vector<glm::dvec2>& points, const char* colour, bool dashed = false);
    void dot(glm::dvec2 where, double pixels, const char* colour);
    /// Centred above `where`.
    void label(glm::dvec2 where, const std::string& text);
    /// One more line of text under the drawing.
    void caption(const std::string& text, const char* colour = "#333");

    /// False when the file could not be written.
    [[nodiscard]] bool save(const std::string& path) const;

private:
    [[nodiscard]] glm::dvec2 to_pixels(glm::dvec2 point) const;
    void text(glm::dvec2 pixel, const std::string& words, const char* anchor, const char* colour);

    onager::aabb<glm::dvec2> view_;
    double scale_;
    double height_;
    std::ostringstream body_;
};
