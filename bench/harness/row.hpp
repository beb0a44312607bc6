// A row of the benchmark table: our loop, what it is measured against, and its target.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace bench {

/// One side of a comparison.
struct contender {
    std::string name;
    /// One timed pass over the items. Vary the input from pass to pass where a branch predictor
    /// could learn it.
    std::function<void()> pass;
    /// Optional work before each pass, such as moving a scene. It is not timed.
    std::function<void()> before = {};
};

/// The loops of a row, with their data, made only when the row is run.
struct contest {
    std::size_t items; ///< How many items a pass covers. Times are reported for one.
    contender ours;
    std::vector<contender> baselines; ///< The fastest of these is the baseline.
    /// Runs whatever it needs, and tells whether every baseline gives our answers.
    std::function<bool()> same_answers;
    /// Optional: only moving the same bytes. See `target::near_floor`.
    std::function<void()> floor = {};
};

/// A row meets its target when any one of these that is set holds.
struct target {
    double ratio;          ///< The baseline's time over ours is at least this. 0 is no target.
    double near_floor = 0; ///< Our time is at most this many times the contest's floor.
    double extra_ns = 0;   ///< We take at most this much longer an item than the baseline.
};

/// What a single call may cost beside the same formula by hand.
inline constexpr target like_by_hand{1 / 1.3, 0, 3};

/// Adds a row. It returns a value so that a namespace-scope initialiser can call it.
bool add_row(std::string name, target goal, std::function<contest()> prepare);

/// Adds a row for the geometric mean of other rows' ratios. It shows when all of them were run.
bool add_mean(std::string name, double least_ratio, std::vector<std::string> rows);

} // namespace bench
