#include "trial.hpp"

#include "inputs.hpp"
#include "row.hpp"

#include <cmath>

namespace bench {
namespace {

using side = void (trial::*)(const slice&);

/// Short calls walk through a pool, so that each meets new items.
std::size_t calls_a_pass(std::size_t count) {
    return std::max<std::size_t>(item_count / count, 1);
}

std::vector<double> answers_of(trial& loops, side call, std::size_t count) {
    std::vector<double> answers;
    const std::size_t calls = calls_a_pass(count);
    for (std::size_t turn = 0; turn < std::max<std::size_t>(calls, 2); ++turn) {
        const slice items{turn % calls * count, count, turn};
        (loops.*call)(items);
        loops.take_answers(items, answers);
    }
    return answers;
}

/// Random input now and then falls where rounding decides, so one answer in 5,000 may differ.
bool agree(const std::vector<double>& ours, const std::vector<double>& theirs) {
    if (ours.size() != theirs.size()) return false;
    std::size_t differing = 0;
    std::size_t telling = 0;
    for (std::size_t i = 0; i < ours.size(); ++i) {
        differing += !(std::abs(ours[i] - theirs[i]) <= 1e-3 * (1 + std::abs(theirs[i])));
        telling += theirs[i] != 0;
    }
    return telling > 0 && differing <= telling / 5000;
}

contest contest_of(const std::shared_ptr<trial>& loops, std::size_t count) {
    const std::size_t calls = calls_a_pass(count);
    const auto pass = [=](side call) {
        return [=, items = slice{0, count, 0}]() mutable {
            trial& target = *loops;
            for (items.first = 0; items.first < calls * count; items.first += count, ++items.turn) {
                (target.*call)(items);
            }
        };
    };
    contest game{
        calls * count, {"", pass(&trial::ours)}, {{"GLM loop", pass(&trial::by_hand)}}, {}};
    if (loops->has_branch_free()) {
        game.baselines.push_back({"branch-free loop", pass(&trial::branch_free)});
    }
    game.same_answers = [=] {
        const std::vector<double> ours = answers_of(*loops, &trial::ours, count);
        return agree(ours, answers_of(*loops, &trial::by_hand, count)) &&
               (!loops->has_branch_free() ||
                agree(ours, answers_of(*loops, &trial::branch_free, count)));
    };
    return game;
}

} // namespace

void add_trial(const std::string& name, checks allowed, const sizes& counts,
               std::unique_ptr<trial> (*make)(std::size_t pool)) {
    for (const std::size_t count : counts) {
        const target no_slower{1, 0, 5 / static_cast<double>(count)};
        add_row(name + ", of " + std::to_string(count),
                allowed == checks::once ? no_slower : like_by_hand,
                [=] { return contest_of(make(std::max(count, item_count)), count); });
    }
}

} // namespace bench
