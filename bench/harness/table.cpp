#include "table.hpp"

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

namespace bench {
namespace {

std::string figure(double value, const char* unit) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(value < 10 ? 2 : value < 100 ? 1 : 0) << value << unit;
    return text.str();
}

std::string time_of(double ns) {
    if (ns == 0) return "";
    return ns < 1e4   ? figure(ns, " ns")
           : ns < 1e7 ? figure(ns / 1e3, " us")
                      : figure(ns / 1e6, " ms");
}

std::string target_of(const measured& row) {
    if (row.goal.ratio == 0) return "none";
    std::ostringstream text;
    text << std::setprecision(2) << row.goal.ratio << 'x';
    if (row.goal.extra_ns > 0) text << " or +" << row.goal.extra_ns << " ns";
    if (row.goal.near_floor > 0) text << " or " << time_of(row.floor * row.goal.near_floor);
    return text.str();
}

} // namespace

bool measured::meets_target() const {
    return ratio >= goal.ratio || (goal.near_floor > 0 && ours <= floor * goal.near_floor) ||
           (goal.extra_ns > 0 && ours <= baseline + goal.extra_ns);
}

void print_table(const std::vector<measured>& rows, const ratios_by_name& beside) {
    std::vector<std::vector<std::string>> lines{
        {"loop", "ours", "baseline", "against", "ratio", "target", "verdict", "ratio at -O2"}};
    for (const measured& row : rows) {
        const auto other = beside.find(row.name);
        const char* verdict = !row.same_answers ? "WRONG" : row.meets_target() ? "ok" : "MISSED";
        lines.push_back({row.name, time_of(row.ours), time_of(row.baseline), row.baseline_name,
                         figure(row.ratio, "x"), target_of(row), verdict,
                         other == beside.end() ? "" : figure(other->second, "x")});
    }
    std::vector<std::size_t> widths(lines[0].size());
    for (const auto& line : lines) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            widths[column] = std::max(widths[column], line[column].size());
        }
    }
    std::vector<std::string> rule(widths.size());
    std::transform(widths.begin(), widths.end(), rule.begin(),
                   [](std::size_t width) { return std::string(width, '-'); });
    lines.insert(lines.begin() + 1, rule);
    for (const auto& line : lines) {
        for (std::size_t column = 0; column < widths.size(); ++column) {
            std::cout << "| " << std::left << std::setw(static_cast<int>(widths[column] + 1))
                      << line[column];
        }
        std::cout << "|\n";
    }
}

void save_ratios(const std::vector<measured>& rows, const std::string& path) {
    std::ofstream file{path};
    for (const measured& row : rows) {
        file << std::quoted(row.name) << ' ' << row.ratio << '\n';
    }
}

ratios_by_name load_ratios(const std::string& path) {
    ratios_by_name ratios;
    std::ifstream file{path};
    std::string name;
    for (double ratio = 0; file >> std::quoted(name) >> ratio;) {
        ratios[name] = ratio;
    }
    return ratios;
}

} // namespace bench
