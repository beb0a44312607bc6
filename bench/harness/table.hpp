// The measured rows, and the table that the run ends with.
#pragma once

#include "row.hpp"

#include <string>
#include <vector>

namespace bench {

/// Times are nanoseconds an item, and 0 where there is none.
struct measured {
    std::string name;
    target goal;
    double ratio = 0;
    double ours = 0;
    double baseline = 0;
    double floor = 0;
    std::string baseline_name = {};
    bool same_answers = true;

    [[nodiscard]] bool meets_target() const;
};

/// Puts wrong answers first, then missed targets, and within each the lowest ratio.
[[nodiscard]] bool is_worse(const measured& a, const measured& b);

/// `beside` holds the rows of the default build, for the last column.
void print_table(const std::vector<measured>& rows, const std::vector<measured>& beside);

void save_rows(const std::vector<measured>& rows, const std::string& path);
[[nodiscard]] std::vector<measured> load_rows(const std::string& path);

} // namespace bench
