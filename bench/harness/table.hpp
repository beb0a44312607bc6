// The measured rows, and the table that the run ends with.
#pragma once

#include "row.hpp"

#include <map>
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

using ratios_by_name = std::map<std::string, double>;

/// `beside` holds the ratios of the default build, for the last column.
void print_table(const std::vector<measured>& rows, const ratios_by_name& beside);

void save_ratios(const std::vector<measured>& rows, const std::string& path);
[[nodiscard]] ratios_by_name load_ratios(const std::string& path);

} // namespace bench
