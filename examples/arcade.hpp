// What the games share: the window, the keys, drawing, text and the loop. None of it is physics.
#pragma once

#include <onager/ballistics.hpp>
#include <onager/geometry.hpp>

#include <glm/glm.hpp>
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <algorithm>
#include <bitset>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <deque>
#include <initializer_list>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <string_view>

namespace arcade {

using vec2 = glm::vec2;
using box = onager::aabb<vec2>;
using colour = std::uint32_t; ///< 0xRRGGBB.

/// The screen, in pixels. Y is up.
constexpr int width = 480, height = 270;
constexpr box view{{0, 0}, {width, height}};

inline box around(vec2 center, vec2 size) {
    return box::from_center_half_size(center, size / 2.f);
}

/// Ends the program with this sentence, unless `holds`.
inline void require(bool holds, const char* otherwise) {
    if (!holds) throw std::runtime_error{otherwise};
}

/// The same numbers for a seed on every platform, which the standard distributions do not give.
struct dice {
    std::mt19937 engine;
    explicit dice(unsigned seed) : engine{seed} {}
    float operator()(float low, float high) {
        return low + (high - low) * static_cast<float>(engine() >> 8) / (1 << 24);
    }
};

enum key { left, right, up, down, space, x_key, t_key, r_key, key_count };

struct keys {
    std::bitset<key_count> held;   ///< Down now, or at any time since the last tick.
    std::bitset<key_count> tapped; ///< Went down since the last tick.

    void tap(key k) { held[k] = tapped[k] = true; }
    vec2 arrows() const { return {held[right] - held[left], held[up] - held[down]}; }
};

struct screen {
    SDL_Renderer* renderer;

    void fill(const box& area, colour c, float opacity = 1) const {
        SDL_SetRenderDrawBlendMode(renderer, SDL_BLENDMODE_BLEND);
        SDL_SetRenderDrawColor(renderer, Uint8(c >> 16), Uint8(c >> 8), Uint8(c),
                               Uint8(255 * std::clamp(opacity, 0.f, 1.f)));
        const glm::ivec2 low{glm::floor(area.min + 0.5f)}, high{glm::floor(area.max + 0.5f)};
        const SDL_Rect pixels{low.x, height - high.y, high.x - low.x, high.y - low.y};
        if (!SDL_RectEmpty(&pixels)) SDL_RenderFillRect(renderer, &pixels);
    }

    void dot(vec2 center, float size, colour c, float opacity = 1) const {
        fill(around(center, {size, size}), c, opacity);
    }

    void disc(vec2 center, int radius, colour c, float opacity = 1) const {
        for (int y = -radius; y < radius; ++y) {
            const float rise = float(y) + 0.5f;
            const float chord = 2 * std::sqrt(float(radius * radius) - rise * rise);
            fill(around(glm::round(center) + vec2{0, rise}, {chord, 1}), c, opacity);
        }
    }

    void sky(colour top, colour bottom) const {
        fill(view, top);
        for (int y = 0; y < height; y += 10)
            fill({{0, y}, {width, y + 10}}, bottom, 1 - float(y) / height);
    }

    /// In the rows, a digit picks from the palette and a space is clear.
    void sprite(vec2 center, std::initializer_list<std::string_view> rows,
                std::initializer_list<colour> palette, float facing = 1) const {
        const vec2 size{rows.begin()->size(), rows.size()};
        vec2 at = glm::round(center + vec2{-facing, 1} * size / 2.f) + vec2{facing, -1} / 2.f;
        for (const std::string_view row : rows) {
            for (std::size_t x = 0; x < row.size(); ++x) {
                if (row[x] != ' ')
                    dot(at + vec2{facing * float(x), 0}, 1, palette.begin()[row[x] - '0']);
            }
            --at.y;
        }
    }

    /// Capitals, digits and a few marks, centred.
    void text(vec2 center, std::string_view words, colour c, float scale = 1) const {
        constexpr std::string_view letters = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ.:/!";
        constexpr int glyphs[]{// An octal digit for each row of three pixels.
                               075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122,
                               075757, 075717, 025755, 065656, 034443, 065556, 074647, 074644,
                               034553, 055755, 072227, 011152, 055655, 044447, 057755, 065555,
                               025552, 065644, 025563, 065655, 034216, 072222, 055557, 055552,
                               055775, 055255, 055222, 071247, 000002, 002020, 011244, 022202};
        vec2 at = glm::round(center - scale * vec2{2 * words.size(), 2.5f}) + scale / 2;
        for (const char letter : words) {
            const std::size_t found = letters.find(letter);
            for (int bit = 0; bit < 15 && found != std::string_view::npos; ++bit) {
                if (glyphs[found] >> bit & 1)
                    dot(at + scale * vec2{2 - bit % 3, bit / 3}, scale, c);
            }
            at.x += 4 * scale;
        }
    }

    void banner(std::string_view headline, std::string_view detail) const {
        fill(around(view.center(), {width, 60}), 0x000000, 0.7f);
        text(view.center() + vec2{0, 9}, headline, 0xffe070, 4);
        text(view.center() - vec2{0, 15}, detail, 0xffffff, 2);
    }
};

/// Decoration. A spark is a parabola and a date of birth, so nothing steps it.
class sparks {
public:
    void burst(vec2 at, float now, colour c, int count, float speed) {
        for (int i = 0; i < count; ++i) {
            const float turn = roll_(0, 6.283f);
            const vec2 velocity = roll_(0.2f, 1) * speed * vec2{std::cos(turn), std::sin(turn)};
            all_.push_back({{at, velocity, {0, -120}}, now, c});
        }
        while (!all_.empty() && now - all_.front().born > life)
            all_.pop_front();
    }

    void draw(const screen& on, float now) const {
        for (const auto& [path, born, tint] : all_) {
            const float age = now - born;
            if (age < life)
                on.dot(path.position_at(age), age < 0.2f ? 2 : 1, tint, 2 - 2 * age / life);
        }
    }

private:
    struct spark {
        onager::trajectory<vec2> path;
        float born;
        colour tint;
    };
    static constexpr float life = 0.6f;
    std::deque<spark> all_;
    dice roll_{0};
};

/// Takes in the window's events. False when the player leaves.
inline bool read(keys& input, std::bitset<key_count>& down_now) {
    constexpr SDL_Keycode codes[key_count]{SDLK_LEFT,  SDLK_RIGHT, SDLK_UP, SDLK_DOWN,
                                           SDLK_SPACE, SDLK_x,     SDLK_t,  SDLK_r};
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (event.type == SDL_QUIT) return false;
        if ((event.type != SDL_KEYDOWN && event.type != SDL_KEYUP) || event.key.repeat) continue;
        if (event.key.keysym.sym == SDLK_ESCAPE) return false;
        for (std::size_t k = 0; k < key_count; ++k) {
            if (event.key.keysym.sym == codes[k]) down_now[k] = event.type == SDL_KEYDOWN;
            if (event.key.keysym.sym == codes[k] && down_now[k]) input.tap(key(k));
        }
    }
    input.held = down_now | input.tapped;
    return true;
}

/// Owns what SDL made, or fails with SDL's reason.
template <class T>
std::unique_ptr<T, void (*)(T*)> owned(T* made, void (*destroy)(T*)) {
    require(made != nullptr, SDL_GetError());
    return {made, destroy};
}

template <class Game>
void play(const char* name, unsigned seed) {
    const std::string_view driver =
        SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : "";
    require(!driver.empty() && driver != "offscreen" && driver != "dummy",
            "There is no display to play on; --autoplay needs none.");
    const auto window = owned(SDL_CreateWindow(name, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                               2 * width, 2 * height, SDL_WINDOW_RESIZABLE),
                              SDL_DestroyWindow);
    const auto renderer =
        owned(SDL_CreateRenderer(window.get(), -1, SDL_RENDERER_PRESENTVSYNC), SDL_DestroyRenderer);
    SDL_RenderSetLogicalSize(renderer.get(), width, height);

    auto game = std::make_unique<Game>(seed);
    keys input;
    std::bitset<key_count> down_now;
    float owed = 0;
    for (Uint32 before = SDL_GetTicks(); read(input, down_now); SDL_Delay(1)) {
        const Uint32 now = SDL_GetTicks();
        owed += std::min(float(now - before) / 1000, 0.1f); // A stall is not made up for.
        before = now;
        for (; owed >= game->tick_length(); input = {down_now, {}}) {
            owed -= game->tick_length();
            if (input.tapped[r_key]) game = std::make_unique<Game>(++seed);
            game->tick(input);
        }
        SDL_SetRenderDrawColor(renderer.get(), 0, 0, 0, 255);
        SDL_RenderClear(renderer.get());
        draw(*game, screen{renderer.get()});
        SDL_RenderPresent(renderer.get());
    }
}

/// A game's `main`. The status is 1 for a failure, and 2 for a mistyped option.
template <class Game>
int run(const char* name, void (*autoplay)(unsigned, const screen&), int argc, char** argv) {
    unsigned seed = 1;
    bool plays_itself = false;
    for (int i = 1; i < argc; ++i) {
        const std::string_view option = argv[i];
        if (option == "--autoplay") {
            plays_itself = true;
        } else if (option == "--seed") {
            const char* const text = ++i < argc ? argv[i] : "";
            const auto [end, fault] = std::from_chars(text, text + SDL_strlen(text), seed);
            if (fault == std::errc{} && *end == '\0') continue;
            std::fprintf(stderr, "--seed needs a whole number from 0 to %u, not \"%s\".\n", ~0U,
                         text);
            return 2;
        } else if (option == "--help" || option == "-h") {
            std::printf("usage: examples/run %s [OPTIONS]\n"
                        "  --autoplay  play without a display, and check the outcome\n"
                        "  --seed N    which game to play (1)\n",
                        name);
            return 0;
        } else {
            std::fprintf(stderr, "There is no option %s; try --help.\n", argv[i]);
            return 2;
        }
    }
    int status = 0;
    try {
        if (plays_itself) {
            const auto pixels =
                owned(SDL_CreateRGBSurface(0, width, height, 32, 0, 0, 0, 0), SDL_FreeSurface);
            const auto renderer =
                owned(SDL_CreateSoftwareRenderer(pixels.get()), SDL_DestroyRenderer);
            autoplay(seed, screen{renderer.get()});
        } else {
            play<Game>(name, seed);
        }
    } catch (const std::exception& failure) {
        std::fprintf(stderr, "%s\n", failure.what());
        status = 1;
    }
    SDL_Quit();
    return status;
}

} // namespace arcade
