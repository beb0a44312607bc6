#include "table.hpp"

#include <algorithm>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <tuple>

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

/// Visits what a file of rows holds, in its order.
template <class Row, class Visit>
void each_field(Row& row, Visit visit) {
    visit(std::quoted(row.name));
    visit(std::quoted(row.baseline_name));
    for (auto* number : {&row.goal.ratio, &row.goal.near_floor, &row.goal.extra_ns, &row.ratio,
                         &row.ours, &row.baseline, &row.floor}) {
        visit(*number);
    }
    visit(row.same_answers);
}

} // namespace

bool measured::meets_target() const {
    return ratio >= goal.ratio || (goal.near_floor > 0 && ours <= floor * goal.near_floor) ||
           (goal.extra_ns > 0 && ours <= baseline + goal.extra_ns);
}

bool is_worse(const measured& a, const measured& b) {
    return std::tuple{a.same_answers, a.meets_target(), a.ratio} <
           std::tuple{b.same_answers, b.meets_target(), b.ratio};
}

void print_table(const std::vector<measured>& rows, const std::vector<measured>& beside) {
    std::vector<std::vector<std::string>> lines{
        {"loop", "ours", "baseline", "against", "ratio", "target", "verdict", "ratio at -O2"}};
    for (const measured& row : rows) {
        const auto other = std::find_if(beside.begin(), beside.end(), [&](const measured& each) {
            return each.name == row.name;
        });
        const char* verdict = !row.same_answers ? "WRONG" : row.meets_target() ? "ok" : "MISSED";
        lines.push_back({row.name, time_of(row.ours), time_of(row.baseline), row.baseline_name,
                         figure(row.ratio, "x"), target_of(row), verdict,
                         other == beside.end() ? "" : figure(other->ratio, "x")});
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

void save_rows(const std::vector<measured>& rows, const std::string& path) {
    std::ofstream file{path};
    for (const measured& row : rows) {
        each_field(row, [&](const auto& field) { file << field << ' '; });
        file << '\n';
    }
}

std::vector<measured> load_rows(const std::string& path) {
    std::vector<measured> rows;
    std::ifstream file{path};
    for (measured row{}; each_field(row, [&](auto&& field) { file >> field; }), file;) {
        rows.push_back(row);
    }
    return rows;
}

} // namespace bench
