// Rows that time one call at several sizes, against the plain loop that a user would write.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

namespace bench {

/// The items that one call covers, out of a trial's pool.
struct slice {
    std::size_t first;
    std::size_t count;
    std::size_t turn; ///< Rises with every call, to pick a query that no predictor has learnt.
};

/// A call and its plain loop, over the same pool of items and into the same outputs.
class trial {
public:
    virtual ~trial() = default;

    virtual void ours(const slice& items) = 0;
    virtual void by_hand(const slice& items) = 0;
    /// A second way to write the loop, where `has_branch_free`. The faster is the baseline.
    virtual void branch_free(const slice& items) { by_hand(items); }
    [[nodiscard]] virtual bool has_branch_free() const { return false; }
    /// Appends what the last call wrote to `answers`, and wipes it.
    virtual void take_answers(const slice& items, std::vector<double>& answers) = 0;
};

/// What a call may spend on checks: a few nanoseconds an item, or as much for all its items.
enum class checks { each_item, once };

using sizes = std::vector<std::size_t>;

/// Adds a row for each size, named "`name`, of N". `make` is given the size of the pool.
void add_trial(const std::string& name, checks allowed, const sizes& counts,
               std::unique_ptr<trial> (*make)(std::size_t pool));

template <class Trial>
std::unique_ptr<trial> make_trial(std::size_t pool) {
    return std::unique_ptr<trial>{new Trial(pool)};
}

} // namespace bench
